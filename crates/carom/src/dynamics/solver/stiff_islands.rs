//! Choosing the islands that are worth solving to the end.
//!
//! A chain, or a heavy body on a light one, needs many passes and shows any error. A wide pile of like bodies
//! spreads its errors over many paths, and could not afford them.

use alloc::vec::Vec;

use super::body::SolverShape;
use super::contact_batch::ContactBatch;
use super::lanes::LANES;
use crate::util::{max, min, sort, union_find};

/// The errors along a chain add up, so one with more members than this is allowed less in each.
const SHORT_CHAIN: f32 = 4.0;
/// With more loops of contacts than this, an island is allowed more error, up to this many tolerances.
const FEW_LOOPS: f32 = 32.0;
const MOST_ALLOWANCE: f32 = 8.0;
/// Among more members than this, fewer loops are enough, and the allowance has no limit.
const CROWD: usize = 256;
const FEW_LOOPS_IN_A_CROWD: f32 = 2.0;
/// The plain passes cope with masses that differ by up to this ratio.
const EASY_RATIO: f32 = 8.0;

/// One for each member. Only a root's stands for a whole island.
#[derive(Clone, Copy, Default)]
struct Island {
    members: f32,
    loops: f32,
    /// The sum, over its contacts, of the mass ratio beyond the easy one.
    stiffness: f32,
    /// The error that it may yet show before it is chosen, in tolerances.
    allowance: f32,
    error: f32,
    is_chosen: bool,
}

#[derive(Default)]
pub(crate) struct StiffIslands {
    /// Each member's root. Empty until the first error of a step.
    roots: Vec<u32>,
    islands: Vec<Island>,
    any_chosen: bool,
    /// Whether most members are in wide piles.
    pub is_packed: bool,
    /// Whether those are also of like bodies. Only a gross error is then worth a search for others.
    pub is_wide: bool,
    /// Each chosen contact's root, above its number.
    chosen: Vec<u64>,
    spare: Vec<u64>,
}

impl StiffIslands {
    pub fn reset(&mut self, batches: &[ContactBatch], shapes: &[SolverShape], pairs: usize) {
        let is_stiff = || {
            let inverses = shapes[1..].iter().map(|shape| shape.inverse_mass);
            let (least, most) = inverses
                .fold((f32::MAX, 0.0), |(least, most), inverse| (min(least, inverse), max(most, inverse)));
            most > EASY_RATIO * least && batches.iter().any(|batch| batch.has_ratio_beyond(EASY_RATIO))
        };
        self.roots.clear();
        self.is_packed = shapes.len() > CROWD && 4 * pairs > 5 * shapes.len();
        self.is_wide = self.is_packed && !is_stiff();
    }

    /// Joins the members by their contacts, unless that has been done.
    #[inline(never)]
    pub fn find(&mut self, batches: &[ContactBatch], members: usize) {
        let Self { roots, islands, .. } = self;
        if !roots.is_empty() {
            return;
        }
        let (few, most) =
            if members > CROWD { (FEW_LOOPS_IN_A_CROWD, f32::MAX) } else { (FEW_LOOPS, MOST_ALLOWANCE) };
        roots.extend(0..members as u32);
        islands.clear();
        islands.resize(members, Island { members: 1.0, loops: -1.0, ..Island::default() });
        for batch in batches {
            let excess = batch.mass_ratios_beyond(EASY_RATIO);
            for lane in (0..LANES).filter(|&lane| batch.b[lane] != 0) {
                union_find::join(roots, batch.a[lane], batch.b[lane]);
                let island = &mut islands[batch.a[lane] as usize];
                (island.loops, island.stiffness) = (island.loops + 1.0, island.stiffness + excess[lane]);
            }
        }
        for member in 0..members {
            roots[member] = roots[roots[member] as usize];
            if roots[member] as usize != member {
                let (part, whole) = (islands[member], &mut islands[roots[member] as usize]);
                whole.members += part.members;
                (whole.loops, whole.stiffness) = (whole.loops + part.loops, whole.stiffness + part.stiffness);
            }
        }
        for member in 0..members {
            let Island { members, loops, stiffness, .. } = islands[roots[member] as usize];
            let width = loops * loops / (few * (few + stiffness));
            islands[member].allowance =
                max(SHORT_CHAIN / max(members, SHORT_CHAIN), min(width * width, most));
        }
    }

    #[inline(always)]
    pub fn root(&self, member: u32) -> usize {
        self.roots[member as usize] as usize
    }

    #[inline(always)]
    pub fn allowance(&self, member: u32) -> f32 {
        self.islands[member as usize].allowance
    }

    /// Counts an error, in tolerances, against a member's island, which is allowed at most `each` for each member.
    #[inline]
    pub fn add_error(&mut self, member: u32, error: f32, each: f32) {
        let island = &mut self.islands[self.roots[member as usize] as usize];
        island.error += error;
        island.is_chosen = island.error > min(island.allowance, each * island.members);
        self.any_chosen |= island.is_chosen;
    }

    /// Visits the contacts of each island whose errors are beyond its allowance, with that, and forgets the errors.
    pub fn for_each_chosen(
        &mut self,
        batches: &mut [ContactBatch],
        mut visit: impl FnMut(&mut [ContactBatch], &mut dyn Iterator<Item = usize>, f32),
    ) {
        let Self { roots, islands, chosen, .. } = self;
        chosen.clear();
        if core::mem::take(&mut self.any_chosen) {
            for (contact, &member) in (0..).zip(batches.iter().flat_map(|batch| &batch.a)) {
                let root = roots[member as usize];
                if islands[root as usize].is_chosen {
                    chosen.push(u64::from(root) << 32 | contact);
                }
            }
            sort::keyed_places(chosen, &mut self.spare);
        }
        islands.iter_mut().for_each(|island| (island.error, island.is_chosen) = (0.0, false));
        for keys in chosen.chunk_by(|a, b| a >> 32 == b >> 32) {
            visit(
                batches,
                &mut keys.iter().map(|&key| key as u32 as usize),
                islands[(keys[0] >> 32) as usize].allowance,
            );
        }
    }
}
