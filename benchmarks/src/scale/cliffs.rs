//! Layouts in which a simple broad phase is quadratic, each at two sizes.

use carom::{Body, BodyId, Circle, Rect, Response, Segment, Settings, Vec2, World, vec2};
use fastrand::Rng;

use super::ratio;
use crate::heap;
use crate::race::{self, Rules};
use crate::report::{Figure, Target};
use crate::scenes::{DT, between, direction, swarm, walls};

/// For ten times the bodies. Caches and sorting may take what is over ten.
const NO_CLIFF: Target = Target::AtMost(18.0);
const STEPS: usize = 10;
const SCENERY: u32 = 1;
const SWARM: u32 = 2;

/// Builds a layout of some size, and returns the CPU seconds of one operation on it.
type Layout = fn(usize) -> f64;

pub fn cliffs(rules: Rules) -> Vec<Figure> {
    let time = |name, count: usize, layout: Layout| {
        let [small, large] = race::best_times(rules, [&mut || layout(count), &mut || layout(10 * count)]);
        ratio(name, large, small, NO_CLIFF)
    };
    let memory = |name, layout: Layout| {
        let [small, large] = [1000, 10_000].map(|count| heap::measure(|| layout(count)).1.peak as f64 / 1e6);
        Figure {
            name,
            value: large / small,
            target: NO_CLIFF,
            detail: format!("{large:.2} MB / {small:.2} MB"),
        }
    };
    vec![
        time("Step of 10,000 bullets 96 px apart, over 1,000", 1000, |count| bullets(count, u32::MAX)),
        time("The same, masked from each other", 1000, |count| bullets(count, SCENERY)),
        time("Step of 10,000 masked sparks from one point, over 1,000", 1000, sparks),
        memory("Peak memory of those sparks", sparks),
        time("Moving 10,000 masked actors from one point, over 1,000", 1000, actors),
        memory("Peak memory of those actors", actors),
        time("Step of 10,000 colliding balls from one point, over 1,000", 1000, clump),
        memory("Peak memory of those balls", clump),
        time("Step of 1,000 balls among 3,000 long diagonals, over 300", 300, diagonals),
        time("Removing 10,000 fixed sensors from one place, over 1,000", 1000, removal),
    ]
}

fn weightless() -> World {
    World::with_settings(Settings::default().gravity(Vec2::ZERO)).unwrap()
}

/// Four walls, with a player and a crate in the middle.
fn room() -> World {
    let mut world = weightless();
    for wall in walls(Rect::from_center(Vec2::ZERO, [2000.0, 2000.0]), 16.0) {
        world.add(Body::fixed(wall)).unwrap();
    }
    world.add(Body::actor(Rect::from_center([20.0, 0.0], [12.0, 16.0]))).unwrap();
    world.add(Body::dynamic(Rect::from_center([-20.0, 0.0], [16.0, 16.0])).mass(100.0)).unwrap();
    world
}

fn time_steps(mut world: World) -> f64 {
    race::time(STEPS, || (0..STEPS).for_each(|_| world.step(DT).unwrap()))
}

fn bullets(count: usize, mask: u32) -> f64 {
    let (mut world, mut rng, columns) = (weightless(), Rng::with_seed(20), count.isqrt());
    for index in 0..count {
        let shot = Circle::new(vec2((index % columns) as f32, (index / columns) as f32) * 96.0, 2.0);
        world
            .add(Body::dynamic(shot).bullet().velocity(direction(&mut rng) * 1200.0).layers(SWARM).mask(mask))
            .unwrap();
    }
    time_steps(world)
}

fn burst(count: usize, mask: u32) -> f64 {
    let (mut world, mut rng) = (room(), Rng::with_seed(21));
    for _ in 0..count {
        let ball = Body::dynamic(Circle::new(Vec2::ZERO, 2.0)).velocity(swarm::velocity(&mut rng));
        world.add(ball.layers(SWARM).mask(mask)).unwrap();
    }
    time_steps(world)
}

fn sparks(count: usize) -> f64 {
    burst(count, SCENERY)
}

fn clump(count: usize) -> f64 {
    burst(count, u32::MAX)
}

fn actors(count: usize) -> f64 {
    let (mut world, mut rng) = (room(), Rng::with_seed(22));
    let actor = Body::actor(Rect::from_center(Vec2::ZERO, [8.0, 8.0])).layers(SWARM).mask(SCENERY);
    let actors: Vec<_> =
        (0..count).map(|_| (world.add(actor.clone()).unwrap(), swarm::velocity(&mut rng) * DT)).collect();
    race::time(STEPS, || {
        for _ in 0..STEPS {
            for &(actor, delta) in &actors {
                world.move_by(actor, delta, Response::Slide).unwrap();
            }
            world.step(DT).unwrap();
        }
    })
}

/// The balls fly in lanes 20 px wide, between segments so long that every box holds nearly every ball.
fn diagonals(count: usize) -> f64 {
    let (mut world, mut rng) = (weightless(), Rng::with_seed(23));
    let (along, width) = (Vec2::ONE.normalize_or_zero(), 20.0 * count as f32);
    let lane = |offset: f32| along.perp() * (20.0 * offset - width / 2.0);
    for middle in (0..count).map(|index| lane(index as f32)) {
        world.add(Body::fixed(Segment::new(middle - along * width, middle + along * width))).unwrap();
    }
    for _ in 0..1000 {
        let center = lane(rng.usize(1..count) as f32 - 0.5) + along * between(&mut rng, -2000.0, 2000.0);
        let ball = Body::dynamic(Circle::new(center, 4.0)).velocity(swarm::velocity(&mut rng));
        world.add(ball.restitution(1.0).friction(0.0)).unwrap();
    }
    time_steps(world)
}

/// One operation removes them all.
fn removal(count: usize) -> f64 {
    let mut world = room();
    let sensor = Body::fixed(Circle::new(Vec2::ZERO, 8.0)).sensor();
    let mut sensors: Vec<BodyId> = (0..count).map(|_| world.add(sensor.clone()).unwrap()).collect();
    Rng::with_seed(24).shuffle(&mut sensors);
    race::time(1, || sensors.iter().for_each(|&sensor| world.remove(sensor).unwrap()))
}
