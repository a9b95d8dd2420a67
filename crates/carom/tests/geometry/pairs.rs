//! Random shapes of every pair of kinds, near the origin and far from it.

use carom::{Shape, Vec2, closest_point, contact, contains, distance, overlaps, raycast, sweep, touches};

use crate::support::oracle::{Figure, dot, length, minus, pair, times};
use crate::support::random::{Dice, KINDS, for_seeds};
use crate::support::ulp;

/// What `f64` arithmetic can lose a million pixels out.
const HAIR: f64 = 1e-6;

fn for_pairs(seeds: u64, mut property: impl FnMut(&mut Dice, Shape, Shape)) {
    for_seeds(seeds, |seed| {
        let mut dice = Dice::anywhere(seed);
        for first in KINDS {
            for second in KINDS {
                let (here, there) = (dice.place(16.0), dice.place(16.0));
                let (a, b) = (dice.shape(first, here, 16.0), dice.shape(second, there, 16.0));
                property(&mut dice, a, b);
            }
        }
    });
}

/// The rounding of an `f32` result at these figures.
fn rounding(a: &Figure, b: &Figure) -> f64 {
    2.0 * ulp(a.extent().max(b.extent()).max(64.0))
}

#[test]
fn overlap_touch_and_distance_agree_with_the_oracle() {
    for_pairs(1500, |_, a, b| {
        let gap = Figure::of(a).gap(&Figure::of(b));
        let scene = format_args!("{a:?} and {b:?} are {gap} apart");
        // A gap of exactly zero is a tie that both sides reach without rounding.
        if gap.abs() > HAIR || gap == 0.0 {
            assert_eq!((overlaps(a, b), touches(a, b)), (gap < 0.0, gap <= 0.0), "{scene}");
            assert_eq!((overlaps(b, a), touches(b, a)), (gap < 0.0, gap <= 0.0), "{scene}");
        }
        assert!((f64::from(distance(a, b)) - gap.max(0.0)).abs() < 1e-5, "{scene}");
    });
}

#[test]
fn a_contact_is_the_shortest_way_out() {
    for_pairs(1500, |_, a, b| {
        let found = contact(a, b);
        assert_eq!(found.is_some(), touches(a, b));
        let Some(found) = found else { return };
        let scene = format_args!("{a:?} and {b:?} gave {found:?}");
        let (first, second, normal) = (Figure::of(a), Figure::of(b), pair(found.normal));
        let depth = f64::from(found.depth);
        assert!((length(normal) - 1.0).abs() < 1e-6, "{scene}");
        assert!((depth + first.gap(&second)).abs() < 1e-5, "{scene}");
        assert!((depth + first.gap_along(&second, normal)).abs() < 1e-4, "{scene}");
        let (point, within) = (Figure::of(found.point), rounding(&first, &second) + 1e-3);
        assert!(point.gap(&second).abs() <= within, "off the surface: {scene}");
        assert!(point.gap(&first.moved(times(normal, depth))) <= within, "not where they meet: {scene}");
    });
}

#[test]
fn the_closest_point_is_on_the_shape_and_none_is_closer() {
    for_pairs(300, |dice, shape, _| {
        let point = dice.place(40.0);
        let (figure, from, found) = (Figure::of(shape), Figure::of(point), closest_point(shape, point));
        let (gap, within) = (from.gap(&figure), rounding(&figure, &from));
        let scene = format_args!("{shape:?} and {point:?} gave {found:?}");
        assert!(Figure::of(found).gap(&figure) <= within, "{scene}");
        assert!((length(minus(pair(found), pair(point))) - gap.max(0.0)).abs() <= within, "{scene}");
        if gap.abs() > HAIR || gap == 0.0 {
            assert_eq!(contains(shape, point), gap <= 0.0, "{scene}");
        }
    });
}

/// A move that starts some way off, and often passes close to `target`.
fn aim(dice: &mut Dice, shape: Shape) -> (Shape, Vec2) {
    let reach = dice.pick(&[0.0, 30.0, 30.0, 3000.0]);
    let back = dice.delta(reach);
    let start = shape.translated(back).validate().unwrap_or(shape);
    (start, back * -dice.pick(&[0.5, 1.0, 2.0]) + dice.delta(20.0))
}

#[test]
fn a_sweep_stops_where_the_shapes_first_touch() {
    let mut hits = 0;
    for_pairs(400, |dice, a, b| {
        let (a, delta) = aim(dice, a);
        let found = sweep(a, delta, b);
        let scene = format_args!("{a:?} by {delta:?} at {b:?} gave {found:?}");
        let (first, second, delta) = (Figure::of(a), Figure::of(b), pair(delta));
        let within = 2.0 * rounding(&first, &first.moved(delta)) + 2e-7 * length(delta);
        let start = first.gap(&second);
        let free = times(delta, found.map_or(1.0, |hit| hit.fraction.into()));
        assert!(first.closest_approach(free, &second).1 >= start.min(0.0) - within, "too deep: {scene}");
        assert!(!first.crosses(free, &second, 2.0 * within), "went through: {scene}");

        let Some(hit) = found else { return };
        hits += 1;
        let (there, normal) = (first.moved(free), pair(hit.normal));
        assert!((0.0..=1.0).contains(&hit.fraction) && (length(normal) - 1.0).abs() < 1e-6, "{scene}");
        assert!(dot(normal, delta) < 1e-6 * length(delta), "the normal is with the move: {scene}");
        assert!(there.gap(&second) <= 2.0 * within, "stopped short: {scene}");
        if start > within {
            assert!(there.gap_along(&second, normal).abs() <= 2.0 * within, "wrong normal: {scene}");
            let point = Figure::of(hit.point);
            assert!(point.gap(&second).abs() <= within + 1e-3, "the point is off the surface: {scene}");
        }
    });
    assert!(hits > 3000, "only {hits} sweeps hit");
}

#[test]
fn a_ray_stops_where_it_first_enters() {
    let mut hits = 0;
    for_pairs(400, |dice, _, shape| {
        let near = dice.place(16.0);
        let (from, delta) = aim(dice, near.into());
        let (from, to) = (from.center(), from.center() + delta);
        let found = raycast(from, to, shape);
        let scene = format_args!("{from:?} to {to:?} at {shape:?} gave {found:?}");
        let (origin, figure, delta) = (Figure::of(from), Figure::of(shape), minus(pair(to), pair(from)));
        let (start, slack) = (origin.gap(&figure), rounding(&origin, &figure));
        if start < -slack {
            return assert_eq!(found.map(|hit| hit.fraction), Some(0.0), "{scene}");
        }
        let within = HAIR + 2e-7 * length(delta);
        let free = times(delta, found.map_or(1.0, |hit| hit.fraction.into()));
        assert!(origin.closest_approach(free, &figure).1 >= start.min(0.0) - within, "too deep: {scene}");
        assert!(!origin.crosses(free, &figure, 10.0 * within), "went through: {scene}");

        let Some(hit) = found.filter(|_| start > 0.0) else { return };
        hits += 1;
        let there = origin.moved(free);
        assert!(there.gap(&figure).abs() <= within, "not on the surface: {scene}");
        assert!(there.gap_along(&figure, pair(hit.normal)).abs() <= within + 1e-5, "wrong normal: {scene}");
        assert!(dot(pair(hit.normal), delta) < within, "the normal is with the ray: {scene}");
        assert!(Figure::of(hit.point).gap(&there) <= within + slack, "wrong point: {scene}");
    });
    assert!(hits > 2000, "only {hits} rays hit");
}
