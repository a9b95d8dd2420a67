//! From what a call returns to a flat list of values.

use std::ffi::{CStr, c_char};
use std::ptr::null;

use carom::{Approach, BodyId, BodyKind, Jump, Rect, Repeat, Side, TileId, Up, Vec2};
use carom_bindings::{Value, Word};
use carom_levels::{Adjacency, LayerKind, Role, WarningKind};
use carom_navigation::{LinkKind, Progress, Reach};

use crate::abi::{CaromHandle, CaromKind, CaromValue};
use crate::objects::{Class, Object, Objects};

#[derive(Default)]
pub struct Results {
    pub values: Vec<CaromValue>,
    /// What the values point to.
    texts: Vec<Vec<u8>>,
    /// New objects, with the places of their values.
    made: Vec<(usize, Object)>,
    depth: u32,
}

impl Results {
    /// Gives the new objects their handles, and the bodies their world.
    pub fn finish(&mut self, objects: &mut Objects, world: CaromHandle) {
        for (place, object) in self.made.drain(..) {
            self.values[place].handle = objects.insert(object);
        }
        let bodies = self.values.iter_mut().filter(|value| value.kind == CaromKind::Body as u32);
        bodies.for_each(|body| body.handle = world);
    }

    fn push(&mut self, kind: CaromKind) -> &mut CaromValue {
        let (place, kind) = (self.values.len(), kind as u32);
        self.values.push(CaromValue {
            name: null(),
            kind,
            length: 0,
            number: 0.0,
            integer: 0,
            handle: 0,
            text: null(),
        });
        &mut self.values[place]
    }

    fn keep(&mut self, text: &str) -> *const c_char {
        self.texts.push([text.as_bytes(), &[0]].concat());
        self.texts[self.texts.len() - 1].as_ptr().cast()
    }

    fn text(&mut self, kind: CaromKind, text: &str) {
        let kept = self.keep(text);
        let value = self.push(kind);
        (value.text, value.length) = (kept, text.len() as u32);
    }

    pub fn table(&mut self, kind: CaromKind, fill: impl FnOnce(&mut Self)) {
        let place = self.values.len();
        self.push(kind);
        self.depth += 1;
        fill(self);
        self.depth -= 1;
        self.values[place].length = (self.values.len() - place - 1) as u32;
    }

    pub fn field(&mut self, name: &'static CStr, value: impl Output) {
        let place = self.values.len();
        value.put(self);
        self.values[place].name = name.as_ptr();
    }

    /// Several results by themselves, but one record inside a table.
    fn group<const N: usize>(&mut self, names: [&'static CStr; N], numbers: [f64; N]) {
        if self.depth == 0 {
            numbers.into_iter().for_each(|number| number.put(self));
        } else {
            let fields = names.into_iter().zip(numbers);
            self.table(CaromKind::Table, |out| fields.for_each(|(name, number)| out.field(name, number)));
        }
    }
}

pub trait Output {
    /// As the list of calls shows it.
    fn type_name() -> String;

    fn put(self, out: &mut Results);
}

/// Implements [`Output`] from a table.
macro_rules! outputs {
    (|$this:ident, $out:ident| $($($type:ty)|+, $shown:literal => $put:expr;)*) => {$($(
        impl $crate::results::Output for $type {
            fn type_name() -> String {
                $shown.into()
            }

            fn put(self, $out: &mut $crate::results::Results) {
                let $this = self;
                $put;
            }
        }
    )+)*};
}
pub(crate) use outputs;

/// A table whose names are the game's own. Its `text` marks it, so that a package leaves their spelling alone.
pub struct Pairs<T>(pub Vec<(String, T)>);

/// A character's settings.
pub struct Tuning<'a>(pub Vec<(&'static str, Value<'a>)>);

outputs! {
    |this, out|
    (), "" => _ = (this, out);
    bool, "boolean" => out.push(CaromKind::Flag).number = u8::from(this).into();
    f64, "number" => out.push(CaromKind::Number).number = this;
    f32, "number" => f64::from(this).put(out);
    u8 | u32 | usize, "integer" => (this as f64).put(out);
    u64, "integer" => out.push(CaromKind::Integer).integer = this;
    &str, "string" => out.text(CaromKind::Text, this);
    String, "string" => this.as_str().put(out);
    BodyId, "Body" => out.push(CaromKind::Body).integer = this.to_bits();
    TileId, "integer" => u32::from(this.to_bits()).put(out);
    Vec2, "Vector" => out.group([c"x", c"y"], [this.x, this.y].map(f64::from));
    [f32; 3], "Vector3" => out.group([c"x", c"y", c"z"], this.map(f64::from));
    [i32; 2], "Cell" => out.group([c"column", c"row"], this.map(f64::from));
    Rect, "Box" => out.group([c"x", c"y", c"width", c"height"], corner_and_size(this));
    Side, "Side" => this.word().put(out);
    Up, "Up" => this.word().put(out);
    Reach, "Reach" => this.word().put(out);
    Progress, "Progress" => this.word().put(out);
    LinkKind, "LinkKind" => this.word().put(out);
    Role, "Role" => this.name().put(out);
    Approach, "Approach" => this.word().put(out);
    BodyKind, "BodyKind" => this.word().put(out);
    Jump, "Jump" => this.word().put(out);
    Repeat, "Repeat" => this.word().put(out);
    Adjacency, "Adjacency" => this.word().put(out);
    LayerKind, "LayerKind" => this.word().put(out);
    WarningKind, "WarningKind" => this.word().put(out);
    Value<'_>, "any" => match this {
        Value::Nothing => _ = out.push(CaromKind::Nothing),
        Value::Flag(flag) => flag.put(out),
        Value::Integer(integer) => integer.put(out),
        Value::Number(number) => number.put(out),
        Value::Vector(vector) => vector.put(out),
        Value::Text(text) => text.put(out),
    };
}

pub fn corner_and_size(rect: Rect) -> [f64; 4] {
    let [left, top, right, bottom] = [rect.min.x, rect.min.y, rect.max.x, rect.max.y].map(f64::from);
    [left, top, right - left, bottom - top]
}

impl<T: Class> Output for T {
    fn type_name() -> String {
        T::NAME.into()
    }

    fn put(self, out: &mut Results) {
        out.made.push((out.values.len(), self.into()));
        out.text(CaromKind::Object, T::NAME);
    }
}

impl<T: Output> Output for Option<T> {
    fn type_name() -> String {
        T::type_name() + "?"
    }

    fn put(self, out: &mut Results) {
        match self {
            Some(value) => value.put(out),
            None => Value::Nothing.put(out),
        }
    }
}

impl<T: Output> Output for Vec<T> {
    fn type_name() -> String {
        T::type_name() + "[]"
    }

    fn put(self, out: &mut Results) {
        out.table(CaromKind::Table, |out| self.into_iter().for_each(|item| item.put(out)));
    }
}

impl<A: Output, B: Output> Output for (A, B) {
    fn type_name() -> String {
        format!("{}, {}", A::type_name(), B::type_name())
    }

    fn put(self, out: &mut Results) {
        self.0.put(out);
        self.1.put(out);
    }
}

impl Output for Tuning<'_> {
    fn type_name() -> String {
        "Tuning".into()
    }

    fn put(self, out: &mut Results) {
        Pairs(self.0.into_iter().map(|(name, value)| (name.into(), value)).collect()).put_as(out, c"");
    }
}

impl<T: Output> Pairs<T> {
    fn put_as(self, out: &mut Results, class: &'static CStr) {
        let start = out.values.len();
        out.table(CaromKind::Table, |out| {
            for (name, value) in self.0 {
                let place = out.values.len();
                value.put(out);
                out.values[place].name = out.keep(&name);
            }
        });
        out.values[start].text = if class.is_empty() { null() } else { class.as_ptr() };
    }
}

impl<T: Output> Output for Pairs<T> {
    fn type_name() -> String {
        "table".into()
    }

    fn put(self, out: &mut Results) {
        self.put_as(out, c"Properties");
    }
}
