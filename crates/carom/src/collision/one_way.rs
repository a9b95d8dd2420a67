//! One-way platforms: whether one stops a shape, a ray or a dynamic body.

use super::part::PartRef;
use super::shape_cast::ShapeCaster;
use crate::body::{BodyData, BodySet, Config, Flags};
use crate::geometry::separation::{Separation, separation};
use crate::geometry::sweep::SweepHit;
use crate::geometry::tolerance::{CONTACT_SLOPS, ONE_WAY_FACING};
use crate::geometry::{Convex, DVec2};
use crate::{Shape, Up};

/// Whether a one-way face with this normal can hold anything.
#[inline(always)]
fn faces_up(normal: DVec2, up: Up) -> bool {
    normal.dot(up.vector().precise()) >= ONE_WAY_FACING
}

/// Whether a part stops a ray from any direction. A ladder does, since a query for sensors wants it.
#[inline(always)]
pub(crate) fn stops_every_ray(part: &PartRef) -> bool {
    !part.is_one_way() || part.data.is_sensor()
}

#[inline(always)]
pub(crate) fn stops_ray(part: &PartRef, hit: &SweepHit, config: &Config) -> bool {
    stops_every_ray(part) || (!hit.began_inside && faces_up(hit.normal, config.up))
}

/// Whether a part stops `shape`, which has hit it on its way by `delta`.
#[inline(always)]
pub(crate) fn stops_shape(
    caster: &ShapeCaster,
    shape: &Convex,
    delta: DVec2,
    hit: &SweepHit,
    part: &PartRef,
) -> bool {
    !part.is_one_way() || lands_on(caster, &shape.translated(delta * hit.fraction), hit, part)
}

/// `shape` is where it would touch.
#[inline(never)]
fn lands_on(caster: &ShapeCaster, shape: &Convex, hit: &SweepHit, part: &PartRef) -> bool {
    if hit.began_inside || !faces_up(hit.normal, caster.up()) {
        return false;
    }
    // A body that is part way through a one-way surface must not land on a joint inside it.
    // A face holds whatever else stands on it, but for a rung of a ladder or a cut in one outline.
    let is_ladder = |part: &PartRef| part.data.flags.contains(Flags::LADDER);
    let on_face = !is_ladder(part) && part.shape.has_face(hit.normal);
    let is_line = matches!(part.shape, Convex::Hull { shape: Shape::Segment(_), .. });
    let is_joined = |other: &PartRef| match other.slot == part.slot {
        same_body if on_face => same_body && other.cell == part.cell && !is_line,
        true => true,
        false => {
            [other, part].iter().all(|part| part.slot.set() == BodySet::Fixed)
                && is_ladder(other) == is_ladder(part)
        }
    };
    let point = Convex::point(shape.contact_point(&part.shape, hit.normal));
    let mut buried = false;
    caster.along(&point.bounds().expanded(caster.slop), DVec2::ZERO, |other, _| {
        buried |= other.is_one_way()
            && is_joined(other)
            && other.order() != part.order()
            && separation(shape, &other.shape).distance < -CONTACT_SLOPS * caster.slop
            && separation(&point, &other.shape).distance <= caster.slop;
    });
    !buried
}

/// Whether one of two bodies is one-way and the other is not on top of it.
pub(crate) fn passes_through(config: &Config, a: &BodyData, b: &BodyData, apart: &Separation) -> bool {
    let lets_by = |data: &BodyData, normal: DVec2| {
        data.flags.contains(Flags::ONE_WAY)
            && (!faces_up(normal, config.up) || apart.distance < -config.contact_margin(&data.bounds()))
    };
    lets_by(b, apart.normal) || lets_by(a, -apart.normal)
}
