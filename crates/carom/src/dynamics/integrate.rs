//! Integration, with continuous collision: one dynamic body against everything that it cannot move.
//!
//! The step is cut wherever its acceleration changes: at a bounce, a stop, or its top speed. Each
//! substep is integrated exactly, so heights, distances and energy do not depend on the step rate.

use alloc::vec::Vec;

use super::trajectory::Trajectory;
use crate::body::{
    ActiveBody, BodyData, BodySet, Forces, MovingBodies, Partitions, SharedShapes, Slot, Surroundings,
    material,
};
use crate::broad_phase::Query;
use crate::collision::{CastHit, PartRef, QueryFilter, QueryView, ShapeCaster, contact_event};
use crate::geometry::sweep::heads_into;
use crate::geometry::tolerance::{
    CONTACT_MARGIN, CONTACT_SLOPS, HAIR_SLOPS, LEAST_HELD_SPEED, LEAST_RETURNING, NEAR_SLOPS, ROUNDING, SLOP,
};
use crate::geometry::{Aabb, DVec2};
use crate::movement::{MoveSolver, share_in_range};
use crate::sensors::{SensorOverlap, sense};
use crate::util::{clamp, max, min};
use crate::{Event, LIMIT, Rect, Vec2};

/// After this many substeps the rest of the time is dropped, but none of the speed.
pub(crate) const MAX_SUBSTEPS: usize = 64;

/// What integration has to tell the world, which it cannot change.
#[derive(Default)]
pub(crate) struct Deferred {
    pub events: Vec<Event>,
    pub crossed: Vec<SensorOverlap>,
    pub out_of_range: Vec<Slot>,
}

impl Deferred {
    pub fn clear(&mut self) {
        self.events.clear();
        self.crossed.clear();
        self.out_of_range.clear();
    }
}

/// A surface that the body is sliding or resting on.
#[derive(Clone, Copy)]
struct Support {
    normal: DVec2,
    friction: f64,
    belt: DVec2,
}

/// Moves a body on by `time` if it is adrift, and returns whether it has.
#[inline(always)]
pub(crate) fn drift(data: &mut BodyData, time: f64) -> bool {
    let end = data.position.precise() + data.velocity.precise() * time;
    let drifts =
        data.surroundings == Surroundings::Adrift && time > 0.0 && end.max_norm() <= f64::from(LIMIT);
    if drifts {
        (data.position, data.support) = (end.rounded(), [0; 2]);
    }
    drifts
}

/// Moves a body on by `time`.
#[inline(always)]
pub(crate) fn integrate(view: &QueryView, body: &mut ActiveBody, time: f64, deferred: &mut Deferred) {
    let (index, data) = (body.index, &mut *body.data);
    let (from, is_sensed) = (data.position, view.partitions().intersects(Partitions::SENSORS));
    if time <= 0.0 {
        return;
    }
    if drift(data, time) {
        if is_sensed {
            sense_move(view, (index, data, body.shapes), from, data.velocity.precise() * time, deferred);
        }
        return;
    }
    let trajectory = Trajectory::new(data.velocity.precise(), data.forces(view.config));
    let (delta, velocity) = trajectory.after(time);
    let end = data.position.precise() + delta;
    let top_speed = f64::from(data.max_speed);
    let within_limits = (max(velocity.length_squared(), trajectory.velocity.length_squared())
        <= top_speed * top_speed)
        & (end.max_norm() <= f64::from(LIMIT));
    // Nearly every body, nearly every step, is near nothing at all.
    let free = within_limits
        && match data.surroundings {
            Surroundings::Open => true,
            Surroundings::Shelter => false,
            _ => is_clear(view, index, data, delta),
        };
    if !free {
        integrate_with_sweeps(view, ActiveBody { data, ..*body }, time, false, deferred);
        return;
    }
    if is_sensed {
        sense_move(view, (index, data, body.shapes), from, delta, deferred);
    }
    (data.position, data.velocity, data.support) =
        (end.rounded(), trajectory.with_drag_stop(velocity, view.config).rounded(), [0; 2]);
}

#[inline(never)]
fn sense_move(
    view: &QueryView,
    (index, data, shapes): (usize, &BodyData, &SharedShapes),
    from: Vec2,
    delta: DVec2,
    deferred: &mut Deferred,
) {
    let body =
        PartRef::of_body(Slot::new(BodySet::Dynamic, index), data, shapes.shape(index, data, from.precise()));
    if delta != DVec2::ZERO {
        sense(view, &body, delta, &mut deferred.crossed);
    }
}

/// Whether no wall is near a body's move.
#[inline(always)]
pub(crate) fn is_clear(view: &QueryView, index: usize, data: &BodyData, delta: DVec2) -> bool {
    is_far_from_all(view, data, delta.max_norm() as f32)
        || has_no_part(view, index, data, &data.bounds().swept(delta))
}

/// Whether no wall is within `reach` of a body along each axis.
#[inline(always)]
pub(crate) fn is_clear_within(view: &QueryView, index: usize, data: &BodyData, reach: f32) -> bool {
    is_far_from_all(view, data, reach)
        || has_no_part(view, index, data, &data.bounds().expanded(reach.into()))
}

/// A rough first answer in `f32`, with a margin for the slop and for its own rounding.
#[inline(always)]
fn is_far_from_all(view: &QueryView, data: &BodyData, reach: f32) -> bool {
    let half = data.half + Vec2::splat(reach + (NEAR_SLOPS * SLOP * view.config.pixel) as f32);
    let farthest = data.position.abs() + half;
    let half = half + Vec2::splat((farthest.x + farthest.y) * ROUNDING as f32);
    let region = Rect { min: data.position - half, max: data.position + half };
    !data.is_sensor() && !view.may_have_any(region, Partitions::OBSTACLES, data.mask)
}

#[inline(never)]
fn has_no_part(view: &QueryView, index: usize, data: &BodyData, region: &Aabb) -> bool {
    let region = &region.expanded(CONTACT_SLOPS * view.config.slop(region));
    let filter = &QueryFilter::met_by(Slot::new(BodySet::Dynamic, index), data, Partitions::OBSTACLES);
    let mut clear = !data.is_sensor();
    view.query(&Query::Region(*region), filter, |part, limit| {
        if part.shape.bounds().touches(region) {
            (clear, *limit) = (false, -1.0);
        }
    });
    clear
}

/// With `to_turn`, it stops as soon as a wall has turned it. Returns the time that it used.
#[inline(never)]
pub(crate) fn integrate_with_sweeps(
    view: &QueryView,
    body: ActiveBody,
    time: f64,
    to_turn: bool,
    deferred: &mut Deferred,
) -> f64 {
    let ActiveBody { index, data, shapes, .. } = body;
    let slot = Slot::new(BodySet::Dynamic, index);
    let (at, forces) = (data.position.precise(), data.forces(view.config));
    let velocity = data.velocity.precise().clamp_length_max(data.max_speed.into());
    let filter = QueryFilter::blocking(slot, data, Partitions::IMMOVABLE);
    let mut caster = ShapeCaster::new(*view, filter, shapes.shape(index, data, DVec2::ZERO), at);
    let stray = DVec2::splat(((velocity.abs() + forces.acceleration.abs() * time) * time).max_norm());
    let near = stray.x <= 4.0 * f64::from(view.config.length_unit);
    caster.fetch(at, DVec2::ZERO, if near { stray } else { DVec2::ZERO });

    let mut integrator = Integrator {
        solver: MoveSolver::new(&caster, data.position),
        slot,
        data,
        deferred,
        velocity,
        forces,
        support: None,
        held_back: DVec2::ZERO,
        duration: time,
    };
    let used = time - integrator.run(to_turn).unwrap_or(0.0);
    let (position, velocity) = (integrator.solver.finish(), integrator.velocity + integrator.held_back);
    let support = integrator.support.map_or(DVec2::ZERO, |support| support.normal);
    (data.position, data.velocity) = (position, velocity.clamp_length_max(LIMIT.into()).rounded());
    data.set_support(support);
    used
}

struct Integrator<'f, 'w> {
    solver: MoveSolver<'f, 'w>,
    slot: Slot,
    data: &'f BodyData,
    deferred: &'f mut Deferred,
    velocity: DVec2,
    forces: Forces,
    support: Option<Support>,
    /// A perfectly elastic bounce that is too low to follow. It is kept until the step ends or the
    /// body meets something else, so that no energy is lost.
    held_back: DVec2,
    duration: f64,
}

impl<'f> Integrator<'f, '_> {
    /// Returns the time that is left if it has stopped at a turn.
    fn run(&mut self, to_turn: bool) -> Option<f64> {
        let caster = self.solver.caster;
        let (mut time_left, mut horizon) = (self.duration, self.duration);
        let mut turned = false;
        for _ in 0..MAX_SUBSTEPS {
            let (trajectory, mut time, end_velocity) = self.next_substep(min(time_left, horizon));
            if time_left <= 0.0
                || (trajectory.velocity == DVec2::ZERO && trajectory.acceleration == DVec2::ZERO)
            {
                return turned.then_some(time_left);
            }
            horizon = time_left;
            let (mut chord, mut velocity) = trajectory.after(time);
            let allowed = share_in_range(self.solver.at, chord);
            chord *= allowed;
            let blocked = caster.cast(self.solver.at, chord);
            if let Some(blocked) = &blocked {
                // The sweep follows the chord. If the arc meets that surface elsewhere, try a shorter substep.
                let (normal, reached) = (blocked.hit.normal, chord * blocked.hit.fraction);
                let meeting = trajectory.time_to_plane(normal, -reached.dot(normal), time);
                let on_arc;
                (on_arc, velocity) = trajectory.after(meeting);
                if (on_arc - reached).max_norm() > HAIR_SLOPS * caster.slop && meeting < time {
                    horizon = meeting;
                    continue;
                }
                time = meeting;
            } else {
                velocity = end_velocity.unwrap_or(velocity);
            }
            // All the faces of a corner are met before it stops.
            if turned
                && blocked
                    .as_ref()
                    .is_none_or(|blocked| blocked.hit.fraction * chord.max_norm() > caster.slop)
            {
                return Some(time_left);
            }
            self.advance(chord, blocked.as_ref());
            self.velocity = trajectory
                .with_drag_stop(velocity, caster.view.config)
                .clamp_length_max(self.data.max_speed.into());
            time_left -= time;
            let (before, goes_on) =
                (self.velocity, blocked.as_ref().map_or(allowed >= 1.0, |hit| self.strike(hit)));
            if blocked.is_none() && !goes_on {
                self.velocity = DVec2::ZERO;
                self.deferred.out_of_range.push(self.slot);
            }
            turned |= to_turn
                && (self.velocity - before).max_norm() * time_left
                    > CONTACT_MARGIN * caster.view.config.pixel;
            if !goes_on {
                return turned.then_some(time_left);
            }
        }
        None
    }

    /// The arc from here, for how long it holds, and the exact velocity at its end if that is a stop.
    fn next_substep(&mut self, mut time: f64) -> (Trajectory, f64, Option<DVec2>) {
        let mut trajectory = Trajectory::new(self.velocity, self.forces);
        let mut end_velocity = None;
        self.support = self.support.filter(|support| !heads_into(-self.forces.acceleration, support.normal));
        if let Some(Support { normal, friction, belt }) = self.support {
            let (tangent, grip) = (normal.perp(), friction * max(-self.forces.acceleration.dot(normal), 0.0));
            trajectory.velocity = self.velocity.along_surface(normal);
            let (slip, drive) =
                ((trajectory.velocity - belt).dot(tangent), self.forces.acceleration.dot(tangent));
            // A belt's speed is not exact in f32, and the difference is not a slip.
            if slip.abs() <= ROUNDING * belt.max_norm() {
                trajectory.acceleration = tangent * (drive - clamp(drive, -grip, grip));
                trajectory.drag = if drive.abs() < grip { 0.0 } else { trajectory.drag };
            } else {
                trajectory.acceleration = tangent * (drive - grip.copysign(slip));
                let share = -slip / trajectory.net_acceleration().dot(tangent);
                if let Some(stop) =
                    trajectory.time_to_change(share).filter(|&stop| grip > 0.0 && stop > 0.0 && stop <= time)
                {
                    (time, end_velocity) = (stop, Some(belt));
                }
            }
        }
        let top_speed = f64::from(self.data.max_speed);
        if trajectory.after(time).1.length_squared() > top_speed * top_speed {
            end_velocity = None;
            if trajectory.velocity.length() < top_speed * (1.0 - ROUNDING)
                || trajectory.net_acceleration().dot(trajectory.velocity) < 0.0
            {
                time = min(time, trajectory.time_to_speed(top_speed).unwrap_or(time));
            } else {
                // At its top speed, it can only turn.
                let heading = trajectory.velocity.normalize_or_zero();
                (trajectory.acceleration, trajectory.drag) =
                    (trajectory.acceleration.along_surface(heading), 0.0);
            }
        }
        (trajectory, time, end_velocity)
    }

    fn advance(&mut self, chord: DVec2, blocked: Option<&CastHit>) {
        let (caster, from) = (self.solver.caster, self.solver.at);
        match blocked {
            Some(blocked) => self.solver.advance_to_hit(chord, blocked),
            None => self.solver.advance_to(from + chord),
        }
        if caster.view.partitions().intersects(Partitions::SENSORS) || self.data.is_sensor() {
            sense(&caster.view, &self.body_at(from), self.solver.at - from, &mut self.deferred.crossed);
        }
    }

    /// Bounces off a surface, or comes to rest on it. Returns false if the body is now wedged.
    fn strike(&mut self, blocked: &CastHit) -> bool {
        if self.held_back != DVec2::ZERO {
            self.velocity -= core::mem::take(&mut self.held_back);
            self.support = None;
        }
        let (part, normal, config) = (&blocked.part, blocked.hit.normal, self.solver.caster.view.config);
        let restitution = material::restitution(self.data, part.data);
        let friction = material::friction(f64::from(self.data.friction), part.friction().into());
        let surface = Support { normal, friction, belt: part.belt_velocity(normal, config.up) };
        let press = max(-self.forces.acceleration.dot(normal), 0.0);

        // A body that rides a mover has no speed of its own, so that counts only for one in flight.
        let falling = -self.velocity.dot(normal);
        let bumper = f64::from(part.data.bumper());
        let lands = bumper > 0.0 || !material::is_gentle(falling, press, self.duration, config);
        let advancing = if lands { part.velocity_at(self.solver.at).dot(normal) } else { 0.0 };
        let pinned = advancing * restitution > 0.0 && self.is_sent_back(normal * (falling + 2.0 * advancing));
        let advancing = if pinned { 0.0 } else { advancing };
        let closing = max(falling + advancing, 0.0);
        let rebound =
            restitution * closing + bumper + if restitution + bumper > 0.0 { advancing } else { 0.0 };
        let bounces = rebound > 0.0 && !material::is_gentle(rebound, press, self.duration, config);
        let leaving = if bounces { rebound } else { 0.0 };
        if lands && closing > ROUNDING * self.velocity.max_norm() {
            let body = self.body_at(self.solver.at);
            self.deferred.events.push(contact_event(&body, part, normal, closing, config.up));
        }
        if !bounces && restitution == 1.0 && friction == 0.0 && falling > LEAST_HELD_SPEED * config.pixel {
            self.held_back = normal * -falling;
        }

        let slip = (self.velocity - surface.belt).dot(normal.perp());
        let grip = friction * max(falling + leaving, 0.0);
        self.velocity =
            self.velocity.along_surface(normal) - normal.perp() * clamp(slip, -grip, grip) + normal * leaving;
        if bounces {
            let along = |old: &Support| {
                !heads_into(self.velocity, old.normal) && !heads_into(-self.velocity, old.normal)
            };
            self.support = self.support.filter(along);
            return true;
        }
        self.rest_on(surface)
    }

    /// Whether a wall would return it within the step. A surface stands still while the step runs, so it would
    /// otherwise add its speed again at every bounce.
    #[cold]
    fn is_sent_back(&self, velocity: DVec2) -> bool {
        let ahead = self.solver.caster.cast(self.solver.at, velocity * (0.5 * self.duration));
        ahead.is_some_and(|wall| wall.hit.normal.dot(velocity.normalize_or_zero()) < -LEAST_RETURNING)
    }

    /// In a corner, decides which of the two surfaces the body goes on along, if either.
    fn rest_on(&mut self, new: Support) -> bool {
        let Some(old) = self.support.replace(new) else { return true };
        if heads_into(self.velocity, old.normal) {
            self.velocity = DVec2::ZERO;
        }
        let pull = self.forces.acceleration;
        let leads_away =
            |from: &Support, other: &Support| !heads_into(pull.along_surface(from.normal), other.normal);
        if self.velocity != DVec2::ZERO || (heads_into(pull, new.normal) && leads_away(&new, &old)) {
            return true;
        }
        self.support = Some(old);
        leads_away(&old, &new) && old.belt == DVec2::ZERO
    }

    fn body_at(&self, at: DVec2) -> PartRef<'f> {
        PartRef::of_body(self.slot, self.data, self.solver.caster.shape_at(at))
    }
}

/// Takes from pushed bodies, or gives back, the velocity that their movers have already spent.
pub(crate) fn offset_velocities(dynamic: &mut MovingBodies, offsets: &[(u32, Vec2)], sign: f32) {
    for &(index, offset) in offsets {
        let data = &mut dynamic[index];
        data.velocity = (data.velocity + offset * sign).clamp_length_max(LIMIT);
        data.still_time = 0.0;
    }
}
