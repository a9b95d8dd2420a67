//! Tiled's `.world` files, which lay maps out side by side.

use std::collections::HashMap;

use carom::{Rect, Vec2};
use carom_text::{quoted, shortened};
use regex_lite::RegexBuilder;

use super::{File, Reader};
use crate::formats::document::Node;
use crate::formats::figure::{Pair, rounded};
use crate::io::files;
use crate::model::{Adjacency, AdjoiningRoom, BoxIndex, Draft, Error, ErrorKind, Result, Within, limits};

const LARGEST_PATTERN_BYTES: usize = 1 << 14;
const MOST_NEIGHBORS: usize = 100;

pub(super) fn recognises(tag: &str, root: &Node<'_>) -> bool {
    // Worlds are often typed by hand, and Tiled does not look at their `type`.
    let lists_maps = root.get("maps").or(root.get("patterns")).is_some();
    tag == "world" || lists_maps && tag != "map" && root.get("layers").is_none()
}

impl Reader<'_, '_> {
    /// Each map is in its own coordinates.
    pub(super) fn world(&mut self, root: &Node<'_>) -> Result<File> {
        let world = self.reading.path.clone();
        let maps = places(root, &self.reading.store.list(&files::join(&world, ".")))?;
        let mut namesakes = HashMap::<_, usize>::new();
        maps.iter().for_each(|(source, _)| *namesakes.entry(files::file_stem(source)).or_default() += 1);
        let (mut drafts, mut faults) = (Vec::new(), Vec::new());
        for (source, position) in &maps {
            limits::NAME.check(source.len()).within(|| "a map")?;
            let place = format!("map {}", quoted(source));
            let world_position = Rect::from_corner(rounded(*position), Vec2::ZERO).validate();
            let world_position =
                world_position.map_err(|_| Error::malformed("it lies beyond ±1,000,000").within(&place))?.min;
            let outer = std::mem::take(&mut self.reading.warnings);
            let read = self.reading.fetch(&files::join(&world, source)).and_then(|(text, path)| {
                self.reading.path = path;
                let (tag, root) = super::parse(&text)?;
                self.map(&tag, &root, &text)
            });
            self.reading.path.clone_from(&world);
            let own = std::mem::replace(&mut self.reading.warnings, outer);
            let mut draft = match read.within(|| &place) {
                Ok(draft) => draft,
                Err(error) if error.kind() == ErrorKind::TooLarge => return Err(error),
                Err(fault) => {
                    faults.push((drafts.len(), fault));
                    Draft { tile_size: Vec2::ONE, ..Draft::default() }
                }
            };
            draft.warnings.include(&place, &own);
            let stem = files::file_stem(source);
            let name = if namesakes[stem] == 1 { stem.to_owned() } else { files::join("", source) };
            drafts.push(Draft { name, world_position, ..draft });
        }
        name_neighbors(&mut drafts);
        Ok(File::World(drafts, faults))
    }
}

/// The file and the corner of each map. `beside` are the files in the world's folder.
fn places(root: &Node<'_>, beside: &[String]) -> Result<Vec<(String, Pair)>> {
    let mut maps = Vec::new();
    for map in root.items("maps", "") {
        let source = map.text("fileName");
        maps.push((
            source.to_owned(),
            map.pair(["x", "y"], [0.0; 2]).within(|| format!("map {}", quoted(source)))?,
        ));
    }
    for (index, pattern) in root.items("patterns", "").enumerate() {
        limits::PATTERNS.check(index + 1)?;
        let mut found =
            matches(pattern, beside).within(|| format!("pattern {}", quoted(pattern.text("regexp"))))?;
        found.sort_by(|(_, a), (_, b)| a[1].total_cmp(&b[1]).then(a[0].total_cmp(&b[0])));
        maps.extend(found);
    }
    limits::ROOMS.check(maps.len())?;
    if maps.is_empty() {
        return Err(Error::malformed("the world lists no maps, and no file beside it matches a pattern"));
    }
    Ok(maps)
}

fn matches(pattern: &Node<'_>, names: &[String]) -> Result<Vec<(String, Pair)>> {
    let regex = RegexBuilder::new(pattern.text("regexp")).size_limit(LARGEST_PATTERN_BYTES).build();
    let regex = regex.map_err(|error| Error::malformed(shortened(&error.to_string(), 200)))?;
    if regex.captures_len() != 3 {
        return Err(Error::malformed("it must have two groups in brackets, for x and y"));
    }
    let step = pattern.pair(["multiplierX", "multiplierY"], [1.0; 2])?;
    let offset = pattern.pair(["offsetX", "offsetY"], [0.0; 2])?;
    let place = |name: &String| {
        // A pattern without `$` also matches the backups that editors leave, such as `m_1_0.tmx~`.
        let groups = regex.captures(name).filter(|_| !name.ends_with('~') && !name.ends_with(".bak"))?;
        let number = |axis: usize| groups.get(axis + 1).and_then(|group| group.as_str().parse::<i32>().ok());
        Some((
            name.clone(),
            [0, 1].map(|axis| f64::from(number(axis).unwrap_or(0)) * step[axis] + offset[axis]),
        ))
    };
    Ok(names.iter().filter_map(place).collect())
}

fn name_neighbors(drafts: &mut [Draft]) {
    let areas: Vec<_> = drafts.iter().map(|draft| draft.bounds().translated(draft.world_position)).collect();
    let index = BoxIndex::default();
    for (room, &Rect { min, max }) in areas.iter().enumerate() {
        let touching = index.touching(areas.iter().copied(), areas[room]).filter(|&other| other != room);
        let mut touching: Vec<_> = touching.take(MOST_NEIGHBORS).collect();
        touching.sort_unstable();
        let neighbor = |other: usize| {
            let side = |before: bool, after: bool, symbols: [&'static str; 2]| match (before, after) {
                (true, _) => symbols[0],
                (_, true) => symbols[1],
                _ => "",
            };
            let down = side(areas[other].max.y <= min.y, areas[other].min.y >= max.y, ["n", "s"]);
            let across = side(areas[other].max.x <= min.x, areas[other].min.x >= max.x, ["w", "e"]);
            let direction = match [down, across].concat().as_str() {
                "" => Adjacency::Overlapping,
                symbol => Adjacency::from_symbol(symbol),
            };
            AdjoiningRoom { name: drafts[other].name.clone(), direction }
        };
        drafts[room].neighbors = touching.into_iter().map(neighbor).collect();
    }
}
