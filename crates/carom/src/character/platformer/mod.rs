//! The platformer character controller: its state and its API.

mod outside;
mod travel;
mod update;

pub(crate) use self::outside::Outside;
use super::jump_arc::JumpArc;
use super::tuning::Feel;
use crate::error::check;
use crate::util::Digest;
use crate::{Body, BodyId, BodyKind, Input, LIMIT, Result, Shape, Touching, Tuning, Up, Vec2, World, vec2};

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
    pub(crate) body: BodyId,
    pub(crate) up: Up,
    pub(crate) feel: Feel,
    pub(crate) touching: Touching,
    pub(crate) state: State,
    pub(crate) outside: Outside,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct State {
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

pub(super) fn count_down(timer: &mut f32, dt: f32) {
    *timer = if *timer - dt > INSTANT { *timer - dt } else { 0.0 };
}

pub(super) fn check_actor(world: &World, body: BodyId) -> Result<()> {
    check::kind(world.body(body)?.kind() == BodyKind::Actor, "an actor")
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
        let state = State { grounded: touching.floor.is_some(), facing: 1.0, ..State::default() };
        Ok(Self { body, up: world.body(body)?.up(), feel, touching, state, outside: Outside::default() })
    }

    /// Its actor.
    pub fn body(&self) -> BodyId {
        self.body
    }

    /// Its velocity, without that of a floor that carries it.
    #[inline]
    pub fn velocity(&self) -> Vec2 {
        let carried = if self.state.grounded || self.outside.hanging { 0.0 } else { self.state.carried };
        self.up.to_world(vec2(self.state.run + carried + self.outside.blown, self.state.rise))
    }

    /// Sets its velocity, ending any jump, dash, climb or hang.
    pub fn set_velocity(&mut self, velocity: impl Into<Vec2>) -> Result<()> {
        let Vec2 { x: run, y: rise } = self.up.to_local(check::vector(velocity.into(), "velocity")?);
        // Changing only the horizontal part leaves a jump as it was.
        if rise != self.state.rise || self.is_dashing() {
            self.throw(rise);
        }
        (self.state.run, self.state.carried) = (run + 0.0, 0.0);
        (self.outside.blown, self.outside.hanging) = (0.0, false);
        Ok(())
    }

    /// Throws it up to a height, as a spring or a stomped enemy does, and refills its air jumps. A jump
    /// can add to that height, and never takes from it.
    pub fn launch(&mut self, height: f32) -> Result<()> {
        let speed = JumpArc::Plain.launch_speed(&self.feel, check::non_negative(height, "height")?);
        self.throw(speed);
        (self.state.air_jumps_used, self.state.dash_used) = (0, false);
        Ok(())
    }

    /// Throws it at a velocity, and takes away its steering, jumps and dashes for some seconds.
    pub fn knock_back(&mut self, velocity: impl Into<Vec2>, seconds: f32) -> Result<()> {
        check::non_negative(seconds, "seconds")?;
        self.set_velocity(velocity)?;
        self.throw(self.state.rise);
        (self.state.lock_left, self.outside.stunned) = (seconds, seconds > 0.0);
        Ok(())
    }

    /// Brings it to rest with everything refilled, as after a respawn. A button that is being held
    /// does not count as pressed again.
    pub fn reset(&mut self) {
        self.state = State { held: self.state.held, facing: self.state.facing, ..State::default() };
        (self.touching, self.outside) = Default::default();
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
            Digest::new().word(self.body.to_bits()).word(arc as u8).word(air_jumps_used).word(held.pack());
        let digest =
            [grounded, climbing, dash_used].into_iter().fold(self.outside.hash(digest), Digest::word);
        [run, rise, carried, facing, coyote_left, buffer_left, dash_left, lock_left]
            .into_iter()
            .fold(digest, Digest::number)
            .finish()
    }
}
