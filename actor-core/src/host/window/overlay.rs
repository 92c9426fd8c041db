//! The debug overlay, which shows phase timings, actor counts, colliders, contacts and the actor under the pointer.

use std::collections::BTreeMap;
use std::fmt::Write;

use super::picking::pick;
use crate::{
    ActorId, Align, Canvas, Collider, Color, CompoundSource, DrawList, FramePhase, Geometry, Rect,
    Space, Transform, Vec2, World,
};

/// The most lines in the list of actor types, and in the list of components.
const MAX_LINES: usize = 12;

#[derive(Default)]
pub(super) struct Overlay {
    /// The duration of each phase in seconds, as an exponential moving average so that it is steady enough to read.
    phases: Vec<(FramePhase, f64)>,
    pub draw_calls: usize,
}

impl Overlay {
    /// Adds one measurement of a phase's duration to its average.
    pub fn record(&mut self, phase: FramePhase, seconds: f64) {
        match self.phases.iter_mut().find(|(known, _)| *known == phase) {
            Some((_, average)) => *average += (seconds - *average) * 0.1,
            None => self.phases.push((phase, seconds)),
        }
    }

    /// Appends the overlay to `list`. `pointer` is in world units.
    pub fn draw(&self, world: &World, pointer: Option<Vec2>, is_frozen: bool, list: &mut DrawList) {
        let field = world.camera().design_size();
        // Sizes follow the field, so that they look the same in every game.
        let unit = field.y / 600.0;
        let picked = pointer.and_then(|pointer| pick(world, list, pointer));
        list.overlay(|canvas| {
            draw_collision(world, picked, unit / world.camera().zoom.abs(), canvas);
            canvas.set_space(Space::Screen);
            panel(canvas, &self.summary(world, is_frozen), Vec2::ZERO, Align::Left, unit);
            if let Some(actor) = picked {
                panel(canvas, &describe(world, actor), field.with_y(0.0), Align::Right, unit);
            }
        });
    }

    /// Returns the text of the left panel: the keys, the timings and the most numerous actor types.
    fn summary(&self, world: &World, is_frozen: bool) -> String {
        let total: f64 = self.phases.iter().map(|(_, seconds)| seconds).sum();
        let freeze = if is_frozen { "resume" } else { "freeze" };
        let mut text =
            format!("F5 {freeze}   F6 one step\n\n{:16}{:7}\n", "frame", world.time().frame);
        _ = writeln!(
            text,
            "{:16}{:7}\n{:16}{:7.3}",
            "draw calls",
            self.draw_calls,
            "step, ms",
            total * 1e3
        );
        for (phase, seconds) in &self.phases {
            let name = match phase {
                FramePhase::Group(group) => format!("{group:?}"),
                other => format!("{other:?}"),
            };
            _ = writeln!(text, " {name:15}{:7.3}", seconds * 1e3);
        }
        let actors = world.actors();
        let mut counts = BTreeMap::<_, usize>::new();
        for name in actors.iter().filter_map(|&id| world.type_name(id)) {
            *counts.entry(name).or_default() += 1;
        }
        let mut counts = Vec::from_iter(counts);
        counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        _ = writeln!(text, "\n{:16}{:7}", "actors", actors.len());
        for (name, count) in counts.iter().take(MAX_LINES) {
            _ = writeln!(text, " {name:15.15}{count:7}");
        }
        text
    }
}

/// Returns the text of the right panel: an actor's type, tags, transform and components.
fn describe(world: &World, actor: ActorId) -> String {
    let Transform { position, rotation, scale } = world.world_transform(actor).unwrap_or_default();
    let mut text = format!("{} {actor:?}\n", world.type_name(actor).unwrap_or_default());
    _ = writeln!(text, "tags      {}", world.tags(actor).collect::<Vec<_>>().join(", "));
    _ = writeln!(
        text,
        "position  {position:.1}\nrotation  {rotation:.2}\nscale     {scale:.2}\ncomponents"
    );
    for component in world.component_ids(actor).take(MAX_LINES) {
        let state = if world.is_enabled(component) { "" } else { " (disabled)" };
        _ = writeln!(text, " {}{state}", world.type_name(component).unwrap_or_default());
    }
    text
}

/// Outlines every collider, and marks every contact with its normal. `unit` is the size of one overlay unit in the
/// world, so that lines keep their width at any zoom.
fn draw_collision(world: &World, picked: Option<ActorId>, unit: f32, canvas: &mut Canvas) {
    let mut actors: Vec<ActorId> = world.each::<Collider>().map(|(actor, _)| actor).collect();
    actors.dedup();
    for (handle, collider) in
        actors.into_iter().flat_map(|actor| world.components::<Collider>(actor))
    {
        let Some(mut pose) = world.world_transform(handle) else { continue };
        let (scale, mut shape) = (pose.scale.abs(), collider.shape.clone());
        // Collision keeps circles and capsules round under an uneven scale, where drawing would stretch them, so the
        // scale is applied to their dimensions here.
        match &mut shape {
            Geometry::Circle { radius } => {
                *radius *= scale.max_element();
                pose.scale = Vec2::ONE;
            }
            Geometry::Capsule { radius, height } => {
                *radius *= scale.x;
                *height *= scale.y;
                pose.scale = Vec2::ONE;
            }
            _ => {}
        }
        let color = if picked == Some(handle.actor()) {
            Color::YELLOW
        } else if world.is_enabled(handle) && world.is_active(handle.actor()) {
            Color::GREEN
        } else {
            Color::WHITE.with_alpha(0.3)
        };
        let width = unit * 1.5 / pose.scale.abs().max_element();
        canvas.stroke(pose, &shape, width, color);
        if let Geometry::Compound { group, .. } = shape
            && let Some(source) = world.interface::<dyn CompoundSource>(handle.actor())
        {
            let view = world.camera().visible_rect();
            let reach = Vec2::splat(view.size().length()) / pose.scale.abs();
            let area = Rect::from_center_size(pose.inverse_transform_point(view.center()), reach);
            source.compound().for_each_piece(group, area, &mut |_, corners, radius| {
                if let [center] = *corners {
                    canvas.stroke(
                        pose.compose(&center.into()),
                        &Geometry::circle(radius),
                        width,
                        color,
                    );
                }
                for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
                    canvas.line(pose.transform_point(from), pose.transform_point(to), unit, color);
                }
            });
        }
    }
    for contact in world.contacts() {
        canvas.circle(contact.point, 3.0 * unit, Color::RED);
        canvas.line(
            contact.point,
            contact.point + contact.normal * 16.0 * unit,
            2.0 * unit,
            Color::RED,
        );
    }
}

/// Draws text on a dark background. `corner` is the panel's top left or top right corner, according to `side`.
fn panel(canvas: &mut Canvas, text: &str, corner: Vec2, side: Align, unit: f32) {
    let (size, margin) = (12.0 * unit, 8.0 * unit);
    let columns = text.lines().map(|line| line.chars().count()).max().unwrap_or_default();
    // A character of the built-in font is just under 0.61 em wide, and a line is 1.2 em high.
    let extent =
        Vec2::new(columns as f32 * 0.61, text.lines().count() as f32 * 1.2) * size + 2.0 * margin;
    let min = if side == Align::Right { corner - extent.with_y(0.0) } else { corner };
    let area = Rect::new(min, min + extent);
    canvas.rect(area.center(), extent, Color::BLACK.with_alpha(0.78));
    canvas.text(area.center().with_x(min.x + margin), text, size, Align::Left, Color::WHITE);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Primitive;
    use crate::prelude::*;

    #[derive(Actor, Default)]
    struct Crate {
        transform: Transform,
    }

    #[test]
    fn shows_phases_counts_colliders_contacts_and_the_actor_under_the_pointer() {
        let at = |x| {
            Crate::default().at(vec2(x, 0.0)).with(Collider::rect(10.0, 10.0).blocks("default"))
        };
        let mut game =
            Game::new(Level::new("yard").actor(at(0.0)).actor(at(8.0).tagged("cargo"))).unwrap();
        let (mut overlay, mut list) = (Overlay::default(), DrawList::new());
        let (sender, phases) = std::sync::mpsc::channel();
        game.observe_phases(move |phase| sender.send(phase).unwrap());
        game.step(0.1).unwrap();
        for phase in phases.try_iter() {
            overlay.record(phase, 0.001);
        }
        overlay.draw(game.world(), Some(vec2(11.0, 0.0)), false, &mut list);

        let (mut words, mut outlines) = (Vec::new(), 0);
        for command in list.commands() {
            match &command.primitive {
                Primitive::Text(block) => words.extend(block.text.split_whitespace()),
                other => outlines += usize::from(matches!(other, Primitive::Stroke { .. })),
            }
        }
        let text = words.join(" ");
        for expected in [
            "ms 10.000",
            "Collision 1.000",
            "Crate 2",
            "tags cargo position [8.0, 0.0]",
            "components Collider",
        ] {
            assert!(text.contains(expected), "{expected} in {text}");
        }
        assert_eq!(outlines, 2);
        assert!(
            list.commands()
                .iter()
                .any(|c| c.color == Color::RED && c.transform.position == vec2(4.0, 0.0))
        );
    }
}
