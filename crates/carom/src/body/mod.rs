//! Bodies: their definitions, their data, and the sets that store them.

mod batch;
mod bodies;
mod data;
mod def;
mod event;
mod flags;
mod id;
mod ignored;
mod links;
pub(crate) mod material;
mod settings;
mod shape;
mod store;
mod turn;
mod zone;

pub(crate) use self::batch::teleport_all_or_none;
pub(crate) use self::bodies::Bodies;
pub(crate) use self::data::{BodyData, Forces, Stance, Surroundings};
pub(crate) use self::def::Extras;
pub use self::def::{Body, BodyKind};
pub use self::event::Event;
pub(crate) use self::event::EventQueue;
pub(crate) use self::flags::{Flags, Partitions};
pub use self::id::BodyId;
pub(crate) use self::id::{BodySet, Slot};
pub(crate) use self::links::{Attachment, Journey, Rope};
pub use self::material::Mix;
pub(crate) use self::settings::Config;
pub use self::settings::Settings;
pub(crate) use self::shape::{ShapeKind, SharedShape, SharedShapes};
pub(crate) use self::store::{ActiveBody, FixedBodies, MovingBodies, Store};
pub(crate) use self::turn::{Rotation, Turn};
pub use self::zone::Zone;
