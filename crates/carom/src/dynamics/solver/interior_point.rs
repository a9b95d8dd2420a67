//! One island's velocities, solved by Mehrotra's interior-point method. It takes about ten linear solves, whatever
//! the masses and however long the chain, where passes over the contacts take thousands.
//!
//! A contact pushes along the two edges of its friction cone, and never pulls. On its own that would also lift a body
//! that slips, so each may close by what slipping would lift it (De Saxcé's correction), which makes it Coulomb's law.

use alloc::vec::Vec;

use super::conjugate_gradient::Row;
use super::skyline::{Block, Skyline};
use crate::geometry::{Aabb, DVec2, dvec2};
use crate::util::{clamp, max, min, sort};

const MOST_ROUNDS: usize = 48;
/// In a wedge the correction can go in circles. After this many rounds it may only shrink, so that nothing sinks in.
const FREE_ROUNDS: usize = 20;
/// An island is too wide if one factorisation would take more products of blocks than this.
const MOST_WORK: u64 = 1_000_000;
/// Contacts give this little, over the island's mass. Between two walls, they could otherwise press without limit.
const COMPLIANCE: f64 = 1e-8;
/// How far inside its bounds it starts, as a share of the worst error.
const START: f64 = 0.2;
/// A round goes this share of the way to the nearest bound.
const CAUTION: f64 = 0.99;

/// What the solve needs of a member.
#[derive(Clone, Copy)]
pub(super) struct Particle {
    pub member: usize,
    pub position: DVec2,
    pub mass: f64,
    /// Its velocity before any contact acts.
    pub unhindered: DVec2,
}

/// A row, between two places among the particles. Its pairs of numbers are for the two edges.
#[derive(Clone, Copy, Default)]
struct Cone {
    ends: [usize; 2],
    edges: [DVec2; 2],
    /// What it may close by, the correction aside.
    allowance: DVec2,
    correction: f64,
    /// The velocity that a unit impulse gives it.
    mobility: f64,
    first_impulse: DVec2,
    /// Both stay above zero, while their product goes to zero.
    impulse: DVec2,
    slack: DVec2,
    /// By how much its velocity differs from its slack.
    residual: DVec2,
    /// One over the slack, with the compliance.
    weight: DVec2,
    /// The change that the round wants in that product.
    target: DVec2,
    impulse_step: DVec2,
    slack_step: DVec2,
}

impl Cone {
    fn new(row: &Row, places: &[usize]) -> Self {
        let (aside, belt) = (row.normal.perp() * row.friction, row.slack.y * row.friction);
        let lean = if row.friction > 0.0 {
            clamp(row.impulse.y / row.friction, -row.impulse.x, row.impulse.x)
        } else {
            0.0
        };
        Self {
            ends: row.members.map(|member| places[member]),
            edges: [row.normal + aside, row.normal - aside],
            allowance: dvec2(row.slack.x - belt, row.slack.x + belt),
            correction: 0.0,
            mobility: row.inverse_masses[0] + row.inverse_masses[1],
            first_impulse: dvec2(row.impulse.x + lean, row.impulse.x - lean) * 0.5,
            ..Self::default()
        }
    }

    #[inline(always)]
    fn along_edges(&self, velocities: &[DVec2]) -> DVec2 {
        let relative = velocities[self.ends[0]] - velocities[self.ends[1]];
        dvec2(relative.dot(self.edges[0]), relative.dot(self.edges[1]))
    }

    /// How much faster than it must it parts, with the correction brought up to date but no more than `most`.
    #[inline(always)]
    fn parting(&mut self, velocities: &[DVec2], most: f64) -> DVec2 {
        let parting = self.along_edges(velocities) + self.allowance;
        self.correction = min(0.5 * (parting.x - parting.y).abs(), most);
        parting + DVec2::splat(self.correction)
    }

    #[inline(always)]
    fn push(&self, impulse: DVec2, momenta: &mut [DVec2]) {
        let push = self.edges[0] * impulse.x + self.edges[1] * impulse.y;
        momenta[self.ends[0]] += push;
        momenta[self.ends[1]] -= push;
    }
}

#[derive(Default)]
pub(super) struct InteriorPoint {
    /// In order along the island, which keeps the skyline low.
    particles: Vec<Particle>,
    /// Each member's place among them.
    places: Vec<usize>,
    cones: Vec<Cone>,
    compliance: f64,
    skyline: Skyline,
    /// These are for each particle, and last for what is immovable.
    velocities: Vec<DVec2>,
    /// The momentum that each has been given and does not have.
    owed: Vec<DVec2>,
    steps: Vec<DVec2>,
}

impl InteriorPoint {
    /// Gives the rows their impulses and the members their `motions`, to within `tolerance`. On entry, those must
    /// agree. If the island is too wide, it changes nothing and returns false.
    pub fn solve(
        &mut self,
        rows: &mut [Row],
        particles: impl Iterator<Item = Particle>,
        motions: &mut [DVec2],
        tolerance: f64,
    ) -> bool {
        if !self.load(rows, particles, motions) {
            return false;
        }
        let heaviest = self.particles.iter().fold(0.0, |most, particle| max(most, particle.mass));
        self.compliance = COMPLIANCE / (heaviest * self.particles.len() as f64);
        self.start(heaviest, tolerance);
        let lightest = self.particles.iter().fold(heaviest, |least, particle| min(least, particle.mass));
        for round in 0..MOST_ROUNDS {
            if self.linearise(round < FREE_ROUNDS) <= tolerance {
                break;
            }
            self.skyline.factorise();
            if !self.advance(0.1 * tolerance * tolerance * lightest) {
                break;
            }
        }
        for (particle, &velocity) in self.particles.iter().zip(&self.velocities) {
            motions[particle.member] = velocity;
        }
        for (row, Cone { impulse, slack, mobility, .. }) in rows.iter_mut().zip(&self.cones) {
            let presses = (impulse.x + impulse.y) * mobility > min(slack.x, slack.y);
            row.impulse = dvec2(impulse.x + impulse.y, row.friction * (impulse.x - impulse.y));
            if !presses {
                // The method leaves a trace in every contact. A body that nothing presses is moved without the
                // solver, so the other would be alone in keeping the momentum that it gave.
                row.apply(-row.impulse, motions);
                row.impulse = DVec2::ZERO;
            }
        }
        true
    }

    fn load(&mut self, rows: &[Row], new: impl Iterator<Item = Particle>, motions: &[DVec2]) -> bool {
        let Self { particles, places, cones, velocities, .. } = self;
        particles.clear();
        particles.extend(new);
        let points = particles.iter().map(|particle| Aabb::around(particle.position, DVec2::ZERO));
        let spread = points.reduce(|a, b| a.union(&b)).map_or(DVec2::ZERO, |bounds| bounds.half());
        sort::by_key(particles, |it| {
            (if spread.x > spread.y { it.position.x } else { it.position.y }, it.member)
        });
        let size = particles.len();
        places.resize(motions.len(), 0);
        places[0] = size;
        (0..size).for_each(|place| places[particles[place].member] = place);
        velocities.clear();
        velocities.extend(particles.iter().map(|particle| motions[particle.member]).chain([DVec2::ZERO]));
        cones.clear();
        cones.extend(rows.iter().map(|row| Cone::new(row, places)));
        self.skyline.lay_out(
            size,
            cones.iter().map(|cone| cone.ends).filter(|ends| ends[1] < size),
            MOST_WORK,
        )
    }

    /// Moves the impulses and slacks off their bounds: the farther, the worse they are.
    fn start(&mut self, heaviest: f64, tolerance: f64) {
        let mut error = tolerance;
        for cone in &mut self.cones {
            cone.slack = cone.parting(&self.velocities, f64::INFINITY);
            error = max(error, cone.slack.min(cone.first_impulse * cone.mobility).max_norm());
        }
        let speed = START
            * min(
                error,
                self.particles.iter().fold(tolerance, |most, it| max(most, it.unhindered.max_norm())),
            );
        for cone in &mut self.cones {
            cone.slack = cone.slack.max(DVec2::splat(speed));
            cone.impulse = cone.first_impulse.max(DVec2::splat(speed * speed * heaviest) / cone.slack);
        }
    }

    /// Sets up a round's linear system, and returns the most that any velocity is wrong by.
    fn linearise(&mut self, is_free: bool) -> f64 {
        let Self { particles, velocities, owed, skyline, compliance, .. } = self;
        owed.clear();
        owed.extend(
            particles.iter().zip(&*velocities).map(|(it, &velocity)| (it.unhindered - velocity) * it.mass),
        );
        owed.push(DVec2::ZERO);
        skyline.reset(particles.iter().map(|particle| particle.mass));
        let mut errors = DVec2::ZERO;
        for cone in &mut self.cones {
            let parting = cone.parting(velocities, if is_free { f64::INFINITY } else { cone.correction });
            cone.residual = parting + (cone.impulse - cone.first_impulse) * *compliance - cone.slack;
            cone.weight = DVec2::splat(1.0) / (cone.slack + cone.impulse * *compliance);
            cone.target = -cone.impulse * cone.slack;
            cone.push(cone.impulse, owed);
            skyline.add_spring(cone.ends, Block::springs(cone.edges, cone.impulse * cone.weight));
            errors = errors.max(parting.min(cone.impulse * cone.mobility).abs());
        }
        particles
            .iter()
            .zip(&*owed)
            .fold(errors, |errors, (it, owed)| errors.max(owed.abs() / it.mass))
            .max_norm()
    }

    /// Sees how far a step straight for the solution would get, and aims that near, but for no product below `least`.
    /// Returns false if rounding has left no way on.
    fn advance(&mut self, least: f64) -> bool {
        let share = 1.0 / max(self.find_steps(), 1.0);
        let (now, then) = self.cones.iter().fold((0.0, 0.0), |(now, then), cone| {
            let (impulse, slack) =
                (cone.impulse + cone.impulse_step * share, cone.slack + cone.slack_step * share);
            (now + cone.impulse.dot(cone.slack), then + impulse.dot(slack))
        });
        let product = max(then * (then / now) * (then / now) / (2 * self.cones.len()) as f64, least);
        for cone in &mut self.cones {
            cone.target += DVec2::splat(product) - cone.impulse_step * cone.slack_step * share;
        }
        let share = 1.0 / max(self.find_steps() / CAUTION, 1.0);
        if !self.steps.iter().all(|step| (step.x + step.y).is_finite()) {
            return false;
        }
        for cone in &mut self.cones {
            cone.impulse += cone.impulse_step * share;
            cone.slack += cone.slack_step * share;
        }
        self.velocities.iter_mut().zip(&self.steps).for_each(|(velocity, &step)| *velocity += step * share);
        true
    }

    /// Newton's step for the targets. Returns the greatest share of any impulse or slack that it takes away.
    fn find_steps(&mut self) -> f64 {
        let Self { steps, cones, compliance, .. } = self;
        steps.clone_from(&self.owed);
        cones
            .iter()
            .for_each(|cone| cone.push((cone.target - cone.impulse * cone.residual) * cone.weight, steps));
        self.skyline.solve(steps);
        steps[self.particles.len()] = DVec2::ZERO;
        let mut least = DVec2::ZERO;
        for cone in cones {
            let change = cone.along_edges(steps) + cone.residual;
            cone.impulse_step = (cone.target - cone.impulse * change) * cone.weight;
            cone.slack_step = change + cone.impulse_step * *compliance;
            least = least.min(cone.impulse_step / cone.impulse).min(cone.slack_step / cone.slack);
        }
        least.max_norm()
    }
}
