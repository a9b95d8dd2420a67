//! Ladder detection for the platformer.

use crate::util::max;
use crate::{BodyId, Filter, Rect, Result, Up, Vec2, World};

/// Where there is ladder, measured along the character's middle so that it must be well on it.
pub(super) struct Ladders<'w> {
    world: &'w World,
    climber: BodyId,
    filter: Filter,
    bounds: Rect,
    up: Up,
}

/// A small distance that is still clearly more than the world's tolerance at this place.
pub(super) fn nudge(world: &World, at: Vec2) -> f32 {
    max(world.length_unit() / 16.0, at.precise().max_norm() as f32 * 1e-6)
}

impl<'w> Ladders<'w> {
    pub fn around(world: &'w World, body: BodyId) -> Result<Self> {
        let body = world.body(body)?;
        Ok(Self {
            world,
            climber: body.id(),
            filter: Filter::default().ladders_only().mask(body.mask()),
            bounds: body.bounds(),
            up: body.up(),
        })
    }

    pub fn behind(&self) -> bool {
        let inset = 0.1 * nudge(self.world, self.bounds.center());
        self.any_between(self.bounds.min.dot(self.axis()) + inset, self.bounds.max.dot(self.axis()) - inset)
    }

    pub fn underfoot(&self) -> bool {
        let down = -self.up.vector().dot(self.axis());
        let feet = self.bounds.center().dot(self.axis()) + down * 0.5 * self.bounds.size().dot(self.axis());
        let reach = down * nudge(self.world, self.bounds.center());
        self.any_between(feet + 0.5 * reach, feet + reach)
    }

    /// The velocity of the nearest ladder.
    pub fn velocity(&self) -> Vec2 {
        let nearest = self.world.nearest(self.bounds.center(), self.bounds.size().length(), self.filter);
        nearest.ok().flatten().and_then(|it| self.world.velocity(it.body).ok()).unwrap_or(Vec2::ZERO)
    }

    /// The axis along which it climbs.
    fn axis(&self) -> Vec2 {
        self.up.vector().abs()
    }

    fn any_between(&self, from: f32, to: f32) -> bool {
        let right = self.up.right();
        let (middle, reach) = (self.bounds.center().dot(right), 0.25 * self.bounds.size().dot(right));
        let strip = Rect::from_corners(
            right * (middle - reach) + self.axis() * from,
            right * (middle + reach) + self.axis() * to,
        );
        // At the very edge of the world's range the strip is out of it, and there is no ladder there.
        self.world.has_ladder_in(self.climber, strip, self.filter).unwrap_or(false)
    }
}
