use actor_core::DrawList;
use actor_core::prelude::*;

#[derive(Actor, Default)]
pub struct Prop {
    pub transform: Transform,
}

pub fn prop(x: f32, y: f32) -> Spawn<Prop> {
    Prop::default().at(vec2(x, y))
}

pub fn small_game(level: Level) -> Game {
    Game::builder().design_size(100.0, 50.0).build(level).unwrap()
}

pub fn drawn(game: &Game) -> DrawList {
    let mut list = DrawList::new();
    game.world().draw(&mut list).unwrap();
    list
}

/// Renders the game at the given size, and returns one RGBA pixel.
pub fn pixel(game: &Game, [width, height]: [u32; 2], x: u32, y: u32) -> [u8; 4] {
    game.pixels(width, height).unwrap().as_chunks().0[(y * width + x) as usize]
}

pub const BLACK: [u8; 4] = [0, 0, 0, 255];
pub const WHITE: [u8; 4] = [255; 4];

/// The game's picture at its design size.
pub fn picture(game: &Game) -> Vec<[u8; 4]> {
    game.pixels(100, 50).unwrap().as_chunks().0.to_vec()
}
