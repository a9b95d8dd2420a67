//! The checker's report, as text and as JSON.

use anyhow::Result;
use carom::{Rect, Vec2, vec2};
use carom_check::{Approach, ESSENTIAL_PASSES, Ending, Findings, Pass, Progress, Verdict};
use carom_game::Stage;
use indicatif::HumanCount;
use serde::Serialize;

use crate::json::Area;

const MOST_COINS_LISTED: usize = 10;

pub fn progress(&Progress { states, coins, goal }: &Progress) -> String {
    let reached = coins.iter().filter(|coin| coin.reached).count();
    let parts = [
        goal.map(|goal| match goal.reached {
            true => "goal reached".to_owned(),
            false => format!("{:.0} px from the goal", goal.gap),
        }),
        (!coins.is_empty()).then(|| format!("{reached} of {} coins", coins.len())),
        Some(format!("{} states", HumanCount(states))),
    ];
    Vec::from_iter(parts.into_iter().flatten()).join(", ")
}

pub fn headline(stage: &Stage, findings: &Findings) -> String {
    let steps = findings.route.steps();
    let sought = if findings.goal.is_some() { "the goal" } else { "every coin" };
    match findings.verdict {
        Verdict::Solved if findings.goal.is_some() => {
            let seconds = steps as f32 * stage.dt;
            format!("solved: reached the goal in {steps} steps ({seconds:.1} s) without losing a life")
        }
        Verdict::Solved if findings.coins.is_empty() => {
            "solved: there is no goal or coin to reach".to_owned()
        }
        Verdict::Solved => "solved: there is no goal, and each coin was reached by some route".to_owned(),
        Verdict::NotFound => {
            format!("not found: no way to {sought} was found, which does not prove that there is none")
        }
        Verdict::OutOfBudget => format!("out of budget: no way to {sought} yet; {}", remedy(findings.ending)),
    }
}

fn remedy(ending: Ending) -> &'static str {
    match ending {
        Ending::OutOfMemory => "memory ran out, and a larger --memory searches on",
        _ => "time ran out, and a larger --budget searches on",
    }
}

pub fn text(stage: &Stage, findings: &Findings, seconds: f32) -> String {
    let mut lines = vec![headline(stage, findings)];
    if let Some(nearest) = findings.nearest {
        let (what, Vec2 { x, y }) =
            (findings.goal.map_or("a missed coin", |_| "the goal"), feet(stage, &nearest));
        lines.push(format!("nearest: {:.1} px from {what}, with the feet at {x:.0},{y:.0}", nearest.gap));
    }
    let (reached, count) = (findings.coins_reached(), findings.coins.len());
    if count > 0 {
        lines.push(format!(
            "coins: {reached} of {count} reached, {} of them on this route",
            findings.coins_on_route
        ));
    }
    let missed = stage.coins.iter().zip(&findings.coins).filter(|(_, coin)| !coin.reached);
    for (Rect { min, .. }, coin) in missed.take(MOST_COINS_LISTED) {
        lines.push(format!("  missed the coin at {:.0},{:.0} by {:.1} px", min.x, min.y, coin.gap));
    }
    if count - reached > MOST_COINS_LISTED {
        lines.push(format!(
            "  and {} more; --json and --png show them all",
            count - reached - MOST_COINS_LISTED
        ));
    }
    if findings.verdict != Verdict::Solved || reached < count {
        let passes = resolutions(stage, findings.passes);
        lines.extend(passes.iter().map(|PassInPixels { cell, speed, steps, radius }| {
            let place =
                radius.map_or("everywhere".to_owned(), |px| format!("within {px} px of each nearest miss"));
            format!("resolution: {cell} px, {speed} px/s and {steps}-step moves {place}")
        }));
        if findings.ending != Ending::Finished && findings.verdict != Verdict::OutOfBudget {
            lines.push(format!("cut short: {}", remedy(findings.ending)));
        }
    }
    let (states, steps) = (HumanCount(findings.states), HumanCount(findings.simulated_steps));
    lines.push(format!("searched {states} states ({steps} steps) in {seconds:.1} s"));
    lines.join("\n")
}

fn feet(stage: &Stage, approach: &Approach) -> Vec2 {
    approach.place + vec2(0.0, stage.player_size.y / 2.0)
}

#[derive(Serialize)]
struct PassInPixels {
    cell: f32,
    speed: f32,
    steps: u32,
    radius: Option<f32>,
}

/// The passes in pixels, the widest first, without those that a later one includes.
fn resolutions(stage: &Stage, passes: &[Pass]) -> Vec<PassInPixels> {
    let includes = |a: &Pass, b: &Pass| a.resolution >= b.resolution && a.radius >= b.radius;
    let is_needed = |index: usize| !passes[index + 1..].iter().any(|later| includes(later, &passes[index]));
    let mut passes: Vec<_> =
        (0..passes.len()).filter(|&index| is_needed(index)).map(|index| passes[index]).collect();
    passes.sort_by_key(|pass| pass.resolution);
    let in_pixels = |Pass { resolution, radius }| PassInPixels {
        cell: resolution.cell() * stage.unit,
        speed: resolution.speed() * stage.unit,
        steps: resolution.steps(stage.hz),
        radius: radius.is_finite().then_some(radius * stage.unit),
    };
    passes.into_iter().map(in_pixels).collect()
}

#[derive(Serialize)]
struct Json {
    result: Verdict,
    /// The length of the route, if solved.
    steps: Option<u64>,
    states: u64,
    coins: Vec<Coin>,
    nearest: Option<Nearest>,
    resolution: Vec<PassInPixels>,
    /// Whether the search for missed coins was as thorough as `not_found` needs.
    complete: bool,
    stopped_by: Option<&'static str>,
    simulated_steps: u64,
    seconds: f32,
    warnings: Vec<String>,
}

#[derive(Serialize)]
struct Coin {
    #[serde(flatten)]
    area: Area,
    reached: bool,
    distance: f32,
}

#[derive(Serialize)]
struct Nearest {
    x: f32,
    y: f32,
    distance: f32,
}

pub fn json(stage: &Stage, findings: &Findings, seconds: f32, warnings: Vec<String>) -> Result<String> {
    let coin = |(&rect, coin): (&Rect, &Approach)| Coin {
        area: rect.into(),
        reached: coin.reached,
        distance: coin.gap,
    };
    let is_solved = findings.verdict == Verdict::Solved;
    let has_all = is_solved && findings.coins_reached() == findings.coins.len();
    Ok(serde_json::to_string(&Json {
        result: findings.verdict,
        steps: is_solved.then_some(findings.route.steps()),
        states: findings.states,
        coins: stage.coins.iter().zip(&findings.coins).map(coin).collect(),
        nearest: findings.nearest.map(|nearest| {
            let Vec2 { x, y } = feet(stage, &nearest);
            Nearest { x, y, distance: nearest.gap }
        }),
        resolution: resolutions(stage, findings.passes),
        complete: has_all || findings.passes.len() >= ESSENTIAL_PASSES,
        stopped_by: match findings.ending {
            Ending::Finished => None,
            Ending::OutOfTime => Some("time"),
            Ending::OutOfMemory => Some("memory"),
        },
        simulated_steps: findings.simulated_steps,
        seconds,
        warnings,
    })?)
}
