//! Where the way to each target that was not reached is blocked, and by what.

use std::collections::BTreeMap;

use carom::{Rect, Result, Vec2};
use carom_game::{Game, Held, Stage, boxes_meet};
use carom_levels::Role;
use rustc_hash::FxHashMap;

use crate::floor_plan::{FloorPlan, Ground, Ways, is_inside_solid, widened};
use crate::targets::{Targets, gap};
use crate::tree::{NodeId, Tree};

/// What lies within this many tiles along the way is what stopped the player.
const NEAR_TILES: f32 = 1.5;
/// A mover that never set out is blamed for a miss within this many tiles of it.
const LIFT_TILES: f32 = 8.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// The way is open, but too high or too far.
    Reach,
    Hazard,
    Narrow,
    Wall,
    /// The target itself is in a wall.
    InsideSolid,
    /// By its index among the locks.
    Lock(usize),
    /// A mover whose top is higher than the jumps reach, by its index among the level's things.
    TallMover(usize),
}

#[derive(Clone, Copy)]
pub struct Miss {
    pub(crate) node: NodeId,
    /// The middle of the player where the way is blocked.
    pub place: Vec2,
    /// From the player's box there to the target's, in a straight line.
    pub gap: f32,
    pub obstacle: Obstacle,
    /// Where the obstacle is, or where the way leads on.
    pub toward: Vec2,
    /// How hard the rest of the way looks.
    pub(crate) cost: u64,
}

/// The states from which the ways are measured.
struct Reached {
    ways: Ways,
    by_cell: FxHashMap<usize, Vec<NodeId>>,
}

pub struct Surveyor<'a> {
    pub start: &'a Game,
    pub plan: &'a FloorPlan,
    pub tree: &'a Tree,
    pub targets: &'a Targets,
}

impl Surveyor<'_> {
    /// Whether it is proved that a target cannot be reached.
    pub fn is_hopeless(&self, target: usize) -> bool {
        self.plan.is_walled_in(&self.targets.areas[target]) || self.is_buried(&self.targets.areas[target])
    }

    fn is_buried(&self, areas: &[Rect]) -> bool {
        let size = self.start.stage().player_size;
        let is_edge = |area: Rect| self.start.stage().edge.is_some_and(|edge| widened(edge, size) == area);
        !areas.is_empty()
            && areas.iter().all(|&area| !is_edge(area) && is_inside_solid(self.start, widened(area, -size)))
    }

    /// By the number of each missing target.
    pub fn misses(&self) -> Result<BTreeMap<usize, Miss>> {
        let Targets { areas, approaches, missing, coins, richest, .. } = self.targets;
        let mut misses = BTreeMap::new();
        let placed = Vec::from_iter(missing.iter().copied().filter(|&target| !areas[target].is_empty()));
        if !placed.is_empty() {
            let reached = self.reached(|_| true);
            let miss = |target: usize| {
                Some((target, self.miss(&reached, &areas[target], Some(approaches[target].node))?))
            };
            misses.extend(placed.into_iter().filter_map(miss));
        }
        if let (Some((_, node)), Some(end), false) = (*richest, self.targets.end(), self.targets.is_solved())
        {
            let (game, _) = self.tree.restore(node)?;
            let left =
                Vec::from_iter((0..*coins).filter(|&coin| !game.has_coin(coin)).map(|coin| areas[coin][0]));
            let mut follows = vec![false; self.tree.len()];
            for id in node..self.tree.len() as NodeId {
                follows[id as usize] = id == node || follows[self.tree.node(id).parent as usize];
            }
            misses.extend(
                self.miss(&self.reached(|id| follows[id as usize]), &left, None).map(|miss| (end, miss)),
            );
        }
        Ok(misses)
    }

    fn reached(&self, counts: impl Fn(NodeId) -> bool) -> Reached {
        let nodes = || (0..self.tree.len() as NodeId).filter(|&id| counts(id));
        let mut by_cell = FxHashMap::<_, Vec<_>>::default();
        nodes()
            .for_each(|id| by_cell.entry(self.plan.index_of(self.tree.node(id).place)).or_default().push(id));
        Reached { ways: self.plan.ways_from(nodes().map(|id| self.tree.node(id).place)), by_cell }
    }

    /// `straightest` is the state that came nearest in a straight line, which is taken if it is about as good.
    fn miss(&self, reached: &Reached, areas: &[Rect], straightest: Option<NodeId>) -> Option<Miss> {
        let (stage, (cost, way)) = (self.start.stage(), self.plan.way_to(&reached.ways, areas)?);
        let (first, near) = (way[0].0, NEAR_TILES * stage.unit);
        let nearby = way.iter().take_while(|(place, _)| place.distance(first) <= near).count();
        let (ahead, place_of) = (way[nearby - 1].0, |node| self.tree.node(node).place);
        let in_cell = reached.by_cell.get(&self.plan.index_of(first))?.iter().copied();
        let node = (straightest.filter(|&node| place_of(node).distance(first) <= near)).or_else(|| {
            in_cell.min_by(|&a, &b| place_of(a).distance(ahead).total_cmp(&place_of(b).distance(ahead)))
        })?;
        let place = place_of(node);
        let begins = way[..nearby].iter().position(|&(_, ground)| ground > Ground::Sky).unwrap_or(way.len());
        let stretch = way[begins..].iter().take_while(|&&(_, ground)| ground > Ground::Sky);
        let (toward, ground) = stretch
            .min_by_key(|&&(_, ground)| std::cmp::Reverse(ground))
            .copied()
            .unwrap_or((ahead, Ground::Open));
        let gap = gap(areas, place);
        let obstacle = match (self.lock_in_the_way(stage, areas, toward, ground, gap), ground) {
            _ if self.is_buried(areas) => Obstacle::InsideSolid,
            (Some(lock), _) => Obstacle::Lock(lock),
            (_, Ground::Wall) => Obstacle::Wall,
            (_, Ground::Tight) => Obstacle::Narrow,
            (_, Ground::Hazard) => Obstacle::Hazard,
            _ => self.tall_mover_by(place).map_or(Obstacle::Reach, Obstacle::TallMover),
        };
        Some(Miss { node, place, gap, obstacle, toward, cost })
    }

    /// Editors often show a lift as its whole cabin.
    fn tall_mover_by(&self, place: Vec2) -> Option<usize> {
        let stage = self.start.stage();
        let around = Rect::from_center(place, stage.player_size).expanded(NEAR_TILES * stage.unit);
        let is_tall =
            |bounds: Rect| bounds.height() > stage.abilities.climb && self.start.world().gravity().y > 0.0;
        let mut movers = self.start.props().filter(|(prop, _)| prop.role == Role::Mover);
        movers
            .find(|(_, body)| is_tall(body.bounds()) && boxes_meet(body.bounds(), around))
            .map(|(prop, _)| prop.thing)
    }

    fn lock_in_the_way(
        &self,
        stage: &Stage,
        areas: &[Rect],
        toward: Vec2,
        ground: Ground,
        gap: f32,
    ) -> Option<usize> {
        let keys = || stage.mechanisms.keys.iter().zip(self.targets.keys());
        let spot = Rect::from_center(toward, stage.player_size);
        stage.mechanisms.locks.iter().enumerate().position(|(index, lock)| match lock.holds {
            Held::Door(_) => {
                ground == Ground::Door && boxes_meet(lock.bounds.expanded(stage.unit / 2.0), spot)
            }
            Held::Goal => gap == 0.0 && areas.contains(&widened(lock.bounds, stage.player_size)),
            Held::Mover => {
                ground < Ground::Tight
                    && self.tall_mover_by(toward).is_none()
                    && boxes_meet(lock.bounds.expanded(LIFT_TILES * stage.unit), spot)
                    && !keys().any(|(key, approach)| approach.reached && key.opens.contains(&index))
            }
        })
    }
}
