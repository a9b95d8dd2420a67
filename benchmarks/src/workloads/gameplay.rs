//! The parts of a game that are timed for Carom alone: the controller, sensors and moving platforms.

use std::fmt;

use carom::{Body, Circle, Event, Input, Platformer, Rect, Tuning, Vec2, World, vec2};
use fastrand::Rng;

use crate::engines::{CHARACTER, Carom};
use crate::race::{self, Answer, Contender, Outcome, Rules};
use crate::scenes::tile_map::TileMap;
use crate::scenes::{DT, point_in, swarm};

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

/// 1,000 platformers run and jump about the tile map. One operation is one update.
pub fn platformer(rules: Rules) -> Outcome {
    const COUNT: usize = 1000;
    let (map, mut rng) = (TileMap::generate(), Rng::with_seed(3));
    let mut world = Carom::with_tiles(map.grid()).world;
    let spawn = |_| {
        let shape = Rect::from_center(map.free_place(&mut rng, CHARACTER + Vec2::ONE), CHARACTER);
        let body = world.add(Body::actor(shape).layers(2).mask(1)).unwrap();
        Platformer::attach(&world, body, Tuning::default()).unwrap()
    };
    let heroes: Vec<_> = (0..COUNT).map(spawn).collect();
    replay(rules, (COUNT, "jumps"), (world, heroes), |(world, heroes), frame| {
        let jumps = heroes.iter_mut().enumerate().filter_map(|(index, hero)| {
            let (beat, left) = (frame + 7 * index, index % 2 == 0);
            let input = Input::default().left(left).right(!left).jump(beat % 60 < 15);
            hero.update(world, input, DT).unwrap().jumped
        });
        let jumps = jumps.count();
        world.step(DT).unwrap();
        jumps
    })
}

/// 2,000 balls fly among 2,000 fixed sensors. One operation is one step, with its events read.
pub fn sensors(rules: Rules) -> Outcome {
    let ((scene, arena), mut rng) = (swarm::balls(2000), Rng::with_seed(11));
    let mut world = Carom::new(&scene).world;
    for _ in 0..2000 {
        world.add(Body::fixed(Circle::new(point_in(&mut rng, arena), 8.0)).sensor()).unwrap();
    }
    replay(rules, (1, "entries"), world, |world, _| {
        world.step(DT).unwrap();
        world.events().iter().filter(|event| matches!(event, Event::Entered { .. })).count()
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
