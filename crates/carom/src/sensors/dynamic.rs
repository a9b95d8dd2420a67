//! Dynamic bodies that cross dynamic sensors. Flights run side by side and cannot see each other, so
//! these are found afterwards, from where each began and ended the step.

use alloc::vec::Vec;

use super::SensorOverlap;
use crate::body::{BodySet, Partitions};
use crate::broad_phase::Query;
use crate::collision::QueryFilter;
use crate::dynamics::slot;
use crate::geometry::DVec2;
use crate::geometry::sweep::sweep;
use crate::{Vec2, World};

const DYNAMIC_SENSORS: Partitions = Partitions::SENSORS.intersection(Partitions::whole(BodySet::Dynamic));

/// Each awake body and where it began, in order.
pub(crate) type Starts = Vec<(u32, Vec2)>;

impl World {
    pub(crate) fn note_starts(&self, starts: &mut Starts) {
        starts.clear();
        if self.view().has(DYNAMIC_SENSORS) && self.view().has(Partitions::DYNAMIC) {
            let records = &self.dynamic.store.records;
            starts.extend(self.dynamic.active.iter().map(|index| (index as u32, records[index].position)));
        }
    }

    pub(crate) fn sense_each_other(&mut self, starts: &Starts) {
        let mut crossed = core::mem::take(&mut self.sensors.crossed);
        let travel_of = |index: u32| match starts.binary_search_by_key(&index, |start| start.0) {
            Ok(place) => self.data(slot(index)).position.precise() - starts[place].1.precise(),
            Err(_) => DVec2::ZERO,
        };
        for &(index, start) in starts {
            let data = self.data(slot(index));
            let (travel, slop) =
                (data.position.precise() - start.precise(), self.config.slop(&data.bounds()));
            let shape = self.shape_of(slot(index), start.precise()).thickened(slop);
            // The one that goes farther looks for the other, which then cannot have ended far off.
            let region = Query::Region(shape.bounds().swept(travel).expanded(travel.max_norm()));
            let wanted = if data.is_sensor() { Partitions::DYNAMIC } else { DYNAMIC_SENSORS };
            self.view().query(&region, &QueryFilter::met_by(slot(index), data, wanted), |part, _| {
                let other_travel = travel_of(part.slot.index() as u32);
                let crosses =
                    || sweep(&shape, travel - other_travel, &part.shape.translated(-other_travel), slop);
                if other_travel.max_norm() <= travel.max_norm()
                    && crosses().is_some_and(|hit| hit.slop_fraction < 1.0)
                {
                    crossed.push(SensorOverlap::between(self.id(slot(index)), data, part));
                }
            });
        }
        self.sensors.crossed = crossed;
    }
}
