//! Finding where two worlds differ. Both are written as in a save, and the two documents are compared.

use std::fmt;

use super::save::{not_saveable_error, read_world};
use crate::error::Error;
use crate::id::ActorId;
use crate::ron::compare::{Mismatch, first_difference, zip_longest};
use crate::ron::document::Node;
use crate::ron::{digest, print};
use crate::suggest::truncated;
use crate::world::World;

/// Where two worlds first differ. It prints as a sentence. It needs the feature `serde`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Difference {
    /// The actor, unless all the actors agree.
    pub actor: Option<ActorId>,
    /// The type of the actor, attached component, resource or timer's message that differs.
    pub type_name: Option<String>,
    /// The field of that type, such as `guns[1].ammo`. What the world keeps about an actor, or about
    /// itself, is named as in a save, after an `@`: `@parent`, `@rng.state`.
    pub field: String,
    /// The value in each world, in RON, or `None` where there is none or it has its default.
    pub values: [Option<String>; 2],
}

impl Difference {
    /// As [`World::diff`], for the worlds in the text of two saves. No hook runs, but the program must have the game's types.
    ///
    /// # Errors
    /// As [`Game::load_from_str`](crate::Game::load_from_str).
    pub fn between(first: &str, second: &str) -> Result<Option<Self>, Error> {
        read_world("the first save", first)?
            .world()
            .diff(read_world("the second save", second)?.world())
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { actor, type_name, field, values } = self;
        let [left, right] =
            values.each_ref().map(|value| truncated(value.as_deref().unwrap_or("nothing")));
        let field = (!field.is_empty()).then(|| format!("`{field}`"));
        let owner = match (type_name, actor) {
            (Some(name), Some(actor)) => Some(format!("`{name}` {actor:?}")),
            (name, _) => name.as_ref().map(|name| format!("`{name}`")),
        };
        let subject: Vec<String> = field.into_iter().chain(owner).collect();
        write!(f, "{} is {left} in one world and {right} in the other", subject.join(" of "))
    }
}

/// Comparing. It needs the feature `serde`.
impl World {
    /// The first actor, in spawn order, and the first field in which two worlds differ. It is `None` exactly
    /// when their [checksums](crate::Game::checksum) would be of the same state.
    ///
    /// ```
    /// # use actor_core::prelude::*;
    /// #[derive(Actor, Default, serde::Serialize, serde::Deserialize)]
    /// struct Kite { transform: Transform }
    ///
    /// let game = |y| Game::new(Level::new("sky").actor(Kite::default().at(vec2(0.0, y))));
    /// let difference = game(1.0)?.world().diff(game(2.0)?.world())?.unwrap();
    /// assert_eq!(
    ///     difference.to_string(),
    ///     "`transform.position[1]` of `Kite` #0.1 is 1.0 in one world and 2.0 in the other"
    /// );
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`Game::save_to_string`](crate::Game::save_to_string).
    pub fn diff(&self, other: &Self) -> Result<Option<Difference>, Error> {
        let [left, right] = [self, other].map(|world| {
            print::write_for_comparison(|out| world.write_state(out)).map_err(not_saveable_error)
        });
        let (left, right) = (left?, right?);
        // A save holds a little that a checksum leaves out, and a difference in that alone does not count.
        let [a, b] = [self, other].map(|world| {
            digest::of_value(|out| world.write_state(out)).map_err(not_saveable_error)
        });
        if a? == b? {
            return Ok(None);
        }
        let worlds = [Some(left.root()), Some(right.root())];
        let diff_list =
            |list| zip_longest(field(worlds, list)).find_map(|records| diff_record(records, list));
        let difference = zip_longest(field(worlds, "actors"))
            .find_map(diff_actor)
            .or_else(|| diff_list("resources"))
            .or_else(|| diff_list("timers"))
            .or_else(|| Some(to_difference(first_difference(worlds)?, "@")));
        Ok(difference)
    }
}

/// The corresponding node of each world, or `None` for a world that lacks it.
type NodePair<'d> = [Option<Node<'d>>; 2];

fn field<'d>(sides: NodePair<'d>, name: &str) -> NodePair<'d> {
    sides.map(|side| side?.field(name))
}

fn either([left, right]: NodePair<'_>) -> Option<Node<'_>> {
    left.or(right)
}

fn type_name(records: NodePair<'_>) -> Option<String> {
    Some(either(field(records, "type"))?.name()?.into_owned())
}

/// Compares the `type` and then the `value` of two records from the save's list called `list`.
fn diff_record(records: NodePair<'_>, list: &str) -> Option<Difference> {
    let found = match first_difference(field(records, "type")) {
        Some(mismatch) => to_difference(mismatch, &format!("@{list}")),
        None => to_difference(first_difference(field(records, "value"))?, ""),
    };
    Some(Difference { type_name: type_name(records), ..found })
}

/// Compares two actor records. A difference in the actor's own fields is reported first, then one in its attached
/// components, and then one in what the world keeps about it.
fn diff_actor(actors: NodePair<'_>) -> Option<Difference> {
    let mismatch = first_difference(actors)?;
    let actor = either(field(actors, "id")).and_then(|id| id.read().ok());
    let diff_attached = || {
        zip_longest(field(actors, "attached")).find_map(|records| diff_record(records, "attached"))
    };
    let found = diff_record(actors, "actors").or_else(diff_attached).unwrap_or_else(|| {
        Difference { type_name: type_name(actors), ..to_difference(mismatch, "@") }
    });
    Some(Difference { actor, ..found })
}

/// Converts a mismatch, putting `prefix` before its path. The caller fills in the actor and the type.
fn to_difference(Mismatch { path, sides }: Mismatch<'_>, prefix: &str) -> Difference {
    let field = format!("{prefix}{}", path.strip_prefix('.').unwrap_or(&path));
    Difference {
        actor: None,
        type_name: None,
        field,
        values: sides.map(|side| side.map(|node| node.to_string())),
    }
}
