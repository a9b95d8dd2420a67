//! Which dynamic bodies may meet in this step, and in what way.

use alloc::vec::Vec;

use super::ccd::time_of_impact::Impact;
use super::{BATCH, SPARE, Scratch};
use crate::body::{Flags, Groups, Realm, Record, Rules, Slot};
use crate::broad_phase::{PairFinder, Search};
use crate::collision::Selection;
use crate::geometry::DVec2;
use crate::geometry::tolerance::CONTACT_MARGIN;
use crate::util::{max, parallel};
use crate::{Rect, Vec2, World};

#[derive(Default)]
pub(crate) struct Neighbours {
    finder: PairFinder,
    pub surveys: Vec<Survey>,
    pub groups: Vec<Group>,
}

/// What a batch of bodies is about to do.
#[derive(Default)]
pub(crate) struct Survey {
    boxes: Vec<(Rect, u32)>,
    /// Bodies that go farther than their boxes cover.
    pub fast: Vec<u32>,
    pub bullets: Vec<u32>,
    /// The farthest that any other body goes.
    pub usual_travel: f32,
}

/// A batch of pairs, each with its lower slot first.
#[derive(Default)]
pub(crate) struct Group {
    /// Pairs that would bounce if they met.
    pub lively: Vec<[u32; 2]>,
    /// Those of them that do, as things stand.
    pub impacts: Vec<Impact>,
    /// Pairs that may press on each other.
    pub pressing: Vec<[u32; 2]>,
    /// Pairs that overlap, and that the solver will not see.
    pub tangled: Vec<[u32; 2]>,
}

impl Record {
    /// A body that goes farther than this in a step is fast: the pair search covers only this much.
    #[inline(always)]
    pub(crate) fn usual_reach(&self, rules: &Rules) -> f32 {
        max(2.0 * max(self.half.x, self.half.y), rules.length_unit / 2.0)
    }

    /// About how far it will go if nothing is in the way.
    #[inline(always)]
    pub(crate) fn expected_travel(&self, time: f64, rules: &Rules) -> DVec2 {
        (self.velocity.precise() + self.acceleration(rules) * (0.5 * time)) * time
    }
}

impl World {
    pub(crate) fn wake_those_in_the_way(&mut self, dt: f64) {
        let mut next = 0;
        while let Some(index) =
            self.dynamic.active.next_from(next).filter(|_| self.scene().has(Groups::ASLEEP))
        {
            next = index + 1;
            let (slot, record) = (Slot::new(Realm::Dynamic, index), &self.dynamic.store.records[index]);
            // A body that is itself still disturbs nothing, or two heaps could keep each other awake.
            if record.still_time == 0.0 && !record.is_sensor() {
                let bounds = record.bounds().expanded(self.rules.contact_margin(&record.bounds()));
                let search = Search::sweep(&bounds, record.expected_travel(dt, &self.rules));
                self.wake_found(&search, &Selection::met_by(slot, record, Groups::ASLEEP));
            }
        }
    }

    /// Gives each body a box that covers its move, up to a limit that keeps the pairs few.
    pub(crate) fn survey(&mut self, scratch: &mut Scratch, dt: f64) {
        let (rules, active, elapsed) = (&self.rules, &self.dynamic.active, &scratch.elapsed);
        let margin = (0.5 * CONTACT_MARGIN * rules.pixel) as f32;
        let surveys = &mut scratch.neighbours.surveys;
        surveys.iter_mut().for_each(Survey::clear);
        parallel::for_each_chunk(
            &mut self.dynamic.store.records,
            BATCH,
            surveys,
            |first, records, survey| {
                active.for_each_in(
                    first..first + records.len(),
                    #[inline(always)]
                    |index| {
                        let record = &records[index - first];
                        if record.is_sensor() {
                            return;
                        }
                        let mut travel =
                            record.expected_travel(dt - f64::from(elapsed[index]), rules).rounded();
                        let distance = max(travel.x.abs(), travel.y.abs());
                        let reach = record.usual_reach(rules);
                        if distance > reach {
                            travel =
                                if distance.is_finite() { travel * (reach / distance) } else { Vec2::ZERO };
                            survey.fast.push(index as u32);
                        } else {
                            survey.usual_travel = max(survey.usual_travel, distance);
                        }
                        if record.flags.has(Flags::BULLET) {
                            survey.bullets.push(index as u32);
                        }
                        let half = record.half + Vec2::splat(margin);
                        let (min, max) = (travel.min(Vec2::ZERO) - half, travel.max(Vec2::ZERO) + half);
                        survey.boxes.push((Rect { min, max }.translated(record.position), index as u32));
                    },
                );
            },
        );
    }

    pub(crate) fn find_neighbours(&self, scratch: &mut Scratch, dt: f64) {
        let Neighbours { finder, surveys, groups } = &mut scratch.neighbours;
        surveys.iter_mut().for_each(|survey| finder.items.append(&mut survey.boxes));
        let (batches, elapsed) = (finder.find(self.rules.length_unit / 4.0), &scratch.elapsed);
        if groups.len() < batches.len() {
            groups.resize_with(batches.len(), Group::default);
        }
        parallel::for_each(groups, |batch, group| {
            group.clear();
            for &[a, b] in &batches[batch] {
                self.sort_pair([a.min(b), a.max(b)], elapsed, dt, group);
            }
        });
    }

    #[inline(always)]
    fn sort_pair(&self, pair: [u32; 2], elapsed: &[f32], dt: f64, group: &mut Group) {
        let [a, b] = self.records_of(pair);
        if !a.meets(b) {
            return;
        }
        let lively = max(a.restitution, b.restitution) > 0.0;
        // With nothing to press them together, bodies that bounce never need the solver.
        let pressing = !lively
            || a.acceleration(&self.rules) != DVec2::ZERO
            || b.acceleration(&self.rules) != DVec2::ZERO;
        if pressing {
            group.pressing.push(pair);
        }
        if lively {
            group.lively.push(pair);
            let (time, overlap) = self.predict(pair, elapsed, dt);
            group.impacts.extend(time.map(|time| Impact { time: time as f32, pair }));
            if overlap && !pressing {
                group.tangled.push(pair);
            }
        }
    }
}

impl Survey {
    fn clear(&mut self) {
        self.boxes.clear();
        self.fast.clear();
        self.fast.reserve(SPARE);
        self.bullets.clear();
        self.usual_travel = 0.0;
    }
}

impl Group {
    fn clear(&mut self) {
        self.lively.clear();
        self.impacts.clear();
        self.pressing.clear();
        self.tangled.clear();
        self.tangled.reserve(SPARE);
    }
}
