//! A search from start to verdict. Every claim is proved by replaying it in the whole game.

use std::collections::BTreeMap;

use carom::Vec2;
use carom_game::{Game, Outcome, Recording, Spotlight};
use serde::Serialize;

use crate::explorer::{ESSENTIAL_PASSES, Ending, Explorer, Limits, PASSES, Pass};
use crate::misses::{Miss, Obstacle};
use crate::replay::Replay;
use crate::state_key::{BODY_RANGE, MOVER_RANGE};
use crate::targets::Approach;
use crate::tree::ROOT;
use crate::untested::{Doubt, Untested, untested};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("a level cannot be checked without a player")]
    NoPlayer,
    #[error("a route played differently the second time, which is a fault in Carom")]
    Unproven,
    #[error(transparent)]
    Start(#[from] carom_game::StartError),
    #[error(transparent)]
    Physics(#[from] carom::Error),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Solved,
    NotFound,
    OutOfBudget,
}

/// What a miss is of. Coins and keys go by their index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    End,
    Coin(usize),
    Key(usize),
}

pub struct Findings {
    pub verdict: Verdict,
    pub ending: Ending,
    /// The way to the end or, without one, the way with most coins. If unsolved, the nearest attempt.
    pub route: Recording,
    /// The middle of the player at each step of the route. Each teleport begins a new stretch.
    pub trail: Vec<Vec<Vec2>>,
    pub coins_on_route: u32,
    /// For each coin and each key, nothing if it was reached.
    pub coins: Vec<Option<Miss>>,
    pub keys: Vec<Option<Miss>>,
    /// If unsolved, where the way is blocked. If that is at a lock, the way to its key follows, and so on.
    pub blocked: Vec<(Aim, Miss)>,
    pub untested: Vec<Untested>,
    /// The passes that were searched to their end.
    pub passes: &'static [Pass],
    /// Whether the search for whatever is missing was as thorough as `not_found` needs.
    pub is_complete: bool,
    pub area: Vec<[i32; 2]>,
    pub states: u64,
    pub simulated_steps: u64,
}

impl Findings {
    pub fn coins_reached(&self) -> usize {
        self.coins.iter().filter(|miss| miss.is_none()).count()
    }

    /// The miss at the root of the failure.
    pub fn nearest(&self) -> Option<&(Aim, Miss)> {
        self.blocked.last()
    }
}

pub struct Progress<'a> {
    pub states: u64,
    pub coins: &'a [Approach],
    pub goal: Option<&'a Approach>,
}

/// A search that is advanced a slice at a time. How it is sliced changes nothing that it finds.
pub struct Search {
    start: Game,
    /// The start in the form that is searched.
    root: Game,
    limits: Limits,
    explorer: Explorer,
    is_focused: bool,
    /// A solution that goes over the top of the map, while one that does not is looked for.
    doubtful: Option<Findings>,
}

impl Search {
    /// `start` is a game that has not made a step yet.
    pub fn new(start: &Game, limits: Limits) -> Result<Self, Error> {
        let focused = start.focused(Spotlight { movers: MOVER_RANGE, bodies: BODY_RANGE })?;
        Ok(Self { is_focused: true, ..Self::from_root(start, focused, limits)? })
    }

    /// The same search, but stepping all of the level all the time. It is slower, and finds the same.
    pub fn unfocused(start: &Game, limits: Limits) -> Result<Self, Error> {
        Self::from_root(start, start.clone(), limits)
    }

    fn from_root(start: &Game, root: Game, limits: Limits) -> Result<Self, Error> {
        start.player().ok_or(Error::NoPlayer)?;
        let explorer = Explorer::new(start, &root, limits);
        Ok(Self { start: start.clone(), root, limits, explorer, is_focused: false, doubtful: None })
    }

    /// Searches on from at most a few hundred states, and returns the findings if that was the last slice.
    ///
    /// `should_stop` is polled often, from every thread. Once it is true, the search ends with what it has.
    pub fn advance(&mut self, should_stop: &(dyn Fn() -> bool + Sync)) -> Result<Option<Findings>, Error> {
        let ending = self.explorer.advance(should_stop)?;
        if self.doubtful.is_some() {
            let is_over =
                ending.is_some() || self.explorer.targets.is_solved() || self.explorer.passes_done > 0;
            return Ok(self.doubtful.take_if(|_| is_over).map(|doubtful| self.improve(doubtful)));
        }
        let Some(ending) = ending else { return Ok(None) };
        match self.conclude(ending) {
            Err(Error::Unproven) if self.is_focused => *self = Self::unfocused(&self.start, self.limits)?,
            Ok(findings) if findings.untested.iter().any(|doubt| doubt.kind == Doubt::OverTheTop) => {
                let limits = Limits { whole_area: false, ..self.limits };
                self.explorer = Explorer::new(&self.start, &self.root, limits).staying_inside();
                self.doubtful = Some(findings);
            }
            findings => return findings.map(Some),
        }
        Ok(None)
    }

    /// Swaps a route over the top of the map for one inside it, if that was found.
    fn improve(&self, mut doubtful: Findings) -> Findings {
        doubtful.states += self.explorer.states;
        doubtful.simulated_steps += self.explorer.steps;
        match self.explorer.targets.is_solved().then(|| self.conclude(Ending::Finished)) {
            Some(Ok(Findings { route, trail, coins_on_route, untested, .. })) => {
                Findings { route, trail, coins_on_route, untested, ..doubtful }
            }
            _ => doubtful,
        }
    }

    /// Advances to the end, showing the progress after each slice.
    pub fn finish(
        mut self,
        should_stop: &(dyn Fn() -> bool + Sync),
        mut show: impl FnMut(Progress),
    ) -> Result<Findings, Error> {
        loop {
            match self.advance(should_stop)? {
                Some(findings) => return Ok(findings),
                None => show(self.progress()),
            }
        }
    }

    pub fn progress(&self) -> Progress<'_> {
        let Explorer { states, targets, .. } = &self.explorer;
        let earlier = self.doubtful.as_ref().map_or(0, |doubtful| doubtful.states);
        Progress { states: earlier + states, coins: targets.coins(), goal: targets.goal() }
    }

    fn conclude(&self, ending: Ending) -> Result<Findings, Error> {
        let (start, explorer @ Explorer { tree, targets, .. }) = (&self.start, &self.explorer);
        let is_thorough = explorer.passes_done >= ESSENTIAL_PASSES;
        let verdict = match () {
            () if targets.is_solved() => Verdict::Solved,
            () if is_thorough || explorer.is_hopeless() => Verdict::NotFound,
            () => Verdict::OutOfBudget,
        };
        let is_whole = verdict == Verdict::Solved && targets.coins().iter().all(|coin| coin.reached);
        let misses =
            if targets.missing.is_empty() { BTreeMap::new() } else { explorer.surveyor().misses()? };
        let of = |first: usize, count: usize| {
            Vec::from_iter((first..first + count).map(|at| misses.get(&at).copied()))
        };
        let (coins, keys) = (of(0, targets.coins), of(targets.coins, targets.keys().len()));
        let end = targets.end().and_then(|end| misses.get(&end).copied());
        let blocked = if verdict == Verdict::Solved { Vec::new() } else { blame(start, end, &coins, &keys) };
        let won_at = targets.goal().filter(|goal| goal.reached).map(|goal| goal.node);
        let last = won_at.or(blocked.last().map(|(_, miss)| miss.node));
        let mut replay =
            Replay::of(start, tree, targets.coins(), last.unwrap_or(ROOT))?.ok_or(Error::Unproven)?;
        let last = match last {
            Some(last) => last,
            None => {
                let richest = replay.richest;
                replay = Replay::of(start, tree, &[], richest)?.ok_or(Error::Unproven)?;
                richest
            }
        };
        let (route, Replay { trail, game, .. }) = (tree.inputs_to(last), replay);
        if (game.outcome() == Outcome::Won) != won_at.is_some() {
            return Err(Error::Unproven);
        }

        let mut area = Vec::from_iter(explorer.area.iter().copied());
        area.sort_unstable_by_key(|&[x, y]| [y, x]);
        Ok(Findings {
            verdict,
            ending,
            untested: untested(start, &game, &trail),
            route,
            trail,
            coins_on_route: game.score(),
            coins,
            keys,
            blocked,
            passes: &PASSES[..explorer.passes_done],
            is_complete: is_whole || is_thorough || (targets.is_nothing_wanted() || explorer.is_hopeless()),
            area,
            states: explorer.states,
            simulated_steps: explorer.steps,
        })
    }
}

/// Follows a failure from the level's end, or from the coin that is nearest to being reached, to its cause.
fn blame(start: &Game, end: Option<Miss>, coins: &[Option<Miss>], keys: &[Option<Miss>]) -> Vec<(Aim, Miss)> {
    let stage = start.stage();
    let easiest = |misses: &[Option<Miss>], counts: &dyn Fn(usize) -> bool| {
        let misses = misses.iter().enumerate().filter_map(|(index, miss)| Some((index, (*miss)?)));
        misses.filter(|&(index, _)| counts(index)).min_by_key(|(_, miss)| miss.cost)
    };
    let needs_coins = stage.goals.is_empty() && stage.edge.is_none();
    let coin = easiest(coins, &|_| needs_coins).map(|(index, miss)| (Aim::Coin(index), miss));
    let mut chain = Vec::from_iter(coin.or(end.map(|miss| (Aim::End, miss))));
    while let Some(&(_, Miss { obstacle: Obstacle::Lock(lock), .. })) = chain.last() {
        let opens = |key: usize| stage.mechanisms.keys[key].opens.contains(&lock);
        let is_opened = (0..keys.len()).any(|key| opens(key) && keys[key].is_none());
        let is_new = |key| opens(key) && !is_opened && chain.iter().all(|&(aim, _)| aim != Aim::Key(key));
        let Some((key, miss)) = easiest(keys, &is_new) else { break };
        chain.push((Aim::Key(key), miss));
    }
    chain
}
