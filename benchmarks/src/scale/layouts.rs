//! Layouts that defeat simple spatial indexes, each timed against 10,000 bodies spread evenly.

use std::collections::VecDeque;

use carom::{Body, Circle, Filter, Rect, Response, Vec2, World, vec2};
use fastrand::Rng;

use super::{ratio, running};
use crate::engines::Dynamics;
use crate::race::{self, Rules};
use crate::report::{Figure, Target};
use crate::scenes::{DT, Particle, Piece, Scene, point_in, swarm};
use crate::workloads::crowds::time_steps;

const COUNT: usize = 10_000;
const STEPS: usize = 30;
/// A layout may cost more than the even one. A cliff is a different order of cost.
const NO_CLIFF: Target = Target::AtMost(3.0);

pub fn layouts(rules: Rules) -> Vec<Figure> {
    let stepping = |scene: Scene| {
        let mut carom = running(&scene, STEPS);
        move || time_steps(&mut carom, STEPS)
    };
    let [even, apart, giant, row, column, churn, batched, interleaved] = race::best_times(
        rules,
        [
            &mut stepping(swarm::balls(COUNT).0),
            &mut stepping(far_apart()),
            &mut stepping(with_a_giant()),
            &mut stepping(in_a_line(vec2(400_000.0, 14.0))),
            &mut stepping(in_a_line(vec2(14.0, 400_000.0))),
            &mut churning(),
            &mut moving_and_asking(COUNT),
            &mut moving_and_asking(1),
        ],
    );
    vec![
        ratio("Two groups 1,000,000 px apart, over an even spread", apart, even, NO_CLIFF),
        ratio("One huge body among small ones", giant, even, NO_CLIFF),
        ratio("All bodies in a row", row, even, NO_CLIFF),
        ratio("All bodies in a column", column, even, NO_CLIFF),
        ratio("1,000 spawned and removed every step", churn, even, NO_CLIFF),
        ratio("A move between every two queries, over all moves first", interleaved, batched, NO_CLIFF),
    ]
}

fn far_apart() -> Scene {
    let mut rng = Rng::with_seed(11);
    let mut scene = Scene::default();
    for side in [-1.0, 1.0] {
        let radii = swarm::radii(&mut rng, COUNT / 2);
        let arena = swarm::arena_for(&radii, swarm::COVER).translated(vec2(400_000.0, 300_000.0) * side);
        let group = swarm::balls_in(&mut rng, &radii, arena);
        scene.fixed.extend(group.fixed);
        scene.particles.extend(group.particles);
    }
    scene
}

/// A ball a hundred times as wide as the others takes the place of those in the middle.
fn with_a_giant() -> Scene {
    const RADIUS: f32 = 400.0;
    let (mut scene, arena) = swarm::balls(COUNT * 10 / 9);
    let giant =
        Particle { piece: Piece::circle(arena.center(), RADIUS), mass: 10_000.0, ..scene.particles[0] };
    scene.particles.retain(|ball| ball.piece.center.distance(arena.center()) > RADIUS + 6.0);
    scene.particles.truncate(COUNT - 1);
    scene.particles.push(giant);
    scene
}

/// A corridor one ball wide, with the balls flying along it.
fn in_a_line(size: Vec2) -> Scene {
    let mut rng = Rng::with_seed(12);
    let (mut scene, _) = swarm::balls(COUNT);
    let corridor = Rect::from_center(Vec2::ZERO, size);
    let along = if size.x > size.y { Vec2::X } else { Vec2::Y };
    let mut places: Vec<_> = (0..COUNT).map(|index| (index as f32 + 0.5) / COUNT as f32 - 0.5).collect();
    rng.shuffle(&mut places);
    for (ball, place) in scene.particles.iter_mut().zip(places) {
        ball.piece.center = along * size.dot(along) * place;
        ball.velocity = along * ball.velocity.dot(along);
    }
    Scene { particles: scene.particles, ..Scene::of_fixed(crate::scenes::walls(corridor, 16.0)) }
}

fn churning() -> impl FnMut() -> f64 {
    let (scene, arena) = swarm::balls(COUNT);
    let mut rng = Rng::with_seed(13);
    let mut carom = running(&scene, STEPS);
    let mut living: VecDeque<_> = (0..COUNT).collect();
    move || {
        race::time(STEPS, || {
            for _ in 0..STEPS {
                for _ in 0..1000 {
                    let oldest = living.pop_front().unwrap();
                    carom.remove(oldest);
                    let mut ball = scene.particles[oldest % COUNT];
                    ball.piece.center = point_in(&mut rng, arena.expanded(-6.0));
                    living.push_back(carom.add(&ball));
                }
                carom.step();
            }
        })
    }
}

/// Actors move in batches of `batch`, and after each batch its members look round them.
fn moving_and_asking(batch: usize) -> impl FnMut() -> f64 {
    const FRAMES: usize = 4;
    let mut world = World::new();
    let (scene, _) = swarm::balls(COUNT);
    let actor = |ball: &Particle| (world.add(Body::actor(ball.piece.shape())).unwrap(), ball.velocity * DT);
    let actors: Vec<_> = scene.particles.iter().map(actor).collect();
    let mut found = Vec::new();
    move || {
        race::time(FRAMES * COUNT, || {
            for batch in (0..FRAMES).flat_map(|_| actors.chunks(batch)) {
                for &(actor, delta) in batch {
                    world.move_by(actor, delta, Response::Slide).unwrap();
                }
                for &(actor, _) in batch {
                    let sight = Circle::new(world.position(actor).unwrap(), 24.0);
                    world.overlapping(sight, Filter::default(), &mut found).unwrap();
                }
            }
        })
    }
}
