//! Bad values are refused by name, and change nothing.

use carom::*;

use crate::support::player::*;

use crate::support::*;

struct Cast {
    world: World,
    hero: Platformer,
    drone: TopDown,
    lift: BodyId,
    ball: BodyId,
    sensor: BodyId,
    gone: BodyId,
}

fn cast() -> Cast {
    let (mut world, shape) = (ground(), rect(0.0, -50.0, 8.0, 8.0));
    let bodies = [Body::mover(shape), Body::dynamic(shape), Body::actor(shape).sensor(), Body::fixed(shape)];
    let [lift, ball, sensor, gone] = bodies.map(|body| world.add(body).unwrap());
    let hero = Platformer::spawn(&mut world, shape, Tuning::default()).unwrap();
    let drone = TopDown::spawn(&mut world, shape, Tuning::default()).unwrap();
    world.remove(gone).unwrap();
    world.tether(ball, lift, 10.0).unwrap();
    Cast { world, hero, drone, lift, ball, sensor, gone }
}

#[track_caller]
fn assert_refused(name: &str, call: impl Fn(&mut Cast) -> Result<()>) {
    let mut cast = cast();
    let hashes = |cast: &Cast| [cast.world.state_hash(), cast.hero.state_hash(), cast.drone.state_hash()];
    let before = hashes(&cast);
    let error = call(&mut cast).expect_err(name).to_string();
    assert!(error.contains(&format!("`{name}`")), "{error} does not name {name}");
    assert_eq!(hashes(&cast), before, "{name}");
}

fn spot() -> Circle {
    Circle::new([0.0, 0.0], 1.0)
}

fn line() -> MoverPath {
    MoverPath::new([[0.0, 0.0], [9.0, 0.0]], 1.0)
}

#[test]
fn bad_numbers_are_refused() {
    for x in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, 3e6, -f32::MAX] {
        let zone = Zone::default();
        let zones = [
            ("gravity", zone.gravity([x, 0.0])),
            ("gravity_scale", zone.gravity_scale(x)),
            ("drag", zone.drag(x)),
            ("current", zone.current([0.0, x])),
            ("buoyancy", zone.buoyancy(x)),
        ];
        for (name, zone) in zones {
            assert_refused(name, |it| it.world.set_zone(it.lift, Some(zone)));
            assert_refused(name, |it| it.world.add(Body::fixed(spot()).zone(zone)).map(drop));
        }
        let paths = [
            ("points", MoverPath::new([[x, 0.0]], 1.0)),
            ("speed", MoverPath::new([[0.0, 0.0]], x)),
            ("pause", line().pause(x)),
            ("ease", line().ease(x)),
        ];
        for (name, path) in paths {
            assert_refused(name, |it| it.world.set_path(it.lift, Some(path.clone()), 0.0));
            assert_refused(name, |it| it.world.add(Body::mover(spot()).path(path.clone())).map(drop));
        }
        assert_refused("seconds", |it| it.world.set_path(it.lift, Some(line()), x.into()));
        assert_refused("angular_velocity", |it| it.world.set_angular_velocity(it.lift, x));
        assert_refused("angular_velocity", |it| {
            it.world.add(Body::mover(spot()).angular_velocity(x)).map(drop)
        });
        assert_refused("angle", |it| it.world.set_angle(it.lift, x));
        assert_refused("pivot", |it| it.world.set_pivot(it.lift, [x, 0.0]));
        assert_refused("pivot", |it| it.world.add(Body::mover(spot()).pivot([x, 0.0])).map(drop));
        assert_refused("bumper", |it| it.world.set_bumper(it.lift, x));
        assert_refused("bumper", |it| it.world.add(Body::fixed(spot()).bumper(x)).map(drop));
        assert_refused("offset", |it| it.world.attach(it.sensor, it.ball, [x, 0.0]));
        assert_refused("anchor", |it| it.world.tether(it.ball, [x, 0.0], 1.0));
        assert_refused("length", |it| it.world.tether(it.ball, it.lift, x));
        assert_refused("length", |it| it.world.set_tether_length(it.ball, x));
        assert_refused("force", |it| it.hero.apply_force(&it.world, [x, 0.0]));
        assert_refused("force", |it| it.drone.apply_force(&it.world, [x, 0.0]));
        assert_refused("impulse", |it| it.hero.apply_impulse(&it.world, [0.0, x]));
        assert_refused("impulse", |it| it.drone.apply_impulse(&it.world, [0.0, x]));
    }
}

#[test]
fn the_wrong_bodies_are_refused() {
    assert_refused("other", |it| it.world.ignore_pair(it.ball, it.gone, true));
    assert_refused("other", |it| it.world.ignore_pair(it.ball, it.ball, true));
    assert_refused("body", |it| it.world.attach(it.lift, it.ball, Vec2::ZERO));
    assert_refused("leader", |it| it.world.attach(it.sensor, it.gone, Vec2::ZERO));
    assert_refused("body", |it| it.world.set_flipped(it.sensor, true));
    assert_refused("anchor", |it| it.world.tether(it.ball, it.ball, 1.0));
    assert_refused("body", |it| it.world.set_tether_length(it.lift, 1.0));
    assert_refused("body", |it| it.world.set_angular_velocity(it.ball, 1.0));
    assert_refused("body", |it| it.world.set_path(it.ball, Some(line()), 0.0));
    assert_refused("pauses", |it| it.world.set_path(it.lift, Some(line().pauses([1.0])), 0.0));
    assert_refused("points", |it| {
        it.world.set_path(it.lift, Some(MoverPath::new([Vec2::ZERO; 0], 1.0)), 0.0)
    });
    assert_refused("body", |it| it.world.set_up(it.ball, Up::PositiveY));
    assert_refused("up", |_| World::with_settings(Settings::default().up(Up::NegativeX)).map(drop));
    assert_refused("bumper", |it| it.world.set_bumper(it.ball, 1.0));
    assert_refused("carries_riders", |it| it.world.set_carries_riders(it.ball, true));
    assert_refused("from", |it| it.hero.set_hanging(&mut it.world, Some(it.gone)));
    assert_refused("path", |it| it.world.add(Body::fixed(spot()).path(line())).map(drop));
    assert_refused("pivot", |it| it.world.add(Body::actor(spot()).pivot(Vec2::ZERO)).map(drop));
    assert_refused("angular_velocity", |it| {
        it.world.add(Body::dynamic(spot()).angular_velocity(1.0)).map(drop)
    });
}

#[test]
fn every_mechanic_is_in_the_hash() {
    let changes: [fn(&mut Cast) -> Result<()>; 13] = [
        |_| Ok(()),
        |it| it.world.ignore_pair(it.ball, it.lift, true),
        |it| it.world.attach(it.sensor, it.ball, Vec2::ZERO),
        |it| it.world.set_tether_length(it.ball, 11.0),
        |it| it.world.set_zone(it.sensor, Some(Zone::default())),
        |it| it.world.set_path(it.lift, Some(MoverPath::new([[4.0, -46.0]], 1.0)), 0.0),
        |it| it.world.set_angular_velocity(it.lift, 1.0),
        |it| it.world.set_angle(it.lift, 1.0),
        |it| it.world.set_bumper(it.lift, 1.0),
        |it| it.world.set_restitution_mix(it.ball, Mix::Min),
        |it| it.world.set_carries_riders(it.sensor, true),
        |it| it.world.set_up(it.sensor, Up::PositiveY),
        |it| it.hero.set_hanging(&mut it.world, Some(it.lift)),
    ];
    let hashes = changes.map(|change| {
        let mut cast = cast();
        change(&mut cast).unwrap();
        cast.world.state_hash()
    });
    assert_eq!(std::collections::BTreeSet::from(hashes).len(), hashes.len());
}
