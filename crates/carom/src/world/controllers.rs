//! What the controllers need of the world beyond its public API. They have checked their arguments.

use alloc::vec::Vec;

use super::World;
use crate::body::{Attachment, Flags, Partitions, Slot, Stance};
use crate::error::check;
use crate::geometry::DVec2;
use crate::movement::{LadenMove, Shove, is_in_the_way, plan_move};
use crate::ropes::End;
use crate::zones::NearbyZones;
use crate::{BodyId, BodyKind, Filter, Hit, MoveOptions, Moved, Rect, Response, Result, Vec2};

/// A body that a tug moves by less than this share of its length is snagged.
const LEAST_TOW: f32 = 0.05;

impl World {
    /// A [move](Self::move_by) that overwrites `moved`, which is too large to hand about.
    #[inline]
    pub(crate) fn move_into(&mut self, body: BodyId, delta: Vec2, options: &MoveOptions, moved: &mut Moved) {
        self.commit(body.slot, delta, (options, &[]), moved);
    }

    /// The same for the [preview](Self::preview_move) of no move at all: what a body touches now.
    #[inline]
    pub(crate) fn feel_into(&self, body: BodyId, options: &MoveOptions, moved: &mut Moved) {
        plan_move(&self.config, &self.bodies, body.slot, Vec2::ZERO, (options, &[]), moved, None);
    }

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

    /// False only if the world has no zone, rope, path or attachment.
    #[inline]
    pub(crate) fn has_links(&self) -> bool {
        !self.bodies.links.is_empty()
    }

    /// False only if it has no bumper.
    #[inline]
    pub(crate) fn has_bumpers(&self) -> bool {
        self.bodies.links.bumpers
    }

    /// The zones that an actor could be in after a move of up to `reach`, if there are any.
    pub(crate) fn zones_near(&self, actor: BodyId, reach: f64) -> Option<NearbyZones<'_>> {
        let any = !self.bodies.links.zones.is_empty();
        any.then(|| NearbyZones::find(&self.config, &self.bodies, actor.slot, reach))
            .filter(|zones| !zones.is_empty())
    }

    /// The rope that holds an actor: where the actor is from its far end, how fast that end will go in the step, and
    /// its length. The actor's own comes first. A moored chain counts as one rope, and one that tows does not hold.
    pub(crate) fn rope_of(&self, actor: BodyId) -> Option<(DVec2, DVec2, f64)> {
        let ropes = &self.bodies.links.ropes;
        let own = ropes.get(actor.slot).map(|rope| (actor.slot, rope));
        let tied = ropes
            .entries
            .iter()
            .filter(|entry| entry.1.anchor == Some(actor.slot))
            .map(|(body, rope)| (*body, rope));
        own.into_iter().chain(tied).find_map(|(body, rope)| {
            let [first, second] = End::both(&self.bodies, body, rope);
            let (near, far) = if body == actor.slot { (first, second) } else { (second, first) };
            let (far, chain) = match far.kind {
                BodyKind::Dynamic if !self.is_snagged(far.slot, near.at - far.at) => {
                    far.mooring(&self.bodies).filter(|(end, _)| end.slot != actor.slot)?
                }
                _ => (far, 0.0),
            };
            let velocity = if far.kind == BodyKind::Mover { far.velocity } else { DVec2::ZERO };
            Some((near.at - far.at, velocity, f64::from(rope.length) + chain))
        })
    }

    /// Whether walls keep a dynamic body from being towed this way.
    fn is_snagged(&self, body: Slot, way: DVec2) -> bool {
        let tug = (way.normalize_or_zero() * self.config.pixel).rounded();
        self.preview_move(self.bodies.id(body), tug, Response::Slide).is_ok_and(|moved| {
            let is_wall = |hit: &Hit| {
                !matches!(self.bodies.data(hit.body.slot).kind, BodyKind::Actor | BodyKind::Dynamic)
            };
            !moved.hits().is_empty()
                && moved.hits().iter().all(is_wall)
                && moved.delta.dot(tug) < LEAST_TOW * tug.dot(tug)
        })
    }

    /// Whether a ladder that an actor does not [ignore](Self::ignore_pair) overlaps a strip.
    pub(crate) fn has_ladder_in(&self, actor: BodyId, strip: Rect, filter: Filter) -> Result<bool> {
        let is_ladder = |&slot: &Slot| self.bodies.data(slot).flags.contains(Flags::LADDER);
        let mut pairs = self.config.ignored.pairs().iter();
        if !pairs.any(|pair| pair.contains(&actor.slot) && pair.iter().any(is_ladder)) {
            return self.overlaps_any(strip, filter);
        }
        let mut ladders = Vec::new();
        self.overlapping(strip, filter, &mut ladders)?;
        Ok(ladders.iter().any(|&ladder| !self.is_pair_ignored(actor, ladder)))
    }

    /// Has each step keep an actor where it now is on another body.
    pub(crate) fn hang(&mut self, actor: BodyId, from: BodyId) -> Result<()> {
        self.check_pair(actor, from, "from")?;
        check::kind(!self.bodies.data(actor.slot).is_sensor(), "solid")?;
        let offset = self.position(actor)?.precise() - self.position(from)?.precise();
        let offset = self.bodies.unturned(from.slot, offset).rounded();
        self.release(actor.slot);
        self.bodies.links.attach(Attachment {
            leader: from.slot,
            follower: actor.slot,
            offset,
            flipped: false,
        });
        self.set_clinging(actor.slot, from.slot, true);
        Ok(())
    }

    /// The velocity of what an actor hangs from, at the actor, if it hangs.
    pub(crate) fn hold_of(&self, actor: BodyId) -> Option<Vec2> {
        let data = self.bodies.data(actor.slot);
        let &from = self.bodies.links.leaders.get(actor.slot).filter(|_| !data.is_sensor())?;
        Some(self.bodies.data(from).velocity_at(data.position.precise()).rounded())
    }

    /// Forgets that an actor has walked or landed.
    pub(crate) fn forget_stance(&mut self, actor: BodyId) {
        self.bodies.data_mut(actor.slot).set_stance(Stance::Loose);
    }
}
