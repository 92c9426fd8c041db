//! A sweep-and-prune broad phase, which finds all overlapping pairs among many AABBs at once. It keeps nothing between
//! calls, and is faster than the BVH when most of the boxes have moved.
//!
//! The plane is cut into horizontal strips, and each strip is swept from left to right. A tall box is in several strips
//! and a wide one stays in the sweep for longer, so any mix of sizes works.
//!
//! The sweep sees only boxes, so on a heap its work is quadratic even if the caller wants none of the pairs. It gives up
//! once its work is out of proportion to the boxes and the useful pairs.

use glam::Vec4;

use super::radix_sort::{RadixSort, float_key};
use crate::math::rect::Rect;

/// The sweep's buffers, which are kept between calls to avoid allocation.
#[derive(Debug, Default)]
pub(crate) struct SweepAndPrune {
    boxes: Vec<(Rect, u32)>,
    /// Each box's first strip, and the one after its last.
    strips: Vec<[u32; 2]>,
    radix_sort: RadixSort,
    /// The boxes of each strip in turn, sorted by their left edge. Each strip is followed by `BLOCK` sentinels.
    members: Vec<Member>,
    /// The index in `members` at which each strip's boxes end.
    strip_ends: Vec<usize>,
}

/// One box's entry in one strip.
#[derive(Clone, Copy, Debug)]
struct Member {
    /// `[min.x, min.y, -max.y, repeat]`, so that one SIMD comparison tests it against an earlier member.
    ///
    /// `repeat` is 0 in the box's topmost strip, and 1 in the others. Two boxes may share several strips, but only the
    /// topmost of those is the first strip of either box. Reporting a pair only there avoids duplicates.
    lower: [f32; 4],
    max_x: f32,
    item: u32,
}

/// The sweep tests this many boxes at a time, with no branch that depends on them.
const BLOCK: usize = 4;
/// A box at infinity. It overlaps nothing and ends the sweep, so the inner loop needs no test for the end of a strip.
const SENTINEL: Member = Member { lower: [f32::INFINITY; 4], max_x: f32::INFINITY, item: 0 };

impl SweepAndPrune {
    /// Calls `visit` with batches of the pairs of items whose boxes overlap or touch. Each pair is reported once. The
    /// boxes must be finite. `visit` returns how many of the pairs were useful.
    ///
    /// Returns false if it gave up before it had found every pair.
    pub fn pairs(
        &mut self,
        items: impl Iterator<Item = (Rect, u32)>,
        mut visit: impl FnMut(&[[u32; 2]]) -> usize,
    ) -> bool {
        /// The blocks that may be tested for each box and for each useful pair.
        const ALLOWANCE: usize = 12;
        const BATCH: usize = 256;
        self.boxes.clear();
        self.boxes.extend(items);
        if self.boxes.is_empty() {
            return true;
        }
        self.build_strips();
        let mut found = [[0; 2]; BATCH];
        let mut count = 0;
        let (mut work, mut allowed) = (0, (self.boxes.len() + BATCH) * ALLOWANCE);
        for (index, &Member { lower, max_x, item }) in self.members.iter().enumerate() {
            if max_x == SENTINEL.max_x {
                continue;
            }
            let upper = Vec4::new(max_x, -lower[2], -lower[1], 1.0 - lower[3]);
            for block in self.members[index + 1..].as_chunks::<BLOCK>().0 {
                for other in block {
                    // To avoid a branch, the pair is always written, and is kept only if `count` advances.
                    found[count % BATCH] = [item, other.item];
                    count += usize::from(Vec4::from_array(other.lower).cmple(upper).all());
                }
                if count > BATCH - BLOCK {
                    allowed += visit(&found[..count]) * ALLOWANCE;
                    count = 0;
                }
                work += 1;
                if block[BLOCK - 1].lower[0] > max_x {
                    break;
                }
            }
            if work > allowed {
                return false;
            }
        }
        visit(&found[..count]);
        true
    }

    /// Distributes `boxes` into `members`, by a counting sort on the strip after a radix sort on the left edge.
    fn build_strips(&mut self) {
        let Self { boxes, strips, radix_sort, members, strip_ends } = self;
        let (top, strips_per_unit, count) = strip_layout(boxes);
        let last = (count - 1) as f32;
        let strip = |y: f32| {
            // Adding 2^23 rounds to a whole number in the low bits, which is quicker than a saturating cast.
            const ROUNDER: f32 = (1 << 23) as f32;
            let strip = (y - top) * strips_per_unit;
            let strip = if strip > 0.0 { strip } else { 0.0 };
            (if strip < last { strip } else { last } + ROUNDER).to_bits() - ROUNDER.to_bits()
        };
        strips.clear();
        strips.extend(boxes.iter().map(|(aabb, _)| [strip(aabb.min.y), strip(aabb.max.y) + 1]));

        // First, `strip_ends` is a difference array: each entry is a strip's size minus that of the strip before.
        strip_ends.clear();
        strip_ends.resize(count + 1, 0);
        let strip_ends = &mut strip_ends[..];
        for &[first, past] in strips.iter() {
            strip_ends[first as usize] = strip_ends[first as usize].wrapping_add(1);
            strip_ends[past as usize] = strip_ends[past as usize].wrapping_sub(1);
        }
        let strip_ends = &mut strip_ends[..count];
        // Next, prefix sums turn it into each strip's start. Filling a strip then advances its entry to the end.
        let mut size = 0_usize;
        let mut total = 0;
        for end in strip_ends.iter_mut() {
            size = size.wrapping_add(*end);
            *end = total;
            total += size + BLOCK;
        }
        members.resize(total, SENTINEL);
        let (boxes, strips, members) = (&boxes[..], &strips[..], &mut members[..]);
        for entry in radix_sort.sort(boxes.iter().map(|(aabb, _)| float_key(aabb.min.x))) {
            let (Rect { min, max }, item) = boxes[entry.index as usize];
            let [first, past] = strips[entry.index as usize];
            let mut repeat = 0.0;
            for end in &mut strip_ends[first as usize..past as usize] {
                members[*end] =
                    Member { lower: [min.x, min.y, -max.y, repeat], max_x: max.x, item };
                *end += 1;
                repeat = 1.0;
            }
        }
        for &end in strip_ends.iter() {
            members[end..end + BLOCK].fill(SENTINEL);
        }
    }
}

/// Chooses the strips. Returns the y at which they start, the number of strips per world unit, and their total number.
/// The first and last strips extend to infinity.
fn strip_layout(boxes: &[(Rect, u32)]) -> (f32, f32, usize) {
    // The range comes from a sample without its extremes, so that a few outliers do not stretch the strips.
    const SAMPLES: usize = 64;
    let mut sample: [f32; SAMPLES] =
        std::array::from_fn(|index| boxes[index * boxes.len() / SAMPLES].0.center().y);
    sample.sort_unstable_by(f32::total_cmp);
    let (top, bottom) = (sample[1], sample[SAMPLES - 2]);
    let mut span = bottom - top;
    let top = top - span / 8.0;
    span *= 1.25;
    // A strip is six times as tall as the mean box. Few boxes then span two strips, and in a crowd of boxes that just
    // touch, the sweep mostly ends after one block.
    let heights: f32 = boxes
        .iter()
        .map(|(aabb, _)| aabb.size().y)
        .map(|it| if it < span { it } else { span })
        .sum();
    let count = ((span * boxes.len() as f32 / (6.0 * heights)) as usize)
        .clamp(1, (boxes.len() / 4 + 1).min(1 << 22));
    (top, count as f32 / span, count)
}
