//! Moving platforms as games describe them: by Carom's properties, Arcade's, a point, a track or a path.

use carom::{LIMIT, Rect, Vec2, vec2};

use super::links::{self, Places};
use super::paths::{self, Line, Lines};
use super::vocabulary::has_word;
use crate::model::{Budget, Layer, Motion, Object, Properties, Result, Role, Value, WarningKind, Warnings};

/// Words that games use in the properties of their moving platforms.
const MOTION_WORDS: &str =
    "vx vy dx dy vel velocity speed change move moves moving movement path waypoints patrol travel";
/// Words for the point that a platform goes to, which pick it from among several.
const DESTINATION_WORDS: &str = "arrival destination dest target end to goal stop finish path";
/// Arcade's speeds are in pixels a frame.
const ARCADE_FRAMES_A_SECOND: f32 = 60.0;
/// The platform that runs on a track, unless `width` and `height` say otherwise.
const CARRIAGE_TILES: Vec2 = Vec2::new(2.0, 0.5);

pub(super) struct Map {
    pub bounds: Rect,
    pub tile: f32,
    pub places: Places,
    pub lines: Lines,
}

fn nonzero(properties: &Properties, name: &str) -> Option<f32> {
    properties.number(name).filter(|value| *value != 0.0 && value.abs() <= LIMIT)
}

/// Whether its properties make a solid object a mover.
pub(super) fn has_motion(object: &Object, tile: f32) -> bool {
    let is_set = |name| nonzero(object.properties(), name).is_some();
    ["vx", "vy", "dx", "dy", "change_x", "change_y"].into_iter().any(is_set)
        || is_track(object, tile)
        || paths::has_path(object)
}

/// The name of a property which suggests that the object moves in its game.
pub(super) fn property_about_motion(object: &Object) -> Option<&str> {
    let is_set = |value: &Value| value.as_flag() != Some(false) && *value != Value::Null;
    let mut properties = object.properties().iter().filter(|_| !is_still(object));
    properties.find(|(name, value)| is_set(value) && has_word(name, MOTION_WORDS)).map(|(name, _)| name)
}

fn is_still(object: &Object) -> bool {
    object.properties().flag("still") == Some(true)
}

/// A box with a speed and no direction, that is too long and thin to be the platform, is its track.
fn is_track(object: &Object, tile: f32) -> bool {
    object.properties().flag("track").unwrap_or_else(|| {
        let (size, properties) = (object.frame.size(), object.properties());
        let has_way = properties.iter().any(|(name, value)| {
            matches!(value, Value::Point(_) | Value::Reference(_))
                || has_word(name, "vx vy dx dy change") && nonzero(properties, name).is_some()
        });
        nonzero(properties, "speed").is_some()
            && !has_way
            && object.tile().is_none()
            && !paths::has_path(object)
            && Role::named(object.class()).is_none()
            && size.x.min(size.y) <= tile / 4.0
            && size.x.max(size.y) >= 4.0 * tile
    })
}

/// Gives a mover its motion or its path, and its size. One with no motion of its own takes that of its layer.
pub(super) fn set_going(
    mover: &mut Object,
    layer: &Layer,
    map: &Map,
    budget: &mut Budget,
    warnings: &mut Warnings,
) -> Result<()> {
    let has_numbers = ["vx", "vy", "dx", "dy"].iter().any(|name| nonzero(mover.properties(), name).is_some());
    let way = is_track(mover, map.tile).then(|| put_on_track(mover, map.tile));
    let of = |properties: &Properties| {
        let plain = in_plain_terms(properties, mover.frame, way, map);
        Some((Motion::of(&plain, mover.path_start(), map.tile).transpose()?, plain))
    };
    let found = of(mover.properties()).or_else(|| of(layer.properties()));
    let is_unsaid = found.is_none() && !is_still(mover);
    let own_line =
        (is_unsaid && mover.is_line() && !mover.vertices.is_empty()).then(|| Line::drawn_as(mover));
    if let Some(line) = &own_line {
        make_carriage(mover, line.points[0], map.tile);
    }
    let (drawn, feet) = (mover.frame.size(), mover.feet());
    let size = size_of(mover, drawn);
    if size != drawn && size.x > 0.0 && size.y > 0.0 {
        reshape(mover, Rect::from_corner(feet - vec2(size.x / 2.0, size.y), size));
    }

    let given = || map.lines.given_to(mover, &map.places, map.tile);
    let mut line = own_line.or_else(given).or_else(|| is_unsaid.then(|| map.lines.under(mover))?);
    let (mut cause, mut unused) = (None, None);
    match found {
        _ if line.is_some() => {
            unused = has_numbers.then_some("it follows a path, so its vx, vy, dx and dy are left out")
        }
        Some((Ok(motion), properties)) => {
            (mover.motion, unused) = (Some(motion), motion.unused(&properties));
            line = Line::of_shuttle(mover, &properties);
        }
        Some((Err(why), _)) => cause = Some(why),
        None => cause = is_unsaid.then(|| "it has no motion that Carom understands".to_owned()),
    }
    if let Some(line) = line {
        budget.vertices.spend(line.points.len())?;
        match paths::along(line, mover, map.tile) {
            Ok(path) => mover.path = Some(path),
            Err(why) => (cause, mover.motion) = (Some(why), None),
        }
    }
    if let Some(unused) = unused {
        warnings.add(WarningKind::LeftOut, format!("{}: {}: {unused}", layer.place(), mover.place()));
    }
    if let Some(cause) = cause {
        warnings.add(WarningKind::NoMotion, no_motion(mover, layer, &cause));
        mover.resembles = Some(Role::Mover);
    }
    Ok(())
}

fn size_of(mover: &Object, otherwise: Vec2) -> Vec2 {
    let given = |name| nonzero(mover.properties(), name).filter(|length| *length > 0.0);
    vec2(given("width").unwrap_or(otherwise.x), given("height").unwrap_or(otherwise.y))
}

fn reshape(mover: &mut Object, frame: Rect) {
    (mover.frame, mover.outline) = (frame, frame.into());
}

/// Replaces a track by a one-way platform at its top or left end, and returns the way to the other end.
fn put_on_track(mover: &mut Object, tile: f32) -> Vec2 {
    let (track, size) = (mover.frame, mover.frame.size());
    let way = if size.x > size.y { vec2(size.x, 0.0) } else { vec2(0.0, size.y) };
    make_carriage(mover, track.center() - way / 2.0, tile);
    way
}

fn make_carriage(mover: &mut Object, center: Vec2, tile: f32) {
    reshape(mover, Rect::from_center(center, size_of(mover, CARRIAGE_TILES * tile)));
    let one_way = Properties::new(vec![("one_way".into(), Value::Bool(true))]);
    mover.marks.properties = mover.properties().inheriting(&one_way);
}

/// The properties with whatever says how it moves put as [`Motion::of`] reads it. `way` is that of its track.
fn in_plain_terms(properties: &Properties, frame: Rect, way: Option<Vec2>, map: &Map) -> Properties {
    let is_point = |value: &Value| matches!(value, Value::Point(_));
    let mut entries: Vec<_> = properties.iter().map(|(name, value)| (name, value.clone())).collect();
    entries.retain(|(name, value)| !(is_point(value) && links::is_key_field(name)));
    if entries.iter().any(|(name, value)| is_point(value) && has_word(name, DESTINATION_WORDS)) {
        entries.retain(|(name, value)| !is_point(value) || has_word(name, DESTINATION_WORDS));
    }
    let marker = entries.iter().find_map(|(name, value)| match value {
        Value::Reference(id) if has_word(name, DESTINATION_WORDS) => map.places.get(id),
        _ => None,
    });
    let numbers = match way.or(marker.map(|marker| marker.center() - frame.center())) {
        Some(way) => vec![("dx", way.x), ("dy", way.y)],
        None => from_arcade(properties, frame, map.bounds),
    };
    if ["vx", "vy", "dx", "dy"].iter().all(|name| nonzero(properties, name).is_none()) {
        entries.retain(|(name, _)| numbers.iter().all(|(own, _)| !name.eq_ignore_ascii_case(own)));
        entries.extend(numbers.into_iter().map(|(name, number)| (name, Value::Float(number.into()))));
    }
    Properties::new(entries.into_iter().map(|(name, value)| (name.into(), value)).collect())
}

/// Arcade's platforms turn round when an edge meets a boundary. Its y is measured up from the map's
/// bottom, unless the top boundary is the lesser of the two.
fn from_arcade(properties: &Properties, frame: Rect, map: Rect) -> Vec<(&'static str, f32)> {
    let [left, right, top, bottom] =
        ["left", "right", "top", "bottom"].map(|side| properties.number(&format!("boundary_{side}")));
    let is_y_down = top.zip(bottom).is_some_and(|(top, bottom)| top < bottom);
    let [top, bottom] = [top, bottom].map(|y| y.map(|y| if is_y_down { y } else { map.max.y - y }));
    let [x, y] = ["change_x", "change_y"].map(|name| nonzero(properties, name).unwrap_or(0.0));
    let velocity = vec2(x, if is_y_down { y } else { -y }) * ARCADE_FRAMES_A_SECOND;
    // The seconds to the boundary ahead and from the one behind, on an axis that has either.
    let along = |speed: f32, low: Option<f32>, high: Option<f32>, min: f32, max: f32| {
        low.or(high).filter(|_| speed != 0.0)?;
        let room = [low.map_or(0.0, |low| min - low), high.map_or(0.0, |high| high - max)];
        let [down, up] = room.map(|room| room.max(0.0) / speed.abs());
        Some(if speed > 0.0 { (up, down) } else { (down, up) })
    };
    let trip = along(velocity.x, left, right, frame.min.x, frame.max.x)
        .or_else(|| along(velocity.y, top, bottom, frame.min.y, frame.max.y));
    let speed = velocity.length();
    match trip {
        _ if speed == 0.0 => Vec::new(),
        None => vec![("vx", velocity.x), ("vy", velocity.y)],
        Some((ahead, behind)) => {
            let (ahead, behind) = if ahead == 0.0 { (-behind, 0.0) } else { (ahead, behind) };
            vec![
                ("dx", velocity.x * ahead),
                ("dy", velocity.y * ahead),
                ("speed", speed),
                ("back", speed * behind),
            ]
        }
    }
}

pub(super) fn no_motion(object: &Object, layer: &Layer, cause: &str) -> String {
    format!(
        "{}: {} looks like a moving platform, but {cause}, so it stands still; a mover takes the properties \
         vx and vy, or dx, dy and speed, or a path",
        layer.place(),
        object.place()
    )
}
