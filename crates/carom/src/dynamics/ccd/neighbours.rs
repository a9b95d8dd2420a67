//! The search for the bodies that a new leg may meet.

use alloc::vec::Vec;

use crate::body::{BodyData, BodySet, Config, MovingBodies, Partitions, Slot};
use crate::broad_phase::{LooseGrid, Query, Wanted};
use crate::collision::should_collide;
use crate::dynamics::progress::SPARE;
use crate::geometry::tolerance::MOST_LEEWAY;
use crate::geometry::{Aabb, DVec2};
use crate::util::{max, sort};

/// A body with more than this many others on top of it has no order among them to keep.
const MOST_HEAPED: usize = 8;

/// This many fast legs are tested one by one, and only the rest need an index.
const UNINDEXED: usize = SPARE;

/// Most legs are short, and are found from their bodies' own proxies. Fast ones are filed here.
#[derive(Default)]
pub(crate) struct Neighbours {
    pub found: Vec<u32>,
    /// The length of the longest leg that is not filed.
    usual_travel: f64,
    /// Each fast leg's body, and the box round it. A body's earlier legs stay, and do no harm.
    filed: Vec<(u32, Aabb)>,
    /// Its items are places in `filed`.
    index: Option<LooseGrid>,
}

impl Neighbours {
    pub fn reset(&mut self, usual_travel: f64) {
        self.usual_travel = usual_travel;
        self.found.reserve(SPARE);
        if let Some(index) = &mut self.index {
            (UNINDEXED..self.filed.len()).for_each(|place| index.remove(place));
        }
        self.filed.clear();
        self.filed.reserve(SPARE);
    }

    /// Makes a body's new leg known to later searches.
    pub fn file(&mut self, config: &Config, dynamic: &mut MovingBodies, body: u32, travel: DVec2) {
        dynamic.move_proxy(body);
        let (data, place) = (&dynamic[body], self.filed.len());
        if travel.max_norm() <= max(data.usual_reach(config).into(), self.usual_travel) {
            self.usual_travel = max(self.usual_travel, travel.max_norm());
            return;
        }
        let bounds = data.bounds().swept(travel);
        self.filed.push((body, bounds));
        if place >= UNINDEXED {
            let index = self.index.get_or_insert_with(|| LooseGrid::new(2.0 * f64::from(config.length_unit)));
            let half = bounds.half() + DVec2::splat(config.slop(&bounds));
            index.insert(place, 0, data.filter(), bounds.center().rounded(), half.rounded());
        }
    }

    /// Lists in `found`, in order, those that could come within their leeway of a body on its way.
    pub fn search(&mut self, config: &Config, dynamic: &MovingBodies, body: u32, travel: DVec2) {
        let (data, slot) = (&dynamic[body], Slot::dynamic(body));
        let meets =
            |other: u32| should_collide(config, (slot, data), (Slot::dynamic(other), &dynamic[other]));
        let (bounds, mut heaped) = (data.bounds(), 0);
        let near = Query::sweep(&bounds.expanded(self.usual_travel + MOST_LEEWAY * config.pixel), travel);
        let (solid, layers) = (
            Partitions::DYNAMIC.of_set(BodySet::Dynamic),
            Wanted { mask: data.mask, asker: Some(data.layers) },
        );
        // Most are turned away by a query's bounds, which are worked out once.
        let reaches =
            |query: &Query, region: &Aabb, other: &Aabb| region.touches(other) && query.reaches(other);
        let region = near.bounds();
        dynamic.grid.query(solid, layers, &near, &mut 1.0, &mut |other, limit| {
            if reaches(&near, &region, &dynamic[other].bounds()) && meets(other) {
                self.found.push(other);
                heaped += usize::from(are_heaped(data, &dynamic[other]));
                *limit = if heaped > MOST_HEAPED { -1.0 } else { *limit };
            }
        });
        if heaped > MOST_HEAPED {
            return self.found.clear();
        }
        let path = Query::sweep(&bounds, travel);
        let region = path.bounds();
        let mut offer = |&(other, leg): &(u32, Aabb)| {
            if reaches(&path, &region, &leg) && meets(other) {
                self.found.push(other);
            }
        };
        self.filed.iter().take(UNINDEXED).for_each(&mut offer);
        if let Some(index) = self.index.as_ref().filter(|_| self.filed.len() > UNINDEXED) {
            index.query(1, layers, &path, &mut 1.0, &mut |place, _| offer(&self.filed[place as usize]));
        }
        sort::ascending(&mut self.found);
        self.found.dedup();
    }
}

/// Whether each has the other's centre within its bounds.
#[inline]
fn are_heaped(a: &BodyData, b: &BodyData) -> bool {
    let (offset, half) = ((a.position - b.position).abs(), a.half.min(b.half));
    offset.x <= half.x && offset.y <= half.y
}
