//! Moving one body at once, as game code does.

use super::options::{MoveOptions, Moved, Response};
use super::slide::{MoveSolver, Waypoints};
use crate::body::{BodySet, Flags, Partitions, Slot};
use crate::collision::{PartRef, QueryFilter, ShapeCaster};
use crate::error::check;
use crate::geometry::{DVec2, dvec2};
use crate::util::max;
use crate::{BodyId, BodyKind, Error, Result, Touching, Vec2, World};

/// Whether a body that finds itself inside this part is put out.
pub(crate) fn is_unyielding(part: &PartRef) -> bool {
    !part.is_one_way() && matches!(part.data.kind, BodyKind::Fixed | BodyKind::Tiles | BodyKind::Mover)
}

impl World {
    /// Moves an actor or a dynamic body by `delta`, at once, and never through anything solid to
    /// it. `how` is a [`Response`] or a full set of [`MoveOptions`].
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
        self.commit_move(body.slot, delta, &options, &mut moved);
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
        self.plan_move(body.slot, delta, &options, &mut moved, None);
        Ok(moved)
    }

    /// Inlined, since the options are usually constants.
    #[inline(always)]
    fn check_move(&self, body: BodyId, delta: Vec2, options: &MoveOptions) -> Result<()> {
        self.free_body(body)?;
        check::vector(delta, "delta")?;
        options.validate()
    }

    /// What an actor or dynamic body touches now. Slopes of up to 45° count as floors.
    pub fn touching(&self, body: BodyId) -> Result<Touching> {
        let slot = self.free_body(body)?;
        let at = self.data(slot).position.precise();
        let mut caster = self.caster(slot, Partitions::SOLID);
        caster.fetch(at, DVec2::ZERO, DVec2::ZERO);
        Ok(caster.touching(at, MoveOptions::default().slopes(self.config.upward())))
    }

    /// The slot of a body that walls can stop.
    #[inline(always)]
    pub(crate) fn free_body(&self, body: BodyId) -> Result<Slot> {
        match self.find(body)?.kind {
            BodyKind::Actor | BodyKind::Dynamic => Ok(body.slot),
            _ => Err(Error::WrongKind { argument: "body", expected: "an actor or a dynamic body" }),
        }
    }

    /// A caster with a body's shape, that the bodies in `groups` stop.
    pub(crate) fn caster(&self, slot: Slot, partitions: Partitions) -> ShapeCaster<'_> {
        let data = self.data(slot);
        let shape = self.shape_of(slot, DVec2::ZERO);
        ShapeCaster::new(
            self.view(),
            QueryFilter::blocking(slot, data, partitions),
            shape,
            data.position.precise(),
        )
    }

    fn commit_move(&mut self, slot: Slot, delta: Vec2, options: &MoveOptions, moved: &mut Moved) {
        let mut waypoints = Waypoints::new();
        let sensed = self.view().has(Partitions::SENSORS);
        self.plan_move(slot, delta, options, moved, sensed.then_some(&mut waypoints));
        self.moving_mut(slot).store.records[slot.index()].flags.set(Flags::PLACED, false);
        // A move that crosses walls may end in one, and is then as good as placed there.
        if options.crossing != 0 {
            self.mark_dirty(slot, Flags::PLACED);
        }
        if moved.out_of_range {
            self.mark_dirty(slot, Flags::OUT_OF_RANGE);
        }
        self.commit_position(slot, moved.position, &waypoints);
    }

    #[inline(never)]
    fn plan_move(
        &self,
        slot: Slot,
        delta: Vec2,
        options: &MoveOptions,
        moved: &mut Moved,
        mut waypoints: Option<&mut Waypoints>,
    ) {
        let (data, delta) = (&self.moving(slot).store.records[slot.index()], delta.precise());
        if self.plan_box_move((slot, data), delta, options, moved, waypoints.as_deref_mut()).is_none() {
            self.plan_any_move(slot, delta, options, moved, waypoints);
        }
        moved.delta = moved.position - data.position;
        moved.crushed = data.flags.has(Flags::CRUSHED);
    }

    /// Any move at all. It overwrites whatever a failed short cut has left in `moved` and `waypoints`.
    #[inline(never)]
    pub(crate) fn plan_any_move(
        &self,
        slot: Slot,
        delta: DVec2,
        options: &MoveOptions,
        moved: &mut Moved,
        mut waypoints: Option<&mut Waypoints>,
    ) {
        let data = self.data(slot);
        let slopes = options.slopes(self.config.upward());

        let mut caster = self.caster(slot, Partitions::SOLID);
        let crossing = QueryFilter {
            mask: data.mask & options.crossing,
            partitions: Partitions::SOLID,
            ..caster.filter
        };
        caster.filter.mask &= !options.crossing;
        caster.filter.one_way = !options.through_one_way;
        let placed = data.flags.has(Flags::PLACED);
        let start = if placed { self.place_outside(slot, caster.filter) } else { data.position };
        if placed {
            caster = ShapeCaster::new(
                caster.view,
                caster.filter,
                self.shape_of(slot, DVec2::ZERO),
                start.precise(),
            );
        }
        let ground_reach = max(options.floor_snap, options.step_height);
        let stray =
            if ground_reach > 0.0 { f64::from(ground_reach) + slopes.rise_over(delta.x) } else { 0.0 };
        caster.fetch(start.precise(), delta, dvec2(0.0, stray));

        moved.hits.clear();
        if let Some(waypoints) = &mut waypoints {
            waypoints.clear();
            waypoints.push(start.precise());
        }
        let mut solver = MoveSolver::new(&caster, start);
        (solver.hits, solver.waypoints) = (Some(&mut moved.hits), waypoints);
        solver.crossing = (crossing.mask != 0).then_some(crossing);
        match options.response {
            _ if options.walk => solver.walk(delta, options, slopes),
            Response::Slide | Response::Cross => solver.slide(delta),
            Response::Stop => solver.stop(delta),
            Response::Bounce => solver.bounce(delta),
        }
        (moved.position, moved.out_of_range) = (solver.finish(), solver.out_of_range);
        moved.touching = caster.touching(moved.position.precise(), slopes);
    }

    /// The nearest position at which a body is inside nothing unyielding.
    #[inline(never)]
    pub(crate) fn place_outside(&self, slot: Slot, filter: QueryFilter) -> Vec2 {
        let data = self.data(slot);
        let at = data.position.precise();
        // The way out of a mover that has a body pinned could lead through the wall behind it.
        let pinned = data.flags.has(Flags::CRUSHED);
        let caster = ShapeCaster::new(self.view(), filter, self.shape_of(slot, DVec2::ZERO), at);
        caster.depenetrate(at, &|part| if pinned { part.is_wall() } else { is_unyielding(part) }).rounded()
    }

    /// Stores the end of a swept move. `waypoints` is the whole path, or empty if no sensor cares.
    #[inline(always)]
    pub(crate) fn commit_position(&mut self, slot: Slot, position: Vec2, waypoints: &[DVec2]) {
        if waypoints.len() > 1 {
            self.note_crossings(slot, waypoints);
        }
        if self.view().has(Partitions::ASLEEP) && position != self.data(slot).position {
            self.wake_neighbours(slot);
            if slot.set() == BodySet::Dynamic {
                self.wake_slot(slot.index());
            }
        }
        self.moving_mut(slot).set_position(slot.index(), position);
    }
}
