//! The paths of moving platforms, from their properties.

use carom::{Rect, Vec2, vec2};
use carom_text::quoted;

use super::{Properties, Value};

/// How a moving platform moves. Speeds are in pixels a second.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Motion {
    /// For ever in one direction, from the properties `vx` and `vy`.
    #[non_exhaustive]
    Constant {
        /// Its velocity.
        velocity: Vec2,
    },
    /// There and back, from `dx`, `dy` and `speed`, or from an LDtk point field.
    #[non_exhaustive]
    Shuttle {
        /// From where it starts to where it turns round. Never zero.
        offset: Vec2,
        /// Always positive.
        speed: f32,
        /// How far past its start it goes on the way back. Usually zero.
        back: f32,
    },
}

impl Motion {
    /// Where it is after a time, relative to where it started.
    pub fn offset_at(&self, seconds: f64) -> Vec2 {
        let (direction, amount) = match *self {
            Self::Constant { velocity } => (velocity, seconds),
            Self::Shuttle { offset, speed, back } => {
                let length = libm::hypot(offset.x.into(), offset.y.into());
                let (back, whole) = (f64::from(back), length + f64::from(back));
                let legs = ((seconds * f64::from(speed) + back) / whole).rem_euclid(2.0);
                (offset, (1.0 - (1.0 - legs).abs()) * (whole / length) - back / length)
            }
        };
        vec2((f64::from(direction.x) * amount) as f32, (f64::from(direction.y) * amount) as f32)
    }

    /// `tile` is the length that a shuttle without a `speed` covers twice a second.
    pub(crate) fn of(properties: &Properties, frame: Rect, tile: f32) -> Result<Option<Self>, String> {
        let number = |name: &str| match properties.get(name).map(|value| (value, value.as_number())) {
            None | Some((Value::Null, _)) => Ok(None),
            Some((_, Some(number))) if number.abs() <= carom::LIMIT => Ok(Some(number)),
            _ => Err(format!("its property {} is not a number within ±1,000,000", quoted(name))),
        };
        let pair = |x, y| Ok::<_, String>(vec2(number(x)?.unwrap_or(0.0), number(y)?.unwrap_or(0.0)));
        let (velocity, mut offset) = (pair("vx", "vy")?, pair("dx", "dy")?);
        if offset == Vec2::ZERO {
            offset = destination(properties, frame, tile).unwrap_or_default();
        }
        if offset != Vec2::ZERO {
            let speed = number("speed")?.unwrap_or(2.0 * tile);
            if speed <= 0.0 {
                return Err("its speed is not positive".to_owned());
            }
            return Ok(Some(Self::Shuttle { offset, speed, back: number("back")?.unwrap_or(0.0).abs() }));
        }
        Ok((velocity != Vec2::ZERO).then_some(Self::Constant { velocity }))
    }

    /// Says which of the properties that it was made from belong to the other kind of motion.
    pub(crate) fn unused(self, properties: &Properties) -> Option<&'static str> {
        let has = |name| properties.number(name).is_some_and(|value| value != 0.0);
        match self {
            Self::Shuttle { .. } if has("vx") || has("vy") => Some(
                "it goes there and back, so its vx and vy are left out; the property speed sets its pace",
            ),
            Self::Constant { .. } if has("speed") => {
                Some("it moves by vx and vy, so its speed is left out; speed goes with dx and dy")
            }
            _ => None,
        }
    }
}

/// The way to the object's only point.
fn destination(properties: &Properties, frame: Rect, tile: f32) -> Option<Vec2> {
    let values = properties.iter().flat_map(|(_, value)| match value {
        Value::List(values) => values,
        single => std::slice::from_ref(single),
    });
    let mut points =
        values.filter_map(|value| if let Value::Point(point) = value { Some(*point) } else { None });
    let (Some(point), None) = (points.next(), points.next()) else { return None };
    Some(way_to(point, frame, tile)).filter(|way| way.length() <= carom::LIMIT)
}

/// A point is the centre of a cell, so a small sideways part is no more than the object being off that centre.
pub(crate) fn way_to(point: Vec2, frame: Rect, tile: f32) -> Vec2 {
    let (way, size) = (point - frame.center(), frame.size());
    let beyond =
        |way: f32, size: f32| if way.abs() <= size / 2.0 || way.abs() <= tile / 2.0 { 0.0 } else { way };
    vec2(beyond(way.x, size.x), beyond(way.y, size.y))
}
