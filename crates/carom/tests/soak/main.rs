//! Characters, crates and balls are driven at random through nasty worlds, and every step is
//! checked against the oracle.
//!
//! `CAROM_STEPS` is the number of body-steps to run, from the world numbered `CAROM_FROM`.
//! `CAROM_WORLD` runs one world alone, and prints it.

#![allow(clippy::disallowed_methods, reason = "no test's own arithmetic has to match across platforms")]

mod checks;
mod crowds;
mod drive;
mod generate;
mod mechanics;
mod riding;
#[path = "../support/mod.rs"]
mod support;

use std::panic::catch_unwind;

use generate::Trial;
use support::random::setting;

const TICKS: u32 = 400;
const QUICK_STEPS: u64 = 200_000;
const MOST_FAILURES: usize = 20;

/// The number of body-steps that were checked, or the first thing that went wrong.
fn run(seed: u64, verbose: bool) -> Result<u64, String> {
    let mut trial = Trial::new(seed, verbose);
    let mut steps = 0;
    for tick in 0..TICKS {
        if verbose {
            println!("tick {tick}");
        }
        trial.tick().map_err(|fault| format!("tick {tick}: {fault}"))?;
        steps += trial.cast.len() as u64;
    }
    Ok(steps)
}

#[test]
fn nasty_worlds_keep_the_guarantees() {
    soak("nasty", run);
}

/// Movers press bodies into each other, and a kick parts them in the same step.
#[test]
fn rare_worlds_keep_the_guarantees() {
    replay(run, &[952, 1632]);
}

#[test]
fn crowds_keep_the_guarantees() {
    soak("crowds", crowds::run);
}

#[test]
fn throngs_keep_the_guarantees() {
    soak("throngs", crowds::throngs::run);
}

/// Worlds of long runs that are hard in a way of their own.
#[test]
fn rare_scenes_keep_the_guarantees() {
    replay(
        crowds::run,
        &[
            14_932, 76_771, 100_132, 101_454, 104_291, 110_101, 111_700, 165_310, 218_333, 236_430, 267_678,
            308_781, 542_540, 637_228, 646_660, 1_001_796, 1_012_972, 1_139_748, 1_158_436, 2_016_715,
            2_051_404, 2_078_355, 3_030_812,
        ],
    );
}

#[test]
fn rare_throngs_keep_the_guarantees() {
    replay(crowds::throngs::run, &[513, 1_000_092, 1_000_145, 1_000_199, 1_000_299]);
}

#[test]
fn mechanics_keep_the_guarantees() {
    soak("mechanics", mechanics::run);
}

/// Blades that carry a hairline as they become steep, and parallel to it.
#[test]
fn rare_mechanics_keep_the_guarantees() {
    replay(
        mechanics::run,
        &[2931, 1_000_699, 1_001_267, 1_001_683, 1_002_487, 1_002_747, 1_002_899, 1_003_039],
    );
}

fn replay(run: fn(u64, bool) -> Result<u64, String>, seeds: &[u64]) {
    for &seed in seeds {
        run(seed, false).unwrap_or_else(|fault| panic!("world {seed}, {fault}"));
    }
}

fn soak(name: &str, run: fn(u64, bool) -> Result<u64, String>) {
    if let Some(seed) = setting("CAROM_WORLD") {
        return run(seed, true).map_or_else(|fault| panic!("{fault}"), drop);
    }
    let (wanted, first) = (setting("CAROM_STEPS").unwrap_or(QUICK_STEPS), setting("CAROM_FROM").unwrap_or(0));
    let (mut steps, mut seed, mut failures) = (0, first, 0);
    while steps < wanted && failures < MOST_FAILURES {
        match catch_unwind(|| run(seed, false)).unwrap_or_else(|_| Err("a panic".into())) {
            Ok(checked) => steps += checked,
            Err(fault) => {
                failures += 1;
                println!(
                    "world {seed}, {fault}\n    CAROM_WORLD={seed} cargo test -p carom --test soak {name}"
                );
            }
        }
        seed += 1;
        if (seed - first) % 2000 == 0 {
            println!("{steps} body-steps so far, up to world {seed}");
        }
    }
    println!("{steps} body-steps in {} worlds, of which {failures} failed", seed - first);
    assert_eq!(failures, 0);
}
