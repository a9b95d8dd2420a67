//! Render interpolation between fixed steps.

use alloc::vec::Vec;

use super::World;
use crate::body::BodySet;
use crate::error::check;
use crate::{BodyId, Result, Vec2};

/// Where bodies were before the last step, so that they can be drawn smoothly at any frame rate.
///
/// ```
/// use carom::{Body, Circle, FixedStep, Interpolator, World};
///
/// let mut world = World::new();
/// let lift = world.add(Body::mover(Circle::new([0.0, 0.0], 8.0)).velocity([640.0, 0.0]))?;
/// let (mut clock, mut smooth) = (FixedStep::new(64.0)?, Interpolator::new());
///
/// // Each frame:
/// for _ in 0..clock.advance(1.5 / 64.0)? {
///     smooth.record(&world);
///     world.step(clock.dt())?;
/// }
/// assert_eq!(smooth.position(&world, lift, clock.alpha())?.x, 5.0);
/// # Ok::<(), carom::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Interpolator {
    /// The generation and position in each slot: of actors and movers, and of dynamic bodies.
    pub(crate) earlier: [Vec<Option<(u32, Vec2)>>; 2],
}

impl Interpolator {
    /// One that has recorded nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Notes where every body is. Call it at the start of each step, before anything moves.
    pub fn record(&mut self, world: &World) {
        for (earlier, set) in self.earlier.iter_mut().zip(BodySet::MOVING) {
            let records = world.bodies.store(set).iter();
            earlier.clear();
            earlier.extend(records.map(|data| data.is_alive().then_some((data.generation, data.position))));
        }
    }

    /// Forgets where a body was, so that it is not drawn sliding to where it has been teleported.
    pub fn forget(&mut self, body: BodyId) {
        if self.earlier(body).is_some() {
            self.earlier[body.slot.set() as usize - 1][body.slot.index()] = None;
        }
    }

    /// Where to draw a body, [`alpha`](crate::FixedStep::alpha) of the way through the last step.
    pub fn position(&self, world: &World, body: BodyId, alpha: f32) -> Result<Vec2> {
        let (now, alpha) = (world.position(body)?, check::share(alpha, "alpha")?);
        Ok(self.earlier(body).map_or(now, |earlier| earlier.lerp(now, alpha)))
    }

    fn earlier(&self, body: BodyId) -> Option<Vec2> {
        let list = self.earlier.get((body.slot.set() as usize).checked_sub(1)?)?;
        let (generation, position) = (*list.get(body.slot.index())?)?;
        (generation == body.generation).then_some(position)
    }
}
