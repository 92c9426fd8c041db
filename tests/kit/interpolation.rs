//! The picture between two steps: what moves, and what must not.

use actor_core::DrawList;
use actor_core::prelude::*;

/// Draws a dot at each of its places.
#[derive(Actor, Clone, Default, serde::Serialize, serde::Deserialize)]
struct Dots {
    transform: Transform,
    places: Vec<Vec2>,
    is_in_world_units: bool,
    is_checkered: bool,
    opts_out: bool,
}

#[behavior]
impl Dots {
    fn draw(&self, canvas: &mut Canvas) {
        if self.is_in_world_units {
            canvas.set_origin(Transform::IDENTITY);
        }
        canvas.set_interpolation(!self.opts_out);
        for &place in &self.places {
            let is_red = self.is_checkered && (place.element_sum() / 16.0) % 2.0 == 0.0;
            canvas.circle(place, 1.0, if is_red { Color::RED } else { Color::WHITE });
        }
    }
}

fn row(xs: &[f32]) -> Vec<Vec2> {
    xs.iter().map(|&x| vec2(x, 0.0)).collect()
}

fn game_with(dots: impl Spawnable<Actor = Dots>) -> (Game, Handle<Dots>) {
    let mut game = Game::new(Level::new("field")).unwrap();
    let dots = game.world_mut().spawn(dots);
    (game, dots)
}

fn dot() -> Dots {
    Dots { places: row(&[0.0]), ..Dots::default() }
}

fn blend(game: &mut Game, share: f32, change: impl FnOnce(&mut Game)) -> DrawList {
    let [mut earlier, mut later, mut between] = [(); 3].map(|()| DrawList::new());
    game.world().draw(&mut earlier).unwrap();
    change(game);
    game.world().draw(&mut later).unwrap();
    between.blend(&earlier, &later, share);
    between
}

fn places(list: &DrawList) -> Vec<Vec2> {
    list.commands().iter().map(|command| command.transform.position).collect()
}

fn halfway(game: &mut Game, change: impl FnOnce(&mut World)) -> Vec<Vec2> {
    places(&blend(game, 0.5, |game| change(game.world_mut())))
}

#[test]
fn what_has_not_moved_stays_exactly_where_it_is_however_its_list_changes() {
    let grid = |corner: Vec2| {
        (0..12).map(move |i| corner + vec2((i % 4) as f32, (i / 4) as f32) * 16.0).collect()
    };
    let scattered = row(&[0.1, 7.3, 40.7, 41.9, 90.3]);
    let changes: [(Vec<Vec2>, Vec<Vec2>); 8] = [
        (scattered.clone(), scattered.clone()),
        (scattered.clone(), scattered[1..].to_vec()),
        (scattered[1..].to_vec(), scattered.clone()),
        (scattered[..4].to_vec(), scattered[1..].to_vec()),
        (scattered.clone(), scattered.iter().rev().copied().collect()),
        (grid(Vec2::ZERO), grid(vec2(16.0, 0.0))),
        (grid(Vec2::ZERO), grid(vec2(0.0, 16.0))),
        (grid(Vec2::ZERO), grid(vec2(-16.0, 16.0))),
    ];
    for (before, after) in changes {
        for (is_in_world_units, is_checkered) in [(false, false), (false, true), (true, false)] {
            let (mut game, dots) = game_with(Dots {
                places: before.clone(),
                is_in_world_units,
                is_checkered,
                ..dot()
            });
            let between =
                blend(&mut game, 0.37, |game| game.world_mut()[dots].places = after.clone());
            assert_eq!(places(&between), after);
        }
    }
}

#[test]
fn entries_that_move_are_interpolated_but_not_toward_one_another() {
    let (mut game, dots) = game_with(Dots { places: row(&[0.0, 50.0, 100.0]), ..dot() });
    let mut move_to = |xs: &[f32]| halfway(&mut game, |world| world[dots].places = row(xs));
    assert_eq!(move_to(&[2.0, 46.0, 100.0]), row(&[1.0, 48.0, 100.0]));
    // The first has expired, and a new one has been added at the end.
    assert_eq!(move_to(&[44.0, 102.0, 200.0]), row(&[44.0, 102.0, 200.0]));
}

#[test]
fn a_list_that_changes_still_moves_with_its_object_unless_it_is_in_world_units() {
    for (is_in_world_units, expected) in [(false, [126.0, 142.0]), (true, [16.0, 32.0])] {
        let map = Dots { places: row(&[0.0, 16.0, 32.0]), is_in_world_units, ..dot() };
        let (mut game, dots) = game_with(map.at(vec2(100.0, 0.0)));
        let between = halfway(&mut game, |world| {
            world[dots].places.remove(0);
            world[dots].transform.position.x = 120.0;
        });
        assert_eq!(between, row(&expected));
    }
}

#[test]
fn a_shape_that_changes_layer_is_still_interpolated() {
    let (mut game, dots) = game_with(dot().with(Shape::circle(4.0).layer(1)));
    let between = halfway(&mut game, |world| {
        world[dots].transform.position.x = 2.0;
        world.component_mut::<Shape>(dots).unwrap().layer = -1;
    });
    assert_eq!(between, row(&[1.0, 1.0]));
}

#[test]
fn a_teleport_is_not_interpolated_for_the_actor_and_its_children_for_one_step() {
    let (mut game, parent) = game_with(dot());
    game.world_mut().spawn(dot().at(vec2(1.0, 0.0)).child_of(parent));
    let other = game.world_mut().spawn(dot());
    let advance = |world: &mut World| {
        [parent, other].into_iter().for_each(|actor| world[actor].transform.position.x += 100.0)
    };
    let checksum = game.checksum().unwrap();
    game.world_mut().reset_interpolation(parent);
    assert_eq!(game.checksum().unwrap(), checksum);

    let between = halfway(&mut game, |world| {
        advance(world);
        world.reset_interpolation(parent);
    });
    assert_eq!(between, row(&[100.0, 101.0, 50.0]));
    assert_eq!(halfway(&mut game, advance), row(&[150.0, 151.0, 150.0]));
}

#[test]
fn a_draw_hook_can_opt_out() {
    let (mut game, dots) = game_with(Dots { opts_out: true, ..dot() }.with(Shape::circle(1.0)));
    assert_eq!(
        halfway(&mut game, |world| world[dots].transform.position.x = 8.0),
        row(&[8.0, 4.0])
    );
}

#[test]
fn the_camera_cuts_when_asked_and_when_its_target_teleports_or_changes() {
    let (mut game, first) = game_with(dot());
    let second = game.world_mut().spawn(dot().at(vec2(1000.0, 0.0)));
    game.world_mut().camera_mut().target = Some(first.into());
    game.step(0.1).unwrap();
    let mut camera_after = |change: &dyn Fn(&mut World)| {
        let between = blend(&mut game, 0.5, |game| {
            game.world_mut()[first].transform.position.x += 100.0;
            change(game.world_mut());
            game.step(0.1).unwrap();
        });
        between.camera().position.x
    };
    assert_eq!(camera_after(&|_| {}), 50.0);
    assert_eq!(camera_after(&World::reset_camera_interpolation), 200.0);
    assert_eq!(camera_after(&|world| world.reset_interpolation(first)), 300.0);
    assert_eq!(camera_after(&|world| world.reset_interpolation(second)), 350.0);
    assert_eq!(camera_after(&|world| world.camera_mut().target = Some(second.into())), 1000.0);
}

#[test]
fn nothing_is_interpolated_across_a_load_or_a_level_change() {
    let (mut game, dots) = game_with(dot());
    game.world_mut().set_persistent(dots, true);
    let save = game.save_to_string().unwrap();
    game.world_mut()[dots].transform.position.x = 60.0;
    assert_eq!(
        places(&blend(&mut game, 0.5, |game| game.load_from_str(&save).unwrap())),
        row(&[0.0])
    );

    game.world_mut().camera_mut().position.x = -900.0;
    let between = blend(&mut game, 0.5, |game| {
        game.world_mut()[dots].transform.position.x = 60.0;
        game.world_mut().open(Level::new("next"));
        game.step(0.1).unwrap();
    });
    assert_eq!((places(&between), between.camera().position.x), (row(&[60.0]), 400.0));
}

/// Draws whatever a function makes of its number.
#[derive(Actor)]
struct Sketch {
    transform: Transform,
    number: f32,
    #[init(|_, _| {})]
    draw: fn(f32, &mut Canvas),
}

#[behavior]
impl Sketch {
    fn draw(&self, canvas: &mut Canvas) {
        (self.draw)(self.number, canvas);
    }
}

/// The picture halfway from the number 0 at `start` to the number 1 at the origin.
fn sketch(start: Vec2, draw: fn(f32, &mut Canvas)) -> DrawList {
    let mut game = Game::new(Level::new("page")).unwrap();
    let sketch = game.world_mut().spawn(Sketch { draw, ..Sketch::default() }.at(start));
    blend(&mut game, 0.5, |game| {
        game.world_mut()[sketch] = Sketch { draw, number: 1.0, ..Sketch::default() }
    })
}

#[test]
fn marks_stay_put_though_they_differ_fade_and_lose_their_owner_to_the_origin() {
    let marks = sketch(vec2(40.0, 0.0), |number, canvas| {
        canvas.set_origin(Transform::IDENTITY);
        let colors = [Color::RED, Color::WHITE, Color::BLACK, Color::RED];
        for (index, color) in colors.iter().enumerate().skip(number as usize).take(3) {
            canvas.circle(
                vec2(index as f32 * 100.0, 0.0),
                4.0 - number,
                color.with_alpha(0.9 - number / 10.0),
            );
        }
    });
    assert_eq!(places(&marks), row(&[100.0, 200.0, 300.0]));
}

#[test]
fn the_fixed_end_of_a_bar_stays_put() {
    let bar = sketch(Vec2::ZERO, |number, canvas| {
        canvas.line(Vec2::ZERO, vec2(100.0 - 80.0 * number, 0.0), 2.0, Color::RED);
    });
    let bounds = bar.commands()[0].bounds().unwrap();
    assert_eq!((bounds.min.x, bounds.max.x), (0.0, 60.0));
}

#[test]
fn a_flip_takes_children_and_offsets_to_the_other_side_at_once() {
    let (mut game, body) = game_with(dot().with(Shape::circle(1.0).offset(vec2(5.0, 0.0))));
    game.world_mut().spawn(dot().at(vec2(20.0, 0.0)).child_of(body));
    for side in [-1.0, 1.0] {
        let between = halfway(&mut game, |world| world[body].transform.scale.x = side);
        assert_eq!(between, row(&[0.0, 5.0 * side, 20.0 * side]));
    }
}
