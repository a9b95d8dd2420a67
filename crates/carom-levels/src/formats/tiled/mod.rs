//! Tiled maps, in XML or JSON.

mod data;
mod object;
mod properties;
mod tileset;

use std::collections::HashMap;
use std::rc::Rc;

use carom::{Rect, Vec2};
use carom_text::shortened;

use self::object::Template;
use self::tileset::{Tileset, Tilesets};
use crate::formats::document::{self, Node};
use crate::formats::figure::{Pair, rounded};
use crate::io::ReadContext;
use crate::model::{
    Allowance, Cells, CellsBuilder, Draft, Error, ErrorKind, Layer, LayerKind, Marks, Result, Within,
    cell_count, layer_place, limits, parse_color, text_weight,
};

pub(crate) fn read(text: &str, reading: &mut ReadContext<'_>) -> Result<Draft> {
    // Counted ahead, since the tree of too many objects is itself too large.
    let object_mark = if text.trim_start().starts_with('<') { "<object " } else { "\"rotation\"" };
    limits::OBJECTS.check(text.matches(object_mark).count())?;
    let (tag, root) = document::parse(text)?;
    check_is_orthogonal_map(&tag, &root)?;
    let tile_size = [positive(&root, "tilewidth")?, positive(&root, "tileheight")?];
    let is_infinite = root.flag("infinite")?.unwrap_or(false);
    let side = |key| if is_infinite { Ok(0) } else { root.required::<u32>(key) };
    let size = [side("width")?, side("height")?];
    limits::LAYER_CELLS.check(cell_count(size)).within(|| format!("{} × {} cells", size[0], size[1]))?;
    check_declared_cells(&root, size, &mut Allowance::new(limits::CELLS))?;

    let path = reading.path.clone();
    let (tilesets, templates, following, draft) = Default::default();
    let mut reader = Reader { reading, tilesets, templates, following, draft };
    let map = Map { tilesets: reader.tilesets(&root, &path)?, path, tile_size, size };
    let extent = rounded([0, 1].map(|axis| f64::from(size[axis].max(1)) * tile_size[axis]));
    reader.draft = Draft {
        tile_size: rounded(tile_size),
        declared_bounds: (!is_infinite)
            .then(|| Rect::from_corner(Vec2::ZERO, extent.min(Vec2::splat(carom::LIMIT)))),
        background: parse_color(root.text("backgroundcolor")),
        properties: reader.marks(&root, "", &|| "the map".to_owned()).properties,
        ..Draft::default()
    };
    let top = Group { offset: [0.0, 0.0], layer: Layer::new(Marks::default(), LayerKind::Objects) };
    reader.group(&root, &top, &map)?;
    Ok(reader.draft)
}

fn check_is_orthogonal_map(tag: &str, root: &Node<'_>) -> Result<()> {
    let has = |key| root.get(key).is_some();
    let cause = match tag {
        "map" | "" if tag == "map" || (has("layers") && has("tilewidth")) => match root.text("orientation") {
            "" => return Ok(()),
            orientation if orientation.eq_ignore_ascii_case("orthogonal") => return Ok(()),
            other => format!("the map is {}, and Carom reads only orthogonal maps", shortened(other, 40)),
        },
        "tileset" | "template" => format!("this is a Tiled {tag}, not a map; open a map that uses it"),
        "" if has("tilewidth") && has("name") => {
            "this is a Tiled tileset, not a map; open a map that uses it".into()
        }
        "world" => "this is a Tiled world, not a map; open one of its maps".to_owned(),
        _ => return Err(Error::malformed("not a level: it is neither a Tiled map nor an LDtk project")),
    };
    Err(Error::new(ErrorKind::Unsupported, cause))
}

fn positive(node: &Node<'_>, key: &str) -> Result<f64> {
    let length = node.number(key)?.filter(|length| (1.0..=65_536.0).contains(length));
    length.ok_or_else(|| node.child(key).is_not(key, "a size from 1 to 65536"))
}

/// Refuses a map that declares too many cells before any are decoded.
fn check_declared_cells(group: &Node<'_>, size: [u32; 2], total: &mut Allowance) -> Result<()> {
    for (kind, node) in members(group) {
        match kind {
            "group" => check_declared_cells(node, size, total)?,
            "tilelayer" => {
                data::count_cells(node, size).and_then(|cells| total.spend(cells)).within(|| place(node))?
            }
            _ => {}
        }
    }
    Ok(())
}

/// The layers of a map or group, each with its type as JSON names it.
fn members<'n, 'a>(group: &'n Node<'a>) -> impl Iterator<Item = (&'n str, &'n Node<'a>)> {
    let in_xml = group.entries().iter().filter_map(|(tag, node)| match &**tag {
        "layer" => Some(("tilelayer", node)),
        tag @ ("objectgroup" | "imagelayer" | "group") => Some((tag, node)),
        _ => None,
    });
    in_xml.chain(group.items("layers", "").map(|node| (node.text("type"), node)))
}

fn place(layer: &Node<'_>) -> String {
    layer_place(layer.text("name"))
}

/// Version 1.9 wrote `class` where the others write `type`.
fn class_of<'n>(node: &'n Node<'_>) -> &'n str {
    Some(node.text("class")).filter(|class| !class.is_empty()).unwrap_or(node.text("type"))
}

/// Names what is being read, if a warning needs it.
type Place<'p> = &'p dyn Fn() -> String;

struct Reader<'r, 'a> {
    reading: &'r mut ReadContext<'a>,
    /// External files by path, each read once.
    tilesets: HashMap<String, Rc<Tileset>>,
    templates: HashMap<String, Result<Rc<Template>>>,
    /// The files that are being read, outermost first.
    following: Vec<String>,
    draft: Draft,
}

struct Map {
    path: String,
    tile_size: Pair,
    size: [u32; 2],
    tilesets: Tilesets,
}

/// What a group hands down to its members.
struct Group {
    offset: Pair,
    layer: Layer,
}

impl Reader<'_, '_> {
    fn group(&mut self, node: &Node<'_>, group: &Group, map: &Map) -> Result<()> {
        for (kind, member) in members(node) {
            let Group { offset, mut layer } = self.heading(member, group).within(|| place(member))?;
            layer.objects = self.draft.objects.len()..self.draft.objects.len();
            match kind {
                "tilelayer" => {
                    layer.kind = LayerKind::Tiles;
                    layer.cells = Some(self.cells(member, offset, map).within(|| place(member))?);
                }
                "objectgroup" => {
                    self.objects(member, offset, map).within(|| place(member))?;
                    layer.objects.end = self.draft.objects.len();
                }
                "imagelayer" => {
                    layer.kind = LayerKind::Image;
                    self.reading.note_image(&map.path, tileset::image_source(member));
                }
                "group" => {
                    layer.groups = layer.groups.iter().chain([&layer.marks.name]).cloned().collect();
                    self.group(member, &Group { offset, layer }, map)?;
                    continue;
                }
                unknown => {
                    self.reading.warnings.unknown_type(&place(member), unknown);
                    continue;
                }
            }
            self.draft.layers.push(layer);
        }
        Ok(())
    }

    /// What every type of layer has, combined with what its group hands down.
    fn heading(&mut self, node: &Node<'_>, group: &Group) -> Result<Group> {
        let own = self.marks(node, node.text("class"), &|| place(node));
        let marks = Marks { name: node.text("name").into(), ..own }.inheriting(&group.layer.marks);
        let path_weight: usize = group.layer.groups.iter().map(|name| text_weight(name)).sum();
        self.reading.budget.layers.spend(1)?;
        self.reading.budget.properties.spend(marks.weight() + path_weight)?;
        let scrolls = |key| node.number(key).map(|factor| factor.is_some_and(|factor| factor != 1.0));
        let layer = Layer {
            groups: group.layer.groups.clone(),
            is_visible: group.layer.is_visible && node.flag("visible")?.unwrap_or(true),
            has_parallax: group.layer.has_parallax || scrolls("parallaxx")? || scrolls("parallaxy")?,
            ..Layer::new(marks, LayerKind::Objects)
        };
        let [x, y] = node.pair(["offsetx", "offsety"], [0.0, 0.0])?;
        let offset = [group.offset[0] + x, group.offset[1] + y];
        if offset.iter().any(|offset| offset.abs() > carom::LIMIT.into()) {
            return Err(Error::malformed("its offset is beyond ±1,000,000"));
        }
        Ok(Group { offset, layer })
    }

    fn cells(&mut self, node: &Node<'_>, offset: Pair, map: &Map) -> Result<Cells> {
        let mut builder = CellsBuilder::new(rounded(offset), rounded(map.tile_size));
        data::read(node, map.size, |cell, gid| {
            let describe = || map.tilesets.cell_kind(gid, map.tile_size, self.reading);
            builder.push(cell, gid, describe).within(|| format!("column {}, row {}", cell[0], cell[1]))
        })?;
        Ok(builder.finish(&place(node), &mut self.reading.warnings))
    }

    /// Reads a file that another refers to, unless that would go round in a circle.
    fn follow<T>(
        &mut self,
        path: &str,
        read: impl FnOnce(&mut Self, &str, &Node<'_>, &str) -> Result<T>,
    ) -> Result<T> {
        if self.following.iter().any(|outer| outer == path) || self.following.len() >= limits::TEMPLATE_CHAIN
        {
            return Err(Error::malformed("the files refer to each other in a cycle, or more than 16 deep"));
        }
        let (text, found) = self.reading.fetch(path)?;
        if !text.trim_start().starts_with(['<', '{']) {
            return Err(Error::malformed("it is neither XML nor JSON"));
        }
        let (tag, root) = document::parse(&text)?;
        self.following.push(path.to_owned());
        let result = read(self, &tag, &root, &found);
        self.following.pop();
        result
    }
}
