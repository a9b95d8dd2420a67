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

pub(super) fn dynamic_hits<'m>(world: &'m World, moved: &'m Moved) -> impl Iterator<Item = &'m Hit> {
    moved.hits().iter().filter(|hit| world.body(hit.body).is_ok_and(|body| body.kind() == BodyKind::Dynamic))
}

impl Stride {
    /// Whether it can push, and there is anything to.
    #[inline]
    pub fn may_push(&self, world: &World) -> bool {
        self.push_speed > 0.0 && self.dt > 0.0 && world.has_dynamic_bodies()
    }

    /// Pushes the body of a hit, with all that it runs into. Returns the speed that they allowed.
    pub fn push(&self, world: &mut World, hit: &Hit, direction: Vec2) -> Result<f32> {
        let other = world.body(hit.body)?;
        let (start, velocity, rolls) = (other.position(), other.velocity(), other.friction() == 0.0);
        let wanted = max(self.delta.dot(direction), 0.0) / self.dt;
        // A ball is kicked along at the character's own pace; a crate must be leant on.
        let pace = |mass: f32, friction: f32| {
            min(if friction == 0.0 { wanted } else { self.push_speed } / max(mass, 1.0), wanted)
        };
        let reach = |speed: f32| min(speed * self.dt * (1.0 - hit.fraction), crate::LIMIT);
        let alone = pace(other.mass(), other.friction());
        let share =
            world.shove(self.body, hit.body, direction * reach(alone), &self.options, &|mass, friction| {
                reach(pace(mass, friction))
            });
        let speed = alone * share;
        if (world.position(hit.body)? - start).dot(direction) < 0.5 * reach(speed) {
            return Ok(0.0);
        }
        if rolls && velocity.dot(direction) < speed {
            let kicked = velocity + direction * (speed - velocity.dot(direction));
            world.set_velocity(hit.body, kicked.clamp_length_max(crate::LIMIT))?;
        }
        Ok(speed)
    }
}
