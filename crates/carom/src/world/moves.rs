//! Moving one body at once, as game code does.

use super::World;
use super::body_ref::BodyRef;
use crate::body::{Flags, Partitions, Slot};
use crate::collision::{ShapeCaster, feel};
use crate::error::check;
use crate::geometry::DVec2;
use crate::movement::{Responses, Shove, bodies_in_reach, commit_move, plan_move};
use crate::{BodyId, MoveOptions, Moved, Response, Result, Touching, Vec2};

impl World {
    /// Moves an actor or a dynamic body by `delta`, at once, and never through anything solid to
    /// it. `how` is a [`Response`](crate::Response) or a full set of [`MoveOptions`].
    ///
    /// A body that was placed inside a wall is first put out by the shortest way. Sensors along
    /// the path report it in the next [`step`](Self::step). Its velocity is not changed.
    ///
    /// ```
    /// use carom::{Body, Rect, Response, Side, World};
    ///
    /// let mut world = World::new();
    /// world.add(Body::fixed(Rect::from_corner([0.0, 100.0], [200.0, 8.0])))?;
    /// let player = world.add(Body::actor(Rect::from_corner([0.0, 0.0], [16.0, 16.0])))?;
    ///
    /// let moved = world.move_by(player, [50.0, 500.0], Response::Slide)?;
    /// assert_eq!(moved.position, [58.0, 92.0].into());
    /// assert_eq!(moved.hits()[0].side, Side::Bottom);
    /// assert!(moved.touching.floor.is_some());
    /// # Ok::<(), carom::Error>(())
    /// ```
    #[doc(alias = "move_and_slide")]
    #[inline]
    pub fn move_by(
        &mut self,
        body: BodyId,
        delta: impl Into<Vec2>,
        how: impl Into<MoveOptions>,
    ) -> Result<Moved> {
        let (delta, options, mut moved) = (delta.into(), how.into(), Moved::default());
        self.check_move(body, delta, &options)?;
        self.commit(body.slot, delta, (&options, &[]), &mut moved);
        Ok(moved)
    }

    /// What [`move_by`](Self::move_by) would do, without doing it.
    #[inline]
    pub fn preview_move(
        &self,
        body: BodyId,
        delta: impl Into<Vec2>,
        how: impl Into<MoveOptions>,
    ) -> Result<Moved> {
        let (delta, options, mut moved) = (delta.into(), how.into(), Moved::default());
        self.check_move(body, delta, &options)?;
        plan_move(&self.config, &self.bodies, body.slot, delta, (&options, &[]), &mut moved, None);
        Ok(moved)
    }

    /// [Moves](Self::move_by) a body with a [`Response`] for each other body.
    ///
    /// `respond` is asked once, in handle order, about each body within reach that could block the
    /// move, and its answers take the place of the response in `how`. A wall that the move is left
    /// inside puts the body out in the next step: to stay in it, use [layers](crate::Body::layers).
    ///
    /// ```
    /// use carom::{Body, MoveOptions, Rect, Response, World};
    ///
    /// const BUSH: u64 = 1;
    /// let mut world = World::new();
    /// world.add(Body::fixed(Rect::from_corner([20.0, 0.0], [10.0, 10.0])).tag(BUSH))?;
    /// world.add(Body::fixed(Rect::from_corner([60.0, 0.0], [10.0, 10.0])))?;
    /// let player = world.add(Body::actor(Rect::from_corner([0.0, 0.0], [10.0, 10.0])))?;
    ///
    /// let moved = world.move_with(player, [100.0, 0.0], MoveOptions::default(), |other| match other.tag() {
    ///     BUSH => Response::Cross,
    ///     _ => Response::Stop,
    /// })?;
    /// let hits: Vec<_> = moved.hits().iter().map(|hit| (hit.blocked, hit.position.x)).collect();
    /// assert_eq!(hits, [(false, 15.0), (true, 55.0)]);
    /// # Ok::<(), carom::Error>(())
    /// ```
    #[doc(alias = "filter")]
    pub fn move_with(
        &mut self,
        body: BodyId,
        delta: impl Into<Vec2>,
        how: impl Into<MoveOptions>,
        mut respond: impl FnMut(BodyRef<'_>) -> Response,
    ) -> Result<Moved> {
        let (delta, mut options, mut moved) = (delta.into(), how.into(), Moved::default());
        let responses = self.ask(body, delta, &mut options, &mut respond)?;
        self.commit(body.slot, delta, (&options, &responses), &mut moved);
        Ok(moved)
    }

    /// What [`move_with`](Self::move_with) would do, without doing it.
    pub fn preview_move_with(
        &self,
        body: BodyId,
        delta: impl Into<Vec2>,
        how: impl Into<MoveOptions>,
        mut respond: impl FnMut(BodyRef<'_>) -> Response,
    ) -> Result<Moved> {
        let (delta, mut options, mut moved) = (delta.into(), how.into(), Moved::default());
        let responses = self.ask(body, delta, &mut options, &mut respond)?;
        plan_move(&self.config, &self.bodies, body.slot, delta, (&options, &responses), &mut moved, None);
        Ok(moved)
    }

    #[inline(always)]
    pub(super) fn commit(
        &mut self,
        slot: Slot,
        delta: Vec2,
        rules: (&MoveOptions, &[(Slot, Response)]),
        moved: &mut Moved,
    ) {
        let (mut ctx, kinematics, _) = self.stages();
        match ctx.bodies.moving(slot).store[slot.index()].flags.contains(Flags::CARRIES) {
            true => kinematics.pushes.move_carrier(&mut ctx, slot, delta, rules, moved),
            false => commit_move(&mut ctx, slot, delta, rules, moved),
        }
    }

    fn ask(
        &self,
        body: BodyId,
        delta: Vec2,
        options: &mut MoveOptions,
        respond: &mut dyn FnMut(BodyRef<'_>) -> Response,
    ) -> Result<Responses> {
        self.check_move(body, delta, options)?;
        if !core::mem::take(&mut options.response).blocks() {
            options.crossing = 0;
        }
        let mut responses = bodies_in_reach(&self.config, &self.bodies, body.slot, delta.precise(), options);
        for (slot, response) in &mut responses {
            *response = respond(self.body(self.bodies.id(*slot))?);
        }
        Ok(responses)
    }

    /// Inlined, since the options are usually constants.
    #[inline]
    fn check_move(&self, body: BodyId, delta: Vec2, options: &MoveOptions) -> Result<()> {
        self.bodies.find_actor_or_dynamic(body)?;
        check::vector(delta, "delta")?;
        options.validate()
    }

    /// What an actor or dynamic body touches now. Slopes of up to 45° count as floors.
    pub fn touching(&self, body: BodyId) -> Result<Touching> {
        let slot = self.bodies.find_actor_or_dynamic(body)?;
        let at = self.bodies.data(slot).position.precise();
        let mut caster = ShapeCaster::of_body(&self.config, &self.bodies, slot, Partitions::SOLID);
        caster.fetch(at, DVec2::ZERO, DVec2::ZERO);
        let mut touching = Touching::default();
        feel(&caster, at, MoveOptions::default().slopes(caster.up().vector().precise()), &mut touching);
        Ok(touching)
    }

    /// Slides a dynamic body by `delta`, at once, along with the dynamic bodies that it runs into
    /// and all that stands on them. Returns how far it went. No velocity changes.
    ///
    /// This is how the controllers push crates.
    pub fn push(&mut self, body: BodyId, delta: impl Into<Vec2>) -> Result<Vec2> {
        let start = self.bodies.find_dynamic(body)?.position;
        let delta = check::vector(delta.into(), "delta")?.precise();
        let (mut ctx, kinematics, _) = self.stages();
        let shove = Shove { body: body.slot, delta, by: None, options: &MoveOptions::default() };
        kinematics.pushes.shove(&mut ctx, shove, &|_| f64::INFINITY);
        Ok(self.bodies.data(body.slot).position - start)
    }
}
