//! The header that every file starts with: its kind, its format version and, in files that a program writes, a digest
//! of the rest that detects damage.

use super::digest::of_nodes;
use super::document::{Document, Node};
use super::encode::{Encoder, FormatResult};
use super::error::FormatError;
use super::fields::Fields;
use super::print;

/// The description of one kind of file, such as a save or a level.
pub(crate) struct Format {
    /// The name before the file's first bracket.
    pub name: &'static str,
    /// The version that is written, which is also the newest that can be read.
    pub version: u32,
    /// Every field that the file's outermost struct may have.
    pub fields: &'static [&'static str],
}

/// This stands in for the digest until the rest of the file is known. It has the same length as a real digest.
const DIGEST_PLACEHOLDER: &str = "0000000000000000";

impl Format {
    /// Checks a document's name, version, digest and field names, and returns its top-level fields.
    pub fn open<'d>(&self, document: &'d Document) -> Result<Fields<'d>, FormatError> {
        let (root, name) = (document.root(), self.name);
        if !root.has_pairs() || root.name().is_some_and(|found| found != name) {
            return Err(root.mismatch(format_args!("`{name}(version: {}, ..)`", self.version)));
        }
        let Some(version) = root.field("version") else {
            // If `version` is misspelt, the error about an unknown field is the more helpful one.
            root.fields(self.fields)?;
            return Err(root
                .error(format_args!("the file has no version: add `version: {},`", self.version)));
        };
        match version.read::<u64>()? {
            0 => return Err(version.error("format versions start at 1")),
            found if found > u64::from(self.version) => {
                return Err(version.error(format_args!(
                    "the file is of format version {found}, from a newer program; this one reads up to version {}",
                    self.version
                )));
            }
            _ => {}
        }
        if let Some(digest) = root.field("digest").filter(|_| self.fields.contains(&"digest"))
            && !digest.is_named(&digest_of(root))
        {
            return Err(digest.error(
                "the file is damaged: it does not match its digest (after an edit on purpose, remove that field)",
            ));
        }
        root.fields(self.fields)
    }

    /// Prints a file: the header, and then whatever `fields` writes. See [`print::write`] for `multiline_depth`.
    pub fn write(
        &self,
        multiline_depth: usize,
        fields: impl FnOnce(&mut Encoder<'_>) -> FormatResult,
    ) -> Result<Unsealed, FormatError> {
        let document = print::write(multiline_depth, |out| {
            out.record(self.name, |out| {
                out.field("version", &self.version)?;
                out.field("digest", DIGEST_PLACEHOLDER)?;
                fields(out)
            })
        });
        document.map(Unsealed)
    }
}

/// A printed file whose digest is still the placeholder.
pub(crate) struct Unsealed(Document);

impl Unsealed {
    pub fn fields(&self) -> Fields<'_> {
        Fields(self.0.root())
    }

    /// Computes the digest and returns the finished text.
    pub fn seal(self) -> String {
        let digest = digest_of(self.0.root());
        let mut text = self.0.into_text();
        let at = text.find(DIGEST_PLACEHOLDER).expect("it was just written");
        text.replace_range(at..at + DIGEST_PLACEHOLDER.len(), &digest);
        text
    }
}

/// Hashes every top-level field except the digest itself, and returns 16 hexadecimal digits.
fn digest_of(root: Node<'_>) -> String {
    let covered = root.pairs().filter(|(key, _)| !key.is_named("digest"));
    format!("{:016x}", of_nodes(covered.flat_map(|(key, value)| [key, value])))
}
