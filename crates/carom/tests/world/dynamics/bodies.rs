//! Dynamic bodies: forces, collisions, stacks, bullets and sleep.

use carom::{Body, BodyId, Camera, Circle, Event, Follow, Rect, Segment, Settings, Side, Vec2, World, vec2};

use crate::support::ledger::figure_of;
use crate::support::random::{Dice, KINDS, KINDS_WITH_AREA, for_seeds};
use crate::support::stage::*;
use crate::support::{assert_at, assert_near, rect};

/// A floor whose top is at y = 256.
fn yard(sleep: bool) -> World {
    let mut world = World::with_settings(Settings::default().sleep(sleep)).unwrap();
    solid(&mut world, rect(-2000.0, 256.0, 4000.0, 2.0));
    world
}

fn is_asleep(world: &World, id: BodyId) -> bool {
    world.body(id).unwrap().is_asleep()
}

#[track_caller]
fn assert_still(world: &mut World) {
    let places = |world: &World| world.bodies().map(|body| body.position()).collect::<Vec<_>>();
    let before = places(world);
    for _ in 0..120 {
        run(world, 1);
        assert_eq!(places(world), before);
    }
}

#[test]
fn a_force_lasts_one_step_and_is_divided_by_mass() {
    let mut world = world_with_gravity(0.0);
    let id = world.add(Body::dynamic(Circle::new([0.0, 0.0], 4.0)).mass(2.0)).unwrap();
    for _ in 0..60 {
        world.apply_force(id, [150.0, 0.0]).unwrap();
        world.apply_force(id, [50.0, 0.0]).unwrap();
        run(&mut world, 1);
    }
    assert_at(world.position(id).unwrap(), [50.0, 0.0]);
    world.apply_impulse(id, [0.0, 30.0]).unwrap();
    run(&mut world, 60);
    assert_at(world.velocity(id).unwrap(), [100.0, 15.0]);
}

#[test]
fn gravity_scale_and_top_speed_shape_a_fall() {
    let mut world = World::new();
    let ball = |x: f32| Body::dynamic(Circle::new([x, 0.0], 4.0));
    let [light, capped] =
        [ball(0.0).gravity_scale(-0.5), ball(50.0).max_speed(200.0)].map(|body| world.add(body).unwrap());
    run(&mut world, 60);
    assert_at(world.position(light).unwrap(), [0.0, -225.0]);
    assert_at(world.velocity(capped).unwrap(), [0.0, 200.0]);
    assert_near(world.position(capped).unwrap().y, 200.0 - 200.0 * 200.0 / 1800.0, 0.25);
}

#[test]
fn drag_keeps_the_same_share_of_speed_at_any_rate() {
    for rate in [30, 60, 144] {
        let mut world = world_with_gravity(0.0);
        let ball = Body::dynamic(Circle::new([0.0, 0.0], 4.0)).velocity([100.0, 0.0]).drag(-0.5472_f32.ln());
        let id = world.add(ball).unwrap();
        (0..rate).for_each(|_| world.step(1.0 / rate as f32).unwrap());
        assert_near(world.velocity(id).unwrap().x, 54.72, 0.01);
    }
}

fn assert_a_crash_conserves(seed: u64) {
    let (mut dice, mut world) = (Dice::new(seed), world_with_gravity(0.0));
    let restitution = dice.pick(&[0.0, 0.5, 1.0]);
    let count = 2 + dice.below(5);
    let add = |index: usize| {
        let (outward, mass) = (Vec2::from_angle(index as f32), dice.pick(&[0.1, 1.0, 1.0, 25.0]));
        let body = Body::dynamic(dice.shape_among(&KINDS_WITH_AREA, outward * 60.0, 12.0));
        let body = body.mass(mass).restitution(restitution).velocity(outward * -dice.between(90.0, 110.0));
        (world.add(body).unwrap(), mass)
    };
    let bodies: Vec<_> = (0..count).map(add).collect();
    let totals = |world: &World| {
        bodies.iter().fold((Vec2::ZERO, 0.0), |(momentum, energy), &(id, mass)| {
            let velocity = world.velocity(id).unwrap();
            (momentum + velocity * mass, energy + velocity.length_squared() * mass)
        })
    };
    let (before, mass) = (totals(&world), bodies.iter().map(|body| body.1).sum::<f32>());
    run(&mut world, 50);
    let after = totals(&world);
    assert!(
        after.0.distance(before.0) <= 0.01 * mass && after.1 <= before.1 * 1.001,
        "{before:?} to {after:?}"
    );
}

#[test]
fn collisions_conserve_momentum_and_never_add_energy() {
    for_seeds(300, assert_a_crash_conserves);
}

#[test]
fn a_heavy_body_that_is_all_but_touched_takes_no_momentum_from_a_crash() {
    assert_a_crash_conserves(26040);
}

#[test]
fn a_heavy_body_that_squeezes_a_light_one_in_flight_does_not_stop_dead() {
    assert_a_crash_conserves(155_096);
}

#[test]
fn a_head_on_collision_follows_the_textbook() {
    for (restitution, mass, after) in
        [(1.0, 1.0, [0.0, 120.0]), (0.0, 1.0, [60.0, 60.0]), (0.5, 3.0, [-15.0, 45.0])]
    {
        let mut world = world_with_gravity(0.0);
        let ball = |x: f32| Body::dynamic(Circle::new([x, 0.0], 8.0)).restitution(restitution);
        let ids =
            [ball(0.0).velocity([120.0, 0.0]), ball(51.0).mass(mass)].map(|body| world.add(body).unwrap());
        run(&mut world, 30);
        for (id, speed) in ids.into_iter().zip(after) {
            assert_at(world.velocity(id).unwrap(), [speed, 0.0]);
        }
    }
}

#[test]
fn three_dropped_boxes_come_to_rest_in_a_stack() {
    for sleep in [true, false] {
        let mut world = yard(sleep);
        let ids =
            [0.0, 70.0, 140.0].map(|top| world.add(Body::dynamic(rect(50.0, top, 32.0, 32.0))).unwrap());
        run(&mut world, 600);
        for (id, top) in ids.into_iter().zip([160.0, 192.0, 224.0]) {
            assert_at(bounds(&world, id).min, [50.0, top]);
        }
        assert_still(&mut world);
    }
}

#[test]
fn a_heavy_crate_does_not_press_a_light_one_into_the_floor() {
    let mut world = yard(false);
    let light = world.add(Body::dynamic(rect(0.0, 240.0, 16.0, 16.0))).unwrap();
    let heavy = world.add(Body::dynamic(rect(-8.0, 0.0, 32.0, 32.0)).mass(1000.0)).unwrap();
    for _ in 0..180 {
        run(&mut world, 1);
        assert!(bounds(&world, light).max.y <= 256.0);
    }
    assert_at(bounds(&world, light).min, [0.0, 240.0]);
    assert_at(bounds(&world, heavy).min, [-8.0, 208.0]);
    assert_still(&mut world);
}

#[test]
fn friction_holds_a_crate_on_a_gentle_slope_and_not_on_a_steep_one() {
    for (rise, holds) in [(0.25, true), (1.0, false)] {
        let mut world = World::with_settings(Settings::default().sleep(false)).unwrap();
        solid(&mut world, Segment::new([-1000.0, 1000.0 * rise], [1000.0, -1000.0 * rise]));
        let id = world.add(Body::dynamic(rect(-16.0, -16.0, 16.0, 16.0)).friction(0.5)).unwrap();
        run(&mut world, 60);
        // Down a 45° slope the acceleration along x is g (1 - 0.5) / 2.
        assert_near(
            bounds(&world, id).max.x,
            if holds { 0.0 } else { -112.5 },
            if holds { 0.01 } else { 1.0 },
        );
    }
}

#[test]
fn two_balls_at_one_point_part_the_same_way_every_time() {
    let [first, second] = [(); 2].map(|()| {
        let mut world = world_with_gravity(0.0);
        let ids = [(); 2].map(|()| world.add(Body::dynamic(Circle::new([100.0, 100.0], 10.0))).unwrap());
        run(&mut world, 60);
        ids.map(|id| world.position(id).unwrap())
    });
    assert!(first == second && (19.99..21.0).contains(&first[0].distance(first[1])), "{first:?}");
}

#[test]
fn a_step_of_no_time_makes_no_nan() {
    let mut world = World::new();
    let ids = [0.0, 8.0].map(|left| world.add(Body::dynamic(rect(left, 0.0, 16.0, 16.0))).unwrap());
    let mut camera = Camera::new([640.0, 360.0]).unwrap();
    camera.set_follow(Follow::lag(0.1)).unwrap();
    for dt in [0.0].into_iter().chain([DT; 60]) {
        world.step(dt).unwrap();
        camera.update(world.position(ids[0]).unwrap(), dt).unwrap();
        assert!(world.bodies().all(|body| body.position().is_finite() && body.velocity().is_finite()));
        assert!(camera.center().is_finite());
    }
}

#[test]
fn a_bullet_hits_a_thin_moving_body() {
    let plank = rect(500.0, -50.0, 2.0, 100.0);
    for target in [Body::dynamic(plank).mass(100.0).velocity([-300.0, 0.0]), Body::actor(plank)] {
        let mut world = world_with_gravity(0.0);
        let target = world.add(target).unwrap();
        let bullet = world
            .add(Body::dynamic(Circle::new([0.0, 0.0], 1.0)).velocity([50_000.0, 0.0]).bullet())
            .unwrap();
        run(&mut world, 1);
        assert!(world.position(bullet).unwrap().x < world.position(target).unwrap().x);
        assert!(matches!(events(&mut world)[..], [Event::Contact { speed: 50_000.0.., .. }]));
    }
}

#[test]
fn a_landing_is_one_contact_event_with_all_its_facts() {
    let mut world = yard(true);
    let id = world.add(Body::dynamic(Circle::new([30.0, 48.0], 8.0)).tag(5)).unwrap();
    let mut seen = Vec::new();
    for _ in 0..200 {
        run(&mut world, 1);
        seen.extend(events(&mut world));
    }
    let [Event::Contact { body, body_tag: 5, other_tag: 0, point, normal, side, speed, .. }] = seen[..]
    else {
        panic!("{seen:?}");
    };
    assert_eq!((body, normal, side), (id, vec2(0.0, -1.0), Side::Bottom));
    assert_at(point, [30.0, 256.0]);
    assert_near(speed, 600.0, 0.5);
}

#[test]
fn a_sleeping_stack_wakes_for_whatever_should_move_it() {
    let mut asleep = yard(true);
    let shelf = solid(&mut asleep, rect(0.0, 100.0, 16.0, 8.0));
    let [low, high] = [84.0, 68.0].map(|top| asleep.add(Body::dynamic(rect(0.0, top, 16.0, 16.0))).unwrap());
    run(&mut asleep, 120);
    assert!(is_asleep(&asleep, low) && is_asleep(&asleep, high));
    let ball = Body::dynamic(Circle::new([-20.0, 74.0], 4.0)).velocity([600.0, 0.0]);
    let causes: [&dyn Fn(&mut World); 8] = [
        &|world| world.remove(shelf).unwrap(),
        &|world| world.remove(low).unwrap(),
        &|world| world.set_position(shelf, [500.0, 0.0]).unwrap(),
        &|world| world.set_position(low, [500.0, 0.0]).unwrap(),
        &|world| world.set_mask(shelf, 0).unwrap(),
        &|world| world.apply_impulse(high, [200.0, 0.0]).unwrap(),
        &|world| world.set_velocity(low, [400.0, 0.0]).unwrap(),
        &|world| assert!(world.add(ball.clone()).is_ok()),
    ];
    for (index, cause) in causes.into_iter().enumerate() {
        let mut world = asleep.clone();
        cause(&mut world);
        run(&mut world, 40);
        assert!(bounds(&world, high).min.distance(vec2(0.0, 68.0)) > 10.0, "cause {index} left it asleep");
    }
}

#[test]
fn digging_a_tile_wakes_the_crate_on_it() {
    let mut world = World::new();
    let grid = world.add(tiles([0.0, 0.0], &["###", "###"])).unwrap();
    let id = world.add(Body::dynamic(rect(16.0, -16.0, 16.0, 16.0))).unwrap();
    run(&mut world, 120);
    world.set_tile(grid, [1, 0], carom::TileId::EMPTY).unwrap();
    run(&mut world, 30);
    assert_eq!(bounds(&world, id), Rect::from_corner([16.0, 0.0], [16.0, 16.0]));
}

#[test]
fn a_body_that_leaves_the_range_is_stopped_and_reported() {
    let mut world = World::new();
    let id = world.add(Body::dynamic(Circle::new([0.0, 999_000.0], 4.0))).unwrap();
    let mut seen = Vec::new();
    for _ in 0..300 {
        run(&mut world, 1);
        seen.extend(events(&mut world));
    }
    assert!(matches!(seen[..], [Event::OutOfRange { body, .. }, ..] if body == id), "{seen:?}");
    assert_eq!((world.position(id), world.velocity(id)), (Ok(vec2(0.0, carom::LIMIT)), Ok(Vec2::ZERO)));
}

#[test]
fn a_ball_on_its_head_does_not_stop_a_character_jumping() {
    let mut world = World::new();
    world.add(Body::fixed(Rect::from_corner([0.0, 100.0], [200.0, 16.0]))).unwrap();
    world.add(Body::dynamic(carom::Circle::new([56.0, 79.0], 5.0))).unwrap();
    let shape = Rect::from_corner([50.0, 84.0], [12.0, 16.0]);
    let mut hero = carom::Platformer::spawn(&mut world, shape, carom::Tuning::default()).unwrap();
    for tick in 0..60 {
        let report = hero.update(&mut world, carom::Input::default().jump(tick >= 40), 1.0 / 60.0).unwrap();
        world.step(1.0 / 60.0).unwrap();
        assert!(!report.bumped, "tick {tick}");
    }
    assert!(world.position(hero.body()).unwrap().y < 92.0 - 48.0);
}

#[test]
fn a_stack_of_ten_crates_stands_still() {
    for sleep in [true, false] {
        let mut world = yard(sleep);
        let place = |level: usize| rect((level % 3) as f32, 240.0 - 16.0 * level as f32, 16.0, 16.0);
        let ids = [3, 9, 0, 5, 1, 8, 2, 7, 4, 6]
            .map(|level| (level, world.add(Body::dynamic(place(level))).unwrap()));
        for _ in 0..300 {
            run(&mut world, 1);
            ids.iter().for_each(|&(level, id)| assert_at(bounds(&world, id).min, place(level).min));
        }
        assert_still(&mut world);
    }
}

#[test]
fn one_body_dropped_on_clutter_comes_to_rest_bit_for_bit() {
    for_seeds(100, |seed| {
        let mut dice = Dice::anywhere(seed);
        let mut world = World::with_settings(Settings::default().sleep(false)).unwrap();
        room(&mut world, Rect::from_center(dice.origin, [120.0, 240.0]), 8.0);
        for _ in 0..8 {
            let at = dice.place(50.0) + vec2(0.0, 60.0);
            solid(&mut world, dice.shape_among(&KINDS, at, 30.0));
        }
        let body = Body::dynamic(dice.shape_among(&KINDS_WITH_AREA, dice.origin - vec2(0.0, 90.0), 12.0));
        world.add(body.friction(0.5).restitution(dice.pick(&[0.0, 0.5]))).unwrap();
        run(&mut world, 600);
        assert_still(&mut world);
    });
}

#[test]
fn a_pile_settles_without_deep_overlap_and_falls_asleep() {
    for_seeds(6, |seed| {
        let (mut dice, mut world) = (Dice::new(seed), World::new());
        room(&mut world, rect(0.0, -400.0, 120.0, 400.0), 2.0);
        let add = |index: u8| {
            let at = vec2(12.0 + 19.0 * f32::from(index % 6), -20.0 - 20.0 * f32::from(index / 6));
            let body = Body::dynamic(dice.shape_among(&KINDS_WITH_AREA, at, 8.0)).friction(0.5);
            world.add(body.restitution(dice.pick(&[0.0, 0.3]))).unwrap()
        };
        let ids: Vec<_> = (0..60).map(add).collect();
        run(&mut world, 900);
        assert_eq!(ids.iter().filter(|&&id| !is_asleep(&world, id)).count(), 0);
        for (index, &a) in ids.iter().enumerate() {
            for &b in &ids[..index] {
                let gap = figure_of(&world, a).gap(&figure_of(&world, b));
                assert!(gap > -0.25, "{a:?} and {b:?} are {gap} apart");
            }
        }
    });
}

#[test]
fn a_one_way_platform_bears_a_heavy_stack() {
    let mut world = World::new();
    world.add(Body::fixed(rect(-50.0, 0.0, 100.0, 1.0)).one_way()).unwrap();
    let add = |(top, mass)| world.add(Body::dynamic(rect(0.0, top, 16.0, 16.0)).mass(mass)).unwrap();
    let ids = [(-16.0, 0.1), (-100.0, 10.0), (-900.0, 1000.0)].map(add);
    run(&mut world, 200);
    for (id, top) in ids.into_iter().zip([-16.0, -32.0, -48.0]) {
        assert_at(bounds(&world, id).min, [0.0, top]);
    }
}

#[test]
fn a_conveyor_brings_a_crate_up_to_its_speed() {
    let mut world = World::new();
    world.add(Body::fixed(rect(-500.0, 0.0, 1000.0, 8.0)).conveyor(70.0)).unwrap();
    let ids = [-16.0, -32.0].map(|top| world.add(Body::dynamic(rect(0.0, top, 16.0, 16.0))).unwrap());
    run(&mut world, 120);
    ids.into_iter().for_each(|id| assert_at(world.velocity(id).unwrap(), [70.0, 0.0]));
}

#[test]
fn crates_knocked_together_in_a_shaft_of_their_own_width_still_fall() {
    for speed in [50.0, 150.0, 500.0] {
        let mut world = yard(true);
        solid(&mut world, rect(0.0, -100.0, 16.0, 356.0));
        solid(&mut world, rect(48.0, -100.0, 16.0, 356.0));
        let first = world.add(Body::dynamic(rect(16.0, 0.0, 16.0, 16.0)).velocity([speed, 0.0])).unwrap();
        let second = world.add(Body::dynamic(rect(32.0, 5.0, 16.0, 16.0))).unwrap();
        run(&mut world, 90);
        assert_at(bounds(&world, first).max, [32.0, 256.0]);
        assert_at(bounds(&world, second).max, [48.0, 256.0]);
    }
}

#[test]
fn a_row_of_crates_that_slams_into_a_wall_stops_there() {
    let mut world = world_with_gravity(0.0);
    solid(&mut world, rect(100.0, -50.0, 16.0, 100.0));
    let place = |index: usize| rect(-16.0 * index as f32, -8.0, 16.0, 16.0);
    let row = [0, 1, 2, 3].map(|index| {
        let body = Body::dynamic(place(index)).mass([0.5, 1.0, 5.0, 1.0][index]);
        world.add(body.velocity([1000.0, 0.0])).unwrap()
    });
    for tick in 0..12 {
        run(&mut world, 1);
        for (index, &id) in row.iter().enumerate() {
            let ahead = 100.0 - 16.0 * index as f32;
            assert!(bounds(&world, id).max.x < ahead + 1.0, "{:?} on tick {tick}", bounds(&world, id));
        }
    }
    assert!(row.iter().all(|&id| world.velocity(id).unwrap().length() < 10.0));
}

#[test]
fn a_body_that_takes_a_removed_ones_slot_does_not_inherit_its_impulses() {
    // Wherever it is in a pile that is large enough for the solver to depend on warm starting.
    for replaced in [0, 1, 2] {
        let step_after_replacing = |reuse_slot: bool| {
            let mut world = World::with_settings(Settings::default().sleep(false)).unwrap();
            solid(&mut world, rect(-100.0, 0.0, 20_000.0, 16.0));
            let place = |column: u16, level: u8| {
                rect(20.0 * f32::from(column), -16.0 * f32::from(level + 1), 16.0, 16.0)
            };
            let mut add_stack = |column| {
                [0, 1, 2].map(|level| {
                    let mass = if (column, level) == (0, replaced) { 1000.0 } else { 1.0 };
                    world.add(Body::dynamic(place(column, level)).mass(mass)).unwrap()
                })
            };
            let stacks: Vec<_> = (0..800).map(&mut add_stack).collect();
            run(&mut world, 60);
            let (heavy, light) =
                (stacks[0][usize::from(replaced)], Body::dynamic(place(0, replaced)).mass(0.01));
            if reuse_slot {
                world.remove(heavy).unwrap();
            }
            let light = world.add(light).unwrap();
            if !reuse_slot {
                world.remove(heavy).unwrap();
            }
            run(&mut world, 1);
            world.velocity(light).unwrap().y
        };
        assert_near(step_after_replacing(true), step_after_replacing(false), 1.0);
    }
}

#[test]
fn a_ball_that_is_struck_at_the_top_of_its_arc_stays_out_of_a_ceiling() {
    for_seeds(300, |seed| {
        let mut dice = Dice::anywhere(seed);
        let (gravity, dt) = (dice.pick(&[2000.0, 20_000.0]), dice.pick(&[1.0 / 30.0, 0.1]));
        let mut world = world_with_gravity(gravity);
        solid(&mut world, rect(-500.0, -1.0, 1000.0, 1.0));
        // It would be back where it began after one step, and the ceiling is lower than it would rise.
        let (speed, rise) = (gravity * dt / 2.0, gravity * dt * dt / 8.0);
        let y = 8.0 + rise * dice.pick(&[0.1, 0.3, 0.6]);
        let ball = |at: [f32; 2]| Body::dynamic(Circle::new(at, 8.0)).restitution(1.0);
        let struck = world.add(ball([0.0, y]).velocity([0.0, -speed])).unwrap();
        let closing = speed * dice.between(3.0, 8.0);
        let below = y + 16.0 + closing * dt * dice.between(0.2, 0.8);
        world.add(ball([0.0, below]).velocity([0.0, -speed - closing]).bullet()).unwrap();
        world.step(dt).unwrap();
        assert!(bounds(&world, struck).min.y >= -0.01, "{:?}", bounds(&world, struck));
    });
}

#[test]
fn a_ball_that_flies_past_the_corner_of_a_crate_is_not_tripped() {
    for step in 0..400 {
        let mut world = world_with_gravity(900.0);
        solid(&mut world, rect(-500.0, 16.0, 1000.0, 16.0));
        let resting = world.add(Body::dynamic(rect(-16.0, 0.0, 16.0, 16.0))).unwrap();
        world.step(1.0 / 30.0).unwrap();
        let ball = Body::dynamic(Circle::new([6.0 + 0.02 * step as f32, -10.5], 6.0));
        let ball = world.add(ball.velocity([-500.0, -120.0])).unwrap();
        world.step(1.0 / 30.0).unwrap();
        assert_at(world.velocity(ball).unwrap(), [-500.0, -90.0]);
        assert_at(world.velocity(resting).unwrap(), [0.0, 0.0]);
    }
}
