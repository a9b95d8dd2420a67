//! Dynamic bodies that cross dynamic sensors. They are integrated side by side and cannot see each
//! other, so these crossings are found afterwards, from where each began and ended the step.
//! So are the times of all that dynamic bodies cross.

use alloc::vec::Vec;

use super::{Entry, SensorOverlap, Sensors};
use crate::Vec2;
use crate::body::{Bodies, BodySet, Config, Partitions, Slot};
use crate::collision::{PartRef, QueryFilter, QueryView};
use crate::geometry::DVec2;
use crate::geometry::sweep::sweep;
use crate::util::sort;

#[derive(Default)]
pub(crate) struct DynamicCrossings {
    /// Each awake body and where it began, in order.
    starts: Vec<(u32, Vec2)>,
    /// Each dynamic body that crossed something, and the place of that crossing in the list.
    order: Vec<(Slot, usize)>,
}

impl DynamicCrossings {
    pub fn note_starts(&mut self, bodies: &Bodies) {
        self.starts.clear();
        if bodies.has(Partitions::SENSORS) {
            let store = &bodies.dynamic.store[..];
            bodies
                .dynamic
                .active
                .for_each_in(0..store.len(), |index| self.starts.push((index as u32, store[index].position)));
        }
    }

    /// Notes the bodies that have no wall near, and so will end just where their last sweep does.
    pub fn note_open(&self, bodies: &Bodies, sensors: &mut Sensors) {
        let is_open = |start: &&(u32, Vec2)| {
            let data = &bodies.dynamic[start.0];
            data.is_in_the_open() && !data.is_sensor()
        };
        sensors.swept.extend(self.starts.iter().filter(is_open));
    }

    pub fn sense(&mut self, config: &Config, bodies: &Bodies, sensors: &mut Sensors) {
        sensors
            .swept
            .retain_mut(|(index, at)| core::mem::replace(at, bodies.dynamic[*index].position) != *at);
        // Most are of bodies that were inside already, which have no enter to date.
        sensors.forget_known();
        self.date(bodies, &mut sensors.crossed);
        if bodies.has(Partitions::DYNAMIC_SENSORS) && bodies.has(Partitions::DYNAMIC) {
            self.sense_each_other(config, bodies, sensors);
        }
    }

    /// Gives each crossing of a dynamic body the share of that body's path at which it lies.
    fn date(&mut self, bodies: &Bodies, crossed: &mut [SensorOverlap]) {
        let entries = crossed.iter().map(|overlap| overlap.entry).enumerate();
        let in_step = entries
            .filter(|(_, entry)| (0.0..=1.0).contains(&entry.time) && entry.by.set() == BodySet::Dynamic);
        self.order.clear();
        self.order.extend(in_step.map(|(place, entry)| (entry.by, place)));
        sort::ascending(&mut self.order);
        for places in self.order.chunk_by(|a, b| a.0 == b.0) {
            let index = places[0].0.index() as u32;
            let Ok(found) = self.starts.binary_search_by_key(&index, |start| start.0) else { continue };
            let (mut at, mut path) = (self.starts[found].1, 0.0);
            for &(_, place) in places {
                let entry = &mut crossed[place].entry;
                path += entry.at.distance(at);
                (entry.time, at) = (path, entry.at);
            }
            path += bodies.dynamic[index].position.distance(at);
            for &(_, place) in places.iter().filter(|_| path > 0.0) {
                crossed[place].entry.time /= path;
            }
        }
    }

    fn sense_each_other(&self, config: &Config, bodies: &Bodies, sensors: &mut Sensors) {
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
                    && let Some(hit) =
                        sweep(&shape, travel - other_travel, &part.shape.translated(-other_travel), slop)
                    && hit.slop_fraction < 1.0
                {
                    let entry = Entry { time: hit.fraction as f32, ..Entry::UNSEEN };
                    sensors.crossed.push(SensorOverlap { entry, ..SensorOverlap::between(&body, part) });
                }
            });
        }
    }
}
