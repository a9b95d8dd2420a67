//! The speed that a mover gives to the dynamic bodies that it pushes.

use crate::body::{BodySet, Slot};
use crate::collision::PartRef;
use crate::dynamics::{contact_event, is_gentle};
use crate::geometry::Convex;
use crate::geometry::separation::separation;
use crate::geometry::tolerance::ONE_WAY_FACING;
use crate::movement::Push;
use crate::util::{clamp, max};
use crate::{LIMIT, Vec2, World};

impl World {
    /// The push has already moved the body, so that much of its velocity is noted as a lead, which
    /// its own flight then leaves out.
    pub(crate) fn transfer_velocity(&mut self, push: &Push, mover: Slot, dt: f64) {
        let (data, by, normal) = (self.data(push.slot), self.data(push.by), push.normal);
        let (own, advancing) =
            (data.velocity.precise().dot(normal), self.data(mover).velocity.precise().dot(normal));
        let closing = advancing - own;
        let restitution = f64::from(max(data.restitution, by.restitution));
        let press = max(-data.acceleration(&self.config).dot(normal), 0.0);
        let bounces = !is_gentle(restitution * closing, press, dt, &self.config) && restitution > 0.0;
        let lifted = normal.dot(self.config.upward()) > max(ONE_WAY_FACING, 0.7) && press > 0.0;
        let speed = match () {
            () if closing <= 0.0 => own,
            () if bounces => advancing + restitution * closing,
            // It rides from now on, with no speed of its own.
            () if lifted => max(own, 0.0),
            () => advancing,
        };
        if push.by == mover && closing > 1e-3 * advancing.abs() && closing > 2.0 * press * dt {
            let shape = self.shape_of(push.slot, data.position.precise());
            let nearest = |part: &Convex| separation(&shape, part).distance;
            let part =
                self.driven.store.parts(mover.index()).min_by(|a, b| nearest(a).total_cmp(&nearest(b)));
            let event = part.map(|part| {
                let part = PartRef { shape: part, data: by, tile: None, slot: mover, cell: [0; 2], index: 0 };
                let point = shape.contact_point(&part.shape, normal);
                contact_event((self.id(push.slot), data), &part, point, normal, closing, &self.config)
            });
            self.events.extend(event);
        }
        let data = &mut self.dynamic.store.records[push.slot.index()];
        let pushed = (data.position.precise() - push.start.precise()).dot(normal) / dt;
        data.velocity =
            (data.velocity.precise() + normal * (speed - own)).clamp_length_max(LIMIT.into()).rounded();
        // A body that keeps pace with the mover has had all of its move, however late it was met.
        let lead = if speed == advancing { speed } else { clamp(pushed, 0.0, max(speed, 0.0)) };
        self.dynamics.scratch.velocity_offsets.push((push.slot.index(), (normal * lead).rounded()));
        self.wake_slot(push.slot.index());
    }

    pub(crate) fn apply_velocity_offsets(&mut self, velocity_offsets: &[(usize, Vec2)], sign: f32) {
        for &(index, lead) in velocity_offsets {
            let data = self.data_mut(Slot::new(BodySet::Dynamic, index));
            data.velocity = (data.velocity + lead * sign).clamp_length_max(LIMIT);
            data.still_time = 0.0;
        }
    }
}
