//! Tiled's maps, in XML, JSON or Lua, and its worlds.

mod art;
mod data;
mod object;
mod project;
mod properties;
mod tile;
mod tileset;
mod world;

use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

use carom::{Rect, Vec2};
use carom_text::{quoted, shortened};

use self::object::Template;
use self::project::Types;
use self::tileset::{Tileset, Tilesets};
use crate::formats::document::{self, Node};
use crate::formats::figure::{Pair, rounded};
use crate::io::{ReadContext, files};
use crate::model::{
    Allowance, ArtLayer, Cells, CellsBuilder, Draft, Error, ErrorKind, Layer, LayerKind, Marks, Result,
    WarningKind, Within, cell_count, layer_place, limits, text_weight, without_flags,
};

pub(crate) enum File {
    Map(Box<Draft>),
    /// Its maps, and the cause for each one that could not be read.
    World(Vec<Draft>, Vec<(usize, Error)>),
}

pub(crate) fn read(text: &str, reading: &mut ReadContext<'_>) -> Result<File> {
    let (tag, root) = parse(text)?;
    let (folder, types, tilesets, templates, following, unknown_enums, is_lua, draft) = Default::default();
    let [cells, defaults] = [limits::CELLS, limits::PROPERTIES].map(Allowance::new);
    let mut reader = Reader {
        opened: reading.path.clone(),
        reading,
        folder,
        types,
        tilesets,
        templates,
        following,
        unknown_enums,
        is_lua,
        cells,
        defaults,
        draft,
    };
    if world::recognises(&tag, &root) {
        reader.world(&root)
    } else {
        reader.map(&tag, &root, text).map(|draft| File::Map(Box::new(draft)))
    }
}

fn parse(text: &str) -> Result<(String, Node<'_>)> {
    // Counted ahead, since the tree of too many objects is itself too large.
    let object_mark = match text.trim_start().chars().next() {
        Some('<') => "<object ",
        Some('{') => "\"rotation\"",
        _ => "rotation =",
    };
    limits::OBJECTS.check(text.matches(object_mark).count())?;
    document::parse(text)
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
        "world" => "this is a Tiled world, which cannot be part of another".to_owned(),
        "" if has("propertyTypes") || has("automappingRulesFile") => {
            "this is a Tiled project, not a map; open one of its maps, and its classes will be used".into()
        }
        "" if has("uniqueIdentifer") || has("neighbourLevels") => crate::formats::SIMPLE_EXPORT.to_owned(),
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

/// Lua does not say that a map is infinite.
fn has_chunks(group: &Node<'_>) -> bool {
    members(group).any(|(_, layer)| layer.get("chunks").is_some() || has_chunks(layer))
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
    /// The map or world that was asked for. Properties give their paths as seen from there.
    opened: String,
    /// That of the last map. What is kept below has the classes of its project.
    folder: Option<String>,
    types: Types,
    /// External files by path, each read once.
    tilesets: HashMap<String, Rc<Tileset>>,
    templates: HashMap<String, Result<Rc<Template>>>,
    /// The files that are being read, outermost first.
    following: Vec<String>,
    unknown_enums: BTreeSet<String>,
    is_lua: bool,
    cells: Allowance,
    /// For what the custom types of properties bring in.
    defaults: Allowance,
    draft: Draft,
}

struct Map {
    path: String,
    tile_size: Pair,
    size: [u32; 2],
    tilesets: Tilesets,
    parallax_origin: Vec2,
    /// Whether cells are drawn from the right, and from the bottom.
    is_reversed: [bool; 2],
}

/// What a group hands down to its members.
struct Group {
    offset: Pair,
    parallax: Pair,
    tint: [f32; 4],
    layer: Layer,
}

impl Reader<'_, '_> {
    /// The map at the path that is being read, which `text` was parsed into.
    fn map(&mut self, tag: &str, root: &Node<'_>, text: &str) -> Result<Draft> {
        check_is_orthogonal_map(tag, root)?;
        self.is_lua = document::is_lua(text);
        let tile_size = [positive(root, "tilewidth")?, positive(root, "tileheight")?];
        let is_infinite = root.flag("infinite")?.unwrap_or_else(|| self.is_lua && has_chunks(root));
        let side = |key| if is_infinite { Ok(0) } else { root.required::<u32>(key) };
        let size = [side("width")?, side("height")?];
        limits::LAYER_CELLS.check(cell_count(size)).within(|| format!("{} × {} cells", size[0], size[1]))?;
        check_declared_cells(root, size, &mut self.cells)?;

        let path = self.reading.path.clone();
        let folder = Some(files::join(&path, "."));
        if self.folder != folder {
            (self.folder, self.tilesets, self.templates) = (folder, HashMap::new(), HashMap::new());
            self.types = self.project_types();
        }
        let order = root.text("renderorder");
        let map = Map {
            tilesets: self.tilesets(root, &path)?,
            path,
            tile_size,
            size,
            parallax_origin: art::parallax_origin(root),
            is_reversed: [order.starts_with("left"), order.ends_with("up")],
        };
        let extent = rounded([0, 1].map(|axis| f64::from(size[axis].max(1)) * tile_size[axis]));
        let marks = self.marks(root, root.text("class"), &|| "the map".to_owned());
        self.draft = Draft {
            tile_size: rounded(tile_size),
            declared_bounds: (!is_infinite)
                .then(|| Rect::from_corner(Vec2::ZERO, extent.min(Vec2::splat(carom::LIMIT)))),
            background: art::color(root.child("backgroundcolor")),
            properties: self.with_defaults(marks, &["map"])?.properties,
            ..Draft::default()
        };
        let layer = Layer::new(Marks::default(), LayerKind::Objects);
        self.group(root, &Group { offset: [0.0; 2], parallax: [1.0; 2], tint: [1.0; 4], layer }, &map)?;
        for name in std::mem::take(&mut self.unknown_enums) {
            let name = quoted(&name);
            let message = format!(
                "no .tiled-project beside or above the map defines the enum {name}, so its values stay numbers"
            );
            self.reading.warnings.add(WarningKind::LeftOut, message);
        }
        Ok(std::mem::take(&mut self.draft))
    }

    /// Adds the defaults of their class, if it is one for any of these `uses`.
    fn with_defaults(&mut self, marks: Marks, uses: &[&str]) -> Result<Marks> {
        let before = marks.weight();
        let marks = self.types.complete(marks, uses);
        self.reading.budget.properties.spend(marks.weight().saturating_sub(before)).map(|()| marks)
    }

    fn group(&mut self, node: &Node<'_>, group: &Group, map: &Map) -> Result<()> {
        for (kind, member) in members(node) {
            let mut heading = self.heading(member, group).within(|| place(member))?;
            if kind == "group" {
                let layer = &mut heading.layer;
                layer.groups = layer.groups.iter().chain([&layer.marks.name]).cloned().collect();
                self.group(member, &heading, map)?;
                continue;
            }
            let mut art = self.art_layer(member, &heading, map);
            let Group { offset, mut layer, .. } = heading;
            layer.objects = self.draft.objects.len()..self.draft.objects.len();
            match kind {
                "tilelayer" => {
                    layer.kind = LayerKind::Tiles;
                    layer.cells =
                        Some(self.cells(member, offset, art.as_mut(), map).within(|| place(member))?);
                }
                "objectgroup" => {
                    self.objects(member, offset, art.as_mut(), map).within(|| place(member))?;
                    layer.objects.end = self.draft.objects.len();
                }
                "imagelayer" => {
                    layer.kind = LayerKind::Image;
                    self.image_layer(member, offset, art.as_mut(), map);
                }
                unknown => {
                    self.reading.warnings.unknown_type(&place(member), unknown);
                    continue;
                }
            }
            self.draft.layers.push(layer);
            self.draft.art.extend(art.filter(|art| !art.is_empty()));
        }
        Ok(())
    }

    /// What every type of layer has, combined with what its group hands down.
    fn heading(&mut self, node: &Node<'_>, group: &Group) -> Result<Group> {
        let own = self.marks(node, node.text("class"), &|| place(node));
        let own = self.types.complete(own, &["layer"]);
        let marks = Marks { name: node.text("name").into(), ..own }.inheriting(&group.layer.marks);
        let path_weight: usize = group.layer.groups.iter().map(|name| text_weight(name)).sum();
        self.reading.budget.layers.spend(1)?;
        self.reading.budget.properties.spend(marks.weight() + path_weight)?;
        let own = node.pair(["parallaxx", "parallaxy"], [1.0; 2])?;
        // Factors that cancel, such as 0.3 and 3.33333, are saved to six digits.
        let parallax = [0, 1].map(|axis| own[axis] * group.parallax[axis]);
        let parallax = parallax.map(|factor| if (factor - 1.0).abs() < 1e-5 { 1.0 } else { factor });
        let layer = Layer {
            groups: group.layer.groups.clone(),
            is_visible: group.layer.is_visible && node.flag("visible")?.unwrap_or(true),
            has_parallax: parallax != [1.0; 2],
            ..Layer::new(marks, LayerKind::Objects)
        };
        let [x, y] = node.pair(["offsetx", "offsety"], [0.0, 0.0])?;
        let offset = [group.offset[0] + x, group.offset[1] + y];
        if offset.iter().any(|offset| offset.abs() > carom::LIMIT.into()) {
            return Err(Error::malformed("its offset is beyond ±1,000,000"));
        }
        Ok(Group { offset, parallax, tint: art::tint(node, group.tint), layer })
    }

    fn cells(
        &mut self,
        node: &Node<'_>,
        offset: Pair,
        mut art: Option<&mut ArtLayer>,
        map: &Map,
    ) -> Result<Cells> {
        let mut builder = CellsBuilder::new(rounded(offset), rounded(map.tile_size));
        data::read(node, map.size, |cell, gid| {
            let describe = || {
                let tile = map.tilesets.find(gid, self.reading)?;
                if let Some(art) = &mut art {
                    art.origin = rounded(offset);
                    art.add_kind(tile.look(tile.in_cell(map.tile_size), self.reading));
                }
                let marks = Marks { number: Some(without_flags(gid)), ..tile.tile().marks.clone() };
                tile.kind(self.types.complete(marks, &["tile"]), map.tile_size, self.reading)
            };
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
        let is_lua = document::is_lua(&text);
        if !is_lua && !text.trim_start().starts_with(['<', '{']) {
            return Err(Error::malformed("it is neither XML, JSON nor Lua"));
        }
        let (tag, root) = document::parse(&text)?;
        self.following.push(path.to_owned());
        let was_lua = std::mem::replace(&mut self.is_lua, is_lua);
        let result = read(self, &tag, &root, &found);
        self.is_lua = was_lua;
        self.following.pop();
        result
    }
}
