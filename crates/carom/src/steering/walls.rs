//! Obstacle avoidance.

use super::Agent;
use crate::error::check;
use crate::geometry::DVec2;
use crate::{Circle, Filter, Result, Vec2, World};

impl Agent {
    /// Turns away from whatever a circle of `radius` would run into in the next `seconds`, harder
    /// as that gets closer. `filter` picks the walls, and should leave out the agent's own body.
    pub fn avoid_walls(&self, world: &World, filter: Filter, radius: f32, seconds: f32) -> Result<Vec2> {
        let body = Circle::new(self.position.rounded(), radius).validate()?;
        let reach = self.velocity.length() * f64::from(check::non_negative(seconds, "seconds")?);
        let look = |way: DVec2| world.sweep(body, (way.normalize_or_zero() * reach).rounded(), filter);
        let Some(hit) = look(self.velocity)? else { return Ok(Vec2::ZERO) };

        // Braking alone would leave an agent that meets a wall head-on parked in front of it.
        let normal = hit.normal.precise();
        let along = match self.velocity.along_surface(normal).normalize_or_zero() {
            DVec2::ZERO => normal.perp(),
            along => along,
        };
        let mut way = along + normal * 0.5;
        // In a corner, each wall would pass it on to the other, and deeper in.
        if let Some(other) = look(way)?.filter(|other| other.normal.precise().dot(along) < -0.1) {
            way = normal + other.normal.precise();
        }
        Ok(self.head(way) * (1.0 - hit.fraction * hit.fraction))
    }
}
