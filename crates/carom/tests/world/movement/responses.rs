//! A response for each other body, and what a move says of its hits and of its start.

use carom::{Body, BodyId, BodyRef, Circle, MoveOptions, Moved, Response, Side, World, vec2};

use crate::support::random::{Dice, KINDS_WITH_AREA, for_seeds};
use crate::support::stage::*;
use crate::support::{assert_at, rect};

fn actor_at_origin(world: &mut World) -> BodyId {
    world.add(Body::actor(rect(-5.0, -5.0, 10.0, 10.0))).unwrap()
}

fn bodies_hit(moved: &Moved) -> Vec<(BodyId, bool)> {
    moved.hits().iter().map(|hit| (hit.body, hit.blocked)).collect()
}

#[test]
fn one_move_slides_crosses_ignores_and_bounces() {
    for options in [MoveOptions::default(), MoveOptions::walk()] {
        let mut world = World::new();
        let floor = solid(&mut world, rect(-100.0, 15.0, 400.0, 10.0));
        let [bush, ghost, wall] = [35.0, 55.0, 85.0].map(|x| solid(&mut world, rect(x, -50.0, 2.0, 65.0)));
        let hero = actor_at_origin(&mut world);
        let moved = world.move_with(hero, [100.0, 100.0], options, |other| match other.id() {
            id if id == bush => Response::Cross,
            id if id == ghost => Response::Ignore,
            id if id == wall => Response::Bounce,
            _ => Response::Slide,
        });
        let moved = moved.unwrap();
        assert_eq!(bodies_hit(&moved), [(floor, true), (bush, false), (wall, true)]);
        for (hit, x) in moved.hits().iter().zip([10.0, 30.0, 80.0]) {
            assert_at(hit.position, [x, 10.0]);
        }
        assert_at(moved.position, [60.0, 10.0]);
        assert_eq!(moved.touching.floor.unwrap().body, floor);
    }
}

#[test]
fn a_body_that_stops_a_move_ends_it_where_it_was_met() {
    for options in [MoveOptions::default(), MoveOptions::walk()] {
        let mut world = World::new();
        solid(&mut world, rect(-100.0, 15.0, 400.0, 10.0));
        let hero = actor_at_origin(&mut world);
        let moved = world.move_with(hero, [100.0, 100.0], options, |_| Response::Stop).unwrap();
        assert_eq!((moved.position, moved.hits()[0].side), (vec2(10.0, 10.0), Side::Bottom));
    }
}

#[test]
fn the_nearest_way_out_of_a_wall_may_lead_into_a_body_that_is_crossed() {
    let mut world = World::new();
    solid(&mut world, rect(-20.0, -500.0, 50.0, 1000.0));
    let curtain = solid(&mut world, rect(-100.0, -500.0, 80.0, 1000.0));
    let hero = actor_at_origin(&mut world);
    let response = |other: BodyRef| if other.id() == curtain { Response::Cross } else { Response::Stop };
    let moved = world.move_with(hero, [0.0, 1.0], Response::Stop, response).unwrap();
    assert_eq!(moved.position, vec2(-25.0, 1.0));
}

#[test]
fn a_body_that_is_ignored_or_crossed_is_as_good_as_absent() {
    let mut met = 0;
    for_seeds(1500, |seed| {
        let mut dice = Dice::anywhere(seed);
        let mut world = World::new();
        let mut chosen = Vec::new();
        for _ in 0..12 {
            let at = dice.place(80.0);
            let shape = dice.shape_among(&KINDS_WITH_AREA, at, 20.0);
            let body = if dice.chance(0.7) { Body::fixed(shape) } else { Body::actor(shape) };
            let passing = dice.pick(&[None, None, Some(Response::Cross), Some(Response::Ignore)]);
            chosen.push((world.add(body).unwrap(), passing));
        }
        let hero = world.add(Body::actor(dice.shape_among(&KINDS_WITH_AREA, dice.origin, 10.0))).unwrap();
        let mut without = world.clone();
        chosen.iter().filter(|entry| entry.1.is_some()).for_each(|entry| without.remove(entry.0).unwrap());

        let walk = MoveOptions::walk().step_height(6.0).floor_snap(6.0).corner_correction(4.0);
        let usual = dice.pick(&[Response::Slide, Response::Stop, Response::Bounce]);
        let options = if usual == Response::Slide && dice.chance(0.5) { walk } else { usual.into() };
        let response = |id| chosen.iter().find(|entry| entry.0 == id).unwrap().1.unwrap_or(usual);
        let delta = dice.delta(90.0);
        let mut asked = Vec::new();
        let preview = world.preview_move_with(hero, delta, options, |other| response(other.id())).unwrap();
        let moved = world.move_with(hero, delta, options, |other| {
            asked.push(other.id());
            response(other.id())
        });
        let (moved, expected) = (moved.unwrap(), without.move_by(hero, delta, options).unwrap());

        assert_eq!(preview, moved);
        assert_eq!((moved.position, moved.touching), (expected.position, expected.touching));
        let blocked: Vec<_> = moved.hits().iter().filter(|hit| hit.blocked).copied().collect();
        assert_eq!(blocked, expected.hits());
        assert!(asked.is_sorted_by(|a, b| a < b), "{asked:?}");
        for hit in moved.hits() {
            assert!(asked.contains(&hit.body));
            assert_eq!(response(hit.body), if hit.blocked { usual } else { Response::Cross });
        }
        met += usize::from(!blocked.is_empty() && blocked.len() < moved.hits().len());
    });
    assert!(met > 50, "only {met} moves were both blocked and crossed something");
}

#[test]
fn a_move_that_ignores_everything_goes_all_the_way_and_reports_nothing() {
    let mut world = World::new();
    solid(&mut world, rect(0.0, -50.0, 30.0, 100.0));
    let hero = actor_at_origin(&mut world);
    let moved = world.move_by(hero, [100.0, 0.0], Response::Ignore).unwrap();
    assert_eq!((moved.position, moved.hits(), moved.overlapped()), (vec2(100.0, 0.0), &[][..], &[][..]));
}

#[test]
fn a_move_reports_what_it_began_inside() {
    let mut world = World::new();
    let wall = world.add(tiles([-19.0, -8.0], &["#"]).tag(7)).unwrap();
    let hero = actor_at_origin(&mut world);
    let ghost = world.add(Body::actor(Circle::new([0.0, 0.0], 2.0))).unwrap();
    let enemy = world.add(Body::actor(rect(-2.0, 4.0, 10.0, 10.0))).unwrap();
    world.add(Body::actor(rect(-2.0, -15.0, 10.0, 10.0))).unwrap();
    world.add(Body::fixed(rect(-5.0, -5.0, 10.0, 10.0)).one_way()).unwrap();
    world.add(Body::fixed(rect(-5.0, -5.0, 10.0, 10.0)).sensor()).unwrap();

    let respond = |id| if id == ghost { Response::Ignore } else { Response::Slide };
    let moved = world.move_with(hero, [0.0, 0.0], Response::Slide, |other| respond(other.id())).unwrap();
    let found = moved.overlapped().iter().map(|it| (it.body, it.tag, it.cell, it.normal, it.depth));
    let expected = [(wall, 7, Some([0, 0]), vec2(1.0, 0.0), 2.0), (enemy, 0, None, vec2(0.0, -1.0), 1.0)];
    assert_eq!(found.collect::<Vec<_>>(), expected);

    // It is out of the wall now, and a plain move of a box must notice the others too.
    let moved = world.move_by(hero, [0.0, 0.0], Response::Slide).unwrap();
    assert_eq!(moved.overlapped().iter().map(|it| it.body).collect::<Vec<_>>(), [ghost, enemy]);
    world.remove(ghost).unwrap();
    assert_eq!(world.move_by(hero, [1.0, 0.0], Response::Slide).unwrap().overlapped()[0].body, enemy);
}
