//! Scenes with a known right answer, which general-purpose engines tend to miss.

use carom::{Rect, vec2};
use fastrand::Rng;

use crate::engines::{
    Box2d, CHARACTER, Carom, DEFAULT_SIMULATORS, Dynamics, Lift, Rapier, Simulator, Stride,
};
use crate::race::Rules;
use crate::report::{Comparison, Target};
use crate::scenes::{DT, Particle, Piece, Scene, TILE, between, direction, swarm, walls};
use crate::workloads::characters::{GRAVITY, RUN_SPEED};
use crate::workloads::crowds::{escaped, time_steps};

const STEPS: usize = 600;
const NONE: Target = Target::AtMost(0.0);

/// A name, and how to load a scene into that character controller.
type Controller = (&'static str, fn(&Scene) -> Box<dyn Lift>);

const CONTROLLERS: [Controller; 4] = [
    ("Carom", |scene| Box::new(Carom::new(scene))),
    ("Box2D mover", |scene| Box::new(Box2d::new(scene, 4))),
    ("rapier controller", |scene| Box::new(Rapier::new(scene, 4))),
    ("rapier controller, tuned", |scene| Box::new(Rapier::new(scene, 4).with_tuned_controller())),
];

pub fn run(rules: Rules) -> Vec<Comparison> {
    let defaults = DEFAULT_SIMULATORS;
    let escapes = |uncapped| move |engine| escapes(engine, uncapped);
    vec![
        compare(
            rules,
            "Energy of 1,000 balls after 600 steps",
            Target::Between(0.999, 1.001),
            &defaults,
            energy,
        ),
        compare(rules, "Escapes among 1,000 fast balls, speed cap lifted", NONE, &defaults, escapes(true)),
        compare(rules, "The same under the peers' default cap", NONE, &defaults, escapes(false)),
        compare(
            rules,
            "Stalled steps of 12,000, a character on separate tiles",
            NONE,
            &CONTROLLERS,
            character_stalls,
        ),
        compare(rules, "The same for a dynamic box", NONE, &defaults, box_stalls),
        compare(rules, "Steps of 600 not grounded, idle on a lift", NONE, &CONTROLLERS, airborne_on_a_lift),
    ]
}

/// The first of the `engines` is Carom.
fn compare<L: Copy>(
    rules: Rules,
    test: &'static str,
    target: Target,
    engines: &[(&'static str, L)],
    measure: impl Fn((&'static str, L)) -> f64,
) -> Comparison {
    let peers = engines[1..].iter().filter(|_| rules.peers).map(|&peer| (peer.0, measure(peer))).collect();
    Comparison { test, carom: measure(engines[0]), target, peers }
}

/// The share of their kinetic energy that elastic balls keep.
fn energy((_, load): Simulator) -> f64 {
    let (scene, _) = swarm::balls(1000);
    let total = |engine: &dyn Dynamics| -> f64 {
        let balls = scene.particles.iter().enumerate();
        balls.map(|(index, ball)| f64::from(ball.mass * engine.velocity(index).length_squared())).sum()
    };
    let mut engine = load(&scene);
    let before = total(&*engine);
    time_steps(&mut *engine, STEPS);
    total(&*engine) / before
}

/// Balls at 500 to 50,000 px/s, spread evenly on a log scale, between walls 2 px thick.
fn escapes((_, load): Simulator, uncapped: bool) -> f64 {
    let mut rng = Rng::with_seed(14);
    let (Scene { mut particles, .. }, arena) = swarm::balls(1000);
    for ball in &mut particles {
        ball.velocity = direction(&mut rng) * 500.0 * 100_f32.powf(rng.f32());
    }
    let scene = Scene { particles, uncapped, ..Scene::of_fixed(walls(arena, 2.0)) };
    let mut engine = load(&scene);
    time_steps(&mut *engine, STEPS);
    escaped(&*engine, &scene, arena.expanded(2.0)) as f64
}

/// A floor of separate boxes with its top at y = 0, and 20 starts on it that run for 600 steps each.
fn tiled_floor() -> (Scene, Vec<carom::Vec2>) {
    let mut rng = Rng::with_seed(15);
    let tiles = (0..120).map(|column| Rect::from_corner([column as f32 * TILE, 0.0], [TILE, TILE]));
    let starts = (0..20).map(|_| vec2(between(&mut rng, 20.0, 200.0), -CHARACTER.y / 2.0 - 0.5));
    (Scene { gravity: vec2(0.0, GRAVITY), ..Scene::of_fixed(tiles) }, starts.collect())
}

/// Counts the steps that cover less than half of a stride. `advance` returns the new x.
fn stalls(mut x: f32, mut advance: impl FnMut() -> f32) -> f64 {
    let stalled = (0..STEPS).filter(|_| {
        let before = std::mem::replace(&mut x, advance());
        x - before < RUN_SPEED * DT / 2.0
    });
    stalled.count() as f64
}

/// A character under gravity, with the least game code that any of the controllers needs.
struct Faller {
    character: usize,
    fall_speed: f32,
}

impl Faller {
    fn new(engine: &mut dyn Lift, center: carom::Vec2) -> Self {
        Self { character: engine.add_character(center), fall_speed: 0.0 }
    }

    fn advance(&mut self, engine: &mut dyn Lift, run_speed: f32) -> Stride {
        self.fall_speed += GRAVITY * DT;
        let stride = engine.walk(self.character, vec2(run_speed, self.fall_speed) * DT);
        if stride.floor {
            self.fall_speed = 0.0;
        }
        stride
    }
}

fn character_stalls((_, load): Controller) -> f64 {
    let (scene, starts) = tiled_floor();
    let run = |start: carom::Vec2| {
        let mut engine = load(&scene);
        let mut runner = Faller::new(&mut *engine, start);
        stalls(start.x, || runner.advance(&mut *engine, RUN_SPEED).position.x)
    };
    starts.into_iter().map(run).sum()
}

fn box_stalls((_, load): Simulator) -> f64 {
    let (scene, starts) = tiled_floor();
    let run = |start: carom::Vec2| {
        let mut engine = load(&scene);
        let body = engine.add(&Particle::new(Piece::from(Rect::from_center(start, CHARACTER))));
        stalls(start.x, || {
            engine.set_velocity(body, vec2(RUN_SPEED, engine.velocity(body).y));
            engine.step();
            engine.position(body).x
        })
    };
    starts.into_iter().map(run).sum()
}

/// The lift goes up and down at 100 px/s, and turns every second.
fn airborne_on_a_lift((_, load): Controller) -> f64 {
    let mut engine = load(&Scene::default());
    engine.add_lift(Rect::from_corner([-48.0, 0.0], [96.0, TILE]));
    let mut rider = Faller::new(&mut *engine, vec2(0.0, -CHARACTER.y / 2.0 - 0.5));
    let mut is_grounded_at = |speed: f32| {
        engine.run_lift(vec2(0.0, speed));
        rider.advance(&mut *engine, 0.0).floor
    };
    for _ in 0..30 {
        is_grounded_at(0.0);
    }
    (0..STEPS).filter(|step| !is_grounded_at(if step / 60 % 2 == 0 { -100.0 } else { 100.0 })).count() as f64
}
