//! Scan conversion for the software renderer: which samples of which pixels a shape covers.

use std::ops::Range;

use super::scene::Effects;
use super::tessellate::Triangle;
use crate::math::point::Point;
use crate::{Rect, Vec2};

/// A set of one pixel's samples.
pub(super) type Mask = u16;
pub(super) const SAMPLES: usize = Mask::BITS as usize;

/// A pixel is divided into 16 rows and 16 columns, and has one sample in each row and in each column, so an upright or
/// level edge gets 16 shades. This is the column of each row's sample.
const SAMPLE_COLUMNS: [f64; SAMPLES] =
    [1.0, 8.0, 4.0, 11.0, 15.0, 7.0, 3.0, 12.0, 0.0, 9.0, 5.0, 13.0, 2.0, 10.0, 6.0, 14.0];

/// A slanted or upright edge of a triangle, as x for each y.
#[derive(Clone, Copy)]
struct Edge {
    top: Point,
    slope: f64,
}

impl Edge {
    /// An edge is always measured from its upper end, so that the triangles on both sides of it agree exactly.
    fn new(top: Point, bottom: Point) -> Option<Self> {
        (top.y < bottom.y).then(|| Self { top, slope: (bottom.x - top.x) / (bottom.y - top.y) })
    }

    /// Returns x at `y`, for the edge moved outward by `margin`, which is negative on the left side.
    fn at(self, y: f64, margin: f64) -> f64 {
        self.top.x + (y - self.top.y) * self.slope + margin * (1.0 + self.slope.abs())
    }
}

/// The samples that one shape covers, in a band of the picture's rows.
pub(super) struct Rasterizer {
    width: usize,
    rows: Range<usize>,
    /// Pixels outside this are not visited.
    pub clip: Rect,
    masks: Vec<Mask>,
    /// The columns of each row that have been written to, and the rows that have any.
    dirty_columns: Vec<Range<usize>>,
    dirty_rows: Range<usize>,
}

fn extend(range: &mut Range<usize>, by: Range<usize>) {
    *range = if range.start >= range.end {
        by
    } else {
        range.start.min(by.start)..range.end.max(by.end)
    };
}

impl Rasterizer {
    pub fn new(width: usize, rows: Range<usize>) -> Self {
        let (masks, dirty_columns) = (vec![0; width * rows.len()], vec![0..0; rows.len()]);
        Self { width, rows, clip: Effects::NONE.clip, masks, dirty_columns, dirty_rows: 0..0 }
    }

    /// Adds a triangle, grown by `margin` pixels. A sample on a top or left edge is inside, and one on a bottom or right
    /// edge is not.
    pub fn add(&mut self, triangle: Triangle, margin: f64) {
        let mut corners = triangle.map(Point::from);
        corners.sort_by(|a, b| a.y.total_cmp(&b.y));
        let [top, middle, bottom] = corners;
        let area = (bottom - top).perp().dot(middle - top);
        let Some(long) = Edge::new(top, bottom).filter(|_| area != 0.0 && area.is_finite()) else {
            return;
        };
        let (upper, lower) = (Edge::new(top, middle), Edge::new(middle, bottom));
        let (Some(upper), Some(lower)) = (upper.or(lower), lower.or(upper)) else { return };
        // Moving the edges outward lengthens a sharp corner without limit, so the bounding box cuts it off.
        let min_x = (top.x.min(middle.x).min(bottom.x) - margin).max(0.0);
        let max_x = (top.x.max(middle.x).max(bottom.x) + margin).min(self.width as f64);

        // Samples lie on scanlines, of which each row of pixels has `SAMPLES`.
        let scanline = |y: f64| {
            ((y * SAMPLES as f64 - 0.5).ceil() as usize)
                .clamp(self.rows.start * SAMPLES, self.rows.end * SAMPLES)
        };
        let scanlines = scanline(top.y - margin)..scanline(bottom.y + margin);
        for row in scanlines.start / SAMPLES..scanlines.end.div_ceil(SAMPLES) {
            let mut spans = [const { 0..0 }; SAMPLES];
            for line in scanlines.start.max(row * SAMPLES)..scanlines.end.min((row + 1) * SAMPLES) {
                let y = (line as f64 + 0.5) / SAMPLES as f64;
                let (left, right) = if area > 0.0 {
                    (upper.at(y, -margin).max(lower.at(y, -margin)), long.at(y, margin))
                } else {
                    (long.at(y, -margin), upper.at(y, margin).min(lower.at(y, margin)))
                };
                let offset = (SAMPLE_COLUMNS[line % SAMPLES] + 0.5) / SAMPLES as f64;
                spans[line % SAMPLES] = (left.max(min_x) - offset).ceil() as usize
                    ..(right.min(max_x) - offset).ceil() as usize;
            }
            self.add_spans(row - self.rows.start, &spans);
        }
    }

    /// Marks, for each sample, the columns of one row in which it is covered.
    fn add_spans(&mut self, row: usize, spans: &[Range<usize>; SAMPLES]) {
        let masks = &mut self.masks[row * self.width..][..self.width];
        let mut common = 0..self.width;
        for span in spans {
            common = common.start.max(span.start)..common.end.min(span.end);
        }
        if !common.is_empty() {
            masks[common.clone()].fill(Mask::MAX);
        }
        for (sample, span) in spans.iter().enumerate().filter(|(_, span)| span.start < span.end) {
            let done = if common.is_empty() { span.end..span.end } else { common.clone() };
            for column in (span.start..done.start).chain(done.end..span.end) {
                masks[column] |= 1 << sample;
            }
            extend(&mut self.dirty_columns[row], span.clone());
            extend(&mut self.dirty_rows, row..row + 1);
        }
    }

    /// Calls `visit` for each pixel of which a sample is covered, with its x and y, its index in the band and those
    /// samples. The rasteriser is empty afterwards.
    pub fn drain(&mut self, mut visit: impl FnMut(usize, usize, usize, Mask)) {
        for row in std::mem::take(&mut self.dirty_rows) {
            for x in std::mem::take(&mut self.dirty_columns[row]) {
                let index = row * self.width + x;
                let mask = std::mem::take(&mut self.masks[index]);
                if mask != 0
                    && self.clip.contains(Vec2::new(x as f32, (self.rows.start + row) as f32) + 0.5)
                {
                    visit(x, self.rows.start + row, index, mask);
                }
            }
        }
    }
}
