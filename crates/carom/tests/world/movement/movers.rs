//! Moving platforms that carry, push and crush.

use carom::{Body, BodyId, Circle, Event, Outline, Rect, World, vec2};

use crate::support::oracle::Figure;
use crate::support::random::{Dice, KINDS_WITH_AREA, for_seeds};
use crate::support::stage::*;
use crate::support::{assert_at, assert_near, rect, tolerance};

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
        let blade = Rect::from_center(way * -50.0, way.abs() + way.perp().abs() * 40.0);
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

#[test]
fn a_rider_of_any_shape_stays_on_a_platform_that_changes_course_at_random() {
    for_seeds(150, |seed| {
        let (mut dice, mut world) = (Dice::anywhere(seed), World::new());
        let deck =
            Body::mover(Rect::from_center(dice.origin, [dice.length(60.0, 90.0), dice.length(1.0, 9.0)]));
        let platform = world.add(if dice.chance(0.5) { deck.one_way() } else { deck }).unwrap();
        let shape = dice.shape_among(&KINDS_WITH_AREA, dice.origin - vec2(0.0, 25.0), 10.0);
        let drive = dice.pick(&EVERY_DRIVE);
        let mut rider = Subject::new(&world, drive, shape);
        (0..30).for_each(|_| rider.tick());
        let height = |rider: &Subject| bounds(&rider.world, platform).min.y - rider.bounds().max.y;
        for tick in 0..120 {
            if tick % 7 == 0 {
                let speed = dice.pick(&[10.0, 100.0, 2000.0]);
                let (before, velocity) = (rider.world.velocity(platform).unwrap(), dice.delta(speed));
                // Braking harder than gravity, from the speed of a 5 px hop, throws a dynamic body.
                if drive == Drive::Dynamic
                    && before.y < -9000_f32.sqrt()
                    && velocity.y - before.y > 900.0 * DT
                {
                    let mut world = rider.world.clone();
                    world.set_velocity(platform, velocity).unwrap();
                    run(&mut world, 1);
                    assert_near(world.velocity(rider.id).unwrap().y, before.y + 900.0 * DT, 0.01);
                    continue;
                }
                rider.world.set_velocity(platform, velocity).unwrap();
            }
            rider.tick();
            assert!(rider.is_grounded(), "{shape:?} on tick {tick}");
            assert_near(height(&rider), 0.0, tolerance(Figure::of(rider.bounds()).extent()) as f32);
        }
    });
}

#[test]
fn a_rising_one_way_platform_catches_a_falling_body_at_any_speed() {
    for_seeds(200, |seed| {
        let (mut dice, mut world) = (Dice::anywhere(seed), World::new());
        let deck = Body::mover(Rect::from_center(dice.origin, [90.0, dice.length(0.5, 9.0)])).one_way();
        let platform = world.add(deck.velocity([0.0, -dice.pick(&[30.0, 300.0, 9000.0])])).unwrap();
        let above = dice.origin - vec2(0.0, dice.length(20.0, 60.0));
        let mut faller =
            Subject::new(&world, dice.pick(&EVERY_DRIVE), dice.shape_among(&KINDS_WITH_AREA, above, 10.0));
        faller.set_velocity([0.0, dice.pick(&[0.0, 300.0, 9000.0])]);
        (0..40).for_each(|_| faller.tick());
        assert_eq!(faller.touching().floor.map(|floor| floor.body), Some(platform), "{:?}", faller.bounds());
    });
}

#[test]
fn a_push_along_the_ground_and_up_a_slope_crushes_nothing() {
    let mut world = World::new();
    solid(
        &mut world,
        Outline::polyline([[-50.0, 0.0], [100.0, 0.0], [200.0, -40.0], [600.0, -40.0]]).unwrap(),
    );
    let pusher = mover(&mut world, rect(-20.0, -200.0, 16.0, 300.0), [90.0, 0.0]);
    for (drive, crates) in EVERY_DRIVE.into_iter().flat_map(|drive| [(drive, 0), (drive, 2)]) {
        let mut pushed = Subject::new(&world, drive, rect(0.0, -16.0, 12.0, 16.0));
        for index in 0..crates {
            pushed.world.add(Body::dynamic(rect(20.0 + 20.0 * index as f32, -16.0, 16.0, 16.0))).unwrap();
        }
        for tick in 0..200 {
            pushed.tick();
            let crushed = pushed.events.iter().any(|event| matches!(event, Event::Crushed { .. }));
            assert!(
                !crushed && pushed.corner().x >= bounds(&pushed.world, pusher).max.x - 0.01,
                "on tick {tick}"
            );
        }
    }
}

#[test]
fn an_elastic_ball_leaves_a_paddle_at_twice_its_speed() {
    let mut world = world_with_gravity(0.0);
    mover(&mut world, rect(-20.0, -50.0, 8.0, 100.0), [100.0, 0.0]);
    for (y, speed) in [(-30.0, 0.0), (0.0, -250.0), (30.0, 40.0)] {
        let ball = Body::dynamic(Circle::new([7.0, y], 4.0)).restitution(1.0).velocity([speed, 0.0]);
        let mut world = world.clone();
        let id = world.add(ball).unwrap();
        run(&mut world, 40);
        assert_at(world.velocity(id).unwrap(), [200.0 - speed, 0.0]);
    }
}

#[test]
fn a_fast_mover_pushes_a_whole_row_and_crushes_none_of_it() {
    for speed in [600.0, 3000.0, 30_000.0] {
        let mut world = world_with_gravity(0.0);
        let pusher = mover(&mut world, rect(-16.0, -50.0, 16.0, 100.0), [speed, 0.0]);
        let row = [3.0, 0.0, 2.0, 1.0]
            .map(|place| (world.add(Body::actor(rect(8.0 * place, 0.0, 8.0, 8.0))).unwrap(), place));
        run(&mut world, 1);
        assert_eq!(world.events(), []);
        for (id, place) in row {
            assert_at(bounds(&world, id).min, [bounds(&world, pusher).max.x + 8.0 * place, 0.0]);
        }
    }
}
