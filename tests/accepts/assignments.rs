//! Assignments through `this` whose right side or indices also use `this`.

use std::collections::BTreeMap;

use actor_core::prelude::*;

use crate::played;

#[derive(Actor, Default)]
struct Purse {
    transform: Transform,
    coins: u32,
}

#[derive(Actor)]
struct Walker {
    transform: Transform,
    #[init(vec2(3.0, 4.0))]
    velocity: Vec2,
    purse: Handle<Purse>,
    #[init(vec![[0; 2]; 2])]
    grid: Vec<[usize; 2]>,
    #[init("a".to_owned())]
    name: String,
    order: Vec<&'static str>,
    ages: BTreeMap<u32, u32>,
    callback: Option<Box<dyn Fn(u32) -> u32 + Send + Sync>>,
}

impl Walker {
    fn note(&mut self, what: &'static str) -> usize {
        self.order.push(what);
        1
    }
}

#[behavior]
impl Walker {
    fn tick(this: &mut Live<'_, Self>, dt: f32) -> Option<()> {
        this.transform.position += this.velocity * dt;
        this.purse = this.world.spawn(Purse::default());
        this.world[this.purse].coins += 1;
        this.world[this.purse].transform.position = this.transform.position;
        this.world.get_mut(this.purse)?.transform.position *= this.velocity;
        this.grid[this.note("row")][this.note("column")] = this.note("value");
        this.name += &this.name.to_uppercase();
        *this.ages.entry(1).or_default() += this.world[this.purse].coins;
        this.callback = Some(Box::new(|n| n.pow(2)));
        (0..2).for_each(|_| this.velocity -= this.velocity / 2.0);
        Some(())
    }
}

#[test]
fn an_assignment_through_this_may_read_from_this() {
    let (game, walker) = played(Walker::default());
    let walker = &game.world()[walker];
    let purse = &game.world()[walker.purse];
    assert_eq!((walker.transform.position, walker.velocity), (vec2(3.0, 4.0), vec2(0.75, 1.0)));
    assert_eq!((purse.coins, purse.transform.position), (1, vec2(9.0, 16.0)));
    assert_eq!((&*walker.name, walker.ages[&1]), ("aA", 1));
    assert_eq!(walker.callback.as_ref().unwrap()(3), 9);
}

#[test]
fn the_right_side_runs_first_and_then_the_indices_from_left_to_right() {
    let (game, walker) = played(Walker::default());
    assert_eq!(game.world()[walker].order, ["value", "row", "column"]);
    assert_eq!(game.world()[walker].grid, [[0, 0], [0, 1]]);
}
