//! Hits and contact events, and choosing the earliest hit.

use super::part::{PartOrder, PartRef};
use crate::body::Slot;
use crate::geometry::DVec2;
use crate::geometry::sweep::SweepHit;
use crate::util::sort;
use crate::{BodyId, Event, Side, Up, Vec2};

/// Where a move, a sweep or a ray met a body.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// The body that was hit.
    pub body: BodyId,
    /// That body's tag.
    pub tag: u64,
    /// The cell that was hit, if the body is a tile grid.
    pub cell: Option<[i32; 2]>,
    /// The share of the move or ray that had been used, from 0 to 1.
    pub fraction: f32,
    /// The middle of the contact, on the surface that was hit.
    pub point: Vec2,
    /// The unit vector that points out of the surface that was hit.
    pub normal: Vec2,
    /// The moving body's own side that made contact.
    pub side: Side,
    /// Where the moving body's centre was. For a ray, this is `point`.
    pub position: Vec2,
    /// False if the move [crossed](crate::Response::Cross) the body and went on.
    pub blocked: bool,
}

impl Hit {
    #[inline(always)]
    pub(crate) fn new(
        part: &PartRef,
        fraction: f64,
        [position, point]: [DVec2; 2],
        normal: DVec2,
        side: Side,
    ) -> Self {
        let (point, normal) = (point.rounded(), normal.rounded());
        Self {
            body: part.body(),
            tag: part.data.tag,
            cell: part.cell(),
            fraction: fraction as f32,
            point,
            normal,
            side,
            position: position.rounded(),
            blocked: true,
        }
    }
}

/// Keeps the first hit on each body or cell, and sorts them by distance and then by handle.
pub(crate) fn sort_distinct(hits: &mut [Hit]) -> usize {
    let normal = |hit: &Hit| {
        (hit.normal.x.to_bits(), hit.normal.y.to_bits(), hit.point.x.to_bits(), hit.point.y.to_bits())
    };
    sort::by_key(hits, |hit| (hit.body, hit.cell, hit.fraction.to_bits(), normal(hit)));
    let mut kept = 0;
    for index in 0..hits.len() {
        if kept == 0 || (hits[kept - 1].body, hits[kept - 1].cell) != (hits[index].body, hits[index].cell) {
            hits[kept] = hits[index];
            kept += 1;
        }
    }
    sort::by_key(&mut hits[..kept], |hit| (hit.fraction.to_bits(), hit.body, hit.cell));
    kept
}

pub(crate) fn contact_event(part: &PartRef, other: &PartRef, normal: DVec2, speed: f64, up: Up) -> Event {
    Event::Contact {
        body: part.body(),
        other: other.body(),
        body_tag: part.data.tag,
        other_tag: other.data.tag,
        cell: other.cell(),
        point: part.shape.contact_point(&other.shape, normal).rounded(),
        normal: normal.rounded(),
        side: Side::from_normal(normal.rounded(), up),
        speed: speed as f32,
    }
}

/// Keeps the earliest of the hits that it is offered. Ties go by the order of the parts.
pub(crate) struct FirstHit<T> {
    to_beat: (f64, PartOrder),
    pub found: Option<T>,
}

impl<T> FirstHit<T> {
    pub const NONE: Self = Self { to_beat: (f64::INFINITY, (Slot::NONE, [0; 2], 0)), found: None };

    /// Asks `accept` only about a hit that would be the earliest. Returns whether it now is.
    #[inline(always)]
    pub fn offer(&mut self, hit: &SweepHit, part: &PartRef, accept: impl FnOnce() -> Option<T>) -> bool {
        if (hit.priority, part.order()) < self.to_beat
            && let Some(found) = accept()
        {
            (self.to_beat, self.found) = ((hit.priority, part.order()), Some(found));
            return true;
        }
        false
    }
}
