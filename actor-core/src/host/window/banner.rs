//! A few lines of text along the bottom of the picture.

use crate::{Align, Color, DrawList, Space, Vec2};

const COLUMNS: usize = 94;
const MAX_LINES: usize = 16;

#[derive(Clone)]
pub(super) struct Banner {
    lines: Vec<String>,
    color: Color,
}

impl Banner {
    fn new(text: &str, color: Color) -> Self {
        let wrap = |line: &str| {
            Vec::from_iter(Vec::from_iter(line.chars()).chunks(COLUMNS).map(String::from_iter))
        };
        Self { lines: text.lines().flat_map(wrap).take(MAX_LINES).collect(), color }
    }

    pub fn error(text: &str) -> Self {
        Self::new(text, Color::hex(0x8b1020))
    }

    #[cfg(feature = "reload")]
    pub fn news(text: &str) -> Self {
        Self::new(text, Color::hex(0x10406b))
    }

    pub fn draw(&self, list: &mut DrawList) {
        let field = list.camera().design_size();
        let size = field.x / 60.0;
        let height = size * (1.2 * self.lines.len() as f32 + 1.0);
        list.overlay(|canvas| {
            let middle = Vec2::new(field.x / 2.0, field.y - height / 2.0);
            canvas.set_space(Space::Screen);
            canvas.rect(middle, Vec2::new(field.x, height), self.color);
            canvas.text(
                middle.with_x(size),
                &self.lines.join("\n"),
                size,
                Align::Left,
                Color::WHITE,
            );
        });
    }
}
