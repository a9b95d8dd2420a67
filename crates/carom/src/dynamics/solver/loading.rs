//! Filling the solver: a member for each paired body, and a lane for each contact.

use super::ContactSolver;
use super::body::{SolverBody, SolverShape};
use super::contact_batch::ContactBatch;
use super::lanes::{LANES, are_distinct};
use crate::Vec2;
use crate::body::{Flags, Forces, ShapeKind};
use crate::context::StepContext;
use crate::dynamics::contact::cache::Other;
use crate::dynamics::outlook::Forecast;
use crate::geometry::DVec2;
use crate::util::{decay, min};

impl ContactSolver {
    /// Makes members of the bodies in these pairs. Member 0 is everything immovable.
    #[inline(never)]
    pub fn add_bodies(&mut self, ctx: &StepContext, pairs: &[[u32; 2]]) {
        self.member_of.resize(ctx.bodies.dynamic.store.len(), 0);
        self.pairs = pairs.len();
        pairs.as_flattened().iter().for_each(|&index| self.member_of[index as usize] += 1);
        self.members.push(SolverBody::default());
        self.shapes.push(SolverShape::default());
        self.velocities.push(Vec2::ZERO);
        let forecast = Forecast::new(ctx.config, ctx.dt as f32);
        ctx.bodies.dynamic.active.for_each_in(0..self.member_of.len(), |index| {
            if self.member_of[index] == 0 {
                return;
            }
            let neighbours = core::mem::replace(&mut self.member_of[index], self.members.len() as u32);
            let data = &ctx.bodies.dynamic.store[index];
            let Forces { acceleration, drag } = data.forces(ctx.config);
            let time = decay(drag.into(), 0.5 * ctx.dt).0;
            let is_special = data.shape_kind == ShapeKind::Shared
                || data.flags.contains(Flags::ONE_WAY)
                || (data.restitution > 0.0 && acceleration == DVec2::ZERO);
            let radius = data.radius();
            self.members.push(SolverBody {
                index: index as u32,
                position: data.position,
                kick: (acceleration * time).rounded(),
                kept: (1.0 - f64::from(drag) * time) as f32,
                max_speed: data.max_speed,
                neighbours: min(neighbours, u8::MAX.into()) as u8,
                clearance: if data.is_in_the_open() { forecast.least_reach(data) } else { 0.0 },
                is_walled: !data.is_in_the_open(),
                ..SolverBody::default()
            });
            self.shapes.push(SolverShape {
                position: data.position,
                core: data.half - Vec2::splat(radius),
                radius,
                inverse_mass: 1.0 / data.mass,
                friction: data.friction,
                special: u8::from(is_special).into(),
            });
            self.velocities.push(data.velocity);
        });
    }

    /// Gives each of these pairs of bodies a contact, in order.
    #[inline(always)]
    pub fn add_pairs(&mut self, pairs: &[[u32; 2]]) {
        let mut rest = pairs;
        while let Some((&[a, b], others)) = rest.split_first() {
            // Nearly any four in a row share no body, and make a batch at once.
            if let Some((four, others)) =
                rest.split_first_chunk::<LANES>().filter(|_| self.lanes_used == LANES)
            {
                let member = |lane: usize, side: usize| self.member_of[four[lane][side] as usize];
                let [a, b] =
                    [0, 1].map(|side| [member(0, side), member(1, side), member(2, side), member(3, side)]);
                if are_distinct(a, b) {
                    let key = four.map(|pair| Other::Body(pair[1]).key());
                    self.batches.push(ContactBatch { a, b, key, ..ContactBatch::default() });
                    rest = others;
                    continue;
                }
            }
            self.add_contact([a, b].map(|body| self.member_of[body as usize]), Other::Body(b).key());
            rest = others;
        }
    }

    /// Gives a contact a lane, and returns its number.
    pub fn add_contact(&mut self, [a, b]: [u32; 2], key: u32) -> usize {
        let is_open = |member: u32| member != 0 && self.open_members.contains(&member);
        if self.lanes_used == LANES || is_open(a) || is_open(b) {
            self.batches.push(ContactBatch::default());
            (self.open_members, self.lanes_used) = ([0; _], 0);
        }
        let (last, lane) = (self.batches.len() - 1, self.lanes_used % LANES);
        self.lanes_used += 1;
        (self.open_members[lane], self.open_members[LANES + lane]) = (a, b);
        let batch = &mut self.batches[last];
        (batch.a[lane], batch.b[lane], batch.key[lane]) = (a, b, key);
        last * LANES + lane
    }
}
