//! The top-down controller.

use carom::{Body, Circle, Shape, TopDown, Tuning, Vec2, World, vec2};

use crate::support::stage::*;
use crate::support::{assert_at, assert_near, rect};

/// Where the centre is after a second of each set of keys, and the velocity then.
fn walk(world: &World, shape: impl Into<Shape>, tuning: Tuning, script: &[&str]) -> (Vec2, Vec2) {
    let mut world = world.clone();
    let mut hero = TopDown::spawn(&mut world, shape, tuning.run_speed(100.0)).unwrap();
    for held in script.iter().flat_map(|held| [held; 60]) {
        hero.update(&mut world, keys(held), DT).unwrap();
        run(&mut world, 1);
    }
    (world.position(hero.body()).unwrap(), hero.velocity())
}

fn square() -> Shape {
    rect(-6.0, -6.0, 12.0, 12.0).into()
}

#[test]
fn every_direction_is_as_fast_and_stops_as_soon() {
    let go = |script: &[&str]| walk(&World::new(), square(), Tuning::default(), script);
    for (held, way) in [("l", [-1.0, 0.0]), ("u", [0.0, -1.0]), ("rd", [1.0, 1.0]), ("ld", [-1.0, 1.0])] {
        let way = Vec2::from(way).normalize_or_zero();
        assert_at(go(&[held]).1, way * 100.0);
        assert_at(go(&[held, ""]).0, way * go(&["r", ""]).0.x);
        assert_eq!(go(&[held, ""]).1, Vec2::ZERO);
    }
}

#[test]
fn a_diagonal_into_a_wall_of_tiles_slides_along_it() {
    let mut world = World::new();
    world.add(tiles([6.0, -160.0], &["#"; 20])).unwrap();
    for shape in [square(), Circle::new([0.0, 0.0], 6.0).into()] {
        for (held, sign) in [("ru", -1.0), ("rd", 1.0)] {
            let (end, _) = walk(&world, shape, Tuning::default(), &[held]);
            assert!(end.x == 0.0 && (60.0..100.0).contains(&(end.y * sign)), "{end:?}");
        }
    }
}

#[test]
fn a_clipped_corner_is_rounded_in_every_direction() {
    for (held, way) in
        [("r", vec2(1.0, 0.0)), ("l", vec2(-1.0, 0.0)), ("u", vec2(0.0, -1.0)), ("d", vec2(0.0, 1.0))]
    {
        for (overlap, passes) in [(3.0, true), (7.0, false)] {
            let mut world = World::new();
            solid(
                &mut world,
                carom::Rect::from_center(way * 40.0 + way.perp() * (22.0 - overlap), [32.0, 32.0]),
            );
            let (end, _) = walk(&world, square(), Tuning::default().corner_correction(4.0), &[held]);
            assert_eq!(end.dot(way) > 80.0, passes, "{held} with {overlap} ends at {end:?}");
            assert_near(end.dot(way.perp()), if passes { -overlap } else { 0.0 }, 0.01);
        }
    }
}

#[test]
fn a_crate_is_pushed_along_either_axis() {
    for (held, way) in [("r", vec2(1.0, 0.0)), ("u", vec2(0.0, -1.0)), ("d", vec2(0.0, 1.0))] {
        let mut world = world_with_gravity(0.0);
        world.add(Body::dynamic(carom::Rect::from_center(way * 14.0, [16.0, 16.0])).drag(8.0)).unwrap();
        let (end, _) = walk(&world, square(), Tuning::default().push_speed(50.0), &[held]);
        assert!((45.0..=50.01).contains(&end.dot(way)), "{held} ends at {end:?}");
    }
}

#[test]
fn a_doorway_is_found_however_tightly_it_fits() {
    let mut world = World::new();
    world.add(tiles([-24.0, 20.0], &["#.#"])).unwrap();
    for width in [12.0, 14.0, 15.5, 16.0] {
        for clip in [-3.9, -1.0, 0.4, 1.4, 3.0] {
            let x = clip + f32::copysign(8.0 - width / 2.0, clip);
            let shape = carom::Rect::from_center([x, 0.0], [width, width]);
            let (end, _) = walk(&world, shape, Tuning::default().corner_correction(4.0), &["d"]);
            assert!(end.y > 80.0, "{width} wide, clipping by {clip}, ends at {end:?}");
        }
    }
}
