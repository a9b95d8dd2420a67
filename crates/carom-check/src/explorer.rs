//! The best-first search loop: the open set, its passes, and when to stop.
//!
//! States on the floor, in little-visited tiles and near what is missing go first. The search cannot
//! dwell long anywhere, so a way that leads away from the goal is hardly harder than any other. Batches
//! are played on all cores and merged in order, so the result does not depend on their number.

use std::cell::OnceCell;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

use carom::{Input, Result};
use carom_game::Game;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::expand::{Expander, Mark, Rollout, SearchContext};
use crate::floor_plan::FloorPlan;
use crate::gains::{Gains, Stakes};
use crate::misses::Surveyor;
use crate::schedule::MoverSchedule;
use crate::state_key::{ClosedSet, Resolution, StateKey, cell_of, player};
use crate::targets::Targets;
use crate::tree::{Node, NodeId, ROOT, Tree};

const SMALLEST_BATCH: usize = 8;
const LARGEST_BATCH: usize = 512;
/// Farther than this many tiles from the front, all places are equally promising.
const FAR: f32 = 24.0;
/// Each gain that a state has fewer than the best puts it back by this many states in its tile.
const RANKS_A_GAIN: u32 = 2;
/// Whole jumps from the floor find most ways, so a state in the air is put back by this many.
const RANKS_IN_THE_AIR: u32 = 2;
/// The side of the cells in which the reached area is noted, in tiles.
pub const AREA_CELL: f32 = 0.5;

/// The states of one resolution within a radius, in tiles, of the best tries at what is missing.
#[derive(Clone, Copy)]
pub struct Pass {
    pub resolution: Resolution,
    pub radius: f32,
}

/// A pass begins only when those before it have nothing left.
pub const PASSES: [Pass; 4] = [
    Pass { resolution: Resolution::Coarse, radius: f32::INFINITY },
    Pass { resolution: Resolution::Medium, radius: 8.0 },
    Pass { resolution: Resolution::Fine, radius: 3.0 },
    Pass { resolution: Resolution::Medium, radius: f32::INFINITY },
];
/// These are enough to say that no way was found, and all that is spent on the coins of a solved level.
pub const ESSENTIAL_PASSES: usize = 3;

#[derive(Clone, Copy)]
pub struct Limits {
    pub bytes: usize,
    /// Whether to go on to the edge of the reachable area when everything has been reached.
    pub whole_area: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    Finished,
    OutOfTime,
    OutOfMemory,
}

/// A state that is still to be searched on from.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct OpenNode {
    resolution: Resolution,
    cost: u32,
    steps: u32,
    node: NodeId,
    /// How many states were kept in its tile before it.
    rank: u16,
    gains: u16,
    is_first: bool,
    is_airborne: bool,
}

/// When to look for coins that are walled in.
#[derive(Clone, Copy)]
enum Sifting {
    NotSolved,
    /// After this many states.
    At(u64),
    Done,
}

pub struct Explorer {
    pub tree: Tree,
    pub targets: Targets,
    /// The cells that the player's middle has been in.
    pub area: FxHashSet<[i32; 2]>,
    /// How many states have been searched on from, and how many steps that took.
    pub states: u64,
    pub steps: u64,
    /// How many of the passes have had nothing left, since the last new ground was found.
    pub passes_done: usize,
    stays_inside: bool,
    start: Game,
    limits: Limits,
    unit: f32,
    schedule: MoverSchedule,
    stakes: Stakes,
    plan: OnceCell<FloorPlan>,
    most_gains: u16,
    sift_at: Sifting,
    closed: ClosedSet,
    crowds: FxHashMap<([i32; 2], bool, Resolution, u16), u16>,
    open: BinaryHeap<Reverse<OpenNode>>,
    /// Open nodes that no pass has asked for yet.
    shelved: Vec<OpenNode>,
}

impl Explorer {
    /// `root` is `start`, or the same in a form that is faster to step.
    pub fn new(start: &Game, root: &Game, limits: Limits) -> Self {
        let place = player(start).bounds().center();
        let mut explorer = Self {
            tree: Tree::new(root, place, limits.bytes / 2),
            targets: Targets::new(start.stage(), place),
            area: FxHashSet::default(),
            states: 0,
            steps: 0,
            passes_done: 0,
            stays_inside: false,
            start: start.clone(),
            limits,
            unit: start.stage().unit,
            schedule: MoverSchedule::of(start),
            stakes: Stakes::of(start),
            plan: OnceCell::new(),
            most_gains: 0,
            sift_at: Sifting::NotSolved,
            closed: ClosedSet::default(),
            crowds: FxHashMap::default(),
            open: BinaryHeap::new(),
            shelved: Vec::new(),
        };
        explorer.closed.insert(StateKey::of(root, Input::default(), Gains::default(), Resolution::Coarse));
        explorer.open_node(ROOT, Resolution::Coarse, Gains::default(), false, true);
        explorer
    }

    /// Looks only for the level's end, by a way that does not go over the top of the map.
    pub fn staying_inside(mut self) -> Self {
        if self.targets.richest.is_none() && self.targets.end().is_some() {
            (0..self.targets.coins).for_each(|coin| self.targets.give_up(coin));
        }
        Self { stays_inside: true, ..self }
    }

    /// Searches on from one batch of states, and says why if that is the end.
    pub fn advance(&mut self, should_stop: &(dyn Fn() -> bool + Sync)) -> Result<Option<Ending>> {
        self.sift_coins();
        let Some(batch) = self.next_batch()? else { return Ok(Some(Ending::Finished)) };
        if self.bytes() > self.limits.bytes / 2 {
            return Ok(Some(Ending::OutOfMemory));
        }
        let (tree, context) = (
            &self.tree,
            SearchContext {
                closed: &self.closed,
                targets: &self.targets,
                schedule: &self.schedule,
                stakes: &self.stakes,
                area_cell: self.limits.whole_area.then_some(AREA_CELL * self.unit),
                snapshot_spacing: self.tree.spacing,
                stays_inside: self.stays_inside,
                should_stop,
            },
        );
        let expansions = batch.par_iter().map(|entry| Expansion::make(tree, context, entry));
        let expansions: Vec<_> = expansions.collect::<Result<_>>()?;
        let is_late = expansions.iter().any(|expansion| expansion.is_late);
        batch.into_iter().zip(expansions).for_each(|(entry, expansion)| self.merge(entry, expansion));
        Ok(is_late.then_some(Ending::OutOfTime))
    }

    pub fn surveyor(&self) -> Surveyor<'_> {
        let plan = self.plan.get_or_init(|| FloorPlan::of(&self.start));
        Surveyor { start: &self.start, plan, tree: &self.tree, targets: &self.targets }
    }

    /// Whether it is proved that the level cannot be solved.
    pub fn is_hopeless(&self) -> bool {
        let targets = &self.targets;
        let is_needed = |&target: &usize| match targets.end().filter(|_| targets.richest.is_none()) {
            Some(end) => target == end,
            None => target < targets.coins,
        };
        !targets.is_solved()
            && targets
                .missing
                .iter()
                .copied()
                .filter(is_needed)
                .any(|target| self.surveyor().is_hopeless(target))
    }

    /// Gives up the coins of a solved level that are walled in. Most coins turn up soon after the goal, and
    /// then the plan is never drawn.
    fn sift_coins(&mut self) {
        match self.sift_at {
            Sifting::NotSolved if self.targets.is_solved() => {
                self.sift_at = Sifting::At(self.states + self.states / 8);
            }
            Sifting::At(states) if self.states >= states && !self.targets.is_nothing_wanted() => {
                let missing = self.targets.missing.iter().copied();
                let hopeless = Vec::from_iter(missing.filter(|&target| self.surveyor().is_hopeless(target)));
                hopeless.into_iter().for_each(|target| self.targets.give_up(target));
                self.sift_at = Sifting::Done;
            }
            _ => {}
        }
    }

    fn bytes(&self) -> usize {
        let queued = (self.open.len() + self.shelved.len()) * size_of::<OpenNode>();
        self.tree.bytes()
            + self.closed.bytes()
            + queued
            + 16 * (self.crowds.capacity() + self.area.capacity())
    }

    /// The best open nodes, as long as they are about as good as the very best.
    fn next_batch(&mut self) -> Result<Option<Vec<OpenNode>>> {
        if self.targets.is_nothing_wanted() && !self.is_surveying() {
            return Ok(None);
        }
        if self.open.is_empty() {
            self.begin_pass()?;
        }
        let mut batch: Vec<OpenNode> = Vec::new();
        while let Some(&Reverse(entry)) = self.open.peek() {
            let is_worse = |best: &OpenNode| entry.resolution > best.resolution || entry.cost > 2 * best.cost;
            if batch.len() == LARGEST_BATCH || (batch.len() >= SMALLEST_BATCH && is_worse(&batch[0])) {
                break;
            }
            self.open.pop();
            // The front may have moved away since the node was filed.
            match self.cost(&entry) {
                cost if cost > entry.cost => self.open.push(Reverse(OpenNode { cost, ..entry })),
                _ => batch.push(entry),
            }
        }
        Ok(Some(batch).filter(|batch| !batch.is_empty()))
    }

    /// Whether tiles are left that have hardly been searched on from, and a picture is wanted, or how near
    /// the player gets to a coin that was given up.
    fn is_surveying(&self) -> bool {
        let ranks = match () {
            () if self.limits.whole_area || self.targets.is_empty() => 8,
            () if self.targets.coins().iter().any(|coin| !coin.reached) => 2,
            () => return false,
        };
        self.open.iter().any(|Reverse(entry)| entry.resolution == Resolution::Coarse && entry.rank < ranks)
    }

    /// Opens the shelved nodes of the first pass that has any.
    fn begin_pass(&mut self) -> Result<()> {
        let misses = self.surveyor().misses()?;
        self.targets.set_blockages(misses.into_iter().map(|(target, miss)| (target, miss.place)));
        let is_settled = self.targets.is_solved() || self.is_hopeless();
        let passes = if is_settled { &PASSES[..ESSENTIAL_PASSES] } else { &PASSES };
        for (index, &pass) in passes.iter().enumerate().skip(1) {
            self.passes_done = self.passes_done.max(index);
            let waiting = std::mem::take(&mut self.shelved).into_iter();
            let (due, shelved): (Vec<_>, _) = waiting.partition(|entry| self.is_part_of(pass, entry));
            self.shelved = shelved;
            self.open =
                due.into_iter().map(|entry| Reverse(OpenNode { cost: self.cost(&entry), ..entry })).collect();
            if !self.open.is_empty() {
                return Ok(());
            }
        }
        self.passes_done = passes.len();
        Ok(())
    }

    fn is_part_of(&self, pass: Pass, entry: &OpenNode) -> bool {
        entry.resolution == pass.resolution
            && (pass.radius.is_infinite() || self.tiles_to_front(entry) <= pass.radius)
    }

    fn tiles_to_front(&self, entry: &OpenNode) -> f32 {
        self.targets.distance_to_front(self.tree.node(entry.node).place) / self.unit
    }

    fn cost(&self, entry: &OpenNode) -> u32 {
        let behind = RANKS_A_GAIN * u32::from(self.most_gains - entry.gains);
        let crowd = u32::from(entry.rank) + behind + RANKS_IN_THE_AIR * u32::from(entry.is_airborne);
        // An empty tile counts as a quarter of a state, so that there too the nearer goes first.
        (4 * crowd).max(1) * (1 + self.tiles_to_front(entry).min(FAR) as u32)
    }

    fn merge(&mut self, entry: OpenNode, mut expansion: Expansion) {
        self.states += u64::from(!expansion.is_late);
        self.steps += expansion.steps;
        self.area.extend(&expansion.cells);
        if let Some(resolution) = entry.resolution.finer() {
            self.shelved.push(OpenNode { resolution, ..entry });
        }
        for index in 0..expansion.marks.len() {
            let Mark { keys, place, is_airborne, .. } = expansion.marks[index];
            let novelty = keys.and_then(|keys| self.admit(&keys[..=entry.resolution as usize]));
            if novelty.is_none() && expansion.marks[index].reached.is_empty() {
                continue;
            }
            let node = self.add_to_tree(entry.node, &mut expansion.marks, index);
            expansion.marks[index].reached.iter().for_each(|&target| self.targets.reach(target, node, place));
            if let Some(((resolution, is_first), [key, ..])) = novelty.zip(keys) {
                self.open_node(node, resolution, key.gains, is_airborne, is_first);
            }
        }
    }

    /// Notes a state, and returns the coarsest resolution at which it is new and whether its pose is too.
    fn admit(&mut self, keys: &[StateKey]) -> Option<(Resolution, bool)> {
        let mut novelty = None;
        for (resolution, &key) in Resolution::ALL.into_iter().zip(keys) {
            novelty = novelty.or(self.closed.insert(key).map(|earlier| (resolution, earlier == 0)));
        }
        novelty
    }

    /// Adds a mark to the tree, with those that lead to it.
    fn add_to_tree(&mut self, origin: NodeId, marks: &mut [Mark], last: usize) -> NodeId {
        let chain = std::iter::successors(Some(last), |&index| marks[index].after);
        let unplanted: Vec<_> = chain.take_while(|&index| marks[index].node.is_none()).collect();
        let mut node = origin;
        for index in unplanted.into_iter().rev() {
            let Mark { after, held, steps, place, .. } = marks[index];
            let parent = after.and_then(|earlier| marks[earlier].node).unwrap_or(origin);
            node = self.tree.add(Node { parent, steps, held, place, snapshot: marks[index].snapshot.take() });
            marks[index].node = Some(node);
        }
        node
    }

    fn open_node(
        &mut self,
        node: NodeId,
        resolution: Resolution,
        gains: Gains,
        is_airborne: bool,
        is_first: bool,
    ) {
        let Node { place, steps, .. } = *self.tree.node(node);
        let gains = gains.count;
        self.most_gains = self.most_gains.max(gains);
        self.targets.pass_by(node, place, gains);
        self.area.insert(cell_of(place, AREA_CELL * self.unit));
        let crowd =
            self.crowds.entry((cell_of(place, self.unit), is_airborne, resolution, gains)).or_default();
        let rank = std::mem::replace(crowd, crowd.saturating_add(1));
        if resolution == Resolution::Coarse && !is_airborne && rank == 0 {
            self.passes_done = 0;
        }
        let entry = OpenNode { resolution, cost: 0, steps, node, rank, gains, is_first, is_airborne };
        if PASSES.iter().take(self.passes_done + 1).any(|&pass| self.is_part_of(pass, &entry)) {
            self.open.push(Reverse(OpenNode { cost: self.cost(&entry), ..entry }));
        } else {
            self.shelved.push(entry);
        }
    }
}

/// What came of trying every move from one open node.
struct Expansion {
    marks: Vec<Mark>,
    cells: Vec<[i32; 2]>,
    steps: u64,
    is_late: bool,
}

impl Expansion {
    fn make(tree: &Tree, context: SearchContext, entry: &OpenNode) -> Result<Self> {
        let (resolution, is_late) = (entry.resolution, (context.should_stop)());
        let mut expander =
            Expander { context, resolution, marks: Vec::new(), cells: Vec::new(), steps: 0, is_late };
        if !is_late {
            let (game, lag) = tree.restore(entry.node)?;
            expander.steps += u64::from(lag);
            expander.try_moves(&Rollout::new(game, tree.node(entry.node).held, lag), entry.is_first)?;
        }
        Ok(Self {
            marks: expander.marks,
            cells: expander.cells,
            steps: expander.steps,
            is_late: expander.is_late,
        })
    }
}
