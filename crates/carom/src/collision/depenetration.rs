//! Depenetration: the shortest way out, for a body that has been put inside something.
//!
//! Leaving one tile by its nearest face usually means entering the next, so this searches. To be
//! out of a part, the body must be beyond one of that part's faces; each choice of face leads to
//! a place at least as far away as the last. Trying the nearest first finds the nearest free one.

use alloc::collections::BinaryHeap;
use core::cmp::Ordering;

use super::part::PartRef;
use super::shape_cast::ShapeCaster;
use crate::body::{BodyData, Flags};
use crate::geometry::tolerance::{ROUNDING, TIE};
use crate::geometry::{Convex, DVec2, dvec2};
use crate::{BodyKind, LIMIT, Vec2};

/// Enough for a body about sixty tiles deep. Beyond that, only the four axes are tried.
const MAX_PLACES: usize = 50_000;

/// The offsets that have at least `distance` along `normal`.
#[derive(Clone, Copy)]
struct Face {
    normal: DVec2,
    distance: f64,
}

impl Face {
    fn admits(self, offset: DVec2, slop: f64) -> bool {
        offset.dot(self.normal) >= self.distance - slop
    }

    fn meet(self, other: Self) -> Option<DVec2> {
        let sine = self.normal.cross(other.normal);
        (sine.abs() > ROUNDING)
            .then(|| (self.normal.perp() * other.distance - other.normal.perp() * self.distance) / sine)
    }
}

/// An offset to try, and the faces that it lies on.
struct Place {
    offset: DVec2,
    faces: [Option<Face>; 2],
    /// The squared distance, then the height (up wins a tie), then the rest for a total order.
    key: [f64; 3],
}

impl Ord for Place {
    /// Reversed, so that the heap gives the nearest first.
    fn cmp(&self, other: &Self) -> Ordering {
        other.key.partial_cmp(&self.key).unwrap_or(Ordering::Equal)
    }
}

impl PartialOrd for Place {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Place {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}

impl Eq for Place {}

/// The nearest place to `at` where the shape is inside no part that counts.
fn depenetrate(caster: &ShapeCaster, at: DVec2, counts: &dyn Fn(&PartRef) -> bool) -> DVec2 {
    let Some((_, apart)) = caster.deepest(at, caster.slop, counts) else { return at };
    // Nothing can be nearer than the way out of the deepest part, and that is usually free.
    let direct = at - apart.normal * apart.distance;
    let is_free = direct.max_norm() <= f64::from(LIMIT)
        && caster.deepest(direct.rounded().precise(), caster.slop, counts).is_none();
    if is_free { direct } else { search_faces(caster, at, counts) }
}

#[cold]
fn search_faces(caster: &ShapeCaster, at: DVec2, counts: &dyn Fn(&PartRef) -> bool) -> DVec2 {
    let up = caster.up().vector().precise();
    let place = |offset: DVec2, faces| Place {
        offset,
        faces,
        key: [offset.length_squared(), -offset.dot(up), offset.x],
    };
    let mut places = BinaryHeap::from([place(DVec2::ZERO, [None; 2])]);
    for _ in 0..MAX_PLACES {
        let Some(nearest) = places.pop() else { break };
        while places.peek() == Some(&nearest) {
            places.pop();
        }
        let tried = at + nearest.offset;
        let Some((part, apart)) = caster.deepest(tried.rounded().precise(), caster.slop, counts) else {
            if tried.max_norm() <= f64::from(LIMIT) {
                return tried;
            }
            continue;
        };
        for normal in ways_round(&caster.shape_at(tried), &part.shape).chain([apart.normal]) {
            let face = face_of(caster, at, &part, normal);
            // Of the points on the new face, only the nearest that is beyond the old ones matters.
            let old_faces = nearest.faces.into_iter().flatten();
            let corners = old_faces.clone().filter_map(|old| Some((face.meet(old)?, Some(old))));
            let next = corners
                .chain([(normal * face.distance, None)])
                .filter(|&(offset, _)| old_faces.clone().all(|old| old.admits(offset, caster.slop)))
                .map(|(offset, old)| place(offset, [Some(face), old]));
            places.extend(next.filter(|next| next.key[0] > nearest.key[0] * (1.0 + TIE)).max());
        }
    }
    let march_out = |direction: DVec2| {
        let mut at = at;
        while let Some((part, _)) = caster.deepest(at, caster.slop, counts) {
            at += direction * face_of(caster, at, &part, direction).distance;
        }
        (at.max_norm() <= f64::from(LIMIT)).then_some(at)
    };
    let exits = [up, dvec2(-1.0, 0.0), dvec2(1.0, 0.0), -up].into_iter().filter_map(march_out);
    exits.reduce(|a, b| if (b - at).max_norm() < (a - at).max_norm() { b } else { a }).unwrap_or(at)
}

fn face_of(caster: &ShapeCaster, at: DVec2, part: &PartRef, normal: DVec2) -> Face {
    Face { normal, distance: part.shape.reach(normal) + caster.shape_at(at).reach(-normal) }
}

/// The directions in which `body` can be clear of `obstacle`: the axes, and each face of either.
fn ways_round(body: &Convex, obstacle: &Convex) -> impl Iterator<Item = DVec2> + use<> {
    let slanted_faces = |shape: &Convex, sign: f64| {
        let core = shape.core();
        (0..core.len()).filter_map(move |corner| {
            let edge = core[(corner + 1) % core.len()] - core[corner];
            (edge.x != 0.0 && edge.y != 0.0).then(|| edge.perp().normalize_or_zero() * sign)
        })
    };
    let axes = [dvec2(0.0, -1.0), dvec2(0.0, 1.0), dvec2(-1.0, 0.0), dvec2(1.0, 0.0)];
    axes.into_iter().chain(slanted_faces(obstacle, -1.0)).chain(slanted_faces(body, 1.0))
}

/// Whether a body that finds itself inside this part is put out.
pub(crate) fn is_unyielding(part: &PartRef) -> bool {
    !part.is_one_way() && matches!(part.data.kind, BodyKind::Fixed | BodyKind::Tiles | BodyKind::Mover)
}

/// The nearest position at which a body, whose caster this is, is inside nothing unyielding.
#[inline(never)]
pub(crate) fn place_outside(caster: &ShapeCaster, data: &BodyData) -> Vec2 {
    // The way out of a mover that has a body pinned could lead through the wall behind it.
    let pinned = data.flags.contains(Flags::CRUSHED);
    depenetrate(caster, data.position.precise(), &|part| {
        if pinned { part.is_wall() } else { is_unyielding(part) }
    })
    .rounded()
}
