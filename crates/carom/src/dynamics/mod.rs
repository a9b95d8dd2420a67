//! Dynamic bodies.
//!
//! A step treats each body as simply as it can. One that meets no other dynamic body flies an exact
//! arc against the walls (`flight`). Two that bounce are flown to the moment of impact and exchange
//! one impulse, which conserves energy (`impacts`). Only bodies that press on each other go to the
//! iterative solver (`heap`). Whichever it is, a body is moved only by sweeps, so none is ever
//! forced through a wall.

mod ccd;
mod contact;
mod integrate;
mod islands;
mod pairs;
mod solver;
mod trajectory;

use alloc::vec::Vec;

use self::ccd::time_of_impact::Impacts;
pub(crate) use self::ccd::time_of_impact::slot;
use self::contact::cache::Pressures;
use self::integrate::{Outbox, fly};
pub(crate) use self::integrate::{contact_event, is_gentle};
use self::pairs::Neighbours;
use self::solver::Heap;
use crate::body::{Flags, Realm, Record, Rules, Slot};
use crate::broad_phase::Cell;
use crate::collision::Scene;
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
    pub pressures: Pressures,
    pub scratch: Scratch,
}

clone_reusing_memory!(Dynamics { pressures } except { scratch });

/// Memory that a step needs, and that says nothing about the next one.
#[derive(Default)]
pub(crate) struct Scratch {
    /// How much of the step each slot has used. All zero between steps.
    elapsed: Vec<f32>,
    /// The velocity that movers have already spent for the bodies that they pushed.
    pub leads: Vec<(usize, Vec2)>,
    starts: Starts,
    neighbours: Neighbours,
    impacts: Impacts,
    heap: Heap,
    outbox: Outbox,
    landings: Vec<Landing>,
}

/// What a batch of flights leaves to be done on one thread.
#[derive(Default)]
struct Landing {
    outbox: Outbox,
    changed_cell: Vec<(u32, Cell)>,
    drowsy: Vec<u32>,
}

/// Marks, in `elapsed`, a body that the solver has moved for the whole step.
pub(crate) const SOLVED: f32 = f32::INFINITY;

impl Record {
    #[inline(always)]
    pub(crate) fn acceleration(&self, rules: &Rules) -> DVec2 {
        let weight = rules.gravity.precise() * f64::from(self.gravity_scale);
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
            self.dynamics.pressures.clear();
            return;
        }
        let mut scratch = core::mem::take(&mut self.dynamics.scratch);
        scratch.elapsed.resize(self.dynamic.store.records.len(), 0.0);
        self.spend_leads(&scratch.leads, -1.0);

        self.wake_those_in_the_way(dt);
        self.note_starts(&mut scratch.starts);
        self.survey(&mut scratch, dt);
        if self.shoot_bullets(&mut scratch, dt) {
            self.survey(&mut scratch, dt);
        }
        self.find_neighbours(&mut scratch, dt);
        self.resolve_impacts(&mut scratch, dt);
        self.settle_heaps(&mut scratch, dt);
        self.fly_the_rest(&mut scratch, dt);
        self.sense_each_other(&scratch.starts);

        self.spend_leads(&scratch.leads, 1.0);
        scratch.leads.clear();
        if self.rules.sleep {
            self.put_to_sleep(&mut scratch);
        }
        self.dynamics.scratch = scratch;
    }

    #[inline(always)]
    pub(crate) fn scene_without_dynamics(&self) -> Scene<'_> {
        Scene { dynamic: None, ..self.scene() }
    }

    #[inline(always)]
    pub(crate) fn records_of(&self, [a, b]: [u32; 2]) -> [&Record; 2] {
        [&self.dynamic.store.records[a as usize], &self.dynamic.store.records[b as usize]]
    }

    #[inline(always)]
    pub(crate) fn shape_now(&self, index: u32) -> Convex<'_> {
        let record = &self.dynamic.store.records[index as usize];
        self.dynamic.store.details.shape(index as usize, record, record.position.precise())
    }

    /// Flies one body on to a moment within the step. The index is left for later.
    pub(crate) fn fly_until(&mut self, index: usize, time: f64, scratch: &mut Scratch) {
        let flown = f64::from(scratch.elapsed[index]);
        if time <= flown {
            return;
        }
        let scene = Scene { rules: &self.rules, fixed: &self.fixed, driven: &self.driven, dynamic: None };
        let store = &mut self.dynamic.store;
        let record = &mut store.records[index];
        fly(&scene, &store.details, index, record, time - flown, &mut scratch.outbox);
        scratch.elapsed[index] = time as f32;
        self.deliver(&mut scratch.outbox);
    }

    /// Flies every body through what is left of its step. They no longer affect each other, so this
    /// runs in parallel.
    pub(crate) fn fly_the_rest(&mut self, scratch: &mut Scratch, dt: f64) {
        let scene = Scene { rules: &self.rules, fixed: &self.fixed, driven: &self.driven, dynamic: None };
        let bodies = &mut self.dynamic;
        let (details, active, grid, elapsed) =
            (&bodies.store.details, &bodies.active, &bodies.index, &scratch.elapsed);
        parallel::for_each_chunk(
            &mut bodies.store.records,
            BATCH,
            &mut scratch.landings,
            |first, records, landing| {
                landing.drowsy.clear();
                active.for_each_in(
                    first..first + records.len(),
                    #[inline(always)]
                    |index| {
                        let record = &mut records[index - first];
                        if elapsed[index] != SOLVED {
                            let start = record.position;
                            fly(
                                &scene,
                                details,
                                index,
                                record,
                                dt - f64::from(elapsed[index]),
                                &mut landing.outbox,
                            );
                            let still = (record.position == start) & (record.velocity == Vec2::ZERO);
                            record.still_time = if still { record.still_time + dt as f32 } else { 0.0 };
                        }
                        record.force = Vec2::ZERO;
                        if let (cell, true) = grid.cell_for(index, record.position) {
                            landing.changed_cell.push((index as u32, cell));
                        }
                        if record.still_time >= SLEEP_DELAY {
                            landing.drowsy.push(index as u32);
                        }
                    },
                );
            },
        );
        bodies.stirred.insert_all(&bodies.active);
        for landing in &mut scratch.landings {
            self.dynamic.index.refile_all(&landing.changed_cell);
            landing.changed_cell.clear();
            self.deliver(&mut landing.outbox);
        }
        scratch.elapsed.fill(0.0);
    }

    #[inline]
    pub(crate) fn deliver(&mut self, outbox: &mut Outbox) {
        self.events.append(&mut outbox.events);
        outbox.events.reserve(SPARE);
        self.sensors.crossed.append(&mut outbox.crossed);
        for index in outbox.out_of_range.drain(..) {
            self.raise(Slot::new(Realm::Dynamic, index), Flags::OUT_OF_RANGE);
        }
    }
}
