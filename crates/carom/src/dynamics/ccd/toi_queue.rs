//! The queue of time-of-impact events: bounces between dynamic bodies, in the order in which they happen.

use alloc::vec::Vec;

use super::bounce::{collide, push_apart};
use super::time_of_impact::{ToiEvent, next_impact};
use crate::context::StepContext;
use crate::dynamics::pairs::PairBatch;
use crate::dynamics::progress::Progress;
use crate::util::{BitSet, for_each_matching, parallel, sort};

/// How many times over, in one step, a bounce can cause another.
const ROUNDS: usize = 8;

#[derive(Default)]
pub(crate) struct ToiQueue {
    queue: Vec<ToiEvent>,
    /// Each impact's time, above its place in the queue.
    order: Vec<u64>,
    spare: Vec<u64>,
    deflected: BitSet,
}

impl ToiQueue {
    pub fn resolve(&mut self, ctx: &mut StepContext, batches: &mut [PairBatch], progress: &mut Progress) {
        batches.iter().flat_map(|batch| &batch.overlapping).for_each(|&pair| push_apart(ctx, pair));
        for round in 1..=ROUNDS {
            batches.iter_mut().for_each(|batch| self.queue.append(&mut batch.impacts));
            self.play_round(ctx, progress);
            if self.deflected.is_empty() || round == ROUNDS {
                break;
            }
            let (deflected, elapsed) = (&self.deflected, &progress.elapsed);
            parallel::for_each(batches, |_, PairBatch { bouncing, impacts, .. }| {
                let is_changed = |place: usize| {
                    deflected.contains(bouncing[place][0] as usize)
                        | deflected.contains(bouncing[place][1] as usize)
                };
                for_each_matching(bouncing.len(), is_changed, |place| {
                    impacts.extend(next_impact(ctx, bouncing[place], elapsed))
                });
            });
        }
    }

    fn play_round(&mut self, ctx: &mut StepContext, progress: &mut Progress) {
        let Self { queue, order, spare, deflected } = self;
        order
            .extend((0..).zip(&*queue).map(|(place, impact)| u64::from(impact.time.to_bits()) << 32 | place));
        sort::numbers(order, spare);
        deflected.clear();
        for keys in order.chunks(16) {
            let impacts = keys.iter().map(|&key| queue[key as u32 as usize]);
            // In order of time, each body is a cache miss. Reading ahead has many in flight at once.
            let read = |index: u32| {
                let data = &ctx.bodies.dynamic[index];
                data.position.x + data.velocity.x + data.still_time + progress.elapsed[index as usize]
            };
            core::hint::black_box(
                impacts.clone().map(|ToiEvent { pair, .. }| read(pair[0]) + read(pair[1])).sum::<f32>(),
            );
            for impact @ ToiEvent { pair, .. } in impacts {
                // An earlier impact in this round may have changed the outlook.
                let changed = pair.iter().any(|&index| deflected.contains(index as usize));
                let impact = if changed { next_impact(ctx, pair, &progress.elapsed) } else { Some(impact) };
                if impact.is_some_and(|impact| collide(ctx, pair, impact.time.into(), false, progress)) {
                    pair.iter().for_each(|&index| deflected.insert(index as usize));
                }
            }
        }
        queue.clear();
        order.clear();
    }
}
