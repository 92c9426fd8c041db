//! Traits and functions that generated code uses only to get a helpful compile error.
//!
//! A trait here carries its message in `on_unimplemented`, and a function either panics in a constant or demands a
//! bound. `do_not_recommend` stops the compiler from listing the trait's impls under the message.

use crate::draw::canvas::Canvas;
use crate::id::name_hash;
use crate::math::transform::Transform;
use crate::object::traits::Component;
use crate::object::type_info::{Borrow, ComponentInfo};
use crate::object::wiring::error::WiringError;
use crate::object::wiring::rules::WiringInfo;
use crate::world::World;

/// Panics in a constant, which is a compile error. `track_caller` makes the error point at the call, whose span is in
/// the user's code, and not at this function.
#[track_caller]
pub const fn fail_if(is_mistake: bool, message: &str) {
    if is_mistake {
        panic!("{}", message);
    }
}

/// As `fail_if`, for the result of a wiring check.
#[track_caller]
pub const fn fail_with(error: Option<WiringError>) {
    if let Some(error) = error {
        panic!("{}", error.text());
    }
}

/// Lets an impl depend on a constant, through `where Checked<CONSTANT>: Passed`.
pub enum Checked<const PASSED: bool> {}
pub trait Passed {}
impl Passed for Checked<true> {}

#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a component, so it cannot be a sibling",
    label = "remove it, or put `#[component]` on its struct",
    note = "`Transform` and `Input` are always there, and need no `requires`"
)]
pub trait Sibling: 'static {}

#[diagnostic::do_not_recommend]
impl<C: Component> Sibling for C {}

pub const fn is_sibling<C: Sibling>() {}

/// Whether a `#[wire]` has no effect, because the component neither requires a sibling of that type nor takes one in a
/// hook. `rule` is the index of the component's rule that names the sibling, if there is one. If either type is not a
/// component, that has its own error and this returns false.
pub const fn is_unused_wire(
    component: Option<&ComponentInfo>,
    rule: Option<usize>,
    sibling: Option<WiringInfo>,
) -> bool {
    let (Some(component), Some(sibling)) = (component, sibling) else { return false };
    if let Some(rule) = rule {
        return !component.wiring_info.rules[rule].kind.is_requirement();
    }
    let mut borrows = component.object.hooks.borrows;
    while let [borrow, rest @ ..] = borrows {
        if matches!(borrow, Borrow::Sibling(name) if name_hash(name) == name_hash(sibling.name)) {
            return false;
        }
        borrows = rest;
    }
    true
}

#[diagnostic::on_unimplemented(
    message = "a component's `offset` must be a `Transform`, not `{Self}`",
    label = "write `Transform`, or give the field another name",
    note = "a field called `offset` says where the component sits on its actor"
)]
pub trait Offset {
    fn read(&self) -> Transform;
}

#[diagnostic::do_not_recommend]
impl Offset for Transform {
    fn read(&self) -> Transform {
        *self
    }
}

#[diagnostic::on_unimplemented(
    message = "this field has no default, since `{Self}` is not `Default`",
    label = "give it one with `#[component(value)]` or `#[init(value)]`",
    note = "once one field has a default, the actor gets `Default`, and every field needs one"
)]
pub trait FieldDefault {
    fn value() -> Self;
}

#[diagnostic::do_not_recommend]
impl<T: Default> FieldDefault for T {
    #[inline]
    fn value() -> Self {
        Self::default()
    }
}

#[diagnostic::on_unimplemented(
    message = "`draw` draws on a `Canvas`, not on `{Self}`",
    label = "write `Canvas`"
)]
pub trait DrawsOn {
    fn pass(canvas: &mut Canvas) -> &mut Self;
}

#[diagnostic::do_not_recommend]
impl DrawsOn for Canvas {
    fn pass(canvas: &mut Canvas) -> &mut Self {
        canvas
    }
}

#[diagnostic::on_unimplemented(
    message = "`draw` cannot take `&{Self}`",
    label = "besides the canvas, it can take only `&World`",
    note = "the canvas starts at the object's own transform, which `canvas.origin()` gives"
)]
pub trait DrawsFrom {
    fn pass(world: &World) -> &Self;
}

#[diagnostic::do_not_recommend]
impl DrawsFrom for World {
    fn pass(world: &World) -> &Self {
        world
    }
}

/// Holds for the result of `Object::__coverage` if the type's hooks were found. See `NoHooks`.
#[diagnostic::on_unimplemented(
    message = "this block covers only some instances of `{T}`, so its hooks would never run",
    label = "give the block exactly the parameters and bounds of the struct",
    note = "a bound that the hooks need goes on the struct too"
)]
pub trait Covers<T> {}

#[diagnostic::do_not_recommend]
impl<Verdict: Send, T> Covers<T> for Verdict {}

pub fn covers<T, Verdict: Covers<T>>(_: Verdict) {}

#[diagnostic::on_unimplemented(
    message = "the world cannot be stepped from a hook, or through `&mut World`",
    label = "only the `Game` steps, with `game.step(dt)`",
    note = "to do something later, set a timer with `world.after(seconds, target, message)`"
)]
pub trait NeverFromTheWorld {}

impl World {
    /// Cannot be called. It exists so that `world.step(dt)` gives an error that explains what to do instead.
    #[doc(hidden)]
    pub fn step<Dt: NeverFromTheWorld>(&mut self, _: Dt) -> Result<(), crate::Error> {
        unreachable!("no type implements the bound")
    }
}

pub const fn is_float_free<T: crate::float_free::FloatFree + ?Sized>() {}
