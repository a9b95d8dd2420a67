//! Changing bodies that are in a world, and reading them back for drawing.

use carom::*;

const DT: f32 = 1.0 / 60.0;

fn run(world: &mut World, steps: u32) {
    (0..steps).for_each(|_| world.step(DT).unwrap());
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
