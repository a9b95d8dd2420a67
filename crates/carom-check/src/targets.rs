//! The goals of the search, and the closest approach to each coin and to the exit.

use carom::{Rect, Vec2};
use carom_game::{Event, Stage};

use crate::tree::{NodeId, ROOT};

/// The best try so far at one target.
#[derive(Clone, Copy)]
pub struct Approach {
    pub node: NodeId,
    /// The middle of the player.
    pub place: Vec2,
    /// Between the player's box and the target's.
    pub gap: f32,
    pub reached: bool,
}

/// The coins are numbered as in the stage, and the goals together come after them.
pub struct Targets {
    /// For each target, where the player's middle would have to be.
    areas: Vec<Vec<Rect>>,
    approaches: Vec<Approach>,
    missing: Vec<usize>,
    coins: usize,
}

impl Targets {
    pub fn new(stage: &Stage, start: Vec2) -> Self {
        let widen = |rect: &Rect| Rect::from_center(rect.center(), rect.size() + stage.player_size);
        let coins = stage.coins.iter().map(|coin| vec![widen(coin)]);
        let goals = Some(Vec::from_iter(stage.goals.iter().map(widen))).filter(|goals| !goals.is_empty());
        let areas: Vec<_> = coins.chain(goals).collect();
        let approach = Approach { node: ROOT, place: start, gap: f32::INFINITY, reached: false };
        let (approaches, missing) = (vec![approach; areas.len()], (0..areas.len()).collect());
        let mut targets = Self { areas, approaches, missing, coins: stage.coins.len() };
        targets.pass_by(ROOT, start);
        targets
    }

    /// The target that an event reaches for the first time.
    pub fn newly_reached(&self, event: &Event) -> Option<usize> {
        let target = match *event {
            Event::Coin { index } => index,
            Event::Goal => self.coins,
            _ => return None,
        };
        (!self.approaches[target].reached).then_some(target)
    }

    pub fn reach(&mut self, target: usize, node: NodeId, place: Vec2) {
        if !self.approaches[target].reached {
            self.approaches[target] = Approach { node, place, gap: 0.0, reached: true };
            self.missing.retain(|&other| other != target);
        }
    }

    pub fn pass_by(&mut self, node: NodeId, place: Vec2) {
        for &target in &self.missing {
            for area in &self.areas[target] {
                let gap = place.distance(place.max(area.min).min(area.max));
                if gap < self.approaches[target].gap {
                    self.approaches[target] = Approach { node, place, gap, reached: false };
                }
            }
        }
    }

    /// How far a place is from the nearest of the best tries at what is still missing.
    pub fn distance_to_front(&self, place: Vec2) -> f32 {
        let fronts = self.missing.iter().map(|&target| self.approaches[target].place - place);
        fronts.map(|way| way.dot(way)).fold(f32::INFINITY, f32::min).sqrt()
    }

    pub fn coins(&self) -> &[Approach] {
        &self.approaches[..self.coins]
    }

    pub fn goal(&self) -> Option<&Approach> {
        self.approaches.get(self.coins)
    }

    pub fn is_empty(&self) -> bool {
        self.approaches.is_empty()
    }

    pub fn are_all_reached(&self) -> bool {
        self.missing.is_empty()
    }

    pub fn is_solved(&self) -> bool {
        self.goal().map_or(self.are_all_reached(), |goal| goal.reached)
    }
}
