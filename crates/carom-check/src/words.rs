//! The findings in words.

use std::collections::BTreeSet;
use std::fmt;

use carom::{Rect, Vec2};
use carom_game::{Abilities, Course, Held, Mode, Stage, Win, boxes_meet, is_checkpoint};
use carom_levels::{Object, Role};
use carom_text::{escaped, listed, quoted};
use serde::Serialize;

use crate::explorer::{Ending, Pass};
use crate::findings::{Aim, Findings, Progress, Verdict};
use crate::misses::{Miss, Obstacle};
use crate::untested::{Place, Untested};

const MOST_LISTED: usize = 10;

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

pub struct Words<'a> {
    pub stage: &'a Stage,
    pub findings: &'a Findings,
}

impl Words<'_> {
    pub fn feet(&self, miss: &Miss) -> Vec2 {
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

    pub fn obstacle_name(&self, obstacle: Obstacle) -> &'static str {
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

    pub fn summary(&self) -> String {
        let Findings { verdict, coins, untested, route, .. } = self.findings;
        let mut parts = vec![match verdict {
            Verdict::Solved if self.stage.has_ending() => {
                let end = self.exit().map_or(self.end(), |exit| format!("the goal {exit}"));
                format!("solved: {end} in {} steps", route.steps())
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

    pub fn lines(&self, seconds: f32) -> Vec<String> {
        let (stage, findings) = (self.stage, self.findings);
        let mut lines = vec![self.headline()];
        lines.extend(self.tested().iter().map(|line| format!("tested: {line}")));
        for (aim, miss) in &findings.blocked {
            let (aim, Vec2 { x, y }) = (self.aim(*aim), self.feet(miss));
            lines.push(format!("nearest: {:.1} px from {aim}, with the feet at {x:.0},{y:.0}", miss.gap));
            lines.push(format!("  {}{}", self.cause(miss), self.owner_of_wall(miss).unwrap_or_default()));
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

    /// A wall may be one only by a wrong guess, such as a platform that can be jumped through.
    fn owner_of_wall(&self, miss: &Miss) -> Option<String> {
        let level = Some(&self.stage.level).filter(|_| miss.obstacle == Obstacle::Wall)?;
        let spot = Rect::from_center(miss.toward, Vec2::splat(self.stage.unit / 4.0));
        let is_it = |role, bounds| role == Some(Role::Solid) && boxes_meet(bounds, spot);
        let object = level.objects().iter().find(|object| is_it(object.role(), object.bounds()));
        let of_cells =
            || level.layers().iter().find(|layer| layer.cells().any(|cell| is_it(cell.role, cell.rect)));
        let name = object.map(|object| &level.layers()[object.layer()]).or_else(of_cells)?.name();
        (level.layers().len() > 1).then(|| format!("; it is in the layer {}", escaped(&quoted(name))))
    }

    /// The goal that the route ends at, or nearest to.
    fn exit(&self) -> Option<Place> {
        let trail_end = self.findings.trail.last()?.last()?;
        let goals = self.stage.goals.iter().zip(&self.stage.goal_things);
        let nearest = goals.min_by_key(|(rect, _)| crate::targets::gap(&[**rect], *trail_end).to_bits());
        nearest.map(|(_, &goal)| self.thing(goal))
    }

    pub fn tested(&self) -> Vec<String> {
        self.cast().into_iter().chain([self.movement()]).chain(self.passed_through()).collect()
    }

    /// A game with a weaker jump than Carom's must say so, or a broken level passes.
    fn movement(&self) -> String {
        let (settings, Vec2 { x, y }) = (&self.stage.settings, self.stage.player_size);
        let Abilities { jump_height, air_jumps, run_speed, .. } = self.stage.abilities;
        let default = |key| if settings.is_given(key) { "" } else { " (default)" };
        let mut text = format!("a player of {x} × {y} px, run_speed {run_speed}{}", default("run_speed"));
        if settings.mode == Mode::Platformer {
            text += &format!(", jump_height {jump_height}{}", default("jump_height"));
            text += &format!(", air_jumps {air_jumps}{}", default("air_jumps"));
        }
        let moves = ["wall_jump", "dash"].into_iter().filter(|key| settings.is_on(key));
        moves.fold(text, |text, key| format!("{text}, {key}"))
    }

    /// In the game, an object that has no role here may be a rock or a mine.
    fn passed_through(&self) -> Option<String> {
        const STEPS_A_BOX: usize = 64;
        let at = |place: &Vec2| Rect::from_center(*place, self.stage.player_size);
        let stretches = self.findings.trail.iter().flat_map(|stretch| stretch.chunks(STEPS_A_BOX));
        let boxed = Vec::from_iter(
            stretches.filter_map(|places| Some((places.iter().map(at).reduce(Rect::union)?, places))),
        );
        let is_met = |object: &&Object| {
            let meets = |area| boxes_meet(area, object.bounds());
            boxed.iter().any(|&(area, places)| meets(area) && places.iter().map(at).any(meets))
        };
        let is_unknown = |object: &&Object| {
            let has_name = !object.name().is_empty() || !object.class().is_empty();
            object.role().is_none() && has_name && !object.is_point() && !is_checkpoint(object)
        };
        let met = self.stage.level.objects().iter().filter(is_unknown).filter(is_met);
        let names = BTreeSet::from_iter(met.map(|object| escaped(&quoted(&Place::of(object).name))));
        (self.findings.verdict == Verdict::Solved && !names.is_empty())
            .then(|| format!("a route through objects that have no role: {}", listed(names)))
    }

    /// The start, the exits and whatever else took part.
    fn cast(&self) -> Option<String> {
        let (stage, Vec2 { x, y }) = (self.stage, self.stage.start?);
        let mut text = format!("from {x:.0},{y:.0}");
        let starts = stage.level.count(Role::Player);
        if starts > 1 && stage.settings.spawn.is_none() {
            text += &format!(" (the first of {starts} starts)");
        }
        if let Some(exit) = self.exit() {
            text += &format!(" to {exit}");
            if stage.goals.len() > 1 && self.findings.verdict != Verdict::Solved {
                text += &format!(" or any other of {} exits", stage.goals.len());
            }
        }
        let mechanisms = &stage.mechanisms;
        let movers =
            stage.props.iter().filter(|prop| Course::of(&stage.level.things()[prop.thing]).is_some());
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
            let name = escaped(&quoted(&stage.level.full_name()));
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
pub fn untested_lines<'a>(untested: impl IntoIterator<Item = &'a Untested>) -> Vec<String> {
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
        let first =
            format!("untested: {reason}{more}{}", if fix.is_empty() { "" } else { "; in carom.toml:" });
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

#[derive(Serialize)]
pub struct PassInPixels {
    cell: f32,
    speed: f32,
    steps: u32,
    radius: Option<f32>,
}

/// The passes in pixels, the widest first, without those that a later one includes.
pub fn resolutions(stage: &Stage, passes: &[Pass]) -> Vec<PassInPixels> {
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
