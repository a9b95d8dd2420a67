//! Shapes that touch exactly, and shapes that are not valid.

use carom::{Capsule, Circle, Polygon, Rect, Segment, Shape, Side, vec2};
use carom::{closest_point, contact, contains, distance, overlaps, raycast, sweep, touches};

use crate::support::rect;

/// One shape of each kind, whose lowest point is (0, 0).
fn standing() -> [Shape; 6] {
    [
        vec2(0.0, 0.0).into(),
        rect(-4.0, -8.0, 8.0, 8.0).into(),
        Circle::new([0.0, -4.0], 4.0).into(),
        Capsule::new([0.0, -9.0], [0.0, -3.0], 3.0).into(),
        Segment::new([0.0, 0.0], [3.0, -7.0]).into(),
        Polygon::new([[0.0, 0.0], [5.0, -6.0], [-5.0, -6.0]]).unwrap().into(),
    ]
}

/// Shapes whose top is flat along y = 0.
fn floors() -> [Shape; 4] {
    [
        rect(-50.0, 0.0, 100.0, 10.0).into(),
        Capsule::new([-50.0, 5.0], [50.0, 5.0], 5.0).into(),
        Polygon::new([[-50.0, 0.0], [50.0, 0.0], [0.0, 20.0]]).unwrap().into(),
        Segment::new([-50.0, 0.0], [50.0, 0.0]).into(),
    ]
}

#[test]
fn a_shared_boundary_touches_and_does_not_overlap() {
    for floor in floors() {
        assert!(contains(floor, [7.0, 0.0]));
        for shape in standing() {
            assert!(touches(shape, floor) && !overlaps(shape, floor), "{shape:?} on {floor:?}");
            assert_eq!(contact(shape, floor).map(|found| found.depth), Some(0.0));
            assert!(!touches(shape.translated([0.0, -0.001]), floor), "{shape:?} over {floor:?}");
        }
    }
}

#[test]
fn a_resting_shape_may_slide_or_leave_but_not_sink() {
    for floor in floors() {
        for shape in &standing()[1..] {
            for free in [[30.0, 0.0], [-30.0, 0.0], [0.0, -10.0], [0.0, 0.0]] {
                assert_eq!(sweep(shape, free, floor), None, "{shape:?} by {free:?} on {floor:?}");
            }
            let hit = sweep(shape, [3.0, 10.0], floor).unwrap();
            assert_eq!((hit.fraction, hit.normal, hit.side()), (0.0, vec2(0.0, -1.0), Side::Bottom));
        }
    }
}

#[test]
fn a_sunken_box_reports_its_depth_and_the_way_out() {
    let sunk = contact(rect(10.0, 87.0, 16.0, 16.0), rect(0.0, 100.0, 200.0, 20.0)).unwrap();
    assert_eq!((sunk.depth, sunk.normal), (3.0, vec2(0.0, -1.0)));
}

#[test]
fn a_ray_along_a_surface_or_away_from_it_does_not_hit() {
    for floor in floors() {
        assert_eq!(raycast([-60.0, 0.0], [60.0, 0.0], floor), None, "{floor:?}");
        assert_eq!(raycast([0.0, 0.0], [5.0, -9.0], floor), None, "{floor:?}");
    }
}

#[test]
fn invalid_shapes_fail_validation_and_never_panic() {
    for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, -2e6, f32::MAX] {
        let shapes: [Shape; 8] = [
            vec2(bad, 0.0).into(),
            rect(0.0, 0.0, bad, 1.0).into(),
            Rect::from_corners([0.0, 0.0], [1.0, bad]).into(),
            Rect::from_corners([bad, 0.0], [1.0, 1.0]).into(),
            Circle::new([0.0, 0.0], bad).into(),
            Capsule::new([0.0, bad], [1.0, 1.0], 1.0).into(),
            Segment::new([0.0, 0.0], [bad, bad]).into(),
            standing()[5].translated([bad, 0.0]),
        ];
        for shape in shapes {
            assert!(shape.validate().is_err(), "{shape:?}");
            for other in standing().into_iter().chain(shapes) {
                let _ = (contact(shape, other), distance(other, shape), closest_point(shape, [1.0, bad]));
                let _ = (sweep(shape, [1.0, 2.0], other), sweep(other, [bad, 2.0], shape));
                let _ = (raycast([0.0, 0.0], [5.0, 1.0], shape), raycast([bad, 0.0], [5.0, 1.0], other));
            }
        }
    }
}

#[test]
fn shapes_with_no_thickness_do_not_cross() {
    let lines = |x: f32| -> [Shape; 3] {
        let leaning = Segment::new([x, 0.0], [x + x * 1e-6, 10.0]);
        [rect(x, 0.0, 0.0, 10.0).into(), Segment::new([x, 0.0], [x, 10.0]).into(), leaning.into()]
    };
    for moving in lines(0.0) {
        for wall in lines(50.0) {
            let hit = sweep(moving, [100.0, 0.0], wall);
            assert!(hit.is_some_and(|hit| (hit.fraction - 0.5).abs() < 1e-5), "{moving:?} at {wall:?}");
        }
    }
}
