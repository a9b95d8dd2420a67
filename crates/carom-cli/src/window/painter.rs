//! The GPU renderer: draws a picture as triangle meshes.

use std::collections::HashMap;
use std::f32::consts::TAU;
use std::sync::{Arc, Weak};

use anyhow::{Result, anyhow};
use carom::Vec2;
use macroquad::models::{Mesh, Vertex, draw_mesh};
use macroquad::text::{Font, TextParams, draw_text_ex, load_ttf_font_from_bytes, measure_text};
use macroquad::texture::{FilterMode, Texture2D};
use macroquad::window::{clear_background, screen_dpi_scale};

use crate::picture::{Color, Image, Item, Picture, Stamp, circle_pieces, corners, font};

/// macroquad drops whatever exceeds 5,000 indices in one mesh.
const MOST_INDICES: usize = 4_800;
/// Of a pixel of an image. Rounding must not take a sample into the next tile of a sheet.
const SOURCE_MARGIN: f32 = 1.0 / 128.0;

pub struct Painter {
    font: Font,
    triangles: Mesh,
    /// By the address of their image, which the weak pointer keeps from being used again.
    textures: HashMap<*const Image, (Weak<Image>, Texture2D)>,
}

impl Painter {
    pub fn new() -> Result<Self> {
        Ok(Self {
            font: load_ttf_font_from_bytes(font::bytes()).map_err(|error| anyhow!("{error}"))?,
            triangles: Mesh { vertices: Vec::new(), indices: Vec::new(), texture: None },
            textures: HashMap::new(),
        })
    }

    pub fn paint(&mut self, picture: &Picture) {
        self.cache_glyphs(picture);
        self.textures.retain(|_, (image, _)| image.strong_count() > 0);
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
                Item::Image(ref stamp) => self.stamp(stamp, color),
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
            self.triangle(None, [corners[0], pair[0], pair[1]].map(|corner| (corner, Vec2::ZERO)), color);
        }
    }

    fn stamp(&mut self, stamp: &Stamp, tint: Color) {
        let Image { size: [width, height], ref bytes } = *stamp.image;
        let (_, texture) = self.textures.entry(Arc::as_ptr(&stamp.image)).or_insert_with(|| {
            let texture = Texture2D::from_rgba8(width as u16, height as u16, bytes);
            texture.set_filter(FilterMode::Nearest);
            (Arc::downgrade(&stamp.image), texture)
        });
        let (texture, places) = (texture.weak_clone(), stamp.snapped(screen_dpi_scale()));
        let shares = corners(stamp.source.expanded(-SOURCE_MARGIN))
            .map(|at| carom::vec2(at.x / width as f32, at.y / height as f32));
        for half in [[0, 1, 2], [0, 2, 3]] {
            self.triangle(Some(&texture), half.map(|corner| (places[corner], shares[corner])), tint);
        }
    }

    /// Each corner comes with its place in the texture.
    fn triangle(&mut self, texture: Option<&Texture2D>, corners: [(Vec2, Vec2); 3], color: Color) {
        if self.triangles.indices.len() >= MOST_INDICES || self.triangles.texture.as_ref() != texture {
            self.flush();
            self.triangles.texture = texture.cloned();
        }
        let Mesh { vertices, indices, .. } = &mut self.triangles;
        for (at, share) in corners {
            indices.push(vertices.len() as u16);
            vertices.push(Vertex {
                color: color.0,
                ..Vertex::new(at.x, at.y, 0.0, share.x, share.y, macroquad::color::WHITE)
            });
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
