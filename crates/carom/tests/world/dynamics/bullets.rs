//! Bullets, and what they knock about.

use carom::{Body, BodyId, Circle, Event, World};

use crate::support::random::{Dice, for_seeds};
use crate::support::stage::*;
use crate::support::{assert_near, rect};

fn fire(world: &mut World, from: [f32; 2], velocity: [f32; 2], restitution: f32) -> BodyId {
    let bullet = Body::dynamic(Circle::new(from, 2.0)).bullet().gravity_scale(0.0);
    world.add(bullet.velocity(velocity).restitution(restitution)).unwrap()
}

#[test]
fn a_bullet_stays_before_a_row_of_crates_that_it_drives_into_a_wall() {
    for_seeds(500, |seed| {
        let mut dice = Dice::anywhere(seed);
        let mut world = world_with_gravity(dice.pick(&[0.0, 900.0]));
        solid(&mut world, rect(-5000.0, 8.0, 6000.0, 16.0));
        solid(&mut world, rect(200.0, -100.0, 16.0, 108.0));
        let (mut left, mut crates) = (dice.pick(&[200.0, -300.0]), Vec::new());
        for _ in 0..dice.pick(&[1, 2, 4]) {
            left -= 16.0 + dice.pick(&[0.0, 4.0, 20.0]);
            let body = Body::dynamic(rect(left, -8.0, 16.0, 16.0)).mass(dice.pick(&[0.5, 1.0, 5.0]));
            crates.push(world.add(body).unwrap());
        }
        run(&mut world, dice.pick(&[0, 30]));
        let speed = dice.pick(&[600.0, 1000.0, 3000.0, 6000.0, 50_000.0]);
        let bullet = fire(&mut world, [left - dice.length(3.0, 60.0), 0.0], [speed, 0.0], 0.0);
        for tick in 0..30 {
            run(&mut world, 1);
            let row = [&bullet].into_iter().chain(crates.iter().rev()).map(|&id| bounds(&world, id));
            let row: Vec<_> = row.collect();
            assert!(row.is_sorted_by(|a, b| a.center().x < b.center().x), "{row:?} on tick {tick}");
            // A row of bodies may overlap under such a load, but one crate has no reason to.
            let (depth, most) = (row[0].max.x - row[1].min.x, if crates.len() > 1 { 5.0 } else { 1.0 });
            assert!(depth < most, "it is {depth} deep on tick {tick}: {row:?}");
        }
    });
}

#[test]
fn a_bullet_that_hits_a_row_of_balls_passes_none_and_keeps_the_momentum() {
    for (speed, mass) in [(1000.0, 0.1), (6000.0, 1.0), (20_000.0, 0.1)] {
        let mut world = world_with_gravity(0.0);
        let ball = |x| Body::dynamic(Circle::new([x, 0.0], 4.0)).mass(mass);
        let balls = [40.0, 52.0, 64.0].map(|x| world.add(ball(x)).unwrap());
        let bullet = fire(&mut world, [0.0, 0.0], [speed, 0.0], 0.0);
        run(&mut world, 10);
        let row = [bullet, balls[0], balls[1], balls[2]].map(|id| world.body(id).unwrap());
        assert!(row.is_sorted_by_key(|body| body.position().x), "at {speed}: {row:?}");
        let momentum: f32 = row.iter().map(|body| body.mass() * body.velocity().x).sum();
        assert_near(momentum / speed, 1.0, 1e-4);
    }
}

#[test]
fn a_bullet_that_rattles_down_a_corridor_is_stopped_by_what_plugs_it() {
    for speed in [6000.0, 20_000.0, 200_000.0] {
        let mut world = world_with_gravity(0.0);
        solid(&mut world, rect(-5000.0, -10.0, 10_000.0, 5.0));
        solid(&mut world, rect(-5000.0, 5.0, 10_000.0, 5.0));
        let plug = world.add(Body::dynamic(rect(500.0, -5.0, 4.0, 10.0)).mass(1e4)).unwrap();
        let bullet = fire(&mut world, [0.0, 0.0], [speed, speed], 1.0);
        run(&mut world, 8);
        assert!(bounds(&world, bullet).max.x <= bounds(&world, plug).min.x, "at {speed}");
        assert!(world.velocity(bullet).unwrap().x < 0.0, "at {speed}");
    }
}

#[test]
fn a_bullet_loses_no_ground_by_sliding_over_a_floor_or_over_crates() {
    for floor in [Body::fixed, Body::dynamic] {
        let mut world = World::new();
        solid(&mut world, rect(-100.0, 18.0, 5000.0, 16.0));
        world.add(floor(rect(-50.0, 2.0, 4000.0, 16.0))).unwrap();
        let bullet = Body::dynamic(Circle::new([0.0, 0.0], 2.0)).bullet().velocity([3000.0, 0.0]);
        let bullet = world.add(bullet).unwrap();
        run(&mut world, 60);
        assert_near(world.position(bullet).unwrap().x, 3000.0, 0.1);
    }
}

#[test]
fn dynamic_sensors_and_dynamic_bodies_see_each_other_cross_and_nothing_else() {
    for_seeds(300, |seed| {
        let (mut dice, mut world) = (Dice::anywhere(seed), world_with_gravity(0.0));
        let (speed, aside) = (dice.pick(&[600.0, 1500.0, 20_000.0]), dice.pick(&[0.0, 4.5, 5.5]));
        let drift = dice.pick(&[0.0, 100.0, -9000.0]);
        let target = Body::dynamic(Circle::new([0.0, 0.0], 4.0)).velocity([0.0, drift]);
        let shot =
            Body::dynamic(Circle::new([-dice.length(10.0, 90.0), aside], 1.0)).velocity([speed, drift]);
        let bodies = if dice.chance(0.5) { [target.sensor(), shot] } else { [target, shot.sensor()] };
        bodies.into_iter().for_each(|body| _ = world.add(body).unwrap());
        let seen: Vec<_> = (0..20).flat_map(|_| (run(&mut world, 1), events(&mut world)).1).collect();
        if aside < 5.0 {
            assert!(matches!(seen[..], [Event::Entered { .. }, Event::Exited { .. }]), "{seen:?}");
        } else {
            assert_eq!(seen, []);
        }
    });
}
