//! Storage for the components that are attached to an actor at run time.

use super::flags::ObjectFlags;
use crate::error::Error;
use crate::id::Part;
use crate::object::cloning::Boxed;
use crate::object::type_info::{ComponentInfo, Wire};

/// One actor's attached components. A detached one stays in the list until the end of the frame, because one of its
/// hooks may still be running.
#[derive(Default)]
pub(crate) struct Attachments {
    /// The components in attachment order, which is also the order of their part numbers.
    pub list: Vec<Attached>,
    /// The number of components that have ever been attached, which gives the next one an unused part number.
    pub ever_attached: Part,
}

pub(crate) struct Attached {
    pub part: Part,
    pub info: &'static ComponentInfo,
    pub value: Boxed,
    pub state: ObjectFlags,
    /// The siblings that met the component's requirements when it was attached.
    pub wires: Vec<Wire>,
}

impl Attached {
    pub fn is_detached(&self) -> bool {
        self.state.intersects(ObjectFlags::DETACHED)
    }
}

impl Attachments {
    pub fn try_clone(&self) -> Result<Self, Error> {
        let Self { list, ever_attached } = self;
        let clone = |Attached { part, info, value, state, wires }: &Attached| {
            let value = (info.clone)(&**value)?;
            Ok(Attached { part: *part, info, value, state: *state, wires: wires.clone() })
        };
        let list = list.iter().map(clone).collect::<Result<_, Error>>()?;
        Ok(Self { list, ever_attached: *ever_attached })
    }

    pub fn get_mut(&mut self, part: Part) -> Option<&mut Attached> {
        let index = self.list.binary_search_by_key(&part, |attached| attached.part).ok()?;
        Some(&mut self.list[index])
    }
}
