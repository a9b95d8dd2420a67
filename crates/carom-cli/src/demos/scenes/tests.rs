//! The scenes, played by their scripts, against the numbers that the textbook gives for them.

use anyhow::Result;
use carom::{Vec2, vec2};
use serde_json::Value;

use super::{ALL, find};
use crate::demos::framed;
use crate::demos::numbers::Numbers;
use crate::demos::run::Run;
use crate::window::{Controls, Key};

fn state(run: &Run) -> Result<Value> {
    Ok(serde_json::to_value(run.demo.report()?)?)
}

/// The state after each step.
fn trace(name: &str, hz: u32, steps: u32) -> Result<Vec<Value>> {
    let mut run = Run::start(find(name)?, &[], hz)?;
    (0..steps).map(|_| run.step_by_script().and_then(|()| state(&run))).collect()
}

fn number(value: &Value) -> f32 {
    value.as_f64().expect("a finite number") as f32
}

fn vector(body: &Value, [x, y]: [&str; 2]) -> Vec2 {
    vec2(number(&body[x]), number(&body[y]))
}

const CENTER: [&str; 2] = ["cx", "cy"];
const VELOCITY: [&str; 2] = ["vx", "vy"];

#[test]
fn the_point_mass_scenes_reach_their_reference_states() -> Result<()> {
    for (name, step, ball, center, velocity) in [
        ("accelerate", 180, 0, [354.75, 552.50], [-30.0, 300.0]),
        ("seek", 60, 0, [524.45, 265.93], [150.0, 200.0]),
        ("forces", 60, 0, [450.83, 354.17], [100.0, 500.0]),
        ("forces", 60, 1, [425.42, 227.08], [50.0, 250.0]),
        ("friction", 60, 0, [440.86, 304.32], [80.39, 401.94]),
    ] {
        let body = &trace(name, 60, step)?[step as usize - 1]["bodies"][ball];
        assert!(vector(body, CENTER).distance(center) < 0.05, "{name}: {body}");
        assert!(vector(body, VELOCITY).distance(velocity) < 0.05, "{name}: {body}");
    }
    Ok(())
}

#[test]
fn bouncing_balls_keep_their_speed_and_stay_in_view() -> Result<()> {
    for (name, speed) in [("bounce", 583.10), ("reflect", 345.40)] {
        for line in trace(name, 60, 3600)? {
            assert!((number(&line["speed"]) - speed).abs() < 0.05, "{name}: {line}");
            assert!(carom::contains(
                super::prelude::VIEW.expanded(-30.0),
                vector(&line["bodies"][0], CENTER)
            ));
        }
    }
    Ok(())
}

#[test]
fn the_jump_is_160_high_at_any_rate() -> Result<()> {
    for hz in [30, 60, 144, 240] {
        let apex = number(&trace("jump", hz, hz * 3 / 2)?.pop().expect("a step")["apex"]);
        assert!((apex - 160.0).abs() < 0.25, "{apex} at {hz} Hz");
    }
    Ok(())
}

#[test]
fn a_side_wall_returns_half_the_speed() -> Result<()> {
    let mut run = Run::start(find("jump")?, &[], 60)?;
    let mut slowest = 0.0_f32;
    for _ in 0..120 {
        run.step(&Controls { held: vec![Key::Right], ..Controls::default() })?;
        slowest = slowest.min(number(&state(&run)?["player"]["vx"]));
    }
    assert_eq!(slowest, -200.0);
    Ok(())
}

#[test]
fn hammering_the_key_launches_twice_and_never_three_times() -> Result<()> {
    let mut run = Run::start(find("double-jump")?, &[], 60)?;
    let mut most = 0.0_f32;
    for step in 0..600 {
        run.step(&Controls { held: [Key::Up].repeat(step % 2), ..Controls::default() })?;
        most = most.max(number(&state(&run)?["launches"]));
    }
    assert_eq!(most, 2.0);
    Ok(())
}

#[test]
fn a_side_hit_stops_the_player_and_every_platform_can_be_reached() -> Result<()> {
    let lines = trace("platforms", 60, 900)?;
    let stopped = &lines[59]["player"];
    assert!(stopped["right"] == true && stopped["x"] == 470.0 && stopped["vx"] == 0.0, "{stopped}");
    assert_eq!(lines[899]["reached"], lines[899]["solids"]);
    Ok(())
}

#[test]
fn the_ship_starts_unseen_and_is_chased_once_seen() -> Result<()> {
    let lines = trace("sight", 60, 240)?;
    assert!((number(&lines[0]["degrees_off_axis"]) - 33.69).abs() < 0.005);
    let seen = lines.iter().position(|line| line["seen"] == true).expect("the guard sees the ship");
    let guard_speed = |step: usize| vector(&lines[step]["bodies"][1], VELOCITY).length();
    assert!(seen > 30 && guard_speed(seen - 1) == 0.0 && guard_speed(239) > 50.0);
    Ok(())
}

#[test]
fn the_camera_starts_at_its_reference_corner_and_coins_are_collected() -> Result<()> {
    let lines = trace("camera", 60, 180)?;
    assert_eq!(vector(&lines[0]["camera"], ["x", "y"]), vec2(50.0, 100.0));
    assert!(number(&lines[179]["score"]) > 2.0 && number(&lines[179]["camera"]["x"]) > 500.0);
    Ok(())
}

#[test]
fn the_crowd_keeps_its_energy() -> Result<()> {
    let last = trace("crowd", 60, 60)?.pop().expect("a step");
    assert!(last["balls"] == 10_000 && (number(&last["percent_of_start"]) - 100.0).abs() < 0.1, "{last}");
    Ok(())
}

#[test]
fn the_crates_that_are_lighter_than_the_water_float_and_the_wind_lifts_the_swimmer() -> Result<()> {
    let lines = trace("water", 60, 480)?;
    let depth = |index: usize| number(&lines[479]["bodies"][index]["cy"]) + 20.0 - 360.0;
    assert_eq!([0, 1, 2, 3].map(|index| depth(index).round()), [10.0, 20.0, 220.0, 32.0]);
    assert!(lines.iter().any(|line| number(&line["player"]["cy"]) < 140.0));
    Ok(())
}

#[test]
fn the_gap_is_crossed_by_swinging_and_catching_the_ledge() -> Result<()> {
    let lines = trace("rope", 60, 240)?;
    assert!(["swinging", "hanging"].iter().all(|&flag| lines.iter().any(|line| line[flag] == true)));
    assert_eq!(lines[239]["crossings"], 1);
    Ok(())
}

#[test]
fn the_ball_stays_on_the_table_and_is_flipped_back_up_to_the_bumpers() -> Result<()> {
    for hz in [30, 60, 240] {
        let lines = trace("pinball", hz, 60 * hz)?;
        let places = Vec::from_iter(lines.iter().map(|line| vector(&line["bodies"][0], CENTER)));
        assert!(places.iter().all(|at| at.y > 450.0 || ((at.x - 400.0).abs() < 180.01 && at.y > 19.99)));
        let last = &lines[lines.len() - 1];
        assert!(number(&last["score"]) > 100.0 && number(&last["lost"]) < 15.0, "{last} at {hz} Hz");
    }
    Ok(())
}

#[test]
fn every_coin_is_collected_from_the_floor_the_ceiling_and_the_wall() -> Result<()> {
    assert_eq!(trace("flip", 60, 700)?[699]["score"], 7);
    Ok(())
}

#[test]
fn every_scene_runs_and_draws_at_the_ends_of_its_numbers() -> Result<()> {
    for listing in ALL {
        for corner in 0..1 << listing.numbers.len() {
            let assignments = listing.numbers.iter().enumerate().map(|(index, number)| {
                let value = number.range[corner >> index & 1];
                format!("{}={}", number.name, if number.name == "count" { value.min(40.0) } else { value })
            });
            let mut run = Run::start(listing, &Vec::from_iter(assignments), 30)?;
            (0..90).try_for_each(|_| run.step_by_script())?;
            assert!(framed(&run)?.items.len() > 20, "{}", listing.name);
            let line = state(&run)?.to_string().replace("\"player\":null", "");
            assert!(!line.contains("null"), "{} is not finite: {line}", listing.name);
        }
    }
    Ok(())
}

#[test]
fn bad_names_and_numbers_are_refused_with_what_would_do() -> Result<()> {
    assert!(find("flocks").is_err_and(|error| error.to_string().contains("camera, flock, crowd")));
    let mut numbers = Numbers::defaults(find("double-jump")?.numbers);
    for (assignment, hint) in [
        ("gravity", "KEY=VALUE"),
        ("wind=1", "air_jumps, gravity"),
        ("gravity=NaN", "from 50 to 10000"),
        ("gravity=-1", "from 50 to 10000"),
        ("air_jumps=1.5", "whole number"),
    ] {
        assert!(numbers.set(assignment).is_err_and(|error| error.to_string().contains(hint)), "{assignment}");
    }
    Ok(())
}
