//! Changing a body's numbers after it has been added.

use super::World;
use crate::body::{BodyData, BodySet};
use crate::error::check;
use crate::{BodyId, BodyKind, Error, Result, Vec2};

macro_rules! setters {
    ($($setter:ident $field:ident;)*) => {$(
        #[doc = concat!("Changes a body's [`", stringify!($field), "`](Body::", stringify!($field), ").")]
        pub fn $setter(&mut self, body: BodyId, $field: f32) -> Result<()> {
            let data = self.find(body)?;
            BodyData { $field, ..*data }.validate()?;
            if data.$field != $field {
                self.data_mut(body.slot).$field = $field;
                self.wake_around(body);
            }
            Ok(())
        }
    )*};
}

impl World {
    setters! {
        set_friction friction;
        set_restitution restitution;
        set_conveyor conveyor;
        set_mass mass;
        set_gravity_scale gravity_scale;
        set_drag drag;
        set_max_speed max_speed;
    }

    /// Changes a body's [`tag`](crate::Body::tag).
    pub fn set_tag(&mut self, body: BodyId, tag: u64) -> Result<()> {
        self.find(body)?;
        self.data_mut(body.slot).tag = tag;
        self.sensors.retag(body, tag);
        Ok(())
    }

    /// Gives a mover the velocity that takes it to `position` in a step of `dt`. Unlike a teleport,
    /// this carries and pushes, so it is the way to put a platform on a path. Call it before every
    /// step, since the velocity lasts.
    pub fn set_target(&mut self, body: BodyId, position: impl Into<Vec2>, dt: f32) -> Result<()> {
        let data = self.find(body)?;
        if data.kind != BodyKind::Mover {
            return Err(Error::WrongKind { argument: "body", expected: "a mover" });
        }
        let way = check::vector(position.into(), "position")? - data.position;
        let velocity = if check::time_step(dt)? > 0.0 { way / dt } else { Vec2::ZERO };
        let in_reach = check::vector(velocity, "position").is_ok();
        check::that(in_reach, "position", "within reach in `dt`, at a speed of up to 1,000,000")?;
        self.set_velocity(body, velocity)
    }

    fn wake_around(&mut self, body: BodyId) {
        if body.slot.set() == BodySet::Dynamic {
            self.wake_slot(body.slot.index());
        } else if let Some(region) = self.store(body.slot.set()).bounds(body.slot.index()) {
            self.wake_within(&region);
        }
    }
}
