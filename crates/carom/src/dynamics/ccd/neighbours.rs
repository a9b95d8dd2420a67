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

/// Most legs are short, and are found from their bodies' own proxies. Fast ones have an index here.
#[derive(Default)]
pub(crate) struct Neighbours {
    pub found: Vec<u32>,
    /// The length of the longest leg that is not in `fast`.
    usual_travel: f64,
    fast: Option<LooseGrid>,
    /// The bodies in `fast`, each with the box round its leg, and each slot's place among them plus one.
    filed: Vec<(u32, Aabb)>,
    places: Vec<u32>,
}

impl Neighbours {
    pub fn reset(&mut self, usual_travel: f64) {
        self.usual_travel = usual_travel;
        self.found.reserve(SPARE);
        if let Some(fast) = &mut self.fast {
            for (body, _) in self.filed.drain(..) {
                fast.remove(body as usize);
                self.places[body as usize] = 0;
            }
        }
    }

    /// Makes a body's new leg known to later searches.
    pub fn file(&mut self, config: &Config, dynamic: &mut MovingBodies, body: u32, travel: DVec2) {
        dynamic.move_proxy(body);
        let (data, index) = (&dynamic[body], body as usize);
        if travel.max_norm() <= data.usual_reach(config).into() {
            self.usual_travel = max(self.usual_travel, travel.max_norm());
            return;
        }
        let fast = self.fast.get_or_insert_with(|| LooseGrid::new(2.0 * f64::from(config.length_unit)));
        let bounds = data.bounds().swept(travel);
        self.places.resize(max(self.places.len(), index + 1), 0);
        match self.places[index].checked_sub(1) {
            Some(place) => {
                fast.remove(index);
                self.filed[place as usize].1 = bounds;
            }
            None => {
                self.filed.push((body, bounds));
                self.places[index] = self.filed.len() as u32;
            }
        }
        let half = bounds.half() + DVec2::splat(config.slop(&bounds));
        fast.insert(index, 0, data.filter(), bounds.center().rounded(), half.rounded());
    }

    /// Lists in `found`, in order, those that could come within their leeway of a body on its way.
    pub fn search(&mut self, config: &Config, dynamic: &MovingBodies, body: u32, travel: DVec2) {
        let (data, slot) = (&dynamic[body], Slot::dynamic(body));
        let meets = |other: u32| should_collide((slot, data), (Slot::dynamic(other), &dynamic[other]));
        let (bounds, mut heaped) = (data.bounds(), 0);
        let is_on_top = |other: &BodyData| {
            let (offset, half) = ((other.position - data.position).abs(), other.half.min(data.half));
            offset.x <= half.x && offset.y <= half.y
        };
        let near = Query::sweep(&bounds.expanded(self.usual_travel + MOST_LEEWAY * config.pixel), travel);
        let (solid, layers) = (
            Partitions::DYNAMIC.of_set(BodySet::Dynamic),
            Wanted { mask: data.mask, asker: Some(data.layers) },
        );
        dynamic.grid.query(solid, layers, &near, &mut 1.0, &mut |other, limit| {
            if near.reaches(&dynamic[other].bounds()) && meets(other) {
                self.found.push(other);
                heaped += usize::from(is_on_top(&dynamic[other]));
                *limit = if heaped > MOST_HEAPED { -1.0 } else { *limit };
            }
        });
        if heaped > MOST_HEAPED {
            return self.found.clear();
        }
        if let Some(fast) = self.fast.as_ref().filter(|_| !self.filed.is_empty()) {
            let path = Query::sweep(&bounds, travel);
            fast.query(1, layers, &path, &mut 1.0, &mut |other, _| {
                if path.reaches(&self.filed[self.places[other as usize] as usize - 1].1) && meets(other) {
                    self.found.push(other);
                }
            });
        }
        sort::ascending(&mut self.found);
        self.found.dedup();
    }
}
