//! How fast overlap recovery may move bodies.

use super::conjugate_gradient::ConjugateGradient;
use super::jams::needs;
use super::tangle::Tangle;
use crate::body::{BodyData, Partitions, Slot};
use crate::broad_phase::Query;
use crate::collision::{QueryFilter, one_way};
use crate::context::StepContext;
use crate::dynamics::ccd::time_of_impact::inner_radius;
use crate::geometry::DVec2;
use crate::geometry::tolerance::{
    CONTACT_MARGIN, LEAST_RETURNING, NUDGING_SHARE, RECOVERY_RATE, RECOVERY_SPEED,
};
use crate::util::{max, min, sqrt};

/// The speed at which a pair parts. Bodies of any size then take no longer than those of 256 px.
pub(super) fn parting_speed([a, b]: [&BodyData; 2], depth: f32, pixel: f32) -> f32 {
    let half = a.half.min(b.half);
    max(max(RECOVERY_SPEED * pixel, 0.5 * min(half.x, half.y)), RECOVERY_RATE * depth)
}

/// The farthest that a member may go in this step.
///
/// A heap spreads faster than a pair parts: a large one in proportion to its width, so as to take no longer, and one of
/// many thousands faster yet, since its last overlaps take longer to find. So does one that is held up between walls, and
/// can spread only along them.
pub(super) fn longest_move(island: &ConjugateGradient, tangle: Tangle) -> f64 {
    let is_held_up = tangle.is_mesh() && tangle.is_stubborn() && is_between_walls(island);
    let (width, haste) = (sqrt(island.members.len() as f64), if is_held_up { 2.0 } else { 1.0 });
    haste * needs(island).1 * max(2.0 * sqrt(width), max(0.6, width / 120.0) * width)
}

fn is_between_walls(island: &ConjugateGradient) -> bool {
    let walls = island.rows.iter().filter(|row| row.members[1] == 0).map(|row| row.normal);
    let (low, high) =
        walls.fold((DVec2::ZERO, DVec2::ZERO), |(low, high), normal| (low.min(normal), high.max(normal)));
    high.min(-low).max_norm() > LEAST_RETURNING
}

/// The share of its correction that drives a body into the core of no other, with or without a contact.
pub(super) fn free_share(ctx: &StepContext, body: u32, motion_of: &dyn Fn(u32) -> DVec2) -> f64 {
    let (dynamic, mut share) = (&ctx.bodies.dynamic, 1.0);
    let (data, motion, margin) = (&dynamic[body], motion_of(body), CONTACT_MARGIN * ctx.config.pixel);
    // Of two that close, the one that goes farther finds the other.
    let region = Query::Region(data.bounds().expanded(2.0 * motion.max_norm()));
    let filter = QueryFilter::met_by(Slot::dynamic(body), data, Partitions::DYNAMIC);
    ctx.view().query_bodies(&region, &filter, |other, _, _| {
        let pair = [body, other.index() as u32];
        let (apart, [a, b]) = (dynamic.separation(pair), dynamic.pair(pair));
        let closing = (motion_of(pair[1]) - motion).dot(apart.normal);
        if closing > margin && !one_way::passes_through(ctx.config, a, b, &apart) {
            let radii = inner_radius(dynamic, pair[0]) + inner_radius(dynamic, pair[1]);
            share = min(share, (max(apart.distance, 0.0) + max(NUDGING_SHARE * radii, margin)) / closing);
        }
    });
    share
}
