//! Handles from one entry of a level to another, whose actor has no id until the level opens.
//!
//! A file writes one as `Entry(3)`. It is read as a *placeholder*: an id whose slot is one more than that number and whose
//! generation is zero, which no actor has. As the level opens, each actor that holds one is written and read again, with
//! the placeholders mapped to ids. Serde passes no context, so both steps go through thread-local state.

use std::cell::RefCell;

use serde::de::{Deserialize, Deserializer, Error, SeqAccess, Visitor};

use super::{ActorId, Handle};

/// A placeholder that has been read, with the type that its handle is for.
pub(crate) struct Link {
    pub entry: usize,
    pub type_name: Option<&'static str>,
}

#[derive(Default)]
enum Step {
    #[default]
    None,
    Collecting(Vec<Link>),
    Resolving(Vec<ActorId>),
}

thread_local!(static STEP: RefCell<Step> = const { RefCell::new(Step::None) });

/// Runs `run` in a step, and returns what that has become. A panic ends the step too.
fn during(step: Step, run: &mut dyn FnMut()) -> Step {
    struct Restore(Step);

    impl Drop for Restore {
        fn drop(&mut self) {
            STEP.set(std::mem::take(&mut self.0));
        }
    }

    let _restore = Restore(STEP.replace(step));
    run();
    STEP.take()
}

/// Runs `read`, in which `Entry(..)` is allowed, and returns the links that it read.
pub(crate) fn collect(read: &mut dyn FnMut()) -> Vec<Link> {
    match during(Step::Collecting(Vec::new()), read) {
        Step::Collecting(links) => links,
        _ => Vec::new(),
    }
}

/// Runs `read`, in which a placeholder is read as the id at its entry's position in `ids`.
pub(crate) fn resolve(ids: Vec<ActorId>, read: &mut dyn FnMut()) {
    during(Step::Resolving(ids), read);
}

struct IdVisitor;

impl<'de> Visitor<'de> for IdVisitor {
    type Value = ActorId;

    fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("an actor's id")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut numbers: A) -> Result<ActorId, A::Error> {
        let slot: u32 = numbers.next_element()?.ok_or_else(|| Error::invalid_length(0, &self))?;
        match numbers.next_element()? {
            Some(generation @ 1..) => Ok(ActorId { slot, generation }),
            generation => STEP.with_borrow_mut(|step| match (step, generation) {
                (Step::Collecting(links), None) => {
                    links.push(Link { entry: slot as usize, type_name: None });
                    Ok(ActorId { slot: slot.saturating_add(1), generation: 0 })
                }
                (_, None) => Err(Error::invalid_length(1, &self)),
                (Step::Resolving(ids), _) if slot > 0 => {
                    Ok(ids.get(slot as usize - 1).copied().unwrap_or_default())
                }
                _ => Ok(ActorId { slot, generation: 0 }),
            }),
        }
    }
}

impl<'de> Deserialize<'de> for ActorId {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_tuple_struct("Entry", 2, IdVisitor)
    }
}

impl<'de, A> Deserialize<'de> for Handle<A> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let id = ActorId::deserialize(deserializer)?;
        note_type(id, std::any::type_name::<A>());
        Ok(Self::new(id))
    }
}

fn note_type(id: ActorId, type_name: &'static str) {
    if id.generation == 0 {
        STEP.with_borrow_mut(|step| {
            if let Step::Collecting(links) = step
                && let Some(link) =
                    links.last_mut().filter(|link| link.entry + 1 == id.slot as usize)
            {
                link.type_name = Some(type_name);
            }
        });
    }
}
