//! The paths of moving platforms: lines that they name or lie on, and lists of points.

use std::collections::{BTreeMap, BTreeSet};

use carom::{Body, Filter, LIMIT, MoverPath, Repeat, Segment, Vec2, World};
use carom_text::{quoted, same_name};

use super::links::{self, Places};
use super::vocabulary::has_word;
use crate::model::{Motion, Object, Properties, Value, way_to};

/// Words for a property that gives a path.
const PATH_WORDS: &str = "path route rail track waypoint waypoints points";
const REPEATS: [(&str, Repeat); 3] =
    [("ping_pong", Repeat::PingPong), ("loop", Repeat::Loop), ("once", Repeat::Once)];

/// A way to go, as a level gives it. A closed one ends at its first point.
#[derive(Clone)]
pub(super) struct Line {
    pub points: Vec<Vec2>,
    /// What the mover's own properties fall back on.
    properties: Properties,
}

impl Line {
    pub fn drawn_as(object: &Object) -> Self {
        Self { points: object.vertices.to_vec(), properties: object.properties().clone() }
    }

    fn through(points: Vec<Vec2>) -> Self {
        Self { points, properties: Properties::default() }
    }

    /// That of a shuttle which pauses, eases or goes only once, since a [`Motion`] cannot.
    pub fn of_shuttle(mover: &Object, properties: &Properties) -> Option<Self> {
        let Motion::Shuttle { offset, speed, back } = mover.motion? else { return None };
        let is_set =
            |name| properties.get(name).is_some_and(|it| *it != Value::Null && it.as_flag() != Some(false));
        let is_plain = !is_set("pause") && !is_set("ease") && repeat(properties) != Ok(Some(Repeat::Once));
        let center = mover.bounds().center();
        (!is_plain).then(|| Self {
            points: vec![center - offset.normalize_or_zero() * back, center + offset],
            properties: Properties::new(vec![("speed".into(), Value::Float(speed.into()))])
                .inheriting(properties),
        })
    }
}

/// The polylines and polygons of a map.
pub(super) struct Lines {
    all: Vec<Line>,
    by_id: BTreeMap<String, usize>,
    by_name: BTreeMap<String, usize>,
    /// The polylines that have no role, tagged with their places in `all`.
    loose: World,
}

impl Lines {
    pub fn among(objects: &[Object]) -> Self {
        let (all, by_id, by_name, loose) = Default::default();
        let mut lines = Self { all, by_id, by_name, loose };
        for (index, object) in objects.iter().filter(|object| !object.vertices.is_empty()).enumerate() {
            lines.all.push(Line::drawn_as(object));
            lines.by_id.insert(object.id().to_owned(), index);
            lines.by_name.entry(plain(object.name())).or_insert(index);
            if object.role.is_none() && object.is_line() {
                lines.loose.add(Body::fixed(object.outline.clone()).tag(index as u64)).ok();
            }
        }
        lines
    }

    /// The line that a mover's properties give: by reference, by name, or as several points or markers.
    pub fn given_to(&self, mover: &Object, places: &Places, tile: f32) -> Option<Line> {
        let named = about_paths(mover).find_map(|value| match value {
            Value::Reference(id) => self.by_id.get(&**id),
            Value::Text(name) if !name.trim().is_empty() => self.by_name.get(&plain(name)),
            _ => None,
        });
        if let Some(&index) = named {
            return Some(self.all[index].clone());
        }
        let points_in = |value: &Value| {
            let Value::List(values) = value else { return None };
            let points = values.iter().filter_map(|value| match value {
                Value::Point(point) => Some(*point),
                Value::Reference(id) => places.get(id).map(|marker| marker.center()),
                _ => None,
            });
            Some(Vec::from_iter(points)).filter(|points| points.len() > 1)
        };
        let others = mover.properties().iter().filter(|(name, value)| {
            !links::is_key_field(name)
                && matches!(value, Value::List(values) if matches!(values[..], [Value::Point(_), ..]))
        });
        let points = about_paths(mover).chain(others.map(|(_, value)| value)).find_map(points_in)?;
        let center = mover.bounds().center();
        let shift = center + way_to(points[0], mover.path_start(), tile) - points[0];
        let comes_home = way_to(points[points.len() - 1], mover.path_start(), tile) == Vec2::ZERO;
        let mut points =
            Vec::from_iter([center].into_iter().chain(points.iter().map(|&point| point + shift)));
        if comes_home {
            points.pop();
            points.push(center);
        }
        Some(Line::through(points))
    }

    /// A line with no role that is drawn on a mover.
    pub fn under(&self, mover: &Object) -> Option<Line> {
        let (center, reach) = (mover.frame.center(), mover.frame.size().length() / 2.0);
        let nearest = self.loose.nearest(center, reach, Filter::default()).ok()??;
        carom::touches(mover.frame, nearest.point).then(|| self.all[nearest.tag as usize].clone())
    }
}

fn plain(name: &str) -> String {
    name.trim().to_lowercase()
}

fn about_paths(object: &Object) -> impl Iterator<Item = &Value> {
    object.properties().with_members().filter(|(name, _)| has_word(name, PATH_WORDS)).map(|(_, value)| value)
}

/// Whether a property plainly gives it a path.
pub(super) fn has_path(object: &Object) -> bool {
    about_paths(object).any(|value| match value {
        Value::List(values) => matches!(values[..], [Value::Point(_) | Value::Reference(_), ..]),
        single => matches!(single, Value::Reference(_)),
    })
}

/// The ids of the polylines and polygons that some object gives as its path.
pub(super) fn rails(objects: &[Object]) -> BTreeSet<&str> {
    let (mut ids, mut names) = (BTreeSet::new(), BTreeSet::new());
    for value in objects.iter().flat_map(about_paths) {
        match value {
            Value::Reference(id) => _ = ids.insert(&**id),
            Value::Text(name) if !name.trim().is_empty() => _ = names.insert(plain(name)),
            _ => {}
        }
    }
    let is_given = |object: &&Object| ids.contains(object.id()) || names.contains(&plain(object.name()));
    objects.iter().filter(|object| !object.vertices.is_empty()).filter(is_given).map(Object::id).collect()
}

fn repeat(properties: &Properties) -> Result<Option<Repeat>, String> {
    let Some(word) = properties.text("repeat").filter(|word| !word.trim().is_empty()) else {
        return Ok(properties.flag("loop").filter(|&on| on).map(|_| Repeat::Loop));
    };
    let found = REPEATS.iter().find(|(name, _)| same_name(name, word.trim()));
    found
        .map(|found| Some(found.1))
        .ok_or(format!("its repeat, {}, is not ping_pong, loop or once", quoted(word)))
}

fn number(properties: &Properties, name: &str, most: f32) -> Result<Option<f32>, String> {
    let Some(value) = properties.get(name).filter(|value| **value != Value::Null) else { return Ok(None) };
    let number = value.as_number().or(value.as_flag().filter(|_| most == 1.0).map(f32::from));
    let usable = number.filter(|number| (0.0..=most).contains(number));
    usable.map(Some).ok_or(format!("its property {} is not a number from 0 to {most}", quoted(name)))
}

/// The path of a mover's centre. It sets out from where it is, and keeps its offset from the line.
pub(super) fn along(line: Line, mover: &Object, tile: f32) -> Result<MoverPath, String> {
    let (mut points, properties) = (line.points, mover.properties().inheriting(&line.properties));
    points.dedup();
    let is_closed = points.len() > 2 && points.first() == points.last();
    let repeat = repeat(&properties)?.unwrap_or(if is_closed { Repeat::Loop } else { Repeat::PingPong });
    if points.len() < 2 {
        return Err("its path has no length".to_owned());
    } else if repeat == Repeat::Loop && !is_closed {
        points.push(points[0]);
    }
    let (mut leg, start) = nearest_place(&points, mover, tile);
    if repeat == Repeat::Loop {
        points.pop();
    } else if leg + 1 == points.len() {
        points.reverse();
        leg = 0;
    }
    let is_midway = start != points[leg];
    let mut repeat = repeat;
    if repeat == Repeat::PingPong && (leg > 0 || is_midway) {
        // There and back from part of the way along is a loop.
        points.extend(Vec::from_iter(points[1..points.len() - 1].iter().rev().copied()));
        repeat = Repeat::Loop;
    }
    let passed = leg + usize::from(is_midway);
    if repeat == Repeat::Once {
        points.drain(..passed);
    } else {
        let count = points.len();
        points.rotate_left(passed % count);
    }

    let (center, pause) = (mover.bounds().center(), number(&properties, "pause", LIMIT)?.unwrap_or(0.0));
    let stops =
        is_midway.then_some((start, 0.0)).into_iter().chain(points.into_iter().map(|point| (point, pause)));
    let (points, pauses): (Vec<_>, Vec<_>) =
        stops.map(|(point, pause)| (center + (point - start), pause)).unzip();
    MoverPath::new(points, number(&properties, "speed", LIMIT)?.unwrap_or(2.0 * tile))
        .pauses(pauses)
        .repeat(repeat)
        .ease(number(&properties, "ease", 1.0)?.unwrap_or(0.0))
        .validate()
        .map_err(|error| format!("its path cannot be used ({error})"))
}

/// Where on a line a mover is, and the index of the point at or before there. Away from it, that is its start.
fn nearest_place(points: &[Vec2], mover: &Object, tile: f32) -> (usize, Vec2) {
    let center = mover.bounds().center();
    let nearest = points.windows(2).map(|ends| carom::closest_point(Segment::new(ends[0], ends[1]), center));
    let nearest = nearest.enumerate().min_by(|a, b| a.1.distance(center).total_cmp(&b.1.distance(center)));
    let Some((leg, place)) = nearest.filter(|found| carom::touches(mover.frame.expanded(tile), found.1))
    else {
        return (0, points[0]);
    };
    let is_at = |&index: &usize| points[index].distance(place) <= tile / 4.0;
    match [0, leg, leg + 1].into_iter().find(is_at) {
        Some(index) => (index, points[index]),
        None => (leg, place),
    }
}
