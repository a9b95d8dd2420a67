//! LDtk projects and their separate level files.

mod art;
mod definitions;
mod fields;
mod layers;
mod numbers;
mod schema;

use std::collections::HashMap;

use carom::{Rect, Vec2};
use carom_text::{quoted, shortened};
use serde::de::{DeserializeOwned, IgnoredAny};

use self::definitions::Definitions;
use self::numbers::{Id, Real};
use crate::formats::document;
use crate::formats::figure::{Pair, rounded};
use crate::io::{ReadContext, files};
use crate::model::{
    Adjacency, AdjoiningRoom, Allowance, Budget, Draft, Error, ErrorKind, Result, WarningKind, Within,
    full_name, limits, parse_color,
};

/// Tells LDtk's JSON from Tiled's. Only where a field is named as the other's keys does that take parsing.
pub(crate) fn recognises(json: &str) -> bool {
    const KEYS: [&str; 2] = ["layerInstances", "jsonVersion"];
    let has_at_the_top = || {
        parse::<HashMap<String, IgnoredAny>>(json)
            .is_ok_and(|top| KEYS.iter().any(|&key| top.contains_key(key)))
    };
    KEYS.iter().any(|key| json.contains(&format!("\"{key}\"")))
        && (!json.contains("\"tilewidth\"") || has_at_the_top())
}

pub(crate) struct Project {
    definitions: Definitions,
    default_grid: Real,
    /// Never empty.
    rooms: Vec<Room>,
    /// Each room whose separate file could not be read, with the cause.
    pub faults: Vec<(usize, Error)>,
}

struct Room {
    level: schema::Level,
    world: String,
    position: Pair,
    neighbors: Vec<AdjoiningRoom>,
    /// The texture behind its layers.
    background: Option<usize>,
}

impl Room {
    fn full_name(&self) -> String {
        full_name(&self.world, &self.level.identifier)
    }

    fn layers(&self) -> &[schema::Layer] {
        self.level.layer_instances.as_deref().unwrap_or_default()
    }

    fn place(&self) -> String {
        format!("level {}", quoted(&self.full_name()))
    }

    fn is_on_a_plane_with(&self, other: &Self) -> bool {
        self.world == other.world
            && self.level.world_depth.unwrap_or_default() == other.level.world_depth.unwrap_or_default()
    }
}

impl Project {
    /// `folder` is the name of the folder that the file is in.
    pub fn read(text: &str, folder: &str, reading: &mut ReadContext<'_>) -> Result<Self> {
        let is_project = ["\"levels\"", "\"worlds\""].iter().any(|key| {
            text.match_indices(key).any(|(at, _)| text[at + key.len()..].trim_start().starts_with(':'))
        });
        let (project, path) = if is_project {
            (parse(text)?, reading.path.clone())
        } else {
            with_its_project(parse(text)?, folder, reading)
        };
        check_version(&project.json_version)?;

        let unnamed = schema::World {
            identifier: String::new(),
            world_layout: project.world_layout,
            levels: project.levels,
        };
        let mut rooms: Vec<_> = [unnamed].into_iter().chain(project.worlds).flat_map(lay_out).collect();
        if rooms.is_empty() {
            return Err(Error::malformed("the project has no levels"));
        }
        limits::ROOMS.check(rooms.len())?;
        let (mut cells, mut faults) = (Allowance::new(limits::CELLS), Vec::new());
        for (index, room) in rooms.iter_mut().enumerate() {
            limits::NAME.check(room.world.len() + room.level.identifier.len()).within(|| "a level")?;
            if let Err(fault) = fetch_layers(&mut room.level, reading) {
                faults.push((index, fault.within(room.place())));
            }
            for layer in room.layers() {
                layers::count_cells(layer).and_then(|count| cells.spend(count)).within(|| room.place())?;
            }
        }
        name_neighbors(&mut rooms);
        let mut texture = |source: &str| {
            let image = reading.note_image(&path, source)?;
            Some(reading.texture(&(image, None)).number)
        };
        for room in &mut rooms {
            room.background = room.level.bg_rel_path.0.as_deref().and_then(&mut texture);
        }
        let definitions = Definitions::new(project.defs, texture);
        Ok(Self { definitions, default_grid: project.default_grid_size.unwrap_or(Real(16.0)), rooms, faults })
    }

    /// One for each room, in its own coordinates.
    pub fn drafts(&self, budget: &mut Budget) -> Result<Vec<Draft>> {
        let draft = |room: &Room| {
            let draft = self.draft(room, &[(room, [0.0, 0.0])], budget)?;
            Ok(Draft { world_position: rounded(room.position), neighbors: room.neighbors.clone(), ..draft })
        };
        self.rooms.iter().map(draft).collect()
    }

    /// A room and all those that share its world and depth, at their world positions.
    pub fn joined(&self, chosen: usize) -> Result<Draft> {
        let chosen = &self.rooms[chosen];
        // The chosen room comes first, so that its player is the one who plays.
        let others =
            self.rooms.iter().filter(|&room| !std::ptr::eq(room, chosen) && room.is_on_a_plane_with(chosen));
        let placed: Vec<_> = [chosen].into_iter().chain(others).map(|room| (room, room.position)).collect();
        let mut draft = self.draft(chosen, &placed, &mut Budget::default())?;
        if let elsewhere @ 1.. = self.rooms.len() - placed.len() {
            let message = format!(
                "{elsewhere} levels of other worlds or depths are not joined; --level picks among them"
            );
            draft.warnings.add(WarningKind::LeftOut, message);
        }
        Ok(draft)
    }

    fn draft(&self, chosen: &Room, placed: &[(&Room, Pair)], budget: &mut Budget) -> Result<Draft> {
        let extents =
            placed.iter().map(|&(room, corner)| extent(&room.level, corner).within(|| room.place()));
        let extents = extents.collect::<Result<Vec<_>>>()?;
        let Real(grid) = terrain_grid(chosen.layers()).unwrap_or(self.default_grid);
        layers::check_grid(grid).within(|| chosen.place())?;
        let mut draft = Draft {
            name: chosen.level.identifier.clone(),
            world: chosen.world.clone(),
            tile_size: Vec2::splat(grid as f32),
            declared_bounds: extents.into_iter().reduce(Rect::union),
            background: chosen.level.background.as_deref().and_then(parse_color),
            properties: fields::read(&chosen.level.field_instances, &[], placed[0].1, grid),
            ..Draft::default()
        };
        layers::read(placed, &self.definitions, budget, &mut draft)?;
        Ok(draft)
    }
}

fn parse<T: DeserializeOwned>(text: &str) -> Result<T> {
    serde_json::from_str(text).map_err(|error| document::syntax_error(&error))
}

fn check_version(version: &str) -> Result<()> {
    let mut numbers = version.split('.').map(str::parse::<u32>);
    if let (Some(Ok(0)), Some(Ok(0..9))) = (numbers.next(), numbers.next()) {
        let cause = format!("it is from LDtk {}; save it with version 0.9 or later", shortened(version, 20));
        return Err(Error::new(ErrorKind::Unsupported, cause));
    }
    Ok(())
}

/// Only its project knows what the numbers of a separate level file mean. The level's folder is named after
/// that, whose path is given too.
fn with_its_project(
    level: schema::Level,
    folder: &str,
    reading: &mut ReadContext<'_>,
) -> (schema::Project, String) {
    let [path, other] =
        ["ldtk", "json"].map(|ending| files::join(&reading.path, &format!("../{folder}.{ending}")));
    let mut read = |path: &str| reading.fetch(path).and_then(|(text, _)| parse(&text));
    let project = read(&path).or_else(|error| read(&other).or(Err(error))).unwrap_or_else(|error| {
        let message =
            format!("its project {}: {error}; IntGrid values have no names without it", quoted(&path));
        reading.warnings.add(WarningKind::LeftOut, message);
        schema::Project::default()
    });
    (schema::Project { levels: vec![level], worlds: Vec::new(), ..project }, path)
}

fn fetch_layers(level: &mut schema::Level, reading: &mut ReadContext<'_>) -> Result<()> {
    if level.layer_instances.is_some() {
        return Ok(());
    }
    let path =
        level.external_rel_path.as_deref().ok_or_else(|| Error::malformed("it has no layers and no file"))?;
    let fetched = reading.fetch(&files::join(&reading.path, path));
    let separate: schema::Level = fetched.and_then(|(text, _)| parse(&text)).within(|| quoted(path))?;
    if separate.layer_instances.is_none() {
        return Err(Error::malformed("it has no layers").within(quoted(path)));
    }
    (level.layer_instances, level.field_instances) = (separate.layer_instances, separate.field_instances);
    Ok(())
}

/// Linear layouts save neither positions nor neighbours: each room follows the one before it.
fn lay_out(world: schema::World) -> Vec<Room> {
    let line = match world.world_layout.as_deref() {
        Some("LinearHorizontal") => Some((0, [Adjacency::West, Adjacency::East])),
        Some("LinearVertical") => Some((1, [Adjacency::North, Adjacency::South])),
        _ => None,
    };
    let mut rooms: Vec<Room> = Vec::new();
    for level in world.levels {
        let saved = [level.world_x, level.world_y].map(|along| along.unwrap_or_default().0);
        let position = if line.is_some() { [0.0, 0.0] } else { saved };
        let world = shortened(&world.identifier, limits::NAME.most as usize);
        let mut room = Room { level, world, position, neighbors: Vec::new(), background: None };
        if let (Some((axis, [back, on])), Some(before)) = (line, rooms.last_mut()) {
            room.position[axis] = before.position[axis] + [before.level.px_wid, before.level.px_hei][axis].0;
            room.neighbors.push(AdjoiningRoom { name: before.full_name(), direction: back });
            before.neighbors.push(AdjoiningRoom { name: room.full_name(), direction: on });
        }
        rooms.push(room);
    }
    rooms
}

/// Before version 1.0, levels referred to each other by number.
fn name_neighbors(rooms: &mut [Room]) {
    let mut names = HashMap::new();
    for room in &*rooms {
        let keys = room.level.iid.clone().into_iter().chain(room.level.uid.map(|Id(uid)| uid.to_string()));
        names.extend(keys.map(|key| (key, room.full_name())));
    }
    for room in rooms.iter_mut().filter(|room| room.neighbors.is_empty()) {
        let named = room.level.neighbors.iter().filter_map(|next| {
            let key = next.level_iid.clone().or(next.level_uid.map(|Id(uid)| uid.to_string()))?;
            Some(AdjoiningRoom {
                name: names.get(&key)?.clone(),
                direction: Adjacency::from_symbol(&next.dir),
            })
        });
        room.neighbors = named.collect();
    }
}

fn extent(level: &schema::Level, corner: Pair) -> Result<Rect> {
    let (Real(width), Real(height)) = (level.px_wid, level.px_hei);
    let extent = Rect::from_corner(rounded(corner), rounded([width, height])).validate().ok();
    extent.filter(|extent| extent.width() >= 1.0 && extent.height() >= 1.0).ok_or_else(|| {
        Error::malformed(format_args!("its {width:?} × {height:?} px are empty, or reach beyond ±1,000,000"))
    })
}

/// Each layer has a grid of its own. The level's is that of its fullest IntGrid.
fn terrain_grid(layers: &[schema::Layer]) -> Option<Real> {
    let fullness = |layer: &&schema::Layer| {
        let cells = layer.int_grid_csv.iter().flatten().filter(|value| value.0 != 0).count();
        (layer.kind != "Entities", (cells as f64 * layer.grid_size.0 * layer.grid_size.0) as u64)
    };
    layers.iter().max_by_key(fullness).map(|layer| layer.grid_size)
}
