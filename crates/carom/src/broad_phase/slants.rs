//! Tighter bounds for a [`Bvh`](super::Bvh)'s long, thin, diagonal items, whose boxes are mostly empty.
//!
//! They share a root, below which each child has a band between two parallel lines as well as a box.
//! They are split by direction and by offset, so that the bands stay narrow.

use alloc::vec::Vec;

use super::query::Path;
use crate::Rect;
use crate::geometry::{Aabb, Convex, DVec2, dvec2};
use crate::util::{max, min};

/// An item is slanted if both sides of its box are this many times its thickness.
const LEAST_SLENDERNESS: f64 = 4.0;

/// A box at an angle, which holds all of an item's upright box that is within its band.
#[derive(Clone, Copy)]
pub(crate) struct Slant {
    center: DVec2,
    /// A unit vector along it.
    axis: DVec2,
    /// Along the axis, and across it.
    half: DVec2,
}

impl Slant {
    /// `None` if `bounds`, the box of these parts, fits them well enough.
    pub fn of<'a>(parts: impl Iterator<Item = Convex<'a>> + Clone, bounds: Rect) -> Option<Self> {
        let mut longest = DVec2::ZERO;
        for core in parts.clone().map(|part| part.core()) {
            for edge in core.iter().zip(core.iter().cycle().skip(1)).map(|(&a, &b)| b - a) {
                longest = if edge.length_squared() > longest.length_squared() { edge } else { longest };
            }
        }
        if longest.x == 0.0 || longest.y == 0.0 {
            return None;
        }
        let (axis, bounds) = (longest.normalize_or_zero(), Aabb::from(bounds));
        let reach = |side| parts.clone().fold(f64::NEG_INFINITY, |far, part| max(far, part.reach(side)));
        let (low, high) = (-reach(-axis.perp()), reach(axis.perp()));
        // The margin covers the rounding of the box.
        let half = dvec2(bounds.half().dot(axis.abs()), 0.5 * (high - low) + 2e-6 * bounds.max_norm());
        let center = axis * bounds.center().dot(axis) + axis.perp() * (0.5 * (low + high));
        (LEAST_SLENDERNESS * half.y < min(bounds.half().x, bounds.half().y)).then_some(Self {
            center,
            axis,
            half,
        })
    }

    /// Its offset from a line through the origin, its tilt as a length, and its place along that line.
    fn measures(&self, line: DVec2) -> [f64; 3] {
        let tilt = line.cross(self.axis) * self.half.x.copysign(line.dot(self.axis));
        [line.cross(self.center), tilt, line.dot(self.center)]
    }

    fn band(&self) -> Band {
        let middle = self.center.dot(self.axis.perp());
        Band { normal: self.axis.perp(), low: middle - self.half.y, high: middle + self.half.y }
    }
}

/// The points whose offset along `normal` is from `low` to `high`.
#[derive(Clone, Copy, Default)]
struct Band {
    normal: DVec2,
    low: f64,
    high: f64,
}

impl Band {
    /// With a margin, so that what an item's own band admits never depends on the bands above it.
    fn holding(self, Slant { center, axis, half }: Slant) -> Self {
        let reach = half.dot(dvec2(axis.dot(self.normal), axis.cross(self.normal)).abs()) * (1.0 + 1e-6);
        let middle = center.dot(self.normal);
        Self { low: min(self.low, middle - reach), high: max(self.high, middle + reach), ..self }
    }
}

/// The direction that suits all these best. Angles are doubled to add them, so that opposites agree.
fn common_axis(slants: impl Iterator<Item = Slant>) -> DVec2 {
    let sum = slants.fold(DVec2::ZERO, |sum, Slant { axis: DVec2 { x, y }, half, .. }| {
        sum + dvec2(x * x - y * y, 2.0 * x * y) * half.x
    });
    let halved =
        if sum.x < 0.0 { dvec2(sum.y, sum.length() - sum.x) } else { dvec2(sum.length() + sum.x, sum.y) };
    if halved == DVec2::ZERO { dvec2(1.0, 0.0) } else { halved.normalize_or_zero() }
}

/// Both lists are only as long as they must be, so a tree with no slanted item pays nothing.
#[derive(Clone, Default)]
pub(super) struct Slants {
    by_item: Vec<Option<Slant>>,
    /// By node and lane.
    bands: Vec<[Band; 4]>,
}

impl Slants {
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.bands.is_empty()
    }

    pub fn get(&self, item: u32) -> Option<Slant> {
        *self.by_item.get(item as usize)?
    }

    pub fn set(&mut self, item: u32, slant: Option<Slant>) {
        if slant.is_some() && item as usize >= self.by_item.len() {
            self.by_item.resize(item as usize + 1, None);
        }
        if let Some(entry) = self.by_item.get_mut(item as usize) {
            *entry = slant;
        }
    }

    /// Gives a lane a band round these items, if they are slanted.
    pub fn enclose(&mut self, node: usize, lane: usize, items: impl Iterator<Item = u32> + Clone) {
        let slants = items.map_while(|item| self.get(item));
        let Some(first) = slants.clone().next() else { return };
        let band = if slants.clone().nth(1).is_none() {
            first.band()
        } else {
            let normal = common_axis(slants.clone()).perp();
            slants.fold(Band { normal, low: f64::INFINITY, high: f64::NEG_INFINITY }, Band::holding)
        };
        self.bands.resize(max(self.bands.len(), node + 1), Default::default());
        self.bands[node][lane] = band;
    }

    /// How much [`widen`](Self::widen) would add to a band.
    pub fn growth(&self, node: usize, lane: usize, slant: Slant) -> f32 {
        let (before, after) = (self.bands[node][lane], self.bands[node][lane].holding(slant));
        ((after.high - after.low) - (before.high - before.low)) as f32
    }

    pub fn widen(&mut self, node: usize, lane: usize, slant: Slant) {
        self.bands[node][lane] = self.bands[node][lane].holding(slant);
    }

    /// If these items are slanted, their common axis and the measure in which they differ most. Their
    /// places along the axis count only as far as they are clear of each other.
    pub fn split_for(&self, items: impl Iterator<Item = u32> + Clone) -> Option<(DVec2, usize)> {
        let slants = items.map_while(|item| self.get(item));
        let length = 2.0 * slants.clone().map(|slant| slant.half.x).reduce(max)?;
        let common = common_axis(slants.clone());
        let ranges = slants.fold([(f64::INFINITY, f64::NEG_INFINITY); 3], |ranges, slant| {
            let values = slant.measures(common);
            [0, 1, 2].map(|at| (min(ranges[at].0, values[at]), max(ranges[at].1, values[at])))
        });
        let [offset, tilt, along] = ranges.map(|(low, high)| high - low);
        Some((common, if along - length > max(offset, tilt) { 2 } else { usize::from(tilt > offset) }))
    }

    pub fn key(&self, item: u32, (common, measure): (DVec2, usize)) -> f64 {
        self.get(item).map_or(0.0, |slant| slant.measures(common)[measure])
    }

    /// The lanes of a node whose bands a path reaches within its `limit`.
    #[inline]
    pub fn lanes_reached(&self, node: usize, path: &Path, limit: f64) -> u32 {
        let Some(bands) = self.bands.get(node) else { return 0 };
        bands.iter().rev().fold(0, |lanes, band| {
            let (start, reach) = (path.center.dot(band.normal), path.half.dot(band.normal.abs()));
            let end = start + path.delta.dot(band.normal) * limit;
            lanes << 1
                | u32::from((min(start, end) - reach <= band.high) & (max(start, end) + reach >= band.low))
        })
    }
}
