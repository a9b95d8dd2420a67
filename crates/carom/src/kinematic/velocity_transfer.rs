//! The speed that a mover gives to the dynamic bodies that it pushes.

use crate::body::{Realm, Slot};
use crate::collision::Piece;
use crate::dynamics::{contact_event, is_gentle};
use crate::geometry::Convex;
use crate::geometry::separation::separation;
use crate::geometry::tolerance::ONE_WAY_FACING;
use crate::movement::Shove;
use crate::util::{clamp, max};
use crate::{LIMIT, Vec2, World};

impl World {
    /// The push has already moved the body, so that much of its velocity is noted as a lead, which
    /// its own flight then leaves out.
    pub(crate) fn pass_on_speed(&mut self, shove: &Shove, mover: Slot, dt: f64) {
        let (record, by, normal) = (self.record(shove.slot), self.record(shove.by), shove.normal);
        let (own, advancing) =
            (record.velocity.precise().dot(normal), self.record(mover).velocity.precise().dot(normal));
        let closing = advancing - own;
        let restitution = f64::from(max(record.restitution, by.restitution));
        let press = max(-record.acceleration(&self.rules).dot(normal), 0.0);
        let bounces = !is_gentle(restitution * closing, press, dt, &self.rules) && restitution > 0.0;
        let lifted = normal.dot(self.rules.upward()) > max(ONE_WAY_FACING, 0.7) && press > 0.0;
        let speed = match () {
            () if closing <= 0.0 => own,
            () if bounces => advancing + restitution * closing,
            // It rides from now on, with no speed of its own.
            () if lifted => max(own, 0.0),
            () => advancing,
        };
        if shove.by == mover && closing > 1e-3 * advancing.abs() && closing > 2.0 * press * dt {
            let shape = self.shape_of(shove.slot, record.position.precise());
            let nearest = |part: &Convex| separation(&shape, part).distance;
            let part =
                self.driven.store.parts(mover.index()).min_by(|a, b| nearest(a).total_cmp(&nearest(b)));
            let event = part.map(|part| {
                let piece = Piece { shape: part, record: by, tile: None, slot: mover, cell: [0; 2], part: 0 };
                let point = shape.contact_point(&part, normal);
                contact_event((self.id(shove.slot), record), &piece, point, normal, closing, &self.rules)
            });
            self.events.extend(event);
        }
        let record = &mut self.dynamic.store.records[shove.slot.index()];
        let pushed = (record.position.precise() - shove.start.precise()).dot(normal) / dt;
        record.velocity =
            (record.velocity.precise() + normal * (speed - own)).clamp_length_max(LIMIT.into()).rounded();
        // A body that keeps pace with the mover has had all of its move, however late it was met.
        let lead = if speed == advancing { speed } else { clamp(pushed, 0.0, max(speed, 0.0)) };
        self.dynamics.scratch.leads.push((shove.slot.index(), (normal * lead).rounded()));
        self.wake_slot(shove.slot.index());
    }

    pub(crate) fn spend_leads(&mut self, leads: &[(usize, Vec2)], sign: f32) {
        for &(index, lead) in leads {
            let record = self.record_mut(Slot::new(Realm::Dynamic, index));
            record.velocity = (record.velocity + lead * sign).clamp_length_max(LIMIT);
            record.still_time = 0.0;
        }
    }
}
