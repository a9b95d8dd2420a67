//! More passes for a pile, in proportion to how hard it presses.
//!
//! A plain pass carries a load only a body or so farther. With a few of them, a deep pile acts as a spring: it sinks
//! into itself, rebounds, and never rests.

use alloc::vec::Vec;

use wide::f32x4;

use super::batched_gradient::BatchedGradient;
use super::body::SolverShape;
use super::contact_batch::ContactBatch;
use super::lanes::{LANES, total};
use super::stiff_islands::StiffIslands;
use crate::Vec2;
use crate::body::Config;
use crate::geometry::tolerance::{REBOUND_SPEED, SPEED_A_PASS};
use crate::util::{clamp, max, min};

/// Fewer members than this are cheaper to solve to the end.
const LEAST_MEMBERS: usize = 32;
/// The gradient has no trend to follow before its third pass. With this many a pile sleeps sooner, which repays them.
const FEWEST_PASSES: usize = 6;
/// For a pile with no friction.
const MOST_PASSES: f32 = 96.0;
/// A wide pile of unlike masses is seldom solved to the end, so it may relax this many batches in all.
const STIFF_BUDGET: usize = 200_000;
const MOST_STIFF_PASSES: usize = 400;
/// Friction damps a pile. Each unit of it, up to a limit, saves this many passes and divides the rest by this much more.
const MOST_DAMPING_FRICTION: f32 = 1.0 / 3.0;
const SAVED_BY_FRICTION: f32 = 36.0;
const DAMPING_BY_FRICTION: f32 = 6.0;
/// With no gravity, a crowd presses only while it is driven, and need not come to rest.
const SAVED_WHEN_WEIGHTLESS: f32 = 4.0;
/// Under less pressure than this, the plain passes undo a rebound.
const REBOUNDING_PRESSURE: f32 = 8.0;

#[derive(Default)]
pub(super) struct DeepPiles {
    gradient: BatchedGradient,
    /// One for each member. Only a root's stands for a whole island.
    energies: Vec<Energy>,
}

impl DeepPiles {
    /// Returns whether the pressure is high enough for a rebound.
    #[inline(never)]
    pub fn solve(
        &mut self,
        batches: &mut [ContactBatch],
        velocities: &mut [Vec2],
        islands: &StiffIslands,
        config: &Config,
    ) -> bool {
        if velocities.len() <= LEAST_MEMBERS {
            return false;
        }
        let budget = if islands.is_packed && !islands.is_wide { STIFF_BUDGET } else { 0 };
        let spare = min(budget / batches.len(), MOST_STIFF_PASSES) as f32;
        let ((pressure, mut needed), mut made) = (measure(batches, config, spare), 0);
        if needed > 0 {
            needed = max(needed, FEWEST_PASSES);
            self.gradient.begin(batches, velocities);
        }
        // The pressure of a new blow only shows as it spreads.
        while made < needed {
            (made..needed).for_each(|_| _ = self.gradient.pass(batches, velocities));
            (made, needed) = (needed, measure(batches, config, spare).1);
        }
        pressure >= REBOUNDING_PRESSURE
    }

    /// A warm start repeats the last blow, and passes take too long to undo that throughout a pile. So each island keeps
    /// only the share of its impulses that leaves it the least energy.
    #[inline(never)]
    pub fn stop_rebounds(
        &mut self,
        (batches, velocities): (&mut [ContactBatch], &mut [Vec2]),
        (unhindered, shapes): (&[Vec2], &[SolverShape]),
        islands: &mut StiffIslands,
        pixel: f32,
    ) {
        let noticed = REBOUND_SPEED * pixel;
        let members = || (1..).zip(velocities.iter().zip(unhindered).zip(shapes).skip(1));
        let mut whole = Energy::default();
        members().for_each(|(_, ((&after, &before), shape))| whole.add(shape, before, after));
        whole.slope += total(batches.iter().fold(f32x4::ZERO, |sum, batch| sum + work(batch)));
        if whole.excess(noticed) == 0.0 {
            return;
        }
        islands.find(batches, velocities.len());
        let energies = &mut self.energies;
        energies.clear();
        energies.resize(velocities.len(), Energy::default());
        for (member, ((&after, &before), shape)) in members() {
            energies[islands.root(member)].add(shape, before, after);
        }
        for batch in &*batches {
            let work = work(batch).to_array();
            (0..LANES).for_each(|lane| energies[islands.root(batch.a[lane])].slope += work[lane]);
        }
        let excess = |member: u32| energies[islands.root(member)].excess(noticed);
        for (member, (velocity, &before)) in (0..).zip(velocities.iter_mut().zip(unhindered)) {
            *velocity -= (*velocity - before) * excess(member);
        }
        for batch in batches {
            let kept = f32x4::ONE - f32x4::from(batch.a.map(excess));
            batch.set_impulses(batch.impulses().map(|impulse| impulse * kept));
        }
    }
}

/// The pressure, in passes of a pile with no friction, and the passes that this one gets: beyond the usual limit,
/// no more than `spare`.
///
/// It is the speed that an impulse alone would give its two bodies, which grows with the depth of the pile. Means are
/// weighted by that speed, so that idle contacts do not count.
fn measure(batches: &[ContactBatch], config: &Config, spare: f32) -> (f32, usize) {
    let mut sums = [f32x4::ZERO; 3];
    for batch in batches {
        let speed = f32x4::from(batch.normal_impulse) * batch.mobility();
        let friction = f32x4::from(batch.friction).fast_min(f32x4::splat(MOST_DAMPING_FRICTION));
        sums = [sums[0] + speed, sums[1] + speed * speed, sums[2] + speed * friction];
    }
    let [_, speed, friction] = sums.map(|sum| total(sum) / max(total(sums[0]), f32::MIN_POSITIVE));
    let pressure = speed / (SPEED_A_PASS * config.pixel as f32);
    let saved =
        SAVED_BY_FRICTION * friction + if config.gravity.is_zero() { SAVED_WHEN_WEIGHTLESS } else { 0.0 };
    let damping = 1.0 + DAMPING_BY_FRICTION * friction;
    (pressure, min((pressure - saved) / damping, max(MOST_PASSES / damping, spare)) as usize)
}

/// What a batch's impulses do across its gaps and along its belts.
#[inline(always)]
fn work(batch: &ContactBatch) -> f32x4 {
    let [normal, tangent] = batch.impulses();
    normal * f32x4::from(batch.speculative_speed) - tangent * f32x4::from(batch.belt)
}

/// With a share of their impulses, the kinetic energy of some members and that [`work`] come to
/// `slope × share + curve × share² / 2` more than with none.
#[derive(Clone, Copy, Default)]
struct Energy {
    slope: f32,
    curve: f32,
    mass: f32,
}

impl Energy {
    #[inline(always)]
    fn add(&mut self, shape: &SolverShape, before: Vec2, after: Vec2) {
        let (mass, change) = (1.0 / shape.inverse_mass, after - before);
        self.slope += mass * change.dot(before);
        self.curve += mass * change.length_squared();
        self.mass += mass;
    }

    /// The share of the impulses that is too much, if it sends the members off faster than `noticed`.
    #[inline]
    fn excess(&self, noticed: f32) -> f32 {
        let excess = clamp(1.0 + self.slope / max(self.curve, f32::MIN_POSITIVE), 0.0, 1.0);
        if self.curve * excess * excess > self.mass * noticed * noticed { excess } else { 0.0 }
    }
}
