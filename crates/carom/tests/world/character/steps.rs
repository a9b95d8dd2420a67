//! Every shape climbs what a box climbs.

use carom::{Body, MoveOptions, Tuning};

use crate::support::player::RUN;
use crate::support::scene::{BUILDS, for_scenes};

#[test]
fn every_shape_climbs_a_low_step_at_full_speed_and_stops_at_a_high_one() {
    for_scenes(30, |dice, scene| {
        let steps = [(3.0, 4.0), (4.0, 4.0), (6.0, 8.0), (12.0, 12.0), (4.5, 4.0), (6.0, 4.0), (9.0, 8.0)];
        for ((height, limit), build) in steps.into_iter().flat_map(|step| BUILDS.map(|build| (step, build))) {
            let (mut scene, speed) = (scene.clone(), dice.pick(&[40.0, RUN, 500.0]));
            scene.add_ground(0.0);
            scene.add(Body::fixed(scene.rect(20.0, -height, 900.0, height)));
            let tuning = Tuning::default().step_height(limit).run_speed(speed).run_acceleration(1e6);
            let hero = scene.add_hero(build, [0.0, 0.0], tuning);
            for _ in 0..scene.ticks(1.0) {
                let report = scene.tick("r");
                assert!(
                    report.moved.touching.floor.is_some() && report.landed.is_none(),
                    "{build:?} in {scene:?}"
                );
            }
            if height <= limit {
                scene.assert_at(scene.feet(hero), [speed, -height], 0.25);
            } else {
                assert!(scene.feet(hero).x < 20.0 && scene.feet(hero).y > -0.02, "{build:?} in {scene:?}");
            }
        }
    });
}

#[test]
fn a_character_that_stops_halfway_up_a_step_stays_there() {
    for_scenes(60, |dice, mut scene| {
        scene.add_ground(0.0);
        scene.add(Body::fixed(scene.rect(10.0, -7.0, 100.0, 7.0)));
        let tuning = Tuning::default().step_height(8.0).run_speed(10.0);
        let hero = scene.add_hero(dice.pick(&BUILDS), [0.0, 0.0], tuning);
        scene.hold("r", dice.between(0.2, 0.9));
        scene.hold("", 0.1);
        let spot = scene.feet(hero);
        for _ in 0..60 {
            assert!(scene.tick("").moved.touching.floor.is_some() && scene.feet(hero) == spot, "{scene:?}");
        }
        assert!(scene.tick("j").jumped.is_some());
    });
}

#[test]
fn an_actor_that_game_code_walks_under_gravity_climbs_steps() {
    for_scenes(60, |dice, mut scene| {
        scene.add_ground(0.0);
        scene.add(Body::fixed(scene.rect(20.0, -6.0, 900.0, 6.0)));
        let id = scene.add(Body::actor(scene.shape(dice.pick(&BUILDS), [0.0, 0.0], [12.0, 16.0])));
        let options = MoveOptions::walk().step_height(6.0).floor_snap(dice.pick(&[0.0, 4.0]));
        let delta = scene.turned([0.5, dice.pick(&[0.1, 3.0])]);
        for _ in 0..80 {
            scene.world.move_by(id, delta, options).unwrap();
        }
        scene.assert_at(scene.feet(id), [40.0, -6.0], 0.25);
    });
}

#[test]
fn a_slope_of_more_than_45_degrees_within_the_limit_is_run_up_at_full_speed() {
    for_scenes(30, |dice, mut scene| {
        scene.add(Body::fixed(scene.outline([
            [-50.0, 0.0],
            [20.0, 0.0],
            [320.0, -340.0],
            [320.0, 16.0],
            [-50.0, 16.0],
        ])));
        let hero = scene.add_hero(dice.pick(&BUILDS), [0.0, 0.0], Tuning::default());
        scene.hold("r", 1.0);
        scene.assert_near(scene.feet(hero).x, RUN * 0.95, 0.25);
    });
}
