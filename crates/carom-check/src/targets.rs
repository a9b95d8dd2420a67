//! What the search is after, and its closest approach to each coin, each key and the level's end.

use carom::{Rect, Vec2};
use carom_game::{Event, Stage, Win};

use crate::floor_plan::widened;
use crate::tree::{NodeId, ROOT};

/// The best try so far at one target, in a straight line.
#[derive(Clone, Copy)]
pub struct Approach {
    pub node: NodeId,
    /// The middle of the player.
    pub place: Vec2,
    /// Between the player's box and the target's.
    pub gap: f32,
    pub reached: bool,
}

/// The coins are numbered as in the stage. The keys come after them, and last the end, if there is one.
pub struct Targets {
    /// For each target, where the player's middle would have to be. Collecting every coin has no such place.
    pub areas: Vec<Vec<Rect>>,
    pub approaches: Vec<Approach>,
    pub missing: Vec<usize>,
    /// Those of the missing that are still searched for.
    wanted: Vec<usize>,
    /// Where the ways to some targets are really blocked.
    blockages: Vec<(usize, Vec2)>,
    pub coins: usize,
    end: usize,
    /// If all the coins win, the first state to hold more gains than any other.
    pub richest: Option<(u16, NodeId)>,
}

impl Targets {
    pub fn new(stage: &Stage, start: Vec2) -> Self {
        let widen = |rect: &Rect| widened(*rect, stage.player_size);
        let keys = stage.mechanisms.keys.iter().map(|key| &key.bounds);
        let mut areas = Vec::from_iter(stage.coins.iter().chain(keys).map(|rect| vec![widen(rect)]));
        let end = areas.len();
        areas.extend(stage.has_ending().then(|| stage.goals.iter().chain(&stage.edge).map(widen).collect()));
        let approach = Approach { node: ROOT, place: start, gap: f32::INFINITY, reached: false };
        let (approaches, missing) = (vec![approach; areas.len()], Vec::from_iter(0..areas.len()));
        let richest = (stage.has_ending() && stage.settings.win == Win::Coins).then_some((0, ROOT));
        let (wanted, coins) = (missing.clone(), stage.coins.len());
        let mut targets =
            Self { areas, approaches, missing, wanted, blockages: Vec::new(), coins, end, richest };
        targets.pass_by(ROOT, start, 0);
        targets
    }

    /// The target that an event reaches for the first time.
    pub fn newly_reached(&self, event: &Event) -> Option<usize> {
        let target = match *event {
            Event::Coin { index } => index,
            Event::Key { index } => self.coins + index,
            Event::Goal => self.end,
            _ => return None,
        };
        (!self.approaches[target].reached).then_some(target)
    }

    pub fn reach(&mut self, target: usize, node: NodeId, place: Vec2) {
        if !self.approaches[target].reached {
            self.approaches[target] = Approach { node, place, gap: 0.0, reached: true };
            self.missing.retain(|&other| other != target);
            self.give_up(target);
        }
    }

    pub fn give_up(&mut self, target: usize) {
        self.wanted.retain(|&other| other != target);
        self.blockages.retain(|&(other, _)| other != target);
    }

    pub fn pass_by(&mut self, node: NodeId, place: Vec2, gains: u16) {
        for &target in &self.missing {
            let gap = gap(&self.areas[target], place);
            if gap < self.approaches[target].gap {
                self.approaches[target] = Approach { node, place, gap, reached: false };
            }
        }
        if self.richest.is_some_and(|(most, _)| gains > most) && !self.is_solved() {
            self.richest = Some((gains, node));
            self.approaches[self.end] = Approach { node, place, gap: f32::INFINITY, reached: false };
        }
    }

    pub fn set_blockages(&mut self, blockages: impl Iterator<Item = (usize, Vec2)>) {
        self.blockages = blockages.filter(|(target, _)| self.wanted.contains(target)).collect();
    }

    /// How far a place is from the nearest of the best tries at what is still wanted.
    pub fn distance_to_front(&self, place: Vec2) -> f32 {
        let fronts = self.wanted.iter().map(|&target| self.approaches[target].place);
        let fronts = fronts.chain(self.blockages.iter().map(|&(_, front)| front));
        fronts.map(|front| (front - place).length_squared()).fold(f32::INFINITY, f32::min).sqrt()
    }

    pub fn coins(&self) -> &[Approach] {
        &self.approaches[..self.coins]
    }

    pub fn keys(&self) -> &[Approach] {
        &self.approaches[self.coins..self.end]
    }

    /// The number of the target that ends the level.
    pub fn end(&self) -> Option<usize> {
        (self.end < self.approaches.len()).then_some(self.end)
    }

    pub fn goal(&self) -> Option<&Approach> {
        self.approaches.get(self.end)
    }

    pub fn is_empty(&self) -> bool {
        self.coins == 0 && self.end().is_none()
    }

    /// A key is only a means.
    pub fn is_nothing_wanted(&self) -> bool {
        self.wanted.iter().all(|target| (self.coins..self.end).contains(target))
    }

    pub fn is_solved(&self) -> bool {
        self.goal().map_or_else(|| self.coins().iter().all(|coin| coin.reached), |goal| goal.reached)
    }
}

pub fn gap(areas: &[Rect], place: Vec2) -> f32 {
    areas.iter().map(|area| place.distance(place.max(area.min).min(area.max))).fold(f32::INFINITY, f32::min)
}
