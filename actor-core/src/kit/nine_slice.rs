//! Nine-slice scaling, which stretches the middle of a frame and leaves its borders as they are.

use crate::{Image, Rect, Vec2};

/// One picture of a sprite, from which empty margins may have been trimmed.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub image: Image,
    /// The pixels that are left, and where their top left corner was before trimming.
    pub region: Rect,
    pub offset: Vec2,
    /// Its size before trimming.
    pub size: Vec2,
}

/// Splits a frame that is drawn at `size` into the parts that scale alike. Each is its pixels in the image, and where they
/// go, from the top left corner. Without borders there is one part, and what has been trimmed away has none.
pub(super) fn parts(
    frame: &Frame,
    border: Option<[u16; 4]>,
    size: Vec2,
) -> impl Iterator<Item = (Rect, Rect)> {
    let border = border.unwrap_or_default().map(f32::from);
    let [columns, rows] = [0, 1].map(|axis| {
        let (length, drawn) = (frame.size[axis], size[axis]);
        let first = border[axis].min(length);
        let last = border[axis + 2].min(length - first);
        // Where there is no room for the borders, they shrink and the middle vanishes.
        let scale = (drawn.abs() / (first + last)).min(1.0).copysign(drawn);
        let source = [0.0, first, length - last, length];
        let target = [0.0, first * scale, drawn - last * scale, drawn];
        let kept = [frame.offset[axis], frame.offset[axis] + frame.region.size()[axis]];
        [0, 1, 2].map(|part| {
            let ends = [source[part].max(kept[0]), source[part + 1].min(kept[1])];
            let stretch = (target[part + 1] - target[part]) / (source[part + 1] - source[part]);
            (ends[0] < ends[1] && stretch != 0.0).then(|| {
                let in_image = ends.map(|at| frame.region.min[axis] + at - kept[0]);
                (in_image, ends.map(|at| target[part] + (at - source[part]) * stretch))
            })
        })
    });
    let rect =
        |x: [f32; 2], y: [f32; 2]| Rect { min: Vec2::new(x[0], y[0]), max: Vec2::new(x[1], y[1]) };
    rows.into_iter().flatten().flat_map(move |y| {
        columns.into_iter().flatten().map(move |x| (rect(x.0, y.0), rect(x.1, y.1)))
    })
}
