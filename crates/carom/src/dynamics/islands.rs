//! Islands, and putting them to sleep. Bodies that touch sleep together or not at all, so that nothing
//! is ever left lying on a body that moves away.

use alloc::vec::Vec;

use crate::Vec2;
use crate::body::MovingBodies;
use crate::geometry::tolerance::SLEEP_DELAY;
use crate::util::union_find::{join, root};

/// The island of every body that is not ready to sleep.
const RESTLESS: u32 = 0;

/// A union-find, in which a body's node is one more than its index.
#[derive(Default)]
pub(crate) struct Islands {
    /// All `RESTLESS` between steps.
    parents: Vec<u32>,
}

impl Islands {
    /// Puts to sleep the `candidates` whose whole island is ready. Bodies that are `joined` share one, and
    /// the `restless` keep theirs awake.
    pub fn put_to_sleep(
        &mut self,
        dynamic: &mut MovingBodies,
        candidates: impl Iterator<Item = u32> + Clone,
        joined: impl Iterator<Item = [u32; 2]>,
        restless: impl Iterator<Item = u32>,
    ) {
        if candidates.clone().next().is_none() {
            return;
        }
        let parents = &mut self.parents;
        parents.resize(dynamic.store.len() + 1, RESTLESS);
        for index in candidates.clone().filter(|&index| dynamic[index].still_time >= SLEEP_DELAY) {
            parents[index as usize + 1] = index + 1;
        }
        restless.for_each(|index| parents[index as usize + 1] = RESTLESS);
        joined.for_each(|[a, b]| join(parents, a + 1, b + 1));
        for index in candidates.clone().filter(|&index| root(parents, index + 1) != RESTLESS) {
            dynamic[index].velocity = Vec2::ZERO;
            dynamic.set_asleep(index as usize, true);
        }
        candidates.for_each(|index| parents[index as usize + 1] = RESTLESS);
    }
}
