//! Warnings about objects and properties that the game cannot use.

use std::fmt::Display;

use carom::{Body, Circle, Vec2, World};
use carom_levels::{Level, Object, Value};
use carom_text::printable;

/// The first objects and properties that were left out, and how many more there are.
#[derive(Default)]
pub struct Faults {
    shown: Vec<String>,
    more: usize,
    /// The first fault of an object, as against one of the level as a whole.
    first_of_object: Option<usize>,
}

impl Faults {
    const MOST_SHOWN: usize = 50;

    pub(super) fn add(&mut self, level: &Level, object: &Object, cause: impl Display) {
        if self.shown.len() == Self::MOST_SHOWN {
            self.more += 1;
            return;
        }
        self.first_of_object.get_or_insert(self.shown.len());
        let (layer, Vec2 { x, y }) = (level.layers()[object.layer()].name(), object.bounds().min);
        let name = if object.name().is_empty() { object.class() } else { object.name() };
        let id = if object.id().is_empty() { String::new() } else { format!(" {:.40}", object.id()) };
        let name = if name.is_empty() { String::new() } else { format!(" \"{name:.100}\"") };
        self.shown.push(printable(&format!("layer \"{layer:.100}\": object{id}{name} at {x},{y}: {cause}")));
    }

    /// A fault of the level as a whole.
    pub(super) fn note(&mut self, cause: &str) {
        self.shown.push(cause.to_owned());
    }

    /// A property of an object, if it is set and a world accepts a body that `build` gives it to.
    pub(super) fn usable_number(
        &mut self,
        level: &Level,
        object: &Object,
        name: &str,
        build: fn(Body, f32) -> Body,
    ) -> Option<f32> {
        let value = object.properties().get(name).filter(|value| **value != Value::Null)?;
        let cause = match value.as_number() {
            None => "is not a number".to_owned(),
            Some(number) => {
                match World::new().add(build(Body::dynamic(Circle::new(Vec2::ZERO, 1.0)), number)) {
                    Ok(_) => return Some(number),
                    Err(error) => format!("is {number}, but {error}"),
                }
            }
        };
        self.add(level, object, format_args!("its property \"{name}\" {cause}; the default is used"));
        None
    }

    pub fn first_of_object(&self) -> Option<&str> {
        self.first_of_object.map(|index| self.shown[index].as_str())
    }

    /// One line for each.
    pub fn lines(&self) -> impl Iterator<Item = String> {
        let more = (self.more > 0).then(|| format!("{} more warnings like these are not shown", self.more));
        self.shown.iter().cloned().chain(more)
    }
}
