//! A game as JSON: the line for each step of `--trace`, and the summary at the end.

use std::fmt;

use carom::{Rect, Vec2};
use carom_game::{Event, Game, Outcome};
use carom_levels::Role;
use serde::Serialize;

use crate::json::{Area, WithSides};

#[derive(Serialize)]
struct Moving {
    #[serde(flatten)]
    area: Area,
    vx: f32,
    vy: f32,
}

impl Moving {
    fn new(bounds: Rect, velocity: Vec2) -> Self {
        // Adding zero turns -0 into 0.
        Self { area: bounds.into(), vx: velocity.x + 0.0, vy: velocity.y + 0.0 }
    }
}

#[derive(Serialize)]
struct BodyState<'a> {
    name: &'a str,
    role: &'static str,
    #[serde(flatten)]
    moving: Moving,
    #[serde(skip_serializing_if = "Option::is_none")]
    chasing: Option<bool>,
}

#[derive(Serialize)]
pub struct Line<'a> {
    step: u64,
    player: Option<WithSides<Moving>>,
    bodies: Vec<BodyState<'a>>,
    events: &'a [Event],
    camera: Area,
    score: u32,
    lives: u32,
}

impl<'a> Line<'a> {
    pub fn new(game: &'a Game, visible: Rect) -> carom::Result<Self> {
        let player = game.player().map(|player| {
            let moving = Moving::new(player.bounds(), player.velocity());
            game.world().touching(player.body()).map(|touching| WithSides::new(moving, touching))
        });
        let props = game.props().map(|(prop, body)| BodyState {
            name: &prop.name,
            role: prop.role.name(),
            moving: Moving::new(body.bounds(), body.velocity()),
            chasing: None,
        });
        let enemies = game.enemies().iter().zip(&game.stage().enemy_names);
        let enemies = enemies.filter(|(enemy, _)| enemy.is_alive()).map(|(enemy, name)| BodyState {
            name,
            role: Role::Enemy.name(),
            moving: Moving::new(enemy.bounds, enemy.velocity),
            chasing: Some(enemy.is_chasing()),
        });
        Ok(Self {
            step: game.steps(),
            player: player.transpose()?,
            bodies: props.chain(enemies).collect(),
            events: game.events(),
            camera: visible.into(),
            score: game.score(),
            lives: game.lives(),
        })
    }
}

/// How a run ended. Its `Display` form is for people.
#[derive(Serialize)]
pub struct Summary {
    steps: u64,
    outcome: Outcome,
    score: u32,
    lives: u32,
    hash: String,
    coins: usize,
    seconds: f32,
}

impl Summary {
    pub fn of(game: &Game) -> Self {
        Self {
            steps: game.steps(),
            outcome: game.outcome(),
            score: game.score(),
            lives: game.lives(),
            hash: format!("{:016x}", game.hash()),
            coins: game.stage().coins.len(),
            seconds: game.seconds(),
        }
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { steps, outcome, score, lives, hash, coins, seconds } = self;
        let outcome = match outcome {
            Outcome::Playing => "still playing",
            Outcome::Won => "won",
            Outcome::Lost => "lost",
        };
        write!(
            f,
            "{outcome} after {steps} steps ({seconds:.1} s): score {score} of {coins}, lives {lives}, hash {hash}"
        )
    }
}
