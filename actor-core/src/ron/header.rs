//! What every file starts with: its kind, its format's version, and for those that a program writes, a
//! digest of the rest.

use super::digest::of_nodes;
use super::document::{Document, Node};
use super::encode::{Encoder, FormatResult};
use super::error::FormatError;
use super::fields::Fields;
use super::print;

pub(crate) struct Format {
    /// The name before the file's first bracket.
    pub name: &'static str,
    pub version: u32,
    pub fields: &'static [&'static str],
}

const DIGEST_PLACEHOLDER: &str = "0000000000000000";

impl Format {
    pub fn open<'d>(&self, document: &'d Document) -> Result<Fields<'d>, FormatError> {
        let (root, name) = (document.root(), self.name);
        if !root.has_pairs() || root.name().is_some_and(|found| found != name) {
            return Err(root.mismatch(format_args!("`{name}(version: {}, ..)`", self.version)));
        }
        let version = root.field("version");
        let missing = || {
            root.error(format_args!("the file has no version: add `version: {},`", self.version))
        };
        // A misspelt `version` is better reported as that.
        let version =
            version.ok_or_else(|| root.fields(self.fields).err().unwrap_or_else(missing))?;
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

/// A file that has been written, but for its digest.
pub(crate) struct Unsealed(Document);

impl Unsealed {
    pub fn fields(&self) -> Fields<'_> {
        Fields(self.0.root())
    }

    pub fn seal(self) -> String {
        let digest = digest_of(self.0.root());
        let mut text = self.0.into_text();
        let at = text.find(DIGEST_PLACEHOLDER).expect("it was just written");
        text.replace_range(at..at + DIGEST_PLACEHOLDER.len(), &digest);
        text
    }
}

fn digest_of(root: Node<'_>) -> String {
    let covered = root.pairs().filter(|(key, _)| !key.is_named("digest"));
    format!("{:016x}", of_nodes(covered.flat_map(|(key, value)| [key, value])))
}
