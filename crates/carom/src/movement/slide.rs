//! Move and slide: one move, worked out sweep by sweep without changing the world.

use smallvec::SmallVec;

use super::options::{Hits, Response};
use crate::body::{Partitions, Slot};
use crate::broad_phase::Query;
use crate::collision::{CastHit, QueryFilter, ShapeCaster, sort_distinct};
use crate::geometry::DVec2;
use crate::geometry::sweep::{heads_into, sweep};
use crate::geometry::tolerance::{LEAST_PROGRESS, SLOPE_NOISE_ULPS};
use crate::util::{max, min, ulp};
use crate::{Hit, LIMIT, Vec2};

/// After this many hits, the rest of a move is dropped.
pub(crate) const MAX_SWEEPS: usize = 32;

/// The corners of the path that a body took, for the sensors that it may have crossed.
pub(crate) type Waypoints = SmallVec<[DVec2; 8]>;

pub(crate) struct MoveSolver<'t, 'w> {
    pub caster: &'t ShapeCaster<'w>,
    pub start: Vec2,
    pub at: DVec2,
    /// The share of the move that is still to go.
    pub left: f64,
    pub out_of_range: bool,
    /// Where to report hits, if anywhere.
    pub hits: Option<&'t mut Hits>,
    /// Where to note the path, if anywhere.
    pub waypoints: Option<&'t mut Waypoints>,
    /// The layers that are passed through and reported, if any body may be.
    pub crossing: Option<u32>,
    /// In order, the bodies that have a response of their own.
    pub responses: &'t [(Slot, Response)],
    /// The normal of the surface before the last, if the body has not left it.
    cornered_by: Option<DVec2>,
    pub last_normal: Option<DVec2>,
    met_slope: bool,
}

impl<'t, 'w> MoveSolver<'t, 'w> {
    #[inline(always)]
    pub fn new(caster: &'t ShapeCaster<'w>, start: Vec2) -> Self {
        Self {
            caster,
            start,
            at: start.precise(),
            left: 1.0,
            out_of_range: false,
            hits: None,
            waypoints: None,
            crossing: None,
            responses: &[],
            cornered_by: None,
            last_normal: None,
            met_slope: false,
        }
    }

    /// Moves straight to a place that is known to be reachable.
    pub fn advance_to(&mut self, end: DVec2) {
        if self.crossing.is_some() {
            self.report_crossings(end - self.at, 0.0);
        }
        (self.cornered_by, self.last_normal) = (None, None);
        self.jump_to(end);
    }

    fn jump_to(&mut self, end: DVec2) {
        if let Some(waypoints) = &mut self.waypoints
            && end != self.at
        {
            waypoints.push(end);
        }
        self.at = end;
    }

    /// Moves up to a surface that a cast by `delta` found.
    pub fn advance_to_hit(&mut self, delta: DVec2, blocked: &CastHit) {
        self.met_slope |= blocked.hit.normal.x != 0.0 && blocked.hit.normal.y != 0.0;
        self.advance_to(self.caster.stop(self.at, delta, &blocked.hit));
    }

    /// Moves by `delta`, which uses up all that is left of the move, or until something is hit.
    pub fn sweep_once(&mut self, delta: DVec2) -> Option<CastHit<'w>> {
        if delta == DVec2::ZERO {
            return None;
        }
        let allowed = share_in_range(self.at, delta);
        let delta = delta * allowed;
        let blocked = self.caster.cast(self.at, delta);
        let time = blocked.as_ref().map_or(1.0, |blocked| blocked.hit.fraction);
        if self.crossing.is_some() {
            self.report_crossings(delta * time, self.left * time);
        }
        self.left *= 1.0 - time * allowed;
        let Some(blocked) = blocked else {
            self.out_of_range = allowed < 1.0;
            self.jump_to(self.at + delta);
            return None;
        };
        let normal = blocked.hit.normal;
        self.cornered_by =
            self.last_normal.replace(normal).filter(|_| time * delta.max_norm() <= self.caster.slop);
        self.met_slope |= normal.x != 0.0 && normal.y != 0.0;
        self.jump_to(self.caster.stop(self.at, delta, &blocked.hit));
        Some(blocked)
    }

    /// Whether the body touches two surfaces, and `next` would only lead back into the first.
    /// Trying it would shiver between them.
    #[inline(always)]
    pub fn is_cornered(&self, next: DVec2) -> bool {
        self.cornered_by.is_some_and(|normal| heads_into(next, normal))
    }

    pub fn report(&mut self, blocked: &CastHit) {
        let (body, normal) = (blocked.part.body(), blocked.hit.normal.rounded());
        if let Some(hits) = &mut self.hits
            && (self.cornered_by.is_none()
                || !hits.iter().any(|hit| hit.body == body && hit.normal == normal))
        {
            hits.push(self.caster.hit(self.at, blocked, 1.0 - self.left));
        }
    }

    #[inline(never)]
    fn report_crossings(&mut self, delta: DVec2, share: f64) {
        let (Some(layers), Some(hits)) = (self.crossing, &mut self.hits) else { return };
        let (caster, earlier) = (self.caster, hits.len());
        let shape = caster.shape_at(self.at);
        let filter =
            QueryFilter { mask: u32::MAX, partitions: Partitions::SOLID, one_way: true, ..caster.filter };
        caster.view.query(&Query::sweep(&shape.bounds(), delta), &filter, |part, _| {
            let crosses = match response_to(self.responses, part.slot) {
                Some(response) if !response.blocks() => response == Response::Cross,
                _ => part.data.layers & layers != 0,
            };
            let same = |hit: &Hit| hit.body == part.body() && hit.cell == part.cell();
            if crosses
                && let Some(hit) = sweep(&shape, delta, &part.shape, caster.slop)
                && !hits[..earlier].iter().any(same)
            {
                let fraction = 1.0 - self.left + share * hit.fraction;
                hits.push(Hit {
                    blocked: false,
                    ..caster.hit(self.at + delta * hit.fraction, &CastHit { hit, part: *part }, fraction)
                });
            }
        });
        let distinct = sort_distinct(&mut hits[earlier..]);
        hits.truncate(earlier + distinct);
    }

    pub fn slide(&mut self, delta: DVec2) {
        self.travel(delta, Response::Slide);
    }

    /// Moves by `delta`, giving each hit its body's own response, or else the `usual` one.
    pub fn travel(&mut self, mut delta: DVec2, usual: Response) {
        let (mut next, mut slid_on) = (delta, None);
        for _ in 0..MAX_SWEEPS {
            let Some(blocked) = self.sweep_once(next) else { return };
            self.report(&blocked);
            let normal = blocked.hit.normal;
            match response_to(self.responses, blocked.part.slot).unwrap_or(usual) {
                Response::Stop => return,
                Response::Bounce => {
                    delta = slid_on.take().map_or(delta, |surface| delta.along_surface(surface));
                    delta -= normal * (2.0 * delta.dot(normal));
                    next = delta * self.left;
                }
                _ => {
                    // Projecting the request, not the last leg, keeps a corner from turning the body back.
                    (next, slid_on) = ((delta * self.left).along_surface(normal), Some(normal));
                    if self.is_cornered(next) {
                        return;
                    }
                }
            }
        }
    }

    /// Gains `distance` along `normal`, by sliding if it must. Returns how much it could not gain.
    pub fn squeeze(&mut self, normal: DVec2, distance: f64) -> f64 {
        let goal = self.at.dot(normal) + distance;
        let mut direction = normal;
        for _ in 0..4 {
            let Some(blocked) =
                self.sweep_once(direction * ((goal - self.at.dot(normal)) / direction.dot(normal)))
            else {
                break;
            };
            direction = normal.along_surface(blocked.hit.normal);
            if direction.length() < LEAST_PROGRESS || self.is_cornered(direction) {
                break;
            }
        }
        goal - self.at.dot(normal)
    }

    /// The position to store.
    pub fn finish(&self) -> Vec2 {
        // No f32 position is exactly on a slope, and trying for one every step would be a tremble.
        let noise = SLOPE_NOISE_ULPS * ulp(self.at.max_norm());
        if self.met_slope && (self.at - self.start.precise()).max_norm() <= noise {
            return self.start;
        }
        let limit = DVec2::splat(LIMIT.into());
        self.caster.settle(self.start, self.at.max(-limit).min(limit))
    }
}

/// The share of a move that keeps a centre within the world's range.
#[inline(always)]
pub(crate) fn share_in_range(from: DVec2, delta: DVec2) -> f64 {
    let limit = f64::from(LIMIT);
    if (from + delta).max_norm() <= limit {
        return 1.0;
    }
    let share =
        |from: f64, delta: f64| if delta == 0.0 { 1.0 } else { (limit.copysign(delta) - from) / delta };
    max(min(min(share(from.x, delta.x), share(from.y, delta.y)), 1.0), 0.0)
}

pub(crate) fn response_to(responses: &[(Slot, Response)], slot: Slot) -> Option<Response> {
    responses.binary_search_by_key(&slot, |entry| entry.0).ok().map(|place| responses[place].1)
}
