//! Bodies that press on each other: stacks, piles and crowds.
//!
//! The step is a leapfrog with a solve in each half. The first finds velocities that bring bodies
//! into contact but no farther, and moves them; the second stops those that now touch.

pub(super) mod contact_batch;

use alloc::vec::Vec;

use self::contact_batch::{
    Bundle, LANES, Prop, prop_displacements, prop_velocities, separate, solve_velocities,
};
use super::ccd::time_of_impact::slot;
use super::contact::narrow_phase::Figure;
use super::integrate::{IMMOVABLE, is_clear};
use super::{SOLVED, Scratch};
use crate::body::Slot;
use crate::geometry::DVec2;
use crate::geometry::tolerance::{CLINGING_GAP, CONTACT_MARGIN, SLOP, STILL_SPEED};
use crate::util::{max, sort};
use crate::{Event, LIMIT, Vec2, World};

const FIRST_PASSES: usize = 3;
const SECOND_PASSES: usize = 2;
const SEPARATION_PASSES: usize = 2;
/// A contact holds a body up if its normal has this much against gravity.
const LEAST_PROPPING: f32 = 0.5;

/// A body in a heap.
#[derive(Clone, Copy, Default)]
pub(crate) struct Member {
    pub index: u32,
    pub position: Vec2,
    /// What half a step of gravity and forces adds to its velocity.
    pub kick: Vec2,
    /// What half a step of drag leaves of it.
    pub kept: f32,
    /// How far it is known to be free to move along each axis.
    pub clearance: f32,
    pub support: Vec2,
    /// Whether any other body really does press on it. If not, it flies alone after all.
    pub engaged: bool,
    pub grounded: bool,
}

#[derive(Default)]
pub(crate) struct Heap {
    /// Each slot's place among the members, or 0.
    pub member_of: Vec<u32>,
    pub members: Vec<Member>,
    pub figures: Vec<Figure>,
    pub velocities: Vec<Vec2>,
    pub pairs: Vec<[u32; 2]>,
    pub bundles: Vec<Bundle>,
    /// How full the last bundle is.
    pub lanes_used: usize,
    /// Contacts that are new and closing, with their speed, and their event if they are with a wall.
    pub arrivals: Vec<(usize, f32, Option<Event>)>,
    /// Scratch numbers: each bundle's engaged lanes, then where each member's pressures go, then its island.
    pub labels: Vec<u32>,
    displacements: Vec<Vec2>,
    props: Vec<Prop>,
    /// The height of each prop's upper member, above its contact's number.
    prop_order: Vec<u64>,
    spare: Vec<u64>,
}

impl Heap {
    fn reset(&mut self, slots: usize) {
        for member in self.members.drain(..).skip(1) {
            self.member_of[member.index as usize] = 0;
        }
        self.member_of.resize(slots, 0);
        self.figures.clear();
        self.velocities.clear();
        self.bundles.clear();
        self.lanes_used = LANES;
    }

    fn solve(&mut self, passes: usize, tolerance: f32) {
        for (velocity, member) in self.velocities.iter_mut().zip(&self.members) {
            *velocity = *velocity * member.kept + member.kick;
        }
        solve_velocities(&mut self.bundles, &mut self.velocities, passes, tolerance);
        prop_velocities(&self.props, &self.bundles, &mut self.velocities);
    }

    /// Lists the contacts that hold bodies up, from the ground upward.
    #[inline(never)]
    fn find_props(&mut self, up: Vec2, margin: f32) {
        self.props.clear();
        if up == Vec2::ZERO {
            return;
        }
        let prop = |contact: usize| {
            let (bundle, lane) = (&self.bundles[contact / LANES], contact % LANES);
            let (a, b, normal) = (bundle.a[lane] as usize, bundle.b[lane] as usize, bundle.normal(lane));
            let (lower, upper, sign) = if normal.dot(up) > 0.0 { (b, a, 1.0) } else { (a, b, -1.0) };
            Prop { contact, lower, upper, normal: normal * sign }
        };
        self.prop_order.resize(self.bundles.len() * LANES, 0);
        let mut count = 0;
        for contact in 0..self.prop_order.len() {
            let Prop { upper, normal, .. } = prop(contact);
            let height = self.members[upper].position.dot(up).to_bits();
            let ordered = height ^ ((height.cast_signed() >> 31).cast_unsigned() | 1 << 31);
            self.prop_order[count] = u64::from(ordered) << 32 | contact as u64;
            count += usize::from((normal.dot(up) >= LEAST_PROPPING) & (upper != 0));
        }
        sort::numbers(&mut self.prop_order[..count], &mut self.spare);
        for &key in &self.prop_order[..count] {
            let prop @ Prop { contact, lower, upper, .. } = prop(key as u32 as usize);
            if self.members[lower].grounded {
                self.members[upper].grounded |= self.bundles[contact / LANES].gap[contact % LANES] <= margin;
                self.props.push(prop);
            }
        }
    }

    /// Gives each member its most level support. One that was held up is engaged, even if no
    /// impulse has reached it yet.
    fn find_supports(&mut self) {
        for &Prop { contact, lower, upper, normal } in &self.props {
            if self.bundles[contact / LANES].touches(contact % LANES) {
                self.members[lower].engaged = true;
                let member = &mut self.members[upper];
                member.engaged |= lower != 0;
                if normal.dot(member.kick) < member.support.dot(member.kick) {
                    member.support = normal;
                }
            }
        }
    }
}

/// Marks the members of the chosen lanes as pressing on each other.
#[inline(always)]
fn engage(members: &mut [Member], bundle: &Bundle, lanes: u32) {
    for lane in 0..LANES {
        let engaged = (lanes >> lane & 1 == 1) & (bundle.b[lane] != 0);
        members[bundle.a[lane] as usize].engaged |= engaged;
        members[bundle.b[lane] as usize].engaged |= engaged;
    }
}

impl World {
    pub(crate) fn settle_heaps(&mut self, scratch: &mut Scratch, dt: f64) {
        let heap = &mut scratch.heap;
        heap.reset(self.dynamic.store.records.len());
        self.gather_heap(heap, &scratch.neighbours.groups, dt);
        if heap.bundles.is_empty() {
            return self.dynamics.pressures.clear();
        }
        heap.find_props(-self.rules.gravity.normalize_or_zero(), (CONTACT_MARGIN * self.rules.pixel) as f32);
        let tolerance = (0.25 * STILL_SPEED * self.rules.pixel) as f32;
        heap.solve(FIRST_PASSES, tolerance);
        self.plan_displacements(heap, &scratch.elapsed, dt);
        heap.solve(SECOND_PASSES, tolerance);
        for (bundle, earlier) in heap.bundles.iter().zip(&heap.labels) {
            engage(&mut heap.members, bundle, earlier | bundle.pressed().move_mask().cast_unsigned());
        }
        heap.find_supports();

        let bodies = heap.members.iter().map(|member| member.index);
        self.dynamics.pressures.remember(&heap.bundles, bodies, &mut heap.labels, dt as f32);
        for member in 1..heap.members.len() {
            if heap.members[member].engaged {
                self.move_member(heap, member, dt);
                scratch.elapsed[heap.members[member].index as usize] = SOLVED;
            }
        }
        self.report_arrivals(heap);
    }

    /// Turns velocities into moves that end in no overlap, and readies the second solve.
    fn plan_displacements(&self, heap: &mut Heap, elapsed: &[f32], dt: f64) {
        let (slop, clinging) = ((SLOP * self.rules.pixel) as f32, (CLINGING_GAP * self.rules.pixel) as f32);
        heap.displacements.clear();
        heap.displacements.push(Vec2::ZERO);
        for (member, velocity) in heap.members.iter().zip(&mut heap.velocities).skip(1) {
            *velocity =
                velocity.clamp_length_max(self.dynamic.store.records[member.index as usize].max_speed);
            heap.displacements.push(*velocity * max(dt as f32 - elapsed[member.index as usize], 0.0));
        }
        separate(&mut heap.bundles, &mut heap.displacements, SEPARATION_PASSES, 0.25 * slop, clinging);
        prop_displacements(&heap.props, &heap.bundles, &mut heap.displacements);
        heap.labels.clear();
        for bundle in &mut heap.bundles {
            let pressing = bundle.close(&heap.displacements, slop, clinging);
            // Bodies that only now come to touch are stopped by the second solve.
            let touching = (0..LANES).fold(0, |lanes, lane| {
                lanes | u32::from(bundle.touches(lane) & (bundle.gap[lane] > slop)) << lane
            });
            heap.labels.push(pressing | touching);
        }
    }

    #[inline(always)]
    fn move_member(&mut self, heap: &Heap, member: usize, dt: f64) {
        let Member { index, kick, support, clearance, position: start, .. } = heap.members[member];
        let record = &self.dynamic.store.records[index as usize];
        let (delta, mut velocity) = (heap.displacements[member], heap.velocities[member]);
        let (magnitude, mut end) = (|v: Vec2| max(v.x.abs(), v.y.abs()), start);
        // With nothing to slow it, a body that moves at all would go on moving.
        let coasts = kick == Vec2::ZERO && record.drag == 0.0;
        // Otherwise, what is left of a solve's rounding must not make a stack tremble.
        if coasts || f64::from(magnitude(delta)) > 0.02 * self.rules.slop(&record.bounds()) {
            end = start + delta + Vec2::ZERO;
            let free = magnitude(delta) < clearance
                || is_clear(&self.scene_without_dynamics(), index as usize, record, delta.precise());
            if !free || magnitude(end) > LIMIT {
                velocity = self.slide_member(slot(index), delta.precise(), velocity.precise()).rounded();
                end = self.dynamic.store.records[index as usize].position;
            }
        }
        let still_speed = (STILL_SPEED * self.rules.pixel) as f32;
        let record = &mut self.dynamic.store.records[index as usize];
        (record.position, record.velocity) = (end, velocity.clamp_length_max(record.max_speed));
        record.set_support(support.precise());
        let slow = magnitude(velocity) <= if coasts { 0.0 } else { still_speed };
        let still = slow & (magnitude(end - start) <= still_speed * dt as f32);
        record.still_time = if still { record.still_time + dt as f32 } else { 0.0 };
    }

    /// Returns the velocity that is left.
    #[inline(never)]
    fn slide_member(&mut self, slot: Slot, delta: DVec2, velocity: DVec2) -> DVec2 {
        self.sweep_quietly(slot, IMMOVABLE, |trip| {
            trip.slide(delta);
            match trip.last_normal {
                _ if trip.out_of_range => DVec2::ZERO,
                Some(normal) if velocity.dot(normal) < 0.0 => velocity.along_surface(normal),
                _ => velocity,
            }
        })
    }

    fn report_arrivals(&mut self, heap: &mut Heap) {
        for (contact, speed, wall_event) in heap.arrivals.drain(..) {
            let (bundle, lane) = (&heap.bundles[contact / LANES], contact % LANES);
            let (a, b) = (&heap.members[bundle.a[lane] as usize], &heap.members[bundle.b[lane] as usize]);
            match wall_event {
                Some(event) if a.engaged => self.events.push(event),
                None if a.engaged && bundle.touches(lane) => {
                    self.report_contact([a.index, b.index], bundle.normal(lane).precise(), speed.into());
                }
                _ => {}
            }
        }
    }
}
