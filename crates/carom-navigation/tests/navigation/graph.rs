//! What a graph finds, and what it rightly does not.

use carom::{Body, Tuning, World};
use carom_navigation::LinkKind::{self, *};
use carom_navigation::{GraphOptions, PlatformGraph};

use crate::support::*;

/// The moves from `P` to `G`, which a follower must also make.
fn moves(rows: &[&str], tuning: Tuning) -> Option<Vec<LinkKind>> {
    let (mut walker, goal) = Walker::in_level(rows, tuning);
    let moves = walker.moves(goal);
    assert_eq!(walker.go(goal, 15.0).is_some(), moves.is_some(), "at {:?} in {rows:#?}", walker.position());
    moves
}

fn single() -> Tuning {
    Tuning::default().air_jumps(0)
}

#[test]
fn each_kind_of_link_is_found_where_it_is_the_way() {
    assert_eq!(moves(&["P../#\\..G", "#########"], single()), Some(vec![]));
    assert_eq!(
        moves(&["P.......", "###.....", "........", "......G.", "########"], single()),
        Some(vec![Fall])
    );
    assert_eq!(moves(&["P.......G", "###...###"], single()), Some(vec![Jump]));
    assert_eq!(moves(&["#.P.#", "#---#", "#...#", "#.G.#", "#####"], single()), Some(vec![Drop]));
    assert_eq!(moves(&["#.G.#", "#---#", "#...#", "#.P.#", "#####"], single()), Some(vec![Jump]));
    let cliff = ["....G", "...##", "...##", "...##", "...##", "P..##", "#####"];
    assert_eq!(moves(&cliff, Tuning::default()), Some(vec![AirJump]));
    assert_eq!(moves(&cliff, single()), None);
}

#[test]
fn ladders_are_climbed_both_ways_and_caught_in_the_air() {
    let shaft = |top: &'static str, bottom| [&[top][..], &["##H##"; 8], &[bottom, "#####"]].concat();
    let grounded = single().jump_height(8.0);
    assert_eq!(moves(&shaft("G....", "P.H.."), grounded), Some(vec![Climb]));
    assert!(moves(&shaft("P....", "G.H.."), grounded).is_some());
    assert_eq!(moves(&shaft("G....", "P.H.."), grounded.climb_speed(0.0)), None);
    let rope =
        [&[".....H...G", ".....H..##"][..], &[".....H...."; 6], &["P....H....", "##........"]].concat();
    assert!(moves(&rope, single()).is_some());
}

#[test]
fn it_goes_round_an_overhang_and_back_under_a_ledge() {
    let shelves = |top, bottom| [top, "####....", "........", "........", bottom, "####...."];
    assert_eq!(moves(&shelves(".G......", ".P......"), Tuning::default()), Some(vec![AirJump]));
    assert_eq!(moves(&shelves(".P......", ".G......"), single()), Some(vec![Fall]));
}

#[test]
fn an_air_jump_waits_until_it_is_out_from_under_a_ceiling() {
    let rows = ["......G.", "...#####", "...#####", "........", "........", ".......P", ".....###"];
    assert_eq!(moves(&rows, Tuning::default()), Some(vec![AirJump]));
}

#[test]
fn hazards_are_jumped_over_or_else_are_the_end_of_the_way() {
    assert_eq!(moves(&[".........", "P..^^^..G", "#########"], single()), Some(vec![Jump]));
    assert_eq!(moves(&["#########", "P..^^^..G", "#########"], single().jump_height(32.0)).map(drop), None);
    let spiked_ceiling = ["#########", "#^^^^^^^#", "#.......#", "#.......#", "#P..^..G#", "#########"];
    assert_eq!(moves(&spiked_ceiling, single()), Some(vec![Jump]));
}

#[test]
fn a_solid_hazard_is_not_stood_on_and_layers_choose_the_walls() {
    const LAVA: u32 = 2;
    const GHOSTLY: u32 = 4;
    let mut world = World::new();
    world.add(Body::fixed(rect(0.0, 0.0, 100.0, 16.0)).layers(1)).unwrap();
    world.add(Body::fixed(rect(100.0, 0.0, 400.0, 16.0)).layers(LAVA)).unwrap();
    world.add(Body::fixed(rect(40.0, -400.0, 16.0, 400.0)).layers(GHOSTLY)).unwrap();
    let leads = |options, x| {
        let graph =
            PlatformGraph::new(&world, rect(0.0, 0.0, 12.0, 14.0), Tuning::default(), options).unwrap();
        graph.route([10.0, -7.0], [x, -7.0]).unwrap().is_some()
    };
    let ghost = GraphOptions::default().mask(!GHOSTLY);
    assert!(!leads(GraphOptions::default(), 80.0) && leads(ghost, 300.0));
    assert!(leads(ghost.hazard_layers(LAVA), 80.0) && !leads(ghost.hazard_layers(LAVA), 300.0));
}

#[test]
fn links_are_played_in_the_zones_that_they_cross() {
    let leads = |wind: f32| {
        let (mut walker, goal) = Walker::in_level(&["P...........G", "####.....####"], single());
        let gale = carom::Zone::default().gravity([wind, 900.0]);
        walker.world.add(Body::fixed(rect(72.0, -100.0, 64.0, 200.0)).zone(gale)).unwrap();
        walker.graph =
            PlatformGraph::new(&walker.world, rect(0.0, 0.0, 12.0, 14.0), single(), avoiding_hazards())
                .unwrap();
        (walker.moves(goal).is_some(), walker.go(goal, 5.0).is_some())
    };
    assert_eq!([leads(-20.0), leads(-2000.0)], [(true, true), (false, false)]);
}

/// The widest gap that any timing of the jumps clears, by playing them all.
fn widest_gap(tuning: Tuning) -> f32 {
    let mut world = World::new();
    world.add(Body::fixed(rect(-200.0, 0.0, 200.0, 16.0))).unwrap();
    let runner = carom::Platformer::spawn(&mut world, rect(-100.0, -14.0, 12.0, 14.0), tuning).unwrap();
    let flight = |first: u32, second: u32| {
        let (mut world, mut runner, mut furthest) = (world.clone(), runner.clone(), 0.0);
        for step in 0..200 {
            let input = carom::Input::default().right(true).jump(step >= first && step != first + second);
            runner.update(&mut world, input, DT).unwrap();
            let bounds = world.body(runner.body()).unwrap().bounds();
            furthest = if bounds.max.y <= 0.0 { bounds.max.x } else { furthest };
        }
        furthest
    };
    (40..56)
        .flat_map(|first| (20..60).step_by(2).map(move |second| (first, second)))
        .map(|(a, b)| flight(a, b))
        .max_by(f32::total_cmp)
        .unwrap()
}

#[test]
fn it_finds_gaps_of_nine_tenths_of_the_widest_that_can_be_jumped() {
    for tuning in [Tuning::default(), single(), single().coyote_time(0.0).air_acceleration(100.0)] {
        let crosses = |gap: f32| {
            let mut world = World::new();
            world.add(Body::fixed(rect(-200.0, 0.0, 200.0, 16.0))).unwrap();
            world.add(Body::fixed(rect(gap, 0.0, 200.0, 16.0))).unwrap();
            let mut walker =
                Walker::new(world, rect(-100.0, -14.0, 12.0, 14.0), tuning, GraphOptions::default());
            walker.go([gap + 100.0, -7.0].into(), 8.0).is_some()
        };
        let widest = widest_gap(tuning);
        assert!(crosses(0.9 * widest) && !crosses(1.1 * widest), "{widest} px with {tuning:?}");
    }
}

#[test]
fn a_route_is_one_unbroken_line_from_the_start_to_the_goal() {
    let (walker, goal) =
        Walker::in_level(&["......G.", "...H.###", "...H....", "...H....", "P..H..^.", "########"], single());
    let route = walker.graph.route(walker.position(), goal).unwrap().unwrap();
    assert_eq!((route[0].start(), route[route.len() - 1].end()), (walker.position(), goal));
    assert!(route.windows(2).all(|pair| pair[0].end() == pair[1].start() && pair[0].seconds() > 0.0));
}
