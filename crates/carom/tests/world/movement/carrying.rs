//! What stands on a carried body is carried, and what leaves one keeps its speed.

use carom::{Body, Circle, Event, Response, TopDown, Tuning, vec2};

use crate::support::player::JUMP;
use crate::support::random::{Dice, for_seeds};
use crate::support::scene::{BUILDS, Build, Scene, for_scenes};

#[test]
fn a_character_rides_a_crate_on_a_belt_and_jumps_with_it() {
    for_scenes(40, |dice, mut scene| {
        scene.add_ground(60.0);
        let id = scene.add_crate([0.0, 0.0], 16.0, dice.pick(&[0.05, 1.0, 100.0]));
        let hero = scene.add_hero(dice.pick(&BUILDS), [0.0, -16.0], Tuning::default());
        scene.hold("", 1.0);
        scene.assert_at(scene.feet(id), [56.0, 0.0], 0.25);
        scene.assert_at(scene.feet(hero) - scene.feet(id), [0.0, -16.0], 0.02);
        scene.hold("j", 1.0);
        scene.assert_at(scene.feet(hero) - scene.feet(id), [0.0, -16.0], 60.0 / scene.rate + 0.1);
    });
}

/// Lifts a raft at 100 px/s².
fn lift(scene: &mut Scene, raft: carom::BodyId, held: &str, seconds: f32) {
    let force = scene.turned([0.0, -1000.0 * scene.world.body(raft).unwrap().mass()]);
    for _ in 0..scene.ticks(seconds) {
        scene.world.apply_force(raft, force).unwrap();
        scene.tick(held);
    }
}

#[test]
fn a_raft_rises_with_characters_on_it_as_it_does_empty() {
    for_scenes(40, |dice, mut scene| {
        scene.add_ground(0.0);
        let raft =
            scene.add(Body::dynamic(scene.rect(-32.0, -8.0, 64.0, 8.0)).mass(dice.pick(&[1.0, 100.0])));
        let riders =
            [0.0, 20.0].map(|x| (scene.add_hero(dice.pick(&BUILDS), [x, -8.0], Tuning::default()), x));
        scene.hold("", dice.pick(&[0.0, 0.5]));
        lift(&mut scene, raft, "", 1.0);
        scene.assert_at(scene.feet(raft), [0.0, -50.0], 0.25);
        lift(&mut scene, raft, "j", 1.0);
        scene.assert_at(scene.feet(raft), [0.0, -200.0], 0.5);
        for (id, x) in riders {
            scene.assert_at(scene.feet(id) - scene.feet(raft), [x, -8.0], 0.02);
        }
    });
}

#[test]
fn a_rider_that_meets_a_ceiling_stops_its_raft() {
    for_scenes(30, |dice, mut scene| {
        scene.add(Body::fixed(scene.rect(-100.0, -60.0, 200.0, 16.0)));
        let raft = scene.add(Body::dynamic(scene.rect(-32.0, -8.0, 64.0, 8.0)).mass(100.0));
        let riders =
            [0.0, 20.0].map(|x| (scene.add_hero(dice.pick(&BUILDS), [x, -8.0], Tuning::default()), x));
        lift(&mut scene, raft, "", 2.0);
        scene.assert_at(scene.feet(raft), [0.0, -20.0], 0.02);
        riders.into_iter().for_each(|(id, x)| scene.assert_at(scene.feet(id), [x, -28.0], 0.02));
    });
}

#[test]
fn a_ball_that_is_thrown_at_a_hovering_actor_does_not_take_it_along() {
    for_scenes(60, |dice, mut scene| {
        let actor = scene.add(Body::actor(scene.rect(-8.0, -60.0, 16.0, 16.0)));
        let ball = scene.add(Body::dynamic(Circle::new(scene.point([0.0, 0.0]), 4.0)).mass(5.0));
        scene.set_velocity(ball, [0.0, -dice.between(300.0, 900.0)]);
        let start = scene.feet(actor);
        scene.hold("", 1.0);
        assert_eq!(scene.feet(actor), start);
    });
}

#[test]
fn a_jump_from_a_crate_on_a_lift_keeps_the_lifts_speed() {
    for_scenes(20, |_, mut scene| {
        let mover = scene.add(Body::mover(scene.rect(-50.0, 0.0, 100.0, 8.0)));
        scene.add_crate([0.0, 0.0], 16.0, 1.0);
        let hero = scene.add_hero(Build::Box, [0.0, -16.0], Tuning::default());
        scene.set_velocity(mover, [60.0, 0.0]);
        scene.hold("", 0.5);
        let height = scene.rise_of(hero, "j", 1.0);
        scene.assert_near(height, JUMP, 0.25);
        scene.assert_at(scene.feet(hero) - scene.feet(mover), [0.0, -24.0], 60.0 / scene.rate + 0.1);
    });
}

#[test]
fn a_fast_lift_that_stops_throws_its_load() {
    for_scenes(60, |dice, mut scene| {
        let mover = scene.add(Body::mover(scene.rect(-50.0, 0.0, 100.0, 8.0)));
        let mut top = scene.add(Body::dynamic(scene.shape(dice.pick(&BUILDS), [0.0, 0.0], [16.0, 16.0])));
        if dice.chance(0.3) {
            top = scene.add_crate([0.0, -16.0], 16.0, 1.0);
        }
        scene.hold("", dice.pick(&[0.0, 0.5]));
        let speed = dice.pick(&[150.0, 400.0, 900.0]);
        scene.set_velocity(mover, [0.0, -speed]);
        scene.hold("", 3.0 / scene.rate);
        scene.set_velocity(mover, [0.0, dice.pick(&[0.0, 100.0])]);
        let (height, expected) = (scene.rise_of(top, "", 1.1), speed * speed / 1800.0);
        scene.assert_near(height, expected, 0.25_f32.max(0.01 * expected));
    });
}

#[test]
fn a_body_that_is_tossed_up_on_a_mover_lands_on_the_same_spot() {
    for_scenes(80, |dice, mut scene| {
        let mover = scene.add(Body::mover(scene.rect(-50.0, 0.0, 100.0, 8.0)));
        let base = if dice.chance(0.3) { -16.0 } else { 0.0 };
        if base < 0.0 {
            scene.add_crate([0.0, 0.0], 16.0, 1.0);
        }
        let id = scene.add(Body::dynamic(scene.shape(dice.pick(&BUILDS), [0.0, base], [12.0, 12.0])));
        scene.set_velocity(mover, [dice.pick(&[30.0, 200.0, -500.0]), dice.pick(&[0.0, 0.0, -80.0, 80.0])]);
        scene.hold("", 0.3);
        let spot = scene.feet(id) - scene.feet(mover);
        scene.world.apply_impulse(id, scene.turned([0.0, -dice.between(50.0, 300.0)])).unwrap();
        for _ in 0..scene.ticks(1.2) {
            scene.tick("");
            scene.assert_near((scene.feet(id) - scene.feet(mover)).x, spot.x, 0.25);
        }
        scene.assert_at(scene.feet(id) - scene.feet(mover), spot, 0.25);
    });
}

#[test]
fn seen_from_above_a_mover_that_slides_past_drags_nothing() {
    for_seeds(40, |seed| {
        let mut dice = Dice::new(seed);
        let gravity = dice.pick(&[0.0, 0.0, 900.0]);
        let mut scene = Scene::with_gravity(&mut dice, gravity);
        let shape = scene.shape(dice.pick(&BUILDS), [0.0, 0.0], [16.0, 16.0]);
        let mut hero = TopDown::spawn(&mut scene.world, shape, Tuning::default()).unwrap();
        let mut ids = vec![hero.body()];
        if gravity == 0.0 {
            ids.push(scene.add(Body::actor(scene.rect(30.0, -16.0, 16.0, 16.0))));
            ids.push(scene.add(Body::dynamic(scene.rect(60.0, -16.0, 16.0, 16.0))));
        }
        let mover = scene.add(Body::mover(scene.rect(-300.0, dice.pick(&[0.0, -32.0]), 600.0, 16.0)));
        scene.set_velocity(mover, [120.0, 0.0]);
        let starts: Vec<_> = ids.iter().map(|&id| scene.feet(id)).collect();
        for _ in 0..scene.ticks(1.0) {
            hero.update(&mut scene.world, carom::Input::default(), 1.0 / scene.rate).unwrap();
            scene.tick("");
        }
        ids.into_iter().zip(starts).for_each(|(id, start)| scene.assert_at(scene.feet(id), start, 0.01));
    });
}

#[test]
fn an_actor_that_the_game_pulls_down_rides_in_a_world_with_no_gravity() {
    for velocity in [[60.0, 0.0], [0.0, 100.0], [-40.0, -100.0]] {
        let mut world = carom::World::with_settings(carom::Settings::default().gravity([0.0, 0.0])).unwrap();
        let lift = world.add(Body::mover(carom::Rect::from_corner([-50.0, 0.0], [100.0, 8.0]))).unwrap();
        let actor = world.add(Body::actor(carom::Rect::from_corner([-6.0, -16.0], [12.0, 16.0]))).unwrap();
        world.set_velocity(lift, velocity).unwrap();
        for _ in 0..60 {
            // One axis at a time, as tutorials do it.
            for delta in [[0.0, 0.25], [0.0, 0.0]] {
                world.move_by(actor, delta, carom::Response::Slide).unwrap();
            }
            world.step(1.0 / 60.0).unwrap();
            let seat = world.position(actor).unwrap() - world.position(lift).unwrap();
            assert!(seat.distance(carom::vec2(0.0, -12.0)) < 0.01, "{seat:?} at {velocity:?}");
        }
    }
}

#[test]
fn a_platformer_with_gravity_of_its_own_rides_in_a_world_with_none() {
    let mut scene = Scene::with_gravity(&mut Dice::new(0), 0.0);
    let mover = scene.add(Body::mover(scene.rect(-50.0, 0.0, 100.0, 8.0)));
    let hero = scene.add_hero(Build::Box, [0.0, 0.0], Tuning::default().gravity(900.0));
    scene.set_velocity(mover, [60.0, 30.0]);
    scene.hold("", 1.0);
    scene.assert_at(scene.feet(hero), [60.0, 30.0], 0.25);
}

#[test]
fn a_moving_ladder_carries_its_climber() {
    for_scenes(40, |dice, mut scene| {
        let pieces = dice.pick(&[1, 4]);
        let (height, velocity) =
            (200.0 / pieces as f32, vec2(dice.pick(&[30.0, -200.0]), dice.pick(&[0.0, -40.0, 70.0])));
        let mut ladder = Vec::new();
        for piece in 0..pieces {
            let body = Body::mover(scene.rect(-8.0, height * piece as f32 - 180.0, 16.0, height)).ladder();
            ladder.push(scene.add(body.velocity(scene.turned(velocity))));
        }
        let hero = scene.add_hero(dice.pick(&BUILDS), [0.0, 0.0], Tuning::default().climb_speed(60.0));
        let offset = |scene: &Scene| scene.feet(hero) - scene.feet(ladder[pieces - 1]);
        scene.hold("u", 1.0);
        scene.hold("", 0.5);
        assert!(scene.heroes[0].is_climbing());
        scene.assert_at(offset(&scene), [0.0, -80.0], 0.25);
        let mut jumper = scene.clone();
        jumper.hold("j", 0.3);
        jumper.assert_near(offset(&jumper).x, 0.0, 0.25);
        scene.hold("u", 2.5);
        assert!(scene.heroes[0].is_grounded());
        scene.assert_at(scene.feet(hero) - scene.feet(ladder[0]), [0.0, -height], 0.25);
    });
}

#[test]
fn a_body_with_a_load_is_freed_when_the_movers_that_squeezed_it_part() {
    for_scenes(80, |dice, mut scene| {
        let lower = scene.add(Body::mover(scene.rect(-50.0, 0.0, 100.0, 32.0)));
        let upper = scene.add(Body::mover(scene.rect(-50.0, -66.0, 100.0, 32.0)));
        let actor_below = dice.chance(0.7);
        let stack = [0.0, -16.0].map(|y| {
            let shape = scene.shape(Build::Box, [0.0, y], [16.0, 16.0]);
            scene.add(if (y == 0.0) == actor_below { Body::actor(shape) } else { Body::dynamic(shape) })
        });
        let (speed, falls) = (dice.pick(&[10.0, 30.0]), dice.pick(&[0.0, 1.0]));
        for (sign, seconds) in [(1.0, 0.2 + 1.0 / speed), (-1.0, 1.0), (0.0, 0.5)] {
            scene.set_velocity(lower, [0.0, -speed * sign]);
            scene.set_velocity(upper, [0.0, speed * sign * falls]);
            scene.hold("", seconds);
        }
        assert!(scene.events.iter().any(|event| matches!(event, Event::Crushed { .. })), "{scene:?}");
        assert!(stack.iter().all(|&id| !scene.world.body(id).unwrap().is_crushed()), "{scene:?}");
        scene.assert_near(scene.feet(stack[0]).y - scene.feet(lower).y, -32.0, 0.02);
    });
}

#[test]
fn a_shot_leaves_its_shooter_from_anywhere_inside() {
    for_scenes(100, |dice, mut scene| {
        scene.add_ground(0.0);
        let hero = scene.add_hero(dice.pick(&BUILDS), [0.0, 0.0], Tuning::default());
        let start = vec2(dice.pick(&[0.0, -0.1, -3.0, 2.0]), dice.pick(&[-8.0, -8.1, -6.0]));
        let shape =
            scene.shape(dice.pick(&[Build::Circle, Build::Box]), [start.x, start.y + 2.0], [4.0, 4.0]);
        let shot = scene.add(Body::dynamic(shape).bullet().gravity_scale(0.0));
        let velocity = vec2(dice.pick(&[400.0, 40.0, -400.0]), dice.pick(&[0.0, -100.0]));
        scene.set_velocity(shot, velocity);
        scene.hold("", 0.5);
        scene.assert_at(scene.feet(shot), start + vec2(0.0, 2.0) + velocity * 0.5, 0.25);
        scene.assert_at(scene.feet(hero), [0.0, 0.0], 0.01);
        assert!(scene.world.move_by(hero, [0.0, 0.0], Response::Slide).unwrap().overlapped().is_empty());
    });
}
