//! LDtk's layers, of one room or of several that are joined.
//! Joined layers of one name become one layer, wherever their grids line up.

use std::collections::HashMap;

use carom::{Rect, Vec2};
use carom_text::parse_flag;

use super::definitions::{Definitions, flags};
use super::numbers::{Natural, Real};
use super::{Room, art, fields, schema};
use crate::formats::figure::{Figure, Form, Pair, Transform, rounded};
use crate::model::{
    ArtLayer, Budget, CellsBuilder, Draft, Error, Kind, Layer, LayerKind, Marks, Object, ObjectArt, Result,
    Within, cell_count, layer_place, limits, object_place,
};

/// One room's part of a layer.
struct Piece<'p> {
    room: &'p Room,
    layer: &'p schema::Layer,
    /// The corner of its grid.
    origin: Pair,
    grid: f64,
}

impl Piece<'_> {
    fn is_visible(&self) -> bool {
        let flag = self.layer.visible.as_ref();
        flag.and_then(|flag| flag.as_bool().or_else(|| parse_flag(flag.as_str()?))) != Some(false)
    }

    fn place(&self) -> String {
        format!("{}: {}", self.room.place(), layer_place(&self.layer.identifier))
    }
}

pub(super) fn count_cells(layer: &schema::Layer) -> Result<u64> {
    let (Natural(columns), Natural(rows)) = (layer.columns, layer.rows);
    let cells = cell_count([columns, rows]);
    let place = || format!("{}: {columns} × {rows} cells", layer_place(&layer.identifier));
    limits::LAYER_CELLS.check(cells).within(place)?;
    Ok(if layer.kind == "Entities" { 0 } else { cells })
}

pub(super) fn check_grid(size: f64) -> Result<()> {
    match size {
        1.0..=65_536.0 => Ok(()),
        _ => Err(Error::malformed(format_args!("the grid size {size:?} is not from 1 to 65536"))),
    }
}

pub(super) fn read(
    rooms: &[(&Room, Pair)],
    definitions: &Definitions,
    budget: &mut Budget,
    draft: &mut Draft,
) -> Result<()> {
    draft.art.extend(rooms.iter().filter_map(|&(room, corner)| art::background(room, corner)));
    for pieces in gather(rooms)? {
        let first = &pieces[0];
        let kind = match first.layer.kind.as_str() {
            "IntGrid" => LayerKind::IntGrid,
            "Tiles" => LayerKind::Tiles,
            "AutoLayer" => LayerKind::AutoTiles,
            "Entities" => LayerKind::Objects,
            unknown => {
                draft.warnings.unknown_type(&first.place(), unknown);
                continue;
            }
        };
        budget.layers.spend(1)?;
        let mut layer =
            Layer::new(Marks { name: first.layer.identifier.as_str().into(), ..Marks::default() }, kind);
        layer.is_visible = first.is_visible();
        layer.has_parallax = definitions.style(first.layer).drift != Vec2::ZERO;
        let start = draft.objects.len();
        for piece in &pieces {
            let mut art = piece
                .is_visible()
                .then(|| art::layer(piece.room, piece.layer, piece.origin, draft.layers.len(), definitions));
            if kind == LayerKind::Objects {
                entities(piece, definitions, art.as_mut(), budget, draft).within(|| piece.place())?;
            } else if let Some(art) = &mut art {
                art::add_tiles(piece.layer, definitions, art);
            }
            draft.art.extend(art.filter(|art| !art.is_empty()));
        }
        if kind != LayerKind::Objects {
            let mut builder = CellsBuilder::new(rounded(first.origin), Vec2::splat(first.grid as f32));
            for piece in &pieces {
                cells(piece, first.origin, definitions, budget, &mut builder).within(|| piece.place())?;
            }
            layer.cells = Some(builder.finish(&first.place(), &mut draft.warnings));
        }
        layer.objects = start..draft.objects.len();
        draft.layers.push(layer);
    }
    Ok(())
}

/// The pieces of each layer, from the bottom up. LDtk lists the topmost first.
fn gather<'p>(rooms: &[(&'p Room, Pair)]) -> Result<Vec<Vec<Piece<'p>>>> {
    let (mut layers, mut known) = (Vec::<Vec<_>>::new(), HashMap::new());
    for &(room, [x, y]) in rooms {
        for layer in room.layers().iter().rev() {
            let (origin, Real(grid)) = ([x + layer.offset_x.0, y + layer.offset_y.0], layer.grid_size);
            let piece = Piece { room, layer, origin, grid };
            check_grid(grid).within(|| piece.place())?;
            if origin.iter().any(|origin| origin.abs() > carom::LIMIT.into()) {
                return Err(Error::malformed("its offset is beyond ±1,000,000").within(piece.place()));
            }
            let phase = origin.map(|origin| (origin.rem_euclid(grid) + 0.0).to_bits());
            let lattice = (layer.kind != "Entities").then_some((grid.to_bits(), phase, layer.tileset));
            let index = *known.entry((&layer.identifier, &layer.kind, lattice)).or_insert(layers.len());
            layers.resize_with(layers.len().max(index + 1), Vec::new);
            layers[index].push(piece);
        }
    }
    Ok(layers)
}

fn cells(
    &Piece { layer, origin, grid, .. }: &Piece<'_>,
    layer_origin: Pair,
    definitions: &Definitions,
    budget: &mut Budget,
    builder: &mut CellsBuilder,
) -> Result<()> {
    let [left, top] = [0, 1].map(|axis| ((origin[axis] - layer_origin[axis]) / grid).round() as i64);
    let mut kind =
        |marks: Marks| budget.properties.spend(1 + marks.weight()).map(|()| Kind::new(marks, None));
    if layer.kind == "IntGrid" {
        let values = layer.int_grid_csv.as_deref().unwrap_or_default();
        let (Natural(columns), Natural(rows)) = (layer.columns, layer.rows);
        if values.len() as u64 != count_cells(layer)? {
            return Err(Error::malformed(format_args!(
                "it has {} values for its {columns} × {rows} cells",
                values.len()
            )));
        }
        for (row, y) in values.chunks(columns.max(1) as usize).zip(top..) {
            for (&Natural(value), x) in row.iter().zip(left..).filter(|(value, _)| value.0 != 0) {
                builder.push([x, y], value, || kind(definitions.value(layer, value)))?;
            }
        }
        return Ok(());
    }
    let cell = |tile: &schema::Tile| tile.px.map(|Real(px)| i64::from((px / grid).round() as i32));
    let topmost_first = layer.grid_tiles.iter().chain(&layer.auto_layer_tiles).rev();
    let mut tiles: Vec<_> = topmost_first.map(|tile| (cell(tile), tile.t.0, tile.flips())).collect();
    // Of a stack of tiles, the topmost that has a tag speaks for the cell.
    tiles.sort_by_cached_key(|&([x, y], id, _)| (y, x, !definitions.is_tagged(layer, id)));
    tiles.dedup_by_key(|&mut (cell, ..)| cell);
    tiles.into_iter().try_for_each(|([x, y], id, flips)| {
        // A tile that is larger than its cell lies elsewhere when it is flipped.
        let picture = art::tile_rect(layer, flips, definitions);
        let is_moved = picture != art::tile_rect(layer, [false; 2], definitions);
        let code = if is_moved { id ^ u32::from(flips[0]) << 31 ^ u32::from(flips[1]) << 30 } else { id };
        builder.push([left + x, top + y], code, || {
            let mut kind = kind(definitions.tile(layer, id))?;
            kind.picture = picture;
            Ok(kind)
        })
    })
}

fn entities(
    piece: &Piece<'_>,
    definitions: &Definitions,
    mut art: Option<&mut ArtLayer>,
    budget: &mut Budget,
    draft: &mut Draft,
) -> Result<()> {
    budget.objects.spend(piece.layer.entity_instances.len())?;
    for entity in &piece.layer.entity_instances {
        let (id, class) = (entity.iid.as_deref().unwrap_or_default(), entity.identifier.as_str());
        let size = [entity.width, entity.height].map(|side| side.map_or(piece.grid, |Real(side)| side));
        let corner =
            [0, 1].map(|axis| piece.origin[axis] + entity.px[axis].0 - entity.pivot[axis].0 * size[axis]);
        let frame = match Rect::from_corner(rounded(corner), rounded(size)).validate() {
            Ok(frame) => frame,
            Err(error) => {
                let place = format!("{}: {}", piece.place(), object_place(id, class));
                draft.warnings.left_out(Error::from(error).within(place));
                continue;
            }
        };
        let definition = definitions.entity(entity);
        let is_ellipse = definition.is_some_and(|it| it.render_mode.0.as_deref() == Some("Ellipse"));
        let outline = match size {
            [0.0, 0.0] => frame.min.into(),
            // The editor shows a tile in place of the ellipse.
            _ if is_ellipse && entity.tile.0.is_none() && !size.contains(&0.0) => {
                Figure { form: Form::Ellipse, size }
                    .outline(Transform::IDENTITY.then_move(corner), &mut budget.vertices)
                    .unwrap_or(frame.into())
            }
            _ => frame.into(),
        };
        let mut properties = fields::read(&entity.field_instances, &entity.tags, piece.origin, piece.grid);
        let mut field_definitions = definition.iter().flat_map(|it| it.field_defs.0.iter().flatten());
        if field_definitions.any(|field| field.editor_display_mode.0.as_deref() == Some("PointPathLoop")) {
            properties = properties.inheriting(&flags(["loop".into()]));
        }
        let name = properties.text("name").filter(|name| !name.is_empty()).unwrap_or(class).into();
        let marks = Marks { name, class: class.into(), properties, ..Marks::default() };
        budget.properties.spend(marks.weight())?;
        let path_start = definition.map(|definition| path_start(entity, definition, frame, piece));
        let mut object =
            Object { frame, path_start, ..Object::new(id.into(), marks, draft.layers.len(), outline) };
        if let Some(art) = &mut art {
            let first = art.piece_count();
            art::add_entity(entity, frame.translated(-art.origin), definitions, art);
            object.art = ObjectArt { layer: draft.art.len(), pieces: first..art.piece_count() };
        }
        draft.objects.push(object);
    }
    Ok(())
}

/// The editor draws the line to a point from the pivot's cell, or from the middle of a side that can be resized.
fn path_start(
    entity: &schema::Entity,
    definition: &schema::EntityDefinition,
    frame: Rect,
    piece: &Piece<'_>,
) -> Rect {
    let [[left, right], [top, bottom]] = [0, 1].map(|axis| {
        if [definition.resizable_x, definition.resizable_y][axis].0 == Some(true) {
            return [frame.min, frame.max].map(|corner| <[f32; 2]>::from(corner)[axis]);
        }
        let inside = entity.px[axis].0 - if entity.pivot[axis].0 == 1.0 { 1.0 } else { 0.0 };
        [0.0, 1.0]
            .map(|edge| (piece.origin[axis] + ((inside / piece.grid).trunc() + edge) * piece.grid) as f32)
    });
    Rect::from_corners([left, top], [right, bottom])
}
