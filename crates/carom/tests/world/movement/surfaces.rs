//! Seams, corners, exact fits, thin floors and rest: small scenes in which other engines have failed.

use carom::{
    Body, Circle, Filter, Outline, Polygon, Rect, Response, Segment, Shape, Side, Vec2, World, vec2,
};

use crate::support::stage::*;
use crate::support::{assert_at, assert_near, rect};

#[test]
fn a_box_runs_over_forty_solids_without_a_snag() {
    let (mut separate, mut grid) = (World::new(), World::new());
    for index in 0..40 {
        solid(&mut separate, rect(index as f32 * 16.0, 100.0, 16.0, 16.0));
    }
    grid.add(tiles([0.0, 100.0], &[&"#".repeat(40)])).unwrap();
    for (world, drive) in [separate, grid].iter().flat_map(|world| EVERY_DRIVE.map(|drive| (world, drive))) {
        let mut runner = Subject::new(world, drive, rect(2.0, 84.0, 12.0, 16.0));
        for _ in 0..240 {
            runner.tick_running(120.0);
            let touching = runner.touching();
            assert!(touching.floor.is_some() && touching.left.is_none() && touching.right.is_none());
            assert!(runner.hits.iter().all(|hit| hit.side == Side::Bottom), "{:?}", runner.hits);
        }
        assert_at(runner.corner(), [482.0, 84.0]);
    }
}

#[test]
fn a_sweep_onto_a_seam_has_the_floors_normal() {
    let mut world = World::new();
    solid(&mut world, rect(0.0, 100.0, 32.0, 32.0));
    solid(&mut world, rect(32.0, 100.0, 32.0, 32.0));
    for quarter in 40..=136 {
        let start = rect(quarter as f32 / 4.0, 83.0, 16.0, 16.0);
        let hit = world.sweep(start, [4.0, 2.0], Filter::default()).unwrap().unwrap();
        assert_eq!((hit.fraction, hit.normal), (0.5, vec2(0.0, -1.0)), "from {start:?}");
    }
}

#[test]
fn sliding_down_a_wall_never_sticks() {
    let mut world = world_with_gravity(0.0);
    solid(&mut world, rect(100.0, -100.0, 20.0, 2000.0));
    let shapes: [Shape; 2] = [Circle::new([80.0, 0.0], 8.0).into(), rect(72.0, -8.0, 16.0, 16.0).into()];
    for (shape, drive) in shapes.into_iter().flat_map(|shape| FREE.map(|drive| (shape, drive))) {
        let mut slider = Subject::new(&world, drive, shape);
        for tick in 1..=600 {
            slider.tick_at([60.0, 120.0]);
            assert_near(slider.center().y, 2.0 * tick as f32, 0.01);
        }
        assert_at(slider.center(), [92.0, 1200.0]);
    }
}

#[test]
fn leaving_a_touched_corner_is_no_collision() {
    let mut world = World::new();
    solid(&mut world, rect(16.0, 0.0, 32.0, 32.0));
    let id = world.add(Body::actor(rect(0.0, 32.0, 16.0, 16.0))).unwrap();
    assert!(world.move_by(id, [-4.0, -4.0], Response::Slide).unwrap().hits().is_empty());
    assert_eq!(bounds(&world, id).min, vec2(-4.0, 28.0));
}

#[test]
fn a_box_passes_down_a_shaft_of_its_own_width() {
    let mut world = world_with_gravity(0.0);
    solid(&mut world, rect(0.0, 100.0, 48.0, 48.0));
    solid(&mut world, rect(72.0, 100.0, 48.0, 48.0));
    for drive in STEERED {
        let mut faller = Subject::new(&world, drive, rect(48.0, 60.0, 24.0, 24.0));
        (0..60).for_each(|_| faller.tick_at([0.0, 120.0]));
        assert_at(faller.corner(), [48.0, 180.0]);
    }
}

#[test]
fn a_box_that_shares_only_a_corner_with_a_ledge_falls_freely() {
    let mut world = World::new();
    solid(&mut world, rect(0.0, 100.0, 32.0, 32.0));
    for drive in EVERY_DRIVE {
        let mut faller = Subject::new(&world, drive, rect(32.0, 84.0, 16.0, 16.0));
        for tick in 1..=60 {
            faller.tick();
            assert_at(faller.corner(), [32.0, 84.0 + 450.0 * (tick as f32 * DT).powi(2)]);
        }
    }
}

#[test]
fn a_diagonal_move_lands_on_the_face_that_it_reaches_last() {
    let mut world = World::new();
    solid(&mut world, rect(12.0, 14.0, 20.0, 20.0));
    let id = world.add(Body::actor(rect(0.0, 0.0, 10.0, 10.0))).unwrap();
    assert_eq!(world.preview_move(id, [8.0, 8.0], Response::Stop).unwrap().delta, vec2(4.0, 4.0));
    let moved = world.move_by(id, [8.0, 8.0], Response::Slide).unwrap();
    assert!(matches!(moved.hits(), [hit] if hit.fraction == 0.5 && hit.side == Side::Bottom));
    assert_eq!(bounds(&world, id).min, vec2(8.0, 4.0));
}

#[test]
fn a_ball_pressed_into_a_wedge_is_still() {
    let mut world = world_with_gravity(0.0);
    solid(&mut world, Segment::new([0.0, 0.0], [200.0, -100.0]));
    solid(&mut world, Segment::new([0.0, 0.0], [200.0, 100.0]));
    for drive in FREE {
        let mut ball = Subject::new(&world, drive, Circle::new([100.0, 10.0], 8.0));
        (0..200).for_each(|_| ball.tick_at([-80.0, 0.0]));
        let settled = ball.center();
        assert_at(settled, [17.889, 0.0]);
        for _ in 0..100 {
            ball.tick_at([-80.0, 0.0]);
            assert_eq!(ball.center(), settled);
        }
    }
}

#[test]
fn a_box_on_a_floor_is_free_to_slide_and_rise() {
    let mut world = World::new();
    solid(&mut world, rect(0.0, 100.0, 200.0, 20.0));
    let sweep =
        |delta: [f32; 2]| world.sweep(rect(10.0, 84.0, 16.0, 16.0), delta, Filter::default()).unwrap();
    assert!(sweep([50.0, 0.0]).is_none() && sweep([0.0, -10.0]).is_none());
    assert_eq!(sweep([0.0, 10.0]).map(|hit| (hit.fraction, hit.normal)), Some((0.0, vec2(0.0, -1.0))));
}

#[test]
fn a_hundred_violent_jumps_all_land_on_the_floor() {
    let mut world = world_with_gravity(30_000.0);
    solid(&mut world, rect(0.0, 400.0, 640.0, 16.0));
    for drive in EVERY_DRIVE {
        let mut jumper = Subject::new(&world, drive, rect(100.0, 368.0, 32.0, 32.0));
        for _ in 0..100 {
            jumper.tick_at([0.0, -3750.0]);
            let landing = (2..30).find(|_| {
                jumper.tick();
                jumper.is_grounded()
            });
            assert!(matches!(landing, Some(15 | 16)), "landed on tick {landing:?}");
            assert_eq!(jumper.corner(), vec2(100.0, 368.0));
        }
    }
}

#[test]
fn a_fast_fall_stops_on_top_of_a_thin_floor() {
    let mut world = world_with_gravity(0.0);
    solid(&mut world, rect(0.0, 100.0, 200.0, 8.0));
    for drive in STEERED {
        let mut faller = Subject::new(&world, drive, rect(50.0, 80.0, 16.0, 16.0));
        faller.tick_at([0.0, 1320.0]);
        assert_eq!(faller.corner(), vec2(50.0, 84.0));
        let landed = |event: &carom::Event| matches!(event, carom::Event::Contact { side: Side::Bottom, .. });
        assert!(faller.hits.iter().any(|hit| hit.side == Side::Bottom) || faller.events.iter().any(landed));
    }
}

#[test]
fn a_jump_that_only_half_clears_a_one_way_platform_is_not_lifted_onto_it() {
    let mut bare = World::new();
    solid(&mut bare, rect(0.0, 200.0, 96.0, 16.0));
    let mut shelved = bare.clone();
    shelved.add(Body::fixed(rect(0.0, 150.0, 96.0, 8.0)).one_way()).unwrap();
    for drive in EVERY_DRIVE {
        let [without, with] = [&bare, &shelved].map(|world| {
            let mut jumper = Subject::new(world, drive, rect(40.0, 168.0, 16.0, 32.0));
            jumper.set_velocity([0.0, -270.0]);
            [(); 60].map(|()| {
                jumper.tick();
                jumper.corner()
            })
        });
        assert_eq!(with, without);
        assert_near(with[17].y, 127.5, 0.01);
        assert_eq!(with[59].y, 168.0);
    }
}

fn hill() -> [World; 2] {
    let filled = Outline::polygon([[0.0, 200.0], [200.0, 100.0], [200.0, 200.0]]).unwrap();
    [filled, Segment::new([0.0, 200.0], [200.0, 100.0]).into()].map(|slope| {
        let mut world = World::new();
        solid(&mut world, slope);
        world
    })
}

#[test]
fn an_idle_box_does_not_drift_down_a_slope() {
    for world in hill() {
        for drive in [Drive::Walking, Drive::Platformer] {
            let mut idler = Subject::new(&world, drive, rect(84.0, 134.0, 16.0, 16.0));
            for _ in 0..3600 {
                idler.tick();
                assert_eq!((idler.corner(), idler.is_grounded()), (vec2(84.0, 134.0), true));
            }
        }
    }
}

#[test]
fn a_slope_does_not_deflect_a_landing() {
    for world in hill() {
        for drive in [Drive::Walking, Drive::Platformer] {
            let mut faller = Subject::new(&world, drive, rect(84.0, 0.0, 16.0, 16.0));
            faller.set_velocity([0.0, 900.0]);
            (0..30).for_each(|_| faller.tick());
            assert_at(faller.corner(), [84.0, 134.0]);
            assert_eq!(faller.velocity().x, 0.0);
        }
    }
}

#[test]
fn the_ground_flag_holds_whatever_fall_is_asked_for() {
    let mut world = world_with_gravity(0.0);
    solid(&mut world, rect(0.0, 100.0, 200.0, 20.0));
    for drive in STEERED {
        let mut idler = Subject::new(&world, drive, rect(10.0, 84.0, 16.0, 16.0));
        for fall in [0.0, 0.01, 20.0].into_iter().cycle().take(120) {
            idler.tick_at([0.0, fall]);
            assert_eq!((idler.corner().y, idler.is_grounded()), (84.0, true));
        }
    }
}

#[test]
fn a_box_put_in_a_wall_leaves_by_the_shortest_way_with_no_speed() {
    let mut world = world_with_gravity(0.0);
    solid(&mut world, rect(100.0, 0.0, 64.0, 200.0));
    for drive in STEERED {
        let mut stuck = Subject::new(&world, drive, rect(0.0, 0.0, 16.0, 16.0));
        stuck.world.set_position(stuck.id, [95.0, 58.0]).unwrap();
        stuck.tick();
        assert_eq!((stuck.corner(), stuck.velocity()), (vec2(84.0, 50.0), vec2(0.0, 0.0)));
    }
}

#[test]
fn a_box_deep_in_tiles_leaves_by_the_shortest_way() {
    let mut world = World::new();
    world.add(tiles([0.0, 0.0], &["############"; 12])).unwrap();
    let exits = [([50.0, 90.0], [-6.0, 90.0]), ([140.0, 99.0], [198.0, 99.0]), ([96.0, 64.0], [96.0, -6.0])];
    for (inside, outside) in exits {
        let id = world.add(Body::actor(Rect::from_center(inside, [12.0, 12.0]))).unwrap();
        assert_at(world.move_by(id, [0.0, 0.0], Response::Slide).unwrap().position, outside);
    }
}

#[test]
fn a_polygon_blocks_and_releases_in_either_winding() {
    let mut corners = [[100.0, 100.0], [100.0, 200.0], [200.0, 200.0], [200.0, 100.0]];
    for drive in FREE.into_iter().flat_map(|drive| [drive; 2]) {
        corners.reverse();
        let mut world = world_with_gravity(0.0);
        solid(&mut world, Polygon::new(corners).unwrap());
        let mut ball = Subject::new(&world, drive, Circle::new([150.0, 250.0], 16.0));
        (0..60).for_each(|_| ball.tick_at([0.0, -100.0]));
        assert_at(ball.center(), [150.0, 216.0]);
        (0..30).for_each(|_| ball.tick_at([0.0, 100.0]));
        assert_at(ball.center(), [150.0, 266.0]);
    }
}

#[test]
fn tiny_moves_add_up_in_both_directions() {
    for (drive, sign) in FREE.into_iter().flat_map(|drive| [(drive, 1.0), (drive, -1.0)]) {
        let mut snail = Subject::new(&world_with_gravity(0.0), drive, rect(100.0, 0.0, 16.0, 16.0));
        (0..1000).for_each(|_| snail.tick_at([sign * 0.016 / DT, 0.0]));
        assert_at(snail.corner(), [100.0 + sign * 16.0, 0.0]);
    }
}

#[test]
fn an_exact_diagonal_into_a_seam_slides_on() {
    for way in [vec2(1.0, 1.0), vec2(-1.0, 1.0), vec2(1.0, -1.0), vec2(-1.0, -1.0)] {
        let (mut floor, mut wall) = (World::new(), World::new());
        let face = |sign: f32| if sign > 0.0 { 16.0 } else { -16.0 };
        floor.add(tiles([-16.0, face(way.y)], &["###"])).unwrap();
        wall.add(tiles([face(way.x), -16.0], &["#"; 3])).unwrap();
        for (mut world, along) in [(floor, Vec2::X), (wall, Vec2::Y)] {
            let id = world.add(Body::actor(rect(0.0, 0.0, 16.0, 16.0))).unwrap();
            assert_eq!(world.move_by(id, way, Response::Slide).unwrap().delta, way * along);
        }
    }
}

#[test]
fn a_box_walks_over_a_seam_in_a_slope_from_any_distance() {
    let mut world = World::new();
    for left in [-32.0, 0.0] {
        let top = |x: f32| [x, -x / 2.0];
        solid(
            &mut world,
            Polygon::new([top(left), top(left + 32.0), [left + 32.0, 30.0], [left, 30.0]]).unwrap(),
        );
    }
    for short in (0..100).map(|step| step as f32 * 0.0002) {
        let mut world = world.clone();
        let id = world.add(Body::actor(Rect::from_corners([-short, short / 2.0], [-8.0, -8.0]))).unwrap();
        assert_at(world.move_by(id, [2.0, 0.0], carom::MoveOptions::walk()).unwrap().delta, [2.0, -1.0]);
    }
}
