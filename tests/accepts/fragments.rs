//! Actors, components and hooks that are generated from `macro_rules!` fragments.

use actor_core::prelude::*;

use crate::played;

#[component]
#[derive(Clone, Copy, Default)]
struct Count(u32);

macro_rules! component {
    ($vis:vis $name:ident, $option:meta, $sibling:ty, $param:ty, $hook:ident, $amount:expr) => {
        #[component($option)]
        #[derive(Default)]
        $vis struct $name;

        #[behavior]
        impl $name {
            fn $hook(&mut self, count: $param) {
                count.0 += $amount * 2;
            }

            fn begin_play(this: &mut Live<'_, Self>) {
                this.sibling_mut::<$sibling>().0 += this.sibling::<$sibling>().0 * $amount;
            }
        }
    };
}

macro_rules! actor {
    ($name:ident, $tag:literal, $group:path, $field:ident: $array:ty = $default:expr, $wired:ty, $($hook:item)*) => {
        #[derive(Actor)]
        #[actor(tags($tag), tick_group = $group)]
        struct $name {
            transform: Transform,
            #[component($default)]
            $field: $array,
            #[component]
            #[wire($wired = $field[1])]
            adder: Adder,
        }

        #[behavior]
        impl $name {
            $($hook)*
        }
    };
}

macro_rules! with_body {
    ($name:ty, $this:ident, $body:block) => {
        #[behavior]
        impl $name {
            fn tick($this: &mut Live<'_, Self>) $body
        }
    };
}

component!(pub(crate) Adder, requires(Count), Count, &mut Count, tick, 1 + 2);
actor!(
    Abacus, "tool", TickGroup::PostPhysics, counts: [Count; 1 + 1] = [Count(1); 2], Count,
    fn tick(this: &mut Live<'_, Self>) {
        this.transform.position += this.transform.scale;
    }
);

#[derive(Actor, Default)]
struct Drifter {
    transform: Transform,
}

with_body!(Drifter, me, {
    me.transform.position += me.transform.scale;
});

#[test]
fn fragments_keep_their_meaning() {
    let (game, abacus) = played(Abacus::default());
    let world = game.world();
    assert_eq!(world[abacus].counts.map(|count| count.0), [1, 1 + 3 + 6]);
    assert_eq!(world[abacus].transform.position, Vec2::ONE);
    assert_eq!(world.tick_group(abacus), Some(TickGroup::PostPhysics));
    assert!(world.has_tag(abacus, "tool"));

    let (game, drifter) = played(Drifter::default());
    assert_eq!(game.world()[drifter].transform.position, Vec2::ONE);
}
