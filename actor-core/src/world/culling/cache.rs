//! What view culling remembers about each actor from one picture to the next.

use glam::Vec2;
use smallvec::SmallVec;

use super::index::BoundsIndex;
use crate::draw::culling::ActorDrawing;
use crate::draw::draw_list::{DrawCommand, DrawList};
use crate::draw::tracking::DrawnObject;
use crate::id::ActorId;

#[derive(Default)]
pub(crate) struct CullingCache {
    /// The number of the current or latest picture.
    pub(super) picture: u64,
    /// The scene and the design size that the cache was filled for.
    pub(super) filled_for: Option<(u32, Vec2)>,
    /// Indexed by an actor's slot, as are `index` and `retained`.
    pub(super) entries: Vec<Entry>,
    pub(super) index: BoundsIndex,
    /// What each actor drew when its hooks last ran. It is kept only for pictures that are interpolated.
    pub(super) retained: Vec<Retained>,
    /// The actors of the picture, as spawn order and slot, in that order.
    pub(super) shown: Vec<(u64, u32)>,

    /// Scratch space for the actors that have come into view, for those that have changed, and for measuring one.
    pub(super) entering: Vec<(u64, u32)>,
    pub(super) changed: Vec<ActorId>,
    pub(super) scratch: DrawList,
}

#[derive(Clone, Default)]
pub(super) struct Entry {
    pub id: ActorId,
    /// The number of the last picture that the actor was in, or 0.
    pub shown_in: u64,
    /// Whether the actor has changed, and is to be measured when it is drawn.
    pub is_stale: bool,
}

/// A copy of an [`ActorDrawing`]. Most actors draw one thing, which needs no allocation.
#[derive(Default)]
pub(super) struct Retained {
    objects: SmallVec<[DrawnObject; 1]>,
    commands: SmallVec<[DrawCommand; 1]>,
}

impl Retained {
    #[inline]
    pub fn get(&self) -> ActorDrawing<'_> {
        ActorDrawing { objects: &self.objects, commands: &self.commands }
    }

    #[inline]
    pub fn set(&mut self, drawing: ActorDrawing<'_>) {
        copy_into(&mut self.objects, drawing.objects);
        copy_into(&mut self.commands, drawing.commands);
    }
}

/// Replaces the contents of `list`, and reuses the memory of both the list and its items.
#[inline]
fn copy_into<T: Clone>(list: &mut SmallVec<[T; 1]>, items: &[T]) {
    if list.len() == items.len() {
        list.clone_from_slice(items);
    } else {
        list.clear();
        list.extend(items.iter().cloned());
    }
}

impl CullingCache {
    /// Sorts `entering` and merges it into `shown`, from the back so that no more room is needed.
    pub(super) fn merge_entering(&mut self) {
        let Self { shown, entering, .. } = self;
        entering.sort_unstable();
        let mut unmoved = shown.len();
        shown.extend_from_slice(entering);
        while let Some(next) = entering.pop() {
            while unmoved > 0 && shown[unmoved - 1] > next {
                shown[unmoved + entering.len()] = shown[unmoved - 1];
                unmoved -= 1;
            }
            shown[unmoved + entering.len()] = next;
        }
    }
}
