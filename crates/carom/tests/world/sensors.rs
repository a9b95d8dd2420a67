//! Nothing is missed: every crossing is seen, and every enter has one exit.

use carom::{Body, BodyId, Circle, Event, Rect, Response, World};

use crate::support::random::{Dice, for_seeds};
use crate::support::rect;
use crate::support::scene::Scene;
use crate::support::stage::*;

/// `+` for each enter and `-` for each exit.
fn signs(events: &[Event]) -> String {
    let sign = |event: &Event| match event {
        Event::Entered { .. } => Some('+'),
        Event::Exited { .. } => Some('-'),
        _ => None,
    };
    events.iter().filter_map(sign).collect()
}

fn step(world: &mut World) -> String {
    world.step(DT).unwrap();
    signs(&events(world))
}

/// A sensor tagged 1, and an actor tagged 2 that is 40 px to its left.
fn gate() -> (World, BodyId, BodyId) {
    let mut world = World::new();
    let sensor = world.add(Body::fixed(rect(50.0, 0.0, 10.0, 10.0)).sensor().tag(1)).unwrap();
    let actor = world.add(Body::actor(rect(0.0, 0.0, 10.0, 10.0)).tag(2)).unwrap();
    (world, sensor, actor)
}

#[test]
fn a_visit_is_one_enter_and_one_exit() {
    let (mut world, _, actor) = gate();
    for (distance, expected) in [(40.0, ""), (1.0, "+"), (0.0, ""), (18.0, ""), (1.0, "-"), (-100.0, "+-")] {
        assert_eq!(world.move_by(actor, [distance, 0.0], Response::Slide).unwrap().delta.x, distance);
        assert_eq!(step(&mut world), expected, "after {distance}");
    }
}

#[test]
fn a_thin_sensor_sees_a_bullet_cross_it_within_a_step() {
    let mut world = world_with_gravity(0.0);
    world.add(Body::fixed(rect(110.0, 0.0, 2.0, 200.0)).sensor()).unwrap();
    for drive in FREE {
        let mut bullet = Subject::new(&world, drive, Circle::new([0.0, 100.0], 2.0));
        bullet.set_velocity([3000.0, 0.0]);
        for tick in 1..=6 {
            bullet.tick();
            assert_eq!(signs(&bullet.events), if tick == 3 { "+-" } else { "" });
            crate::support::assert_at(bullet.center(), [50.0 * tick as f32, 100.0]);
        }
    }
}

#[test]
fn a_sensor_sees_each_leg_of_a_move_and_not_the_straight_line() {
    let mut world = World::new();
    solid(&mut world, rect(-100.0, 100.0, 400.0, 10.0));
    let on_path = world.add(Body::fixed(Circle::new([100.0, 95.0], 2.0)).sensor()).unwrap();
    world.add(Body::fixed(Circle::new([100.0, 0.0], 2.0)).sensor()).unwrap();
    let ball = world.add(Body::actor(Circle::new([0.0, 0.0], 2.0))).unwrap();
    world.move_by(ball, [200.0, 196.0], Response::Bounce).unwrap();
    world.step(DT).unwrap();
    let seen = events(&mut world);
    assert!(matches!(seen[..], [Event::Entered { sensor, .. }, Event::Exited { .. }] if sensor == on_path));
}

#[test]
fn a_teleport_and_a_preview_cross_nothing() {
    let (mut world, _, actor) = gate();
    world.preview_move(actor, [100.0, 0.0], Response::Slide).unwrap();
    world.set_position(actor, [200.0, 5.0]).unwrap();
    assert_eq!(step(&mut world), "");
    world.set_position(actor, [55.0, 5.0]).unwrap();
    assert_eq!(step(&mut world), "+");
}

#[test]
fn a_moving_sensor_sees_what_it_crosses() {
    let mut world = World::new();
    world.add(Body::actor(rect(50.0, 0.0, 2.0, 10.0))).unwrap();
    let blade = world.add(Body::actor(Circle::new([0.0, 5.0], 2.0)).sensor()).unwrap();
    assert_eq!(world.move_by(blade, [100.0, 0.0], Response::Slide).unwrap().delta.x, 100.0);
    assert_eq!(step(&mut world), "+-");
}

#[test]
fn every_way_of_parting_gives_one_exit_with_both_tags() {
    let partings: [fn(&mut World, BodyId); 4] = [
        |world, id| world.remove(id).unwrap(),
        |world, id| world.set_mask(id, 0).unwrap(),
        |world, id| world.set_layers(id, 0).unwrap(),
        |world, id| world.set_position(id, [500.0, 0.0]).unwrap(),
    ];
    for (part, which) in partings.into_iter().flat_map(|part| [(part, 0), (part, 1)]) {
        let (mut world, sensor, actor) = gate();
        world.move_by(actor, [50.0, 0.0], Response::Slide).unwrap();
        assert_eq!(step(&mut world), "+");
        part(&mut world, [sensor, actor][which]);
        world.step(DT).unwrap();
        let seen = events(&mut world);
        assert!(matches!(seen[..], [Event::Exited { sensor_tag: 1, body_tag: 2, .. }]), "{seen:?}");
        assert_eq!(step(&mut world), "");
    }
}

#[test]
fn a_coin_that_two_bodies_reach_at_once_scores_once() {
    let mut world = World::new();
    let coin = world.add(Body::fixed(rect(50.0, 0.0, 8.0, 8.0)).sensor()).unwrap();
    for left in [40.0, 52.0] {
        world.add(Body::actor(rect(left, 0.0, 16.0, 16.0))).unwrap();
    }
    let (mut score, mut seen) = (0, Vec::new());
    for _ in 0..3 {
        world.step(DT).unwrap();
        while let Some(event) = world.next_event() {
            seen.push(event);
            if matches!(event, Event::Entered { sensor, .. } if world.remove(sensor).is_ok()) {
                score += 1;
            }
        }
    }
    assert_eq!((score, signs(&seen).as_str()), (1, "++--"));
    assert!(world.remove(coin).is_err());
}

#[test]
fn unread_events_do_not_pile_up() {
    let (mut world, _, actor) = gate();
    for distance in [100.0, -100.0].into_iter().cycle().take(1000) {
        world.move_by(actor, [distance, 0.0], Response::Slide).unwrap();
        world.step(DT).unwrap();
    }
    assert_eq!(signs(&events(&mut world)), "+-");
}

/// The sum of the two tags of each enter.
fn entered(events: &[Event]) -> Vec<u64> {
    let tag = |event: &Event| match event {
        Event::Entered { sensor_tag, body_tag, .. } => Some(sensor_tag + body_tag),
        _ => None,
    };
    events.iter().filter_map(tag).collect()
}

#[test]
fn enters_come_in_order_of_time() {
    for_seeds(200, |seed| {
        let mut dice = Dice::new(seed);
        let mut scene = Scene::with_gravity(&mut dice, 0.0);
        let kinds: [fn(Rect) -> Body; 4] = [Body::dynamic, Body::actor, Body::mover, Body::fixed];
        let (kind, senses) = (dice.below(3), dice.chance(0.5));
        let dress = |body: Body, sensor: bool| if sensor { body.sensor() } else { body };
        let mut places = vec![1, 2, 3, 4, 5];
        while !places.is_empty() {
            let place = places.swap_remove(dice.below(places.len()));
            let body = dice.pick(&kinds)(scene.rect(16.0 * place as f32, -4.0, 2.0, 8.0));
            scene.add(dress(body, !senses).tag(place));
        }
        let id = scene.add(dress(kinds[kind](scene.rect(-2.0, -2.0, 4.0, 4.0)), senses));
        if kind == 1 {
            for _ in 0..2 {
                scene.world.move_by(id, scene.turned([50.0, 0.0]), Response::Slide).unwrap();
            }
        } else {
            scene.set_velocity(id, [100.0 * scene.rate, 0.0]);
        }
        scene.tick("");
        assert_eq!(entered(&scene.events), [1, 2, 3, 4, 5], "{scene:?}");
    });
}

#[test]
fn enters_are_in_order_of_time_through_a_bounce_and_between_bodies() {
    let mut world = world_with_gravity(0.0);
    solid(&mut world, rect(50.0, -50.0, 10.0, 100.0));
    for (tag, left, top) in [(4, -20.0, -4.0), (3, 80.0, 96.0), (2, 40.0, -4.0), (1, 10.0, 96.0)] {
        world.add(Body::fixed(rect(left, top, 2.0, 8.0)).sensor().tag(tag)).unwrap();
    }
    for y in [0.0, 100.0] {
        world
            .add(Body::dynamic(Circle::new([0.0, y], 2.0)).restitution(1.0).velocity([9000.0, 0.0]))
            .unwrap();
    }
    world.step(DT).unwrap();
    assert_eq!(entered(world.events()), [1, 2, 3, 4]);
}
