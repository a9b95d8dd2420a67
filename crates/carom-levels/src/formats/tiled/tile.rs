//! A tile as a cell or an object uses it: its flips, and where its picture and its collision shapes go.

use std::cell::OnceCell;
use std::rc::Rc;
use std::sync::Arc;

use carom::{Outline, Rect, Vec2};
use carom_text::quoted;

use super::art::Image;
use super::tileset::Tileset;
use crate::formats::figure::{Figure, Pair, Transform, rounded};
use crate::io::ReadContext;
use crate::model::{Error, Frame, Kind, LONGEST_REACH, Look, MarkedShape, Marks, Result};

const FLIPPED_ACROSS: u32 = 1 << 31;
const FLIPPED_DOWN: u32 = 1 << 30;
const FLIPPED_DIAGONALLY: u32 = 1 << 29;

#[derive(Clone, Default)]
pub(super) struct Tile {
    /// Without the defaults of its class, which all else outranks.
    pub marks: Marks,
    pub size: Pair,
    /// In a collection of images.
    pub image: Option<Image>,
    /// The corner of its part of that image, if it is not all of it.
    pub crop: Option<Pair>,
    /// Collision shapes, and their way into the tile's image.
    pub shapes: Vec<(Figure, Transform)>,
    /// The marks of each shape, if any is marked.
    pub shape_marks: Vec<Marks>,
    /// The tiles that it shows in turn, each for some milliseconds.
    pub animation: Vec<(u32, u64)>,
    pub changes_shape: bool,
    pub frames: OnceCell<Arc<[Frame]>>,
}

/// A tile with its flips.
#[derive(Clone)]
pub(super) struct TileUse {
    pub tileset: Rc<Tileset>,
    pub id: u32,
    pub flags: u32,
}

impl TileUse {
    pub fn tile(&self) -> &Tile {
        self.tileset.tile(self.id)
    }

    /// The way from its image to a box of `size` at the origin. A diagonal flip comes after the scaling,
    /// and keeps the bottom left corner in place.
    pub fn placement(&self, size @ [width, height]: Pair) -> Transform {
        let own = self.tile().size;
        let mut scale = [width / own[0], height / own[1]];
        if self.tileset.keeps_aspect {
            let least = if scale[0].abs() < scale[1].abs() { scale[0] } else { scale[1] };
            scale = scale.map(|scale| least.copysign(scale));
        }
        let mut center = [0, 1].map(|axis| size[axis] / 2.0 + self.tileset.offset[axis] * scale[axis]);
        let mut to = Transform::IDENTITY.then_move(own.map(|side| -side / 2.0)).then_scale(scale);
        if self.flags & FLIPPED_DIAGONALLY != 0 {
            to = to.then(Transform::TRANSPOSE);
            center = center.map(|along| along + (height - width) / 2.0);
        }
        let mirror =
            [FLIPPED_ACROSS, FLIPPED_DOWN].map(|flag| if self.flags & flag == 0 { 1.0 } else { -1.0 });
        to.then_scale(mirror).then_move(center)
    }

    /// Its picture, where `to` takes its image.
    pub fn look(&self, to: Transform, reading: &mut ReadContext<'_>) -> Option<Look> {
        let (tile, tileset) = (self.tile(), &self.tileset);
        let frames = if tile.animation.is_empty() {
            [tileset.frame(self.id, reading)?].into()
        } else {
            Arc::clone(tile.frames.get_or_init(|| {
                let mut until = 0;
                let frames = tile.animation.iter().filter_map(|&(id, duration)| {
                    until += duration;
                    Some(Frame { until, ..tileset.frame(id, reading)? })
                });
                frames.collect()
            }))
        };
        (!frames.is_empty()).then(|| to.look(frames, tile.size))
    }

    /// Its collision shapes as one outline, and one by one if they are marked. `to` places its image.
    pub fn shapes(
        &self,
        to: Transform,
        reading: &mut ReadContext<'_>,
    ) -> Result<(Option<Outline>, Arc<[MarkedShape]>)> {
        let (tile, mut parts, mut marked) = (self.tile(), Vec::new(), Vec::new());
        for (index, (figure, within_tile)) in tile.shapes.iter().enumerate() {
            let outline = figure.outline(within_tile.then(to), &mut reading.budget.vertices);
            let Some(outline) = reading.tolerate(outline, || shape_place(&self.tileset.name, self.id))?
            else {
                continue;
            };
            parts.extend_from_slice(outline.parts());
            if let Some(marks) = tile.shape_marks.get(index) {
                reading.budget.properties.spend(1 + marks.weight())?;
                marked.push(MarkedShape { marks: marks.clone(), outline });
            }
        }
        Ok((Outline::from_parts(parts).ok(), marked.into()))
    }

    /// The way from its image to a cell at the origin. It stands on the cell's bottom left corner.
    pub fn in_cell(&self, cell: Pair) -> Transform {
        let size = if self.tileset.fits_grid { cell } else { self.tile().size };
        self.placement(size).then_move([0.0, cell[1] - size[1]])
    }

    /// What a cell that holds it is, given its marks.
    pub fn kind(&self, marks: Marks, cell: Pair, reading: &mut ReadContext<'_>) -> Result<Kind> {
        let to = self.in_cell(cell);
        let (outline, shapes) = self.shapes(to, reading)?;
        let outline = outline.map(|outline| within_reach(outline, rounded(cell))).transpose();
        let outline = reading.tolerate(outline, || shape_place(&self.tileset.name, self.id))?.flatten();
        reading.budget.properties.spend(1 + marks.weight())?;
        let mut kind = Kind::new(marks, outline);
        kind.shapes = if kind.outline.is_some() { shapes } else { Arc::default() };
        kind.picture = Some(Rect::from_corners(to.place([0.0, 0.0]), to.place(self.tile().size)));
        kind.changes_shape = self.tile().changes_shape;
        Ok(kind)
    }
}

fn within_reach(outline: Outline, cell: Vec2) -> Result<Outline> {
    let reach = Rect::from_corners(cell * -LONGEST_REACH, cell * LONGEST_REACH);
    if reach.union(outline.bounds()) == reach {
        Ok(outline)
    } else {
        Err(Error::malformed(format_args!("it reaches over {LONGEST_REACH} cells from its own")))
    }
}

pub(super) fn shape_place(tileset: &str, tile: u32) -> String {
    format!("tileset {}: a collision shape of tile {tile}", quoted(tileset))
}
