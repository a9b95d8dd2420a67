//! Overlap and distance queries: what is at a place, or near it.

use alloc::vec::Vec;

use super::filter::QueryFilter;
use super::part::PartRef;
use super::view::QueryView;
use crate::broad_phase::Query;
use crate::geometry::separation::{Separation, separation};
use crate::geometry::{Aabb, Convex, DVec2};
use crate::util::{max, min, sort};
use crate::{BodyId, Capsule, Circle, Shape, Vec2};

/// The body that is nearest to a point.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Nearest {
    /// The body.
    pub body: BodyId,
    /// Its tag.
    pub tag: u64,
    /// Its nearest point.
    pub point: Vec2,
    /// How far away that is: zero from inside.
    pub distance: f32,
}

/// One convex part of a body or of a tile, where it is now.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Part {
    /// The body that it belongs to.
    pub body: BodyId,
    /// That body's tag.
    pub tag: u64,
    /// Its cell, if the body is a tile grid.
    pub cell: Option<[i32; 2]>,
    /// Its shape.
    pub shape: Shape,
    /// Whether it is solid only from above.
    pub one_way: bool,
    /// Its place among the parts of its body or tile.
    index: u32,
}

/// The bodies that a filter picks out of a view.
pub(crate) struct Selection<'w> {
    pub view: QueryView<'w>,
    pub filter: QueryFilter,
}

impl<'w> Selection<'w> {
    /// Fills `found`, in handle order, with the bodies whose signed distance from a shape `counts`.
    pub fn collect(&self, shape: &Convex, counts: impl Fn(f64) -> bool, found: &mut Vec<BodyId>) {
        found.clear();
        self.near(shape, 0.0, |part, apart, _| {
            if counts(apart.distance) && found.last() != Some(&part.body()) {
                found.push(part.body());
            }
        });
        sort::ascending(found);
    }

    pub fn any(&self, shape: &Convex) -> bool {
        let mut any = false;
        self.near(shape, 0.0, |_, apart, limit| {
            if apart.distance < 0.0 {
                (any, *limit) = (true, -1.0);
            }
        });
        any
    }

    pub fn nearest(&self, point: DVec2, range: f64) -> Option<Nearest> {
        // Looking near first keeps a long range cheap when the answer is close by.
        let mut reach = f64::from(self.view.config.length_unit);
        loop {
            reach = min(reach, range);
            let mut best: Option<(f64, PartRef, Separation)> = None;
            self.near(&Convex::point(point), reach, |part, apart, _| {
                let distance = max(apart.distance, 0.0);
                if best.is_none_or(|(least, other, _)| (distance, part.order()) < (least, other.order())) {
                    best = Some((distance, *part, apart));
                }
            });
            if best.is_some() || reach == range {
                return best.map(|(distance, part, apart)| Nearest {
                    body: part.body(),
                    tag: part.data.tag,
                    point: (point - apart.normal * distance).rounded(),
                    distance: distance as f32,
                });
            }
            reach *= 3.0;
        }
    }

    pub fn parts(&self, area: &Aabb, parts: &mut Vec<Part>) {
        parts.clear();
        self.view.query(&Query::Boxes(*area), &self.filter, |part, _| {
            if part.shape.bounds().touches(area) {
                let shape = match part.shape {
                    Convex::Box(bounds) => bounds.rounded().into(),
                    Convex::Ball { center, radius: 0.0 } => center.rounded().into(),
                    Convex::Ball { center, radius } => Circle::new(center.rounded(), radius as f32).into(),
                    Convex::Pill { core: Aabb { min, max }, radius, reversed } => {
                        let (a, b) = if reversed { (max, min) } else { (min, max) };
                        Capsule::new(a.rounded(), b.rounded(), radius).into()
                    }
                    Convex::Hull { shape, offset, .. } => {
                        shape.map_points(|point| (point.precise() + offset).rounded())
                    }
                };
                let (body, tag, cell) = (part.body(), part.data.tag, part.cell());
                parts.push(Part { body, tag, cell, shape, one_way: part.is_one_way(), index: part.index });
            }
        });
        sort::by_key(parts, |part| (part.body, part.cell, part.index));
    }

    /// Visits the parts within `reach` of a shape. Those of one body come together.
    fn near(&self, shape: &Convex, reach: f64, mut visit: impl FnMut(&PartRef<'w>, Separation, &mut f64)) {
        self.view.query(&Query::Region(shape.bounds().expanded(reach)), &self.filter, |part, limit| {
            let apart = separation(shape, &part.shape);
            if apart.distance <= reach {
                visit(part, apart, limit);
            }
        });
    }
}
