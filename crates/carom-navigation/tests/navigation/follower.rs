//! A follower, when things do not go to plan.

use carom::{Body, Tuning, vec2};
use carom_navigation::{PlatformGraph, Progress};

use crate::support::*;

const COURSE: &[&str] = &[
    "#..........................G.#",
    "#.......................######",
    "#............................#",
    "#..................----......#",
    "#............###.............#",
    "#.......##...................#",
    "#.P.....##...................#",
    "##############################",
];
const HALL: &[&str] = &["....................", ".P................G.", "####################"];

#[test]
fn it_takes_its_jumps_in_its_stride() {
    let (mut walker, goal) = Walker::in_level(
        &["P...........................G", "#####...#####...#####...#####"],
        Tuning::default(),
    );
    let running = (goal.x - walker.position().x) / 144.0;
    assert!(walker.go(goal, 1.25 * running).is_some());
}

#[test]
fn it_gets_there_however_it_is_knocked_about() {
    let (start, goal) = Walker::in_level(COURSE, Tuning::default());
    let mut dice = fastrand::Rng::with_seed(1);
    for round in 0..500 {
        let mut walker = start.clone();
        for _ in 0..3 {
            (0..dice.usize(5..70)).for_each(|_| _ = walker.step(goal));
            walker.character.knock_back([500.0 * dice.f32() - 250.0, -200.0 * dice.f32()], 0.2).unwrap();
        }
        assert!(walker.go(goal, 10.0).is_some(), "round {round} ends at {:?}", walker.position());
    }
}

#[test]
fn knocked_over_a_pit_it_saves_itself_with_an_air_jump() {
    let (mut walker, goal) = Walker::in_level(&["..G..P......", "######......"], Tuning::default());
    walker.character.knock_back([200.0, 0.0], 0.35).unwrap();
    assert!(walker.go(goal, 5.0).is_some(), "it is at {:?}", walker.position());
}

#[test]
fn it_keeps_after_a_target_that_moves_and_that_jumps_over_pits() {
    let (mut walker, goal) =
        Walker::in_level(&["P.......................G", "#######....#####....#####"], Tuning::default());
    for step in 0..400 {
        let target = vec2((40.0 + 2.0 * step as f32).clamp(0.0, goal.x), goal.y - 20.0);
        assert_ne!(walker.step(target), Progress::NoWay, "at step {step}");
    }
    assert!(walker.position().distance(goal) < 1.0);
    assert!(walker.go(vec2(8.0, goal.y), 6.0).is_some());
}

#[test]
fn with_no_way_it_says_so_and_stands_still_until_there_is_one() {
    let (mut walker, goal) = Walker::in_level(HALL, Tuning::default());
    let (open, start) = (walker.graph.clone(), walker.position());
    let door = walker.world.add(Body::fixed(rect(160.0, -400.0, 16.0, 432.0))).unwrap();
    walker.graph =
        PlatformGraph::new(&walker.world, rect(0.0, 0.0, 12.0, 14.0), Tuning::default(), avoiding_hazards())
            .unwrap();
    for target in [goal, vec2(168.0, 0.0), vec2(40.0, 40.0), vec2(-500.0, 0.0), vec2(1e6, -1e6)] {
        walker.place(start);
        (0..30).for_each(|_| _ = walker.step(target));
        assert_eq!(
            (walker.follower.progress(), walker.position()),
            (Progress::NoWay, start),
            "for {target:?}"
        );
    }
    walker.world.remove(door).unwrap();
    walker.graph = open;
    assert!(walker.go(goal, 4.0).is_some());
}

#[test]
fn it_hops_over_a_crate_that_the_graph_does_not_know() {
    let (mut walker, goal) = Walker::in_level(HALL, Tuning::default().push_speed(0.0));
    walker.world.add(Body::dynamic(rect(150.0, 8.0, 40.0, 24.0))).unwrap();
    assert!(walker.go(goal, 6.0).is_some(), "it is at {:?}", walker.position());
}

#[test]
fn it_has_arrived_when_it_is_up_against_a_solid_target() {
    let (mut walker, goal) = Walker::in_level(HALL, Tuning::default());
    walker.world.add(Body::actor(carom::Rect::from_center(goal, [40.0, 14.0]))).unwrap();
    (0..300).for_each(|_| _ = walker.step(goal));
    assert_eq!((walker.follower.progress(), walker.position()), (Progress::Arrived, goal - vec2(26.0, 0.0)));
}

#[test]
fn a_wall_that_the_graph_does_not_know_is_reported_and_tried_again_later() {
    let (mut walker, goal) = Walker::in_level(HALL, Tuning::default());
    let wall = walker.world.add(Body::mover(rect(160.0, -400.0, 16.0, 432.0))).unwrap();
    assert!((0..600).any(|_| walker.step(goal) == Progress::NoWay));
    walker.world.remove(wall).unwrap();
    assert!(walker.go(goal, 12.0).is_some());
}

#[test]
fn it_leaves_a_lift_when_it_can_jump_clear() {
    let (mut walker, goal) =
        Walker::in_level(&["P......................G.", "#....................####"], Tuning::default());
    walker.world.add(Body::mover(rect(120.0, 16.0, 48.0, 8.0)).velocity([30.0, 0.0])).unwrap();
    walker.place(vec2(144.0, 9.0));
    assert!((0..30).any(|_| walker.step(goal) == Progress::NoWay));
    assert!(walker.go(goal, 10.0).is_some(), "it is at {:?}", walker.position());
}

#[test]
fn a_clone_made_at_any_moment_goes_on_to_the_same_bits() {
    let (mut walker, goal) = Walker::in_level(COURSE, Tuning::default());
    let (mut copies, mut hashes) = (Vec::new(), Vec::new());
    for step in 0..240 {
        copies.extend((step % 17 == 0).then(|| walker.clone()));
        walker.step(goal);
        hashes.push(walker.follower.state_hash());
        for copy in &mut copies {
            copy.step(goal);
            assert!(copy.follower == walker.follower && copy.position() == walker.position());
        }
    }
    hashes.dedup();
    assert!(hashes.len() > 10);
}

#[test]
fn its_route_shortens_as_it_goes() {
    let (mut walker, goal) = Walker::in_level(COURSE, Tuning::default());
    walker.step(goal);
    let route: Vec<_> = walker.follower.route(&walker.graph).collect();
    assert_eq!(route, walker.graph.route(route[0].start(), goal).unwrap().unwrap());
    walker.go(goal, 10.0).unwrap();
    assert_eq!(walker.follower.route(&walker.graph).count(), 0);
}
