//! Waking dynamic bodies. A heap sleeps as one, so waking any of it wakes all that it touches.

use crate::body::{Flags, Groups, Realm, Slot};
use crate::broad_phase::Search;
use crate::collision::Selection;
use crate::geometry::Aabb;
use crate::{BodyId, Result, World};

impl World {
    /// Wakes a dynamic body and those that it rests with. Anything that could disturb a sleeping
    /// body already does this.
    pub fn wake(&mut self, body: BodyId) -> Result<()> {
        self.find(body)?;
        if body.slot.realm() == Realm::Dynamic {
            self.wake_slot(body.slot.index());
        }
        Ok(())
    }

    #[inline]
    pub(crate) fn wake_slot(&mut self, index: usize) {
        let record = &mut self.dynamic.store.records[index];
        record.still_time = 0.0;
        if record.flags.has(Flags::ASLEEP) {
            self.to_visit.push(Slot::new(Realm::Dynamic, index));
            self.wake_listed();
        }
    }

    /// Wakes what rests against a moving body that is about to leave.
    #[inline(never)]
    pub(crate) fn wake_neighbours(&mut self, slot: Slot) {
        if !self.record(slot).is_sensor() {
            self.list_sleepers_beside(slot);
            self.wake_listed();
        }
    }

    pub(crate) fn wake_within(&mut self, region: &Aabb) {
        self.list_sleepers(region, &Selection::all(Groups::ASLEEP));
        self.wake_listed();
    }

    pub(crate) fn wake_found(&mut self, search: &Search, selection: &Selection) {
        let mut found = core::mem::take(&mut self.to_visit);
        self.scene().search_bodies(search, selection, |slot, store, _| {
            if search.reaches(&store.records[slot.index()].bounds()) {
                found.push(slot);
            }
        });
        self.to_visit = found;
        self.wake_listed();
    }

    fn wake_listed(&mut self) {
        while let Some(slot) = self.to_visit.pop() {
            if self.record(slot).flags.has(Flags::ASLEEP) {
                self.dynamic.set_asleep(slot.index(), false);
                self.list_sleepers_beside(slot);
            }
        }
    }

    fn list_sleepers_beside(&mut self, slot: Slot) {
        let record = self.record(slot);
        self.list_sleepers(&record.bounds(), &Selection::met_by(slot, record, Groups::ASLEEP));
    }

    fn list_sleepers(&mut self, region: &Aabb, selection: &Selection) {
        let mut found = core::mem::take(&mut self.to_visit);
        let region = region.expanded(self.rules.contact_margin(region));
        self.scene().search_bodies(&Search::Region(region), selection, |slot, _, _| found.push(slot));
        self.to_visit = found;
    }
}
