//! The best-first search loop: the open set, its passes, and when to stop.
//!
//! States in little-visited tiles go first, so the search spreads over the whole level before it
//! dwells anywhere, and a way that leads away from the goal is no harder than any other. Batches
//! are played on all cores and merged in order, so the result does not depend on their number.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use carom::{Input, Result};
use carom_game::Game;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::expand::{Expander, Mark, Rollout, SearchContext};
use crate::schedule::MoverSchedule;
use crate::state_key::{ClosedSet, Resolution, StateKey, cell_of, player};
use crate::targets::{Approach, Targets};
use crate::tree::{Node, NodeId, ROOT, Tree};

const SMALLEST_BATCH: usize = 16;
const LARGEST_BATCH: usize = 512;
/// Farther than this many tiles from the front, all places are equally promising.
const FAR: f32 = 24.0;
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
pub struct Limits<'a> {
    /// Polled often, from every thread. Once it is true, the search ends with what it has.
    pub should_stop: &'a (dyn Fn() -> bool + Sync),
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

pub struct Progress<'a> {
    pub states: u64,
    pub coins: &'a [Approach],
    pub goal: Option<&'a Approach>,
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
    is_first: bool,
}

pub struct Explorer<'a> {
    pub tree: Tree,
    pub targets: Targets,
    /// The cells that the player's middle has been in.
    pub area: FxHashSet<[i32; 2]>,
    /// How many states have been searched on from, and how many steps that took.
    pub states: u64,
    pub steps: u64,
    /// How many of the passes have had nothing left, since the last new ground was found.
    pub passes_done: usize,
    limits: Limits<'a>,
    unit: f32,
    schedule: MoverSchedule,
    closed: ClosedSet,
    crowds: FxHashMap<([i32; 2], bool, Resolution), u16>,
    open: BinaryHeap<Reverse<OpenNode>>,
    /// Open nodes that no pass has asked for yet.
    shelved: Vec<OpenNode>,
}

impl<'a> Explorer<'a> {
    pub fn new(start: &Game, limits: Limits<'a>) -> Self {
        let place = player(start).bounds().center();
        let mut explorer = Self {
            tree: Tree::new(start, place, limits.bytes / 2),
            targets: Targets::new(start.stage(), place),
            area: FxHashSet::default(),
            states: 0,
            steps: 0,
            passes_done: 0,
            limits,
            unit: start.stage().unit,
            schedule: MoverSchedule::of(start),
            closed: ClosedSet::default(),
            crowds: FxHashMap::default(),
            open: BinaryHeap::new(),
            shelved: Vec::new(),
        };
        explorer.closed.insert(StateKey::of(start, Input::default(), Resolution::Coarse));
        explorer.open_node(ROOT, Resolution::Coarse, false, true);
        explorer
    }

    pub fn run(&mut self, mut show_progress: impl FnMut(Progress)) -> Result<Ending> {
        while let Some(batch) = self.next_batch() {
            if self.bytes() > self.limits.bytes / 2 {
                return Ok(Ending::OutOfMemory);
            }
            let context = SearchContext {
                closed: &self.closed,
                targets: &self.targets,
                schedule: &self.schedule,
                snapshot_spacing: self.tree.spacing,
                should_stop: self.limits.should_stop,
            };
            let expansions = batch.par_iter().map(|entry| Expansion::make(&self.tree, context, entry));
            let expansions: Vec<_> = expansions.collect::<Result<_>>()?;
            let is_late = expansions.iter().any(|expansion| expansion.is_late);
            batch.into_iter().zip(expansions).for_each(|(entry, expansion)| self.merge(entry, expansion));
            if is_late {
                return Ok(Ending::OutOfTime);
            }
            show_progress(Progress {
                states: self.states,
                coins: self.targets.coins(),
                goal: self.targets.goal(),
            });
        }
        Ok(Ending::Finished)
    }

    fn bytes(&self) -> usize {
        let queued = (self.open.len() + self.shelved.len()) * size_of::<OpenNode>();
        self.tree.bytes()
            + self.closed.bytes()
            + queued
            + 16 * (self.crowds.capacity() + self.area.capacity())
    }

    /// The best open nodes, as long as they are about as good as the very best.
    fn next_batch(&mut self) -> Option<Vec<OpenNode>> {
        if self.targets.are_all_reached() && !self.is_surveying() {
            return None;
        }
        if self.open.is_empty() {
            self.begin_pass();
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
        Some(batch).filter(|batch| !batch.is_empty())
    }

    /// Whether a picture is wanted, and tiles are left that have hardly been searched on from.
    fn is_surveying(&self) -> bool {
        const RANKS: u16 = 8;
        let is_fresh =
            |Reverse(entry): &Reverse<OpenNode>| entry.resolution == Resolution::Coarse && entry.rank < RANKS;
        (self.limits.whole_area || self.targets.is_empty()) && self.open.iter().any(is_fresh)
    }

    /// Opens the shelved nodes of the first pass that has any.
    fn begin_pass(&mut self) {
        let passes = if self.targets.is_solved() { &PASSES[..ESSENTIAL_PASSES] } else { &PASSES };
        for (index, &pass) in passes.iter().enumerate().skip(1) {
            self.passes_done = self.passes_done.max(index);
            let waiting = std::mem::take(&mut self.shelved).into_iter();
            let (due, shelved): (Vec<_>, _) = waiting.partition(|entry| self.is_part_of(pass, entry));
            self.shelved = shelved;
            self.open =
                due.into_iter().map(|entry| Reverse(OpenNode { cost: self.cost(&entry), ..entry })).collect();
            if !self.open.is_empty() {
                return;
            }
        }
        self.passes_done = passes.len();
    }

    fn is_part_of(&self, pass: Pass, entry: &OpenNode) -> bool {
        entry.resolution == pass.resolution
            && (pass.radius.is_infinite() || self.tiles_to_front(entry) <= pass.radius)
    }

    fn tiles_to_front(&self, entry: &OpenNode) -> f32 {
        self.targets.distance_to_front(self.tree.node(entry.node).place) / self.unit
    }

    fn cost(&self, entry: &OpenNode) -> u32 {
        u32::from(entry.rank) * (4 + self.tiles_to_front(entry).min(FAR) as u32)
    }

    fn merge(&mut self, entry: OpenNode, mut expansion: Expansion) {
        self.states += u64::from(!expansion.is_late);
        self.steps += expansion.steps;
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
            if let Some((resolution, is_first)) = novelty {
                self.open_node(node, resolution, is_airborne, is_first);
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

    fn open_node(&mut self, node: NodeId, resolution: Resolution, is_airborne: bool, is_first: bool) {
        let Node { place, steps, .. } = *self.tree.node(node);
        self.targets.pass_by(node, place);
        self.area.insert(cell_of(place, AREA_CELL * self.unit));
        let crowd = self.crowds.entry((cell_of(place, self.unit), is_airborne, resolution)).or_default();
        let rank = std::mem::replace(crowd, crowd.saturating_add(1));
        if resolution == Resolution::Coarse && !is_airborne && rank == 0 {
            self.passes_done = 0;
        }
        let entry = OpenNode { resolution, cost: 0, steps, node, rank, is_first };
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
    steps: u64,
    is_late: bool,
}

impl Expansion {
    fn make(tree: &Tree, context: SearchContext, entry: &OpenNode) -> Result<Self> {
        let (resolution, is_late) = (entry.resolution, (context.should_stop)());
        let mut expander = Expander { context, resolution, marks: Vec::new(), steps: 0, is_late };
        if !is_late {
            let (game, lag) = tree.restore(entry.node)?;
            expander.steps += u64::from(lag);
            expander.try_moves(&Rollout::new(game, tree.node(entry.node).held, lag), entry.is_first)?;
        }
        Ok(Self { marks: expander.marks, steps: expander.steps, is_late: expander.is_late })
    }
}
