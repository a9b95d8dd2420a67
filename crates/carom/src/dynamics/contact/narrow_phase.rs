//! The narrow phase: a contact constraint for each two members that may touch, and for each wall.

use wide::{CmpEq, CmpGe, CmpGt, f32x4};

use super::cache::{ContactCache, Other};
use crate::body::{Partitions, Slot, material};
use crate::collision::{PartRef, contact_event, one_way};
use crate::context::StepContext;
use crate::dynamics::outlook::Forecast;
use crate::dynamics::solver::ContactSolver;
use crate::dynamics::solver::body::{SolverBody, SolverShape};
use crate::dynamics::solver::contact_batch::ContactBatch;
use crate::dynamics::solver::lanes::{LANES, Vectors};
use crate::geometry::sweep::sweep;
use crate::geometry::tolerance::{
    CONTACT_MARGIN, CONTACT_SLOPS, CREEPING_SPEED, LEAST_DISTANCE, LEAST_SLANT, SAME_WALL, SLOP,
};
use crate::geometry::{DVec2, dvec2};
use crate::util::set_bits;
use crate::{BodyKind, Vec2};

/// Fills the solver with the bodies of these pairs and their contacts, warm started from the cache.
#[inline(never)]
pub(crate) fn find_contacts(
    ctx: &StepContext,
    pairs: &[[u32; 2]],
    cache: &mut ContactCache,
    solver: &mut ContactSolver,
) {
    solver.reset();
    if pairs.is_empty() {
        return;
    }
    solver.add_bodies(ctx, pairs);
    cache.find_runs(solver);
    solver.add_pairs(pairs);
    measure_pairs(ctx, cache, solver);
    for member in 1..solver.members.len() {
        if solver.members[member].is_walled {
            add_walls(ctx, cache, solver, member);
        }
    }
}

fn measure_pairs(ctx: &StepContext, cache: &ContactCache, solver: &mut ContactSolver) {
    let (pixel, dt) = (ctx.config.pixel as f32, ctx.dt as f32);
    let nearness = nearness(ctx) as f32;
    solver.batches.iter_mut().for_each(|batch| cache.load_impulses(batch, dt));
    for index in 0..solver.batches.len() {
        let (cornered, doubtful) =
            measure(&mut solver.batches[index], &solver.shapes, &solver.velocities, [pixel, nearness], dt);
        for lane in set_bits(cornered | doubtful).map(|lane| lane % LANES) {
            // A contact is an endless plane, which would trip a body that was only passing by.
            if cornered >> lane & 1 == 1 || !confirm(ctx, solver, index * LANES + lane) {
                let batch = &mut solver.batches[index];
                if batch.b[lane] != 0 {
                    solver.unconstrained.push([batch.a[lane] as usize, batch.b[lane] as usize]);
                }
                batch.cancel(lane);
            }
        }
        solver.recovery.look_at(index, &solver.batches[index], pixel);
    }
}

/// Two whose velocities bring them this near may meet in the step, since one may fall while the other is held up.
#[inline(always)]
fn nearness(ctx: &StepContext) -> f64 {
    CONTACT_MARGIN * ctx.config.pixel + 0.5 * ctx.config.gravity.precise().max_norm() * ctx.dt * ctx.dt
}

/// Measures a pair that has special shapes, and notes one that is arriving. Returns whether the
/// two can touch at all.
#[inline(never)]
fn confirm(ctx: &StepContext, solver: &mut ContactSolver, contact: usize) -> bool {
    let (batch, lane) = (&mut solver.batches[contact / LANES], contact % LANES);
    let (a, b) = (batch.a[lane] as usize, batch.b[lane] as usize);
    let pair = [solver.members[a].index, solver.members[b].index];
    if solver.shapes[a].is_special() || solver.shapes[b].is_special() {
        let (apart, [first, second]) = (ctx.bodies.dynamic.separation(pair), ctx.bodies.dynamic.pair(pair));
        if one_way::passes_through(ctx.config, first, second, &apart) {
            return false;
        }
        batch.set_normal(lane, apart.normal);
        batch.gap[lane] = apart.distance as f32;
        let pressed = solver.members[a].kick != Vec2::ZERO || solver.members[b].kick != Vec2::ZERO;
        if !pressed && material::restitution_at(first, second, -apart.distance, ctx.config) > 0.0 {
            (batch.normal_impulse[lane], batch.tangent_impulse[lane]) = (0.0, 0.0);
            solver.loose.push(contact);
            return true;
        }
    }
    let relative = (solver.velocities[a] - solver.velocities[b]).precise();
    let (closing, gap) = (-relative.dot(batch.normal(lane).precise()), f64::from(batch.gap[lane]));
    let (margin, dt) = (CONTACT_MARGIN * ctx.config.pixel, ctx.dt);
    if batch.normal_impulse[lane] > 0.0 || closing <= 0.0 || closing * dt + nearness(ctx) < gap {
        return true;
    }
    // One that comes fast, and falls just short of the plane, is followed on through it.
    let ahead = if closing * dt <= gap && gap > 2.0 * nearness(ctx) { 2.0 * dt } else { dt };
    if gap > margin && closing * ahead > gap {
        let (first, second) = (ctx.bodies.dynamic.shape(pair[0]), ctx.bodies.dynamic.shape(pair[1]));
        if sweep(&first, relative * ahead, &second, ctx.config.slop(&first.bounds())).is_none() {
            return false;
        }
    }
    if !material::is_gentle(closing, 2.0 * solver.members[a].kick.precise().max_norm() / dt, dt, ctx.config) {
        solver.arrivals.push((contact, closing as f32, None));
    }
    true
}

/// Adds a contact for the nearest immovable surface in each direction. They are found by sweeps,
/// which never return a face that is hidden in a seam.
#[inline(never)]
fn add_walls(ctx: &StepContext, cache: &ContactCache, solver: &mut ContactSolver, member: usize) {
    let SolverBody { index, kick, position, .. } = solver.members[member];
    let (data, at, dt) = (&ctx.bodies.dynamic[index], position.precise(), ctx.dt);
    let reach = f64::from(Forecast::new(ctx.config, dt as f32).of(data).wall_reach)
        + CONTACT_SLOPS * ctx.config.slop(&data.bounds());
    let pull = 2.0 * kick.precise().max_norm() / dt;
    let mut caster = ctx.caster(Slot::dynamic(index), Partitions::IMMOVABLE);
    caster.fetch(at, DVec2::ZERO, DVec2::splat(reach));
    let mut found = [DVec2::ZERO; 4];
    for (turn, direction) in
        [dvec2(0.0, 1.0), dvec2(0.0, -1.0), dvec2(1.0, 0.0), dvec2(-1.0, 0.0)].into_iter().enumerate()
    {
        let Some(wall) = caster.cast(at, direction * reach) else { continue };
        let (normal, part) = (wall.hit.normal, &wall.part);
        if found.iter().any(|found| found.dot(normal) > SAME_WALL) {
            continue;
        }
        found[turn] = normal;
        let gap = -direction.dot(normal) * reach * wall.hit.fraction - wall.hit.depth;
        let closing = -solver.velocities[member].precise().dot(normal);
        let rebound = closing * material::restitution(data, part.data) + f64::from(part.data.bumper());
        let on_bumper = part.data.bumper() > 0.0 && closing >= 0.0 && gap <= caster.slop;
        let arrives = on_bumper || (closing > 0.0 && closing * dt >= gap);
        let bounces = arrives && material::outlasts_step(rebound, pull, dt);
        if bounces {
            solver.velocities[member] += (normal * (closing + rebound)).rounded();
        }
        let number = solver.add_contact([member as u32, 0], Other::Wall(turn as u32).key());
        let (batch, lane) = (&mut solver.batches[number / LANES], number % LANES);
        [batch.normal_impulse[lane], batch.tangent_impulse[lane]] =
            cache.find(member as u32, batch.key[lane]).map(|force| force * dt as f32);
        batch.set_normal(lane, normal);
        if part.velocity_at(at).dot(normal) > 0.0 && part.data.kind == BodyKind::Mover {
            solver.recovery.presses.push((number, part.slot));
        }
        (batch.gap[lane], batch.inverse_mass_a[lane]) = (gap as f32, 1.0 / data.mass);
        batch.friction[lane] = material::friction(data.friction, part.friction());
        batch.belt[lane] = part.belt_velocity(normal, ctx.config.up).dot(normal.perp()) as f32;
        solver.members[member].belt += batch.belt[lane].abs();
        let known = batch.normal_impulse[lane] > 0.0;
        if (bounces || (arrives && !known)) && !material::is_gentle(closing, pull, dt, ctx.config) {
            let body = PartRef::of_body(Slot::dynamic(index), data, caster.shape_at(at));
            let event = contact_event(&body, part, normal, closing, ctx.config.up);
            solver.arrivals.push((number, closing as f32, Some(event)));
        }
    }
}

/// The two [halves](SolverShape::in_fours) of each of four members.
#[inline(always)]
fn gather(shapes: &[SolverShape], &[p, q, r, s]: &[u32; LANES]) -> [[f32x4; LANES]; 2] {
    let [p, q, r, s] = [&shapes[p as usize], &shapes[q as usize], &shapes[r as usize], &shapes[s as usize]];
    let [p, q, r, s] = [p.in_fours(), q.in_fours(), r.in_fours(), s.in_fours()];
    [[p[0], q[0], r[0], s[0]], [p[1], q[1], r[1], s[1]]]
}

/// Measures four pairs of boxes or balls by one formula, each being a box with rounded corners.
/// Returns the lanes whose pair is two boxes that only clip corners, and those that need a closer look.
#[inline(always)]
fn measure(
    batch: &mut ContactBatch,
    shapes: &[SolverShape],
    velocities: &[Vec2],
    [pixel, nearness]: [f32; 2],
    dt: f32,
) -> (u32, u32) {
    let (zero, one) = (f32x4::ZERO, f32x4::ONE);
    let [slop, margin] = [SLOP, CONTACT_MARGIN].map(|length| f32x4::splat(length as f32 * pixel));
    let ([places_a, materials_a], [places_b, materials_b]) =
        (gather(shapes, &batch.a), gather(shapes, &batch.b));
    let sum = |lane: usize| places_a[lane] + places_b[lane] * Vec2::ONE.outward();
    let [x, y, core_x, core_y] = f32x4::transpose([sum(0), sum(1), sum(2), sum(3)]);
    let [radius_a, per_a, friction_a, special_a] = f32x4::transpose(materials_a);
    let [radius_b, per_b, friction_b, special_b] = f32x4::transpose(materials_b);
    let (offset, radius) = (Vectors { x, y }, radius_a + radius_b);

    let (gap_x, gap_y) = (offset.x.abs() - core_x, offset.y.abs() - core_y);
    let (out_x, out_y) = (gap_x.fast_max(zero), gap_y.fast_max(zero));
    let length = (out_x * out_x + out_y * out_y).sqrt();
    let signed = |value: f32x4, offset: f32x4| offset.cmp_gt(zero).blend(value, -value) + zero;
    let relative = batch.relative(velocities);
    let approach = Vectors { x: relative.x * -dt, y: relative.y * -dt };
    let (closing_x, closing_y) = (signed(approach.x, offset.x), signed(approach.y, offset.y));
    // Boxes that slide along each other may clip corners, so that a row has no seams. Those that close on a slant
    // may not: they would only get deeper, be put out, and fall in again.
    let slant = closing_x.fast_min(closing_y) - closing_x.fast_max(closing_y) * LEAST_SLANT;
    let graze = slant.cmp_gt(f32x4::splat(CREEPING_SPEED as f32 * pixel * dt)).blend(slop, margin);
    // Corner to corner, they meet on the faces that their motion leaves the farthest apart.
    let cornered = radius.cmp_eq(zero) & gap_x.fast_min(gap_y).cmp_ge(-graze);
    let (end_x, end_y) = (gap_x - closing_x, gap_y - closing_y);
    let across = cornered.blend(end_x.cmp_gt(end_y), gap_x.cmp_gt(gap_y));
    let outside = length.cmp_gt(f32x4::splat(LEAST_DISTANCE)) & !cornered;
    let normal_x = signed(outside.blend(out_x / length, one & across), offset.x);
    let normal_y = signed(outside.blend(out_y / length, one & !across), offset.y);
    let gap = outside.blend(length, across.blend(gap_x, gap_y)) - radius;
    (batch.normal_x, batch.normal_y, batch.gap) = (normal_x.to_array(), normal_y.to_array(), gap.to_array());
    (batch.inverse_mass_a, batch.inverse_mass_b) = (per_a.to_array(), per_b.to_array());
    batch.friction = material::friction(friction_a, friction_b).to_array();

    let closing = approach.x * normal_x + approach.y * normal_y;
    let arriving = !batch.pressed() & closing.cmp_gt(zero) & (closing + nearness).cmp_ge(gap);
    let special = (special_a + special_b).cmp_gt(zero).move_mask().cast_unsigned();
    let passing = cornered & !batch.pressed() & end_x.fast_min(end_y).cmp_ge(-graze);
    (passing.move_mask().cast_unsigned() & !special, arriving.move_mask().cast_unsigned() | special)
}
