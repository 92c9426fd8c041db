//! The trait by which a component's own hooks know that a sibling is there.

/// Holds for a component that names `C` in `requires` or `after`. `#[component]` implements it; do
/// not do so by hand.
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not declare that it requires `{C}`",
    label = "`{C}` might not be there",
    note = "declare it with `#[component(requires({C}))]`, or look for it with `this.world.component(this.id())`"
)]
pub trait Requires<C: ?Sized> {
    /// The requirement's position in the component's list, as a type. `Parts` compares these to reject duplicates.
    #[doc(hidden)]
    type __Number;
}

/// Zero as a type-level (Peano) number.
pub struct Zero;

/// The type-level number `N + 1`.
pub struct Next<N>(N);
