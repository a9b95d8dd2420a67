//! The arithmetic of bodies that press on each other: sequential impulses, without rotation.
//!
//! Member 0 is everything immovable, so that every contact has two members.

use crate::Vec2;
use crate::math::{clamp, max, min};

/// A member's velocity, or later its displacement, and how readily that changes.
#[derive(Clone, Copy, Default)]
pub(super) struct Motion {
    pub value: Vec2,
    pub inverse_mass: f32,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Contact {
    pub a: u32,
    pub b: u32,
    /// From `b` toward `a`.
    pub normal: Vec2,
    /// The distance between them: negative for an overlap.
    pub gap: f32,
    /// How fast they may close.
    pub allowance: f32,
    /// One over the sum of the inverse masses.
    pub mass: f32,
    pub friction: f32,
    /// The speed of a conveyor, along the tangent.
    pub belt: f32,
    pub push: f32,
    pub rub: f32,
}

impl Contact {
    #[inline(always)]
    pub fn relative(&self, motions: &[Motion]) -> Vec2 {
        motions[self.a as usize].value - motions[self.b as usize].value
    }

    #[inline(always)]
    fn apply(&self, motions: &mut [Motion], impulse: Vec2) {
        let a = &mut motions[self.a as usize];
        a.value += impulse * a.inverse_mass;
        let b = &mut motions[self.b as usize];
        b.value -= impulse * b.inverse_mass;
    }
}

/// Starts from the impulses that the contacts already hold, and improves them `passes` times.
pub(super) fn solve_velocities(contacts: &mut [Contact], velocities: &mut [Motion], passes: usize) {
    for contact in &*contacts {
        contact.apply(velocities, contact.normal * contact.push + contact.normal.perp() * contact.rub);
    }
    for _ in 0..passes {
        for contact in &mut *contacts {
            let (relative, normal) = (contact.relative(velocities), contact.normal);
            let push = max(contact.push - (relative.dot(normal) + contact.allowance) * contact.mass, 0.0);
            // Nothing spins, so the normal and the tangent do not affect each other.
            let grip = contact.friction * push;
            let rub =
                clamp(contact.rub - (relative.dot(normal.perp()) - contact.belt) * contact.mass, -grip, grip);
            contact.apply(velocities, normal * (push - contact.push) + normal.perp() * (rub - contact.rub));
            (contact.push, contact.rub) = (push, rub);
        }
    }
}

/// Adjusts displacements so that they end in no overlap. No velocity comes of it.
pub(super) fn separate(contacts: &[Contact], displacements: &mut [Motion], passes: usize, tolerance: f32) {
    for _ in 0..passes {
        let mut deepest = 0.0;
        for contact in contacts {
            let depth = max(-(contact.gap + contact.relative(displacements).dot(contact.normal)), 0.0);
            contact.apply(displacements, contact.normal * (depth * contact.mass));
            deepest = max(deepest, depth);
        }
        if deepest <= tolerance {
            return;
        }
    }
}

/// A contact in which one member holds another up, and is itself held up, down to the ground.
#[derive(Clone, Copy)]
pub(super) struct Prop {
    pub height: f32,
    pub contact: u32,
    pub lower: u32,
    pub upper: u32,
    /// From the lower toward the upper.
    pub normal: Vec2,
}

// Impulses carry a heavy load down a stack only slowly. So both solves end with one pass up from
// the ground in which the lower body does not give at all: it cannot, with the ground under it.

/// Only ever slows the upper body, so that it adds no energy.
pub(super) fn prop_velocities(props: &[Prop], contacts: &[Contact], velocities: &mut [Motion]) {
    for prop in props {
        let sinking = min(velocities[prop.lower as usize].value.dot(prop.normal), 0.0);
        let upper = &mut velocities[prop.upper as usize].value;
        *upper += prop.normal
            * max(sinking - contacts[prop.contact as usize].allowance - upper.dot(prop.normal), 0.0);
    }
}

pub(super) fn prop_displacements(props: &[Prop], contacts: &[Contact], displacements: &mut [Motion]) {
    for prop in props {
        let contact = &contacts[prop.contact as usize];
        let depth = max(-(contact.gap + contact.relative(displacements).dot(contact.normal)), 0.0);
        displacements[prop.upper as usize].value += prop.normal * depth;
    }
}
