//! The findings as data, in the form of `check --json`, with their text.

use std::fmt;

use carom::{Rect, Vec2};
use carom_game::{Stage, Win};
use serde::Serialize;

use crate::explorer::Ending;
use crate::findings::{Aim, Findings, Verdict};
use crate::misses::Miss;
use crate::untested::Untested;
use crate::words::{PassInPixels, Words, resolutions};

/// What a level needs, beyond being solved, to pass.
#[derive(Clone, Copy, Debug, Default)]
pub struct Demands {
    /// Nothing may be untested.
    pub strict: bool,
    pub every_coin: bool,
}

/// It displays as the command's text.
#[derive(Serialize)]
pub struct Report {
    pub result: Verdict,
    pub passed: bool,
    /// What the search was for, unless nothing ends the level.
    win: Option<&'static str>,
    /// The length of the route, if solved.
    steps: Option<u64>,
    states: u64,
    coins: Vec<Pickup>,
    keys: Vec<Pickup>,
    nearest: Option<Nearest>,
    /// The start, the exit, what else took part and how the player moved, in words.
    tested: Vec<String>,
    pub untested: Vec<Untested>,
    resolution: Vec<PassInPixels>,
    complete: bool,
    stopped_by: Option<&'static str>,
    simulated_steps: u64,
    seconds: f32,
    warnings: Vec<String>,
    /// The verdict in one line, with the first cause of a failure.
    pub summary: String,
    #[serde(skip)]
    lines: Vec<String>,
}

#[derive(Serialize)]
struct Pickup {
    x: f32,
    y: f32,
    w: f32,
    h: f32,
    reached: bool,
    distance: f32,
    blocked_by: Option<&'static str>,
}

#[derive(Serialize)]
struct Nearest {
    x: f32,
    y: f32,
    distance: f32,
    to: &'static str,
    blocked_by: &'static str,
}

impl Report {
    pub fn new(
        stage: &Stage,
        findings: &Findings,
        demands: Demands,
        seconds: f32,
        warnings: Vec<String>,
    ) -> Self {
        let (words, is_solved) = (Words { stage, findings }, findings.verdict == Verdict::Solved);
        let pickup = |(rect, miss): (Rect, &Option<Miss>)| Pickup {
            x: rect.min.x,
            y: rect.min.y,
            w: rect.width(),
            h: rect.height(),
            reached: miss.is_none(),
            distance: miss.map_or(0.0, |miss| miss.gap),
            blocked_by: miss.map(|miss| words.obstacle_name(miss.obstacle)),
        };
        let nearest = |&(aim, miss): &(Aim, Miss)| {
            let Vec2 { x, y } = words.feet(&miss);
            let to = match aim {
                Aim::Key(_) => "key",
                Aim::End if stage.settings.win != Win::Coins => "goal",
                _ => "coin",
            };
            Nearest { x, y, distance: miss.gap, to, blocked_by: words.obstacle_name(miss.obstacle) }
        };
        let has_all_coins = findings.coins_reached() == findings.coins.len();
        let unmet = [
            (demands.strict && !findings.untested.is_empty()).then_some("--strict allows nothing untested"),
            (demands.every_coin && !has_all_coins).then_some("--every-coin allows no coin to be missed"),
        ];
        let failures = unmet.into_iter().flatten().filter(|_| is_solved).map(|why| format!("failed: {why}"));
        Self {
            result: findings.verdict,
            passed: is_solved && unmet == [None, None],
            win: stage.has_ending().then(|| stage.settings.win.name()),
            steps: is_solved.then_some(findings.route.steps()),
            states: findings.states,
            coins: stage.coins.iter().copied().zip(&findings.coins).map(pickup).collect(),
            keys: stage
                .mechanisms
                .keys
                .iter()
                .map(|key| key.bounds)
                .zip(&findings.keys)
                .map(pickup)
                .collect(),
            nearest: findings.nearest().map(nearest),
            tested: words.tested(),
            untested: findings.untested.clone(),
            resolution: resolutions(stage, findings.passes),
            complete: findings.is_complete,
            stopped_by: match findings.ending {
                Ending::Finished => None,
                Ending::OutOfTime => Some("time"),
                Ending::OutOfMemory => Some("memory"),
            },
            simulated_steps: findings.simulated_steps,
            seconds,
            warnings,
            summary: words.summary(),
            lines: words.lines(seconds).into_iter().chain(failures).collect(),
        }
    }

    /// The first line of the text, as far as fits over a picture.
    pub fn headline(&self) -> &str {
        self.lines[0].split([',', ';']).next().unwrap_or_default()
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.lines.join("\n"))
    }
}
