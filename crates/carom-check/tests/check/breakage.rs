//! Levels that are solved, broken in each way that a designer might: none may pass, and harmless edits must.

use carom_check::{Demands, Findings, Report, Verdict};
use fastrand::Rng;

use crate::{Thing, check, game, map, seeds, thing};

/// A jump is 3.25 tiles high and, with coyote time, under 9 long.
const SETTINGS: &str = "air_jumps=0";
const FLOOR: f32 = 8.0;
const HEIGHT: f32 = 9.0;

/// One stretch of a course. Each begins and ends on the floor.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Trial {
    Gap,
    Ledge,
    Door,
    Teleport,
    Spring,
    Spikes,
    Exit,
}

const TRIALS: [Trial; 6] =
    [Trial::Gap, Trial::Ledge, Trial::Door, Trial::Teleport, Trial::Spring, Trial::Spikes];

struct Course {
    things: Vec<Thing>,
    width: f32,
    /// From where to where the broken stretch lies.
    fault: [f32; 2],
}

impl Course {
    /// The same seed gives the same course, but for the stretch that is broken.
    fn new(seed: u64, trials: &[Trial], broken: Option<Trial>) -> Self {
        let (mut rng, mut x, mut fault) = (Rng::with_seed(seed), 3.0, [0.0; 2]);
        let standing = |name, x, width, height| thing(name, [x, FLOOR - height, width, height]);
        let mut things = vec![standing("player", 1.0, 1.0, 1.0), standing("coin", 2.0, 0.5, 0.5)];
        let mut floor_from = 0.0;
        for &trial in trials.iter().chain(&[Trial::Exit]) {
            let (is_broken, share, pick) = (broken == Some(trial), rng.f32(), rng.usize(..3));
            let between = |least: f32, most: f32| least + share * (most - least);
            let length = match trial {
                Trial::Gap => {
                    let width = if is_broken { between(9.5, 12.0) } else { between(2.0, 6.0) };
                    things.push(thing("ground", [floor_from, FLOOR, x - floor_from, 1.0]));
                    floor_from = x + width;
                    width
                }
                Trial::Ledge => {
                    things.push(standing(
                        "block",
                        x,
                        1.0,
                        if is_broken { between(3.6, 6.0) } else { between(1.0, 3.0) },
                    ));
                    1.0
                }
                Trial::Door => {
                    things.push(standing(["door", "Gate", "lock"][pick], x + 1.5, 1.0, FLOOR));
                    things.push(standing(
                        ["key", "lever", "Switch"][pick],
                        x + if is_broken { 3.0 } else { 0.0 },
                        0.5,
                        0.5,
                    ));
                    3.5
                }
                Trial::Teleport => {
                    things.push(standing("wall", x + 1.5, 1.0, FLOOR));
                    let rise = if is_broken { between(4.6, 6.0) } else { between(0.0, 2.0) };
                    things.push(thing("portal", [x, FLOOR - 1.0 - rise, 1.0, 1.0]).with("pair", 1.0));
                    things.push(standing("portal", x + 3.0, 1.0, 1.0).with("pair", 1.0));
                    4.0
                }
                Trial::Spring => {
                    let tiles = if is_broken { between(1.0, 3.5) } else { between(5.3, 7.0) };
                    things.extend([
                        standing("spring", x, 1.0, 0.25).with("height", 16.0 * tiles),
                        standing("block", x + 2.0, 1.0, 5.0),
                    ]);
                    3.0
                }
                Trial::Spikes => {
                    let width = if is_broken { between(9.5, 12.0) } else { between(1.0, 4.0) };
                    things.push(standing("spikes", x, width, 0.5));
                    width
                }
                Trial::Exit => {
                    things.extend(is_broken.then(|| standing("wall", x, between(0.1, 1.0), FLOOR)));
                    things.push(standing(["exit", "flag", "next level"][pick], x + 2.0, 1.0, 1.0));
                    1.0
                }
            };
            if is_broken {
                fault = [x, x + length];
            }
            // Far enough that a jump from one stretch is no help with the next.
            x += length + if matches!(trial, Trial::Ledge | Trial::Spring) { 12.0 } else { 2.5 };
        }
        let width = x.ceil();
        things.extend([
            thing("ground", [floor_from, FLOOR, width - floor_from, 1.0]),
            thing("ceiling", [0.0, -1.0, width, 1.0]),
        ]);
        Self { things, width, fault }
    }

    fn mirrored(mut self) -> Self {
        self.things.iter_mut().for_each(|Thing { area: [x, _, width, _], .. }| *x = self.width - *x - *width);
        Self { fault: [self.width - self.fault[1], self.width - self.fault[0]], ..self }
    }

    fn check(&self) -> (Findings, Report) {
        let game = game(&map([self.width, HEIGHT], &self.things), SETTINGS);
        let findings = check(&game);
        let report = Report::new(
            game.stage(),
            &findings,
            Demands { strict: true, every_coin: false },
            0.0,
            Vec::new(),
        );
        (findings, report)
    }
}

/// Each pair of seeds has every trial.
fn trials(seed: u64) -> Vec<Trial> {
    let mut all = TRIALS;
    Rng::with_seed(seed / 2).shuffle(&mut all);
    all[3 * (seed % 2) as usize..][..3].to_vec()
}

#[test]
fn no_broken_level_passes_and_the_miss_is_at_the_fault() {
    for seed in seeds(2) {
        let trials = trials(seed);
        for &broken in trials.iter().chain(&[Trial::Exit]) {
            let course = Course::new(seed, &trials, Some(broken));
            let course = if seed % 4 < 2 { course } else { course.mirrored() };
            let (findings, report) = course.check();
            let context =
                format!("seed {seed}, {trials:?} with {broken:?} broken at {:?}:\n{report}", course.fault);
            assert!(findings.verdict == Verdict::NotFound && !report.passed, "{context}");
            let x = findings.nearest().unwrap().1.place.x / 16.0;
            assert!((course.fault[0] - 2.0..=course.fault[1] + 2.0).contains(&x), "{context}");
        }
    }
}

#[test]
fn no_harmless_edit_fails() {
    type Edit = fn(Course, &mut Rng) -> Course;
    fn adding(mut course: Course, thing: Thing) -> Course {
        course.things.push(thing);
        course
    }
    let edits: [(&str, Edit); 7] = [
        ("nothing", |course, _| course),
        ("a mirror image", |course, _| course.mirrored()),
        ("another order", |mut course, rng| {
            rng.shuffle(&mut course.things);
            course
        }),
        ("a tree", |course, rng| adding(course, thing("tree", [rng.f32() * 20.0, 3.0, 2.0, 5.0]))),
        ("a hint", |course, rng| adding(course, thing("spike hint", [rng.f32() * 20.0, 3.0, 2.0, 5.0]))),
        ("a coin in the floor", |course, rng| {
            adding(course, thing("gem", [rng.f32(), FLOOR + 0.25, 0.5, 0.5]))
        }),
        ("a shelf", |course, rng| {
            adding(course, thing("one way", [0.0, FLOOR - 2.0 - rng.f32(), 2.0, 0.25]))
        }),
    ];
    for seed in seeds(2) {
        for (name, edit) in edits {
            let (_, report) = edit(Course::new(seed, &trials(seed), None), &mut Rng::with_seed(seed)).check();
            assert!(report.passed, "seed {seed}, {:?} with {name}:\n{report}", trials(seed));
        }
    }
}
