//! Dynamic bodies that cross dynamic sensors. They are integrated side by side and cannot see each
//! other, so these crossings are found afterwards, from where each began and ended the step.

use alloc::vec::Vec;

use super::{SensorOverlap, Sensors};
use crate::Vec2;
use crate::body::{Bodies, Config, Partitions, Slot};
use crate::broad_phase::Query;
use crate::collision::{QueryFilter, QueryView};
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
            self.starts.extend(
                bodies
                    .dynamic
                    .active
                    .iter()
                    .map(|index| (index as u32, bodies.dynamic.store[index].position)),
            );
        }
    }

    pub fn sense(&self, config: &Config, bodies: &Bodies, sensors: &mut Sensors) {
        let travel_of = |index: u32| match self.starts.binary_search_by_key(&index, |start| start.0) {
            Ok(place) => bodies.dynamic[index].position.precise() - self.starts[place].1.precise(),
            Err(_) => DVec2::ZERO,
        };
        for &(index, start) in &self.starts {
            let data = bodies.data(Slot::dynamic(index));
            let (travel, slop) = (data.position.precise() - start.precise(), config.slop(&data.bounds()));
            let shape = bodies.shape_of(Slot::dynamic(index), start.precise()).thickened(slop);
            // The one that goes farther looks for the other, which then cannot have ended far off.
            let region = Query::Region(shape.bounds().swept(travel).expanded(travel.max_norm()));
            let wanted = if data.is_sensor() { Partitions::DYNAMIC } else { Partitions::DYNAMIC_SENSORS };
            QueryView::new(config, bodies).query(
                &region,
                &QueryFilter::met_by(Slot::dynamic(index), data, wanted),
                |part, _| {
                    let other_travel = travel_of(part.slot.index() as u32);
                    let crosses =
                        || sweep(&shape, travel - other_travel, &part.shape.translated(-other_travel), slop);
                    if other_travel.max_norm() <= travel.max_norm()
                        && crosses().is_some_and(|hit| hit.slop_fraction < 1.0)
                    {
                        sensors.crossed.push(SensorOverlap::between(
                            bodies.id(Slot::dynamic(index)),
                            data,
                            part,
                        ));
                    }
                },
            );
        }
    }
}
