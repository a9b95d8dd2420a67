//! Bounces between dynamic bodies, one pair at a time and in the order in which they happen.

use alloc::vec::Vec;

use crate::body::{BodyData, BodySet, Flags, ShapeKind, Slot};
use crate::collision::PartRef;
use crate::dynamics::Scratch;
use crate::dynamics::integrate::{IMMOVABLE, contact_event};
use crate::dynamics::pairs::PairBatch;
use crate::geometry::DVec2;
use crate::geometry::separation::{Separation, separation};
use crate::geometry::sweep::sweep;
use crate::geometry::tolerance::ONE_WAY_FACING;
use crate::util::{BitSet, clamp, for_each_matching, max, parallel, sort, sqrt};
use crate::{LIMIT, World};

/// How many times over, in one step, a bounce can cause another.
const ROUNDS: usize = 8;

#[derive(Clone, Copy)]
pub(crate) struct ToiEvent {
    pub time: f32,
    pub pair: [u32; 2],
}

#[derive(Default)]
pub(crate) struct ToiQueue {
    queue: Vec<ToiEvent>,
    /// Each impact's time, above its place in the queue.
    order: Vec<u64>,
    spare: Vec<u64>,
    deflected: BitSet,
}

pub(crate) fn slot(index: u32) -> Slot {
    Slot::new(BodySet::Dynamic, index as usize)
}

impl World {
    pub(crate) fn resolve_impacts(&mut self, scratch: &mut Scratch, dt: f64) {
        let mut groups = core::mem::take(&mut scratch.neighbours.groups);
        let mut impacts = core::mem::take(&mut scratch.impacts);
        groups.iter().flat_map(|group| &group.overlapping).for_each(|&pair| self.untangle(pair));
        for round in 1..=ROUNDS {
            groups.iter_mut().for_each(|group| impacts.queue.append(&mut group.impacts));
            self.play_round(&mut impacts, scratch, dt);
            if impacts.deflected.is_empty() || round == ROUNDS {
                break;
            }
            let (deflected, elapsed) = (&impacts.deflected, &scratch.elapsed);
            parallel::for_each(&mut groups, |_, PairBatch { bouncing, impacts, .. }| {
                let is_changed = |place: usize| {
                    deflected.contains(bouncing[place][0] as usize)
                        | deflected.contains(bouncing[place][1] as usize)
                };
                for_each_matching(bouncing.len(), is_changed, |place| {
                    impacts.extend(self.next_impact(bouncing[place], elapsed, dt))
                });
            });
        }
        (scratch.neighbours.groups, scratch.impacts) = (groups, impacts);
    }

    fn play_round(&mut self, impacts: &mut ToiQueue, scratch: &mut Scratch, dt: f64) {
        let ToiQueue { queue, order, spare, deflected } = impacts;
        order
            .extend((0..).zip(&*queue).map(|(place, impact)| u64::from(impact.time.to_bits()) << 32 | place));
        sort::numbers(order, spare);
        deflected.clear();
        for keys in order.chunks(16) {
            let impacts = keys.iter().map(|&key| queue[key as u32 as usize]);
            // In order of time, each body is a cache miss. Reading ahead has many in flight at once.
            let read = |index: u32| {
                let data = &self.dynamic.store.records[index as usize];
                data.position.x + data.velocity.x + data.still_time + scratch.elapsed[index as usize]
            };
            core::hint::black_box(
                impacts.clone().map(|ToiEvent { pair, .. }| read(pair[0]) + read(pair[1])).sum::<f32>(),
            );
            for impact @ ToiEvent { pair, .. } in impacts {
                // An earlier impact in this round may have changed the outlook.
                let changed = pair.iter().any(|&index| deflected.contains(index as usize));
                let impact =
                    if changed { self.next_impact(pair, &scratch.elapsed, dt) } else { Some(impact) };
                if impact.is_some_and(|impact| self.collide(pair, impact.time.into(), false, scratch, dt)) {
                    pair.iter().for_each(|&index| deflected.insert(index as usize));
                }
            }
        }
        queue.clear();
        order.clear();
    }

    fn next_impact(&self, pair: [u32; 2], elapsed: &[f32], dt: f64) -> Option<ToiEvent> {
        self.time_of_impact(pair, elapsed, dt).map(|time| ToiEvent { time: time as f32, pair })
    }

    #[inline(never)]
    pub(crate) fn time_of_impact(&self, pair: [u32; 2], elapsed: &[f32], dt: f64) -> Option<f64> {
        self.predict(pair, elapsed, dt).0
    }

    /// When in this step two bodies meet if they go on as they are, and whether they overlap now.
    #[inline(always)]
    pub(crate) fn predict(&self, pair: [u32; 2], elapsed: &[f32], dt: f64) -> (Option<f64>, bool) {
        let [a, b] = self.data_of(pair);
        let (used_a, used_b) = (f64::from(elapsed[pair[0] as usize]), f64::from(elapsed[pair[1] as usize]));
        let now = max(used_a, used_b);
        let (at_a, at_b) = (
            a.position.precise() + a.velocity.precise() * (now - used_a),
            b.position.precise() + b.velocity.precise() * (now - used_b),
        );
        let time_left = max(dt - now, 0.0);
        let travel = (a.velocity.precise() - b.velocity.precise()
            + self.pull_between(a, b) * (0.5 * time_left))
            * time_left;
        let slop = self.config.slop(&a.bounds());
        let (share, overlap) = match (a.shape_kind, b.shape_kind) {
            // Balls have no seams to guard against, and are most of what bounces.
            (ShapeKind::Ball, ShapeKind::Ball) => {
                let (offset, radius) = (at_a - at_b, f64::from(a.half.x) + f64::from(b.half.x));
                let (closing, excess) = (-offset.dot(travel), offset.length_squared() - radius * radius);
                let discriminant = closing * closing - travel.length_squared() * excess;
                let share = max(excess, 0.0) / (closing + sqrt(max(discriminant, 0.0)));
                (
                    ((closing > 0.0) & (discriminant > 0.0) & (share <= 1.0)).then_some(share),
                    excess < -2.0 * radius * slop,
                )
            }
            _ => self.predict_shapes(pair, [at_a, at_b], travel, slop),
        };
        (share.map(|share| now + share * time_left), overlap)
    }

    #[inline(never)]
    fn predict_shapes(
        &self,
        pair: [u32; 2],
        at: [DVec2; 2],
        travel: DVec2,
        slop: f64,
    ) -> (Option<f64>, bool) {
        let (first, second) = (self.shape_of(slot(pair[0]), at[0]), self.shape_of(slot(pair[1]), at[1]));
        (
            sweep(&first, travel, &second, slop).map(|hit| hit.fraction),
            separation(&first, &second).distance < -slop,
        )
    }

    /// The acceleration of `a` relative to `b`, less what their supports take up.
    #[inline(always)]
    fn pull_between(&self, a: &BodyData, b: &BodyData) -> DVec2 {
        let free = |data: &BodyData| match data.acceleration(&self.config) {
            pull if data.support == [0; 2] => pull,
            pull => pull.along_surface(data.support_normal()),
        };
        free(a) - free(b)
    }

    pub(crate) fn separation_of(&self, pair: [u32; 2]) -> Separation {
        separation(&self.shape_now(pair[0]), &self.shape_now(pair[1]))
    }

    /// Whether one of two bodies is one-way and the other is not on top of it.
    pub(crate) fn passes_through(&self, a: &BodyData, b: &BodyData, apart: &Separation) -> bool {
        let lets_by = |data: &BodyData, normal: DVec2| {
            data.flags.has(Flags::ONE_WAY)
                && (normal.dot(self.config.upward()) < ONE_WAY_FACING
                    || apart.distance < -self.config.contact_margin(&data.bounds()))
        };
        lets_by(b, apart.normal) || lets_by(a, -apart.normal)
    }

    /// Flies two bodies to `time` and, if no wall has turned either aside, bounces them. Those of
    /// a bullet's `shot` are too fast to be left to the solver, however little they bounce.
    pub(crate) fn collide(
        &mut self,
        pair: [u32; 2],
        time: f64,
        shot: bool,
        scratch: &mut Scratch,
        dt: f64,
    ) -> bool {
        let [a, b] = self.data_of(pair);
        let restitution = f64::from(max(a.restitution, b.restitution));
        // A bounce that gravity would undo at once is a rest, and is left to the solver.
        let pull = max(a.acceleration(&self.config).max_norm(), b.acceleration(&self.config).max_norm());
        if pull > 0.0 && !shot {
            let closing = (b.velocity.precise() - a.velocity.precise()).dot(self.separation_of(pair).normal);
            if restitution * closing <= 2.0 * pull * dt {
                return false;
            }
        }
        pair.iter().for_each(|&index| self.advance_to(index as usize, time, scratch));

        let [a, b] = self.data_of(pair);
        let apart @ Separation { normal, .. } = self.separation_of(pair);
        let relative = a.velocity.precise() - b.velocity.precise();
        let closing = -relative.dot(normal);
        let slack =
            self.config.contact_margin(&a.bounds()) + (pull + f64::from(a.drag + b.drag) * closing) * dt * dt;
        if closing <= 1e-7 * relative.max_norm()
            || apart.distance > slack
            || self.passes_through(a, b, &apart)
        {
            return false;
        }
        // A body that is struck against its floor can give way only along it.
        let response = |data: &BodyData, push: DVec2| match data.support_normal() {
            floor if push.dot(floor) < -0.01 => push.along_surface(floor) / f64::from(data.mass),
            _ => push / f64::from(data.mass),
        };
        let (mut change_a, mut change_b) = (response(a, normal), response(b, -normal));
        let mobility = (change_a - change_b).dot(normal);
        if mobility <= 0.0 {
            return false;
        }
        let impulse = (1.0 + restitution) * closing / mobility;
        (change_a, change_b) = (change_a * impulse, change_b * impulse);
        let grip = f64::from(a.friction) * f64::from(b.friction) * impulse;
        if grip > 0.0 {
            let (per_a, per_b) = (1.0 / f64::from(a.mass), 1.0 / f64::from(b.mass));
            let slip = (relative + change_a - change_b).dot(normal.perp());
            let rub = normal.perp() * clamp(-slip / (per_a + per_b), -grip, grip);
            (change_a, change_b) = (change_a + rub * per_a, change_b - rub * per_b);
        }
        self.report_contact(pair, normal, closing);
        for (index, change) in pair.into_iter().zip([change_a, change_b]) {
            let data = &mut self.dynamic.store.records[index as usize];
            data.velocity = (data.velocity.precise() + change).clamp_length_max(LIMIT.into()).rounded();
        }
        true
    }

    pub(crate) fn report_contact(&mut self, pair: [u32; 2], normal: DVec2, speed: f64) {
        let [a, b] = pair.map(slot);
        let shape = |slot: Slot| self.shape_of(slot, self.data(slot).position.precise());
        let other =
            PartRef { shape: shape(b), data: self.data(b), tile: None, slot: b, cell: [0; 2], index: 0 };
        let point = shape(a).contact_point(&other.shape, normal);
        let event = contact_event((self.id(a), self.data(a)), &other, point, normal, speed, &self.config);
        self.events.push(event);
    }

    /// Moves two overlapping bodies apart without changing their speed.
    fn untangle(&mut self, pair: [u32; 2]) {
        let apart = self.separation_of(pair);
        let [a, b] = self.data_of(pair);
        if apart.distance >= 0.0 || self.passes_through(a, b, &apart) {
            return;
        }
        let share = f64::from(b.mass) / (f64::from(a.mass) + f64::from(b.mass));
        // Whatever a wall keeps the first from doing falls to the second.
        let mut left = -apart.distance;
        for (index, direction, share) in [(pair[0], apart.normal, share), (pair[1], -apart.normal, 1.0)] {
            left -= self.sweep_body(slot(index), IMMOVABLE, Slot::NONE, |solver| {
                solver.slide(direction * (left * share));
                (solver.at - solver.start.precise()).dot(direction)
            });
        }
    }
}
