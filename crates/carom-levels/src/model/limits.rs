//! Limits that keep a damaged or hostile file from taking all the time and memory there is.

use super::{Error, ErrorKind, Result};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Limit {
    pub most: u64,
    what: &'static str,
}

pub(crate) const BYTES: Limit = Limit { most: 256 << 20, what: "bytes of files" };
pub(crate) const FILES: Limit = Limit { most: 10_000, what: "referenced files" };
pub(crate) const NESTING: Limit = Limit { most: 100, what: "levels of nesting" };
pub(crate) const MARKUP: Limit = Limit { most: 4_000_000, what: "elements and attributes" };
pub(crate) const SIBLINGS: Limit = Limit { most: 250_000, what: "items in one list" };
pub(crate) const TILESETS: Limit = Limit { most: 2_000, what: "tilesets" };
pub(crate) const ROOMS: Limit = Limit { most: 10_000, what: "levels in a project" };
pub(crate) const PATTERNS: Limit = Limit { most: 100, what: "patterns in a world" };
pub(crate) const CLASS: Limit = Limit { most: 1_000, what: "members in one class, at any depth" };
pub(crate) const NAME: Limit = Limit { most: 1_000, what: "bytes in the name of a level" };
pub(crate) const LAYERS: Limit = Limit { most: 200_000, what: "layers" };
/// This also bounds decompressed data, which may not be longer than its cells need.
pub(crate) const CELLS: Limit = Limit { most: 1 << 27, what: "cells in all layers" };
pub(crate) const LAYER_CELLS: Limit = Limit { most: 1 << 26, what: "cells in one layer" };
pub(crate) const KINDS: Limit = Limit { most: 65_535, what: "different tiles in one layer" };
pub(crate) const OBJECTS: Limit = Limit { most: 250_000, what: "objects" };
pub(crate) const SHAPE_VERTICES: Limit = Limit { most: 10_000, what: "vertices in one shape" };
pub(crate) const VERTICES: Limit = Limit { most: 2_000_000, what: "vertices in all shapes" };
pub(crate) const PROPERTIES: Limit = Limit { most: 2_000_000, what: "properties on objects and tiles" };
pub(crate) const TEMPLATE_CHAIN: usize = 16;

impl Limit {
    pub fn check(self, count: impl TryInto<u64>) -> Result<()> {
        if count.try_into().is_ok_and(|count| count <= self.most) {
            return Ok(());
        }
        let Self { most, what } = self;
        Err(Error::new(ErrorKind::TooLarge, format_args!("too large: the limit is {most} {what}")))
    }
}

/// A running total that is held to a limit.
#[derive(Debug)]
pub(crate) struct Allowance {
    limit: Limit,
    spent: u64,
}

impl Allowance {
    pub fn new(limit: Limit) -> Self {
        Self { limit, spent: 0 }
    }

    pub fn spend(&mut self, count: impl TryInto<u64>) -> Result<()> {
        self.spent = self.spent.saturating_add(count.try_into().unwrap_or(u64::MAX));
        self.limit.check(self.spent)
    }
}

/// What one reading may still read and build. Templates and tiles are charged each time they are used.
#[derive(Debug)]
pub(crate) struct Budget {
    pub files: Allowance,
    pub bytes: Allowance,
    pub layers: Allowance,
    pub objects: Allowance,
    pub vertices: Allowance,
    pub properties: Allowance,
}

impl Default for Budget {
    fn default() -> Self {
        let [files, bytes, layers, objects, vertices, properties] =
            [FILES, BYTES, LAYERS, OBJECTS, VERTICES, PROPERTIES].map(Allowance::new);
        Self { files, bytes, layers, objects, vertices, properties }
    }
}
