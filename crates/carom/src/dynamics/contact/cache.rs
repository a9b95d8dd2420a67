//! The contact cache: each contact's forces, kept from step to step for warm starting.

use alloc::vec::Vec;
use core::hint::select_unpredictable;
use core::ops::Range;

use bytemuck::cast;
use wide::{CmpEq, f32x4, i32x8};

use crate::dynamics::solver::ContactSolver;
use crate::dynamics::solver::contact_batch::ContactBatch;
use crate::dynamics::solver::lanes::{LANES, Vectors};
use crate::util::{BitSet, Digest, clone_reusing_memory, sort};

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
    pub fn key(self) -> u32 {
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
    /// Scratch space: where each member's entries are.
    of_member: Vec<Range<u32>>,
}

clone_reusing_memory!(ContactCache { runs, keys, forces, reused } except { next, of_member });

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
    pub fn find(&self, member: u32, key: u32) -> [f32; 2] {
        let run = &self.of_member[member as usize];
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
        let owners =
            |batch: &ContactBatch| -> [u32; LANES] { cast(batch.pressed() & cast::<_, f32x4>(batch.a)) };
        self.reused.clear();
        self.runs.clear();
        self.runs.extend(solver.members.iter().map(|member| [member.index, 0]));
        for batch in batches {
            owners(batch).iter().for_each(|&owner| self.runs[owner as usize][1] += 1);
        }
        let mut total = 0;
        next.clear();
        next.push(0);
        next.extend(self.runs[1..].iter_mut().map(|[_, end]| {
            *end += total;
            core::mem::replace(&mut total, *end)
        }));
        next[0] = total;
        self.keys.resize(batches.len() * LANES, 0);
        self.forces.resize(batches.len() * LANES, [0.0; 2]);
        let (next, keys, forces) = (&mut next[..], &mut self.keys[..], &mut self.forces[..]);
        for batch in batches {
            let per_second = |impulses: [f32; LANES]| (f32x4::from(impulses) / dt + 0.0).to_array();
            let (normal, tangent) = (per_second(batch.normal_impulse), per_second(batch.tangent_impulse));
            for (lane, owner) in owners(batch).into_iter().enumerate() {
                let place = sort::take_place(&mut next[owner as usize]);
                (keys[place], forces[place]) = (batch.key[lane], [normal[lane], tangent[lane]]);
            }
        }
        self.keys.truncate(total as usize);
        self.forces.truncate(total as usize);
        self.runs.remove(0);
    }

    /// Notes where each member's entries are, with those of reused slots zeroed.
    pub fn find_runs(&mut self, solver: &ContactSolver) {
        if !self.reused.is_empty() {
            for (key, forces) in self.keys.iter().zip(&mut self.forces) {
                *forces = if self.reused.contains(*key as usize) { [0.0; 2] } else { *forces };
            }
        }
        let mut of_member = core::mem::take(&mut self.of_member);
        of_member.clear();
        of_member.resize(solver.members.len(), 0..0);
        for (body, run) in self.runs().filter(|&(body, _)| !self.reused.contains(body as usize)) {
            of_member[solver.member_of.get(body as usize).map_or(0, |&member| member as usize)] = run;
        }
        of_member[0] = 0..0;
        self.of_member = of_member;
    }

    /// Starts four contacts from the impulses that they had in the last step.
    #[inline(always)]
    pub fn load_impulses(&self, batch: &mut ContactBatch, dt: f32) {
        let forces = Vectors::from_fn(
            #[inline(always)]
            |lane| self.find(batch.a[lane], batch.key[lane]).into(),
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
