//! No preferred step rate: 30 to 240 Hz agree within 1 % or 0.25 px.

use carom::{Body, Camera, Circle, Follow, Platformer, TopDown, Tuning, World, vec2};

use crate::support::random::{Dice, for_seeds};
use crate::support::rect;
use crate::support::stage::*;

/// `measure` is given the number of steps in a second, which is always a multiple of six.
fn assert_same_at_every_rate<const N: usize>(measure: impl Fn(&mut Dice, u32, f32) -> [f32; N]) {
    for_seeds(40, |seed| {
        let results = [30, 60, 144, 240].map(|rate| measure(&mut Dice::new(seed), rate, 1.0 / rate as f32));
        // A stop can be zero at every rate, if a slow turn has only just brought the character to rest.
        assert!(results.iter().flatten().any(|&value| value != 0.0), "nothing was measured");
        for index in 0..N {
            let values = results.map(|result| result[index].abs());
            let (least, most) =
                (values.into_iter().fold(f32::MAX, f32::min), values.into_iter().fold(0.0, f32::max));
            assert!(most - least <= (0.01 * most).max(0.25), "measure {index} is {values:?}");
        }
    });
}

fn flat() -> World {
    let mut world = World::new();
    solid(&mut world, rect(-5000.0, 0.0, 10_000.0, 16.0));
    world
}

#[test]
fn full_and_short_jump_heights() {
    assert_same_at_every_rate(|dice, rate, dt| {
        let tuning =
            Tuning::default().jump_height(dice.between(40.0, 160.0)).gravity(dice.between(500.0, 1500.0));
        [rate * 2, rate / 6].map(|held| {
            let mut world = flat();
            let mut hero = Platformer::spawn(&mut world, rect(0.0, -16.0, 12.0, 16.0), tuning).unwrap();
            hero.update(&mut world, keys(""), dt).unwrap();
            let height = |tick| {
                let input = keys(if tick < held { "j" } else { "" });
                -8.0 - hero.update(&mut world, input, dt).unwrap().moved.position.y
            };
            (0..rate * 2).map(height).fold(0.0, f32::max)
        })
    });
}

#[test]
fn running_and_stopping_distances() {
    assert_same_at_every_rate(|dice, rate, dt| {
        let tuning = Tuning::default().run_speed(dice.between(80.0, 400.0));
        let tuning =
            tuning.run_acceleration(dice.between(300.0, 3000.0)).ground_friction(dice.between(300.0, 3000.0));
        let (mut world, mut field) = (flat(), World::new());
        let mut hero = Platformer::spawn(&mut world, rect(0.0, -16.0, 12.0, 16.0), tuning).unwrap();
        let mut walker = TopDown::spawn(&mut field, rect(0.0, -16.0, 12.0, 16.0), tuning).unwrap();
        hero.update(&mut world, keys(""), dt).unwrap();
        let distances = ["r", "", "l", "r", ""].map(|held| {
            let travel = |_| {
                let side_on = hero.update(&mut world, keys(held), dt).unwrap().moved.delta.x;
                vec2(side_on, walker.update(&mut field, keys(held), dt).unwrap().moved.delta.x)
            };
            (0..rate).map(travel).fold(vec2(0.0, 0.0), |sum, delta| sum + delta)
        });
        std::array::from_fn::<_, 10, _>(|index| <[f32; 2]>::from(distances[index / 2])[index % 2])
    });
}

#[test]
fn dashes_and_long_falls() {
    assert_same_at_every_rate(|dice, rate, dt| {
        let tuning = Tuning::default().dash(true).dash_time(dice.between(0.08, 0.3));
        let mut world = World::new();
        let mut hero = Platformer::spawn(&mut world, Circle::new([0.0, 0.0], 6.0), tuning).unwrap();
        for _ in 0..rate * 2 {
            hero.update(&mut world, keys("rux"), dt).unwrap();
        }
        world.position(hero.body()).unwrap().into()
    });
}

#[test]
fn dynamic_bodies_with_drag_friction_and_bounces() {
    assert_same_at_every_rate(|dice, rate, dt| {
        let mut world = flat();
        let ball = |height: f32| Body::dynamic(Circle::new([0.0, -height], 4.0)).layers(2).mask(1);
        let bodies = [
            ball(2000.0).drag(dice.between(0.1, 4.0)).velocity([300.0, -100.0]),
            ball(dice.between(300.0, 400.0)).restitution(0.8),
            Body::dynamic(rect(100.0, -16.0, 16.0, 16.0))
                .friction(dice.between(0.2, 1.0))
                .velocity([250.0, 0.0]),
        ];
        let ids = bodies.map(|body| world.add(body).unwrap());
        (0..rate * 3 / 2).for_each(|_| world.step(dt).unwrap());
        let [dragged, bounced, slid] = ids.map(|id| world.position(id).unwrap());
        [dragged.x, dragged.y + 2000.0, bounced.y, slid.x - 108.0]
    });
}

#[test]
fn a_cameras_lag_behind_a_moving_target() {
    assert_same_at_every_rate(|dice, rate, dt| {
        let (mut camera, speed) = (Camera::new([640.0, 360.0]).unwrap(), dice.between(50.0, 900.0));
        camera.set_follow(Follow::lag(dice.between(0.02, 0.5))).unwrap();
        camera.jump_to([0.0, 0.0]).unwrap();
        (1..=rate).for_each(|tick| camera.update([speed * dt * tick as f32, 0.0], dt).unwrap());
        [speed - camera.center().x]
    });
}
