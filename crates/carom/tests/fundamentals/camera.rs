use std::f32::consts::LN_2;

use carom::{Camera, FixedStep, Follow, Rect, Result, Up, Vec2, vec2};

use crate::{DT, assert_close, assert_near, assert_refused};

const SMOOTH: [Follow; 4] =
    [Follow::lag(0.1), Follow::spring(100.0, 5.0), Follow::spring(100.0, 20.0), Follow::spring(100.0, 60.0)];

fn at_origin(follow: Follow) -> Result<Camera> {
    let mut camera = Camera::new([640.0, 360.0])?;
    camera.set_follow(follow)?;
    camera.jump_to(Vec2::ZERO)?;
    Ok(camera)
}

#[test]
fn the_view_starts_at_the_cameras_corner() -> Result<()> {
    let mut camera = Camera::new([700.0, 500.0])?;
    camera.jump_to([400.0, 350.0])?;
    assert_eq!(camera.visible(), Rect::from_corners([50.0, 100.0], [750.0, 600.0]));
    assert_eq!(camera.to_screen([150.0, 270.0]), vec2(100.0, 170.0));
    assert_eq!(camera.to_world([100.0, 170.0]), vec2(150.0, 270.0));
    Ok(())
}

#[test]
fn zoom_scales_about_the_centre_and_y_up_flips() -> Result<()> {
    let mut camera = at_origin(Follow::Locked)?;
    camera.set_zoom(4.0)?;
    assert_eq!(camera.visible(), Rect::from_center([0.0, 0.0], [160.0, 90.0]));
    assert_eq!(camera.to_screen([10.0, 10.0]), vec2(360.0, 220.0));
    camera.set_up(Up::PositiveY);
    assert_eq!(camera.to_screen([10.0, 10.0]), vec2(360.0, 140.0));
    assert_eq!(camera.to_world([360.0, 140.0]), vec2(10.0, 10.0));
    Ok(())
}

#[test]
fn a_locked_camera_holds_the_target_at_its_offset() -> Result<()> {
    let mut camera = at_origin(Follow::Locked)?;
    camera.update([70.0, 9.0], DT)?;
    assert_eq!(camera.to_screen([70.0, 9.0]), vec2(320.0, 180.0));
    camera.set_offset([220.0, 0.0])?;
    camera.update([90.0, 9.0], DT)?;
    assert_eq!(camera.to_screen([90.0, 9.0]), vec2(100.0, 180.0));
    Ok(())
}

#[test]
fn settling_takes_the_same_time_at_any_rate() -> Result<()> {
    for hz in [30.0, 60.0, 120.0, 144.0] {
        let mut camera = at_origin(Follow::lag(0.78 / libm::log2f(50.0)))?;
        camera.update([500.0, 0.0], 0.0)?;
        let mut seconds = 0.0;
        while camera.center().x < 490.0 {
            camera.update([500.0, 0.0], 1.0 / hz)?;
            seconds += 1.0 / hz;
        }
        assert_close(seconds, 0.78, 1.0 / hz);
    }
    Ok(())
}

#[test]
fn every_mode_takes_one_path_at_any_rate() -> Result<()> {
    let target = |time: f32| vec2(400.0 - 400.0 * (time - 1.0).abs(), 150.0 * time);
    for follow in SMOOTH.into_iter().chain([Follow::Locked]) {
        let path = |hz: u16| -> Result<Vec<Vec2>> {
            let mut camera = at_origin(follow)?;
            camera.set_dead_zone([70.0, 45.0])?;
            camera.set_look_ahead(0.3, [100.0, 100.0])?;
            camera.set_limits(Some(Rect::from_corners([-400.0, -400.0], [650.0, 900.0])))?;
            camera.shake(8.0, 1.5)?;
            let centers = (1..=2 * hz).map(|frame| {
                camera.update(target(f32::from(frame) / f32::from(hz)), 1.0 / f32::from(hz))?;
                Ok(camera.center())
            });
            centers.collect()
        };
        let fine = path(240)?;
        for hz in [2, 30, 60] {
            let stride = usize::from(240 / hz);
            for (coarse, fine) in path(hz)?.iter().zip(fine.iter().skip(stride - 1).step_by(stride)) {
                assert_near(*coarse, *fine, 0.01);
            }
        }
    }
    Ok(())
}

#[test]
fn the_spring_matches_a_fine_integration() -> Result<()> {
    for friction in [0.0, 5.0, 20.0, 60.0] {
        let (mut position, mut velocity) = (0.0, 0.0);
        for tick in 0..500_000 {
            velocity += (100.0 * (300.0 * f64::from(tick) * 1e-6 - position) - friction * velocity) * 1e-6;
            position += velocity * 1e-6;
        }
        let mut camera = at_origin(Follow::spring(100.0, friction as f32))?;
        camera.update([150.0, 0.0], 0.5)?;
        assert_close(camera.center().x, position as f32, 0.01);
    }
    Ok(())
}

#[test]
fn an_interpolated_target_does_not_jitter() -> Result<()> {
    let (mut camera, mut clock) = (at_origin(Follow::lag(0.1))?, FixedStep::new(60.0)?);
    let (mut before, mut now, mut last_x) = (Vec2::ZERO, Vec2::ZERO, 0.0);
    for frame in 0..144 * 4 {
        for _ in 0..clock.advance(1.0 / 144.0)? {
            (before, now) = (now, now + vec2(400.0 * clock.dt(), 0.0));
        }
        let drawn = before.lerp(now, clock.alpha());
        camera.update(drawn, 1.0 / 144.0)?;
        let x = camera.to_screen(drawn).x;
        assert!(frame < 288 || (x - last_x).abs() < 0.01, "frame {frame}: {last_x} to {x}");
        last_x = x;
    }
    assert_close(last_x, 320.0 + 400.0 * 0.1 / LN_2, 0.01);
    Ok(())
}

#[test]
fn a_long_frame_does_not_overshoot() -> Result<()> {
    for (dt, expected) in [(0.1, 63.21), (0.5, 99.33), (5.0, 100.0)] {
        let mut camera = at_origin(Follow::lag(LN_2 / 10.0))?;
        camera.set_center([0.0, 0.0])?;
        camera.update([100.0, 0.0], dt)?;
        assert_close(camera.center().x, expected, 0.01);
    }
    for follow in SMOOTH {
        for dt in [5.0, 3600.0] {
            let mut camera = at_origin(follow)?;
            camera.update([100.0, 0.0], 0.0)?;
            camera.update([100.0, 0.0], dt)?;
            assert_close(camera.center().x, 100.0, 0.05);
        }
    }
    Ok(())
}

#[test]
fn a_frame_of_no_time_moves_nothing() -> Result<()> {
    for follow in SMOOTH {
        for dt in [0.0, 1e-40, 1e-9] {
            let mut camera = at_origin(follow)?;
            camera.set_look_ahead(0.3, [100.0, 100.0])?;
            camera.update([1e5, 0.0], dt)?;
            assert_eq!(camera.center(), Vec2::ZERO);
        }
    }
    Ok(())
}

#[test]
fn limits_hold_the_view_and_centre_a_narrow_world() -> Result<()> {
    for follow in SMOOTH.into_iter().chain([Follow::Locked]) {
        let mut camera = at_origin(follow)?;
        camera.set_limits(Some(Rect::from_corner([0.0, 0.0], [400.0, 1000.0])))?;
        for tick in 0..=120 {
            camera.update(vec2(400.0, 1000.0) * (tick as f32 / 120.0), DT)?;
            assert_eq!(camera.center().x, 200.0);
            assert!((180.0..=820.0).contains(&camera.center().y));
        }
        assert!(camera.center().y > 700.0);
    }
    Ok(())
}

#[test]
fn the_target_drags_the_dead_zone_by_its_edge() -> Result<()> {
    let mut camera = at_origin(Follow::Locked)?;
    camera.set_dead_zone([100.0, 60.0])?;
    for (target, center) in
        [([50.0, -30.0], [0.0, 0.0]), ([80.0, 0.0], [30.0, 0.0]), ([0.0, 40.0], [30.0, 10.0])]
    {
        camera.update(target, DT)?;
        assert_near(camera.center(), center, 0.0);
    }
    Ok(())
}

#[test]
fn look_ahead_leads_as_far_as_its_reach() -> Result<()> {
    let mut camera = at_origin(Follow::Locked)?;
    camera.set_look_ahead(0.5, [80.0, 20.0])?;
    camera.update([1000.0, 1000.0], 10.0)?;
    assert_near(camera.center(), [1050.0, 1020.0], 0.01);
    Ok(())
}

#[test]
fn a_shake_stays_within_its_amplitude_and_ends() -> Result<()> {
    let mut camera = at_origin(Follow::Locked)?;
    let mut strong_frames = 0;
    for frame in 0..62 {
        if frame < 30 {
            camera.shake(10.0, 0.5)?;
        }
        camera.update(Vec2::ZERO, DT)?;
        assert_near(camera.center(), Vec2::ZERO, 10.0);
        strong_frames += u32::from(camera.center().x < -3.0);
    }
    assert!(strong_frames > 3);
    assert_eq!(camera.center(), Vec2::ZERO);
    Ok(())
}

#[test]
fn snapping_scrolls_by_whole_pixels_and_loses_no_motion() -> Result<()> {
    let mut camera = at_origin(Follow::lag(0.5))?;
    camera.set_zoom(3.0)?;
    camera.set_pixel_snap(true);
    for _ in 0..600 {
        camera.update([7.0, 0.0], DT)?;
        let x = camera.to_screen(Vec2::ZERO).x;
        assert_close(x, x.round(), 1e-4);
    }
    assert_near(camera.center(), [7.0, 0.0], 1e-4);
    Ok(())
}

#[test]
fn bad_arguments_are_refused_and_change_nothing() -> Result<()> {
    let mut camera = at_origin(Follow::lag(0.1))?;
    for bad in [f32::NAN, f32::INFINITY, -2e6] {
        assert_refused(Camera::new([bad, 1.0]), "view_size");
        assert_refused(camera.set_zoom(bad), "zoom");
        assert_refused(camera.set_follow(Follow::lag(bad)), "half_life");
        assert_refused(camera.set_follow(Follow::spring(1.0, bad)), "friction");
        assert_refused(camera.set_look_ahead(1.0, [0.0, bad]), "reach");
        assert_refused(camera.shake(1.0, bad), "seconds");
        assert_refused(camera.update([0.0, bad], DT), "target");
        assert_refused(camera.update([5.0, 5.0], bad), "dt");
        assert_refused(Follow::lag_per_tick(bad, 60.0), "share");
    }
    assert_eq!(camera, at_origin(Follow::lag(0.1))?);
    Ok(())
}
