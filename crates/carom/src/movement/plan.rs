//! Planning a move without changing the world: the fast path, or the general one.

use super::box_fast_path::plan_box_move;
use super::options::{MoveOptions, Moved, Response};
use super::slide::{MoveSolver, Waypoints};
use super::walk::walk;
use crate::Vec2;
use crate::body::{Bodies, Config, Flags, Partitions, Slot};
use crate::collision::{QueryFilter, ShapeCaster, place_outside, touching};
use crate::geometry::{DVec2, dvec2};
use crate::util::max;

#[inline(never)]
pub(crate) fn plan_move(
    config: &Config,
    bodies: &Bodies,
    slot: Slot,
    delta: Vec2,
    options: &MoveOptions,
    moved: &mut Moved,
    mut waypoints: Option<&mut Waypoints>,
) {
    let (data, delta) = (&bodies.moving(slot).store[slot.index()], delta.precise());
    if plan_box_move(config, bodies, (slot, data), delta, options, moved, waypoints.as_deref_mut()).is_none()
    {
        plan_any_move(config, bodies, slot, delta, options, moved, waypoints);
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
    options: &MoveOptions,
    moved: &mut Moved,
    mut waypoints: Option<&mut Waypoints>,
) {
    let data = bodies.data(slot);
    let slopes = options.slopes(config.upward());

    let mut caster = ShapeCaster::of_body(config, bodies, slot, Partitions::SOLID);
    let crossing =
        QueryFilter { mask: data.mask & options.crossing, partitions: Partitions::SOLID, ..caster.filter };
    caster.filter.mask &= !options.crossing;
    caster.filter.one_way = !options.through_one_way;
    let placed = data.flags.contains(Flags::PLACED);
    let start = if placed { place_outside(config, bodies, slot, caster.filter) } else { data.position };
    if placed {
        caster =
            ShapeCaster::new(caster.view, caster.filter, bodies.shape_of(slot, DVec2::ZERO), start.precise());
    }
    let ground_reach = max(options.floor_snap, options.step_height);
    let stray = if ground_reach > 0.0 { f64::from(ground_reach) + slopes.rise_over(delta.x) } else { 0.0 };
    caster.fetch(start.precise(), delta, dvec2(0.0, stray));

    moved.hits.clear();
    if let Some(waypoints) = &mut waypoints {
        waypoints.clear();
        waypoints.push(start.precise());
    }
    let mut solver = MoveSolver::new(&caster, start);
    (solver.hits, solver.waypoints) = (Some(&mut moved.hits), waypoints);
    solver.crossing = (crossing.mask != 0).then_some(crossing);
    match options.response {
        _ if options.walk => walk(&mut solver, delta, options, slopes),
        Response::Slide | Response::Cross => solver.slide(delta),
        Response::Stop => solver.stop(delta),
        Response::Bounce => solver.bounce(delta),
    }
    (moved.position, moved.out_of_range) = (solver.finish(), solver.out_of_range);
    moved.touching = touching(&caster, moved.position.precise(), slopes);
}
