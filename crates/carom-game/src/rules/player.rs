//! The player: a body under one of the library's two controllers.

use carom::{Body, BodyId, Input, Jump, Platformer, Rect, Result, TopDown, Tuning, Vec2, World};

use super::{Event, Stage, bits, layer};
use crate::settings::Mode;

const SHIELD_SECONDS: f32 = 1.5;

#[derive(Clone)]
enum Controller {
    Platformer(Platformer),
    TopDown(TopDown),
}

/// Calls a method that both controllers have.
macro_rules! either {
    ($controller:expr, $method:ident($($argument:expr),*)) => {
        match $controller {
            Controller::Platformer(controller) => controller.$method($($argument),*),
            Controller::TopDown(controller) => controller.$method($($argument),*),
        }
    };
}

#[derive(Clone)]
pub struct Player {
    controller: Controller,
    bounds: Rect,
    /// Steps left during which enemies neither see nor harm the player.
    shield: u32,
}

/// Where a box was at the start of a step, and how far it has gone since.
#[derive(Clone, Copy)]
pub struct Sweep {
    pub from: Rect,
    pub delta: Vec2,
}

impl Sweep {
    /// Moves `bounds` to where `body` is now.
    pub fn follow(bounds: &mut Rect, world: &World, body: BodyId) -> Result<Self> {
        let from = std::mem::replace(bounds, world.body(body)?.bounds());
        Ok(Self { from, delta: bounds.center() - from.center() })
    }
}

impl Player {
    pub(super) fn spawn(world: &mut World, stage: &Stage, feet: Vec2) -> Result<Self> {
        let bounds = stage.player_at(feet);
        let meets = layer::GROUND | layer::LOOSE | layer::TRIGGER;
        let body = world.add(Body::actor(bounds).layers(layer::PLAYER).mask(meets))?;
        let tuning = stage.settings.tuning;
        let controller = match stage.settings.mode {
            Mode::Platformer => Controller::Platformer(Platformer::attach(world, body, tuning)?),
            Mode::TopDown => Controller::TopDown(TopDown::attach(world, body, tuning)?),
        };
        Ok(Self { controller, bounds, shield: 0 })
    }

    pub(super) fn respawn(&mut self, world: &mut World, stage: &Stage, feet: Vec2) -> Result<()> {
        self.shield = stage.steps_in(SHIELD_SECONDS);
        self.put_at(world, stage, feet)
    }

    pub(super) fn put_at(&mut self, world: &mut World, stage: &Stage, feet: Vec2) -> Result<()> {
        self.bounds = stage.player_at(feet);
        either!(&mut self.controller, reset());
        world.set_position(self.body(), self.bounds.center())
    }

    /// Moves by the buttons held, and returns whether there was no room to be in.
    pub(super) fn steer(
        &mut self,
        world: &mut World,
        input: Input,
        dt: f32,
        events: &mut Vec<Event>,
    ) -> Result<bool> {
        self.shield = self.shield.saturating_sub(1);
        let report = either!(&mut self.controller, update(world, input, dt))?;
        events.extend(report.jumped.map(|jump| Event::Jump {
            from: match jump {
                Jump::Air => "air",
                Jump::Wall => "wall",
                _ => "ground",
            },
        }));
        events.extend(report.dashed.then_some(Event::Dash));
        events.extend(report.bumped.then_some(Event::Bump));
        events.extend(report.landed.map(|speed| Event::Land { speed }));
        Ok(report.crushed)
    }

    pub(super) fn catch_up(&mut self, world: &World) -> Result<Sweep> {
        let body = self.body();
        Sweep::follow(&mut self.bounds, world, body)
    }

    pub(super) fn set_tuning(&mut self, world: &World, tuning: Tuning) -> Result<()> {
        either!(&mut self.controller, set_tuning(world, tuning))
    }

    pub(super) fn launch(&mut self, height: f32) -> Result<()> {
        match &mut self.controller {
            Controller::Platformer(platformer) => platformer.launch(height),
            Controller::TopDown(_) => Ok(()),
        }
    }

    pub(super) fn state(&self) -> [u64; 3] {
        [bits(self.bounds.min), either!(&self.controller, state_hash()), self.shield.into()]
    }

    pub fn body(&self) -> BodyId {
        either!(&self.controller, body())
    }

    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    pub fn velocity(&self) -> Vec2 {
        either!(&self.controller, velocity())
    }

    pub fn is_shielded(&self) -> bool {
        self.shield > 0
    }

    /// The controller, unless the game is top-down.
    pub fn platformer(&self) -> Option<&Platformer> {
        match &self.controller {
            Controller::Platformer(platformer) => Some(platformer),
            Controller::TopDown(_) => None,
        }
    }
}
