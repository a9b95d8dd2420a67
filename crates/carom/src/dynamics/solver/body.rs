//! The solver's own copy of each body in it, which is called a member.

use core::ops::Range;

use crate::Vec2;
use crate::util::min;

#[derive(Clone, Copy, Default)]
pub(crate) struct SolverBody {
    pub index: u32,
    pub position: Vec2,
    /// What half a step of gravity and forces adds to its velocity.
    pub kick: Vec2,
    /// What half a step of drag leaves of it.
    pub kept: f32,
    pub max_speed: f32,
    /// How far it is known to be free to move along each axis.
    pub clearance: f32,
    pub support: Vec2,
    /// The speed of the belt under it, or zero.
    pub belt: f32,
    /// Whether any other body really does press on it. If not, it is integrated alone after all.
    pub engaged: bool,
    pub grounded: bool,
    /// How many bodies it is paired with.
    pub neighbours: u8,
    /// Whether it is in a large heap. It has no order among them to keep, and too many to search.
    pub heaped: bool,
    /// Whether an impact has taken it out of the solver's hands.
    pub released: bool,
}

impl SolverBody {
    #[inline(always)]
    pub fn is_moved(&self) -> bool {
        self.engaged & !self.released
    }
}

/// What finding a member's contacts needs of it, packed small.
#[derive(Clone, Default)]
pub(crate) struct SolverShape {
    pub position: Vec2,
    /// A box or ball, as a box of this half-size grown by `radius`.
    pub core: Vec2,
    pub radius: f32,
    pub inverse_mass: f32,
    pub friction: f32,
    /// Its entries among the cached impulses.
    pub cached: Range<u32>,
    /// One more than the last batch that it is in.
    pub last_batch: u32,
    /// Whether `core` and `radius` are not all there is to its contacts.
    pub special: bool,
}

impl SolverShape {
    /// Or less, if its shape is special.
    #[inline(always)]
    pub fn inner_radius(&self) -> f32 {
        if self.special { 0.0 } else { self.radius + min(self.core.x, self.core.y) }
    }
}
