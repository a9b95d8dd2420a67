use carom::{Approach, Vec2, approach, approach_3d, bounce, bounce_3d, reflect_3d, reflect_angle, vec2};

use crate::assert_near;

#[test]
fn the_angle_rule_agrees_with_the_vector_rule() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..1000 {
        let (angle, wall) = (random.f32() * 14.0 - 7.0, random.f32() * 14.0 - 7.0);
        let mirrored = Vec2::from_angle(angle).reflect(Vec2::from_angle(wall).perp() * 3.0);
        assert_near(Vec2::from_angle(reflect_angle(angle, wall)), mirrored, 1e-5);
    }
}

#[test]
fn restitution_scales_only_the_part_along_the_normal() {
    assert_eq!(bounce([3.0, 4.0], [0.0, -7.0], 0.25), vec2(3.0, -1.0));
    assert_eq!(bounce([4.0, 0.0], [-1.0, -1.0], 0.0), vec2(2.0, -2.0));
    assert_eq!(bounce_3d([1.0, 2.0, -4.0], [0.0, 0.0, 2.0], 0.5), [1.0, 2.0, 2.0]);
    assert_eq!(reflect_3d([3.0, 0.0, 0.0], [1.0, 1.0, 1.0]), [1.0, -2.0, -2.0]);
}

#[test]
fn approach_tells_three_cases_apart_on_any_slope() {
    for degrees in 0..360 {
        let normal = Vec2::from_angle((degrees as f32).to_radians());
        let along = normal.perp() * 317.0;
        assert_eq!(approach(along, normal), Approach::Parallel);
        assert_eq!(approach(along - normal * 0.01, normal), Approach::Approaching);
        assert_eq!(approach(along + normal * 0.01, normal), Approach::Leaving);
    }
    assert_eq!(approach_3d([5.0, 5.0, -1.0], [0.0, 0.0, 1.0]), Approach::Approaching);
}

#[test]
fn zero_vectors_change_nothing() {
    assert_eq!(bounce([3.0, 4.0], Vec2::ZERO, 1.0), vec2(3.0, 4.0));
    assert_eq!(reflect_3d([1.0, 2.0, 3.0], [0.0; 3]), [1.0, 2.0, 3.0]);
    assert_eq!(approach(Vec2::ZERO, Vec2::X), Approach::Parallel);
}
