//! Levels from Tiled and LDtk.

use std::io::ErrorKind;
use std::path::Path;

use carom::{Rect, Vec2};
use carom_bindings::LevelOptions;
use carom_levels::{Level, Motion, Placement, Role, Sprite};

use super::Call;
use crate::args::{Game, Mut, arguments};
use crate::error::{Error, Result};
use crate::records::{Piece, Placed, shares};
use crate::results::corner_and_size;

/// A path, whether there is such a file, and its bytes.
struct File<'a>(&'a str, bool, &'a [u8]);

arguments! {
    <'a> |args, name|
    File<'a>, "any" => File(args.take(name)?, args.take(name)?, args.take(name)?);
}

pub fn calls() -> Vec<Call> {
    calls! {
        /// From the disk, with the roles in the carom.toml beside it.
        "open_level"(path: &str, options: LevelOptions) => options.open(Path::new(path))?;
        /// Each level of a project by itself.
        "open_levels"(path: &str, options: LevelOptions) => options.open_all(Path::new(path))?;
        /// From memory. Each file is a path, whether it exists, and its bytes. Returns the levels, or the paths to add.
        "read_levels"(path: &str, files: Vec<File>, each: bool, options: LevelOptions) => read(path, &files, each, &options)?;
        /// Adds its terrain. Ladders and hazards are sensors.
        "level.place"(level: Mut<Level>, world: Game, placement: Placement) => {
            let room = level.add_to(&mut world.0.world, &placement)?;
            room.bodies().iter().map(|&(body, role)| Placed(body, role)).collect::<Vec<_>>()
        };
        /// Where the player starts, if the level says.
        "level.get_player"(level: Mut<Level>) => level.player().cloned();
        /// What a game spawns, such as coins, enemies and movers: all, or those of one role.
        "level.get_things"(level: Mut<Level>, role: Option<Role>) =>
            level.things().iter().filter(|thing| role.is_none() || thing.role() == role).cloned().collect::<Vec<_>>();
        /// Every object, with a role or without.
        "level.get_objects"(level: Mut<Level>) => level.objects().to_vec();
        "level.get_layers"(level: Mut<Level>) => level.layers().to_vec();
        /// Those of a layer, counted from 1.
        "level.get_cells"(level: Mut<Level>, layer: u64) => {
            let found = usize::try_from(layer).ok().and_then(|layer| level.layers().get(layer.checked_sub(1)?));
            found.ok_or_else(|| Error::value("layer", "from 1 to the number of layers"))?.cells().collect::<Vec<_>>()
        };
        "level.get_terrain"(level: Mut<Level>) => level.terrain().to_vec();
        /// The convex pieces of terrain in a view.
        "level.terrain_in"(level: Mut<Level>, view: Rect) => {
            let mut pieces = Vec::new();
            level.visit_terrain(view, |role, shape| pieces.push(Piece(role, shape)));
            pieces
        };
        /// The images that its art is cut from.
        "level.get_textures"(level: Mut<Level>) => level.textures().to_vec();
        /// Which part of which texture goes where in a view, from the bottom up, after a time.
        "level.art_in"(level: Mut<Level>, view: Rect, seconds: f64) => art_in(&level, view, seconds);
        /// The sprites of one of all its things, counted from 1, where that starts.
        "level.art_of"(level: Mut<Level>, thing: u64, seconds: f64) => art_of(&level, thing, seconds)?;
        /// As art_in, in 15 numbers each: texture, thing or 0, source box, centre, size (negative if flipped), rotation, colour.
        "level.get_drawing"(level: Mut<Level>, view: Rect, seconds: f64) => drawing(&art_in(&level, view, seconds));
        /// As art_of, in the numbers of get_drawing.
        "level.get_thing_drawing"(level: Mut<Level>, thing: u64, seconds: f64) => drawing(&art_of(&level, thing, seconds)?);
        /// The roles of the terrain and the things at a point.
        "level.roles_at"(level: Mut<Level>, point: Vec2) => level.roles_at(point);
        "level.count"(level: Mut<Level>, role: Role) => level.count(role);
        "level.get_rect"(level: Mut<Level>) => level.bounds();
        /// The `unit` for its world.
        "level.get_unit"(level: Mut<Level>) => level.length_unit();
        "level.get_tile_size"(level: Mut<Level>) => level.tile_size();
        /// Where it lies among the other levels of its project or world.
        "level.get_world_position"(level: Mut<Level>) => level.world_position();
        "level.get_name"(level: Mut<Level>) => level.name().to_owned();
        "level.get_full_name"(level: Mut<Level>) => level.full_name();
        /// Those of all the levels in its file.
        "level.get_level_names"(level: Mut<Level>) => level.level_names().to_vec();
        /// The rooms that adjoin it.
        "level.get_neighbors"(level: Mut<Level>) => level.neighbors().to_vec();
        /// The files that were read, to watch for changes.
        "level.get_files"(level: Mut<Level>) => texts(level.files());
        /// The images that it names, to load or ship them.
        "level.get_images"(level: Mut<Level>) => texts(level.images());
        /// Red, green and blue, from 0 to 1.
        "level.get_background"(level: Mut<Level>) => level.background().map(|color| color.map(|channel| f32::from(channel) / 255.0).to_vec());
        "level.get_properties"(level: Mut<Level>) => level.properties().clone();
        /// What was left out or repaired, and what its author should know.
        "level.get_warnings"(level: Mut<Level>) => level.warnings().to_vec();
        "level.looks_top_down"(level: Mut<Level>) => level.looks_top_down();
        /// Where a thing is after a time, from where it started.
        "motion.offset_at"(motion: Mut<Motion>, seconds: f64) => motion.offset_at(seconds);
        /// Of one that never turns back.
        "motion.get_velocity"(motion: Mut<Motion>) => if let Motion::Constant { velocity, .. } = *motion { Some(velocity) } else { None };
        /// The far end of one that goes to and fro.
        "motion.get_offset"(motion: Mut<Motion>) => if let Motion::Shuttle { offset, .. } = *motion { Some(offset) } else { None };
        /// Of one that goes to and fro.
        "motion.get_speed"(motion: Mut<Motion>) => if let Motion::Shuttle { speed, .. } = *motion { Some(speed) } else { None };
        /// How far past its start one that goes to and fro comes back.
        "motion.get_back"(motion: Mut<Motion>) => if let Motion::Shuttle { back, .. } = *motion { Some(back) } else { None };
        "is_terrain"(role: Role) => role.is_terrain();
        /// The tag that a level gives to bodies of a role.
        "role_tag"(role: Role) => role.tag();
    }
}

fn art_in(level: &Level, view: Rect, seconds: f64) -> Vec<Sprite> {
    let mut sprites = Vec::new();
    level.visit_art(view, seconds, |sprite| sprites.push(sprite));
    sprites
}

fn art_of(level: &Level, thing: u64, seconds: f64) -> Result<Vec<Sprite>> {
    let index = usize::try_from(thing).ok().filter(|thing| (1..=level.things().len()).contains(thing));
    Ok(level
        .art_of(index.ok_or_else(|| Error::value("thing", "from 1 to the number of things"))? - 1, seconds))
}

fn drawing(sprites: &[Sprite]) -> Vec<f64> {
    let mut numbers = Vec::with_capacity(15 * sprites.len());
    for &Sprite { texture, thing, source, rect, flip_x, flip_y, rotation, color, .. } in sprites {
        let [left, top, width, height] = corner_and_size(rect);
        let signed = |length: f64, is_flipped| if is_flipped { -length } else { length };
        numbers.extend([texture + 1, thing.map_or(0, |thing| thing + 1)].map(|index| index as f64));
        numbers.extend(corner_and_size(source));
        numbers.extend([
            left + width / 2.0,
            top + height / 2.0,
            signed(width, flip_x),
            signed(height, flip_y),
        ]);
        numbers.extend([rotation.into()].into_iter().chain(shares(&color)));
    }
    numbers
}

fn texts(paths: &[std::path::PathBuf]) -> Vec<String> {
    paths.iter().map(|path| path.display().to_string()).collect()
}

/// Asks for files by returning their paths, since a callback is not safe under LuaJIT.
fn read(path: &str, files: &[File], each: bool, options: &LevelOptions) -> Result<(Vec<Level>, Vec<String>)> {
    let mut wanted = Vec::new();
    let mut find = |path: &str| match files.iter().find(|file| file.0 == path) {
        Some(&File(_, true, bytes)) => Ok(bytes.to_vec()),
        Some(_) => Err(ErrorKind::NotFound.into()),
        None => {
            wanted.push(path.to_owned());
            Err(ErrorKind::NotFound.into())
        }
    };
    let levels = match find(path) {
        Ok(bytes) if each => options.read_all(path, &bytes, find),
        Ok(bytes) => options.read(path, &bytes, find).map(|level| vec![level]),
        Err(_) => Err(carom_bindings::Error::Value(format!(
            "{}: there is no such file",
            carom_text::printable(path)
        ))),
    };
    Ok((if wanted.is_empty() { levels? } else { Vec::new() }, wanted))
}
