//! What must hold after every move and every step.

use carom::{BodyId, BodyKind, Event, Moved, Response, Vec2};

use crate::generate::{HALF, Trial};
use crate::support::ledger::{Piece, figure_of};
use crate::support::oracle::{Figure, dot, length, minus, pair, times};

pub type Verdict = Result<(), String>;

macro_rules! ensure {
    ($holds:expr, $($fault:tt)*) => {
        let holds: bool = $holds;
        if !holds {
            return Err(format!($($fault)*));
        }
    };
}
pub(crate) use ensure;

/// The pieces that are less than `level` from a figure.
fn within<'a>(figure: &'a Figure, pieces: &'a [Piece], level: f64) -> impl Iterator<Item = &'a Piece> {
    pieces
        .iter()
        .filter(move |piece| figure.is_near(&piece.figure, level) && figure.gap(&piece.figure) < level)
}

/// Whether a figure that falls straight down must land on a flat top.
fn is_squarely_above(figure: &Figure, platform: &Figure) -> bool {
    let is_corner = |x: f64| platform.corners().contains(&[x, platform.low[1]]);
    figure.high[1] <= platform.low[1]
        && (platform.low[0] <= figure.low[0] && figure.high[0] <= platform.high[0])
        && (is_corner(platform.low[0]) && is_corner(platform.high[0]))
}

impl Trial {
    pub fn is_on_left(&self, figure: &Figure) -> bool {
        let ([x, y], a, b) = (figure.centroid(), pair(self.divider.a), pair(self.divider.b));
        x < a[0] + (y - a[1]) / (b[1] - a[1]) * (b[0] - a[0])
    }

    fn solid_around(&self, figure: &Figure, pieces: &[Piece]) -> Option<Piece> {
        within(figure, pieces, -self.tolerance).find(|piece| !piece.one_way).copied()
    }

    /// A body is in its own half of the room, its own size, and in nothing solid unless crushed.
    fn check_place(&mut self, index: usize, movers: &[Piece]) -> Verdict {
        let member = &self.cast[index];
        let (id, before, figure) = (member.id, member.figure, figure_of(&self.world, member.id));
        let path = format_args!("{id:?} went from {before:?} to {figure:?}");
        let from_middle = minus(figure.middle(), pair(self.dice.origin));
        ensure!(from_middle.iter().all(|offset| offset.abs() < HALF.into()), "out of the room: {path}");
        ensure!(self.is_on_left(&figure) == member.on_left, "through the divider: {path}");
        let growth = minus(minus(figure.high, figure.low), minus(before.high, before.low));
        ensure!(length(growth) <= self.tolerance, "changed size: {path}");
        if let Some(piece) = self.solid_around(&figure, &self.fixed) {
            return Err(format!(
                "{} inside fixed geometry: {path}, in {piece:?}",
                -figure.gap(&piece.figure)
            ));
        }
        if let Some(piece) = self.solid_around(&figure, movers).filter(|_| !member.crushed) {
            return Err(format!(
                "{} inside a mover, not crushed: {path}, in {piece:?}",
                -figure.gap(&piece.figure)
            ));
        }
        self.cast[index].figure = figure;
        Ok(())
    }

    pub fn check_moved(&mut self, index: usize, moved: &Moved) -> Verdict {
        self.check_place(index, &self.mover_pieces())?;
        let (id, figure) = (self.cast[index].id, self.cast[index].figure);
        ensure!(self.world.position(id) == Ok(moved.position), "{id:?} is not where {moved:?} says");
        if let Some(floor) =
            moved.touching.floor.filter(|floor| self.fixed.iter().any(|piece| piece.body == floor.body))
        {
            let is_there =
                within(&figure, &self.fixed, 2.0 * self.tolerance).any(|piece| piece.body == floor.body);
            ensure!(is_there, "grounded on nothing: {id:?} at {figure:?} is not on {floor:?}");
        }
        Ok(())
    }

    /// A move of one leg has a free path, ends only at a hit, and is seen by the sensors on it.
    pub fn check_straight_move(
        &mut self,
        index: usize,
        start: &Figure,
        delta: Vec2,
        moved: &Moved,
    ) -> Verdict {
        let (id, movers) = (self.cast[index].id, self.mover_pieces());
        let others =
            self.cast.iter().filter(|other| other.id != id).map(|other| figure_of(&self.world, other.id));
        let mut obstacles = others.chain(movers.iter().map(|piece| piece.figure));
        if obstacles.any(|other| start.is_near(&other, 0.0) && start.gap(&other) < 0.0) {
            // It may first have been put out of another body.
            return Ok(());
        }
        let path = format_args!("{id:?} from {start:?} by {delta:?} gave {moved:?}");
        let free = times(pair(delta), moved.hits().first().map_or(1.0, |hit| hit.fraction.into()));
        let (end, margin) = (figure_of(&self.world, id), 2.0 * self.tolerance);
        ensure!(length(minus(end.middle(), start.moved(free).middle())) <= margin, "off its line: {path}");
        for piece in
            self.fixed.iter().chain(&movers).filter(|piece| start.passes_near(free, &piece.figure, 0.0))
        {
            // Fixed one-way pieces are one surface, which does not hold a body that is part way through it.
            let is_part_way = || {
                self.fixed.iter().any(|other| {
                    other.one_way
                        && (other.body, other.cell) != (piece.body, piece.cell)
                        && other.figure.gap(&piece.figure) <= margin
                        && start
                            .time_of_gap(free, &other.figure, 0.0)
                            .is_some_and(|time| time == 0.0 || other.figure.low[1] < piece.figure.low[1])
                })
            };
            let blocks = !piece.one_way
                || (delta.x == 0.0 && is_squarely_above(start, &piece.figure) && !is_part_way());
            let is_free = !blocks || start.closest_approach(free, &piece.figure).1 >= -self.tolerance;
            ensure!(is_free, "passed through: {path}, through {piece:?}");
        }
        for hit in moved.hits().iter().filter(|hit| self.fixed.iter().any(|piece| piece.body == hit.body)) {
            let is_there = within(&end, &self.fixed, margin)
                .any(|piece| (piece.body, piece.cell) == (hit.body, hit.cell));
            ensure!(
                is_there && dot(pair(hit.normal), pair(delta)) <= 1e-6 * length(pair(delta)),
                "stopped by nothing: {path}"
            );
        }
        let crossed =
            self.sensors.iter().filter(|sensor| start.time_of_gap(free, &sensor.figure, -margin).is_some());
        self.crossings
            .extend(crossed.map(|sensor| (sensor.body, id)).filter(|visit| !self.visits.contains(visit)));
        Ok(())
    }

    /// Whether two dynamic bodies were inside each other before the step, or are after it.
    fn are_jammed(&self, a: BodyId, b: BodyId) -> bool {
        let is_dynamic = |id| self.world.body(id).is_ok_and(|body| body.kind() == BodyKind::Dynamic);
        let before = |id| self.cast.iter().find(|member| member.id == id).map(|member| &member.figure);
        is_dynamic(a)
            && is_dynamic(b)
            && (before(a).zip(before(b)).is_some_and(|(a, b)| a.gap(b) < 0.0)
                || figure_of(&self.world, a).gap(&figure_of(&self.world, b)) < 0.0)
    }

    pub fn check_step(&mut self, events: &[Event]) -> Verdict {
        let movers = self.mover_pieces();
        for event in events {
            match *event {
                Event::Entered { sensor, body, .. } => {
                    ensure!(self.visits.insert((sensor, body)), "entered twice: {event:?}");
                    self.crossings.remove(&(sensor, body));
                }
                Event::Exited { sensor, body, .. } => {
                    ensure!(self.visits.remove(&(sensor, body)), "left without entering: {event:?}");
                }
                Event::Crushed { body, by, .. } => {
                    ensure!(
                        self.movers.contains(&by) || self.are_jammed(body, by),
                        "crushed by what is not in its way: {event:?}"
                    );
                    self.cast
                        .iter_mut()
                        .filter(|member| member.id == body)
                        .for_each(|member| member.crushed = true);
                }
                Event::Contact { normal, speed, .. } => {
                    ensure!((normal.length() - 1.0).abs() < 1e-4 && speed >= 0.0, "a bad contact: {event:?}");
                }
                _ => return Err(format!("unexpected: {event:?}")),
            }
        }
        ensure!(self.crossings.is_empty(), "a crossing was missed: {:?}", self.crossings);
        let stale = self.visits.iter().find(|(_, body)| !self.world.contains(*body));
        ensure!(stale.is_none(), "no exit on removal: {stale:?}");
        for index in 0..self.cast.len() {
            let id = self.cast[index].id;
            let velocity = self.world.velocity(id).unwrap();
            self.log(format_args!("{id:?} is at {:?}, going {velocity:?}", self.world.position(id)));
            ensure!(
                velocity.x.abs() <= carom::LIMIT && velocity.y.abs() <= carom::LIMIT,
                "{id:?} goes at {velocity:?}"
            );
            if self.cast[index].crushed {
                self.cast[index].crushed =
                    self.world.preview_move(id, Vec2::ZERO, Response::Stop).unwrap().crushed;
            }
            self.check_place(index, &movers)?;
            for sensor in &self.sensors {
                let (gap, inside) =
                    (self.cast[index].figure.gap(&sensor.figure), self.visits.contains(&(sensor.body, id)));
                ensure!(
                    gap.abs() <= self.tolerance || inside == (gap < 0.0),
                    "a sensor is wrong: {id:?} is {gap} from {sensor:?}"
                );
            }
        }
        Ok(())
    }
}
