//! What a line of play has won for good: open locks and, where all are needed, coins.
//!
//! With ten switches a level has a thousand forms. But most gains only ever help, so a state is not worth
//! keeping where another has been with all of its gains and more.

use std::hash::{Hash, Hasher};

use carom::{Filter, vec2};
use carom_game::{Game, Held, Lock, Win, layer};
use rustc_hash::FxHasher;

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Gains {
    /// A bit for each that only helps. Past 128 they share bits, and the count tells them apart.
    bits: [u64; 2],
    pub count: u16,
    /// A digest of those that may also hinder: a door that could be stood on, or a mover that has left.
    pub changes: u32,
}

impl Gains {
    pub fn includes(self, other: Self) -> bool {
        self.count >= other.count && (0..2).all(|word| other.bits[word] & !self.bits[word] == 0)
    }
}

/// What there is to gain in a level.
pub struct Stakes {
    /// For each lock, whether opening it can only help.
    only_helps: Vec<bool>,
    coins: usize,
}

impl Stakes {
    pub fn of(start: &Game) -> Self {
        let stage = start.stage();
        let is_roofed = |lock: &Lock| {
            let over = |along: f32| lock.bounds.min + vec2(lock.bounds.width() * along, -stage.unit / 16.0);
            let is_solid =
                |point| start.world().overlaps_any(point, Filter::default().mask(layer::SOLID)) == Ok(true);
            [0.01, 0.5, 0.99].map(over).into_iter().all(is_solid)
        };
        let only_helps = |lock: &Lock| match lock.holds {
            Held::Goal => true,
            Held::Door(_) => start.world().gravity().y == 0.0 || is_roofed(lock),
            Held::Mover => false,
        };
        Self {
            only_helps: stage.mechanisms.locks.iter().map(only_helps).collect(),
            coins: if stage.settings.win == Win::Coins { stage.coins.len() } else { 0 },
        }
    }

    pub fn gains(&self, game: &Game) -> Gains {
        let (mut gains, mut changes) = (Gains::default(), FxHasher::default());
        let locks = (0..self.only_helps.len()).filter(|&lock| game.opened_at(lock).is_some());
        let coins =
            (0..self.coins).filter(|&coin| game.has_coin(coin)).map(|coin| self.only_helps.len() + coin);
        for gain in locks.chain(coins) {
            gains.count = gains.count.saturating_add(1);
            match self.only_helps.get(gain) {
                Some(false) => (gain + 1).hash(&mut changes),
                _ => gains.bits[gain / 64 % 2] |= 1 << (gain % 64),
            }
        }
        Gains { changes: changes.finish() as u32, ..gains }
    }
}
