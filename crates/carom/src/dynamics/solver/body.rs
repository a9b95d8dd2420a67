//! The solver's own copy of each body in it, which is called a member.

use wide::f32x4;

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
    /// Whether a wall is in its reach.
    pub is_walled: bool,
    pub support: Vec2,
    /// The speed of the belt under it, or zero.
    pub belt: f32,
    /// Whether any other body really does press on it. If not, it is integrated alone after all.
    pub engaged: bool,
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
#[derive(Clone, Copy, Default)]
#[repr(C, align(32))]
pub(crate) struct SolverShape {
    pub position: Vec2,
    /// A box or ball, as a box of this half-size grown by `radius`.
    pub core: Vec2,
    pub radius: f32,
    pub inverse_mass: f32,
    pub friction: f32,
    /// One if `core` and `radius` are not all there is to its contacts, or else zero.
    pub special: f32,
}

impl SolverShape {
    #[inline(always)]
    pub fn is_special(&self) -> bool {
        self.special != 0.0
    }

    /// Its fields, in order.
    #[inline(always)]
    pub fn in_fours(&self) -> [f32x4; 2] {
        let Self { position, core, radius, inverse_mass, friction, special } = *self;
        [[position.x, position.y, core.x, core.y].into(), [radius, inverse_mass, friction, special].into()]
    }

    /// Or less, if its shape is special.
    #[inline(always)]
    pub fn inner_radius(&self) -> f32 {
        if self.is_special() { 0.0 } else { self.radius + min(self.core.x, self.core.y) }
    }
}
