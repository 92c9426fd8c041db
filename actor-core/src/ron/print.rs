//! The RON printer: the [`Sink`] that turns a value into text.

use std::fmt::Write;

use super::document::Document;
use super::encode::{Encoder, FormatResult, Group, Scalar, Sink};
use super::error::FormatError;
use super::literal::{is_float_word, is_name_part, is_name_start, is_raw_name_part};

/// Prints a value and parses the result, so that nothing is written that could not be read back. Lists, maps and
/// structs in the outermost `multiline_depth` levels get a line for each item.
pub(crate) fn write(
    multiline_depth: usize,
    value: impl FnOnce(&mut Encoder<'_>) -> FormatResult,
) -> Result<Document, FormatError> {
    print(Printer { multiline_depth, is_read_back: true, ..Printer::default() }, value)
}

/// Prints a value on one line, with everything that comes in hash order sorted.
pub(crate) fn write_for_comparison(
    value: impl FnOnce(&mut Encoder<'_>) -> FormatResult,
) -> Result<Document, FormatError> {
    print(Printer::default(), value)
}

fn print(
    mut printer: Printer,
    value: impl FnOnce(&mut Encoder<'_>) -> FormatResult,
) -> Result<Document, FormatError> {
    value(&mut Encoder::new(&mut printer))?;
    printer.text.push('\n');
    Document::generated(printer.text)
}

#[derive(Default)]
struct Printer {
    text: String,
    /// The stack of groups that are not closed yet, with the innermost last.
    open: Vec<OpenGroup>,
    multiline_depth: usize,
    is_read_back: bool,
    /// Whether the last value printed was a tuple of one element. See `close_newtype`.
    last_was_one_tuple: bool,
}

/// A compound value that is being printed.
struct OpenGroup {
    group: Group,
    is_multiline: bool,
    /// The number of items so far. Keys and values count separately.
    count: usize,
    /// The offset in the text at which the contents start.
    start: usize,
    /// The offset at which each item starts, for a set only.
    item_starts: Vec<usize>,
    /// The type's name, for a newtype only.
    name: String,
}

impl Printer {
    fn new_line(&mut self) {
        self.text.push('\n');
        self.text.extend(std::iter::repeat_n("    ", self.open.len()));
    }

    /// Writes the separator that goes before the next item. A set's separators are added later, by `sort_set`.
    fn start_item(&mut self) {
        let Some(open) = self.open.last_mut() else { return };
        open.count += 1;
        let (is_first, is_multiline) = (open.count == 1, open.is_multiline);
        match open.group {
            Group::Map | Group::Struct if open.count % 2 == 0 => self.text.push_str(": "),
            Group::Set => open.item_starts.push(self.text.len()),
            _ if is_multiline => {
                if !is_first {
                    self.text.push(',');
                }
                self.new_line();
            }
            _ if is_first => {}
            _ => self.text.push_str(", "),
        }
    }

    /// Writes a name as a plain identifier if possible, else as a raw identifier, and else as a string.
    fn name(&mut self, name: &str) {
        let is_keyword = matches!(name, "None" | "Some" | "true" | "false") || is_float_word(name);
        if name.starts_with(is_name_start) && name.chars().all(is_name_part) && !is_keyword {
            self.text.push_str(name);
        } else if !name.is_empty() && name.chars().all(is_raw_name_part) {
            self.text.extend(["r#", name]);
        } else {
            _ = write!(self.text, "{name:?}");
        }
    }

    /// Finishes a newtype. Its parentheses are normally left out, but if it holds a tuple of one element, the decoder
    /// would take that tuple's parentheses for the newtype's. In that case they are added.
    fn close_newtype(&mut self, OpenGroup { start, name, .. }: &OpenGroup) {
        let inside = &self.text[*start..];
        if self.last_was_one_tuple && inside.strip_prefix(name).unwrap_or(inside).starts_with('(') {
            self.text.insert(*start, '(');
            self.text.push(')');
        }
    }

    /// Sorts the printed items of a set as text, so that the output does not depend on hash order.
    fn sort_set(&mut self, OpenGroup { start, item_starts, .. }: &OpenGroup) {
        let ends = item_starts.iter().copied().skip(1).chain([self.text.len()]);
        let mut items: Vec<&str> =
            item_starts.iter().zip(ends).map(|(&from, to)| &self.text[from..to]).collect();
        items.sort_unstable();
        let sorted = items.join(", ");
        self.text.replace_range(start.., &sorted);
    }
}

impl Sink for Printer {
    fn scalar(&mut self, scalar: Scalar<'_>) {
        self.start_item();
        self.last_was_one_tuple = false;
        _ = match scalar {
            Scalar::Unsigned(number) => write!(self.text, "{number}"),
            Scalar::Negative(number) => write!(self.text, "{number}"),
            Scalar::F32(number) => write!(self.text, "{number:?}"),
            Scalar::F64(number) => write!(self.text, "{number:?}"),
            Scalar::Char(character) => write!(self.text, "{character:?}"),
            Scalar::Text(text) => write!(self.text, "{text:?}"),
            Scalar::Keyword(word) => self.text.write_str(word),
            Scalar::Word(word) => {
                self.name(word);
                Ok(())
            }
        };
    }

    fn open(&mut self, group: Group, name: &str) {
        self.start_item();
        if !matches!(group, Group::Newtype | Group::Option) && !name.is_empty() {
            self.name(name);
        }
        self.text.push_str(match group {
            Group::List | Group::Set => "[",
            Group::Map => "{",
            Group::Tuple | Group::Struct => "(",
            Group::Option => "Some(",
            Group::Newtype => "",
        });
        let is_multiline = matches!(group, Group::List | Group::Map | Group::Struct)
            && self.open.len() < self.multiline_depth
            && self.open.last().is_none_or(|outer| outer.is_multiline);
        let name = if group == Group::Newtype { name.to_owned() } else { String::new() };
        self.open.push(OpenGroup {
            group,
            is_multiline,
            count: 0,
            start: self.text.len(),
            item_starts: Vec::new(),
            name,
        });
    }

    fn key(&mut self, name: &str) {
        self.scalar(Scalar::Word(name));
    }

    fn close(&mut self) {
        let Some(open) = self.open.pop() else { return };
        if open.is_multiline && open.count > 0 {
            self.text.push(',');
            self.new_line();
        }
        match open.group {
            Group::Newtype => {
                self.close_newtype(&open);
                return;
            }
            Group::Set => self.sort_set(&open),
            _ => {}
        }
        self.last_was_one_tuple = open.group == Group::Tuple && open.count == 1;
        self.text.push(match open.group {
            Group::List | Group::Set => ']',
            Group::Map => '}',
            _ => ')',
        });
    }

    fn is_text(&self) -> bool {
        true
    }

    fn is_read_back(&self) -> bool {
        self.is_read_back
    }
}
