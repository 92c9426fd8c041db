//! Saves from before a game gained a bundle, a find or a `#[listen]`. The old names are replaced in the text.

use actor_core::Bundle;
use actor_core::prelude::*;

use crate::*;

#[derive(Message, Clone)]
struct Toll;

#[derive(Message, Clone)]
struct OldNews;

#[derive(Actor, Clone, Default, Serialize, Deserialize)]
#[actor(publishes(Toll, OldNews))]
struct Belfry {
    transform: Transform,
}

#[component]
#[derive(Clone, Default, Serialize, Deserialize)]
struct OldSense {}

#[component]
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
struct NewSense {
    #[find]
    belfry: Handle<Belfry>,
    #[find]
    chosen: Option<Handle<Blank>>,
}

#[derive(Bundle, Clone, Default, Serialize, Deserialize)]
struct OldHabit {
    #[component]
    sense: OldSense,
    #[find]
    belfry: Handle<Belfry>,
}

#[derive(Bundle, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
struct NewHabit {
    #[component]
    added: NewSense,
    #[component]
    sense: NewSense,
    #[find]
    #[listen(Toll)]
    belfry: Handle<Belfry>,
}

#[derive(Actor, Clone, Default, Serialize, Deserialize)]
struct OldMonk {
    transform: Transform,
    #[bundle]
    habit: OldHabit,
    favourite: ComponentId,
}

#[behavior]
impl OldMonk {
    fn on_news(&self, _: OldNews) {}
}

#[derive(Actor, Clone, Default, Serialize, Deserialize)]
struct NewMonk {
    transform: Transform,
    #[bundle]
    habit: NewHabit,
    favourite: ComponentId,
}

#[behavior]
impl NewMonk {
    fn on_toll(&self, _: Toll, log: &mut Log) {
        log.add("woken");
    }
}

#[test]
fn an_old_save_ends_up_wired_as_the_new_game_declares() {
    let mut game = game_of(Level::new("abbey").actor(Belfry::default()));
    let world = game.world_mut();
    let (belfry, monk) =
        (world.find::<Belfry>().unwrap(), world.spawn(OldMonk::default().with(OldSense {})));
    world[monk].favourite = monk.component(OldMonk::COMPONENTS.habit.sense).id();
    world.subscribe::<OldNews>(belfry, monk).unwrap();
    let save = game.save_to_string().unwrap().replace("OldNews", "Forgotten").replace("Old", "New");
    let lines = save.lines().filter(|line| !line.trim_start().starts_with("digest:"));
    game.load_from_str(&Vec::from_iter(lines).join("\n")).unwrap();

    let world = step(&mut game);
    let monk = world.find::<NewMonk>().unwrap();
    assert_eq!(
        Target::from(world[monk].favourite),
        monk.component(NewMonk::COMPONENTS.habit.sense).into()
    );
    assert_eq!(
        Vec::from_iter(world.components::<NewSense>(monk).map(|(_, it)| it.belfry)),
        [belfry; 3]
    );
    world.publish(belfry, Toll);
    assert_eq!(logged(world), "woken");

    // What the game has chosen since is not undone by a later load.
    world.unsubscribe::<Toll>(belfry, monk);
    world.spawn(Blank::default());
    let mut game = reloaded(&game);
    let world = step(&mut game);
    world.publish(belfry, Toll);
    assert_eq!((logged(world), world[monk].habit.sense.chosen), (String::new(), None));
}
