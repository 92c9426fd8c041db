//! `Blueprint`: the cost, build time and prerequisites of an archetype.

use serde::{Deserialize, Serialize};

use super::amounts::Amounts;
use super::fixed::Fixed;
use crate::{FloatFree, Image, Resource, World};

/// How an [`Archetype`](crate::Archetype) is shown, built or researched. It is that archetype's `data`. In a file,
/// any field may be left out.
///
/// ```
/// # use actor_core::{prelude::*, strategy::*};
/// let in_code = Blueprint::new("Archery").cost("gold", 80).build_time(12).grants("tech.bows");
/// let in_a_file = r#"Archetypes(version: 1, archetypes: {
///     "Bows": Data(data: [Blueprint(display_name: "Archery", cost: {"gold": 80}, build_time: 12, grants: "tech.bows")]),
/// })"#;
/// assert_eq!(Archetypes::load_from_str("tech", in_a_file)?.get("Bows").unwrap().data(), Some(&in_code));
/// # Ok::<(), Error>(())
/// ```
#[derive(Resource, Clone, Debug, Default, PartialEq, FloatFree, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
#[must_use]
pub struct Blueprint {
    /// What players call it.
    pub display_name: String,
    /// The text that describes it to players.
    pub description: String,
    /// A small picture, for a button.
    pub icon: Option<Image>,
    /// A large picture.
    pub portrait: Option<Image>,
    /// What is paid as it joins a queue.
    pub cost: Amounts,
    /// In seconds. It takes at least one step.
    pub build_time: Fixed,
    /// Tags that the player, or actors that the player owns, must have when it joins a queue.
    pub prerequisites: Vec<String>,
    /// For research, the tag that the player gets. A player can research it only once.
    pub grants: Option<String>,
}

impl Blueprint {
    /// A blueprint that is free, and has no prerequisites.
    pub fn new(display_name: &str) -> Self {
        Self { display_name: display_name.to_owned(), ..Self::default() }
    }

    /// The blueprint of the world's archetype of this name.
    pub fn of<'w>(world: &'w World, archetype: &str) -> Option<&'w Self> {
        world.archetypes().get(archetype)?.data()
    }

    /// Sets its description.
    pub fn description(self, description: &str) -> Self {
        Self { description: description.to_owned(), ..self }
    }

    /// Sets its icon.
    pub fn icon(self, icon: Image) -> Self {
        Self { icon: Some(icon), ..self }
    }

    /// Sets its portrait.
    pub fn portrait(self, portrait: Image) -> Self {
        Self { portrait: Some(portrait), ..self }
    }

    /// Adds to its cost.
    pub fn cost(mut self, resource: &str, amount: u64) -> Self {
        self.cost.add(resource, amount);
        self
    }

    /// Sets its build time.
    pub fn build_time(self, seconds: impl Into<Fixed>) -> Self {
        Self { build_time: seconds.into(), ..self }
    }

    /// Adds a prerequisite.
    pub fn prerequisite(mut self, tag: &str) -> Self {
        self.prerequisites.push(tag.to_owned());
        self
    }

    /// Makes it research for this tag.
    pub fn grants(self, tag: &str) -> Self {
        Self { grants: Some(tag.to_owned()), ..self }
    }
}
