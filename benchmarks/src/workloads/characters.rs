//! A thousand characters run and jump about the tile map. One operation is one move.

use std::fmt;

use carom::{Rect, Tuning, Vec2, vec2};
use fastrand::Rng;

use crate::engines::{Box2d, CHARACTER, Carom, Characters, Platformers, Rapier, Stride};
use crate::race::{self, Answer, Contender, Outcome, Rules, within};
use crate::scenes::DT;
use crate::scenes::tile_map::TileMap;

const COUNT: usize = 1000;
const FRAMES: usize = 120;
pub const RUN_SPEED: f32 = 150.0;
const JUMP_SPEED: f32 = 420.0;
pub const GRAVITY: f32 = 1200.0;

pub fn boxes(rules: Rules) -> Outcome {
    compare(rules, 10.0, &TileMap::generate(), |carom| carom, |rapier| rapier)
}

pub fn capsules(rules: Rules) -> Outcome {
    compare(rules, 4.0, &TileMap::generate(), Carom::with_capsules, Rapier::with_capsules)
}

pub fn slopes(rules: Rules) -> Outcome {
    compare(rules, 4.0, &TileMap::generate().with_hills(), Carom::on_foot, Rapier::without_snapping)
}

/// A whole `Platformer::update`, against the peers' bare move.
pub fn platformer(rules: Rules) -> Outcome {
    // It turns at once, and has one gravity and no top speed, as the peers' runners do.
    const AT_ONCE: f32 = 1e5;
    let tuning = Tuning::default()
        .run_speed(RUN_SPEED)
        .run_acceleration(AT_ONCE)
        .air_acceleration(AT_ONCE)
        .gravity(GRAVITY)
        .apex_gravity(1.0)
        .air_jumps(0)
        .max_fall_speed(AT_ONCE)
        .jump_height(JUMP_SPEED * JUMP_SPEED / (2.0 * GRAVITY));
    compare(rules, 6.0, &TileMap::generate(), |carom| Platformers::new(carom, tuning), |rapier| rapier)
}

fn compare<C: Characters>(
    rules: Rules,
    target: f64,
    map: &TileMap,
    carom: impl FnOnce(Carom) -> C,
    rapier: fn(Rapier) -> Rapier,
) -> Outcome {
    let scene = &map.scene();
    let contenders = vec![
        Contender::new("Carom", || play(map, carom(Carom::with_tiles(map.grid())))),
        Contender::new("Box2D mover", || play(map, Box2d::new(scene, 1))),
        Contender::new("rapier controller", || {
            play(map, rapier(Rapier::new(scene, 1).with_tuned_controller()))
        }),
    ];
    race::run(rules, target, contenders)
}

struct Runner {
    velocity: Vec2,
    stride: Stride,
}

impl Runner {
    /// Turns at walls and about every four seconds, and jumps after about half a second on the ground.
    fn steer(&mut self, dice: u8) {
        let Stride { floor, ceiling, wall, .. } = self.stride;
        if wall || dice == u8::MAX {
            self.velocity.x = -self.velocity.x;
        }
        if (floor && self.velocity.y > 0.0) || (ceiling && self.velocity.y < 0.0) {
            self.velocity.y = 0.0;
        }
        if floor && dice < 8 {
            self.velocity.y = -JUMP_SPEED;
        }
        self.velocity.y += GRAVITY * DT;
    }
}

/// Every window replays the same two seconds from the same places.
fn play(map: &TileMap, mut engine: impl Characters) -> impl FnMut() -> (f64, Tally) {
    let mut rng = Rng::with_seed(3);
    let starts: Vec<_> = (0..COUNT).map(|_| map.free_place(&mut rng, CHARACTER + Vec2::ONE)).collect();
    let dice: Vec<_> = (0..COUNT * FRAMES).map(|_| rng.u8(..)).collect();
    for &start in &starts {
        engine.add_character(start);
    }
    move || {
        let mut runners = Vec::new();
        for (index, &position) in starts.iter().enumerate() {
            engine.place(index, position);
            let velocity = vec2(if index % 2 == 0 { RUN_SPEED } else { -RUN_SPEED }, 0.0);
            runners.push(Runner { velocity, stride: Stride::at(position) });
        }
        let (mut grounded, mut distance) = (0, 0.0);
        let seconds = race::time(dice.len(), || {
            for frame in dice.chunks(COUNT) {
                for (index, (runner, &dice)) in runners.iter_mut().zip(frame).enumerate() {
                    runner.steer(dice);
                    let stride = engine.walk(index, runner.velocity * DT);
                    grounded += u32::from(stride.floor);
                    distance += f64::from((stride.position.x - runner.stride.position.x).abs());
                    runner.stride = stride;
                }
                engine.end_frame();
            }
        });
        // The core of the box, which is also inside Box2D's capsule.
        let core = |runner: &Runner| Rect::from_center(runner.stride.position, CHARACTER * 0.6);
        let buried = runners.iter().filter(|runner| !map.is_free(core(runner))).count();
        let moves = dice.len() as f64;
        (
            seconds,
            Tally { grounded: f64::from(grounded) / moves, speed: distance / moves / f64::from(DT), buried },
        )
    }
}

/// A capsule and a box round a corner differently, so paths part and only totals can be compared.
struct Tally {
    grounded: f64,
    speed: f64,
    buried: usize,
}

impl Answer for Tally {
    fn agrees_with(&self, other: &Self) -> bool {
        within(0.1, self.grounded, other.grounded)
            && within(0.1, self.speed, other.speed)
            && self.buried + other.buried == 0
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(
            f,
            "{:.1} % grounded, {:.0} px/s, {} in a wall",
            self.grounded * 100.0,
            self.speed,
            self.buried
        )
    }
}
