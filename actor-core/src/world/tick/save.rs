//! The schedule in a save: the `tick_after` links, and each object's overrides.

use std::collections::BTreeSet;

use super::phase::TickGroup;
use super::prerequisites::Prerequisites;
use super::schedule::{Schedule, TickOverrides};
use crate::id::{IsKept, Target};
use crate::ron::encode::{Encoder, FormatResult};
use crate::ron::fields::Fields;
use crate::time::Span;
use crate::world::World;
use crate::world::storage::interval::TickInterval;
use crate::world::storage::place::Place;
use crate::world::storage::store::Store;

impl Schedule {
    pub fn save(&self, is_kept: IsKept<'_>, out: &mut Encoder<'_>) -> FormatResult {
        let Self {
            prerequisites,
            // Written with each object, through `tick_settings_to_save`.
            overrides_by_actor: _,
            // The first frame after a load rebuilds these.
            lists: _,
            new_rows: _,
            changed: _,
            planned_order: _,
            dead_entries: _,
            links_have_changed: _,
            prerequisites_at_frame_start: _,
            scratch: _,
        } = self;
        let links = prerequisites.links().filter(|(follower, _)| is_kept(follower.actor));
        out.field_unless_default("tick_after", &Vec::from_iter(links))
    }

    /// Reads the links, and drops any whose end is a component that its actor's type no longer has.
    pub fn load(&mut self, world: Fields<'_>, store: &Store) -> FormatResult {
        let Some(node) = world.get("tick_after") else { return Ok(()) };
        let mut links: BTreeSet<(Target, Target)> = node.read()?;
        links.retain(|&(follower, leader)| {
            store.place(follower).is_some() && store.place(leader).is_some()
        });
        for &(follower, leader) in &links {
            self.on_link_changed(follower, leader);
        }
        self.prerequisites = Prerequisites::from_links(links)
            .ok_or_else(|| node.error("these ticks wait in a cycle"))?;
        Ok(())
    }
}

/// One object's overrides, and the progress of its interval.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct SavedTickSettings {
    group: Option<TickGroup>,
    interval: Option<Span>,
    waited: Span,
}

impl SavedTickSettings {
    pub fn save(&self, out: &mut Encoder<'_>) -> FormatResult {
        let Self { group, interval, waited } = self;
        out.field_unless_default("group", group)?;
        out.field_unless_default("interval", interval)?;
        out.field_unless_default("waited", waited)
    }
}

impl World {
    /// An object's settings, unless they change nothing.
    pub(in crate::world) fn tick_settings_to_save(
        &self,
        place: Place,
    ) -> Option<SavedTickSettings> {
        let overrides = self.schedule.overrides(self.store.target(place)).copied();
        let TickOverrides { part: _, group, interval } = overrides.unwrap_or_default();
        // The length follows from the override, or from the object's type.
        let TickInterval { length: _, waited } = self.store.interval(place);
        Some(SavedTickSettings { group, interval, waited })
            .filter(|&saved| saved != SavedTickSettings::default())
    }

    pub(in crate::world) fn load_tick_settings(
        &mut self,
        place: Place,
        record: Fields<'_>,
    ) -> FormatResult {
        let object = self.store.target(place);
        if let Some(group) = record.read_or_default("group")? {
            self.schedule.overrides_mut(object).group = Some(group);
            self.schedule.invalidate(object.actor);
        }
        if let Some(length) = record.read_or_default("interval")? {
            self.override_interval(place, length);
        }
        let waited = record.read_or_default("waited")?;
        if waited > Span::ZERO
            && let Some(interval) = self.store.interval_mut(place)
        {
            interval.waited = waited;
        }
        Ok(())
    }
}
