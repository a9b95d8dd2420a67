//! Bodies: their definitions, their data, and the sets that store them.

mod batch;
mod data;
mod def;
mod event;
mod id;
mod settings;
mod store;

pub(crate) use self::batch::Log;
pub(crate) use self::data::{BodyData, Compound, Flags, Partitions, ShapeKind, SharedShape};
pub use self::def::{Body, BodyKind};
pub use self::event::Event;
pub use self::id::BodyId;
pub(crate) use self::id::{BodySet, Slot};
pub(crate) use self::settings::Config;
pub use self::settings::Settings;
pub(crate) use self::store::{FixedBodies, MovingBodies, SharedShapes, Store};
