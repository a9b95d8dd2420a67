//! The one embedded font.

use std::sync::LazyLock;

pub use dejavu::sans::bold as bytes;
use ttf_parser::{Face, GlyphId};

pub static FACE: LazyLock<Face<'static>> =
    LazyLock::new(|| Face::parse(bytes(), 0).expect("the embedded font is valid"));

/// The glyph for a character, and how far it advances the pen in font units.
pub fn glyph(character: char) -> (GlyphId, f32) {
    let id = FACE.glyph_index(character).unwrap_or_default();
    (id, f32::from(FACE.glyph_hor_advance(id).unwrap_or(0)))
}

/// Pixels per font unit at a text size.
pub fn scale(size: f32) -> f32 {
    size / f32::from(FACE.units_per_em())
}

/// The width of one line of text.
pub fn text_width(text: &str, size: f32) -> f32 {
    text.chars().map(|c| glyph(c).1).sum::<f32>() * scale(size)
}
