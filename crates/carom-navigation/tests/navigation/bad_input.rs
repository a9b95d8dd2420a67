//! Bad input is refused by name, and odd input gets a result.

use carom::{Body, Circle, Platformer, Rect, Segment, Tuning, TuningUnit, Vec2, World};
use carom_navigation::{
    Error, FlowField, Follower, GraphOptions, GridOptions, NavGrid, PathFinder, PlatformGraph, Reach,
};

use crate::support::*;

#[track_caller]
fn refused<T>(result: Result<T, Error>, name: &str) {
    let error = result.err().expect("it is refused");
    assert!(matches!(error, Error::Invalid { argument, .. } if argument == name), "{error:?}");
    assert!(error.to_string().starts_with(&format!("`{name}` must be")), "{error}");
}

fn floor(width: f32) -> World {
    let mut world = World::new();
    world.add(Body::fixed(Rect::from_center([0.0, 8.0], [width, 16.0]))).unwrap();
    world
}

#[test]
fn a_grid_refuses_by_name() {
    let (world, area, agent, plain) =
        (floor(100.0), rect(0.0, 0.0, 160.0, 160.0), Circle::new([0.0, 0.0], 6.0), GridOptions::default);
    refused(NavGrid::new(&world, rect(-1e6, -1e6, 2e6, 2e6), agent, plain()), "area");
    refused(NavGrid::new(&world, area, agent, plain().cell_size(1e-6)), "area");
    refused(NavGrid::new(&world, rect(0.0, 0.0, 4.0, 4.0), agent, plain()), "area");
    for size in [0.0, -1.0, f32::NAN, f32::INFINITY] {
        refused(NavGrid::new(&world, area, agent, plain().cell_size(size)), "cell_size");
    }
    for factor in [0.5, -1.0, f32::NAN, 1e4] {
        refused(NavGrid::new(&world, area, agent, plain().cost(1, factor)), "cost");
    }
    assert!(NavGrid::new(&world, area, Circle::new([0.0, 0.0], -1.0), plain()).is_err());

    let (mut grid, nan) = (NavGrid::new(&world, area, agent, plain()).unwrap(), [f32::NAN, 0.0]);
    refused(PathFinder::new().find(&grid, nan, [0.0, 0.0]), "start");
    refused(PathFinder::new().find(&grid, [0.0, 0.0], [0.0, 2e6]), "goal");
    assert!(grid.update(&world, Rect { min: nan.into(), max: Vec2::ZERO }).is_err());
    let mut field = FlowField::new();
    assert_eq!(field.next_point(&grid, [80.0, 80.0]), Ok(None));
    field.aim(&grid, [80.0, 80.0]).unwrap();
    refused(field.aim(&grid, nan), "goal");
    refused(
        field.next_point(&NavGrid::new(&world, area, agent, plain().cell_size(8.0)).unwrap(), [9.0, 9.0]),
        "grid",
    );
}

#[test]
fn a_grid_that_is_all_wall_leads_nowhere() {
    let grid =
        NavGrid::new(&floor(400.0), rect(0.0, 0.0, 64.0, 16.0), Vec2::ZERO, GridOptions::default()).unwrap();
    assert_eq!(PathFinder::new().find(&grid, [8.0, 8.0], [40.0, 8.0]).unwrap().reach(), Reach::Stuck);
    assert_eq!(FlowField::new().aim(&grid, [8.0, 8.0]), Ok(None));
}

#[test]
fn a_graph_and_a_follower_refuse_by_name() {
    let (mut world, shape, tuning, plain) =
        (floor(200.0), rect(0.0, -14.0, 12.0, 14.0), Tuning::default(), GraphOptions::default());
    refused(PlatformGraph::new(&world, shape, tuning.gravity(0.0), plain), "gravity");
    refused(PlatformGraph::new(&world, shape, tuning.run_speed(0.0), plain), "run_speed");
    refused(PlatformGraph::new(&world, shape, tuning.jump_height(f32::NAN), plain), "jump_height");
    refused(PlatformGraph::new(&world, shape, tuning, plain.hz(0.0)), "hz");
    refused(PlatformGraph::new(&world, Segment::new([0.0, 0.0], [0.0, 9.0]), tuning, plain), "shape");
    refused(PlatformGraph::new(&world, shape, tuning, plain.spacing(-1.0)), "spacing");
    refused(PlatformGraph::new(&floor(2e6), shape, tuning, plain.spacing(0.5)), "area");

    let graph = PlatformGraph::new(&world, shape, tuning, plain).unwrap();
    refused(graph.route([f32::NAN, 0.0], [0.0, 0.0]), "start");
    let mut spawn = |shape: Rect, tuning| Platformer::spawn(&mut world, shape, tuning).unwrap();
    let [right, fat, fast] =
        [spawn(shape, tuning), spawn(shape.expanded(1.0), tuning), spawn(shape, tuning.run_speed(500.0))];
    let mut follower = Follower::new();
    refused(follower.input(&graph, &world, &fat, [0.0, 0.0], DT), "character");
    refused(follower.input(&graph, &world, &fast, [0.0, 0.0], DT), "character");
    refused(follower.input(&graph, &world, &right, [0.0, f32::INFINITY], DT), "target");
    refused(follower.input(&graph, &world, &right, [0.0, 0.0], -DT), "dt");
    world.remove(right.body()).unwrap();
    assert!(matches!(follower.input(&graph, &world, &right, [0.0, 0.0], DT), Err(Error::World(_))));
    assert_eq!(follower, Follower::new());
}

#[test]
fn an_empty_world_and_tiny_or_huge_shapes_give_a_graph() {
    for (world, size) in [World::new(), floor(100.0)].iter().flat_map(|world| [(world, 0.1), (world, 900.0)])
    {
        let graph =
            PlatformGraph::new(world, rect(0.0, 0.0, size, size), Tuning::default(), GraphOptions::default())
                .unwrap();
        assert_eq!(graph.places().len() == 0, world.bodies().count() == 0, "at a size of {size}");
        assert_eq!(graph.route([0.0, 8.0], [1e6, 1e6]), Ok(None));
    }
}

#[test]
fn any_setting_may_be_extreme() {
    let level = level(&["....H....", ".--.H..#.", "....H../#", "..^.H..##", "###.#####"]);
    let amounts = Tuning::SETTINGS.iter().filter(|setting| setting.1 != TuningUnit::Switch);
    for (&(name, unit), value) in amounts.flat_map(|setting| [0.0, 1e-3, 1e6].map(|value| (setting, value))) {
        let (mut tuning, shape) = (Tuning::default(), rect(0.0, 50.0, 12.0, 14.0));
        let set =
            if unit == TuningUnit::Count { tuning.set(name, value as u32) } else { tuning.set(name, value) };
        if set.is_ok() && PlatformGraph::new(&World::new(), shape, tuning, avoiding_hazards()).is_ok() {
            let mut walker = Walker::new(level.world().unwrap(), shape, tuning, avoiding_hazards());
            walker.go([120.0, 9.0].into(), 2.0);
            assert!(walker.position().is_finite(), "{name} = {value}");
        }
    }
}
