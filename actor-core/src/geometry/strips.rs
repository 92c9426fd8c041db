//! Finds all the pairs among many boxes at once, which beats a tree when most of them have moved.
//!
//! The plane is cut into level strips, and each strip is swept from left to right. A tall box is in
//! several strips and a wide one stays in the sweep for longer, so any mix of sizes is fine.

use crate::values::rect::Rect;

/// Holds scratch space.
#[derive(Debug, Default)]
pub(crate) struct Strips {
    boxes: Vec<(Rect, u32)>,
    /// The boxes of each strip in turn.
    filed: Vec<(Rect, u32)>,
    /// Where each strip ends in `filed`.
    ends: Vec<usize>,
}

impl Strips {
    /// Visits each pair of items whose boxes meet, once.
    pub fn pairs(
        &mut self,
        items: impl Iterator<Item = (Rect, u32)>,
        mut visit: impl FnMut([u32; 2]),
    ) {
        let Self { boxes, filed, ends } = self;
        boxes.clear();
        boxes.extend(items);
        if boxes.is_empty() {
            return;
        }
        let (top, per_unit, count) = ruling(boxes);
        let strip = |y: f32| (((y - top) * per_unit) as usize).min(count - 1);

        ends.clear();
        ends.resize(count, 0);
        for (area, _) in boxes.iter() {
            ends[strip(area.min.y)..=strip(area.max.y)].iter_mut().for_each(|size| *size += 1);
        }
        let mut total = 0;
        ends.iter_mut().for_each(|end| total += std::mem::replace(end, total));
        filed.resize(total, Default::default());
        for &(area, item) in boxes.iter() {
            for end in &mut ends[strip(area.min.y)..=strip(area.max.y)] {
                filed[*end] = (area, item);
                *end += 1;
            }
        }

        let mut start = 0;
        for (number, &end) in ends.iter().enumerate() {
            let members = &mut filed[std::mem::replace(&mut start, end)..end];
            members.sort_unstable_by(|a, b| a.0.min.x.total_cmp(&b.0.min.x));
            for (index, (area, item)) in members.iter().enumerate() {
                let within_reach =
                    members[index + 1..].iter().take_while(|(other, _)| other.min.x <= area.max.x);
                for (other, other_item) in within_reach {
                    // Of the strips that both are in, the first reports them.
                    if area.meets(other) && strip(area.min.y.max(other.min.y)) == number {
                        visit([*item, *other_item]);
                    }
                }
            }
        }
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
    // At twice the mean height, the boxes are filed one and a half times each at most.
    let heights: f32 = boxes.iter().map(|(area, _)| area.size().y.min(span)).sum();
    let count =
        ((span * boxes.len() as f32 / (2.0 * heights)) as usize).clamp(1, boxes.len() / 4 + 1);
    (top, count as f32 / span, count)
}
