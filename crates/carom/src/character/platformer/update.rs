//! One step of a platformer: what it feels, what its buttons start, and how it then moves.

use super::{INSTANT, Platformer, count_down, in_range};
use crate::character::carrier::floor_velocity;
use crate::character::jump_arc::JumpArc;
use crate::character::ladder::{Ladders, nudge};
use crate::character::outside::bumped;
use crate::character::push::Stride;
use crate::character::ramp::Ramp;
use crate::error::check;
use crate::util::{clamp, max, min};
use crate::{BodyKind, Input, Jump, LIMIT, Report, Response, Result, Side, Surface, Up, Vec2, World, vec2};

/// For how many seconds a wall jump overrides the buttons, so that it gets clear of the wall.
const WALL_JUMP_LOCK: f32 = 0.15;

impl Platformer {
    /// Moves the character by one step of `dt` seconds. Call it before each [`World::step`].
    #[inline]
    pub fn update(&mut self, world: &mut World, input: Input, dt: f32) -> Result<Report> {
        let mut report = Report::default();
        self.advance(world, input, dt, &mut report)?;
        Ok(report)
    }

    fn advance(&mut self, world: &mut World, input: Input, dt: f32, report: &mut Report) -> Result<()> {
        check::time_step(dt)?;
        let body = world.body(self.body)?;
        check::kind(body.kind() == BodyKind::Actor, "an actor")?;
        let up = body.up();
        if up != self.up {
            self.turn_to(up);
        }
        let linked = world.has_links() || self.outside.hanging;
        if linked {
            self.agree_on_hanging(world)?;
        }
        // Movers, teleports and changed tiles may all have acted since the last update.
        let step_height = if self.state.grounded { self.feel.step_height } else { 0.0 };
        world.feel_into(self.body, &self.feel.walk.step_height(step_height), &mut report.moved);
        report.crushed = report.moved.crushed;
        self.sense(world, -self.state.rise, report);

        let pressed = input.pressed_since(self.state.held);
        self.state.held = input;
        let steering = if self.state.lock_left > 0.0 { Input::default() } else { input };
        if steering.horizontal() != 0.0 && self.state.dash_left == 0.0 {
            self.state.facing = steering.horizontal().signum();
        }
        if self.outside.swinging && world.rope_of(self.body).is_none() {
            self.end_swing();
        }
        self.take_ladder(world, steering)?;
        report.jumped = self.take_jump(world, input, pressed.jump)?;
        report.dashed = pressed.dash && self.take_dash(input);
        if linked {
            self.agree_on_hanging(world)?;
        }
        if self.outside.hanging {
            self.outside.pull = Vec2::ZERO;
            world.set_velocity(self.body, Vec2::ZERO)?;
            return Ok(());
        }

        let rise_before = self.state.rise;
        let flies = !self.state.grounded && !self.state.climbing && !self.is_dashing();
        let delta = if self.is_exposed(world) {
            self.integrate_exposed(world, steering, dt)
        } else {
            self.integrate(steering, dt)
        };
        let delta = self.up.to_world(in_range(delta));
        self.travel(world, delta, dt, flies.then_some(rise_before), report)?;
        let floor_hit = report.moved.hits().iter().find(|hit| self.side_of(hit) == Side::Bottom);
        let impact =
            rise_before + (self.state.rise - rise_before) * floor_hit.map_or(1.0, |hit| hit.fraction);
        self.sense(world, -impact, report);
        if world.has_bumpers()
            && let Some((normal, speed)) = bumped(world, &report.moved, self.state.grounded)
        {
            self.kick(normal * (speed + max(-self.velocity().dot(normal), 0.0)));
        }
        world.set_velocity(self.body, in_range(self.velocity()))?;
        if self.state.climbing {
            world.hold_ladder(self.body);
        }
        Ok(())
    }

    /// Takes in what the body touches. `falling` is its downward speed, should this be a landing.
    fn sense(&mut self, world: &World, falling: f32, report: &mut Report) {
        for side in [Side::Bottom, Side::Top, Side::Left, Side::Right] {
            // Most sides touch nothing, and only that much is copied.
            match report.moved.touching.side_mut(side) {
                Some(surface) => *self.touching.side_mut(side) = Some(*surface),
                None => *self.touching.side_mut(side) = None,
            }
        }
        let state = &mut self.state;
        let floor = report.moved.touching.floor.as_ref().filter(|_| state.rise <= 0.0);
        let was_grounded = core::mem::replace(&mut state.grounded, floor.is_some());
        let Some(floor) = floor else { return };
        let floor_speed = if self.feel.keep_platform_speed {
            floor_velocity(world, floor).dot(self.up.right())
        } else {
            0.0
        };
        if !was_grounded {
            report.landed = Some(max(falling, 0.0));
            // Only what it brought with it is shed here; a floor that moves takes it along at once.
            state.run += state.carried - clamp(floor_speed, min(state.carried, 0.0), max(state.carried, 0.0));
        }
        (state.rise, state.carried, state.arc) = (0.0, floor_speed, JumpArc::Plain);
        (state.wall_sliding, self.outside.thrown, self.outside.swinging) = (false, 0.0, false);
        self.refill();
    }

    pub(super) fn refill(&mut self) {
        self.state.air_jumps_used = 0;
        self.state.coyote_left = self.feel.coyote_time;
        self.state.dash_used &= self.state.dash_left > 0.0;
    }

    fn take_ladder(&mut self, world: &World, input: Input) -> Result<()> {
        let (state, reach) = (&mut self.state, input.aim().y);
        let is_free = state.dash_left == 0.0 && self.outside.thrown == 0.0 && !self.outside.hanging;
        let reaches = reach != 0.0 && state.rise <= self.feel.climb_speed && is_free;
        if self.feel.climb_speed == 0.0 || !(state.climbing || reaches) {
            state.climbing = false;
            return Ok(());
        }
        let ladders = Ladders::around(world, self.body)?;
        state.climbing = match self.touching.floor.filter(|_| state.grounded) {
            Some(floor) if reach < 0.0 => floor.one_way && ladders.underfoot(),
            Some(_) => reach > 0.0 && ladders.behind(),
            None => ladders.behind() || (state.climbing && reach < 0.0 && ladders.underfoot()),
        };
        if state.climbing {
            (state.carried, state.arc) = (0.0, JumpArc::Plain);
            self.refill();
        }
        Ok(())
    }

    fn take_jump(&mut self, world: &mut World, input: Input, pressed: bool) -> Result<Option<Jump>> {
        let (state, feel) = (&mut self.state, &self.feel);
        if state.arc == JumpArc::Held && !input.jump {
            state.arc = JumpArc::Released;
        }
        if pressed {
            state.buffer_left = feel.jump_buffer;
        } else if state.buffer_left == 0.0 {
            return Ok(None);
        }
        if self.outside.stunned {
            return Ok(None);
        }
        let (floor, drops) =
            (self.touching.floor.filter(|_| state.grounded), input.down || input.aim().y < 0.0);
        if drops && self.outside.hanging {
            (self.outside.hanging, state.buffer_left) = (false, 0.0);
            return Ok(None);
        }
        if drops && feel.drop_through && floor.is_some_and(|floor| floor.one_way) {
            // Once it is clearly inside the platform, that no longer holds it.
            let down = self.up.vector() * -nudge(world, world.position(self.body)?);
            world.move_by(self.body, down, feel.walk.through_one_way(true))?;
            (state.grounded, state.buffer_left, state.coyote_left) = (false, 0.0, 0.0);
            // From rest, it would be overtaken by a sinking platform and land on it again.
            state.rise = min(floor.map_or(0.0, |floor| floor.velocity.dot(self.up.vector())), 0.0);
            return Ok(None);
        }
        let wall = [self.touching.left, self.touching.right]
            .into_iter()
            .flatten()
            .filter(|wall| is_upright(wall, self.up));
        let wall = wall
            .reduce(|left, right| if state.facing < 0.0 { left } else { right })
            .filter(|_| feel.wall_jump);
        let speed = JumpArc::Held.launch_speed(feel, feel.jump_height);
        // A jump never slows a rise. A dash is left to be cut short by one.
        let outrun = state.rise > speed && state.dash_left == 0.0 && !state.climbing;
        let jump = if state.grounded
            || state.climbing
            || self.outside.hanging
            || (state.coyote_left > 0.0 && !outrun)
        {
            Jump::Ground
        } else if let Some(wall) = wall {
            state.facing = wall.normal.dot(self.up.right()).signum();
            self.outside.blown = 0.0;
            (state.run, state.carried) = (state.facing * feel.wall_jump_speed, 0.0);
            state.lock_left = WALL_JUMP_LOCK;
            Jump::Wall
        } else if pressed && !outrun && state.air_jumps_used < feel.air_jumps {
            state.air_jumps_used += 1;
            Jump::Air
        } else {
            return Ok(None);
        };
        let lent = match floor {
            _ if !feel.keep_platform_speed => Vec2::ZERO,
            Some(floor) => floor_velocity(world, &floor),
            None if state.climbing => {
                let velocity = Ladders::around(world, self.body)?.velocity();
                state.carried = velocity.dot(self.up.right());
                velocity
            }
            None if self.outside.hanging => world.hold_of(self.body).unwrap_or_default(),
            None => Vec2::ZERO,
        };
        let lift = lent.dot(self.up.vector());
        let (speed, thrown) = (if outrun { state.rise } else { speed + max(lift, 0.0) }, self.outside.thrown);
        self.leave_ground(speed);
        self.outside.thrown = thrown;
        self.state.arc = if input.jump { JumpArc::Held } else { JumpArc::Released };
        self.state.buffer_left = 0.0;
        Ok(Some(jump))
    }

    /// Gives it an upward speed that no button takes from it.
    pub(super) fn throw(&mut self, rise: f32) {
        self.leave_ground(rise);
        self.outside.thrown = max(rise, 0.0);
    }

    pub(super) fn leave_ground(&mut self, rise: f32) {
        self.end_dash();
        (self.outside.thrown, self.outside.hanging, self.state.wall_sliding) = (0.0, false, false);
        let state = &mut self.state;
        (state.rise, state.arc, state.climbing) = (rise, JumpArc::Plain, false);
        if rise > 0.0 {
            (state.grounded, state.coyote_left) = (false, 0.0);
        }
    }

    fn take_dash(&mut self, input: Input) -> bool {
        if !self.feel.dash || self.state.dash_used || self.feel.dash_time == 0.0 || self.outside.stunned {
            return false;
        }
        let aim = input.aim().normalize_or_zero();
        let velocity =
            if aim == Vec2::ZERO { vec2(self.state.facing, 0.0) } else { aim } * self.feel.dash_speed;
        self.leave_ground(velocity.y);
        let state = &mut self.state;
        (state.run, state.carried, state.lock_left) = (velocity.x, 0.0, 0.0);
        (state.dash_left, state.dash_used, self.outside.blown) = (self.feel.dash_time, true, 0.0);
        true
    }

    /// A dash ends at running pace, so that its length is what the tuning says.
    pub(super) fn end_dash(&mut self) {
        if core::mem::take(&mut self.state.dash_left) > 0.0 {
            let slowed = vec2(self.state.run, self.state.rise).clamp_length_max(self.feel.run_speed);
            (self.state.run, self.state.rise) = (slowed.x, slowed.y);
        }
    }

    /// Advances the speeds and timers, and returns the move that they call for, rightward and upward.
    #[inline(always)]
    pub(super) fn integrate(&mut self, input: Input, dt: f32) -> Vec2 {
        let dashing = min(self.state.dash_left, dt);
        let mut delta = vec2(self.state.run, self.state.rise) * dashing;
        if self.state.dash_left > dt + INSTANT {
            self.state.dash_left -= dt;
        } else {
            self.end_dash();
            delta += self.run_and_fall(input, dt - dashing);
        }
        delta.x += self.drift() * dt;
        let state = &mut self.state;
        if !state.grounded || self.touching.floor.is_none() {
            count_down(&mut state.coyote_left, dt);
        }
        count_down(&mut state.buffer_left, dt);
        count_down(&mut state.lock_left, dt);
        self.outside.stunned &= state.lock_left > 0.0;
        delta
    }

    /// The rightward speed that its move has from a belt, or from the floor that it left.
    pub(super) fn drift(&self) -> f32 {
        let floor = self.touching.floor.as_ref().filter(|_| self.state.grounded);
        floor.map_or(self.state.carried, |floor| floor.conveyor.dot(self.up.right()))
    }

    /// Returns the distances rightward and upward.
    #[inline(always)]
    fn run_and_fall(&mut self, input: Input, time: f32) -> Vec2 {
        let (state, feel) = (&mut self.state, &self.feel);
        if state.climbing {
            let velocity = input.direction(Up::PositiveY) * feel.climb_speed;
            (state.run, state.rise) = (velocity.x, velocity.y);
            return velocity * time;
        }
        let floor = self.touching.floor.as_ref().filter(|_| state.grounded);
        // A crate's own friction is for its sliding, and should not make its top slippery.
        let grip = floor.filter(|floor| floor.kind != BodyKind::Dynamic).map_or(1.0, |floor| floor.friction);
        let (acceleration, friction) = match floor {
            Some(_) => (feel.run_acceleration * grip, feel.ground_friction * grip),
            None => (feel.air_acceleration, feel.air_friction),
        };
        let locked = min(state.lock_left, time);
        let mut run = Ramp::new(state.run, locked);
        run.approach(0.0, if floor.is_some() { friction } else { 0.0 });
        run.distance += run.speed * core::mem::replace(&mut run.time_left, (time - locked).into());
        run.run(state.held.horizontal() * feel.run_speed, acceleration, friction);

        let mut rise = Ramp::new(state.rise, time);
        let wall = if input.horizontal() < 0.0 { &self.touching.left } else { &self.touching.right };
        let leaning =
            input.horizontal() != 0.0 && wall.as_ref().is_some_and(|wall| is_upright(wall, self.up));
        state.wall_sliding = feel.wall_slide && leaning && floor.is_none() && state.rise <= 0.0;
        if floor.is_none() {
            let limit = if feel.wall_slide && leaning {
                min(feel.wall_slide_speed, feel.max_fall_speed)
            } else {
                feel.max_fall_speed
            };
            if self.outside.thrown > 0.0 {
                state.arc.rejoin(&mut rise, feel, &mut self.outside.thrown);
            }
            state.arc.fly(&mut rise, feel, limit);
        }
        let ((across, run), (upward, rise)) = (run.finish(), rise.finish());
        (state.run, state.rise) = (run, rise);
        vec2(across, upward)
    }

    /// Makes the move, and gives up the speed that goes into what it hits.
    #[inline(always)]
    fn travel(
        &mut self,
        world: &mut World,
        delta: Vec2,
        dt: f32,
        flight: Option<f32>,
        report: &mut Report,
    ) -> Result<()> {
        let (state, feel, up) = (&self.state, &self.feel, self.up.vector());
        let descends = state.climbing && state.rise < 0.0 && Ladders::around(world, self.body)?.underfoot();
        let mut options = feel.walk.corner_correction(feel.corner_correction).through_one_way(descends);
        if state.grounded && !state.climbing {
            options = options.floor_snap(feel.floor_snap).step_height(feel.step_height);
        }
        let stride = Stride { body: self.body, delta, options, push_speed: feel.push_speed, dt };
        let push_speed = self.stride(world, stride, flight, report)?;
        let Report { moved, bumped, .. } = report;
        for hit in moved.hits() {
            let (side, state, feel) = (self.side_of(hit), &mut self.state, &self.feel);
            let (lean, blown) = (hit.normal.dot(self.up.right()), &mut self.outside.blown);
            match side {
                Side::Left | Side::Right if (state.run + state.carried + *blown) * lean < 0.0 => {
                    state.run = clamp(state.run, -push_speed, push_speed) + 0.0;
                    (state.carried, *blown) = (0.0, 0.0);
                }
                Side::Top if state.rise > 0.0 && !(feel.slide_on_ceilings && lean != 0.0) => {
                    *bumped = !state.climbing;
                    (state.rise, state.arc, self.outside.thrown) = (0.0, JumpArc::Plain, 0.0);
                }
                _ => {}
            }
        }
        let state = &mut self.state;
        if moved.out_of_range {
            (state.run, state.rise, state.carried) = (0.0, 0.0, 0.0);
            (self.outside.blown, self.outside.thrown) = (0.0, 0.0);
        }
        // Off the top of a ladder it steps onto it, and does not hop.
        if state.climbing && state.rise > 0.0 && !Ladders::around(world, self.body)?.behind() {
            let nudge = nudge(world, moved.position);
            // Its feet may still be a hair inside the top, which would then not hold it.
            if Ladders::around(world, self.body)?.underfoot() {
                let raised = world.move_by(self.body, up * (0.25 * nudge), Response::Stop)?;
                moved.position = raised.position;
                moved.delta += raised.delta;
            }
            let overshoot = up * -min(delta.dot(up) + nudge, LIMIT);
            if world.preview_move(self.body, overshoot, Response::Stop)?.touching.floor.is_some() {
                let settled = world.move_by(self.body, overshoot, Response::Stop)?;
                (moved.position, moved.touching) = (settled.position, settled.touching);
                moved.delta += settled.delta;
            }
            (state.rise, state.climbing) = (0.0, false);
        }
        Ok(())
    }
}

/// Whether a wall is near enough to vertical to slide on or jump from.
fn is_upright(wall: &Surface, up: Up) -> bool {
    wall.normal.dot(up.vector()).abs() < 0.3
}
