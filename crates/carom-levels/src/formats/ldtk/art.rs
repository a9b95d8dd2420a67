//! How LDtk draws: tiles, the tiles of entities, backgrounds and parallax.

use std::collections::HashMap;

use carom::{Rect, Vec2, vec2};

use super::Room;
use super::definitions::{Definitions, Tileset};
use super::numbers::{Id, Lenient, Real};
use super::schema::{self, Entity, Layer};
use crate::formats::figure::{Pair, rounded};
use crate::model::{ArtLayer, Look, Parallax};

fn vector([Real(x), Real(y)]: [Real; 2]) -> Vec2 {
    rounded([x, y])
}

fn size_of(room: &Room) -> Vec2 {
    vector([room.level.px_wid, room.level.px_hei])
}

pub(super) fn background(room: &Room, corner: Pair) -> Option<ArtLayer> {
    let (texture, place) = (room.background?, room.level.background_place.0.as_ref()?);
    let [x, y, width, height] = place.crop_rect;
    let source = Rect::from_corner(vector([x, y]), vector([width, height]));
    let rect = Rect::from_corner(vector(place.top_left_px), source.size() * vector(place.scale));
    let repeats = room.level.bg_pos.0.as_deref() == Some("Repeat");
    let fills = repeats.then(|| Rect::from_corner(Vec2::ZERO, size_of(room)));
    let mut art = ArtLayer::new(None, rounded(corner));
    art.add(Look { fills, ..Look::still(texture, source, rect) }, 0.0);
    Some(art)
}

/// The art layer for the layer `index`, with nothing in it yet. `origin` is the corner of its grid.
pub(super) fn layer(
    room: &Room,
    layer: &Layer,
    origin: Pair,
    index: usize,
    definitions: &Definitions,
) -> ArtLayer {
    let mut art = ArtLayer::new(Some(index), rounded(origin));
    art.color[3] = layer.opacity.0.map_or(1.0, |Real(opacity)| opacity.clamp(0.0, 1.0) as f32);
    let (style, corner) = (definitions.style(layer), art.origin - vector([layer.offset_x, layer.offset_y]));
    art.parallax = match style.drift {
        drift if drift == Vec2::ZERO => Parallax::NONE,
        drift if style.scales => Parallax { origin: corner, drift, scale: (1.0 - drift.x).max(0.01) },
        drift => Parallax { origin: corner + size_of(room) / 2.0, drift, scale: 1.0 },
    };
    art
}

/// Where a tile of a layer is drawn, from its cell's corner. It is flipped about the middle of its cell.
pub(super) fn tile_rect(layer: &Layer, flips: [bool; 2], definitions: &Definitions) -> Option<Rect> {
    let (size, grid) = (definitions.tileset(layer.tileset?)?.grid?, layer.grid_size.0 as f32);
    // The place of an auto-layer's tile already allows for the pivot.
    let pivot = if layer.kind == "Tiles" { definitions.style(layer).pivot } else { Vec2::ZERO };
    let along = |pivot: f32, is_flipped: bool| (grid - size) * if is_flipped { 1.0 - pivot } else { pivot };
    Some(Rect::from_corner([along(pivot.x, flips[0]), along(pivot.y, flips[1])], [size; 2]))
}

pub(super) fn add_tiles(layer: &Layer, definitions: &Definitions, art: &mut ArtLayer) {
    let tileset = layer.tileset.and_then(|uid| definitions.tileset(uid));
    let Some(&Tileset { texture: Some(texture), .. }) = tileset else { return };
    let mut looks = HashMap::new();
    for tile in layer.grid_tiles.iter().chain(&layer.auto_layer_tiles) {
        let Some(corner) = tile.src.0.map(vector) else { continue };
        let opacity = tile.a.0.map_or(1.0, |Real(opacity)| opacity.clamp(0.0, 1.0) as f32);
        let flips = tile.flips();
        let look =
            looks.entry(([corner.x, corner.y, opacity].map(f32::to_bits), flips)).or_insert_with(|| {
                let rect = tile_rect(layer, flips, definitions)?;
                art.add_look(Look {
                    flips,
                    opacity,
                    ..Look::still(texture, Rect::from_corner(corner, rect.size()), rect)
                })
            });
        if let Some(look) = *look {
            art.place(look, vector(tile.px), 0.0);
        }
    }
}

/// `frame` is the entity's box, from the origin of `art`.
pub(super) fn add_entity(entity: &Entity, frame: Rect, definitions: &Definitions, art: &mut ArtLayer) {
    let Some((texture, source)) = entity.tile.0.as_ref().and_then(|tile| tile_source(tile, definitions))
    else {
        return;
    };
    let (definition, pivot, own) = (definitions.entity(entity), vector(entity.pivot), source.size());
    let opacity =
        definition.and_then(|it| it.tile_opacity.0).map_or(1.0, |Real(it)| it.clamp(0.0, 1.0) as f32);
    let mut show =
        |source, rect, fills| art.add(Look { opacity, fills, ..Look::still(texture, source, rect) }, 0.0);
    let about_pivot =
        |outer: Rect, size: Vec2| Rect::from_corner(outer.min + (outer.size() - size) * pivot, size);
    let scale = vec2(frame.width() / own.x, frame.height() / own.y);
    let mut cropped = |scale: f32| {
        let part = own.min(frame.size() / scale);
        show(about_pivot(source, part), about_pivot(frame, part * scale), None);
    };
    match definition.and_then(|definition| definition.tile_render_mode.0.as_deref()) {
        Some("Cover") => cropped(scale.x.max(scale.y)),
        Some("FullSizeCropped" | "Crop") => cropped(1.0),
        Some("FullSizeUncropped") => show(source, about_pivot(frame, own), None),
        Some("Stretch") => show(source, frame, None),
        Some("Repeat") => show(source, Rect::from_corner(frame.min, own), Some(frame)),
        Some("NineSlice") => {
            let borders = definition.and_then(|definition| definition.nine_slice_borders.0);
            let [top, right, bottom, left] = borders.unwrap_or_default();
            let cuts =
                |Rect { min, max }| [min, min + vector([left, top]), max - vector([right, bottom]), max];
            for slice in 0..9 {
                let (column, row) = (slice % 3, slice / 3);
                let [source, area] = [cuts(source), cuts(frame)].map(|cuts| Rect {
                    min: vec2(cuts[column].x, cuts[row].y),
                    max: vec2(cuts[column + 1].x, cuts[row + 1].y),
                });
                show(source, Rect::from_corner(area.min, source.size()), Some(area));
            }
        }
        _ => show(source, about_pivot(frame, own * scale.x.min(scale.y)), None),
    }
}

/// Before version 1.0 the rectangle was one list.
fn tile_source(tile: &schema::TileRect, definitions: &Definitions) -> Option<(usize, Rect)> {
    let [x, y, width, height] = tile.src_rect.unwrap_or([tile.x, tile.y, tile.w, tile.h]);
    let texture = definitions.tileset(tile.tileset_uid)?.texture?;
    Some((texture, Rect::from_corner(vector([x, y]), vector([width, height]))))
}

impl schema::Tile {
    pub(super) fn flips(&self) -> [bool; 2] {
        let Lenient(bits) = self.f;
        [1, 2].map(|bit| bits.is_some_and(|Id(bits)| bits & bit != 0))
    }
}
