//! Gathering a heap's members, and their contacts with each other and with walls.

use core::ops::Range;

use wide::{CmpEq, CmpGe, CmpGt, f32x4};

use super::cache::Pressures;
use crate::body::{Flags, Form};
use crate::dynamics::ccd::time_of_impact::slot;
use crate::dynamics::integrate::{IMMOVABLE, contact_event, is_clear_within, is_gentle};
use crate::dynamics::pairs::Group;
use crate::dynamics::solver::contact_batch::{Bundle, LANES, Vectors};
use crate::dynamics::solver::{Heap, Member};
use crate::dynamics::trajectory::Arc;
use crate::geometry::sweep::sweep;
use crate::geometry::tolerance::{CLINGING_GAP, CONTACT_MARGIN};
use crate::geometry::{DVec2, dvec2};
use crate::util::{max, min};
use crate::{Vec2, World};

/// Pairs come in order of place, so neighbours in the list share bodies. Dealing them out from this
/// many parts of it at once fills bundles, and lets the processor overlap one bundle with the next.
const STREAMS: usize = 16;

/// What finding a member's contacts needs of it, packed small.
#[derive(Clone, Default)]
pub(crate) struct Figure {
    position: Vec2,
    /// A box or ball, as a box of this half-size grown by `radius`.
    core: Vec2,
    radius: f32,
    inverse_mass: f32,
    friction: f32,
    /// Its entries among the last step's pressures.
    remembered: Range<u32>,
    /// One more than the last bundle that it is in.
    last_bundle: u32,
    /// Whether `core` and `radius` are not all there is to its shape.
    special: bool,
}

impl Heap {
    /// Gives a contact a lane, and returns its number.
    #[inline(always)]
    fn seat(&mut self, [a, b]: [usize; 2], name: u32) -> usize {
        let open = self.bundles.len() as u32;
        let clashes =
            (self.figures[a].last_bundle == open) | ((self.figures[b].last_bundle == open) & (b != 0));
        if (self.lanes_used == LANES) | clashes {
            self.bundles.push(Bundle::default());
            self.lanes_used = 0;
        }
        let (count, lane) = (self.bundles.len(), self.lanes_used % LANES);
        self.lanes_used += 1;
        (self.figures[a].last_bundle, self.figures[b].last_bundle) = (count as u32, count as u32);
        let bundle = &mut self.bundles[count - 1];
        (bundle.a[lane], bundle.b[lane], bundle.name[lane]) = (a as u32, b as u32, name);
        (count - 1) * LANES + lane
    }
}

/// Starts four contacts from the impulses that they had in the last step.
#[inline(always)]
fn recall(bundle: &mut Bundle, figures: &[Figure], pressures: &Pressures, dt: f32) {
    let forces = Vectors::from_fn(
        #[inline(always)]
        |lane| pressures.find(&figures[bundle.a[lane] as usize].remembered, bundle.name[lane]).into(),
    );
    (bundle.push, bundle.rub) = ((forces.x * dt).to_array(), (forces.y * dt).to_array());
}

/// Measures four pairs of boxes or balls by one formula, each being a box with rounded corners.
/// Returns the lanes whose pair is two boxes corner to corner, and those that need a closer look.
#[inline(always)]
fn measure(bundle: &mut Bundle, figures: &[Figure], velocities: &[Vec2], margin: f32, dt: f32) -> (u32, u32) {
    let four = |members: &[u32; LANES]| {
        let at = |lane: usize| &figures[members[lane] as usize];
        [at(0), at(1), at(2), at(3)]
    };
    let (a, b) = (four(&bundle.a), four(&bundle.b));
    let lanes = |at: &dyn Fn(usize) -> f32| f32x4::from([at(0), at(1), at(2), at(3)]);
    let (zero, one, margin) = (f32x4::ZERO, f32x4::ONE, f32x4::splat(margin));
    let offset = Vectors::from_fn(|lane| a[lane].position - b[lane].position);
    let core = Vectors::from_fn(|lane| a[lane].core + b[lane].core);
    let radius = lanes(&|lane| a[lane].radius + b[lane].radius);

    let (gap_x, gap_y) = (offset.x.abs() - core.x, offset.y.abs() - core.y);
    let (out_x, out_y) = (gap_x.fast_max(zero), gap_y.fast_max(zero));
    let length = (out_x * out_x + out_y * out_y).sqrt();
    let (outside, across) = (length.cmp_gt(f32x4::splat(1e-12)), gap_x.cmp_gt(gap_y));
    let signed = |value: f32x4, offset: f32x4| offset.cmp_gt(zero).blend(value, -value) + zero;
    let normal_x = signed(outside.blend(out_x / length, one & across), offset.x);
    let normal_y = signed(outside.blend(out_y / length, one & !across), offset.y);
    let gap = length + gap_x.fast_max(gap_y).fast_min(zero) - radius;
    (bundle.normal_x, bundle.normal_y, bundle.gap) =
        (normal_x.to_array(), normal_y.to_array(), gap.to_array());
    bundle.inverse_mass_a = lanes(&|lane| a[lane].inverse_mass).to_array();
    bundle.inverse_mass_b = lanes(&|lane| b[lane].inverse_mass).to_array();
    bundle.friction = lanes(&|lane| a[lane].friction * b[lane].friction).to_array();

    let relative =
        Vectors::from_fn(|lane| velocities[bundle.b[lane] as usize] - velocities[bundle.a[lane] as usize]);
    let closing = (relative.x * normal_x + relative.y * normal_y) * f32x4::splat(dt);
    let arriving = !bundle.pressed() & closing.cmp_gt(zero) & (closing + margin).cmp_ge(gap);
    let special =
        (0..LANES).fold(0, |lanes, lane| lanes | u32::from(a[lane].special | b[lane].special) << lane);
    let cornered = radius.cmp_eq(zero) & gap_x.fast_min(gap_y).cmp_ge(-margin);
    (cornered.move_mask().cast_unsigned() & !special, arriving.move_mask().cast_unsigned() | special)
}

impl World {
    #[inline(never)]
    pub(crate) fn gather_heap(&self, heap: &mut Heap, groups: &[Group], dt: f64) {
        let mut pairs = core::mem::take(&mut heap.pairs);
        pairs.clear();
        groups.iter().for_each(|group| pairs.extend_from_slice(&group.pressing));
        if !pairs.is_empty() {
            self.enlist(heap, &pairs, dt);
            let stream = pairs.len().div_ceil(STREAMS);
            for first in 0..stream {
                for pair in (first..pairs.len()).step_by(stream) {
                    let [a, b] = pairs[pair];
                    let members = [heap.member_of[a as usize] as usize, heap.member_of[b as usize] as usize];
                    heap.seat(members, b);
                }
            }
            self.measure_pairs(heap, dt);
            (1..heap.members.len()).for_each(|member| self.look_for_walls(heap, member, dt));
            let clinging = (CLINGING_GAP * self.rules.pixel) as f32;
            let down = self.rules.gravity.normalize_or_zero();
            heap.bundles.iter_mut().for_each(|bundle| bundle.prepare(dt as f32, clinging, down));
        }
        heap.pairs = pairs;
    }

    #[inline(never)]
    fn enlist(&self, heap: &mut Heap, pairs: &[[u32; 2]], dt: f64) {
        pairs.as_flattened().iter().for_each(|&index| heap.member_of[index as usize] = 1);
        heap.members.push(Member { grounded: true, ..Member::default() });
        heap.figures.push(Figure::default());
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
                kick: (record.acceleration(&self.rules) * gains.y).rounded(),
                kept: gains.x as f32,
                ..Member::default()
            });
            heap.figures.push(Figure {
                position: record.position,
                core: if round { Vec2::ZERO } else { record.half },
                radius: if round { record.half.x } else { 0.0 },
                inverse_mass: 1.0 / record.mass,
                friction: record.friction,
                special: record.form == Form::Detailed || record.flags.has(Flags::ONE_WAY),
                ..Figure::default()
            });
            heap.velocities.push(record.velocity);
        }
        for (body, run) in self.dynamics.pressures.runs() {
            let member = heap.member_of.get(body as usize).copied().unwrap_or(0);
            heap.figures[member as usize].remembered = run;
        }
        heap.figures[0].remembered = 0..0;
    }

    fn measure_pairs(&self, heap: &mut Heap, dt: f64) {
        let margin = (CONTACT_MARGIN * self.rules.pixel) as f32;
        for index in 0..heap.bundles.len() {
            recall(&mut heap.bundles[index], &heap.figures, &self.dynamics.pressures, dt as f32);
            let (cornered, doubtful) =
                measure(&mut heap.bundles[index], &heap.figures, &heap.velocities, margin, dt as f32);
            let mut lanes = cornered | doubtful;
            while lanes != 0 {
                let lane = lanes.trailing_zeros() as usize % LANES;
                lanes &= lanes - 1;
                // A contact is an endless plane, which would trip a body that was only passing by.
                if cornered >> lane & 1 == 1 || !self.confirm(heap, index * LANES + lane, dt) {
                    heap.bundles[index].cancel(lane);
                }
            }
        }
    }

    /// Measures a pair that has special shapes, and notes one that is arriving. Returns whether the
    /// two can touch at all.
    #[inline(never)]
    fn confirm(&self, heap: &mut Heap, contact: usize, dt: f64) -> bool {
        let (bundle, lane) = (&mut heap.bundles[contact / LANES], contact % LANES);
        let (a, b) = (bundle.a[lane] as usize, bundle.b[lane] as usize);
        let pair = [heap.members[a].index, heap.members[b].index];
        if heap.figures[a].special || heap.figures[b].special {
            let (apart, [first, second]) = (self.separation_of(pair), self.records_of(pair));
            if self.passes_through(first, second, &apart) {
                return false;
            }
            let normal = apart.normal.rounded();
            (bundle.gap[lane], bundle.normal_x[lane], bundle.normal_y[lane]) =
                (apart.distance as f32, normal.x, normal.y);
        }
        let relative = (heap.velocities[a] - heap.velocities[b]).precise();
        let (closing, gap) = (-relative.dot(bundle.normal(lane).precise()), f64::from(bundle.gap[lane]));
        let margin = CONTACT_MARGIN * self.rules.pixel;
        if bundle.push[lane] > 0.0 || closing <= 0.0 || closing * dt + margin < gap {
            return true;
        }
        if gap > margin && closing * dt > gap {
            let (first, second) = (self.shape_now(pair[0]), self.shape_now(pair[1]));
            if sweep(&first, relative * dt, &second, self.rules.slop(&first.bounds())).is_none() {
                return false;
            }
        }
        if !is_gentle(closing, 2.0 * heap.members[a].kick.precise().magnitude() / dt, dt, &self.rules) {
            heap.arrivals.push((contact, closing as f32, None));
        }
        true
    }

    #[inline(always)]
    fn look_for_walls(&self, heap: &mut Heap, member: usize, dt: f64) {
        let Member { index, kick, position, .. } = heap.members[member];
        let record = &self.dynamic.store.records[index as usize];
        let margin = 4.0 * CONTACT_MARGIN * self.rules.pixel
            + 1e-6 * f64::from(position.x.abs() + position.y.abs() + record.half.x + record.half.y);
        let speed = (record.velocity.abs() + kick.abs()).precise().magnitude();
        let reach = min(speed * dt, 4.0 * f64::from(self.rules.length_unit)) + margin;
        if is_clear_within(&self.scene_without_dynamics(), index as usize, record, reach) {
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
            let number = heap.seat([member, 0], u32::MAX - turn as u32);
            let (bundle, lane) = (&mut heap.bundles[number / LANES], number % LANES);
            [bundle.push[lane], bundle.rub[lane]] = self
                .dynamics
                .pressures
                .find(&heap.figures[member].remembered, bundle.name[lane])
                .map(|force| force * dt as f32);
            (bundle.normal_x[lane], bundle.normal_y[lane]) = (normal.rounded().x, normal.rounded().y);
            (bundle.gap[lane], bundle.inverse_mass_a[lane]) = (gap as f32, 1.0 / record.mass);
            bundle.friction[lane] = record.friction * piece.friction();
            bundle.belt[lane] = piece.belt_velocity(normal, &self.rules).dot(normal.perp()) as f32;
            let known = bundle.push[lane] > 0.0;
            if (bounces || (arrives && !known)) && !is_gentle(closing, pull, dt, &self.rules) {
                let point = probe.shape_at(at).contact_point(&piece.shape, normal);
                let event =
                    contact_event((self.id(slot(index)), record), piece, point, normal, closing, &self.rules);
                heap.arrivals.push((number, closing as f32, Some(event)));
            }
        }
    }
}
