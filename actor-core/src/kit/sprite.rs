//! `Sprite`: draws an image, or one cell of a sprite sheet.

#[cfg(feature = "aseprite")]
use super::atlas::Atlas;
use super::drawable::drawable;
use super::nine_slice::{self, Frame};
use crate::{Canvas, Image, Rect, Vec2, behavior};

drawable! {
    /// Draws an image, or one frame of a sheet. Its `color` tints it.
    ///
    /// ```
    /// # use actor_core::prelude::*;
    /// # let sheet = Image::from_rgba("walkers", 64, 32, &[0; 64 * 32 * 4])?;
    /// // The sixth cell of a 16 by 16 grid, twice as large, standing on its actor's position.
    /// let walker = Sprite::sheet(sheet, 16, 16).frame(5).size(32.0, 32.0).anchor(vec2(0.5, 1.0));
    /// assert_eq!(walker.region().unwrap().min, vec2(16.0, 16.0));
    /// # Ok::<(), Error>(())
    /// ```
    pub struct Sprite {
        /// The image or sheet.
        pub image: Image,
        /// The width and height of one frame in pixels.
        pub cell: [u32; 2],
        /// Which frame is drawn, counted along the rows from the top left.
        pub frame: u32,
        /// How large it is drawn. The default is one unit for each pixel.
        pub size: Vec2,
        /// The point that sits on the component, from (0, 0) at the top left to (1, 1). The default is
        /// the middle.
        pub anchor: Vec2,
        /// Mirrors it left to right, about the anchor.
        pub flip_x: bool,
        /// Mirrors it top to bottom, about the anchor.
        pub flip_y: bool,
    }
    plus {
        /// For nine-slice scaling, the widths in pixels of the left, top, right and bottom borders. They are drawn at one
        /// unit to a pixel, and only what is between them stretches.
        #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "crate::ron::added::is_unused", serialize_with = "crate::ron::added::write", deserialize_with = "crate::ron::added::read"))]
        pub border: Option<[u16; 4]>,
        /// Where the frames are, if `image` is not a plain grid of them.
        #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "crate::ron::added::is_unused", serialize_with = "crate::ron::added::write", deserialize_with = "crate::ron::added::read"))]
        pub atlas: Option<Atlas> where feature = "aseprite",
    }
}

impl Sprite {
    /// A whole image.
    pub fn new(image: Image) -> Self {
        Self::sheet(image, image.size().x as u32, image.size().y as u32)
    }

    /// The first frame of an image that is a grid of frames, each of this many pixels.
    pub fn sheet(image: Image, width: u32, height: u32) -> Self {
        let size = Vec2::new(width as f32, height as f32);
        Self::with_default_style(image, [width, height], 0, size, Vec2::splat(0.5), false, false)
    }

    /// Sets its frame.
    pub fn frame(self, frame: u32) -> Self {
        Self { frame, ..self }
    }

    /// Sets its size.
    pub fn size(self, width: f32, height: f32) -> Self {
        Self { size: Vec2::new(width, height), ..self }
    }

    /// Sets its anchor.
    pub fn anchor(self, anchor: Vec2) -> Self {
        Self { anchor, ..self }
    }

    /// Sets its borders, for nine-slice scaling.
    pub fn nine_slice(self, left: u16, top: u16, right: u16, bottom: u16) -> Self {
        Self { border: Some([left, top, right, bottom]), ..self }
    }

    /// The pixels of its frame, or `None` if the sheet has no such frame.
    #[inline]
    pub fn region(&self) -> Option<Rect> {
        #[cfg(feature = "aseprite")]
        if let Some(atlas) = self.atlas {
            return Some(atlas.frame(self.frame).ok()?.region);
        }
        let [width, height] = self.cell;
        let (sheet, cell) = (self.image.size(), Vec2::new(width as f32, height as f32));
        let mut min = Vec2::ZERO;
        // Division is slow, and a sprite that is a whole image needs none.
        if self.frame > 0 {
            let columns = (sheet.x as u32).checked_div(width)?;
            let row = self.frame.checked_div(columns)?;
            min = cell * Vec2::new((self.frame % columns) as f32, row as f32);
        }
        let max = min + cell;
        (width > 0 && height > 0 && max.cmple(sheet).all()).then_some(Rect { min, max })
    }

    /// Draws a frame that may be trimmed or have borders.
    #[inline(never)]
    fn draw_in_parts(&self, frame: &Frame, canvas: &mut Canvas) {
        // The frames of an atlas may differ in size, and are all scaled as the first is.
        let size = self.size * frame.size / Vec2::from(self.cell.map(|side| side as f32));
        let image = if self.image.sampling() == crate::Sampling::Nearest {
            frame.image.nearest()
        } else {
            frame.image
        };
        let flip =
            Vec2::select(crate::glam::BVec2::new(self.flip_x, self.flip_y), -Vec2::ONE, Vec2::ONE);
        let corner = -size * self.anchor;
        for (region, area) in nine_slice::parts(frame, self.border, size) {
            let [from, to] = [area.min, area.max].map(|it| (corner + it) * flip);
            let is_reversed = from.cmpgt(to);
            let min = Vec2::select(is_reversed, region.max, region.min);
            let max = Vec2::select(is_reversed, region.min, region.max);
            canvas.image(Vec2::ZERO, Rect::new(from, to), image, Rect { min, max }, self.color);
        }
    }

    #[cold]
    fn missing_frame(&self) -> String {
        let Self { image, cell: [width, height], frame, .. } = self;
        format!("{} has no frame {frame} of {width} by {height} pixels", image.name())
    }
}

#[behavior]
impl Sprite {
    fn draw(&self, canvas: &mut Canvas) -> Result<(), String> {
        let Some(canvas) = self.prepare_canvas(canvas) else { return Ok(()) };
        self.draw_picture(canvas)
    }
}

impl Sprite {
    /// Draws its picture over a rectangle, from another object's `draw` hook. Its frame, flips, colour and borders apply,
    /// and the canvas decides the rest. A frame that the image lacks draws nothing.
    pub fn draw_in(&self, canvas: &mut Canvas, area: Rect) {
        let origin = canvas.origin();
        canvas.set_origin(origin.compose(&area.center().into()));
        _ = Self { size: area.size(), anchor: Vec2::splat(0.5), ..self.clone() }
            .draw_picture(canvas);
        canvas.set_origin(origin);
    }

    #[inline(always)]
    fn draw_picture(&self, canvas: &mut Canvas) -> Result<(), String> {
        #[cfg(feature = "aseprite")]
        if let Some(atlas) = self.atlas {
            self.draw_in_parts(&atlas.frame(self.frame)?, canvas);
            return Ok(());
        }
        let Self { image, size, .. } = *self;
        let Rect { min, max } = self.region().ok_or_else(|| self.missing_frame())?;
        if self.border.is_some() {
            let frame =
                Frame { image, region: Rect { min, max }, offset: Vec2::ZERO, size: max - min };
            self.draw_in_parts(&frame, canvas);
            return Ok(());
        }
        // Swapping the region's edges mirrors the image, and the anchor is mirrored to match.
        let flips = crate::glam::BVec2::new(self.flip_x, self.flip_y);
        let region =
            Rect { min: Vec2::select(flips, max, min), max: Vec2::select(flips, min, max) };
        let corner = -size * Vec2::select(flips, 1.0 - self.anchor, self.anchor);
        canvas.image(Vec2::ZERO, Rect::new(corner, corner + size), image, region, self.color);
        Ok(())
    }
}

/// Only `image` must be given. The default cell is the whole image, and the default size the cell's.
#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Sprite {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        // The defaults depend on other fields, which `serde(default)` cannot express. So each field is read as an
        // `Option`, and the missing ones are filled in afterwards.
        macro_rules! read {
            ($($field:ident: $type:ty),*; $($(#[$attr:meta])? $added:ident: $added_type:ty),*) => {{
                #[derive(serde::Deserialize)]
                #[serde(rename = "Sprite")]
                struct Written {
                    image: Image,
                    $(#[serde(default, deserialize_with = "deserialize_some")] $field: Option<$type>,)*
                    $($(#[$attr])? #[serde(default, deserialize_with = "crate::ron::added::read")] $added: $added_type,)*
                }
                let written = Written::deserialize(deserializer)?;
                let [width, height] = written.cell.unwrap_or(Self::new(written.image).cell);
                let plain = Self::sheet(written.image, width, height);
                Ok(Self { image: written.image, $($field: written.$field.unwrap_or(plain.$field),)* $($(#[$attr])? $added: written.$added,)* })
            }};
        }

        /// Reads a bare value into `Some`, so that a file need not write `Some(..)`.
        fn deserialize_some<'de, T: serde::Deserialize<'de>, D: serde::Deserializer<'de>>(
            from: D,
        ) -> Result<Option<T>, D::Error> {
            T::deserialize(from).map(Some)
        }

        read!(
            cell: [u32; 2], frame: u32, size: Vec2, anchor: Vec2, flip_x: bool, flip_y: bool,
            color: crate::Color, offset: crate::Transform, layer: i32, visible: bool, opacity: f32, space: crate::Space;
            y_sort: bool, blend: crate::BlendMode, flash: Option<crate::Color>, border: Option<[u16; 4]>,
            #[cfg(feature = "aseprite")] atlas: Option<Atlas>
        )
    }
}
