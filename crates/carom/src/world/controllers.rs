//! What the controllers need of the world beyond its public API. They have checked their arguments.

use super::World;
use crate::body::{Partitions, Stance};
use crate::movement::{LadenMove, Shove, is_in_the_way};
use crate::{BodyId, MoveOptions, Moved, Vec2};

impl World {
    /// Whether there is anything to push.
    pub(crate) fn has_dynamic_bodies(&self) -> bool {
        self.bodies.has(Partitions::DYNAMIC)
    }

    /// A [push](Self::push) by an actor. `most` says how far a body of some mass and friction can be
    /// moved. Returns the share of `delta` that the bodies behind the first allowed.
    pub(crate) fn shove(
        &mut self,
        actor: BodyId,
        body: BodyId,
        delta: Vec2,
        options: &MoveOptions,
        most: &dyn Fn(f32, f32) -> f32,
    ) -> f32 {
        let (mut ctx, kinematics, _) = self.stages();
        let shove = Shove { body: body.slot, delta: delta.precise(), by: Some(actor.slot), options };
        kinematics.pushes.shove(&mut ctx, shove, &|data| most(data.mass, data.friction).into()) as f32
    }

    /// The mass of the heaviest body that an actor in the air would lift by this move, or zero.
    pub(crate) fn weigh_load(&mut self, actor: BodyId, delta: Vec2, options: &MoveOptions) -> f32 {
        let (ctx, kinematics, _) = self.stages();
        kinematics.pushes.weigh_load(&ctx, LadenMove { actor: actor.slot, delta, options, grounded: false })
    }

    /// A [move](Self::move_by) that lifts what is overhead, and carries what stands on the actor.
    pub(crate) fn move_laden(
        &mut self,
        actor: BodyId,
        delta: Vec2,
        options: &MoveOptions,
        grounded: bool,
        strength: f32,
        drift: f32,
    ) -> Moved {
        let (mut ctx, kinematics, _) = self.stages();
        let laden = LadenMove { actor: actor.slot, delta, options, grounded };
        kinematics.pushes.move_laden(&mut ctx, laden, strength, drift.into())
    }

    /// Whether a body at the head of an actor that walks on the ground is in its way, and not its load.
    pub(crate) fn is_in_the_way(
        &mut self,
        body: BodyId,
        actor: BodyId,
        delta: Vec2,
        options: &MoveOptions,
    ) -> bool {
        is_in_the_way(
            &self.context(),
            body.slot,
            LadenMove { actor: actor.slot, delta, options, grounded: true },
        )
    }

    /// Has a moving ladder carry an actor, until its next walk.
    pub(crate) fn hold_ladder(&mut self, actor: BodyId) {
        self.bodies.data_mut(actor.slot).set_stance(Stance::Climbing);
    }

    /// Forgets that an actor has walked or landed.
    pub(crate) fn forget_stance(&mut self, actor: BodyId) {
        self.bodies.data_mut(actor.slot).set_stance(Stance::Loose);
    }
}
