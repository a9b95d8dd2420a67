//! Particle effects, and the squash of a landing.

use std::f32::consts::TAU;

use carom::{Vec2, vec2};
use carom_game::{Event, Game, feet_of};

use super::scatter;
use crate::picture::{Color, Picture, palette};

/// A ring of specks that fly apart and shrink.
pub struct Burst {
    center: Vec2,
    reach: Vec2,
    color: Color,
    /// From 0 to 1.
    age: f32,
    seconds: f32,
}

#[derive(Default)]
pub struct Effects {
    pub bursts: Vec<Burst>,
    /// The share of its height that the player has lost to the last landing.
    pub squash: f32,
    pub faces_left: bool,
}

impl Effects {
    /// `was_at` is where the player was before the step, and so before any return to the start.
    pub fn observe(&mut self, game: &Game, was_at: Vec2) {
        let Some(player) = game.player() else { return };
        let (stage, feet) = (game.stage(), feet_of(player.bounds()));
        if player.velocity().x != 0.0 {
            self.faces_left = player.velocity().x < 0.0;
        }
        let mechanisms = &stage.mechanisms;
        for event in game.events() {
            let (center, tiles, color, seconds) = match *event {
                Event::Land { speed } if speed > stage.unit * 4.0 => {
                    self.squash = (speed / stage.unit * 0.014).min(0.3);
                    (feet, vec2(0.8, 0.2), palette::INK, 0.3)
                }
                Event::Jump { .. } | Event::Dash => (feet, vec2(0.6, 0.25), palette::INK, 0.3),
                Event::Coin { index } => (stage.coins[index].center(), Vec2::splat(0.8), palette::GOLD, 0.35),
                Event::Checkpoint { index } => {
                    (stage.checkpoints[index] - vec2(0.0, stage.unit), Vec2::splat(1.3), palette::MINT, 0.5)
                }
                Event::Stomp { index } => {
                    (game.enemies()[index].bounds.center(), Vec2::splat(1.3), palette::CORAL, 0.45)
                }
                Event::Key { index } => {
                    (mechanisms.keys[index].bounds.center(), Vec2::splat(1.0), palette::GOLD, 0.4)
                }
                Event::Open { index } => {
                    (mechanisms.locks[index].bounds.center(), Vec2::splat(1.8), palette::WOOD, 0.6)
                }
                Event::Teleport { .. } => (player.bounds().center(), Vec2::splat(1.5), palette::VIOLET, 0.5),
                Event::Spring { .. } => (feet, vec2(1.0, 0.4), palette::MINT, 0.3),
                Event::Hurt { .. } => (was_at, Vec2::splat(2.2), palette::INK, 0.6),
                Event::Goal => (was_at, Vec2::splat(3.5), palette::GOLD, 1.0),
                _ => continue,
            };
            self.bursts.push(Burst { center, reach: tiles * stage.unit, color, age: 0.1, seconds });
        }
    }

    pub fn advance(&mut self, seconds: f32) {
        self.squash *= (-14.0 * seconds).exp();
        self.bursts.retain_mut(|burst| {
            burst.age += seconds / burst.seconds;
            burst.age < 1.0
        });
    }

    pub fn draw(&self, picture: &mut Picture) {
        const SPECKS: u32 = 9;
        for &Burst { center, reach, color, age, .. } in &self.bursts {
            for speck in 0..SPECKS {
                let chance = scatter(center.x, speck);
                let flown = (1.0 - (1.0 - age).powi(3)) * (0.6 + 0.4 * chance);
                let way = Vec2::from_angle((speck as f32 + chance) * TAU / SPECKS as f32) * flown;
                picture.circle(center + way * reach, reach.x * 0.13 * (1.0 - age), color);
            }
        }
    }
}
