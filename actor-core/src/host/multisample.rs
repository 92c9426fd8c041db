//! The software renderer's multisampled colour buffer.
//!
//! Blending each shape by its coverage would let the background through where two shapes abut: half of half is left.
//! So a pixel that an edge crosses keeps a colour for each sample, as on a GPU, and they are averaged at the end.

use super::raster::{Mask, SAMPLES};
use crate::glam::Vec4;

type Rgb = [u8; 3];

/// A premultiplied colour, prepared for blending.
#[derive(Clone, Copy)]
pub(super) struct Paint {
    /// From 0 to 255, with a half added for rounding.
    rgb: [f32; 3],
    /// How much of what is under it remains.
    transparency: f32,
}

impl Paint {
    /// From a premultiplied colour whose parts run from 0 to 1.
    pub fn new(color: Vec4) -> Self {
        Self { rgb: (color.truncate() * 255.0 + 0.5).to_array(), transparency: 1.0 - color.w }
    }

    /// Returns whether what is under it is too faint to change a byte.
    pub fn is_opaque(self) -> bool {
        self.transparency < 0.5 / 255.0
    }

    fn over(self, under: Rgb) -> Rgb {
        let Self { rgb, transparency } = self;
        [
            (rgb[0] + under[0] as f32 * transparency) as u8,
            (rgb[1] + under[1] as f32 * transparency) as u8,
            (rgb[2] + under[2] as f32 * transparency) as u8,
        ]
    }
}

/// A pixel whose samples differ.
struct SplitPixel {
    samples: [Rgb; SAMPLES],
    /// The samples that count in the average. There is always one. See `blend_hard_edge`.
    counted: Mask,
}

#[derive(Clone, Copy)]
struct Pixel {
    /// The colour of every sample, unless `is_split`.
    color: Rgb,
    is_split: bool,
    /// The index of its `SplitPixel`, which it keeps for reuse, or `u32::MAX` if it has never had one.
    slot: u32,
}

/// An opaque picture in which only the pixels on edges pay for their samples.
pub(super) struct SampleBuffer {
    pixels: Vec<Pixel>,
    split: Vec<SplitPixel>,
}

impl SampleBuffer {
    pub fn new(pixel_count: usize, color: Rgb) -> Self {
        Self {
            pixels: vec![Pixel { color, is_split: false, slot: u32::MAX }; pixel_count],
            split: Vec::new(),
        }
    }

    fn split(&mut self, index: usize) -> &mut SplitPixel {
        let pixel = &mut self.pixels[index];
        if !pixel.is_split {
            pixel.is_split = true;
            let split = SplitPixel { samples: [pixel.color; SAMPLES], counted: Mask::MAX };
            if let Some(slot) = self.split.get_mut(pixel.slot as usize) {
                *slot = split;
            } else {
                pixel.slot = self.split.len() as u32;
                self.split.push(split);
            }
        }
        &mut self.split[pixel.slot as usize]
    }

    /// Paints some of a pixel's samples.
    pub fn blend(&mut self, index: usize, mask: Mask, paint: Paint) {
        let pixel = &mut self.pixels[index];
        if mask == Mask::MAX && (!pixel.is_split || paint.is_opaque()) {
            pixel.color = paint.over(pixel.color);
            pixel.is_split = false;
            return;
        }
        let pixel = self.split(index);
        for (sample, color) in pixel.samples.iter_mut().enumerate() {
            if mask & 1 << sample != 0 {
                *color = paint.over(*color);
            }
        }
        if paint.is_opaque() {
            pixel.counted |= mask;
        }
    }

    /// Paints a pixel with something that is not anti-aliased: it takes the whole pixel if it has the centre, and
    /// otherwise none of it. `mask` is the samples that it truly covers.
    ///
    /// The samples on the other side of its edge from the centre are left out of the average. Otherwise the background
    /// would show in them where a sprite that lacks the centre abuts a shape, which covers only its own samples.
    pub fn blend_hard_edge(&mut self, index: usize, mask: Mask, has_center: bool, paint: Paint) {
        if mask == Mask::MAX {
            return self.blend(index, mask, paint);
        }
        let pixel = self.split(index);
        let remaining = pixel.counted & if has_center { mask } else { !mask };
        if remaining != 0 {
            pixel.counted = remaining;
        }
        // If no sample remains, rounding has left the centre in a crack between two sprites, and the later one takes it.
        if has_center || remaining == 0 {
            self.blend(index, Mask::MAX, paint);
        }
    }

    /// Averages the samples, and appends red, green, blue and alpha for each pixel.
    pub fn resolve(&self, out: &mut Vec<u8>) {
        for pixel in &self.pixels {
            let [r, g, b] = if pixel.is_split {
                self.split[pixel.slot as usize].average()
            } else {
                pixel.color
            };
            out.extend_from_slice(&[r, g, b, u8::MAX]);
        }
    }
}

impl SplitPixel {
    fn average(&self) -> Rgb {
        let count = self.counted.count_ones();
        let mut sums = [count / 2; 3];
        for (sample, color) in self.samples.iter().enumerate() {
            if self.counted & 1 << sample != 0 {
                sums = [0, 1, 2].map(|part| sums[part] + u32::from(color[part]));
            }
        }
        sums.map(|sum| (sum / count) as u8)
    }
}
