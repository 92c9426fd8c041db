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
/// same one. Other bytes under a name that is in use are ignored, with a warning through `log`.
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
            #[cfg(feature = "font")]
            (_, Some((face, previous))) => face.spacing(previous, character),
            // A combining accent goes over the character before it.
            ('\u{300}'..='\u{36f}', _) => (-ADVANCE, 0.0),
            _ => (0.0, ADVANCE),
        }
    }

    /// Whether it has a glyph for a character. The built-in font counts as having all of Latin, Greek and Cyrillic, and
    /// the punctuation and symbols from U+2000 to U+27FF.
    pub fn has_glyph(self, character: char) -> bool {
        match self.0 {
            #[cfg(feature = "font")]
            Some(face) => face.has_glyph(character),
            _ => matches!(character, ..'\u{530}' | '\u{1e00}'..'\u{2800}'),
        }
    }

    /// The height of a capital letter, in ems. The baseline is half of that below the middle of a line.
    pub fn cap_height(self) -> f32 {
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

/// A font is written as its name, or as `None` if it is the built-in one. A name that is not in the cache is restored
/// from the save, or loaded as a path.
#[cfg(feature = "serde")]
impl serde::Serialize for Font {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[cfg(feature = "font")]
        if let Some(face) = self.0 {
            face.note_written();
        }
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
        return Self::resolve(&name).map_err(serde::de::Error::custom);
        #[cfg(not(feature = "font"))]
        Err(serde::de::Error::custom(format_args!("the font `{name}` needs the feature `font`")))
    }
}

#[cfg(feature = "font")]
mod face {
    use std::any::{Any, TypeId};
    use std::path::Path;
    use std::sync::Arc;

    use owned_ttf_parser::{AsFaceRef, GlyphId, OwnedFace, PreParsedSubtables, Tag};

    use super::{CAP_HEIGHT, Font};
    use crate::assets::cache;
    use crate::assets::kerning::{Adjustment, Kerning};
    use crate::assets::slot::{Kind, Slot};
    use crate::error::{Error, ErrorKind};

    /// A parsed font file, which the handles of one font share.
    pub struct Face {
        name: String,
        font: PreParsedSubtables<'static, OwnedFace>,
        kerning: Kerning,
        units_per_em: f32,
        pub cap_height: f32,
    }

    static FACES: Kind = Kind {
        noun: "font",
        type_id: TypeId::of::<Face>(),
        load: |path, files| Ok(Arc::new(Face::parse(path, files.read(path)?)?)),
        summarize: |_| 0,
    };

    /// Fonts of your own. These need the feature `font`.
    impl Font {
        /// Reads a TrueType or OpenType file under the [root](crate::assets!), whose path becomes the name.
        ///
        /// # Errors
        /// If the file cannot be read, and as [`from_bytes`](Self::from_bytes).
        pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
            cache::load(&FACES, path.as_ref()).map(Self::pinned)
        }

        /// Takes a TrueType or OpenType file, such as one from `include_bytes!`.
        ///
        /// # Errors
        /// If the bytes are not a font, or it has no outlines, as with a font of bitmaps.
        pub fn from_bytes(name: &str, bytes: &[u8]) -> Result<Self, Error> {
            let is_same =
                |old: &dyn Any| old.downcast_ref::<Face>().is_some_and(|it| it.source().1 == bytes);
            let make = &mut || Ok(Arc::new(Face::parse(name, bytes.to_vec())?) as _);
            cache::supply(&FACES, name, bytes.len(), &is_same, make).map(Self::pinned)
        }

        /// A font's metrics decide the bounds of text, which a game can read. So it is never reloaded or released.
        fn pinned(slot: &'static Slot) -> Self {
            slot.state().is_frozen = true;
            Self(slot.pin())
        }

        #[cfg(feature = "serde")]
        pub(super) fn resolve(name: &str) -> Result<Self, String> {
            cache::resolve(&FACES, name, |name, copy| {
                Ok(Arc::new(Face::parse(name, copy.bytes()?)?))
            })
            .map(Self::pinned)
        }
    }

    /// Returns whether the glyphs are outlines, which is all that the hosts draw. A font of pictures may have a table of
    /// outlines too, with nothing in it but the box for a missing character.
    fn has_outlines(face: &owned_ttf_parser::Face<'_>) -> bool {
        let has_table = |tag| face.raw_face().table(Tag::from_bytes(tag)).is_some();
        if [b"EBDT", b"CBDT", b"bdat", b"sbix", b"SVG "].into_iter().any(has_table) {
            return (1..face.number_of_glyphs())
                .any(|id| face.glyph_bounding_box(GlyphId(id)).is_some());
        }
        let tables = face.tables();
        tables.glyf.is_some() || tables.cff.is_some() || tables.cff2.is_some()
    }

    impl Face {
        pub(super) fn parse(name: &str, bytes: Vec<u8>) -> Result<Self, Error> {
            let invalid = |cause| {
                Error::new(
                    ErrorKind::InvalidArgument,
                    format!("cannot use the font {name}: {cause}"),
                )
            };
            let font = OwnedFace::from_vec(bytes, 0)
                .map_err(|_| invalid("it is no TrueType or OpenType file"))?;
            let font = PreParsedSubtables::from(font);
            let face = font.as_face_ref();
            if !has_outlines(face) {
                return Err(invalid(
                    "it has no outlines, and a font of only bitmaps cannot be drawn",
                ));
            }
            let units_per_em = f32::from(face.units_per_em());
            let capital = face.glyph_bounding_box(font.glyph_index('H').unwrap_or_default());
            let cap_height = capital
                .filter(|bounds| bounds.x_min < bounds.x_max && bounds.y_min < bounds.y_max)
                .map_or(CAP_HEIGHT, |bounds| {
                    (f32::from(bounds.y_max) - f32::from(bounds.y_min)) / units_per_em
                });
            let kerning = Kerning::new(face);
            Ok(Self { name: name.to_owned(), font, kerning, units_per_em, cap_height })
        }

        #[cfg(feature = "serde")]
        pub(super) fn note_written(&self) {
            use crate::assets::embedded::{Contents, note_written};
            if let Ok(slot) = cache::load(&FACES, self.name.as_ref()) {
                note_written(slot, |face| {
                    Some(Contents::File(face.downcast_ref::<Self>()?.source().1))
                });
            }
        }

        pub fn source(&self) -> (&str, &[u8]) {
            (&self.name, self.font.face().as_slice())
        }

        pub fn has_glyph(&self, character: char) -> bool {
            self.font.glyph_index(character).is_some()
        }

        pub fn spacing(&self, previous: Option<char>, character: char) -> (f32, f32) {
            let face = self.font.as_face_ref();
            let glyph_of = |character| self.font.glyph_index(character).unwrap_or_default();
            let glyph = glyph_of(character);
            // GPOS supersedes the older `kern` table, which many fonts no longer have.
            let kerning = previous.map(glyph_of).and_then(|previous| {
                let legacy = || self.font.glyphs_hor_kerning(previous, glyph).map(Adjustment::gap);
                self.kerning.between(face, previous, glyph).or_else(legacy)
            });
            let Adjustment { shift, advance } = kerning.unwrap_or_default();
            let own_advance = f32::from(face.glyph_hor_advance(glyph).unwrap_or_default());
            (shift / self.units_per_em, (advance + own_advance) / self.units_per_em)
        }
    }
}
