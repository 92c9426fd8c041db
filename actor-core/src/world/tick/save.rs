//! The schedule in a save: the `tick_after` links, and each object's overrides.

use std::collections::BTreeSet;

use super::prerequisites::Prerequisites;
use super::schedule::{Schedule, TickOverrides};
use crate::id::Target;
use crate::ron::encode::{Encoder, FormatResult};
use crate::ron::fields::Fields;
use crate::time::Span;
use crate::world::storage::store::Store;

impl Schedule {
    pub fn save(&self, out: &mut Encoder<'_>) -> FormatResult {
        let Self {
            prerequisites,
            // Written with each object, through `overrides_to_save`.
            overrides_by_actor: _,
            // The first frame after a load rebuilds these.
            lists: _,
            new_rows: _,
            entry_candidates: _,
            entries_are_stale: _,
            prerequisites_at_frame_start: _,
            scratch: _,
        } = self;
        out.field_unless_default("tick_after", &Vec::from_iter(prerequisites.links()))
    }

    /// Reads the links, and drops any whose end is a component that its actor's type no longer has.
    pub fn load(&mut self, world: Fields<'_>, store: &Store) -> FormatResult {
        let Some(node) = world.get("tick_after") else { return Ok(()) };
        let mut links: BTreeSet<(Target, Target)> = node.read()?;
        links.retain(|&(follower, leader)| {
            store.place(follower).is_some() && store.place(leader).is_some()
        });
        for (follower, leader) in &links {
            self.invalidate(follower.actor);
            self.invalidate(leader.actor);
        }
        self.prerequisites = Prerequisites::from_links(links)
            .ok_or_else(|| node.error("these ticks wait in a cycle"))?;
        Ok(())
    }

    /// An object's overrides, unless they change nothing.
    pub fn overrides_to_save(&self, object: Target) -> Option<TickOverrides> {
        self.overrides(object).copied().filter(|overrides| !overrides.is_empty())
    }

    pub fn load_object(&mut self, object: Target, record: Fields<'_>) -> FormatResult {
        let overrides = TickOverrides {
            part: object.part,
            group: record.read_or_default("group")?,
            interval: record.read_or_default("interval")?,
            waited: record.read_or_default("waited")?,
        };
        if !overrides.is_empty() {
            *self.overrides_mut(object) = overrides;
            self.invalidate(object.actor);
        }
        Ok(())
    }
}

impl TickOverrides {
    fn is_empty(&self) -> bool {
        let Self { part: _, group, interval, waited } = *self;
        group.is_none() && interval.is_none() && waited == Span::ZERO
    }

    pub fn save(&self, out: &mut Encoder<'_>) -> FormatResult {
        let Self { part: _, group, interval, waited } = self;
        out.field_unless_default("group", group)?;
        out.field_unless_default("interval", interval)?;
        out.field_unless_default("waited", waited)
    }
}
