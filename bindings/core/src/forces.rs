//! Forces, which last through all the steps of an update, and impulses.

use carom::{BodyId, BodyKind, Vec2, World};
use serde::{Deserialize, Serialize};

use crate::character::Character;
use crate::error::Result;
use crate::simulation::{ByBody, Simulation};

/// The forces for every step of the next update. The world already has those of dynamic bodies for the first.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Forces(#[serde(with = "indexmap::map::serde_seq")] ByBody<Vec2>);

fn is_dynamic(world: &World, body: BodyId) -> bool {
    world.body(body).is_ok_and(|body| body.kind() == BodyKind::Dynamic)
}

impl Forces {
    pub fn fit(&self, world: &World, characters: &ByBody<Character>) -> bool {
        let takes_forces = |body| is_dynamic(world, body) || characters.contains_key(&body);
        self.0.iter().all(|(&body, force)| force.is_finite() && (takes_forces(body) || !world.contains(body)))
    }

    /// Before each step of an update.
    pub fn apply(&self, world: &mut World, characters: &mut ByBody<Character>, step: u32) -> Result<()> {
        for (&body, &force) in &self.0 {
            if let Some(character) = characters.get_mut(&body) {
                // It is out of range only if the body has since been made far lighter, which must not stop the game.
                character.apply_force(world, force).ok();
            } else if step > 0 && world.contains(body) {
                world.apply_force(body, force)?;
            }
        }
        Ok(())
    }

    pub fn end_frame(&mut self, world: &mut World, steps: u32) -> Result<()> {
        for (body, force) in self.0.drain(..) {
            // The next frame applies them again, and they must not count twice.
            if steps == 0 && is_dynamic(world, body) {
                world.apply_force(body, -force)?;
            }
        }
        Ok(())
    }
}

impl Simulation {
    /// Pushes on a dynamic body or a character through the next update, however many steps that has.
    pub fn apply_force(&mut self, body: BodyId, force: Vec2) -> Result<()> {
        let total = self.game.forces.0.get(&body).map_or(force, |&earlier| earlier + force);
        let applied = match self.game.characters.get(&body) {
            // A copy only checks it.
            Some(character) => character.clone().apply_force(&self.world, total),
            None => self.world.apply_force(body, force),
        };
        applied.map_err(|error| self.advise(body, error))?;
        self.game.forces.0.insert(body, total);
        Ok(())
    }

    pub fn apply_impulse(&mut self, body: BodyId, impulse: Vec2) -> Result<()> {
        let applied = match self.game.characters.get_mut(&body) {
            Some(character) => character.apply_impulse(&self.world, impulse),
            None => self.world.apply_impulse(body, impulse),
        };
        applied.map_err(|error| self.advise(body, error))
    }
}
