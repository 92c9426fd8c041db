//! Resources, the time and the outbox as parameters: through aliases, generics, `cfg` and macro fragments.

use actor_core::prelude::*;

#[derive(Resource, Default)]
struct Count<const N: usize>(u32);

type Clock = Time;
type Post = actor_core::Outbox;
type First = Count<0>;

trait Counter: Resource {
    fn bump(&mut self);
}

impl<const N: usize> Counter for Count<N> {
    fn bump(&mut self) {
        self.0 += 1;
    }
}

#[component]
struct Bumper<R: Counter>(std::marker::PhantomData<R>);

#[behavior]
impl<R: Counter> Bumper<R> {
    fn tick(&self, counter: &mut R, time: &Clock, out: &mut Post) {
        counter.bump();
        out.emit(time.frame);
    }
}

macro_rules! ticking_with {
    ($actor:ident, $resource:ty) => {
        #[behavior]
        impl $actor {
            fn tick(
                &mut self,
                #[cfg(false)] gone: &mut Missing,
                first: &mut $resource,
                #[cfg(true)] second: Option<&Count<1>>,
            ) {
                first.0 += 10 + second.map_or(0, |second| second.0);
            }
        }
    };
}

#[derive(Actor)]
struct Teller {
    transform: Transform,
    #[component(Bumper(std::marker::PhantomData))]
    bumper: Bumper<Count<1>>,
}

ticking_with!(Teller, First);

#[test]
fn hook_parameters_are_recognised_by_type_and_not_by_spelling() {
    let builder = Game::builder().resource(Count::<0>(0)).resource(Count::<1>(0));
    let mut game =
        builder.build(Level::new("bank").actors([Teller::default(), Teller::default()])).unwrap();
    game.step(1.0).unwrap();
    assert_eq!(
        (game.world().resource::<First>().0, game.world().resource::<Count<1>>().0),
        (21, 2)
    );
    assert_eq!(game.events::<u64>().copied().collect::<Vec<_>>(), [1, 1]);
}
