//! Game events and outcomes. The serialised names are those of `--trace` and `--json`.

use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    Playing,
    Won,
    Lost,
}

/// What cost a life.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Harm {
    Enemy,
    Hazard,
    Fall,
    Crush,
}

/// An `index` counts the level's coins, enemies, checkpoints, keys, locks, teleports or springs in file order.
/// `Spotted` says that an enemy has seen the player, and gives chase.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Event {
    Jump { from: &'static str },
    Land { speed: f32 },
    Bump,
    Dash,
    Coin { index: usize },
    Checkpoint { index: usize },
    Key { index: usize },
    Open { index: usize },
    Teleport { index: usize },
    Spring { index: usize },
    Spotted { index: usize },
    Stomp { index: usize },
    Crush,
    Hurt { cause: Harm },
    Goal,
}
