//! Rays of 400 px from free places in random directions. One operation is one ray's first hit.

use std::fmt;

use carom::Vec2;
use fastrand::Rng;
use parry2d::bounding_volume::Aabb;
use parry2d::math::Vector;
use parry2d::partitioning::{Bvh, BvhBuildStrategy, BvhWorkspace};
use parry2d::query::{Ray, RayCast};
use parry2d::shape::Ball;

use crate::engines::{Box2d, Carom, Dynamics, Rapier};
use crate::race::{self, Answer, Contender, Outcome, Rules};
use crate::scenes::tile_map::TileMap;
use crate::scenes::{Form, Piece, Scene, direction, point_in, square};

const COUNT: usize = 50_000;
const LENGTH: f32 = 400.0;

pub fn tiles(rules: Rules) -> Outcome {
    let map = TileMap::generate();
    let rays = rays_from(|rng| map.free_place(rng, Vec2::ONE));
    compare(rules, 6.0, Carom::with_tiles(map.grid()), &map.scene(), &rays)
}

pub fn scattered(rules: Rules) -> Outcome {
    let (mut rng, area) = (Rng::with_seed(4), square(2500.0));
    let scene = Scene::of_fixed((0..10_000).map(|_| {
        let center = point_in(&mut rng, area);
        Piece::random(&mut rng, center, 2.0, 6.0)
    }));
    let carom = Carom::new(&scene);
    // The engines differ on what a ray that starts inside a shape hits.
    let is_free = |&point: &Vec2| {
        !carom.world.overlaps_any(carom::Circle::new(point, 0.5), carom::Filter::default()).unwrap()
    };
    let rays = rays_from(|rng| std::iter::repeat_with(|| point_in(rng, area)).find(is_free).unwrap());
    compare(rules, 3.5, carom, &scene, &rays)
}

/// Pairs of a start and a translation.
fn rays_from(mut start: impl FnMut(&mut Rng) -> Vec2) -> Vec<(Vec2, Vec2)> {
    let mut rng = Rng::with_seed(5);
    (0..COUNT).map(|_| (start(&mut rng), direction(&mut rng) * LENGTH)).collect()
}

fn compare(rules: Rules, target: f64, mut carom: Carom, scene: &Scene, rays: &[(Vec2, Vec2)]) -> Outcome {
    carom.step();
    let parry = |strategy| move || cast_all(rays, Parry::new(&scene.fixed, strategy), Parry::cast_ray);
    let contenders = vec![
        Contender::new("Carom", || cast_all(rays, carom, Carom::cast_ray)),
        Contender::new("parry Bvh, binned", parry(BvhBuildStrategy::Binned)),
        Contender::new("parry Bvh, PLOC", parry(BvhBuildStrategy::Ploc)),
        Contender::new("rapier", || cast_all(rays, Rapier::new(scene, 1), Rapier::cast_ray)),
        Contender::new("Box2D", || cast_all(rays, Box2d::new(scene, 1), Box2d::cast_ray)),
    ];
    race::run(rules, target, contenders)
}

fn cast_all<E>(
    rays: &[(Vec2, Vec2)],
    engine: E,
    cast: impl Fn(&E, Vec2, Vec2) -> Option<f32>,
) -> impl FnMut() -> (f64, Fractions) {
    move || {
        let mut fractions = vec![Some(0.0); rays.len()];
        let seconds = race::time(rays.len(), || {
            for (fraction, &(from, delta)) in fractions.iter_mut().zip(rays) {
                *fraction = cast(&engine, from, delta);
            }
        });
        (seconds, Fractions(fractions))
    }
}

/// A bare tree over shapes of known types: no filter, no dynamic dispatch and no normal.
struct Parry<'a> {
    tree: Bvh,
    pieces: &'a [Piece],
}

fn bounds(piece: &Piece) -> Aabb {
    let half = piece.half_size();
    Aabb::from_half_extents(Vector::new(piece.center.x, piece.center.y), Vector::new(half.x, half.y))
}

impl<'a> Parry<'a> {
    fn new(pieces: &'a [Piece], strategy: BvhBuildStrategy) -> Self {
        let mut tree = Bvh::from_iter(strategy, pieces.iter().map(bounds).enumerate());
        // Refitting also lays the nodes out in the order in which they are visited.
        tree.refit(&mut BvhWorkspace::default());
        Self { tree, pieces }
    }

    fn cast_ray(&self, from: Vec2, delta: Vec2) -> Option<f32> {
        let ray = Ray::new(Vector::new(from.x, from.y), Vector::new(delta.x, delta.y));
        let hit = self.tree.cast_ray(&ray, 1.0, |leaf, best| {
            let piece = &self.pieces[leaf as usize];
            match piece.form {
                Form::Box { .. } => bounds(piece).cast_local_ray(&ray, best, true),
                Form::Hill { .. } => unreachable!("no rays are cast at hills"),
                Form::Circle { radius } => {
                    let local = Ray::new(ray.origin - Vector::new(piece.center.x, piece.center.y), ray.dir);
                    Ball::new(radius).cast_local_ray(&local, best, true)
                }
            }
        });
        hit.map(|(_, fraction)| fraction)
    }
}

/// Where each ray hit.
struct Fractions(Vec<Option<f32>>);

impl Answer for Fractions {
    /// Ray by ray to 0.05 px, but for one ray in 2,000: rounding decides those that graze a shape.
    fn agrees_with(&self, other: &Self) -> bool {
        let reach = |fraction: &Option<f32>| fraction.unwrap_or(1.0) * LENGTH;
        let differing = self.0.iter().zip(&other.0).filter(|(a, b)| (reach(a) - reach(b)).abs() > 0.05);
        differing.count() <= self.0.len() / 2000
    }
}

impl fmt::Display for Fractions {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let hits = self.0.iter().flatten().count();
        let total: f64 = self.0.iter().flatten().map(|&fraction| f64::from(fraction * LENGTH)).sum();
        write!(f, "{hits} hits, {:.2} px away on average", total / hits as f64)
    }
}
