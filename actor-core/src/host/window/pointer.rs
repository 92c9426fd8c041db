//! The mouse pointer and the fingers, which the window knows in pixels and the game in its own units.

use crate::{Game, MouseButton, Vec2, Viewport};

#[derive(Default)]
pub(super) struct PointerState {
    /// The pointer's position in pixels, or `None` until one has been reported.
    pub pixel: Option<Vec2>,
    /// Whether that is a mouse which is over the window.
    pub is_mouse: bool,
    /// The ids of the fingers on the screen. Together they are the left mouse button.
    fingers: Vec<u64>,
}

fn on_field(game: &Game, pixel: Vec2, window_size: Vec2) -> Vec2 {
    Viewport::of(game.world().camera(), window_size).to_design(pixel)
}

impl PointerState {
    pub fn on_field(&self, game: &Game, window_size: Vec2) -> Option<Vec2> {
        Some(on_field(game, self.pixel?, window_size))
    }

    /// The world point under the pointer. The camera can move while the pointer stays on its pixel.
    pub fn in_world(&self, game: &Game, window_size: Vec2) -> Option<Vec2> {
        Some(game.world().camera().to_world(self.on_field(game, window_size)?))
    }

    pub fn move_to(&mut self, pixel: Vec2, is_mouse: bool, game: &mut Game, window_size: Vec2) {
        self.pixel = Some(pixel);
        self.is_mouse = is_mouse;
        self.feed(game, window_size);
    }

    /// Puts a finger down at a pixel, moves it there, or with `None` lifts it.
    pub fn touch(&mut self, id: u64, pixel: Option<Vec2>, game: &mut Game, window_size: Vec2) {
        let is_new = !self.fingers.contains(&id);
        self.fingers.retain(|&other| other != id);
        self.fingers.extend(pixel.map(|_| id));
        let position = pixel.map(|pixel| on_field(game, pixel, window_size));
        game.input_mut().set_touch(id, position);
        match pixel {
            Some(pixel) => {
                self.move_to(pixel, false, game, window_size);
                if is_new {
                    game.button_down(MouseButton::Left);
                }
            }
            None if self.fingers.is_empty() => game.button_up(MouseButton::Left),
            None => {}
        }
    }

    pub fn lift_fingers(&mut self) {
        self.fingers.clear();
    }

    /// Brings the game's input up to date. A restore may have brought back fingers that are gone.
    pub fn feed(&self, game: &mut Game, window_size: Vec2) {
        if let Some((on_field, in_world)) =
            self.on_field(game, window_size).zip(self.in_world(game, window_size))
        {
            game.input_mut().set_screen_pointer(on_field);
            game.input_mut().set_pointer(in_world);
        }
        let input = game.input_mut();
        while let Some(&gone) =
            input.touches().iter().find(|it| !it.released && !self.fingers.contains(&it.id))
        {
            input.set_touch(gone.id, None);
        }
    }
}
