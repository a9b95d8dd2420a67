//! The result of a search, verified by replaying every claim from the start.

use std::collections::{BTreeMap, BTreeSet};

use carom::Vec2;
use carom_game::{Game, Outcome, Recording};
use serde::Serialize;

use crate::explorer::{ESSENTIAL_PASSES, Ending, Explorer, Limits, PASSES, Pass, Progress};
use crate::state_key::player;
use crate::targets::Approach;
use crate::tree::{NodeId, ROOT, Tree};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("a level cannot be checked without a player")]
    NoPlayer,
    #[error("a route played differently the second time, which is a fault in Carom")]
    Unproven,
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

pub struct Findings {
    pub verdict: Verdict,
    pub ending: Ending,
    /// The way to the goal or, without a goal, the one with most coins. If unsolved, the nearest attempt.
    pub route: Recording,
    /// The middle of the player at each step of the route.
    pub trail: Vec<Vec2>,
    pub coins_on_route: u32,
    pub coins: Vec<Approach>,
    pub goal: Option<Approach>,
    /// If unsolved, the best try at the goal, or else at the missing coin that it came nearest to.
    pub nearest: Option<Approach>,
    /// The passes that were searched to their end.
    pub passes: &'static [Pass],
    pub area: Vec<[i32; 2]>,
    pub states: u64,
    pub simulated_steps: u64,
}

impl Findings {
    pub fn coins_reached(&self) -> usize {
        self.coins.iter().filter(|coin| coin.reached).count()
    }
}

/// Searches from a game that has not made a step yet, and proves what it finds.
pub fn check(start: &Game, limits: Limits, show_progress: impl FnMut(Progress)) -> Result<Findings, Error> {
    start.player().ok_or(Error::NoPlayer)?;
    let mut explorer = Explorer::new(start, limits);
    let ending = explorer.run(show_progress)?;
    let Explorer { tree, targets, .. } = &explorer;
    let verdict = match () {
        () if targets.is_solved() => Verdict::Solved,
        () if explorer.passes_done >= ESSENTIAL_PASSES => Verdict::NotFound,
        () => Verdict::OutOfBudget,
    };
    let (coins, goal) = (targets.coins().to_vec(), targets.goal().copied());
    let richest = prove_coins(start, tree, &coins)?;
    let missed = coins.iter().copied().filter(|coin| !coin.reached);
    let nearest = goal.or(missed.min_by(|a, b| a.gap.total_cmp(&b.gap))).filter(|best| !best.reached);
    let route = tree.inputs_to(goal.or(nearest).map_or(richest, |approach| approach.node));

    let mut game = start.clone();
    let mut trail = vec![player(&game).bounds().center()];
    for input in route.iter() {
        game.step(input)?;
        trail.push(player(&game).bounds().center());
    }
    let has_won = game.outcome() == Outcome::Won;
    if game.lives() != start.lives() || has_won != goal.is_some_and(|goal| goal.reached) {
        return Err(Error::Unproven);
    }

    let mut area = Vec::from_iter(explorer.area);
    area.sort_unstable_by_key(|&[x, y]| [y, x]);
    Ok(Findings {
        verdict,
        ending,
        route,
        trail,
        coins_on_route: game.score(),
        coins,
        goal,
        nearest,
        passes: &PASSES[..explorer.passes_done],
        area,
        states: explorer.states,
        simulated_steps: explorer.steps,
    })
}

/// Plays the way to each coin that was reached, the parts that they share only once, and returns
/// the end of the way that collects most.
fn prove_coins(start: &Game, tree: &Tree, coins: &[Approach]) -> Result<NodeId, Error> {
    let mut claims = BTreeMap::<NodeId, Vec<usize>>::new();
    let mut edges = BTreeSet::new();
    for (index, coin) in coins.iter().enumerate().filter(|(_, coin)| coin.reached) {
        claims.entry(coin.node).or_default().push(index);
        tree.lineage(coin.node).all(|id| edges.insert((tree.node(id).parent, id)));
    }
    let mut richest = (0, ROOT);
    let mut to_play = vec![(ROOT, start.clone())];
    while let Some((id, mut game)) = to_play.pop() {
        tree.node(id).play(&mut game)?;
        let has_coins = claims.get(&id).into_iter().flatten().all(|&coin| game.has_coin(coin));
        if !has_coins || game.lives() != start.lives() {
            return Err(Error::Unproven);
        }
        if game.score() > richest.0 {
            richest = (game.score(), id);
        }
        to_play.extend(edges.range((id, ROOT)..=(id, NodeId::MAX)).map(|&(_, child)| (child, game.clone())));
    }
    Ok(richest.1)
}
