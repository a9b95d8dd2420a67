//! The parsers. Each turns the text of one file format into a `Draft`, which has no roles yet.

pub(crate) mod document;
mod figure;
pub(crate) mod ldtk;
pub(crate) mod text_grid;
pub(crate) mod tiled;

pub(crate) const SIMPLE_EXPORT: &str = "this is part of LDtk's \"super simple export\", which leaves out what its values mean; open the .ldtk file";
