//! Tethers.

use carom::*;

use crate::support::player::*;
use crate::support::stage::*;
use crate::support::*;

#[test]
fn a_pendulum_gains_no_energy_and_loses_none() {
    for (rate, length, angle) in [(60, 100.0, 0.0), (30, 24.0, 0.3), (240, 300.0, 1.0)] {
        let (mut world, start) = (World::new(), Vec2::from_angle(angle) * length);
        let bob = world.add(Body::dynamic(Circle::new(start, 4.0))).unwrap();
        world.tether(bob, [0.0, 0.0], length).unwrap();
        let mut highest = f32::MAX;
        for tick in 0..60 * rate {
            world.step(1.0 / rate as f32).unwrap();
            let at = world.position(bob).unwrap();
            assert!(at.length() <= length + 0.01 && at.y >= start.y - 0.01, "{at} at tick {tick}, {rate} Hz");
            highest = if tick > 50 * rate { highest.min(at.y) } else { highest };
        }
        assert_near(highest, start.y, 0.25);
    }
}

#[test]
fn a_swing_does_not_depend_on_the_step_rate() {
    super::same_at_every_rate(|rate| {
        let mut world = World::new();
        let bob = world.add(Body::dynamic(Circle::new([80.0, 60.0], 4.0)).mask(0)).unwrap();
        let mut hero =
            Platformer::spawn(&mut world, Circle::new([80.0, 60.0], 4.0), Tuning::default()).unwrap();
        [bob, hero.body()].into_iter().for_each(|body| world.tether(body, [0.0, 0.0], 100.0).unwrap());
        for _ in 0..rate * 3 / 2 {
            hero.update(&mut world, Input::default(), 1.0 / rate as f32).unwrap();
            world.step(1.0 / rate as f32).unwrap();
        }
        vec![world.position(bob).unwrap(), world.position(hero.body()).unwrap()]
    });
}

#[test]
fn a_chain_keeps_its_length_and_gains_no_energy() {
    for last_mass in [1.0, 20.0] {
        let mut world = World::new();
        let mut links: Vec<BodyId> = Vec::new();
        for link in 1..=8_u8 {
            let body = Body::dynamic(Circle::new([16.0 * f32::from(link), 0.0], 2.0)).mask(0);
            let body = world.add(body.mass(if link == 8 { last_mass } else { 1.0 })).unwrap();
            world
                .tether(body, links.last().map_or(Vec2::ZERO.into(), |&last| Anchor::from(last)), 16.0)
                .unwrap();
            links.push(body);
        }
        for tick in 0..600 {
            run(&mut world, 1);
            let energy =
                |body: BodyRef| body.mass() * (body.velocity().length_squared() / 1800.0 - body.position().y);
            let height = world.bodies().map(energy).sum::<f32>() / (7.0 + last_mass);
            assert!(height <= 0.25, "{height} px too much at tick {tick}");
            world
                .bodies()
                .for_each(|body| assert!(body.tether().unwrap().point.distance(body.position()) <= 16.01));
        }
    }
}

#[test]
fn a_hanging_body_is_still_even_under_a_load_and_falls_when_released() {
    let mut world = World::new();
    let tray = world.add(Body::dynamic(Rect::from_center([0.0, 100.0], [40.0, 8.0]))).unwrap();
    world.tether(tray, [0.0, 0.0], 100.0).unwrap();
    run(&mut world, 120);
    assert_eq!(world.position(tray).unwrap(), vec2(0.0, 100.0));
    let load = world.add(Body::dynamic(Rect::from_center([0.0, 92.0], [8.0, 8.0])).mass(5.0)).unwrap();
    run(&mut world, 120);
    assert_at(world.position(tray).unwrap(), [0.0, 100.0]);
    assert_near(world.position(load).unwrap().y, 92.0, 0.05);
    world.untether(tray).unwrap();
    run(&mut world, 30);
    assert_near(world.position(tray).unwrap().y, 212.5, 10.0);
}

#[test]
fn two_bodies_on_a_rope_keep_their_momentum() {
    let mut world = world_with_gravity(0.0);
    let light = world.add(Body::dynamic(Circle::new([20.0, 0.0], 4.0)).velocity([400.0, 0.0])).unwrap();
    let heavy = world.add(Body::dynamic(Circle::new([0.0, 0.0], 4.0)).mass(3.0)).unwrap();
    world.tether(heavy, light, 50.0).unwrap();
    run(&mut world, 60);
    assert_at(world.velocity(heavy).unwrap(), [100.0, 0.0]);
    assert_at(world.position(heavy).unwrap(), [92.5, 0.0]);
}

#[test]
fn reeling_in_lifts_without_flinging_and_never_through_a_wall() {
    for body in [Body::dynamic(Circle::new([0.0, 100.0], 4.0)), Body::actor(Circle::new([0.0, 100.0], 4.0))] {
        let mut world = World::new();
        solid(&mut world, Segment::new([-50.0, 30.0], [50.0, 30.0]));
        let bob = world.add(body).unwrap();
        world.tether(bob, [0.0, 0.0], 100.0).unwrap();
        for (length, depth) in [(60.0, 60.0), (0.0, 34.0)] {
            world.set_tether_length(bob, length).unwrap();
            for _ in 0..20 {
                run(&mut world, 1);
                assert_at(world.position(bob).unwrap(), [0.0, depth]);
            }
        }
    }
}

#[test]
fn a_mover_and_a_character_tow_at_their_speed() {
    let mut player = Player::new(&ground(), Tuning::default());
    let crane =
        player.world.add(Body::mover(Circle::new([-500.0, -100.0], 4.0)).velocity([0.0, -60.0])).unwrap();
    let [hook, sled] = [-500.0, -40.0]
        .map(|x| player.world.add(Body::dynamic(Rect::from_center([x, -8.0], [16.0, 16.0]))).unwrap());
    player.world.tether(hook, crane, 92.0).unwrap();
    player.world.tether(sled, player.hero.body(), 50.0).unwrap();
    player.hold("r", 60);
    assert_at(player.world.velocity(hook).unwrap(), [0.0, -60.0]);
    assert_at(player.world.position(hook).unwrap(), [-500.0, -68.0]);
    assert_near(player.world.velocity(sled).unwrap().x, RUN, 4.0);
    assert_near(player.feet().x - player.world.position(sled).unwrap().x, 50.0, 0.01);
}

fn swinging() -> Player {
    let mut player = Player::at(&World::new(), Tuning::default().fall_gravity(2.0), [-160.0, 8.0]);
    player.hero.reset();
    player.world.set_position(player.hero.body(), [-160.0, 0.0]).unwrap();
    player.world.tether(player.hero.body(), [0.0, 0.0], 160.0).unwrap();
    player
}

#[test]
fn a_character_swings_to_its_own_height_and_keeps_its_speed_on_letting_go() {
    let mut player = swinging();
    assert_near(peak(&player.hold("", 1200)[600..]) + 8.0, 0.0, 0.25);
    for held in ["", "r"] {
        let mut player = swinging();
        player.hold_until("", |player| player.feet().x > 40.0);
        let speed = player.velocity();
        assert!(player.hero.is_swinging() && speed.x > 450.0);
        player.world.untether(player.hero.body()).unwrap();
        player.hold(held, 6);
        assert_at(player.velocity(), speed + vec2(0.0, 90.0));
    }
}

#[test]
fn the_buttons_pump_a_swing_and_on_the_ground_a_rope_is_a_leash() {
    let mut player = Player::at(&World::new(), Tuning::default(), [0.0, 108.0]);
    player.world.tether(player.hero.body(), [0.0, 0.0], 100.0).unwrap();
    let reports: Vec<_> =
        (0..240).map(|_| player.tick(if player.velocity().x < 0.0 { "l" } else { "r" })).collect();
    assert!(peak(&reports) > -60.0);

    let mut player = Player::new(&ground(), Tuning::default());
    player.world.tether(player.hero.body(), [0.0, -68.0], 100.0).unwrap();
    assert!(player.hold("r", 90).iter().all(|report| report.moved.touching.floor.is_some()));
    assert_at(player.feet(), [80.0, 0.0]);

    let mut world = world_with_gravity(0.0);
    let mut dog = TopDown::spawn(&mut world, Circle::new([0.0, 0.0], 6.0), Tuning::default()).unwrap();
    world.tether(dog.body(), [0.0, 0.0], 50.0).unwrap();
    (0..60).for_each(|_| _ = dog.update(&mut world, keys("l"), DT).unwrap());
    assert_at(world.position(dog.body()).unwrap(), [-50.0, 0.0]);
}

#[test]
fn a_character_swings_on_a_chain_as_on_one_rope() {
    for links in [1, 6] {
        let (mut world, each) = (World::new(), 120.0 / (links + 1) as f32);
        let mut last = world.add(Body::fixed(Vec2::ZERO).mask(0)).unwrap();
        for link in 1..=links {
            let next = world.add(Body::dynamic(Circle::new([each * link as f32, 0.0], 2.0)).mask(0)).unwrap();
            world.tether(next, last, each).unwrap();
            last = next;
        }
        let mut hero =
            Platformer::spawn(&mut world, Circle::new([120.0, 0.0], 6.0), Tuning::default()).unwrap();
        world.tether(hero.body(), last, each).unwrap();
        let mut leftmost = 0.0_f32;
        for tick in 0..600 {
            hero.update(&mut world, Input::default(), DT).unwrap();
            world.step(DT).unwrap();
            let [at, end] = [hero.body(), last].map(|body| world.position(body).unwrap());
            assert!(at.length() < 120.01 && at.y > -0.25, "{at} at tick {tick}");
            assert!(at.distance(end) < each + 1.0, "{} from the last of {links} at {tick}", at.distance(end));
            leftmost = leftmost.min(at.x);
        }
        assert!(hero.is_swinging() && leftmost < -119.0);
    }
}

#[test]
fn a_snagged_crate_holds_a_character_up() {
    let mut world = World::new();
    solid(&mut world, rect(-50.0, 0.0, 100.0, 8.0));
    let hook = world.add(Body::dynamic(rect(-4.0, -8.0, 8.0, 8.0))).unwrap();
    let mut hero = Platformer::spawn(&mut world, Circle::new([0.0, 40.0], 6.0), Tuning::default()).unwrap();
    world.tether(hero.body(), hook, 80.0).unwrap();
    for _ in 0..120 {
        hero.update(&mut world, Input::default(), DT).unwrap();
        world.step(DT).unwrap();
    }
    assert_at(world.position(hero.body()).unwrap(), [0.0, 76.0]);
    assert!(hero.is_swinging() && hero.velocity().length() < 0.01);
}
