//! Continuous collision detection (CCD) between dynamic bodies.

pub(super) mod bounce;
pub(super) mod bullets;
pub(super) mod time_of_impact;
pub(super) mod toi_queue;
