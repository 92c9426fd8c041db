//! A line plot.

use egui::{Align2, Color32, FontId, Pos2, Rect, Response, Sense, Ui, pos2, remap};

const HEIGHT: f32 = 64.0;

pub(super) const COLORS: [Color32; 6] = [
    Color32::from_rgb(255, 200, 87),
    Color32::from_rgb(90, 170, 255),
    Color32::from_rgb(120, 220, 140),
    Color32::from_rgb(255, 120, 130),
    Color32::from_rgb(200, 150, 255),
    Color32::from_rgb(110, 220, 220),
];

/// Plots some series of which `count` values fill the width. A value that is not finite leaves a gap.
pub(super) fn show(ui: &mut Ui, series: &[&[f64]], count: usize) -> Response {
    let (response, painter) =
        ui.allocate_painter(egui::vec2(ui.available_width(), HEIGHT), Sense::click_and_drag());
    painter.rect_filled(response.rect, 2.0, ui.visuals().extreme_bg_color);
    let finite = || series.iter().copied().flatten().copied().filter(|it| it.is_finite());
    let Some((low, high)) = finite().reduce(f64::min).zip(finite().reduce(f64::max)) else {
        return response;
    };
    let area: Rect = response.rect.shrink2(egui::vec2(0.0, 4.0));
    let point = |index: usize, value: f64| {
        let share = if high > low { (value - low) / (high - low) } else { 0.5 };
        pos2(
            remap(index as f32, 0.0..=(count.max(2) - 1) as f32, area.x_range()),
            area.bottom() - share as f32 * area.height(),
        )
    };
    // Where many values fall on one pixel, only the lowest and the highest are drawn.
    let stride = (count / area.width().max(1.0) as usize).max(1);
    for (values, color) in series.iter().zip(COLORS.into_iter().cycle()) {
        let mut line: Vec<Pos2> = Vec::new();
        for (chunk, start) in values.chunks(stride).zip((0..).step_by(stride)) {
            let finite = || chunk.iter().copied().filter(|it| it.is_finite());
            match finite().reduce(f64::min).zip(finite().reduce(f64::max)) {
                Some((low, high)) => line.extend([point(start, low), point(start, high)]),
                None => _ = painter.line(std::mem::take(&mut line), (1.0, color)),
            }
        }
        line.dedup();
        painter.line(line, (1.0, color));
    }
    for (corner, anchor, value) in
        [(area.left_top(), Align2::LEFT_TOP, high), (area.left_bottom(), Align2::LEFT_BOTTOM, low)]
    {
        painter.text(
            corner,
            anchor,
            format!(" {value:.3}"),
            FontId::proportional(10.0),
            ui.visuals().text_color(),
        );
    }
    response
}
