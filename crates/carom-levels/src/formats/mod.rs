//! The parsers. Each turns the text of one file format into a `Draft`, which has no roles yet.

mod document;
mod figure;
pub(crate) mod ldtk;
pub(crate) mod text_grid;
pub(crate) mod tiled;
