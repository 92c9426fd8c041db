//! Generic actors, components and messages.

use std::ops::AddAssign;

use actor_core::prelude::*;

use crate::played;

#[component]
#[derive(Default)]
struct Total<T>(T);

#[component(after(Total<T>))]
#[derive(Default)]
struct Add<T = u32>
where
    T: AddAssign + Copy,
{
    step: T,
}

#[derive(Message, Clone)]
struct Reset<T>(T);

#[behavior]
impl<T> Add<T>
where
    T: AddAssign + Copy,
{
    fn tick(&self, total: &mut Total<T>) {
        total.0 += self.step;
    }

    fn on_reset(this: &mut Live<'_, Self>, Reset(value): Reset<T>) {
        this.sibling_mut::<Total<T>>().0 = value;
    }
}

#[derive(Actor)]
struct Counter<T: AddAssign + Copy + From<u8>, const N: usize> {
    transform: Transform,
    #[component(std::array::from_fn(|_| Total(T::from(0))))]
    totals: [Total<T>; N],
    #[component(Add { step: T::from(2) })]
    #[wire(Total<T> = totals[N - 1])]
    add: Add<T>,
    #[find]
    peers: Vec<Handle<Self>>,
    last: Option<T>,
}

#[behavior]
impl<T: AddAssign + Copy + From<u8>, const N: usize> Counter<T, N> {
    fn begin_play(&mut self) {
        self.last = Some(self.add.step);
    }
}

#[test]
fn generic_actors_and_components_keep_their_hooks_and_wires() {
    let (mut game, first) = played(Counter::<u64, 3>::default());
    let world = game.world_mut();
    assert_eq!(world[first].totals.each_ref().map(|total| total.0), [0, 0, 2]);
    assert_eq!(world[first].last, Some(2));

    world.send(first, Reset(7_u32));
    world.send(first, Reset(9_u64));
    assert_eq!(world[first.component(Counter::<u64, 3>::COMPONENTS.totals[2])].0, 9);

    let second = world.spawn(Counter::<u64, 3>::default());
    assert_eq!(world[second].peers, [first]);
}

#[derive(Actor, Default)]
struct Both {
    transform: Transform,
    #[component]
    small: Total<u8>,
    #[component]
    large: Total<u32>,
    #[component]
    add: Add,
}

#[test]
fn two_instances_of_one_generic_component_are_different_siblings() {
    let (game, both) = played(Both { add: Add { step: 5 }, ..Both::default() });
    assert_eq!((game.world()[both].small.0, game.world()[both].large.0), (0, 5));
}

#[derive(Actor, Default)]
struct Pair<A: Component, B>
where
    B: Component,
{
    transform: Transform,
    #[component]
    first: A,
    #[component]
    second: B,
}

#[test]
fn a_type_parameter_field_is_checked_at_spawn_with_the_compile_time_message() {
    let (mut game, pair) =
        played(Pair { second: Add { step: 1 }, ..Pair::<Total<u32>, Add>::default() });
    assert_eq!(game.world()[pair].first.0, 1);

    let miswired = game.world_mut().spawn(Pair::<Total<u8>, Add>::default());
    assert!(!game.world().is_alive(miswired));
    let error = game.step(0.0).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Wiring);
    assert!(error.to_string().starts_with("`Add` requires `Total<T>`, which `Pair` does not have"));
}

/// `Duelist` has a field of type `Rival<Duelist>`, which is well formed only if `Duelist: Actor`. The derive must not
/// turn that into a cyclic bound.
#[derive(Default)]
struct Rival<A: Actor>(Option<Handle<A>>);

#[derive(Actor, Default)]
struct Duelist {
    transform: Transform,
    rival: Rival<Duelist>,
}

#[test]
fn an_actor_may_hold_a_type_that_is_bounded_by_it() {
    let (game, duelist) = played(Duelist::default());
    assert_eq!(game.world()[duelist].rival.0, None);
}
