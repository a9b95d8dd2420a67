//! Options by name: for worlds, bodies, moves, queries and tiles. The names are those of Rust's builders.

use carom::{
    Body, BodyId, Filter, MoveOptions, MoverPath, Outline, Response, Settings, Tile, Tuning, TuningUnit, Zone,
};

use crate::error::{Error, Result};
use crate::geometry::Geometry;
use crate::kinds::BodyType;
use crate::names::{find, unknown};
use crate::value::Value;

pub trait Options {
    fn names(&self) -> Vec<&'static str>;

    /// Returns false if `name` is not exactly one of the names.
    fn try_set(&mut self, name: &str, value: Value) -> Result<bool>;

    /// Refuses, with the reason, a name that other things of the sort take.
    fn check_applies(&self, _given: &str) -> Result<()> {
        Ok(())
    }

    /// The exact name of one of these options, or of one of a package's `own`.
    fn resolve(&self, given: &str, own: &[&'static str]) -> Result<&'static str> {
        let mut names = self.names();
        let others: Vec<_> = own.iter().filter(|name| !names.contains(name)).collect();
        names.extend(others);
        find(given, &names).map_or_else(
            || self.check_applies(given).and(Err(Error::Type(unknown("option", given, &names)))),
            Ok,
        )
    }

    /// Takes the name in snake case or camel case.
    fn set(&mut self, name: &str, value: Value) -> Result<()> {
        if !self.try_set(name, value)? {
            self.try_set(self.resolve(name, &[])?, value)?;
        }
        Ok(())
    }
}

/// Implements [`Options`] from a table, so that each name is written once.
macro_rules! options {
    ($type:ty, |$this:ident, $name:ident, $value:ident| { $($key:literal => $set:expr,)* }) => {
        impl $type {
            const NAMES: &[&str] = &[$($key),*];
        }

        impl Options for $type {
            fn names(&self) -> Vec<&'static str> {
                Self::NAMES.into()
            }

            fn try_set(&mut self, $name: &str, $value: Value) -> Result<bool> {
                let $this = self;
                match $name {
                    $($key => $set,)*
                    _ => return Ok(false),
                }
                Ok(true)
            }
        }
    };
}

#[derive(Clone, Copy)]
pub struct WorldOptions {
    pub(crate) settings: Settings,
    pub(crate) hz: f32,
    pub(crate) longest_frame: Option<f32>,
    pub(crate) smooth: bool,
}

impl Default for WorldOptions {
    fn default() -> Self {
        Self { settings: Settings::default(), hz: 60.0, longest_frame: None, smooth: false }
    }
}

options!(WorldOptions, |this, name, value| {
    "unit" => this.settings = this.settings.length_unit(value.number(name)?),
    "gravity" => this.settings = this.settings.gravity(value.vector(name)?),
    "up" => this.settings = this.settings.up(value.word(name)?),
    "sleep" => this.settings = this.settings.sleep(value.flag(name)?),
    "hz" => this.hz = value.number(name)?,
    "longest_frame" => this.longest_frame = Some(value.number(name)?),
    "smooth" => this.smooth = value.flag(name)?,
});

/// A body to add, and its tuning if it is a character.
#[derive(Clone)]
pub struct BodyOptions {
    pub(crate) body: Builder,
    pub(crate) settings: TuningOptions,
}

impl BodyOptions {
    pub fn new(body_type: BodyType, geometry: Geometry) -> Result<Self> {
        let body = match body_type {
            BodyType::Fixed => Body::fixed(geometry.outline()?),
            BodyType::Tiles => Body::tiles(geometry.grid()?),
            BodyType::Mover => Body::mover(geometry.outline()?),
            BodyType::Dynamic => Body::dynamic(geometry.convex()?),
            BodyType::Actor | BodyType::Platformer | BodyType::TopDown => Body::actor(geometry.convex()?),
        };
        Ok(Self { body: Builder(body), settings: TuningOptions::new(body_type) })
    }

    /// The option `zone`.
    pub fn set_zone(&mut self, zone: Zone) {
        self.body.with(Body::zone, zone);
    }

    /// The option `path`.
    pub fn set_path(&mut self, path: MoverPath) -> Result<()> {
        self.settings.body_type.check_heeds("path").map(|()| self.body.with(Body::path, path))
    }
}

#[derive(Clone)]
pub(crate) struct Builder(pub Body);

impl Builder {
    fn with<T>(&mut self, set: fn(Body, T) -> Body, value: T) {
        self.0 = set(self.0.clone(), value);
    }

    fn with_flag(&mut self, set: fn(Body) -> Body, on: bool) {
        if on {
            self.0 = set(self.0.clone());
        }
    }
}

options!(Builder, |this, name, value| {
    "tag" => this.with(Body::tag, value.integer(name, u64::MAX)?),
    "layers" => this.with(Body::layers, value.bits(name)?),
    "mask" => this.with(Body::mask, value.bits(name)?),
    "sensor" => this.with_flag(Body::sensor, value.flag(name)?),
    "one_way" => this.with_flag(Body::one_way, value.flag(name)?),
    "ladder" => this.with_flag(Body::ladder, value.flag(name)?),
    "bullet" => this.with_flag(Body::bullet, value.flag(name)?),
    "velocity" => this.with(Body::velocity, value.vector(name)?),
    "friction" => this.with(Body::friction, value.number(name)?),
    "restitution" => this.with(Body::restitution, value.number(name)?),
    "conveyor" => this.with(Body::conveyor, value.number(name)?),
    "mass" => this.with(Body::mass, value.number(name)?),
    "gravity_scale" => this.with(Body::gravity_scale, value.number(name)?),
    "drag" => this.with(Body::drag, value.number(name)?),
    "max_speed" => this.with(Body::max_speed, value.number(name)?),
    "restitution_mix" => this.with(Body::restitution_mix, value.word(name)?),
    "bumper" => this.with(Body::bumper, value.number(name)?),
    "carries_riders" => this.with_flag(Body::carries_riders, value.flag(name)?),
    "angular_velocity" => this.with(Body::angular_velocity, value.number(name)?),
    "pivot" => this.with(Body::pivot, value.vector(name)?),
    "zone" => not_a_value(name, "a zone")?,
    "path" => not_a_value(name, "a mover's path")?,
});

/// A [`Value`] is never an object, so each package gives such an option to a method of its own.
fn not_a_value(name: &str, expected: &str) -> Result<()> {
    Err(Error::Type(format!("`{name}` must be {expected}")))
}

#[derive(Clone, Copy, Default)]
pub struct ZoneOptions(pub Zone);

options!(ZoneOptions, |this, name, value| {
    "gravity" => this.0.gravity = Some(value.vector(name)?),
    "gravity_scale" => this.0.gravity_scale = value.number(name)?,
    "drag" => this.0.drag = Some(value.number(name)?),
    "current" => this.0.current = value.vector(name)?,
    "buoyancy" => this.0.buoyancy = value.number(name)?,
});

/// The settings of one kind of character.
#[derive(Clone, Copy)]
pub struct TuningOptions {
    pub body_type: BodyType,
    pub tuning: Tuning,
}

impl TuningOptions {
    pub fn new(body_type: BodyType) -> Self {
        Self { body_type, tuning: Tuning::default() }
    }

    /// Each setting that has a value.
    pub fn values(&self) -> Vec<(&'static str, Value<'static>)> {
        self.names()
            .into_iter()
            .filter_map(|name| Some((name, self.tuning.get(name).ok()??.into())))
            .collect()
    }
}

fn setting_names() -> Vec<&'static str> {
    Tuning::SETTINGS.iter().map(|setting| setting.0).collect()
}

impl Options for TuningOptions {
    fn names(&self) -> Vec<&'static str> {
        setting_names().into_iter().filter(|name| self.body_type.heeds(name)).collect()
    }

    fn try_set(&mut self, name: &str, value: Value) -> Result<bool> {
        let Some((_, unit)) = Tuning::SETTINGS.iter().find(|setting| setting.0 == name) else {
            return Ok(false);
        };
        self.body_type.check_heeds(name)?;
        match unit {
            TuningUnit::Switch => self.tuning.set(name, value.flag(name)?),
            TuningUnit::Count => self.tuning.set(name, value.integer(name, u32::MAX.into())? as u32),
            _ => self.tuning.set(name, value.number(name)?),
        }?;
        Ok(true)
    }

    fn check_applies(&self, given: &str) -> Result<()> {
        let names = [setting_names(), Builder::NAMES.into()].concat();
        find(given, &names).map_or(Ok(()), |name| self.body_type.check_heeds(name))
    }
}

impl Options for BodyOptions {
    fn names(&self) -> Vec<&'static str> {
        let body_type = self.settings.body_type;
        let mut names = self.body.names();
        names.retain(|name| body_type.heeds(name));
        if body_type.is_character() {
            names.extend(self.settings.names());
        }
        names
    }

    fn try_set(&mut self, name: &str, value: Value) -> Result<bool> {
        self.settings.body_type.check_heeds(name)?;
        Ok(self.body.try_set(name, value)? || self.settings.try_set(name, value)?)
    }

    fn check_applies(&self, given: &str) -> Result<()> {
        self.settings.check_applies(given)
    }
}

/// Rust's [`MoveOptions`] start from a response or from walking, which options in any order cannot do.
#[derive(Clone, Copy, Default)]
pub struct MoveSpec {
    pub response: Response,
    walk: bool,
    crossing: u32,
    through_one_way: bool,
    slide_on_ceilings: bool,
    max_slope: Option<f32>,
    floor_snap: f32,
    step_height: f32,
    corner_correction: f32,
}

options!(MoveSpec, |this, name, value| {
    "response" => this.response = value.word(name)?,
    "walk" => this.walk = value.flag(name)?,
    "crossing" => this.crossing = value.bits(name)?,
    "through_one_way" => this.through_one_way = value.flag(name)?,
    "slide_on_ceilings" => this.slide_on_ceilings = value.flag(name)?,
    "max_slope" => this.max_slope = Some(value.number(name)?),
    "floor_snap" => this.floor_snap = value.number(name)?,
    "step_height" => this.step_height = value.number(name)?,
    "corner_correction" => this.corner_correction = value.number(name)?,
});

impl MoveSpec {
    #[inline]
    pub fn build(&self) -> Result<MoveOptions> {
        if self.walk && self.response != Response::Slide {
            return Err(Error::Value("`response` must be \"slide\" when `walk` is set".into()));
        }
        let options = if self.walk { MoveOptions::walk() } else { self.response.into() };
        let options = options.crossing(self.crossing).through_one_way(self.through_one_way);
        let options = options.floor_snap(self.floor_snap).step_height(self.step_height);
        let options =
            options.corner_correction(self.corner_correction).slide_on_ceilings(self.slide_on_ceilings);
        Ok(self.max_slope.map_or(options, |angle| options.max_slope(angle)))
    }
}

#[derive(Clone, Copy, Default)]
pub struct FilterOptions {
    pub filter: Filter,
    excluded: u8,
}

impl FilterOptions {
    /// The option `excluding`, whose value is a body.
    pub fn exclude(&mut self, body: BodyId) -> Result<()> {
        if self.excluded == 2 {
            return Err(Error::Value("`excluding` must be one body or two; for more, use `mask`".into()));
        }
        (self.filter, self.excluded) = (self.filter.excluding(body), self.excluded + 1);
        Ok(())
    }

    fn with_flag(&mut self, set: fn(Filter) -> Filter, on: bool) {
        self.filter = if on { set(self.filter) } else { self.filter };
    }
}

options!(FilterOptions, |this, name, value| {
    "mask" => this.filter = this.filter.mask(value.bits(name)?),
    "excluding" => not_a_value(name, "a body")?,
    "with_sensors" => this.with_flag(Filter::with_sensors, value.flag(name)?),
    "sensors_only" => this.with_flag(Filter::sensors_only, value.flag(name)?),
    "ladders_only" => this.with_flag(Filter::ladders_only, value.flag(name)?),
    "ignore_one_way" => this.with_flag(Filter::ignore_one_way, value.flag(name)?),
});

#[derive(Clone)]
pub struct TileOptions(pub Tile);

impl TileOptions {
    /// With no outline, it fills its cell.
    pub fn new(outline: Option<Outline>) -> Self {
        Self(outline.map_or(Tile::full(), Tile::shaped))
    }
}

options!(TileOptions, |this, name, value| {
    "one_way" => this.0 = if value.flag(name)? { this.0.clone().one_way() } else { this.0.clone() },
    "friction" => this.0 = this.0.clone().friction(value.number(name)?),
    "conveyor" => this.0 = this.0.clone().conveyor(value.number(name)?),
});
