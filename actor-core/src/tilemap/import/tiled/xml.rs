//! An XML file as a tree of elements, with typed attributes and errors that give the line.

use std::fmt::Display;
use std::rc::Rc;
use std::str::FromStr;

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use crate::{AssetFiles, Color, Error, ErrorKind, Vec2};

const MAX_DEPTH: usize = 64;
const MAX_ATTRIBUTES: usize = 64;
const MAX_ELEMENTS: usize = 1 << 22;
/// The limit on a measure in pixels.
const MAX_NUMBER: f32 = 1e9;

#[derive(Clone)]
pub(super) struct Element {
    pub name: String,
    attributes: Vec<(String, String)>,
    pub children: Vec<Element>,
    pub text: String,
    /// The file, and the line on which it starts.
    pub file: Rc<str>,
    pub line: usize,
}

/// Reads a file whose outermost element must be called `root`. Also returns its size.
pub(super) fn read(
    path: &str,
    root: &str,
    files: &mut AssetFiles,
) -> Result<(Element, u64), Error> {
    let text = files.read_text(path)?;
    let error = |line: usize, cause: &dyn Display| {
        Error::new(ErrorKind::BadFile, format!("{path}:{line}: {cause}"))
    };
    if text.trim_start().starts_with('{') {
        return Err(error(
            1,
            &format_args!(
                "JSON is not read: open this {root} in Tiled, and choose File > Save As with the XML type"
            ),
        ));
    }
    let mut parser = Parser { open: Vec::new(), file: path.into(), line: 1, count: 0 };
    match parser.parse(&text) {
        Ok(element) if element.name == root => Ok((element, text.len() as u64)),
        Ok(element) => Err(element
            .error(format_args!("expected a <{root}>, not a <{}>", shortened(&element.name)))),
        Err(cause) => Err(error(parser.line, &cause)),
    }
}

struct Parser {
    /// The elements that have started and not ended.
    open: Vec<Element>,
    file: Rc<str>,
    line: usize,
    count: usize,
}

impl Parser {
    fn parse(&mut self, text: &str) -> Result<Element, Box<dyn std::error::Error>> {
        let mut reader = Reader::from_str(text);
        reader.config_mut().expand_empty_elements = true;
        let mut counted = 0;
        loop {
            let position = (reader.buffer_position() as usize).clamp(counted, text.len());
            self.line +=
                text.as_bytes()[counted..position].iter().filter(|&&byte| byte == b'\n').count();
            counted = position;
            let content = match reader.read_event()? {
                Event::Start(start) => {
                    self.start(&start)?;
                    continue;
                }
                Event::End(_) => {
                    let element = self.open.pop().ok_or("an element ends that has not started")?;
                    let Some(parent) = self.open.last_mut() else { return Ok(element) };
                    parent.children.push(element);
                    continue;
                }
                Event::Text(text) => text.xml10_content(),
                Event::CData(text) => text.xml10_content(),
                Event::GeneralRef(name) => {
                    quick_xml::escape::unescape(&format!("&{};", &*name))?.into_owned().into()
                }
                Event::Eof if self.count == 0 => return Err("this is not XML".into()),
                Event::Eof => return Err("the file is cut short".into()),
                _ => continue,
            };
            // Only an element without children has text that matters.
            if let Some(element) =
                self.open.last_mut().filter(|element| element.children.is_empty())
            {
                element.text += &content;
            }
        }
    }

    fn start(&mut self, start: &BytesStart<'_>) -> Result<(), Box<dyn std::error::Error>> {
        self.count += 1;
        if self.open.len() == MAX_DEPTH || self.count > MAX_ELEMENTS {
            let fix = "in the map's properties, set the tile layer format to Base64 or CSV";
            return Err(format!(
                "a file has at most {MAX_ELEMENTS} elements, at most {MAX_DEPTH} deep: {fix}"
            )
            .into());
        }
        let mut attributes = Vec::new();
        // The check for duplicates takes quadratic time.
        for attribute in start.attributes().with_checks(false) {
            if attributes.len() == MAX_ATTRIBUTES {
                return Err(format!("an element has at most {MAX_ATTRIBUTES} attributes").into());
            }
            let attribute = attribute?;
            let value = attribute.normalized_value(XmlVersion::Implicit1_0)?;
            attributes.push((attribute.key.as_ref().to_owned(), value.into_owned()));
        }
        let (name, file) = (start.name().as_ref().to_owned(), Rc::clone(&self.file));
        self.open.push(Element {
            name,
            attributes,
            children: Vec::new(),
            text: String::new(),
            file,
            line: self.line,
        });
        Ok(())
    }
}

/// The start of some text from a file, for a message.
pub(super) fn shortened(text: &str) -> String {
    text.chars().take(64).collect()
}

impl Element {
    pub fn error(&self, cause: impl Display) -> Error {
        Error::new(ErrorKind::BadFile, format!("{}:{}: {cause}", self.file, self.line))
    }

    pub fn all<'e>(&'e self, name: &'e str) -> impl Iterator<Item = &'e Self> {
        self.children.iter().filter(move |child| child.name == name)
    }

    pub fn child(&self, name: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.name == name)
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(known, _)| known == name).map(|(_, value)| &**value)
    }

    /// Tiled 1.9 calls it `class`, and the other versions call that of a tile or an object `type`.
    pub fn class(&self) -> Option<&str> {
        ["class", "type"]
            .into_iter()
            .filter_map(|name| self.get(name))
            .find(|class| !class.is_empty())
    }

    /// Reads an attribute with `parse`, which gives `None` if it is not what `expected` says.
    pub fn read<T>(
        &self,
        name: &str,
        expected: &str,
        parse: impl FnOnce(&str) -> Option<T>,
    ) -> Result<Option<T>, Error> {
        let Some(text) = self.get(name) else { return Ok(None) };
        let error =
            || self.error(format_args!("`{name}` must be {expected}, not {:?}", shortened(text)));
        parse(text.trim()).map(Some).ok_or_else(error)
    }

    pub fn whole<T: FromStr>(&self, name: &str) -> Result<Option<T>, Error> {
        self.read(name, "a whole number within its range", |text| text.parse().ok())
    }

    pub fn require<T: FromStr>(&self, name: &str) -> Result<T, Error> {
        self.whole(name)?
            .ok_or_else(|| self.error(format_args!("this <{}> has no `{name}`", self.name)))
    }

    pub fn number(&self, name: &str, default: f32) -> Result<f32, Error> {
        Ok(self.read(name, "a number of at most a billion", number)?.unwrap_or(default))
    }

    pub fn vector(&self, [x, y]: [&str; 2], default: Vec2) -> Result<Vec2, Error> {
        Ok(Vec2::new(self.number(x, default.x)?, self.number(y, default.y)?))
    }

    pub fn flag(&self, name: &str, default: bool) -> Result<bool, Error> {
        Ok(self.read(name, "0 or 1", flag)?.unwrap_or(default))
    }

    pub fn color(&self, name: &str) -> Result<Option<Color>, Error> {
        self.read(name, "a colour such as #ff8800", super::super::color)
    }

    /// The `tilewidth` and `tileheight` of a map or a tileset.
    pub fn tile_size(&self) -> Result<Vec2, Error> {
        let side =
            |name| self.require::<std::num::NonZeroU16>(name).map(|side| f32::from(side.get()));
        Ok(Vec2::new(side("tilewidth")?, side("tileheight")?))
    }

    /// This object with whatever it leaves out taken from its template's.
    pub fn over(&self, template: &Self) -> Self {
        let mut merged = self.clone();
        merged.attributes.extend_from_slice(&template.attributes);
        let has_shape = self.children.iter().any(|child| child.name != "properties");
        let inherited =
            template.children.iter().filter(|child| child.name == "properties" || !has_shape);
        merged.children.splice(0..0, inherited.cloned());
        merged
    }
}

pub(super) fn number(text: &str) -> Option<f32> {
    text.parse().ok().filter(|number: &f32| number.abs() <= MAX_NUMBER)
}

pub(super) fn flag(text: &str) -> Option<bool> {
    match text {
        "1" | "true" => Some(true),
        "0" | "false" => Some(false),
        _ => None,
    }
}
