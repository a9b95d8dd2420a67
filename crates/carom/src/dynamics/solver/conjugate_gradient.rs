//! One island's constraints, solved to the end by the nonsmooth nonlinear conjugate gradient method of
//! Silcowitz-Hansen, Niebe and Erleben: Gauss-Seidel passes, each followed by a step along their trend.

use alloc::vec::Vec;

use super::body::SolverShape;
use super::contact_batch::{APART, ContactBatch};
use super::interior_point::{InteriorPoint, Particle};
use super::lanes::LANES;
use crate::Vec2;
use crate::geometry::{DVec2, dvec2};
use crate::util::{clamp, max};

/// The most rows that one solve relaxes over all its passes, unless that is fewer than the least passes.
pub(super) const BUDGET: usize = 200_000;
pub(super) const MOST_PASSES: usize = 2000;
pub(super) const LEAST_PASSES: usize = 16;

/// One contact. Its pairs of numbers are along the normal and the tangent.
#[derive(Clone, Copy)]
pub(crate) struct Row {
    pub contact: usize,
    pub members: [usize; 2],
    pub normal: DVec2,
    pub inverse_masses: [f64; 2],
    /// How far they may close, and how far they should slip.
    pub slack: DVec2,
    pub friction: f64,
    pub impulse: DVec2,
    change: DVec2,
    trend: DVec2,
}

impl Row {
    /// A contact as a constraint on velocities.
    pub fn new(batches: &[ContactBatch], contact: usize) -> Self {
        let (batch, lane) = (&batches[contact / LANES], contact % LANES);
        Self {
            contact,
            members: [batch.a[lane] as usize, batch.b[lane] as usize],
            normal: batch.normal(lane).precise(),
            inverse_masses: [batch.inverse_mass_a[lane].into(), batch.inverse_mass_b[lane].into()],
            slack: dvec2(batch.speculative_speed[lane].into(), batch.belt[lane].into()),
            friction: batch.friction[lane].into(),
            impulse: dvec2(batch.normal_impulse[lane].into(), batch.tangent_impulse[lane].into()),
            change: DVec2::ZERO,
            trend: DVec2::ZERO,
        }
    }

    #[inline(always)]
    pub fn parting(&self, motions: &[DVec2]) -> DVec2 {
        let relative = motions[self.members[0]] - motions[self.members[1]];
        dvec2(relative.dot(self.normal), relative.dot(self.normal.perp()))
    }

    #[inline(always)]
    pub fn apply(&self, impulse: DVec2, motions: &mut [DVec2]) {
        let push = self.normal * impulse.x + self.normal.perp() * impulse.y;
        motions[self.members[0]] += push * self.inverse_masses[0];
        motions[self.members[1]] -= push * self.inverse_masses[1];
    }
}

#[derive(Default)]
pub(crate) struct ConjugateGradient {
    pub rows: Vec<Row>,
    /// The members of the rows, each once.
    pub members: Vec<usize>,
    /// Each member's velocity or displacement.
    pub motions: Vec<DVec2>,
    direct: InteriorPoint,
}

impl ConjugateGradient {
    pub fn load(&mut self, rows: impl Iterator<Item = Row>, members: usize) {
        self.rows.clear();
        self.rows.extend(rows);
        self.motions.resize(members, DVec2::ZERO);
        self.members.clear();
        for mark in [0.0, 1.0] {
            for member in self.rows.iter().flat_map(|row| row.members).filter(|&member| member != 0) {
                let old = core::mem::replace(&mut self.motions[member].x, mark);
                self.members.extend((mark == 1.0 && old == 0.0).then_some(member));
            }
        }
    }

    /// Sets the motions to what the impulses alone make them.
    pub fn apply_impulses(&mut self) {
        self.members.iter().for_each(|&member| self.motions[member] = DVec2::ZERO);
        self.rows.iter().for_each(|row| row.apply(row.impulse, &mut self.motions));
    }

    pub fn scale_motions(&mut self, share: f64) {
        self.members.iter().for_each(|&member| self.motions[member] *= share);
    }

    /// Goes on until no motion is wrong by more than `tolerance`, or until it is `hopeless`, which it returns.
    pub fn solve(&mut self, tolerance: f64, budget: usize, hopeless: impl Fn(&Self) -> bool) -> bool {
        let (passes, mut last_size) = (clamp(budget / self.rows.len(), LEAST_PASSES, MOST_PASSES), 0.0);
        for pass in 1..=passes {
            let (size, worst) = self.relax();
            if worst <= tolerance || pass == passes {
                break;
            }
            if pass % LEAST_PASSES == 0 && hopeless(self) {
                return true;
            }
            let share = if size < last_size { size / last_size } else { 0.0 };
            last_size = size;
            for row in &mut self.rows {
                let step = row.trend * share;
                row.apply(step, &mut self.motions);
                (row.impulse, row.trend) = (row.impulse + step, step + row.change);
            }
        }
        false
    }

    /// One Gauss-Seidel pass. Returns the energy of its changes, and the largest change of a motion.
    fn relax(&mut self) -> (f64, f64) {
        let (mut size, mut worst, motions) = (0.0, 0.0, &mut self.motions[..]);
        for row in &mut self.rows {
            let mobility = row.inverse_masses[0] + row.inverse_masses[1];
            let (parting, mass) = (row.parting(motions), 1.0 / mobility);
            let normal = max(row.impulse.x - (parting.x + row.slack.x) * mass, 0.0);
            let grip = row.friction * normal;
            let impulse = dvec2(normal, clamp(row.impulse.y - (parting.y - row.slack.y) * mass, -grip, grip));
            (row.change, row.impulse) = (impulse - row.impulse, impulse);
            row.apply(row.change, motions);
            size += row.change.length_squared() * mobility;
            worst = max(worst, row.change.max_norm() * mobility);
        }
        (size, worst)
    }

    /// Solves an island's velocities again, from those that it had `before` any contact acted.
    pub fn refine(
        &mut self,
        batches: &mut [ContactBatch],
        contacts: &mut dyn Iterator<Item = usize>,
        (before, shapes): (&[Vec2], &[SolverShape]),
        velocities: &mut [Vec2],
        tolerance: f64,
    ) {
        let rows =
            contacts.map(|contact| Row::new(batches, contact)).filter(|row| row.slack.x < APART.into());
        self.load(rows, before.len());
        if !(1..=BUDGET / LEAST_PASSES).contains(&self.rows.len()) {
            return;
        }
        let masses = |member: usize| 1.0 / f64::from(shapes[member].inverse_mass);
        // The impulses so far may be those of an old blow. Only the share of them that lowers the energy is kept.
        self.apply_impulses();
        let work: f64 =
            self.rows.iter().map(|row| row.impulse.x * row.slack.x - row.impulse.y * row.slack.y).sum();
        let (slope, curve) = self.members.iter().fold((work, 0.0), |(slope, curve), &member| {
            let momentum = self.motions[member] * masses(member);
            (slope + momentum.dot(before[member].precise()), curve + momentum.dot(self.motions[member]))
        });
        let share = if curve > 0.0 { clamp(-slope / curve, 0.0, 1.0) } else { 1.0 };
        self.rows.iter_mut().for_each(|row| row.impulse *= share);
        for &member in &self.members {
            self.motions[member] = before[member].precise() + self.motions[member] * share;
        }
        let particles = self.members.iter().map(|&member| {
            let (position, unhindered) = (shapes[member].position.precise(), before[member].precise());
            Particle { member, position, mass: masses(member), unhindered }
        });
        if !self.direct.solve(&mut self.rows, particles, &mut self.motions, tolerance) {
            self.solve(tolerance, BUDGET, |_| false);
        }
        self.members.iter().for_each(|&member| velocities[member] = self.motions[member].rounded());
        for Row { contact, impulse, .. } in &self.rows {
            let (batch, lane) = (&mut batches[contact / LANES], contact % LANES);
            (batch.normal_impulse[lane], batch.tangent_impulse[lane]) = (impulse.x as f32, impulse.y as f32);
        }
    }
}
