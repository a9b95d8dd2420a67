//! From the values that a call was given to the Rust types that it takes.

use std::cell::RefMut;

use carom::{BodyId, BodyRef, Rect, Side, TileId, Up, Vec2};
use carom_bindings::{BodyType, Simulation, Value, Word};
use carom_levels::Role;

use crate::abi::{CaromError, CaromHandle};
use crate::error::{Error, Result};
use crate::objects::{Class, Objects, World};

pub struct Item<'a> {
    pub name: Option<&'a str>,
    pub data: Data<'a>,
}

pub enum Data<'a> {
    /// Nothing, a flag or a number.
    Plain(Value<'static>),
    Bytes(&'a [u8]),
    Body(CaromHandle, BodyId),
    Object(CaromHandle),
    Table(Vec<Item<'a>>),
    Shape(Vec<Item<'a>>),
    Foreign(&'a str),
}

impl<'a> Data<'a> {
    pub fn describe(&self) -> &str {
        match self {
            Self::Plain(Value::Nothing) => "nothing",
            Self::Plain(Value::Flag(_)) => "a boolean",
            Self::Plain(_) => "a number",
            Self::Bytes(_) => "a string",
            Self::Body(..) => "a body",
            Self::Object(_) => "an object",
            Self::Table(_) => "a table",
            Self::Shape(_) => "a shape",
            Self::Foreign(description) => description,
        }
    }

    pub fn mismatch<T>(&self, name: &str, expected: &str) -> Result<T> {
        Err(Error(CaromError::Type, format!("`{name}` must be {expected}, not {}", self.describe())))
    }

    pub fn text(&self, name: &str) -> Result<&'a str> {
        let Self::Bytes(bytes) = self else { return self.mismatch(name, "a string") };
        str::from_utf8(bytes).map_err(|_| Error::value(name, "UTF-8"))
    }

    /// A table is a pair of numbers: in order, or named x and y.
    pub fn value(&self, name: &str) -> Result<Value<'a>> {
        match self {
            Self::Plain(value) => Ok(*value),
            Self::Bytes(_) => self.text(name).map(Value::Text),
            Self::Table(items) => {
                let named = |key| items.iter().find(|item| item.name == Some(key));
                let pair = match &items[..] {
                    [x, y] if x.name.is_none() && y.name.is_none() => Some((x, y)),
                    _ => named("x").zip(named("y")),
                };
                let (x, y) = pair.ok_or_else(|| Error::value(name, "one value, or a pair of numbers"))?;
                Ok(Value::Vector(Vec2::new(x.data.number(name)?, y.data.number(name)?)))
            }
            _ => Err(Error(CaromError::Type, format!("`{name}` cannot be {}", self.describe()))),
        }
    }

    pub fn number(&self, name: &str) -> Result<f32> {
        match *self {
            Self::Plain(Value::Number(number)) if number.is_nan() => {
                Err(Error::value(name, "a number, not NaN"))
            }
            Self::Plain(value) => Ok(value.number(name)?),
            _ => self.mismatch(name, "a number"),
        }
    }

    /// The items of a list, or itself alone.
    pub fn each(self) -> Vec<Self> {
        if let Self::Table(items) = self {
            items.into_iter().map(|item| item.data).collect()
        } else {
            vec![self]
        }
    }
}

pub struct Args<'a> {
    pub objects: &'a Objects,
    /// The world that the call is about, once an argument has named one.
    pub world: Option<CaromHandle>,
    items: std::vec::IntoIter<Item<'a>>,
}

impl<'a> Args<'a> {
    pub fn new(objects: &'a Objects, items: Vec<Item<'a>>) -> Self {
        Self { objects, world: None, items: items.into_iter() }
    }

    /// The next argument, unless only named options are left.
    pub fn peek(&self) -> Option<&Data<'a>> {
        self.items.as_slice().first().filter(|item| item.name.is_none()).map(|item| &item.data)
    }

    pub fn next(&mut self) -> Data<'a> {
        let next = if self.peek().is_some() { self.items.next() } else { None };
        next.map_or(Data::Plain(Value::Nothing), |item| item.data)
    }

    pub fn rest(&mut self) -> Vec<Item<'a>> {
        self.items.by_ref().collect()
    }

    pub fn take<T: Arg<'a>>(&mut self, name: &str) -> Result<T> {
        T::take(self, name)
    }

    /// Takes arguments from the items of a table.
    pub fn within<T>(
        &mut self,
        items: Vec<Item<'a>>,
        read: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let outer = std::mem::replace(&mut self.items, items.into_iter());
        let value = read(self)?;
        self.finish()?;
        self.items = outer;
        Ok(value)
    }

    pub fn finish(&mut self) -> Result<()> {
        match self.items.find(|item| !matches!(item.data, Data::Plain(Value::Nothing))) {
            Some(extra) => {
                Err(Error(CaromError::Type, format!("one argument too many: {}", extra.data.describe())))
            }
            None => Ok(()),
        }
    }

    pub fn body(&mut self, name: &str, data: &Data) -> Result<(CaromHandle, BodyId)> {
        let &Data::Body(world, body) = data else { return data.mismatch(name, "a body") };
        if *self.world.get_or_insert(world) != world {
            return Err(Error(CaromError::Value, format!("`{name}` belongs to another world")));
        }
        Ok((world, body))
    }

    fn finite<const N: usize>(&mut self, name: &str) -> Result<[f32; N]> {
        let mut numbers = [0.0; N];
        for (place, number) in numbers.iter_mut().enumerate() {
            *number = match self.next() {
                data @ Data::Plain(Value::Number(_) | Value::Integer(_)) => data.number(name)?,
                other if place == 0 => return other.mismatch(name, &format!("{N} numbers")),
                other => {
                    let then = match other {
                        Data::Plain(Value::Nothing) => String::new(),
                        _ => format!(" and {}", other.describe()),
                    };
                    return Err(Error(
                        CaromError::Type,
                        format!("`{name}` must be {N} numbers, not {place}{then}"),
                    ));
                }
            };
        }
        if numbers.iter().all(|number| number.is_finite()) {
            Ok(numbers)
        } else {
            Err(Error::value(name, "finite"))
        }
    }
}

pub trait Arg<'a>: Sized {
    /// As the list of calls shows it, for the argument of this name.
    fn type_name(name: &str) -> String;

    fn take(args: &mut Args<'a>, name: &str) -> Result<Self>;
}

/// Implements [`Arg`] from a table.
macro_rules! arguments {
    (<$life:lifetime> |$args:ident, $name:ident| $($type:ty, $shown:literal => $take:expr;)*) => {$(
        impl<$life> $crate::args::Arg<$life> for $type {
            fn type_name(_: &str) -> String {
                $shown.into()
            }

            fn take($args: &mut $crate::args::Args<$life>, $name: &str) -> $crate::error::Result<Self> {
                Ok($take)
            }
        }
    )*};
}
pub(crate) use arguments;

pub type Mut<'a, T> = RefMut<'a, T>;

/// A body with its world.
pub struct Body<'a> {
    pub game: RefMut<'a, Simulation>,
    pub id: BodyId,
}

impl Body<'_> {
    pub fn view(&self) -> Result<BodyRef<'_>> {
        Ok(self.game.world.body(self.id)?)
    }
}

/// A world, for the calls that need only its simulation.
pub struct Game<'a>(pub RefMut<'a, Simulation>);

/// Corners as x, y, x, y and so on: in one list, or as the rest of the arguments.
pub struct Points(pub Vec<Vec2>);

fn points(args: &mut Args, name: &str) -> Result<Points> {
    let mut points = Vec::new();
    while args.peek().is_some() {
        points.push(args.take(name)?);
    }
    Ok(Points(points))
}

fn whole(number: f64, name: &str) -> Result<i32> {
    (f64::from(number as i32) == number)
        .then_some(number as i32)
        .ok_or_else(|| Error::value(name, "a whole number"))
}

pub fn role(text: &str) -> Result<Role> {
    let found = Role::ALL.iter().find(|role| carom_text::same_name(role.name(), text));
    found.copied().ok_or_else(|| Error::unknown("role", text, Role::ALL.iter().map(|role| role.name())))
}

arguments! {
    <'a> |args, name|
    f32, "number" => args.next().number(name)?;
    f64, "number" => match args.next() {
        Data::Plain(Value::Number(number)) if !number.is_nan() => number,
        other => other.number(name)?.into(),
    };
    i32, "integer" => whole(args.take(name)?, name)?;
    u64, "integer" => args.next().value(name)?.integer(name, u64::MAX)?;
    bool, "boolean" => args.next().value(name)?.flag(name)?;
    &'a str, "string" => args.next().text(name)?;
    &'a [u8], "string" => match args.next() {
        Data::Bytes(bytes) => bytes,
        other => other.mismatch(name, "a string")?,
    };
    Value<'a>, "any" => args.next().value(name)?;
    Vec2, "Vector" => args.finite::<2>(name)?.into();
    [f32; 3], "Vector3" => args.finite(name)?;
    [i32; 2], "Cell" => [args.take(name)?, args.take(name)?];
    Rect, "Box" => {
        let [x, y, width, height] = args.finite(name)?;
        if width < 0.0 || height < 0.0 {
            return Err(Error::value(name, "a box whose width and height are not negative"));
        }
        Rect::from_corner([x, y], [width, height]).validate()?
    };
    Points, "Points" => match args.peek() {
        Some(Data::Table(_)) => {
            let items = args.next().each().into_iter().map(|data| Item { name: None, data }).collect();
            args.within(items, |args| points(args, name))?
        }
        _ => points(args, name)?,
    };
    TileId, "integer" => TileId::from_bits(args.next().value(name)?.integer(name, u16::MAX.into())? as u16);
    Up, "Up" => Up::parse(name, args.take(name)?)?;
    Side, "Side" => Side::parse(name, args.take(name)?)?;
    BodyType, "BodyType" => BodyType::parse(name, args.take(name)?)?;
    Role, "Role" => role(args.take(name)?)?;
    BodyId, "Body" => {
        let data = args.next();
        args.body(name, &data)?.1
    };
    Body<'a>, "Body" => {
        let data = args.next();
        let (world, id) = args.body(name, &data)?;
        let game = RefMut::map(args.objects.get::<World>("world", world)?, |world| &mut world.game);
        game.world.body(id)?;
        Body { game, id }
    };
    Game<'a>, "World" => Game(RefMut::map(args.take::<Mut<World>>(name)?, |world| &mut world.game));
}

impl<'a, T: Class> Arg<'a> for Mut<'a, T> {
    fn type_name(_: &str) -> String {
        T::NAME.into()
    }

    fn take(args: &mut Args<'a>, name: &str) -> Result<Self> {
        let data = args.next();
        let Data::Object(handle) = data else {
            return data.mismatch(name, &format!("of the class {}", T::NAME));
        };
        if T::NAME == World::NAME {
            args.world = Some(handle);
        }
        args.objects.get(name, handle)
    }
}

impl<'a, T: Arg<'a>> Arg<'a> for Option<T> {
    fn type_name(name: &str) -> String {
        T::type_name(name) + "?"
    }

    fn take(args: &mut Args<'a>, name: &str) -> Result<Self> {
        if matches!(args.peek(), None | Some(Data::Plain(Value::Nothing))) {
            args.next();
            return Ok(None);
        }
        args.take(name).map(Some)
    }
}

impl<'a, T: Arg<'a>> Arg<'a> for Vec<T> {
    fn type_name(name: &str) -> String {
        T::type_name(name) + "[]"
    }

    fn take(args: &mut Args<'a>, name: &str) -> Result<Self> {
        let items = match args.next() {
            Data::Table(items) => items,
            other => return other.mismatch(name, "a list"),
        };
        args.within(items, |args| {
            std::iter::from_fn(|| args.peek().is_some().then(|| args.take(name))).collect()
        })
    }
}
