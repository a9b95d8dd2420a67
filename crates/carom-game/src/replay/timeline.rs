//! Rewinding a game, by snapshots and replay.

use std::collections::VecDeque;

use carom::{Input, Result};

use super::Recording;
use crate::rules::Game;

/// A copy of the game is kept this often. Any step between two copies is found by replaying.
const STEPS_BETWEEN_COPIES: u64 = 30;
const MOST_COPIES: usize = 600;

pub struct Timeline {
    start: Game,
    game: Game,
    /// The inputs that lead from the start to the present.
    recording: Recording,
    /// The oldest first, and never empty.
    copies: VecDeque<Game>,
}

impl Timeline {
    pub fn new(recording: Recording, start: Game) -> Self {
        Self { game: start.clone(), copies: [start.clone()].into(), start, recording }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn recording(&self) -> &Recording {
        &self.recording
    }

    pub fn restart(&mut self) {
        self.begin_from(self.start.clone());
    }

    /// Takes the place of another timeline, and goes on from its game as that now is.
    pub fn take_over(&mut self, other: &Self, game: Game) {
        self.recording.clone_from(&other.recording);
        self.begin_from(game);
    }

    /// Goes on from a game that has made no more steps than are recorded. Rewinding stops there.
    pub fn begin_from(&mut self, game: Game) {
        self.recording.truncate(game.steps());
        self.copies = [game.clone()].into();
        self.game = game;
    }

    pub fn step(&mut self, input: Input) -> Result<()> {
        self.recording.push(input);
        self.game.step(input)?;
        if self.game.steps().is_multiple_of(STEPS_BETWEEN_COPIES) {
            if self.copies.len() == MOST_COPIES {
                self.copies.pop_front();
            }
            self.copies.push_back(self.game.clone());
        }
        Ok(())
    }

    /// Undoes steps, as far back as the oldest copy.
    pub fn rewind(&mut self, steps: u64) -> Result<()> {
        let target = self.game.steps().saturating_sub(steps).max(self.copies[0].steps());
        self.copies.retain(|copy| copy.steps() <= target);
        self.game.clone_from(&self.copies[self.copies.len() - 1]);
        self.recording.truncate(target);
        (self.game.steps()..target).try_for_each(|step| self.game.step(self.recording.at(step)))
    }
}
