//! The contact cache: each contact's forces, kept from step to step for warm starting.

use alloc::vec::Vec;
use core::hint::select_unpredictable;
use core::ops::Range;

use wide::{CmpEq, f32x4, i32x8};

use crate::dynamics::solver::ContactSolver;
use crate::dynamics::solver::body::SolverShape;
use crate::dynamics::solver::contact_batch::{ContactBatch, LANES, Vectors};
use crate::util::{BitSet, Digest, clone_reusing_memory};

/// What a body's contact is with.
#[derive(Clone, Copy)]
pub(crate) enum Other {
    /// The dynamic body with this index.
    Body(u32),
    /// Something immovable toward +y, −y, +x or −x: 0 to 3.
    Wall(u32),
}

impl Other {
    #[inline(always)]
    pub(super) fn key(self) -> u32 {
        match self {
            Self::Body(index) => index,
            Self::Wall(direction) => u32::MAX - direction,
        }
    }

    fn from_key(key: u32) -> Self {
        if u32::MAX - key < 4 { Self::Wall(u32::MAX - key) } else { Self::Body(key) }
    }
}

/// Stored by body, so that finding a contact is a scan of its body's few keys.
#[derive(Default)]
pub(crate) struct ContactCache {
    /// Each body that has any, and where its run ends.
    runs: Vec<[u32; 2]>,
    /// Each contact's [`Other::key`].
    keys: Vec<u32>,
    /// Along the normal and the tangent.
    forces: Vec<[f32; 2]>,
    /// Slots that have been given to a new body since. Their entries no longer count.
    reused: BitSet,
    /// Scratch space: where each member's next entry goes.
    next: Vec<u32>,
}

clone_reusing_memory!(ContactCache { runs, keys, forces, reused } except { next });

impl ContactCache {
    pub fn clear(&mut self) {
        self.runs.clear();
        self.keys.clear();
        self.forces.clear();
        self.reused.clear();
    }

    /// Keeps a new body from starting with the impulses of the last one in its slot.
    pub fn forget(&mut self, index: usize) {
        if !self.keys.is_empty() {
            self.reused.insert(index);
        }
    }

    /// Each body, and where its entries are.
    fn runs(&self) -> impl Iterator<Item = (u32, Range<u32>)> {
        self.runs.iter().scan(0, |start, &[body, end]| Some((body, core::mem::replace(start, end)..end)))
    }

    /// The forces of a contact, or zero if it is new.
    #[inline(always)]
    pub fn find(&self, run: &Range<u32>, key: u32) -> [f32; 2] {
        let (start, end) = (run.start as usize, run.end as usize);
        // Where in its run a key lies is unpredictable, so a short run is compared all at once.
        if let Some(&keys) = self.keys[start..].first_chunk::<8>().filter(|_| end - start <= 8) {
            let equal = i32x8::from(keys.map(u32::cast_signed)).cmp_eq(i32x8::splat(key.cast_signed()));
            let entry = (equal.move_mask() | 0x80).trailing_zeros() as usize;
            let found = (entry < end - start) & (keys[entry] == key);
            return *select_unpredictable(found, &self.forces[start + entry], &[0.0; 2]);
        }
        let found = self.keys[start..end].iter().position(|&other| other == key);
        found.map_or([0.0; 2], |entry| self.forces[start + entry])
    }

    /// Replaces the entries with those of the contacts that pressed.
    #[inline(never)]
    pub fn store_impulses(&mut self, solver: &ContactSolver, dt: f32) {
        if solver.batches.is_empty() {
            return self.clear();
        }
        let (batches, next) = (&solver.batches, &mut self.next);
        // Idle contacts all go to member 0, whose run is put last and then cut off.
        let owner = |batch: &ContactBatch, lane: usize| {
            if batch.normal_impulse[lane] > 0.0 { batch.a[lane] as usize } else { 0 }
        };
        self.reused.clear();
        self.runs.clear();
        self.runs.extend(solver.members.iter().map(|member| [member.index, 0]));
        for batch in batches {
            (0..LANES).for_each(|lane| self.runs[owner(batch, lane)][1] += 1);
        }
        next.clear();
        next.push(0);
        let mut total = 0;
        for run in &mut self.runs[1..] {
            next.push(total);
            total += run[1];
            run[1] = total;
        }
        next[0] = total;
        self.keys.resize(batches.len() * LANES, 0);
        self.forces.resize(batches.len() * LANES, [0.0; 2]);
        for batch in batches {
            let per_second = |impulses: [f32; LANES]| (f32x4::from(impulses) / dt + 0.0).to_array();
            let (normal_impulse, tangent_impulse) =
                (per_second(batch.normal_impulse), per_second(batch.tangent_impulse));
            for lane in 0..LANES {
                let place = &mut next[owner(batch, lane)];
                self.keys[*place as usize] = batch.key[lane];
                self.forces[*place as usize] = [normal_impulse[lane], tangent_impulse[lane]];
                *place += 1;
            }
        }
        self.keys.truncate(total as usize);
        self.forces.truncate(total as usize);
        self.runs.remove(0);
    }

    /// Tells each member where its entries are, with those of reused slots zeroed.
    pub fn find_runs(&mut self, solver: &mut ContactSolver) {
        if !self.reused.is_empty() {
            for (key, forces) in self.keys.iter().zip(&mut self.forces) {
                *forces = if self.reused.contains(*key as usize) { [0.0; 2] } else { *forces };
            }
        }
        for (body, run) in self.runs().filter(|&(body, _)| !self.reused.contains(body as usize)) {
            let member = solver.member_of.get(body as usize).copied().unwrap_or(0);
            solver.shapes[member as usize].cached = run;
        }
        solver.shapes[0].cached = 0..0;
    }

    /// Starts four contacts from the impulses that they had in the last step.
    #[inline(always)]
    pub fn load_impulses(&self, batch: &mut ContactBatch, shapes: &[SolverShape], dt: f32) {
        let forces = Vectors::from_fn(
            #[inline(always)]
            |lane| self.find(&shapes[batch.a[lane] as usize].cached, batch.key[lane]).into(),
        );
        (batch.normal_impulse, batch.tangent_impulse) =
            ((forces.x * dt).to_array(), (forces.y * dt).to_array());
    }

    /// Each contact's body, what it is with, and its forces along the normal and the tangent.
    pub fn entries(&self) -> impl Iterator<Item = (u32, Other, [f32; 2])> {
        let is_current = move |index: u32| !self.reused.contains(index as usize);
        self.runs().flat_map(move |(body, run)| {
            let current = run
                .map(|entry| entry as usize)
                .filter(move |&entry| is_current(body) && is_current(self.keys[entry]));
            current.map(move |entry| (body, Other::from_key(self.keys[entry]), self.forces[entry]))
        })
    }

    /// The reverse of [`entries`](Self::entries).
    #[cfg(feature = "serde")]
    pub fn push(&mut self, body: u32, other: Other, forces: [f32; 2]) {
        self.runs.pop_if(|run| run[0] == body);
        self.keys.push(other.key());
        self.forces.push(forces);
        self.runs.push([body, self.keys.len() as u32]);
    }

    pub fn hash(&self, digest: Digest) -> Digest {
        self.entries().fold(digest, |digest, (body, other, [normal, tangent])| {
            digest.word(body).word(other.key()).number(normal).number(tangent)
        })
    }
}
