//! Movers that turn.

use carom::*;

use crate::support::player::*;
use crate::support::stage::*;
use crate::support::*;

#[test]
fn a_tilting_platform_keeps_its_riders_in_their_places() {
    for one_way in [false, true] {
        let mut world = World::new();
        let deck = world.add(Body::mover(rect(-100.0, 0.0, 200.0, 8.0)).pivot([0.0, 0.0])).unwrap();
        world.set_one_way(deck, one_way).unwrap();
        let load = world.add(Body::dynamic(rect(-66.0, -12.0, 12.0, 12.0)).friction(1.0)).unwrap();
        let mut player = Player::at(&world, Tuning::default(), [60.0, 0.0]);
        for tick in 0..480 {
            player
                .world
                .set_angular_velocity(deck, 0.75 * (tick as f32 * DT * std::f32::consts::FRAC_PI_2).cos())
                .unwrap();
            player.tick("");
            let (along, tilt) = {
                let angle = player.world.body(deck).unwrap().angle();
                (Vec2::from_angle(angle), angle.tan().abs())
            };
            assert!(player.is_grounded(), "tick {tick}");
            for (body, half, seat) in [(player.hero.body(), 8.0, 60.0), (load, 6.0, -60.0)] {
                let foot = player.world.position(body).unwrap() + vec2(0.0, half + 6.0 * tilt);
                assert_near(along.perp_dot(foot), 0.0, 0.02);
                assert_near(along.dot(foot), seat, 1.0);
            }
        }
    }
}

#[test]
fn a_wheel_and_a_turntable_carry_at_their_surface_speed() {
    let mut world = World::new();
    world.add(Body::mover(Circle::new([0.0, 200.0], 200.0)).angular_velocity(0.2)).unwrap();
    let mut player = Player::new(&world, Tuning::default());
    assert!(player.hold("", 29).iter().all(|report| report.moved.touching.floor.is_some()));
    assert_near(player.feet().x, 20.0, 0.1);
    player.tick("j");
    assert_near(player.velocity().x, 40.0, 2.0);

    let mut world = world_with_gravity(0.0);
    let table = Body::mover(Circle::new([0.0, 0.0], 50.0)).sensor().carries_riders();
    world.add(table.angular_velocity(std::f32::consts::FRAC_PI_2)).unwrap();
    let cup = world.add(Body::dynamic(Circle::new([30.0, 0.0], 4.0))).unwrap();
    run(&mut world, 60);
    assert_at(world.position(cup).unwrap(), [0.0, 30.0]);
}

#[test]
fn a_flipper_throws_a_ball_with_its_surfaces_speed() {
    for (rate, arm, restitution) in
        [(60, 30.0, 0.0), (60, 60.0, 0.0), (240, 60.0, 0.0), (30, 60.0, 0.0), (60, 60.0, 0.5)]
    {
        let mut world = World::new();
        let flipper =
            world.add(Body::mover(Capsule::new([0.0, 0.0], [90.0, 0.0], 4.0)).pivot([0.0, 0.0])).unwrap();
        let ball = world.add(Body::dynamic(Circle::new([arm, -10.0], 6.0)).restitution(restitution)).unwrap();
        run(&mut world, 30);
        world.set_angular_velocity(flipper, -9.0).unwrap();
        super::play_for(&mut world, 1.0 / 30.0, rate);
        world.set_angular_velocity(flipper, 0.0).unwrap();
        let (start, velocity) = (world.position(ball).unwrap(), world.velocity(ball).unwrap());
        let (along, speed) = (Vec2::from_angle(-0.3), velocity.length());
        // One that does not bounce stays on the flipper, and slides out along it to where that is faster.
        match restitution {
            0.0 => assert!(
                (9.0 * arm..=9.0 * start.dot(along)).contains(&velocity.perp_dot(along)),
                "{velocity}"
            ),
            _ => assert_near(speed, 9.0 * arm * (1.0 + restitution), 0.04 * speed),
        }
        super::play_for(&mut world, 0.1, rate);
        assert_near(world.position(ball).unwrap().distance(start), 0.1 * speed - 4.0, 1.5);
    }
}

#[test]
fn a_turning_sensor_sees_a_speck_that_it_sweeps_past() {
    let mut world = World::new();
    let blade = Body::mover(Segment::new([0.0, 0.0], [200.0, 0.0]))
        .sensor()
        .pivot([0.0, 0.0])
        .angular_velocity(120.0);
    world.add(blade).unwrap();
    world.add(Body::actor(vec2(120.0, 133.0))).unwrap();
    run(&mut world, 1);
    assert!(matches!(world.events(), [Event::Entered { .. }, Event::Exited { .. }]));
}

#[test]
fn a_door_that_shuts_on_a_body_crushes_it_and_leaves_it_out_of_the_floor() {
    let mut world = ground();
    world.add(Body::mover(rect(-2.0, -200.0, 4.0, 200.0)).pivot([0.0, -2.0]).angular_velocity(3.0)).unwrap();
    solid(&mut world, rect(60.0, -20.0, 10.0, 20.0));
    let victim = world.add(Body::actor(rect(44.0, -16.0, 16.0, 16.0))).unwrap();
    let crushed = (0..40).any(|_| {
        run(&mut world, 1);
        world.body(victim).unwrap().is_crushed()
    });
    assert!(crushed && bounds(&world, victim).max.y <= 0.0 && bounds(&world, victim).max.x <= 60.0);
}

#[test]
fn a_new_pivot_leaves_the_outline_where_it_is() {
    let mut world = World::new();
    let door = world.add(Body::mover(rect(0.0, 0.0, 40.0, 4.0))).unwrap();
    world.set_angle(door, std::f32::consts::FRAC_PI_2).unwrap();
    world.set_pivot(door, [20.0, -18.0]).unwrap();
    assert_at(bounds(&world, door).min, [18.0, -18.0]);
    world.set_angle(door, 0.0).unwrap();
    assert_at(bounds(&world, door).max, [60.0, -16.0]);
    assert_eq!(world.raycast([59.0, -50.0], [59.0, 0.0], Filter::default()).unwrap().unwrap().body, door);
}
