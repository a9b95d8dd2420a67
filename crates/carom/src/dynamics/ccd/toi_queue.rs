//! The queue of time-of-impact events, in the order in which they happen.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Reverse;

use super::time_of_impact::Impact;
use crate::dynamics::progress::SPARE;
use crate::util::sort;

/// Two bodies meet or, if both are the same, one body's leg ends at a wall.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct ToiEvent {
    /// The bits of an `f32` that is not negative, which sort as it does.
    time: u32,
    pub pair: [u32; 2],
    /// What each had spent when this was predicted. If either has spent more, it no longer holds.
    pub spent: [u8; 2],
    pub bounces: bool,
}

impl ToiEvent {
    #[inline]
    pub fn new(Impact { time, bounces }: Impact, pair: [u32; 2], spent: [u8; 2]) -> Self {
        Self { time: time.to_bits(), pair, spent, bounces }
    }

    #[inline]
    pub fn time(&self) -> f32 {
        f32::from_bits(self.time)
    }
}

/// Most events are known at the start, and are sorted at once. Those that they cause go in a heap.
#[derive(Default)]
pub(crate) struct ToiQueue {
    pub foreseen: Vec<ToiEvent>,
    /// Each one's time, above its place among them.
    order: Vec<u64>,
    spare: Vec<u64>,
    taken: usize,
    caused: BinaryHeap<Reverse<ToiEvent>>,
}

impl ToiQueue {
    pub fn sort_foreseen(&mut self) {
        self.order.clear();
        self.order
            .extend((0..).zip(&self.foreseen).map(|(place, event)| u64::from(event.time) << 32 | place));
        sort::keyed_places(&mut self.order, &mut self.spare);
        self.taken = 0;
        self.caused.reserve(SPARE);
    }

    pub fn push(&mut self, event: ToiEvent) {
        self.caused.push(Reverse(event));
    }

    /// It will `read` what the next few need of each body.
    #[inline]
    pub fn pop(&mut self, read: impl Fn(u32) -> u32) -> Option<ToiEvent> {
        const AHEAD: usize = 16;
        let event = |key: &u64| self.foreseen[*key as u32 as usize];
        let next = self.order.get(self.taken).map(event);
        if next.is_none_or(|next| self.caused.peek().is_some_and(|caused| caused.0 < next)) {
            return self.caused.pop().map(|caused| caused.0);
        }
        // In order of time, each body is a cache miss.
        if self.taken.is_multiple_of(AHEAD) {
            let bodies = self.order[self.taken..].iter().take(AHEAD).flat_map(|key| event(key).pair);
            core::hint::black_box(bodies.fold(0, |all, body| all ^ read(body)));
        }
        self.taken += 1;
        next
    }
}
