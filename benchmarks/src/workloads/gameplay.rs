//! The parts of a game that are timed for Carom alone: view cones and moving platforms.

use std::f32::consts::FRAC_PI_4;
use std::fmt;

use carom::{Body, Filter, Rect, Vec2, ViewCone, World, vec2};
use fastrand::Rng;

use crate::engines::{CHARACTER, Carom};
use crate::race::{self, Answer, Contender, Outcome, Rules};
use crate::scenes::tile_map::TileMap;
use crate::scenes::{DT, TILE, direction};

const FRAMES: usize = 120;

/// Every window plays the same frames on a copy of `start`. `frame` counts what it is there to cause.
fn replay<S: Clone>(
    rules: Rules,
    (operations, what): (usize, &'static str),
    start: S,
    frame: impl Fn(&mut S, usize) -> usize,
) -> Outcome {
    let window = || {
        let (mut state, mut count) = (start.clone(), 0);
        let seconds =
            race::time(FRAMES * operations, || count = (0..FRAMES).map(|at| frame(&mut state, at)).sum());
        assert!(count > 0, "there were no {what}");
        (seconds, Count(count, what))
    };
    race::run(rules, None, vec![Contender::new("Carom", || window)])
}

/// 40 guards on the tile map look 400 px far and a quarter turn wide. One operation is one cone's outline.
pub fn visible_region(rules: Rules) -> Outcome {
    const GUARDS: usize = 40;
    let (map, mut rng) = (TileMap::generate(), Rng::with_seed(13));
    let world = Carom::with_tiles(map.grid()).world;
    let eyes: Vec<_> =
        (0..GUARDS).map(|_| (map.free_place(&mut rng, CHARACTER), direction(&mut rng))).collect();
    replay(rules, (GUARDS, "tiles of area seen"), Vec::new(), |polygon, frame| {
        let area = eyes.iter().map(|&(eye, facing)| {
            let facing = Vec2::from_angle(facing.to_angle() + frame as f32 * 3.0 * DT);
            let cone = ViewCone::new(eye, facing, FRAC_PI_4, 400.0).unwrap();
            cone.visible_region(&world, Filter::default(), polygon).unwrap();
            polygon.windows(2).map(|edge| (edge[0] - eye).perp_dot(edge[1] - eye) / 2.0).sum::<f32>()
        });
        (area.sum::<f32>() / (TILE * TILE)) as usize
    })
}

/// 500 lifts go to and fro, each with an actor and a crate on it. One operation is one step.
pub fn movers(rules: Rules) -> Outcome {
    let mut world = World::new();
    let add_lift = |index: u16| {
        let corner = vec2(f32::from(index % 25), f32::from(index / 25)) * 200.0;
        let rider = |left: f32| Rect::from_corner(corner + vec2(left, -16.0), [16.0, 16.0]);
        let lift = Body::mover(Rect::from_corner(corner, [64.0, 8.0]));
        [lift, Body::actor(rider(8.0)), Body::dynamic(rider(40.0))].map(|body| world.add(body).unwrap())
    };
    let lifts: Vec<_> = (0..500).map(add_lift).collect();
    replay(rules, (1, "rides"), world, |world, frame| {
        let velocity = vec2(40.0, -25.0) * if frame < FRAMES / 2 { 1.0 } else { -1.0 };
        lifts.iter().for_each(|&[lift, ..]| world.set_velocity(lift, velocity).unwrap());
        world.step(DT).unwrap();
        let height = |body| world.position(body).unwrap().y;
        lifts.iter().filter(|&&[lift, actor, _]| (height(lift) - height(actor) - 12.0).abs() < 0.01).count()
    })
}

struct Count(usize, &'static str);

impl Answer for Count {
    fn agrees_with(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", self.0, self.1)
    }
}
