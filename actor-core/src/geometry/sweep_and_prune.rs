//! Finds all the pairs among many boxes at once, which beats a tree when most of them have moved.
//!
//! The plane is cut into level strips, and each strip is swept from left to right. A tall box is in
//! several strips and a wide one stays in the sweep for longer, so any mix of sizes is fine.

use glam::Vec2;

use super::radix_sort::{RadixSort, key_of};
use crate::math::rect::Rect;

/// Holds scratch space.
#[derive(Debug, Default)]
pub(crate) struct SweepAndPrune {
    boxes: Vec<(Rect, u32)>,
    radix_sort: RadixSort,
    /// The boxes of each strip in turn, from left to right, and after each strip a block of `FENCE`s.
    filed: Vec<Member>,
    /// Where each strip ends in `filed`.
    ends: Vec<usize>,
}

#[derive(Clone, Copy, Debug)]
struct Member {
    area: Rect,
    item: u32,
    /// Whether this is the first strip that it is in. Of those that two boxes share, only the first
    /// is the first of either, and that one reports them.
    is_first: bool,
}

/// The sweep tests this many boxes at a time, with no branch that depends on them.
const BLOCK: usize = 4;
const FENCE: Member =
    Member { area: Rect { min: Vec2::INFINITY, max: Vec2::INFINITY }, item: 0, is_first: false };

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
        self.file();
        let (mut found, mut count) = ([[0; 2]; BATCH], 0);
        for (index, &Member { area, item, is_first }) in self.filed.iter().enumerate() {
            if area.min.x == FENCE.area.min.x {
                continue;
            }
            for block in self.filed[index + 1..].as_chunks::<BLOCK>().0 {
                for other in block {
                    found[count % BATCH] = [item, other.item];
                    count += usize::from(
                        (other.area.min.x <= area.max.x)
                            & (other.area.min.y <= area.max.y)
                            & (area.min.y <= other.area.max.y)
                            & (is_first | other.is_first),
                    );
                }
                if count > BATCH - BLOCK {
                    visit(&found[..std::mem::take(&mut count)]);
                }
                if block[BLOCK - 1].area.min.x > area.max.x {
                    break;
                }
            }
        }
        visit(&found[..count]);
    }

    fn file(&mut self) {
        let Self { boxes, radix_sort, filed, ends } = self;
        let (top, per_unit, count) = ruling(boxes);
        let strip = |y: f32| (((y - top) * per_unit) as u32 as usize).min(count - 1);

        ends.clear();
        ends.resize(count + 1, 0);
        for (area, _) in boxes.iter() {
            let [first, past] = [strip(area.min.y), strip(area.max.y) + 1];
            // For now it holds each strip's size less that of the one before.
            ends[first] = ends[first].wrapping_add(1);
            ends[past] = ends[past].wrapping_sub(1);
        }
        ends.pop();
        let (mut size, mut total) = (0_usize, 0);
        for end in ends.iter_mut() {
            size = size.wrapping_add(std::mem::replace(end, total));
            total += size + BLOCK;
        }
        filed.resize(total, FENCE);
        for rank in radix_sort.sort(boxes.iter().map(|(area, _)| key_of(area.min.x))) {
            let (area, item) = boxes[rank.index as usize];
            let mut is_first = true;
            for end in &mut ends[strip(area.min.y)..strip(area.max.y) + 1] {
                filed[*end] = Member { area, item, is_first };
                (*end, is_first) = (*end + 1, false);
            }
        }
        ends.iter().for_each(|&end| filed[end..end + BLOCK].fill(FENCE));
    }
}

/// Where the strips start, how many there are to a unit, and how many in all. The first and the last go
/// on without end.
fn ruling(boxes: &[(Rect, u32)]) -> (f32, f32, usize) {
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
    let heights: f32 = boxes.iter().map(|(area, _)| area.size().y.min(span)).sum();
    let count =
        ((span * boxes.len() as f32 / (6.0 * heights)) as usize).clamp(1, boxes.len() / 4 + 1);
    (top, count as f32 / span, count)
}
