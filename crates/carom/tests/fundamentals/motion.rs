use carom::{Bounds, Box3, Edge, LIMIT, PointMass, Rect, Result, Spring, Up, Vec2, vec2};

use crate::{DT, assert_close, assert_near, assert_refused};

const VIEW: Rect = Rect { min: Vec2::ZERO, max: vec2(800.0, 600.0) };

/// A ball from rest at (400, 100), after `load` has been applied before each of `steps` steps.
fn after(steps: u32, mass: f32, load: impl Fn(&mut PointMass) -> Result<()>) -> Result<PointMass> {
    let mut ball = PointMass::new([400.0, 100.0], mass)?;
    for _ in 0..steps {
        load(&mut ball)?;
        ball.step(DT)?;
    }
    Ok(ball)
}

fn wind_and_gravity(ball: &mut PointMass) -> Result<()> {
    ball.apply_force([100.0, 0.0])?;
    ball.apply_force([0.0, 500.0])
}

#[test]
fn velocity_is_updated_then_limited_then_moved_by() -> Result<()> {
    let ball = after(60, 1.0, |ball| {
        ball.set_max_speed(Some(250.0))?;
        ball.apply_acceleration((vec2(700.0, 500.0) - ball.position()).normalize_or_zero() * 700.0)
    })?;
    assert_near(ball.position(), [524.45, 265.93], 0.05);
    assert_near(ball.velocity(), [150.0, 200.0], 0.05);
    Ok(())
}

#[test]
fn forces_add_up_and_are_divided_by_mass() -> Result<()> {
    assert_near(after(60, 1.0, wind_and_gravity)?.position(), [450.83, 354.17], 0.05);
    assert_near(after(60, 2.0, wind_and_gravity)?.position(), [425.42, 227.08], 0.05);
    Ok(())
}

#[test]
fn acceleration_ignores_mass() -> Result<()> {
    for mass in [1.0, 50.0] {
        let ball = after(180, mass, |ball| ball.apply_acceleration([-10.0, 100.0]))?;
        assert_near(ball.position(), [354.75, 552.50], 0.05);
    }
    Ok(())
}

#[test]
fn friction_is_the_coefficient_times_the_normal_force() -> Result<()> {
    let ball = after(60, 1.0, |ball| wind_and_gravity(ball).and(ball.apply_friction(25.0, 4.0)))?;
    assert_near(ball.position(), [440.86, 304.32], 0.05);
    assert_near(ball.velocity(), [80.39, 401.94], 0.05);
    Ok(())
}

#[test]
fn an_impulse_acts_once_and_facing_outlasts_the_motion() -> Result<()> {
    let mut ball = PointMass::new(Vec2::ZERO, 2.0)?;
    ball.apply_impulse([-6.0, 8.0])?;
    ball.step(1.0)?;
    ball.step(1.0)?;
    assert_eq!((ball.position(), ball.velocity()), (vec2(-6.0, 8.0), vec2(-3.0, 4.0)));
    ball.apply_friction(1000.0, 1.0)?;
    ball.step(1.0)?;
    assert_eq!((ball.velocity(), ball.facing()), (Vec2::ZERO, vec2(-0.6, 0.8)));
    Ok(())
}

#[test]
fn drag_takes_the_same_share_at_any_rate() -> Result<()> {
    for hz in [1, 30, 144] {
        let mut linear = PointMass::new(Vec2::ZERO, 2.0)?;
        linear.set_velocity([100.0, 0.0])?;
        let mut quadratic = linear;
        for _ in 0..hz {
            linear.apply_drag(-libm::logf(0.5472))?;
            quadratic.apply_quadratic_drag(0.06)?;
            linear.step(1.0 / hz as f32).and(quadratic.step(1.0 / hz as f32))?;
        }
        assert_close(linear.velocity().x, 54.72, 0.01);
        assert_close(quadratic.velocity().x, 25.0, 0.01);
    }
    Ok(())
}

#[test]
fn a_spring_pulls_pushes_and_damps_along_its_length() -> Result<()> {
    let spring = Spring::new(10.0, 3.0, 2.0)?;
    assert_eq!(spring.force([15.0, 0.0], [1.0, 50.0]), vec2(-17.0, 0.0));
    assert_eq!(spring.force([0.0, 4.0], Vec2::ZERO), vec2(0.0, 18.0));
    assert_eq!(spring.force(Vec2::ZERO, Vec2::ZERO), Vec2::ZERO);
    Ok(())
}

#[test]
fn each_edge_has_its_own_rule() -> Result<()> {
    let bounds = Bounds::new(VIEW, Edge::Stop).left(Edge::Wrap).right(Edge::bounce(0.5)).top(Edge::Open);
    for (bounds, before, expected) in [
        (bounds, [790.0, 300.0, 40.0, 8.0], [770.0, 300.0, -20.0, 8.0]),
        (bounds, [790.0, 590.0, -40.0, 8.0], [770.0, 570.0, -40.0, 0.0]),
        (bounds, [-29.0, -500.0, -40.0, -8.0], [-29.0, -500.0, -40.0, -8.0]),
        (bounds.up(Up::PositiveY), [400.0, -500.0, 1.0, -8.0], [400.0, 30.0, 1.0, 0.0]),
        (Bounds::new(VIEW, Edge::Wrap), [-35.0, 640.0 + 660.0 * 3.0, -4.0, 8.0], [825.0, -20.0, -4.0, 8.0]),
    ] {
        let (mut position, mut velocity) = (vec2(before[0], before[1]), vec2(before[2], before[3]));
        let met = bounds.confine(&mut position, &mut velocity, [60.0, 60.0])?;
        assert_eq!([position.x, position.y, velocity.x, velocity.y], expected);
        assert_eq!((met.left || met.right, met.bottom), (before[0] != expected[0], before[1] != expected[1]));
    }
    Ok(())
}

#[test]
fn a_body_too_large_for_its_bounds_is_centred() -> Result<()> {
    let mut ball = PointMass::new([5.0, 5.0], 1.0)?;
    ball.confine(&Bounds::new(VIEW, Edge::bounce(1.0)), [700.0, 700.0])?;
    assert_eq!(ball.position(), vec2(350.0, 300.0));
    Ok(())
}

#[test]
fn extremes_stay_finite() -> Result<()> {
    let mut ball = PointMass::new(Vec2::ZERO, 1e-6)?;
    ball.apply_friction(1.0, 1.0).and(ball.apply_quadratic_drag(1.0)).and(ball.step(0.0))?;
    assert_eq!(ball, PointMass::new(Vec2::ZERO, 1e-6)?);
    ball.apply_force([f32::MAX, 0.0]).and(ball.apply_force([f32::MAX, 0.0])).and(ball.step(5.0))?;
    assert_eq!((ball.position().x, ball.velocity(), ball.is_out_of_range()), (LIMIT, Vec2::ZERO, true));
    Ok(())
}

#[test]
fn bad_arguments_are_refused_and_change_nothing() -> Result<()> {
    let mut ball = PointMass::new([900.0, 0.0], 1.0)?;
    assert_refused(PointMass::new(Vec2::ZERO, 0.0), "mass");
    assert_refused(ball.apply_force([f32::NAN, 0.0]), "force");
    assert_refused(ball.apply_impulse([0.0, f32::INFINITY]), "impulse");
    for bad in [f32::NAN, f32::INFINITY, -1.0] {
        assert_refused(ball.step(bad), "dt");
        assert_refused(ball.set_mass(bad), "mass");
        assert_refused(ball.set_max_speed(Some(bad)), "max_speed");
        assert_refused(ball.apply_friction(1.0, bad), "normal_force");
        assert_refused(ball.apply_drag(bad), "rate");
        assert_refused(ball.confine(&Bounds::new(VIEW, Edge::Stop), [1.0, bad]), "size");
        assert_refused(
            ball.confine(&Bounds::new(VIEW, Edge::Stop).top(Edge::bounce(bad)), Vec2::ONE),
            "restitution",
        );
        assert_refused(Spring::new(1.0, bad, 1.0), "stiffness");
        assert!(Box3::from_corner([0.0; 3], [1.0, 1.0, bad]).validate().is_err());
    }
    assert_eq!(ball, PointMass::new([900.0, 0.0], 1.0)?);
    Ok(())
}

#[test]
fn boxes_in_3d_must_overlap_on_every_axis() {
    let cube = Box3::from_center([0.0; 3], [2.0; 3]);
    for axis in 0..3 {
        for (offset, overlaps, touches) in [(1.5, true, true), (-2.0, false, true), (2.5, false, false)] {
            let mut center = [0.0; 3];
            center[axis] = offset;
            let other = Box3::from_center(center, [2.0; 3]);
            assert_eq!((cube.overlaps(other), cube.touches(other)), (overlaps, touches));
        }
    }
    assert!(cube.contains([1.0, -1.0, 0.0]) && !cube.contains([0.0, 0.0, 1.5]));
}
