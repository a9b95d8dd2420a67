//! What ties one body to another, or to a region: ignored pairs, followers and zones.

use alloc::vec::Vec;

use super::World;
use crate::body::{Attachment, BodySet, Extras, Flags, Journey, Slot};
use crate::error::check;
use crate::geometry::Aabb;
use crate::movement::follow::{GRIP, bring_sensors};
use crate::{BodyId, BodyKind, Error, Filter, Outline, Result, Vec2, Zone, lifecycle, sleep};

impl World {
    /// Has two bodies pass through each other unseen, whatever their layers, or stops that. It also ends when
    /// either is removed. Queries such as rays still find both.
    ///
    /// ```
    /// use carom::{Body, Circle, World};
    ///
    /// let mut world = World::new();
    /// let shooter = world.add(Body::actor(Circle::new([0.0, 0.0], 8.0)))?;
    /// let shot = world.add(Body::dynamic(Circle::new([9.0, 0.0], 2.0)))?;
    /// world.ignore_pair(shooter, shot, true)?;
    /// assert!(world.is_pair_ignored(shot, shooter));
    /// # Ok::<(), carom::Error>(())
    /// ```
    #[doc(alias = "collision_exception")]
    pub fn ignore_pair(&mut self, body: BodyId, other: BodyId, ignore: bool) -> Result<()> {
        self.check_pair(body, other, "other")?;
        self.set_ignored(body.slot, other.slot, ignore);
        Ok(())
    }

    /// Whether two bodies are an [ignored pair](Self::ignore_pair), as a follower and its leader are.
    pub fn is_pair_ignored(&self, body: BodyId, other: BodyId) -> bool {
        self.contains(body) && self.contains(other) && self.config.ignored.contains(body.slot, other.slot)
    }

    /// Keeps a sensor's position at `offset` from that of `leader`, from now on and through every move, so it is
    /// never a step late. It senses all along the way, and sees other sensors too, such as coins, but
    /// not its leader or that body's other followers. The offset turns with a mover that turns.
    ///
    /// The sensor is an actor or a mover. It stays where it is when its leader is removed.
    ///
    /// ```
    /// use carom::{Body, Rect, Response, World};
    ///
    /// let mut world = World::new();
    /// let hero = world.add(Body::actor(Rect::from_center([0.0, 0.0], [12.0, 16.0])))?;
    /// let sword = world.add(Body::actor(Rect::from_center([0.0, 0.0], [16.0, 4.0])).sensor())?;
    /// world.attach(sword, hero, [14.0, 0.0])?;
    /// world.move_by(hero, [100.0, 0.0], Response::Slide)?;
    /// world.set_flipped(sword, true)?;
    /// assert_eq!(world.position(sword)?.x, 86.0);
    /// # Ok::<(), carom::Error>(())
    /// ```
    #[doc(alias = "follow", alias = "parent", alias = "hitbox")]
    pub fn attach(&mut self, body: BodyId, leader: BodyId, offset: impl Into<Vec2>) -> Result<()> {
        let (slot, offset) = (body.slot, check::vector(offset.into(), "offset")?);
        self.check_attachment(body, leader)?;
        check::kind(self.bodies.data(slot).is_sensor(), "a sensor")?;
        let before = self.bodies.links.attachment(slot);
        if before.is_some_and(|before| before.leader != leader.slot) {
            self.release(slot);
        }
        let flipped = before.is_some_and(|before| before.flipped && before.leader == leader.slot);
        self.bodies.links.attach(Attachment { leader: leader.slot, follower: slot, offset, flipped });
        self.set_following(slot, leader.slot, true);
        bring_sensors(&mut self.context(), leader.slot, &[]);
        Ok(())
    }

    /// Whether one body can keep its place on another.
    pub(crate) fn check_attachment(&self, body: BodyId, leader: BodyId) -> Result<()> {
        self.check_pair(body, leader, "leader")?;
        check::kind(body.slot.set() == BodySet::Driven, "an actor or a mover")?;
        let (links, is_sensor) = (&self.bodies.links, |slot| self.bodies.data(slot).is_sensor());
        let follows = is_sensor(leader.slot) && links.leaders.get(leader.slot).is_some();
        let leads = links.attachments[links.followers(body.slot)].iter().any(|it| is_sensor(it.follower));
        let is_chain = is_sensor(body.slot) && (follows || leads);
        check::that(
            !is_chain,
            "leader",
            "one that makes no chain of followers (attach each to the first leader)",
        )
    }

    /// Has a body stop [following](Self::attach) or hanging from another, if it does.
    pub fn detach(&mut self, body: BodyId) -> Result<()> {
        self.bodies.find(body)?;
        self.release(body.slot);
        Ok(())
    }

    /// Mirrors a [follower](Self::attach), with its offset, between its leader's left and right, or puts it back.
    pub fn set_flipped(&mut self, body: BodyId, flipped: bool) -> Result<()> {
        let mut data = *self.bodies.find(body)?;
        let attachment = self.bodies.links.attachment(body.slot).filter(|_| data.is_sensor());
        let attachment =
            attachment.ok_or(Error::WrongKind { argument: "body", expected: "an attached sensor" })?;
        if attachment.flipped == flipped {
            return Ok(());
        }
        let (shapes, right) =
            (&self.bodies.driven.store.shapes, self.bodies.data(attachment.leader).up(&self.config).right());
        let parts = shapes.compound(body.slot.index()).filter(|parts| parts.turn.is_none());
        let mirrored = parts
            .map(|parts| Outline::from_parts(parts.shapes.iter().map(|part| part.mirrored(right))))
            .transpose()?;
        self.bodies.links.attach(Attachment { flipped, ..attachment });
        if let Some(outline) = mirrored {
            let shared = data.take_outline(&outline);
            lifecycle::replace(&mut self.context(), body.slot, data, shared);
        }
        bring_sensors(&mut self.context(), attachment.leader, &[]);
        Ok(())
    }

    /// Makes a body a [zone](crate::Body::zone), and so a sensor, or changes what it does. With `None`, it is left a
    /// plain sensor.
    pub fn set_zone(&mut self, body: BodyId, zone: Option<Zone>) -> Result<()> {
        self.bodies.find(body)?;
        let zone = zone.map(Zone::validate).transpose()?;
        if zone.is_some() {
            self.set_flags(body, Flags::SENSOR, true)?;
        }
        self.put_zone(body.slot, zone);
        Ok(())
    }

    fn put_zone(&mut self, slot: Slot, zone: Option<Zone>) {
        if self.bodies.links.zones.get(slot) != zone.as_ref() {
            self.bodies.links.zones.set(slot, zone);
            if let Some(bounds) = self.bodies.store(slot.set()).bounds(slot.index()) {
                sleep::wake_within(&self.config, &mut self.bodies, &bounds);
            }
        }
    }

    /// Enters a new body in the tables.
    #[cold]
    pub(super) fn link(&mut self, slot: Slot, extras: Extras) {
        self.put_zone(slot, extras.zone);
        self.bodies.links.journeys.set(slot, extras.path.map(|path| Journey { path, seconds: 0.0 }));
        self.bodies.links.bumpers |= self.bodies.data(slot).bumper() > 0.0;
    }

    /// Removes a body, and all that names it.
    #[inline]
    pub(super) fn discard(&mut self, slot: Slot) {
        match self.bodies.links.is_empty() & self.config.ignored.pairs().is_empty() {
            true => lifecycle::remove(&mut self.context(), slot),
            false => self.discard_with_links(slot),
        }
    }

    #[cold]
    fn discard_with_links(&mut self, slot: Slot) {
        for place in self.bodies.links.followers(slot).rev() {
            self.release(self.bodies.links.attachments[place].follower);
        }
        lifecycle::remove(&mut self.context(), slot);
        self.config.ignored.forget(slot);
        self.wake_those_tied_to(slot);
        self.bodies.links.forget(slot);
    }

    /// Ends a body's following or hanging.
    pub(super) fn release(&mut self, slot: Slot) {
        if let Some(Attachment { leader, .. }) = self.bodies.links.attachment(slot) {
            self.bodies.links.detach(slot);
            if self.bodies.data(slot).is_sensor() {
                self.set_following(slot, leader, false);
            } else {
                self.set_clinging(slot, leader, false);
            }
        }
    }

    /// Ends all that would undo a teleport: its following, hanging and path, and others' hanging from it.
    #[cold]
    pub(super) fn cut_loose(&mut self, slot: Slot) {
        self.release(slot);
        self.drop_hangers(slot, |_, _| true);
        if self.bodies.links.journeys.get(slot).is_some() {
            self.bodies.links.journeys.set(slot, None);
            self.bodies.data_mut(slot).velocity = Vec2::ZERO;
        }
    }

    /// Drops those who hung by a tile that has gone, and now touch no other of its grid.
    #[cold]
    pub(super) fn drop_hangers_by(&mut self, grid: BodyId, cell: &Aabb) {
        self.drop_hangers(grid.slot, |world, hanger| {
            let (reach, mut near) =
                (world.bodies.data(hanger).bounds().expanded(GRIP * world.config.pixel), Vec::new());
            world.overlapping(reach.rounded(), Filter::default().with_sensors(), &mut near).ok();
            reach.touches(cell) && !near.contains(&grid)
        });
    }

    fn drop_hangers(&mut self, leader: Slot, drops: impl Fn(&Self, Slot) -> bool) {
        for place in self.bodies.links.followers(leader).rev() {
            let follower = self.bodies.links.attachments[place].follower;
            if !self.bodies.data(follower).is_sensor() && drops(self, follower) {
                self.release(follower);
            }
        }
    }

    /// A mover pushes one who hangs from it, but an actor or a dynamic body would be blocked by them.
    pub(super) fn set_clinging(&mut self, slot: Slot, leader: Slot, clings: bool) {
        if matches!(self.bodies.data(leader).kind, BodyKind::Actor | BodyKind::Dynamic) {
            self.set_ignored(slot, leader, clings);
        }
    }

    /// Has a sensor begin or cease to see as a follower does.
    fn set_following(&mut self, slot: Slot, leader: Slot, follows: bool) {
        self.bodies.driven.set_following(slot.index(), follows);
        self.bodies.mark_dirty(slot, Flags::empty());
        self.set_ignored(slot, leader, follows);
        for place in self.bodies.links.followers(leader) {
            let sibling = self.bodies.links.attachments[place].follower;
            if sibling != slot && self.bodies.data(sibling).is_sensor() {
                self.set_ignored(slot, sibling, follows);
            }
        }
    }

    pub(super) fn check_pair(&self, body: BodyId, other: BodyId, argument: &'static str) -> Result<()> {
        self.bodies.find(body)?;
        self.bodies.find(other).or(Err(Error::StaleHandle { argument }))?;
        check::that(body != other, argument, "another body")
    }

    /// Has the next step look again at both: either may now be unsupported, in a wall, or in or out of a sensor.
    fn set_ignored(&mut self, a: Slot, b: Slot, ignored: bool) {
        if self.config.ignored.contains(a, b) == ignored {
            return;
        }
        self.config.ignored.set(a, b, ignored);
        let solid = [a, b].iter().all(|&slot| !self.bodies.data(slot).is_sensor());
        for slot in [a, b].into_iter().filter(|slot| slot.set() != BodySet::Fixed) {
            let buried = solid && !ignored && self.bodies.data(slot).kind != BodyKind::Mover;
            self.bodies.mark_dirty(slot, if buried { Flags::PLACED } else { Flags::empty() });
            sleep::wake(&self.config, &mut self.bodies, slot);
        }
    }
}
