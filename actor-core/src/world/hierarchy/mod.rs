//! Parents and children, and the transforms that follow from them.

#[cfg(feature = "serde")]
mod save;
pub(super) mod transform_changed;
mod transforms;
pub(super) mod tree;

use crate::error::{Error, ErrorKind};
use crate::id::{ACTOR, ActorId};
use crate::math::transform::Transform;
use crate::world::World;
use crate::world::call_stack::Call;
use crate::world::lifecycle::messages::ParentChanged;
use crate::world::storage::flags::RowFlags;
use crate::world::storage::place::Row;

/// Parents.
impl World {
    /// Puts `child` under `parent` without moving it in the world: its `transform` becomes relative
    /// to the parent. From then on it follows the parent, and is inactive or destroyed with it.
    ///
    /// # Errors
    /// If either is destroyed, if `parent` is `child` or lies under it, or if the parent's scale
    /// is zero. Nothing changes then.
    pub fn set_parent(
        &mut self,
        child: impl Into<ActorId>,
        parent: impl Into<ActorId>,
    ) -> Result<(), Error> {
        let (child, parent) = (child.into(), parent.into());
        let describe = |id| match self.store.row(id) {
            Some(row) => self.store.describe(row.part(ACTOR)),
            None => format!("{id:?}"),
        };
        let error_for = |kind, reason: &str| {
            let message =
                format!("cannot put {} under {}: {reason}", describe(child), describe(parent));
            Error::new(kind, message).with_actor(child)
        };
        let row_of = |id, reason| {
            self.store
                .row_unless(id, RowFlags::ENDING)
                .ok_or_else(|| error_for(ErrorKind::Stale, reason))
        };
        let row = row_of(child, "the child is destroyed")?;
        let parent_row = row_of(parent, "the parent is destroyed")?;
        if self.hierarchy.is_within(parent, child) {
            let between = self.hierarchy.self_and_ancestors(parent).take_while(|&id| id != child);
            let cycle: Vec<_> = [child].into_iter().chain(between).chain([child]).collect();
            return Err(Error::cycle("parents would form a loop", " under ", &cycle, describe)
                .with_actor(child));
        }
        if self.parent(child) == Some(parent) {
            return Ok(());
        }
        let parent_transform = self.world_transform_at(parent_row.part(ACTOR));
        if !(parent_transform.is_finite() && parent_transform.scale.recip().is_finite()) {
            let reason = "the parent's scale is zero, or its transform is not finite";
            return Err(error_for(ErrorKind::InvalidArgument, reason));
        }
        self.try_nested(Call::new("reparent", self.store.layout(row).name()), |world| {
            world.reparent(row, Some((parent, parent_transform)));
            Ok(())
        })
    }

    /// Takes an actor from under its parent, without moving it in the world.
    pub fn clear_parent(&mut self, id: impl Into<ActorId>) {
        let id = id.into();
        if let Some(row) = self.store.row(id)
            && self.parent(id).is_some()
        {
            let call = Call::new("reparent", self.store.layout(row).name());
            self.nested(call, |world| world.reparent(row, None));
        }
    }

    /// The actor's parent.
    pub fn parent(&self, id: impl Into<ActorId>) -> Option<ActorId> {
        self.hierarchy.parent(id.into())
    }

    /// The actor's living children, in spawn order.
    pub fn children(&self, id: impl Into<ActorId>) -> Vec<ActorId> {
        let store = &self.store;
        let children = self.hierarchy.children(id.into());
        let rows = children.filter_map(|id| store.row_unless(id, RowFlags::ABSENT));
        store.ids(store.in_spawn_order(rows))
    }

    /// Changes an actor's parent, which is given with its world transform. Then it updates which actors are inactive,
    /// and sends `ParentChanged`.
    fn reparent(&mut self, row: Row, parent: Option<(ActorId, Transform)>) {
        let id = self.store.id(row);
        let change = ParentChanged { old: self.parent(id), new: parent.map(|(parent, _)| parent) };
        self.link_keeping_transform(row, parent);
        self.inherit_activity(id);
        self.send(id, change);
    }

    /// Changes an actor's parent, which is given with its world transform. It adjusts the actor's local transform so
    /// that the actor does not move in the world.
    fn link_keeping_transform(&mut self, row: Row, parent: Option<(ActorId, Transform)>) {
        let id = self.store.id(row);
        let in_world = self.world_transform_at(row.part(ACTOR));
        if let Some(transform) = self.transform_mut(id) {
            *transform = match parent {
                Some((_, parent_transform)) => in_world.relative_to(&parent_transform),
                None => in_world,
            };
        }
        self.link(id, parent.map(|(parent, _)| parent));
    }

    /// Changes an actor's parent, and updates the `IN_TREE` flags and the dirty marks. It does not adjust the transform
    /// or run a hook.
    pub(super) fn link(&mut self, child: ActorId, parent: Option<ActorId>) {
        let old = self.parent(child);
        self.hierarchy.set_parent(child, parent);
        for id in [Some(child), old, parent].into_iter().flatten() {
            let Some(row) = self.store.row(id) else { continue };
            let in_tree = self.hierarchy.contains(id);
            if id == child {
                self.spatial.mark_reparented(row, &self.store, &self.hierarchy);
            }
            if !in_tree {
                self.spatial.forget_transform(id);
            }
            self.store.set_flags(row, RowFlags::IN_TREE, in_tree);
        }
    }

    /// Takes an actor that is being removed out of the hierarchy. Any children that it still has
    /// become roots, and keep their world transforms.
    #[inline]
    pub(super) fn remove_from_hierarchy(&mut self, id: ActorId, row: Row) {
        if self.store.flags(row).intersects(RowFlags::IN_TREE) {
            while let Some(child) = self.hierarchy.first_child(id).and_then(|it| self.store.row(it))
            {
                self.link_keeping_transform(child, None);
            }
            self.link(id, None);
        }
    }
}
