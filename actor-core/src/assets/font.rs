//! Font assets, and the glyph metrics that text layout needs. Glyphs are rasterised by the host.

use std::fmt;

#[cfg(feature = "font")]
use self::face::Face;

/// Without the feature `font`, only the built-in font exists, so a `Face` can never be made.
#[cfg(not(feature = "font"))]
type Face = std::convert::Infallible;

/// A typeface for text. It is a small handle that can be copied freely.
///
/// The default is built in: DejaVu Sans Mono Bold, which covers Latin, Greek, Cyrillic and many symbols.
/// Being monospaced, it is measured without a font library, so text has the same bounds in every build.
///
/// Any other is kept under its name until the process ends, and asking for that name again gives the
/// same one.
#[derive(Clone, Copy, Default)]
pub struct Font(Option<&'static Face>);

// These are the metrics of the built-in font, in ems.
const ADVANCE: f32 = 1233.0 / 2048.0;
const CAP_HEIGHT: f32 = 1493.0 / 2048.0;

impl Font {
    /// Its name and its file's contents, or `None` for the built-in font.
    pub fn source(self) -> Option<(&'static str, &'static [u8])> {
        #[cfg(feature = "font")]
        if let Some(face) = self.0 {
            return Some(face.source());
        }
        None
    }

    /// Returns a character's shift and advance, in ems. The shift is the glyph's offset from the pen, and the advance
    /// is how far the pen then moves. Both include the kerning against `previous`.
    pub(crate) fn spacing(self, previous: Option<char>, character: char) -> (f32, f32) {
        match (character, self.0.map(|face| (face, previous))) {
            ('\t', _) => (0.0, 4.0 * self.spacing(None, ' ').1),
            _ if character.is_control() => (0.0, 0.0),
            #[cfg(feature = "font")]
            (_, Some((face, previous))) => face.spacing(previous, character),
            // A combining accent goes over the character before it.
            ('\u{300}'..='\u{36f}', _) => (-ADVANCE, 0.0),
            _ => (0.0, ADVANCE),
        }
    }

    /// Returns the height of a capital letter, in ems.
    pub(crate) fn cap_height(self) -> f32 {
        match self.0 {
            #[cfg(feature = "font")]
            Some(face) => face.cap_height,
            _ => CAP_HEIGHT,
        }
    }
}

impl PartialEq for Font {
    fn eq(&self, other: &Self) -> bool {
        self.0.map(std::ptr::from_ref) == other.0.map(std::ptr::from_ref)
    }
}

impl Eq for Font {}

impl std::hash::Hash for Font {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.source().map(|(name, _)| name).hash(state);
    }
}

impl fmt::Debug for Font {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Font").field(&self.source().map_or("built in", |(name, _)| name)).finish()
    }
}

/// A font is written as its name, or as `None` if it is the built-in one. A name that is not in the cache is loaded as
/// a path.
#[cfg(feature = "serde")]
impl serde::Serialize for Font {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.source().map(|(name, _)| name).serialize(serializer)
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Font {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Some(name) = Option::<String>::deserialize(deserializer)? else {
            return Ok(Self::default());
        };
        #[cfg(feature = "font")]
        return Self::load(&name).map_err(|error| face::FACES.unknown("font", &name, error));
        #[cfg(not(feature = "font"))]
        Err(serde::de::Error::custom(format_args!("the font `{name}` needs the feature `font`")))
    }
}

#[cfg(feature = "font")]
mod face {
    use std::path::Path;

    use ab_glyph::{Font as _, FontVec};

    use super::{CAP_HEIGHT, Font};
    use crate::assets::cache::{AssetCache, read};
    use crate::error::{Error, ErrorKind};

    /// A parsed font file, which the handles of one font share.
    pub struct Face {
        name: String,
        font: FontVec,
        units_per_em: f32,
        pub cap_height: f32,
    }

    pub(super) static FACES: AssetCache<Face> = AssetCache::new();

    /// Fonts of your own. These need the feature `font`.
    impl Font {
        /// Reads a TrueType or OpenType file, whose path becomes the name.
        ///
        /// # Errors
        /// If the file cannot be read, or is not a font.
        pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
            get_or_load(&path.as_ref().to_string_lossy(), || read(path.as_ref()))
        }

        /// Takes a TrueType or OpenType file, such as one from `include_bytes!`.
        ///
        /// # Errors
        /// If the bytes are not a font.
        pub fn from_bytes(name: &str, bytes: &[u8]) -> Result<Self, Error> {
            get_or_load(name, || Ok(bytes.to_vec()))
        }
    }

    /// Returns the cached font called `name`. `bytes` is called only if there is none yet.
    fn get_or_load(
        name: &str,
        bytes: impl FnOnce() -> Result<Vec<u8>, Error>,
    ) -> Result<Font, Error> {
        let face = FACES.get_or_try_insert(name, || {
            let invalid = || {
                let message =
                    format!("cannot use the font {name}: it is no TrueType or OpenType file");
                Error::new(ErrorKind::InvalidArgument, message)
            };
            let font = FontVec::try_from_vec(bytes()?).map_err(|_| invalid())?;
            let units_per_em = font.units_per_em().ok_or_else(invalid)?;
            let capital =
                font.outline(font.glyph_id('H')).map(|outline| outline.bounds.height().abs());
            let cap_height = capital.map_or(CAP_HEIGHT, |height| height / units_per_em);
            Ok(Face { name: name.to_owned(), font, units_per_em, cap_height })
        });
        face.map(|face| Font(Some(face)))
    }

    impl Face {
        pub fn source(&self) -> (&str, &[u8]) {
            (&self.name, self.font.as_slice())
        }

        pub fn spacing(&self, previous: Option<char>, character: char) -> (f32, f32) {
            let (font, glyph) = (&self.font, self.font.glyph_id(character));
            let kerning =
                previous.map_or(0.0, |previous| font.kern_unscaled(font.glyph_id(previous), glyph));
            (
                kerning / self.units_per_em,
                (kerning + font.h_advance_unscaled(glyph)) / self.units_per_em,
            )
        }
    }
}
