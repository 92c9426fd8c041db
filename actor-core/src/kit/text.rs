//! `Text`: draws a string.

use super::drawable::drawable;
use crate::{Align, Canvas, Font, Vec2, behavior};

drawable! {
    /// Draws lines of text. `RichText`, with the feature `text`, also wraps, colours and outlines them.
    ///
    /// ```
    /// # use actor_core::prelude::*;
    /// #[derive(Actor)]
    /// #[actor(game_mode)]
    /// struct Arcade {
    ///     #[component(Text::new("Score 0").align(Align::Left).offset(vec2(16.0, 24.0)).on_screen())]
    ///     score: Text,
    /// }
    /// ```
    #[cfg_attr(feature = "serde", derive(serde::Deserialize))]
    pub struct Text {
        /// What it says. `\n` starts a new line.
        pub text: String,
        /// The height of an em. The default is 24.
        #[cfg_attr(feature = "serde", serde(default = "default_size"))]
        pub size: f32,
        /// Which end of each line sits on the component. The default is the centre.
        #[cfg_attr(feature = "serde", serde(default))]
        pub align: Align,
        /// The typeface. The default is the built-in one.
        #[cfg_attr(feature = "serde", serde(default))]
        pub font: Font,
    }
}

fn default_size() -> f32 {
    24.0
}

impl Text {
    /// White, centred text.
    pub fn new(text: impl Into<String>) -> Self {
        Self::with_default_style(text.into(), default_size(), Align::Center, Font::default())
    }

    /// Sets its size.
    pub fn size(self, size: f32) -> Self {
        Self { size, ..self }
    }

    /// Sets its font.
    pub fn font(self, font: Font) -> Self {
        Self { font, ..self }
    }

    /// Sets its alignment.
    pub fn align(self, align: Align) -> Self {
        Self { align, ..self }
    }
}

impl Default for Text {
    fn default() -> Self {
        Self::new("")
    }
}

#[behavior]
impl Text {
    fn draw(&self, canvas: &mut Canvas) -> Option<()> {
        canvas.set_font(self.font);
        self.prepare_canvas(canvas)?.text(
            Vec2::ZERO,
            &self.text,
            self.size,
            self.align,
            self.color,
        );
        Some(())
    }
}
