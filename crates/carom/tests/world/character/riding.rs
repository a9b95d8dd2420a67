//! The platformer with movers and crates.

use carom::{Body, Outline, Tuning, World};

use crate::support::player::*;
use crate::support::stage::*;
use crate::support::{assert_at, assert_near, rect};

fn on_a_platform(velocity: [f32; 2], one_way: bool, tuning: Tuning) -> Player {
    let (mut world, platform) =
        (World::new(), Body::mover(rect(-500.0, 0.0, 1000.0, 8.0)).velocity(velocity));
    world.add(if one_way { platform.one_way() } else { platform }).unwrap();
    Player::new(&world, tuning)
}

#[test]
fn a_run_on_a_platform_adds_to_its_motion() {
    let mut player = on_a_platform([-40.0, 75.0], false, Tuning::default());
    player.hold("r", 30);
    let start = player.feet();
    assert!(player.hold("r", 60).iter().all(|report| report.moved.touching.floor.is_some()));
    assert_at(player.feet() - start, [RUN - 40.0, 75.0]);
}

#[test]
fn a_jump_keeps_the_platforms_speed_unless_that_is_switched_off() {
    for keeps in [true, false] {
        let mut player = on_a_platform([100.0, -60.0], false, ballistic().keep_platform_speed(keeps));
        player.hold("j", 10);
        let own_rise = (2.0 * 900.0 * JUMP).sqrt() - 150.0;
        assert_at(player.velocity(), if keeps { [100.0, -60.0 - own_rise] } else { [0.0, -own_rise] });
    }
}

#[test]
fn an_idle_jump_on_a_platform_lands_where_it_began() {
    let mut player = on_a_platform([100.0, 0.0], false, Tuning::default());
    let start = player.feet();
    player.hold("j", 120);
    assert_near(player.feet().x - start.x, 200.0, 2.0);
}

#[test]
fn a_moving_one_way_platform_catches_a_jump_and_can_be_dropped_through() {
    for rise in [-200.0, -50.0, 0.0, 80.0] {
        let mut player = on_a_platform([30.0, rise], true, Tuning::default());
        assert_eq!(jumps(&player.hold("j", 120)).len(), 1);
        player.hold("", 1);
        assert!(player.is_grounded(), "rising at {rise}");
        player.hold("dj", 40);
        assert!(!player.is_grounded(), "rising at {rise}");
    }
}

#[test]
fn a_press_from_above_reports_a_crush_and_keeps_the_feet_out_of_the_floor() {
    let mut world = ground();
    world.add(Body::mover(rect(-100.0, -60.0, 200.0, 30.0)).velocity([0.0, 60.0])).unwrap();
    let mut player = Player::new(&world, Tuning::default());
    let reports = player.hold("", 25);
    assert!(matches!(reports.iter().position(|report| report.crushed), Some(13 | 14)));
    assert_eq!(player.feet().y, 0.0);
}

#[test]
fn a_row_of_crates_is_pushed_as_far_as_a_wall() {
    for count in [1, 3] {
        let mut world = ground();
        solid(&mut world, rect(150.0, -50.0, 2.0, 50.0));
        let add =
            |index| world.add(Body::dynamic(rect(20.0 + 20.0 * index as f32, -16.0, 16.0, 16.0))).unwrap();
        let crates: Vec<_> = (0..count).map(add).collect();
        let mut unable = Player::new(&world, Tuning::default().push_speed(0.0));
        unable.hold("r", 60);
        assert_at(unable.feet(), [14.0, 0.0]);

        let mut player = Player::new(&world, Tuning::default().push_speed(60.0));
        player.hold("", 90);
        player.hold("r", 40);
        player.hold("r", 30).iter().for_each(|report| assert_near(report.moved.delta.x, 1.0, 0.01));
        player.hold("r", 200);
        assert_at(player.feet(), [144.0 - 16.0 * count as f32, 0.0]);
        for (behind, &id) in crates.iter().rev().enumerate() {
            assert_at(bounds(&player.world, id).max, [150.0 - 16.0 * behind as f32, 0.0]);
        }
    }
}

#[test]
fn a_crate_is_pushed_up_a_slope_and_off_a_ledge() {
    let mut world = World::new();
    let ramp = [[-50.0, 0.0], [60.0, 0.0], [140.0, -30.0], [200.0, -30.0], [200.0, 16.0], [-50.0, 16.0]];
    solid(&mut world, Outline::polygon(ramp).unwrap());
    let id = world.add(Body::dynamic(rect(20.0, -16.0, 16.0, 16.0))).unwrap();
    let mut player = Player::new(&world, Tuning::default().push_speed(60.0));
    player.hold_until("r", |player| player.feet().x > 195.0);
    player.hold("", 30);
    assert!(bounds(&player.world, id).min.y > 0.0);
}

#[test]
fn a_character_stands_on_a_crate_and_jumps_from_it() {
    let mut world = ground();
    let id = world.add(Body::dynamic(rect(-8.0, -16.0, 16.0, 16.0))).unwrap();
    let mut player = Player::at(&world, Tuning::default(), [0.0, -60.0]);
    player.hold("", 60);
    assert_near(peak(&player.hold("j", 90)), 16.0 + JUMP, 0.25);
    assert_at(player.feet(), [0.0, -16.0]);
    assert_eq!(bounds(&player.world, id), rect(-8.0, -16.0, 16.0, 16.0));
}

#[test]
fn a_run_crosses_from_the_ground_to_a_flush_platform_and_back() {
    let mut world = ground_to(60.0);
    solid(&mut world, rect(140.0, 0.0, 500.0, 16.0));
    world.add(Body::mover(rect(20.0, 0.0, 130.0, 8.0)).velocity([10.0, 0.0])).unwrap();
    let mut player = Player::new(&world, Tuning::default().step_height(0.0));
    player.hold("r", 10);
    for report in player.hold("r", 90) {
        assert!(report.moved.touching.floor.is_some() && !report.crushed, "{report:?}");
        assert_at(report.moved.delta, [RUN * DT, 0.0]);
    }
}

#[test]
fn a_lift_that_rises_beside_a_wall_carries_a_character_who_leans_on_it() {
    let mut world = World::new();
    world.add(tiles([6.0, -320.0], &["#"; 22])).unwrap();
    world.add(Body::mover(rect(-40.0, 0.0, 46.0, 8.0)).velocity([0.0, -77.0])).unwrap();
    let mut player = Player::new(&world, Tuning::default().wall_slide(true));
    let start = player.feet();
    assert!(player.hold("r", 180).iter().all(|report| !report.crushed && report.landed.is_none()));
    assert_at(player.feet() - start, [0.0, -231.0]);
}

#[test]
fn a_one_way_lift_that_sinks_past_does_not_drop_a_character_through_its_floor() {
    let mut world = World::new();
    world.add(Body::fixed(rect(-50.0, 0.0, 100.0, 4.0)).one_way()).unwrap();
    world.add(Body::mover(rect(-50.0, -40.0, 100.0, 16.0)).one_way().velocity([0.0, 30.0])).unwrap();
    let reports = Player::new(&world, Tuning::default()).hold("", 120);
    assert!(reports.iter().all(|report| report.moved.position.y == -8.0));
}
