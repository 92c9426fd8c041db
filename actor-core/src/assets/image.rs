//! Image assets: the [`Image`] handle, PNG decoding, and how a file refers to an image.

use std::fmt;

use glam::Vec2;

use super::cache::AssetCache;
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
/// An image is kept under its name until the process ends, and asking for that name again gives the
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
    bitmap: &'static Bitmap,
    sampling: Sampling,
}

/// The decoded pixels that the handles of one image share. Alpha is straight, not premultiplied.
struct Bitmap {
    name: String,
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
            name: name.to_owned(),
            size,
            rgba,
            #[cfg(any(feature = "image", feature = "serde"))]
            file: None,
        })
    }
}

static IMAGES: AssetCache<Bitmap> = AssetCache::new("image");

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
    /// Reads a PNG file, whose path becomes the name. It needs the feature `image`.
    ///
    /// # Errors
    /// If the file cannot be read, and as [`from_png`](Self::from_png).
    #[cfg(feature = "image")]
    pub fn load(path: impl AsRef<std::path::Path>) -> Result<Self, Error> {
        IMAGES.load(path.as_ref(), decode).map(Self::new)
    }

    /// Decodes a PNG file of any colour type, such as one from `include_bytes!`. It needs the feature
    /// `image`.
    ///
    /// # Errors
    /// If the bytes are not a complete PNG file, or a side is above 8,192 pixels.
    #[cfg(feature = "image")]
    pub fn from_png(name: &str, bytes: &[u8]) -> Result<Self, Error> {
        IMAGES.supply(name, bytes, |old| old.file.as_deref() == Some(bytes), decode).map(Self::new)
    }

    /// Takes red, green, blue and alpha for each pixel, row by row from the top.
    ///
    /// # Errors
    /// If a side is 0 or above 8,192, or the number of bytes does not match.
    pub fn from_rgba(name: &str, width: u32, height: u32, rgba: &[u8]) -> Result<Self, Error> {
        let size = [width, height];
        let is_same = |old: &Bitmap| old.size == size && old.rgba == rgba;
        let make = |name: &str, rgba| Bitmap::from_rgba(name, size, rgba);
        IMAGES.supply(name, rgba, is_same, make).map(Self::new)
    }

    fn new(bitmap: &'static Bitmap) -> Self {
        Self { bitmap, sampling: Sampling::Linear }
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
        &self.bitmap.name
    }

    /// Its width and height in pixels.
    #[inline]
    pub fn size(self) -> Vec2 {
        let [width, height] = self.bitmap.size;
        Vec2::new(width as f32, height as f32)
    }

    /// Its pixels, as [`from_rgba`](Self::from_rgba) takes them.
    pub fn rgba(self) -> &'static [u8] {
        &self.bitmap.rgba
    }
}

impl PartialEq for Image {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.bitmap, other.bitmap) && self.sampling == other.sampling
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
    Ok(Bitmap { name: name.to_owned(), size, rgba: rgba.collect(), file: Some(bytes) })
}

#[cfg(all(feature = "serde", not(feature = "image")))]
fn decode(name: &str, _: Vec<u8>) -> Result<Bitmap, Error> {
    Err(invalid_image(name, "files need the feature `image`"))
}

/// An image is written as its name and sampling, and can be read from its name alone. A name that is not in the cache
/// is restored from the save, or loaded as a path.
#[cfg(feature = "serde")]
mod serde_impls {
    use std::borrow::Cow;

    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::{Bitmap, IMAGES, Image, Sampling, check_size, decode};
    use crate::assets::embedded::{Contents, Embedded};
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
            let Bitmap { name, size, rgba, file } = self.bitmap;
            IMAGES.note_written(
                name,
                file.as_deref().map_or(Contents::Pixels(*size, rgba), Contents::File),
            );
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
            let bitmap = IMAGES.resolve(&name, |copy| restore(&name, copy), decode)?;
            Ok(Self { bitmap, sampling })
        }
    }

    fn restore(name: &str, copy: &Embedded) -> Result<Bitmap, Box<dyn std::error::Error>> {
        let Some(size) = copy.size else { return Ok(decode(name, copy.bytes()?)?) };
        check_size(name, size)?;
        Ok(Bitmap::from_rgba(name, size, copy.bytes()?)?)
    }
}
