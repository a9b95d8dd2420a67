//! How Carom's costs change with the number of bodies, the threads and the layout.

mod build;
mod cliffs;
mod layouts;

use std::time::Instant;

use carom::{BodyId, Rect, vec2};

pub use self::build::build;
pub use self::cliffs::cliffs;
pub use self::layouts::layouts;
use crate::engines::{Carom, Dynamics};
use crate::heap;
use crate::race::{self, Rules};
use crate::report::{Figure, Target, duration};
use crate::scenes::{Particle, Piece, Scene, swarm};
use crate::workloads::crowds::time_steps;
use crate::workloads::snapshots::{self, Rollback};

/// A world that has run long enough to have sized its buffers.
fn running(scene: &Scene, steps: usize) -> Carom {
    let mut carom = Carom::new(scene);
    time_steps(&mut carom, steps);
    carom
}

fn running_balls(count: usize) -> Carom {
    running(&swarm::balls(count).0, 10)
}

/// The ratio of two times.
fn ratio(name: &'static str, time: f64, base: f64, target: Target) -> Figure {
    Figure { name, value: time / base, target, detail: format!("{} / {}", duration(time), duration(base)) }
}

pub fn growth(rules: Rules) -> Vec<Figure> {
    let window = |count, steps| {
        let mut carom = running_balls(count);
        move || time_steps(&mut carom, steps)
    };
    let [small, medium, large] = race::best_times(
        rules,
        [&mut window(10_000, 64), &mut window(100_000, 16), &mut window(1_000_000, 4)],
    );
    vec![
        ratio("Step of 100,000 balls over 10,000", medium, small, Target::AtMost(18.0)),
        ratio("Step of 1,000,000 balls over 100,000", large, medium, Target::AtMost(18.0)),
    ]
}

/// Timed by the wall clock, since a second thread saves no CPU time.
pub fn threads(rules: Rules) -> Vec<Figure> {
    const STEPS: usize = 20;
    const BALLS: usize = 100_000;
    let [mut alone, mut shared] = [1, 2].map(|threads| (race::thread_pool(threads), running_balls(BALLS)));
    let window = |(pool, carom): &mut (rayon::ThreadPool, Carom)| {
        let start = Instant::now();
        pool.install(|| time_steps(carom, STEPS));
        start.elapsed().as_secs_f64() / STEPS as f64
    };
    let [one, two] = race::best_times(rules, [&mut || window(&mut alone), &mut || window(&mut shared)]);
    let bits = |carom: &Carom, ball| {
        [carom.position(ball), carom.velocity(ball)].map(|v| [v.x, v.y].map(f32::to_bits))
    };
    let differing = (0..BALLS).filter(|&ball| bits(&alone.1, ball) != bits(&shared.1, ball)).count();
    vec![
        ratio("Speed-up of 100,000 balls on two threads", one, two, Target::AtLeast(1.6)),
        Figure {
            name: "Balls whose bits differ on two threads",
            value: differing as f64,
            target: Target::AtMost(0.0),
            detail: format!("after {} steps", STEPS * rules.windows as usize),
        },
    ]
}

pub fn memory() -> Vec<Figure> {
    let bytes_a_ball = |count: usize| {
        let (scene, _) = swarm::balls(count);
        let (_world, usage) = heap::measure(|| running(&scene, 10));
        // The harness's own list of handles is not the world's.
        usage.bytes as f64 / count as f64 - size_of::<BodyId>() as f64
    };
    let sizes = [10_000, 100_000, 1_000_000].map(bytes_a_ball);
    let mut steady = running(&swarm::balls(10_000).0, 300);
    let (_, usage) = heap::measure(|| time_steps(&mut steady, 300));
    let (_, snapshot) = running(&swarm::balls(snapshots::BALLS).0, 60).image();
    vec![
        Figure {
            name: "Bytes a ball, at most",
            value: sizes.into_iter().fold(0.0, f64::max),
            target: Target::AtMost(256.0),
            detail: format!("{sizes:.0?} at 10,000, 100,000 and 1,000,000"),
        },
        Figure {
            name: "Allocations in 300 steps of 10,000 balls",
            value: usage.allocations as f64,
            target: Target::AtMost(0.0),
            detail: "after 300 steps".into(),
        },
        Figure {
            name: "Snapshot of 1,000 balls, kB",
            value: snapshot as f64 / 1000.0,
            target: Target::AtMost(128.0),
            detail: "a clone of the world".into(),
        },
    ]
}

/// 1,000 balls beside bodies that have nothing to do. The first of those give every ball one more
/// index to ask, so the cost of a body is the difference between few and many.
pub fn idle(rules: Rules) -> Vec<Figure> {
    // "Nothing", to within the noise of a measurement.
    const FREE: Target = Target::AtMost(1.2);
    let (balls, arena) = swarm::balls(1000);
    let window = |fixed: usize, asleep: usize| {
        let bystander = |index: usize| {
            let place =
                vec2(arena.max.x + 100.0, 0.0) + vec2((index % 316) as f32, (index / 316) as f32) * 20.0;
            Piece::from(Rect::from_corner(place, [8.0, 8.0]))
        };
        let mut scene = balls.clone();
        scene.fixed.extend((0..fixed).map(bystander));
        scene.particles.extend((0..asleep).map(bystander).map(Particle::new));
        let mut carom = running(&scene, 120);
        move || time_steps(&mut carom, 200)
    };
    let mut windows = [(0, 0), (1000, 0), (100_000, 0), (0, 1000), (0, 100_000)].map(|(f, a)| window(f, a));
    let [alone, few_fixed, fixed, few_asleep, asleep] =
        race::best_times(rules, windows.each_mut().map(|w| w as _));
    let figure = |name, many, few| {
        let figure = ratio(name, many, few, FREE);
        Figure { detail: format!("{}; {} beside none", figure.detail, duration(alone)), ..figure }
    };
    vec![
        figure("Step of 1,000 balls beside 100,000 fixed bodies, over 1,000", fixed, few_fixed),
        figure("The same for sleeping bodies", asleep, few_asleep),
    ]
}
