//! `World::draw_visible` against `World::draw`: the same picture, for work that follows what is in view.

use std::cell::Cell;

use actor_core::prelude::*;
use actor_core::{DrawCommand, DrawList, Rng, Space};

use crate::support::{Prop, drawn, prop, small_game};

const DT: f32 = 1.0 / 60.0;

thread_local! {
    static HOOK_CALLS: Cell<usize> = const { Cell::new(0) };
}

/// Moves in the inline loop, and draws a row of dots whose length can change.
#[derive(Actor, Clone, Default)]
struct Comet {
    transform: Transform,
    velocity: Vec2,
    dots: u32,
}

#[behavior]
impl Comet {
    fn tick(&mut self) {
        self.transform.position += self.velocity;
    }

    fn draw(&self, canvas: &mut Canvas) {
        for dot in 0..self.dots {
            canvas.set_layer(dot as i32 % 3 - 1);
            canvas.circle(vec2(dot as f32 * 15.0, 0.0), 2.0, Color::RED);
        }
        canvas.set_origin(self.transform.position.into());
        canvas.rect(vec2(0.0, -30.0), vec2(8.0, 2.0), Color::GREEN);
    }
}

/// Is never borrowed unless a test does so.
#[derive(Actor, Clone, Default)]
struct Rock {
    transform: Transform,
    is_broken: bool,
}

#[behavior]
impl Rock {
    fn draw(&self, canvas: &mut Canvas) -> Result<(), &'static str> {
        HOOK_CALLS.set(HOOK_CALLS.get() + 1);
        canvas.rect(Vec2::ZERO, vec2(4.0, 4.0), Color::WHITE);
        if self.is_broken { Err("it is broken") } else { Ok(()) }
    }
}

/// Draws wherever the camera is.
#[component]
#[derive(Clone)]
struct Crosshair;

#[behavior]
impl Crosshair {
    fn draw(&self, canvas: &mut Canvas, world: &World) {
        canvas.set_origin(Transform::IDENTITY);
        canvas.circle(world.camera().position, 1.0, Color::BLUE);
    }
}

#[derive(Actor, Clone, Default)]
struct Pivot {
    transform: Transform,
}

fn random_point(rng: &mut Rng) -> Vec2 {
    vec2(rng.range(-300.0..300.0), rng.range(-200.0..200.0))
}

fn attach_something(world: &mut World, actor: ActorId, rng: &mut Rng) {
    let (offset, layer) = (random_point(rng) / 4.0, rng.range(-1..2));
    let image = Image::from_rgba("culled", 2, 2, &[255; 16]).unwrap();
    let sprite = Sprite::new(image).size(40.0, 3.0).anchor(vec2(-1.0, 0.5));
    let spike = Shape::polygon([vec2(0.0, 0.0), vec2(30.0, 2.0), vec2(0.0, 4.0)]);
    _ = match rng.range(0..12) {
        0 => world.attach(actor, Crosshair).map(drop),
        1 => world.attach(actor, Text::new("far\naway").size(6.0).offset(offset)).map(drop),
        2 | 3 => world.attach(actor, Shape::circle(9.0).on_screen()).map(drop),
        4 | 5 => world.attach(actor, spike.stroke(6.0).layer(layer)).map(drop),
        6 | 7 => world.attach(actor, Shape::capsule(3.0, 50.0).offset(offset)).map(drop),
        _ => world.attach(actor, sprite.layer(layer)).map(drop),
    };
}

fn change_something(world: &mut World, rng: &mut Rng) {
    let actors = world.actors();
    let mode = world.game_mode();
    let mut pick = || rng.pick(&actors).copied().filter(|&id| id != mode).unwrap_or_default();
    let (actor, other, point) = (pick(), pick(), random_point(rng));
    match rng.range(0..20) {
        0 => _ = world.spawn(Rock::default().at(point)),
        1 => _ = world.spawn(Pivot::default().at(point)),
        2 => {
            let velocity = random_point(rng) / 2.0;
            world.spawn(Comet { velocity, dots: 3, ..Comet::default() }.at(point));
        }
        3 => world.destroy(actor),
        4 | 5 => attach_something(world, actor, rng),
        6 => _ = world.set_parent(actor, other),
        7 => world.clear_parent(actor),
        8 => world.set_active(actor, rng.chance(0.7)),
        9 => world.reset_interpolation(actor),
        10 => {
            let Some(component) = world.component_ids(actor).last() else { return };
            if rng.chance(0.3) {
                world.detach(component).unwrap();
            } else {
                world.set_enabled(component, rng.chance(0.5));
            }
        }
        11 => {
            if let Some(comet) = world.get_mut::<Comet>(actor) {
                comet.dots = rng.range(0..9);
                comet.velocity = -comet.transform.position / 2.0;
            }
        }
        12 => {
            let camera = world.camera_mut();
            match rng.range(0..4) {
                0 => camera.rotation = rng.range(-3.0..3.0),
                1 => camera.zoom = rng.range(0.5..2.0),
                _ => camera.position = point,
            }
            if rng.chance(0.2) {
                world.reset_camera_interpolation();
            }
        }
        kind => {
            let Some(transform) = world.transform_mut(actor) else { return };
            match kind {
                13 | 14 => transform.rotation = rng.range(-3.0..3.0),
                15 => transform.scale = vec2(rng.range(-3.0..3.0), rng.range(0.3..3.0)),
                _ => transform.position = point,
            }
        }
    }
}

/// Asserts that `culled` is `all` without some commands that are out of view, and returns how many it lacks.
#[track_caller]
fn assert_same_picture(culled: &DrawList, all: &DrawList) -> usize {
    let camera = all.camera();
    assert_eq!(culled.camera(), camera);
    let is_in_view = |command: &DrawCommand| {
        let view = match command.space {
            Space::Screen => Rect::new(Vec2::ZERO, camera.design_size()),
            _ => camera.visible_rect(),
        };
        command.bounds().is_some_and(|bounds| bounds.meets(&view))
    };
    let mut kept = culled.commands().iter().peekable();
    for command in all.commands() {
        let is_kept = kept.next_if_eq(&command).is_some();
        assert!(is_kept || !is_in_view(command), "{command:?} is missing");
    }
    assert_eq!(kept.next(), None);
    all.commands().len() - culled.commands().len()
}

#[test]
fn random_scenes_look_the_same_in_every_step_and_between_steps() {
    let (mut left_out, mut total) = (0, 0);
    for seed in 0..12 {
        let rng = &mut Rng::new(seed);
        let rocks: Vec<_> = (0..40).map(|_| Rock::default().at(random_point(rng))).collect();
        let mut game = small_game(Level::new("space").actors(rocks));
        let mut snapshot = game.snapshot().unwrap();
        let [mut all, mut culled] = [(); 2].map(|()| [DrawList::new(), DrawList::new()]);
        let [mut still, mut all_between, mut culled_between] = [(); 3].map(|()| DrawList::new());
        for _ in 0..150 {
            match rng.range(0..40) {
                0 => snapshot = game.snapshot().unwrap(),
                1 => game.restore(&snapshot),
                _ => {}
            }
            for _ in 0..rng.range(0..8) {
                change_something(game.world_mut(), rng);
            }
            game.step(DT).unwrap();
            change_something(game.world_mut(), rng);

            all.swap(0, 1);
            culled.swap(0, 1);
            game.world().draw(&mut all[1]).unwrap();
            if rng.chance(0.7) {
                game.world().draw_visible(&mut still, None).unwrap();
                left_out += assert_same_picture(&still, &all[1]);
                total += all[1].commands().len();
            }
            let [earlier, later] = &mut culled;
            game.world().draw_visible(later, Some(earlier)).unwrap();
            for share in [0.0, 0.2, 0.5, 0.8, 1.0] {
                all_between.blend(&all[0], &all[1], share);
                culled_between.blend(earlier, later, share);
                assert_same_picture(&culled_between, &all_between);
            }
        }
    }
    assert!(left_out * 2 > total, "only {left_out} of {total} commands were culled");
}

/// A row of rocks, of which the first few are in view.
fn rocky_game() -> (Game, Vec<Handle<Rock>>) {
    let mut game = small_game(Level::new("scree"));
    let spawn = |n| game.world_mut().spawn(Rock::default().at(vec2(10.0 + 40.0 * n as f32, 25.0)));
    let rocks = (0..500).map(spawn).collect();
    (game, rocks)
}

fn hook_calls(work: impl FnOnce()) -> usize {
    HOOK_CALLS.set(0);
    work();
    HOOK_CALLS.get()
}

#[test]
fn hooks_run_only_for_what_is_in_view_or_has_changed() {
    let (mut game, rocks) = rocky_game();
    let calls = |game: &Game| hook_calls(|| drop(game.pixels(100, 50).unwrap()));
    assert!(calls(&game) >= rocks.len());
    for _ in 0..10 {
        game.step(DT).unwrap();
        game.world_mut().camera_mut().position.x += 400.0;
        assert_eq!(calls(&game), 3);
    }
    game.world_mut()[rocks[400]].transform.position.y += 1.0;
    game.world_mut()[rocks[101]].transform.position.y += 1.0;
    assert_eq!(calls(&game), 4);
    assert_eq!(hook_calls(|| drop(drawn(&game))), rocks.len());
}

#[test]
fn borrowing_a_parent_does_not_disturb_its_children_unless_it_moves() {
    let (mut game, rocks) = rocky_game();
    let parent = game.world_mut().spawn(Prop::default());
    for &rock in &rocks {
        game.world_mut().set_parent(rock, parent).unwrap();
    }
    let mut calls_at = |y| {
        game.world_mut()[parent].transform.position.y = y;
        hook_calls(|| game.world().draw_visible(&mut DrawList::new(), None).unwrap())
    };
    calls_at(0.0);
    assert_eq!([0.0, 1.0, 1.0].map(calls_at), [3, rocks.len(), 3]);
}

#[test]
fn an_error_out_of_view_is_reported_each_time() {
    let (mut game, rocks) = rocky_game();
    let list = &mut DrawList::new();
    game.world_mut()[rocks[400]].is_broken = true;
    let expected = game.world().draw(list).unwrap_err().to_string();
    for _ in 0..10 {
        assert_eq!(game.world().draw_visible(list, None).unwrap_err().to_string(), expected);
    }
    game.world_mut()[rocks[400]].is_broken = false;
    game.world().draw_visible(list, None).unwrap();
}

#[test]
fn a_hook_may_draw_the_world_again() {
    #[derive(Actor, Default)]
    struct Mirror {
        transform: Transform,
    }

    #[behavior]
    impl Mirror {
        fn draw(&self, canvas: &mut Canvas, world: &World) {
            if HOOK_CALLS.replace(1) == 0 {
                let mut list = DrawList::new();
                world.draw_visible(&mut list, None).unwrap();
                canvas.circle(Vec2::ZERO, list.commands().len() as f32, Color::WHITE);
            }
            HOOK_CALLS.set(0);
        }
    }

    let level = Level::new("hall").actor(Mirror::default());
    let game = small_game(level.actor(prop(5.0, 5.0).with(Shape::circle(1.0))));
    let mut list = DrawList::new();
    HOOK_CALLS.set(0);
    game.world().draw_visible(&mut list, None).unwrap();
    assert_eq!(list.commands()[0].bounds().unwrap().size(), vec2(2.0, 2.0));
}

#[test]
fn steady_drawing_allocates_nothing() {
    let comet = |n: u32| {
        let comet = Comet { velocity: vec2(0.0, 0.01), dots: 4, ..Comet::default() };
        comet.at(vec2(n as f32 * 30.0, 25.0)).with(Text::new("comet").size(4.0))
    };
    let mut game = small_game(Level::new("shower").actors((0..50).map(comet)));
    let [mut earlier, mut later, mut between] = [(); 3].map(|()| DrawList::new());
    let mut frame = || {
        game.step(DT).unwrap();
        std::mem::swap(&mut earlier, &mut later);
        let draw = || {
            game.world().draw_visible(&mut later, Some(&mut earlier)).unwrap();
            between.blend(&earlier, &later, 0.5);
        };
        allocation_counter::measure(draw).count_total
    };
    assert!((0..10).map(|_| frame()).sum::<u64>() > 0);
    assert_eq!((0..10).map(|_| frame()).sum::<u64>(), 0);
}
