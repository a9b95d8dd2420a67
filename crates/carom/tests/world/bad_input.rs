//! Bad input is refused with the argument's name, and changes nothing. Extreme input is survived.

use carom::{Body, BodyId, Capsule, Circle, Error, Filter, MoveOptions, Platformer, Response, Result};
use carom::{Segment, Settings, TileGrid, TileId, TopDown, Tuning, World};

use crate::support::random::{Dice, for_seeds};
use crate::support::rect;
use crate::support::stage::*;

const BAD: [f32; 5] = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, 3e6, -f32::MAX];

#[derive(Clone, Copy)]
struct Handles {
    grid: BodyId,
    actor: BodyId,
    ball: BodyId,
}

fn furnished() -> (World, Handles) {
    let mut world = World::new();
    let grid = world.add(tiles([-32.0, 32.0], &["#####"])).unwrap();
    let actor = world.add(Body::actor(rect(0.0, 0.0, 8.0, 8.0))).unwrap();
    let ball = world.add(Body::dynamic(Circle::new([20.0, 0.0], 4.0))).unwrap();
    (world, Handles { grid, actor, ball })
}

fn ball() -> Body {
    Body::dynamic(Circle::new([0.0, -20.0], 1.0))
}

/// Spawns a character and lets it run and jump.
fn play(world: &mut World, tuning: Tuning) -> Result<()> {
    let mut hero = Platformer::spawn(world, rect(-20.0, 16.0, 8.0, 16.0), tuning)?;
    for held in ["r", "rj", "lj", "x", "", "j"] {
        hero.update(world, keys(held), DT).expect("an accepted tuning works");
    }
    Ok(())
}

type Call = fn(&mut World, Handles, f32) -> Result<()>;

/// Each call that takes a number, with part of the name that its error must give.
const CALLS: &[(&str, Call)] = &[
    ("corner", |world, _, x| world.add(Body::fixed(rect(x, 0.0, 0.0, 1.0))).map(drop)),
    ("size", |world, _, x| world.add(Body::mover(rect(0.0, 0.0, 1.0, x))).map(drop)),
    ("radius", |world, _, x| world.add(Body::actor(Circle::new([0.0, 0.0], x))).map(drop)),
    ("radius", |world, _, x| world.add(Body::dynamic(Capsule::new([0.0, 0.0], [1.0, 0.0], x))).map(drop)),
    ("b", |world, _, x| world.add(Body::dynamic(Segment::new([0.0, 0.0], [x, x]))).map(drop)),
    ("velocity", |world, _, x| world.add(ball().velocity([x, 0.0])).map(drop)),
    ("mass", |world, _, x| world.add(ball().mass(x)).map(drop)),
    ("friction", |world, _, x| world.add(ball().friction(x)).map(drop)),
    ("restitution", |world, _, x| world.add(ball().restitution(x)).map(drop)),
    ("drag", |world, _, x| world.add(ball().drag(x)).map(drop)),
    ("gravity_scale", |world, _, x| world.add(ball().gravity_scale(x)).map(drop)),
    ("max_speed", |world, _, x| world.add(ball().max_speed(x)).map(drop)),
    ("conveyor", |world, _, x| world.add(ball().conveyor(x)).map(drop)),
    ("position", |world, ids, x| world.set_position(ids.actor, [0.0, x])),
    ("position", |world, ids, x| world.set_position(ids.grid, [x, 0.0])),
    ("position", |world, ids, x| {
        world.set_positions([(ids.actor, [9.0, 9.0].into()), (ids.ball, carom::vec2(x, x))])
    }),
    ("velocity", |world, ids, x| world.set_velocity(ids.ball, [x, 0.0])),
    ("force", |world, ids, x| world.apply_force(ids.ball, [x * 1e35, 0.0])),
    ("impulse", |world, ids, x| world.apply_impulse(ids.ball, [0.0, x * 1e35])),
    ("center", |world, ids, x| world.set_shape(ids.actor, Circle::new([x, -900.0], 1.0))),
    ("delta", |world, ids, x| world.move_by(ids.actor, [x, 1.0], Response::Slide).map(drop)),
    ("delta", |world, ids, x| world.preview_move(ids.actor, [1.0, x], Response::Bounce).map(drop)),
    ("max_slope", |world, ids, x| {
        world.move_by(ids.actor, [1.0, 0.0], MoveOptions::walk().max_slope(x)).map(drop)
    }),
    ("floor_snap", |world, ids, x| {
        world.move_by(ids.actor, [1.0, 0.0], MoveOptions::walk().floor_snap(x)).map(drop)
    }),
    ("dt", |world, _, x| world.step(x)),
    ("from", |world, _, x| world.raycast([x, 0.0], [1.0, 1.0], Filter::default()).map(drop)),
    ("to", |world, _, x| world.raycast_all([0.0, 0.0], [x, x], Filter::default(), &mut Vec::new())),
    ("delta", |world, _, x| world.sweep([0.0, 0.0], [x, x], Filter::default()).map(drop)),
    ("radius", |world, _, x| {
        world.overlapping(Circle::new([0.0, 0.0], x), Filter::default(), &mut Vec::new())
    }),
    ("point", |world, _, x| world.at_point([x, 0.0], Filter::default(), &mut Vec::new())),
    ("point", |world, _, x| world.nearest([x, 0.0], 1e6, Filter::default()).map(drop)),
    ("range", |world, _, x| world.nearest([0.0, 0.0], x, Filter::default()).map(drop)),
    ("origin", |_, _, x| TileGrid::new([x, 0.0], [1.0, 1.0]).map(drop)),
    ("cell_size", |_, _, x| TileGrid::new([0.0, 0.0], [1.0, x]).map(drop)),
    ("gravity", |_, _, x| World::with_settings(Settings::default().gravity([x, 0.0])).map(drop)),
    ("length_unit", |_, _, x| World::with_settings(Settings::default().length_unit(x)).map(drop)),
    ("run_speed", |world, _, x| play(world, Tuning::default().run_speed(x))),
    ("run_acceleration", |world, _, x| play(world, Tuning::default().run_acceleration(x))),
    ("jump_height", |world, _, x| play(world, Tuning::default().jump_height(x))),
    ("gravity", |world, _, x| play(world, Tuning::default().gravity(x))),
    ("time_to_apex", |world, _, x| play(world, Tuning::default().time_to_apex(x))),
    ("apex_gravity", |world, _, x| play(world, Tuning::default().apex_gravity(x))),
    ("jump_cut", |world, _, x| play(world, Tuning::default().jump_cut(x))),
    ("coyote_time", |world, _, x| play(world, Tuning::default().coyote_time(x))),
    ("step_height", |world, _, x| play(world, Tuning::default().step_height(x))),
    ("dash_speed", |world, _, x| play(world, Tuning::default().dash(true).dash_speed(x))),
    ("dt", |world, ids, x| {
        Platformer::attach(world, ids.actor, Tuning::default())?.update(world, keys("r"), x).map(drop)
    }),
    ("dt", |world, ids, x| {
        TopDown::attach(world, ids.actor, Tuning::default())?.update(world, keys("r"), x).map(drop)
    }),
];

#[test]
fn every_number_that_is_not_finite_or_in_range_is_refused_by_name() {
    let (mut world, ids) = furnished();
    let before = world.state_hash();
    for (index, &(name, call)) in CALLS.iter().enumerate() {
        for bad in BAD {
            let result = call(&mut world, ids, bad);
            let named = matches!(result, Err(Error::Invalid { argument, .. }) if argument.contains(name));
            assert!(named, "call {index} with {name} = {bad} gave {result:?}");
            assert_eq!((world.state_hash(), world.bodies().count()), (before, 3), "call {index}");
        }
    }
}

#[test]
fn negative_sizes_times_and_masses_are_refused() {
    let (mut world, ids) = furnished();
    let unsigned = [
        "size",
        "radius",
        "mass",
        "friction",
        "restitution",
        "drag",
        "dt",
        "range",
        "cell_size",
        "jump_height",
    ];
    for (name, call) in CALLS.iter().filter(|(name, _)| unsigned.contains(name)) {
        assert!(call(&mut world, ids, -1.0).is_err(), "{name}");
    }
    assert!(world.add(ball().mass(0.0)).is_err());
}

#[test]
fn stale_handles_and_the_wrong_kind_of_body_are_refused() {
    let (mut world, ids) = furnished();
    assert!(matches!(world.move_by(ids.grid, [1.0, 0.0], Response::Slide), Err(Error::WrongKind { .. })));
    assert!(matches!(world.set_tile(ids.actor, [0, 0], TileId::FULL), Err(Error::WrongKind { .. })));
    assert!(matches!(Platformer::attach(&world, ids.ball, Tuning::default()), Err(Error::WrongKind { .. })));
    assert!(world.set_tile(ids.grid, [i32::MAX, i32::MIN], TileId::FULL).is_err());

    let mut hero = Platformer::attach(&world, ids.actor, Tuning::default()).unwrap();
    for id in [ids.grid, ids.actor, ids.ball] {
        world.remove(id).unwrap();
        let before = world.state_hash();
        let results = [
            world.remove(id),
            world.body(id).map(drop),
            world.position(id).map(drop),
            world.touching(id).map(drop),
            world.set_position(id, [0.0, 0.0]),
            world.set_velocity(id, [0.0, 0.0]),
            world.set_layers(id, 1),
            world.set_shape(id, [0.0, 0.0]),
            world.set_tile(id, [0, 0], TileId::FULL),
            world.apply_impulse(id, [1.0, 0.0]),
            world.move_by(id, [1.0, 0.0], Response::Stop).map(drop),
            World::new().position(id).map(drop),
        ];
        assert!(results.iter().all(|result| matches!(result, Err(Error::StaleHandle { .. }))), "{results:?}");
        assert_eq!(world.state_hash(), before);
    }
    assert!(matches!(hero.update(&mut world, keys("r"), DT), Err(Error::StaleHandle { .. })));
}

#[test]
fn any_sequence_of_extreme_calls_leaves_a_finite_world() {
    let extremes = [0.0, -0.0, 1e-40, 1e-6, 0.5, 1.0, -1.0, 3600.0, 1e6, -1e6, f32::NAN];
    for_seeds(300, |seed| {
        let (mut dice, (mut world, ids)) = (Dice::new(seed), furnished());
        for _ in 0..12 {
            let ((name, call), value, before) = (dice.pick(CALLS), dice.pick(&extremes), world.state_hash());
            println!("{name} = {value}");
            assert!(call(&mut world, ids, value).is_ok() || world.state_hash() == before);
            run(&mut world, 1);
            for body in world.bodies() {
                let numbers = [body.position(), body.velocity()].map(<[f32; 2]>::from);
                assert!(
                    numbers.as_flattened().iter().all(|number| number.abs() <= carom::LIMIT),
                    "{numbers:?}"
                );
            }
        }
    });
}
