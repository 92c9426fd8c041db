//! Finds all the pairs among many boxes at once, which beats a tree when most of them have moved.
//!
//! The plane is cut into level strips, and each strip is swept from left to right. A tall box is in
//! several strips and a wide one stays in the sweep for longer, so any mix of sizes is fine.

use glam::Vec2;

use super::radix_sort::{RadixSort, float_key};
use crate::math::rect::Rect;

/// Holds scratch space.
#[derive(Debug, Default)]
pub(crate) struct SweepAndPrune {
    boxes: Vec<(Rect, u32)>,
    radix_sort: RadixSort,
    /// The boxes of each strip in turn, from left to right, and after each strip a block of `SENTINEL`s.
    members: Vec<Member>,
    /// Where each strip ends in `members`.
    strip_ends: Vec<usize>,
}

#[derive(Clone, Copy, Debug)]
struct Member {
    aabb: Rect,
    item: u32,
    /// Whether this is the first strip that it is in. Of those that two boxes share, only the first
    /// is the first of either, and that one reports them.
    is_first: bool,
}

/// The sweep tests this many boxes at a time, with no branch that depends on them.
const BLOCK: usize = 4;
const SENTINEL: Member =
    Member { aabb: Rect { min: Vec2::INFINITY, max: Vec2::INFINITY }, item: 0, is_first: false };

impl SweepAndPrune {
    /// Shows each pair of items whose boxes meet, once, some at a time. The boxes must be finite.
    pub fn pairs(
        &mut self,
        items: impl Iterator<Item = (Rect, u32)>,
        mut visit: impl FnMut(&[[u32; 2]]),
    ) {
        const BATCH: usize = 256;
        self.boxes.clear();
        self.boxes.extend(items);
        if self.boxes.is_empty() {
            return;
        }
        self.build_strips();
        let (mut found, mut count) = ([[0; 2]; BATCH], 0);
        for (index, &Member { aabb, item, is_first }) in self.members.iter().enumerate() {
            if aabb.min.x == SENTINEL.aabb.min.x {
                continue;
            }
            for block in self.members[index + 1..].as_chunks::<BLOCK>().0 {
                for other in block {
                    found[count % BATCH] = [item, other.item];
                    count += usize::from(
                        (other.aabb.min.x <= aabb.max.x)
                            & (other.aabb.min.y <= aabb.max.y)
                            & (aabb.min.y <= other.aabb.max.y)
                            & (is_first | other.is_first),
                    );
                }
                if count > BATCH - BLOCK {
                    visit(&found[..std::mem::take(&mut count)]);
                }
                if block[BLOCK - 1].aabb.min.x > aabb.max.x {
                    break;
                }
            }
        }
        visit(&found[..count]);
    }

    fn build_strips(&mut self) {
        let Self { boxes, radix_sort, members, strip_ends } = self;
        let (top, strips_per_unit, count) = strip_layout(boxes);
        let strip = |y: f32| (((y - top) * strips_per_unit) as u32 as usize).min(count - 1);

        strip_ends.clear();
        strip_ends.resize(count + 1, 0);
        for (aabb, _) in boxes.iter() {
            let [first, past] = [strip(aabb.min.y), strip(aabb.max.y) + 1];
            // For now it holds each strip's size less that of the one before.
            strip_ends[first] = strip_ends[first].wrapping_add(1);
            strip_ends[past] = strip_ends[past].wrapping_sub(1);
        }
        strip_ends.pop();
        let (mut size, mut total) = (0_usize, 0);
        for end in strip_ends.iter_mut() {
            size = size.wrapping_add(std::mem::replace(end, total));
            total += size + BLOCK;
        }
        members.resize(total, SENTINEL);
        for entry in radix_sort.sort(boxes.iter().map(|(aabb, _)| float_key(aabb.min.x))) {
            let (aabb, item) = boxes[entry.index as usize];
            let mut is_first = true;
            for end in &mut strip_ends[strip(aabb.min.y)..strip(aabb.max.y) + 1] {
                members[*end] = Member { aabb, item, is_first };
                (*end, is_first) = (*end + 1, false);
            }
        }
        strip_ends.iter().for_each(|&end| members[end..end + BLOCK].fill(SENTINEL));
    }
}

/// Where the strips start, how many there are to a unit, and how many in all. The first and the last go
/// on without end.
fn strip_layout(boxes: &[(Rect, u32)]) -> (f32, f32, usize) {
    // Going by a sample without its extremes keeps a few strays from stretching the strips.
    const SAMPLES: usize = 64;
    let mut sample: [f32; SAMPLES] =
        std::array::from_fn(|index| boxes[index * boxes.len() / SAMPLES].0.center().y);
    sample.sort_unstable_by(f32::total_cmp);
    let (top, bottom) = (sample[1], sample[SAMPLES - 2]);
    let mut span = bottom - top;
    let top = top - span / 8.0;
    span *= 1.25;
    // At six times the mean height, few boxes are filed twice, and in a crowd whose boxes just meet the
    // sweep mostly ends after one block.
    let heights: f32 = boxes.iter().map(|(aabb, _)| aabb.size().y.min(span)).sum();
    let count =
        ((span * boxes.len() as f32 / (6.0 * heights)) as usize).clamp(1, boxes.len() / 4 + 1);
    (top, count as f32 / span, count)
}
