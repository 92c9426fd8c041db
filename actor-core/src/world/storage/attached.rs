use super::flags::ObjectState;
use crate::error::Error;
use crate::id::Part;
use crate::object::cloning::Boxed;
use crate::object::type_info::{ComponentInfo, Wire};

/// The components that an actor has gained at run time, in attachment order. Detached ones stay
/// until the flush, for the sake of hooks that are still running.
#[derive(Default)]
pub(crate) struct Attachments {
    pub list: Vec<Attached>,
    /// How many it has ever had.
    pub ever_attached: Part,
}

pub(crate) struct Attached {
    pub part: Part,
    pub info: &'static ComponentInfo,
    pub value: Boxed,
    pub state: ObjectState,
    /// The siblings that met its requirements.
    pub wires: Vec<Wire>,
}

impl Attached {
    pub fn is_detached(&self) -> bool {
        self.state.intersects(ObjectState::DETACHED)
    }
}

impl Attachments {
    pub fn try_clone(&self) -> Result<Self, Error> {
        let clone = |Attached { part, info, value, state, wires }: &Attached| {
            let value = (info.clone)(&**value)?;
            Ok(Attached { part: *part, info, value, state: *state, wires: wires.clone() })
        };
        Ok(Self {
            list: self.list.iter().map(clone).collect::<Result<_, Error>>()?,
            ever_attached: self.ever_attached,
        })
    }

    pub fn get_mut(&mut self, part: Part) -> Option<&mut Attached> {
        let index = self.list.binary_search_by_key(&part, |attached| attached.part).ok()?;
        Some(&mut self.list[index])
    }
}
