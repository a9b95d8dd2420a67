//! Circles fly through each other. One operation moves them all and lists every overlapping pair.

use std::fmt;

use carom::{Body, BodyId, Circle, Filter, PairList, Rect, Vec2, World, vec2};
use fastrand::Rng;
use parry2d::bounding_volume::Aabb;
use parry2d::math::Vector;
use parry2d::partitioning::{Bvh, BvhBuildStrategy, BvhWorkspace};

use crate::race::{self, Answer, Contender, Outcome, Rules, within};
use crate::scenes::{DT, between, point_in, swarm};

/// parry's tree is rebuilt once in this many frames, and a window is a whole number of such cycles.
const REBUILD_PERIOD: usize = 10;

pub fn uniform(count: usize, rules: Rules) -> Outcome {
    let mut rng = Rng::with_seed(6);
    let radii = swarm::radii(&mut rng, count);
    compare(rules, 2.5, &[Flock::new(&mut rng, &radii, swarm::arena_for(&radii, swarm::COVER))])
}

pub fn mixed(rules: Rules) -> Outcome {
    let mut rng = Rng::with_seed(7);
    let mut radii = swarm::radii(&mut rng, 10_000);
    for radius in radii.iter_mut().step_by(100) {
        *radius = between(&mut rng, 50.0, 200.0);
    }
    compare(rules, 1.6, &[Flock::new(&mut rng, &radii, swarm::arena_for(&radii, swarm::COVER))])
}

pub fn clustered(rules: Rules) -> Outcome {
    let mut rng = Rng::with_seed(8);
    let flocks = (0..16).map(|index| {
        let radii = swarm::radii(&mut rng, 10_000 / 16);
        let plot = Rect::from_corner(vec2((index % 4) as f32, (index / 4) as f32) * 1000.0, [750.0, 750.0]);
        let pen = swarm::arena_for(&radii, 0.8).translated(point_in(&mut rng, plot));
        Flock::new(&mut rng, &radii, pen)
    });
    compare(rules, 1.8, &flocks.collect::<Vec<_>>())
}

/// Circles that turn back at the edges of their pen.
struct Flock {
    pen: Rect,
    circles: Vec<Circle>,
    velocities: Vec<Vec2>,
}

impl Flock {
    fn new(rng: &mut Rng, radii: &[f32], pen: Rect) -> Self {
        let circles = radii.iter().map(|&radius| Circle::new(point_in(rng, pen), radius)).collect();
        Self { pen, circles, velocities: radii.iter().map(|_| swarm::velocity(rng)).collect() }
    }
}

/// Finds the overlapping pairs among circles that have moved since the last call, and counts them.
trait Finder {
    fn find(&mut self, circles: &[Circle]) -> usize;
}

fn compare(rules: Rules, target: f64, flocks: &[Flock]) -> Outcome {
    let contenders = vec![
        Contender::new("Carom", || fly(flocks, Carom::new)),
        Contender::new("parry Bvh", || fly(flocks, Parry::new)),
        Contender::new("broccoli, i32", || fly(flocks, |_| Broccoli::new(|x| (x * 256.0) as i32))),
        Contender::new("broccoli, f32", || fly(flocks, |_| Broccoli::new(|x| x))),
    ];
    race::run(rules, target, contenders)
}

fn fly<F: Finder>(flocks: &[Flock], finder: impl FnOnce(&[Circle]) -> F) -> impl FnMut() -> (f64, PairCount) {
    let mut circles: Vec<_> = flocks.iter().flat_map(|flock| flock.circles.clone()).collect();
    let mut velocities: Vec<_> = flocks.iter().flat_map(|flock| flock.velocities.clone()).collect();
    let mut finder = finder(&circles);
    let frames = REBUILD_PERIOD * (40_000 / circles.len()).max(1);
    move || {
        let mut pairs = 0;
        let seconds = race::time(frames, || {
            for _ in 0..frames {
                let mut first = 0;
                for flock in flocks {
                    let members = first..first + flock.circles.len();
                    first = members.end;
                    advance(flock.pen, &mut circles[members.clone()], &mut velocities[members]);
                }
                pairs += finder.find(&circles);
            }
        });
        (seconds, PairCount { pairs, frames })
    }
}

fn advance(pen: Rect, circles: &mut [Circle], velocities: &mut [Vec2]) {
    for (Circle { center, .. }, velocity) in circles.iter_mut().zip(velocities) {
        *center += *velocity * DT;
        if center.x < pen.min.x || center.x > pen.max.x {
            velocity.x = velocity.x.copysign(pen.min.x - center.x);
        }
        if center.y < pen.min.y || center.y > pen.max.y {
            velocity.y = velocity.y.copysign(pen.min.y - center.y);
        }
    }
}

struct Carom {
    world: World,
    bodies: Vec<BodyId>,
    pairs: PairList,
}

impl Carom {
    fn new(circles: &[Circle]) -> Self {
        let mut world = World::new();
        let bodies = circles.iter().map(|&circle| world.add(Body::actor(circle)).unwrap()).collect();
        Self { world, bodies, pairs: PairList::new() }
    }
}

impl Finder for Carom {
    fn find(&mut self, circles: &[Circle]) -> usize {
        let places = self.bodies.iter().zip(circles).map(|(&body, circle)| (body, circle.center));
        self.world.set_positions(places).unwrap();
        self.world.pairs(Filter::default(), &mut self.pairs);
        self.pairs.len()
    }
}

/// The peers pair up boxes. This is the exact test that turns their pairs into Carom's.
#[derive(Default)]
struct Overlaps(Vec<[u32; 2]>);

impl Overlaps {
    fn test(&mut self, circles: &[Circle], first: u32, second: u32) {
        let (a, b) = (circles[first as usize], circles[second as usize]);
        if a.center.distance_squared(b.center) < (a.radius + b.radius).powi(2) {
            self.0.push([first, second]);
        }
    }

    fn finish(&mut self) -> usize {
        std::hint::black_box(&mut self.0).drain(..).len()
    }
}

struct Parry {
    tree: Bvh,
    workspace: BvhWorkspace,
    frame: usize,
    overlaps: Overlaps,
}

fn bounds(circle: &Circle) -> Aabb {
    Aabb::from_half_extents(Vector::new(circle.center.x, circle.center.y), Vector::splat(circle.radius))
}

impl Parry {
    fn new(circles: &[Circle]) -> Self {
        let tree = Bvh::from_iter(BvhBuildStrategy::Binned, circles.iter().map(bounds).enumerate());
        Self { tree, workspace: BvhWorkspace::default(), frame: 0, overlaps: Overlaps::default() }
    }
}

impl Finder for Parry {
    fn find(&mut self, circles: &[Circle]) -> usize {
        for (leaf, circle) in (0..).zip(circles) {
            self.tree.insert_or_update_partially(bounds(circle), leaf, 0.0);
        }
        self.frame += 1;
        if self.frame.is_multiple_of(REBUILD_PERIOD) {
            self.tree.rebuild(&mut self.workspace, BvhBuildStrategy::Binned);
        }
        self.tree.refit(&mut self.workspace);
        let mut test = |a, b| self.overlaps.test(circles, a, b);
        self.tree.traverse_bvtt_single_tree::<false>(&mut self.workspace, &mut test);
        self.overlaps.finish()
    }
}

/// broccoli builds its tree anew every frame, on coordinates of any ordered type.
struct Broccoli<N, C> {
    boxes: Vec<(broccoli::axgeom::Rect<N>, u32)>,
    coordinate: C,
    overlaps: Overlaps,
}

impl<N, C: Fn(f32) -> N> Broccoli<N, C> {
    fn new(coordinate: C) -> Self {
        Self { boxes: Vec::new(), coordinate, overlaps: Overlaps::default() }
    }
}

impl<N: broccoli::aabb::Num, C: Fn(f32) -> N> Finder for Broccoli<N, C> {
    fn find(&mut self, circles: &[Circle]) -> usize {
        let bounds = |&Circle { center: Vec2 { x, y }, radius }: &Circle| {
            let [left, right, top, bottom] =
                [x - radius, x + radius, y - radius, y + radius].map(&self.coordinate);
            broccoli::rect(left, right, top, bottom)
        };
        if self.boxes.is_empty() {
            self.boxes.extend(circles.iter().map(bounds).zip(0..));
        }
        // Last frame's order is kept, since boxes that are nearly in place sort sooner.
        for (rect, index) in &mut self.boxes {
            *rect = bounds(&circles[*index as usize]);
        }
        broccoli::Tree::new(&mut self.boxes)
            .find_colliding_pairs(|a, b| self.overlaps.test(circles, a.1, b.1));
        self.overlaps.finish()
    }
}

struct PairCount {
    pairs: usize,
    frames: usize,
}

impl Answer for PairCount {
    /// To one pair in 10,000: rounding decides those that just touch.
    fn agrees_with(&self, other: &Self) -> bool {
        within(1e-4, self.pairs as f64, other.pairs as f64)
    }
}

impl fmt::Display for PairCount {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} pairs in {} frames", self.pairs, self.frames)
    }
}
