//! The geometry of a taut rope.

use super::dvec2::DVec2;
use crate::util::{max, sqrt};

/// How far a rope that lies along the unit vector `along` must pull its end back, along that vector, for the end
/// to come to `length` from the anchor and not to `free`. It is negative if the end would fall short.
///
/// Pulling along the rope as it was, and not as it will be, is what keeps a pendulum's energy (the SHAKE method).
pub(crate) fn pull(along: DVec2, free: DVec2, length: f64) -> f64 {
    let aside = along.cross(free);
    free.dot(along) - sqrt(max(length * length - aside * aside, 0.0))
}
