//! Sensors (triggers): which bodies overlap which, and the events that say so.

mod dynamic;
mod pair_set;
mod search;

use alloc::vec::Vec;

pub(crate) use self::dynamic::DynamicCrossings;
use self::pair_set::PairSet;
pub(crate) use self::search::sense;
use self::search::{is_inside, sense_among};
use crate::body::{Bodies, BodySet, Config, EventQueue, Partitions, Slot};
use crate::collision::{PartRef, QueryView};
use crate::geometry::DVec2;
use crate::util::{BitSet, clone_reusing_memory, sort};
use crate::{BodyId, Event, Vec2};

/// A body in a sensor. The tags are kept for the exit, when either may have been removed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct SensorOverlap {
    pub sensor: BodyId,
    pub body: BodyId,
    pub sensor_tag: u64,
    pub body_tag: u64,
    pub entry: Entry,
}

/// When and where an overlap began, which orders the events of a step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Entry {
    /// The share of the step, or less than zero for a move before it.
    time: f32,
    /// The one of the two that was moving, and where its centre was.
    by: Slot,
    at: Vec2,
}

impl Entry {
    /// For an overlap that no move has led to.
    pub const UNSEEN: Self = Self { time: f32::INFINITY, by: Slot::NONE, at: Vec2::ZERO };
}

impl SensorOverlap {
    pub(crate) fn between(a: &PartRef, b: &PartRef) -> Self {
        let (sensor, body) = if a.data.is_sensor() { (a, b) } else { (b, a) };
        Self::seen_by(sensor, body)
    }

    fn seen_by(sensor: &PartRef, body: &PartRef) -> Self {
        Self {
            sensor: sensor.body(),
            body: body.body(),
            sensor_tag: sensor.data.tag,
            body_tag: body.data.tag,
            entry: Entry::UNSEEN,
        }
    }

    fn exit(self) -> Event {
        let Self { sensor, body, sensor_tag, body_tag, .. } = self;
        Event::Exited { sensor, body, sensor_tag, body_tag }
    }

    /// Whether it is of a fixed sensor and one of these dynamic bodies.
    #[inline(always)]
    fn is_seen(&self, seen: &BitSet) -> bool {
        let (sensor, body) = (self.sensor.slot, self.body.slot);
        sensor.set() == BodySet::Fixed && body.set() == BodySet::Dynamic && seen.contains(body.index())
    }

    /// In the order of the two handles, as one number, which compares without a branch.
    #[inline(always)]
    fn pair(&self) -> u128 {
        let bits = |id: BodyId| u128::from(id.slot.0) << 32 | u128::from(id.generation);
        bits(self.sensor) << 64 | bits(self.body)
    }
}

#[derive(Default)]
pub(crate) struct Sensors {
    /// As of the last step, in order.
    pub inside: Vec<SensorOverlap>,
    /// Met by some move since the last step, perhaps more than once. Between steps, in order of time.
    pub crossed: Vec<SensorOverlap>,
    /// Scratch space: the overlaps that have been looked for afresh, and the next `inside`.
    found: Vec<SensorOverlap>,
    next: Vec<SensorOverlap>,
    /// In order, the pairs that crossed and are apart again.
    passed: Vec<u128>,
    /// In order, dynamic bodies whose sweeps have met every fixed sensor that they are in, and where those ended.
    swept: Vec<(u32, Vec2)>,
    /// Those of them that have not been moved since.
    seen: BitSet,
    pairs: PairSet,
    stepping: bool,
}

clone_reusing_memory!(Sensors { inside, crossed } except { found, next, passed, swept, seen, pairs, stepping });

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
        if !self.stepping && crossed.len() >= 1024 && crossed.len() + 64 > crossed.capacity() {
            sort_overlaps(crossed);
            crossed.reserve(crossed.len());
        }
        let (view, data) = (QueryView::new(config, bodies), bodies.data(slot));
        let legs = || waypoints.windows(2).map(|leg| (leg[0], leg[1] - leg[0]));
        let (first, mut done) = (crossed.len(), 0.0);
        for (from, delta) in legs() {
            let earlier = crossed.len();
            for shape in bodies.store(slot.set()).parts(slot.index()) {
                let shape = shape.translated(from - data.position.precise());
                sense(&view, &PartRef::of_body(slot, data, shape), delta, crossed);
            }
            if crossed.len() > earlier {
                let whole: f64 = legs().map(|leg| leg.1.max_norm()).sum();
                for SensorOverlap { entry, .. } in crossed[earlier..].iter_mut().filter(|_| whole > 0.0) {
                    entry.time = ((done + f64::from(entry.time) * delta.max_norm()) / whole) as f32;
                }
            }
            done += delta.max_norm();
        }
        sort_by_time(&mut crossed[first..]);
    }

    pub fn begin_step(&mut self) {
        stamp_in_order(&mut self.crossed);
        self.stepping = true;
        self.pairs.clear();
    }

    /// Drops the crossings of pairs that were inside already.
    fn forget_known(&mut self) {
        let Self { inside, crossed, pairs, .. } = self;
        if !crossed.is_empty() && !inside.is_empty() {
            pairs.index(inside);
            crossed.retain(|overlap| !pairs.contains(inside, overlap.pair()));
        }
    }

    /// Lists in `found`, in order, the overlaps of the dirty bodies: all but those of the `seen` ones with fixed sensors
    /// that they were in already.
    fn find(&mut self, config: &Config, bodies: &Bodies) {
        let Self { crossed, found, swept, seen, .. } = self;
        seen.clear();
        seen.extend(
            swept
                .drain(..)
                .filter(|&(index, at)| bodies.dynamic[index].position == at)
                .map(|it| it.0 as usize),
        );
        found.extend(crossed.iter().filter(|it| it.is_seen(seen) && is_inside(config, bodies, it)));
        if bodies.has(Partitions::SENSORS) {
            let (view, moving_sensors) =
                (QueryView::new(config, bodies), Partitions::SENSORS - Partitions::UNMOVING);
            for (set, moving) in BodySet::MOVING.into_iter().zip([&bodies.driven, &bodies.dynamic]) {
                for slot in moving.dirty.iter().map(|index| Slot::new(set, index)) {
                    let is_seen = set == BodySet::Dynamic && seen.contains(slot.index());
                    let among = if is_seen { moving_sensors } else { Partitions::all() };
                    if bodies.has(among) {
                        let part = |shape| PartRef::of_body(slot, &moving.store[slot.index()], shape);
                        moving
                            .store
                            .parts(slot.index())
                            .for_each(|shape| sense_among(&view, &part(shape), DVec2::ZERO, among, found));
                    }
                }
            }
        }
        sort::many_by_key(found, SensorOverlap::pair);
        found.dedup_by_key(|overlap| overlap.pair());
    }

    /// The step's last stage: looks again at every dirty body, and reports what has changed.
    pub fn update(&mut self, config: &Config, bodies: &Bodies, events: &mut EventQueue) {
        self.forget_known();
        sort_by_pair(&mut self.crossed);
        self.find(config, bodies);
        let Self { inside, crossed, found, next, passed, seen, stepping, .. } = self;
        *stepping = false;

        // All three lists are in order of pair. What leaves a sensor with no enter is reported first, and what was
        // never seen to enter last.
        let unchanged = |id: BodyId| bodies.find(id).is_ok() && !bodies.is_dirty(id.slot);
        let (mut found, mut crossings) = (found.drain(..).peekable(), 0..crossed.len());
        passed.clear();
        for old in inside.iter().map(Some).chain([None]) {
            while let Some(new) = found.next_if(|new| old.is_none_or(|old| new.pair() < old.pair())) {
                let earlier = crossed[crossings.clone()].iter().map(SensorOverlap::pair);
                let before = passed.len();
                passed.extend(earlier.take_while(|&pair| pair < new.pair()));
                crossings.start += passed.len() - before;
                if crossed[crossings.clone()].first().is_some_and(|crossing| crossing.pair() == new.pair()) {
                    crossings.start += 1;
                } else {
                    crossed.push(SensorOverlap { entry: Entry::UNSEEN, ..new });
                }
                next.push(new);
            }
            let Some(old) = old else { break };
            let stays = found.next_if(|new| new.pair() == old.pair()).is_some()
                || match old.is_seen(seen) {
                    true => is_inside(config, bodies, old),
                    false => unchanged(old.body) && unchanged(old.sensor),
                };
            if stays { next.push(*old) } else { events.push(old.exit()) }
        }
        passed.extend(crossed[crossings].iter().map(SensorOverlap::pair));
        inside.clear();
        core::mem::swap(inside, next);
        sort_by_time(crossed);
        for overlap @ SensorOverlap { sensor, body, sensor_tag, body_tag, .. } in crossed.drain(..) {
            events.push(Event::Entered { sensor, body, sensor_tag, body_tag });
            if passed.binary_search(&overlap.pair()).is_ok() {
                events.push(overlap.exit());
            }
        }
    }
}

/// Leaves only the first of each pair in a list that is in order of time.
pub(crate) fn sort_overlaps(overlaps: &mut Vec<SensorOverlap>) {
    stamp_in_order(overlaps);
    sort_by_pair(overlaps);
    sort_by_time(overlaps);
}

/// Dates the crossings of the moves between two steps.
fn stamp_in_order(overlaps: &mut [SensorOverlap]) {
    for (overlap, age) in overlaps.iter_mut().rev().zip(1_u32..) {
        overlap.entry.time = -(age as f32);
    }
}

/// Keeps the earliest of each pair.
fn sort_by_pair(overlaps: &mut Vec<SensorOverlap>) {
    sort::many_by_key(overlaps, SensorOverlap::pair);
    overlaps.dedup_by(|later, first| {
        let is_same = later.pair() == first.pair();
        if is_same && later.entry.time < first.entry.time {
            *first = *later;
        }
        is_same
    });
}

#[inline]
fn sort_by_time(overlaps: &mut [SensorOverlap]) {
    if overlaps.len() > 1 {
        sort::many_by_key(overlaps, |overlap| (overlap.entry.time, overlap.pair()));
    }
}
