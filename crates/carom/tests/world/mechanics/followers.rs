//! Sensors that follow a body, and ignored pairs.

use carom::*;

use crate::support::player::*;
use crate::support::stage::*;
use crate::support::*;

fn entered(world: &World) -> Vec<(BodyId, BodyId)> {
    let pair = |event: &Event| {
        if let Event::Entered { sensor, body, .. } = *event { Some((sensor, body)) } else { None }
    };
    world.events().iter().filter_map(pair).collect()
}

fn hit_box(world: &mut World, leader: BodyId) -> BodyId {
    let sensor = world.add(Body::actor(rect(0.0, 0.0, 4.0, 4.0)).sensor()).unwrap();
    world.attach(sensor, leader, [0.0, -20.0]).unwrap();
    sensor
}

#[test]
fn a_follower_is_in_place_after_every_call_and_senses_all_along_the_way() {
    let shape = rect(-4.0, -4.0, 8.0, 8.0);
    for body in [
        Body::actor(shape),
        Body::mover(shape).velocity([6000.0, 0.0]),
        Body::dynamic(shape).velocity([6000.0, 0.0]),
    ] {
        let mut world = world_with_gravity(0.0);
        let (coin, leader) = (solid(&mut world, Circle::new([50.0, -20.0], 1.0)), world.add(body).unwrap());
        let sensor = hit_box(&mut world, leader);
        let in_place = |world: &World| {
            assert_at(world.position(sensor).unwrap() - world.position(leader).unwrap(), [0.0, -20.0])
        };
        in_place(&world);
        if world.body(leader).unwrap().kind() == BodyKind::Actor {
            world.move_by(leader, [100.0, 0.0], Response::Slide).unwrap();
            in_place(&world);
        }
        world.step(DT).unwrap();
        in_place(&world);
        assert_eq!(entered(&world), [(sensor, coin)]);
        world.set_positions([(leader, [-300.0, 0.0])]).unwrap();
        in_place(&world);
        world.step(DT).unwrap();
        assert_eq!(entered(&world), [], "a teleport crosses nothing");
    }
}

#[test]
fn a_flip_mirrors_the_offset_and_the_shape_and_the_leader_is_not_sensed() {
    let mut world = World::new();
    let hero = world.add(Body::actor(rect(-6.0, -8.0, 12.0, 16.0))).unwrap();
    let cone = Polygon::new([[0.0, 0.0], [40.0, -10.0], [40.0, 10.0]]).unwrap();
    let sensor = world.add(Body::actor(cone).sensor()).unwrap();
    world.attach(sensor, hero, [20.0, 0.0]).unwrap();
    for (flipped, side) in [(false, 1.0), (true, -1.0), (true, -1.0), (false, 1.0)] {
        world.set_flipped(sensor, flipped).unwrap();
        let shape = world.body(sensor).unwrap().shapes().next().unwrap();
        assert!(contains(shape, [38.0 * side, 9.0]) && !contains(shape, [2.0 * side, 9.0]));
        world.step(DT).unwrap();
        assert_eq!(entered(&world), []);
    }
    world.detach(sensor).unwrap();
    world.step(DT).unwrap();
    assert_eq!(entered(&world), [(sensor, hero)]);
}

#[test]
fn links_end_with_a_body_and_do_not_pass_to_the_next_in_its_slot() {
    let mut world = World::new();
    let leader = world.add(Body::actor(rect(0.0, 0.0, 8.0, 8.0))).unwrap();
    let (sensor, wall) = (hit_box(&mut world, leader), solid(&mut world, rect(20.0, 0.0, 8.0, 8.0)));
    world.ignore_pair(leader, wall, true).unwrap();
    world.tether(sensor, leader, 30.0).unwrap();
    world.retain(|body| body.id() != leader);
    let next = world.add(Body::actor(rect(0.0, 0.0, 8.0, 8.0))).unwrap();
    assert_at(world.move_by(next, [100.0, 0.0], Response::Slide).unwrap().delta, [12.0, 0.0]);
    let sensor = world.body(sensor).unwrap();
    assert_eq!((sensor.position(), sensor.leader(), sensor.tether()), (vec2(4.0, -16.0), None, None));
}

#[test]
fn an_ignored_pair_passes_through_and_others_do_not() {
    let shape = rect(40.0, -20.0, 8.0, 40.0);
    for target in [Body::fixed(shape), Body::mover(shape), Body::actor(shape), Body::dynamic(shape).mass(1e6)]
    {
        for (speed, restitution) in [(60.0, 0.0), (60.0, 1.0), (6000.0, 0.5)] {
            let mut world = world_with_gravity(0.0);
            let target = world.add(target.clone()).unwrap();
            let shot = |y: f32| {
                Body::dynamic(Circle::new([0.0, y], 2.0))
                    .velocity([speed, 0.0])
                    .restitution(restitution)
                    .bullet()
            };
            let [own, foreign] = [-10.0, 10.0].map(|y| world.add(shot(y)).unwrap());
            world.ignore_pair(own, target, true).unwrap();
            run(&mut world, 60);
            assert_near(world.position(own).unwrap().x, speed, 0.01);
            assert!(world.position(foreign).unwrap().x < 40.0);
        }
    }
}

#[test]
fn ignoring_a_floor_wakes_a_sleeper_and_heeding_it_again_puts_it_out() {
    let mut world = World::new();
    let floor = solid(&mut world, rect(-50.0, 0.0, 100.0, 100.0));
    let load = world.add(Body::dynamic(rect(0.0, -8.0, 8.0, 8.0))).unwrap();
    run(&mut world, 30);
    assert!(world.body(load).unwrap().is_asleep());
    world.ignore_pair(floor, load, true).unwrap();
    run(&mut world, 6);
    let mut pairs = PairList::new();
    world.pairs(Filter::default(), &mut pairs);
    assert!(bounds(&world, load).max.y > 4.0 && pairs.is_empty());
    world.ignore_pair(load, floor, false).unwrap();
    run(&mut world, 1);
    assert_eq!(bounds(&world, load).max.y, 0.0);
}

#[test]
fn a_follower_sees_coins_and_other_bodies_hit_boxes_but_not_its_siblings() {
    let mut world = world_with_gravity(0.0);
    let [hero, enemy] =
        [0.0, 100.0].map(|x| world.add(Body::actor(Circle::new([x, 0.0], 1.0)).mask(0)).unwrap());
    let [aura, sword, hurt_box] = [hero, hero, enemy].map(|leader| hit_box(&mut world, leader));
    world.attach(sword, hero, [0.0, -23.0]).unwrap();
    let coin = world.add(Body::fixed(Circle::new([50.0, -18.0], 1.0)).sensor()).unwrap();
    let gem =
        world.add(Body::dynamic(Circle::new([100.0, -16.0], 1.0)).sensor().velocity([0.0, -120.0])).unwrap();
    world.move_by(hero, [60.0, 0.0], Response::Slide).unwrap();
    world.step(DT).unwrap();
    assert_eq!(entered(&world), [(aura, coin), (hurt_box, gem)]);
    world.retain(|body| ![gem, sword].contains(&body.id()));
    world.move_by(hero, [40.0, 0.0], Response::Slide).unwrap();
    world.step(DT).unwrap();
    assert_eq!(entered(&world), [(aura, hurt_box), (hurt_box, aura)]);
    world.remove(enemy).unwrap();
    world.step(DT).unwrap();
    assert!(
        matches!(world.events(), &[Event::Exited { sensor, body, .. }] if (sensor, body) == (hurt_box, aura))
    );
}

#[test]
fn an_ignored_ladder_cannot_be_climbed_and_another_can() {
    let mut player = Player::new(&ground(), Tuning::default());
    for climbs in [false, true] {
        let ladder = player.world.add(Body::fixed(rect(-8.0, -300.0, 16.0, 300.0)).ladder()).unwrap();
        player.world.ignore_pair(player.hero.body(), ladder, !climbs).unwrap();
        player.hold("u", 10);
        assert_eq!(player.hero.is_climbing(), climbs);
    }
}
