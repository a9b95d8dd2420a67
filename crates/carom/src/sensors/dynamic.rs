//! Dynamic bodies that cross dynamic sensors. They are integrated side by side and cannot see each
//! other, so these crossings are found afterwards, from where each began and ended the step.

use alloc::vec::Vec;

use super::{SensorOverlap, Sensors};
use crate::Vec2;
use crate::body::{Bodies, Config, Partitions, Slot};
use crate::collision::{PartRef, QueryFilter, QueryView};
use crate::geometry::DVec2;
use crate::geometry::sweep::sweep;

#[derive(Default)]
pub(crate) struct DynamicCrossings {
    /// Each awake body and where it began, in order.
    starts: Vec<(u32, Vec2)>,
}

impl DynamicCrossings {
    pub fn note_starts(&mut self, bodies: &Bodies) {
        self.starts.clear();
        if bodies.has(Partitions::DYNAMIC_SENSORS) && bodies.has(Partitions::DYNAMIC) {
            let awake = bodies.dynamic.active.iter().map(|index| index as u32);
            self.starts.extend(awake.map(|index| (index, bodies.dynamic[index].position)));
        }
    }

    pub fn sense(&self, config: &Config, bodies: &Bodies, sensors: &mut Sensors) {
        let travel_of = |index: u32| match self.starts.binary_search_by_key(&index, |start| start.0) {
            Ok(place) => bodies.dynamic[index].position.precise() - self.starts[place].1.precise(),
            Err(_) => DVec2::ZERO,
        };
        for &(index, start) in &self.starts {
            let body @ PartRef { slot, data, .. } = PartRef::current(bodies, Slot::dynamic(index));
            let (travel, slop) = (data.position.precise() - start.precise(), config.slop(&data.bounds()));
            let shape = bodies.shape_of(slot, start.precise()).thickened(slop);
            // The one that goes farther looks for the other, which then cannot have ended far off.
            let region = shape.bounds().swept(travel).expanded(travel.max_norm());
            let wanted = if data.is_sensor() { Partitions::DYNAMIC } else { Partitions::DYNAMIC_SENSORS };
            let filter = QueryFilter::met_by(slot, data, wanted);
            QueryView::new(config, bodies).parts_in(&region, &filter, |part| {
                let other_travel = travel_of(part.slot.index() as u32);
                if other_travel.max_norm() <= travel.max_norm()
                    && sweep(&shape, travel - other_travel, &part.shape.translated(-other_travel), slop)
                        .is_some_and(|hit| hit.slop_fraction < 1.0)
                {
                    sensors.crossed.push(SensorOverlap::between(&body, part));
                }
            });
        }
    }
}
