//! Parsing JSON into a document tree, within limits.

use std::borrow::Cow;
use std::cell::RefCell;
use std::fmt;

use carom_text::shortened;
use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor};

use super::{Node, count_marks};
use crate::model::{Allowance, Error, Result, limits};

pub(super) fn parse(text: &str) -> Result<Node<'_>> {
    let mut markup = Allowance::new(limits::MARKUP);
    markup.spend(count_marks(text, |byte| (byte == b':') | (byte == b'{') | (byte == b'[')))?;
    let shared = RefCell::new(Shared { markup, refusal: None });
    let mut parser = serde_json::Deserializer::from_str(text);
    let root = Builder { depth: 0, shared: &shared }.deserialize(&mut parser);
    root.and_then(|root| parser.end().map(|()| root)).map_err(|error| match shared.into_inner().refusal {
        Some(refusal) => refusal.within(format_args!("line {}", error.line())),
        None => syntax_error(&error),
    })
}

pub(crate) fn syntax_error(error: &serde_json::Error) -> Error {
    let (line, column, message) = (error.line(), error.column(), error.to_string());
    let cause = shortened(message.rsplit_once(" at line ").map_or(&message, |(cause, _)| cause), 200);
    let cause = match error.classify() {
        serde_json::error::Category::Eof => "the file is truncated: its JSON ends too early".to_owned(),
        serde_json::error::Category::Data => cause,
        _ => format!("invalid JSON: {cause}"),
    };
    Error::malformed(format_args!("line {line}, column {column}: {cause}"))
}

struct Shared {
    markup: Allowance,
    /// serde carries only text, so the error itself waits here.
    refusal: Option<Error>,
}

#[derive(Clone, Copy)]
struct Builder<'s> {
    depth: u64,
    shared: &'s RefCell<Shared>,
}

impl Builder<'_> {
    fn allow<E: de::Error>(self, check: Result<()>) -> Result<(), E> {
        check.map_err(|refusal| E::custom(self.shared.borrow_mut().refusal.insert(refusal)))
    }

    fn deeper<E: de::Error>(self) -> Result<Self, E> {
        self.allow(limits::NESTING.check(self.depth + 1))?;
        Ok(Self { depth: self.depth + 1, ..self })
    }
}

impl<'de> DeserializeSeed<'de> for Builder<'_> {
    type Value = Node<'de>;

    #[inline]
    fn deserialize<D: de::Deserializer<'de>>(self, parser: D) -> Result<Node<'de>, D::Error> {
        parser.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Builder<'_> {
    type Value = Node<'de>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a JSON value")
    }

    fn visit_unit<E>(self) -> Result<Node<'de>, E> {
        Ok(Node::Null)
    }

    fn visit_bool<E>(self, flag: bool) -> Result<Node<'de>, E> {
        Ok(Node::Bool(flag))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Node<'de>, E> {
        Ok(Node::Number(number as f64))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Node<'de>, E> {
        Ok(Node::Number(number as f64))
    }

    fn visit_f64<E>(self, number: f64) -> Result<Node<'de>, E> {
        Ok(Node::Number(number))
    }

    fn visit_borrowed_str<E>(self, text: &'de str) -> Result<Node<'de>, E> {
        Ok(Node::Text(Cow::Borrowed(text)))
    }

    fn visit_str<E>(self, text: &str) -> Result<Node<'de>, E> {
        Ok(Node::Text(Cow::Owned(text.to_owned())))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Node<'de>, A::Error> {
        let inner = self.deeper()?;
        let mut ids = Vec::new();
        let first_other = loop {
            match list.next_element_seed(inner)? {
                Some(Node::Number(number)) if f64::from(number as u32) == number => ids.push(number as u32),
                Some(other) => break other,
                None => return Ok(Node::Ids(ids)),
            }
            if ids.len() as u64 > limits::LAYER_CELLS.most {
                self.allow(limits::LAYER_CELLS.check(ids.len()))?;
            }
        };
        if limits::SIBLINGS.check(ids.len()).is_err() {
            self.allow(Err(first_other.is_not(&format!("cell {}", ids.len()), "a tile id")))?;
        }
        let mut items: Vec<_> = ids.into_iter().map(|id| Node::Number(id.into())).collect();
        items.push(first_other);
        while let Some(item) = list.next_element_seed(inner)? {
            items.push(item);
            self.allow(limits::SIBLINGS.check(items.len()))?;
        }
        // Tables and lists were counted by their brackets.
        let plain = items.iter().filter(|item| !matches!(item, Node::Map(_) | Node::List(_))).count();
        let spent = self.shared.borrow_mut().markup.spend(plain);
        self.allow(spent)?;
        items.shrink_to_fit();
        Ok(Node::List(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Node<'de>, A::Error> {
        let inner = self.deeper()?;
        let mut entries = Vec::new();
        while let Some((Node::Text(key), value)) = map.next_entry_seed(inner, inner)? {
            entries.push((key, value));
            self.allow(limits::SIBLINGS.check(entries.len()))?;
        }
        entries.shrink_to_fit();
        Ok(Node::Map(entries))
    }
}
