//! Bodies ride and climb: random chains of carried bodies, jumps under light loads, and terrain that
//! every shape must climb if a box does.

use std::panic::catch_unwind;

use carom::{Body, BodyId, Event, Outline, Tuning, Vec2, vec2};

use crate::support::random::{Dice, setting};
use crate::support::scene::{BUILDS, Build, Scene};

const QUICK_STEPS: u64 = 200_000;
const MOST_FAILURES: usize = 20;

/// Each plays one random scene, panics at a fault, and returns its number of body-steps.
const QUESTIONS: [fn(&mut Dice, Scene) -> usize; 3] = [chain_is_carried, jump_is_kept, terrain_is_climbed];

/// Stacks characters, plain actors and dynamic bodies on y = 0.
fn stack(dice: &mut Dice, scene: &mut Scene, count: usize, masses: &[f32], actors: bool) -> Vec<BodyId> {
    let (mut x, mut y) = (0.0, 0.0);
    let add = |level: usize| {
        let size = [dice.between(12.0, 24.0), dice.between(8.0, 20.0)];
        // Anything can stand on top, but only a flat top can be stood on.
        let build = dice.pick(if level + 1 == count { &BUILDS[..] } else { &[Build::Box, Build::Hexagon] });
        let shape = scene.shape(build, [x, y], size);
        (x, y) = (x + dice.between(-2.0, 2.0), y - size[1]);
        match dice.below(if actors { 5 } else { 4 }) {
            0 => scene.add_hero_shaped(shape, Tuning::default()),
            4 => scene.add(Body::actor(shape)),
            _ => scene.add(Body::dynamic(shape).mass(dice.pick(masses)).friction(1.0)),
        }
    };
    (0..count).map(add).collect()
}

fn chain_is_carried(dice: &mut Dice, mut scene: Scene) -> usize {
    let (deck, kind) = (scene.rect(-60.0, 0.0, 120.0, 16.0), dice.below(4));
    let (count, belt) = (dice.pick(&[1, 2, 3, 5, 12]), dice.between(-90.0, 90.0));
    let base = match kind {
        0 => scene.add(Body::mover(deck)),
        1 => scene.add(Body::mover(deck).one_way()),
        2 => scene.add(Body::dynamic(deck).mass(1000.0).gravity_scale(0.0).friction(1.0)),
        _ => {
            let ground = Body::fixed(scene.rect(-2000.0, 16.0, 4000.0, 16.0));
            scene.add(ground.conveyor(belt).friction(0.2));
            scene.add(Body::dynamic(deck).mass(100.0).friction(1.0))
        }
    };
    let chain = stack(dice, &mut scene, count, &[0.1, 1.0, 3.0], true);
    let verbose = setting("CAROM_WORLD").is_some();
    let offsets =
        |scene: &Scene| chain.iter().map(|&id| scene.feet(id) - scene.feet(base)).collect::<Vec<_>>();
    let (seats, start, ticks) = (offsets(&scene), scene.feet(base), scene.ticks(1.5));
    let pull = vec2(dice.between(-100.0, 100.0), dice.between(-150.0, -50.0));
    for tick in 0..ticks {
        if kind < 2 && (tick == 0 || dice.chance(0.05)) {
            // A lift that rises any faster throws its load when it stops.
            scene.set_velocity(base, [dice.between(-400.0, 400.0), dice.between(-90.0, 400.0)]);
        } else if kind == 2 {
            scene.world.apply_force(base, scene.turned(pull * 1000.0)).unwrap();
        }
        scene.tick("");
        if verbose {
            println!("tick {tick}: {:?} carries {:?}", scene.world.velocity(base), offsets(&scene));
        }
        // Dynamic bodies hold each other by friction, which the solver only approximates.
        let within = if kind < 2 { 0.25 } else { 1.0 };
        offsets(&scene)
            .into_iter()
            .zip(&seats)
            .for_each(|(found, &seat)| scene.assert_at(found, seat, within));
    }
    let went = scene.feet(base) - start;
    assert!(kind != 2 || went.y < 0.3 * pull.y, "the raft is held down: {scene:?}");
    assert!(kind != 3 || went.x.abs() >= belt.abs(), "the crate is held back: {scene:?}");
    assert!(!scene.events.iter().any(|event| matches!(event, Event::Crushed { .. })), "crushed: {scene:?}");
    ticks * (count + 1)
}

fn jump_is_kept(dice: &mut Dice, mut scene: Scene) -> usize {
    let (height, build) = (dice.between(8.0, 24.0), dice.pick(&BUILDS));
    let floor = scene.rect(-2000.0, height, 4000.0, 16.0);
    let lift = scene.turned([dice.between(-100.0, 100.0), dice.between(-90.0, 0.0)]);
    scene.add(dice.pick(&[0, 1, 2].map(|kind| {
        move || match kind {
            0 => Body::fixed(floor),
            1 => Body::fixed(floor).conveyor(lift.x),
            _ => Body::mover(floor).velocity(lift),
        }
    }))());
    let shape = scene.shape(build, [0.0, height], [dice.between(8.0, 20.0).min(height), height]);
    let hero = scene.add_hero_shaped(shape, Tuning::default().jump_height(dice.between(20.0, 120.0)));
    let mut unladen = scene.clone();
    let count = dice.pick(&[1, 1, 2, 4]);
    stack(dice, &mut scene, count, &[0.01, 0.2, 1.0], false);
    let (wait, held) = (dice.between(0.05, 0.5), dice.pick(&[0.05, 1.0]));
    let [found, expected] = [&mut scene, &mut unladen].map(|scene| {
        scene.hold("", wait);
        let start = scene.feet(hero).y;
        let first = scene.rise_of(hero, "j", held);
        first.max(start - scene.feet(hero).y + scene.rise_of(hero, "", 0.3))
    });
    scene.assert_near(found, expected, 0.25);
    scene.ticks(wait + held + 0.3) * (count + 2)
}

/// Ground that rises to the right by steps, stairs and slopes, and ends level.
fn terrain(dice: &mut Dice, step: f32, slope: f32) -> Vec<[f32; 2]> {
    let mut line = vec![[-40.0, 0.0], [30.0, 0.0]];
    for _ in 0..1 + dice.below(4) {
        let mut at = Vec2::from(line[line.len() - 1]);
        let mut go = |by: Vec2| {
            at += by;
            line.push(at.into());
        };
        let (riser, tread) = (step * dice.between(0.2, 1.3).min(0.999), dice.between(1.0, 20.0));
        if dice.chance(0.6) {
            (0..dice.pick(&[1, 1, 5]))
                .for_each(|_| [vec2(0.0, -riser), vec2(tread, 0.0)].into_iter().for_each(&mut go));
        } else {
            go(Vec2::from_angle(-slope * dice.between(0.1, 1.2).min(0.99)) * dice.between(4.0, 40.0));
        }
    }
    line.push([line[line.len() - 1][0] + 400.0, line[line.len() - 1][1]]);
    line
}

fn terrain_is_climbed(dice: &mut Dice, mut scene: Scene) -> usize {
    let (step, slope) =
        (dice.pick(&[2.0, 4.0, 4.0, 8.0]), dice.pick(&[30.0_f32, 45.0, 50.0, 50.0, 65.0]).to_radians());
    let line = terrain(dice, step, slope);
    let [end, top] = line[line.len() - 2];
    match dice.below(3) {
        0 => drop(scene.add(Body::fixed(Outline::polyline(line.iter().map(|&at| scene.point(at))).unwrap()))),
        1 => drop(scene.add(Body::fixed(
            scene.outline(line.iter().copied().chain([[end + 400.0, 16.0], [-40.0, 16.0]])),
        ))),
        _ => {
            for ends in line.windows(2).filter(|ends| ends[0][0] < ends[1][0]) {
                let ([left, high], [right, low]) = (ends[0], ends[1]);
                let column = scene.outline([ends[0], ends[1], [right, 16.0], [left, 16.0]]);
                scene.add(Body::fixed(if high == low {
                    scene.rect(left, high, right - left, 16.0 - high).into()
                } else {
                    column
                }));
            }
        }
    }
    let (speed, width) = (dice.pick(&[40.0, 144.0, 400.0]), dice.between(6.0, 24.0));
    let size = [width, width * dice.between(1.0, 2.0)];
    let tuning = Tuning::default().step_height(step).max_slope(slope).run_speed(speed);
    let mut steps = 0;
    let mut climbs = |build: Build, seconds: f32| {
        let mut scene = scene.clone();
        let hero = scene.add_hero_shaped(scene.shape(build, [0.0, 0.0], size), tuning);
        let arrived = (0..scene.ticks(seconds)).any(|_| {
            steps += 1;
            scene.tick("r");
            scene.feet(hero).x > end + 10.0 && scene.feet(hero).y < top + 0.02
        });
        if arrived {
            Ok(())
        } else {
            Err(format!("a {build:?} of {size:?} is stuck at {:?}: {scene:?}", scene.feet(hero)))
        }
    };
    let seconds = (end + 10.0) / speed + 0.3;
    if climbs(Build::Box, seconds).is_ok() {
        for build in &BUILDS[1..] {
            climbs(*build, 1.2 * seconds)
                .unwrap_or_else(|fault| panic!("{fault}\n{step} px, {slope} rad, {speed} px/s on {line:?}"));
        }
    }
    steps
}

fn run(seed: u64) -> usize {
    let mut dice = Dice::new(seed);
    let scene = Scene::new(&mut dice);
    QUESTIONS[(seed % 3) as usize](&mut dice, scene)
}

#[test]
fn bodies_ride_and_climb() {
    if let Some(seed) = setting("CAROM_WORLD") {
        run(seed);
        return;
    }
    let (wanted, first) = (setting("CAROM_STEPS").unwrap_or(QUICK_STEPS), setting("CAROM_FROM").unwrap_or(0));
    let (mut steps, mut seed, mut failures) = (0, first, 0);
    while steps < wanted && failures < MOST_FAILURES {
        match catch_unwind(|| run(seed)) {
            Ok(checked) => steps += checked as u64,
            Err(_) => {
                failures += 1;
                println!("scene {seed} failed\n    CAROM_WORLD={seed} cargo test -p carom --test soak ride");
            }
        }
        seed += 1;
    }
    println!(
        "{steps} body-steps in {} scenes of riding and climbing, of which {failures} failed",
        seed - first
    );
    assert_eq!(failures, 0);
}
