//! Records the built-in level's inputs anew, for when the level or the physics has changed.
//!
//! The level's coins lie along the way, in file order, so a best-first search from each to the next
//! finds a run that looks like a player's.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use carom::{Input, Vec2};
use carom_game::{Event, Game, Outcome, Recording};

const STEPS_A_MOVE: usize = 6;
const MOST_STATES: usize = 400_000;
/// Costs are in steps. A player does not change buttons without need.
const COST_OF_A_CHANGE: u32 = 5;
const COST_OF_A_TILE_TO_GO: f32 = 10.0;
const COST_OF_A_COIN_TO_GO: u32 = 200;
const MOVES: &str = "1 right\n1 right jump\n1\n1 jump\n1 left\n1 left jump\n1 up";

struct Node {
    game: Game,
    cost: u32,
    /// The node before this one, and the move that led from it.
    from: Option<(usize, usize)>,
}

#[test]
#[ignore = "rewrites assets/dusk.input"]
fn record_the_route() {
    let moves: Vec<Input> = Recording::parse(MOVES).unwrap().iter().collect();
    let mut nodes = vec![Node { game: super::game().unwrap(), cost: 0, from: None }];
    let mut open = BinaryHeap::from([Reverse((0, 0))]);
    let mut seen = HashSet::new();
    let mut last = loop {
        let Reverse((_, index)) = open.pop().expect("no way leads on");
        let Node { ref game, cost, from } = nodes[index];
        if game.outcome() == Outcome::Won {
            break index;
        }
        assert!(nodes.len() < MOST_STATES, "no way to the coin at {:?}", next_stop(game));
        for (choice, &input) in moves.iter().enumerate() {
            let mut game = nodes[index].game.clone();
            let unharmed = (0..STEPS_A_MOVE).all(|_| {
                game.step(input).unwrap();
                !game.events().iter().any(|event| matches!(event, Event::Hurt { .. }))
            });
            if unharmed && seen.insert((likeness(&game), input.jump)) {
                let changed = from.is_none_or(|(_, previous)| previous != choice);
                let cost = cost
                    + STEPS_A_MOVE as u32
                    + COST_OF_A_CHANGE * u32::from(changed)
                    + u32::from(input.jump);
                open.push(Reverse((cost + cost_to_go(&game), nodes.len())));
                nodes.push(Node { game, cost, from: Some((index, choice)) });
            }
        }
    };

    let mut choices = Vec::new();
    while let Some((previous, choice)) = nodes[last].from {
        choices.push(choice);
        last = previous;
    }
    let mut recording = Recording::default();
    choices
        .iter()
        .rev()
        .flat_map(|&choice| [moves[choice]; STEPS_A_MOVE])
        .for_each(|input| recording.push(input));
    std::fs::write(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/dusk.input"), recording.to_string()).unwrap();
}

/// The first coin that is not collected, or else the goal, with its number.
fn next_stop(game: &Game) -> (usize, Vec2) {
    let stage = game.stage();
    let coin = (0..stage.coins.len()).find(|&coin| !game.has_coin(coin));
    coin.map_or((stage.coins.len(), stage.goals[0].center()), |coin| (coin, stage.coins[coin].center()))
}

fn cost_to_go(game: &Game) -> u32 {
    let (stage, (number, stop)) = (game.stage(), next_stop(game));
    let stops = stage.coins[number..].iter().chain(&stage.goals[..1]).map(|rect| rect.center());
    let beyond: f32 = stops.clone().zip(stops.skip(1)).map(|(a, b)| a.distance(b)).sum();
    let tiles = (game.player().unwrap().bounds().center().distance(stop) + beyond) / stage.unit;
    (tiles * COST_OF_A_TILE_TO_GO) as u32 + (stage.coins.len() - number) as u32 * COST_OF_A_COIN_TO_GO
}

/// States with the same likeness count as one.
fn likeness(game: &Game) -> [i32; 7] {
    let (player, unit) = (game.player().unwrap(), game.stage().unit);
    let (place, speed) = (player.bounds().center() * (2.0 / unit), player.velocity() / (6.0 * unit));
    let hero = player.platformer().unwrap();
    // Waiting for a platform is done standing still.
    let time = if hero.is_grounded() && speed == Vec2::ZERO {
        game.steps() / STEPS_A_MOVE as u64
    } else {
        game.steps() / 60
    };
    let [x, y, vx, vy] = [place.x, place.y, speed.x, speed.y].map(|value| value.round() as i32);
    [x, y, vx, vy, hero.air_jumps_left() as i32, next_stop(game).0 as i32, time as i32]
}
