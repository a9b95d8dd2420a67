//! Which bodies are in which sensors, and the events that say so.

mod dynamic;

use alloc::vec::Vec;

pub(crate) use self::dynamic::Starts;
use crate::body::{Groups, Realm, Record, Slot};
use crate::broad_phase::Search;
use crate::collision::{Piece, Scene, Selection};
use crate::geometry::separation::separation;
use crate::geometry::sweep::sweep;
use crate::geometry::{Convex, DVec2};
use crate::util::clone_reusing_memory;
use crate::{BodyId, Event, World};

/// A body in a sensor. The tags are kept for the exit, when either may have been removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Visit {
    pub sensor: BodyId,
    pub body: BodyId,
    pub sensor_tag: u64,
    pub body_tag: u64,
}

impl Visit {
    pub(crate) fn between(id: BodyId, record: &Record, other: &Piece) -> Self {
        let (mine, theirs) = ((id, record.tag), (other.body(), other.record.tag));
        let ((sensor, sensor_tag), (body, body_tag)) =
            if record.is_sensor() { (mine, theirs) } else { (theirs, mine) };
        Self { sensor, body, sensor_tag, body_tag }
    }

    fn pair(&self) -> (BodyId, BodyId) {
        (self.sensor, self.body)
    }
}

#[derive(Default)]
pub(crate) struct Sensors {
    /// As of the last step, in order.
    pub inside: Vec<Visit>,
    /// Met by some move since the last step, in any order and perhaps more than once.
    pub crossed: Vec<Visit>,
    found: Vec<Visit>,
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

pub(crate) fn sort_visits(visits: &mut Vec<Visit>) {
    visits.sort_unstable();
    visits.dedup_by_key(|visit| visit.pair());
}

impl Scene<'_> {
    /// Notes the sensors that a body's part is in, or passes through on its way by `delta`; or, for
    /// a sensor, the bodies.
    pub fn sense(&self, id: BodyId, record: &Record, part: &Convex, delta: DVec2, visits: &mut Vec<Visit>) {
        let wanted = if record.is_sensor() { Groups::SOLID } else { Groups::SENSORS };
        let slop = self.rules.slop(&part.bounds());
        let part = part.thickened(slop);
        self.search(
            &Search::sweep(&part.bounds(), delta),
            &Selection::met_by(id.slot, record, wanted),
            |piece, _| {
                let visit = Visit::between(id, record, piece);
                let passes = || sweep(&part, delta, &piece.shape, slop).is_some_and(|touch| touch.rank < 1.0);
                if visits.last() != Some(&visit)
                    && (separation(&part, &piece.shape).distance < -slop || passes())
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
            sort_visits(&mut crossed);
            crossed.reserve(crossed.len());
        }
        let record = self.record(slot);
        for part in self.store(slot.realm()).parts(slot.index()) {
            for leg in waypoints.windows(2) {
                let part = part.translated(leg[0] - record.position.precise());
                self.scene().sense(self.id(slot), record, &part, leg[1] - leg[0], &mut crossed);
            }
        }
        self.sensors.crossed = crossed;
    }

    /// Looks again at every body that has stirred, and reports what has changed.
    pub(crate) fn update_sensors(&mut self) {
        let Sensors { mut inside, mut crossed, mut found } = core::mem::take(&mut self.sensors);
        let unchanged = |id: BodyId| {
            self.contains(id)
                && (id.slot.realm() == Realm::Fixed
                    || !self.moving(id.slot).stirred.contains(id.slot.index()))
        };
        found.extend(inside.iter().filter(|visit| unchanged(visit.sensor) && unchanged(visit.body)));
        if self.scene().has(Groups::SENSORS) {
            for (realm, bodies) in [(Realm::Driven, &self.driven), (Realm::Dynamic, &self.dynamic)] {
                for index in bodies.stirred.iter() {
                    let (id, record) = (self.id(Slot::new(realm, index)), &bodies.store.records[index]);
                    bodies
                        .store
                        .parts(index)
                        .for_each(|part| self.scene().sense(id, record, &part, DVec2::ZERO, &mut found));
                }
            }
        }
        sort_visits(&mut found);

        crossed.extend(inside.iter().chain(&found));
        sort_visits(&mut crossed);
        let (mut before, mut after) = (inside.iter().peekable(), found.iter().peekable());
        for visit @ Visit { sensor, body, sensor_tag, body_tag } in crossed.drain(..) {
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
