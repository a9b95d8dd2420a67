//! One dynamic body against everything that it cannot move.
//!
//! The flight is cut wherever its acceleration changes: at a bounce, a stop, or its top speed. Each
//! piece is integrated exactly, so heights, distances and energy do not depend on the step rate.

use alloc::vec::Vec;

use super::trajectory::Arc;
use crate::body::{Details, Groups, Realm, Record, Rules, Slot};
use crate::broad_phase::Search;
use crate::collision::{Blocked, Piece, Probe, Scene, Selection};
use crate::geometry::sweep::heads_into;
use crate::geometry::tolerance::{DRAG_STOP_SPEED, LEAST_HOP, SLOP};
use crate::geometry::{Aabb, DVec2};
use crate::movement::{Trip, share_in_range};
use crate::sensors::Visit;
use crate::util::{clamp, max, min};
use crate::{BodyId, Event, LIMIT, Rect, Side, Vec2};

/// After this many pieces the rest of the time is dropped, but none of the speed.
pub(crate) const MAX_PIECES: usize = 64;

/// What no dynamic body can move.
pub(crate) const IMMOVABLE: Groups = Groups::FIXED.and(Groups::MOVERS).and(Groups::ACTORS);

/// What stops a dynamic body, or senses it.
const IN_THE_WAY: Groups = IMMOVABLE.and(Groups::SENSORS);

/// What flights have to tell the world, which they cannot change.
#[derive(Default)]
pub(crate) struct Outbox {
    pub events: Vec<Event>,
    pub crossed: Vec<Visit>,
    pub out_of_range: Vec<usize>,
}

/// A surface that the body is sliding or resting on.
#[derive(Clone, Copy)]
struct Support {
    normal: DVec2,
    friction: f64,
    belt: DVec2,
}

/// Moves a body on by `time`.
#[inline(always)]
pub(crate) fn fly(
    scene: &Scene,
    details: &Details,
    index: usize,
    record: &mut Record,
    time: f64,
    outbox: &mut Outbox,
) {
    if time <= 0.0 {
        return;
    }
    let arc = Arc {
        velocity: record.velocity.precise(),
        acceleration: record.acceleration(scene.rules),
        drag: record.drag.into(),
    };
    let (delta, velocity) = arc.after(time);
    let end = record.position.precise() + delta;
    let top_speed = f64::from(record.max_speed);
    let within_limits = (max(velocity.length_squared(), arc.velocity.length_squared())
        <= top_speed * top_speed)
        & (end.magnitude() <= f64::from(LIMIT));
    // Nearly every body, nearly every step, is near nothing at all.
    if within_limits && is_clear(scene, index, record, delta) {
        (record.position, record.velocity, record.support) =
            (end.rounded(), arc.with_drag_stop(velocity, scene.rules).rounded(), [0; 2]);
    } else {
        fly_among_things(scene, details, index, record, time, outbox);
    }
}

/// Whether nothing that could stop or sense the body is near its move.
#[inline(always)]
pub(crate) fn is_clear(scene: &Scene, index: usize, record: &Record, delta: DVec2) -> bool {
    is_far_from_all(scene, record, delta.magnitude())
        || has_no_piece(scene, index, record, &record.bounds().swept(delta))
}

/// The same for any move of up to `reach` along each axis.
#[inline(always)]
pub(crate) fn is_clear_within(scene: &Scene, index: usize, record: &Record, reach: f64) -> bool {
    is_far_from_all(scene, record, reach)
        || has_no_piece(scene, index, record, &record.bounds().expanded(reach))
}

/// A rough first answer in `f32`, with a margin for the slop and for its own rounding.
#[inline(always)]
fn is_far_from_all(scene: &Scene, record: &Record, reach: f64) -> bool {
    let half = record.half + Vec2::splat((reach + 4.0 * SLOP * scene.rules.pixel) as f32);
    let farthest = record.position.abs() + half;
    let half = half + Vec2::splat((farthest.x + farthest.y) * 1e-6);
    let region = Rect { min: record.position - half, max: record.position + half };
    !record.is_sensor() && !scene.may_have_any(region, IN_THE_WAY, record.mask)
}

#[inline(never)]
fn has_no_piece(scene: &Scene, index: usize, record: &Record, region: &Aabb) -> bool {
    let region = &region.expanded(2.0 * scene.rules.slop(region));
    let selection = &Selection::met_by(Slot::new(Realm::Dynamic, index), record, IN_THE_WAY);
    let mut clear = !record.is_sensor();
    scene.search(&Search::Region(*region), selection, |piece, limit| {
        if piece.shape.bounds().touches(region) {
            (clear, *limit) = (false, -1.0);
        }
    });
    clear
}

impl Arc {
    #[inline(always)]
    fn with_drag_stop(&self, velocity: DVec2, rules: &Rules) -> DVec2 {
        let spent = self.drag > 0.0
            && self.acceleration == DVec2::ZERO
            && velocity.magnitude() < DRAG_STOP_SPEED * rules.pixel;
        if spent { DVec2::ZERO } else { velocity }
    }
}

#[inline(never)]
fn fly_among_things(
    scene: &Scene,
    details: &Details,
    index: usize,
    record: &mut Record,
    time: f64,
    outbox: &mut Outbox,
) {
    let id = BodyId { slot: Slot::new(Realm::Dynamic, index), generation: record.generation };
    let (at, acceleration) = (record.position.precise(), record.acceleration(scene.rules));
    let velocity = record.velocity.precise().clamp_length_max(record.max_speed.into());
    let selection = Selection::blocking(id.slot, record, IMMOVABLE);
    let mut probe = Probe::new(*scene, selection, details.shape(index, record, DVec2::ZERO), at);
    let stray = DVec2::splat(((velocity.abs() + acceleration.abs() * time) * time).magnitude());
    let near = stray.x <= 4.0 * f64::from(scene.rules.length_unit);
    probe.fetch(at, DVec2::ZERO, if near { stray } else { DVec2::ZERO });

    let mut flight = Flight {
        trip: Trip::new(&probe, record.position),
        id,
        record,
        outbox,
        velocity,
        acceleration,
        support: None,
        held_back: DVec2::ZERO,
        duration: time,
    };
    flight.run();
    let (position, velocity) = (flight.trip.finish(), flight.velocity + flight.held_back);
    let support = flight.support.map_or(DVec2::ZERO, |support| support.normal);
    (record.position, record.velocity) = (position, velocity.clamp_length_max(LIMIT.into()).rounded());
    record.set_support(support);
}

struct Flight<'f, 'w> {
    trip: Trip<'f, 'w>,
    id: BodyId,
    record: &'f Record,
    outbox: &'f mut Outbox,
    velocity: DVec2,
    acceleration: DVec2,
    support: Option<Support>,
    /// A perfectly elastic bounce that is too low to follow. It is kept until the step ends or the
    /// body meets something else, so that no energy is lost.
    held_back: DVec2,
    duration: f64,
}

impl Flight<'_, '_> {
    fn run(&mut self) {
        let probe = self.trip.probe;
        let (mut time_left, mut horizon) = (self.duration, self.duration);
        for _ in 0..MAX_PIECES {
            let (arc, mut time, end_velocity) = self.next_piece(min(time_left, horizon));
            if time_left <= 0.0 || (arc.velocity == DVec2::ZERO && arc.acceleration == DVec2::ZERO) {
                return;
            }
            horizon = time_left;
            let (mut chord, mut velocity) = arc.after(time);
            let allowed = share_in_range(self.trip.at, chord);
            chord *= allowed;
            let blocked = probe.cast(self.trip.at, chord);
            if let Some(blocked) = &blocked {
                // The sweep follows the chord. If the arc meets that surface elsewhere, try a shorter piece.
                let (normal, reached) = (blocked.touch.normal, chord * blocked.touch.time);
                let meeting = arc.time_to_plane(normal, -reached.dot(normal), time);
                let on_arc;
                (on_arc, velocity) = arc.after(meeting);
                if (on_arc - reached).magnitude() > 0.25 * probe.slop && meeting < time {
                    horizon = meeting;
                    continue;
                }
                time = meeting;
            } else {
                velocity = end_velocity.unwrap_or(velocity);
            }
            self.advance(chord, blocked.as_ref());
            self.velocity = arc
                .with_drag_stop(velocity, probe.scene.rules)
                .clamp_length_max(self.record.max_speed.into());
            time_left -= time;
            match blocked {
                Some(blocked) if !self.strike(&blocked) => return,
                None if allowed < 1.0 => {
                    self.velocity = DVec2::ZERO;
                    return self.outbox.out_of_range.push(self.id.slot.index());
                }
                _ => {}
            }
        }
    }

    /// The arc from here, for how long it holds, and the exact velocity at its end if that is a stop.
    fn next_piece(&mut self, mut time: f64) -> (Arc, f64, Option<DVec2>) {
        let mut arc =
            Arc { velocity: self.velocity, acceleration: self.acceleration, drag: self.record.drag.into() };
        let mut end_velocity = None;
        self.support = self.support.filter(|support| !heads_into(-self.acceleration, support.normal));
        if let Some(Support { normal, friction, belt }) = self.support {
            let (tangent, grip) = (normal.perp(), friction * max(-self.acceleration.dot(normal), 0.0));
            arc.velocity = self.velocity.along_surface(normal);
            let (slip, drive) = ((arc.velocity - belt).dot(tangent), self.acceleration.dot(tangent));
            // A belt's speed is not exact in f32, and the difference is not a slip.
            if slip.abs() <= 1e-6 * belt.magnitude() {
                arc.acceleration = tangent * (drive - clamp(drive, -grip, grip));
                arc.drag = if drive.abs() < grip { 0.0 } else { arc.drag };
            } else {
                arc.acceleration = tangent * (drive - grip.copysign(slip));
                let share = -slip / arc.net_acceleration().dot(tangent);
                if let Some(stop) =
                    arc.time_to_change(share).filter(|&stop| grip > 0.0 && stop > 0.0 && stop <= time)
                {
                    (time, end_velocity) = (stop, Some(belt));
                }
            }
        }
        let top_speed = f64::from(self.record.max_speed);
        if arc.after(time).1.length_squared() > top_speed * top_speed {
            end_velocity = None;
            if arc.velocity.length() < top_speed * (1.0 - 1e-6)
                || arc.net_acceleration().dot(arc.velocity) < 0.0
            {
                time = min(time, arc.time_to_speed(top_speed).unwrap_or(time));
            } else {
                // At its top speed, it can only turn.
                let heading = arc.velocity.normalize_or_zero();
                (arc.acceleration, arc.drag) = (arc.acceleration.along_surface(heading), 0.0);
            }
        }
        (arc, time, end_velocity)
    }

    fn advance(&mut self, chord: DVec2, blocked: Option<&Blocked>) {
        let (probe, from) = (self.trip.probe, self.trip.at);
        match blocked {
            Some(blocked) => self.trip.advance_to_touch(chord, blocked),
            None => self.trip.advance_to(from + chord),
        }
        if probe.scene.has(Groups::SENSORS) || self.record.is_sensor() {
            probe.scene.sense(
                self.id,
                self.record,
                &probe.shape_at(from),
                self.trip.at - from,
                &mut self.outbox.crossed,
            );
        }
    }

    /// Bounces off a surface, or comes to rest on it. Returns false if the body is now wedged.
    fn strike(&mut self, blocked: &Blocked) -> bool {
        if self.held_back != DVec2::ZERO {
            self.velocity -= core::mem::take(&mut self.held_back);
            self.support = None;
        }
        let (piece, normal, rules) = (&blocked.piece, blocked.touch.normal, self.trip.probe.scene.rules);
        let restitution = f64::from(max(self.record.restitution, piece.record.restitution));
        let friction = f64::from(self.record.friction) * f64::from(piece.friction());
        let surface = Support { normal, friction, belt: piece.belt_velocity(normal, rules) };
        let press = max(-self.acceleration.dot(normal), 0.0);

        // A body that rides a mover has no speed of its own, so that counts only for one in flight.
        let falling = -self.velocity.dot(normal);
        let lands = !is_gentle(falling, press, self.duration, rules);
        let advancing = if lands { piece.record.velocity.precise().dot(normal) } else { 0.0 };
        let closing = max(falling + advancing, 0.0);
        let rebound = restitution * closing + if restitution > 0.0 { advancing } else { 0.0 };
        let bounces = rebound > 0.0 && !is_gentle(rebound, press, self.duration, rules);
        let leaving = if bounces { rebound } else { 0.0 };
        if lands && closing > 1e-6 * self.velocity.magnitude() {
            self.report(piece, normal, closing);
        }
        if !bounces && restitution == 1.0 && friction == 0.0 && falling > 0.5 * rules.pixel {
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

    /// In a corner, decides which of the two surfaces the body goes on along, if either.
    fn rest_on(&mut self, new: Support) -> bool {
        let Some(old) = self.support.replace(new) else { return true };
        if heads_into(self.velocity, old.normal) {
            self.velocity = DVec2::ZERO;
        }
        let pull = self.acceleration;
        let leads_away =
            |from: &Support, other: &Support| !heads_into(pull.along_surface(from.normal), other.normal);
        if self.velocity != DVec2::ZERO || (heads_into(pull, new.normal) && leads_away(&new, &old)) {
            return true;
        }
        self.support = Some(old);
        leads_away(&old, &new) && old.belt == DVec2::ZERO
    }

    fn report(&mut self, piece: &Piece, normal: DVec2, speed: f64) {
        let probe = self.trip.probe;
        let point = probe.shape_at(self.trip.at).contact_point(&piece.shape, normal);
        self.outbox.events.push(contact_event(
            (self.id, self.record),
            piece,
            point,
            normal,
            speed,
            probe.scene.rules,
        ));
    }
}

/// Whether a hop at this speed, against this acceleration, is too low or too brief to follow.
pub(crate) fn is_gentle(speed: f64, press: f64, dt: f64, rules: &Rules) -> bool {
    speed * speed < 2.0 * press * LEAST_HOP * rules.pixel || 16.0 * speed < press * dt
}

pub(crate) fn contact_event(
    (body, record): (BodyId, &Record),
    other: &Piece,
    point: DVec2,
    normal: DVec2,
    speed: f64,
    rules: &Rules,
) -> Event {
    Event::Contact {
        body,
        other: other.body(),
        body_tag: record.tag,
        other_tag: other.record.tag,
        cell: other.cell(),
        point: point.rounded(),
        normal: normal.rounded(),
        side: Side::from_normal(normal.rounded(), rules.up),
        speed: speed as f32,
    }
}
