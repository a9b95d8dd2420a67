//! The time of impact (TOI) of two dynamic bodies, and whether that impact can wait for the solver.

use super::leg::Leg;
use crate::body::{Config, MovingBodies, ShapeKind, material};
use crate::collision::one_way;
use crate::geometry::separation::{Separation, separation};
use crate::geometry::sweep::{sweep, sweep_boxes};
use crate::geometry::tolerance::{
    BURIED_SHARE, CONTACT_MARGIN, CONTACT_SLOPS, CORE_SHARE, LEAST_CLOSING, LEEWAY_SHARE, MOST_LEEWAY,
    PRESSED_DEPTH, SINKING_SHARE,
};
use crate::geometry::{Aabb, DVec2};
use crate::util::{max, min, sqrt};

#[derive(Clone, Copy)]
pub(crate) struct Impact {
    pub time: f32,
    /// Otherwise they would sink too far into each other.
    pub bounces: bool,
}

/// Where two legs first touch.
struct Touch {
    fraction: f64,
    apart: Separation,
}

/// When two bodies must be made to collide, if they do on these legs. With `any_bounce`, that is whenever
/// they would bounce, and otherwise only if they would sink in. Bodies that are `packed` in a pile may sink deeper.
#[inline(always)]
pub(crate) fn predict(
    (config, dynamic, dt): (&Config, &MovingBodies, f64),
    pair: [u32; 2],
    legs: [Leg; 2],
    any_bounce: bool,
    packed: bool,
) -> Option<Impact> {
    let [a, b] = dynamic.pair(pair);
    let (start, end) = (max(legs[0].start, legs[1].start), min(legs[0].end, legs[1].end));
    let span = max(f64::from(end) - f64::from(start), 0.0);
    let at =
        [a.position.precise() + legs[0].offset_at(start), b.position.precise() + legs[1].offset_at(start)];
    let travel = (legs[0].pace.precise() - legs[1].pace.precise()) * span;
    let touch = match (a.shape_kind, b.shape_kind) {
        // Balls have no seams to guard against, and are most of what bounces.
        (ShapeKind::Ball, ShapeKind::Ball) => {
            balls_touch(at[0] - at[1], f64::from(a.half.x) + f64::from(b.half.x), travel)
        }
        _ => shapes_touch(dynamic, pair, at, travel, config.slop(&a.bounds())),
    }?;
    let relative = legs[0].velocity.precise() - legs[1].velocity.precise();
    let closing = -relative.dot(touch.apart.normal);
    if one_way::passes_through(config, a, b, &touch.apart) {
        return None;
    }
    // A bounce that gravity would undo at once is a rest.
    let pull = max(a.acceleration(config).max_norm(), b.acceleration(config).max_norm());
    let (depth, approach) = (-touch.apart.distance, -travel.dot(touch.apart.normal));
    let bounces = any_bounce
        && closing > LEAST_CLOSING * relative.max_norm()
        && material::outlasts_step(material::restitution_at(a, b, depth, config) * closing, pull, dt);
    let fraction = if bounces {
        touch.fraction
    } else {
        let sinking = approach * (1.0 - touch.fraction);
        if is_graze(config, dynamic, pair, at, travel) {
            return None;
        }
        touch.fraction + room_to_sink(config, dynamic, pair, (depth, sinking), packed)? / approach
    };
    Some(Impact { time: min((f64::from(start) + fraction * span) as f32, end) + 0.0, bounces })
}

#[inline(always)]
fn balls_touch(offset: DVec2, radius: f64, travel: DVec2) -> Option<Touch> {
    let (closing, excess) = (-offset.dot(travel), offset.length_squared() - radius * radius);
    let discriminant = closing * closing - travel.length_squared() * excess;
    let fraction = max(excess, 0.0) / (closing + sqrt(max(discriminant, 0.0)));
    ((closing > 0.0) & (discriminant > 0.0) & (fraction <= 1.0)).then(|| {
        let offset = offset + travel * fraction;
        Touch {
            fraction,
            apart: Separation { distance: offset.length() - radius, normal: offset.normalize_or_zero() },
        }
    })
}

#[inline(never)]
fn shapes_touch(
    dynamic: &MovingBodies,
    pair: [u32; 2],
    at: [DVec2; 2],
    travel: DVec2,
    slop: f64,
) -> Option<Touch> {
    let shape = |side: usize| dynamic.store.shapes.shape(pair[side] as usize, &dynamic[pair[side]], at[side]);
    let (first, second) = (shape(0), shape(1));
    let hit = sweep(&first, travel, &second, slop)?;
    let distance = if hit.began_inside { separation(&first, &second).distance } else { -hit.depth };
    Some(Touch { fraction: hit.fraction, apart: Separation { distance, normal: hit.normal } })
}

/// Whether two boxes only clip each other's corners. The solver lets them by, so that a row of them has no seams.
#[inline(never)]
fn is_graze(config: &Config, dynamic: &MovingBodies, pair: [u32; 2], at: [DVec2; 2], travel: DVec2) -> bool {
    let [a, b] = dynamic.pair(pair);
    if (a.shape_kind, b.shape_kind) != (ShapeKind::Box, ShapeKind::Box) {
        return false;
    }
    let [first, second] = [0, 1].map(|side| Aabb::around(at[side], dynamic[pair[side]].half.precise()));
    let margin = min(
        CONTACT_MARGIN * config.pixel,
        CORE_SHARE * min(inner_radius(dynamic, pair[0]), inner_radius(dynamic, pair[1])),
    );
    sweep_boxes(&first, travel, &second, margin).is_none_or(|hit| hit.slop_fraction >= 1.0)
}

/// If two bodies would sink too far into each other, how much deeper they may get first.
///
/// A blow may sink in a little, and the next step's solver takes it up. Nothing may reach the core, beyond
/// which the shortest way out could be the far side. Bodies that were put deeper than that have no sides.
#[inline(never)]
fn room_to_sink(
    config: &Config,
    dynamic: &MovingBodies,
    pair: [u32; 2],
    (depth, sinking): (f64, f64),
    packed: bool,
) -> Option<f64> {
    let least = CONTACT_SLOPS * config.slop(&dynamic[pair[0]].bounds());
    let [a, b] = pair.map(|index| inner_radius(dynamic, index));
    let (core, give) =
        (max(CORE_SHARE * (a + b), least), min(SINKING_SHARE * min(a, b), leeway(config, min(a, b), packed)));
    let too_far = depth + sinking > core || sinking > max(give - depth, max(SINKING_SHARE * give, least));
    (too_far && depth <= BURIED_SHARE * core)
        .then(|| max(min(give, 2.0 * PRESSED_DEPTH * config.pixel) - depth, 0.0))
}

/// Half of a body's least width.
#[inline]
pub(crate) fn inner_radius(dynamic: &MovingBodies, index: u32) -> f64 {
    let data = &dynamic[index];
    match data.shape_kind {
        ShapeKind::Shared => -0.5 * dynamic.separation([index, index]).distance,
        _ => min(data.half.x, data.half.y).into(),
    }
}

/// How far a body of this inner radius may stray from its box in the pair search. That far, it cannot pass one
/// that it was not paired with. Only in a crowd is it more than the contact margin.
#[inline]
pub(crate) fn leeway(config: &Config, inner_radius: f64, in_crowd: bool) -> f64 {
    min(LEEWAY_SHARE * inner_radius, if in_crowd { MOST_LEEWAY } else { CONTACT_MARGIN } * config.pixel)
}
