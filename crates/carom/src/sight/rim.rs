//! The rim of what an eye sees: the nearest wall in each direction, built up one straight edge at a time.
//!
//! Points are relative to the eye. A wall's line is held as the vector `w` for which `w · p` is 1 all along it. The
//! greater `w · d`, the nearer the wall is in direction `d`, and zero is no wall at all.

use alloc::vec::Vec;
use core::f64::consts::{FRAC_PI_2, PI};

use crate::geometry::tolerance::TIE;
use crate::geometry::{DVec2, dvec2};
use crate::util::{clamp, max, sqrt};

/// A gap between two walls is a crack, and not a view, only if its sine is less than this.
const WIDEST_CRACK: f64 = 1e-3;

/// A direction, of any length.
#[derive(Clone, Copy)]
struct Bearing {
    /// Grows with the angle from the way that the eye faces, from −2 to 2, and needs no arc tangent.
    order: f64,
    direction: DVec2,
}

impl Bearing {
    /// `local` is `direction` as seen by an eye that faces along +x.
    fn new(direction: DVec2, local: DVec2) -> Self {
        Self { order: (1.0 - local.x / (local.x.abs() + local.y.abs())).copysign(local.y), direction }
    }

    fn later(self, other: Self) -> Self {
        if self.order > other.order { self } else { other }
    }

    fn earlier(self, other: Self) -> Self {
        if self.order < other.order { self } else { other }
    }
}

/// Less than half a turn of the rim, up to the next span.
#[derive(Clone, Copy)]
struct Span {
    from: Bearing,
    wall: DVec2,
}

pub(super) struct Rim {
    facing: DVec2,
    /// The last only marks the end.
    spans: Vec<Span>,
    spare: Vec<Span>,
}

impl Rim {
    /// With no walls, between two angles from the way that the eye faces.
    pub fn new(facing: DVec2, [from, to]: [f64; 2]) -> Self {
        let from = clamp(from, -PI, PI - TIE);
        let width = clamp(to, from + TIE, PI) - from;
        let pieces = (width / FRAC_PI_2) as u32 + 1;
        let mut spans = Vec::with_capacity(64);
        spans.extend((0..=pieces).map(|piece| {
            let (sin, cos) =
                libm::sincos(clamp(from + width * f64::from(piece) / f64::from(pieces), -PI, PI));
            Span {
                from: Bearing::new(facing * cos + facing.perp() * sin, dvec2(cos, sin)),
                wall: DVec2::ZERO,
            }
        }));
        Self { facing, spans, spare: Vec::with_capacity(16) }
    }

    /// Unit vectors that, with the eye, have the same bounds as all that it could see within a distance of 1.
    pub fn extremes(&self) -> impl Iterator<Item = DVec2> {
        let ends = [self.spans[0].from, self.spans[self.spans.len() - 1].from];
        let axes = [dvec2(1.0, 0.0), dvec2(0.0, 1.0), dvec2(-1.0, 0.0), dvec2(0.0, -1.0)].into_iter();
        let within = move |&axis: &DVec2| (ends[0].order..=ends[1].order).contains(&self.bearing(axis).order);
        axes.filter(within).chain(ends.map(|end| end.direction))
    }

    fn bearing(&self, direction: DVec2) -> Bearing {
        Bearing::new(direction, dvec2(self.facing.dot(direction), self.facing.cross(direction)))
    }

    /// Adds a wall from `a` to `b`, brought `times` nearer. It counts only if `b` is at the greater angle.
    pub fn add(&mut self, a: DVec2, b: DVec2, times: f64) {
        let Some((wall, stretches)) = self.place(a, b, times) else { return };
        for stretch in stretches {
            if self.is_nearer(stretch, wall) {
                self.cover(stretch, wall);
            }
        }
    }

    /// Whether any of such a wall would show.
    pub fn would_show(&self, a: DVec2, b: DVec2, times: f64) -> bool {
        self.place(a, b, times)
            .is_some_and(|(wall, stretches)| stretches.iter().any(|&it| self.is_nearer(it, wall)))
    }

    /// A wall's line, and the stretches of the rim that it lies across: two, if it passes behind the eye.
    #[inline(always)]
    fn place(&self, a: DVec2, b: DVec2, times: f64) -> Option<(DVec2, [[Bearing; 2]; 2])> {
        let turn = a.cross(b);
        (turn > 0.0).then(|| {
            let (first, last) = (self.spans[0].from, self.spans[self.spans.len() - 1].from);
            let (from, to) = (self.bearing(a), self.bearing(b));
            let (behind, from, to) = (from.order - to.order > 1.0, from.later(first), to.earlier(last));
            let stretches = if behind { [[from, last], [first, to]] } else { [[from, to], [last, last]] };
            ((a - b).perp() * (times / turn), stretches)
        })
    }

    /// The places of the spans that a stretch overlaps.
    #[inline(always)]
    fn under(&self, [from, to]: [Bearing; 2]) -> impl Iterator<Item = usize> {
        let first = self.spans.partition_point(|span| span.from.order <= from.order) - 1;
        (first..).take_while(move |&place| self.spans[place].from.order < to.order)
    }

    /// The ends of the part of a stretch that lies over a span, and by how much `wall` is the nearer at each.
    #[inline(always)]
    fn compare(&self, place: usize, [from, to]: [Bearing; 2], wall: DVec2) -> [(Bearing, f64); 2] {
        let (old, next) = (&self.spans[place], &self.spans[place + 1]);
        [old.from.later(from), next.from.earlier(to)].map(|end| (end, (wall - old.wall).dot(end.direction)))
    }

    fn is_nearer(&self, stretch: [Bearing; 2], wall: DVec2) -> bool {
        stretch[0].order < stretch[1].order
            && self
                .under(stretch)
                .any(|place| self.compare(place, stretch, wall).iter().any(|end| end.1 > 0.0))
    }

    fn cover(&mut self, stretch: [Bearing; 2], wall: DVec2) {
        let (mut new, mut replaced) = (core::mem::take(&mut self.spare), None);
        let mut begin = |from: Bearing, wall: DVec2| {
            new.pop_if(|last| last.from.order >= from.order);
            if wall == DVec2::ZERO || new.last().is_none_or(|last| last.wall != wall) {
                new.push(Span { from, wall });
            }
        };
        for place in self.under(stretch) {
            let (old, [(a, lead_a), (b, lead_b)]) = (self.spans[place], self.compare(place, stretch, wall));
            let nearer = |lead: f64| if lead > 0.0 { wall } else { old.wall };
            begin(old.from, old.wall);
            begin(a, nearer(lead_a));
            if (lead_a > 0.0) != (lead_b > 0.0) {
                let share = lead_a / (lead_a - lead_b);
                let crossing = self.bearing(a.direction * (1.0 - share) + b.direction * share);
                // Right behind the eye, rounding can put it a whole turn out.
                begin(crossing.later(a).earlier(b), nearer(lead_b));
            }
            if b.order < self.spans[place + 1].from.order {
                begin(b, old.wall);
            }
            replaced.get_or_insert(place..place).end = place + 1;
        }
        self.spans.splice(replaced.unwrap_or(0..0), new.drain(..));
        self.spare = new;
    }

    /// Visits the rim's corners in order, no farther off than `range`. Its arcs are followed to within
    /// `flatness`, and nothing is seen through a gap of less than `crack`.
    pub fn trace(&self, range: f64, flatness: f64, crack: f64, visit: &mut dyn FnMut(DVec2)) {
        let mut end = None::<DVec2>;
        for pair in self.spans.windows(2) {
            let (wall, [from, to]) =
                (pair[0].wall, [0, 1].map(|at| pair[at].from.direction.normalize_or_zero()));
            let reach = |wall: DVec2, direction: DVec2| direction / max(wall.dot(direction), 1.0 / range);
            let is_crack = |end: DVec2| (reach(pair[1].wall, to) - end).max_norm() < crack;
            if from.cross(to) < WIDEST_CRACK && from.dot(to) > 0.0 && end.is_some_and(is_crack) {
                continue;
            }
            let (start, finish) = (reach(wall, from), reach(wall, to));
            let is_open = [from, to].map(|direction| wall.dot(direction) * range < 1.0);
            visit(start);
            end = Some(finish);
            if is_open == [false; 2] {
                visit(finish);
                continue;
            }
            // Where the wall's line comes within range, and where it leaves again.
            let square = wall.length_squared();
            let aside = wall.perp() * sqrt(max(range * range * square - 1.0, 0.0));
            let [enter, leave] = [(wall - aside) / square, (wall + aside) / square];
            let enters = aside != DVec2::ZERO && from.cross(enter) >= 0.0 && enter.cross(to) >= 0.0;
            if is_open == [true; 2] && !enters {
                follow_arc(start, finish, range, flatness, visit);
                continue;
            }
            if is_open[0] {
                follow_arc(start, enter, range, flatness, visit);
            }
            if is_open[1] {
                visit(leave);
                follow_arc(leave, finish, range, flatness, visit);
            } else {
                visit(finish);
            }
        }
    }
}

/// Visits the corners, after `a`, of chords that follow less than half of a circle round the origin.
pub(super) fn follow_arc(a: DVec2, b: DVec2, radius: f64, flatness: f64, visit: &mut dyn FnMut(DVec2)) {
    let halfway = (a + b).length() / 2.0;
    if radius - halfway > flatness && halfway > 0.0 {
        let middle = (a + b) * (0.5 * radius / halfway);
        follow_arc(a, middle, radius, flatness, visit);
        follow_arc(middle, b, radius, flatness, visit);
    } else {
        visit(b);
    }
}
