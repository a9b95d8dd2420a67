//! XML, JSON and Lua as one kind of tree, so that a single reader serves all of Tiled's formats.

mod json;
mod lua;
mod xml;

use std::borrow::Cow;

use carom_text::{parse_flag, quoted};

pub(crate) use self::json::syntax_error;
pub(crate) use self::lua::recognises as is_lua;
use crate::model::{Error, Result};

/// An XML element is a `Map` of its attributes and then its children, keyed by their tags.
#[derive(Debug)]
pub(crate) enum Node<'a> {
    Null,
    Bool(bool),
    Number(f64),
    Text(Cow<'a, str>),
    /// A list of tile ids, kept compact.
    Ids(Vec<u32>),
    List(Vec<Node<'a>>),
    Map(Vec<Entry<'a>>),
}

pub(crate) type Entry<'a> = (Cow<'a, str>, Node<'a>);

/// The key of an XML element's text, or of its `<tile>` children as [`Node::Ids`].
pub(crate) const CONTENT: &str = "#content";

/// The root, and what it says it is: its tag in XML, its `type` in JSON.
pub(crate) fn parse(text: &str) -> Result<(String, Node<'_>)> {
    if text.trim_start().starts_with('<') {
        return xml::parse(text);
    }
    let root = if is_lua(text) { lua::parse(text) } else { json::parse(text) }?;
    Ok((root.text("type").to_owned(), root))
}

impl<'a> Node<'a> {
    pub fn entries(&self) -> &[Entry<'a>] {
        match self {
            Self::Map(entries) => entries,
            _ => &[],
        }
    }

    pub fn get(&self, key: &str) -> Option<&Self> {
        self.entries()
            .iter()
            .find(|(name, node)| name == key && !matches!(node, Self::Null))
            .map(|(_, node)| node)
    }

    /// `Null`, which has no entries or items, if it is absent.
    pub fn child(&self, key: &str) -> &Self {
        self.get(key).unwrap_or(&Self::Null)
    }

    /// The items of the JSON list `plural`, or the XML children tagged `singular`.
    pub fn items(&self, plural: &str, singular: &str) -> impl Iterator<Item = &Self> {
        self.entries().iter().flat_map(move |(key, node)| match node {
            Self::List(items) if key == plural => items.as_slice(),
            Self::Map(_) if key == singular => std::slice::from_ref(node),
            _ => &[],
        })
    }

    /// Empty if it is absent.
    pub fn text(&self, key: &str) -> &str {
        if let Self::Text(text) = self.child(key) { text } else { "" }
    }

    pub fn number(&self, key: &str) -> Result<Option<f64>> {
        let finite = |node: &Self| node.as_number().ok_or_else(|| node.is_not(key, "a finite number"));
        self.get(key).map(finite).transpose()
    }

    /// Two numbers, each with its default.
    pub fn pair(&self, keys: [&str; 2], [x, y]: [f64; 2]) -> Result<[f64; 2]> {
        Ok([self.number(keys[0])?.unwrap_or(x), self.number(keys[1])?.unwrap_or(y)])
    }

    pub fn integer<T: TryFrom<i64>>(&self, key: &str) -> Result<Option<T>> {
        let whole = |node: &Self| {
            let number = node.as_number().filter(|number| number.fract() == 0.0);
            let integer = number.and_then(|number| T::try_from(number as i64).ok());
            integer.ok_or_else(|| node.is_not(key, "a whole number in the range that Tiled allows"))
        };
        self.get(key).map(whole).transpose()
    }

    pub fn required<T: TryFrom<i64>>(&self, key: &str) -> Result<T> {
        self.integer(key)?.ok_or_else(|| Error::malformed(format_args!("it has no {key}")))
    }

    /// An XML child element, such as `<ellipse/>`, counts as true.
    pub fn flag(&self, key: &str) -> Result<Option<bool>> {
        let truth = |node: &Self| match node {
            Self::Bool(flag) => Some(*flag),
            Self::Number(number) => Some(*number != 0.0),
            Self::Text(text) => parse_flag(text),
            _ => Some(true),
        };
        self.get(key).map(|node| truth(node).ok_or_else(|| node.is_not(key, "true or false"))).transpose()
    }

    pub fn as_number(&self) -> Option<f64> {
        match self {
            Self::Number(number) => Some(*number),
            Self::Text(text) => text.trim().parse().ok().filter(|number: &f64| number.is_finite()),
            _ => None,
        }
    }

    pub fn is_not(&self, key: &str, expected: &str) -> Error {
        let found = match self {
            Self::Null => "null".to_owned(),
            Self::Bool(flag) => flag.to_string(),
            Self::Number(number) => format!("{number:?}"),
            Self::Text(text) => quoted(text),
            Self::Ids(_) | Self::List(_) => "a list".to_owned(),
            Self::Map(_) => "a table".to_owned(),
        };
        Error::malformed(format_args!("{key} is {found}, which is not {expected}"))
    }
}

/// Counting punctuation bounds the size of a tree before any of it is built.
fn count_marks(text: &str, is_mark: impl Fn(u8) -> bool) -> usize {
    // Sums that fit a byte are vectorised much more widely.
    let in_block =
        |block: &[u8]| block.iter().fold(0u8, |sum, &byte| sum.wrapping_add(u8::from(is_mark(byte))));
    text.as_bytes().chunks(192).map(|block| usize::from(in_block(block))).sum()
}
