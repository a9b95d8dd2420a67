//! A platformer under outside influence: forces, zones, ropes, and what it hangs from.

use super::{Platformer, in_range};
use crate::character::jump_arc::JumpArc;
use crate::character::outside::{FOOTING, Leash, Wind, add_per_mass, pixel, reach};
use crate::geometry::{DVec2, dvec2};
use crate::util::{Digest, clamp, decay, max, min, slices, sqrt};
use crate::{BodyId, BodyKind, Input, LIMIT, Result, Touching, Up, Vec2, World, vec2};

/// The share of its air acceleration with which a character pumps a swing.
const PUMP: f32 = 0.25;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Outside {
    /// Rightward speed that it was given, which the buttons do not cancel.
    pub blown: f32,
    /// The acceleration of the forces for the next update.
    pub pull: Vec2,
    /// The upward speed that a throw has left. No jump takes it below that.
    pub thrown: f32,
    /// Whether the buttons' lock is that of a knock, which also stops jumps and dashes.
    pub stunned: bool,
    pub hanging: bool,
    /// Whether a rope has pulled it since it left the ground.
    pub swinging: bool,
}

impl Outside {
    pub(super) fn hash(&self, digest: Digest) -> Digest {
        if *self == Self::default() {
            return digest;
        }
        let digest = digest.number(self.blown).vector(self.pull).number(self.thrown);
        [self.stunned, self.hanging, self.swinging].into_iter().fold(digest, Digest::word)
    }
}

impl Platformer {
    /// Pushes on it for the whole of its next update, as wind or a magnet does. Forces add up, and are divided by
    /// its body's mass. The buttons do not cancel them: it runs on top of the speed that they give.
    ///
    /// In the air it keeps that speed. On the ground the speed dies away, so a steady force of 400 moves it at 50.
    /// An upward force that outdoes gravity lifts it off.
    pub fn apply_force(&mut self, world: &World, force: impl Into<Vec2>) -> Result<()> {
        self.outside.pull = add_per_mass(world, self.body, self.outside.pull, force.into(), "force")?;
        Ok(())
    }

    /// Adds `impulse` over its body's mass to its velocity, as an explosion does, and knocks it out of any dash,
    /// climb or hang. It keeps its steering, and the speed lasts as a [force's](Self::apply_force) does.
    pub fn apply_impulse(&mut self, world: &World, impulse: impl Into<Vec2>) -> Result<()> {
        let change = add_per_mass(world, self.body, Vec2::ZERO, impulse.into(), "impulse")?;
        if change != Vec2::ZERO {
            self.kick(change);
        }
        Ok(())
    }

    pub(super) fn kick(&mut self, change: Vec2) {
        self.end_dash();
        let total = in_range(vec2(self.outside.blown, self.state.rise) + self.up.to_local(change));
        if total.y != self.state.rise {
            self.throw(total.y);
        }
        (self.outside.blown, self.outside.hanging, self.state.climbing) = (total.x, false, false);
    }

    /// Gives it an [up of its own](World::set_up), at once. It keeps its velocity through the world, and falls the
    /// new way. Its buttons then go by [`Up::right`] and [`Up::vector`].
    pub fn set_up(&mut self, world: &mut World, up: Up) -> Result<()> {
        world.set_up(self.body, up)?;
        if up != self.up {
            self.turn_to(up);
        }
        Ok(())
    }

    #[cold]
    pub(super) fn turn_to(&mut self, up: Up) {
        if up.right() == self.up.right() {
            self.state.rise = 0.0 - self.state.rise;
        } else {
            self.end_dash();
            self.state.grounded = false;
            let velocity = up.to_local(in_range(self.velocity()));
            (self.state.run, self.state.carried) = (0.0, 0.0);
            (self.outside.blown, self.state.rise) = (velocity.x, velocity.y);
        }
        let state = &mut self.state;
        (state.grounded, state.wall_sliding, state.coyote_left, state.arc) =
            (false, false, 0.0, JumpArc::Plain);
        (self.up, self.touching, self.outside.thrown) = (up, Touching::default(), 0.0);
    }

    /// Holds it still, where it is, on a ledge, a bar or a wall of the body `from`, and refills its jumps. That body
    /// carries it. `None` lets go.
    ///
    /// It also lets go when it jumps or dashes, with down and jump, when it is thrown, when a wall scrapes it off,
    /// when either is teleported, and when that body or the tile that it holds is removed. It adds no weight to an
    /// actor or a dynamic body, and the two are an [ignored pair](World::ignore_pair) until it lets go.
    #[doc(alias = "ledge_grab", alias = "cling")]
    pub fn set_hanging(&mut self, world: &mut World, from: Option<BodyId>) -> Result<()> {
        match from {
            Some(from) => world.hang(self.body, from)?,
            None => world.detach(self.body)?,
        }
        if from.is_some() {
            self.leave_ground(0.0);
            let state = &mut self.state;
            (state.run, state.carried, state.buffer_left, state.lock_left) = (0.0, 0.0, 0.0, 0.0);
            self.outside = Outside::default();
            self.refill();
            self.state.coyote_left = 0.0;
        }
        self.outside.hanging = from.is_some();
        Ok(())
    }

    /// Whether it is [hanging](Self::set_hanging).
    pub fn is_hanging(&self) -> bool {
        self.outside.hanging
    }

    /// Whether it is in the air on a [tether](World::tether) that has pulled it. Left and right then pump the swing.
    pub fn is_swinging(&self) -> bool {
        self.outside.swinging
    }

    /// Either the world or the controller may have ended a hang. This tells the other.
    #[cold]
    pub(super) fn agree_on_hanging(&mut self, world: &mut World) -> Result<()> {
        match world.hold_of(self.body) {
            Some(_) if !self.outside.hanging => world.detach(self.body)?,
            Some(velocity) if self.feel.keep_platform_speed => {
                self.state.carried = self.up.to_local(velocity).x
            }
            Some(_) => {}
            None => self.outside.hanging = false,
        }
        Ok(())
    }

    #[inline(always)]
    pub(super) fn is_exposed(&self, world: &World) -> bool {
        let Outside { blown, pull, swinging, .. } = self.outside;
        (blown != 0.0) | (pull != Vec2::ZERO) | swinging | world.has_links()
    }

    /// As `integrate`, in slices, for each of which the tuning is bent to what acts on it there.
    #[cold]
    pub(super) fn integrate_exposed(&mut self, world: &World, input: Input, dt: f32) -> Vec2 {
        let (right, up) = (self.up.right().precise(), self.up.vector().precise());
        let local = |vector: DVec2| dvec2(vector.dot(right), vector.dot(up));
        let zones = world.zones_near(self.body, reach(world, self.velocity().length(), dt));
        let mut leash = Leash::of(world, self.body, local);
        if self.outside.swinging && (leash.is_none() || self.state.grounded || self.state.climbing) {
            self.end_swing();
        }
        let pull = core::mem::take(&mut self.outside.pull).precise();
        if dt == 0.0
            || (zones.is_none() && leash.is_none() && pull == DVec2::ZERO && self.outside.blown == 0.0)
        {
            return self.integrate(input, dt);
        }
        let (feel, count, mut total) = (self.feel, slices(dt.into()), DVec2::ZERO);
        let slice = dt / count as f32;
        for _ in 0..count {
            let middle = right * total.x + up * total.y + self.velocity().precise() * f64::from(0.5 * slice);
            let field = zones.as_ref().map(|zones| zones.field(middle));
            let (own, gravity, flow, drag) = field
                .map_or((1.0, DVec2::ZERO, DVec2::ZERO, 0.0), |it| (it.own, it.gravity, it.flow, it.drag));
            let acceleration = local(pull + gravity) - dvec2(0.0, own * f64::from(feel.gravity));
            let mut delta =
                self.drift_for(Wind { acceleration, flow: local(flow), drag }, input, slice, pixel(world));
            self.feel = feel;
            if field.is_some_and(|field| field.buoyant) {
                // It can jump from water as from the ground, which is a stroke of swimming.
                self.refill();
            }
            if let Some(leash) = &mut leash {
                delta += self.strain(leash, delta, slice.into());
            }
            total += delta;
        }
        total.rounded()
    }

    /// One slice of a step. The wind's acceleration includes gravity. It leaves the tuning changed.
    fn drift_for(&mut self, mut wind: Wind, input: Input, time: f32, pixel: f64) -> DVec2 {
        let (weight, dashing) = (-wind.acceleration.y, self.is_dashing());
        let (state, values) = (&mut self.state, &mut self.feel.values);
        state.grounded &= weight >= wind.flow.y || state.climbing;
        if state.arc == JumpArc::Released && weight < wind.flow.y {
            // The cut of a jump must not hold it down in an updraught.
            state.arc = JumpArc::Plain;
        }
        values.run_speed *= wind.pace();
        if self.outside.swinging && !dashing {
            // Anything that treats the way down and the way up differently would feed the swing or starve it.
            self.outside.blown += core::mem::take(&mut state.run) + core::mem::take(&mut state.carried);
            (values.run_speed, values.fall_gravity, values.max_fall_speed) = (0.0, 1.0, LIMIT);
            wind.acceleration.x += f64::from(PUMP * values.air_acceleration * input.horizontal());
        }
        self.feel.gravity = clamp(weight, 0.0, LIMIT.into()) as f32;

        let floor = self.touching.floor.filter(|_| state.grounded);
        let grip =
            floor.map(|floor| if floor.kind == BodyKind::Dynamic { 1.0 } else { floor.friction.into() });
        let footing = FOOTING * grip.unwrap_or(if state.climbing { 1.0 } else { 0.0 });
        let sideways =
            Wind { acceleration: dvec2(wind.acceleration.x, 0.0), flow: dvec2(wind.flow.x, 0.0), ..wind };
        let (blown_by, blown) =
            sideways.blow(dvec2(self.outside.blown.into(), 0.0), footing, time.into(), pixel);
        self.outside.blown = blown.rounded().x;

        // Drag and lift come half before and half after the rest.
        let flies = !state.grounded && !state.climbing && !dashing;
        let (first, _) = decay(wind.drag, 0.5 * f64::from(time));
        let relax = |speed: &mut f32, drive: f64| {
            let after = f64::from(*speed) + (drive - f64::from(*speed) * wind.drag) * first;
            *speed = clamp(after as f32, -LIMIT, LIMIT) + 0.0;
        };
        let half = |this: &mut Self| {
            let lift = wind.flow.y + max(-weight, 0.0);
            relax(&mut this.state.rise, lift);
            relax(&mut this.state.carried, 0.0);
            if this.outside.thrown > 0.0 {
                relax(&mut this.outside.thrown, min(lift, 0.0));
                this.outside.thrown = max(this.outside.thrown, 0.0);
            }
            if this.outside.stunned {
                relax(&mut this.state.run, 0.0);
            }
        };
        flies.then(|| half(self));
        let delta = self.integrate(input, time);
        flies.then(|| half(self));
        delta.precise() + blown_by
    }

    /// Keeps a slice's move within the rope's reach. Returns the change to it.
    fn strain(&mut self, leash: &mut Leash, delta: DVec2, time: f64) -> DVec2 {
        let Some(free) = leash.overrun(delta, time) else { return DVec2::ZERO };
        let state = &mut self.state;
        if (state.grounded || state.climbing) && free.y.abs() < leash.length {
            leash.offset.x = sqrt(leash.length * leash.length - free.y * free.y).copysign(free.x);
            leash.offset.y = free.y;
            let inward = |speed: f32| if f64::from(speed) * free.x > 0.0 { 0.0 } else { speed };
            (state.run, self.outside.blown) = (inward(state.run), inward(self.outside.blown));
            return leash.offset - free;
        }
        let velocity = vec2(state.run + state.carried + self.outside.blown, state.rise);
        let (shift, change) = leash.pull(free, velocity.precise(), time);
        let total = in_range(vec2(self.outside.blown, state.rise) + change.rounded());
        (self.outside.blown, state.rise, self.outside.thrown) = (total.x, total.y, 0.0);
        (state.grounded, state.coyote_left, state.arc) = (false, 0.0, JumpArc::Plain);
        self.outside.swinging = !state.climbing;
        shift
    }

    /// It flies on as if thrown. What the buttons ask for of its speed becomes its own, so they add none.
    pub(super) fn end_swing(&mut self) {
        let wanted = self.state.held.horizontal() * self.feel.run_speed;
        let own = clamp(self.outside.blown, min(wanted, 0.0), max(wanted, 0.0));
        self.state.run += own;
        self.outside.blown -= own;
        if self.state.arc == JumpArc::Plain {
            self.outside.thrown = max(self.state.rise, 0.0);
        }
        self.outside.swinging = false;
    }
}
