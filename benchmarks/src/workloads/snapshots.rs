//! Saving and restoring 1,000 balls in flight, as rollback networking does, into memory that is reused.

use std::fmt;
use std::hint::black_box;

use carom::{Vec2, World};

use super::crowds::time_steps;
use crate::engines::{Box2d, Carom, Dynamics};
use crate::heap;
use crate::race::{self, Answer, Contender, Outcome, Rules};
use crate::scenes::swarm;

pub const BALLS: usize = 1000;
const REPEATS: usize = 200;

pub trait Rollback: Dynamics {
    type Image;
    /// A new image, and its size in bytes.
    fn image(&self) -> (Self::Image, usize);
    fn save(&self, image: &mut Self::Image);
    fn restore(&mut self, image: &Self::Image);
}

impl Rollback for Carom {
    type Image = World;

    fn image(&self) -> (World, usize) {
        let (image, usage) = heap::measure(|| self.world.clone());
        (image, usage.bytes.cast_unsigned() + size_of::<World>())
    }

    fn save(&self, image: &mut World) {
        image.clone_from(&self.world);
    }

    fn restore(&mut self, image: &World) {
        self.world.clone_from(image);
    }
}

impl Rollback for Box2d {
    type Image = Vec<u8>;

    fn image(&self) -> (Vec<u8>, usize) {
        let mut image = Vec::new();
        self.save(&mut image);
        let size = image.len();
        (image, size)
    }

    fn save(&self, image: &mut Vec<u8>) {
        self.save(image);
    }

    fn restore(&mut self, image: &Vec<u8>) {
        self.restore(image);
    }
}

#[derive(Clone, Copy)]
enum Timed {
    Save,
    Restore,
}

pub fn save(rules: Rules) -> Outcome {
    compare(rules, 30.0, Timed::Save)
}

pub fn restore(rules: Rules) -> Outcome {
    compare(rules, 12.0, Timed::Restore)
}

fn compare(rules: Rules, target: f64, timed: Timed) -> Outcome {
    let (scene, _) = &swarm::balls(BALLS);
    let contenders = vec![
        Contender::new("Carom", || roll_back(Carom::new(scene), timed)),
        Contender::new("Box2D", || roll_back(Box2d::new(scene, 1), timed)),
    ];
    race::run(rules, target, contenders)
}

fn roll_back<E: Rollback>(mut engine: E, timed: Timed) -> impl FnMut() -> (f64, Replay) {
    time_steps(&mut engine, 60);
    let (mut image, bytes) = engine.image();
    let future = |engine: &mut E| -> Vec<Vec2> {
        time_steps(engine, 10);
        (0..BALLS).map(|ball| engine.position(ball)).collect()
    };
    move || {
        let saving = race::time(REPEATS, || (0..REPEATS).for_each(|_| engine.save(black_box(&mut image))));
        let expected = future(&mut engine);
        let restoring =
            race::time(REPEATS, || (0..REPEATS).for_each(|_| black_box(&mut engine).restore(&image)));
        let seconds = match timed {
            Timed::Save => saving,
            Timed::Restore => restoring,
        };
        (seconds, Replay { exact: future(&mut engine) == expected, bytes })
    }
}

struct Replay {
    /// Whether the ten steps after a restore were those that followed the save.
    exact: bool,
    bytes: usize,
}

impl Answer for Replay {
    fn agrees_with(&self, other: &Self) -> bool {
        self.exact && other.exact
    }
}

impl fmt::Display for Replay {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} kB, replay {}", self.bytes.div_ceil(1000), if self.exact { "exact" } else { "differs" })
    }
}
