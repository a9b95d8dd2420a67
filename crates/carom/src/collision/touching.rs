//! Contact flags: the floor, ceiling and walls that a body touches. They are measured from where it is,
//! and not remembered from how it got there, so they cannot go stale or flicker.

use super::filter::QueryFilter;
use super::part::{PartOrder, PartRef};
use super::shape_cast::{CastHit, ShapeCaster};
use crate::body::Flags;
use crate::geometry::sweep::heads_into;
use crate::geometry::tolerance::{CONTACT_SLOPS, NEAR_SLOPS, ONE_WAY_FACING};
use crate::geometry::{Convex, DVec2};
use crate::util::sqrt;
use crate::{BodyId, BodyKind, Side, Up, Vec2};

/// What a body touches on each of its sides.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Touching {
    /// What it stands on.
    pub floor: Option<Surface>,
    /// What its head is against.
    pub ceiling: Option<Surface>,
    /// The wall or steep slope on its left.
    pub left: Option<Surface>,
    /// The wall or steep slope on its right.
    pub right: Option<Surface>,
}

/// A surface that a body touches.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Surface {
    /// The body that it belongs to.
    pub body: BodyId,
    /// That body's tag.
    pub tag: u64,
    /// The cell, if the body is a tile grid. Of several, the one that it touches most widely.
    pub cell: Option<[i32; 2]>,
    /// That body's kind.
    pub kind: BodyKind,
    /// The unit vector that points out of it.
    pub normal: Vec2,
    /// Its friction: 1 for ordinary ground.
    pub friction: f32,
    /// The velocity here of the mover, dynamic body or [carrier](crate::Body::carries_riders) that it belongs to.
    pub velocity: Vec2,
    /// The velocity of its conveyor belt, on top of `velocity`.
    pub conveyor: Vec2,
    /// Whether it is solid only from above. A floor is, only if all that is underfoot is.
    pub one_way: bool,
}

impl Touching {
    /// The surface on one side.
    #[inline]
    pub fn on(&self, side: Side) -> Option<Surface> {
        match side {
            Side::Top => self.ceiling,
            Side::Bottom => self.floor,
            Side::Left => self.left,
            Side::Right => self.right,
        }
    }

    /// Cheaper than storing a whole new one.
    #[inline(always)]
    pub(crate) fn clear(&mut self) {
        (self.floor, self.ceiling, self.left, self.right) = (None, None, None, None);
    }

    #[inline(always)]
    pub(crate) fn side_mut(&mut self, side: Side) -> &mut Option<Surface> {
        match side {
            Side::Top => &mut self.ceiling,
            Side::Bottom => &mut self.floor,
            Side::Left => &mut self.left,
            Side::Right => &mut self.right,
        }
    }
}

/// Tells floors and ceilings from walls.
#[derive(Clone, Copy)]
pub(crate) struct Slopes {
    pub up: DVec2,
    /// The least "up" in the normal of a floor.
    pub least_floor: f64,
}

impl Slopes {
    #[inline(always)]
    pub fn side(&self, normal: DVec2) -> Side {
        match normal.dot(self.up) {
            up if up >= self.least_floor => Side::Bottom,
            up if up <= -self.least_floor => Side::Top,
            _ if self.across(normal) > 0.0 => Side::Left,
            _ => Side::Right,
        }
    }

    #[inline(always)]
    pub fn right(&self) -> DVec2 {
        self.up.perp().abs()
    }

    /// Down, up, left and right.
    #[inline(always)]
    fn ways(&self) -> [DVec2; 4] {
        [-self.up, self.up, -self.right(), self.right()]
    }

    /// The rightward part of a vector.
    #[inline(always)]
    pub fn across(&self, vector: DVec2) -> f64 {
        if self.up.x == 0.0 { vector.x } else { vector.y }
    }

    /// How far the steepest floor climbs over a horizontal distance.
    pub fn rise_over(&self, run: f64) -> f64 {
        run.abs() * sqrt(1.0 - self.least_floor * self.least_floor) / self.least_floor
    }
}

/// Fills in `touching`, which has nothing in it.
pub(crate) fn feel(caster: &ShapeCaster, at: DVec2, slopes: Slopes, touching: &mut Touching) {
    // The widest contact so far on each side.
    let mut widest = [None::<(f64, PartOrder)>; 4];
    let (mut needs_casts, mut ways) = (false, slopes.ways().map(|way| (way, false)));
    let (shape, bounds) = (caster.shape_at(at), caster.bounds_at(at));
    caster.near(at, NEAR_SLOPS * caster.slop, &mut |part, apart| {
        // Distance is convex along a line, so a cast that sets off away from a part never meets it.
        ways.iter_mut().for_each(|(way, may_hit)| *may_hit |= heads_into(*way, apart.normal));
        if apart.distance > caster.slop {
            return;
        }
        let (Convex::Box(_), Convex::Box(other), false) = (shape, part.shape, part.is_one_way()) else {
            needs_casts = true;
            return;
        };
        if apart.distance < -caster.slop && caster.is_passing_through(&shape, part) {
            return;
        }
        let shared = (bounds.max.min(other.max) - bounds.min.max(other.min)).dot(apart.normal.perp().abs());
        let across = (bounds.max - other.min).min(other.max - bounds.min).dot(apart.normal.perp().abs());
        if across > caster.slop && (apart.normal.x == 0.0 || apart.normal.y == 0.0) {
            let side = slopes.side(apart.normal);
            if widest[side as usize].is_none_or(|(width, order)| (shared, order) > (width, part.order())) {
                widest[side as usize] = Some((shared, part.order()));
                *touching.side_mut(side) = Some(Surface::new(part, at, apart.normal, caster.up()));
            }
        }
    });
    if needs_casts {
        feel_around(caster, at, slopes, &ways, touching);
    }
}

/// Slopes and curves need short sweeps, which know a true face from one hidden in a seam.
#[inline(never)]
fn feel_around(
    caster: &ShapeCaster,
    at: DVec2,
    slopes: Slopes,
    ways: &[(DVec2, bool)],
    touching: &mut Touching,
) {
    for &(direction, _) in ways.iter().filter(|way| way.1) {
        if let Some(CastHit { hit, part }) = caster.cast(at, direction * (CONTACT_SLOPS * caster.slop)) {
            touching
                .side_mut(slopes.side(hit.normal))
                .get_or_insert_with(|| Surface::new(&part, at, hit.normal, caster.up()));
        }
    }
    if touching.floor.is_some_and(|floor| floor.one_way) {
        let solid_only = QueryFilter { one_way: false, ..caster.filter };
        let below = caster.with_filter(solid_only, at).cast(at, slopes.up * (-CONTACT_SLOPS * caster.slop));
        if let Some(CastHit { hit, part }) =
            below.filter(|below| slopes.side(below.hit.normal) == Side::Bottom)
        {
            touching.floor = Some(Surface::new(&part, at, hit.normal, caster.up()));
        }
    }
    // Wedged between two steep slopes, a body is held up as surely as by a floor.
    if let (None, Some(left), Some(right)) = (touching.floor, touching.left, touching.right)
        && (left.normal + right.normal).precise().dot(slopes.up) > ONE_WAY_FACING
    {
        let level = |surface: Surface| surface.normal.precise().dot(slopes.up);
        let holder = if level(left) > level(right) { left } else { right };
        touching.floor = Some(Surface { normal: slopes.up.rounded(), ..holder });
    }
}

impl Surface {
    /// The face of `part` with this normal, for a body at `at`.
    #[inline(always)]
    pub(crate) fn new(part: &PartRef, at: DVec2, normal: DVec2, up: Up) -> Self {
        let velocity = match part.data.kind {
            BodyKind::Fixed | BodyKind::Tiles => Vec2::ZERO,
            // An actor's velocity is only what its game says, so it is left out unless that carries riders.
            BodyKind::Actor if !part.data.flags.contains(Flags::CARRIES) => Vec2::ZERO,
            _ => part.velocity_at(at).rounded(),
        };
        Self {
            body: part.body(),
            tag: part.data.tag,
            cell: part.cell(),
            kind: part.data.kind,
            normal: normal.rounded(),
            friction: part.friction(),
            velocity,
            conveyor: part.belt_velocity(normal, up).rounded(),
            one_way: part.is_one_way(),
        }
    }
}
