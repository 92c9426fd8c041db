//! An actor with a hundred components, each of which depends on the one before.

use actor_core::prelude::*;

use crate::played;

/// Declares each component to tick after the previous one, and to store that one's value plus one.
macro_rules! chain {
    ($previous:ident) => {};
    ($previous:ident $next:ident $($rest:ident)*) => {
        #[component(after($previous))]
        #[derive(Default)]
        struct $next(u32);

        #[behavior]
        impl $next {
            fn tick(&mut self, previous: &$previous) {
                self.0 = previous.0 + 1;
            }
        }

        chain!($next $($rest)*);
    };
}

macro_rules! centipede {
    ($($field:ident $type:ident)*) => {
        chain!($($type)*);

        #[derive(Actor, Default)]
        struct Centipede {
            transform: Transform,
            $(#[component] $field: $type,)*
        }
    };
}

#[component]
#[derive(Default)]
struct C0(u32);

centipede! {
    c0 C0 c1 C1 c2 C2 c3 C3 c4 C4 c5 C5 c6 C6 c7 C7 c8 C8 c9 C9
    c10 C10 c11 C11 c12 C12 c13 C13 c14 C14 c15 C15 c16 C16 c17 C17 c18 C18 c19 C19
    c20 C20 c21 C21 c22 C22 c23 C23 c24 C24 c25 C25 c26 C26 c27 C27 c28 C28 c29 C29
    c30 C30 c31 C31 c32 C32 c33 C33 c34 C34 c35 C35 c36 C36 c37 C37 c38 C38 c39 C39
    c40 C40 c41 C41 c42 C42 c43 C43 c44 C44 c45 C45 c46 C46 c47 C47 c48 C48 c49 C49
    c50 C50 c51 C51 c52 C52 c53 C53 c54 C54 c55 C55 c56 C56 c57 C57 c58 C58 c59 C59
    c60 C60 c61 C61 c62 C62 c63 C63 c64 C64 c65 C65 c66 C66 c67 C67 c68 C68 c69 C69
    c70 C70 c71 C71 c72 C72 c73 C73 c74 C74 c75 C75 c76 C76 c77 C77 c78 C78 c79 C79
    c80 C80 c81 C81 c82 C82 c83 C83 c84 C84 c85 C85 c86 C86 c87 C87 c88 C88 c89 C89
    c90 C90 c91 C91 c92 C92 c93 C93 c94 C94 c95 C95 c96 C96 c97 C97 c98 C98 c99 C99
}

#[test]
fn a_hundred_components_tick_in_order() {
    let (game, centipede) = played(Centipede::default());
    assert_eq!(game.world()[centipede.component(Centipede::COMPONENTS.c99)].0, 99);
}
