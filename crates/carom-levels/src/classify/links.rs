//! Which keys open which doors, and where teleports lead.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use carom::{Rect, Shape, Vec2, vec2};

use super::vocabulary::{color_in, mentions_door, words};
use crate::model::{Marks, Object, Role, Value, WarningKind, Warnings};

/// Properties whose value two things share to say that they belong together.
const SHARED: &str = "link linkid pair pairid channel";
/// Properties that name the other thing, or that a key and a door share.
const NAMING: &str = "key keyid door doorid switch switchid opens unlocks lockedwith requires target \
                      destination dest to";

/// The box of each object, by its id.
pub(super) type Places = BTreeMap<Arc<str>, Rect>;

pub(super) fn places(objects: &[Object]) -> Places {
    let wanted: BTreeSet<_> = objects.iter().flat_map(references).collect();
    let found = objects.iter().filter(|object| wanted.contains(object.id()));
    found.map(|object| (object.id.clone(), object.frame)).collect()
}

/// One side of a link. A key offers some, and a door asks for some.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Label {
    /// The value of a linking property.
    Says(String),
    Named(String),
    RefersTo(String),
    HasId(String),
    Color(String),
    /// The mover or door at this index gave the key's place.
    PlacedBy(usize),
    Any,
}

/// Whether a point field of this name is where a key lies.
pub(super) fn is_key_field(name: &str) -> bool {
    words(name).iter().any(|word| ["key", "switch", "lever", "button"].contains(&word.as_str()))
}

fn values(object: &Object) -> impl Iterator<Item = (&str, &Value)> {
    object.properties().iter().flat_map(|(name, value)| {
        let values = if let Value::List(values) = value { values } else { std::slice::from_ref(value) };
        values.iter().map(move |value| (name, value))
    })
}

fn references(object: &Object) -> impl Iterator<Item = &str> {
    values(object).filter_map(|(_, value)| if let Value::Reference(id) = value { Some(&**id) } else { None })
}

fn plain(text: &str) -> String {
    text.trim().to_lowercase()
}

/// The values of the properties that have one of these names, however they were typed.
fn said(object: &Object, names: &'static str) -> impl Iterator<Item = String> {
    let named =
        values(object).filter(move |(name, _)| names.split(' ').any(|known| words(name).concat() == known));
    named.filter_map(|(_, value)| match value {
        Value::Int(number) => Some(number.to_string()),
        Value::Float(number) => Some(number.to_string()),
        Value::Color(color) => Some(format!("{color:?}")),
        Value::Text(text) => Some(plain(text)).filter(|text| !text.is_empty()),
        _ => None,
    })
}

fn links_of(object: &Object) -> impl Iterator<Item = String> {
    said(object, SHARED).chain(said(object, NAMING))
}

fn color(object: &Object) -> Option<String> {
    let in_name = || [object.name(), object.class(), &object.marks.source].into_iter().find_map(color_in);
    said(object, "color colour").next().or_else(|| in_name().map(str::to_owned))
}

fn with_role(things: &[Object], role: Role) -> Vec<usize> {
    (0..things.len()).filter(|&index| things[index].role == Some(role)).collect()
}

/// Adds a thing that the level gives only as a place.
fn add(things: &mut Vec<Object>, owner: usize, role: Role, shape: Shape) -> usize {
    let marks = Marks { name: role.name().into(), ..Marks::default() };
    things.push(Object {
        role: Some(role),
        ..Object::new("".into(), marks, things[owner].layer, shape.into())
    });
    things.len() - 1
}

pub(super) fn connect(things: &mut Vec<Object>, places: &Places, tile: f32, warnings: &mut Warnings) {
    connect_keys(things, tile, warnings);
    connect_teleports(things, places, tile);
}

fn offers(key: &Object) -> impl Iterator<Item = Label> {
    let names = [key.name(), key.class()].map(plain).into_iter().chain(said(key, "type kind id"));
    (links_of(key).map(Label::Says))
        .chain(names.chain(color(key)).map(Label::Named))
        .chain(references(key).map(|id| Label::RefersTo(id.to_owned())))
        .chain(color(key).map(Label::Color))
        .chain([Label::HasId(key.id().to_owned()), Label::Any])
}

fn requests(lock: &Object) -> Vec<Label> {
    let by_link = links_of(lock).flat_map(|link| [Label::Says(link.clone()), Label::Named(link)]);
    let names = [plain(lock.name())].into_iter().chain(said(lock, "id"));
    (by_link.chain(names.map(Label::Says)))
        .chain(references(lock).map(|id| Label::HasId(id.to_owned())))
        .chain([Label::RefersTo(lock.id().to_owned())])
        .collect()
}

fn connect_keys(things: &mut Vec<Object>, tile: f32, warnings: &mut Warnings) {
    let locks = [Role::Door, Role::Goal, Role::Mover].map(|role| with_role(things, role));
    let mut keys = BTreeMap::<Label, Vec<usize>>::new();
    for key in with_role(things, Role::Key) {
        offers(&things[key]).for_each(|label| keys.entry(label).or_default().push(key));
    }
    for &lock in locks.iter().flatten() {
        let points = values(&things[lock]).filter_map(|(name, value)| match value {
            Value::Point(point) if is_key_field(name) => Some(*point),
            _ => None,
        });
        for point in Vec::from_iter(points) {
            let key = add(things, lock, Role::Key, Rect::from_center(point, Vec2::splat(tile)).into());
            keys.entry(Label::PlacedBy(lock)).or_default().push(key);
        }
    }
    if keys.is_empty() {
        return;
    }
    let has_colors = keys.keys().any(|label| matches!(label, Label::Color(_)));
    // Doors that ask alike share one list.
    let mut lists = BTreeMap::<Vec<Label>, Arc<[usize]>>::new();
    for &index in locks.iter().flatten() {
        let lock = &mut things[index];
        let mut labels = requests(lock);
        labels.push(Label::PlacedBy(index));
        labels.retain(|label| keys.contains_key(label));
        let is_door = lock.role == Some(Role::Door);
        let is_exit_door = lock.role == Some(Role::Goal)
            && locks[0].is_empty()
            && [lock.name(), lock.class()].into_iter().any(mentions_door);
        let names_its_key =
            said(lock, SHARED).chain(said(lock, "key keyid lockedwith requires")).next().is_some();
        if labels.is_empty() && (is_door || is_exit_door) && !names_its_key {
            labels.push(color(lock).filter(|_| has_colors).map_or(Label::Any, Label::Color));
        }
        let list = lists.entry(labels).or_insert_with_key(|labels| {
            let found = labels.iter().filter_map(|label| keys.get(label)).flatten().copied();
            BTreeSet::from_iter(found).into_iter().collect()
        });
        lock.links = Arc::clone(list);
        if is_door && list.is_empty() {
            let message = format!("{}: no key has its link or colour, so it never opens", lock.place());
            warnings.add(WarningKind::LeftOut, message);
        }
    }
}

fn connect_teleports(things: &mut Vec<Object>, places: &Places, tile: f32) {
    let teleports = with_role(things, Role::Teleport);
    let mut groups = BTreeMap::<Label, Vec<usize>>::new();
    for &index in &teleports {
        let teleport = &things[index];
        let own = [Label::HasId(teleport.id().to_owned()), Label::Named(plain(teleport.name()))];
        let labels = said(teleport, SHARED).map(Label::Says).chain(color(teleport).map(Label::Color));
        BTreeSet::from_iter(labels.chain(own))
            .into_iter()
            .for_each(|label| groups.entry(label).or_default().push(index));
    }
    let mut partners = BTreeMap::new();
    for &index in &teleports {
        let teleport = &things[index];
        let is_linked = links_of(teleport).next().is_some() || references(teleport).next().is_some();
        let mut labels = (references(teleport).map(|id| Label::HasId(id.to_owned())))
            .chain(links_of(teleport).map(Label::Named))
            .chain(said(teleport, SHARED).map(Label::Says))
            .chain(color(teleport).filter(|_| !is_linked).map(Label::Color));
        // More than two with one link lead round in a ring.
        let next = |group: &Vec<usize>| group[group.partition_point(|&other| other <= index) % group.len()];
        let partner = labels.find_map(|label| groups.get(&label).map(next).filter(|&other| other != index));
        drop(labels);
        let marker = values(teleport).find_map(|(_, value)| match value {
            Value::Point(point) => Some(Shape::Rect(Rect::from_center(*point, Vec2::splat(tile)))),
            Value::Reference(id) if *id != teleport.id => {
                places.get(id).map(|frame| Shape::Point(vec2(frame.center().x, frame.max.y)))
            }
            _ => None,
        });
        match (partner, marker) {
            (Some(partner), _) => drop(partners.insert(index, partner)),
            (_, Some(marker)) => things[index].links = [add(things, index, Role::Teleport, marker)].into(),
            _ => {}
        }
    }
    for (&index, &partner) in &partners {
        things[index].links = [partner].into();
        if things[partner].links.is_empty() {
            things[partner].links = [index].into();
        }
    }
}
