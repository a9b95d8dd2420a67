//! Zones: water, wind and other gravity.

use carom::*;

use crate::support::player::*;
use crate::support::stage::*;
use crate::support::*;

fn water() -> Zone {
    Zone::default().buoyancy(2.0)
}

fn pool(zone: Zone) -> World {
    let mut world = World::new();
    world.add(Body::fixed(rect(-400.0, 0.0, 800.0, 200.0)).zone(zone)).unwrap();
    solid(&mut world, rect(-400.0, 200.0, 800.0, 16.0));
    world
}

fn drop_crate(world: &mut World, mass: f32) -> BodyId {
    world.add(Body::dynamic(Rect::from_center([0.0, -60.0], [16.0, 16.0])).mass(mass)).unwrap()
}

#[test]
fn a_light_crate_floats_and_sleeps_and_a_heavy_one_sinks() {
    for (mass, depth) in [(0.5, -4.0), (1.0, 0.0), (1.5, 4.0), (3.0, 192.0), (0.001, -6.4)] {
        let mut world = pool(water());
        let load = drop_crate(&mut world, mass);
        run(&mut world, 3600);
        let body = world.body(load).unwrap();
        assert_near(body.position().y, depth, 0.03);
        assert_eq!((body.is_asleep(), body.drag(), body.gravity_scale()), (true, 0.0, 1.0), "mass {mass}");
    }
}

#[test]
fn water_is_the_same_as_tiles_pieces_or_a_polygon_and_a_change_wakes_what_floats() {
    let pools = [
        vec![Body::fixed(rect(-48.0, 0.0, 96.0, 64.0))],
        vec![tiles([-48.0, 0.0], &["######"; 4])],
        vec![Body::fixed(rect(-48.0, 0.0, 50.0, 64.0)), Body::fixed(rect(2.0, 0.0, 46.0, 64.0))],
        vec![Body::fixed(
            Outline::polygon([[-48.0, 0.0], [48.0, 0.0], [90.0, 90.0], [0.0, 70.0], [-90.0, 90.0]]).unwrap(),
        )],
    ];
    let mut first = None;
    for parts in pools {
        let mut world = World::new();
        let zones: Vec<_> = parts.into_iter().map(|part| world.add(part.zone(water())).unwrap()).collect();
        let load = drop_crate(&mut world, 1.0);
        run(&mut world, 60);
        assert_at(world.position(load).unwrap(), *first.get_or_insert(world.position(load).unwrap()));
        run(&mut world, 900);
        assert!(world.body(load).unwrap().is_asleep());
        let mut drained = world.clone();
        zones.iter().for_each(|&zone| world.set_zone(zone, None).unwrap());
        zones.iter().for_each(|&zone| drained.remove(zone).unwrap());
        for mut world in [world, drained] {
            run(&mut world, 30);
            assert_near(world.position(load).unwrap().y, 112.5, 0.05);
        }
    }
}

#[test]
fn overlapping_zones_combine_by_the_rule_in_any_order() {
    let zones = [
        Zone::default().gravity([300.0, 0.0]).drag(1.0).current([90.0, 0.0]),
        Zone::default().gravity_scale(0.5).drag(2.0).current([0.0, 30.0]),
        Zone::default().buoyancy(0.5).drag(0.0),
    ];
    for order in [[0, 1, 2], [2, 1, 0]] {
        let mut world = World::new();
        order.into_iter().for_each(|zone| {
            _ = world.add(Body::fixed(rect(-9e3, -9e3, 18e3, 18e3)).zone(zones[zone])).unwrap()
        });
        let load = drop_crate(&mut world, 1.0);
        run(&mut world, 400);
        // Gravity is (150, 225), of which buoyancy leaves half. The drag is 3, toward (30, 20).
        assert_at(world.velocity(load).unwrap(), [30.0 + 25.0, 20.0 + 37.5]);
    }
}

#[test]
fn zones_do_not_depend_on_the_step_rate() {
    for zone in [water(), Zone::default().current([200.0, -350.0]), Zone::default().gravity([100.0, -1200.0])]
    {
        super::same_at_every_rate(|rate| {
            let mut world = pool(zone);
            let load = drop_crate(&mut world, 1.0);
            let mut hero =
                Platformer::spawn(&mut world, rect(-100.0, -68.0, 12.0, 16.0), Tuning::default()).unwrap();
            let mut places = Vec::new();
            for tick in 1..=2 * rate {
                hero.update(&mut world, keys("l"), 1.0 / rate as f32).unwrap();
                world.step(1.0 / rate as f32).unwrap();
                if tick % (rate / 2) == 0 {
                    places.extend([
                        world.position(load).unwrap(),
                        world.position(hero.body()).unwrap() + vec2(94.0, 0.0),
                    ]);
                }
            }
            places
        });
    }
}

#[test]
fn a_character_floats_swims_slowly_and_jumps_out() {
    let mut player = Player::at(&pool(water()), Tuning::default().air_jumps(0), [0.0, -40.0]);
    player.hold("", 900);
    assert_near(player.feet().y, 8.0, 0.05);
    player.hold("r", 30);
    assert!((100.0..RUN).contains(&player.velocity().x));
    assert!(peak(&player.hold("j", 40)) > 32.0);
}

#[test]
fn wind_and_low_gravity_act_on_characters() {
    let within = |zone: Zone| {
        let mut world = ground();
        world.add(Body::fixed(rect(-900.0, -900.0, 1800.0, 1000.0)).zone(zone)).unwrap();
        world
    };
    let mut player = Player::new(&within(Zone::default().current([-70.0, 0.0])), Tuning::default());
    let mut drone =
        TopDown::spawn(&mut player.world, Circle::new([0.0, -300.0], 6.0), Tuning::default()).unwrap();
    for _ in 0..90 {
        drone.update(&mut player.world, Input::default(), DT).unwrap();
        player.tick("");
    }
    assert_at(player.velocity(), [-70.0, 0.0]);
    assert_at(drone.velocity(), [-70.0, 0.0]);
    let mut player = Player::new(&within(Zone::default().gravity_scale(0.25)), Tuning::default());
    assert_near(peak(&player.hold("j", 200)), 4.0 * JUMP, 0.1);
}

#[test]
fn a_character_rides_a_floating_crate_on_a_rising_tide() {
    let mut world = World::new();
    let tide = world.add(Body::mover(rect(-400.0, 0.0, 800.0, 200.0)).zone(water())).unwrap();
    let raft = world.add(Body::dynamic(Rect::from_center([0.0, 0.0], [48.0, 16.0]))).unwrap();
    let mut player = Player::at(&world, Tuning::default(), [0.0, -8.0]);
    player.hold("", 60);
    assert!(player.world.body(raft).unwrap().is_asleep());
    player.world.set_velocity(tide, [0.0, -10.0]).unwrap();
    player.hold("", 300);
    assert_near(player.feet().y, -58.0, 0.5);
    assert!(player.is_grounded());
}

#[test]
fn an_updraught_lifts_one_who_has_cut_a_jump_short() {
    let mut world = ground();
    world
        .add(Body::fixed(rect(-50.0, -2000.0, 100.0, 1980.0)).zone(Zone::default().current([0.0, -450.0])))
        .unwrap();
    let mut player = Player::new(&world, Tuning::default());
    player.hold("j", 4);
    player.hold("", 240);
    assert_near(player.velocity().y, -150.0, 0.1);
}

#[test]
fn whatever_floats_settles_within_five_seconds() {
    for mass in [0.1, 0.25, 1.0, 1.5] {
        let mut world = World::new();
        world.add(Body::fixed(rect(-50.0, 0.0, 100.0, 200.0)).zone(Zone::default().buoyancy(2.0))).unwrap();
        let cork = world.add(Body::dynamic(rect(-8.0, -24.0, 16.0, 16.0)).mass(mass)).unwrap();
        run(&mut world, 300);
        for _ in 0..60 {
            run(&mut world, 1);
            assert_near(bounds(&world, cork).max.y, 16.0 * (mass / 2.0).max(0.1), 0.25);
        }
    }
}
