//! Planning a move without changing the world: the fast path, or the general one.

use smallvec::SmallVec;

use super::box_fast_path::plan_box_move;
use super::options::{MoveOptions, MoveRules, Moved, Overlap, Response, Responses};
use super::slide::{MoveSolver, Waypoints, response_to};
use super::steps::Footing;
use super::walk::walk;
use crate::body::{Bodies, BodyData, BodySet, Config, Flags, Partitions, Slot};
use crate::broad_phase::Query;
use crate::collision::{Neighbours, QueryFilter, ShapeCaster, feel, gather, place_outside};
use crate::geometry::separation::{Separation, separation};
use crate::geometry::tolerance::{FETCH_SLOPS, THINNEST_SLOPS};
use crate::geometry::{Aabb, DVec2};
use crate::util::{max, sort};
use crate::{LIMIT, Surface, Up, Vec2};

/// Overwrites `moved`, and adds the path to `waypoints`.
#[inline(never)]
pub(crate) fn plan_move(
    config: &Config,
    bodies: &Bodies,
    slot: Slot,
    delta: Vec2,
    rules @ (options, responses): MoveRules,
    moved: &mut Moved,
    mut waypoints: Option<&mut Waypoints>,
) {
    let (store, index) = (&bodies.moving(slot).store, slot.index());
    let (data, delta) = (&store[index], delta.precise());
    moved.clear();
    let (bounds, mut parts) = (data.bounds(), Neighbours::new());
    let slop = config.slop(&bounds);
    let margin = DVec2::splat((FETCH_SLOPS + THINNEST_SLOPS) * slop);
    let region = bounds.swept(delta).grown(margin + stray(options, data.up(config), delta));
    let is_usual = !data.flags.contains(Flags::PLACED)
        & (options.crossing == 0)
        & responses.is_empty()
        & (delta.max_norm() <= 8.0 * (data.half.precise().max_norm() + config.pixel))
        & (region.max_norm() < f64::from(LIMIT));
    if !is_usual || !gather(config, bodies, (slot, data), !options.through_one_way, &region, &mut parts) {
        plan_unusual_move(config, bodies, slot, delta, rules, moved, waypoints);
    } else if parts.is_empty() {
        let (start, end) = (data.position.precise(), data.position.precise() + delta);
        moved.position = end.rounded();
        if let Some(waypoints) = waypoints.filter(|_| end != start) {
            waypoints.extend([start, end]);
        }
    } else if plan_box_move(
        (config, slop),
        (store, index),
        &parts,
        delta,
        options,
        moved,
        waypoints.as_deref_mut(),
    )
    .is_none()
    {
        plan_move_among((config, bodies, slot), (region, &parts), delta, options, moved, waypoints);
    }
    moved.delta = moved.position - data.position;
    moved.crushed = data.flags.contains(Flags::CRUSHED);
}

/// How far following ground of up to 45° may take a move off its line. Beyond that, it has to search again.
#[inline(always)]
fn stray(options: &MoveOptions, up: Up, delta: DVec2) -> DVec2 {
    if !options.walk {
        return DVec2::ZERO;
    }
    let ground_reach = f64::from(max(options.floor_snap, options.step_height));
    let reach = DVec2::splat(ground_reach) + delta.perp().abs();
    up.vector().precise().abs() * reach
}

/// A move whose neighbours have been gathered.
#[inline(never)]
fn plan_move_among<'w>(
    (config, bodies, slot): (&'w Config, &'w Bodies, Slot),
    (region, parts): (Aabb, &Neighbours<'w>),
    delta: DVec2,
    options: &MoveOptions,
    moved: &mut Moved,
    waypoints: Option<&mut Waypoints>,
) {
    let (data, mut caster) =
        (bodies.data(slot), ShapeCaster::of_body(config, bodies, slot, Partitions::SOLID));
    moved.clear();
    if parts.iter().any(|part| part.slot.set() != BodySet::Fixed) {
        list_overlapped(&caster, data, &[], &mut moved.overlapped);
    }
    caster.filter.one_way = !options.through_one_way;
    caster.keep(region, parts);
    plan_any_move(&caster, data.position, delta, (options, &[]), None, moved, waypoints);
}

/// A move that may be long, begin inside a wall, or pass through bodies.
#[inline(never)]
pub(super) fn plan_unusual_move(
    config: &Config,
    bodies: &Bodies,
    slot: Slot,
    delta: DVec2,
    rules @ (options, responses): MoveRules,
    moved: &mut Moved,
    waypoints: Option<&mut Waypoints>,
) {
    let data = bodies.data(slot);
    let passed: SmallVec<[Slot; 8]> =
        responses.iter().filter(|entry| !entry.1.blocks()).map(|entry| entry.0).collect();
    let mut caster = ShapeCaster::of_body(config, bodies, slot, Partitions::SOLID);
    if options.response != Response::Ignore {
        list_overlapped(&caster, data, responses, &mut moved.overlapped);
    }
    caster.passed = &passed;
    caster.filter.mask &= !options.crossing;
    let mut start = data.position;
    if data.flags.contains(Flags::PLACED) {
        start = place_outside(&caster, data);
        caster =
            ShapeCaster::new(caster.view, caster.filter, bodies.shape_of(slot, DVec2::ZERO), start.precise());
        caster.passed = &passed;
    }
    caster.filter.one_way = !options.through_one_way;
    caster.fetch(start.precise(), delta, stray(options, caster.up(), delta));
    let crossing = if options.response == Response::Ignore { 0 } else { data.mask & options.crossing };
    let crossing = (crossing != 0 || !passed.is_empty()).then_some(crossing);
    plan_any_move(&caster, start, delta, rules, crossing, moved, waypoints);
}

#[inline(never)]
fn plan_any_move(
    caster: &ShapeCaster,
    start: Vec2,
    delta: DVec2,
    (options, responses): MoveRules,
    crossing: Option<u32>,
    moved: &mut Moved,
    mut waypoints: Option<&mut Waypoints>,
) {
    let slopes = options.slopes(caster.up().vector().precise());
    if let Some(waypoints) = &mut waypoints {
        waypoints.clear();
        waypoints.push(start.precise());
    }
    let mut solver = MoveSolver::new(caster, start);
    (solver.hits, solver.waypoints) = (Some(&mut moved.hits), waypoints);
    (solver.crossing, solver.responses) = (crossing, responses);
    if options.walk {
        walk(&mut solver, delta, options, slopes);
    } else {
        solver.travel(delta, options.response);
    }
    (moved.position, moved.out_of_range) = (solver.finish(), solver.out_of_range);
    let at = moved.position.precise();
    feel(caster, at, slopes, &mut moved.touching);
    if options.walk && moved.touching.floor.is_none() {
        let edge = Footing { caster, slopes, step_height: options.step_height.into() }.perch(at);
        moved.touching.floor = edge.map(|part| Surface::new(&part, at, slopes.up, caster.up()));
    }
}

fn list_overlapped(
    caster: &ShapeCaster,
    data: &BodyData,
    responses: &[(Slot, Response)],
    found: &mut SmallVec<[Overlap; 2]>,
) {
    // Only a body that has been placed can be inside a wall.
    let skipped = if data.flags.contains(Flags::PLACED) { Partitions::LADDERS } else { Partitions::UNMOVING };
    let filter =
        QueryFilter { partitions: caster.filter.partitions - skipped, one_way: false, ..caster.filter };
    let shape = caster.shape_at(data.position.precise());
    caster.view.parts_in(&shape.bounds(), &filter, |part| {
        let Separation { distance, normal } = separation(&shape, &part.shape);
        if distance < -caster.slop && response_to(responses, part.slot) != Some(Response::Ignore) {
            let (body, tag, cell) = (part.body(), part.data.tag, part.cell());
            found.push(Overlap { body, tag, cell, normal: normal.rounded(), depth: -distance as f32 });
        }
    });
    sort::by_key(found, |overlap| {
        (overlap.body, -overlap.depth, overlap.cell, <[f32; 2]>::from(overlap.normal))
    });
    found.dedup_by_key(|overlap| overlap.body);
}

/// In order, the bodies that a move could meet, whichever way its hits turn it.
pub(crate) fn bodies_in_reach(
    config: &Config,
    bodies: &Bodies,
    slot: Slot,
    delta: DVec2,
    options: &MoveOptions,
) -> Responses {
    let (data, caster) = (bodies.data(slot), ShapeCaster::of_body(config, bodies, slot, Partitions::SOLID));
    let mut reach = delta.length() + FETCH_SLOPS * caster.slop;
    if options.walk {
        let aids = options.floor_snap + options.step_height + options.corner_correction;
        reach += f64::from(aids) + 2.0 * options.slopes(config.upward()).rise_over(reach);
    }
    // A body that is put out of a wall sets off from there. Passing some bodies can open a nearer way out, on any side.
    if data.flags.contains(Flags::PLACED) {
        reach += (place_outside(&caster, data).precise() - data.position.precise()).length();
    }
    let region = data.bounds().expanded(reach);
    let mut found = Responses::new();
    caster.view.query_bodies(&Query::Region(region), &caster.filter, |other, store, _| {
        if store.bounds(other.index()).is_some_and(|bounds| bounds.touches(&region)) {
            found.push((other, Response::Slide));
        }
    });
    sort::by_key(&mut found, |entry| entry.0);
    found
}
