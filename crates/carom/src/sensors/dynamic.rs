//! Dynamic bodies that cross dynamic sensors. Flights run side by side and cannot see each other, so
//! these are found afterwards, from where each began and ended the step.

use alloc::vec::Vec;

use super::Visit;
use crate::body::{Groups, Realm};
use crate::broad_phase::Search;
use crate::collision::Selection;
use crate::dynamics::slot;
use crate::geometry::DVec2;
use crate::geometry::sweep::sweep;
use crate::{Vec2, World};

const DYNAMIC_SENSORS: Groups = Groups::SENSORS.within(Groups::whole(Realm::Dynamic));

/// Each awake body and where it began, in order.
pub(crate) type Starts = Vec<(u32, Vec2)>;

impl World {
    pub(crate) fn note_starts(&self, starts: &mut Starts) {
        starts.clear();
        if self.scene().has(DYNAMIC_SENSORS) && self.scene().has(Groups::DYNAMIC) {
            let records = &self.dynamic.store.records;
            starts.extend(self.dynamic.active.iter().map(|index| (index as u32, records[index].position)));
        }
    }

    pub(crate) fn sense_each_other(&mut self, starts: &Starts) {
        let mut crossed = core::mem::take(&mut self.sensors.crossed);
        let travel_of = |index: u32| match starts.binary_search_by_key(&index, |start| start.0) {
            Ok(place) => self.record(slot(index)).position.precise() - starts[place].1.precise(),
            Err(_) => DVec2::ZERO,
        };
        for &(index, start) in starts {
            let record = self.record(slot(index));
            let (travel, slop) =
                (record.position.precise() - start.precise(), self.rules.slop(&record.bounds()));
            let shape = self.shape_of(slot(index), start.precise()).thickened(slop);
            // The one that goes farther looks for the other, which then cannot have ended far off.
            let region = Search::Region(shape.bounds().swept(travel).expanded(travel.magnitude()));
            let wanted = if record.is_sensor() { Groups::DYNAMIC } else { DYNAMIC_SENSORS };
            self.scene().search(&region, &Selection::met_by(slot(index), record, wanted), |piece, _| {
                let other_travel = travel_of(piece.slot.index() as u32);
                let crosses =
                    || sweep(&shape, travel - other_travel, &piece.shape.translated(-other_travel), slop);
                if other_travel.magnitude() <= travel.magnitude()
                    && crosses().is_some_and(|touch| touch.rank < 1.0)
                {
                    crossed.push(Visit::between(self.id(slot(index)), record, piece));
                }
            });
        }
        self.sensors.crossed = crossed;
    }
}
