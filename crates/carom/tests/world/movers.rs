//! Moving platforms that carry, push and crush.

use carom::{Body, BodyId, Circle, Event, Outline, World, vec2};

use crate::stage::*;
use crate::support::{assert_at, assert_near, rect};

fn mover(world: &mut World, outline: impl Into<Outline>, velocity: [f32; 2]) -> BodyId {
    world.add(Body::mover(outline).velocity(velocity)).unwrap()
}

#[test]
fn a_rising_one_way_platform_carries_its_rider() {
    let mut world = World::new();
    world.add(Body::mover(rect(0.0, 300.0, 96.0, 8.0)).one_way().velocity([0.0, -120.0])).unwrap();
    for drive in EVERY_DRIVE {
        let mut rider = Subject::new(&world, drive, rect(40.0, 284.0, 16.0, 16.0));
        for tick in 1..=60 {
            rider.tick();
            assert!(rider.is_grounded(), "on tick {tick}");
        }
        assert_at(rider.corner(), [40.0, 164.0]);
    }
}

#[test]
fn an_idle_rider_never_leaves_a_lift_that_turns_round() {
    let mut world = World::new();
    let lift = mover(&mut world, rect(0.0, 300.0, 96.0, 16.0), [0.0, 0.0]);
    for drive in EVERY_DRIVE {
        let mut rider = Subject::new(&world, drive, rect(40.0, 284.0, 16.0, 16.0));
        for tick in 0..1200 {
            rider.world.set_velocity(lift, [0.0, if tick / 60 % 2 == 0 { -90.0 } else { 90.0 }]).unwrap();
            rider.tick();
            assert_at(rider.corner(), [40.0, bounds(&rider.world, lift).min.y - 16.0]);
            assert_eq!(rider.touching().floor.map(|floor| floor.body), Some(lift), "on tick {tick}");
        }
    }
}

#[test]
fn a_rider_keeps_its_place_on_a_flat_or_sloped_platform_going_any_way() {
    let ramp = Outline::polygon([[0.0, 28.0], [112.0, -28.0], [112.0, 28.0]]).unwrap();
    for outline in [rect(0.0, 0.0, 96.0, 16.0).into(), ramp] {
        for velocity in [[70.0, 0.0], [-33.3, 51.7], [400.0, -250.0], [0.0, 3000.0]] {
            for (drive, one_way) in
                [(Drive::Walking, false), (Drive::Platformer, false), (Drive::Platformer, true)]
            {
                let (mut world, body) = (World::new(), Body::mover(outline.clone()).velocity(velocity));
                let platform = world.add(if one_way { body.one_way() } else { body }).unwrap();
                let mut rider = Subject::new(&world, drive, rect(40.0, -16.0, 16.0, 16.0));
                let offset = rider.center() - world.position(platform).unwrap();
                for _ in 0..120 {
                    rider.tick();
                    assert_at(rider.center() - rider.world.position(platform).unwrap(), offset);
                    assert!(rider.is_grounded());
                }
            }
        }
    }
}

#[test]
fn a_wall_that_pushes_from_the_side_does_not_slow_a_fall() {
    let mut world = World::new();
    mover(&mut world, rect(0.0, 0.0, 32.0, 600.0), [60.0, 0.0]);
    for drive in EVERY_DRIVE {
        let mut faller = Subject::new(&world, drive, rect(34.0, 50.0, 16.0, 16.0));
        for tick in 1..=30 {
            faller.tick();
            assert_near(faller.corner().y, 50.0 + 450.0 * (tick as f32 * DT).powi(2), 0.01);
        }
        assert_near(faller.corner().x, 62.0, 0.01);
    }
}

#[test]
fn a_body_squeezed_against_a_wall_is_reported_and_stays_out_of_the_wall() {
    let mut world = world_with_gravity(0.0);
    solid(&mut world, rect(100.0, 0.0, 16.0, 64.0));
    let pusher = mover(&mut world, rect(30.0, 12.0, 32.0, 32.0), [120.0, 0.0]);
    for drive in STEERED {
        let mut victim = Subject::new(&world, drive, rect(70.0, 20.0, 16.0, 16.0));
        for tick in 1..=60 {
            victim.tick();
            let crushed =
                victim.events.iter().any(|event| matches!(*event, Event::Crushed { by, .. } if by == pusher));
            assert!(tick > 12 || crushed == (tick == 12), "crushed is {crushed} on tick {tick}");
            assert!(victim.corner().x <= 84.0);
            if tick == 11 {
                assert_at(victim.corner(), [84.0, 20.0]);
            }
        }
    }
}

#[test]
fn a_thin_fast_mover_pushes_from_every_side() {
    for way in [vec2(1.0, 0.0), vec2(-1.0, 0.0), vec2(0.0, 1.0), vec2(0.0, -1.0)] {
        let mut world = world_with_gravity(0.0);
        let blade = carom::Rect::from_center(way * -50.0, way.abs() + way.perp().abs() * 40.0);
        mover(&mut world, blade, (way * 30_000.0).into());
        for drive in FREE {
            let mut ball = Subject::new(&world, drive, Circle::new([0.0, 0.0], 4.0));
            ball.tick();
            assert_at(ball.center(), way * 454.5);
        }
    }
}

#[test]
fn a_wall_scrapes_a_rider_off_without_crushing_it() {
    let mut world = World::new();
    mover(&mut world, rect(0.0, 0.0, 96.0, 8.0), [60.0, 0.0]);
    solid(&mut world, rect(70.0, -50.0, 2.0, 50.0));
    for drive in ACTORS {
        let mut rider = Subject::new(&world, drive, rect(40.0, -16.0, 16.0, 16.0));
        for _ in 0..90 {
            rider.tick();
            assert!(rider.corner().x <= 54.0 && rider.events.is_empty(), "{:?}", rider.events);
        }
        assert!(rider.corner().y > 8.0);
    }
}

#[test]
fn a_lift_sinking_past_a_floor_leaves_its_rider_on_the_floor() {
    let mut world = World::new();
    mover(&mut world, rect(0.0, -30.0, 50.0, 8.0), [0.0, 70.0]);
    solid(&mut world, rect(50.0, 0.0, 50.0, 8.0));
    for drive in EVERY_DRIVE {
        let mut rider = Subject::new(&world, drive, rect(40.0, -46.0, 16.0, 16.0));
        (0..60).for_each(|_| rider.tick());
        assert_eq!((rider.corner(), rider.is_grounded()), (vec2(40.0, -16.0), true));
    }
}

#[test]
fn a_lift_carries_a_stack_of_crates_with_an_actor_on_top() {
    let mut world = World::new();
    let lift = mover(&mut world, rect(0.0, 0.0, 96.0, 8.0), [0.0, 0.0]);
    for top in [-16.0, -32.0] {
        world.add(Body::dynamic(rect(40.0, top, 16.0, 16.0))).unwrap();
    }
    let mut rider = Subject::new(&world, Drive::Platformer, rect(42.0, -48.0, 12.0, 16.0));
    for velocity in [[0.0, 0.0], [0.0, -60.0], [0.0, 60.0], [45.0, 0.0], [-45.0, -45.0]] {
        rider.world.set_velocity(lift, velocity).unwrap();
        for _ in 0..90 {
            rider.tick();
            assert_at(rider.corner() - bounds(&rider.world, lift).min, [42.0, -48.0]);
            assert!(rider.is_grounded());
        }
    }
}

#[test]
fn a_restored_snapshot_repeats_every_bit_and_event() {
    let mut world = World::new();
    solid(&mut world, rect(-500.0, 16.0, 3000.0, 16.0));
    world.add(Body::fixed(rect(450.0, 0.0, 8.0, 16.0)).sensor()).unwrap();
    mover(&mut world, rect(-32.0, -16.0, 32.0, 32.0), [120.0, 0.0]);
    for index in 0..10 {
        world.add(Body::dynamic(rect(179.0 + 20.0 * index as f32, 0.0, 16.0, 16.0))).unwrap();
    }
    let tick = |world: &mut World| {
        run(world, 1);
        (world.state_hash(), world.bodies().map(|body| body.position()).collect::<Vec<_>>(), events(world))
    };
    let (mut saves, mut history) = (Vec::new(), Vec::new());
    for done in 1..=360 {
        history.push(tick(&mut world));
        if done == 90 || done == 120 {
            saves.push((done, world.clone()));
        }
    }
    assert!(history.iter().map(|(_, _, events)| events.len()).sum::<usize>() >= 20);
    for (done, saved) in saves {
        world.clone_from(&saved);
        history[done..].iter().for_each(|expected| assert_eq!(&tick(&mut world), expected));
    }
}

#[test]
fn a_teleport_ends_a_crush_at_once() {
    let mut world = World::new();
    world.add(Body::fixed(rect(100.0, 0.0, 16.0, 64.0))).unwrap();
    let body = world.add(Body::actor(rect(84.0, 20.0, 16.0, 16.0))).unwrap();
    mover(&mut world, rect(52.0, 12.0, 32.0, 32.0), [120.0, 0.0]);
    world.step(1.0 / 60.0).unwrap();
    assert!(world.body(body).unwrap().is_crushed());
    world.set_position(body, [300.0, 0.0]).unwrap();
    assert!(!world.move_by(body, [0.0, 0.0], carom::Response::Slide).unwrap().crushed);
}
