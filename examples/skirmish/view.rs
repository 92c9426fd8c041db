//! The whole picture. It has only `&World` and the events, so nothing here can affect the game.

use actor_core::Presenter;
use actor_core::prelude::*;
use actor_core::strategy::*;

use super::orders::Order;
use super::sides::{BUTTON, Mouse, PANEL, Referee, Side};
use super::units::{Blow, Gatherer, Mine, Platoon, keep_of};

pub const NAMES: [&str; 2] = ["Blue", "Red"];
const SIDES: [Color; 2] = [Color::hex(0x4da3ff), Color::hex(0xff5d5d)];
const GOLD: Color = Color::hex(0xffd24d);
const FIRE: Color = Color::hex(0xff9a2e);
const INK: Color = Color::hex(0x151a17);
const DEATH_SECONDS: f32 = 1.2;
const YOU: PlayerId = PlayerId(0);

pub struct Screen {
    view: View,
    /// These two have the steps that each is still shown for.
    blows: Vec<(Vec2, Vec2, bool, u32)>,
    notice: (String, u32),
}

impl Default for Screen {
    fn default() -> Self {
        Self { view: View::new(DEATH_SECONDS), blows: Vec::new(), notice: (String::new(), 0) }
    }
}

fn color_of(player: Option<PlayerId>) -> Color {
    player.map_or(Color::WHITE, |player| SIDES[usize::from(player.0) % 2])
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

fn bar(canvas: &mut Canvas, middle: Vec2, size: Vec2, share: f32, color: Color) {
    canvas.rect(middle, size, INK);
    canvas.rect(middle - vec2(size.x * (1.0 - share) / 2.0, 0.0), size * vec2(share, 1.0), color);
}

impl Presenter for Screen {
    fn stepped(&mut self, game: &Game) {
        self.blows.retain_mut(|blow| blow.3.checked_sub(1).map(|left| blow.3 = left).is_some());
        // Before the view moves on, so that it still knows where a victim stood.
        let place = |actor| self.view.position(actor, 1.0);
        self.blows.extend(
            game.events::<Blow>()
                .filter_map(|blow| Some((place(blow.from)?, place(blow.to)?, blow.is_fire, 5))),
        );
        self.view.stepped(game);
        self.notice.1 = self.notice.1.saturating_sub(1);
        if let Some(refused) =
            game.events::<Refused<Order>>().filter(|refused| refused.player == YOU).last()
        {
            self.notice = (format!("No: {}.", refused.reason), 60);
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
        world.each::<Attributes>().for_each(|(actor, attributes)| {
            _ = self.draw_actor(world, actor, attributes, blend, canvas)
        });
        for &(from, to, is_fire, left) in &self.blows {
            let (width, color) = if is_fire { (4.0, FIRE) } else { (2.0, Color::WHITE) };
            canvas.line(from, to, width, color.with_alpha((left as f32 + 1.0 - blend) / 6.0));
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
        let (at, size) = (self.view.position(actor, blend)?, attributes.get("size").to_f32());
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
        canvas.stroke(at, &shape, 1.5, INK);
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

    /// The units are gone from the world by now.
    fn draw_deaths(&self, blend: f32, canvas: &mut Canvas) {
        for (died, age) in self.view.deaths(blend) {
            let (share, has_tag) =
                (age / DEATH_SECONDS, |tag: &str| died.tags.iter().any(|held| held == tag));
            let (size, color) = (
                if has_tag("keep") { 30.0 } else { 9.0 },
                color_of(died.owner).with_alpha(1.0 - share),
            );
            let falling = Transform {
                rotation: share * 3.0,
                scale: Vec2::splat(1.0 - share),
                position: died.position.to_vec2(),
            };
            canvas.fill(falling, &outline(has_tag, size), color);
            canvas.stroke(
                falling.position,
                &Geometry::circle(size * (1.0 + 2.0 * share)),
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
        let (_, mouse) = world.each::<Mouse>().next()?;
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
        let (top, width) = (PANEL as f32, BUTTON as f32);
        canvas.rect(vec2(480.0, top + 40.0), vec2(960.0, 80.0), INK);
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
            &self.notice.0,
            17.0,
            Align::Center,
            Color::WHITE.with_alpha(self.notice.1.min(15) as f32 / 15.0),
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

        let (producer, keep) = keep_of(world, YOU)?;
        for (index, name) in keep.production.offers.iter().enumerate() {
            let (blueprint, middle) =
                (Blueprint::of(world, name)?, vec2((index as f32 + 0.5) * width, top + 40.0));
            let ink =
                Color::WHITE.with_alpha(if Production::check(world, producer, name).is_ok() {
                    1.0
                } else {
                    0.4
                });
            canvas.rect(middle, vec2(width - 10.0, 66.0), Color::hex(0x2a332d));
            canvas.text(
                middle - vec2(0.0, 12.0),
                &format!("{} {}", blueprint.display_name, blueprint.cost.get("gold")),
                18.0,
                Align::Center,
                ink,
            );
            canvas.text(middle + vec2(0.0, 14.0), &blueprint.description, 12.0, Align::Center, ink);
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
