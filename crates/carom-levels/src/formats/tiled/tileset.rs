//! Tiled's tilesets, and the lookup of a tile by its gid.

use std::collections::BTreeMap;
use std::rc::Rc;

use carom::Rect;
use carom_text::quoted;

use super::art::{Image, image_size, image_source, lenient};
use super::tile::{Tile, TileUse, shape_place};
use super::{Reader, class_of};
use crate::formats::document::Node;
use crate::formats::figure::{Pair, rounded};
use crate::io::{ReadContext, files};
use crate::model::{Error, ErrorKind, Frame, Marks, Result, WarningKind, Within, limits, without_flags};

pub(super) struct Tileset {
    pub name: String,
    /// As saved, which goes stale when the image grows. Old files give neither a count nor the size of their image.
    count: Option<u64>,
    /// The one image that its tiles are cut from, unless each has its own.
    sheet: Option<Image>,
    columns: f64,
    margin: f64,
    spacing: f64,
    pub offset: Pair,
    /// The point of a tile object that its position gives, as shares of its size.
    pub anchor: Pair,
    pub fits_grid: bool,
    pub keeps_aspect: bool,
    tiles: BTreeMap<u32, Tile>,
    /// Stands for each tile that has nothing of its own.
    plain: Tile,
}

impl Tileset {
    pub fn tile(&self, id: u32) -> &Tile {
        self.tiles.get(&id).unwrap_or(&self.plain)
    }

    /// The columns and rows of tiles in a sheet of this size.
    fn grid(&self, sheet: Pair) -> [u64; 2] {
        let pitch = self.plain.size.map(|side| side + self.spacing);
        [0, 1].map(|axis| ((sheet[axis] - self.margin + self.spacing) / pitch[axis]) as u64)
    }

    fn tiles_in(&self, sheet: Pair) -> u64 {
        let [columns, rows] = self.grid(sheet);
        columns.saturating_mul(rows)
    }

    /// The image of a tile and its part of it. Like Tiled, this goes by the size that the image has now.
    pub fn frame(&self, id: u32, reading: &mut ReadContext<'_>) -> Option<Frame> {
        let tile = self.tile(id);
        let image = tile.image.as_ref().or(self.sheet.as_ref())?;
        let texture = reading.texture(&image.name);
        let (corner, size) = match (&tile.image, tile.crop) {
            (Some(_), Some(corner)) => (corner, tile.size),
            (Some(_), None) => ([0.0; 2], texture.size.unwrap_or(tile.size)),
            (None, _) => {
                let columns =
                    texture.size.or(image.size).map_or(self.columns as u64, |size| self.grid(size)[0]);
                let place = [u64::from(id) % columns.max(1), u64::from(id) / columns.max(1)];
                (
                    [0, 1].map(|axis| self.margin + place[axis] as f64 * (tile.size[axis] + self.spacing)),
                    tile.size,
                )
            }
        };
        Some(Frame {
            texture: texture.number,
            source: Rect::from_corner(rounded(corner), rounded(size)),
            until: 0,
        })
    }
}

/// The tilesets of a map or template, each with its first gid, in order. One that cannot be read is
/// a fault only once a tile of it is used.
#[derive(Default)]
pub(super) struct Tilesets(Vec<(u32, Result<Rc<Tileset>>)>);

impl Tilesets {
    pub fn find(&self, gid: u32, reading: &mut ReadContext<'_>) -> Result<TileUse> {
        let plain = without_flags(gid);
        let Some((first, tileset)) = self.0[..self.0.partition_point(|&(first, _)| first <= plain)].last()
        else {
            return Err(Error::malformed(format_args!("no tileset has the gid {plain}")));
        };
        let (id, tileset) = (plain - first, tileset.clone()?);
        if let Some(saved) =
            tileset.count.filter(|&count| u64::from(id) >= count && !tileset.tiles.contains_key(&id))
        {
            let name = quoted(&tileset.name);
            let count = match tileset.sheet.as_ref().map(|sheet| reading.texture(&sheet.name).size) {
                Some(None) => {
                    let doubt = format!(
                        "the gid {plain} is past the {saved} tiles of {name}, whose image may have grown"
                    );
                    reading.warnings.add(WarningKind::Repaired, doubt);
                    u64::MAX
                }
                size => size.flatten().map_or(saved, |size| tileset.tiles_in(size)),
            };
            if u64::from(id) >= count {
                return Err(Error::malformed(format_args!(
                    "no tileset has the gid {plain}: {name} starts at {first} and has {count} tiles"
                )));
            }
        }
        Ok(TileUse { tileset, id, flags: gid - plain })
    }

    /// A template numbers its tileset in its own way, and selectors go by the map's numbers.
    pub fn gid_of(&self, tile: &TileUse) -> Option<u32> {
        let is_it = |tileset: &Rc<Tileset>| Rc::ptr_eq(tileset, &tile.tileset);
        let (first, _) = self.0.iter().find(|(_, tileset)| tileset.as_ref().is_ok_and(is_it))?;
        first.checked_add(tile.id)
    }
}

impl Reader<'_, '_> {
    /// The tilesets that a map or template in the file `path` lists.
    pub(super) fn tilesets(&mut self, owner: &Node<'_>, path: &str) -> Result<Tilesets> {
        let mut tilesets = Vec::new();
        for entry in owner.items("tilesets", "tileset") {
            limits::TILESETS.check(tilesets.len() + 1)?;
            // Lua names the editor's own file, and its export if that has one. A game may ship either.
            let mut sources = ["source", "exportfilename", "filename"].map(|key| entry.text(key)).to_vec();
            sources.retain(|source| !source.is_empty());
            if self.is_lua {
                sources.iter().for_each(|source| self.reading.note_file(&files::join(path, source)));
                sources.retain(|_| entry.get("tilewidth").is_none());
            }
            let place = || format!("tileset {}", quoted(sources.first().unwrap_or(&entry.text("name"))));
            let tileset = match sources.split_first() {
                None => Ok(Rc::new(self.tileset(entry, path).within(place)?)),
                Some((first, others)) => others
                    .iter()
                    .fold(self.external_tileset(files::join(path, first)), |found, other| {
                        found.or_else(|error| self.external_tileset(files::join(path, other)).or(Err(error)))
                    })
                    .within(place),
            };
            match &tileset {
                Err(error) if error.kind() == ErrorKind::TooLarge => return Err(error.clone()),
                Err(error) => self.reading.warnings.left_out(error),
                Ok(_) => {}
            }
            tilesets.push((entry.integer("firstgid").within(place)?.unwrap_or(1), tileset));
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
        let plain = Tile { size, ..Tile::default() };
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
        let shapes_of =
            |&(id, _): &(u32, u64)| Some(&tiles.get(&id)?.shapes).filter(|shapes| !shapes.is_empty());
        let changes =
            |tile: &Tile| tile.animation.iter().filter_map(shapes_of).any(|shapes| *shapes != tile.shapes);
        let changing: Vec<_> = tiles.values().map(changes).collect();
        tiles.values_mut().zip(changing).for_each(|(tile, changes)| tile.changes_shape = changes);
        if node.child("grid").text("orientation") == "isometric"
            && tiles.values().any(|tile| !tile.shapes.is_empty())
        {
            self.reading.warnings.add(WarningKind::LeftOut, format_args!(
                "tileset {}: its isometric grid is not supported, so its collision shapes are not slanted",
                quoted(name)
            ));
        }
        let [margin, spacing] = ["margin", "spacing"].map(|key| lenient(node, key, 0.0));
        let mut tileset = Tileset {
            name: name.to_owned(),
            count: node.integer("tilecount")?.filter(|&count| count > 0),
            sheet: Image::of(node, path, self.reading)?,
            columns: lenient(node, "columns", 1.0),
            margin,
            spacing,
            offset: node.child("tileoffset").pair(["x", "y"], [0.0, 0.0])?,
            anchor: anchor(node.text("objectalignment")),
            fits_grid: node.text("tilerendersize") == "grid",
            keeps_aspect: node.text("fillmode") == "preserve-aspect-fit",
            tiles,
            plain,
        };
        if let [Some(width @ 1..), Some(height @ 1..)] = image_size(node)? {
            tileset.count = tileset.count.max(Some(tileset.tiles_in([width.into(), height.into()])));
        }
        Ok(tileset)
    }

    fn tile(&mut self, node: &Node<'_>, id: u32, tileset: &str, size: Pair, path: &str) -> Result<Tile> {
        let image = Image::of(node, path, self.reading)?;
        let part = [node.integer("width")?, node.integer("height")?];
        let unsaved = image.as_ref().filter(|image| image.size.is_none() && part.contains(&None));
        let size = unsaved.and_then(|image| self.reading.texture(&image.name).size).unwrap_or(size);
        let size = size_or(part, size_or(image_size(node)?, size));
        let corner = ["x", "y"].map(|key| lenient(node, key, 0.0));
        let crop = (part != [None; 2] || corner != [0.0; 2]).then_some(corner);

        let place = || format!("tileset {}: tile {id}", quoted(tileset));
        let group = node.get("objectgroup").unwrap_or(node.child("objectGroup"));
        // What is set in the collision editor while no shape is selected goes to their group.
        let of_group = self.marks(group, group.text("class"), &place);
        let own =
            self.marks(node, class_of(node), &place).inheriting(&self.types.complete(of_group, &["layer"]));
        let mut marks = Marks { source: files::file_stem(image_source(node)).into(), ..own };
        let mut drawn = Vec::new();
        for object in group.items("objects", "object") {
            let shape = self.template_of(object, &Tilesets::default(), path, &|| shape_place(tileset, id));
            if let Some(mut shape) = self.reading.tolerate(shape, || shape_place(tileset, id))? {
                shape.marks = self.types.complete(shape.marks, &["object"]);
                self.reading.budget.properties.spend(shape.marks.weight())?;
                drawn.push(shape);
            }
        }
        // People also mark a tile by marking its only shape.
        if let [only] = drawn.as_slice() {
            marks = marks.inheriting(&only.marks);
        }
        drawn.retain(|shape| !shape.figure.is_point());
        let shapes = drawn.iter().map(|shape| (shape.figure.clone(), shape.placement([0.0, 0.0]))).collect();
        let is_marked =
            |marks: &Marks| !marks.name.is_empty() || !marks.class.is_empty() || marks.weight() > 0;
        let are_marked = drawn.iter().any(|shape| is_marked(&shape.marks));
        let shape_marks = drawn.into_iter().filter(|_| are_marked).map(|shape| shape.marks).collect();

        let frames = node.items("animation", "").chain(node.child("animation").items("", "frame"));
        let animation = frames.filter_map(|frame| {
            Some((frame.integer("tileid").ok()??, lenient(frame, "duration", 0.0) as u32 as u64))
        });
        Ok(Tile {
            marks,
            size,
            image,
            crop,
            shapes,
            shape_marks,
            animation: animation.collect(),
            ..Tile::default()
        })
    }
}

fn size_or(given: [Option<u32>; 2], otherwise: Pair) -> Pair {
    [0, 1].map(|axis| given[axis].filter(|&side| side > 0).map_or(otherwise[axis], f64::from))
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
