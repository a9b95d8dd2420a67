//! Finding the sensors that one body is in or passes through.

use alloc::vec::Vec;

use super::{Entry, SensorOverlap, sort_by_time};
use crate::body::{Bodies, Config, Flags, Partitions};
use crate::broad_phase::Query;
use crate::collision::{PartRef, QueryFilter, QueryView, query_body, should_collide};
use crate::geometry::DVec2;
use crate::geometry::separation::is_deeper_than;
use crate::geometry::sweep::sweep;
use crate::util::min;

/// Notes, in order, the sensors that a body's part is in, or passes through on its way by `delta`; or,
/// for a sensor, the bodies. Their times are shares of `delta`.
pub(crate) fn sense(view: &QueryView, part: &PartRef, delta: DVec2, overlaps: &mut Vec<SensorOverlap>) {
    sense_among(view, part, delta, Partitions::all(), overlaps);
}

#[inline(never)]
fn is_in_any_part(bodies: &Bodies, overlap: &SensorOverlap, slop: f64) -> bool {
    let (shape, mut inside) = (bodies.dynamic.shape(overlap.body.slot.index() as u32).thickened(slop), false);
    let region = Query::Region(shape.bounds());
    query_body(&bodies.fixed.store, overlap.sensor.slot, &region, true, &mut 1.0, &mut |part, _| {
        inside |= is_deeper_than(&shape, &part.shape, slop);
    });
    inside
}

/// Whether a dynamic body is in a fixed sensor now.
#[inline(always)]
pub(super) fn is_inside(config: &Config, bodies: &Bodies, overlap: &SensorOverlap) -> bool {
    let (slot, index) = (overlap.sensor.slot, overlap.body.slot.index());
    let (Some(sensor), Some(body)) = (bodies.fixed.store.get(slot.index()), bodies.dynamic.store.get(index))
    else {
        return false;
    };
    let slop = config.slop(&body.bounds());
    let inside = match (body.rounded_box(), sensor.rounded_box()) {
        _ if sensor.generation != overlap.sensor.generation || body.generation != overlap.body.generation => {
            false
        }
        (Some(body), Some(sensor)) if body.is_thick(slop) => body.is_deeper_than(&sensor, slop),
        _ => is_in_any_part(bodies, overlap, slop),
    };
    // The overlap may be older than a change of layers.
    inside && sensor.is_sensor() && should_collide(config, (overlap.body.slot, body), (slot, sensor))
}

pub(super) fn sense_among(
    view: &QueryView,
    part: &PartRef,
    delta: DVec2,
    among: Partitions,
    overlaps: &mut Vec<SensorOverlap>,
) {
    let follows = |part: &PartRef| part.data.flags.contains(Flags::FOLLOWS);
    let wanted = match part.data.is_sensor() {
        false => Partitions::SENSORS,
        true if follows(part) => Partitions::all(),
        true if view.driven.has_followers => {
            Partitions::SOLID | Partitions::DRIVEN_SENSORS | Partitions::DRIVEN_LADDERS
        }
        true => Partitions::SOLID,
    };
    let wanted = wanted & among;
    let (slop, first) = (view.config.slop(&part.shape.bounds()), overlaps.len());
    let (shape, filter) = (part.shape.thickened(slop), QueryFilter::met_by(part.slot, part.data, wanted));
    let (query, center) = (Query::sweep(&shape.bounds(), delta), shape.bounds().center());
    let meet = &mut |other: &PartRef| {
        let both_sense = part.data.is_sensor() && other.data.is_sensor();
        let overlap = match both_sense && !follows(part) {
            false => SensorOverlap::between(part, other),
            true if follows(other) => SensorOverlap::seen_by(other, part),
            true => return,
        };
        // A grid offers its cells one after another, and only the earliest counts.
        let known =
            overlaps[first..].last().filter(|last| last.pair() == overlap.pair()).map(|last| last.entry.time);
        if known == Some(0.0) {
            return;
        }
        let time = if is_deeper_than(&shape, &other.shape, slop) {
            0.0
        } else if let Some(hit) =
            sweep(&shape, delta, &other.shape, slop).filter(|hit| hit.slop_fraction < 1.0)
        {
            hit.fraction as f32 + 0.0
        } else {
            return;
        };
        let time = known.map_or(time, |known| min(known, time));
        let at = (center + delta * f64::from(time)).rounded();
        overlaps.truncate(overlaps.len() - usize::from(known.is_some()));
        let entry = Entry { time, by: part.slot, at };
        if follows(part) && follows(other) {
            overlaps.push(SensorOverlap { entry, ..SensorOverlap::seen_by(other, part) });
        }
        overlaps.push(SensorOverlap { entry, ..overlap });
    };
    view.query_bodies(&query, &filter, |slot, store, limit| {
        let data = &store[slot.index()];
        match data.simple_shape(data.position.precise()) {
            Some(shape) => meet(&PartRef::of_body(slot, data, shape)),
            None => query_body(store, slot, &query, true, limit, &mut |other, _| meet(other)),
        }
    });
    sort_by_time(&mut overlaps[first..]);
}
