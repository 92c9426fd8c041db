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
use crate::world::storage::slots::Row;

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
            Error::new(kind, message).about(child)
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
            return Err(
                Error::cycle("parents would form a loop", " under ", &cycle, describe).about(child)
            );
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
        if let (Some(row), Some(_)) = (self.store.row(id), self.parent(id)) {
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
        store.ids(
            store.in_spawn_order(children.filter_map(|id| store.row_unless(id, RowFlags::ABSENT))),
        )
    }

    fn reparent(&mut self, row: Row, parent: Option<(ActorId, Transform)>) {
        let id = self.store.id(row);
        let change = ParentChanged { old: self.parent(id), new: parent.map(|(parent, _)| parent) };
        self.link_keeping_transform(row, parent);
        self.inherit_activity(id);
        self.send(id, change);
    }

    /// Changes an actor's parent, given with its world transform, and keeps the actor where it is.
    fn link_keeping_transform(&mut self, row: Row, parent: Option<(ActorId, Transform)>) {
        let (id, in_world) = (self.store.id(row), self.world_transform_at(row.part(ACTOR)));
        if let Some(transform) = self.transform_mut(id) {
            *transform = parent
                .map_or(in_world, |(_, parent_transform)| in_world.relative_to(&parent_transform));
        }
        self.link(id, parent.map(|(parent, _)| parent));
    }

    /// Changes the link and nothing else.
    pub(super) fn link(&mut self, child: ActorId, parent: Option<ActorId>) {
        let old = self.parent(child);
        self.hierarchy.set_parent(child, parent);
        for id in [Some(child), old, parent].into_iter().flatten() {
            let Some(row) = self.store.row(id) else { continue };
            let in_tree = self.hierarchy.contains(id);
            self.store.track_changes(row);
            if id == child || !in_tree {
                self.mark_dirty(row);
            }
            self.store.set_flags(row, RowFlags::IN_TREE, in_tree);
        }
    }

    /// Takes a leaving actor out of the hierarchy and the index. Children that have yet to leave
    /// stay where they are.
    #[inline]
    pub(super) fn remove_from_hierarchy(&mut self, id: ActorId, row: Row) {
        if self.store.flags(row).intersects(RowFlags::IN_TREE) {
            let children = self.hierarchy.children(id).filter_map(|child| self.store.row(child));
            children
                .collect::<Vec<_>>()
                .into_iter()
                .for_each(|row| self.link_keeping_transform(row, None));
            self.link(id, None);
        }
        if self.store.pool(row).tracks_changes {
            self.spatial.remove_actor(id);
        }
    }
}
