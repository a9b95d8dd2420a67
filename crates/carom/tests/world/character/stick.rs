//! Both controllers, driven by a stick.

use carom::{Body, Error, Input, Jump, Report, TopDown, Tuning, Vec2, World, vec2};

use crate::support::player::*;
use crate::support::stage::*;
use crate::support::{assert_at, assert_near, rect};

fn tilt(horizontal: f32, vertical: f32) -> Input {
    Input::default().stick(horizontal, vertical).unwrap()
}

/// Holds an input for a second, and gives the last report.
fn hold(player: &mut Player, input: Input, hz: u16) -> Report {
    let dt = 1.0 / f32::from(hz);
    let reports = (0..hz).map(|_| {
        let report = player.hero.update(&mut player.world, input, dt).unwrap();
        player.world.step(dt).unwrap();
        report
    });
    reports.reduce(|_, later| later).unwrap()
}

#[test]
fn a_platformer_runs_at_the_share_that_is_tilted_at_any_step_rate() {
    let ends = [30, 60, 240].map(|hz| {
        let mut player = Player::new(&ground(), Tuning::default());
        for share in [0.5, 1.0, 0.125, -0.25] {
            hold(&mut player, tilt(share, 0.0), hz);
            assert_eq!(player.velocity(), vec2(RUN * share, 0.0));
            assert_eq!(player.hero.facing(), share.signum());
        }
        player.feet().x
    });
    ends.iter().for_each(|&end| assert_near(end, ends[0], 0.25));
}

#[test]
fn a_full_tilt_is_a_button_and_a_button_overrides_the_stick() {
    let end = |input| {
        let mut player = Player::new(&ground(), Tuning::default());
        hold(&mut player, input, 60);
        player.world.state_hash()
    };
    for input in [tilt(1.0, 0.0), tilt(7.0, 0.0), tilt(-0.5, 0.0).right(true)] {
        assert_eq!(end(input), end(keys("r")));
    }
    assert_ne!(end(tilt(0.999, 0.0)), end(keys("r")));
}

#[test]
fn a_top_down_character_goes_at_any_angle_and_no_faster_on_a_diagonal() {
    for (stick, velocity) in
        [([0.3, 0.4], [30.0, -40.0]), ([-0.05, -0.9], [-5.0, 90.0]), ([0.75, 1.0], [60.0, -80.0])]
    {
        let mut world = World::new();
        let tuning = Tuning::default().run_speed(100.0);
        let mut hero = TopDown::spawn(&mut world, rect(-6.0, -6.0, 12.0, 12.0), tuning).unwrap();
        for _ in 0..60 {
            hero.update(&mut world, tilt(stick[0], stick[1]), DT).unwrap();
        }
        assert_at(hero.velocity(), velocity);
        assert_at(hero.facing(), Vec2::from(velocity).normalize_or_zero());
    }
}

#[test]
fn a_stick_climbs_at_its_share_and_a_run_a_little_off_level_grabs_no_ladder() {
    let mut world = ground();
    world.add(Body::fixed(rect(-8.0, -96.0, 400.0, 96.0)).ladder()).unwrap();
    let mut player = Player::new(&world, Tuning::default().climb_speed(60.0));
    hold(&mut player, tilt(0.9, 0.3), 60);
    assert!(player.is_grounded() && !player.hero.is_climbing());
    hold(&mut player, tilt(0.0, 0.5), 60);
    assert_near(player.feet().y, -30.0, 0.01);
}

#[test]
fn only_a_stick_that_points_down_drops_through_a_platform() {
    let mut world = World::new();
    world.add(Body::fixed(rect(-400.0, 0.0, 800.0, 4.0)).one_way()).unwrap();
    for (stick, jumped) in [(tilt(0.9, -0.3), Some(Jump::Ground)), (tilt(0.1, -0.6), None)] {
        let mut player = Player::new(&world, Tuning::default());
        assert_eq!(player.hero.update(&mut player.world, stick.jump(true), DT).unwrap().jumped, jumped);
        hold(&mut player, Input::default(), 60);
        assert_eq!(player.is_grounded(), jumped.is_some());
    }
}

#[test]
fn every_tilt_is_packed_exactly_beside_the_buttons() {
    for thousandths in -1000..=1000_i16 {
        let (right, up) = (f32::from(thousandths) / 1000.0, f32::from(-thousandths / 3) / 1000.0);
        let input = tilt(right, up).jump(true);
        assert_eq!((input.horizontal(), input.vertical()), (right, up));
        assert_eq!((Input::unpack(input.pack()), input.to_bits()), (input, keys("j").to_bits()));
    }
    assert_eq!(keys("lrudjx").pack(), keys("lrudjx").to_bits());
}

#[test]
fn a_tilt_that_is_no_number_is_refused_by_name() {
    for (stick, name) in [([f32::NAN, 0.0], "horizontal"), ([0.0, f32::INFINITY], "vertical")] {
        let refusal = Input::default().stick(stick[0], stick[1]);
        assert!(matches!(refusal, Err(Error::Invalid { argument, .. }) if argument == name));
    }
}
