//! Parsing a Lua file that only returns a table of literals into a document tree, within limits. Nothing is run.

use std::borrow::Cow;

use carom_text::quoted;

use super::Node;
use crate::model::{Allowance, Error, Result, limits};

pub(crate) fn recognises(text: &str) -> bool {
    let mut parser = Parser::new(text);
    parser.name() == Some("return") && parser.peek() == Some('{')
}

pub(super) fn parse(text: &str) -> Result<Node<'_>> {
    let mut parser = Parser::new(text);
    parser.document().map_err(|error| {
        let read = &text[..text.len() - parser.rest.len()];
        error.within(format_args!("line {}", 1 + read.matches('\n').count()))
    })
}

struct Parser<'a> {
    rest: &'a str,
    markup: Allowance,
}

impl<'a> Parser<'a> {
    fn new(rest: &'a str) -> Self {
        Self { rest, markup: Allowance::new(limits::MARKUP) }
    }

    fn document(&mut self) -> Result<Node<'a>> {
        self.name();
        let root = self.value(0)?;
        self.eat(';');
        if self.peek().is_some() { Err(self.unexpected("the end of the file")) } else { Ok(root) }
    }

    /// The next character that is neither space nor comment.
    fn peek(&mut self) -> Option<char> {
        loop {
            self.rest =
                self.rest.trim_start_matches(|letter: char| letter.is_whitespace() || letter == '\u{1a}');
            let Some(comment) = self.rest.strip_prefix("--") else { return self.rest.chars().next() };
            self.rest = comment;
            if self.long_text().is_none() {
                self.take_while(|letter| !matches!(letter, '\n' | '\r'));
            }
        }
    }

    fn eat(&mut self, mark: char) -> bool {
        let is_next = self.peek() == Some(mark);
        self.rest = &self.rest[usize::from(is_next)..];
        is_next
    }

    fn expect(&mut self, mark: char) -> Result<()> {
        if self.eat(mark) { Ok(()) } else { Err(self.unexpected(&format!("`{mark}`"))) }
    }

    fn take_while(&mut self, belongs: impl Fn(char) -> bool) -> &'a str {
        let (taken, rest) =
            self.rest.split_at(self.rest.find(|letter| !belongs(letter)).unwrap_or(self.rest.len()));
        self.rest = rest;
        taken
    }

    fn name(&mut self) -> Option<&'a str> {
        self.peek().filter(|&first| first.is_ascii_alphabetic() || first == '_')?;
        Some(self.take_while(|letter| letter.is_ascii_alphanumeric() || letter == '_'))
    }

    fn value(&mut self, depth: u64) -> Result<Node<'a>> {
        match self.peek() {
            Some('{') => return self.table(depth + 1),
            Some(quote @ ('"' | '\'')) => return self.text(quote).map(Node::Text),
            _ => {}
        }
        if let Some(text) = self.long_text() {
            return Ok(Node::Text(text.into()));
        }
        let before = self.rest;
        let word = self.take_while(|letter| letter.is_ascii_alphanumeric() || "_.+-".contains(letter));
        // A comment may follow with no space before it.
        let word = if word.contains('-') { word.split("--").next().unwrap_or(word) } else { word };
        let hex = || u64::from_str_radix(word.strip_prefix("0x")?, 16).ok().map(|number| number as f64);
        let literal = match word {
            "true" | "false" => Some(Node::Bool(word == "true")),
            "nil" => Some(Node::Null),
            _ => word.parse().ok().filter(|number: &f64| number.is_finite()).or_else(hex).map(Node::Number),
        };
        self.rest = &before[literal.as_ref().map_or(0, |_| word.len())..];
        literal.ok_or_else(|| self.unexpected("a number, a string or a table"))
    }

    fn key(&mut self) -> Result<Option<Cow<'a, str>>> {
        let before = (self.peek(), self.rest).1;
        if let Some(name) = self.name() {
            if self.eat('=') {
                return Ok(Some(name.into()));
            }
        } else if self.long_text().is_none() && self.eat('[') {
            // A table is no key, so this goes no deeper.
            let key = match self.value(limits::NESTING.most)? {
                Node::Text(text) => text,
                Node::Number(number) => number.to_string().into(),
                other => return Err(other.is_not("a key", "a string or a number")),
            };
            self.expect(']')?;
            return self.expect('=').map(|()| Some(key));
        }
        self.rest = before;
        Ok(None)
    }

    fn table(&mut self, depth: u64) -> Result<Node<'a>> {
        limits::NESTING.check(depth)?;
        self.expect('{')?;
        let (mut entries, mut ids, mut items) = (Vec::new(), Vec::new(), Vec::new());
        while !self.eat('}') {
            match (self.key()?, self.value(depth)?) {
                (None, Node::Number(number)) if items.is_empty() && f64::from(number as u32) == number => {
                    ids.push(number as u32);
                    limits::LAYER_CELLS.check(ids.len())?;
                }
                (key, value) => {
                    self.markup.spend(1 + ids.len())?;
                    limits::SIBLINGS.check(entries.len() + ids.len() + items.len() + 1)?;
                    items.extend(ids.drain(..).map(|id| Node::Number(id.into())));
                    match key {
                        Some(key) => entries.push((key, value)),
                        None => items.push(value),
                    }
                }
            }
            if !self.eat(',') && !self.eat(';') && self.peek() != Some('}') {
                return Err(self.unexpected("`,` or `}`"));
            }
        }
        entries.shrink_to_fit();
        items.shrink_to_fit();
        match (entries.is_empty(), items.is_empty()) {
            (true, true) => Ok(Node::Ids(ids)),
            (true, false) => Ok(Node::List(items)),
            (false, true) if ids.is_empty() => Ok(Node::Map(entries)),
            _ => Err(Error::malformed("a table mixes named and unnamed values, which Tiled never writes")),
        }
    }

    /// A string or comment in long brackets, such as `[==[text]==]`. One that is not closed takes all the rest.
    fn long_text(&mut self) -> Option<&'a str> {
        let marks = self.rest.strip_prefix('[')?;
        let level = marks.len() - marks.trim_start_matches('=').len();
        let inside = marks[level..].strip_prefix('[')?;
        let (text, rest) = inside.split_once(&format!("]{}]", &marks[..level])).unwrap_or((inside, ""));
        self.rest = rest;
        Some(text.strip_prefix("\r\n").or(text.strip_prefix('\n')).unwrap_or(text))
    }

    fn text(&mut self, quote: char) -> Result<Cow<'a, str>> {
        self.expect(quote)?;
        // Escapes give bytes, several of which may make one character.
        let mut bytes = Vec::new();
        loop {
            let plain = self.take_while(|letter| letter != quote && letter != '\\');
            let Some(mark) = self.next_letter() else { return Err(self.unexpected("the end of a string")) };
            if mark == quote && bytes.is_empty() {
                return Ok(plain.into());
            }
            bytes.extend_from_slice(plain.as_bytes());
            if mark == quote {
                return Ok(String::from_utf8_lossy(&bytes).into_owned().into());
            }
            let (start, radix, most) = if self.rest.starts_with('x') { (1, 16, 2) } else { (0, 10, 3) };
            let digits =
                self.rest[start..].chars().take(most).take_while(|digit| digit.is_digit(radix)).count();
            if let Ok(byte) = u8::from_str_radix(&self.rest[start..start + digits], radix) {
                bytes.push(byte);
                self.rest = &self.rest[start + digits..];
            } else if let Some(letter) = self.next_letter() {
                let letter = "abtnvfr".find(letter).map_or(letter, |place| char::from(7 + place as u8));
                bytes.extend_from_slice(letter.encode_utf8(&mut [0; 4]).as_bytes());
            }
        }
    }

    fn next_letter(&mut self) -> Option<char> {
        let letter = self.rest.chars().next()?;
        self.rest = &self.rest[letter.len_utf8()..];
        Some(letter)
    }

    fn unexpected(&self, expected: &str) -> Error {
        match self.rest.split_whitespace().next() {
            None => Error::malformed("the file is truncated: its Lua ends too early"),
            Some(found) => Error::malformed(format_args!(
                "expected {expected}, not {}; Tiled's Lua export is read as data, and never run",
                quoted(found)
            )),
        }
    }
}
