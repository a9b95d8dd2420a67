//! Bounces keep their energy, and no ball escapes.

use carom::{Body, BodyId, Circle, Outline, Vec2, World, vec2};

use crate::support::random::{Dice, KINDS, for_seeds};
use crate::support::stage::*;
use crate::support::{assert_near, rect, ulp};

fn elastic(center: impl Into<Vec2>, radius: f32) -> Body {
    Body::dynamic(Circle::new(center, radius)).restitution(1.0).friction(0.0)
}

/// Kinetic and potential energy, for bodies of mass 1 and a ground level of `zero`.
fn energy(world: &World, balls: &[BodyId], zero: f32) -> f64 {
    let of = |&id: &BodyId| {
        let height = zero - world.position(id).unwrap().y;
        f64::from(world.velocity(id).unwrap().length_squared() / 2.0 + world.gravity().y * height)
    };
    balls.iter().map(of).sum()
}

/// Balls of radius 2 to 6 that cover a tenth of a square with 2 px walls. Returns its side too.
fn arena(count: usize, speeds: [f32; 2]) -> (World, Vec<BodyId>, f32) {
    let (mut dice, mut world) = (Dice::new(1), world_with_gravity(0.0));
    let columns = count.isqrt() + 1;
    let side = (count as f32 * 544.5).sqrt();
    room(&mut world, rect(0.0, 0.0, side, side), 2.0);
    let add = |index: usize| {
        let cell = vec2((index % columns) as f32 + 0.5, (index / columns) as f32 + 0.5);
        let velocity = Vec2::from_angle(dice.between(0.0, 6.3)) * dice.between(speeds[0], speeds[1]);
        world.add(elastic(cell * (side / columns as f32), dice.between(2.0, 6.0)).velocity(velocity)).unwrap()
    };
    let balls = (0..count).map(add).collect();
    (world, balls, side)
}

#[test]
fn an_elastic_ball_returns_to_the_height_it_fell_from() {
    for start in [192.0, 195.0, 203.0] {
        let mut world = World::new();
        solid(&mut world, rect(0.0, 400.0, 200.0, 16.0));
        let ball = world.add(elastic([100.0, start], 8.0)).unwrap();
        let heights = [(); 3600].map(|()| {
            run(&mut world, 1);
            world.position(ball).unwrap().y
        });
        let apexes: Vec<_> =
            heights.windows(3).filter(|y| y[1] < y[0] && y[1] <= y[2]).map(|y| y[1]).collect();
        assert!(apexes.len() >= 44, "{apexes:?}");
        // A step can miss the top by half its length, which is 0.03 px lower.
        apexes.into_iter().for_each(|apex| assert_near(apex, start, 0.05));
    }
}

#[test]
fn one_ball_keeps_its_energy_among_any_fixed_shapes_however_slow_it_is() {
    for_seeds(80, |seed| {
        let mut dice = Dice::new(seed);
        dice.origin = dice.pick(&[Vec2::ZERO, vec2(-16_000.0, 16_000.0)]);
        let mut world = world_with_gravity(dice.pick(&[0.0, 900.0]));
        solid(&mut world, {
            let mut ring = dice.ring(dice.origin, 9, 100.0, 150.0);
            ring.push(ring[0]);
            Outline::polyline(ring).unwrap()
        });
        for _ in 0..6 {
            let at = dice.origin + Vec2::from_angle(dice.between(0.0, 6.3)) * dice.between(40.0, 100.0);
            solid(&mut world, dice.shape_among(&KINDS, at, 20.0));
        }
        let velocity = Vec2::from_angle(dice.between(0.0, 6.3)) * dice.pick(&[5.0, 100.0, 3000.0]);
        let ball = [world.add(elastic(dice.origin, dice.between(1.0, 8.0)).velocity(velocity)).unwrap()];
        let ground = dice.origin.y + 150.0;
        let before = energy(&world, &ball, ground);
        // Storing the height as an `f32` can gain or lose half of its last place in each step.
        let rounding = f64::from(world.gravity().y) * ulp(ground.into()) / 2.0 / before + 1e-7;
        for tick in 1..=1200 {
            run(&mut world, 1);
            let kept = energy(&world, &ball, ground) / before;
            assert!(
                (kept - 1.0).abs() <= 1e-4 + rounding * f64::from(tick),
                "{kept} of the energy on tick {tick}"
            );
        }
    });
}

#[test]
fn a_crawling_ball_still_bounces() {
    for speed in [0.05, 1.0] {
        let mut world = world_with_gravity(0.0);
        solid(&mut world, rect(4.0 + speed, -50.0, 10.0, 100.0));
        let ball = world.add(elastic([0.0, 0.0], 4.0).velocity([speed, 0.0])).unwrap();
        run(&mut world, 180);
        assert_eq!(world.velocity(ball).unwrap(), vec2(-speed, 0.0));
    }
}

#[test]
fn a_crowd_of_balls_keeps_its_energy_for_600_steps() {
    for (count, speeds) in [(2000, [50.0, 200.0]), (300, [1.0, 5.0])] {
        let (mut world, balls, _) = arena(count, speeds);
        let before = energy(&world, &balls, 0.0);
        run(&mut world, 600);
        let kept = energy(&world, &balls, 0.0) / before;
        assert!((0.999..=1.001).contains(&kept), "{kept} of the energy at {speeds:?}");
    }
}

#[test]
fn none_of_a_thousand_fast_balls_escapes_through_thin_walls_or_is_slowed() {
    let (mut world, balls, side) = arena(1000, [500.0, 50_000.0]);
    let (inside, before) = (rect(0.0, 0.0, side, side).expanded(0.01), energy(&world, &balls, 0.0));
    for _ in 0..600 {
        run(&mut world, 1);
        assert_eq!(balls.iter().filter(|&&id| inside.union(bounds(&world, id)) != inside).count(), 0);
    }
    assert_near((energy(&world, &balls, 0.0) / before) as f32, 1.0, 0.001);
}

#[test]
fn a_ball_that_is_pinned_against_a_wall_does_not_run_away_with_its_pinners_speed() {
    for (rate, gap, others) in [(30.0, 0.0, 0), (60.0, 0.0, 1), (60.0, 0.5, 0), (240.0, 0.1, 1)] {
        let mut world = world_with_gravity(0.0);
        solid(&mut world, rect(-100.0, 0.0, 200.0, 16.0));
        let ball = world.add(elastic([0.0, -6.0 - gap], 6.0).velocity([0.0, -50.0])).unwrap();
        (0..others).for_each(|_| _ = world.add(elastic([12.0, -6.0], 6.0)).unwrap());
        let boot = world.add(Body::actor(rect(-6.0, -28.0 - gap, 12.0, 16.0))).unwrap();
        world.set_velocity(boot, [0.0, 400.0]).unwrap();
        for _ in 0..rate as u32 {
            world.step(1.0 / rate).unwrap();
            // One blow of a paddle gives twice its speed.
            assert!(world.velocity(ball).unwrap().length() <= 50.0 + 2.0 * 400.0);
        }
    }
}
