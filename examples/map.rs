//! Shows any Tiled or LDtk map, and follows its files as they are edited.
//!
//! Drag, or use the arrows or WASD, to pan. Q and E zoom, and F3 outlines the collision shapes.

use std::path::PathBuf;
use std::process::ExitCode;

use actor_core::prelude::*;
use actor_core::{Map, Terrain, TileMap, WindowOptions};
use lexopt::Arg::{Long, Short, Value};

const USAGE: &str = "usage: map FILE [options]
  --screenshot PATH  save the whole map as a PNG, at one pixel to a unit and without parallax
  --area NAME        show one level of an LDtk project
  --no-objects       leave out what only the editor shows, such as the objects that become actors";

const WINDOW: Vec2 = vec2(1024.0, 640.0);
/// In design units a second, and in doublings a second.
const PAN_SPEED: f32 = 700.0;
const ZOOM_SPEED: f32 = 2.0;

#[derive(Actor, Clone, Default)]
#[actor(controller)]
struct Viewer {
    /// The point of the map that the pointer has hold of.
    grip: Option<Vec2>,
}

#[behavior]
impl Viewer {
    fn tick(this: &mut Live<Self>, dt: f32) {
        let input = this.world.input();
        this.grip = input.held("drag").then(|| this.grip.unwrap_or(input.pointer()));
        let dragged = this.grip.map_or(Vec2::ZERO, |grip| grip - input.pointer());
        let camera = this.world.camera_mut();
        camera.zoom =
            (camera.zoom * (input.axis("zoom") * ZOOM_SPEED * dt).exp2()).clamp(0.01, 64.0);
        camera.position +=
            dragged + vec2(input.axis("x"), input.axis("y")) * PAN_SPEED * dt / camera.zoom;
    }
}

#[derive(Default)]
struct Arguments {
    file: Option<PathBuf>,
    screenshot: Option<PathBuf>,
    area: Option<String>,
    hides_objects: bool,
}

fn arguments() -> Result<Option<Arguments>, lexopt::Error> {
    let (mut arguments, mut parser) = (Arguments::default(), lexopt::Parser::from_env());
    while let Some(argument) = parser.next()? {
        match argument {
            Long("screenshot") => arguments.screenshot = Some(parser.value()?.into()),
            Long("area") => arguments.area = Some(parser.value()?.to_string_lossy().into_owned()),
            Long("no-objects") => arguments.hides_objects = true,
            Long("help") | Short('h') => return Ok(None),
            Value(file) if arguments.file.is_none() => arguments.file = Some(file.into()),
            _ => return Err(argument.unexpected()),
        }
    }
    Ok(Some(arguments))
}

/// A game that shows all of `maps` on a design field of `size`.
fn build(map: &Map, maps: Vec<TileMap>, size: Vec2) -> Result<Game, Error> {
    let bindings = Bindings::new()
        .axis("x", Key::Left, Key::Right)
        .axis("x", Key::A, Key::D)
        .axis("y", Key::Up, Key::Down)
        .axis("y", Key::W, Key::S)
        .axis("zoom", Key::Q, Key::E)
        .action("drag", MouseButton::Left);
    let background = maps.iter().find_map(TileMap::background).unwrap_or(Color::BLACK);
    let level =
        Level::new(map.name()).actors(maps.into_iter().map(Terrain::new)).actor(Viewer::default());
    let mut game = Game::builder().design_size(size.x, size.y).bindings(bindings).build(level)?;
    let camera = game.world_mut().camera_mut();
    camera.background = background;
    camera.position = map.bounds().center();
    camera.zoom = (size / map.bounds().size().max(Vec2::ONE)).min_element();
    Ok(game)
}

fn run() -> Result<(), Box<dyn std::error::Error>> {
    let Some(arguments) = arguments().map_err(|error| format!("{error}\n{USAGE}"))? else {
        println!("{USAGE}");
        return Ok(());
    };
    let map = Map::load(arguments.file.ok_or(format!("give a .tmx or .ldtk file\n{USAGE}"))?)?;
    let map = arguments.area.map_or(Ok(map.clone()), |name| map.area(&name))?;
    let mut maps = map.tile_maps();
    for map in &mut maps {
        map.is_preview = !arguments.hides_objects;
    }
    let Some(path) = arguments.screenshot else {
        return Ok(
            build(&map, maps, WINDOW)?.run_with(WindowOptions::new().overlay_key(Some(Key::F3)))?
        );
    };

    for layer in maps.iter_mut().flat_map(TileMap::layers_mut) {
        layer.parallax = Vec2::ONE;
    }
    let pixels = Rect::new(map.bounds().min.floor(), map.bounds().max.ceil());
    let size = pixels.size().max(Vec2::ONE);
    let mut game = build(&map, maps, size)?;
    let camera = game.world_mut().camera_mut();
    camera.position = pixels.center();
    camera.zoom = 1.0;
    game.screenshot(&path)?;
    println!("saved {}: {} by {} pixels", path.display(), size.x, size.y);
    Ok(())
}

fn main() -> ExitCode {
    if let Err(error) = run() {
        eprintln!("error: {error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}
