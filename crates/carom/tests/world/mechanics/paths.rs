//! Movers on paths.

use carom::*;

use crate::support::stage::*;
use crate::support::*;

fn corner() -> MoverPath {
    MoverPath::new([[0.0, 0.0], [40.0, 0.0], [40.0, -30.0]], 20.0)
}

#[test]
fn a_path_goes_there_and_back_round_or_once() {
    type Places<'a> = &'a [(f64, [f32; 2])];
    let cases: [(MoverPath, f64, Places); 6] = [
        (
            corner(),
            7.0,
            &[
                (1.0, [20.0, 0.0]),
                (3.5, [40.0, -30.0]),
                (4.0, [40.0, -20.0]),
                (6.5, [10.0, 0.0]),
                (-0.5, [10.0, 0.0]),
            ],
        ),
        (corner().repeat(Repeat::Loop), 6.0, &[(4.75, [20.0, -15.0]), (7.0, [20.0, 0.0])]),
        (corner().repeat(Repeat::Once), 3.5, &[(99.0, [40.0, -30.0]), (-1.0, [0.0, 0.0])]),
        (
            corner().pause(1.0),
            11.0,
            &[
                (0.9, [0.0, 0.0]),
                (3.5, [40.0, 0.0]),
                (6.4, [40.0, -30.0]),
                (8.5, [40.0, 0.0]),
                (10.0, [20.0, 0.0]),
            ],
        ),
        (
            corner().pauses([0.0, 0.0, 2.0]).ease(1.0),
            9.0,
            &[(0.5, [6.25, 0.0]), (5.4, [40.0, -30.0]), (8.5, [6.25, 0.0])],
        ),
        (MoverPath::new([[5.0, 5.0], [5.0, 5.0]], 1.0), 0.0, &[(3.0, [5.0, 5.0])]),
    ];
    for (path, duration, places) in cases {
        assert_eq!(path.duration(), duration);
        places.iter().for_each(|&(time, place)| assert_at(path.position_at(time), place));
    }
}

#[test]
fn a_mover_keeps_to_its_path_at_any_rate_and_carries_its_rider() {
    let path = corner().repeat(Repeat::Loop).pause(0.25).ease(0.7);
    for rate in [30, 144] {
        let mut world = World::new();
        let lift = world.add(Body::mover(rect(500.0, 500.0, 48.0, 8.0)).path(path.clone())).unwrap();
        let load = world.add(Body::dynamic(rect(-4.0, -12.0, 8.0, 8.0))).unwrap();
        for tick in 1..20 * rate {
            world.step(1.0 / rate as f32).unwrap();
            let place = path.position_at(f64::from(tick) / f64::from(rate));
            assert_at(world.position(lift).unwrap(), place);
            assert_at(world.position(load).unwrap(), place - vec2(0.0, 8.0));
        }
        world.set_path(lift, Some(corner()), 1.0).unwrap();
        assert_at(world.position(lift).unwrap(), [20.0, 0.0]);
        world.set_path(lift, None, 0.0).unwrap();
        run(&mut world, 10);
        assert_at(world.position(lift).unwrap(), [20.0, 0.0]);
    }
}

#[test]
fn a_teleport_takes_a_mover_off_its_path() {
    let mut world = World::new();
    let path = MoverPath::new([[0.0, 0.0], [100.0, 0.0]], 50.0);
    let lift = world.add(Body::mover(Circle::new(Vec2::ZERO, 8.0)).path(path)).unwrap();
    world.step(0.5).unwrap();
    world.set_position(lift, [0.0, -300.0]).unwrap();
    world.step(0.5).unwrap();
    assert_eq!((world.position(lift).unwrap(), world.body(lift).unwrap().path()), (vec2(0.0, -300.0), None));
}
