//! What a game needs to draw a level: its textures, and the parts of them to put on the screen.

use std::f32::consts::FRAC_PI_2;
use std::path::PathBuf;

use carom::{Rect, Vec2, vec2};

/// An image that a level's art is cut from. It has not been decoded, and may be missing.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Texture {
    /// Its file, as in [`Level::images`](crate::Level::images).
    pub path: PathBuf,
    /// The red, green and blue of a colour that stands for transparent in it.
    pub color_key: Option<[u8; 3]>,
}

/// A part of a texture, and where it goes: stretch `source` over `rect`, flip it, then turn it about its centre.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sprite {
    /// An index in [`Level::textures`](crate::Level::textures).
    pub texture: usize,
    /// The part of the texture, in its pixels.
    pub source: Rect,
    /// Its place in the level, before it is turned.
    pub rect: Rect,
    /// Whether its left and right are swapped.
    pub flip_x: bool,
    /// Whether its top and bottom are swapped.
    pub flip_y: bool,
    /// Clockwise, in radians.
    pub rotation: f32,
    /// What to multiply its red, green, blue and alpha by, out of 255: its tint and its opacity.
    pub color: [u8; 4],
    /// An index in [`Level::layers`](crate::Level::layers). The background of an LDtk level has none.
    pub layer: Option<usize>,
    /// The one of [`Level::things`](crate::Level::things) that it shows, which a game may have moved or removed.
    pub thing: Option<usize>,
}

impl Sprite {
    /// Where the top left, top right, bottom right and bottom left of `source` go. Tiles that adjoin have
    /// the very same corners, however they are flipped.
    pub fn corners(&self) -> [Vec2; 4] {
        let mut corners = turned(self.rect, self.rotation);
        if self.flip_x {
            corners = [1, 0, 3, 2].map(|corner| corners[corner]);
        }
        if self.flip_y {
            corners.reverse();
        }
        corners
    }
}

/// The corners of a box, clockwise from the top left, once it is turned about its centre.
pub(super) fn turned(rect: Rect, rotation: f32) -> [Vec2; 4] {
    let corners = |Rect { min, max }| [min, vec2(max.x, min.y), max, vec2(min.x, max.y)];
    let quarters = (rotation / FRAC_PI_2).round();
    if (rotation - quarters * FRAC_PI_2).abs() > 1e-6 {
        return corners(rect).map(|corner| rect.center() + (corner - rect.center()).rotate_angle(rotation));
    }
    let quarters = quarters.rem_euclid(4.0) as usize;
    let excess = if quarters % 2 == 1 { (rect.width() - rect.height()) / 2.0 } else { 0.0 };
    // The sides of a square far from the origin differ by their rounding.
    let inset = if excess.abs() < rect.width() / 256.0 { Vec2::ZERO } else { vec2(excess, -excess) };
    let mut corners = corners(Rect { min: rect.min + inset, max: rect.max - inset });
    corners.rotate_left(quarters);
    corners
}
