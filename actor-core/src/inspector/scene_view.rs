//! The picture of the game between the panels: picking, dragging, spawning, and a camera of the inspector's own.

use egui::{PointerButton, Sense, Ui};
use glam::Vec2;

use super::widgets::labelled;
use crate::draw::camera::{Camera, Viewport};
use crate::draw::color::Color;
use crate::draw::draw_list::DrawList;
use crate::error::Error;
use crate::game::Game;
use crate::geometry::shape::Geometry;
use crate::id::ActorId;
use crate::math::rect::Rect;
use crate::world::World;
use crate::world::archetypes::Archetype;
use crate::world::type_registry::{Kind, RegisteredType};

/// Finds the actor at a point of the world.
pub(crate) type Picker<'a> = &'a dyn Fn(&World, Vec2) -> Option<ActorId>;

#[derive(Default)]
pub(crate) struct SceneView {
    /// Where the picture is in the window, in pixels.
    pub area: Rect,
    /// Whether the mouse plays the game there, and does not pick.
    plays: bool,
    is_hovered: bool,
    free_camera: Option<Camera>,
    /// The actor that is being dragged, and its offset from the pointer.
    dragged: Option<(ActorId, Vec2)>,
}

impl SceneView {
    /// Whether the game is to get the mouse's events.
    pub fn has_mouse(&self) -> bool {
        self.plays && self.is_hovered
    }

    fn camera(&self, world: &World) -> Camera {
        self.free_camera.unwrap_or(*world.camera())
    }

    /// The size of a pixel in the world.
    fn pixel(&self, camera: &Camera) -> f32 {
        (Viewport::of(camera, self.area.size()).scale * camera.zoom).abs().recip()
    }

    /// The box around an actor, which is a small one if it draws nothing.
    fn outline(&self, world: &World, actor: ActorId) -> Option<Rect> {
        let size = Vec2::splat(12.0 * self.pixel(&self.camera(world)));
        let marker = || Some(Rect::from_center_size(world.world_transform(actor)?.position, size));
        world.bounds(actor).or_else(marker)
    }

    pub(super) fn draw(
        &self,
        world: &mut World,
        selected: Option<ActorId>,
        list: &mut DrawList,
    ) -> Result<(), Error> {
        let camera = self.camera(world);
        let outcome = world.through_camera(camera, |world| world.draw_visible(list, None));
        let pixel = self.pixel(&camera);
        if let Some(bounds) = selected.and_then(|it| self.outline(world, it)) {
            let shape = Geometry::Rect { size: bounds.size() + 4.0 * pixel };
            list.overlay(|canvas| {
                canvas.stroke(bounds.center(), &shape, 2.0 * pixel, Color::YELLOW)
            });
        }
        outcome
    }
}

/// The world's archetypes, and then the actor types that can be made from their names alone.
fn spawnable(world: &World) -> Vec<String> {
    let has_default = |name: &&str| {
        RegisteredType::named(Kind::Actor, name)
            .is_ok_and(|it| it.default().is_some() && it.has_transform())
    };
    let archetypes =
        world.archetypes().iter().filter(|it| it.1.has_actor()).map(|it| it.0.to_owned());
    archetypes
        .chain(RegisteredType::names(Kind::Actor).filter(has_default).map(str::to_owned))
        .collect()
}

impl SceneView {
    /// Returns the outcome of any spawn.
    pub(super) fn show_tools(
        &mut self,
        ui: &mut Ui,
        game: &mut Game,
    ) -> Option<Result<ActorId, Error>> {
        let mut spawned = None;
        ui.horizontal_wrapped(|ui| {
            let mut is_free = self.free_camera.is_some();
            if ui
                .checkbox(&mut is_free, "Free camera")
                .on_hover_text("Drag with the right button, and zoom with the wheel")
                .changed()
            {
                self.free_camera = is_free.then(|| *game.world().camera());
            }
            ui.checkbox(&mut self.plays, "Mouse plays");
            ui.menu_button("Spawn", |ui| {
                // Listing them calls each type's `Default`, so it is done once.
                let id = ui.make_persistent_id("spawnable");
                let known = (
                    game.world().archetypes().iter().count(),
                    game.world().level_name().to_owned(),
                );
                let names = ui
                    .data_mut(|data| data.get_temp::<(_, Vec<String>)>(id))
                    .filter(|it: &((usize, String), _)| it.0 == known);
                let names = names.map_or_else(|| spawnable(game.world()), |it| it.1);
                egui::ScrollArea::vertical().show(ui, |ui| {
                    for name in &names {
                        if ui.button(name).clicked() {
                            spawned = Some(self.spawn(game, name));
                        }
                    }
                });
                ui.data_mut(|data| data.insert_temp(id, (known, names)));
            });
        });
        spawned
    }

    /// Spawns something in the middle of the view.
    fn spawn(&self, game: &mut Game, name: &str) -> Result<ActorId, Error> {
        let at = self.camera(game.world()).position;
        let archetype = game
            .world()
            .archetype(name)
            .or_else(|error| Archetype::of_type_named(name).ok_or(error));
        game.world_mut().spawn_archetype(&archetype?.at(at))
    }

    /// Returns the actor that has been picked.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        game: &mut Game,
        pick: Picker<'_>,
        selected: Option<ActorId>,
    ) -> Option<ActorId> {
        let (rect, scale) = (ui.available_rect_before_wrap(), ui.pixels_per_point());
        let pixel = |at: egui::Pos2| Vec2::new(at.x, at.y) * scale;
        let area = Rect::new(pixel(rect.min).round(), pixel(rect.max).round());
        self.area = area;
        let response = labelled(ui.allocate_rect(rect, Sense::click_and_drag()), "Picture");
        self.is_hovered = response.contains_pointer();
        if self.plays {
            return None;
        }
        let mut camera = self.camera(game.world());
        let to_world = |camera: &Camera, at| {
            camera.to_world(Viewport::of(camera, area.size()).to_design(pixel(at) - area.min))
        };
        let pointer = response.interact_pointer_pos().or(response.hover_pos())?;
        let point = to_world(&camera, pointer);

        let wheel =
            if response.hovered() { ui.input(|input| input.smooth_scroll_delta.y) } else { 0.0 };
        if wheel != 0.0
            || response.dragged_by(PointerButton::Secondary)
            || response.dragged_by(PointerButton::Middle)
        {
            let grabbed = to_world(&camera, pointer - response.drag_delta());
            camera.zoom = (camera.zoom * (wheel / 200.0).exp()).clamp(1e-3, 1e3);
            // The point that was under the pointer stays there.
            camera.position += grabbed - to_world(&camera, pointer);
            self.free_camera = Some(camera);
        }
        let mut picked = response.clicked().then(|| pick(game.world(), point)).flatten();
        if response.drag_started_by(PointerButton::Primary) {
            let start = to_world(
                &camera,
                ui.input(|input| input.pointer.press_origin()).unwrap_or(pointer),
            );
            let world = game.world();
            let selected =
                selected.filter(|&it| self.outline(world, it).is_some_and(|it| it.contains(start)));
            let actor = selected.or_else(|| pick(world, start));
            self.dragged =
                actor.and_then(|it| Some((it, world.world_transform(it)?.position - start)));
            picked = actor;
        }
        if let Some((actor, offset)) =
            self.dragged.filter(|_| response.dragged_by(PointerButton::Primary))
        {
            let world = game.world_mut();
            let parent =
                world.parent(actor).and_then(|it| world.world_transform(it)).unwrap_or_default();
            let position = parent.inverse_transform_point(point + offset);
            if let Some(transform) = world.transform_mut(actor).filter(|_| position.is_finite()) {
                transform.position = position;
            }
        }
        picked
    }
}
