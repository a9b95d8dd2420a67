//! The proof of a search: its route and the way to each coin, played again in the whole game.

use std::collections::{BTreeMap, BTreeSet};

use carom::{Result, Vec2};
use carom_game::{Event, Game};

use crate::state_key::player;
use crate::targets::Approach;
use crate::tree::{NodeId, ROOT, Tree};

pub struct Replay {
    /// The game at the end of the route.
    pub game: Game,
    /// The middle of the player at each step of the route. Each teleport begins a new stretch.
    pub trail: Vec<Vec<Vec2>>,
    /// The end of the way that collects most.
    pub richest: NodeId,
}

impl Replay {
    /// Plays what the ways share only once. There is none if a life is lost, or a coin is not collected.
    pub fn of(start: &Game, tree: &Tree, coins: &[Approach], last: NodeId) -> Result<Option<Self>> {
        let route = BTreeSet::from_iter(tree.lineage(last));
        let mut edges = BTreeSet::from_iter(route.iter().map(|&id| (tree.node(id).parent, id)));
        let mut claims = BTreeMap::<NodeId, Vec<usize>>::new();
        for (index, coin) in coins.iter().enumerate().filter(|(_, coin)| coin.reached) {
            claims.entry(coin.node).or_default().push(index);
            tree.lineage(coin.node).all(|id| edges.insert((tree.node(id).parent, id)));
        }
        let trail = vec![vec![player(start).bounds().center()]];
        let mut replay = Self { game: start.clone(), trail, richest: ROOT };
        let (mut to_play, mut best_score) = (vec![(ROOT, start.clone())], 0);
        while let Some((id, mut game)) = to_play.pop() {
            let (node, is_on_route) = (tree.node(id), route.contains(&id));
            for _ in game.steps()..node.steps.into() {
                game.step(node.held)?;
                if is_on_route {
                    replay.extend_trail(&game);
                }
            }
            let has_coins = claims.get(&id).into_iter().flatten().all(|&coin| game.has_coin(coin));
            if !has_coins || game.lives() != start.lives() {
                return Ok(None);
            }
            if game.score() > best_score {
                (best_score, replay.richest) = (game.score(), id);
            }
            if id == last {
                replay.game.clone_from(&game);
            }
            let children = edges.range((id, ROOT)..=(id, NodeId::MAX)).map(|&(_, child)| child);
            to_play.extend(children.clone().zip(std::iter::repeat_n(game, children.count())));
        }
        Ok(Some(replay))
    }

    fn extend_trail(&mut self, game: &Game) {
        if game.events().iter().any(|event| matches!(event, Event::Teleport { .. })) {
            self.trail.push(Vec::new());
        }
        self.trail.last_mut().into_iter().for_each(|stretch| stretch.push(player(game).bounds().center()));
    }
}
