//! `#[cfg]` and `#[cfg_attr]` on fields, hooks, parameters and whole `impl` blocks.

use actor_core::prelude::*;

use crate::played;

#[component]
#[derive(Default)]
struct Meter {
    #[cfg(not(test))]
    offset: NotAType,
    #[cfg(test)]
    offset: Transform,
    #[cfg(not(test))]
    cache: std::rc::Rc<u8>,
    reading: u32,
}

#[behavior]
impl Meter {
    #[cfg(not(test))]
    fn tick(&mut self, missing: &mut NotAType) {}

    #[cfg(test)]
    fn tick(&mut self, #[cfg(not(test))] missing: &NotAType, transform: &mut Transform) {
        self.reading += 1;
        self.offset.position.x = 2.0;
        transform.position.x = 1.0;
    }

    #[cfg(not(test))]
    fn on_hit(&mut self, _: Hit) {}

    #[cfg(test)]
    fn on_other_hit(&mut self, _: Hit) {
        self.reading = 0;
    }
}

#[behavior]
#[cfg(not(test))]
impl Meter {
    fn begin_play(&mut self) {}
}

#[derive(Actor, Default)]
#[cfg_attr(test, actor(tags("tested")))]
struct Rig {
    transform: Transform,
    #[cfg(not(test))]
    #[component]
    gone: NotAType,
    #[cfg_attr(test, component)]
    meter: Meter,
}

#[test]
fn only_what_cfg_keeps_is_wired() {
    let (game, rig) = played(Rig::default());
    let meter = rig.component(Rig::COMPONENTS.meter);
    assert_eq!(game.world()[meter].reading, 1);
    assert_eq!(game.world().world_transform(meter).unwrap().position, vec2(3.0, 0.0));
    assert!(game.world().has_tag(rig, "tested"));
}
