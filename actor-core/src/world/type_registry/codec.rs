//! Reading, writing, copying and hashing a value of a registered type.

use std::any::Any;

use super::{Kind, RegisteredType};
use crate::object::cloning::Boxed;
use crate::ron::decode::decode;
use crate::ron::document::{Document, Node};
use crate::ron::encode::{Encoder, FormatResult};
use crate::ron::error::FormatError;
use crate::ron::fields::Fields;
use crate::ron::keys::{ExtraKeys, RetryHints, covers};
use crate::ron::lenient::Leniency;
use crate::ron::print;

impl RegisteredType {
    /// Reads the type and value that [`write`](Self::write) wrote.
    pub fn read(kind: Kind, record: Fields<'_>) -> Result<(&'static Self, Boxed), FormatError> {
        let registered = Self::named_by(kind, record.require("type")?)?;
        Ok((registered, registered.decode(record.require("value")?)?))
    }

    /// Writes the fields `type` and `value`.
    pub fn write(&self, value: &dyn Any, out: &mut Encoder<'_>) -> FormatResult {
        let encode = self.codec()?.encode;
        out.field("type", &self.name)?;
        encode(value, out.key("value")).map_err(|error| {
            FormatError::new(format_args!("`{}` cannot be written: {error}", self.name))
        })
    }

    pub fn decode(&self, node: Node<'_>) -> Result<Boxed, FormatError> {
        match self.decode_over(node, None, None) {
            Err(_) if Leniency::is_on() => {
                self.decode_leniently(node, self.default().as_deref().map(|it| it as _))
            }
            outcome => outcome,
        }
    }

    /// Decodes a value that has gained or lost fields. New ones are taken from `default`.
    pub fn decode_leniently(
        &self,
        node: Node<'_>,
        default: Option<&dyn Any>,
    ) -> Result<Boxed, FormatError> {
        let base = default.map(|default| self.document(default)).transpose()?;
        let hints = RetryHints::lenient();
        let value =
            decode(node, base.as_ref().map(Document::root), None, &hints, self.codec()?.decode)?;
        for difference in hints.differences() {
            Leniency::note(format!("`{}` {difference}", self.name));
        }
        Ok(value)
    }

    /// Decodes `node`, taking the fields that it omits from `base`. Keys in `extra_keys` are left for the caller.
    ///
    /// An unknown field is an error, unless the type writes that field without reading it, as with
    /// `#[serde(skip_deserializing)]`. Serde does not reveal such fields. So after meeting an unknown field, this
    /// decodes again while ignoring unknown fields, and accepts the value if writing it gives every field that `node`
    /// has.
    pub fn decode_over(
        &self,
        node: Node<'_>,
        base: Option<Node<'_>>,
        extra_keys: Option<&ExtraKeys>,
    ) -> Result<Boxed, FormatError> {
        let codec = self.codec()?;
        let hints = RetryHints::default();
        let read = || decode(node, base, extra_keys, &hints, codec.decode);
        let first_error = match read() {
            Ok(value) => return Ok(value),
            Err(error) => error,
        };
        let extra_names = extra_keys.map_or(&[][..], |extra_keys| extra_keys.names);
        if hints.saw_unknown_field.get()
            && let Ok(value) = read()
            && let Ok(written) = self.document(&*value)
            && covers(written.root(), node, extra_names)
        {
            return Ok(value);
        }
        Err(first_error)
    }

    /// Writes a value as a RON document.
    pub fn document(&self, value: &dyn Any) -> Result<Document, FormatError> {
        let encode = self.codec()?.encode;
        print::write(0, |out| encode(value, out))
    }

    /// Hashes a value as a checksum does, if the type has serde's traits.
    #[cfg(feature = "rollback")]
    pub fn hash(&self, value: &dyn Any) -> Option<u64> {
        let encode = self.registration.codec?.encode;
        crate::ron::digest::of_value(|out| encode(value, out)).ok()
    }

    /// Copies a value with `Clone` if the type has it, and otherwise by writing it and reading it back.
    pub fn duplicate(&self, value: &dyn Any) -> Result<Boxed, FormatError> {
        match self.registration.clone {
            Some(clone) => Ok(clone(value)),
            None => self.decode(self.document(value)?.root()),
        }
    }
}
