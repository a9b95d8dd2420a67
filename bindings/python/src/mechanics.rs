//! Zones, paths, ropes, followers and ignored pairs.

use carom::Vec2;
use carom_bindings::{Error, Options, Simulation, Word, ZoneOptions};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

use crate::arguments::{Arg, Argument, Keywords, configure, refuse_unknown};
use crate::body::{Body, properties};
use crate::errors::{Raise, Result, wrong_type};
use crate::results::{Object, Pair, pair, record, saveable};
use crate::world::World;

/// What a region does to the characters and dynamic bodies in it: water, wind or other gravity.
///
/// Give it to a body, as in `world.add_fixed(pool, zone=carom.Zone(buoyancy=2))`. It acts by the share of a
/// body that is inside. Where zones overlap, drags and buoyancies add, and currents and gravities are averaged.
#[pyclass(frozen, eq, module = "carom")]
#[derive(PartialEq)]
pub struct Zone(carom::Zone);

pub fn zone(any: Arg) -> Result<carom::Zone> {
    Ok(any.cast::<Zone>().map_err(|_| wrong_type("zone", "a Zone", any))?.get().0)
}

#[pymethods]
impl Zone {
    #[new]
    #[pyo3(signature = (**options))]
    fn new(options: Option<Keywords>) -> Result<Self> {
        Ok(Self(configure(ZoneOptions::default(), options)?.0.validate()?))
    }

    /// An acceleration that takes the place of the world's gravity, or None.
    #[getter]
    fn gravity(&self) -> Option<Pair> {
        self.0.gravity.map(pair)
    }

    /// What gravity is multiplied by (1).
    #[getter]
    fn gravity_scale(&self) -> f32 {
        self.0.gravity_scale
    }

    /// Each second, a body keeps exp(-drag) of its velocity through the current. None is 3 in a zone with a
    /// current or buoyancy, and 0 in any other.
    #[getter]
    fn drag(&self) -> Option<f32> {
        self.0.drag
    }

    /// The velocity to which drag brings a body: a stream or a wind.
    #[getter]
    fn current(&self) -> Pair {
        pair(self.0.current)
    }

    /// The greatest mass that floats (0). A body of half this mass floats half under.
    #[getter]
    fn buoyancy(&self) -> f32 {
        self.0.buoyancy
    }

    /// The arguments that make it again.
    fn __getnewargs_ex__<'py>(this: &Bound<'py, Self>) -> Result<(Bound<'py, PyTuple>, Bound<'py, PyDict>)> {
        let options = PyDict::new(this.py());
        let plain = Bound::new(this.py(), Self(carom::Zone::default()))?;
        for name in ZoneOptions::default().names() {
            if this.getattr(name)?.ne(plain.getattr(name)?)? {
                options.set_item(name, this.getattr(name)?)?;
            }
        }
        Ok((PyTuple::empty(this.py()), options))
    }

    fn __repr__(this: &Bound<Self>) -> Result<String> {
        let options = Self::__getnewargs_ex__(this)?.1;
        let shown: Vec<_> = options.iter().map(|(name, value)| format!("{name}={value}")).collect();
        Ok(format!("Zone({})", shown.join(", ")))
    }
}

/// Points for a mover's position to pass through at `speed`, as in `world.add_mover(rect, path=path)`.
///
/// `repeat` is "ping_pong", "loop" or "once". `pause` is the seconds to wait at every point, or a list with those
/// of each. `ease`, from 0 to 1, is how much it slows down at each.
#[pyclass(frozen, eq, module = "carom")]
#[derive(PartialEq)]
pub struct MoverPath(pub carom::MoverPath);

pub fn path(any: Arg) -> Result<carom::MoverPath> {
    Ok(any.cast::<MoverPath>().map_err(|_| wrong_type("path", "a MoverPath", any))?.get().0.clone())
}

#[pymethods]
impl MoverPath {
    #[new]
    #[pyo3(
        signature = (points, speed, *, repeat = None, pause = None, ease = None, **unknown),
        text_signature = "(points, speed, *, repeat=None, pause=None, ease=None)"
    )]
    fn new(
        points: Arg,
        speed: Arg,
        repeat: Option<Arg>,
        pause: Option<Arg>,
        ease: Option<Arg>,
        unknown: Option<Keywords>,
    ) -> Result<Self> {
        refuse_unknown(unknown, &["repeat", "pause", "ease"])?;
        let path = carom::MoverPath::new(points.each("points", Argument::vector)?, speed.number("speed")?)
            .repeat(repeat.map_or(Ok(carom::Repeat::default()), |repeat| repeat.word("repeat"))?)
            .ease(ease.map_or(Ok(0.0), |ease| ease.number("ease"))?);
        let path = match pause {
            Some(each) if each.sequence_len().is_some() => path.pauses(each.each("pause", Argument::number)?),
            Some(all) => path.pause(all.number("pause")?),
            None => path,
        };
        Ok(Self(path.validate().map_err(|error| match error {
            carom::Error::Invalid { argument: "pauses", .. } => Error::renamed(error, "pause"),
            other => other.into(),
        })?))
    }

    /// Its points, in order.
    #[getter]
    fn points(&self) -> Vec<Pair> {
        self.0.points().map(pair).collect()
    }

    /// What it does at its last point: "ping_pong", "loop" or "once".
    #[getter]
    fn repeat(&self) -> &'static str {
        self.0.repeats().word()
    }

    /// The seconds after which it repeats or, if it does not, reaches its last point.
    #[getter]
    fn duration(&self) -> f64 {
        self.0.duration()
    }

    /// Where it is, some seconds after its start.
    fn position_at(&self, seconds: Arg) -> Result<Pair> {
        seconds.number("seconds")?;
        Ok(pair(self.0.position_at(seconds.unbounded("seconds")?)))
    }

    fn __repr__(&self) -> String {
        format!("<MoverPath of {} points and {:.2} seconds>", self.0.points().len(), self.0.duration())
    }
}

saveable!(MoverPath);

properties!(Body {
    /// How its restitution is mixed with another's: "max", "average", "multiply" or "min". Of two bodies, the
    /// one whose word is later in that list chooses.
    restitution_mix, set_restitution_mix;
    /// The speed that it adds, straight out from its surface, to a dynamic body or character that hits it (0).
    bumper, set_bumper;
    /// Whether an actor carries what stands on it. An actor or mover that is a sensor carries what is inside.
    carries_riders, set_carries_riders;
    /// Which way is up for an actor or a character: "negative_y", "positive_y", "negative_x" or "positive_x".
    up, set_up;
    /// How fast a mover turns, in radians a second: clockwise when y points down.
    angular_velocity, set_angular_velocity;
    /// How far a mover has turned, in radians. Setting it is a teleport.
    angle, set_angle;
    /// The point round which a mover turns, which is also its position.
    pivot, set_pivot;
    /// How many seconds a mover is into the present round of its path, or None.
    path_time;
    /// The greatest length of its tether, or None. Set it to reel the rope in or out.
    tether_length, set_tether_length;
    /// Whether a sensor that follows a body is mirrored, with its offset, to that body's other side.
    flipped, set_flipped;
});

fn offset_of(offset: Option<Arg>) -> Result<Vec2> {
    offset.map_or(Ok(Vec2::ZERO), |offset| offset.vector("offset"))
}

#[pymethods]
impl Body {
    /// Its `Zone`, or None. Giving it one makes it a sensor.
    #[getter]
    fn zone(&self, py: Python) -> Result<Option<Zone>> {
        self.read(py, |simulation, id| simulation.world.body(id).map(|body| body.zone().map(Zone)))
    }

    #[setter]
    fn set_zone(&self, py: Python, given: Option<Arg>) -> Result {
        let given = given.map(zone).transpose()?;
        self.write(py, |simulation, id| simulation.world.set_zone(id, given))
    }

    /// A mover's `MoverPath`, or None. Setting one teleports it to the start, and None stops it.
    #[getter]
    fn path(&self, py: Python) -> Result<Option<MoverPath>> {
        self.read(py, |simulation, id| {
            simulation.world.body(id).map(|body| body.path().map(|(path, _)| MoverPath(path.clone())))
        })
    }

    #[setter]
    fn set_path(&self, py: Python, path: Option<Arg>) -> Result {
        self.start_path(py, path, None)
    }

    /// Puts a mover on a path, where that is some seconds after its start. Several can so share one path.
    #[pyo3(signature = (path, seconds = None))]
    fn start_path(&self, py: Python, path: Option<Arg>, seconds: Option<Arg>) -> Result {
        let path = path.map(self::path).transpose()?;
        let seconds = seconds.map_or(Ok(0.0), |seconds| seconds.unbounded("seconds"))?;
        self.place(py, |simulation, id| simulation.set_path(id, path, seconds))
    }

    /// Ties it by a rope of at most `length` to `anchor`: a point, or a body with an `offset` from its position.
    ///
    /// The rope pulls whichever ends are dynamic. If neither is, it holds an actor, and a platformer swings on it.
    #[pyo3(signature = (anchor, length, offset = None))]
    fn tether(&self, anchor: Arg, length: Arg, offset: Option<Arg>) -> Result {
        let (py, length, offset) = (anchor.py(), length.number("length")?, offset_of(offset)?);
        let anchor: carom::Anchor = if anchor.is_instance_of::<Self>() {
            (Self::id_in(self.world.bind(py), anchor, "anchor")?, offset).into()
        } else {
            (Vec2::from(anchor.array::<f32, 2>("anchor", "a body or two numbers", Argument::coordinate)?)
                + offset)
                .into()
        };
        self.write(py, |simulation, id| simulation.world.tether(id, anchor, length))
    }

    /// Releases its tether, if it has one. It keeps its velocity.
    fn untether(&self, py: Python) -> Result {
        self.write(py, |simulation, id| simulation.world.untether(id))
    }

    /// Its `Tether` as it is now, for drawing, or None.
    #[getter]
    fn rope<'py>(&self, py: Python<'py>) -> Result<Option<Object<'py>>> {
        let convert = |carom::Tether { anchor, point, length, .. }| -> Result<Object<'py>> {
            record!(py, "Tether", self.other(py, anchor)?, pair(point), length)
        };
        self.read(py, |simulation, id| simulation.world.body(id).map(|body| body.tether()))?
            .map(convert)
            .transpose()
    }

    /// Keeps an actor or mover that is a sensor at `offset` from `leader`, through every move, as for a sword.
    ///
    /// It senses all along the way, and sees other sensors too, but not its leader.
    #[pyo3(signature = (leader, offset = None))]
    fn attach_to(&self, leader: Arg, offset: Option<Arg>) -> Result {
        let (py, offset) = (leader.py(), offset_of(offset)?);
        let leader = Self::id_in(self.world.bind(py), leader, "leader")?;
        self.place(py, |simulation, id| simulation.world.attach(id, leader, offset))
    }

    /// Has it stop following another body, or hanging from one.
    fn detach(&self, py: Python) -> Result {
        self.write(py, |simulation, id| simulation.world.detach(id))
    }

    /// The body that it follows or hangs from, or None.
    #[getter]
    fn leader(&self, py: Python) -> Result<Option<Py<Self>>> {
        self.other(py, self.read(py, |simulation, id| simulation.world.body(id).map(|body| body.leader()))?)
    }
}

impl Body {
    fn other(&self, py: Python, id: Option<carom::BodyId>) -> Result<Option<Py<Self>>> {
        id.map(|id| World::body(self.world.bind(py), id)).transpose()
    }
}

#[pymethods]
impl World {
    /// Has two bodies pass through each other, as a shot and its shooter do, until `ignore` is False or one is removed.
    #[pyo3(signature = (body, other, ignore = None))]
    fn ignore_pair(this: &Bound<Self>, body: Arg, other: Arg, ignore: Option<Arg>) -> Result {
        let (body, other) = (Body::id_in(this, body, "body")?, Body::id_in(this, other, "other")?);
        let ignore = ignore.map_or(Ok(true), |ignore| ignore.flag("ignore"))?;
        Self::write(this, |world| world.simulation.world.ignore_pair(body, other, ignore))
    }

    /// Whether two bodies pass through each other because of `ignore_pair`, or as a follower and its leader.
    fn is_pair_ignored(this: &Bound<Self>, body: Arg, other: Arg) -> Result<bool> {
        let (body, other) = (Body::id_in(this, body, "body")?, Body::id_in(this, other, "other")?);
        Self::read(this, |world| Ok::<_, Raise>(world.simulation.world.is_pair_ignored(body, other)))
    }
}
