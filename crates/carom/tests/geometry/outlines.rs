//! Splitting concave polygons into convex parts.

use carom::{Outline, Polygon, Shape, Vec2, vec2};

use crate::support::oracle::{Figure, Pair, doubled_area, pair, ring_holds};
use crate::support::random::{Dice, for_seeds};

#[track_caller]
fn assert_parts_tile(ring: &[Vec2], dice: &mut Dice) {
    let outline = Outline::polygon(ring).unwrap_or_else(|error| panic!("{error}: {ring:?}"));
    let parts: Vec<_> = outline.parts().iter().map(Figure::of).collect();
    let corners: Vec<Pair> = ring.iter().copied().map(pair).collect();
    let area: f64 = parts.iter().map(|part| doubled_area(part.corners())).sum();
    assert!((area - doubled_area(&corners).abs()).abs() <= area * 1e-9, "{ring:?}");
    for (index, part) in parts.iter().enumerate() {
        assert!(parts[..index].iter().all(|other| part.gap(other) > -1e-9), "parts overlap in {ring:?}");
    }
    let bounds = outline.bounds();
    for _ in 0..40 {
        let point = vec2(dice.between(bounds.min.x, bounds.max.x), dice.between(bounds.min.y, bounds.max.y));
        let gap = parts.iter().map(|part| Figure::of(point).gap(part)).fold(f64::INFINITY, f64::min);
        assert!(
            gap.abs() < 1e-6 || (gap < 0.0) == ring_holds(&corners, pair(point)),
            "{point:?} in {ring:?}"
        );
    }
}

#[test]
fn the_parts_of_a_star_cover_it_exactly_in_either_winding() {
    for_seeds(300, |seed| {
        let mut dice = Dice::anywhere(seed);
        let corners = 3 + dice.below(40);
        let mut ring = dice.ring(dice.origin, corners, 100.0, 400.0);
        assert_parts_tile(&ring, &mut dice);
        ring.reverse();
        assert_parts_tile(&ring, &mut dice);
    });
}

#[test]
fn the_parts_of_terrain_with_steps_and_straight_runs_cover_it_exactly() {
    for_seeds(300, |seed| {
        let mut dice = Dice::anywhere(seed);
        let mut ring = vec![dice.origin];
        let mut x = 0.0;
        for _ in 0..1 + dice.below(20) {
            for run in [16.0, dice.pick(&[0.0, 16.0])] {
                ring.push(dice.origin + vec2(x, dice.pick(&[-16.0, -32.0, -32.0, -48.0])));
                x += run;
            }
        }
        ring.push(dice.origin + vec2(x, 0.0));
        assert_parts_tile(&ring, &mut dice);
    });
}

#[test]
fn the_parts_of_a_ring_that_runs_along_itself_cover_it_exactly() {
    let keyhole = [[0, 0], [9, 0], [9, 9], [0, 9], [0, 0], [3, 3], [3, 6], [6, 6], [6, 3], [3, 3]];
    let spike = [[6, 0], [6, 3], [0, 3], [6, 3], [0, 9], [3, 3]];
    let doubled_edge = [[6, 6], [3, 3], [6, 0], [6, 6], [6, 0], [0, 0]];
    for ring in [&keyhole[..], &spike, &doubled_edge] {
        let mut ring: Vec<_> = ring.iter().map(|&[x, y]: &[u8; 2]| vec2(x.into(), y.into())).collect();
        for turn in 0..2 * ring.len() {
            assert_parts_tile(&ring, &mut Dice::new(1));
            if turn == ring.len() { ring.reverse() } else { ring.rotate_left(1) }
        }
    }
}

#[test]
fn a_convex_polygon_stays_whole() {
    let closed = [[0.0, 0.0], [5.0, 0.0], [10.0, 0.0], [10.0, 10.0], [10.0, 10.0], [0.0, 10.0], [0.0, 0.0]];
    let outline = Outline::polygon(closed).unwrap();
    assert!(matches!(outline.parts(), [Shape::Polygon(square)] if square.vertices().len() == 4));
}

#[test]
fn rings_that_enclose_nothing_or_cross_themselves_are_refused() {
    let star: Vec<_> = (0..5).map(|point| Vec2::from_angle(point as f32 * 2.513_274) * 10.0).collect();
    assert!(Outline::polygon(&star).is_err() && Polygon::new(&star).is_err());
    let rings: [&[[f32; 2]]; 7] = [
        &[],
        &[[0.0, 0.0], [1.0, 1.0]],
        &[[0.0, 0.0], [1.0, 1.0], [2.0, 2.0]],
        &[[0.0, 0.0], [10.0, 10.0], [10.0, 0.0], [0.0, 10.0]],
        &[[0.0, 0.0], [5.0, 5.0], [20.0, 20.0], [20.0, -10.0], [5.0, 5.0], [0.0, 10.0]],
        &[[0.0, 0.0], [f32::NAN, 0.0], [0.0, 10.0]],
        &[[0.0, 0.0], [2e6, 0.0], [0.0, 10.0]],
    ];
    for ring in rings {
        assert!(Outline::polygon(ring.iter().copied()).is_err(), "{ring:?}");
        assert!(Polygon::new(ring.iter().copied()).is_err(), "{ring:?}");
    }
}

#[test]
fn a_polyline_is_one_segment_for_each_pair_of_different_points() {
    let chain = Outline::polyline([[0.0, 0.0], [5.0, 0.0], [5.0, 0.0], [9.0, 3.0]]).unwrap();
    assert_eq!(chain.parts().len(), 2);
    assert!(Outline::polyline([[1.0, 1.0], [1.0, 1.0]]).is_err());
}
