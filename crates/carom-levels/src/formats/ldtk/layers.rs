//! LDtk's layers, of one room or of several that are joined.
//! Joined layers of one name become one layer, wherever their grids line up.

use std::collections::HashMap;

use carom::{Rect, Vec2};
use carom_text::parse_flag;

use super::definitions::Definitions;
use super::numbers::{Natural, Real};
use super::{Room, fields, schema};
use crate::formats::figure::{Pair, rounded};
use crate::model::{
    Budget, CellsBuilder, Draft, Error, Kind, Layer, LayerKind, Marks, Object, Result, Within, cell_count,
    layer_place, limits, object_place,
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
        layer.is_visible = first
            .layer
            .visible
            .as_ref()
            .and_then(|flag| flag.as_bool().or_else(|| parse_flag(flag.as_str()?)))
            != Some(false);
        layer.has_parallax = definitions.has_parallax(first.layer);
        let start = draft.objects.len();
        if kind == LayerKind::Objects {
            pieces.iter().try_for_each(|piece| entities(piece, budget, draft).within(|| piece.place()))?;
        } else {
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
    let mut tiles: Vec<_> = topmost_first.map(|tile| (cell(tile), tile.t.0)).collect();
    // Of a stack of tiles, the topmost that has a tag speaks for the cell.
    tiles.sort_by_cached_key(|&([x, y], id)| (y, x, !definitions.is_tagged(layer, id)));
    tiles.dedup_by_key(|&mut (cell, _)| cell);
    tiles.into_iter().try_for_each(|([x, y], id)| {
        builder.push([left + x, top + y], id, || kind(definitions.tile(layer, id)))
    })
}

fn entities(piece: &Piece<'_>, budget: &mut Budget, draft: &mut Draft) -> Result<()> {
    budget.objects.spend(piece.layer.entity_instances.len())?;
    for entity in &piece.layer.entity_instances {
        let (id, class) = (entity.iid.as_deref().unwrap_or_default(), entity.identifier.as_str());
        let size = [entity.width, entity.height].map(|side| side.map_or(piece.grid, |Real(side)| side));
        let corner =
            [0, 1].map(|axis| piece.origin[axis] + entity.px[axis].0 - entity.pivot[axis].0 * size[axis]);
        let outline = match Rect::from_corner(rounded(corner), rounded(size)).validate() {
            Ok(rect) if size == [0.0, 0.0] => rect.min.into(),
            Ok(rect) => rect.into(),
            Err(error) => {
                let place = format!("{}: {}", piece.place(), object_place(id, class));
                draft.warnings.left_out(Error::from(error).within(place));
                continue;
            }
        };
        let properties = fields::read(&entity.field_instances, &entity.tags, piece.origin, piece.grid);
        let name = properties.text("name").filter(|name| !name.is_empty()).unwrap_or(class).into();
        let marks = Marks { name, class: class.into(), properties, ..Marks::default() };
        budget.properties.spend(marks.weight())?;
        draft.objects.push(Object::new(id.into(), marks, draft.layers.len(), outline));
    }
    Ok(())
}
