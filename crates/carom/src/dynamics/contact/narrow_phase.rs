//! Gathering a island's members, and their contacts with each other and with walls.

use core::ops::Range;

use wide::{CmpEq, CmpGe, CmpGt, f32x4};

use super::cache::ContactCache;
use crate::body::{Flags, ShapeKind};
use crate::dynamics::ccd::time_of_impact::slot;
use crate::dynamics::integrate::{IMMOVABLE, contact_event, is_clear_within, is_gentle};
use crate::dynamics::pairs::PairBatch;
use crate::dynamics::solver::contact_batch::{ContactBatch, LANES, Vectors};
use crate::dynamics::solver::{ContactSolver, SolverBody};
use crate::dynamics::trajectory::Trajectory;
use crate::geometry::sweep::sweep;
use crate::geometry::tolerance::{CLINGING_GAP, CONTACT_MARGIN};
use crate::geometry::{DVec2, dvec2};
use crate::util::{max, min};
use crate::{Vec2, World};

/// Pairs come in order of place, so neighbours in the list share bodies. Dealing them out from this
/// many parts of it at once fills batches, and lets the processor overlap one batch with the next.
const STREAMS: usize = 16;

/// What finding a member's contacts needs of it, packed small.
#[derive(Clone, Default)]
pub(crate) struct SolverShape {
    position: Vec2,
    /// A box or ball, as a box of this half-size grown by `radius`.
    core: Vec2,
    radius: f32,
    inverse_mass: f32,
    friction: f32,
    /// Its entries among the last step's pressures.
    cached: Range<u32>,
    /// One more than the last batch that it is in.
    last_batch: u32,
    /// Whether `core` and `radius` are not all there is to its shape.
    special: bool,
}

impl ContactSolver {
    /// Gives a contact a lane, and returns its number.
    #[inline(always)]
    fn add_contact(&mut self, [a, b]: [usize; 2], key: u32) -> usize {
        let open = self.batches.len() as u32;
        let clashes = (self.shapes[a].last_batch == open) | ((self.shapes[b].last_batch == open) & (b != 0));
        if (self.lanes_used == LANES) | clashes {
            self.batches.push(ContactBatch::default());
            self.lanes_used = 0;
        }
        let (count, lane) = (self.batches.len(), self.lanes_used % LANES);
        self.lanes_used += 1;
        (self.shapes[a].last_batch, self.shapes[b].last_batch) = (count as u32, count as u32);
        let batch = &mut self.batches[count - 1];
        (batch.a[lane], batch.b[lane], batch.key[lane]) = (a as u32, b as u32, key);
        (count - 1) * LANES + lane
    }
}

/// Starts four contacts from the impulses that they had in the last step.
#[inline(always)]
fn load_impulses(batch: &mut ContactBatch, shapes: &[SolverShape], cache: &ContactCache, dt: f32) {
    let forces = Vectors::from_fn(
        #[inline(always)]
        |lane| cache.find(&shapes[batch.a[lane] as usize].cached, batch.key[lane]).into(),
    );
    (batch.normal_impulse, batch.tangent_impulse) = ((forces.x * dt).to_array(), (forces.y * dt).to_array());
}

/// Measures four pairs of boxes or balls by one formula, each being a box with rounded corners.
/// Returns the lanes whose pair is two boxes corner to corner, and those that need a closer look.
#[inline(always)]
fn measure(
    batch: &mut ContactBatch,
    shapes: &[SolverShape],
    velocities: &[Vec2],
    margin: f32,
    dt: f32,
) -> (u32, u32) {
    let four = |members: &[u32; LANES]| {
        let at = |lane: usize| &shapes[members[lane] as usize];
        [at(0), at(1), at(2), at(3)]
    };
    let (a, b) = (four(&batch.a), four(&batch.b));
    let lanes = |at: &dyn Fn(usize) -> f32| f32x4::from([at(0), at(1), at(2), at(3)]);
    let (zero, one, margin) = (f32x4::ZERO, f32x4::ONE, f32x4::splat(margin));
    let offset = Vectors::from_fn(|lane| a[lane].position - b[lane].position);
    let core = Vectors::from_fn(|lane| a[lane].core + b[lane].core);
    let radius = lanes(&|lane| a[lane].radius + b[lane].radius);

    let (gap_x, gap_y) = (offset.x.abs() - core.x, offset.y.abs() - core.y);
    let (out_x, out_y) = (gap_x.fast_max(zero), gap_y.fast_max(zero));
    let length = (out_x * out_x + out_y * out_y).sqrt();
    let (outside, across) = (length.cmp_gt(f32x4::splat(1e-12)), gap_x.cmp_gt(gap_y));
    let signed = |value: f32x4, offset: f32x4| offset.cmp_gt(zero).blend(value, -value) + zero;
    let normal_x = signed(outside.blend(out_x / length, one & across), offset.x);
    let normal_y = signed(outside.blend(out_y / length, one & !across), offset.y);
    let gap = length + gap_x.fast_max(gap_y).fast_min(zero) - radius;
    (batch.normal_x, batch.normal_y, batch.gap) = (normal_x.to_array(), normal_y.to_array(), gap.to_array());
    batch.inverse_mass_a = lanes(&|lane| a[lane].inverse_mass).to_array();
    batch.inverse_mass_b = lanes(&|lane| b[lane].inverse_mass).to_array();
    batch.friction = lanes(&|lane| a[lane].friction * b[lane].friction).to_array();

    let relative =
        Vectors::from_fn(|lane| velocities[batch.b[lane] as usize] - velocities[batch.a[lane] as usize]);
    let closing = (relative.x * normal_x + relative.y * normal_y) * f32x4::splat(dt);
    let arriving = !batch.pressed() & closing.cmp_gt(zero) & (closing + margin).cmp_ge(gap);
    let special =
        (0..LANES).fold(0, |lanes, lane| lanes | u32::from(a[lane].special | b[lane].special) << lane);
    let cornered = radius.cmp_eq(zero) & gap_x.fast_min(gap_y).cmp_ge(-margin);
    (cornered.move_mask().cast_unsigned() & !special, arriving.move_mask().cast_unsigned() | special)
}

impl World {
    #[inline(never)]
    pub(crate) fn gather_heap(&self, solver: &mut ContactSolver, groups: &[PairBatch], dt: f64) {
        let mut pairs = core::mem::take(&mut solver.pairs);
        pairs.clear();
        groups.iter().for_each(|group| pairs.extend_from_slice(&group.resting));
        if !pairs.is_empty() {
            self.enlist(solver, &pairs, dt);
            let stream = pairs.len().div_ceil(STREAMS);
            for first in 0..stream {
                for pair in (first..pairs.len()).step_by(stream) {
                    let [a, b] = pairs[pair];
                    let members =
                        [solver.member_of[a as usize] as usize, solver.member_of[b as usize] as usize];
                    solver.add_contact(members, b);
                }
            }
            self.measure_pairs(solver, dt);
            (1..solver.members.len()).for_each(|member| self.look_for_walls(solver, member, dt));
            let clinging = (CLINGING_GAP * self.config.pixel) as f32;
            let down = self.config.gravity.normalize_or_zero();
            solver.batches.iter_mut().for_each(|batch| batch.prepare(dt as f32, clinging, down));
        }
        solver.pairs = pairs;
    }

    #[inline(never)]
    fn enlist(&self, solver: &mut ContactSolver, pairs: &[[u32; 2]], dt: f64) {
        pairs.as_flattened().iter().for_each(|&index| solver.member_of[index as usize] = 1);
        solver.members.push(SolverBody { grounded: true, ..SolverBody::default() });
        solver.shapes.push(SolverShape::default());
        solver.velocities.push(Vec2::ZERO);
        for index in self.dynamic.active.iter() {
            if solver.member_of[index] == 0 {
                continue;
            }
            solver.member_of[index] = solver.members.len() as u32;
            let data = &self.dynamic.store.records[index];
            // One arc gives both what drag leaves of a unit velocity and what a unit pull adds.
            let unit = Trajectory {
                velocity: dvec2(1.0, 0.0),
                acceleration: dvec2(0.0, 1.0),
                drag: data.drag.into(),
            };
            let gains = unit.after(0.5 * dt).1;
            let round = data.shape_kind == ShapeKind::Ball;
            solver.members.push(SolverBody {
                index: index as u32,
                position: data.position,
                kick: (data.acceleration(&self.config) * gains.y).rounded(),
                kept: gains.x as f32,
                ..SolverBody::default()
            });
            solver.shapes.push(SolverShape {
                position: data.position,
                core: if round { Vec2::ZERO } else { data.half },
                radius: if round { data.half.x } else { 0.0 },
                inverse_mass: 1.0 / data.mass,
                friction: data.friction,
                special: data.shape_kind == ShapeKind::Shared || data.flags.has(Flags::ONE_WAY),
                ..SolverShape::default()
            });
            solver.velocities.push(data.velocity);
        }
        for (body, run) in self.dynamics.cache.runs() {
            let member = solver.member_of.get(body as usize).copied().unwrap_or(0);
            solver.shapes[member as usize].cached = run;
        }
        solver.shapes[0].cached = 0..0;
    }

    fn measure_pairs(&self, solver: &mut ContactSolver, dt: f64) {
        let margin = (CONTACT_MARGIN * self.config.pixel) as f32;
        for index in 0..solver.batches.len() {
            load_impulses(&mut solver.batches[index], &solver.shapes, &self.dynamics.cache, dt as f32);
            let (cornered, doubtful) =
                measure(&mut solver.batches[index], &solver.shapes, &solver.velocities, margin, dt as f32);
            let mut lanes = cornered | doubtful;
            while lanes != 0 {
                let lane = lanes.trailing_zeros() as usize % LANES;
                lanes &= lanes - 1;
                // A contact is an endless plane, which would trip a body that was only passing by.
                if cornered >> lane & 1 == 1 || !self.confirm(solver, index * LANES + lane, dt) {
                    solver.batches[index].cancel(lane);
                }
            }
        }
    }

    /// Measures a pair that has special shapes, and notes one that is arriving. Returns whether the
    /// two can touch at all.
    #[inline(never)]
    fn confirm(&self, solver: &mut ContactSolver, contact: usize, dt: f64) -> bool {
        let (batch, lane) = (&mut solver.batches[contact / LANES], contact % LANES);
        let (a, b) = (batch.a[lane] as usize, batch.b[lane] as usize);
        let pair = [solver.members[a].index, solver.members[b].index];
        if solver.shapes[a].special || solver.shapes[b].special {
            let (apart, [first, second]) = (self.separation_of(pair), self.data_of(pair));
            if self.passes_through(first, second, &apart) {
                return false;
            }
            let normal = apart.normal.rounded();
            (batch.gap[lane], batch.normal_x[lane], batch.normal_y[lane]) =
                (apart.distance as f32, normal.x, normal.y);
        }
        let relative = (solver.velocities[a] - solver.velocities[b]).precise();
        let (closing, gap) = (-relative.dot(batch.normal(lane).precise()), f64::from(batch.gap[lane]));
        let margin = CONTACT_MARGIN * self.config.pixel;
        if batch.normal_impulse[lane] > 0.0 || closing <= 0.0 || closing * dt + margin < gap {
            return true;
        }
        if gap > margin && closing * dt > gap {
            let (first, second) = (self.shape_now(pair[0]), self.shape_now(pair[1]));
            if sweep(&first, relative * dt, &second, self.config.slop(&first.bounds())).is_none() {
                return false;
            }
        }
        if !is_gentle(closing, 2.0 * solver.members[a].kick.precise().max_norm() / dt, dt, &self.config) {
            solver.arrivals.push((contact, closing as f32, None));
        }
        true
    }

    #[inline(always)]
    fn look_for_walls(&self, solver: &mut ContactSolver, member: usize, dt: f64) {
        let SolverBody { index, kick, position, .. } = solver.members[member];
        let data = &self.dynamic.store.records[index as usize];
        let margin = 4.0 * CONTACT_MARGIN * self.config.pixel
            + 1e-6 * f64::from(position.x.abs() + position.y.abs() + data.half.x + data.half.y);
        let speed = (data.velocity.abs() + kick.abs()).precise().max_norm();
        let reach = min(speed * dt, 4.0 * f64::from(self.config.length_unit)) + margin;
        if is_clear_within(&self.view_without_dynamics(), index as usize, data, reach) {
            solver.members[member].clearance = reach as f32;
        } else {
            self.add_walls(solver, member, reach, dt);
        }
    }

    /// Adds a contact for the nearest immovable surface in each direction. They are found by sweeps,
    /// which never return a face that is hidden in a seam.
    #[inline(never)]
    fn add_walls(&self, solver: &mut ContactSolver, member: usize, reach: f64, dt: f64) {
        let SolverBody { index, kick, position, .. } = solver.members[member];
        let (data, at, pull) =
            (self.data(slot(index)), position.precise(), 2.0 * kick.precise().max_norm() / dt);
        let mut caster = self.caster(slot(index), IMMOVABLE);
        caster.fetch(at, DVec2::ZERO, DVec2::splat(reach));
        let mut found = [DVec2::ZERO; 4];
        for (turn, direction) in
            [dvec2(0.0, 1.0), dvec2(0.0, -1.0), dvec2(1.0, 0.0), dvec2(-1.0, 0.0)].into_iter().enumerate()
        {
            let Some(wall) = caster.cast(at, direction * reach) else { continue };
            let (normal, part) = (wall.hit.normal, &wall.part);
            if found.iter().any(|found| found.dot(normal) > 0.99) {
                continue;
            }
            found[turn] = normal;
            let gap = -direction.dot(normal) * reach * wall.hit.fraction - wall.hit.depth;
            let closing = -solver.velocities[member].precise().dot(normal);
            let rebound = closing * f64::from(max(data.restitution, part.data.restitution));
            let arrives = closing > 0.0 && closing * dt >= gap;
            let bounces = arrives && rebound > 2.0 * pull * dt;
            if bounces {
                solver.velocities[member] += (normal * (closing + rebound)).rounded();
            }
            let number = solver.add_contact([member, 0], u32::MAX - turn as u32);
            let (batch, lane) = (&mut solver.batches[number / LANES], number % LANES);
            [batch.normal_impulse[lane], batch.tangent_impulse[lane]] = self
                .dynamics
                .cache
                .find(&solver.shapes[member].cached, batch.key[lane])
                .map(|force| force * dt as f32);
            (batch.normal_x[lane], batch.normal_y[lane]) = (normal.rounded().x, normal.rounded().y);
            (batch.gap[lane], batch.inverse_mass_a[lane]) = (gap as f32, 1.0 / data.mass);
            batch.friction[lane] = data.friction * part.friction();
            batch.belt[lane] = part.belt_velocity(normal, &self.config).dot(normal.perp()) as f32;
            let known = batch.normal_impulse[lane] > 0.0;
            if (bounces || (arrives && !known)) && !is_gentle(closing, pull, dt, &self.config) {
                let point = caster.shape_at(at).contact_point(&part.shape, normal);
                let event =
                    contact_event((self.id(slot(index)), data), part, point, normal, closing, &self.config);
                solver.arrivals.push((number, closing as f32, Some(event)));
            }
        }
    }
}
