//! Motion that needs no world.

mod bounds;
mod box3;
mod clock;
mod path;
mod point_mass;
mod reflection;
mod spring;

pub use bounds::{Bounds, Edge, EdgesMet};
pub use box3::Box3;
pub use clock::FixedStep;
pub use path::{MoverPath, Repeat};
#[cfg(feature = "serde")]
pub(crate) use point_mass::Load;
pub use point_mass::PointMass;
pub use reflection::{Approach, approach, approach_3d, bounce, bounce_3d, reflect_3d, reflect_angle};
pub use spring::Spring;
