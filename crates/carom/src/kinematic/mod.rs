//! Kinematic bodies (moving platforms): they carry, they push, and when nothing else will do they crush.

mod crush;
mod momentum;
mod paths;
mod riding;
mod turning;
mod velocity_transfer;

use alloc::vec::Vec;

use self::crush::Crushes;
use self::momentum::{Momentum, throw_riders};
pub(crate) use self::paths::steer_along_paths;
use self::riding::Rides;
use self::velocity_transfer::transfer_velocity;
use crate::Vec2;
use crate::body::{BodySet, Flags, Partitions, Slot};
use crate::context::StepContext;
use crate::geometry::DVec2;
use crate::movement::{Pushes, commit_position, share_in_range};
use crate::util::clone_reusing_memory;

#[derive(Default)]
pub(crate) struct Kinematics {
    pub crushes: Crushes,
    pub pushes: Pushes,
    momentum: Momentum,
    rides: Rides,
    velocity_offsets: Vec<(u32, Vec2)>,
    /// The bodies that a turning mover could meet, in order, and where each began.
    within_reach: Vec<(Slot, Vec2)>,
}

clone_reusing_memory!(Kinematics { crushes } except { pushes, momentum, rides, velocity_offsets, within_reach });

impl Kinematics {
    /// Moves each mover in turn. Returns the dynamic bodies that they pushed, each with the part of its
    /// velocity that the push has already spent.
    pub fn step(&mut self, ctx: &mut StepContext) -> &[(u32, Vec2)] {
        self.velocity_offsets.clear();
        self.pushes.climbers.clear();
        let mut next = 0;
        while let Some(index) = ctx.bodies.driven.active.next_from(next) {
            let mover = Slot::new(BodySet::Driven, index);
            self.move_mover(ctx, mover);
            if ctx.bodies.data(mover).angular_velocity() != 0.0 {
                self.turn_mover(ctx, mover);
            }
            next = index + 1;
        }
        self.crushes.update(ctx);
        self.momentum.catch_falling(ctx);
        self.rides.board(ctx);
        &self.velocity_offsets
    }

    /// After the dynamic bodies have moved, sees to those that rode and to what rides on them.
    pub fn finish_step(&mut self, ctx: &mut StepContext) {
        self.momentum.settle(ctx);
        self.rides.follow(ctx, &mut self.pushes);
    }

    fn move_mover(&mut self, ctx: &mut StepContext, mover: Slot) {
        throw_riders(ctx, &mut self.pushes, mover);
        let data = ctx.bodies.data(mover);
        let (from, wanted) = (data.position.precise(), data.velocity.precise() * ctx.dt);
        let (allowed, is_raft) = (share_in_range(from, wanted), data.is_raft());
        let target = (from + wanted * allowed).rounded();
        // Riders follow the move as it is stored, so that rounding never parts them from it.
        let delta = target.precise() - from;
        if delta != DVec2::ZERO {
            self.momentum.note_carrier(ctx, mover, data.velocity);
            self.pushes.list_moved_by(ctx, mover, delta, Partitions::MOVABLE);
            self.pushes.move_listed(ctx, delta, mover);
            let path: &[_] = if ctx.bodies.has(Partitions::SENSORS) { &[from, from + delta] } else { &[] };
            commit_position(ctx, mover, target, path);
            for push in &self.pushes.overtaken {
                self.crushes.finish_push(ctx, push, delta);
            }
            for push in self.pushes.list.iter().filter(|_| !is_raft) {
                if push.by == mover {
                    self.crushes.finish_push(ctx, push, delta);
                }
                self.crushes.free_or_crush(ctx, push.slot);
                if push.carried {
                    self.momentum.note_rider(ctx, push, mover, delta);
                } else if push.slot.set() == BodySet::Dynamic {
                    self.velocity_offsets.extend(transfer_velocity(
                        ctx,
                        Some(&mut self.momentum),
                        push,
                        mover,
                    ));
                }
            }
            self.pushes.clear();
        }
        if allowed < 1.0 {
            ctx.bodies.data_mut(mover).velocity = Vec2::ZERO;
            ctx.bodies.mark_dirty(mover, Flags::OUT_OF_RANGE);
        }
    }
}
