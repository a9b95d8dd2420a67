//! Steps, for walkers of any shape.
//!
//! A box gets onto a step at once, since its whole underside is level. Any other shape goes over the
//! step's edge bit by bit, and touches it meanwhile at an angle too steep for a floor. It is *perched*
//! there: the edge of a step that is low enough counts as a floor, whatever the angle.

use super::slide::MoveSolver;
use crate::collision::{CastHit, PartRef, ShapeCaster, Slopes};
use crate::geometry::tolerance::{CONTACT_SLOPS, FLAT, NEAR_SLOPS, NUDGE_SLOPS, SLOPE_MARGIN};
use crate::geometry::{Aabb, Convex, DVec2};
use crate::util::{clamp, max, min, sqrt};
use crate::{LIMIT, Side};

/// What a walker can stand on.
#[derive(Clone, Copy)]
pub(super) struct Footing<'c, 'w> {
    pub caster: &'c ShapeCaster<'w>,
    pub slopes: Slopes,
    pub step_height: f64,
}

impl<'w> Footing<'_, 'w> {
    #[inline]
    fn can_perch(&self) -> bool {
        self.step_height > 0.0 && !matches!(self.caster.shape_at(DVec2::ZERO), Convex::Box(_))
    }

    /// The floor, or the edge of a step, that is within `reach` below.
    pub fn below(&self, at: DVec2, reach: f64) -> Option<CastHit<'w>> {
        let fall = self.slopes.up * -reach;
        self.caster.cast(at, fall).filter(|CastHit { hit, part }| {
            let end = at + fall * hit.fraction;
            self.slopes.side(hit.normal) == Side::Bottom || self.is_edge(end, part, hit.normal, end)
        })
    }

    /// The edge that a walker at `at` is perched on, if any.
    #[inline]
    pub fn perch(&self, at: DVec2) -> Option<PartRef<'w>> {
        if self.can_perch() { self.find_perch(at) } else { None }
    }

    #[inline(never)]
    fn find_perch(&self, at: DVec2) -> Option<PartRef<'w>> {
        let mut found: Option<PartRef> = None;
        self.caster.near(at, self.caster.slop, &mut |part, apart| {
            if self.slopes.side(apart.normal) != Side::Bottom
                && (apart.distance >= -CONTACT_SLOPS * self.caster.slop)
                && found.is_none_or(|best| part.order() < best.order())
                && self.is_edge(at, part, apart.normal, at)
            {
                found = Some(*part);
            }
        });
        found
    }

    /// Whether a walker at `at` touches the edge of a floor that is at most a step above the ground in
    /// front of it, or above the walker's feet at `from`.
    fn is_edge(&self, at: DVec2, part: &PartRef, normal: DVec2, from: DVec2) -> bool {
        let (caster, up) = (self.caster, self.slopes.up);
        if !self.can_perch() || normal.dot(up) <= FLAT {
            return false;
        }
        let edge = caster.shape_at(at).contact_point(&part.shape, normal);
        // A speck of a box finds out what a box would stand on.
        let (size, margin) = (CONTACT_SLOPS * caster.slop, NEAR_SLOPS * caster.slop);
        let mut probe = ShapeCaster::new(
            caster.view,
            caster.filter,
            Convex::Box(Aabb::around(DVec2::ZERO, DVec2::splat(size))),
            edge,
        );
        probe.passed = caster.passed;
        let finds_floor = |point: DVec2, depth: f64| {
            let below = probe.cast(point + up * (size + margin), up * -(depth + margin));
            below.is_some_and(|it| !it.hit.began_inside && self.slopes.side(it.hit.normal) == Side::Bottom)
        };
        let most = self.step_height + caster.slop;
        finds_floor(edge, margin)
            && (edge.dot(up) + caster.shape_at(from).reach(-up) <= most
                || finds_floor(
                    edge + self.slopes.right() * (size + caster.slop).copysign(self.slopes.across(normal)),
                    most + self.slopes.rise_over(size),
                ))
    }

    /// Up, over the edge that `blocked` is at, and down, if all three are free and end higher.
    pub fn step_up(&self, solver: &mut MoveSolver, blocked: &CastHit, run: f64) -> bool {
        // A slanted foot that only just clears the edge needs room to get over it.
        let higher = self.step_height + self.caster.view.config.pixel;
        (self.step_height > 0.0 && self.step_over(solver, blocked, run, self.step_height))
            || (self.can_perch() && self.step_over(solver, blocked, run, higher))
    }

    fn step_over(&self, solver: &mut MoveSolver, blocked: &CastHit, run: f64, height: f64) -> bool {
        let (caster, up) = (self.caster, self.slopes.up);
        let raised = height * caster.cast(solver.at, up * height).map_or(1.0, |above| above.hit.fraction);
        let (top, nudge) = (solver.at + up * raised, NUDGE_SLOPS * caster.slop);
        let (right, mut ahead) = (self.slopes.right(), nudge.copysign(run));
        if caster.cast(top, right * ahead).is_some() {
            return false;
        }
        let mut least_gain = caster.slop;
        if self.can_perch() {
            let most = max(run.abs() * solver.left, nudge);
            let far = clamp(self.overhang(solver.at, blocked, run) + nudge, nudge, most).copysign(run);
            let free = caster.cast(top, right * far).map_or(1.0, |wall| wall.hit.fraction);
            (ahead, least_gain) = (max(far.abs() * free, nudge).copysign(run), 0.0);
        }
        let over = top + right * ahead;
        let Some(floor) = caster.cast(over, up * -raised) else { return false };
        let (end, normal) = (over - up * (raised * floor.hit.fraction), floor.hit.normal);
        // Far enough under a round foot any edge is level, however high it is, so the angle is no test.
        let holds = match self.can_perch() {
            true => self.is_edge(end, &floor.part, normal, solver.at),
            false => self.slopes.side(normal) == Side::Bottom,
        };
        let gain = raised * (1.0 - floor.hit.fraction);
        let most_gain = self.step_height + caster.slop + self.slopes.rise_over(nudge);
        if !holds || gain <= least_gain || gain > most_gain || over.max_norm() > f64::from(LIMIT) {
            return false;
        }
        solver.advance_to(top);
        solver.advance_to(over);
        solver.advance_to_hit(up * -raised, &floor);
        solver.left = max(solver.left - ahead / run, 0.0);
        true
    }

    /// How far the walker must go on before what it has hit is under a part of it that is level enough.
    fn overhang(&self, at: DVec2, blocked: &CastHit, run: f64) -> f64 {
        let shape = self.caster.shape_at(at);
        let edge = shape.contact_point(&blocked.part.shape, blocked.hit.normal);
        let level = min(self.slopes.least_floor + 2.0 * SLOPE_MARGIN, 1.0);
        let outward = self.slopes.right() * sqrt(1.0 - level * level).copysign(run) - self.slopes.up * level;
        let sole = Convex::point(edge).contact_point(&shape, outward);
        self.slopes.across(edge - sole) * run.signum()
    }
}
