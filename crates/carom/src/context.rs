//! The part of a world that every stage of the step, and every move, works on.

use crate::body::{Bodies, BodySet, Config, EventQueue, Flags, Partitions, Slot};
use crate::collision::{QueryView, ShapeCaster};
use crate::sensors::Sensors;

/// A stage gets this and its own state, and so cannot reach another stage's.
pub(crate) struct StepContext<'w> {
    pub config: &'w Config,
    pub bodies: &'w mut Bodies,
    pub sensors: &'w mut Sensors,
    pub events: &'w mut EventQueue,
    /// The length of the step, or zero between steps.
    pub dt: f64,
}

impl StepContext<'_> {
    #[inline]
    pub fn view(&self) -> QueryView<'_> {
        QueryView::new(self.config, self.bodies)
    }

    /// A caster with a body's shape, which the bodies in `partitions` stop.
    #[inline]
    pub fn caster(&self, slot: Slot, partitions: Partitions) -> ShapeCaster<'_> {
        ShapeCaster::of_body(self.config, self.bodies, slot, partitions)
    }

    /// Clears a flag on the dirty bodies that have it, and handles each, in handle order.
    pub fn for_each_flagged(&mut self, flag: Flags, handle: impl Fn(&mut Self, Slot)) {
        if !self.bodies.dirty_flags.contains(flag) {
            return;
        }
        self.bodies.dirty_flags.remove(flag);
        for set in BodySet::MOVING {
            let mut next = 0;
            while let Some(index) = self.bodies.moving(Slot::new(set, 0)).dirty.next_from(next) {
                let slot = Slot::new(set, index);
                if self.bodies.data(slot).flags.contains(flag) {
                    self.bodies.data_mut(slot).flags.remove(flag);
                    handle(self, slot);
                }
                next = index + 1;
            }
        }
    }
}
