//! Waking dynamic bodies. A island sleeps as one, so waking any of it wakes all that it touches.

use crate::body::{BodySet, Flags, Partitions, Slot};
use crate::broad_phase::Query;
use crate::collision::QueryFilter;
use crate::geometry::Aabb;
use crate::{BodyId, Result, World};

impl World {
    /// Wakes a dynamic body and those that it rests with. Anything that could disturb a sleeping
    /// body already does this.
    pub fn wake(&mut self, body: BodyId) -> Result<()> {
        self.find(body)?;
        if body.slot.set() == BodySet::Dynamic {
            self.wake_slot(body.slot.index());
        }
        Ok(())
    }

    #[inline]
    pub(crate) fn wake_slot(&mut self, index: usize) {
        let data = &mut self.dynamic.store.records[index];
        data.still_time = 0.0;
        if data.flags.has(Flags::ASLEEP) {
            self.to_visit.push(Slot::new(BodySet::Dynamic, index));
            self.wake_listed();
        }
    }

    /// Wakes what rests against a moving body that is about to leave.
    #[inline(never)]
    pub(crate) fn wake_neighbours(&mut self, slot: Slot) {
        if !self.data(slot).is_sensor() {
            self.list_sleepers_beside(slot);
            self.wake_listed();
        }
    }

    pub(crate) fn wake_within(&mut self, region: &Aabb) {
        self.list_sleepers(region, &QueryFilter::all(Partitions::ASLEEP));
        self.wake_listed();
    }

    pub(crate) fn wake_found(&mut self, query: &Query, filter: &QueryFilter) {
        let mut found = core::mem::take(&mut self.to_visit);
        self.view().query_bodies(query, filter, |slot, store, _| {
            if query.reaches(&store.records[slot.index()].bounds()) {
                found.push(slot);
            }
        });
        self.to_visit = found;
        self.wake_listed();
    }

    fn wake_listed(&mut self) {
        while let Some(slot) = self.to_visit.pop() {
            if self.data(slot).flags.has(Flags::ASLEEP) {
                self.dynamic.set_asleep(slot.index(), false);
                self.list_sleepers_beside(slot);
            }
        }
    }

    fn list_sleepers_beside(&mut self, slot: Slot) {
        let data = self.data(slot);
        self.list_sleepers(&data.bounds(), &QueryFilter::met_by(slot, data, Partitions::ASLEEP));
    }

    fn list_sleepers(&mut self, region: &Aabb, filter: &QueryFilter) {
        let mut found = core::mem::take(&mut self.to_visit);
        let region = region.expanded(self.config.contact_margin(region));
        self.view().query_bodies(&Query::Region(region), filter, |slot, _, _| found.push(slot));
        self.to_visit = found;
    }
}
