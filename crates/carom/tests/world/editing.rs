//! Changing bodies that are in a world, and reading them back for drawing.

use std::collections::BTreeSet;

use carom::*;

use crate::support::random::{Dice, KINDS_WITH_AREA, for_seeds};
use crate::support::stage::{DT, bounds, events, room, run, solid, tiles};
use crate::support::{assert_at, rect};

/// A 10 px crate, asleep on the top of `floor` at y = 0.
fn sleeper_on(world: &mut World, floor: Body) -> (BodyId, BodyId) {
    solid(world, rect(-100.0, 50.0, 200.0, 10.0));
    let floor = world.add(floor).unwrap();
    let sleeper = world.add(Body::dynamic(rect(3.0, -10.0, 10.0, 10.0))).unwrap();
    run(world, 60);
    assert!(world.body(sleeper).unwrap().is_asleep());
    (floor, sleeper)
}

fn settled_bottom(world: &mut World, body: BodyId) -> f32 {
    run(world, 90);
    bounds(world, body).max.y
}

#[test]
fn a_floor_that_becomes_a_sensor_drops_its_load_and_reports_it() {
    let mut world = World::new();
    let (floor, sleeper) = sleeper_on(&mut world, Body::fixed(rect(0.0, 0.0, 16.0, 45.0)));
    world.set_sensor(floor, true).unwrap();
    run(&mut world, 1);
    assert!(matches!(world.events(), [Event::Entered { sensor, .. }] if *sensor == floor));
    assert_eq!(settled_bottom(&mut world, sleeper), 50.0);

    world.set_sensor(floor, false).unwrap();
    run(&mut world, 1);
    assert!(world.events().iter().any(|event| matches!(event, Event::Exited { .. })));
    assert!(!overlaps(bounds(&world, floor), bounds(&world, sleeper)));
}

#[test]
fn a_wall_becomes_one_way_and_then_a_ladder() {
    let mut world = World::new();
    let wall = solid(&mut world, rect(10.0, -50.0, 10.0, 100.0));
    let hero = world.add(Body::actor(rect(-5.0, -5.0, 10.0, 10.0))).unwrap();
    let state = |world: &World| {
        let (body, moved) =
            (world.body(wall).unwrap(), world.preview_move(hero, [40.0, 0.0], Response::Stop));
        (moved.unwrap().delta.x, [body.is_one_way(), body.is_sensor(), body.is_ladder()])
    };
    world.set_one_way(wall, true).unwrap();
    assert_eq!(state(&world), (40.0, [true, false, false]));
    world.set_ladder(wall, true).unwrap();
    assert_eq!(state(&world), (40.0, [true, true, true]));
    world.set_ladder(wall, false).unwrap();
    assert_eq!(state(&world), (5.0, [false; 3]));
    assert!(matches!(world.set_ladder(hero, true), Err(Error::Invalid { argument: "ladder", .. })));
}

#[test]
fn a_body_that_is_made_a_bullet_cannot_miss() {
    let mut world = World::new();
    let ball = |x| Body::dynamic(Circle::new([x, 0.0], 2.0)).gravity_scale(0.0);
    let [shot, target] =
        [ball(0.0).velocity([60_000.0, 0.0]), ball(333.0)].map(|body| world.add(body).unwrap());
    world.set_bullet(shot, true).unwrap();
    run(&mut world, 1);
    assert!(world.body(shot).unwrap().is_bullet() && world.velocity(target).unwrap().x > 20_000.0);
}

#[test]
fn a_new_outline_holds_what_the_old_one_held() {
    let mut world = World::new();
    let (floor, sleeper) = sleeper_on(&mut world, Body::fixed(rect(0.0, 0.0, 16.0, 8.0)));
    let cup = [[-4.0, 0.0], [0.0, 0.0], [0.0, 20.0], [16.0, 20.0], [16.0, 30.0], [-4.0, 30.0]];
    world.set_outline(floor, Outline::polygon(cup).unwrap()).unwrap();
    assert_eq!(settled_bottom(&mut world, sleeper), 20.0);
    world.set_outline(floor, rect(-40.0, 17.0, 80.0, 20.0)).unwrap();
    assert_eq!(settled_bottom(&mut world, sleeper), 17.0);
    assert!(matches!(world.set_outline(sleeper, rect(0.0, 0.0, 1.0, 1.0)), Err(Error::WrongKind { .. })));
}

#[test]
fn a_grids_kinds_of_tile_and_its_origin_can_be_changed() {
    let mut grid = TileGrid::new([0.0, 0.0], [16.0, 16.0]).unwrap();
    let kind = grid.define(Tile::full()).unwrap();
    grid.set([0, 0], kind).unwrap();
    let mut world = World::new();
    let (floor, sleeper) = sleeper_on(&mut world, Body::tiles(grid.clone()));

    grid.redefine(kind, Tile::shaped(rect(0.0, 8.0, 16.0, 8.0))).unwrap();
    world.set_tiles(floor, grid.clone()).unwrap();
    assert_eq!(settled_bottom(&mut world, sleeper), 8.0);
    let mut lower = TileGrid::new([0.0, 30.0], [16.0, 4.0]).unwrap();
    lower.set([0, 0], TileId::FULL).unwrap();
    world.set_tiles(floor, lower).unwrap();
    assert_eq!(settled_bottom(&mut world, sleeper), 30.0);
    assert_at(world.position(floor).unwrap(), [0.0, 30.0]);

    for id in [TileId::EMPTY, TileId::FULL, TileId::from_bits(kind.to_bits() + 1)] {
        assert!(matches!(grid.redefine(id, Tile::full()), Err(Error::Invalid { argument: "id", .. })));
    }
    assert!(matches!(world.set_tiles(sleeper, grid), Err(Error::WrongKind { .. })));
}

#[test]
fn whatever_is_changed_in_play_each_enter_has_one_exit_and_a_save_goes_on_alike() {
    for_seeds(40, |seed| {
        let (mut dice, mut world) = (Dice::new(seed), World::new());
        room(&mut world, rect(-80.0, -80.0, 160.0, 160.0), 500.0);
        let mut cast = vec![world.add(tiles([-48.0, 32.0], &["## ###"])).unwrap()];
        let shape = |dice: &mut Dice| {
            let at = dice.place(50.0);
            dice.shape_among(&KINDS_WITH_AREA, at, 14.0)
        };
        for _ in 0..3 {
            let [a, b, c, d, e] = [(); 5].map(|()| shape(&mut dice));
            let bodies = [Body::fixed(a), Body::mover(b), Body::actor(c), Body::dynamic(d), Body::dynamic(e)];
            cast.extend(bodies.map(|body| world.add(body).unwrap()));
        }
        let mut inside = BTreeSet::new();
        for tick in 0..=120 {
            let (body, on, before) = (dice.pick(&cast), dice.chance(0.4), world.state_hash());
            let changed = match dice.below(5) {
                0 => world.set_sensor(body, on),
                1 => world.set_one_way(body, on),
                2 => world.set_ladder(body, on),
                3 => world.set_bullet(body, on),
                _ => world.set_outline(body, shape(&mut dice)),
            };
            assert!(changed.is_ok() || world.state_hash() == before);
            if tick == 120 {
                cast.iter().for_each(|&body| world.set_sensor(body, false).unwrap());
            }
            let mut loaded: World = postcard::from_bytes(&postcard::to_allocvec(&world).unwrap()).unwrap();
            run(&mut world, 1);
            run(&mut loaded, 1);
            assert_eq!((loaded.state_hash(), loaded.events()), (world.state_hash(), world.events()));
            for event in events(&mut world) {
                match event {
                    Event::Entered { sensor, body, .. } => assert!(inside.insert((sensor, body))),
                    Event::Exited { sensor, body, .. } => assert!(inside.remove(&(sensor, body))),
                    _ => {}
                }
            }
        }
        assert!(inside.is_empty(), "{inside:?}");
    });
}

#[test]
fn switching_a_conveyor_on_wakes_the_crate_that_sleeps_on_it() {
    let mut world = World::new();
    let belt = world.add(Body::fixed(Rect::from_corner([0.0, 16.0], [900.0, 8.0]))).unwrap();
    let parcel = world.add(Body::dynamic(Rect::from_corner([0.0, 0.0], [16.0, 16.0]))).unwrap();
    run(&mut world, 60);
    assert!(world.body(parcel).unwrap().is_asleep());
    world.set_conveyor(belt, 50.0).unwrap();
    run(&mut world, 60);
    assert_eq!(world.velocity(parcel).unwrap(), vec2(50.0, 0.0));
}

#[test]
fn a_refused_number_changes_nothing() {
    let mut world = World::new();
    let ball = world.add(Body::dynamic(Circle::new([0.0, 0.0], 4.0))).unwrap();
    let before = world.state_hash();
    assert!(matches!(world.set_mass(ball, 0.0), Err(Error::Invalid { argument: "mass", .. })));
    assert!(matches!(world.set_drag(ball, f32::NAN), Err(Error::Invalid { argument: "drag", .. })));
    assert!(matches!(world.set_target(ball, [1.0, 0.0], DT), Err(Error::WrongKind { .. })));
    assert_eq!(world.state_hash(), before);
}

#[test]
fn an_exit_carries_the_tag_that_was_set_last() {
    let mut world = World::new();
    world.add(Body::fixed(Circle::new([0.0, 0.0], 9.0)).sensor()).unwrap();
    let visitor = world.add(Body::actor(Circle::new([0.0, 0.0], 2.0)).tag(1)).unwrap();
    run(&mut world, 1);
    world.set_tag(visitor, 2).unwrap();
    world.remove(visitor).unwrap();
    run(&mut world, 1);
    assert!(matches!(world.events(), [Event::Exited { body_tag: 2, .. }]));
}

#[test]
fn a_mover_sent_to_a_target_takes_its_rider_there() {
    let mut world = World::new();
    let lift = world.add(Body::mover(Rect::from_center([0.0, 0.0], [64.0, 8.0]))).unwrap();
    let rider = world.add(Body::actor(Rect::from_center([0.0, -12.0], [16.0, 16.0]))).unwrap();
    world.set_target(lift, [30.0, 20.0], 0.25).unwrap();
    world.step(0.25).unwrap();
    assert_eq!(world.position(rider).unwrap(), vec2(30.0, 8.0));
}

#[test]
fn parts_in_an_area_include_tiles_and_leave_out_the_rest() {
    let mut grid = TileGrid::new([0.0, 0.0], [16.0, 16.0]).unwrap();
    (0..10).for_each(|column| grid.set([column, 2], TileId::FULL).unwrap());
    let mut world = World::new();
    let ball = Circle::new([30.0, 20.0], 4.0);
    for body in [Body::dynamic(ball), Body::tiles(grid), Body::fixed(Circle::new([500.0, 0.0], 4.0))] {
        world.add(body).unwrap();
    }
    let mut parts = Vec::new();
    world.parts_in(Rect::from_corners([20.0, 0.0], [40.0, 40.0]), Filter::default(), &mut parts).unwrap();
    let tile = |x| Shape::from(Rect::from_corner([x, 32.0], [16.0, 16.0]));
    assert_eq!(
        parts.iter().map(|part| part.shape).collect::<Vec<_>>(),
        [tile(16.0), tile(32.0), ball.into()]
    );
}

#[test]
fn new_and_teleported_bodies_are_drawn_where_they_are() {
    let (mut world, mut smooth) = (World::new(), Interpolator::new());
    let [old, jumper] = [0.0, 50.0].map(|x| world.add(Body::actor(Circle::new([x, 0.0], 2.0))).unwrap());
    smooth.record(&world);
    world.remove(old).unwrap();
    let new = world.add(Body::actor(Circle::new([10.0, 0.0], 2.0))).unwrap();
    world.set_position(jumper, [90.0, 0.0]).unwrap();
    assert_eq!(smooth.position(&world, jumper, 0.25).unwrap().x, 60.0);
    smooth.forget(jumper);
    assert_eq!([new, jumper].map(|body| smooth.position(&world, body, 0.25).unwrap().x), [10.0, 90.0]);
}
