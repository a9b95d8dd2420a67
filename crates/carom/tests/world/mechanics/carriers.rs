//! Actors that carry riders, and rafts.

use carom::*;

use crate::support::player::*;
use crate::support::stage::*;
use crate::support::*;

#[test]
fn a_walker_carries_a_stack_over_a_hill_only_if_it_opts_in() {
    for carries in [true, false] {
        let mut world = ground();
        solid(&mut world, Polygon::new([[40.0, 0.0], [90.0, -25.0], [140.0, 0.0]]).unwrap());
        let enemy = world.add(Body::actor(rect(-12.0, -16.0, 24.0, 16.0))).unwrap();
        world.set_carries_riders(enemy, carries).unwrap();
        let load = world.add(Body::dynamic(rect(-4.0, -40.0, 8.0, 8.0))).unwrap();
        let mut player = Player::at(&world, Tuning::default(), [0.0, -16.0]);
        for _ in 0..100 {
            player.world.move_by(enemy, [2.0, 0.0], MoveOptions::walk().floor_snap(4.0)).unwrap();
            player.tick("");
            if carries {
                let top = player.world.position(enemy).unwrap() - vec2(0.0, 8.0);
                assert_at(player.feet(), top);
                assert_at(player.world.position(load).unwrap(), top - vec2(0.0, 20.0));
                assert!(player.is_grounded());
            }
        }
        assert_near(player.feet().x, if carries { 200.0 } else { 0.0 }, 0.01);
    }
}

#[test]
fn one_player_carries_another_who_leaves_with_its_speed() {
    let mut under = Player::new(&ground(), Tuning::default());
    under.world.set_carries_riders(under.hero.body(), true).unwrap();
    let mut rider =
        Platformer::spawn(&mut under.world, rect(-6.0, -32.0, 12.0, 16.0), Tuning::default()).unwrap();
    for tick in 0..120 {
        rider.update(&mut under.world, Input::default(), DT).unwrap();
        under.tick(if (20..50).contains(&tick) { "rj" } else { "r" });
        assert_at(under.world.position(rider.body()).unwrap(), under.feet() - vec2(0.0, 24.0));
    }
    rider.update(&mut under.world, keys("j"), DT).unwrap();
    assert_eq!(rider.velocity().x, RUN);
}

#[test]
fn a_wall_scrapes_a_rider_off_and_a_ceiling_stops_the_carrier() {
    let mut world = World::new();
    solid(&mut world, rect(20.0, -60.0, 8.0, 43.0));
    solid(&mut world, rect(-50.0, -70.0, 100.0, 10.0));
    let carrier = world.add(Body::actor(rect(-20.0, -16.0, 40.0, 16.0)).carries_riders()).unwrap();
    let rider = world.add(Body::actor(rect(-6.0, -32.0, 12.0, 16.0))).unwrap();
    let mut lifted = world.clone();
    assert_at(world.move_by(carrier, [30.0, 0.0], Response::Slide).unwrap().delta, [30.0, 0.0]);
    assert_at(world.position(rider).unwrap(), [14.0, -24.0]);
    assert_at(lifted.move_by(carrier, [0.0, -90.0], Response::Slide).unwrap().delta, [0.0, -28.0]);
    assert_at(lifted.position(rider).unwrap(), [0.0, -52.0]);
}

#[test]
fn a_raft_carries_what_is_inside_it_once() {
    for by_step in [true, false] {
        let mut world = world_with_gravity(0.0);
        let deck = rect(-40.0, -40.0, 80.0, 80.0);
        let raft = if by_step { Body::mover(deck).velocity([60.0, -120.0]) } else { Body::actor(deck) };
        let rafts = [(); 2].map(|()| world.add(raft.clone().sensor().carries_riders()).unwrap());
        let mut hero = TopDown::spawn(&mut world, Circle::new([0.0, 0.0], 6.0), Tuning::default()).unwrap();
        let [barrel, ashore] =
            [20.0, -44.0].map(|x| world.add(Body::dynamic(Circle::new([x, 0.0], 6.0))).unwrap());
        for _ in 0..60 {
            hero.update(&mut world, Input::default(), DT).unwrap();
            rafts
                .iter()
                .filter(|_| !by_step)
                .for_each(|&raft| _ = world.move_by(raft, [1.0, -2.0], Response::Slide).unwrap());
            world.step(DT).unwrap();
        }
        rafts.iter().for_each(|&raft| world.set_velocity(raft, Vec2::ZERO).unwrap());
        run(&mut world, 10);
        for (body, place) in [(hero.body(), [60.0, -120.0]), (barrel, [80.0, -120.0]), (ashore, [-44.0, 0.0])]
        {
            assert_at(world.position(body).unwrap(), place);
        }
    }
}
