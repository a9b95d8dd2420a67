//! One test for each recipe that is commonly printed wrong, in the order of the guide's page.

use carom::{
    Body, Bounds, Camera, Capsule, Circle, Edge, Follow, Input, Platformer, PointMass, Polygon, Rect,
    Response, Result,
};
use carom::{
    Segment, Shape, Side, Tuning, Vec2, ViewCone, World, bounce, contact, overlaps, sweep, touches, vec2,
};

use crate::{DT, assert_close, assert_near};

/// A player standing at the origin, on ground that ends at `ledge`.
fn standing(ledge: f32, tuning: Tuning) -> Result<(World, Platformer)> {
    let mut world = World::new();
    world.add(Body::fixed(Rect::from_corners([-100.0, 0.0], [ledge, 50.0])))?;
    let tuning = tuning.gravity(500.0).jump_height(160.0).run_speed(400.0).air_jumps(0);
    let mut hero = Platformer::spawn(&mut world, Rect::from_corner([0.0, -60.0], [30.0, 60.0]), tuning)?;
    hero.update(&mut world, Input::default(), DT)?;
    Ok((world, hero))
}

fn held(right: bool, jump: bool) -> Input {
    let mut input = Input::default();
    (input.right, input.jump) = (right, jump);
    input
}

/// The height of a held jump after a second of standing or running.
fn apex(hz: u32, running: bool) -> Result<f32> {
    let ((mut world, mut hero), mut highest) = (standing(5000.0, Tuning::default())?, 0.0);
    for step in 0..3 * hz {
        hero.update(&mut world, held(running, step >= hz), 1.0 / hz as f32)?;
        highest = libm::fmaxf(highest, -world.body(hero.body())?.bounds().max.y);
    }
    assert_eq!(hero.velocity().x, if running { 400.0 } else { 0.0 });
    Ok(highest)
}

#[test]
fn reflection_subtracts_twice_the_normal_part() {
    assert_eq!(vec2(3.0, 4.0).reflect([0.0, -1.0]), vec2(3.0, -4.0));
    assert_eq!(bounce([3.0, 4.0], [0.0, -1.0], 1.0), vec2(3.0, -4.0));
}

#[test]
fn uneven_frames_do_not_stick_a_ball_in_a_wall() -> Result<()> {
    let bounds = Bounds::new(Rect::from_corner(Vec2::ZERO, [800.0, 600.0]), Edge::bounce(1.0));
    let mut ball = PointMass::new([760.0, 300.0], 1.0)?;
    ball.set_velocity([300.0, 0.0])?;
    for dt in [0.1, 0.001, 0.0, 0.001] {
        ball.step(dt)?;
        ball.confine(&bounds, [60.0, 60.0])?;
        assert!(ball.position().x <= 770.0 && ball.velocity().x == -300.0);
    }
    Ok(())
}

#[test]
fn a_jump_has_one_height_at_any_rate() -> Result<()> {
    for hz in [30, 60, 144, 240] {
        assert_close(apex(hz, false)?, 160.0, 0.25);
    }
    Ok(())
}

#[test]
fn a_running_jump_is_as_high_as_a_standing_one() -> Result<()> {
    assert_close(apex(60, true)?, apex(60, false)?, 0.01);
    Ok(())
}

#[test]
fn friction_stops_at_exactly_zero_and_holds_against_a_weaker_force() -> Result<()> {
    let mut ball = PointMass::new(Vec2::ZERO, 1.0)?;
    ball.set_velocity([2.0, 0.0])?;
    for step in 0..600 {
        ball.apply_force([if step == 0 { 0.0 } else { 299.0 }, 0.0])?;
        ball.apply_friction(300.0, 1.0)?;
        ball.step(DT)?;
        assert_eq!((ball.position(), ball.velocity()), (Vec2::ZERO, Vec2::ZERO));
    }
    Ok(())
}

#[test]
fn a_target_dead_ahead_is_always_seen() -> Result<()> {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..10_000 {
        let target = vec2(random.f32() - 0.5, random.f32() - 0.5) * 800.0;
        for half_angle in [0.0, 0.5] {
            assert!(
                ViewCone::new(Vec2::ZERO, target.normalize_or_zero(), half_angle, 600.0)?.contains(target)
            );
        }
    }
    Ok(())
}

#[test]
fn a_tall_box_that_clips_a_thin_shelf_from_below_hits_its_head() {
    let shelf = Rect::from_corner([0.0, 100.0], [200.0, 4.0]);
    let tall = Rect::from_corner([50.0, 110.0], [30.0, 60.0]);
    assert_eq!(sweep(tall, [0.0, -12.0], shelf).map(|hit| hit.side()), Some(Side::Top));
    // By now its top left corner is above the shelf's.
    assert_eq!(contact(tall.translated([0.0, -12.0]), shelf).map(|hit| hit.side()), Some(Side::Top));
}

#[test]
fn walking_off_a_ledge_gives_no_free_jump() -> Result<()> {
    let (mut world, mut hero) = standing(40.0, Tuning::default().coyote_time(0.1))?;
    assert!(hero.is_grounded());
    for _ in 0..60 {
        hero.update(&mut world, held(true, false), DT)?;
    }
    assert!(!hero.is_grounded());
    assert_eq!(hero.update(&mut world, held(true, true), DT)?.jumped, None);
    Ok(())
}

#[test]
fn a_fast_body_stops_flush_on_a_thin_floor() -> Result<()> {
    let mut world = World::new();
    world.add(Body::fixed(Rect::from_corner([0.0, 100.0], [200.0, 1.0])))?;
    let body = world.add(Body::actor(Rect::from_corner([50.0, 0.0], [16.0, 16.0])))?;
    world.move_by(body, [0.0, 5000.0], Response::Slide)?;
    assert_eq!(world.body(body)?.bounds().max.y, 100.0);
    Ok(())
}

#[test]
fn a_share_for_each_tick_becomes_a_lag_that_ignores_the_frame_rate() -> Result<()> {
    for hz in [30, 60, 240] {
        let mut camera = Camera::new([700.0, 500.0])?;
        camera.set_follow(Follow::lag_per_tick(0.8, 60.0)?)?;
        camera.set_center(Vec2::ZERO)?;
        for _ in 0..hz / 30 {
            camera.update([100.0, 0.0], 1.0 / hz as f32)?;
        }
        assert_near(camera.center(), [96.0, 0.0], 0.001);
    }
    Ok(())
}

#[test]
fn a_camera_that_moves_sideways_slides_the_view_only_sideways() -> Result<()> {
    let mut camera = Camera::new([700.0, 500.0])?;
    camera.update([450.0, 250.0], DT)?;
    assert_eq!(camera.to_screen([150.0, 270.0]), vec2(50.0, 270.0));
    Ok(())
}

#[test]
fn removing_bodies_while_walking_them_skips_none() -> Result<()> {
    let mut world = World::new();
    let add = |value| world.add(Body::fixed(Circle::new(Vec2::ZERO, 1.0)).tag(value));
    let bodies = [1, 2, 7, 8, 1, 3, 6, 7].into_iter().map(add).collect::<Result<Vec<_>>>()?;
    let eight = bodies[3];
    world.retain(|body| body.tag() <= 5);
    let mut left: Vec<_> = world.bodies().map(|body| body.tag()).collect();
    left.sort_unstable();
    assert_eq!(left, [1, 1, 2, 3]);

    // New bodies take the freed places, but never answer to the old handles.
    for _ in 0..4 {
        world.add(Body::fixed(Circle::new(Vec2::ZERO, 1.0)))?;
    }
    assert!(!world.contains(eight) && world.remove(eight).is_err());
    Ok(())
}

#[test]
fn touching_means_the_same_for_every_pair_of_shapes() -> Result<()> {
    // Each reaches from the origin toward `side`, and no further the other way.
    let shapes = |side: f32| -> Result<[Shape; 5]> {
        let at = |x: f32, y| vec2(x * side, y);
        Ok([
            Rect::from_corners(at(0.0, -5.0), at(10.0, 5.0)).into(),
            Circle::new(at(5.0, 0.0), 5.0).into(),
            Capsule::new(at(3.0, 0.0), at(9.0, 2.0), 3.0).into(),
            Segment::new(at(0.0, 0.0), at(8.0, 1.0)).into(),
            Polygon::new([at(0.0, 0.0), at(9.0, -6.0), at(9.0, 6.0)])?.into(),
        ])
    };
    for a in shapes(-1.0)? {
        for b in shapes(1.0)? {
            assert!(touches(a, b) && !overlaps(a, b), "{a:?} {b:?}");
            assert!(
                overlaps(a, b.translated([-1.0, 0.0])) && !touches(a, b.translated([1.0, 0.0])),
                "{a:?} {b:?}"
            );
        }
    }
    Ok(())
}
