//! Tiled's tilesets: gid lookup, flip flags and tile collision shapes.

use std::collections::BTreeMap;
use std::rc::Rc;

use carom::{Outline, Rect, Vec2};
use carom_text::quoted;

use super::{Reader, class_of};
use crate::formats::document::Node;
use crate::formats::figure::{Figure, Pair, Transform, rounded};
use crate::io::{ReadContext, files};
use crate::model::{Error, Kind, Marks, Result, Within, limits, without_flags};

const FLIPPED_ACROSS: u32 = 1 << 31;
const FLIPPED_DOWN: u32 = 1 << 30;
const FLIPPED_DIAGONALLY: u32 = 1 << 29;

pub(super) struct Tileset {
    name: String,
    /// Unknown in old files that give neither a count nor the size of their image.
    count: Option<u64>,
    offset: Pair,
    /// The point of a tile object that its position gives, as shares of its size.
    pub anchor: Pair,
    fits_grid: bool,
    keeps_aspect: bool,
    tiles: BTreeMap<u32, Tile>,
    /// Stands for each tile that has nothing of its own.
    plain: Tile,
}

#[derive(Clone)]
struct Tile {
    marks: Marks,
    size: Pair,
    /// Collision shapes, and their way into the tile's image.
    shapes: Vec<(Figure, Transform)>,
}

/// The tilesets of a map or template, each with its first gid, in order.
#[derive(Default)]
pub(super) struct Tilesets(Vec<(u32, Rc<Tileset>)>);

/// A tile with its flips.
#[derive(Clone)]
pub(super) struct TileUse {
    pub tileset: Rc<Tileset>,
    id: u32,
    flags: u32,
}

impl Tilesets {
    pub fn find(&self, gid: u32) -> Result<TileUse> {
        let plain = without_flags(gid);
        let Some((first, tileset)) = self.0[..self.0.partition_point(|&(first, _)| first <= plain)].last()
        else {
            return Err(Error::malformed(format_args!("no tileset has the gid {plain}")));
        };
        let id = plain - first;
        match tileset.count {
            Some(count) if u64::from(id) >= count && !tileset.tiles.contains_key(&id) => {
                Err(Error::malformed(format_args!(
                    "no tileset has the gid {plain}: {} starts at {first} and has {count} tiles",
                    quoted(&tileset.name)
                )))
            }
            _ => Ok(TileUse { tileset: tileset.clone(), id, flags: gid - plain }),
        }
    }

    /// A template numbers its tileset in its own way, and selectors go by the map's numbers.
    pub fn gid_of(&self, tile: &TileUse) -> Option<u32> {
        let (first, _) = self.0.iter().find(|(_, tileset)| Rc::ptr_eq(tileset, &tile.tileset))?;
        first.checked_add(tile.id)
    }

    /// What a cell with this gid holds. The tile's image stands on the cell's bottom-left corner.
    pub fn cell_kind(&self, gid: u32, cell: Pair, reading: &mut ReadContext<'_>) -> Result<Kind> {
        let tile = self.find(gid)?;
        let size = if tile.tileset.fits_grid { cell } else { tile.size() };
        let outline = tile.outline(size, Transform::IDENTITY.then_move([0.0, cell[1] - size[1]]), reading)?;
        let outline = outline.map(|outline| within_reach(outline, rounded(cell))).transpose();
        let outline = reading.tolerate(outline, || shape_place(&tile.tileset.name, tile.id))?.flatten();
        reading.budget.properties.spend(1 + tile.marks().weight())?;
        Ok(Kind::new(Marks { number: Some(without_flags(gid)), ..tile.marks().clone() }, outline))
    }
}

impl TileUse {
    fn tile(&self) -> &Tile {
        self.tileset.tiles.get(&self.id).unwrap_or(&self.tileset.plain)
    }

    pub fn marks(&self) -> &Marks {
        &self.tile().marks
    }

    /// The size of its image once flipped.
    pub fn size(&self) -> Pair {
        let [width, height] = self.tile().size;
        if self.flags & FLIPPED_DIAGONALLY == 0 { [width, height] } else { [height, width] }
    }

    /// The tileset's drawing offset, which grows with the tile.
    pub fn offset(&self, size: Pair) -> Pair {
        [0, 1].map(|axis| self.tileset.offset[axis] * size[axis] / self.size()[axis])
    }

    /// Its collision shapes, if it has any, when it is drawn in a box of `size` that `to` places.
    pub fn outline(
        &self,
        size: Pair,
        to: Transform,
        reading: &mut ReadContext<'_>,
    ) -> Result<Option<Outline>> {
        let own @ [width, height] = self.size();
        let mut flip =
            if self.flags & FLIPPED_DIAGONALLY == 0 { Transform::IDENTITY } else { Transform::TRANSPOSE };
        if self.flags & FLIPPED_ACROSS != 0 {
            flip = flip.then_scale([-1.0, 1.0]).then_move([width, 0.0]);
        }
        if self.flags & FLIPPED_DOWN != 0 {
            flip = flip.then_scale([1.0, -1.0]).then_move([0.0, height]);
        }
        let mut scale = [size[0] / width, size[1] / height];
        if self.tileset.keeps_aspect {
            scale = [if scale[0] < scale[1] { scale[0] } else { scale[1] }; 2];
        }
        let margin = [0, 1].map(|axis| (size[axis] - own[axis] * scale[axis]) / 2.0);
        let to = flip.then_scale(scale).then_move(margin).then_move(self.offset(size)).then(to);

        let mut parts = Vec::new();
        for (figure, within_tile) in &self.tile().shapes {
            let outline = figure.outline(within_tile.then(to), &mut reading.budget.vertices);
            if let Some(outline) = reading.tolerate(outline, || shape_place(&self.tileset.name, self.id))? {
                parts.extend_from_slice(outline.parts());
            }
        }
        Ok(Outline::from_parts(parts).ok())
    }
}

/// A tile grid looks only so far from a cell for its shapes.
fn within_reach(outline: Outline, cell: Vec2) -> Result<Outline> {
    let reach = Rect::from_corners(cell * -60.0, cell * 60.0);
    if reach.union(outline.bounds()) == reach {
        Ok(outline)
    } else {
        Err(Error::malformed("it reaches over 60 cells from its own"))
    }
}

fn shape_place(tileset: &str, tile: u32) -> String {
    format!("tileset {}: a collision shape of tile {tile}", quoted(tileset))
}

impl Reader<'_, '_> {
    /// The tilesets that a map or template in the file `path` lists.
    pub(super) fn tilesets(&mut self, owner: &Node<'_>, path: &str) -> Result<Tilesets> {
        let mut tilesets = Vec::new();
        for entry in owner.items("tilesets", "tileset") {
            limits::TILESETS.check(tilesets.len() + 1)?;
            let source = entry.text("source");
            let place =
                || format!("tileset {}", quoted(if source.is_empty() { entry.text("name") } else { source }));
            let tileset = match source {
                "" => self.tileset(entry, path).map(Rc::new),
                _ => self.external_tileset(files::join(path, source)),
            };
            tilesets.push((entry.integer("firstgid").within(place)?.unwrap_or(1), tileset.within(place)?));
        }
        tilesets.sort_by_key(|&(first, _)| first);
        Ok(Tilesets(tilesets))
    }

    fn external_tileset(&mut self, path: String) -> Result<Rc<Tileset>> {
        if let Some(known) = self.tilesets.get(&path) {
            return Ok(known.clone());
        }
        let tileset = self.follow(&path, |reader, tag, root, path| match tag {
            "tileset" | "" if root.get("tilewidth").is_some() => reader.tileset(root, path),
            _ => Err(Error::malformed("it is not a Tiled tileset")),
        })?;
        Ok(self.tilesets.entry(path).or_insert(Rc::new(tileset)).clone())
    }

    fn tileset(&mut self, node: &Node<'_>, path: &str) -> Result<Tileset> {
        let name = node.text("name");
        let size = size_or([node.integer("tilewidth")?, node.integer("tileheight")?], [1.0, 1.0]);
        let plain = Tile { marks: Marks::default(), size, shapes: Vec::new() };
        self.reading.note_image(path, image_source(node));
        let mut tiles = BTreeMap::new();
        // Before version 1.2, JSON had tables keyed by tile id, and a separate one for properties.
        let keyed =
            |key| node.child(key).entries().iter().filter_map(|(id, tile)| Some((id.parse().ok()?, tile)));
        let listed = node
            .items("tiles", "tile")
            .map(|tile| tile.required("id").within(|| "a tile").map(|id| (id, tile)));
        for entry in listed.chain(keyed("tiles").map(Ok)) {
            let (id, tile) = entry?;
            tiles.insert(id, self.tile(tile, id, name, size, path).within(|| format!("tile {id}"))?);
        }
        let types: BTreeMap<u32, _> = keyed("tilepropertytypes").collect();
        for (id, table) in keyed("tileproperties") {
            let place = || format!("tileset {}: tile {id}", quoted(name));
            let properties = self.property_table(table, types.get(&id).unwrap_or(&&Node::Null), &place);
            tiles.entry(id).or_insert_with(|| plain.clone()).marks.properties = properties;
        }
        Ok(Tileset {
            name: name.to_owned(),
            count: node.integer("tilecount")?.filter(|&count| count > 0).max(tiles_in_image(node, size)?),
            offset: node.child("tileoffset").pair(["x", "y"], [0.0, 0.0])?,
            anchor: anchor(node.text("objectalignment")),
            fits_grid: node.text("tilerendersize") == "grid",
            keeps_aspect: node.text("fillmode") == "preserve-aspect-fit",
            tiles,
            plain,
        })
    }

    fn tile(&mut self, node: &Node<'_>, id: u32, tileset: &str, size: Pair, path: &str) -> Result<Tile> {
        let (source, [width, height]) = (image_source(node), image_size(node)?);
        self.reading.note_image(path, source);
        let size = size_or([node.integer("width")?.or(width), node.integer("height")?.or(height)], size);
        let own = self.marks(node, class_of(node), &|| format!("tileset {}: tile {id}", quoted(tileset)));
        let mut marks = Marks { source: files::file_stem(source).into(), ..own };
        let mut drawn = Vec::new();
        for object in node.child("objectgroup").items("objects", "object") {
            let shape = self.template_of(object, &Tilesets::default(), path, &|| shape_place(tileset, id));
            drawn.extend(self.reading.tolerate(shape, || shape_place(tileset, id))?);
        }
        // People also mark a tile by marking its only shape.
        if let [only] = drawn.as_slice() {
            marks = marks.inheriting(&only.marks);
        }
        let shapes = drawn.iter().map(|shape| (shape.figure.clone(), shape.placement([0.0, 0.0])));
        Ok(Tile { marks, size, shapes: shapes.filter(|(figure, _)| !figure.is_point()).collect() })
    }
}

fn size_or(given: [Option<u32>; 2], otherwise: Pair) -> Pair {
    [0, 1].map(|axis| given[axis].filter(|&side| side > 0).map_or(otherwise[axis], f64::from))
}

/// The path of the image of a tileset, tile or image layer.
pub(super) fn image_source<'n>(owner: &'n Node<'_>) -> &'n str {
    match owner.get("image") {
        Some(image @ Node::Map(_)) => image.text("source"),
        _ => owner.text("image"),
    }
}

fn image_size(owner: &Node<'_>) -> Result<[Option<u32>; 2]> {
    let side = |node: &Node<'_>, key| {
        Ok::<_, Error>(node.integer::<i64>(key)?.and_then(|side| u32::try_from(side).ok()))
    };
    Ok(match owner.get("image") {
        Some(image @ Node::Map(_)) => [side(image, "width")?, side(image, "height")?],
        _ => [side(owner, "imagewidth")?, side(owner, "imageheight")?],
    })
}

fn tiles_in_image(tileset: &Node<'_>, tile: Pair) -> Result<Option<u64>> {
    let [Some(width @ 1..), Some(height @ 1..)] = image_size(tileset)? else { return Ok(None) };
    let [margin, spacing] = tileset.pair(["margin", "spacing"], [0.0, 0.0])?;
    let along = |side: u32, tile: f64| ((f64::from(side) - margin + spacing) / (tile + spacing)) as u64;
    Ok(Some(along(width, tile[0]).saturating_mul(along(height, tile[1]))))
}

fn anchor(alignment: &str) -> Pair {
    match alignment {
        "topleft" => [0.0, 0.0],
        "top" => [0.5, 0.0],
        "topright" => [1.0, 0.0],
        "left" => [0.0, 0.5],
        "center" => [0.5, 0.5],
        "right" => [1.0, 0.5],
        "bottom" => [0.5, 1.0],
        "bottomright" => [1.0, 1.0],
        _ => [0.0, 1.0],
    }
}
