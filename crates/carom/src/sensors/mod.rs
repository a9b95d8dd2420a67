//! Sensors (triggers): which bodies overlap which, and the events that say so.

mod dynamic;

use alloc::vec::Vec;

pub(crate) use self::dynamic::DynamicCrossings;
use crate::body::{Bodies, BodySet, Config, EventQueue, Partitions, Slot};
use crate::broad_phase::Query;
use crate::collision::{PartRef, QueryFilter, QueryView};
use crate::geometry::DVec2;
use crate::geometry::sweep::penetrates;
use crate::util::clone_reusing_memory;
use crate::{BodyId, Event};

/// A body in a sensor. The tags are kept for the exit, when either may have been removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct SensorOverlap {
    pub sensor: BodyId,
    pub body: BodyId,
    pub sensor_tag: u64,
    pub body_tag: u64,
}

impl SensorOverlap {
    pub(crate) fn between(a: &PartRef, b: &PartRef) -> Self {
        let (sensor, body) = if a.data.is_sensor() { (a, b) } else { (b, a) };
        Self {
            sensor: sensor.body(),
            body: body.body(),
            sensor_tag: sensor.data.tag,
            body_tag: body.data.tag,
        }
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
        for overlap in self.inside.iter_mut().chain(&mut self.crossed) {
            if overlap.sensor == body {
                overlap.sensor_tag = tag;
            } else if overlap.body == body {
                overlap.body_tag = tag;
            }
        }
    }

    /// Notes what a body, which has not been moved yet, crosses along a path of its centre.
    #[inline(never)]
    pub fn note_crossings(&mut self, config: &Config, bodies: &Bodies, slot: Slot, waypoints: &[DVec2]) {
        let crossed = &mut self.crossed;
        // A game that moves bodies and never steps must not make this grow without end.
        if crossed.len() >= 1024 && crossed.len() + 64 > crossed.capacity() {
            sort_overlaps(crossed);
            crossed.reserve(crossed.len());
        }
        let (view, data) = (QueryView::new(config, bodies), bodies.data(slot));
        for shape in bodies.store(slot.set()).parts(slot.index()) {
            for leg in waypoints.windows(2) {
                let shape = shape.translated(leg[0] - data.position.precise());
                sense(&view, &PartRef::of_body(slot, data, shape), leg[1] - leg[0], crossed);
            }
        }
    }

    /// The step's last stage: looks again at every dirty body, and reports what has changed.
    pub fn update(&mut self, config: &Config, bodies: &Bodies, events: &mut EventQueue) {
        let Self { inside, crossed, found } = self;
        let unchanged = |id: BodyId| bodies.find(id).is_ok() && !bodies.is_dirty(id.slot);
        found.extend(inside.iter().filter(|overlap| unchanged(overlap.sensor) && unchanged(overlap.body)));
        if bodies.has(Partitions::SENSORS) {
            let view = QueryView::new(config, bodies);
            for (set, moving) in BodySet::MOVING.into_iter().zip([&bodies.driven, &bodies.dynamic]) {
                for index in moving.dirty.iter() {
                    let part = |shape| PartRef::of_body(Slot::new(set, index), &moving.store[index], shape);
                    moving
                        .store
                        .parts(index)
                        .for_each(|shape| sense(&view, &part(shape), DVec2::ZERO, found));
                }
            }
        }
        sort_overlaps(found);

        crossed.extend(inside.iter().chain(&*found));
        sort_overlaps(crossed);
        let (mut before, mut after) = (inside.iter().peekable(), found.iter().peekable());
        for overlap @ SensorOverlap { sensor, body, sensor_tag, body_tag } in crossed.drain(..) {
            if before.next_if(|old| old.pair() == overlap.pair()).is_none() {
                events.push(Event::Entered { sensor, body, sensor_tag, body_tag });
            }
            if after.next_if(|new| new.pair() == overlap.pair()).is_none() {
                events.push(Event::Exited { sensor, body, sensor_tag, body_tag });
            }
        }
        inside.clear();
        core::mem::swap(inside, found);
    }
}

pub(crate) fn sort_overlaps(overlaps: &mut Vec<SensorOverlap>) {
    overlaps.sort_unstable();
    overlaps.dedup_by_key(|overlap| overlap.pair());
}

/// Notes the sensors that a body's part is in, or passes through on its way by `delta`; or, for
/// a sensor, the bodies.
pub(crate) fn sense(view: &QueryView, part: &PartRef, delta: DVec2, overlaps: &mut Vec<SensorOverlap>) {
    let wanted = if part.data.is_sensor() { Partitions::SOLID } else { Partitions::SENSORS };
    let slop = view.config.slop(&part.shape.bounds());
    let (shape, filter) = (part.shape.thickened(slop), QueryFilter::met_by(part.slot, part.data, wanted));
    view.query(&Query::sweep(&shape.bounds(), delta), &filter, |other, _| {
        let overlap = SensorOverlap::between(part, other);
        if overlaps.last() != Some(&overlap) && penetrates(&shape, delta, &other.shape, slop) {
            overlaps.push(overlap);
        }
    });
}
