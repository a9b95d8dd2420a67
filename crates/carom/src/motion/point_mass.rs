//! The textbook point mass: forces, friction and drag.

use crate::error::check;
use crate::geometry::DVec2;
use crate::util::{clamp, max};
use crate::{Bounds, EdgesMet, LIMIT, Result, Vec2};

/// The textbook particle: Newton's laws, stepped by semi-implicit Euler.
///
/// Forces add up until the next [`step`](Self::step), which uses and forgets them. Its path
/// depends a little on the step rate; a dynamic body in a [`World`](crate::World) does not, and
/// collides as well.
///
/// ```
/// use carom::PointMass;
///
/// let mut ball = PointMass::new([400.0, 100.0], 2.0)?;
/// for _ in 0..60 {
///     ball.apply_force([100.0, 0.0])?; // Wind moves a heavy ball less.
///     ball.apply_acceleration([0.0, 500.0])?; // Gravity does not care.
///     ball.step(1.0 / 60.0)?;
/// }
/// assert!(ball.velocity().distance([50.0, 500.0]) < 0.01);
/// # Ok::<(), carom::Error>(())
/// ```
#[doc(alias = "particle")]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PointMass {
    pub(crate) position: Vec2,
    pub(crate) velocity: Vec2,
    pub(crate) facing: Vec2,
    pub(crate) mass: f32,
    pub(crate) max_speed: Option<f32>,
    pub(crate) load: Load,
}

/// Everything that has been applied since the last step.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Load {
    pub(crate) force: DVec2,
    pub(crate) acceleration: DVec2,
    pub(crate) friction: f64,
    pub(crate) drag: f64,
    pub(crate) quadratic_drag: f64,
}

impl PointMass {
    /// At rest, facing +x, with no top speed.
    pub fn new(position: impl Into<Vec2>, mass: f32) -> Result<Self> {
        Ok(Self {
            position: check::vector(position.into(), "position")?,
            velocity: Vec2::ZERO,
            facing: Vec2::X,
            mass: check::positive(mass, "mass")?,
            max_speed: None,
            load: Load::default(),
        })
    }

    /// Where it is.
    pub fn position(&self) -> Vec2 {
        self.position
    }

    /// How fast it moves, and which way.
    pub fn velocity(&self) -> Vec2 {
        self.velocity
    }

    /// The unit vector along the velocity. At rest, it is the way that it last moved.
    #[doc(alias = "heading")]
    pub fn facing(&self) -> Vec2 {
        self.facing
    }

    /// What forces and impulses are divided by.
    pub fn mass(&self) -> f32 {
        self.mass
    }

    /// Whether it has reached ±[`LIMIT`], where it is stopped.
    pub fn is_out_of_range(&self) -> bool {
        self.position.x.abs() >= LIMIT || self.position.y.abs() >= LIMIT
    }

    /// Teleports it.
    pub fn set_position(&mut self, position: impl Into<Vec2>) -> Result<()> {
        self.position = check::vector(position.into(), "position")?;
        Ok(())
    }

    /// Replaces the velocity.
    pub fn set_velocity(&mut self, velocity: impl Into<Vec2>) -> Result<()> {
        self.head(check::vector(velocity.into(), "velocity")?.precise());
        Ok(())
    }

    /// Changes the mass and keeps the velocity.
    pub fn set_mass(&mut self, mass: f32) -> Result<()> {
        self.mass = check::positive(mass, "mass")?;
        Ok(())
    }

    /// Limits the speed, from the next step on.
    #[doc(alias = "top_speed")]
    pub fn set_max_speed(&mut self, max_speed: Option<f32>) -> Result<()> {
        self.max_speed = max_speed.map(|speed| check::non_negative(speed, "max_speed")).transpose()?;
        Ok(())
    }

    /// Pushes during the next step, as wind or thrust does. The effect is divided by the mass.
    #[doc(alias = "wind", alias = "thrust")]
    pub fn apply_force(&mut self, force: impl Into<Vec2>) -> Result<()> {
        self.load.force += check::finite_vector(force.into(), "force")?.precise();
        Ok(())
    }

    /// Accelerates during the next step whatever the mass, as gravity does.
    #[doc(alias = "gravity")]
    pub fn apply_acceleration(&mut self, acceleration: impl Into<Vec2>) -> Result<()> {
        self.load.acceleration += check::finite_vector(acceleration.into(), "acceleration")?.precise();
        Ok(())
    }

    /// Changes the velocity at once by `impulse` over the mass, as a kick or a jump does.
    pub fn apply_impulse(&mut self, impulse: impl Into<Vec2>) -> Result<()> {
        let change = check::finite_vector(impulse.into(), "impulse")?.precise() / f64::from(self.mass);
        self.head(self.velocity.precise() + change);
        Ok(())
    }

    /// Resists motion during the next step with a force of `coefficient` × `normal_force`. It
    /// never reverses the velocity, and holds the body still against any weaker force.
    pub fn apply_friction(&mut self, coefficient: f32, normal_force: f32) -> Result<()> {
        self.load.friction += f64::from(check::non_negative(coefficient, "coefficient")?)
            * f64::from(check::non_negative(normal_force, "normal_force")?);
        Ok(())
    }

    /// Slows it during the next step, whatever the mass, so that e^−`rate` of the speed would be
    /// left after a second.
    pub fn apply_drag(&mut self, rate: f32) -> Result<()> {
        self.load.drag += f64::from(check::non_negative(rate, "rate")?);
        Ok(())
    }

    /// Resists motion during the next step with a force of `coefficient` × speed², as air does.
    pub fn apply_quadratic_drag(&mut self, coefficient: f32) -> Result<()> {
        self.load.quadratic_drag += f64::from(check::non_negative(coefficient, "coefficient")?);
        Ok(())
    }

    /// Updates the velocity, then limits it, then moves by it.
    pub fn step(&mut self, dt: f32) -> Result<()> {
        let (dt, mass) = (f64::from(check::time_step(dt)?), f64::from(self.mass));
        let load = core::mem::take(&mut self.load);
        let mut velocity = self.velocity.precise() + (load.force / mass + load.acceleration) * dt;

        // Resistance comes last and only shortens the velocity, so it cannot turn it round.
        velocity *= libm::exp(-load.drag * dt);
        velocity /= 1.0 + load.quadratic_drag / mass * velocity.length() * dt;
        if load.friction > 0.0 {
            velocity = velocity.clamp_length_max(max(velocity.length() - load.friction / mass * dt, 0.0));
        }
        if let Some(max_speed) = self.max_speed {
            velocity = velocity.clamp_length_max(max_speed.into());
        }
        self.head(velocity);

        let free = self.position.precise() + self.velocity.precise() * dt;
        if free.max_norm() > LIMIT.into() {
            self.velocity = Vec2::ZERO;
        }
        let in_range = |value: f64| clamp(value as f32, -LIMIT, LIMIT);
        self.position = Vec2::new(in_range(free.x), in_range(free.y));
        Ok(())
    }

    /// Applies the edges of `bounds` to a body of this width and height. Call it after each step.
    pub fn confine(&mut self, bounds: &Bounds, size: impl Into<Vec2>) -> Result<EdgesMet> {
        let met = bounds.confine(&mut self.position, &mut self.velocity, size)?;
        self.head(self.velocity.precise());
        Ok(met)
    }

    fn head(&mut self, velocity: DVec2) {
        self.velocity = (velocity / max(velocity.max_norm() / f64::from(LIMIT), 1.0)).rounded();
        if self.velocity != Vec2::ZERO {
            self.facing = self.velocity.normalize_or_zero();
        }
    }
}
