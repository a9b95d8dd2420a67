//! Custom properties and their values.

use std::sync::Arc;

use carom::Vec2;
use carom_text::parse_flag;

/// The value of a custom property or field.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// An LDtk field that is not set, or a reference to nothing.
    Null,
    /// True or false.
    Bool(bool),
    /// A whole number.
    Int(i64),
    /// A finite number.
    Float(f64),
    /// A string, or the name of an enum's value.
    Text(Arc<str>),
    /// Red, green, blue and alpha.
    Color([u8; 4]),
    /// A path, from the folder of the map, world or LDtk project that was opened.
    File(Arc<str>),
    /// A place in the level, in pixels: the centre of the cell that an LDtk point names.
    Point(Vec2),
    /// The [id](crate::Object::id) of another object, which in LDtk may be in another room.
    Reference(Arc<str>),
    /// An array or list.
    List(Arc<[Value]>),
    /// The members of a custom class.
    Class(Properties),
}

impl Value {
    /// The number, also if it was saved as a string.
    pub fn as_number(&self) -> Option<f32> {
        let number = match self {
            Self::Int(number) => *number as f32,
            Self::Float(number) => *number as f32,
            Self::Text(text) => text.trim().parse().ok()?,
            _ => return None,
        };
        number.is_finite().then_some(number)
    }

    /// True or false, also if it was saved as 1 or 0, or as a string such as `"true"` or `"no"`.
    pub fn as_flag(&self) -> Option<bool> {
        match self {
            Self::Bool(flag) => Some(*flag),
            Self::Text(text) => parse_flag(text),
            _ => {
                self.as_number().filter(|&number| number == 0.0 || number == 1.0).map(|number| number == 1.0)
            }
        }
    }

    /// The text of a string, path or reference.
    pub fn as_text(&self) -> Option<&str> {
        match self {
            Self::Text(text) | Self::File(text) | Self::Reference(text) => Some(text),
            _ => None,
        }
    }

    /// With `change` made to each value inside it, and then to itself.
    pub(crate) fn mapped(self, change: &dyn Fn(Self) -> Self) -> Self {
        change(match self {
            Self::List(values) => {
                Self::List(values.iter().map(|value| value.clone().mapped(change)).collect())
            }
            Self::Class(members) => Self::Class(members.mapped(change)),
            plain => plain,
        })
    }

    pub(crate) fn weight(&self) -> usize {
        1 + match self {
            Self::List(values) => values.iter().map(Self::weight).sum(),
            Self::Class(members) => members.weight(),
            other => other.as_text().map_or(0, text_weight),
        }
    }

    /// The value as a mark. Some people add a property and leave its value empty.
    pub(crate) fn as_mark(&self) -> Option<bool> {
        match self {
            Self::Text(text) if text.is_empty() => Some(true),
            Self::Class(_) => Some(true),
            _ => self.as_flag(),
        }
    }
}

/// Custom properties, sorted by name. Those of an object include what it inherits from its
/// template and its tile. Looking one up ignores ASCII letter case.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Properties(Arc<[(Arc<str>, Value)]>);

impl Properties {
    /// The value of a property. Failing that, of a member of a [class](Value::Class) among them, which
    /// may be named alone or by its path: `dx` or `motion.dx`.
    pub fn get(&self, name: &str) -> Option<&Value> {
        let by_path = || match name.split_once('.').map(|(outer, inner)| (self.own(outer), inner))? {
            (Some(Value::Class(members)), inner) => members.get(inner),
            _ => None,
        };
        self.own(name).or_else(by_path).or_else(|| self.classes().find_map(|members| members.get(name)))
    }

    fn own(&self, name: &str) -> Option<&Value> {
        let exact = self.iter().find(|&(own, _)| own == name);
        exact.or_else(|| self.iter().find(|(own, _)| own.eq_ignore_ascii_case(name))).map(|(_, value)| value)
    }

    fn classes(&self) -> impl Iterator<Item = &Self> {
        self.iter()
            .filter_map(|(_, value)| if let Value::Class(members) = value { Some(members) } else { None })
    }

    /// Each name and value, and then the members of the classes among them, at any depth.
    pub(crate) fn with_members(&self) -> impl Iterator<Item = (&str, &Value)> {
        let mut members: Vec<_> = self.classes().flat_map(Self::iter).collect();
        let mut next = 0;
        while let Some(&(_, value)) = members.get(next) {
            if let Value::Class(deeper) = value {
                members.extend(deeper.iter());
            }
            next += 1;
        }
        self.iter().chain(members)
    }

    /// See [`Value::as_number`].
    pub fn number(&self, name: &str) -> Option<f32> {
        self.get(name)?.as_number()
    }

    /// See [`Value::as_flag`].
    pub fn flag(&self, name: &str) -> Option<bool> {
        self.get(name)?.as_flag()
    }

    /// See [`Value::as_text`].
    pub fn text(&self, name: &str) -> Option<&str> {
        self.get(name)?.as_text()
    }

    /// Each name and value.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&str, &Value)> {
        self.0.iter().map(|(name, value)| (&**name, value))
    }

    /// Of two entries with one name, the first is kept.
    pub(crate) fn new(mut entries: Vec<(Arc<str>, Value)>) -> Self {
        if entries.is_empty() {
            return Self::default();
        }
        entries.sort_by(|(a, _), (b, _)| a.cmp(b));
        entries.dedup_by(|(a, _), (b, _)| a == b);
        Self(entries.into())
    }

    /// What it costs to look through them, counting long text as several.
    pub(crate) fn weight(&self) -> usize {
        self.iter().map(|(name, value)| text_weight(name) + value.weight()).sum()
    }

    pub(crate) fn mapped(&self, change: &dyn Fn(Value) -> Value) -> Self {
        Self::new(self.0.iter().map(|(name, value)| (name.clone(), value.clone().mapped(change))).collect())
    }

    pub(crate) fn inheriting(&self, defaults: &Self) -> Self {
        match (self.0.is_empty(), defaults.0.is_empty()) {
            (_, true) => self.clone(),
            (true, _) => defaults.clone(),
            _ => Self::new(self.0.iter().chain(defaults.0.iter()).cloned().collect()),
        }
    }
}

pub(crate) fn text_weight(text: &str) -> usize {
    text.len() / 128
}

/// `#RRGGBB` or `#AARRGGBB`, as red, green, blue and alpha.
pub(crate) fn parse_color(text: &str) -> Option<[u8; 4]> {
    let digits = text.trim().trim_start_matches('#');
    let [alpha, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    match digits.len() {
        6 => Some([red, green, blue, u8::MAX]),
        8 => Some([red, green, blue, alpha]),
        _ => None,
    }
}
