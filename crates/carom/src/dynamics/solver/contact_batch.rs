//! Contact constraints, solved by sequential impulses with warm starting, and without rotation.
//!
//! Contacts are solved in batches of four that share no body, one to a vector lane. Member 0 is
//! everything immovable, so that every contact has two members; unused lanes join it to itself.
//!
//! `fast_max` and `fast_min` may give either zero on different processors. Nothing here divides by
//! such a value or reads its sign, and stored results have 0.0 added, so the bits still agree.

use wide::{CmpGt, CmpLe, CmpLt, f32x4};

use super::lanes::{LANES, Lanes, Packed, Vectors};
use crate::geometry::DVec2;
use crate::geometry::tolerance::{CONVERGED, UPRIGHT};
use crate::{Vec2, vec2};

/// A speculative speed that nothing reaches.
pub(crate) const APART: f32 = 1e30;

#[derive(Clone, Copy, Default)]
#[repr(align(16))]
pub(crate) struct ContactBatch {
    pub a: Lanes<u32>,
    pub b: Lanes<u32>,
    /// The normal points from `b` toward `a`.
    pub normal_x: Lanes,
    pub normal_y: Lanes,
    pub inverse_mass_a: Lanes,
    pub inverse_mass_b: Lanes,
    /// One over their sum.
    pub mass: Lanes,
    /// The distance between the two: negative for an overlap.
    pub gap: Lanes,
    /// How fast they may close.
    pub speculative_speed: Lanes,
    pub friction: Lanes,
    /// The speed of a conveyor, along the tangent.
    pub belt: Lanes,
    /// The impulse so far along the normal, and along the tangent.
    pub normal_impulse: Lanes,
    pub tangent_impulse: Lanes,
    /// How much the last pass changed either.
    pub residual: Lanes,
    /// With `a`, names the contact from one step to the next.
    pub key: Lanes<u32>,
}

impl ContactBatch {
    #[inline(always)]
    pub fn normal(&self, lane: usize) -> Vec2 {
        vec2(self.normal_x[lane], self.normal_y[lane])
    }

    pub fn set_normal(&mut self, lane: usize, normal: DVec2) {
        (self.normal_x[lane], self.normal_y[lane]) = (normal.rounded().x, normal.rounded().y);
    }

    /// Whether no member but 0 is in two lanes.
    pub fn has_distinct_members(&self) -> bool {
        let members = [self.a, self.b];
        let members = members.as_flattened();
        (0..2 * LANES).all(|place| members[place] == 0 || !members[..place].contains(&members[place]))
    }

    /// A bit for each lane in which the last pass changed a speed by more than its tolerance.
    #[inline(always)]
    pub fn unsettled(&self, tolerances: Lanes) -> u32 {
        f32x4::from(self.residual)
            .cmp_gt(f32x4::from(self.mass) * f32x4::from(tolerances))
            .move_mask()
            .cast_unsigned()
    }

    #[inline(always)]
    pub fn has_ratio_beyond(&self, ratio: f32) -> bool {
        let (a, b) = (f32x4::from(self.inverse_mass_a), f32x4::from(self.inverse_mass_b));
        (a.fast_max(b).cmp_gt(a.fast_min(b) * ratio) & b.cmp_gt(f32x4::ZERO)).any()
    }

    /// For two bodies, by how much the greater mass over the lesser exceeds `ratio`.
    #[inline(always)]
    pub fn mass_ratios_beyond(&self, ratio: f32) -> Lanes {
        let (a, b) = (f32x4::from(self.inverse_mass_a), f32x4::from(self.inverse_mass_b));
        (a.fast_max(b) / a.fast_min(b) - ratio).fast_max(f32x4::ZERO).to_array()
    }

    /// Gives `respond` the members' relative motion along the normal and the tangent, and applies
    /// the impulses that it returns.
    #[inline(always)]
    fn exchange(
        &mut self,
        motions: &mut [Vec2],
        respond: impl FnOnce(&mut Self, f32x4, f32x4) -> [f32x4; 2],
    ) -> [f32x4; 2] {
        let (a, b) = (Packed::gather(motions, &self.a), Packed::gather(motions, &self.b));
        let (normal_x, normal_y) = (f32x4::from(self.normal_x), f32x4::from(self.normal_y));
        let Vectors { x, y } = a.zip(b, |a, b| a - b).into();
        let [along_normal, along_tangent] =
            respond(self, x * normal_x + y * normal_y, y * normal_x - x * normal_y);
        let impulse = Packed::from(Vectors {
            x: along_normal * normal_x - along_tangent * normal_y,
            y: along_normal * normal_y + along_tangent * normal_x,
        });
        let change = |inverse_mass: Lanes| {
            impulse.zip(Vectors { x: inverse_mass.into(), y: inverse_mass.into() }.into(), |a, b| a * b)
        };
        a.zip(change(self.inverse_mass_a), |a, b| a + b).scatter(motions, &self.a);
        b.zip(change(self.inverse_mass_b), |a, b| a - b).scatter(motions, &self.b);
        [along_normal, along_tangent]
    }

    /// Makes each contact's impulses right for the velocities as they are. Returns their changes, along the normal
    /// and the tangent.
    #[inline(always)]
    pub fn relax(&mut self, velocities: &mut [Vec2]) -> [f32x4; 2] {
        self.exchange(velocities, |batch, parting, slip| {
            let (mass, [old_normal, old_tangent]) = (f32x4::from(batch.mass), batch.impulses());
            let normal =
                (old_normal - (parting + f32x4::from(batch.speculative_speed)) * mass).fast_max(f32x4::ZERO);
            // Nothing spins, so the normal and the tangent do not affect each other.
            let grip = f32x4::from(batch.friction) * normal;
            let tangent =
                (old_tangent - (slip - f32x4::from(batch.belt)) * mass).fast_max(-grip).fast_min(grip);
            batch.set_impulses([normal, tangent]);
            [normal - old_normal, tangent - old_tangent]
        })
    }

    #[inline(always)]
    pub fn impulses(&self) -> [f32x4; 2] {
        [self.normal_impulse.into(), self.tangent_impulse.into()]
    }

    #[inline(always)]
    pub fn set_impulses(&mut self, [normal, tangent]: [f32x4; 2]) {
        (self.normal_impulse, self.tangent_impulse) = (normal.to_array(), tangent.to_array());
    }

    /// One over the mass that each contact moves.
    #[inline(always)]
    pub fn mobility(&self) -> f32x4 {
        f32x4::from(self.inverse_mass_a) + f32x4::from(self.inverse_mass_b)
    }

    /// How each `a` moves, less how its `b` does.
    #[inline(always)]
    pub fn relative(&self, motions: &[Vec2]) -> Vectors {
        Packed::gather(motions, &self.a).zip(Packed::gather(motions, &self.b), |a, b| a - b).into()
    }

    /// Fills in what follows from the gaps and the masses.
    ///
    /// A contact that pressed in the last step stays shut over a gap of up to `clinging`. Such gaps
    /// are opened by `separate`, and a crowd that fell into them again would gain energy and boil.
    ///
    /// Upright faces get no friction. Between two walls, the force of an old impact stays in balance
    /// for ever, and would hold a row of crates in mid-air.
    #[inline(always)]
    pub fn prepare(&mut self, dt: f32, clinging: f32, down: Vec2) {
        let level = (f32x4::from(self.normal_x) * down.x + f32x4::from(self.normal_y) * down.y).abs();
        let upright = level.cmp_lt(f32x4::splat(UPRIGHT as f32 * down.length_squared()));
        self.friction = (f32x4::from(self.friction) & !upright).to_array();
        self.tangent_impulse = (f32x4::from(self.tangent_impulse) & !upright).to_array();
        let mobility = self.mobility();
        self.mass = ((f32x4::ONE / mobility) & mobility.cmp_gt(f32x4::ZERO)).to_array();
        let gap = f32x4::from(self.gap);
        let shut = self.pressed() & gap.cmp_le(f32x4::splat(clinging));
        self.speculative_speed = ((gap.fast_max(f32x4::ZERO) / f32x4::splat(dt)) & !shut).to_array();
    }

    #[inline(always)]
    pub fn pressed(&self) -> f32x4 {
        f32x4::from(self.normal_impulse).cmp_gt(f32x4::ZERO)
    }

    #[inline(always)]
    pub fn presses(&self, lane: usize) -> bool {
        self.normal_impulse[lane] > 0.0
    }

    /// Takes a lane's contact out of the solve.
    pub fn cancel(&mut self, lane: usize) {
        (self.a[lane], self.b[lane]) = (0, 0);
        (self.inverse_mass_a[lane], self.inverse_mass_b[lane]) = (0.0, 0.0);
        (self.gap[lane], self.normal_impulse[lane], self.tangent_impulse[lane]) = (0.0, 0.0, 0.0);
    }

    /// Readies the second solve, in which only the contacts that the move has closed take part.
    /// Returns a bit for each lane in which two bodies met in the first, the new gaps, and a bit for each lane
    /// in which they sink deeper than `margin`.
    #[inline(always)]
    pub fn close(
        &mut self,
        displacements: &[Vec2],
        slop: f32,
        clinging: f32,
        margin: f32,
    ) -> (u32, Lanes, u32) {
        let (Vectors { x, y }, before) = (self.relative(displacements), f32x4::from(self.gap));
        let gap = before + x * f32x4::from(self.normal_x) + y * f32x4::from(self.normal_y);
        let pressed = self.pressed();
        let touching = gap.cmp_le(f32x4::splat(slop)) | (pressed & gap.cmp_le(f32x4::splat(clinging)));
        self.speculative_speed = (f32x4::splat(APART) & !touching).to_array();
        self.normal_impulse = (f32x4::from(self.normal_impulse) & touching).to_array();
        self.tangent_impulse = (f32x4::from(self.tangent_impulse) & touching).to_array();
        // Bodies that only now come to touch are stopped by the second solve.
        let met =
            pressed | before.cmp_lt(f32x4::splat(-slop)) | (touching & before.cmp_gt(f32x4::splat(slop)));
        let sinking = gap.cmp_lt((before - slop).fast_min(f32x4::splat(-margin)));
        (met.move_mask().cast_unsigned(), gap.to_array(), sinking.move_mask().cast_unsigned())
    }

    /// Whether a lane's members touch: before the move, or after [`close`](Self::close), after it.
    #[inline(always)]
    pub fn touches(&self, lane: usize) -> bool {
        self.speculative_speed[lane] == 0.0
    }
}

/// Starts from the impulses that the contacts already hold, and improves them `passes` times. Returns
/// whether any is still [unsettled](ContactBatch::unsettled).
pub(crate) fn solve_velocities(
    batches: &mut [ContactBatch],
    velocities: &mut [Vec2],
    passes: usize,
    tolerance: f32,
) -> bool {
    for batch in &mut *batches {
        batch.exchange(velocities, |batch, _, _| batch.impulses());
    }
    for _ in 1..passes {
        batches.iter_mut().for_each(|batch| _ = batch.relax(velocities));
    }
    let mut unsettled = 0;
    for batch in batches {
        let [normal, tangent] = batch.relax(velocities);
        batch.residual = normal.abs().fast_max(tangent.abs()).to_array();
        unsettled |= batch.unsettled([tolerance; LANES]);
    }
    unsettled != 0
}

/// Adjusts displacements so that they end in no overlap, and with less of a gap, up to `clinging`,
/// between bodies that press on each other. No velocity comes of it.
pub(crate) fn separate(batches: &mut [ContactBatch], displacements: &mut [Vec2], slop: f32, clinging: f32) {
    const PASSES: usize = 2;
    const CLOSING_SHARE: f32 = 0.3;
    for _ in 0..PASSES {
        let mut deepest = f32x4::ZERO;
        for batch in &mut *batches {
            batch.exchange(displacements, |batch, parting, _| {
                let overlap = -(f32x4::from(batch.gap) + parting);
                let closing = overlap.fast_max(f32x4::splat(-clinging)) * f32x4::splat(CLOSING_SHARE);
                let depth = overlap.fast_max(closing & batch.pressed());
                deepest = deepest.fast_max(depth.abs());
                [depth * f32x4::from(batch.mass), f32x4::ZERO]
            });
        }
        if deepest.cmp_le(f32x4::splat(CONVERGED as f32 * slop)).all() {
            return;
        }
    }
}
