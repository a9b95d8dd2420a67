//! Parsing XML into a document tree, within limits.

use std::borrow::Cow;

use carom_text::{quoted, shortened};
use quick_xml::errors::SyntaxError;
use quick_xml::escape::resolve_predefined_entity;
use quick_xml::events::attributes::Attributes;
use quick_xml::events::{BytesRef, BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::{CONTENT, Entry, Node, count_marks};
use crate::model::{Error, Result, limits};

pub(super) fn parse(text: &str) -> Result<(String, Node<'_>)> {
    let marks = count_marks(text, |byte| (byte == b'<') | (byte == b'='));
    if limits::MARKUP.check(marks).is_err() {
        // One element for each cell takes no room in the tree.
        let cells = 2 * text.matches("<tile gid=").count() + text.matches("<tile/").count();
        limits::MARKUP.check(marks - cells - text.matches("<tile /").count())?;
    }
    let mut parser = Parser { text, reader: Reader::from_str(text), open: Vec::new() };
    parser.document().map_err(|error| {
        let read = text.bytes().take(parser.reader.buffer_position() as usize);
        error.within(format_args!("line {}", 1 + read.filter(|&byte| byte == b'\n').count()))
    })
}

struct Element<'a> {
    tag: &'a str,
    entries: Vec<Entry<'a>>,
    text: Cow<'a, str>,
    ids: Vec<u32>,
}

impl<'a> Element<'a> {
    fn into_node(mut self) -> Node<'a> {
        let is_blank = self.text.trim().is_empty();
        if !self.ids.is_empty() {
            self.entries.push((CONTENT.into(), Node::Ids(self.ids)));
        } else if !is_blank {
            self.entries.push((CONTENT.into(), Node::Text(self.text)));
        }
        self.entries.shrink_to_fit();
        Node::Map(self.entries)
    }
}

struct Parser<'a> {
    text: &'a str,
    reader: Reader<&'a [u8]>,
    open: Vec<Element<'a>>,
}

impl<'a> Parser<'a> {
    fn document(&mut self) -> Result<(String, Node<'a>)> {
        let mut root = None;
        loop {
            let closed = match self.reader.read_event().map_err(unparsed)? {
                Event::Start(_) | Event::Empty(_) if root.is_some() => {
                    return Err(invalid("there is more after the end of the document"));
                }
                Event::Start(start) => {
                    limits::NESTING.check(self.open.len() + 1)?;
                    let element = self.element(&start, ">".len())?;
                    self.open.push(element);
                    continue;
                }
                Event::Empty(start) => Some(self.element(&start, "/>".len())?),
                Event::End(_) => self.open.pop(),
                Event::Text(text) => self.append(text.into_inner()),
                Event::CData(text) => self.append(text.into_inner()),
                Event::GeneralRef(reference) => self.append(resolve(&reference)?),
                Event::Eof => return root.ok_or_else(|| self.truncated()),
                _ => None,
            };
            let Some(element) = closed else { continue };
            match self.open.last_mut() {
                None => root = Some((element.tag.to_owned(), element.into_node())),
                Some(parent) if element.tag == "tile" && matches!(parent.tag, "data" | "chunk") => {
                    parent.ids.push(Node::Map(element.entries).integer("gid")?.unwrap_or(0));
                }
                Some(parent) => {
                    parent.entries.push((element.tag.into(), element.into_node()));
                    limits::SIBLINGS.check(parent.entries.len())?;
                }
            }
        }
    }

    /// Reads the tag that has just ended from the source itself, so that the tree can borrow it.
    fn element(&self, start: &BytesStart<'_>, closing: usize) -> Result<Element<'a>> {
        let end = (self.reader.buffer_position() as usize).saturating_sub(closing);
        let source = self.text.get(end.saturating_sub(start.len())..end).filter(|&source| source == &**start);
        let source = source.ok_or_else(|| invalid("a tag cannot be read"))?;
        let tag = &source[..start.name().0.len()];
        let mut entries = Vec::new();
        for attribute in Attributes::new(source, tag.len()) {
            let attribute = attribute.map_err(invalid)?;
            let value = attribute.normalized_value(XmlVersion::Implicit1_0).map_err(invalid)?;
            entries.push((attribute.key.0.into(), Node::Text(value)));
            limits::SIBLINGS.check(entries.len())?;
        }
        Ok(Element { tag, entries, text: Cow::Borrowed(""), ids: Vec::new() })
    }

    fn append(&mut self, text: Cow<'a, str>) -> Option<Element<'a>> {
        let element = self.open.last_mut()?;
        if element.text.is_empty() {
            element.text = text;
        } else if element.ids.is_empty() {
            element.text.to_mut().push_str(&text);
        }
        None
    }

    fn truncated(&self) -> Error {
        match self.open.last() {
            Some(element) => Error::malformed(format_args!(
                "the file is truncated inside <{}>",
                shortened(element.tag, 40)
            )),
            None => Error::malformed("the file is truncated: it has no XML element"),
        }
    }
}

/// Entities that a document defines for itself are never expanded.
fn resolve(reference: &BytesRef<'_>) -> Result<Cow<'static, str>> {
    match reference.resolve_char_ref().map_err(invalid)? {
        Some(letter) => Ok(letter.to_string().into()),
        None => resolve_predefined_entity(reference)
            .map(Cow::Borrowed)
            .ok_or_else(|| invalid(format_args!("the entity {} is not one of XML's own", quoted(reference)))),
    }
}

fn unparsed(error: quick_xml::Error) -> Error {
    match error {
        quick_xml::Error::Syntax(cause) if cause != SyntaxError::InvalidBangMarkup => {
            Error::malformed(format_args!("the file is truncated, or a tag is not closed: {cause}"))
        }
        other => invalid(other),
    }
}

fn invalid(cause: impl std::fmt::Display) -> Error {
    Error::malformed(format_args!("invalid XML: {}", shortened(&cause.to_string(), 200)))
}
