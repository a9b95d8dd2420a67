//! Islands, and putting them to sleep. Bodies that touch sleep together or not at all, so that nothing
//! is ever left lying on a body that moves away.

use alloc::vec::Vec;

use crate::Vec2;
use crate::body::MovingBodies;
use crate::geometry::tolerance::SLEEP_DELAY;

/// The island of every body that is not ready to sleep.
const RESTLESS: u32 = 0;

/// A union-find, in which a body's node is one more than its index.
#[derive(Default)]
pub(crate) struct Islands {
    /// All `RESTLESS` between steps.
    parents: Vec<u32>,
}

impl Islands {
    /// Puts to sleep the `candidates` whose whole island is ready. Bodies that are `joined` share one.
    pub fn put_to_sleep(
        &mut self,
        dynamic: &mut MovingBodies,
        candidates: impl Iterator<Item = u32> + Clone,
        joined: impl Iterator<Item = [u32; 2]>,
    ) {
        if candidates.clone().next().is_none() {
            return;
        }
        let parents = &mut self.parents;
        parents.resize(dynamic.store.len() + 1, RESTLESS);
        for index in candidates.clone().filter(|&index| dynamic[index].still_time >= SLEEP_DELAY) {
            parents[index as usize + 1] = index + 1;
        }
        for [a, b] in joined {
            let (a, b) = (root(parents, a), root(parents, b));
            parents[a.max(b) as usize] = a.min(b);
        }
        for index in candidates.clone().filter(|&index| root(parents, index) != RESTLESS) {
            dynamic[index].velocity = Vec2::ZERO;
            dynamic.set_asleep(index as usize, true);
        }
        candidates.for_each(|index| parents[index as usize + 1] = RESTLESS);
    }
}

fn root(parents: &mut [u32], index: u32) -> u32 {
    let mut node = index + 1;
    while parents[node as usize] != node {
        let grandparent = parents[parents[node as usize] as usize];
        parents[node as usize] = grandparent;
        node = grandparent;
    }
    node
}
