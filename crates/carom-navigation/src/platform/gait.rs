//! What a character can do, in numbers, and the stick work that takes it to a point.

use carom::{Input, Platformer, Surface, TuningValue, Vec2, World};

use crate::error::{Result, require};
use crate::math::{clamp, max, min};

/// The least tilt that a stick can hold.
pub const FEATHER: f32 = 0.001;

/// A character at the start of a step.
#[derive(Clone, Copy)]
pub struct Pose<'a> {
    pub at: Vec2,
    pub character: &'a Platformer,
    pub dt: f32,
}

impl Pose<'_> {
    pub fn floor(&self) -> Option<Surface> {
        self.character.touching().floor.filter(|_| self.character.is_grounded())
    }

    pub fn is_on_ladder(&self) -> bool {
        self.character.is_climbing() && !self.character.is_grounded()
    }

    pub fn is_airborne(&self) -> bool {
        !self.character.is_climbing() && !self.character.is_grounded()
    }

    /// Its rightward speed, with that of a belt under it.
    pub fn speed(&self) -> f32 {
        self.character.velocity().x + self.floor().map_or(0.0, |floor| floor.conveyor.x)
    }
}

macro_rules! gait {
    ($($setting:ident),*) => {
        /// The settings of a tuning that bear on finding a way, and the scale of its world.
        #[derive(Clone, Copy, Debug)]
        pub struct Gait {
            /// The y of upward: 1 or −1.
            pub up: f32,
            pub unit: f32,
            pub size: Vec2,
            /// Two positions this near each other are the same.
            pub tolerance: f32,
            $(pub $setting: f32,)*
        }

        impl Gait {
            pub fn new(world: &World, character: &Platformer, size: Vec2, slop: f32, dt: f32) -> Result<Self> {
                let tuning = character.tuning();
                let number = |name| match tuning.get(name) {
                    Ok(Some(TuningValue::Number(number))) => number,
                    Ok(Some(TuningValue::Count(count))) => count as f32,
                    _ => unreachable!("a character's tuning has a number for {name}"),
                };
                $(let $setting = number(stringify!($setting));)*
                let tolerance = max(4.0 * slop, 2.0 * FEATHER * number("run_speed") * dt);
                let (up, unit) = (world.up().vector().y, world.length_unit());
                Self { up, unit, size, tolerance, $($setting,)* }.validate()
            }
        }
    };
}

gait! {
    run_speed, run_acceleration, ground_friction, air_acceleration, air_friction, climb_speed, coyote_time,
    jump_height, air_jumps, jump_cut, gravity, apex_gravity, apex_speed, fall_gravity, max_fall_speed,
    step_height, floor_snap
}

impl Gait {
    fn validate(self) -> Result<Self> {
        require(self.up != 0.0, "world", "one whose up is along y")?;
        require(self.gravity > 0.0, "gravity", "positive, in the tuning or the world")?;
        require(min(self.size.x, self.size.y) > self.tolerance, "shape", "of some width and height")?;
        require(self.run_speed > 0.0, "run_speed", "positive")?;
        Ok(self)
    }

    pub fn height(&self, point: Vec2) -> f32 {
        point.y * self.up
    }

    /// The highest step that it takes in its stride, up or down.
    pub fn step(&self) -> f32 {
        max(self.step_height, self.floor_snap)
    }

    /// The deceleration to plan with, on floors of this friction. It keeps some in hand.
    fn brake(&self, grip: f32) -> f32 {
        0.8 * max(self.run_acceleration, self.ground_friction) * grip
    }

    /// How far from where it must stop it can go on running for another step.
    pub fn stopping_distance(&self, pose: Pose<'_>, grip: f32) -> f32 {
        let speed = pose.speed().abs();
        let braking =
            if pose.is_on_ladder() || speed == 0.0 { 0.0 } else { speed * speed / (2.0 * self.brake(grip)) };
        braking + 2.0 * speed * pose.dt + self.tolerance
    }

    /// The tilt that stops it at `x` soonest. `grip` is the least friction of the floors on the way.
    pub fn tilt_toward(&self, pose: Pose<'_>, x: f32, grip: f32) -> f32 {
        let (gap, dt) = (x - pose.at.x, pose.dt);
        if pose.is_on_ladder() {
            return clamp(gap / (self.climb_speed * dt), -1.0, 1.0);
        }
        let brake = match pose.floor() {
            Some(floor) => self.brake(min(grip, floor.friction)),
            None => 0.8 * max(self.air_acceleration, self.air_friction),
        };
        // The speed at the end of this step from which it can still stop in what is left.
        let (left, half) = (max(gap.abs() - 0.5 * pose.speed() * gap.signum() * dt, 0.0), 0.5 * brake * dt);
        let speed = min((half * half + 2.0 * brake * left).sqrt() - half, 0.7 * gap.abs() / dt);
        self.tilt_for(pose, speed.copysign(gap))
    }

    /// The tilt that brings it to a rightward speed soonest.
    pub fn tilt_for(&self, pose: Pose<'_>, speed: f32) -> f32 {
        let (run, floor) = (pose.character.velocity().x, pose.floor());
        let wanted = speed - floor.map_or(0.0, |floor| floor.conveyor.x);
        let (acceleration, friction) = match floor {
            Some(floor) => (self.run_acceleration * floor.friction, self.ground_friction * floor.friction),
            None => (self.air_acceleration, self.air_friction),
        };
        let tilt = clamp(wanted / self.run_speed, -1.0, 1.0);
        // Easing off slows it by friction, and the least pull the other way by its acceleration.
        let is_too_fast = run * tilt > -FEATHER * run.abs() && run.abs() - wanted.abs() > friction * pose.dt;
        if is_too_fast && acceleration > friction && !pose.is_on_ladder() {
            -FEATHER.copysign(run)
        } else {
            tilt
        }
    }

    /// Climbs to exactly a point: a one-way floor across a ladder holds only what stops on it.
    pub fn climb_toward(&self, pose: Pose<'_>, point: Vec2) -> Input {
        let gap = (point - pose.at) / (self.climb_speed * pose.dt);
        stick(clamp(gap.x, -1.0, 1.0), clamp(self.height(gap), -1.0, 1.0))
    }

    /// Whether it is as good as still.
    pub fn is_still(&self, pose: Pose<'_>) -> bool {
        pose.is_on_ladder() || pose.speed().abs() * pose.dt <= self.tolerance
    }

    pub fn launch_speed(&self) -> f32 {
        (2.0 * self.gravity * self.jump_height).sqrt()
    }

    /// The seconds that a fall from rest takes.
    pub fn fall_time(&self, depth: f32) -> f32 {
        let (gravity, limit) = (self.gravity * self.fall_gravity, self.max_fall_speed);
        let speeding_up = min(max(depth, 0.0), limit * limit / (2.0 * gravity));
        (2.0 * speeding_up / gravity).sqrt() + (max(depth, 0.0) - speeding_up) / limit
    }

    /// A bound on the seconds in the air of so many jumps that end `rise` higher, if they get that high.
    pub fn air_time(&self, jumps: f32, rise: f32) -> Option<f32> {
        let spare = jumps * self.jump_height - rise;
        let hang = 2.0 * self.apex_speed / self.gravity * max(1.0 / self.apex_gravity - 1.0, 0.0);
        let rising = (2.0 * self.jump_height / self.gravity).sqrt() + hang;
        let falls = max(jumps, 1.0);
        (spare >= -self.tolerance)
            .then(|| jumps * rising + falls * self.fall_time(spare / falls) + self.coyote_time)
    }
}

/// A tuning of zeros can make a tilt of 0 / 0, which is none.
pub fn stick(horizontal: f32, vertical: f32) -> Input {
    Input::default().stick(horizontal, vertical).unwrap_or_default()
}
