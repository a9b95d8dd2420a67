//! A controller with the input that the game holds for it, and what happened to it in a frame.

use carom::{Hit, Input, Jump, Platformer, TopDown, Touching, Tuning, Vec2, World};
use serde::{Deserialize, Serialize};

use crate::buttons::Buttons;
use crate::error::{Error, Result};
use crate::navigation::Pursuit;

#[derive(Clone, Serialize, Deserialize)]
pub enum Controller {
    Platformer(Platformer),
    TopDown(TopDown),
}

/// Calls a method that both controllers have.
macro_rules! either {
    ($controller:expr, |$name:ident| $call:expr) => {
        match $controller {
            Controller::Platformer($name) => $call,
            Controller::TopDown($name) => $call,
        }
    };
}

/// The [reports](carom::Report) of all the steps of the last update, in one.
#[derive(Clone, Default)]
pub struct Outcome {
    pub jumped: Option<Jump>,
    /// The speed at which it was falling.
    pub landed: Option<f32>,
    pub bumped: bool,
    pub dashed: bool,
    pub hits: Vec<Hit>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Character {
    pub controller: Controller,
    buttons: Buttons,
    /// Steers a top-down character in place of the buttons.
    toward: Option<Vec2>,
    /// Steers a platformer in place of the buttons. A save has no graph, and so none of this.
    #[serde(skip)]
    pub pursuit: Option<Box<Pursuit>>,
    #[serde(skip)]
    pub outcome: Outcome,
}

impl Character {
    pub(crate) fn new(controller: Controller) -> Self {
        Self {
            controller,
            buttons: Buttons::default(),
            toward: None,
            pursuit: None,
            outcome: Outcome::default(),
        }
    }

    /// Holds these buttons until the next call.
    #[inline]
    pub fn control(&mut self, input: Input) {
        self.buttons.hold(input);
        (self.toward, self.pursuit) = (None, None);
    }

    pub(crate) fn pursue(&mut self, pursuit: Pursuit) {
        (self.buttons, self.pursuit) = (Buttons::default(), Some(pursuit.into()));
    }

    pub fn held(&self) -> Input {
        self.buttons.held()
    }

    /// Holds a [direction](TopDown::update_toward) until the next call of this or `control`.
    pub fn steer(&mut self, direction: Vec2) -> Result<()> {
        if !matches!(self.controller, Controller::TopDown(_)) {
            return Err(Error::Type("`body` must be a top-down character".into()));
        }
        if !direction.is_finite() {
            return Err(Error::Value("`direction` must be finite".into()));
        }
        (self.buttons, self.toward) = (Buttons::default(), Some(direction));
        Ok(())
    }

    pub fn platformer(&self) -> Result<&Platformer> {
        if let Controller::Platformer(platformer) = &self.controller {
            Ok(platformer)
        } else {
            Err(not_a_platformer())
        }
    }

    pub(crate) fn platformer_mut(&mut self) -> Result<&mut Platformer> {
        let Controller::Platformer(platformer) = &mut self.controller else { return Err(not_a_platformer()) };
        Ok(platformer)
    }

    pub fn launch(&mut self, height: f32) -> Result<()> {
        Ok(self.platformer_mut()?.launch(height)?)
    }

    pub(crate) fn apply_force(&mut self, world: &World, force: Vec2) -> carom::Result<()> {
        either!(&mut self.controller, |controller| controller.apply_force(world, force))
    }

    pub(crate) fn apply_impulse(&mut self, world: &World, impulse: Vec2) -> carom::Result<()> {
        either!(&mut self.controller, |controller| controller.apply_impulse(world, impulse))
    }

    pub fn velocity(&self) -> Vec2 {
        either!(&self.controller, |controller| controller.velocity())
    }

    pub fn set_velocity(&mut self, velocity: Vec2) -> Result<()> {
        Ok(either!(&mut self.controller, |controller| controller.set_velocity(velocity))?)
    }

    pub fn knock_back(&mut self, velocity: Vec2, seconds: f32) -> Result<()> {
        Ok(either!(&mut self.controller, |controller| controller.knock_back(velocity, seconds))?)
    }

    pub fn reset(&mut self) {
        either!(&mut self.controller, |controller| controller.reset());
    }

    pub fn touching(&self) -> Touching {
        either!(&self.controller, |controller| controller.touching())
    }

    pub fn tuning(&self) -> Tuning {
        either!(&self.controller, |controller| controller.tuning())
    }

    pub fn is_dashing(&self) -> bool {
        either!(&self.controller, |controller| controller.is_dashing())
    }

    pub fn state_hash(&self) -> u64 {
        either!(&self.controller, |controller| controller.state_hash())
            ^ self.pursuit.as_deref().map_or(0, Pursuit::state_hash)
    }

    pub(crate) fn is_sound(&self, body: carom::BodyId) -> bool {
        either!(&self.controller, |controller| controller.body()) == body
            && self.toward.is_none_or(Vec2::is_finite)
    }

    pub(crate) fn set_tuning(&mut self, world: &World, tuning: Tuning) -> Result<()> {
        Ok(either!(&mut self.controller, |controller| controller.set_tuning(world, tuning))?)
    }

    pub(crate) fn begin_frame(&mut self) {
        let Outcome { jumped, landed, bumped, dashed, hits } = &mut self.outcome;
        (*jumped, *landed, *bumped, *dashed) = (None, None, false, false);
        hits.clear();
    }

    pub(crate) fn step(&mut self, world: &mut World, dt: f32) -> Result<()> {
        let report = match (&mut self.controller, self.toward, &mut self.pursuit) {
            (Controller::TopDown(controller), Some(direction), _) => {
                controller.update_toward(world, direction, dt)
            }
            (Controller::Platformer(controller), _, Some(pursuit)) => {
                let input = pursuit.input(world, controller, dt);
                controller.update(world, input, dt)
            }
            (controller, ..) => {
                either!(controller, |controller| controller.update(world, self.buttons.next(), dt))
            }
        };
        // It is large, and `?` would copy it.
        let report = report.as_ref().map_err(|&error| error)?;
        let outcome = &mut self.outcome;
        (outcome.jumped, outcome.landed) =
            (report.jumped.or(outcome.jumped), report.landed.or(outcome.landed));
        outcome.bumped |= report.bumped;
        outcome.dashed |= report.dashed;
        outcome.hits.extend_from_slice(report.moved.hits());
        Ok(())
    }
}

fn not_a_platformer() -> Error {
    Error::Type("`body` must be a platformer".into())
}
