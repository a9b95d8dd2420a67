//! The forces in each contact, kept from step to step so that the solver can start from them.

use alloc::vec::Vec;
use core::ops::Range;

use wide::{CmpEq, f32x4, i32x8};

use crate::dynamics::solver::contact_batch::{Bundle, LANES};
use crate::util::clone_reusing_memory;

/// Stored by body, and as columns so that a body's few names can be searched without branches.
#[derive(Default)]
pub(crate) struct Pressures {
    /// Each body that has any, and where its run ends.
    runs: Vec<[u32; 2]>,
    /// The other dynamic body or, for something immovable, `u32::MAX` less its direction.
    names: Vec<u32>,
    /// Along the normal and the tangent.
    forces: Vec<[f32; 2]>,
}

clone_reusing_memory!(Pressures { runs, names, forces });

impl Pressures {
    pub fn clear(&mut self) {
        self.runs.clear();
        self.names.clear();
        self.forces.clear();
    }

    /// Each body, and where its entries are.
    pub(crate) fn runs(&self) -> impl Iterator<Item = (u32, Range<u32>)> {
        self.runs.iter().scan(0, |start, &[body, end]| Some((body, core::mem::replace(start, end)..end)))
    }

    /// Every body, name and force.
    pub fn entries(&self) -> impl Iterator<Item = (u32, u32, [f32; 2])> {
        self.runs().flat_map(move |(body, run)| {
            run.map(move |entry| (body, self.names[entry as usize], self.forces[entry as usize]))
        })
    }

    /// The reverse of [`entries`](Self::entries).
    #[cfg(feature = "serde")]
    pub fn push(&mut self, body: u32, name: u32, force: [f32; 2]) {
        self.runs.pop_if(|run| run[0] == body);
        self.names.push(name);
        self.forces.push(force);
        self.runs.push([body, self.names.len() as u32]);
    }

    /// The forces of a contact, or zero if it is new.
    #[inline(always)]
    pub(crate) fn find(&self, run: &Range<u32>, name: u32) -> [f32; 2] {
        const WINDOW: usize = 8;
        let (start, len) = (run.start as usize, run.len());
        let Some(window) = self.names[start..].first_chunk::<WINDOW>().filter(|_| len <= WINDOW) else {
            let found = self.names[start..start + len].iter().position(|&other| other == name);
            return found.map_or([0.0; 2], |entry| self.forces[start + entry]);
        };
        let matches = i32x8::from(window.map(u32::cast_signed))
            .cmp_eq(i32x8::splat(name.cast_signed()))
            .move_mask()
            .cast_unsigned();
        let first = matches.trailing_zeros() as usize;
        let [push, rub] = self.forces[start + first % WINDOW];
        let known = f32::from(u8::from(first < len));
        [push * known, rub * known]
    }

    /// Replaces the entries with those of the contacts that pressed. `body_of` gives each member's
    /// body, and `next` is scratch space.
    #[inline(never)]
    pub(crate) fn remember(
        &mut self,
        bundles: &[Bundle],
        bodies: impl Iterator<Item = u32>,
        next: &mut Vec<u32>,
        dt: f32,
    ) {
        // Idle contacts all go to member 0, whose run is put last and then cut off.
        let owner =
            |bundle: &Bundle, lane: usize| if bundle.push[lane] > 0.0 { bundle.a[lane] as usize } else { 0 };
        self.runs.clear();
        self.runs.extend(bodies.map(|body| [body, 0]));
        for bundle in bundles {
            (0..LANES).for_each(|lane| self.runs[owner(bundle, lane)][1] += 1);
        }
        next.clear();
        next.push(0);
        let mut total = 0;
        for run in &mut self.runs[1..] {
            next.push(total);
            total += run[1];
            run[1] = total;
        }
        next[0] = total;
        self.names.resize(bundles.len() * LANES, 0);
        self.forces.resize(bundles.len() * LANES, [0.0; 2]);
        for bundle in bundles {
            let per_second = |impulses: [f32; LANES]| (f32x4::from(impulses) / dt + 0.0).to_array();
            let (push, rub) = (per_second(bundle.push), per_second(bundle.rub));
            for lane in 0..LANES {
                let place = &mut next[owner(bundle, lane)];
                self.names[*place as usize] = bundle.name[lane];
                self.forces[*place as usize] = [push[lane], rub[lane]];
                *place += 1;
            }
        }
        self.names.truncate(total as usize);
        self.forces.truncate(total as usize);
        self.runs.remove(0);
    }
}
