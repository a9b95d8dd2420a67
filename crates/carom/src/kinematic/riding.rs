//! Actors that ride on dynamic bodies.
//!
//! To a dynamic body an actor is a wall, which would pin a raft down. So while the dynamic bodies move,
//! each passes through the actors that stand on it, and those then follow it as they do a mover.

use alloc::vec::Vec;

use crate::body::{BodySet, Flags, Partitions, Slot};
use crate::broad_phase::Query;
use crate::collision::{PartRef, QueryFilter};
use crate::context::StepContext;
use crate::geometry::DVec2;
use crate::geometry::separation::separation;
use crate::geometry::sweep::{penetrates, sweep};
use crate::geometry::tolerance::{CONTACT_SLOPS, LEAST_LIFTING, NEAR_SLOPS, SAME_FACE};
use crate::movement::{Push, Pushes, as_obstacle, as_rider, rests_apart_from};
use crate::util::{max, sort};
use crate::{BodyKind, Vec2};

#[derive(Clone, Copy)]
struct Ride {
    carrier: Slot,
    rider: Slot,
    /// Where the carrier began.
    from: Vec2,
    /// Without one the carrier is not the rider's floor, but may come up under it.
    seat: Option<Push>,
}

#[derive(Default)]
pub(super) struct Rides {
    list: Vec<Ride>,
}

impl Rides {
    /// Before the dynamic bodies move: finds the actors on them.
    pub fn board(&mut self, ctx: &mut StepContext) {
        self.list.clear();
        if !ctx.bodies.has(Partitions::ACTORS) || !ctx.bodies.has(Partitions::AWAKE) {
            return;
        }

        for (index, data) in ctx.bodies.driven.store.iter().enumerate() {
            if data.kind != BodyKind::Actor
                || !data.is_alive()
                || data.is_sensor()
                || !data.has_weight(ctx.config)
            {
                continue;
            }
            let (rider, bounds) = (Slot::new(BodySet::Driven, index), data.bounds());
            let reach = if data.stance().is_on_foot() { 2.0 * ctx.config.length_unit } else { 0.0 };
            let region = bounds
                .expanded(NEAR_SLOPS * ctx.config.slop(&bounds))
                .swept(data.upward(ctx.config) * -f64::from(reach));
            let filter = QueryFilter::met_by(rider, data, Partitions::DYNAMIC);
            ctx.view().query_bodies(&Query::Region(region), &filter, |carrier, _, _| {
                self.list.extend(Ride::new(ctx, carrier, rider));
            });
        }
        let passes = &mut ctx.bodies.driven.carriers;
        passes.extend(self.list.iter().map(|ride| (ride.carrier, ride.rider)));
        sort::ascending(passes);
    }

    /// After they have moved: takes the actors along.
    pub fn follow(&mut self, ctx: &mut StepContext, pushes: &mut Pushes) {
        ctx.bodies.driven.carriers.clear();
        self.list.retain(|ride| ctx.bodies.data(ride.carrier).position != ride.from);
        // From the top down, so that a chain is whole again before its foot moves it.
        let up = ctx.config.upward();
        sort::by_key(&mut self.list, |ride| (-ride.from.precise().dot(up), ride.carrier, ride.rider));
        for rides in self.list.chunk_by(|a, b| a.carrier == b.carrier) {
            if let Some((blocked, short)) = carry(ctx, pushes, rides) {
                hold_back(ctx, pushes, rides, &blocked, short);
                carry(ctx, pushes, rides);
            }
        }
    }
}

impl Ride {
    fn new(ctx: &StepContext, carrier: Slot, rider: Slot) -> Option<Self> {
        let (body, actor) = (PartRef::current(ctx.bodies, carrier), PartRef::current(ctx.bodies, rider));
        let (up, slop) = (actor.data.upward(ctx.config), ctx.config.slop(&actor.shape.bounds()));
        let (data, apart) = (body.data, separation(&actor.shape, &body.shape));
        let ride = Self { carrier, rider, from: data.position, seat: None };
        let walks = actor.data.stance().is_on_foot();
        if apart.normal.dot(up) <= 0.0 || data.flags.contains(Flags::BULLET) {
            return None;
        }
        // A light ball bounces off its feet. Its own fall may have given the ball far more speed than it had itself.
        if data.restitution > 0.0 && data.mass <= actor.data.mass && is_in_flight(ctx, carrier, up) {
            return None;
        }
        if apart.distance <= NEAR_SLOPS * slop {
            // An actor that a ball has only been thrown at may well be hovering.
            if !walks
                && data.acceleration(ctx.config).dot(up) < 0.0
                && !rests_apart_from(ctx, carrier, rider, 0.0)
            {
                return None;
            }
            // What only leans on a round foot is not its floor.
            let level = apart.normal.dot(up) > SAME_FACE;
            let seat = as_rider(ctx, rider, carrier).filter(|_| level || !stands_on_level(ctx, rider));
            if seat.is_some() || (level && apart.distance.abs() <= slop) {
                return Some(Self { seat, ..ride });
            }
        }
        // A raft picks up whoever it rises to. Balls strike, as ever.
        let is_raft =
            (data.mass > actor.data.mass || data.force.precise().dot(up) > 0.0) && data.restitution == 0.0;
        let hit = || sweep(&actor.shape, -data.expected_travel(ctx.dt, ctx.config), &body.shape, slop);
        (walks
            && is_raft
            && hit().is_some_and(|hit| !hit.began_inside && hit.normal.dot(up) >= LEAST_LIFTING))
        .then_some(ride)
    }
}

/// Whether a dynamic body has nothing to bear its weight. One that bounces on the spot has not, so a wall counts only
/// if it rests on it.
fn is_in_flight(ctx: &StepContext, body: Slot, up: DVec2) -> bool {
    let data = ctx.bodies.data(body);
    let down = || up * -ctx.config.contact_margin(&data.bounds());
    data.support == [0; 2]
        && data.acceleration(ctx.config).dot(up) < 0.0
        && ctx.caster(body, Partitions::DYNAMIC).cast(data.position.precise(), down()).is_none()
}

fn stands_on_level(ctx: &StepContext, actor: Slot) -> bool {
    let (caster, up) = (ctx.caster(actor, Partitions::UNYIELDING), ctx.bodies.data(actor).upward(ctx.config));
    let below = caster.cast(ctx.bodies.data(actor).position.precise(), up * (-CONTACT_SLOPS * caster.slop));
    below.is_some_and(|below| below.hit.normal.dot(up) >= LEAST_LIFTING)
}

/// Moves the riders of one carrier. Returns the one that is most in its way still, and by how much.
fn carry(ctx: &mut StepContext, pushes: &mut Pushes, rides: &[Ride]) -> Option<(Push, f64)> {
    let carrier = rides[0].carrier;
    let went = ctx.bodies.data(carrier).position.precise() - rides[0].from.precise();
    pushes.spare(carrier);
    for &Ride { rider, seat, .. } in rides {
        let start = ctx.bodies.data(rider).position;
        let follow = |seat: Push| Push {
            start,
            delta: seat.start.precise() - start.precise() + seat.delta + went,
            ..seat
        };
        if let Some(push) = seat.map(follow).or_else(|| as_obstacle(ctx, rider, carrier, went, went)) {
            pushes.add(push);
        }
    }
    pushes.complete(ctx, Partitions::DYNAMIC, carrier);
    pushes.move_listed(ctx, went, carrier);
    let body = PartRef::current(ctx.bodies, carrier);
    let slop = ctx.config.slop(&body.shape.bounds());
    let in_the_way = pushes.list.iter().filter(|push| push.by == carrier).filter_map(|push| {
        let rider = PartRef::current(ctx.bodies, push.slot);
        let short = (push.start.precise() + push.delta - rider.data.position.precise()).dot(push.normal);
        (short > slop && !body.is_one_way() && penetrates(&rider.shape, went, &body.shape, slop))
            .then_some((*push, short))
    });
    let worst = in_the_way.reduce(|a, b| if b.1 > a.1 { b } else { a });
    pushes.clear();
    worst
}

/// A rider that can go no farther stops its carrier, and all that comes behind that.
fn hold_back(ctx: &mut StepContext, pushes: &mut Pushes, rides: &[Ride], blocked: &Push, short: f64) {
    let back: DVec2 = -blocked.normal;
    rides.iter().for_each(|ride| pushes.spare(ride.rider));
    pushes.add(Push { normal: back, ..Push::new(ctx, blocked.by, back * short) });
    pushes.complete(ctx, Partitions::DYNAMIC, Slot::NONE);
    pushes.move_listed(ctx, back, blocked.slot);
    for push in pushes.list.iter().filter(|push| !push.carried) {
        let data = ctx.bodies.data_mut(push.slot);
        let velocity = data.velocity.precise();
        data.velocity = (velocity + push.normal * max(-velocity.dot(push.normal), 0.0)).rounded();
    }
    pushes.clear();
}
