//! Hundreds of bodies in one island, which the solver treats in other ways than a few.

use carom::{Body, Circle, Rect, Shape, Vec2, vec2};

use super::{Crowd, GRAVITY, PARTED, Verdict, check};
use crate::support::ledger::figure_of;
use crate::support::random::KINDS_WITH_AREA;
use crate::support::stage::room;

pub fn run(seed: u64, verbose: bool) -> Result<u64, String> {
    let crowd = Crowd::new(seed, verbose);
    match seed % 4 {
        0 | 1 => crowd.play("deep pile", Crowd::deep_pile),
        2 => crowd.play("heap in a room", Crowd::heap_with_room),
        _ => crowd.play("heap in a cell", Crowd::heap_with_none),
    }
}

impl Crowd {
    fn deep_pile(&mut self) -> Verdict {
        let (columns, rows) =
            self.dice.pick(&[(4, 10), (10, 10), (14, 15), (6, 60), (14, 20), (14, 60), (30, 12), (30, 35)]);
        let (origin, width) = (self.dice.origin, 20.0 * columns as f32 + self.dice.between(0.0, 10.0));
        room(&mut self.world, Rect::from_corner(origin - vec2(0.0, 3000.0), [width, 3000.0]), 4.0);
        let (first, end) = self.dice.pick(&[(0, 4), (0, 2), (1, 2), (0, 1)]);
        let kinds = &KINDS_WITH_AREA[first..end];
        let (friction, restitution) =
            (self.dice.pick(&[0.0, 0.0, 0.3, 0.5, 1.0]), self.dice.pick(&[0.0, 0.0, 0.3]));
        for index in 0..columns * rows {
            let cell = vec2(10.0 + 20.0 * (index % columns) as f32, -30.0 - 20.0 * (index / columns) as f32);
            let at = origin + cell + self.dice.vector(1.0);
            let shape = self.dice.shape_among(kinds, at, 7.0);
            self.add(Body::dynamic(shape).friction(friction).restitution(restitution));
        }
        // With no friction, a large pile can go on packing down for a minute. It must sleep once that has ended.
        let mass: f32 = self.bodies.iter().map(|&id| self.world.body(id).unwrap().mass()).sum();
        loop {
            let before = self.least_energy;
            if self.sleeps_soon(&Self::check_none_crushed)? {
                return self.check_parted();
            }
            if friction > 0.0 || before - self.least_energy < f64::from(mass * GRAVITY) * PARTED {
                return self.check_at_rest();
            }
        }
    }

    /// Puts crates and balls at one point of a closed room, of which they take up the share `fill`.
    fn fill_a_room(&mut self, fill: f32) {
        self.world.set_gravity([0.0, self.dice.pick(&[0.0, GRAVITY])]).unwrap();
        let (count, round_share) = (self.dice.pick(&[40, 100, 300, 600]), self.dice.pick(&[0.0, 0.5, 1.0]));
        let least = self.dice.pick(&[4.0, 8.0]);
        let pieces: Vec<_> =
            (0..count).map(|_| (self.dice.chance(round_share), self.dice.between(least, 8.0))).collect();
        let area: f32 = pieces
            .iter()
            .map(|&(round, half)| half * half * if round { std::f32::consts::PI } else { 4.0 })
            .sum();
        let stretch = self.dice.pick(&[0.5, 1.0, 1.0, 2.0]);
        let size = vec2(stretch, 1.0 / stretch) * (area / fill).sqrt();
        room(&mut self.world, Rect::from_center(self.dice.origin, size), 4.0);
        let at = self.dice.origin + (size / 2.0 - Vec2::splat(10.0)) * self.dice.pick(&[0.0, 0.0, 1.0]);
        for (round, half) in pieces {
            let shape: Shape = if round {
                Circle::new(at, half).into()
            } else {
                Rect::from_center(at, [2.0 * half; 2]).into()
            };
            self.add(Body::dynamic(shape));
        }
    }

    /// No pair stays together for the first second, and in the end they sleep apart.
    fn heap_with_room(&mut self) -> Verdict {
        let fill = self.dice.between(0.2, 0.65);
        self.fill_a_room(fill);
        (0..self.rate / 3).for_each(|_| self.step());
        let mut together = self.overlaps(PARTED);
        for _ in self.rate / 3..self.rate {
            self.step();
            together.retain(|&(a, b, _)| -figure_of(&self.world, a).gap(&figure_of(&self.world, b)) > PARTED);
        }
        check(together.is_empty(), || format!("still together at a fill of {fill}: {together:?}"))?;
        for _ in 0..20 * self.rate {
            self.step();
            self.check_none_crushed()?;
            if self.is_asleep() {
                return self.check_parted();
            }
        }
        Err(format!("still awake at a fill of {fill}"))
    }

    fn heap_with_none(&mut self) -> Verdict {
        let fill = self.dice.between(1.05, 3.0);
        self.fill_a_room(fill);
        (0..self.rate).for_each(|_| self.step());
        let silent = self.bodies.iter().filter(|id| !self.reported.contains(id)).count();
        check(20 * silent <= self.bodies.len(), || format!("{silent} were not reported at a fill of {fill}"))
    }
}
