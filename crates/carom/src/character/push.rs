//! A controller's move, which pushes crates and kicks balls.

use crate::util::{max, min};
use crate::{BodyId, BodyKind, Hit, MoveOptions, Moved, Result, Vec2, World};

/// A character's move for one step, which pushes the dynamic bodies in its way.
pub(super) struct Stride {
    pub body: BodyId,
    pub delta: Vec2,
    pub options: MoveOptions,
    pub push_speed: f32,
    pub dt: f32,
}

impl Stride {
    /// `push_direction` says which way a hit pushes its body, if at all. Returns the move, and the
    /// speed that a push allowed.
    pub fn take(
        &self,
        world: &mut World,
        push_direction: impl Fn(&Hit) -> Option<Vec2>,
    ) -> Result<(Moved, f32)> {
        let mut allowed = 0.0;
        if self.push_speed > 0.0 && self.dt > 0.0 && world.has_dynamic_bodies() {
            let preview = world.preview_move(self.body, self.delta, self.options)?;
            let is_dynamic =
                |hit: &&Hit| world.body(hit.body).is_ok_and(|body| body.kind() == BodyKind::Dynamic);
            if let Some((hit, direction)) =
                preview.hits().iter().filter(is_dynamic).find_map(|hit| Some((hit, push_direction(hit)?)))
            {
                allowed = self.push(world, hit, direction)?;
            }
        }
        Ok((world.move_by(self.body, self.delta, self.options)?, allowed))
    }

    fn push(&self, world: &mut World, hit: &Hit, direction: Vec2) -> Result<f32> {
        let other = world.body(hit.body)?;
        let (velocity, rolls) = (other.velocity(), other.friction() == 0.0);
        let wanted = max(self.delta.dot(direction), 0.0) / self.dt;
        // A ball is kicked along at the character's own pace; a crate must be leant on.
        let speed = min(if rolls { wanted } else { self.push_speed } / max(other.mass(), 1.0), wanted);
        let distance = min(speed * self.dt * (1.0 - hit.fraction), crate::LIMIT);
        let pushed = world.push(hit.body, direction * distance)?.dot(direction);
        if pushed < 0.5 * distance {
            return Ok(0.0);
        }
        if rolls && velocity.dot(direction) < speed {
            let kicked = velocity + direction * (speed - velocity.dot(direction));
            world.set_velocity(hit.body, kicked.clamp_length_max(crate::LIMIT))?;
        }
        Ok(speed)
    }
}
