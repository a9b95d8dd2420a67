//! Waking sleeping bodies. An island sleeps as one, so waking any of it wakes all that it touches.

use crate::LIMIT;
use crate::body::{Bodies, BodyData, BodySet, Config, Flags, Partitions, Slot};
use crate::broad_phase::{Query, Shortlist};
use crate::collision::{QueryFilter, QueryView, one_way};
use crate::geometry::tolerance::{CONTACT_MARGIN, CONTACT_SLOPS, SLEEP_DELAY};
use crate::geometry::{Aabb, DVec2};
use crate::util::max;

/// The boxes round the sleepers, which are often few, as when some lie loose in a pile.
pub(crate) fn sleepers(config: &Config, bodies: &Bodies) -> Shortlist {
    // The margin of a search at the edge of the world, and as much again for the rounding of the test.
    let margin = 2.0 * config.contact_margin(&Aabb::around(DVec2::ZERO, DVec2::splat(LIMIT.into())));
    let mut list = Shortlist::default();
    bodies.dynamic.grid.visit_all(Partitions::ASLEEP.of_set(BodySet::Dynamic), |index| {
        list.push(bodies.dynamic[index].bounds().expanded(margin).rounded())
    });
    list
}

/// Wakes a body, if it is dynamic, and restarts the time for which it has been still.
#[inline]
pub(crate) fn wake(config: &Config, bodies: &mut Bodies, slot: Slot) {
    if slot.set() == BodySet::Dynamic {
        let data = &mut bodies.dynamic.store[slot.index()];
        data.still_time = 0.0;
        if data.flags.contains(Flags::ASLEEP) {
            bodies.to_visit.push(slot);
            wake_listed(config, bodies);
        }
    }
}

/// Wakes what rests against a moving body that is about to leave.
#[inline(never)]
pub(crate) fn wake_neighbours(config: &Config, bodies: &mut Bodies, slot: Slot) {
    if !bodies.data(slot).is_sensor() {
        list_sleepers_beside(config, bodies, slot);
        wake_listed(config, bodies);
    }
}

pub(crate) fn wake_within(config: &Config, bodies: &mut Bodies, region: &Aabb) {
    list_near(config, bodies, region, &QueryFilter::all(Partitions::ASLEEP));
    wake_listed(config, bodies);
}

/// Wakes what the dynamic bodies are about to run into. Those that are ready to sleep are left to the islands.
pub(crate) fn wake_those_in_the_way(config: &Config, bodies: &mut Bodies, dt: f64) {
    if !bodies.has(Partitions::ASLEEP) {
        return;
    }
    let (mut next, sleepers) = (0, sleepers(config, bodies));
    let may_wake = |data: &BodyData| {
        let reach = || data.sides() + data.expected_travel(dt, config).rounded().twice().abs();
        data.still_time < SLEEP_DELAY && sleepers.touches(reach())
    };
    while let Some(index) =
        bodies.dynamic.active.find_from(next, |index| may_wake(&bodies.dynamic.store[index]))
    {
        next = index + 1;
        let (slot, data) = (Slot::new(BodySet::Dynamic, index), &bodies.dynamic.store[index]);
        if data.still_time == 0.0 && !data.is_sensor() {
            let bounds = data.bounds().expanded(config.contact_margin(&data.bounds()));
            let path = Query::sweep(&bounds, data.expected_travel(dt, config));
            list(config, bodies, &path, &QueryFilter::met_by(slot, data, Partitions::ASLEEP));
            wake_listed(config, bodies);
        } else {
            wake_crept_into(config, bodies, index as u32, dt);
        }
        if !bodies.has(Partitions::ASLEEP) {
            return;
        }
    }
}

/// A body that is all but still wakes only what it will be in after the next step, or two islands could keep each
/// other awake.
pub(crate) fn wake_crept_into(config: &Config, bodies: &mut Bodies, index: u32, dt: f64) {
    if bodies.dynamic[index].is_sensor() || !bodies.has(Partitions::ASLEEP) {
        return;
    }
    list_sleepers_beside(config, bodies, Slot::dynamic(index));
    let Bodies { dynamic, to_visit, .. } = bodies;
    let deep = max(CONTACT_MARGIN * config.pixel, CONTACT_SLOPS * config.slop(&dynamic[index].bounds()));
    to_visit.retain(|other| {
        let pair = [index, other.index() as u32];
        let ([a, b], apart) = (dynamic.pair(pair), dynamic.separation(pair));
        let depth = max(-a.velocity.precise().dot(apart.normal), 0.0) * dt - apart.distance;
        depth > deep && !one_way::passes_through(config, a, b, &apart)
    });
    if !to_visit.is_empty() {
        dynamic[index].still_time = 0.0;
        wake_listed(config, bodies);
    }
}

/// Each wakes as soon as it is listed, so that its neighbours do not list it again.
fn wake_listed(config: &Config, bodies: &mut Bodies) {
    let mut woken = 0;
    loop {
        for slot in &bodies.to_visit[woken..] {
            bodies.dynamic.set_asleep(slot.index(), false);
        }
        let Some(slot) = bodies.to_visit.pop() else { return };
        woken = bodies.to_visit.len();
        list_sleepers_beside(config, bodies, slot);
    }
}

fn list_sleepers_beside(config: &Config, bodies: &mut Bodies, slot: Slot) {
    let data = bodies.data(slot);
    list_near(config, bodies, &data.bounds(), &QueryFilter::met_by(slot, data, Partitions::ASLEEP));
}

/// Adds to `to_visit` the moving bodies that may be resting against something in a region.
pub(crate) fn list_near(config: &Config, bodies: &mut Bodies, region: &Aabb, filter: &QueryFilter) {
    list(config, bodies, &Query::Region(region.expanded(config.contact_margin(region))), filter);
}

fn list(config: &Config, bodies: &mut Bodies, query: &Query, filter: &QueryFilter) {
    let mut found = core::mem::take(&mut bodies.to_visit);
    QueryView::new(config, bodies).query_bodies(query, filter, |slot, store, _| {
        if query.reaches(&store[slot.index()].bounds()) {
            found.push(slot);
        }
    });
    bodies.to_visit = found;
}
