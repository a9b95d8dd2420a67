//! Dynamic bodies.
//!
//! A step treats each body as simply as it can. One that meets no other dynamic body flies an exact
//! arc against the walls (`integrator`). Two that bounce are flown to the moment of impact and exchange
//! one impulse, which conserves energy (`impacts`). Only bodies that press on each other go to the
//! iterative solver (`solver`). Whichever it is, a body is moved only by sweeps, so none is ever
//! forced through a wall.

mod ccd;
mod contact;
mod integrate;
mod islands;
mod pairs;
mod solver;
mod trajectory;

use alloc::vec::Vec;

use self::ccd::time_of_impact::ToiQueue;
pub(crate) use self::ccd::time_of_impact::slot;
use self::contact::cache::ContactCache;
use self::integrate::{Deferred, integrate};
pub(crate) use self::integrate::{contact_event, is_gentle};
use self::pairs::Neighbours;
use self::solver::ContactSolver;
use crate::body::{BodyData, BodySet, Config, Flags, Slot};
use crate::broad_phase::Cell;
use crate::collision::QueryView;
use crate::geometry::tolerance::SLEEP_DELAY;
use crate::geometry::{Convex, DVec2};
use crate::sensors::Starts;
use crate::util::{clone_reusing_memory, parallel};
use crate::{Vec2, World};

/// The bodies in one unit of work. It is fixed, so that results never depend on the threads.
pub(crate) const BATCH: usize = 2048;

/// Room in the lists that are usually all but empty, so that each new high does not allocate.
pub(crate) const SPARE: usize = 64;

/// Keeps the solver's `f32` sums finite, whatever force is put on whatever mass.
const MAX_ACCELERATION: f64 = 1e12;

#[derive(Default)]
pub(crate) struct Dynamics {
    /// What pressed on what in the last step. The solver starts from it.
    pub cache: ContactCache,
    pub scratch: Scratch,
}

clone_reusing_memory!(Dynamics { cache } except { scratch });

/// Memory that a step needs, and that says nothing about the next one.
#[derive(Default)]
pub(crate) struct Scratch {
    /// How much of the step each slot has used. All zero between steps.
    elapsed: Vec<f32>,
    /// The velocity that movers have already spent for the bodies that they pushed.
    pub velocity_offsets: Vec<(usize, Vec2)>,
    starts: Starts,
    neighbours: Neighbours,
    impacts: ToiQueue,
    solver: ContactSolver,
    deferred: Deferred,
    results: Vec<BatchResult>,
}

/// What a batch of flights leaves to be done on one thread.
#[derive(Default)]
struct BatchResult {
    deferred: Deferred,
    changed_cell: Vec<(u32, Cell)>,
    sleep_candidates: Vec<u32>,
}

/// Marks, in `elapsed`, a body that the solver has moved for the whole step.
pub(crate) const SOLVED: f32 = f32::INFINITY;

impl BodyData {
    #[inline(always)]
    pub(crate) fn acceleration(&self, config: &Config) -> DVec2 {
        let weight = config.gravity.precise() * f64::from(self.gravity_scale);
        if self.force == Vec2::ZERO {
            return weight;
        }
        (weight + self.force.precise() / f64::from(self.mass)).clamp_length_max(MAX_ACCELERATION)
    }

    #[inline(always)]
    pub(crate) fn set_support(&mut self, normal: DVec2) {
        self.support = [normal.x, normal.y].map(|part| (part * f64::from(i16::MAX)) as i16);
    }

    #[inline]
    pub(crate) fn support_normal(&self) -> DVec2 {
        DVec2 { x: self.support[0].into(), y: self.support[1].into() }.normalize_or_zero()
    }
}

impl World {
    pub(crate) fn step_dynamics(&mut self, dt: f64) {
        if self.dynamic.active.is_empty() {
            self.dynamics.cache.clear();
            return;
        }
        let mut scratch = core::mem::take(&mut self.dynamics.scratch);
        scratch.elapsed.resize(self.dynamic.store.records.len(), 0.0);
        self.apply_velocity_offsets(&scratch.velocity_offsets, -1.0);

        self.wake_those_in_the_way(dt);
        self.note_starts(&mut scratch.starts);
        self.survey(&mut scratch, dt);
        if self.shoot_bullets(&mut scratch, dt) {
            self.survey(&mut scratch, dt);
        }
        self.find_neighbours(&mut scratch, dt);
        self.resolve_impacts(&mut scratch, dt);
        self.settle_heaps(&mut scratch, dt);
        self.advance_all(&mut scratch, dt);
        self.sense_each_other(&scratch.starts);

        self.apply_velocity_offsets(&scratch.velocity_offsets, 1.0);
        scratch.velocity_offsets.clear();
        if self.config.sleep {
            self.put_to_sleep(&mut scratch);
        }
        self.dynamics.scratch = scratch;
    }

    #[inline(always)]
    pub(crate) fn view_without_dynamics(&self) -> QueryView<'_> {
        QueryView { dynamic: None, ..self.view() }
    }

    #[inline(always)]
    pub(crate) fn data_of(&self, [a, b]: [u32; 2]) -> [&BodyData; 2] {
        [&self.dynamic.store.records[a as usize], &self.dynamic.store.records[b as usize]]
    }

    #[inline(always)]
    pub(crate) fn shape_now(&self, index: u32) -> Convex<'_> {
        let data = &self.dynamic.store.records[index as usize];
        self.dynamic.store.shapes.shape(index as usize, data, data.position.precise())
    }

    /// Flies one body on to a moment within the step. The index is left for later.
    pub(crate) fn advance_to(&mut self, index: usize, time: f64, scratch: &mut Scratch) {
        let flown = f64::from(scratch.elapsed[index]);
        if time <= flown {
            return;
        }
        let view =
            QueryView { config: &self.config, fixed: &self.fixed, driven: &self.driven, dynamic: None };
        let store = &mut self.dynamic.store;
        let data = &mut store.records[index];
        integrate(&view, &store.shapes, index, data, time - flown, &mut scratch.deferred);
        scratch.elapsed[index] = time as f32;
        self.deliver(&mut scratch.deferred);
    }

    /// Flies every body through what is left of its step. They no longer affect each other, so this
    /// runs in parallel.
    pub(crate) fn advance_all(&mut self, scratch: &mut Scratch, dt: f64) {
        let view =
            QueryView { config: &self.config, fixed: &self.fixed, driven: &self.driven, dynamic: None };
        let bodies = &mut self.dynamic;
        let (shapes, active, grid, elapsed) =
            (&bodies.store.shapes, &bodies.active, &bodies.index, &scratch.elapsed);
        parallel::for_each_chunk(
            &mut bodies.store.records,
            BATCH,
            &mut scratch.results,
            |first, records, result| {
                result.sleep_candidates.clear();
                active.for_each_in(
                    first..first + records.len(),
                    #[inline(always)]
                    |index| {
                        let data = &mut records[index - first];
                        if elapsed[index] != SOLVED {
                            let start = data.position;
                            integrate(
                                &view,
                                shapes,
                                index,
                                data,
                                dt - f64::from(elapsed[index]),
                                &mut result.deferred,
                            );
                            let still = (data.position == start) & (data.velocity == Vec2::ZERO);
                            data.still_time = if still { data.still_time + dt as f32 } else { 0.0 };
                        }
                        data.force = Vec2::ZERO;
                        if let (cell, true) = grid.cell_for(index, data.position) {
                            result.changed_cell.push((index as u32, cell));
                        }
                        if data.still_time >= SLEEP_DELAY {
                            result.sleep_candidates.push(index as u32);
                        }
                    },
                );
            },
        );
        bodies.dirty.insert_all(&bodies.active);
        for result in &mut scratch.results {
            self.dynamic.index.move_proxies(&result.changed_cell);
            result.changed_cell.clear();
            self.deliver(&mut result.deferred);
        }
        scratch.elapsed.fill(0.0);
    }

    #[inline]
    pub(crate) fn deliver(&mut self, deferred: &mut Deferred) {
        self.events.append(&mut deferred.events);
        deferred.events.reserve(SPARE);
        self.sensors.crossed.append(&mut deferred.crossed);
        for index in deferred.out_of_range.drain(..) {
            self.mark_dirty(Slot::new(BodySet::Dynamic, index), Flags::OUT_OF_RANGE);
        }
    }
}
