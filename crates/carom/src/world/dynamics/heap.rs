//! Bodies that press on each other: stacks, piles and crowds.
//!
//! The step is a leapfrog with a solve in each half. The first finds velocities that bring bodies
//! into contact but no farther, and moves them; the second stops those that now touch.

use alloc::vec::Vec;

use super::flight::{IMMOVABLE, contact_event, is_clear, is_gentle};
use super::impacts::slot;
use super::solver::{Contact, Motion, Prop, prop_displacements, prop_velocities, separate, solve_velocities};
use super::{SOLVED, Scratch};
use crate::geometry::convex::Convex;
use crate::geometry::dvec2::{DVec2, dvec2};
use crate::geometry::separation::Separation;
use crate::geometry::sweep::sweep;
use crate::geometry::tolerance::{CONTACT_MARGIN, STILL_SPEED};
use crate::math::{max, min};
use crate::world::id::Slot;
use crate::world::record::Form;
use crate::{Event, LIMIT, Vec2, World};

const FIRST_PASSES: usize = 4;
const SECOND_PASSES: usize = 2;
const SEPARATION_PASSES: usize = 3;
/// A contact holds a body up if its normal has this much against gravity.
const LEAST_PROPPING: f32 = 0.5;
/// The gap in the second solve of a contact that is not touching.
const APART: f32 = 1e30;

/// The forces in one contact, kept from step to step. Those of one body are together.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::world) struct Pressure {
    pub body: u32,
    /// The other dynamic body, or for something immovable, `u32::MAX` less its direction.
    pub other: u32,
    pub push: f32,
    pub rub: f32,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Member {
    pub index: u32,
    /// What half a step of gravity and forces adds to its velocity.
    kick: Vec2,
    /// What half a step of drag leaves of it.
    kept: f32,
    /// Whether any other body really does press on it. If not, it flies alone after all.
    engaged: bool,
    grounded: bool,
    support: Vec2,
    /// Its entries among the last step's pressures.
    remembered: [u32; 2],
}

#[derive(Default)]
pub(super) struct Heap {
    /// Each slot's place among the members, or 0.
    pub member_of: Vec<u32>,
    pub members: Vec<Member>,
    pub contacts: Vec<Contact>,
    pub islands: Vec<u32>,
    velocities: Vec<Motion>,
    displacements: Vec<Motion>,
    /// For each contact, the `other` of its [`Pressure`].
    others: Vec<u32>,
    props: Vec<Prop>,
    /// Contacts that are new and closing, with their speed, and their event if they are with a wall.
    arrivals: Vec<(u32, f32, Option<Event>)>,
}

impl Heap {
    fn add(&mut self, mut contact: Contact, other: u32, pressures: &[Pressure], dt: f32) -> bool {
        let [start, end] = self.members[contact.a as usize].remembered;
        let known = pressures[start as usize..end as usize].iter().find(|pressure| pressure.other == other);
        (contact.push, contact.rub) = known.map_or((0.0, 0.0), |known| (known.push * dt, known.rub * dt));
        contact.allowance = max(contact.gap, 0.0) / dt;
        contact.mass = 1.0
            / (self.velocities[contact.a as usize].inverse_mass
                + self.velocities[contact.b as usize].inverse_mass);
        self.contacts.push(contact);
        self.others.push(other);
        known.is_none()
    }

    fn kick(&mut self) {
        for (velocity, member) in self.velocities.iter_mut().zip(&self.members) {
            velocity.value = velocity.value * member.kept + member.kick;
        }
    }
}

impl World {
    pub(super) fn settle_heaps(&mut self, scratch: &mut Scratch, dt: f64) {
        let heap = &mut scratch.heap;
        heap.member_of.resize(self.dynamic.store.records.len(), 0);
        for member in heap.members.drain(..).skip(1) {
            heap.member_of.get_mut(member.index as usize).into_iter().for_each(|place| *place = 0);
        }
        heap.contacts.clear();
        let pairs = || scratch.neighbours.groups.iter().flat_map(|group| group.pressing.iter().copied());
        if pairs().next().is_none() {
            return self.dynamics.pressures.clear();
        }
        self.enlist(heap, pairs(), dt);
        pairs().for_each(|pair| self.add_pair(heap, pair, dt));
        (1..heap.members.len()).for_each(|member| self.add_walls(heap, member, dt));
        self.find_props(heap);

        heap.kick();
        solve_velocities(&mut heap.contacts, &mut heap.velocities, FIRST_PASSES);
        prop_velocities(&heap.props, &heap.contacts, &mut heap.velocities);
        self.plan_displacements(heap, &scratch.elapsed, dt);
        heap.kick();
        solve_velocities(&mut heap.contacts, &mut heap.velocities, SECOND_PASSES);
        prop_velocities(&heap.props, &heap.contacts, &mut heap.velocities);

        self.remember_pressures(heap, dt as f32);
        for member in 1..heap.members.len() {
            if heap.members[member].engaged {
                self.move_member(heap, member, dt);
                scratch.elapsed[heap.members[member].index as usize] = SOLVED;
            }
        }
        self.report_arrivals(heap);
    }

    fn enlist(&self, heap: &mut Heap, pairs: impl Iterator<Item = [u32; 2]>, dt: f64) {
        heap.others.clear();
        heap.velocities.clear();
        heap.members.push(Member { grounded: true, ..Member::default() });
        heap.velocities.push(Motion::default());
        for index in pairs.flatten() {
            if heap.member_of[index as usize] != 0 {
                continue;
            }
            heap.member_of[index as usize] = heap.members.len() as u32;
            let record = &self.dynamic.store.records[index as usize];
            let unit =
                |velocity, acceleration| super::arc::Arc { velocity, acceleration, drag: record.drag.into() };
            let gains = unit(dvec2(1.0, 0.0), dvec2(0.0, 1.0)).after(0.5 * dt).1;
            let kick = (record.acceleration(&self.rules) * gains.y).rounded();
            heap.members.push(Member { index, kick, kept: gains.x as f32, ..Member::default() });
            heap.velocities.push(Motion { value: record.velocity, inverse_mass: 1.0 / record.mass });
        }
        let mut start = 0;
        for run in self.dynamics.pressures.chunk_by(|a, b| a.body == b.body) {
            let member = heap.member_of.get(run[0].body as usize).copied().unwrap_or(0);
            heap.members[member as usize].remembered = [start, start + run.len() as u32];
            start += run.len() as u32;
        }
    }

    #[inline(always)]
    fn add_pair(&self, heap: &mut Heap, pair: [u32; 2], dt: f64) {
        let [a, b] = pair.map(|index| &self.dynamic.store.records[index as usize]);
        let apart @ Separation { distance, normal } = self.separation_of(pair);
        let travel = (a.velocity - b.velocity).precise() * dt;
        let margin = CONTACT_MARGIN * self.rules.pixel;
        // A contact is an endless plane, which would trip a body that was only going to pass by.
        let passes_by = if a.form == Form::Box && b.form == Form::Box {
            let shared = (a.half + b.half).precise() - (a.position.precise() - b.position.precise()).abs();
            max(shared.x, shared.y) <= margin
        } else {
            let shapes = || {
                [(a, pair[0]), (b, pair[1])]
                    .map(|(record, index)| self.shape_of(slot(index), record.position.precise()))
            };
            let misses = |[a, b]: [Convex; 2]| sweep(&a, travel, &b, self.rules.slop(&a.bounds())).is_none();
            distance > margin && distance + travel.dot(normal) < 0.0 && misses(shapes())
        };
        if passes_by || self.passes_through(a, b, &apart) {
            return;
        }
        let [member_a, member_b] = pair.map(|index| heap.member_of[index as usize]);
        let contact = Contact {
            a: member_a,
            b: member_b,
            normal: normal.rounded(),
            gap: distance as f32,
            friction: a.friction * b.friction,
            ..Contact::default()
        };
        let closing = -travel.dot(normal) / dt;
        if heap.add(contact, pair[1], &self.dynamics.pressures, dt as f32)
            && self.is_arrival(closing, pair[0], dt)
        {
            heap.arrivals.push((heap.contacts.len() as u32 - 1, closing as f32, None));
        }
    }

    fn is_arrival(&self, closing: f64, index: u32, dt: f64) -> bool {
        closing > 0.0
            && !is_gentle(
                closing,
                self.record(slot(index)).acceleration(&self.rules).magnitude(),
                dt,
                &self.rules,
            )
    }

    /// Adds a contact for the nearest immovable surface in each direction. They are found by sweeps,
    /// which never return a face that is hidden in a seam.
    #[inline(always)]
    fn add_walls(&self, heap: &mut Heap, member: usize, dt: f64) {
        let Member { index, kick, .. } = heap.members[member];
        let record = self.record(slot(index));
        let at = record.position.precise();
        let speed = (record.velocity.abs() + kick.abs()).precise().magnitude();
        let reach = min(speed * dt, 4.0 * f64::from(self.rules.length_unit))
            + 4.0 * self.rules.contact_margin(&record.bounds());
        let mut probe = self.probe(slot(index), IMMOVABLE);
        probe.fetch(at, DVec2::ZERO, DVec2::splat(reach));
        if probe.is_alone() {
            return;
        }
        let first = heap.contacts.len();
        for (turn, direction) in
            (0..).zip([dvec2(0.0, 1.0), dvec2(0.0, -1.0), dvec2(1.0, 0.0), dvec2(-1.0, 0.0)])
        {
            let Some(wall) = probe.cast(at, direction * reach) else { continue };
            let (normal, piece) = (wall.touch.normal, &wall.piece);
            if heap.contacts[first..].iter().any(|contact| contact.normal.precise().dot(normal) > 0.99) {
                continue;
            }
            let gap = -direction.dot(normal) * reach * wall.touch.time - wall.touch.depth;
            let velocity = &mut heap.velocities[member].value;
            let closing = -velocity.precise().dot(normal);
            let rebound = closing * f64::from(max(record.restitution, piece.record.restitution));
            let bounces = closing * dt >= gap && rebound > 4.0 * kick.precise().magnitude();
            if bounces {
                *velocity += (normal * (closing + rebound)).rounded();
            }
            let contact = Contact {
                a: member as u32,
                normal: normal.rounded(),
                gap: gap as f32,
                friction: record.friction * piece.friction(),
                belt: piece.belt_velocity(normal, &self.rules).dot(normal.perp()) as f32,
                ..Contact::default()
            };
            let is_new = heap.add(contact, u32::MAX - turn, &self.dynamics.pressures, dt as f32);
            if (is_new || bounces) && closing * dt >= gap && self.is_arrival(closing, index, dt) {
                let point = probe.shape_at(at).contact_point(&piece.shape, normal);
                let event =
                    contact_event((self.id(slot(index)), record), piece, point, normal, closing, &self.rules);
                heap.arrivals.push((heap.contacts.len() as u32 - 1, closing as f32, Some(event)));
            }
        }
    }

    /// Lists the contacts that hold bodies up, from the ground upward.
    fn find_props(&self, heap: &mut Heap) {
        heap.props.clear();
        let up = -self.rules.gravity.normalize_or_zero();
        for (index, contact) in (0..).zip(&heap.contacts) {
            let facing = contact.normal.dot(up);
            let (lower, upper, normal) = if facing > 0.0 {
                (contact.b, contact.a, contact.normal)
            } else {
                (contact.a, contact.b, -contact.normal)
            };
            if facing.abs() >= LEAST_PROPPING && upper != 0 {
                let height = self.record(slot(heap.members[upper as usize].index)).position.dot(up);
                heap.props.push(Prop { height, contact: index, lower, upper, normal });
            }
        }
        heap.props.sort_unstable_by(|a, b| a.height.total_cmp(&b.height).then(a.contact.cmp(&b.contact)));
        let margin = (CONTACT_MARGIN * self.rules.pixel) as f32;
        heap.props.retain(|prop| {
            let held = heap.members[prop.lower as usize].grounded;
            heap.members[prop.upper as usize].grounded |=
                held && heap.contacts[prop.contact as usize].gap <= margin;
            held
        });
    }

    /// Turns velocities into moves that end in no overlap, and readies the contacts for the second solve.
    fn plan_displacements(&self, heap: &mut Heap, elapsed: &[f32], dt: f64) {
        let slop = (0.004 * self.rules.pixel) as f32;
        heap.displacements.clear();
        heap.displacements.push(Motion::default());
        for (member, velocity) in heap.members.iter().zip(&mut heap.velocities).skip(1) {
            velocity.value = velocity.value.clamp_length_max(self.record(slot(member.index)).max_speed);
            let time = max(dt as f32 - elapsed[member.index as usize], 0.0);
            heap.displacements
                .push(Motion { value: velocity.value * time, inverse_mass: velocity.inverse_mass });
        }
        separate(&heap.contacts, &mut heap.displacements, SEPARATION_PASSES, 0.25 * slop);
        prop_displacements(&heap.props, &heap.contacts, &mut heap.displacements);
        for contact in &mut heap.contacts {
            if contact.b != 0 && (contact.push > 0.0 || contact.gap < -slop) {
                heap.members[contact.a as usize].engaged = true;
                heap.members[contact.b as usize].engaged = true;
            }
            let gap = contact.gap + contact.relative(&heap.displacements).dot(contact.normal);
            let touching = gap <= slop || (contact.push > 0.0 && gap <= 25.0 * slop);
            contact.allowance = if touching { 0.0 } else { APART };
            if !touching {
                (contact.push, contact.rub) = (0.0, 0.0);
            }
        }
    }

    /// Sorts the contacts' forces by body, and gives each body its most level support.
    fn remember_pressures(&mut self, heap: &mut Heap, dt: f32) {
        let pressing = || heap.contacts.iter().zip(&heap.others).filter(|(contact, _)| contact.push > 0.0);
        let next = &mut heap.islands;
        next.clear();
        next.resize(heap.members.len(), 0);
        pressing().for_each(|(contact, _)| next[contact.a as usize] += 1);
        let total = next.iter_mut().fold(0, |total, count| total + core::mem::replace(count, total));
        self.dynamics.pressures.resize(total as usize, Pressure::default());
        for (contact, &other) in pressing() {
            let (body, place) = (heap.members[contact.a as usize].index, &mut next[contact.a as usize]);
            self.dynamics.pressures[*place as usize] =
                Pressure { body, other, push: contact.push / dt, rub: contact.rub / dt };
            *place += 1;
            if contact.b != 0 {
                heap.members[contact.a as usize].engaged = true;
                heap.members[contact.b as usize].engaged = true;
            }
        }
        for prop in heap.props.iter().filter(|prop| heap.contacts[prop.contact as usize].allowance == 0.0) {
            let member = &mut heap.members[prop.upper as usize];
            if prop.normal.dot(member.kick) < member.support.dot(member.kick) {
                member.support = prop.normal;
            }
        }
    }

    #[inline(always)]
    fn move_member(&mut self, heap: &Heap, member: usize, dt: f64) {
        let Member { index, kick, support, .. } = heap.members[member];
        let record = self.record(slot(index));
        let (start, delta) = (record.position, heap.displacements[member].value.precise());
        let mut velocity = heap.velocities[member].value.precise();
        let end = start.precise() + delta;
        // What is left of a solve's rounding must not make a stack tremble.
        if delta.magnitude() > 0.02 * self.rules.slop(&record.bounds())
            || velocity.magnitude() * dt > 0.02 * delta.magnitude() && kick == Vec2::ZERO
        {
            let scene = crate::world::scene::Scene { dynamic: None, ..self.scene() };
            if end.magnitude() <= f64::from(LIMIT) && is_clear(&scene, index as usize, record, delta) {
                self.dynamic.store.records[index as usize].position = end.rounded();
            } else if self.slide_member(slot(index), delta, &mut velocity) {
                velocity = DVec2::ZERO;
            }
        }
        let still_speed = STILL_SPEED * self.rules.pixel;
        let record = &mut self.dynamic.store.records[index as usize];
        record.velocity = velocity.clamp_length_max(record.max_speed.into()).rounded();
        record.set_support(support.precise());
        // With nothing to slow it, a body that moves at all would go on moving.
        let limit = if kick == Vec2::ZERO && record.drag == 0.0 { 0.0 } else { still_speed };
        let still = velocity.magnitude() <= limit
            && (record.position - start).precise().magnitude() <= still_speed * dt;
        record.still_time = if still { record.still_time + dt as f32 } else { 0.0 };
    }

    /// Returns whether the body ran out of the world's range.
    #[inline(never)]
    fn slide_member(&mut self, slot: Slot, delta: DVec2, velocity: &mut DVec2) -> bool {
        self.sweep_quietly(slot, IMMOVABLE, |trip| {
            trip.slide(delta);
            if let Some(normal) = trip.last_normal.filter(|&normal| velocity.dot(normal) < 0.0) {
                *velocity = velocity.along_surface(normal);
            }
            trip.out_of_range
        })
    }

    fn report_arrivals(&mut self, heap: &mut Heap) {
        for (contact, speed, wall_event) in heap.arrivals.drain(..) {
            let Contact { a, b, normal, allowance, .. } = heap.contacts[contact as usize];
            let [a, b] = [a, b].map(|member| heap.members[member as usize]);
            match wall_event {
                Some(event) if a.engaged => self.events.push(event),
                None if a.engaged && allowance == 0.0 => {
                    self.report_contact([a.index, b.index], normal.precise(), speed.into())
                }
                _ => {}
            }
        }
    }
}
