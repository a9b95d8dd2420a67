//! A sparse Cholesky factorisation, of a matrix of 2 × 2 blocks that is kept as a skyline: each row from its
//! first block that is not zero up to the diagonal. Factorising fills in nothing outside that.

use alloc::vec::Vec;

use crate::geometry::{DVec2, dvec2};
use crate::util::{max, min, sqrt};

/// Its two columns.
#[derive(Clone, Copy, Default)]
pub(super) struct Block([DVec2; 2]);

impl Block {
    /// What resists motion along two directions, each with its own stiffness.
    #[inline(always)]
    pub fn springs([a, b]: [DVec2; 2], stiffness: DVec2) -> Self {
        Self([a * stiffness.x, b * stiffness.y]).times_transposed(Self([a, b]))
    }

    #[inline(always)]
    fn plus(self, other: Self, sign: f64) -> Self {
        Self([self.0[0] + other.0[0] * sign, self.0[1] + other.0[1] * sign])
    }

    #[inline(always)]
    fn apply(self, vector: DVec2) -> DVec2 {
        self.0[0] * vector.x + self.0[1] * vector.y
    }

    #[inline(always)]
    fn apply_transposed(self, vector: DVec2) -> DVec2 {
        dvec2(self.0[0].dot(vector), self.0[1].dot(vector))
    }

    #[inline(always)]
    fn times_transposed(self, Self([first, second]): Self) -> Self {
        Self([self.apply(dvec2(first.x, second.x)), self.apply(dvec2(first.y, second.y))])
    }

    /// The inverse of its own Cholesky factor.
    #[inline(always)]
    fn inverse_factor(self) -> Self {
        let first = 1.0 / sqrt(self.0[0].x);
        let below = self.0[0].y * first;
        let second = 1.0 / sqrt(self.0[1].y - below * below);
        Self([dvec2(first, -below * first * second), dvec2(0.0, second)])
    }
}

#[derive(Default)]
pub(super) struct Skyline {
    /// Each row's first column, and the place of its diagonal block.
    rows: Vec<(usize, usize)>,
    /// Once factorised, the diagonal holds inverses.
    blocks: Vec<Block>,
}

impl Skyline {
    /// Makes room for springs between these pairs of rows, unless factorising would then take more than
    /// `most_work` products of blocks.
    pub fn lay_out(&mut self, size: usize, pairs: impl Iterator<Item = [usize; 2]>, most_work: u64) -> bool {
        self.rows.clear();
        self.rows.extend((0..size).map(|row| (row, 0)));
        for [a, b] in pairs {
            let first = &mut self.rows[max(a, b)].0;
            *first = min(*first, min(a, b));
        }
        let (mut len, mut work) = (0, 0);
        for (row, (first, diagonal)) in self.rows.iter_mut().enumerate() {
            let width = row - *first + 1;
            (len, work) = (len + width, work + (width as u64).pow(2) / 2);
            *diagonal = len - 1;
        }
        self.blocks.resize(if work <= most_work { len } else { 0 }, Block::default());
        work <= most_work
    }

    /// Starts again, from a diagonal of these numbers.
    pub fn reset(&mut self, diagonal: impl Iterator<Item = f64>) {
        self.blocks.fill(Block::default());
        for (&(_, place), value) in self.rows.iter().zip(diagonal) {
            self.blocks[place] = Block([dvec2(value, 0.0), dvec2(0.0, value)]);
        }
    }

    /// Adds a spring between two rows. The second may be beyond the last, for something immovable.
    #[inline(always)]
    pub fn add_spring(&mut self, [a, b]: [usize; 2], spring: Block) {
        let mut add = |row: usize, column: usize, sign: f64| {
            if let Some(&(_, diagonal)) = self.rows.get(row) {
                let block = &mut self.blocks[diagonal - (row - column)];
                *block = block.plus(spring, sign);
            }
        };
        add(a, a, 1.0);
        add(b, b, 1.0);
        add(max(a, b), min(a, b), -1.0);
    }

    pub fn factorise(&mut self) {
        for (row, &(first, diagonal)) in self.rows.iter().enumerate() {
            let (earlier, own) = self.blocks[..=diagonal].split_at_mut(diagonal - (row - first));
            let mut pivot = own[row - first];
            for (column, &(its_first, its_diagonal)) in (first..row).zip(&self.rows[first..]) {
                let (place, shared) = (column - first, column - max(first, its_first));
                let products =
                    own[place - shared..place].iter().zip(&earlier[its_diagonal - shared..its_diagonal]);
                let rest = products.fold(own[place], |rest, (a, b)| rest.plus(a.times_transposed(*b), -1.0));
                own[place] = rest.times_transposed(earlier[its_diagonal]);
                pivot = pivot.plus(own[place].times_transposed(own[place]), -1.0);
            }
            own[row - first] = pivot.inverse_factor();
        }
    }

    /// Divides by the matrix, which has been factorised.
    pub fn solve(&self, vector: &mut [DVec2]) {
        let row_of = |row: usize| {
            let (first, diagonal) = self.rows[row];
            (first, &self.blocks[diagonal - (row - first)..diagonal], self.blocks[diagonal])
        };
        for row in 0..self.rows.len() {
            let (first, blocks, inverse) = row_of(row);
            let known = blocks.iter().zip(&vector[first..]);
            vector[row] = inverse.apply(known.fold(vector[row], |rest, (block, &it)| rest - block.apply(it)));
        }
        for row in (0..self.rows.len()).rev() {
            let (first, blocks, inverse) = row_of(row);
            let found = inverse.apply_transposed(vector[row]);
            vector[row] = found;
            blocks
                .iter()
                .zip(&mut vector[first..])
                .for_each(|(block, it)| *it -= block.apply_transposed(found));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_finds_the_motions_that_springs_turn_into_given_forces() {
        let (mut rng, mut skyline) = (fastrand::Rng::with_seed(1), Skyline::default());
        for size in 1..40 {
            let mut vector = || dvec2(rng.f64() - 0.5, rng.f64() - 0.5);
            let motions: Vec<_> = (0..size).map(|_| vector()).chain([DVec2::ZERO]).collect();
            let springs: Vec<_> =
                (0..2 * size).map(|_| Block::springs([vector(), vector()], vector().abs() * 1e4)).collect();
            let pairs =
                (0..2 * size).map(|_| [rng.usize(..size), rng.usize(..=size)]).filter(|[a, b]| a != b);
            let pairs: Vec<_> = pairs.collect();
            assert!(skyline.lay_out(size, pairs.iter().copied().filter(|pair| pair[1] < size), u64::MAX));
            skyline.reset(core::iter::repeat(1.0));
            let mut forces = motions.clone();
            for (&[a, b], &spring) in pairs.iter().zip(&springs) {
                skyline.add_spring([a, b], spring);
                forces[a] += spring.apply(motions[a] - motions[b]);
                forces[b] -= spring.apply(motions[a] - motions[b]);
            }
            skyline.factorise();
            skyline.solve(&mut forces);
            assert!((0..size).all(|row| (forces[row] - motions[row]).max_norm() < 1e-9));
        }
    }
}
