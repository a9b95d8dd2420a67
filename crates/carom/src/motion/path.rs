//! The path of a moving platform: where it is at any time.

use alloc::sync::Arc;
use alloc::vec::Vec;

use crate::error::check;
use crate::geometry::DVec2;
use crate::util::{clamp, max};
use crate::{Result, Vec2};

/// What a mover does at the last point of its [path](MoverPath).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Repeat {
    /// Goes back the way that it came, for ever.
    #[default]
    PingPong,
    /// Goes straight on to the first point, and round again.
    Loop,
    /// Stays there.
    Once,
}

/// Points for a mover's position to pass through. It is checked when it is [given to a mover](crate::Body::path).
///
/// ```
/// use carom::{Body, MoverPath, Rect, Repeat, World};
///
/// let path = MoverPath::new([[0.0, 0.0], [120.0, 0.0], [120.0, -90.0]], 60.0).repeat(Repeat::Loop).pause(0.5);
/// assert_eq!(path.position_at(1.5), [60.0, 0.0].into());
/// World::new().add(Body::mover(Rect::from_center([0.0, 0.0], [48.0, 8.0])).path(path))?;
/// # Ok::<(), carom::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
#[doc(alias = "waypoints", alias = "track")]
pub struct MoverPath {
    pub(crate) stops: Arc<[Stop]>,
    pub(crate) speed: f32,
    pub(crate) repeat: Repeat,
    pub(crate) ease: f32,
    /// Whether a pause was given to a point that it does not have.
    misnumbered: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Stop {
    pub point: Vec2,
    pub pause: f32,
    /// The length of the path up to here, and the sum of the pauses before here.
    way: f64,
    waited: f64,
}

impl MoverPath {
    /// There and back through these points, at `speed`.
    pub fn new(points: impl IntoIterator<Item = impl Into<Vec2>>, speed: f32) -> Self {
        let stop = |point| Stop { point, pause: 0.0, way: 0.0, waited: 0.0 };
        let stops: Vec<_> = points.into_iter().map(Into::into).map(stop).collect();
        Self { stops: stops.into(), speed, repeat: Repeat::PingPong, ease: 0.0, misnumbered: false }
            .measured()
    }

    /// What it does at the last point.
    pub fn repeat(self, repeat: Repeat) -> Self {
        Self { repeat, ..self }
    }

    /// Waits this long at every point, and so before it sets off.
    pub fn pause(self, seconds: f32) -> Self {
        let count = self.stops.len();
        self.pauses(core::iter::repeat_n(seconds, count))
    }

    /// Waits for its own number of seconds at each point.
    pub fn pauses(mut self, seconds: impl IntoIterator<Item = f32>) -> Self {
        let seconds: Vec<_> = seconds.into_iter().collect();
        self.misnumbered = seconds.len() != self.stops.len();
        Arc::make_mut(&mut self.stops).iter_mut().zip(seconds).for_each(|(stop, pause)| stop.pause = pause);
        self.measured()
    }

    /// How much it slows down at each point: from 0, the default, to 1, where it comes smoothly to rest. Each
    /// leg takes as long as it would without.
    pub fn ease(self, ease: f32) -> Self {
        Self { ease, ..self }
    }

    /// Its points.
    pub fn points(&self) -> impl ExactSizeIterator<Item = Vec2> {
        self.stops.iter().map(|stop| stop.point)
    }

    /// What it [does](Self::repeat) at the last point.
    pub fn repeats(&self) -> Repeat {
        self.repeat
    }

    /// The seconds after which it repeats or, if it does not, reaches its last point.
    pub fn duration(&self) -> f64 {
        let (Some(first), Some(last)) = (self.stops.first(), self.stops.last()) else { return 0.0 };
        match self.repeat {
            Repeat::Once => self.arrival(last),
            Repeat::Loop => self.departure(last) + self.leg_time(last, first),
            Repeat::PingPong => self.departure(last) + self.arrival(last) - f64::from(first.pause),
        }
    }

    /// Where it is, some seconds after its start.
    pub fn position_at(&self, seconds: f64) -> Vec2 {
        let (Some(first), Some(last)) = (self.stops.first(), self.stops.last()) else { return Vec2::ZERO };
        let mut time = self.wrapped(seconds);
        if self.repeat == Repeat::PingPong && time > self.departure(last) {
            time = self.arrival(last) - (time - self.departure(last));
        }
        let next = max(self.stops.partition_point(|stop| self.arrival(stop) <= time), 1);
        let from = &self.stops[next - 1];
        let to = self.stops.get(next).unwrap_or(if self.repeat == Repeat::Loop { first } else { last });
        let share = clamp((time - self.departure(from)) / self.leg_time(from, to), 0.0, 1.0);
        let eased = share + f64::from(self.ease) * (share * share * (3.0 - 2.0 * share) - share);
        (from.point.precise() + Self::leg(from, to) * eased).rounded()
    }

    /// Checks that it has a point, and that its numbers are in range.
    pub fn validate(self) -> Result<Self> {
        check::that(!self.stops.is_empty(), "points", "at least one point")?;
        check::that(!self.misnumbered, "pauses", "one for each point")?;
        for stop in self.stops.iter() {
            check::vector(stop.point, "points")?;
            check::non_negative(stop.pause, "pause")?;
        }
        check::positive(self.speed, "speed")?;
        check::share(self.ease, "ease").map(|_| self)
    }

    /// The same moment within the first round.
    pub(crate) fn wrapped(&self, seconds: f64) -> f64 {
        match self.duration() {
            whole if self.repeat == Repeat::Once || whole == 0.0 => clamp(seconds, 0.0, whole),
            whole => clamp(seconds - whole * libm::floor(seconds / whole), 0.0, whole),
        }
    }

    fn measured(mut self) -> Self {
        let stops = Arc::make_mut(&mut self.stops);
        for next in 1..stops.len() {
            let before = stops[next - 1];
            stops[next].way = before.way + Self::leg(&before, &stops[next]).length();
            stops[next].waited = before.waited + f64::from(before.pause);
        }
        self
    }

    fn leg(from: &Stop, to: &Stop) -> DVec2 {
        to.point.precise() - from.point.precise()
    }

    fn leg_time(&self, from: &Stop, to: &Stop) -> f64 {
        Self::leg(from, to).length() / f64::from(self.speed)
    }

    fn arrival(&self, stop: &Stop) -> f64 {
        stop.way / f64::from(self.speed) + stop.waited
    }

    fn departure(&self, stop: &Stop) -> f64 {
        self.arrival(stop) + f64::from(stop.pause)
    }
}
