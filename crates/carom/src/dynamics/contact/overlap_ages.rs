//! For how long each pair of dynamic bodies has been overlapping.

use alloc::vec::Vec;

use crate::body::{Flags, MovingBodies};
use crate::util::{Digest, clone_reusing_memory, max, sort};

#[derive(Default)]
pub(crate) struct OverlapAges {
    /// Each pair, with its lower slot first, and its seconds. In order. A body that is paired with itself is in a heap
    /// that has overlapped throughout for that long.
    pub list: Vec<([u32; 2], f32)>,
    /// Scratch space: the next step's list.
    next: Vec<([u32; 2], f32)>,
}

clone_reusing_memory!(OverlapAges { list } except { next });

impl OverlapAges {
    pub fn clear(&mut self) {
        self.list.clear();
    }

    /// A body that is new, or has been teleported, starts afresh.
    pub fn forget_placed(&mut self, dynamic: &MovingBodies) {
        self.list.retain(|(pair, _)| pair.iter().all(|&body| !dynamic[body].flags.contains(Flags::PLACED)));
    }

    /// Notes that a pair overlaps in this step, and returns its age at the end of it.
    pub fn renew(&mut self, pair: [u32; 2], dt: f32) -> f32 {
        let age = self.age(pair) + dt;
        self.next.push((pair, age));
        age
    }

    /// The same for a heap, which is as old as the oldest of its bodies.
    pub fn renew_heap(&mut self, bodies: impl Iterator<Item = u32> + Clone, dt: f32) -> f32 {
        let age = bodies.clone().map(|body| self.age([body; 2])).fold(0.0, max) + dt;
        self.next.extend(bodies.map(|body| ([body; 2], age)));
        age
    }

    fn age(&self, pair: [u32; 2]) -> f32 {
        let found = self.list.binary_search_by_key(&key(pair), |entry| key(entry.0));
        found.map_or(0.0, |entry| self.list[entry].1)
    }

    /// Forgets the pairs that have not been renewed.
    pub fn end_step(&mut self) {
        core::mem::swap(&mut self.list, &mut self.next);
        self.next.clear();
        sort::many_by_key(&mut self.list, |entry| key(entry.0));
    }

    pub fn hash(&self, digest: Digest) -> Digest {
        self.list.iter().fold(digest, |digest, &(pair, age)| digest.word(key(pair)).number(age))
    }
}

#[inline(always)]
fn key([a, b]: [u32; 2]) -> u64 {
    u64::from(a) << 32 | u64::from(b)
}
