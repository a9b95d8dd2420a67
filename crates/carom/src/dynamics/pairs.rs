//! Which dynamic bodies may meet in this step, and in what way.

use alloc::vec::Vec;

use super::ccd::time_of_impact::ToiEvent;
use super::{BATCH, SPARE, Scratch};
use crate::body::{BodyData, BodySet, Config, Flags, Partitions, Slot};
use crate::broad_phase::{PairFinder, Query};
use crate::collision::QueryFilter;
use crate::geometry::DVec2;
use crate::geometry::tolerance::CONTACT_MARGIN;
use crate::util::{max, parallel};
use crate::{Rect, Vec2, World};

#[derive(Default)]
pub(crate) struct Neighbours {
    finder: PairFinder,
    pub swept_bounds: Vec<SweptBounds>,
    pub groups: Vec<PairBatch>,
}

/// What a batch of bodies is about to do.
#[derive(Default)]
pub(crate) struct SweptBounds {
    boxes: Vec<(Rect, u32)>,
    /// Bodies that go farther than their boxes cover.
    pub fast: Vec<u32>,
    pub bullets: Vec<u32>,
    /// The farthest that any other body goes.
    pub usual_travel: f32,
}

/// A batch of pairs, each with its lower slot first.
#[derive(Default)]
pub(crate) struct PairBatch {
    /// Pairs that would bounce if they met.
    pub bouncing: Vec<[u32; 2]>,
    /// Those of them that do, as things stand.
    pub impacts: Vec<ToiEvent>,
    /// Pairs that may press on each other.
    pub resting: Vec<[u32; 2]>,
    /// Pairs that overlap, and that the solver will not see.
    pub overlapping: Vec<[u32; 2]>,
}

impl BodyData {
    /// A body that goes farther than this in a step is fast: the pair search covers only this much.
    #[inline(always)]
    pub(crate) fn usual_reach(&self, config: &Config) -> f32 {
        max(2.0 * max(self.half.x, self.half.y), config.length_unit / 2.0)
    }

    /// About how far it will go if nothing is in the way.
    #[inline(always)]
    pub(crate) fn expected_travel(&self, time: f64, config: &Config) -> DVec2 {
        (self.velocity.precise() + self.acceleration(config) * (0.5 * time)) * time
    }
}

impl World {
    pub(crate) fn wake_those_in_the_way(&mut self, dt: f64) {
        let mut next = 0;
        while let Some(index) =
            self.dynamic.active.next_from(next).filter(|_| self.view().has(Partitions::ASLEEP))
        {
            next = index + 1;
            let (slot, data) = (Slot::new(BodySet::Dynamic, index), &self.dynamic.store.records[index]);
            // A body that is itself still disturbs nothing, or two islands could keep each other awake.
            if data.still_time == 0.0 && !data.is_sensor() {
                let bounds = data.bounds().expanded(self.config.contact_margin(&data.bounds()));
                let query = Query::sweep(&bounds, data.expected_travel(dt, &self.config));
                self.wake_found(&query, &QueryFilter::met_by(slot, data, Partitions::ASLEEP));
            }
        }
    }

    /// Gives each body a box that covers its move, up to a limit that keeps the pairs few.
    pub(crate) fn survey(&mut self, scratch: &mut Scratch, dt: f64) {
        let (config, active, elapsed) = (&self.config, &self.dynamic.active, &scratch.elapsed);
        let margin = (0.5 * CONTACT_MARGIN * config.pixel) as f32;
        let swept_bounds = &mut scratch.neighbours.swept_bounds;
        swept_bounds.iter_mut().for_each(SweptBounds::clear);
        parallel::for_each_chunk(
            &mut self.dynamic.store.records,
            BATCH,
            swept_bounds,
            |first, records, survey| {
                active.for_each_in(
                    first..first + records.len(),
                    #[inline(always)]
                    |index| {
                        let data = &records[index - first];
                        if data.is_sensor() {
                            return;
                        }
                        let mut travel =
                            data.expected_travel(dt - f64::from(elapsed[index]), config).rounded();
                        let distance = max(travel.x.abs(), travel.y.abs());
                        let reach = data.usual_reach(config);
                        if distance > reach {
                            travel =
                                if distance.is_finite() { travel * (reach / distance) } else { Vec2::ZERO };
                            survey.fast.push(index as u32);
                        } else {
                            survey.usual_travel = max(survey.usual_travel, distance);
                        }
                        if data.flags.has(Flags::BULLET) {
                            survey.bullets.push(index as u32);
                        }
                        let half = data.half + Vec2::splat(margin);
                        let (min, max) = (travel.min(Vec2::ZERO) - half, travel.max(Vec2::ZERO) + half);
                        survey.boxes.push((Rect { min, max }.translated(data.position), index as u32));
                    },
                );
            },
        );
    }

    pub(crate) fn find_neighbours(&self, scratch: &mut Scratch, dt: f64) {
        let Neighbours { finder, swept_bounds, groups } = &mut scratch.neighbours;
        swept_bounds.iter_mut().for_each(|survey| finder.items.append(&mut survey.boxes));
        let (batches, elapsed) = (finder.find(self.config.length_unit / 4.0), &scratch.elapsed);
        if groups.len() < batches.len() {
            groups.resize_with(batches.len(), PairBatch::default);
        }
        parallel::for_each(groups, |batch, group| {
            group.clear();
            for &[a, b] in &batches[batch] {
                self.sort_pair([a.min(b), a.max(b)], elapsed, dt, group);
            }
        });
    }

    #[inline(always)]
    fn sort_pair(&self, pair: [u32; 2], elapsed: &[f32], dt: f64, group: &mut PairBatch) {
        let [a, b] = self.data_of(pair);
        if !a.meets(b) {
            return;
        }
        let bouncing = max(a.restitution, b.restitution) > 0.0;
        // With nothing to press them together, bodies that bounce never need the solver.
        let resting = !bouncing
            || a.acceleration(&self.config) != DVec2::ZERO
            || b.acceleration(&self.config) != DVec2::ZERO;
        if resting {
            group.resting.push(pair);
        }
        if bouncing {
            group.bouncing.push(pair);
            let (time, overlap) = self.predict(pair, elapsed, dt);
            group.impacts.extend(time.map(|time| ToiEvent { time: time as f32, pair }));
            if overlap && !resting {
                group.overlapping.push(pair);
            }
        }
    }
}

impl SweptBounds {
    fn clear(&mut self) {
        self.boxes.clear();
        self.fast.clear();
        self.fast.reserve(SPARE);
        self.bullets.clear();
        self.usual_travel = 0.0;
    }
}

impl PairBatch {
    fn clear(&mut self) {
        self.bouncing.clear();
        self.impacts.clear();
        self.resting.clear();
        self.overlapping.clear();
        self.overlapping.reserve(SPARE);
    }
}
