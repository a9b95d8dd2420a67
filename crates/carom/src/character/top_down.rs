//! The top-down character controller.

use super::ladder::nudge;
use super::outside::{FOOTING, Leash, Wind, add_per_mass, bumped, pixel, reach};
use super::platformer::{check_actor, count_down, in_range};
use super::push::{Stride, dynamic_hits};
use super::ramp::Ramp;
use super::tuning::Feel;
use crate::error::check;
use crate::geometry::DVec2;
use crate::util::{Digest, max, min, slices};
use crate::{
    Body, BodyId, Filter, Input, MoveOptions, Moved, Report, Response, Result, Shape, Touching, Tuning, Vec2,
    World,
};

/// A character seen from above. It is no faster on diagonals, slides along walls, and slips round
/// corners that it only clips.
///
/// Of its [`Tuning`] it uses `run_speed`, `run_acceleration`, `ground_friction`,
/// `corner_correction`, `push_speed` and the dash. Give its world no gravity.
///
/// ```
/// use carom::{Circle, Input, Settings, TopDown, Tuning, World};
///
/// let mut world = World::with_settings(Settings::default().gravity([0.0, 0.0]))?;
/// let mut hero = TopDown::spawn(&mut world, Circle::new([0.0, 0.0], 6.0), Tuning::default().run_speed(100.0))?;
/// for _ in 0..60 {
///     hero.update(&mut world, Input::default().right(true).down(true), 1.0 / 60.0)?;
/// }
/// assert!((hero.velocity().length() - 100.0).abs() < 0.001);
/// # Ok::<(), carom::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct TopDown {
    pub(crate) body: BodyId,
    pub(crate) feel: Feel,
    pub(crate) touching: Touching,
    pub(crate) state: State,
    /// The velocity that it was given, which the buttons do not cancel.
    pub(crate) blown: Vec2,
    /// The acceleration of the forces for the next update.
    pub(crate) pull: Vec2,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct State {
    pub velocity: Vec2,
    pub facing: Vec2,
    pub dash_held: bool,
    pub dash_left: f32,
    /// For how long the buttons are still ignored.
    pub lock_left: f32,
}

impl TopDown {
    /// Adds an actor with this shape to the world, and takes control of it.
    pub fn spawn(world: &mut World, shape: impl Into<Shape>, tuning: Tuning) -> Result<Self> {
        tuning.resolve(world)?;
        let body = world.add(Body::actor(shape).gravity_scale(0.0))?;
        Self::attach(world, body, tuning)
    }

    /// Takes control of an actor that is already in the world, with a tag or layers of its own.
    pub fn attach(world: &World, body: BodyId, tuning: Tuning) -> Result<Self> {
        check_actor(world, body)?;
        Ok(Self {
            body,
            feel: tuning.resolve(world)?,
            touching: world.touching(body)?,
            state: State { facing: Vec2::X, ..State::default() },
            blown: Vec2::ZERO,
            pull: Vec2::ZERO,
        })
    }

    /// Moves the character by one step of `dt` seconds. Call it before each [`World::step`].
    pub fn update(&mut self, world: &mut World, input: Input, dt: f32) -> Result<Report> {
        self.advance(world, input.direction(world.up()), input.dash, dt)
    }

    /// Like [`update`](Self::update), but steered by a stick or by game code. The direction's
    /// length, up to 1, is the share of the top speed to go at.
    pub fn update_toward(
        &mut self,
        world: &mut World,
        direction: impl Into<Vec2>,
        dt: f32,
    ) -> Result<Report> {
        let direction = check::finite_vector(direction.into(), "direction")?.clamp_length_max(1.0);
        self.advance(world, direction, false, dt)
    }

    fn advance(&mut self, world: &mut World, direction: Vec2, dash: bool, dt: f32) -> Result<Report> {
        check::time_step(dt)?;
        check_actor(world, self.body)?;
        if direction != Vec2::ZERO && self.state.lock_left == 0.0 && !self.is_dashing() {
            self.state.facing = direction.normalize_or_zero();
        }
        let dashed = !core::mem::replace(&mut self.state.dash_held, dash)
            && dash
            && self.feel.dash
            && !self.is_dashing()
            && self.state.lock_left == 0.0;
        if dashed {
            (self.state.velocity, self.state.dash_left) =
                (self.state.facing * self.feel.dash_speed, self.feel.dash_time);
        }
        let exposed = (self.blown != Vec2::ZERO) | (self.pull != Vec2::ZERO) | world.has_links();
        let delta = in_range(if exposed {
            self.integrate_exposed(world, direction, dt)
        } else {
            self.integrate(direction, dt)
        });
        let options = MoveOptions::from(Response::Slide);
        let stride = Stride { body: self.body, delta, options, push_speed: self.feel.push_speed, dt };
        let crate_ahead = match stride.may_push(world) {
            true => dynamic_hits(world, &world.preview_move(self.body, delta, options)?).next().copied(),
            false => None,
        };
        let push_speed = crate_ahead.map_or(Ok(0.0), |hit| stride.push(world, &hit, -hit.normal))?;
        let mut moved = world.move_by(self.body, delta, options)?;
        if push_speed > 0.0 || !self.slip_round_corner(world, direction, delta, &mut moved)? {
            self.lose_speed(&moved, direction, push_speed);
        }
        if self.blown != Vec2::ZERO || world.has_bumpers() {
            self.rebound(world, &moved);
        }
        world.forget_stance(self.body);
        self.touching = moved.touching;
        world.set_velocity(self.body, in_range(self.velocity()))?;
        Ok(Report { dashed, crushed: moved.crushed, moved, ..Report::default() })
    }

    /// Advances the velocity and timers, and returns the move that they call for.
    #[inline(always)]
    fn integrate(&mut self, direction: Vec2, dt: f32) -> Vec2 {
        let Self { state, feel, .. } = self;
        let (dashing, locked) = (min(state.dash_left, dt), min(state.lock_left, dt));
        let mut delta = state.velocity * dashing;
        count_down(&mut state.dash_left, dt);
        count_down(&mut state.lock_left, dt);
        if dashing > 0.0 && state.dash_left == 0.0 {
            state.velocity = state.velocity.clamp_length_max(feel.run_speed);
        }
        for (direction, time) in [(Vec2::ZERO, locked), (direction, max(dt - dashing - locked, 0.0))] {
            // The velocity heads straight for the one that is wanted, which makes it one ramp.
            let wanted = direction * feel.run_speed;
            let excess = state.velocity - wanted;
            let mut ramp = Ramp::new(excess.length(), time);
            let rate = if direction == Vec2::ZERO { feel.ground_friction } else { feel.run_acceleration };
            ramp.approach(0.0, rate);
            let (distance, speed) = ramp.finish();
            if time > 0.0 {
                delta += wanted * time + excess.normalize_or_zero() * distance;
                state.velocity = wanted + excess.normalize_or_zero() * speed;
            }
        }
        delta
    }

    /// As `integrate`, in slices, under forces, zones and a rope.
    #[cold]
    fn integrate_exposed(&mut self, world: &World, direction: Vec2, dt: f32) -> Vec2 {
        let zones = world.zones_near(self.body, reach(world, self.velocity().length(), dt));
        let (mut leash, pull) = (Leash::of(world, self.body, |it| it), core::mem::take(&mut self.pull));
        if dt == 0.0 || (zones.is_none() && leash.is_none() && pull == Vec2::ZERO && self.blown == Vec2::ZERO)
        {
            return self.integrate(direction, dt);
        }
        let (count, mut total) = (slices(dt.into()), DVec2::ZERO);
        let (slice, calm) =
            (dt / count as f32, Wind { acceleration: pull.precise(), flow: DVec2::ZERO, drag: 0.0 });
        for _ in 0..count {
            let field = zones
                .as_ref()
                .map(|zones| zones.field(total + self.velocity().precise() * f64::from(0.5 * slice)));
            let wind = field.map_or(calm, |it| Wind {
                acceleration: calm.acceleration + it.gravity,
                flow: it.flow,
                drag: it.drag,
            });
            let (mut delta, blown) = wind.blow(self.blown.precise(), FOOTING, slice.into(), pixel(world));
            self.blown = blown.rounded();
            delta += self.integrate(direction * wind.pace(), slice).precise();
            if let Some(leash) = &mut leash
                && let Some(free) = leash.overrun(delta, slice.into())
            {
                // As at a wall, it slides along the end of its rope.
                leash.offset = free.clamp_length_max(leash.length);
                delta += leash.offset - free;
                let outward = free.normalize_or_zero().rounded();
                self.blown -= outward * max(self.blown.dot(outward), 0.0);
            }
            total += delta;
        }
        total.rounded()
    }

    /// Walls stop the velocity that it was given, and a bumper gives it more.
    #[cold]
    fn rebound(&mut self, world: &World, moved: &Moved) {
        for hit in moved.hits() {
            self.blown += hit.normal * max(-self.blown.dot(hit.normal), 0.0);
        }
        if moved.out_of_range {
            self.blown = Vec2::ZERO;
        }
        if let Some((normal, speed)) = bumped(world, moved, false) {
            self.state.velocity += normal * max(-self.state.velocity.dot(normal), 0.0);
            (self.blown, self.state.dash_left) = (in_range(self.blown + normal * speed), 0.0);
        }
    }

    /// Gives up the speed that goes into walls, except while the buttons still press on them: that
    /// part does no harm, and keeping it makes sliding as fast at any step rate.
    fn lose_speed(&mut self, moved: &Moved, direction: Vec2, push_speed: f32) {
        for hit in moved.hits() {
            let into = -self.state.velocity.dot(hit.normal) - push_speed;
            if into > 0.0 && (direction.dot(hit.normal) >= 0.0 || moved.delta == Vec2::ZERO) {
                self.state.velocity += hit.normal * into;
            }
        }
        if moved.out_of_range {
            self.state.velocity = Vec2::ZERO;
        }
    }

    /// Spends what is left of a head-on move on edging toward a way past, if one is near.
    fn slip_round_corner(
        &self,
        world: &mut World,
        direction: Vec2,
        delta: Vec2,
        moved: &mut Moved,
    ) -> Result<bool> {
        let ahead = direction.normalize_or_zero();
        let head_on = moved.hits().iter().any(|hit| hit.normal.dot(ahead) < -0.999);
        let Some(shape) =
            world.body(self.body)?.shapes().next().filter(|_| head_on && self.feel.corner_correction > 0.0)
        else {
            return Ok(false);
        };
        let filter = Filter::default().mask(world.body(self.body)?.mask()).excluding(self.body);
        let (step, most) = (nudge(world, moved.position), self.feel.corner_correction);
        // From one step ahead and well to the side, a sweep back finds the exact edge of the obstacle.
        let way_past = |side: Vec2| {
            let room = world.preview_move(self.body, side * most, Response::Stop).ok()?.delta;
            let edge = world.sweep(shape.translated(room + ahead * step), -room, filter).ok()??;
            let shift = room * (1.0 - edge.fraction);
            world.sweep(shape.translated(shift), ahead * step, filter).ok()?.is_none().then_some(shift)
        };
        let ways = [ahead.perp(), -ahead.perp()].into_iter().filter_map(way_past);
        let Some(shift) = ways.reduce(|a, b| if b.length() < a.length() { b } else { a }) else {
            return Ok(false);
        };
        let unspent = max((delta - moved.delta).dot(ahead), 0.0);
        let edged = world.move_by(self.body, shift.clamp_length_max(unspent), Response::Stop)?;
        (moved.position, moved.touching) = (edged.position, edged.touching);
        moved.delta += edged.delta;
        Ok(true)
    }

    /// Its actor.
    pub fn body(&self) -> BodyId {
        self.body
    }

    /// The velocity at which it is trying to go.
    pub fn velocity(&self) -> Vec2 {
        self.state.velocity + self.blown
    }

    /// Sets its velocity, ending any dash.
    pub fn set_velocity(&mut self, velocity: impl Into<Vec2>) -> Result<()> {
        (self.state.velocity, self.state.dash_left) = (check::vector(velocity.into(), "velocity")?, 0.0);
        self.blown = Vec2::ZERO;
        Ok(())
    }

    /// Pushes on it for the whole of its next update, as wind or a magnet does. Forces add up, and are divided by
    /// its body's mass. It walks on top of the speed that they give, which dies away: a steady force of 400 moves
    /// it at 50.
    pub fn apply_force(&mut self, world: &World, force: impl Into<Vec2>) -> Result<()> {
        self.pull = add_per_mass(world, self.body, self.pull, force.into(), "force")?;
        Ok(())
    }

    /// Adds `impulse` over its body's mass to its velocity, as an explosion does. It keeps its steering, and the
    /// speed dies away as a [force's](Self::apply_force) does.
    pub fn apply_impulse(&mut self, world: &World, impulse: impl Into<Vec2>) -> Result<()> {
        self.blown = add_per_mass(world, self.body, self.blown, impulse.into(), "impulse")?;
        Ok(())
    }

    /// Throws it at a velocity, and takes away its steering and dashes for some seconds.
    pub fn knock_back(&mut self, velocity: impl Into<Vec2>, seconds: f32) -> Result<()> {
        check::non_negative(seconds, "seconds")?;
        self.set_velocity(velocity)?;
        self.state.lock_left = seconds;
        Ok(())
    }

    /// Brings it to rest, as after a respawn.
    pub fn reset(&mut self) {
        (self.state.velocity, self.state.dash_left, self.state.lock_left) = (Vec2::ZERO, 0.0, 0.0);
        (self.touching, self.blown, self.pull) = Default::default();
    }

    /// How it feels, with every default filled in. A time to the apex reads as the gravity that it gave.
    pub fn tuning(&self) -> Tuning {
        self.feel.tuning()
    }

    /// Changes how it feels, from the next update on.
    pub fn set_tuning(&mut self, world: &World, tuning: Tuning) -> Result<()> {
        self.feel = tuning.resolve(world)?;
        Ok(())
    }

    /// What it touched at the end of its last update.
    pub fn touching(&self) -> Touching {
        self.touching
    }

    /// The unit vector in which it was last steered.
    pub fn facing(&self) -> Vec2 {
        self.state.facing
    }

    /// Whether it is in a dash.
    pub fn is_dashing(&self) -> bool {
        self.state.dash_left > 0.0
    }

    /// A digest of its state, to go with [`World::state_hash`].
    pub fn state_hash(&self) -> u64 {
        let digest =
            Digest::new().word(self.body.to_bits()).vector(self.state.velocity).vector(self.state.facing);
        let outside = [self.blown, self.pull];
        let digest = outside.into_iter().filter(|_| outside != [Vec2::ZERO; 2]).fold(digest, Digest::vector);
        digest.word(self.state.dash_held).number(self.state.dash_left).number(self.state.lock_left).finish()
    }
}
