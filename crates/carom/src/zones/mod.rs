//! Zones, as they act on dynamic bodies. For one step, each body in one is lent the steady gravity, force and
//! drag that stand for what it meets on its way, so the rest of the step need not know of them.

mod field;

use alloc::vec::Vec;

use self::field::Field;
pub(crate) use self::field::NearbyZones;
use crate::body::{BodyData, Config, Flags, Forces, Partitions, Slot};
use crate::collision::QueryFilter;
use crate::context::StepContext;
use crate::geometry::DVec2;
use crate::geometry::tolerance::{CREEPING_SPEED, TREMBLE_SLOPS};
use crate::movement::sweep_body;
use crate::util::{decay, min, slices, sort};
use crate::{Vec2, sleep};

/// A floating body that is all but still, and is pulled by less than this many px/s², has settled.
const SETTLED_PULL: f64 = 2.0;
/// A body looks for zones at most this many tiles ahead.
const MOST_REACH: f64 = 32.0;

struct Loan {
    index: u32,
    /// Its own.
    gravity_scale: f32,
    drag: f32,
    /// The velocity that it will have if it meets nothing, and how far it will then be from where it should.
    flight: Option<(DVec2, DVec2)>,
}

#[derive(Default)]
pub(crate) struct Zones {
    loans: Vec<Loan>,
    bodies: Vec<Slot>,
}

impl Zones {
    #[cold]
    pub fn lend(&mut self, ctx: &mut StepContext) {
        self.list_bodies(ctx);
        for &slot in &self.bodies {
            let mut data = *ctx.bodies.data(slot);
            let reach =
                (data.velocity.precise().length() + data.acceleration(ctx.config).length() * ctx.dt) * ctx.dt;
            let tile = f64::from(ctx.config.length_unit);
            let zones =
                NearbyZones::find(ctx.config, ctx.bodies, slot, min(reach + 0.25 * tile, MOST_REACH * tile));
            if zones.is_empty() {
                continue;
            }
            let (index, gravity_scale, drag) = (slot.index() as u32, data.gravity_scale, data.drag);
            self.loans.push(Loan {
                index,
                gravity_scale,
                drag,
                flight: immerse(&mut data, &zones, ctx.config, ctx.dt),
            });
            drop(zones);
            ctx.bodies.dynamic[index] = data;
        }
    }

    /// The awake bodies, and the sleepers in zones if anything could wake them during the step. A zone that moves
    /// wakes them now.
    fn list_bodies(&mut self, ctx: &mut StepContext) {
        self.bodies.clear();
        let stirring = !ctx.bodies.dynamic.active.is_empty() || !ctx.bodies.driven.active.is_empty();
        for next in 0..ctx.bodies.links.zones.entries.len() {
            let zone = ctx.bodies.links.zones.entries[next].0;
            let Some(bounds) = ctx.bodies.store(zone.set()).bounds(zone.index()) else { continue };
            let data = ctx.bodies.data(zone);
            if ctx.bodies.is_dirty(zone) || data.velocity != Vec2::ZERO || data.angular_velocity() != 0.0 {
                sleep::wake_within(ctx.config, ctx.bodies, &bounds);
            } else if stirring {
                sleep::list_near(ctx.config, ctx.bodies, &bounds, &QueryFilter::all(Partitions::ASLEEP));
                self.bodies.append(&mut ctx.bodies.to_visit);
            }
        }
        self.bodies.extend(ctx.bodies.dynamic.active.iter().map(|index| Slot::dynamic(index as u32)));
        sort::ascending(&mut self.bodies);
        self.bodies.dedup();
    }

    /// A steady force can give a body the right velocity or the right place, but not both. This makes up the place.
    #[cold]
    pub fn correct(&mut self, ctx: &mut StepContext) {
        for loan in &self.loans {
            let (data, Some((velocity, lag))) = (&ctx.bodies.dynamic[loan.index], loan.flight) else {
                continue;
            };
            let undisturbed =
                (data.velocity.precise() - velocity).max_norm() <= CREEPING_SPEED * ctx.config.pixel;
            if undisturbed && lag.max_norm() > TREMBLE_SLOPS * ctx.config.slop(&data.bounds()) {
                sweep_body(ctx, Slot::dynamic(loan.index), Partitions::SOLID, Slot::NONE, |solver| {
                    solver.slide(lag)
                });
            }
        }
    }

    #[cold]
    pub fn take_back(&mut self, ctx: &mut StepContext) {
        for Loan { index, gravity_scale, drag, .. } in self.loans.drain(..) {
            let data = &mut ctx.bodies.dynamic[index];
            (data.gravity_scale, data.drag, data.force) = (gravity_scale, drag, Vec2::ZERO);
        }
    }
}

/// A body as it is in a field.
fn within(data: &BodyData, field: Field) -> BodyData {
    let pull = field.gravity * f64::from(data.gravity_scale) + field.flow;
    BodyData {
        gravity_scale: (f64::from(data.gravity_scale) * field.own) as f32,
        force: (data.force.precise() + pull * f64::from(data.mass))
            .clamp_length_max(f32::MAX.into())
            .rounded(),
        drag: data.drag + field.drag as f32,
        ..*data
    }
}

/// Gives a body its forces for the step. Returns its [flight](Loan::flight), if they change on the way.
fn immerse(data: &mut BodyData, zones: &NearbyZones, config: &Config, dt: f64) -> Option<(DVec2, DVec2)> {
    let (start, here) = (data.velocity.precise(), zones.field(DVec2::ZERO));
    let steady = within(data, here);
    let settled = here.buoyant
        && start.max_norm() <= CREEPING_SPEED * config.pixel
        && steady.acceleration(config).max_norm() <= SETTLED_PULL * config.pixel
        && data.force == Vec2::ZERO
        && here.flow == DVec2::ZERO;
    if settled {
        (data.velocity, data.gravity_scale, data.drag) = (Vec2::ZERO, 0.0, steady.drag);
        return None;
    }
    let (floor, travel) = (data.floor(), steady.expected_travel(dt, config));
    let travel = travel - floor * min(travel.dot(floor), 0.0);
    let is_short = travel.max_norm() <= f64::from(data.usual_reach(config));
    if data.flags.contains(Flags::ASLEEP)
        || (is_short && [0.5, 1.0].iter().all(|&share| zones.field(travel * share) == here))
    {
        *data = steady;
        return None;
    }

    let (count, mut offset, mut velocity) = (slices(dt), DVec2::ZERO, start);
    let (slice, mut mean) = (dt / f64::from(count), Forces { acceleration: DVec2::ZERO, drag: 0.0 });
    for _ in 0..count {
        let Forces { acceleration, drag } =
            within(data, zones.field(offset + velocity * (0.5 * slice))).forces(config);
        mean.acceleration += acceleration / f64::from(count);
        mean.drag += drag / count as f32;
        let (free, (first, second)) =
            (acceleration - floor * min(acceleration.dot(floor), 0.0), decay(drag.into(), slice));
        offset += velocity * first + free * second;
        velocity =
            (velocity + (free - velocity * f64::from(drag)) * first).clamp_length_max(data.max_speed.into());
    }
    let (first, second) = decay(mean.drag.into(), dt);
    let flies = floor == DVec2::ZERO;
    let acceleration =
        if flies { (velocity - start) / first + start * f64::from(mean.drag) } else { mean.acceleration };
    (data.gravity_scale, data.drag, data.force) =
        (0.0, mean.drag, (acceleration * f64::from(data.mass)).rounded());
    flies.then_some((velocity, offset - start * first - acceleration * second))
}
