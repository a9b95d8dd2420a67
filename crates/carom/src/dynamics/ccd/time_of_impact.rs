//! The time of impact (TOI) of two dynamic bodies.

use crate::body::{BodyData, Config, MovingBodies, ShapeKind};
use crate::context::StepContext;
use crate::geometry::DVec2;
use crate::geometry::separation::separation;
use crate::geometry::sweep::sweep;
use crate::util::{max, sqrt};

#[derive(Clone, Copy)]
pub(crate) struct ToiEvent {
    pub time: f32,
    pub pair: [u32; 2],
}

pub(crate) fn next_impact(ctx: &StepContext, pair: [u32; 2], elapsed: &[f32]) -> Option<ToiEvent> {
    time_of_impact(ctx, pair, elapsed).map(|time| ToiEvent { time: time as f32, pair })
}

#[inline(never)]
pub(crate) fn time_of_impact(ctx: &StepContext, pair: [u32; 2], elapsed: &[f32]) -> Option<f64> {
    predict(ctx, pair, elapsed).0
}

/// When in this step two bodies meet if they go on as they are, and whether they overlap now.
#[inline(always)]
pub(crate) fn predict(ctx: &StepContext, pair: [u32; 2], elapsed: &[f32]) -> (Option<f64>, bool) {
    let (config, dynamic) = (ctx.config, &ctx.bodies.dynamic);
    let [a, b] = dynamic.pair(pair);
    let (used_a, used_b) = (f64::from(elapsed[pair[0] as usize]), f64::from(elapsed[pair[1] as usize]));
    let now = max(used_a, used_b);
    let (at_a, at_b) = (
        a.position.precise() + a.velocity.precise() * (now - used_a),
        b.position.precise() + b.velocity.precise() * (now - used_b),
    );
    let time_left = max(ctx.dt - now, 0.0);
    let travel = (a.velocity.precise() - b.velocity.precise()
        + pull_between(config, a, b) * (0.5 * time_left))
        * time_left;
    let slop = config.slop(&a.bounds());
    let (share, overlap) = match (a.shape_kind, b.shape_kind) {
        // Balls have no seams to guard against, and are most of what bounces.
        (ShapeKind::Ball, ShapeKind::Ball) => {
            let (offset, radius) = (at_a - at_b, f64::from(a.half.x) + f64::from(b.half.x));
            let (closing, excess) = (-offset.dot(travel), offset.length_squared() - radius * radius);
            let discriminant = closing * closing - travel.length_squared() * excess;
            let share = max(excess, 0.0) / (closing + sqrt(max(discriminant, 0.0)));
            (
                ((closing > 0.0) & (discriminant > 0.0) & (share <= 1.0)).then_some(share),
                excess < -2.0 * radius * slop,
            )
        }
        _ => predict_shapes(dynamic, pair, [at_a, at_b], travel, slop),
    };
    (share.map(|share| now + share * time_left), overlap)
}

#[inline(never)]
fn predict_shapes(
    dynamic: &MovingBodies,
    pair: [u32; 2],
    at: [DVec2; 2],
    travel: DVec2,
    slop: f64,
) -> (Option<f64>, bool) {
    let shape = |side: usize| dynamic.store.shapes.shape(pair[side] as usize, &dynamic[pair[side]], at[side]);
    let (first, second) = (shape(0), shape(1));
    (
        sweep(&first, travel, &second, slop).map(|hit| hit.fraction),
        separation(&first, &second).distance < -slop,
    )
}

/// The acceleration of `a` relative to `b`, less what their supports take up.
#[inline(always)]
fn pull_between(config: &Config, a: &BodyData, b: &BodyData) -> DVec2 {
    let free = |data: &BodyData| match data.acceleration(config) {
        pull if data.support == [0; 2] => pull,
        pull => pull.along_surface(data.support_normal()),
    };
    free(a) - free(b)
}
