//! Bumpers, and the mixing of restitution.

use carom::*;

use crate::support::player::*;
use crate::support::stage::*;
use crate::support::*;

/// The speed at which a ball leaves a wall that it met at 100.
fn rebound(ball: impl Fn(Body) -> Body, wall: Body) -> f32 {
    let mut world = world_with_gravity(0.0);
    world.add(wall).unwrap();
    let ball = world.add(ball(Body::dynamic(Circle::new([0.0, 0.0], 4.0)).velocity([100.0, 0.0]))).unwrap();
    run(&mut world, 30);
    -world.velocity(ball).unwrap().x
}

fn wall() -> Rect {
    rect(20.0, -50.0, 10.0, 100.0)
}

#[test]
fn a_bumper_adds_its_speed_to_the_bounce() {
    for body in [Body::fixed(wall()), Body::mover(wall()), Body::actor(wall())] {
        assert_near(rebound(|ball| ball.restitution(0.5), body.clone().bumper(200.0)), 250.0, 0.01);
        assert_near(rebound(|ball| ball, body.bumper(200.0)), 200.0, 0.01);
    }
    let coming = Body::mover(wall()).velocity([-50.0, 0.0]).bumper(200.0);
    assert_near(rebound(|ball| ball.velocity(Vec2::ZERO), coming), 250.0, 0.01);
}

#[test]
fn the_later_rule_of_mixing_counts() {
    let rules = [(Mix::Max, 80.0), (Mix::Average, 65.0), (Mix::Multiply, 40.0), (Mix::Min, 50.0)];
    for (first, (own, _)) in rules.into_iter().enumerate() {
        for (second, (other, _)) in rules.into_iter().enumerate() {
            for body in [Body::fixed(wall()), Body::dynamic(wall()).mass(1e6)] {
                let found = rebound(
                    |ball| ball.restitution(0.8).restitution_mix(own),
                    body.restitution(0.5).restitution_mix(other),
                );
                assert_near(found, rules[first.max(second)].1, 0.01);
            }
        }
    }
}

#[test]
fn a_bumper_throws_characters_and_stacks() {
    let mut world = ground_to(20.0);
    let pad = world.add(Body::fixed(rect(20.0, 0.0, 400.0, 16.0)).bumper(600.0)).unwrap();
    let stack = [-8.0, -16.0].map(|top| world.add(Body::dynamic(rect(400.0, top, 8.0, 8.0))).unwrap());
    let mut player = Player::new(&world, Tuning::default());
    player.hold_until("r", |player| player.velocity().y < 0.0);
    assert!(player.world.position(stack[1]).unwrap().y < -30.0);
    assert_near(peak(&[player.hold("j", 2), player.hold("", 60)].concat()), 200.0, 0.1);
    player.world.set_bumper(pad, 0.0).unwrap();
    player.hold_until("", Player::is_grounded);

    let mut world = world_with_gravity(0.0);
    world.add(Body::fixed(wall()).bumper(400.0)).unwrap();
    let mut hero = TopDown::spawn(&mut world, Circle::new([0.0, 0.0], 6.0), Tuning::default()).unwrap();
    while hero.update(&mut world, keys("r"), DT).unwrap().moved.hits().is_empty() {}
    assert_at(hero.velocity(), [-400.0, 0.0]);
}
