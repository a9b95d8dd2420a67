//! Every tolerance in the library. Lengths are in pixels of a world with 16 px tiles, and scale
//! with its length unit.

use super::convex::Aabb;
use crate::util::{max, ulp};

/// The largest coordinate or speed that the library accepts, in either direction.
pub const LIMIT: f32 = 1_000_000.0;

/// The length unit in which the tolerances and defaults are written.
pub(crate) const PIXEL_UNIT: f32 = 16.0;

/// Overlap or clearance up to this counts as touching.
pub(crate) const SLOP: f64 = 0.004;

/// A move is parallel to a face if it closes less than this share of its length. That covers the
/// rounding of a projection, and adds up to far less than the slop over the longest move.
pub(crate) const PARALLEL: f64 = 1e-11;

/// Faces within this sine of square to a normal lie flat against it.
pub(crate) const FLAT: f64 = 1e-5;

/// A one-way surface holds a body up if its normal has at least this much "up" in it.
pub(crate) const ONE_WAY_FACING: f64 = 0.05;

/// The cosine of a slope limit is eased by this, so that a limit of 45° admits a 45° slope.
pub(crate) const SLOPE_MARGIN: f64 = 1e-3;

/// The slop for a body at `place`, in a world where a pixel is `pixel` long. Far from the origin,
/// it grows to cover the rounding of `f32` coordinates.
#[inline(always)]
pub(crate) fn slop(pixel: f64, place: &Aabb) -> f64 {
    // As a branch, this lets what follows start before the place is known.
    if place.max_norm() <= SLOP / (2.0 * f64::from(f32::EPSILON)) * pixel {
        SLOP * pixel
    } else {
        slop_far_out(pixel, place.max_norm())
    }
}

#[cold]
#[inline(never)]
fn slop_far_out(pixel: f64, max_norm: f64) -> f64 {
    max(SLOP * pixel, 2.0 * ulp(max_norm))
}

/// Dynamic bodies nearer than this are treated as neighbours, whatever their velocities.
pub(crate) const CONTACT_MARGIN: f64 = 0.25;

/// A bounce lower than this is a body coming to rest. It is a height and not a speed, so a slow
/// ball with nothing pressing it down still bounces.
pub(crate) const LEAST_HOP: f64 = 0.05;

/// In a heap, a body slower than this, in px/s, is still.
pub(crate) const STILL_SPEED: f64 = 4.0;

/// Bodies that pressed on each other in the last step still do across a gap of this much.
pub(crate) const CLINGING_GAP: f64 = 1.0;

/// Drag never quite stops a body, so below this speed, in px/s, it is taken to have.
pub(crate) const DRAG_STOP_SPEED: f64 = 0.001;

/// A heap sleeps once all of it has been still for this many seconds.
pub(crate) const SLEEP_DELAY: f32 = 0.25;
