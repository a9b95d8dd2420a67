//! The geometry of a taut rope.

use super::dvec2::DVec2;
use crate::util::sqrt;

/// How far a rope that lies along the unit vector `along` must pull its end back, along that vector, for the end
/// to come to `length` from the anchor and not to `free`. It is negative if the end would fall short, and `None` if
/// the rope swings too far at once for that to work.
///
/// Pulling along the rope as it was, and not as it will be, is what keeps a pendulum's energy (the SHAKE method).
pub(crate) fn pull(along: DVec2, free: DVec2, length: f64) -> Option<f64> {
    let aside = along.cross(free);
    (2.0 * aside.abs() < length && free.dot(along) > 0.0)
        .then(|| free.dot(along) - sqrt(length * length - aside * aside))
}
