//! What Carom's Python, Lua and C packages share: a world that steps its own characters, options and
//! properties by name, and the words for enums.
#![forbid(unsafe_code)]

mod buttons;
mod character;
mod draw;
mod error;
mod event;
mod forces;
mod geometry;
mod kinds;
mod levels;
mod names;
mod navigation;
mod options;
mod properties;
mod save;
mod simulation;
mod value;
mod words;

pub use character::{Character, Controller, Outcome};
pub use draw::debug_color;
pub use error::{Error, Result};
pub use event::Happening;
pub use geometry::Geometry;
pub use kinds::BodyType;
pub use levels::LevelOptions;
pub use names::unknown;
pub use navigation::{FlowField, GraphSpec, GridSpec, NavGrid, PlatformGraph, Pursuit, Target};
pub use options::{
    BodyOptions, FilterOptions, MoveSpec, Options, TileOptions, TuningOptions, WorldOptions, ZoneOptions,
};
pub use save::{from_json, to_json};
pub use simulation::{Sides, Simulation};
pub use value::Value;
pub use words::Word;
