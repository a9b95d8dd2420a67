//! Turning movers, and putting them on paths.

use super::World;
use crate::body::{BodyData, Journey, Turn};
use crate::error::check;
use crate::{BodyId, BodyKind, MoverPath, Result, Vec2, lifecycle};

impl World {
    /// Teleports a mover to where a [path](crate::Body::path) is `seconds` after its start, and sends it on along it.
    /// With `None`, it leaves its path and stops.
    pub fn set_path(&mut self, body: BodyId, path: Option<MoverPath>, seconds: f64) -> Result<()> {
        self.find_mover(body)?;
        check::in_range(seconds as f32, "seconds")?;
        let path = path.map(MoverPath::validate).transpose()?;
        match &path {
            Some(path) => self.set_position(body, path.position_at(seconds))?,
            None => self.set_velocity(body, Vec2::ZERO)?,
        }
        self.bodies
            .links
            .journeys
            .set(body.slot, path.map(|path| Journey { seconds: path.wrapped(seconds), path }));
        Ok(())
    }

    /// Changes how fast a mover [turns](crate::Body::angular_velocity). To stop a flipper at an angle, give it the
    /// rest of the way, over `dt`, before each step.
    pub fn set_angular_velocity(&mut self, body: BodyId, angular_velocity: f32) -> Result<()> {
        let mut data = self.find_mover(body)?;
        data.set_angular_velocity(angular_velocity)?;
        data.validate()?;
        if angular_velocity != 0.0 {
            self.make_turnable(body)?;
        }
        self.bodies.data_mut(body.slot).support = data.support;
        Ok(())
    }

    /// Puts a mover at an angle to its outline as given, at once. Like a teleport, this carries nothing, and a body
    /// that it buries is put out.
    pub fn set_angle(&mut self, body: BodyId, angle: f32) -> Result<()> {
        self.find_mover(body)?;
        check::in_range(angle, "angle")?;
        self.make_turnable(body)?;
        lifecycle::change(&mut self.context(), body.slot, |store, index| {
            store.shapes.set_angle(index, angle.into())
        });
        Ok(())
    }

    /// Changes a mover's [pivot](crate::Body::pivot), and so its position. Its outline stays where it is.
    pub fn set_pivot(&mut self, body: BodyId, pivot: impl Into<Vec2>) -> Result<()> {
        let (mut data, pivot) = (self.find_mover(body)?, check::vector(pivot.into(), "pivot")?);
        let turn = match self.bodies.driven.store.shapes.turn(body.slot.index()) {
            Some(old) => {
                let shift = self.bodies.unturned(body.slot, pivot.precise() - data.position.precise());
                Turn::new(Turn::round(shift.rounded(), old.rest.iter().copied())?.rest, old.angle)
            }
            None => Turn::round(pivot, self.body(body)?.shapes())?,
        };
        data.position = pivot;
        let shared = turn.give_to(&mut data);
        lifecycle::replace(&mut self.context(), body.slot, data, Some(shared));
        Ok(())
    }

    fn make_turnable(&mut self, body: BodyId) -> Result<()> {
        match self.bodies.driven.store.shapes.turn(body.slot.index()) {
            Some(_) => Ok(()),
            None => self.set_pivot(body, self.bodies.data(body.slot).position),
        }
    }

    fn find_mover(&self, body: BodyId) -> Result<BodyData> {
        let data = *self.bodies.find(body)?;
        check::kind(data.kind == BodyKind::Mover, "a mover").map(|()| data)
    }
}
