//! Which bodies are in which sensors, and the events that say so.

mod dynamic;

use alloc::vec::Vec;

pub(crate) use self::dynamic::Starts;
use crate::body::{BodyData, BodySet, Partitions, Slot};
use crate::broad_phase::Query;
use crate::collision::{PartRef, QueryFilter, QueryView};
use crate::geometry::separation::separation;
use crate::geometry::sweep::sweep;
use crate::geometry::{Convex, DVec2};
use crate::util::clone_reusing_memory;
use crate::{BodyId, Event, World};

/// A body in a sensor. The tags are kept for the exit, when either may have been removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct SensorOverlap {
    pub sensor: BodyId,
    pub body: BodyId,
    pub sensor_tag: u64,
    pub body_tag: u64,
}

impl SensorOverlap {
    pub(crate) fn between(id: BodyId, data: &BodyData, other: &PartRef) -> Self {
        let (mine, theirs) = ((id, data.tag), (other.body(), other.data.tag));
        let ((sensor, sensor_tag), (body, body_tag)) =
            if data.is_sensor() { (mine, theirs) } else { (theirs, mine) };
        Self { sensor, body, sensor_tag, body_tag }
    }

    fn pair(&self) -> (BodyId, BodyId) {
        (self.sensor, self.body)
    }
}

#[derive(Default)]
pub(crate) struct Sensors {
    /// As of the last step, in order.
    pub inside: Vec<SensorOverlap>,
    /// Met by some move since the last step, in any order and perhaps more than once.
    pub crossed: Vec<SensorOverlap>,
    found: Vec<SensorOverlap>,
}

clone_reusing_memory!(Sensors { inside, crossed } except { found });

impl Sensors {
    /// So that an exit carries the tag that a body has now.
    pub fn retag(&mut self, body: BodyId, tag: u64) {
        for visit in self.inside.iter_mut().chain(&mut self.crossed) {
            if visit.sensor == body {
                visit.sensor_tag = tag;
            } else if visit.body == body {
                visit.body_tag = tag;
            }
        }
    }
}

pub(crate) fn sort_overlaps(visits: &mut Vec<SensorOverlap>) {
    visits.sort_unstable();
    visits.dedup_by_key(|visit| visit.pair());
}

impl QueryView<'_> {
    /// Notes the sensors that a body's part is in, or passes through on its way by `delta`; or, for
    /// a sensor, the bodies.
    pub fn sense(
        &self,
        id: BodyId,
        data: &BodyData,
        shape: &Convex,
        delta: DVec2,
        visits: &mut Vec<SensorOverlap>,
    ) {
        let wanted = if data.is_sensor() { Partitions::SOLID } else { Partitions::SENSORS };
        let slop = self.config.slop(&shape.bounds());
        let shape = shape.thickened(slop);
        self.query(
            &Query::sweep(&shape.bounds(), delta),
            &QueryFilter::met_by(id.slot, data, wanted),
            |part, _| {
                let visit = SensorOverlap::between(id, data, part);
                let passes =
                    || sweep(&shape, delta, &part.shape, slop).is_some_and(|hit| hit.slop_fraction < 1.0);
                if visits.last() != Some(&visit)
                    && (separation(&shape, &part.shape).distance < -slop || passes())
                {
                    visits.push(visit);
                }
            },
        );
    }
}

impl World {
    /// Notes what a body, which has not been moved yet, crosses along a path of its centre.
    #[inline(never)]
    pub(crate) fn note_crossings(&mut self, slot: Slot, waypoints: &[DVec2]) {
        let mut crossed = core::mem::take(&mut self.sensors.crossed);
        // A game that moves bodies and never steps must not make this grow without end.
        if crossed.len() >= 1024 && crossed.len() + 64 > crossed.capacity() {
            sort_overlaps(&mut crossed);
            crossed.reserve(crossed.len());
        }
        let data = self.data(slot);
        for part in self.store(slot.set()).parts(slot.index()) {
            for leg in waypoints.windows(2) {
                let part = part.translated(leg[0] - data.position.precise());
                self.view().sense(self.id(slot), data, &part, leg[1] - leg[0], &mut crossed);
            }
        }
        self.sensors.crossed = crossed;
    }

    /// Looks again at every body that has dirty, and reports what has changed.
    pub(crate) fn update_sensors(&mut self) {
        let Sensors { mut inside, mut crossed, mut found } = core::mem::take(&mut self.sensors);
        let unchanged = |id: BodyId| {
            self.contains(id)
                && (id.slot.set() == BodySet::Fixed || !self.moving(id.slot).dirty.contains(id.slot.index()))
        };
        found.extend(inside.iter().filter(|visit| unchanged(visit.sensor) && unchanged(visit.body)));
        if self.view().has(Partitions::SENSORS) {
            for (set, bodies) in [(BodySet::Driven, &self.driven), (BodySet::Dynamic, &self.dynamic)] {
                for index in bodies.dirty.iter() {
                    let (id, data) = (self.id(Slot::new(set, index)), &bodies.store.records[index]);
                    bodies
                        .store
                        .parts(index)
                        .for_each(|part| self.view().sense(id, data, &part, DVec2::ZERO, &mut found));
                }
            }
        }
        sort_overlaps(&mut found);

        crossed.extend(inside.iter().chain(&found));
        sort_overlaps(&mut crossed);
        let (mut before, mut after) = (inside.iter().peekable(), found.iter().peekable());
        for visit @ SensorOverlap { sensor, body, sensor_tag, body_tag } in crossed.drain(..) {
            if before.next_if(|old| old.pair() == visit.pair()).is_none() {
                self.events.push(Event::Entered { sensor, body, sensor_tag, body_tag });
            }
            if after.next_if(|new| new.pair() == visit.pair()).is_none() {
                self.events.push(Event::Exited { sensor, body, sensor_tag, body_tag });
            }
        }
        inside.clear();
        self.sensors = Sensors { inside: found, crossed, found: inside };
    }
}
