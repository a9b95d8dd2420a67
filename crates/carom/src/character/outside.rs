//! What both controllers make of outside forces, zones, bumpers and ropes.
//!
//! A controller steers its own velocity toward what the buttons ask for, which would cancel any push. So what
//! comes from outside is kept as a second velocity, which only footing and drag wear away.

use crate::error::check;
use crate::geometry::tolerance::{CONTACT_MARGIN, PIXEL_UNIT};
use crate::geometry::{DVec2, rope};
use crate::util::{decay, max};
use crate::{BodyId, LIMIT, Moved, Result, Vec2, World};

/// On ordinary ground, the outside velocity decays at this rate a second. A steady force therefore moves a
/// character of mass 1 at an eighth of its size.
pub(super) const FOOTING: f64 = 8.0;
/// A current with this much drag takes one who stands in it along at its full speed.
const SWEEPING_DRAG: f64 = 3.0;
/// An outside velocity of less than this many px/s, with nothing to drive it, is spent.
const SPENT: f64 = 0.25;

pub(super) fn pixel(world: &World) -> f64 {
    (world.length_unit() / PIXEL_UNIT).into()
}

/// A force or an impulse on a body as an acceleration or a velocity, added to `total`.
pub(super) fn add_per_mass(
    world: &World,
    body: BodyId,
    total: Vec2,
    push: Vec2,
    name: &'static str,
) -> Result<Vec2> {
    let total = total + check::finite_vector(push, name)? / world.body(body)?.mass();
    check::that(
        total.precise().max_norm() <= f64::from(LIMIT),
        name,
        "within ±1,000,000 times the body's mass",
    )?;
    Ok(total)
}

/// How far ahead a character at this speed looks for zones.
pub(super) fn reach(world: &World, speed: f32, dt: f32) -> f64 {
    f64::from(world.length_unit())
        + crate::util::min(f64::from(speed * dt), 32.0 * f64::from(world.length_unit()))
}

/// The normal and the speed of a bumper that a move has hit or landed on.
pub(super) fn bumped(world: &World, moved: &Moved, floor: bool) -> Option<(Vec2, f32)> {
    let floor = moved.touching.floor.filter(|_| floor).map(|floor| (floor.body, floor.normal));
    let mut met = moved.hits().iter().map(|hit| (hit.body, hit.normal)).chain(floor);
    met.find_map(|(body, normal)| {
        Some((normal, world.body(body).ok()?.bumper())).filter(|bumper| bumper.1 > 0.0)
    })
}

/// What acts on the outside velocity during one slice of a step.
#[derive(Clone, Copy)]
pub(super) struct Wind {
    pub acceleration: DVec2,
    /// The drag times the current.
    pub flow: DVec2,
    pub drag: f64,
}

impl Wind {
    /// The share of its top speed that drag leaves a character.
    pub fn pace(&self) -> f32 {
        (FOOTING / (FOOTING + self.drag)) as f32
    }

    /// The move and the velocity after `time`, for a character whose `footing` resists at that rate.
    pub fn blow(&self, velocity: DVec2, footing: f64, time: f64, pixel: f64) -> (DVec2, DVec2) {
        let drive = self.acceleration + self.flow * (1.0 + footing / max(self.drag, SWEEPING_DRAG));
        let (rate, (first, second)) = (self.drag + footing, decay(self.drag + footing, time));
        let after = (velocity + (drive - velocity * rate) * first).clamp_length_max(LIMIT.into());
        let spent = rate > 0.0 && drive == DVec2::ZERO && after.max_norm() < SPENT * pixel;
        (velocity * first + drive * second, if spent { DVec2::ZERO } else { after })
    }
}

/// The rope that holds a character, through the slices of one step.
pub(super) struct Leash {
    /// From the far end to the character.
    pub offset: DVec2,
    anchor_velocity: DVec2,
    pub length: f64,
    margin: f64,
}

impl Leash {
    /// With its vectors put `into` the controller's frame.
    pub fn of(world: &World, body: BodyId, into: impl Fn(DVec2) -> DVec2) -> Option<Self> {
        let (offset, velocity, length) = world.rope_of(body)?;
        // A rope that has been reeled in is left to the step, which adds no speed.
        let (length, margin) = (max(length, offset.length()), CONTACT_MARGIN * pixel(world));
        Some(Self { offset: into(offset), anchor_velocity: into(velocity), length, margin })
    }

    /// Where a move would leave the character, from the far end, if the rope does not reach that far.
    pub fn overrun(&mut self, delta: DVec2, time: f64) -> Option<DVec2> {
        let free = self.offset + delta - self.anchor_velocity * time;
        if free.length() > self.length {
            return Some(free);
        }
        self.offset = free;
        None
    }

    /// Pulls a character back from `free`. Returns the changes to its move and to its velocity.
    pub fn pull(&mut self, free: DVec2, velocity: DVec2, time: f64) -> (DVec2, DVec2) {
        let along = self.offset.normalize_or_zero();
        let taut = self.offset.length() >= self.length - self.margin;
        let tug = along * -max(rope::pull(along, free, self.length).filter(|_| taut).unwrap_or(0.0), 0.0);
        self.offset = (free + tug).clamp_length_max(self.length);
        let (along, pulled) = (self.offset.normalize_or_zero(), velocity + tug / time);
        let parting = max((pulled - self.anchor_velocity).dot(along), 0.0);
        (self.offset - free, pulled - along * parting - velocity)
    }
}
