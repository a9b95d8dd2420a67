//! Gathering a heap's members, and their contacts with each other and with walls.

use super::arc::Arc;
use super::flight::{IMMOVABLE, contact_event, is_clear_within, is_gentle};
use super::heap::{Heap, Member};
use super::impacts::slot;
use super::neighbours::Group;
use super::pressures::Pressures;
use super::solver::{Bundle, LANES};
use crate::geometry::dvec2::{DVec2, dvec2};
use crate::geometry::sweep::sweep;
use crate::geometry::tolerance::CONTACT_MARGIN;
use crate::math::{max, min, sqrt};
use crate::world::record::{Flags, Form};
use crate::{Vec2, World, vec2};

/// Pairs come in order of place, so neighbours in the list share bodies. Dealing them out from this
/// many parts of it at once fills bundles, and lets the processor overlap one bundle with the next.
const STREAMS: usize = 16;

/// A contact on its way into a bundle.
struct Contact {
    members: [usize; 2],
    name: u32,
    normal: Vec2,
    gap: f32,
    friction: f32,
    belt: f32,
}

impl Heap {
    /// Returns its number, and whether it pressed in the last step.
    #[inline(always)]
    fn add(&mut self, contact: &Contact, pressures: &Pressures, dt: f32) -> (usize, bool) {
        let [a, b] = contact.members;
        let open = self.bundles.len() as u32;
        if (self.lanes_used == LANES)
            | (self.members[a].last_bundle == open)
            | ((self.members[b].last_bundle == open) & (b != 0))
        {
            self.bundles.push(Bundle::default());
            self.lanes_used = 0;
        }
        let (count, lane) = (self.bundles.len(), self.lanes_used % LANES);
        self.lanes_used += 1;
        (self.members[a].last_bundle, self.members[b].last_bundle) = (count as u32, count as u32);
        let [push, rub] = pressures.find(&self.members[a].remembered, contact.name);
        let bundle = &mut self.bundles[count - 1];
        (bundle.a[lane], bundle.b[lane], bundle.name[lane]) = (a as u32, b as u32, contact.name);
        (bundle.normal_x[lane], bundle.normal_y[lane], bundle.gap[lane]) =
            (contact.normal.x, contact.normal.y, contact.gap);
        (bundle.inverse_mass_a[lane], bundle.inverse_mass_b[lane]) =
            (self.members[a].inverse_mass, self.members[b].inverse_mass);
        (bundle.friction[lane], bundle.belt[lane]) = (contact.friction, contact.belt);
        (bundle.push[lane], bundle.rub[lane]) = (push * dt, rub * dt);
        ((count - 1) * LANES + lane, push > 0.0)
    }
}

/// The gap and normal between two boxes or balls, by one formula without branches: each is a box
/// with rounded corners. The third value is how far apart their cores are sideways.
#[inline(always)]
fn measure(a: &Member, b: &Member) -> (f32, Vec2, f32) {
    let offset = a.position - b.position;
    let gaps = offset.abs() - (a.core + b.core);
    let outside = gaps.max(Vec2::ZERO);
    let length = sqrt(outside.length_squared().into()) as f32;
    let axis = if gaps.x > gaps.y { Vec2::X } else { Vec2::Y };
    let direction = if length > 1e-12 { outside / length } else { axis };
    let normal =
        direction * vec2(if offset.x > 0.0 { 1.0 } else { -1.0 }, if offset.y > 0.0 { 1.0 } else { -1.0 });
    (length + min(max(gaps.x, gaps.y), 0.0) - (a.radius + b.radius), normal, min(gaps.x, gaps.y))
}

impl World {
    pub(super) fn gather_heap(&self, heap: &mut Heap, groups: &[Group], dt: f64) {
        let mut pairs = core::mem::take(&mut heap.pairs);
        pairs.clear();
        groups.iter().for_each(|group| pairs.extend_from_slice(&group.pressing));
        if !pairs.is_empty() {
            self.enlist(heap, &pairs, dt);
            let stream = pairs.len().div_ceil(STREAMS);
            for first in 0..stream {
                for pair in (first..pairs.len()).step_by(stream) {
                    self.add_pair(heap, pairs[pair], dt);
                }
            }
            (1..heap.members.len()).for_each(|member| self.look_for_walls(heap, member, dt));
            heap.bundles.iter_mut().for_each(|bundle| bundle.prepare(dt as f32));
        }
        heap.pairs = pairs;
    }

    fn enlist(&self, heap: &mut Heap, pairs: &[[u32; 2]], dt: f64) {
        pairs.as_flattened().iter().for_each(|&index| heap.member_of[index as usize] = 1);
        heap.members.push(Member { grounded: true, ..Member::default() });
        heap.velocities.push(Vec2::ZERO);
        for index in self.dynamic.active.iter() {
            if heap.member_of[index] == 0 {
                continue;
            }
            heap.member_of[index] = heap.members.len() as u32;
            let record = &self.dynamic.store.records[index];
            // One arc gives both what drag leaves of a unit velocity and what a unit pull adds.
            let unit =
                Arc { velocity: dvec2(1.0, 0.0), acceleration: dvec2(0.0, 1.0), drag: record.drag.into() };
            let gains = unit.after(0.5 * dt).1;
            let round = record.form == Form::Ball;
            heap.members.push(Member {
                index: index as u32,
                position: record.position,
                core: if round { Vec2::ZERO } else { record.half },
                radius: if round { record.half.x } else { 0.0 },
                inverse_mass: 1.0 / record.mass,
                friction: record.friction,
                kick: (record.acceleration(&self.rules) * gains.y).rounded(),
                kept: gains.x as f32,
                plain: record.form != Form::Detailed && !record.flags.has(Flags::ONE_WAY),
                ..Member::default()
            });
            heap.velocities.push(record.velocity);
        }
        for (body, run) in self.dynamics.pressures.runs() {
            let member = heap.member_of.get(body as usize).copied().unwrap_or(0);
            heap.members[member as usize].remembered = run;
        }
    }

    #[inline(always)]
    fn add_pair(&self, heap: &mut Heap, pair: [u32; 2], dt: f64) {
        let members = [heap.member_of[pair[0] as usize] as usize, heap.member_of[pair[1] as usize] as usize];
        let (a, b) = (&heap.members[members[0]], &heap.members[members[1]]);
        let margin = (CONTACT_MARGIN * self.rules.pixel) as f32;
        let (mut gap, mut normal, sideways) = measure(a, b);
        let square = a.plain & b.plain & (a.radius + b.radius == 0.0);
        if !(a.plain & b.plain) {
            let apart = self.separation_of(pair);
            if self.passes_through(self.record(slot(pair[0])), self.record(slot(pair[1])), &apart) {
                return;
            }
            (gap, normal) = (apart.distance as f32, apart.normal.rounded());
        }
        // A contact is an endless plane, which would trip a body that was only going to pass by.
        let relative = heap.velocities[members[0]] - heap.velocities[members[1]];
        let closing = -relative.dot(normal);
        let in_doubt = !square & (gap > margin) & (closing * dt as f32 > gap);
        if (square & (sideways >= -margin)) || (in_doubt && self.misses(pair, relative.precise() * dt)) {
            return;
        }
        let pull = 2.0 * a.kick.precise().magnitude() / dt;
        let contact =
            Contact { members, name: pair[1], normal, gap, friction: a.friction * b.friction, belt: 0.0 };
        let (number, known) = heap.add(&contact, &self.dynamics.pressures, dt as f32);
        if !known & (closing > 0.0) & (closing * dt as f32 + margin >= gap)
            && !is_gentle(closing.into(), pull, dt, &self.rules)
        {
            heap.arrivals.push((number, closing, None));
        }
    }

    #[inline(never)]
    fn misses(&self, [a, b]: [u32; 2], travel: DVec2) -> bool {
        let (a, b) = (self.shape_now(a), self.shape_now(b));
        sweep(&a, travel, &b, self.rules.slop(&a.bounds())).is_none()
    }

    #[inline(always)]
    fn look_for_walls(&self, heap: &mut Heap, member: usize, dt: f64) {
        let Member { index, kick, .. } = heap.members[member];
        let record = &self.dynamic.store.records[index as usize];
        let speed = (record.velocity.abs() + kick.abs()).precise().magnitude();
        let reach = min(speed * dt, 4.0 * f64::from(self.rules.length_unit))
            + 4.0 * self.rules.contact_margin(&record.bounds());
        if is_clear_within(
            &self.scene_without_dynamics(),
            index as usize,
            record,
            &record.bounds().expanded(reach),
        ) {
            heap.members[member].clearance = reach as f32;
        } else {
            self.add_walls(heap, member, reach, dt);
        }
    }

    /// Adds a contact for the nearest immovable surface in each direction. They are found by sweeps,
    /// which never return a face that is hidden in a seam.
    #[inline(never)]
    fn add_walls(&self, heap: &mut Heap, member: usize, reach: f64, dt: f64) {
        let Member { index, kick, position, .. } = heap.members[member];
        let (record, at, pull) =
            (self.record(slot(index)), position.precise(), 2.0 * kick.precise().magnitude() / dt);
        let mut probe = self.probe(slot(index), IMMOVABLE);
        probe.fetch(at, DVec2::ZERO, DVec2::splat(reach));
        let mut found = [DVec2::ZERO; 4];
        for (turn, direction) in
            [dvec2(0.0, 1.0), dvec2(0.0, -1.0), dvec2(1.0, 0.0), dvec2(-1.0, 0.0)].into_iter().enumerate()
        {
            let Some(wall) = probe.cast(at, direction * reach) else { continue };
            let (normal, piece) = (wall.touch.normal, &wall.piece);
            if found.iter().any(|found| found.dot(normal) > 0.99) {
                continue;
            }
            found[turn] = normal;
            let gap = -direction.dot(normal) * reach * wall.touch.time - wall.touch.depth;
            let closing = -heap.velocities[member].precise().dot(normal);
            let rebound = closing * f64::from(max(record.restitution, piece.record.restitution));
            let arrives = closing > 0.0 && closing * dt >= gap;
            let bounces = arrives && rebound > 2.0 * pull * dt;
            if bounces {
                heap.velocities[member] += (normal * (closing + rebound)).rounded();
            }
            let contact = Contact {
                members: [member, 0],
                name: u32::MAX - turn as u32,
                normal: normal.rounded(),
                gap: gap as f32,
                friction: record.friction * piece.friction(),
                belt: piece.belt_velocity(normal, &self.rules).dot(normal.perp()) as f32,
            };
            let (number, known) = heap.add(&contact, &self.dynamics.pressures, dt as f32);
            if (bounces || (arrives && !known)) && !is_gentle(closing, pull, dt, &self.rules) {
                let point = probe.shape_at(at).contact_point(&piece.shape, normal);
                let event =
                    contact_event((self.id(slot(index)), record), piece, point, normal, closing, &self.rules);
                heap.arrivals.push((number, closing as f32, Some(event)));
            }
        }
    }
}
