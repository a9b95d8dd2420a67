//! Writing the lines of `carom.toml` that pick out an object or a level.

use std::collections::BTreeSet;

use carom_levels::{Level, Object, Selector};
use carom_text::sanitized;

/// The classes and names that objects outside a group have, and that so cannot pick out its members.
pub struct SharedNames<'a> {
    level: &'a Level,
    taken: BTreeSet<Selector>,
}

impl<'a> SharedNames<'a> {
    pub fn of(level: &'a Level, group: &[&Object]) -> Self {
        let identity =
            |object: &Object| (object.id().to_owned(), <[f32; 2]>::from(object.feet()).map(f32::to_bits));
        let members = BTreeSet::from_iter(group.iter().map(|object| identity(object)));
        let everything = level.objects().iter().chain(level.things()).filter(|_| !group.is_empty());
        let others = everything.filter(|object| !members.contains(&identity(object)));
        Self { level, taken: others.flat_map(selectors).collect() }
    }

    /// An id means another object in each level, so it goes under the level's name.
    pub fn fix(&self, object: &Object, line: &str) -> String {
        let by_id = || (!object.id().is_empty()).then(|| Selector::Id(object.id().to_owned()));
        let layer = || Selector::Layer(self.level.layers()[object.layer()].name().to_owned());
        let own = selectors(object).find(|selector| !self.taken.contains(selector));
        let selector = own.or_else(by_id).or_else(|| selectors(object).next()).unwrap_or_else(layer);
        let table = match selector {
            Selector::Id(_) => format!("{}.objects", level_table(self.level)),
            _ => "objects".to_owned(),
        };
        format!("[[{table}]]\nselect = {}\n{line}", toml_string(&selector.to_string()))
    }
}

fn selectors(object: &Object) -> impl Iterator<Item = Selector> + use<> {
    let named = |name: &str, make: fn(String) -> Selector| (!name.is_empty()).then(|| make(name.to_owned()));
    [
        named(object.class(), Selector::Class),
        named(object.name(), Selector::Name),
        object.tile().map(Selector::Tile),
    ]
    .into_iter()
    .flatten()
}

pub fn for_level(level: &Level, line: &str) -> String {
    format!("[{}]\n{line}", level_table(level))
}

fn level_table(level: &Level) -> String {
    let name = level.full_name();
    let is_bare = !name.is_empty()
        && name.chars().all(|letter| letter.is_ascii_alphanumeric() || "_-".contains(letter));
    format!("levels.{}", if is_bare { name } else { toml_string(&name) })
}

pub fn toml_string(text: &str) -> String {
    let plain = text.replace('\\', "\\\\").replace('"', "\\\"");
    format!("\"{}\"", sanitized(&plain, |letter| format!("\\u{:04X}", u32::from(letter))))
}
