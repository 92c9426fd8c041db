//! Image assets: the [`Image`] handle, PNG decoding, and how a file refers to an image.

use std::any::{Any, TypeId};
use std::fmt;
use std::sync::Arc;

use glam::Vec2;

use super::cache;
use super::slot::{Kind, Slot, downcast};
use crate::error::{Error, ErrorKind};

/// The longest side that an image may have. Every desktop GPU takes a texture this large.
const MAX_SIDE: u32 = 8192;

/// The texture filter: how an image's pixels are sampled when it is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Sampling {
    /// Blended, for smooth art.
    #[default]
    Linear,
    /// As hard squares, for pixel art.
    Nearest,
}

/// A picture for sprites. It is a small handle that can be copied freely.
///
/// An image is kept under its name until it is [released](Self::release), and asking for that name again gives the
/// same one without loading anything. So a constructor may simply ask each time. Other pixels under a
/// name that is in use are ignored, with a warning through `log`.
///
/// ```
/// # use actor_core::prelude::*;
/// let flag = Image::from_rgba("flag", 2, 1, &[255, 0, 0, 255, 0, 0, 255, 255])?.nearest();
/// assert_eq!(flag.size(), vec2(2.0, 1.0));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Image {
    slot: &'static Slot,
    sampling: Sampling,
}

/// The decoded pixels that the handles of one image share. Alpha is straight, not premultiplied.
struct Bitmap {
    size: [u32; 2],
    rgba: Vec<u8>,
    /// The PNG file that it was decoded from. It is what a save stores, and what a second `from_png` is compared with.
    #[cfg(any(feature = "image", feature = "serde"))]
    file: Option<Vec<u8>>,
}

impl Bitmap {
    fn from_rgba(name: &str, size: [u32; 2], rgba: Vec<u8>) -> Result<Self, Error> {
        check_size(name, size)?;
        let (expected, given) = ((size[0] * size[1] * 4) as usize, rgba.len());
        if given != expected {
            return Err(invalid_image(
                name,
                format!("its pixels take {expected} bytes, not {given}"),
            ));
        }
        Ok(Self {
            size,
            rgba,
            #[cfg(any(feature = "image", feature = "serde"))]
            file: None,
        })
    }
}

static IMAGES: Kind = Kind {
    noun: "image",
    type_id: TypeId::of::<Bitmap>(),
    load: |path, files| Ok(Arc::new(decode(path, files.read(path)?)?)),
    // The width and the height.
    summarize: |value| value.downcast_ref().map_or(0, |it: &Bitmap| it.size[0] << 16 | it.size[1]),
};

fn invalid_image(name: &str, cause: impl fmt::Display) -> Error {
    Error::new(ErrorKind::InvalidArgument, format!("cannot use the image {name}: {cause}"))
}

fn check_size(name: &str, [width, height]: [u32; 2]) -> Result<(), Error> {
    if [width, height].iter().all(|side| (1..=MAX_SIDE).contains(side)) {
        return Ok(());
    }
    let cause = format!("it is {width} by {height} pixels, and a side runs from 1 to {MAX_SIDE}");
    Err(invalid_image(name, cause))
}

impl Image {
    /// Reads a PNG file under the [root](crate::assets!), whose path becomes the name. It needs the feature `image`.
    ///
    /// # Errors
    /// If the file cannot be read, and as [`from_png`](Self::from_png).
    #[cfg(feature = "image")]
    pub fn load(path: impl AsRef<std::path::Path>) -> Result<Self, Error> {
        cache::load(&IMAGES, path.as_ref()).map(Self::new)
    }

    /// Decodes a PNG file of any colour type, such as one from `include_bytes!`. It needs the feature
    /// `image`.
    ///
    /// # Errors
    /// If the bytes are not a complete PNG file, or a side is above 8,192 pixels.
    #[cfg(feature = "image")]
    pub fn from_png(name: &str, bytes: &[u8]) -> Result<Self, Error> {
        let is_same = |old: &Bitmap| old.file.as_deref() == Some(bytes);
        Self::supply(name, bytes.len(), &is_same, &|| decode(name, bytes.to_vec()))
    }

    /// Takes red, green, blue and alpha for each pixel, row by row from the top.
    ///
    /// # Errors
    /// If a side is 0 or above 8,192, or the number of bytes does not match.
    pub fn from_rgba(name: &str, width: u32, height: u32, rgba: &[u8]) -> Result<Self, Error> {
        let size = [width, height];
        let is_same = |old: &Bitmap| old.size == size && old.rgba == rgba;
        Self::supply(name, rgba.len(), &is_same, &|| Bitmap::from_rgba(name, size, rgba.to_vec()))
    }

    fn supply(
        name: &str,
        size: usize,
        is_same: &dyn Fn(&Bitmap) -> bool,
        make: &dyn Fn() -> Result<Bitmap, Error>,
    ) -> Result<Self, Error> {
        let is_same = |old: &dyn Any| old.downcast_ref().is_some_and(is_same);
        cache::supply(&IMAGES, name, size, &is_same, &mut || Ok(Arc::new(make()?))).map(Self::new)
    }

    fn new(slot: &'static Slot) -> Self {
        Self { slot, sampling: Sampling::Linear }
    }

    /// The same image with [`Sampling::Nearest`].
    #[must_use]
    pub fn nearest(self) -> Self {
        Self { sampling: Sampling::Nearest, ..self }
    }

    /// How this handle samples the image.
    pub fn sampling(self) -> Sampling {
        self.sampling
    }

    /// Its name.
    pub fn name(self) -> &'static str {
        &self.slot.name
    }

    /// Its width and height in pixels.
    #[inline]
    pub fn size(self) -> Vec2 {
        let size = self.slot.summary();
        Vec2::new(f32::from((size >> 16) as u16), f32::from(size as u16))
    }

    /// Its pixels, as [`from_rgba`](Self::from_rgba) takes them. This pins them: they stay in memory until the process
    /// ends, whatever becomes of the image. It is empty if [`read`](Self::read) would fail.
    pub fn rgba(self) -> &'static [u8] {
        self.slot.pin().map_or(&[], |bitmap: &Bitmap| &bitmap.rgba)
    }

    /// Calls `read` with the width and height and the pixels, and does not pin them.
    ///
    /// # Errors
    /// If it has been released, and cannot be loaded again.
    pub fn read<R>(self, read: impl FnOnce([u32; 2], &[[u8; 4]]) -> R) -> Result<R, Error> {
        let bitmap = downcast::<Bitmap>(self.slot.value()?);
        Ok(read(bitmap.size, bitmap.rgba.as_chunks().0))
    }

    /// Changes the pixels, for every handle of this image. `edit` gets a copy of them, row by row from the top.
    ///
    /// An image is no part of the world, so a snapshot or a save does not bring back earlier pixels. Paint it from
    /// what the world holds, and do so again on [`Loaded`](crate::Loaded).
    ///
    /// ```
    /// # use actor_core::prelude::*;
    /// let minimap = Image::from_rgba("minimap", 64, 64, &[0; 64 * 64 * 4])?;
    /// minimap.edit(|pixels| pixels[10 * 64 + 3] = Color::RED.to_rgba8())?;
    /// assert_eq!(minimap.read(|_, pixels| pixels[643])?, [255, 0, 0, 255]);
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`read`](Self::read).
    pub fn edit(self, edit: impl FnOnce(&mut [[u8; 4]])) -> Result<(), Error> {
        let (size, mut rgba) = self.read(|size, pixels| (size, pixels.as_flattened().to_vec()))?;
        edit(rgba.as_chunks_mut().0);
        // A constructor may go on asking for it with the pixels that it started with.
        self.slot.state().comparisons_left = 0;
        self.slot.set(Some(Arc::new(Bitmap::from_rgba(self.name(), size, rgba)?)));
        Ok(())
    }

    /// A number that starts at 0, and goes up whenever the image is edited, reloaded or released. A renderer compares it
    /// to know when its texture is stale.
    pub fn revision(self) -> u32 {
        self.slot.revision()
    }

    /// Frees the pixels and the window's texture. Handles stay valid, and keep the size.
    ///
    /// An image from a path is read again when it is next needed. Any other is not drawn until it is supplied again.
    pub fn release(self) {
        self.slot.set(None);
    }
}

impl PartialEq for Image {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.slot, other.slot) && self.sampling == other.sampling
    }
}

impl Eq for Image {}

impl std::hash::Hash for Image {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        (self.name(), self.sampling).hash(state);
    }
}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Image").field(&self.name()).field(&self.sampling).finish()
    }
}

/// Decodes a PNG file of any colour type to 8-bit RGBA.
#[cfg(feature = "image")]
fn decode(name: &str, bytes: Vec<u8>) -> Result<Bitmap, Error> {
    /// Deflate expands data by at most 1,032 times, and a pixel takes at least one bit. A header that claims more
    /// pixels than this allows is rejected before memory is allocated for them.
    const MAX_PIXELS_PER_BYTE: usize = 1032 * 8;
    let broken = |cause| invalid_image(name, format!("it is no sound PNG file ({cause})"));
    let mut decoder = png::Decoder::new(std::io::Cursor::new(&bytes));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    let size: [u32; 2] = decoder.read_header_info().map_err(broken)?.size().into();
    check_size(name, size)?;
    let count = (size[0] * size[1]) as usize;
    if count / MAX_PIXELS_PER_BYTE > bytes.len() {
        return Err(invalid_image(name, "the file is too short for the size that it claims"));
    }
    let mut reader = decoder.read_info().map_err(broken)?;
    let mut samples = vec![0; reader.output_buffer_size().unwrap_or_default()];
    let channels = reader.next_frame(&mut samples).map_err(broken)?.color_type.samples();
    let rgba = samples.chunks_exact(channels).flat_map(|pixel| match *pixel {
        [grey] => [grey, grey, grey, u8::MAX],
        [grey, alpha] => [grey, grey, grey, alpha],
        [r, g, b] => [r, g, b, u8::MAX],
        [r, g, b, a, ..] => [r, g, b, a],
        [] => unreachable!("a pixel has a sample"),
    });
    Ok(Bitmap { size, rgba: rgba.collect(), file: Some(bytes) })
}

#[cfg(not(feature = "image"))]
fn decode(name: &str, _: Vec<u8>) -> Result<Bitmap, Error> {
    Err(invalid_image(name, "files need the feature `image`"))
}

/// An image is written as its name and sampling, and can be read from its name alone. A name that is not in the cache
/// is restored from the save, or loaded as a path.
#[cfg(feature = "serde")]
mod serde_impls {
    use std::borrow::Cow;

    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::{Arc, Bitmap, IMAGES, Image, Sampling, cache, check_size, decode};
    use crate::assets::embedded::{Contents, Embedded, note_written};
    use crate::ron::shorthand::{Either, text_or_struct};

    /// The form of an image in a file.
    #[derive(Serialize, Deserialize)]
    #[serde(rename = "Image")]
    struct Written {
        name: Cow<'static, str>,
        #[serde(default)]
        sampling: Sampling,
    }

    impl Serialize for Image {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            note_written(self.slot, |bitmap| {
                let Bitmap { size, rgba, file } = bitmap.downcast_ref()?;
                Some(file.as_deref().map_or(Contents::Pixels(*size, rgba), Contents::File))
            });
            Written { name: self.name().into(), sampling: self.sampling }.serialize(serializer)
        }
    }

    impl<'de> Deserialize<'de> for Image {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            let Written { name, sampling } =
                match text_or_struct(deserializer, "Image", &["name", "sampling"])? {
                    Either::Struct(written) => written,
                    Either::Text(name) => {
                        Written { name: name.into(), sampling: Sampling::default() }
                    }
                };
            let slot =
                cache::resolve(&IMAGES, &name, |name, copy| Ok(Arc::new(restore(name, copy)?)));
            Ok(Self { slot: slot.map_err(serde::de::Error::custom)?, sampling })
        }
    }

    fn restore(name: &str, copy: &Embedded) -> Result<Bitmap, Box<dyn std::error::Error>> {
        let Some(size) = copy.size else { return Ok(decode(name, copy.bytes()?)?) };
        check_size(name, size)?;
        Ok(Bitmap::from_rgba(name, size, copy.bytes()?)?)
    }
}
