//! A platformer's move, and what it pushes and lifts on the way.

use super::{Platformer, in_range};
use crate::character::push::{Stride, dynamic_hits};
use crate::character::ramp::Ramp;
use crate::geometry::tolerance::LEAST_CARRYING;
use crate::util::min;
use crate::{BodyKind, Hit, Report, Result, Side, Vec2, World, vec2};

/// The heaviest load that does not slow a character.
const STRENGTH: f32 = 1.0;

impl Platformer {
    /// Makes the move, and returns the speed that a push allowed. `flight` is the upward speed
    /// with which the step began, if gravity alone acts on it.
    #[inline]
    pub(super) fn stride(
        &mut self,
        world: &mut World,
        mut stride: Stride,
        flight: Option<f32>,
        Report { moved, bumped, .. }: &mut Report,
    ) -> Result<f32> {
        let (mut overhead, mut push_speed) = (None, 0.0);
        if stride.may_push(world) {
            let preview = &world.preview_move(self.body, stride.delta, stride.options)?;
            overhead = dynamic_hits(world, preview).find(|hit| self.is_overhead(hit)).map(|hit| hit.fraction);
            let pushed = preview
                .hits()
                .iter()
                .find_map(|hit| Some((hit, self.push_direction(world, hit, stride.delta)?)));
            if let Some((hit, direction)) = pushed {
                push_speed = stride.push(world, hit, direction)?;
            }
        }
        let movable = |kind| matches!(kind, BodyKind::Actor | BodyKind::Dynamic);
        if overhead.is_none() && !self.touching.ceiling.is_some_and(|ceiling| movable(ceiling.kind)) {
            world.move_into(self.body, stride.delta, &stride.options, moved);
            return Ok(push_speed);
        }
        let (grounded, mut strength) =
            (self.state.grounded, if stride.push_speed > 0.0 { STRENGTH } else { 0.0 });
        if let Some(rise) = flight.filter(|&rise| rise > 0.0 && strength > 0.0) {
            let weight = world.weigh_load(self.body, stride.delta, &stride.options) / strength;
            if weight > 1.0 {
                let fresh = overhead.filter(|_| self.touching.ceiling.is_none());
                let height = self.labour(rise, weight, fresh.unwrap_or(0.0), stride.dt);
                stride.delta = self.up.to_world(in_range(vec2(stride.delta.dot(self.up.right()), height)));
                *bumped = fresh.is_some();
            }
            strength = f32::INFINITY;
        }
        let drift = self.drift() * stride.dt;
        *moved = world.move_laden(self.body, stride.delta, &stride.options, grounded, strength, drift);
        Ok(push_speed)
    }

    /// Rises again, with gravity multiplied by `weight` after a `free` share of the step. Returns how far.
    fn labour(&mut self, rise: f32, weight: f32, free: f32, dt: f32) -> f32 {
        let mut ramp = Ramp::new(rise, dt * free);
        self.state.arc.climb(&mut ramp, &self.feel, 1.0);
        ramp.time_left += f64::from(dt * (1.0 - free));
        self.state.arc.climb(&mut ramp, &self.feel, weight);
        let height;
        (height, self.state.rise) = ramp.finish();
        self.outside.thrown = min(self.outside.thrown, self.state.rise);
        height
    }

    fn is_overhead(&self, hit: &Hit) -> bool {
        f64::from(hit.normal.dot(self.up.vector())) <= -LEAST_CARRYING
    }

    /// The side of a hit. The tuning's slope limit may make a floor of more than 45°.
    pub(super) fn side_of(&self, hit: &Hit) -> Side {
        if self.feel.walk.is_floor(hit.normal, self.up) { Side::Bottom } else { hit.side }
    }

    /// Which way a hit pushes its body, if at all.
    fn push_direction(&self, world: &mut World, hit: &Hit, delta: Vec2) -> Option<Vec2> {
        world.body(hit.body).ok().filter(|body| body.kind() == BodyKind::Dynamic)?;
        let right = self.up.right();
        let (run, lean) = (delta.dot(right), hit.normal.dot(right));
        let way = match self.side_of(hit) {
            _ if !self.state.grounded && delta.dot(self.up.vector()) > 0.0 && self.is_overhead(hit) => None,
            Side::Left | Side::Right => Some(-lean),
            // Up a steep slope, the crate in front is as high as the head.
            Side::Top if self.state.grounded => {
                let ahead = (world.position(hit.body).ok()? - hit.position).dot(right) * run > 0.0;
                let blocks =
                    lean * run < 0.0 || world.is_in_the_way(hit.body, self.body, delta, &self.feel.walk);
                (ahead && blocks).then_some(run)
            }
            Side::Top | Side::Bottom => None,
        };
        way.map(|way| right * way.signum() + Vec2::ZERO)
    }
}
