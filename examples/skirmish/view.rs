//! All of the drawing. It sees only `&World` and the events, so nothing here can affect the game.

use std::cell::RefCell;
use std::rc::Rc;

use actor_core::Presenter;
use actor_core::prelude::*;
use actor_core::strategy::*;

use super::commander::{BUTTON_WIDTH, Commander, PANEL_TOP};
use super::orders::Order;
use super::sides::{Referee, Side};
use super::units::{Attack, Gatherer, Mine, Platoon, keep_of};

pub const NAMES: [&str; 2] = ["Blue", "Red"];
const PLAYER_COLORS: [Color; 2] = [Color::hex(0x4da3ff), Color::hex(0xff5d5d)];
const GOLD: Color = Color::hex(0xffd24d);
const FIRE: Color = Color::hex(0xff9a2e);
const DARK: Color = Color::hex(0x151a17);
const DEATH_SECONDS: f32 = 1.2;

/// The line that is drawn for a few steps after an attack.
struct Tracer {
    from: Vec2,
    to: Vec2,
    is_fire: bool,
    steps_left: u32,
}

/// The message that explains why an order was refused.
#[derive(Default)]
struct Notice {
    text: String,
    steps_left: u32,
}

pub struct Screen {
    commander: Rc<RefCell<Commander>>,
    view: View,
    tracers: Vec<Tracer>,
    notice: Notice,
}

impl Screen {
    pub fn new(commander: Rc<RefCell<Commander>>) -> Self {
        Self {
            commander,
            view: View::new(DEATH_SECONDS),
            tracers: Vec::new(),
            notice: Notice::default(),
        }
    }
}

fn color_of(player: Option<PlayerId>) -> Color {
    player.map_or(Color::WHITE, |player| PLAYER_COLORS[usize::from(player.0) % 2])
}

fn outline(has_tag: impl Fn(&str) -> bool, size: f32) -> Geometry {
    match ["keep", "soldier.grenade", "soldier.pike"].map(has_tag) {
        [true, ..] => Geometry::rect(2.0 * size, 2.0 * size),
        [_, true, _] => Geometry::polygon(
            [Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y].map(|corner| corner * size * 1.25),
        ),
        [.., true] => Geometry::rect(1.7 * size, 1.7 * size),
        _ => Geometry::circle(size),
    }
}

fn bar(canvas: &mut Canvas, center: Vec2, size: Vec2, fraction: f32, color: Color) {
    canvas.rect(center, size, DARK);
    canvas.rect(
        center - vec2(size.x * (1.0 - fraction) / 2.0, 0.0),
        size * vec2(fraction, 1.0),
        color,
    );
}

impl Presenter for Screen {
    fn stepped(&mut self, game: &Game) {
        self.tracers.retain(|tracer| tracer.steps_left > 0);
        for tracer in &mut self.tracers {
            tracer.steps_left -= 1;
        }
        // Attacks are read before the view is updated, while it still has the position of a unit that has just died.
        for attack in game.events::<Attack>() {
            if let Some(from) = self.view.position(attack.from, 1.0)
                && let Some(to) = self.view.position(attack.to, 1.0)
            {
                self.tracers.push(Tracer { from, to, is_fire: attack.is_fire, steps_left: 5 });
            }
        }
        self.view.stepped(game);
        self.notice.steps_left = self.notice.steps_left.saturating_sub(1);
        if let Some(refused) = game
            .events::<Refused<Order>>()
            .filter(|refused| refused.player == self.commander.borrow().player)
            .last()
        {
            self.notice = Notice { text: format!("No: {}.", refused.reason), steps_left: 60 };
        }
    }

    fn draw(&self, world: &World, blend: f32, canvas: &mut Canvas) {
        canvas.rect(vec2(480.0, 300.0), vec2(960.0, 600.0), Color::hex(0x2f4434));
        for (_, mine) in world.iter::<Mine>() {
            let crag = [vec2(-24.0, 16.0), vec2(-12.0, -14.0), vec2(6.0, -20.0), vec2(24.0, 16.0)];
            canvas.fill(mine.position.0.to_vec2(), &Geometry::polygon(crag), GOLD);
        }
        self.draw_squads(world, blend, canvas);
        self.draw_deaths(blend, canvas);
        for (actor, attributes) in world.each::<Attributes>() {
            self.draw_actor(world, actor, attributes, blend, canvas);
        }
        for &Tracer { from, to, is_fire, steps_left } in &self.tracers {
            let (width, color) = if is_fire { (4.0, FIRE) } else { (2.0, Color::WHITE) };
            canvas.line(from, to, width, color.with_alpha((steps_left as f32 + 1.0 - blend) / 6.0));
        }
        self.draw_selection(world, blend, canvas);
        self.draw_panel(world, canvas);
    }
}

impl Screen {
    fn draw_actor(
        &self,
        world: &World,
        actor: ActorId,
        attributes: &Attributes,
        blend: f32,
        canvas: &mut Canvas,
    ) -> Option<()> {
        let at = self.view.position(actor, blend)?;
        let size = attributes.get("size").to_f32();
        let age = self
            .view
            .arrivals(blend)
            .find(|(arrival, _)| arrival.actor == actor)
            .map_or(1.0, |(_, age)| age);
        if world.has_tag(actor, "burning") {
            canvas.circle(at, size * 1.4 + 3.0, FIRE.with_alpha(0.7));
        }
        let shape = outline(|tag| world.has_tag(actor, tag), size * (0.3 + age * 4.0).min(1.0));
        canvas.fill(at, &shape, color_of(Owner::of(world, actor)));
        canvas.stroke(at, &shape, 1.5, DARK);
        if world.component::<Gatherer>(actor).is_some_and(|worker| worker.is_laden) {
            canvas.circle(at, 3.5, GOLD);
        }
        let ranks = world.component::<Effects>(actor)?.stacks("rank");
        canvas.text(
            at + vec2(0.0, size + 7.0),
            &"★".repeat(ranks as usize),
            11.0,
            Align::Center,
            GOLD,
        );
        let health = (attributes.get("hp") / attributes.get("most_hp")).to_f32();
        if health < 1.0 {
            bar(
                canvas,
                at - vec2(0.0, size + 7.0),
                vec2(2.4 * size, 4.0),
                health,
                Color::hex(0x7be07b),
            );
        }
        Some(())
    }

    /// Draws death animations from the view's records, because the units are no longer in the world.
    fn draw_deaths(&self, blend: f32, canvas: &mut Canvas) {
        for (died, age) in self.view.deaths(blend) {
            let fraction = age / DEATH_SECONDS;
            let has_tag = |tag: &str| died.tags.iter().any(|held| held == tag);
            let size = if has_tag("keep") { 30.0 } else { 9.0 };
            let color = color_of(died.owner).with_alpha(1.0 - fraction);
            let falling = Transform {
                rotation: fraction * 3.0,
                scale: Vec2::splat(1.0 - fraction),
                position: died.position.to_vec2(),
            };
            canvas.fill(falling, &outline(has_tag, size), color);
            canvas.stroke(
                falling.position,
                &Geometry::circle(size * (1.0 + 2.0 * fraction)),
                2.0,
                color,
            );
        }
    }

    fn draw_squads(&self, world: &World, blend: f32, canvas: &mut Canvas) {
        for (_, Platoon { squad, owner, .. }) in world.iter::<Platoon>() {
            let Some(leader) =
                squad.leader(world).and_then(|leader| self.view.position(leader, blend))
            else {
                continue;
            };
            let color = color_of(Some(owner.0));
            for member in
                squad.members(world).filter_map(|member| self.view.position(member, blend))
            {
                canvas.line(leader, member, 1.0, color.with_alpha(0.4));
            }
            canvas.line(leader, leader - vec2(0.0, 32.0), 1.5, Color::WHITE);
            canvas.fill(
                leader - vec2(0.0, 32.0),
                &Geometry::polygon([Vec2::ZERO, vec2(14.0, 5.0), vec2(0.0, 10.0)]),
                color,
            );
        }
    }

    fn draw_selection(&self, world: &World, blend: f32, canvas: &mut Canvas) -> Option<()> {
        let mouse = self.commander.borrow();
        for at in mouse.selected.iter().filter_map(|&unit| self.view.position(unit, blend)) {
            canvas.stroke(at, &Geometry::circle(14.0), 1.5, Color::WHITE);
        }
        let area = Rect::new(mouse.anchor?.to_vec2(), world.input().pointer());
        canvas.stroke(
            area.center(),
            &Geometry::rect(area.size().x, area.size().y),
            1.0,
            Color::WHITE,
        );
        Some(())
    }

    fn draw_panel(&self, world: &World, canvas: &mut Canvas) -> Option<()> {
        let top = PANEL_TOP as f32;
        let width = BUTTON_WIDTH as f32;
        canvas.rect(vec2(480.0, top + 40.0), vec2(960.0, 80.0), DARK);
        for ((_, Side { player, .. }), (x, align)) in
            world.iter::<Side>().zip([(14.0, Align::Left), (946.0, Align::Right)])
        {
            let text = format!(
                "{} {} gold",
                NAMES[usize::from(player.id().0) % 2],
                player.resources.get("gold")
            );
            canvas.text(vec2(x, 18.0), &text, 18.0, align, color_of(Some(player.id())));
        }
        canvas.text(
            vec2(480.0, top - 16.0),
            &self.notice.text,
            17.0,
            Align::Center,
            Color::WHITE.with_alpha(self.notice.steps_left.min(15) as f32 / 15.0),
        );
        if let Some((winner, _)) = world.get::<Referee>(world.game_mode())?.winner {
            canvas.text(
                vec2(480.0, 90.0),
                &format!("{} wins", NAMES[usize::from(winner.0) % 2]),
                56.0,
                Align::Center,
                color_of(Some(winner)),
            );
        }

        let (producer, keep) = keep_of(world, self.commander.borrow().player)?;
        for (index, name) in keep.production.offers.iter().enumerate() {
            let blueprint = Blueprint::of(world, name)?;
            let center = vec2((index as f32 + 0.5) * width, top + 40.0);
            let can_build = Production::check(world, producer, name).is_ok();
            let text_color = Color::WHITE.with_alpha(if can_build { 1.0 } else { 0.4 });
            canvas.rect(center, vec2(width - 10.0, 66.0), Color::hex(0x2a332d));
            canvas.text(
                center - vec2(0.0, 12.0),
                &format!("{} {}", blueprint.display_name, blueprint.cost.get("gold")),
                18.0,
                Align::Center,
                text_color,
            );
            canvas.text(
                center + vec2(0.0, 14.0),
                &blueprint.description,
                12.0,
                Align::Center,
                text_color,
            );
        }
        let queue = Vec::from_iter(keep.production.queue());
        let more = if queue.len() > 1 { format!(" +{}", queue.len() - 1) } else { String::new() };
        canvas.text(
            vec2(860.0, top + 28.0),
            &format!("{}{more}", queue.first()?),
            16.0,
            Align::Center,
            Color::WHITE,
        );
        bar(
            canvas,
            vec2(860.0, top + 54.0),
            vec2(160.0, 8.0),
            keep.production.progress().to_f32(),
            GOLD,
        );
        Some(())
    }
}
