//! The forces in each contact, kept from step to step so that the solver can start from them.

use alloc::vec::Vec;
use core::ops::Range;

use wide::{CmpEq, f32x4, i32x8};

use crate::dynamics::solver::contact_batch::{ContactBatch, LANES};
use crate::util::clone_reusing_memory;

/// Stored by body, and as columns so that a body's few names can be searched without branches.
#[derive(Default)]
pub(crate) struct ContactCache {
    /// Each body that has any, and where its run ends.
    runs: Vec<[u32; 2]>,
    /// The other dynamic body or, for something immovable, `u32::MAX` less its direction.
    keys: Vec<u32>,
    /// Along the normal and the tangent.
    forces: Vec<[f32; 2]>,
}

clone_reusing_memory!(ContactCache { runs, keys, forces });

impl ContactCache {
    pub fn clear(&mut self) {
        self.runs.clear();
        self.keys.clear();
        self.forces.clear();
    }

    /// Each body, and where its entries are.
    pub(crate) fn runs(&self) -> impl Iterator<Item = (u32, Range<u32>)> {
        self.runs.iter().scan(0, |start, &[body, end]| Some((body, core::mem::replace(start, end)..end)))
    }

    /// Every body, name and force.
    pub fn entries(&self) -> impl Iterator<Item = (u32, u32, [f32; 2])> {
        self.runs().flat_map(move |(body, run)| {
            run.map(move |entry| (body, self.keys[entry as usize], self.forces[entry as usize]))
        })
    }

    /// The reverse of [`entries`](Self::entries).
    #[cfg(feature = "serde")]
    pub fn push(&mut self, body: u32, key: u32, force: [f32; 2]) {
        self.runs.pop_if(|run| run[0] == body);
        self.keys.push(key);
        self.forces.push(force);
        self.runs.push([body, self.keys.len() as u32]);
    }

    /// The forces of a contact, or zero if it is new.
    #[inline(always)]
    pub(crate) fn find(&self, run: &Range<u32>, key: u32) -> [f32; 2] {
        const WINDOW: usize = 8;
        let (start, len) = (run.start as usize, run.len());
        let Some(window) = self.keys[start..].first_chunk::<WINDOW>().filter(|_| len <= WINDOW) else {
            let found = self.keys[start..start + len].iter().position(|&other| other == key);
            return found.map_or([0.0; 2], |entry| self.forces[start + entry]);
        };
        let matches = i32x8::from(window.map(u32::cast_signed))
            .cmp_eq(i32x8::splat(key.cast_signed()))
            .move_mask()
            .cast_unsigned();
        let first = matches.trailing_zeros() as usize;
        let [normal_impulse, tangent_impulse] = self.forces[start + first % WINDOW];
        let known = f32::from(u8::from(first < len));
        [normal_impulse * known, tangent_impulse * known]
    }

    /// Replaces the entries with those of the contacts that pressed. `body_of` gives each member's
    /// body, and `next` is scratch space.
    #[inline(never)]
    pub(crate) fn store_impulses(
        &mut self,
        batches: &[ContactBatch],
        bodies: impl Iterator<Item = u32>,
        next: &mut Vec<u32>,
        dt: f32,
    ) {
        // Idle contacts all go to member 0, whose run is put last and then cut off.
        let owner = |batch: &ContactBatch, lane: usize| {
            if batch.normal_impulse[lane] > 0.0 { batch.a[lane] as usize } else { 0 }
        };
        self.runs.clear();
        self.runs.extend(bodies.map(|body| [body, 0]));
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
}
