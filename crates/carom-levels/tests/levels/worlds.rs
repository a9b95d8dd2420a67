//! Putting terrain in a physics world.

use carom::{Body, Event, Filter, Rect, Response, World, vec2};
use carom_levels::{Placement, Role};

use crate::*;

#[test]
fn terrain_blocks_and_senses_by_its_role() {
    let mut world = read("..^.\n.-..\n####").world().unwrap();
    let actor = world.add(Body::actor(Rect::from_corner([20.0, 24.0], [8.0, 8.0]))).unwrap();
    let mut go = |delta: [f32; 2]| world.move_by(actor, delta, Response::Slide).unwrap().position;
    assert_eq!(go([0.0, 50.0]), vec2(24.0, 28.0));
    assert_eq!(go([0.0, -50.0]), vec2(24.0, -22.0));
    assert_eq!(go([0.0, 50.0]), vec2(24.0, 12.0));
    assert_eq!(go([16.0, 0.0]), vec2(40.0, 12.0));
    world.step(0.01).unwrap();
    assert!(
        matches!(world.next_event(), Some(Event::Entered { sensor_tag, .. }) if sensor_tag == Role::Hazard.tag())
    );
}

#[test]
fn a_box_slides_over_a_concave_polygon_without_catching() {
    let comb = r#"<object><polygon points="0,16 90,16 90,60 70,20 55,60 40,18 20,60 0,20"/></object>"#;
    let mut world = read(&map("", &object_layer("Walls", comb))).world().unwrap();
    let actor = world.add(Body::actor(Rect::from_corner([0.0, 8.0], [8.0, 8.0]))).unwrap();
    for step in 1..=80 {
        assert_eq!(
            world.move_by(actor, [1.0, 3.0], Response::Slide).unwrap().position,
            vec2(4.0 + step as f32, 12.0)
        );
    }
}

#[test]
fn a_placement_moves_and_marks_the_terrain() {
    let level = read("#H");
    let mut world = World::new();
    let placement = Placement::default()
        .offset([100.0, 0.0])
        .layers(Role::Solid, 4)
        .tag(Role::Solid, 77)
        .skip(Role::Ladder);
    let room = level.add_to(&mut world, &placement).unwrap();
    let ray =
        |world: &World, mask| world.raycast([0.0, 8.0], [200.0, 8.0], Filter::default().mask(mask)).unwrap();
    assert_eq!(ray(&world, 4).map(|hit| (hit.point, hit.tag)), Some((vec2(100.0, 8.0), 77)));
    assert!(ray(&world, 1).is_none());
    assert_eq!(room.bodies().len(), 1);
    room.remove_from(&mut world);
    assert!(ray(&world, 4).is_none());
}

#[test]
fn a_refused_placement_adds_nothing() {
    let mut world = World::new();
    assert!(read("#.......H").add_to(&mut world, &Placement::default().offset([999_950.0, 0.0])).is_err());
    assert_eq!(world.bodies().count(), 0);
}
