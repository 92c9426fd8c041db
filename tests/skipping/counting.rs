//! What a rollback does to actors that have not changed: nothing.

use std::cell::Cell;

use actor_core::DrawList;
use actor_core::prelude::*;

thread_local! {
    static CLONES: Cell<usize> = const { Cell::new(0) };
    static DRAWS: Cell<usize> = const { Cell::new(0) };
}

#[component]
#[derive(Default)]
struct Counter;

impl Clone for Counter {
    fn clone(&self) -> Self {
        CLONES.set(CLONES.get() + 1);
        Self
    }
}

#[derive(Actor, Clone)]
struct Brick {
    transform: Transform,
    #[component(Collider::rect(8.0, 8.0))]
    shape: Collider,
    #[component]
    counter: Counter,
}

#[behavior]
impl Brick {
    fn draw(&self, canvas: &mut Canvas) {
        DRAWS.set(DRAWS.get() + 1);
        canvas.circle(Vec2::ZERO, 4.0, Color::WHITE);
    }
}

#[derive(Actor, Clone, Default)]
struct Spark {
    transform: Transform,
}

/// A game whose bricks are out of view. Each has a tag, a parent, and two `Counter`s: a field and an attached one.
fn yard() -> (Game, Vec<Handle<Brick>>) {
    let brick =
        |index| Brick::default().at(vec2(index as f32 * 10.0, 5000.0)).tagged("red").with(Counter);
    let mut game = Game::new(Level::new("yard").actors((0..1000).map(brick))).unwrap();
    let world = game.world_mut();
    let (root, bricks) = (world.spawn(Spark::default()), world.find_all::<Brick>());
    for &brick in &bricks {
        world.set_parent(brick, root).unwrap();
    }
    game.step(0.02).unwrap();
    (game, bricks)
}

#[test]
fn only_the_actors_that_were_borrowed_are_cloned() {
    let (mut game, bricks) = yard();
    let [first, mut latest] = [(); 2].map(|()| game.snapshot().unwrap());
    assert_eq!(CLONES.take(), 4000);
    for frame in 0..20 {
        let spark = game.world_mut().spawn(Spark::default().tagged("red"));
        game.world_mut()[bricks[frame * 31]].transform.position.y += 1.0;
        game.step(0.02).unwrap();
        game.world_mut().destroy(spark);
        latest = game.snapshot_reusing(latest).unwrap();
        assert_eq!(CLONES.take(), 1);
    }
    game.restore(&first);
    assert_eq!(CLONES.take(), 20);
    game.restore(&first);
    assert_eq!(CLONES.take(), 0);
}

#[test]
fn bringing_back_a_broken_actor_clones_and_measures_no_other() {
    let (mut game, bricks) = yard();
    let draw = |game: &Game| game.world().draw_visible(&mut DrawList::new(), None).unwrap();
    let snapshot = game.snapshot().unwrap();
    game.world_mut().destroy(bricks[500]);
    game.step(0.02).unwrap();
    draw(&game);
    CLONES.set(0);
    DRAWS.set(0);

    game.restore(&snapshot);
    draw(&game);
    assert_eq!(CLONES.take(), 2);
    // The removal also rewrote the links of its two siblings, and moved the last entry of a table into the gap.
    assert!(matches!(DRAWS.take(), 1..=5));
}

#[test]
fn a_borrow_counts_although_the_last_one_was_of_the_same_actor() {
    let (mut game, bricks) = yard();
    let mut snapshot = game.snapshot().unwrap();
    for x in [1.0, 2.0, 3.0] {
        game.world_mut()[bricks[0]].transform.position.x = x;
        snapshot = game.snapshot_reusing(snapshot).unwrap();
        assert_eq!(snapshot.world()[bricks[0]].transform.position.x, x);
    }
    for _ in 0..2 {
        game.world_mut()[bricks[0]].transform.position.x = 9.0;
        game.restore(&snapshot);
        assert_eq!(game.world()[bricks[0]].transform.position.x, 3.0);
    }
}
