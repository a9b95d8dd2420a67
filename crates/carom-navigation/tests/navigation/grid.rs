//! Paths and flow fields, against a plain search and the world's own sweeps.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use carom::{
    Agent, Body, Capsule, Circle, Filter, Outline, Rect, Response, Shape, TileGrid, TileId, Vec2, World, vec2,
};
use carom_navigation::{FlowField, GridOptions, NavGrid, PathFinder, Reach};
use fastrand::Rng;

use crate::support::*;

const SIDE: i32 = 40;
const MUD: u32 = 2;

fn area() -> Rect {
    rect(0.0, 0.0, 16.0 * SIDE as f32, 16.0 * SIDE as f32)
}

fn disc(radius: f32) -> Circle {
    Circle::new([0.0, 0.0], radius)
}

fn anywhere(dice: &mut Rng) -> Vec2 {
    vec2(dice.f32(), dice.f32()) * area().width()
}

fn tiled(dice: &mut Rng, share: f32) -> (World, carom::BodyId, TileGrid) {
    let mut tiles = TileGrid::new([0.0, 0.0], [16.0, 16.0]).unwrap();
    for cell in 0..SIDE * SIDE {
        tiles
            .set([cell % SIDE, cell / SIDE], if dice.f32() < share { TileId::FULL } else { TileId::EMPTY })
            .unwrap();
    }
    let mut world = World::new();
    let body = world.add(Body::tiles(tiles.clone()).layers(1)).unwrap();
    (world, body, tiles)
}

/// Tiles, discs, thin walls, wedges and mud.
fn cluttered(dice: &mut Rng) -> World {
    let (mut world, ..) = tiled(dice, 0.03);
    for _ in 0..8 {
        let [a, b, c, d] = [(); 4].map(|()| anywhere(dice));
        let wall = carom::Segment::new(b, b + (anywhere(dice) - b) / 3.0);
        let wedge = Outline::polygon([c, c + vec2(60.0, 5.0), c + vec2(20.0, 45.0)]).unwrap();
        for outline in [Circle::new(a, 5.0 + 20.0 * dice.f32()).into(), wall.into(), wedge] {
            world.add(Body::fixed(outline).layers(1)).unwrap();
        }
        world.add(Body::fixed(Rect::from_center(d, [90.0, 60.0])).sensor().layers(MUD)).unwrap();
    }
    world
}

/// Dijkstra's search over the tiles, in thousandths of a cell.
fn plain_search(tiles: &TileGrid, from: [i32; 2], to: [i32; 2]) -> Option<f32> {
    let is_free = |[x, y]: [i32; 2]| {
        (0..SIDE).contains(&x) && (0..SIDE).contains(&y) && tiles.get([x, y]) == TileId::EMPTY
    };
    let (mut open, mut done) =
        (BinaryHeap::from([Reverse((0_u64, from))]), std::collections::BTreeSet::new());
    while let Some(Reverse((cost, [x, y]))) = open.pop() {
        if [x, y] == to {
            return Some(16.0 * cost as f32 / 1e6);
        }
        for [dx, dy] in
            (0..9).map(|way| [way % 3 - 1, way / 3 - 1]).take(if done.insert([x, y]) { 9 } else { 0 })
        {
            if is_free([x + dx, y + dy]) && is_free([x + dx, y]) && is_free([x, y + dy]) {
                open.push(Reverse((
                    cost + if dx * dy == 0 { 1_000_000 } else { 1_414_214 },
                    [x + dx, y + dy],
                )));
            }
        }
    }
    None
}

#[test]
fn paths_among_tiles_are_the_shortest_and_are_found_whenever_there_is_one() {
    let (mut dice, mut finder, mut counts) = (Rng::with_seed(1), PathFinder::new(), [0, 0]);
    for round in 0..16 {
        let (world, _, tiles) = tiled(&mut dice, 0.028 * round as f32);
        let grid = NavGrid::new(&world, area(), rect(0.0, 0.0, 16.0, 16.0), GridOptions::default()).unwrap();
        let places: Vec<Vec2> = grid.places().map(|(at, _)| at).collect();
        for _ in 0..25 {
            let [start, goal] = [(); 2].map(|()| places[dice.usize(..places.len())]);
            let (path, shortest) = (
                finder.find(&grid, start, goal).unwrap(),
                plain_search(&tiles, tiles.cell_at(start), tiles.cell_at(goal)),
            );
            assert_eq!(path.reach(), if shortest.is_some() { Reach::Goal } else { Reach::Nearest });
            assert!(shortest.is_none_or(
                |shortest| (path.grid_cost() - shortest).abs() < 0.01 && path.length() < shortest + 0.01
            ));
            counts[usize::from(shortest.is_some())] += 1;
        }
    }
    assert!(counts[0] > 20 && counts[1] > 200, "{counts:?}");
}

#[test]
fn a_real_body_follows_a_path_without_a_hit_and_a_flow_field_agrees_on_its_cost() {
    let (mut dice, mut finder, mut field, mut arrivals) =
        (Rng::with_seed(2), PathFinder::new(), FlowField::new(), 0);
    let shapes: [Shape; 4] = [
        disc(6.0).into(),
        rect(0.0, 0.0, 22.0, 12.0).into(),
        Capsule::new([0.0, 0.0], [6.0, 8.0], 4.0).into(),
        disc(1.0).into(),
    ];
    for round in 0..16 {
        let (mut world, shape) = (cluttered(&mut dice), shapes[round % 4]);
        let options = GridOptions::default().cell_size([16.0, 8.0, 11.0][round % 3]);
        let grid = NavGrid::new(
            &world,
            area(),
            shape,
            if round % 2 == 0 { options.cost(MUD, 4.0) } else { options },
        )
        .unwrap();
        let body = world.add(Body::actor(shape)).unwrap();
        for _ in 0..12 {
            let (start, goal) = (anywhere(&mut dice), anywhere(&mut dice));
            let path = finder.find(&grid, start, goal).unwrap();
            world.set_position(body, start).unwrap();
            for &point in path.points() {
                let moved =
                    world.move_by(body, point - world.position(body).unwrap(), Response::Slide).unwrap();
                assert!(moved.position.distance(point) < 0.05, "round {round}: {path:?}");
            }
            if path.reach() == Reach::Goal {
                field.aim(&grid, goal).unwrap();
                assert_eq!(field.cost(&grid, start).unwrap(), Some(path.grid_cost()), "round {round}");
                assert_eq!(path.points().last(), Some(&goal));
                arrivals += 1;
            }
        }
    }
    assert!(arrivals > 80, "{arrivals}");
}

#[test]
fn an_agent_passes_a_gap_of_exactly_its_size_and_no_less() {
    for (rows, widest) in [(["....", "#.##", "...."], 16.0), (["....", "#..#", "...."], 32.0)] {
        let rows = [&["#......."][..], &[rows[0]; 3], &[rows[1]], &[rows[2]; 3], &["#......."]].concat();
        let world = level(&rows).world().unwrap();
        let reach = |size: f32| {
            let grid = NavGrid::new(
                &world,
                rect(0.0, 16.0, 64.0, 112.0),
                rect(0.0, 0.0, size, size),
                GridOptions::default(),
            );
            PathFinder::new().find(&grid.unwrap(), [32.0, 40.0], [32.0, 104.0]).unwrap().reach()
        };
        assert_eq!([reach(widest), reach(widest + 0.1)], [Reach::Goal, Reach::Nearest]);
    }
}

#[test]
fn dear_ground_is_skirted_unless_that_is_further_and_forbidden_ground_is_never_entered() {
    let mut world = World::new();
    world.add(Body::fixed(rect(300.0, 0.0, 40.0, 560.0)).sensor().layers(MUD)).unwrap();
    let corners = |options: GridOptions| {
        let grid = NavGrid::new(&world, area(), disc(6.0), options).unwrap();
        PathFinder::new().find(&grid, [104.0, 312.0], [536.0, 312.0]).unwrap().points().len() - 2
    };
    let costing = |factor| corners(GridOptions::default().cost(MUD, factor));
    assert_eq!(
        [corners(GridOptions::default()), costing(2.0), costing(20.0), costing(f32::INFINITY)],
        [0, 0, 2, 2]
    );
    assert_eq!(corners(GridOptions::default().filter(Filter::default().with_sensors())), 2);
}

#[test]
fn an_updated_grid_is_as_a_new_one() {
    let (mut dice, mut finder) = (Rng::with_seed(3), PathFinder::new());
    let (mut world, body, tiles) = tiled(&mut dice, 0.1);
    let survey = |world: &World| {
        NavGrid::new(world, area(), disc(11.0), GridOptions::default().cost(MUD, 3.0)).unwrap()
    };
    let mut grid = survey(&world);
    for round in 0..60 {
        let (cell, door) =
            (tiles.cell_at(anywhere(&mut dice)), Rect::from_center(anywhere(&mut dice), [70.0, 3.0]));
        world.set_tile(body, cell, if dice.bool() { TileId::FULL } else { TileId::EMPTY }).unwrap();
        grid.update(&world, tiles.cell_rect(cell)).unwrap();
        let door_body = world
            .add(if round % 2 == 0 {
                Body::fixed(door).layers(1)
            } else {
                Body::fixed(door).sensor().layers(MUD)
            })
            .unwrap();
        grid.update(&world, door).unwrap();
        if round % 3 == 0 {
            world.remove(door_body).unwrap();
            grid.update(&world, door).unwrap();
        }
        let (new, start, goal) = (survey(&world), anywhere(&mut dice), anywhere(&mut dice));
        assert!(grid.places().eq(new.places()));
        assert_eq!(
            finder.find(&grid, start, goal).unwrap().clone(),
            *finder.find(&new, start, goal).unwrap()
        );
    }
}

#[test]
fn a_goal_that_is_shut_in_in_a_wall_or_off_the_grid_gives_the_nearest_place() {
    let world = level(&["........", "....###.", "....#.#.", "....###.", "#......."]).world().unwrap();
    let grid = NavGrid::new(&world, rect(0.0, 0.0, 128.0, 80.0), disc(6.0), GridOptions::default()).unwrap();
    let mut finder = PathFinder::new();
    for (goal, nearest) in
        [([86.0, 40.0], [56.0, 40.0]), ([70.0, 40.0], [56.0, 40.0]), ([1e6, 40.0], [120.0, 40.0])]
    {
        let path = finder.find(&grid, [8.0, 8.0], goal).unwrap();
        assert_eq!(
            (path.reach(), path.points().last()),
            (Reach::Nearest, Some(&nearest.into())),
            "for {goal:?}"
        );
    }
    for start in [[72.0, 40.0], [-50.0, 0.0]] {
        let path = finder.find(&grid, start, [8.0, 8.0]).unwrap();
        assert_eq!((path.reach(), path.points()), (Reach::Stuck, &[][..]));
    }
}

#[test]
fn a_path_to_a_goal_that_is_cut_off_ends_at_the_nearest_place_with_a_way() {
    let (mut dice, mut finder, mut field, mut count) =
        (Rng::with_seed(6), PathFinder::new(), FlowField::new(), 0);
    let grid = NavGrid::new(&tiled(&mut dice, 0.42).0, area(), disc(6.0), GridOptions::default()).unwrap();
    // It has had no search fail, and so has no regions yet.
    let (unsearched, places) = (grid.clone(), Vec::from_iter(grid.places().map(|(at, _)| at)));
    for _ in 0..60 {
        let (start, goal) = (places[dice.usize(..places.len())], anywhere(&mut dice));
        let path = finder.find(&grid, start, goal).unwrap().clone();
        assert_eq!(&path, finder.find(&unsearched.clone(), start, goal).unwrap());
        if path.reach() == Reach::Nearest {
            field.aim(&grid, start).unwrap();
            let ways = places.iter().filter(|&&at| field.cost(&grid, at).unwrap().is_some());
            let least = ways.map(|at| at.distance(goal)).min_by(f32::total_cmp);
            assert_eq!(path.points().last().map(|end| end.distance(goal)), least);
            count += 1;
        }
    }
    assert!(count > 30, "{count}");
}

#[test]
fn a_crowd_steered_by_a_flow_field_arrives() {
    let mut dice = Rng::with_seed(4);
    let mut world = cluttered(&mut dice);
    world.set_gravity([0.0, 0.0]).unwrap();
    let grid = NavGrid::new(&world, area(), disc(4.0), GridOptions::default().cell_size(8.0).cost(MUD, 3.0))
        .unwrap();
    let mut field = FlowField::new();
    let goal = field.aim(&grid, area().center()).unwrap().unwrap();
    let starts: Vec<Vec2> = (0..200)
        .map(|_| anywhere(&mut dice))
        .filter(|&at| field.cost(&grid, at).unwrap().is_some())
        .collect();
    let ghost = |at| Body::dynamic(Circle::new(at, 4.0)).layers(4).mask(1).friction(0.0);
    let mut crowd: Vec<_> = starts.iter().map(|&at| world.add(ghost(at)).unwrap()).collect();
    assert!(crowd.len() > 120);
    for _ in 0..1200 {
        crowd.retain(|&body| world.position(body).unwrap().distance(goal) > 6.0);
        for &body in &crowd {
            let (at, velocity) = (world.position(body).unwrap(), world.velocity(body).unwrap());
            let Some(point) = field.next_point(&grid, at).unwrap() else { continue };
            world
                .set_velocity(
                    body,
                    velocity + Agent::new(at, velocity, 80.0, 900.0).unwrap().seek(point) * DT,
                )
                .unwrap();
        }
        world.step(DT).unwrap();
    }
    assert_eq!(crowd.iter().map(|&body| world.position(body).unwrap()).collect::<Vec<_>>(), []);
}

#[test]
fn a_repeated_query_allocates_nothing() {
    let mut dice = Rng::with_seed(5);
    let grid = NavGrid::new(&cluttered(&mut dice), area(), disc(6.0), GridOptions::default().cost(MUD, 3.0))
        .unwrap();
    let (mut finder, mut field) = (PathFinder::new(), FlowField::new());
    let trips: Vec<_> = (0..30).map(|_| (anywhere(&mut dice), anywhere(&mut dice))).collect();
    let mut ask = || {
        for &(start, goal) in &trips {
            finder.find(&grid, start, goal).unwrap();
            field.aim(&grid, goal).unwrap();
            field.next_point(&grid, start).unwrap();
        }
    };
    assert!(allocation_counter::measure(&mut ask).count_total > 0);
    assert_eq!(allocation_counter::measure(&mut ask).count_total, 0);
}
