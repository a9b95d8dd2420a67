//! The findings as data, in the form of `check --json`, and in words.

use std::fmt;

use carom::{Rect, Vec2};
use carom_game::{Held, Stage, Win};
use carom_levels::Role;
use serde::Serialize;

use crate::explorer::{Ending, Pass};
use crate::findings::{Aim, Findings, Progress, Verdict};
use crate::misses::{Miss, Obstacle};
use crate::untested::{Place, Untested};

const MOST_LISTED: usize = 10;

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
    untested: Vec<Untested>,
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

#[derive(Serialize)]
struct PassInPixels {
    cell: f32,
    speed: f32,
    steps: u32,
    radius: Option<f32>,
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
        Self {
            result: findings.verdict,
            passed: is_solved
                && (!demands.strict || findings.untested.is_empty())
                && (!demands.every_coin || has_all_coins),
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
            lines: words.lines(seconds),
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

impl fmt::Display for Progress<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.goal {
            Some(goal) if goal.reached => write!(f, "goal reached, ")?,
            Some(goal) if goal.gap.is_finite() => write!(f, "{:.0} px from the goal, ", goal.gap)?,
            _ => {}
        }
        if !self.coins.is_empty() {
            write!(
                f,
                "{} of {} coins, ",
                self.coins.iter().filter(|coin| coin.reached).count(),
                self.coins.len()
            )?;
        }
        write!(f, "{} states", grouped(self.states))
    }
}

struct Words<'a> {
    stage: &'a Stage,
    findings: &'a Findings,
}

impl Words<'_> {
    fn feet(&self, miss: &Miss) -> Vec2 {
        miss.place + Vec2::new(0.0, self.stage.player_size.y / 2.0)
    }

    fn thing(&self, index: usize) -> Place {
        Place::of(&self.stage.level.things()[index])
    }

    /// What the search was for.
    fn end(&self) -> String {
        match self.stage.settings.win {
            _ if !self.stage.has_ending() => "every coin".to_owned(),
            Win::Goal => "the goal".to_owned(),
            Win::Coins => "every coin in one run".to_owned(),
            edge => format!("the {} edge", edge.name()),
        }
    }

    fn aim(&self, aim: Aim) -> String {
        match aim {
            Aim::End if self.stage.settings.win == Win::Coins => "the next coin".to_owned(),
            Aim::End => self.end(),
            Aim::Coin(coin) => {
                format!("the coin at {:.0},{:.0}", self.stage.coins[coin].min.x, self.stage.coins[coin].min.y)
            }
            Aim::Key(key) => format!("the key {}", self.thing(self.stage.mechanisms.keys[key].thing)),
        }
    }

    fn headline(&self) -> String {
        let (findings, end) = (self.findings, self.end());
        let steps = findings.route.steps();
        match findings.verdict {
            Verdict::Solved if self.stage.has_ending() => {
                let seconds = steps as f32 * self.stage.dt;
                format!("solved: reached {end} in {steps} steps ({seconds:.1} s) without losing a life")
            }
            Verdict::Solved if findings.coins.is_empty() => {
                "solved: there is no goal or coin to reach, so nothing was tested".to_owned()
            }
            Verdict::Solved => "solved: there is no goal, and each coin was reached by some route".to_owned(),
            Verdict::NotFound => {
                format!("not found: no way to {end} was found, which does not prove that there is none")
            }
            Verdict::OutOfBudget => {
                format!("out of budget: no way to {end} yet; {}", remedy(findings.ending))
            }
        }
    }

    fn obstacle_name(&self, obstacle: Obstacle) -> &'static str {
        match obstacle {
            Obstacle::Reach => "reach",
            Obstacle::Hazard => "hazard",
            Obstacle::Narrow => "narrow",
            Obstacle::Wall => "wall",
            Obstacle::InsideSolid => "inside_solid",
            Obstacle::Lock(_) => "lock",
            Obstacle::TallMover(_) => "mover",
        }
    }

    fn cause(&self, miss: &Miss) -> String {
        let (at, way) = (format!("{:.0},{:.0}", miss.toward.x, miss.toward.y), miss.toward - miss.place);
        match miss.obstacle {
            Obstacle::InsideSolid => "it is inside a solid".to_owned(),
            Obstacle::Wall => format!("a wall at {at} is in the way"),
            Obstacle::Narrow => format!("the opening at {at} is too narrow for the player"),
            Obstacle::Hazard => format!("a hazard at {at} is in the way"),
            Obstacle::Reach if self.findings.verdict == Verdict::OutOfBudget => {
                format!("the way leads on by {at}")
            }
            Obstacle::Reach if -way.y > way.x.abs() => format!("the way on, up by {at}, is out of reach"),
            Obstacle::Reach => format!("the way on, by {at}, is out of reach"),
            Obstacle::TallMover(thing) => {
                format!(
                    "the mover {} is too tall to get on; [[objects]] can give it a height",
                    self.thing(thing)
                )
            }
            Obstacle::Lock(index) => {
                let (mechanisms, misses) = (&self.stage.mechanisms, &self.findings.keys);
                let keys =
                    || mechanisms.keys.iter().zip(misses).filter(|(key, _)| key.opens.contains(&index));
                let why = match keys().find(|(_, miss)| miss.is_none()) {
                    Some((key, _)) => format!("no way leads here from its key {}", self.thing(key.thing)),
                    None if keys().next().is_none() => "no key opens it".to_owned(),
                    None => "its key was not reached".to_owned(),
                };
                let lock = self.thing(mechanisms.locks[index].thing);
                match mechanisms.locks[index].holds {
                    Held::Door(_) => format!("the door {lock} is shut, and {why}"),
                    Held::Goal => format!("the goal {lock} is locked, and {why}"),
                    Held::Mover => format!("the mover {lock} has not set out, and {why}"),
                }
            }
        }
    }

    fn missed(&self, aim: Aim, miss: &Miss) -> String {
        match miss.obstacle {
            Obstacle::InsideSolid => format!("{} is inside a solid", self.aim(aim)),
            _ => format!("missed {} by {:.1} px: {}", self.aim(aim), miss.gap, self.cause(miss)),
        }
    }

    fn summary(&self) -> String {
        let Findings { verdict, coins, untested, route, .. } = self.findings;
        let mut parts = vec![match verdict {
            Verdict::Solved if self.stage.has_ending() => {
                format!("solved: {} in {} steps", self.end(), route.steps())
            }
            Verdict::Solved => "solved".to_owned(),
            Verdict::NotFound => format!("not found: no way to {}", self.end()),
            Verdict::OutOfBudget => format!("out of budget: no way to {} yet", self.end()),
        }];
        parts.extend(self.findings.nearest().map(|(aim, miss)| self.missed(*aim, miss)));
        parts.extend(
            (!coins.is_empty())
                .then(|| format!("{} of {} coins", self.findings.coins_reached(), coins.len())),
        );
        parts.extend(untested.first().map(|first| match untested.len() {
            1 => format!("untested: {}", first.reason),
            count => format!("untested: {}, and {} more", first.reason, count - 1),
        }));
        parts.join("; ")
    }

    fn lines(&self, seconds: f32) -> Vec<String> {
        let (stage, findings) = (self.stage, self.findings);
        let mut lines = vec![self.headline()];
        lines.extend(self.tested());
        for (aim, miss) in &findings.blocked {
            let (aim, Vec2 { x, y }) = (self.aim(*aim), self.feet(miss));
            lines.push(format!("nearest: {:.1} px from {aim}, with the feet at {x:.0},{y:.0}", miss.gap));
            lines.push(format!("  {}", self.cause(miss)));
        }
        let (reached, count) = (findings.coins_reached(), findings.coins.len());
        if count > 0 {
            lines.push(format!(
                "coins: {reached} of {count} reached, {} of them on this route",
                findings.coins_on_route
            ));
            lines.extend(self.list(&findings.coins, Aim::Coin));
        }
        if findings.verdict != Verdict::Solved && !findings.keys.is_empty() {
            let reached = findings.keys.iter().filter(|miss| miss.is_none()).count();
            lines.push(format!("keys: {reached} of {} reached", findings.keys.len()));
            lines.extend(self.list(&findings.keys, Aim::Key));
        }
        lines.extend(untested_lines(&findings.untested));
        if findings.verdict != Verdict::Solved || reached < count {
            lines.extend(resolutions(stage, findings.passes).iter().map(
                |PassInPixels { cell, speed, steps, radius }| {
                    let place = radius
                        .map_or("everywhere".to_owned(), |px| format!("within {px} px of each nearest miss"));
                    format!("resolution: {cell} px, {speed} px/s and {steps}-step moves {place}")
                },
            ));
            if findings.ending != Ending::Finished && findings.verdict != Verdict::OutOfBudget {
                lines.push(format!("cut short: {}", remedy(findings.ending)));
            }
        }
        let (states, steps) = (grouped(findings.states), grouped(findings.simulated_steps));
        lines.push(format!("searched {states} states ({steps} steps) in {seconds:.1} s"));
        lines
    }

    /// The start, the exits and whatever else took part.
    fn tested(&self) -> Option<String> {
        let (stage, Vec2 { x, y }) = (self.stage, self.stage.start?);
        let mut text = format!("tested: from {x:.0},{y:.0}");
        let starts = stage.level.count(Role::Player);
        if starts > 1 && stage.settings.spawn.is_none() {
            text += &format!(" (the first of {starts} starts)");
        }
        let trail_end = self.findings.trail.last()?.last()?;
        let goals = stage.goals.iter().zip(&stage.goal_things);
        if let Some((_, &goal)) =
            goals.min_by_key(|(rect, _)| crate::targets::gap(&[**rect], *trail_end).to_bits())
        {
            text += &format!(" to {}", self.thing(goal));
            if stage.goals.len() > 1 && self.findings.verdict != Verdict::Solved {
                text += &format!(" or any other of {} exits", stage.goals.len());
            }
        }
        let mechanisms = &stage.mechanisms;
        let movers = stage.props.iter().filter(|prop| stage.level.things()[prop.thing].motion().is_some());
        let counts = [
            (mechanisms.keys.len(), "key", "keys"),
            (
                mechanisms.locks.iter().filter(|lock| matches!(lock.holds, Held::Door(_))).count(),
                "door",
                "doors",
            ),
            (
                mechanisms.teleports.iter().filter(|each| each.leads_to.is_some()).count(),
                "teleport",
                "teleports",
            ),
            (mechanisms.springs.len(), "spring", "springs"),
            (movers.count(), "mover", "movers"),
            (stage.enemy_names.len(), "enemy", "enemies"),
        ];
        let present = counts.into_iter().filter(|&(count, ..)| count > 0);
        let parts = Vec::from_iter(
            present.map(|(count, one, many)| format!("{count} {}", if count == 1 { one } else { many })),
        );
        if !parts.is_empty() {
            text += &format!(", with {}", parts.join(", "));
        }
        if stage.level.level_names().len() > 1 {
            let name = carom_text::escaped(&carom_text::quoted(&stage.level.full_name()));
            text += &format!(", in {name} of the file's {} levels", stage.level.level_names().len());
        }
        Some(text)
    }

    fn list(&self, misses: &[Option<Miss>], aim: fn(usize) -> Aim) -> Vec<String> {
        let missed = misses.iter().enumerate().filter_map(|(index, miss)| Some((aim(index), miss.as_ref()?)));
        let more = missed.clone().count().checked_sub(MOST_LISTED).filter(|&more| more > 0);
        let shown = missed.take(MOST_LISTED).map(|(aim, miss)| format!("  {}", self.missed(aim, miss)));
        shown.chain(more.map(|more| format!("  and {more} more; --json and --png show them all"))).collect()
    }
}

/// Those that one fix settles are told once.
fn untested_lines(untested: &[Untested]) -> Vec<String> {
    let mut groups: Vec<(&Untested, usize)> = Vec::new();
    let mut unlisted = 0;
    for each in untested {
        match groups.iter().position(|(first, _)| (first.kind, &first.fix) == (each.kind, &each.fix)) {
            Some(group) => groups[group].1 += 1,
            None if groups.len() < MOST_LISTED => groups.push((each, 0)),
            None => unlisted += 1,
        }
    }
    let lines = groups.into_iter().flat_map(|(Untested { reason, fix, .. }, more)| {
        let more = if more > 0 { format!(" (and {more} more like it)") } else { String::new() };
        let first = format!("untested: {reason}{more}; in carom.toml:");
        [first].into_iter().chain(fix.lines().map(|line| format!("    {line}")))
    });
    lines.chain((unlisted > 0).then(|| format!("untested: {unlisted} more; --json shows them all"))).collect()
}

fn remedy(ending: Ending) -> &'static str {
    match ending {
        Ending::OutOfMemory => "memory ran out, and a larger --memory searches on",
        _ => "time ran out, and a larger --budget searches on",
    }
}

/// With commas between the thousands.
fn grouped(count: u64) -> String {
    if count < 1000 { count.to_string() } else { format!("{},{:03}", grouped(count / 1000), count % 1000) }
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
