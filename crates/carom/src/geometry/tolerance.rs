//! The tolerances of collision, movement and dynamics. Lengths are in pixels of a world with 16 px tiles,
//! and scale with its length unit. A margin that only covers the rounding of one formula stays beside it.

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
#[inline]
pub(crate) fn slop(pixel: f64, place: &Aabb) -> f64 {
    // A branch, not a `max`: the processor predicts it, and need not wait for `place` to be computed.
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

/// In the contact solver, a body slower than this, in px/s, is still.
pub(crate) const STILL_SPEED: f64 = 4.0;

/// So is any body that glides along its floor as slowly as this.
pub(crate) const CREEPING_SPEED: f64 = 0.25;

/// Bodies that pressed on each other in the last step still do across a gap of this much.
pub(crate) const CLINGING_GAP: f64 = 1.0;

/// Drag never quite stops a body, so below this speed, in px/s, it is taken to have.
pub(crate) const DRAG_STOP_SPEED: f64 = 0.001;

/// An island sleeps once all of it has been still for this many seconds.
pub(crate) const SLEEP_DELAY: f32 = 0.25;

/// A lift that stops throws its dynamic riders only if they would fly higher than this, so that one
/// at a walking pace keeps its load.
pub(crate) const LEAST_THROW: f64 = 5.0;

/// Bodies that are this deep in each other are pressed together, and do not bounce.
pub(crate) const PRESSED_DEPTH: f64 = 0.02;

/// Bouncy bodies that would still touch after this many seconds are parted by the solver.
pub(crate) const LINGERING: f32 = 0.25;

/// Overlapping bodies part at this many px/s, or by this many times their overlap a second if that is more.
pub(crate) const RECOVERY_SPEED: f32 = 64.0;
pub(crate) const RECOVERY_RATE: f32 = 5.0;

/// An overlap that has lasted this many seconds gets more work.
pub(crate) const STUBBORN_TIME: f32 = 0.2;
/// By this time, a heap that has room no longer overlaps throughout while it presses on walls all round.
pub(crate) const CONFINED_TIME: f32 = 0.75;
/// Bodies that have not parted by this time have no room.
pub(crate) const CRUSHING_TIME: f32 = 1.0;

/// A share of a number that covers a few roundings to `f32`.
pub(crate) const ROUNDING: f64 = 1e-6;
/// Fractions of a move, or distances, that differ by less than this share are tied.
pub(crate) const TIE: f64 = 1e-9;
/// A shorter step moves nothing, and dividing by it would overflow.
pub(crate) const SHORTEST_STEP: f64 = 1e-9;

// Distances, as multiples of the slop.

/// What a solve's rounding moves a resting body by, at most.
pub(crate) const TREMBLE_SLOPS: f64 = 0.02;
/// Clearly off a line or a point, and still touching it.
pub(crate) const HAIR_SLOPS: f64 = 0.25;
/// The least half-size of a swept shape, so that it cannot slip down a seam.
pub(crate) const THINNEST_SLOPS: f64 = 1.5;
/// A cast this long finds all that a body touches.
pub(crate) const CONTACT_SLOPS: f64 = 2.0;
/// A move this long gets past an edge that the body touches.
pub(crate) const NUDGE_SLOPS: f64 = 3.0;
/// A box grown by this holds all that the body could touch.
pub(crate) const NEAR_SLOPS: f64 = 4.0;
/// A box grown by this holds all that a move's own short casts could meet.
pub(crate) const FETCH_SLOPS: f64 = 6.0;

// How deep dynamic bodies get into each other, as shares of their inner radii.

/// A blow sinks in by at most this much of the smaller radius, and at most its leeway.
pub(crate) const SINKING_SHARE: f64 = 0.25;
/// No motion takes them deeper than this much of both: their core.
pub(crate) const CORE_SHARE: f64 = 0.5;
/// Bodies that are deeper than this many cores were put there.
pub(crate) const BURIED_SHARE: f64 = 1.1;
/// Getting out of an overlap drives a body into another by at most this much of both in a step.
pub(crate) const NUDGING_SHARE: f64 = 0.2;
/// A body may stray from its box in the pair search by this much of its radius before it looks again.
pub(crate) const LEEWAY_SHARE: f64 = 0.9;
/// In a crowd, that is at most this many pixels. Elsewhere it is the contact margin.
pub(crate) const MOST_LEEWAY: f64 = 4.0;

// Directions, as the cosine between two unit vectors.

/// A face whose normal has less than this along gravity is upright.
pub(crate) const UPRIGHT: f64 = 0.01;
/// A surface that turns a squeezed body farther aside than this has it pinned.
pub(crate) const LEAST_PROGRESS: f64 = 0.2;
/// Bodies ride on surfaces that are this level or more.
pub(crate) const LEAST_CARRYING: f64 = 0.25;
/// A contact holds a body up if its normal has this much against gravity.
pub(crate) const LEAST_SUPPORTING: f32 = 0.5;
/// A mover that meets a body with a face this level lifts it, and does not throw it.
pub(crate) const LEAST_LIFTING: f64 = 0.7;
/// A wall that faces a body this squarely sends it back.
pub(crate) const LEAST_RETURNING: f64 = 0.5;
/// Walls whose normals are this close are one contact for the solver.
pub(crate) const SAME_WALL: f64 = 0.99;
/// Normals this close are those of one face.
pub(crate) const SAME_FACE: f64 = 0.999;

/// Two boxes slide along each other if they close on one axis by less than this share of what they do on the other.
pub(crate) const LEAST_SLANT: f32 = 0.05;
/// A move along a slope of up to this many ulp is only noise.
pub(crate) const SLOPE_NOISE_ULPS: f64 = 1.5;
/// Dynamic bodies that close at less than this share of their relative speed only graze.
pub(crate) const LEAST_CLOSING: f64 = 1e-7;
/// A body that a mover gains on by less than this share of its speed is keeping pace with it.
pub(crate) const LEAST_CLOSING_ON_MOVER: f64 = 1e-3;
/// An elastic bounce that is too low to follow keeps its energy from this speed on, in px/s.
pub(crate) const LEAST_HELD_SPEED: f64 = 0.5;

/// Points nearer than this have no direction between them.
pub(crate) const LEAST_DISTANCE: f32 = 1e-12;
/// The solver takes in walls that are this near.
pub(crate) const WALL_MARGIN: f64 = 4.0 * CONTACT_MARGIN;
/// An island in which the solver's last pass changed a speed by this many px/s has not converged.
pub(crate) const SPEED_ERROR: f32 = 0.25;
/// Beside a wide pile, which never quite converges, only this much is noticed.
pub(crate) const GROSS_SPEED_ERROR: f32 = 256.0;
/// Its own solve goes on until the changes are this share of that.
pub(crate) const REFINED_SHARE: f32 = 0.1;
/// A pile gets a pass of the solver for each this many px/s that its impulses would give two free bodies.
pub(crate) const SPEED_A_PASS: f32 = 15.0;
/// A pile whose impulses would make it rebound faster than this, in px/s, has too much of them.
pub(crate) const REBOUND_SPEED: f32 = 1.0;
/// Bodies that are deeper in each other than this do not sleep.
pub(crate) const DEEP_OVERLAP: f32 = 0.125;
/// The solver stops moving bodies apart once its corrections are this share of the slop.
pub(crate) const CONVERGED: f64 = 0.25;
