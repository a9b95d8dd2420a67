//! Movers that turn.
//!
//! A turn is cut into slices so thin that, to any one body, the mover only shifts. That shift is swept like any
//! other move, so nothing is passed through however fast the turn.

use core::f64::consts::TAU;

use super::Kinematics;
use super::velocity_transfer::transfer_velocity;
use crate::body::{BodySet, Flags, Partitions, Rotation, Slot};
use crate::broad_phase::Query;
use crate::collision::{FirstHit, PartRef, QueryFilter, query_body};
use crate::context::StepContext;
use crate::geometry::sweep::penetrates;
use crate::geometry::tolerance::{FLAT, LEAST_CARRYING, LEAST_THROW, NEAR_SLOPS};
use crate::geometry::{Convex, DVec2};
use crate::movement::follow::{bring_sensors, sweep_sensors};
use crate::movement::{Push, as_obstacle, seat_on};
use crate::sensors::SensorOverlap;
use crate::util::{floor_to_int, max, sort};
use crate::{Vec2, sleep};

/// The most radians in one slice.
const SLICE: f64 = 0.05;

/// One slice of a mover's turn.
#[derive(Clone, Copy)]
struct Slice {
    mover: Slot,
    pivot: DVec2,
    angle: f64,
    rotation: Rotation,
}

impl Kinematics {
    #[cold]
    pub(super) fn turn_mover(&mut self, ctx: &mut StepContext, mover: Slot) {
        let data = ctx.bodies.data(mover);
        let (pivot, mut whole) = (data.position.precise(), f64::from(data.angular_velocity()) * ctx.dt);
        // After one full turn, all that was in the way has been met.
        if whole.abs() > 2.0 * TAU {
            whole = TAU.copysign(whole) + libm::fmod(whole, TAU);
        }
        sleep::wake_neighbours(ctx.config, ctx.bodies, mover);
        self.list_within_reach(ctx, mover);
        let alone = self.within_reach.is_empty() && !ctx.bodies.has(Partitions::SENSORS);
        let count = if alone { 1 } else { floor_to_int(whole.abs() / SLICE) + 1 };
        let angle = whole / f64::from(count);
        for left in (0..count).rev() {
            self.turn_by(ctx, Slice { mover, pivot, angle, rotation: Rotation::by(angle) }, left == 0);
            if ctx.bodies.has(Partitions::SENSORS) {
                ctx.sensors.note_crossings(ctx.config, ctx.bodies, mover, &[pivot; 2]);
                sweep_sensors(ctx, ctx.bodies.links.followers(mover));
            }
        }
        ctx.bodies.driven.dirty.insert(mover.index());
        bring_sensors(ctx, mover, &[]);
    }

    fn list_within_reach(&mut self, ctx: &StepContext, mover: Slot) {
        let data = ctx.bodies.data(mover);
        let reach = data.bounds().expanded(NEAR_SLOPS * ctx.config.slop(&data.bounds()));
        self.within_reach.clear();
        let filter = QueryFilter::met_by(mover, data, Partitions::MOVABLE);
        ctx.view().query_bodies(&Query::Region(reach), &filter, |slot, store, _| {
            self.within_reach.push((slot, store[slot.index()].position));
        });
        sort::by_key(&mut self.within_reach, |entry| entry.0);
    }

    fn turn_by(&mut self, ctx: &mut StepContext, slice @ Slice { mover, .. }: Slice, is_last: bool) {
        let data = *ctx.bodies.data(mover);
        let solid = !data.is_sensor() || data.flags.contains(Flags::LADDER);
        for &(slot, _) in &self.within_reach {
            if data.is_sensor() {
                slice.sense(ctx, slot);
            }
            if let Some(push) = (solid || data.is_raft()).then(|| slice.push(ctx, slot)).flatten() {
                self.pushes.add(push);
            }
        }
        let shapes = &mut ctx.bodies.driven.store.shapes;
        shapes.set_angle(
            mover.index(),
            shapes.turn(mover.index()).map_or(0.0, |turn| turn.angle) + slice.angle,
        );
        self.pushes.list.iter_mut().for_each(|push| slice.make_flush(ctx, push));
        self.pushes.complete(ctx, if solid { Partitions::MOVABLE } else { Partitions::empty() }, mover);
        let way = self.pushes.list.first().map_or(DVec2::ZERO, |push| push.delta);
        self.pushes.move_listed(ctx, way, mover);
        for push in self.pushes.list.iter().filter(|_| solid) {
            if push.by == mover && !push.carried && push.delta != DVec2::ZERO {
                self.crushes.finish_push(ctx, push, slice.shift(push.start.precise()));
            }
            let known = self.within_reach.binary_search_by_key(&push.slot, |entry| entry.0);
            let start = known.map_or(push.start, |place| self.within_reach[place].1);
            if let Err(place) = known {
                self.within_reach.insert(place, (push.slot, start));
            }
            let index = push.slot.index() as u32;
            if push.slot.set() != BodySet::Dynamic {
                continue;
            } else if push.carried && is_last {
                self.momentum
                    .lend(index, (data.velocity_at(start.precise()) - data.velocity.precise()).rounded());
            } else if !push.carried && push.delta != DVec2::ZERO {
                self.velocity_offsets.retain(|offset| offset.0 != index);
                self.velocity_offsets.extend(transfer_velocity(ctx, None, &Push { start, ..*push }, mover));
            }
        }
        self.pushes.clear();
        self.within_reach
            .iter()
            .filter(|_| solid)
            .for_each(|&(slot, _)| self.crushes.free_or_crush(ctx, slot));
    }
}

impl Slice {
    /// How the mover shifts, as one who stands still at `point` sees it.
    fn shift(&self, point: DVec2) -> DVec2 {
        let arm = point - self.pivot;
        arm - self.rotation.reversed().apply(arm)
    }

    fn sense(&self, ctx: &mut StepContext, slot: Slot) {
        let body = PartRef::current(ctx.bodies, slot);
        let (shift, slop) = (self.shift(body.data.position.precise()), ctx.config.slop(&body.shape.bounds()));
        let mut parts = ctx.bodies.driven.store.parts(self.mover.index());
        if let Some(part) = parts.find(|part| penetrates(&body.shape.thickened(slop), -shift, part, slop)) {
            let sensor = PartRef::of_body(self.mover, ctx.bodies.data(self.mover), part);
            ctx.sensors.crossed.push(SensorOverlap::between(&sensor, &body));
        }
    }

    /// How a body is carried or pushed. It is asked before the mover turns.
    fn push(&self, ctx: &StepContext, slot: Slot) -> Option<Push> {
        let PartRef { shape, data, .. } = PartRef::current(ctx.bodies, slot);
        let (centre, seat) = (data.position.precise(), seat_on(ctx, slot, self.mover));
        let turned = |push: Push| Push { normal: self.rotation.apply(push.normal), ..push };
        if let Some(seat) = seat.filter(|seat| self.carries(ctx, seat)) {
            let inside = seat.normal == DVec2::ZERO;
            // Seen from far below, the nearest point of the body is the one that it stands on.
            let below = Convex::point(centre - seat.normal * (data.half.precise().length() / FLAT));
            let arm = if inside { centre } else { below.contact_point(&shape, -seat.normal) } - self.pivot;
            return Some(turned(Push { delta: self.rotation.apply(arm) - arm, ..seat }));
        }
        let mover = ctx.bodies.data(self.mover);
        let struck =
            (!mover.is_raft()).then(|| as_obstacle(ctx, slot, self.mover, self.shift(centre), DVec2::ZERO));
        let struck = struck.flatten().map(|push| Push { delta: self.rotation.apply(push.delta), ..push });
        // A corner can sink in although the centre is not gained on.
        struck.or(seat.map(|seat| Push { delta: DVec2::ZERO, carried: false, ..seat })).map(turned)
    }

    /// A ball rolls where it will, and a surface that comes up fast throws a crate.
    fn carries(&self, ctx: &StepContext, seat: &Push) -> bool {
        let data = ctx.bodies.data(seat.slot);
        let rise =
            max(ctx.bodies.data(self.mover).velocity_at(data.position.precise()).dot(seat.normal), 0.0);
        let press = -data.acceleration(ctx.config).dot(seat.normal);
        let rests = data.velocity == Vec2::ZERO || data.floor() != DVec2::ZERO;
        seat.slot.set() != BodySet::Dynamic
            || seat.normal == DVec2::ZERO
            || (data.friction > 0.0 && rests && rise * rise <= 2.0 * press * LEAST_THROW * ctx.config.pixel)
    }

    /// The body does not turn with the mover, so its push is made to end just on the mover's new surface.
    fn make_flush(&self, ctx: &StepContext, push: &mut Push) {
        let (data, caster) = (ctx.bodies.data(push.slot), ctx.caster(push.slot, Partitions::SOLID));
        let way = if push.carried { data.upward(ctx.config) } else { push.normal };
        // The mover turns about a rider's foot, which can be a whole body away from the corner that sinks in. And
        // the slope under it may just have become steeper.
        let sinking = self.angle.abs() * 2.0 * data.half.precise().length();
        let reach = (sinking + caster.slop) / (LEAST_CARRYING - SLICE);
        let shape = caster.shape_at(data.position.precise() + push.delta + way * reach);
        let (back, mut first) = (way * (-2.0 * reach), FirstHit::NONE);
        let query = Query::Region(shape.bounds().expanded(caster.slop).swept(back));
        query_body(&ctx.bodies.driven.store, self.mover, &query, true, &mut 1.0, &mut |part, _| {
            caster.cast_at(&shape, back, part, &mut first);
        });
        if let Some(found) = first.found.filter(|found| !found.hit.began_inside && push.normal != DVec2::ZERO)
        {
            let flush = push.delta + way * reach + back * found.hit.fraction;
            push.delta = if push.carried || flush.dot(way) > 0.0 { flush } else { DVec2::ZERO };
        }
    }
}
