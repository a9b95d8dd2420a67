//! The order in which states are searched on from, and when to stop.
//!
//! States in little-visited tiles go first, so the search spreads over the whole level before it
//! dwells anywhere, and a way that leads away from the goal is no harder than any other. Batches
//! are played on all cores and merged in order, so the result does not depend on their number.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::time::Instant;

use carom::{Input, Result, Vec2};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::expand::{Briefing, Mark, Pilot, Run};
use super::state_key::{Grain, Key, Seen, cell_of, player};
use super::targets::Targets;
use super::timetable::Timetable;
use super::tree::{NodeId, ROOT, Tree};
use crate::game::Game;

const SMALLEST_BATCH: usize = 16;
const LARGEST_BATCH: usize = 512;
/// Farther than this many tiles from the front, all places are equally promising.
const FAR: f32 = 24.0;
/// The side of the cells in which the reached area is noted, in tiles.
pub const AREA_CELL: f32 = 0.5;

/// The states of one grain within a radius, in tiles, of the best tries at what is missing.
#[derive(Clone, Copy)]
pub struct Pass {
    pub grain: Grain,
    pub radius: f32,
}

/// A pass begins only when those before it have nothing left.
pub const PASSES: [Pass; 4] = [
    Pass { grain: Grain::Coarse, radius: f32::INFINITY },
    Pass { grain: Grain::Medium, radius: 8.0 },
    Pass { grain: Grain::Fine, radius: 3.0 },
    Pass { grain: Grain::Medium, radius: f32::INFINITY },
];
/// These are enough to say that no way was found, and all that is spent on the coins of a solved level.
pub const ESSENTIAL_PASSES: usize = 3;

#[derive(Clone, Copy)]
pub struct Limits {
    pub deadline: Instant,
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
struct Lead {
    grain: Grain,
    cost: u32,
    steps: u32,
    node: NodeId,
    /// How many states were kept in its tile before it.
    rank: u16,
    is_first: bool,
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
    limits: Limits,
    unit: f32,
    timetable: Timetable,
    seen: Seen,
    crowds: FxHashMap<([i32; 2], bool, Grain), u16>,
    open: BinaryHeap<Reverse<Lead>>,
    /// Leads that no pass has asked for yet.
    shelved: Vec<Lead>,
}

impl Explorer {
    pub fn new(start: &Game, limits: Limits) -> Self {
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
            timetable: Timetable::of(start),
            seen: Seen::default(),
            crowds: FxHashMap::default(),
            open: BinaryHeap::new(),
            shelved: Vec::new(),
        };
        explorer.seen.insert(Key::of(start, Input::default(), Grain::Coarse));
        explorer.add_lead(ROOT, Grain::Coarse, false, true);
        explorer
    }

    pub fn run(&mut self, mut show_progress: impl FnMut(&Self)) -> Result<Ending> {
        while let Some(batch) = self.next_batch() {
            if self.bytes() > self.limits.bytes / 2 {
                return Ok(Ending::OutOfMemory);
            }
            let briefing = Briefing {
                seen: &self.seen,
                targets: &self.targets,
                timetable: &self.timetable,
                snapshot_spacing: self.tree.spacing(),
                deadline: self.limits.deadline,
            };
            let trips = batch.par_iter().map(|lead| Trip::make(&self.tree, briefing, lead));
            let trips: Vec<_> = trips.collect::<Result<_>>()?;
            let is_late = trips.iter().any(|trip| trip.is_late);
            batch.into_iter().zip(trips).for_each(|(lead, trip)| self.merge(lead, trip));
            if is_late {
                return Ok(Ending::OutOfTime);
            }
            show_progress(self);
        }
        Ok(Ending::Finished)
    }

    fn bytes(&self) -> usize {
        let leads = (self.open.len() + self.shelved.len()) * size_of::<Lead>();
        self.tree.bytes() + self.seen.bytes() + leads + 16 * (self.crowds.capacity() + self.area.capacity())
    }

    /// The best leads, as long as they are about as good as the very best.
    fn next_batch(&mut self) -> Option<Vec<Lead>> {
        if self.targets.are_all_reached() && !self.is_surveying() {
            return None;
        }
        if self.open.is_empty() {
            self.begin_pass();
        }
        let mut batch: Vec<Lead> = Vec::new();
        while let Some(&Reverse(lead)) = self.open.peek() {
            let is_worse = |best: &Lead| lead.grain > best.grain || lead.cost > 2 * best.cost;
            if batch.len() == LARGEST_BATCH || (batch.len() >= SMALLEST_BATCH && is_worse(&batch[0])) {
                break;
            }
            self.open.pop();
            // The front may have moved away since the lead was filed.
            match self.cost(&lead) {
                cost if cost > lead.cost => self.open.push(Reverse(Lead { cost, ..lead })),
                _ => batch.push(lead),
            }
        }
        Some(batch).filter(|batch| !batch.is_empty())
    }

    /// Whether a picture is wanted, and tiles are left that have hardly been searched on from.
    fn is_surveying(&self) -> bool {
        const RANKS: u16 = 8;
        let is_fresh = |Reverse(lead): &Reverse<Lead>| lead.grain == Grain::Coarse && lead.rank < RANKS;
        (self.limits.whole_area || self.targets.is_empty()) && self.open.iter().any(is_fresh)
    }

    /// Opens the shelved leads of the first pass that has any.
    fn begin_pass(&mut self) {
        let passes = if self.targets.is_solved() { &PASSES[..ESSENTIAL_PASSES] } else { &PASSES };
        for (index, &pass) in passes.iter().enumerate().skip(1) {
            self.passes_done = self.passes_done.max(index);
            let leads = std::mem::take(&mut self.shelved).into_iter();
            let (due, shelved): (Vec<_>, _) = leads.partition(|lead| self.is_part_of(pass, lead));
            self.shelved = shelved;
            self.open =
                due.into_iter().map(|lead| Reverse(Lead { cost: self.cost(&lead), ..lead })).collect();
            if !self.open.is_empty() {
                return;
            }
        }
        self.passes_done = passes.len();
    }

    fn is_part_of(&self, pass: Pass, lead: &Lead) -> bool {
        lead.grain == pass.grain && (pass.radius.is_infinite() || self.tiles_to_front(lead) <= pass.radius)
    }

    fn tiles_to_front(&self, lead: &Lead) -> f32 {
        self.targets.distance_to_front(self.tree.node(lead.node).place) / self.unit
    }

    fn cost(&self, lead: &Lead) -> u32 {
        u32::from(lead.rank) * (4 + self.tiles_to_front(lead).min(FAR) as u32)
    }

    fn merge(&mut self, lead: Lead, mut trip: Trip) {
        self.states += u64::from(!trip.is_late);
        self.steps += trip.steps;
        if let Some(grain) = lead.grain.finer() {
            self.shelved.push(Lead { grain, ..lead });
        }
        let mut nodes = vec![None; trip.marks.len()];
        for index in 0..trip.marks.len() {
            let Mark { keys, place, is_airborne, .. } = trip.marks[index];
            let novelty = keys.and_then(|keys| self.admit(&keys[..=lead.grain as usize]));
            if novelty.is_none() && trip.marks[index].reached.is_empty() {
                continue;
            }
            let node = self.plant(lead.node, &mut trip.marks, &mut nodes, index);
            trip.marks[index].reached.iter().for_each(|&target| self.targets.reach(target, node, place));
            if let Some((grain, is_first)) = novelty {
                self.add_lead(node, grain, is_airborne, is_first);
            }
        }
    }

    /// Notes a state, and returns the coarsest grain at which it is new and whether its pose is too.
    fn admit(&mut self, keys: &[Key]) -> Option<(Grain, bool)> {
        let mut novelty = None;
        for (grain, &key) in Grain::ALL.into_iter().zip(keys) {
            novelty = novelty.or(self.seen.insert(key).map(|earlier| (grain, earlier == 0)));
        }
        novelty
    }

    /// Adds a mark to the tree, with those that lead to it.
    fn plant(
        &mut self,
        origin: NodeId,
        marks: &mut [Mark],
        nodes: &mut [Option<NodeId>],
        last: usize,
    ) -> NodeId {
        let chain = std::iter::successors(Some(last), |&index| marks[index].after);
        let unplanted: Vec<_> = chain.take_while(|&index| nodes[index].is_none()).collect();
        let mut node = origin;
        for index in unplanted.into_iter().rev() {
            let mark = &mut marks[index];
            let parent = mark.after.and_then(|earlier| nodes[earlier]).unwrap_or(origin);
            node = self.tree.add(parent, mark.held, mark.steps, mark.place);
            nodes[index] = Some(node);
            if let Some(game) = mark.snapshot.take() {
                self.tree.keep_snapshot(node, game);
            }
        }
        node
    }

    fn add_lead(&mut self, node: NodeId, grain: Grain, is_airborne: bool, is_first: bool) {
        let (place, steps): (Vec2, _) = (self.tree.node(node).place, self.tree.node(node).steps);
        self.targets.pass_by(node, place);
        self.area.insert(cell_of(place, AREA_CELL * self.unit));
        let crowd = self.crowds.entry((cell_of(place, self.unit), is_airborne, grain)).or_default();
        let rank = std::mem::replace(crowd, crowd.saturating_add(1));
        if grain == Grain::Coarse && !is_airborne && rank == 0 {
            self.passes_done = 0;
        }
        let lead = Lead { grain, cost: 0, steps, node, rank, is_first };
        if PASSES.iter().take(self.passes_done + 1).any(|&pass| self.is_part_of(pass, &lead)) {
            self.open.push(Reverse(Lead { cost: self.cost(&lead), ..lead }));
        } else {
            self.shelved.push(lead);
        }
    }
}

/// What came of trying every move from one lead.
struct Trip {
    marks: Vec<Mark>,
    steps: u64,
    is_late: bool,
}

impl Trip {
    fn make(tree: &Tree, briefing: Briefing, lead: &Lead) -> Result<Self> {
        let mut pilot = Pilot::new(briefing, lead.grain);
        if !pilot.is_late {
            let (game, lag) = tree.restore(lead.node)?;
            pilot.steps += u64::from(lag);
            pilot.try_moves(&Run::new(game, tree.node(lead.node).held, lag), lead.is_first)?;
        }
        Ok(Self { marks: pilot.marks, steps: pilot.steps, is_late: pilot.is_late })
    }
}
