//! Unusual struct definitions: private types, tuple and unit structs, raw identifiers and name clashes.

use actor_core::prelude::*;

use crate::played;

mod shop {
    use actor_core::prelude::*;

    #[component]
    #[derive(Default)]
    struct Secret(u32);

    #[component(requires(Secret))]
    #[derive(Default)]
    pub(crate) struct Marker;

    #[behavior]
    impl Marker {
        fn tick(&self, secret: &mut Secret) {
            secret.0 += 1;
        }
    }

    /// This name could clash with the struct that the derive generates for `Stall::COMPONENTS`.
    #[derive(Default)]
    struct StallComponents;

    #[derive(Actor, Default)]
    pub(crate) struct Stall {
        transform: Transform,
        #[component]
        secret: Secret,
        #[component]
        pub(super) marker: Marker,
        #[component]
        none: [Marker; 0],
        stock: StallComponents,
    }

    impl Stall {
        pub(crate) fn secret(&self) -> u32 {
            let StallComponents = self.stock;
            self.secret.0
        }
    }
}

#[test]
fn private_types_and_unit_and_tuple_components_work() {
    let (game, stall) = played(shop::Stall::default());
    assert_eq!(game.world()[stall].secret(), 1);
    assert!(game.world().is_enabled(stall.component(shop::Stall::COMPONENTS.marker)));
}

#[component(requires(Shape))]
#[derive(Default)]
struct r#Loop {
    r#type: u32,
}

#[behavior]
impl r#Loop {
    fn r#tick(&mut self, r#in: &Shape) {
        self.r#type = r#in.layer.unsigned_abs();
    }
}

#[derive(Actor)]
struct r#Match {
    r#transform: Transform,
    #[component(Shape::circle(1.0).layer(1))]
    r#if: Shape,
    #[component(Shape::circle(1.0).layer(2))]
    r#else: Shape,
    #[component]
    #[wire(Shape = r#else)]
    r#loop: r#Loop,
}

#[test]
fn raw_identifiers_work() {
    let (game, actor) = played(Match::default());
    assert_eq!(game.world()[actor.component(Match::COMPONENTS.r#loop)].r#type, 2);
    assert_eq!(game.world().type_name(actor), Some("Match"));
}

const RARELY: f32 = 2.0;

#[derive(Actor)]
#[actor(controller, name = "Bot")]
#[actor(tick_interval = RARELY / 4.0)]
struct TupleController(#[init(3)] u32, u32);

#[behavior]
impl TupleController {
    fn tick(&mut self) -> Result<(), String> {
        self.1 = self.0.checked_mul(2).ok_or("too large")?;
        Ok(())
    }
}

#[test]
fn a_controller_may_be_a_tuple_and_options_may_be_spread_out() {
    let (game, bot) = played(TupleController::default());
    assert_eq!(game.world()[bot].1, 6);
    assert_eq!(game.world().type_name(bot), Some("Bot"));
    assert_eq!(game.world().tick_interval(bot), Some(0.5));
}

#[derive(Actor, Default)]
struct Namesake {
    transform: Transform,
    reached: bool,
}

impl Namesake {
    /// `Live` has a method of this name, but only for components.
    fn detach(&mut self) {
        self.reached = true;
    }
}

#[behavior]
impl Namesake {
    fn tick(this: &mut Live<'_, Self>) {
        this.detach();
    }
}

#[test]
fn a_component_only_method_of_live_does_not_shadow_an_actors_method() {
    let (game, actor) = played(Namesake::default());
    assert!(game.world()[actor].reached);
}

#[component(requires(Right))]
struct Left(u32);

#[component(requires(Left))]
struct Right(u32);

#[behavior]
impl Left {
    fn tick(&mut self, right: &Right) {
        self.0 += right.0;
    }
}

#[behavior]
impl Right {
    fn tick(&mut self, left: &Left) {
        self.0 += left.0;
    }
}

#[derive(Actor)]
struct Hands {
    transform: Transform,
    #[component(Left(1))]
    left: Left,
    #[component(Right(2))]
    right: Right,
}

#[test]
fn two_components_may_require_each_other() {
    let (game, hands) = played(Hands::default());
    assert_eq!((game.world()[hands].left.0, game.world()[hands].right.0), (3, 5));
}
