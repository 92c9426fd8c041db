//! [`CompoundSource`]: how a compound collider gets its pieces.

use std::any::TypeId;
use std::sync::Arc;

use crate::geometry::compound::Compound;
use crate::id::ACTOR;
use crate::interface;
use crate::world::storage::place::Row;
use crate::world::storage::store::Store;

/// An actor or a component that has the pieces of its actor's [`Geometry::Compound`](crate::Geometry::Compound)
/// colliders. If an actor has several, the first counts.
///
/// ```
/// use std::sync::Arc;
///
/// use actor_core::{Compound, CompoundSource, Piece, PieceVisitor, prelude::*};
///
/// /// A million fence posts, ten units apart.
/// struct Posts;
///
/// impl Compound for Posts {
///     fn bounds(&self, _: u32) -> Option<Rect> {
///         Some(Rect::new(vec2(-1.0, -1.0), vec2(1e7, 1.0)))
///     }
///
///     fn piece_size(&self) -> f32 {
///         10.0
///     }
///
///     fn for_each_piece(&self, _: u32, area: Rect, visit: &mut PieceVisitor<'_>) {
///         for post in (area.min.x / 10.0) as u64..=(area.max.x / 10.0).ceil().min(999_999.0) as u64 {
///             visit(Piece::new(post), &[vec2(post as f32 * 10.0, 0.0)], 1.0);
///         }
///     }
/// }
///
/// #[derive(Actor)]
/// #[actor(implements(CompoundSource))]
/// struct Fence {
///     transform: Transform,
///     #[component(Collider::new(Geometry::compound(0)).channel("fence"))]
///     collider: Collider,
///     #[init(Arc::new(Posts))]
///     posts: Arc<Posts>,
/// }
///
/// impl CompoundSource for Fence {
///     fn compound(&self) -> Arc<dyn Compound> {
///         self.posts.clone()
///     }
/// }
///
/// let game = Game::new(Level::new("prairie").actor(Fence::default()))?;
/// let hit = game.world().raycast(vec2(70.0, -50.0), Vec2::Y, 100.0, "fence").unwrap();
/// assert_eq!((hit.distance, hit.piece), (49.0, Some(Piece::new(7))));
/// # Ok::<(), Error>(())
/// ```
#[interface]
pub trait CompoundSource {
    /// The pieces as they are now. It is asked whenever the actor may have changed, and the same `Arc` as before means
    /// that they have not. `Arc::make_mut` keeps to that.
    fn compound(&self) -> Arc<dyn Compound>;
}

/// The compound of an actor's source, if it has one.
pub(in crate::world) fn compound_of(store: &Store, row: Row) -> Option<Arc<dyn Compound>> {
    let (place, implementation) =
        store.implementor(row.part(ACTOR), TypeId::of::<dyn CompoundSource>())?;
    let casts = implementation.casts::<dyn CompoundSource>()?;
    Some((casts.shared)(store.any_object(place)?).compound())
}
