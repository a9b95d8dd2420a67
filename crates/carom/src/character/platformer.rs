use super::jump_arc::JumpArc;
use super::ladder::{Ladders, nudge};
use super::push::Stride;
use super::ramp::Ramp;
use super::tuning::Feel;
use crate::error::check;
use crate::hash::Digest;
use crate::math::{clamp, max, min};
use crate::{
    Body, BodyId, BodyKind, Error, Input, Jump, LIMIT, Moved, Report, Response, Result, Shape, Side, Surface,
    Touching, Tuning, Up, Vec2, World, vec2,
};

/// For how many seconds a wall jump overrides the buttons, so that it gets clear of the wall.
const WALL_JUMP_LOCK: f32 = 0.15;
/// Timers below this many seconds have run out, whatever rounding has left of them.
const INSTANT: f32 = 1e-5;

/// A character that runs and jumps: an actor, and the state of its controls.
///
/// It is plain data, so a clone of it and of the [`World`] is a complete snapshot.
///
/// ```
/// use carom::{Body, Input, Platformer, Rect, Tuning, World};
///
/// let mut world = World::new();
/// world.add(Body::fixed(Rect::from_corner([0.0, 100.0], [800.0, 16.0])))?;
/// let mut hero = Platformer::spawn(&mut world, Rect::from_corner([0.0, 84.0], [12.0, 16.0]), Tuning::default())?;
///
/// let report = hero.update(&mut world, Input::default().right(true).jump(true), 1.0 / 60.0)?;
/// world.step(1.0 / 60.0)?;
/// assert!(report.jumped.is_some() && !hero.is_grounded());
/// # Ok::<(), carom::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Platformer {
    pub(super) body: BodyId,
    pub(super) up: Up,
    pub(super) feel: Feel,
    pub(super) touching: Touching,
    pub(super) state: State,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct State {
    /// Rightward speed of its own.
    pub run: f32,
    /// Upward speed.
    pub rise: f32,
    /// Rightward speed of the last floor, which it keeps in the air.
    pub carried: f32,
    pub facing: f32,
    pub arc: JumpArc,
    pub grounded: bool,
    pub climbing: bool,
    pub wall_sliding: bool,
    pub air_jumps_used: u32,
    pub dash_used: bool,
    pub held: Input,
    pub coyote_left: f32,
    pub buffer_left: f32,
    pub dash_left: f32,
    /// For how long the buttons are still ignored.
    pub lock_left: f32,
}

impl State {
    const AT_REST: Self = Self {
        run: 0.0,
        rise: 0.0,
        carried: 0.0,
        facing: 1.0,
        arc: JumpArc::Plain,
        grounded: false,
        climbing: false,
        wall_sliding: false,
        air_jumps_used: 0,
        dash_used: false,
        held: Input { left: false, right: false, up: false, down: false, jump: false, dash: false },
        coyote_left: 0.0,
        buffer_left: 0.0,
        dash_left: 0.0,
        lock_left: 0.0,
    };
}

pub(super) fn count_down(timer: &mut f32, dt: f32) {
    *timer = if *timer - dt > INSTANT { *timer - dt } else { 0.0 };
}

pub(super) fn check_actor(world: &World, body: BodyId) -> Result<()> {
    let is_actor = world.body(body)?.kind() == BodyKind::Actor;
    if is_actor { Ok(()) } else { Err(Error::WrongKind { argument: "body", expected: "an actor" }) }
}

/// Keeps a computed vector within what the world accepts.
pub(super) fn in_range(vector: Vec2) -> Vec2 {
    vector.max(Vec2::splat(-LIMIT)).min(Vec2::splat(LIMIT))
}

impl Platformer {
    /// Adds an actor with this shape to the world, and takes control of it.
    pub fn spawn(world: &mut World, shape: impl Into<Shape>, tuning: Tuning) -> Result<Self> {
        tuning.resolve(world)?;
        let body = world.add(Body::actor(shape))?;
        Self::attach(world, body, tuning)
    }

    /// Takes control of an actor that is already in the world, with a tag or layers of its own.
    pub fn attach(world: &World, body: BodyId, tuning: Tuning) -> Result<Self> {
        check_actor(world, body)?;
        let feel = tuning.resolve(world)?;
        let touching = world.preview_move(body, Vec2::ZERO, feel.walk)?.touching;
        let state = State { grounded: touching.floor.is_some(), ..State::AT_REST };
        Ok(Self { body, up: world.up(), feel, touching, state })
    }

    /// Moves the character by one step of `dt` seconds. Call it before each [`World::step`].
    pub fn update(&mut self, world: &mut World, input: Input, dt: f32) -> Result<Report> {
        check::time_step(dt)?;
        // Movers, teleports and changed tiles may all have acted since the last update.
        let before = world.preview_move(self.body, Vec2::ZERO, self.feel.walk)?;
        let mut report = Report { crushed: before.crushed, ..Report::default() };
        self.sense(&before, -self.state.rise, &mut report);

        let pressed = input.pressed_since(self.state.held);
        self.state.held = input;
        let steering = if self.state.lock_left > 0.0 { Input::default() } else { input };
        if steering.horizontal() != 0.0 && self.state.dash_left == 0.0 {
            self.state.facing = steering.horizontal();
        }
        self.take_ladder(world, steering)?;
        self.take_jump(world, input, pressed.jump, &mut report)?;
        report.dashed = pressed.dash && self.take_dash(input);

        let rise_before = self.state.rise;
        let delta = self.integrate(steering, dt);
        report.moved = self.travel(world, delta, dt, &mut report.bumped)?;
        let floor_hit = report.moved.hits().iter().find(|hit| hit.side == Side::Bottom);
        let impact =
            rise_before + (self.state.rise - rise_before) * floor_hit.map_or(1.0, |hit| hit.fraction);
        let moved = core::mem::take(&mut report.moved);
        self.sense(&moved, -impact, &mut report);
        report.moved = moved;
        world.set_velocity(self.body, in_range(self.velocity()))?;
        Ok(report)
    }

    /// Takes in what the body touches. `falling` is its downward speed, should this be a landing.
    fn sense(&mut self, moved: &Moved, falling: f32, report: &mut Report) {
        self.touching = moved.touching;
        let state = &mut self.state;
        let floor = moved.touching.floor.filter(|_| state.rise <= 0.0);
        let was_grounded = core::mem::replace(&mut state.grounded, floor.is_some());
        let Some(floor) = floor else { return };
        let floor_speed = if self.feel.keep_platform_speed { platform_velocity(&floor).x } else { 0.0 };
        if !was_grounded {
            report.landed = Some(max(falling, 0.0));
            // Only what it brought with it is shed here; a floor that moves takes it along at once.
            state.run += state.carried - clamp(floor_speed, min(state.carried, 0.0), max(state.carried, 0.0));
        }
        (state.rise, state.carried, state.arc) = (0.0, floor_speed, JumpArc::Plain);
        state.wall_sliding = false;
        self.refill();
    }

    fn refill(&mut self) {
        self.state.air_jumps_used = 0;
        self.state.coyote_left = self.feel.coyote_time;
        self.state.dash_used &= self.state.dash_left > 0.0;
    }

    fn take_ladder(&mut self, world: &World, input: Input) -> Result<()> {
        let state = &mut self.state;
        let reaches =
            input.vertical() != 0.0 && state.rise <= self.feel.climb_speed && state.dash_left == 0.0;
        if self.feel.climb_speed == 0.0 || !(state.climbing || reaches) {
            state.climbing = false;
            return Ok(());
        }
        let ladders = Ladders::around(world, self.body)?;
        state.climbing = match self.touching.floor.filter(|_| state.grounded) {
            Some(floor) if input.vertical() < 0.0 => floor.one_way && ladders.underfoot(),
            Some(_) => input.vertical() > 0.0 && ladders.behind(),
            None => ladders.behind() || (state.climbing && input.vertical() < 0.0 && ladders.underfoot()),
        };
        if state.climbing {
            (state.carried, state.arc) = (0.0, JumpArc::Plain);
            self.refill();
        }
        Ok(())
    }

    fn take_jump(
        &mut self,
        world: &mut World,
        input: Input,
        pressed: bool,
        report: &mut Report,
    ) -> Result<()> {
        let (state, feel) = (&mut self.state, &self.feel);
        if state.arc == JumpArc::Held && !input.jump {
            state.arc = JumpArc::Released;
        }
        if pressed {
            state.buffer_left = feel.jump_buffer;
        } else if state.buffer_left == 0.0 {
            return Ok(());
        }
        let floor = self.touching.floor.filter(|_| state.grounded);
        if input.down && feel.drop_through && floor.is_some_and(|floor| floor.one_way) {
            // Once it is clearly inside the platform, that no longer holds it.
            let down = self.up.vector() * -nudge(world, world.position(self.body)?);
            world.move_by(self.body, down, feel.walk.through_one_way(true))?;
            (state.grounded, state.buffer_left, state.coyote_left) = (false, 0.0, 0.0);
            // From rest, it would be overtaken by a sinking platform and land on it again.
            state.rise = min(floor.map_or(0.0, |floor| floor.velocity.dot(self.up.vector())), 0.0);
            return Ok(());
        }
        let wall = [self.touching.left, self.touching.right].into_iter().flatten().filter(is_upright);
        let wall = wall
            .reduce(|left, right| if state.facing < 0.0 { left } else { right })
            .filter(|_| feel.wall_jump);
        let jump = if state.grounded || state.climbing || state.coyote_left > 0.0 {
            Jump::Ground
        } else if let Some(wall) = wall {
            state.facing = wall.normal.x.signum();
            (state.run, state.carried) = (state.facing * feel.wall_jump_speed, 0.0);
            state.lock_left = WALL_JUMP_LOCK;
            Jump::Wall
        } else if pressed && state.air_jumps_used < feel.air_jumps {
            state.air_jumps_used += 1;
            Jump::Air
        } else {
            return Ok(());
        };
        let lift = floor
            .filter(|_| feel.keep_platform_speed)
            .map_or(0.0, |floor| platform_velocity(&floor).dot(self.up.vector()));
        let speed = JumpArc::Held.launch_speed(feel, feel.jump_height) + max(lift, 0.0);
        self.leave_ground(speed);
        self.state.arc = if input.jump { JumpArc::Held } else { JumpArc::Released };
        self.state.buffer_left = 0.0;
        report.jumped = Some(jump);
        Ok(())
    }

    fn leave_ground(&mut self, rise: f32) {
        self.end_dash();
        let state = &mut self.state;
        (state.rise, state.arc, state.climbing) = (rise, JumpArc::Plain, false);
        if rise > 0.0 {
            (state.grounded, state.coyote_left) = (false, 0.0);
        }
    }

    fn take_dash(&mut self, input: Input) -> bool {
        if !self.feel.dash || self.state.dash_used || self.feel.dash_time == 0.0 {
            return false;
        }
        let aim = vec2(input.horizontal(), input.vertical()).normalize_or_zero();
        let velocity =
            if aim == Vec2::ZERO { vec2(self.state.facing, 0.0) } else { aim } * self.feel.dash_speed;
        self.leave_ground(velocity.y);
        let state = &mut self.state;
        (state.run, state.carried, state.lock_left) = (velocity.x, 0.0, 0.0);
        (state.dash_left, state.dash_used) = (self.feel.dash_time, true);
        true
    }

    /// A dash ends at running pace, so that its length is what the tuning says.
    fn end_dash(&mut self) {
        if core::mem::take(&mut self.state.dash_left) > 0.0 {
            let slowed = vec2(self.state.run, self.state.rise).clamp_length_max(self.feel.run_speed);
            (self.state.run, self.state.rise) = (slowed.x, slowed.y);
        }
    }

    /// Advances the speeds and timers, and returns the move that they call for.
    fn integrate(&mut self, input: Input, dt: f32) -> Vec2 {
        let dashing = min(self.state.dash_left, dt);
        let mut delta = vec2(self.state.run, self.state.rise) * dashing;
        if self.state.dash_left > dt + INSTANT {
            self.state.dash_left -= dt;
        } else {
            self.end_dash();
            delta += self.run_and_fall(input, dt - dashing);
        }
        let state = &mut self.state;
        let floor = self.touching.floor.filter(|_| state.grounded);
        delta.x += floor.map_or(state.carried, |floor| floor.conveyor.x) * dt;
        if floor.is_none() {
            count_down(&mut state.coyote_left, dt);
        }
        count_down(&mut state.buffer_left, dt);
        count_down(&mut state.lock_left, dt);
        in_range(vec2(delta.x, 0.0) + self.up.vector() * delta.y)
    }

    /// Returns the distances rightward and upward.
    fn run_and_fall(&mut self, input: Input, time: f32) -> Vec2 {
        let (state, feel) = (&mut self.state, &self.feel);
        if state.climbing {
            let velocity = vec2(input.horizontal(), input.vertical()).normalize_or_zero() * feel.climb_speed;
            (state.run, state.rise) = (velocity.x, velocity.y);
            return velocity * time;
        }
        let floor = self.touching.floor.filter(|_| state.grounded);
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
        let wall = self.touching.on(if input.horizontal() < 0.0 { Side::Left } else { Side::Right });
        let leaning = input.horizontal() != 0.0 && wall.as_ref().is_some_and(is_upright);
        state.wall_sliding = feel.wall_slide && leaning && floor.is_none() && state.rise <= 0.0;
        if floor.is_none() {
            let limit = if feel.wall_slide && leaning {
                min(feel.wall_slide_speed, feel.max_fall_speed)
            } else {
                feel.max_fall_speed
            };
            state.arc.fly(&mut rise, feel, limit);
        }
        let ((across, run), (upward, rise)) = (run.finish(), rise.finish());
        (state.run, state.rise) = (run, rise);
        vec2(across, upward)
    }

    /// Makes the move, and gives up the speed that goes into what it hits.
    fn travel(&mut self, world: &mut World, delta: Vec2, dt: f32, bumped: &mut bool) -> Result<Moved> {
        let (state, feel, up) = (&mut self.state, &self.feel, self.up.vector());
        let descends = state.climbing && state.rise < 0.0 && Ladders::around(world, self.body)?.underfoot();
        let mut options = feel.walk.corner_correction(feel.corner_correction).through_one_way(descends);
        if state.grounded && !state.climbing {
            options = options.floor_snap(feel.floor_snap).step_height(feel.step_height);
        }
        let stride = Stride { body: self.body, delta, options, push_speed: feel.push_speed, dt };
        let (mut moved, push_speed) = stride.take(world, |hit| match hit.side {
            Side::Left | Side::Right => Some(vec2(-hit.normal.x.signum(), 0.0)),
            Side::Top => Some(up),
            Side::Bottom => None,
        })?;
        for hit in moved.hits() {
            match hit.side {
                Side::Left | Side::Right if (state.run + state.carried) * hit.normal.x < 0.0 => {
                    state.run = clamp(state.run, -push_speed, push_speed) + 0.0;
                    state.carried = 0.0;
                }
                Side::Top if state.rise > 0.0 && !(feel.slide_on_ceilings && hit.normal.x != 0.0) => {
                    *bumped = !state.climbing;
                    (state.rise, state.arc) = (0.0, JumpArc::Plain);
                }
                _ => {}
            }
        }
        if moved.out_of_range {
            (state.run, state.rise, state.carried) = (0.0, 0.0, 0.0);
        }
        // Off the top of a ladder it steps onto it, and does not hop.
        if state.climbing && state.rise > 0.0 && !Ladders::around(world, self.body)?.behind() {
            let overshoot = up * -min(delta.dot(up) + nudge(world, moved.position), LIMIT);
            if world.preview_move(self.body, overshoot, Response::Stop)?.touching.floor.is_some() {
                let settled = world.move_by(self.body, overshoot, Response::Stop)?;
                (moved.position, moved.touching) = (settled.position, settled.touching);
                moved.delta += settled.delta;
            }
            (state.rise, state.climbing) = (0.0, false);
        }
        Ok(moved)
    }

    /// Its actor.
    pub fn body(&self) -> BodyId {
        self.body
    }

    /// Its velocity, without that of a floor that carries it.
    pub fn velocity(&self) -> Vec2 {
        let carried = if self.state.grounded { 0.0 } else { self.state.carried };
        vec2(self.state.run + carried, self.up.vector().y * self.state.rise + 0.0)
    }

    /// Sets its velocity, ending any jump, dash or climb.
    pub fn set_velocity(&mut self, velocity: impl Into<Vec2>) -> Result<()> {
        let velocity = check::vector(velocity.into(), "velocity")?;
        let rise = velocity.dot(self.up.vector());
        // Changing only the horizontal part leaves a jump as it was.
        if rise != self.state.rise || self.is_dashing() {
            self.leave_ground(rise);
        }
        (self.state.run, self.state.carried) = (velocity.x, 0.0);
        Ok(())
    }

    /// Throws it up to a height, as a spring or a stomped enemy does, and refills its air jumps.
    pub fn launch(&mut self, height: f32) -> Result<()> {
        let speed = JumpArc::Plain.launch_speed(&self.feel, check::non_negative(height, "height")?);
        self.leave_ground(speed);
        (self.state.air_jumps_used, self.state.dash_used) = (0, false);
        Ok(())
    }

    /// Throws it at a velocity, and takes away its steering for some seconds.
    pub fn knock_back(&mut self, velocity: impl Into<Vec2>, seconds: f32) -> Result<()> {
        check::non_negative(seconds, "seconds")?;
        self.set_velocity(velocity)?;
        (self.state.lock_left, self.state.climbing) = (seconds, false);
        Ok(())
    }

    /// Brings it to rest with everything refilled, as after a respawn. A button that is being held
    /// does not count as pressed again.
    pub fn reset(&mut self) {
        self.state = State { held: self.state.held, facing: self.state.facing, ..State::AT_REST };
        self.touching = Touching::default();
    }

    /// Changes how it feels, from the next update on.
    pub fn set_tuning(&mut self, world: &World, tuning: Tuning) -> Result<()> {
        self.feel = tuning.resolve(world)?;
        Ok(())
    }

    /// What it touched at the end of its last update. For this moment, see [`World::touching`].
    pub fn touching(&self) -> Touching {
        self.touching
    }

    /// 1 if it faces right, and −1 if left.
    pub fn facing(&self) -> f32 {
        self.state.facing
    }

    /// Whether it stood on a floor at the end of its last update.
    pub fn is_grounded(&self) -> bool {
        self.state.grounded
    }

    /// Whether it is on a ladder.
    pub fn is_climbing(&self) -> bool {
        self.state.climbing
    }

    /// Whether it is in a dash.
    pub fn is_dashing(&self) -> bool {
        self.state.dash_left > 0.0
    }

    /// Whether it is sliding down a wall.
    pub fn is_wall_sliding(&self) -> bool {
        self.state.wall_sliding
    }

    /// Whether it has a dash to use.
    pub fn can_dash(&self) -> bool {
        self.feel.dash && !self.state.dash_used
    }

    /// How many more times it can jump before it must land.
    pub fn air_jumps_left(&self) -> u32 {
        self.feel.air_jumps.saturating_sub(self.state.air_jumps_used)
    }

    /// A digest of its state, to go with [`World::state_hash`].
    pub fn state_hash(&self) -> u64 {
        let State { run, rise, carried, facing, coyote_left, buffer_left, dash_left, lock_left, .. } =
            self.state;
        let State { arc, grounded, climbing, dash_used, air_jumps_used, held, .. } = self.state;
        let digest =
            Digest::new().word(self.body.to_bits()).word(arc as u8).word(air_jumps_used).word(held.to_bits());
        let digest = [grounded, climbing, dash_used].into_iter().fold(digest, Digest::word);
        [run, rise, carried, facing, coyote_left, buffer_left, dash_left, lock_left]
            .into_iter()
            .fold(digest, Digest::number)
            .finish()
    }
}

/// The speed that a floor lends to whoever leaves it.
fn platform_velocity(floor: &Surface) -> Vec2 {
    floor.conveyor + if floor.kind == BodyKind::Mover { floor.velocity } else { Vec2::ZERO }
}

/// Whether a wall is near enough to vertical to slide on or jump from.
fn is_upright(wall: &Surface) -> bool {
    wall.normal.y.abs() < 0.3
}
