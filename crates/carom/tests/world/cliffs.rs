//! Layouts in which a simple broad phase is quadratic. Their times are in the `cliffs` benchmark.

use carom::{Body, Capsule, Circle, Filter, Outline, PairList, Segment, Shape, Vec2, World, overlaps, vec2};

use crate::support::random::Dice;
use crate::support::rect;
use crate::support::stage::*;

/// Bodies from one point above a floor, each changed by `kind`.
fn burst(count: u32, kind: impl Fn(u32, Body) -> Body) -> World {
    let (mut dice, mut world) = (Dice::new(0), World::new());
    world.add(Body::fixed(rect(-2000.0, 20.0, 4000.0, 16.0))).unwrap();
    for index in 0..count {
        let shape: Shape = match index % 3 {
            0 => rect(-4.0, -4.0, 8.0, 8.0).into(),
            _ => Circle::new(Vec2::ZERO, 3.0).into(),
        };
        world.add(kind(index, Body::dynamic(shape).velocity(dice.vector(100.0)))).unwrap();
    }
    world
}

/// Sparks of four kinds, among which one body in a hundred meets everything.
fn spark(index: u32, body: Body) -> Body {
    if index.is_multiple_of(100) { body } else { body.layers(2 << (index % 4)).mask(1) }
}

#[test]
fn bodies_from_one_point_need_memory_in_proportion_to_their_number() {
    let kinds: [fn(u32, Body) -> Body; 4] = [
        |_, body| body,
        |_, body| body.restitution(1.0),
        |_, body| body.layers(2).mask(1),
        |index, body| body.layers(2 << (index % 2)).mask(4 >> (index % 2)),
    ];
    for kind in kinds {
        // Both are one batch, which runs on the thread that is counted.
        let [small, large] = [200, 2000].map(|count| {
            let mut world = burst(count, kind);
            allocation_counter::measure(|| (0..3).for_each(|_| world.step(DT).unwrap())).bytes_max
        });
        assert!(large <= 18 * small, "{large} bytes, from {small}");
    }
}

#[test]
fn the_query_for_all_pairs_leaves_out_none_in_a_crowd() {
    let mut pairs = PairList::new();
    burst(400, |_, body| body).pairs(Filter::default(), &mut pairs);
    assert_eq!(pairs.len(), 400 * 399 / 2);
    burst(400, spark).pairs(Filter::default(), &mut pairs);
    assert_eq!(pairs.len(), 4 * 396 + 4 * 3 / 2);
}

#[test]
fn a_crowd_steps_alike_whatever_its_indexes_have_been_through() {
    let mixed = |index: u32, body| if index.is_multiple_of(2) { body } else { spark(index / 2, body) };
    let mut world = burst(600, mixed);
    (0..3).for_each(|_| world.step(DT).unwrap());
    let mut loaded: World = postcard::from_bytes(&postcard::to_allocvec(&world).unwrap()).unwrap();
    for _ in 0..5 {
        world.step(DT).unwrap();
        loaded.step(DT).unwrap();
        assert_eq!(loaded.state_hash(), world.state_hash());
    }
}

#[test]
fn long_diagonals_are_found_by_their_shapes_and_drawn_by_their_bounds() {
    let (mut dice, mut world, mut bodies) = (Dice::new(1), World::new(), Vec::new());
    let (mut found, mut parts) = (Vec::new(), Vec::new());
    for turn in 0..200 {
        let (a, b) = (dice.vector(500.0), dice.vector(500.0));
        let shapes: Vec<Shape> = match turn % 3 {
            0 => vec![Segment::new(a, b).into()],
            1 => vec![Capsule::new(a, b, 2.0).into()],
            _ => vec![Segment::new(a, b).into(), Capsule::new(a + vec2(9.0, 0.0), b * 0.9, 1.0).into()],
        };
        bodies.push((world.add(Body::fixed(Outline::from_parts(shapes.clone()).unwrap())).unwrap(), shapes));
        if turn % 4 == 3 {
            world.remove(bodies.remove(turn / 3).0).unwrap();
        }
        let probe = Shape::from(Circle::new(dice.vector(400.0), 15.0));
        world.overlapping(probe, Filter::default(), &mut found).unwrap();
        let touched = bodies.iter().filter(|(_, shapes)| shapes.iter().any(|&shape| overlaps(shape, probe)));
        let mut expected: Vec<_> = touched.map(|body| body.0).collect();
        expected.sort();
        assert_eq!(found, expected);

        world.parts_in(probe.bounds(), Filter::default(), &mut parts).unwrap();
        let shapes = bodies.iter().flat_map(|body| &body.1);
        assert_eq!(
            parts.len(),
            shapes.filter(|shape| carom::touches(shape.bounds(), probe.bounds())).count()
        );
    }
}

#[test]
fn bodies_at_one_place_are_removed_in_any_order() {
    let ball = Circle::new(Vec2::ZERO, 8.0);
    for body in [Body::fixed(ball).sensor(), Body::fixed(ball), Body::mover(ball), Body::actor(ball)] {
        let (mut world, mut found) = (World::new(), Vec::new());
        let mut left: Vec<_> = (0..300).map(|_| world.add(body.clone()).unwrap()).collect();
        while !left.is_empty() {
            world.remove(left.remove(7919 % left.len())).unwrap();
            world.overlapping(ball, Filter::default().with_sensors(), &mut found).unwrap();
            assert_eq!(found, left);
        }
    }
}
