//! A platformer with something on its head.

use carom::{Body, Tuning};

use crate::support::player::JUMP;
use crate::support::scene::{BUILDS, Build, for_scenes};

#[test]
fn a_light_load_does_not_change_a_jump() {
    for_scenes(120, |dice, mut scene| {
        scene.add_ground(0.0);
        let hero = scene.add_hero(dice.pick(&BUILDS), [0.0, 0.0], Tuning::default());
        let (build, size) = dice.pick(&[(Build::Circle, 10.0), (Build::Box, 8.0), (Build::Hexagon, 20.0)]);
        scene
            .add(Body::dynamic(scene.shape(build, [0.0, -16.0], [size, size])).mass(dice.pick(&[0.01, 1.0])));
        scene.hold("", dice.pick(&[0.0, 0.1, 0.5]));
        let height = scene.rise_of(hero, "j", 1.0);
        scene.assert_near(height, JUMP, 0.25);
    });
}

#[test]
fn a_jump_lifts_a_stack_or_a_friend_and_brings_it_down_again() {
    for_scenes(40, |dice, mut scene| {
        scene.add_ground(0.0);
        let hero = scene.add_hero(Build::Box, [0.0, 0.0], Tuning::default());
        let add = |level: usize| match [0.0, -16.0 * level as f32] {
            feet if dice.chance(0.4) => scene.add_hero(Build::Box, feet, Tuning::default()),
            feet => scene.add_crate(feet, 16.0, 0.1),
        };
        let top = (1..=3).map(add).last().unwrap();
        scene.hold("", 0.5);
        let height = scene.rise_of(hero, "j", 1.2);
        scene.assert_near(height, JUMP, 0.25);
        scene.assert_at(scene.feet(top), [0.0, -48.0], 0.05);
    });
}

#[test]
fn a_heavy_load_divides_a_jump_by_its_mass() {
    for_scenes(60, |dice, mut scene| {
        scene.add_ground(0.0);
        let (hero, mass) =
            (scene.add_hero(Build::Box, [0.0, 0.0], Tuning::default()), dice.pick(&[2.0, 10.0, 1000.0]));
        // One that floats is met part of the way up.
        let gap = dice.pick(&[0.0, 20.0]);
        let load = Body::dynamic(scene.shape(Build::Box, [0.0, -16.0 - gap], [16.0, 16.0])).mass(mass);
        scene.add(load.gravity_scale(if gap > 0.0 { 0.0 } else { 1.0 }));
        scene.hold("", 0.5);
        let height = scene.rise_of(hero, "j", 1.0);
        scene.assert_near(height, gap + (JUMP - gap) / mass, 0.25);
    });
}

#[test]
fn a_load_that_meets_a_ceiling_ends_the_jump() {
    for_scenes(30, |dice, mut scene| {
        scene.add_ground(0.0);
        scene.add(Body::fixed(scene.rect(-50.0, -60.0, 100.0, 16.0)));
        let hero = scene.add_hero(dice.pick(&BUILDS), [0.0, 0.0], Tuning::default().corner_correction(0.0));
        scene.add_crate([0.0, -16.0], 8.0, 0.5);
        let height = scene.rise_of(hero, "j", 1.0);
        scene.assert_near(height, 20.0, 0.02);
    });
}

#[test]
fn a_load_stays_on_a_character_that_a_belt_carries_even_through_a_jump() {
    for_scenes(40, |dice, mut scene| {
        scene.add_ground(60.0);
        let hero = scene.add_hero(Build::Box, [0.0, 0.0], Tuning::default());
        let build = dice.pick(&[Build::Box, Build::Circle]);
        let load = scene.add(Body::dynamic(scene.shape(build, [0.0, -16.0], [8.0, 8.0])));
        scene.hold("", 1.0);
        scene.hold("j", 1.0);
        scene.assert_at(scene.feet(hero), [120.0, 0.0], 0.3);
        scene.assert_at(scene.feet(load) - scene.feet(hero), [0.0, -16.0], 0.05);
    });
}

#[test]
fn a_character_walks_out_from_under_any_load() {
    for_scenes(20, |dice, mut scene| {
        scene.add_ground(0.0);
        let hero = scene.add_hero(dice.pick(&BUILDS), [0.0, 0.0], Tuning::default());
        let load = scene.add_crate([0.0, -16.0], 16.0, dice.pick(&[0.1, 1000.0]));
        scene.hold("r", 1.0);
        assert!(scene.feet(hero).x > 120.0 && scene.feet(load).y > -0.02, "{scene:?}");
    });
}

#[test]
fn a_fall_on_an_elastic_ball_throws_nobody_back_up() {
    for_scenes(200, |dice, mut scene| {
        scene.add_ground(0.0);
        let (drop, size) = (dice.between(20.0, 200.0), dice.pick(&[6.0, 12.0, 20.0]));
        let ball = scene.shape(Build::Circle, [0.0, -dice.pick(&[0.0, 1.0, 10.0])], [size, size]);
        scene.add(Body::dynamic(ball).restitution(1.0).friction(0.0));
        let hero = scene.add_hero(Build::Box, [0.0, -30.0 - drop], Tuning::default());
        let height = scene.rise_of(hero, "", 3.0);
        scene.assert_near(height, 0.0, 0.25);
    });
}
