//! The four responses, previews, layers and handles.

use carom::{Body, BodyId, Circle, Error, Filter, MoveOptions, Rect, Response, Side, TileId, World, vec2};

use crate::support::stage::*;
use crate::support::{assert_at, rect};

/// An actor at the origin, 40 px from a wall on its right that is tagged 7.
fn before_a_wall() -> (World, BodyId, BodyId) {
    let mut world = World::new();
    let wall = world.add(Body::fixed(rect(45.0, -500.0, 10.0, 1000.0)).tag(7)).unwrap();
    let actor = world.add(Body::actor(Rect::from_center([0.0, 0.0], [10.0, 10.0]))).unwrap();
    (world, actor, wall)
}

#[test]
fn each_response_ends_where_it_should_and_previews_the_same() {
    let ends = [
        (Response::Stop, [40.0, 20.0]),
        (Response::Slide, [40.0, 50.0]),
        (Response::Bounce, [-20.0, 50.0]),
        (Response::Cross, [100.0, 50.0]),
    ];
    for (response, end) in ends {
        let (mut world, actor, wall) = before_a_wall();
        let before = world.state_hash();
        let preview = world.preview_move(actor, [100.0, 50.0], response).unwrap();
        assert_eq!(world.state_hash(), before);

        let moved = world.move_by(actor, [100.0, 50.0], response).unwrap();
        assert_eq!((preview.position, preview.hits()), (moved.position, moved.hits()));
        assert_eq!([moved.position, moved.delta, world.position(actor).unwrap()], [end.into(); 3]);
        let [hit] = moved.hits() else { panic!("{response:?} gave {moved:?}") };
        assert_eq!((hit.body, hit.tag, hit.fraction, hit.side), (wall, 7, 0.4, Side::Right));
        assert_eq!((hit.point, hit.normal), (vec2(45.0, 20.0), vec2(-1.0, 0.0)));
    }
}

#[test]
fn a_slide_into_a_corner_reports_both_surfaces() {
    let (mut world, actor, wall) = before_a_wall();
    let floor = solid(&mut world, rect(-100.0, 35.0, 200.0, 10.0));
    let moved = world.move_by(actor, [100.0, 50.0], Response::Slide).unwrap();
    assert_eq!(moved.position, vec2(40.0, 30.0));
    assert_eq!(moved.hits().iter().map(|hit| hit.body).collect::<Vec<_>>(), [wall, floor]);
    for touching in [moved.touching, world.touching(actor).unwrap()] {
        let sides = [touching.floor, touching.right, touching.left, touching.ceiling];
        assert_eq!(sides.map(|side| side.map(|surface| surface.body)), [Some(floor), Some(wall), None, None]);
    }
}

#[test]
fn touching_forgets_a_floor_that_is_removed() {
    let (mut world, actor, _) = before_a_wall();
    let floor = world.add(tiles([-8.0, 5.0], &["#"])).unwrap();
    world.move_by(actor, [0.0, 1.0], Response::Slide).unwrap();
    let mut dug = world.clone();
    assert!(world.touching(actor).unwrap().floor.is_some());
    world.remove(floor).unwrap();
    dug.set_tile(floor, [0, 0], TileId::EMPTY).unwrap();
    assert!(world.touching(actor).unwrap().floor.is_none() && dug.touching(actor).unwrap().floor.is_none());
}

#[test]
fn a_hit_on_a_grid_names_the_cell() {
    let mut world = World::new();
    world.add(tiles([-32.0, 0.0], &["", "#####"])).unwrap();
    let actor = world.add(Body::actor(Circle::new([20.0, -50.0], 3.0))).unwrap();
    assert_eq!(world.move_by(actor, [0.0, 1e5], Response::Stop).unwrap().hits()[0].cell, Some([3, 1]));
}

#[test]
fn bodies_meet_only_if_each_mask_admits_the_other() {
    for (layers, mask, wall_layers, wall_mask, blocked) in [
        (1, 2, 2, 1, true),
        (1, 4, 2, 1, false),
        (1, 2, 2, 4, false),
        (3, 12, 8, 2, true),
        (0, !0, 1, !0, false),
    ] {
        let (mut world, actor, wall) = before_a_wall();
        for (id, layers, mask) in [(actor, layers, mask), (wall, wall_layers, wall_mask)] {
            world.set_layers(id, layers).unwrap();
            world.set_mask(id, mask).unwrap();
        }
        let moved = world.move_by(actor, [100.0, 0.0], Response::Slide).unwrap();
        assert_eq!(moved.position.x, if blocked { 40.0 } else { 100.0 });
    }
}

#[test]
fn actors_block_each_other_unless_the_move_crosses_their_layer() {
    let (mut world, actor, _) = before_a_wall();
    let other = world.add(Body::actor(rect(20.0, -5.0, 10.0, 10.0)).layers(2)).unwrap();
    assert_eq!(world.preview_move(actor, [100.0, 0.0], Response::Slide).unwrap().position.x, 15.0);
    let moved = world.move_by(actor, [100.0, 0.0], MoveOptions::from(Response::Slide).crossing(2)).unwrap();
    assert_eq!((moved.position.x, moved.hits()[0].body), (40.0, other));
    assert_eq!(world.position(other).unwrap(), vec2(25.0, 0.0));
}

#[test]
fn a_one_way_platform_holds_only_from_above() {
    let mut world = World::new();
    world.add(Body::fixed(rect(-50.0, 0.0, 100.0, 8.0)).one_way()).unwrap();
    let actor = world.add(Body::actor(Rect::from_center([-80.0, 4.0], [10.0, 10.0]))).unwrap();
    let mut go =
        |delta: [f32; 2], options: MoveOptions| world.move_by(actor, delta, options).unwrap().position;
    let slide = MoveOptions::from(Response::Slide);
    assert_eq!(go([80.0, 0.0], slide), vec2(0.0, 4.0));
    assert_eq!(go([0.0, 30.0], slide), vec2(0.0, 34.0));
    assert_eq!(go([0.0, -60.0], slide), vec2(0.0, -26.0));
    assert_eq!(go([0.0, 60.0], slide), vec2(0.0, -5.0));
    assert_eq!(go([0.0, 60.0], slide.through_one_way(true)), vec2(0.0, 55.0));
}

#[test]
fn a_crouch_is_allowed_and_standing_up_needs_room() {
    let mut world = World::new();
    solid(&mut world, rect(-100.0, 0.0, 300.0, 10.0));
    solid(&mut world, rect(20.0, -30.0, 50.0, 20.0));
    let with_height = |x: f32, height: f32| rect(x, -height, 10.0, height);
    let actor = world.add(Body::actor(with_height(0.0, 20.0))).unwrap();
    world.set_shape(actor, with_height(0.0, 10.0)).unwrap();
    world.move_by(actor, [40.0, 0.0], Response::Slide).unwrap();
    assert_eq!(world.set_shape(actor, with_height(40.0, 20.0)), Err(Error::NoRoom));
    assert_eq!(bounds(&world, actor), with_height(40.0, 10.0));
    world.move_by(actor, [30.0, 0.0], Response::Slide).unwrap();
    world.set_shape(actor, with_height(70.0, 20.0)).unwrap();
    assert_eq!(bounds(&world, actor), with_height(70.0, 20.0));
}

#[test]
fn a_move_out_of_range_is_stopped_and_reported() {
    let mut world = World::new();
    let actor = world.add(Body::actor(Circle::new([999_000.0, 0.0], 4.0))).unwrap();
    let moved = world.move_by(actor, [5000.0, 0.0], Response::Slide).unwrap();
    assert!(moved.out_of_range && moved.position.x <= carom::LIMIT);
    assert!(!world.move_by(actor, [-5000.0, 0.0], Response::Slide).unwrap().out_of_range);
}

#[test]
fn a_stale_handle_never_names_the_body_that_takes_its_place() {
    let mut world = World::new();
    let mut stale = Vec::new();
    for round in 0..1000 {
        let id = world.add(Body::actor(rect(0.0, 0.0, 4.0, 4.0)).tag(round)).unwrap();
        assert!(stale.iter().all(|&old| old != id && !world.contains(old)));
        assert_eq!(world.body(id).unwrap().tag(), round);
        world.remove(id).unwrap();
        assert!(matches!(world.remove(id), Err(Error::StaleHandle { .. })));
        stale.push(id);
    }
}

#[test]
fn removing_bodies_during_a_pass_over_them_skips_none() {
    let mut world = World::new();
    for point in [[0.0, -1.0], [0.0, 401.0], [200.0, 200.0], [-1.0, 0.0], [401.0, 0.0]] {
        world.add(Body::actor(point)).unwrap();
    }
    let mut visits = 0;
    world.retain(|body| {
        visits += 1;
        carom::contains(rect(0.0, 0.0, 400.0, 400.0), body.position())
    });
    assert_eq!(visits, 5);
    assert_eq!(world.bodies().map(|body| body.position()).collect::<Vec<_>>(), [vec2(200.0, 200.0)]);
}

#[test]
fn a_tie_goes_to_the_lower_handle_wherever_the_bodies_are_kept() {
    let block = rect(16.0, 0.0, 16.0, 16.0);
    for first in 0..3 {
        let mut bodies = [Body::fixed(block), Body::actor(block), tiles([16.0, 0.0], &["#"])];
        bodies.rotate_left(first);
        let mut world = World::new();
        let mut ids = bodies.map(|body| world.add(body).unwrap());
        ids.sort();
        let (from, all) = (vec2(0.0, 8.0), Filter::default());
        assert_eq!(world.raycast(from, [50.0, 8.0], all).unwrap().unwrap().body, ids[0]);
        assert_eq!(world.sweep(Circle::new(from, 2.0), [50.0, 0.0], all).unwrap().unwrap().body, ids[0]);
        assert_eq!(world.nearest(from, 50.0, all).unwrap().unwrap().body, ids[0]);
    }
}

#[test]
fn a_ray_cannot_slip_between_two_tiles() {
    let (mut grid, mut separate) = (World::new(), World::new());
    grid.add(tiles([0.0, 0.0], &["##", "##"])).unwrap();
    for corner in [[0.0, 0.0], [16.0, 0.0], [0.0, 16.0], [16.0, 16.0]] {
        solid(&mut separate, Rect::from_corner(corner, [16.0, 16.0]));
    }
    for world in [grid, separate] {
        let cast = |from: [f32; 2], to: [f32; 2]| world.raycast(from, to, Filter::default()).unwrap();
        for from in [[16.0, -10.0], [6.0, -10.0], [26.0, -10.0]] {
            let hit = cast(from, [32.0 - from[0], 10.0]).unwrap();
            assert_at(hit.point, [16.0, 0.0]);
            assert_eq!(hit.normal, vec2(0.0, -1.0));
        }
        assert!(cast([-10.0, 0.0], [50.0, 0.0]).is_none() && cast([-10.0, 32.0], [50.0, 32.0]).is_none());
    }
}

#[test]
fn a_ray_along_a_grid_line_is_stopped_where_corners_meet_and_when_it_starts_in_a_seam() {
    let mut world = World::new();
    world.add(tiles([0.0, 0.0], &[".#..##", "#...##"])).unwrap();
    let reach = |from: [f32; 2], to: [f32; 2]| {
        world.raycast(from, to, Filter::default()).unwrap().map(|hit| hit.point.distance(from))
    };
    assert_eq!(reach([-8.0, 16.0], [56.0, 16.0]), Some(24.0));
    assert_eq!(reach([56.0, 16.0], [-8.0, 16.0]), Some(40.0));
    assert_eq!(reach([16.0, -8.0], [16.0, 56.0]), Some(24.0));
    for start in [[70.0, 16.0], [80.0, 16.0], [90.0, 16.0]] {
        assert_eq!([reach(start, [200.0, 16.0]), reach(start, [40.0, 16.0])], [Some(0.0); 2]);
    }
    assert_eq!([reach([96.0, 16.0], [200.0, 16.0]), reach([70.0, 0.0], [200.0, 0.0])], [None; 2]);
}

#[test]
fn a_filter_leaves_out_a_shot_and_its_shooter() {
    let mut world = World::new();
    let [shooter, shot, wall] = [0.0, 20.0, 40.0].map(|x| solid(&mut world, rect(x, -5.0, 10.0, 10.0)));
    let filter = Filter::default().excluding(shooter).excluding(shot);
    assert_eq!(world.raycast([5.0, 0.0], [99.0, 0.0], filter).unwrap().unwrap().body, wall);
}
