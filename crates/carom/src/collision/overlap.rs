//! Questions about what is at a place.

use alloc::vec::Vec;
use core::ops::ControlFlow;

use super::filter::Filter;
use super::part::PartRef;
use crate::broad_phase::Query;
use crate::error::check;
use crate::geometry::Convex;
use crate::geometry::separation::{Separation, separation};
use crate::util::{max, min, sort};
use crate::{BodyId, Result, Shape, Vec2, World};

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

impl World {
    /// Fills `found` with the bodies that [overlap](crate::overlaps) a shape, in handle order.
    ///
    /// Like every query, it is right at any moment, also between two moves. Reuse `found`, and it
    /// does not allocate.
    pub fn overlapping(
        &self,
        shape: impl Into<Shape>,
        filter: Filter,
        found: &mut Vec<BodyId>,
    ) -> Result<()> {
        let shape = shape.into().validate()?;
        self.collect_bodies(&Convex::of(&shape), &filter, |distance| distance < 0.0, found);
        Ok(())
    }

    /// Fills `found` with the bodies that [contain](crate::contains) a point, in handle order.
    pub fn at_point(&self, point: impl Into<Vec2>, filter: Filter, found: &mut Vec<BodyId>) -> Result<()> {
        let point = Convex::point(check::vector(point.into(), "point")?.precise());
        self.collect_bodies(&point, &filter, |distance| distance <= 0.0, found);
        Ok(())
    }

    /// Whether any body [overlaps](crate::overlaps) a shape.
    pub fn overlaps_any(&self, shape: impl Into<Shape>, filter: Filter) -> Result<bool> {
        let shape = shape.into().validate()?;
        let mut any = false;
        self.measure_within(&Convex::of(&shape), 0.0, &filter, |_, apart| {
            any |= apart.distance < 0.0;
            if any { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        Ok(any)
    }

    /// The body that is nearest to a point, if one is within `range`.
    pub fn nearest(&self, point: impl Into<Vec2>, range: f32, filter: Filter) -> Result<Option<Nearest>> {
        let point = check::vector(point.into(), "point")?.precise();
        let range = f64::from(check::non_negative(range, "range")?);
        // Looking near first keeps a long range cheap when the answer is close by.
        let mut reach = f64::from(self.config.length_unit);
        loop {
            reach = min(reach, range);
            let mut best: Option<(f64, PartRef, Separation)> = None;
            self.measure_within(&Convex::point(point), reach, &filter, |part, apart| {
                let distance = max(apart.distance, 0.0);
                if best.is_none_or(|(least, other, _)| (distance, part.order()) < (least, other.order())) {
                    best = Some((distance, *part, apart));
                }
                ControlFlow::Continue(())
            });
            if best.is_some() || reach == range {
                return Ok(best.map(|(distance, part, apart)| Nearest {
                    body: part.body(),
                    tag: part.data.tag,
                    point: (point - apart.normal * distance).rounded(),
                    distance: distance as f32,
                }));
            }
            reach *= 3.0;
        }
    }

    fn collect_bodies(
        &self,
        shape: &Convex,
        filter: &Filter,
        counts: impl Fn(f64) -> bool,
        found: &mut Vec<BodyId>,
    ) {
        found.clear();
        self.measure_within(shape, 0.0, filter, |part, apart| {
            if counts(apart.distance) && found.last() != Some(&part.body()) {
                found.push(part.body());
            }
            ControlFlow::Continue(())
        });
        sort::ascending(found);
    }

    /// Visits the parts within `reach` of a shape. Those of one body come together.
    fn measure_within<'w>(
        &'w self,
        shape: &Convex,
        reach: f64,
        filter: &Filter,
        mut visit: impl FnMut(&PartRef<'w>, Separation) -> ControlFlow<()>,
    ) {
        let query = Query::Region(shape.bounds().expanded(reach));
        self.view().query(&query, &self.filter(filter), |part, limit| {
            let apart = separation(shape, &part.shape);
            if apart.distance <= reach && visit(part, apart).is_break() {
                *limit = -1.0;
            }
        });
    }
}
