//! Planning a move without changing the world: the fast path, or the general one.

use smallvec::SmallVec;

use super::box_fast_path::plan_box_move;
use super::options::{MoveOptions, MoveRules, Moved, Overlap, Response, Responses};
use super::slide::{MoveSolver, Waypoints, response_to};
use super::steps::Footing;
use super::walk::walk;
use crate::body::{Bodies, BodyData, Config, Flags, Partitions, Slot};
use crate::broad_phase::Query;
use crate::collision::{QueryFilter, ShapeCaster, place_outside, touching};
use crate::geometry::DVec2;
use crate::geometry::separation::{Separation, separation};
use crate::geometry::tolerance::FETCH_SLOPS;
use crate::util::{max, sort};
use crate::{Surface, Vec2};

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
    let (data, delta) = (&bodies.moving(slot).store[slot.index()], delta.precise());
    if !responses.is_empty()
        || plan_box_move(config, bodies, (slot, data), delta, options, moved, waypoints.as_deref_mut())
            .is_none()
    {
        plan_any_move(config, bodies, slot, delta, rules, moved, waypoints);
    }
    moved.delta = moved.position - data.position;
    moved.crushed = data.flags.contains(Flags::CRUSHED);
}

/// Any move at all. It overwrites whatever a failed short cut has left in `moved` and `waypoints`.
#[inline(never)]
pub(crate) fn plan_any_move(
    config: &Config,
    bodies: &Bodies,
    slot: Slot,
    delta: DVec2,
    (options, responses): MoveRules,
    moved: &mut Moved,
    mut waypoints: Option<&mut Waypoints>,
) {
    let data = bodies.data(slot);
    let slopes = options.slopes(data.upward(config));

    let passed: SmallVec<[Slot; 8]> =
        responses.iter().filter(|entry| !entry.1.blocks()).map(|entry| entry.0).collect();
    let mut caster = ShapeCaster::of_body(config, bodies, slot, Partitions::SOLID);
    if options.response != Response::Ignore {
        list_overlapped(&caster, data, responses, &mut moved.overlapped);
    }
    caster.passed = &passed;
    caster.filter.mask &= !options.crossing;
    caster.filter.one_way = !options.through_one_way;
    let mut start = data.position;
    if data.flags.contains(Flags::PLACED) {
        start = place_outside(&caster, data);
        caster =
            ShapeCaster::new(caster.view, caster.filter, bodies.shape_of(slot, DVec2::ZERO), start.precise());
        caster.passed = &passed;
    }
    let ground_reach = max(options.floor_snap, options.step_height);
    let stray = if ground_reach > 0.0 {
        f64::from(ground_reach) + slopes.rise_over(slopes.across(delta))
    } else {
        0.0
    };
    caster.fetch(start.precise(), delta, slopes.up.abs() * stray);

    moved.hits.clear();
    if let Some(waypoints) = &mut waypoints {
        waypoints.clear();
        waypoints.push(start.precise());
    }
    let mut solver = MoveSolver::new(&caster, start);
    (solver.hits, solver.waypoints) = (Some(&mut moved.hits), waypoints);
    let crossing = if options.response == Response::Ignore { 0 } else { data.mask & options.crossing };
    (solver.crossing, solver.responses) =
        ((crossing != 0 || !passed.is_empty()).then_some(crossing), responses);
    if options.walk {
        walk(&mut solver, delta, options, slopes);
    } else {
        solver.travel(delta, options.response);
    }
    (moved.position, moved.out_of_range) = (solver.finish(), solver.out_of_range);
    let at = moved.position.precise();
    moved.touching = touching(&caster, at, slopes);
    if options.walk && moved.touching.floor.is_none() {
        let edge = Footing { caster: &caster, slopes, step_height: options.step_height.into() }.perch(at);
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
    // A body that is put out of a wall sets off from there.
    let start = if data.flags.contains(Flags::PLACED) { place_outside(&caster, data) } else { data.position };
    let region = caster.bounds_at(start.precise()).union(&data.bounds()).expanded(reach);
    let mut found = Responses::new();
    caster.view.query_bodies(&Query::Region(region), &caster.filter, |other, store, _| {
        if store.bounds(other.index()).is_some_and(|bounds| bounds.touches(&region)) {
            found.push((other, Response::Slide));
        }
    });
    sort::by_key(&mut found, |entry| entry.0);
    found
}
