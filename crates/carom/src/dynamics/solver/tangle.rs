//! What kind of trouble an island with overlaps is in, which sets how recovery treats it.

use super::conjugate_gradient::{ConjugateGradient, Row};
use crate::body::MovingBodies;
use crate::dynamics::ccd::time_of_impact::inner_radius;
use crate::geometry::tolerance::{BURIED_SHARE, CORE_SHARE, STUBBORN_TIME};
use crate::geometry::{DVec2, dvec2};
use crate::util::{max, min};

/// In an island with this many members, one step's pushes no longer reach the rim.
const WIDE: usize = 256;
/// One with this many has too many ways out to try them in turn, unless it is a chain.
const MESH: usize = 16;
/// The normals of a chain's pairs spread less than this, where 1 is evenly.
const STRAIGHT: f64 = 0.2;
/// Pushes alone part fewer than this, however they lie.
const LEAST_HEAP: usize = 32;

#[derive(Clone, Copy)]
pub(super) struct Tangle {
    members: usize,
    is_chain: bool,
    /// How many pairs are too deep in each other to rest, and how many are so deep that they must have been put there.
    deep: usize,
    pub buried: usize,
    /// For how long its oldest overlap has lasted.
    age: f32,
}

impl Tangle {
    pub fn of(
        island: &ConjugateGradient,
        is_buried: impl Fn(&Row) -> bool,
        age: impl Fn(&Row) -> f32,
    ) -> Self {
        // Doubling their angles makes opposite normals agree.
        let doubled = island.rows.iter().filter(|row| row.members[1] != 0).map(|Row { normal, .. }| {
            dvec2(normal.x * normal.x - normal.y * normal.y, 2.0 * normal.x * normal.y)
        });
        let (sum, pairs) = doubled.fold((DVec2::ZERO, 0.0), |(sum, pairs), next| (sum + next, pairs + 1.0));
        Self {
            members: island.members.len(),
            is_chain: sum.length() > (1.0 - STRAIGHT) * pairs,
            deep: deep_rows(island).count(),
            buried: deep_rows(island).filter(|row| is_buried(row)).count(),
            age: deep_rows(island).map(age).fold(0.0, max),
        }
    }

    pub fn is_wide(self) -> bool {
        self.members >= WIDE
    }

    /// A chain must keep its order, unless it has none.
    pub fn is_mesh(self) -> bool {
        self.members >= MESH && (!self.is_chain || self.is_heap())
    }

    /// A pile in which a crash has buried only some is no heap. Swelling would lift all of it.
    pub fn is_heap(self) -> bool {
        self.is_much(self.buried)
    }

    pub fn is_stubborn(self) -> bool {
        self.age > STUBBORN_TIME
    }

    pub fn has_many_deep(self) -> bool {
        self.is_much(self.deep)
    }

    pub fn is_deep_throughout(self) -> bool {
        2 * self.deep >= self.members
    }

    fn is_much(self, pairs: usize) -> bool {
        self.members >= LEAST_HEAP && 16 * pairs >= min(self.members, WIDE)
    }
}

pub(super) fn deep_rows(island: &ConjugateGradient) -> impl Iterator<Item = &Row> {
    island.rows.iter().filter(|row| row.slack.x < 0.0)
}

pub(super) fn is_buried(dynamic: &MovingBodies, pair: [u32; 2]) -> bool {
    let radii = inner_radius(dynamic, pair[0]) + inner_radius(dynamic, pair[1]);
    -dynamic.separation(pair).distance > BURIED_SHARE * CORE_SHARE * radii
}
