//! The GPU renderer: draws a picture as triangle meshes.

use std::f32::consts::TAU;

use anyhow::{Result, anyhow};
use carom::Vec2;
use macroquad::models::{Mesh, Vertex, draw_mesh};
use macroquad::text::{Font, TextParams, draw_text_ex, load_ttf_font_from_bytes, measure_text};
use macroquad::window::clear_background;

use crate::picture::{Color, Item, Picture, circle_pieces, font};

/// macroquad drops whatever exceeds 5,000 indices in one mesh.
const MOST_INDICES: usize = 4_800;

pub struct Painter {
    font: Font,
    triangles: Mesh,
}

impl Painter {
    pub fn new() -> Result<Self> {
        Ok(Self {
            font: load_ttf_font_from_bytes(font::bytes()).map_err(|error| anyhow!("{error}"))?,
            triangles: Mesh { vertices: Vec::new(), indices: Vec::new(), texture: None },
        })
    }

    pub fn paint(&mut self, picture: &Picture) {
        self.cache_glyphs(picture);
        clear_background(picture.background.0.into());
        for &(ref item, color) in &picture.items {
            match *item {
                Item::Fan(ref fan) => self.fan(picture.corners(fan), color),
                Item::Circle { center, radius } => {
                    let pieces = circle_pieces(radius);
                    let angles = (0..pieces).map(|piece| TAU * piece as f32 / pieces as f32);
                    let rim = angles.map(|angle| center + Vec2::from_angle(angle) * radius);
                    self.fan(&rim.collect::<Vec<_>>(), color);
                }
                Item::Text { ref text, pen, size } => {
                    self.flush();
                    let style = TextParams {
                        font: Some(&self.font),
                        font_size: size as u16,
                        color: color.0.into(),
                        ..TextParams::default()
                    };
                    draw_text_ex(text, pen.x, pen.y, style);
                }
            }
        }
        self.flush();
    }

    /// A new glyph can make macroquad replace its atlas, which would spoil the text drawn before it.
    fn cache_glyphs(&self, picture: &Picture) {
        for (item, _) in &picture.items {
            if let Item::Text { text, size, .. } = item {
                measure_text(text, Some(&self.font), *size as u16, 1.0);
            }
        }
    }

    fn fan(&mut self, corners: &[Vec2], color: Color) {
        for pair in corners[1..].windows(2) {
            if self.triangles.indices.len() >= MOST_INDICES {
                self.flush();
            }
            let Mesh { vertices, indices, .. } = &mut self.triangles;
            for corner in [corners[0], pair[0], pair[1]] {
                indices.push(vertices.len() as u16);
                vertices.push(Vertex {
                    color: color.0,
                    ..Vertex::new(corner.x, corner.y, 0.0, 0.0, 0.0, macroquad::color::WHITE)
                });
            }
        }
    }

    fn flush(&mut self) {
        if !self.triangles.indices.is_empty() {
            draw_mesh(&self.triangles);
            self.triangles.vertices.clear();
            self.triangles.indices.clear();
        }
    }
}
