//! The software rasteriser, and PNG output.

use std::path::Path;

use anyhow::{Context, Result};
use carom::{Vec2, vec2};
use tiny_skia::{FillRule, Paint, PathBuilder, Pixmap, Transform};

use super::{Color, Item, Picture, font};
use crate::host::output;

pub fn write_png(path: &Path, picture: &Picture) -> Result<()> {
    output::write_file(path, &rasterize(picture)?.encode_png()?)
}

pub fn rasterize(picture: &Picture) -> Result<Pixmap> {
    let size = picture.size;
    let mut pixmap = Pixmap::new(size.x.round() as u32, size.y.round() as u32)
        .with_context(|| format!("cannot draw a picture of {} × {} pixels", size.x, size.y))?;
    pixmap.fill(convert(picture.background.alpha(1.0)));

    // Filled one by one, abutting polygons would let the background through their soft edges.
    let together = |(a, a_color): &(Item, Color), (b, b_color): &(Item, Color)| {
        a_color == b_color && matches!((a, b), (Item::Fan(_), Item::Fan(_)))
    };
    for batch in picture.items.chunk_by(together) {
        let mut path = PathBuilder::new();
        for (item, _) in batch {
            match item {
                Item::Fan(fan) => push_polygon(&mut path, picture.corners(fan)),
                Item::Circle { center, radius } => path.push_circle(center.x, center.y, *radius),
                Item::Text { text, pen, size } => push_text(&mut path, text, *pen, *size),
                Item::Image(stamp) => stamp.draw(&mut pixmap, batch[0].1),
            }
        }
        if let Some(path) = path.finish() {
            let mut paint = Paint::default();
            paint.set_color(convert(batch[0].1));
            let unchanged = Transform::identity();
            pixmap.fill_path(&path, &paint, FillRule::Winding, unchanged, None);
        }
    }
    Ok(pixmap)
}

fn convert(Color([r, g, b, a]): Color) -> tiny_skia::Color {
    tiny_skia::Color::from_rgba8(r, g, b, a)
}

/// Always winds the same way, so that polygons in one path add up where they overlap.
fn push_polygon(path: &mut PathBuilder, corners: &[Vec2]) {
    let (first, rest) = (corners[0], &corners[1..]);
    let turn = |pair: &[Vec2]| (pair[0] - first).perp_dot(pair[1] - first);
    path.move_to(first.x, first.y);
    if rest.windows(2).map(turn).sum::<f32>() >= 0.0 {
        rest.iter().for_each(|p| path.line_to(p.x, p.y));
    } else {
        rest.iter().rev().for_each(|p| path.line_to(p.x, p.y));
    }
    path.close();
}

fn push_text(path: &mut PathBuilder, text: &str, pen: Vec2, size: f32) {
    let scale = font::scale(size);
    let mut tracer = GlyphTracer { path, pen, scale };
    for (glyph, advance) in text.chars().map(font::glyph) {
        font::FACE.outline_glyph(glyph, &mut tracer);
        tracer.pen.x += advance * scale;
    }
}

struct GlyphTracer<'a> {
    path: &'a mut PathBuilder,
    pen: Vec2,
    scale: f32,
}

impl GlyphTracer<'_> {
    fn place(&self, x: f32, y: f32) -> Vec2 {
        self.pen + vec2(x, -y) * self.scale
    }
}

impl ttf_parser::OutlineBuilder for GlyphTracer<'_> {
    fn move_to(&mut self, x: f32, y: f32) {
        let to = self.place(x, y);
        self.path.move_to(to.x, to.y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        let to = self.place(x, y);
        self.path.line_to(to.x, to.y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        let (by, to) = (self.place(x1, y1), self.place(x, y));
        self.path.quad_to(by.x, by.y, to.x, to.y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        let (a, b, to) = (self.place(x1, y1), self.place(x2, y2), self.place(x, y));
        self.path.cubic_to(a.x, a.y, b.x, b.y, to.x, to.y);
    }

    fn close(&mut self) {
        self.path.close();
    }
}

#[cfg(test)]
mod tests {
    use carom::Rect;

    use super::*;

    #[test]
    fn abutting_polygons_of_either_winding_show_no_seam() {
        let mut picture = Picture::new([8.0, 8.0]);
        picture.rect(Rect::from_corners([0.0, 0.0], [3.4, 8.0]), Color::WHITE);
        picture.polygon([[3.4, 0.0], [3.4, 8.0], [8.0, 8.0]], Color::WHITE);
        picture.polygon([[3.4, 0.0], [8.0, 0.0], [8.0, 8.0]], Color::WHITE);
        let pixmap = rasterize(&picture).unwrap();
        assert!(pixmap.data().iter().all(|&channel| channel > 250));
    }
}
