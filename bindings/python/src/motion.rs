//! Motion that needs no world: the point mass, screen edges, springs and the fixed step.

use carom::{Edge, EdgesMet, Vec2};
use carom_bindings::Word;
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::arguments::{Arg, Argument, Keywords, joined, refuse_unknown};
use crate::errors::{Named, Result, wrong_type};
use crate::results::{Pair, pair, saveable, shown, shown_as_saved};
use crate::shapes::rect;

/// The textbook particle. Forces add up until the next `step`, which uses and forgets them.
///
/// It collides with nothing: for that, add a dynamic body to a `World`.
#[pyclass(eq, module = "carom")]
#[derive(PartialEq)]
pub struct PointMass(carom::PointMass);

/// Declares methods that read their arguments, and only then borrow the Rust value to change it.
macro_rules! changes {
    ($class:ident { $($(#[$meta:meta])* $method:ident($($argument:ident: $reader:ident),*);)* }) => {
        #[pymethods]
        impl $class {$(
            $(#[$meta])*
            fn $method(this: &Bound<Self>, $($argument: Arg),*) -> Result {
                $(let $argument = $argument.$reader(stringify!($argument))?;)*
                Ok(this.borrow_mut().0.$method($($argument),*)?)
            }
        )*}
    };
}
pub(crate) use changes;

changes!(PointMass {
    #[setter] set_position(position: vector);
    #[setter] set_velocity(velocity: vector);
    #[setter] set_mass(mass: number);
    /// Resists motion during the next step with `coefficient` times `normal_force`. It never reverses it.
    apply_friction(coefficient: number, normal_force: number);
    /// Slows it during the next step, so that exp(-rate) of its speed would be left after a second.
    apply_drag(rate: number);
    /// Resists motion during the next step with `coefficient` times the square of its speed, as air does.
    apply_quadratic_drag(coefficient: number);
    /// Updates the velocity, then moves by it.
    step(dt: number);
});

/// Declares methods that take one vector, whole or as two numbers.
macro_rules! pushes {
    ($($(#[doc = $doc:literal])* $method:ident($vector:ident);)*) => {
        #[pymethods]
        impl PointMass {$(
            $(#[doc = $doc])*
            #[pyo3(signature = ($vector, y = None))]
            fn $method<'py>(this: &Bound<Self>, $vector: Arg<'_, 'py>, y: Option<Arg<'_, 'py>>) -> Result {
                let $vector = joined($vector, y)?.free_vector(stringify!($vector))?;
                Ok(this.borrow_mut().0.$method($vector)?)
            }
        )*}
    };
}

pushes! {
    /// Pushes during the next step, as wind or thrust does. The effect is divided by the mass.
    apply_force(force);
    /// Accelerates during the next step whatever the mass, as gravity does.
    apply_acceleration(acceleration);
    /// Changes the velocity at once, by `impulse` over the mass.
    apply_impulse(impulse);
}

#[pymethods]
impl PointMass {
    #[new]
    #[pyo3(signature = (position, mass = None, *, velocity = None, max_speed = None, **unknown))]
    #[pyo3(text_signature = "(position, mass=None, *, velocity=None, max_speed=None)")]
    fn new(
        position: Arg,
        mass: Option<Arg>,
        velocity: Option<Arg>,
        max_speed: Option<Arg>,
        unknown: Option<Keywords>,
    ) -> Result<Self> {
        refuse_unknown(unknown, &["mass", "velocity", "max_speed"])?;
        let mass = mass.map_or(Ok(1.0), |mass| mass.number("mass"))?;
        let mut particle = carom::PointMass::new(position.vector("position")?, mass)?;
        particle.set_velocity(velocity.map_or(Ok(Vec2::ZERO), |velocity| velocity.vector("velocity"))?)?;
        particle.set_max_speed(max_speed.map(|speed| speed.number("max_speed")).transpose()?)?;
        Ok(Self(particle))
    }

    /// Where it is.
    #[getter]
    fn position(this: &Bound<Self>) -> Pair {
        pair(this.borrow().0.position())
    }

    /// How fast it moves, and which way.
    #[getter]
    fn velocity(this: &Bound<Self>) -> Pair {
        pair(this.borrow().0.velocity())
    }

    /// What forces and impulses are divided by.
    #[getter]
    fn mass(&self) -> f32 {
        self.0.mass()
    }

    /// The unit vector along its velocity. At rest, the way that it last moved.
    #[getter]
    fn facing(this: &Bound<Self>) -> Pair {
        pair(this.borrow().0.facing())
    }

    /// Whether it has reached the limit of coordinates, where it is stopped.
    #[getter]
    fn out_of_range(&self) -> bool {
        self.0.is_out_of_range()
    }

    /// Limits its speed, or with None lifts the limit.
    #[pyo3(signature = (max_speed))]
    fn set_max_speed(this: &Bound<Self>, max_speed: Option<Arg>) -> Result {
        let limit = max_speed.map(|speed| speed.number("max_speed")).transpose()?;
        Ok(this.borrow_mut().0.set_max_speed(limit)?)
    }

    /// Keeps a body of this width and height within `bounds`, after a step. Returns the edges that it met.
    #[pyo3(signature = (bounds, size = None))]
    fn confine(this: &Bound<Self>, bounds: Arg, size: Option<Arg>) -> Result<Vec<&'static str>> {
        let bounds = bounds.cast::<Bounds>().map_err(|_| wrong_type("bounds", "a Bounds", bounds))?.get().0;
        let size = size_of(size)?;
        Ok(edges(this.borrow_mut().0.confine(&bounds, size)?))
    }

    fn __repr__(&self) -> String {
        format!(
            "PointMass({}, {:?}, velocity={})",
            shown(self.0.position()),
            self.mass(),
            shown(self.0.velocity())
        )
    }
}

fn size_of(size: Option<Arg>) -> Result<Vec2> {
    size.map_or(Ok(Vec2::ZERO), |size| size.vector("size"))
}

fn edges(EdgesMet { left, right, top, bottom, .. }: EdgesMet) -> Vec<&'static str> {
    let all = [(left, "left"), (right, "right"), (top, "top"), (bottom, "bottom")];
    all.into_iter().filter(|edge| edge.0).map(|edge| edge.1).collect()
}

#[derive(Clone, Copy, PartialEq)]
struct EdgeName(Edge);

impl Word for EdgeName {
    const VALUES: &[Self] = &[Self(Edge::bounce(1.0)), Self(Edge::Wrap), Self(Edge::Stop), Self(Edge::Open)];
    const WORDS: &[&str] = &["bounce", "wrap", "stop", "open"];
}

fn rule(any: Arg, name: &str) -> Result<Edge> {
    if any.is_instance_of::<PyString>() {
        return any.word(name).map(|EdgeName(edge)| edge);
    }
    let restitution = any.number(name)?;
    if (0.0..=1.0).contains(&restitution) {
        Ok(Edge::bounce(restitution))
    } else {
        Err(crate::errors::invalid(name, "from 0 to 1"))
    }
}

/// A play area with a rule for its edges: "bounce", "wrap", "stop", "open", or the share of speed that a
/// bounce keeps. `left`, `right`, `top` and `bottom` give one edge a rule of its own.
#[pyclass(frozen, eq, module = "carom")]
#[derive(PartialEq)]
pub struct Bounds(carom::Bounds);

#[pymethods]
impl Bounds {
    #[new]
    #[pyo3(signature = (area, edge, *, left = None, right = None, top = None, bottom = None, up = None, **unknown))]
    #[pyo3(text_signature = "(area, edge, *, left=None, right=None, top=None, bottom=None, up=None)")]
    #[allow(clippy::too_many_arguments, reason = "they are keywords")]
    fn new(
        area: Arg,
        edge: Arg,
        left: Option<Arg>,
        right: Option<Arg>,
        top: Option<Arg>,
        bottom: Option<Arg>,
        up: Option<Arg>,
        unknown: Option<Keywords>,
    ) -> Result<Self> {
        refuse_unknown(unknown, &["left", "right", "top", "bottom", "up"])?;
        let usual = rule(edge, "edge")?;
        let own = |edge: Option<Arg>, name| edge.map_or(Ok(usual), |edge| rule(edge, name));
        let bounds = carom::Bounds::new(rect(area, "area")?, usual)
            .left(own(left, "left")?)
            .right(own(right, "right")?);
        let bounds = bounds.top(own(top, "top")?).bottom(own(bottom, "bottom")?);
        Ok(Self(bounds.up(up.map_or(Ok(carom::Up::default()), |up| up.word("up"))?)))
    }

    /// Applies the edges to a centre and a velocity of your own. Returns both, and the edges that were met.
    #[pyo3(signature = (position, velocity, size = None))]
    fn confine(
        &self,
        position: Arg,
        velocity: Arg,
        size: Option<Arg>,
    ) -> Result<(Pair, Pair, Vec<&'static str>)> {
        let (mut position, mut velocity) = (position.vector("position")?, velocity.vector("velocity")?);
        let met = self.0.confine(&mut position, &mut velocity, size_of(size)?)?;
        Ok((pair(position), pair(velocity), edges(met)))
    }
}

/// A damped spring. It only works out a force, so it suits any kind of body.
#[pyclass(frozen, eq, module = "carom")]
#[derive(PartialEq)]
pub struct Spring(carom::Spring);

#[pymethods]
impl Spring {
    #[new]
    fn new(rest_length: Arg, stiffness: Arg, damping: Arg) -> Result<Self> {
        let (length, stiffness) = (rest_length.number("rest_length")?, stiffness.number("stiffness")?);
        Ok(Self(carom::Spring::new(length, stiffness, damping.number("damping")?)?))
    }

    /// The force on one end, from its position and velocity relative to the other end.
    fn force(&self, offset: Arg, velocity: Arg) -> Result<Pair> {
        Ok(pair(self.0.force(offset.vector("offset")?, velocity.vector("velocity")?)))
    }
}

/// Turns uneven frames into `hz` equal steps a second, for rules of your own. A `World` has one already.
#[pyclass(eq, module = "carom")]
#[derive(PartialEq)]
pub struct FixedStep(carom::FixedStep);

#[pymethods]
impl FixedStep {
    #[new]
    #[pyo3(signature = (hz, *, longest_frame = None, **unknown), text_signature = "(hz, *, longest_frame=None)")]
    fn new(hz: Arg, longest_frame: Option<Arg>, unknown: Option<Keywords>) -> Result<Self> {
        refuse_unknown(unknown, &["longest_frame"])?;
        let mut clock = carom::FixedStep::new(hz.number("hz")?)?;
        if let Some(seconds) = longest_frame {
            clock.set_longest_frame(seconds.number("longest_frame")?).named("longest_frame")?;
        }
        Ok(Self(clock))
    }

    /// Adds a frame's time, and returns how many steps are now due.
    fn advance(this: &Bound<Self>, seconds: Arg) -> Result<u32> {
        let seconds = seconds.number("seconds")?;
        this.borrow_mut().0.advance(seconds).named("seconds")
    }

    /// Forgets the time that is left over, as after a pause.
    fn reset(&mut self) {
        self.0.reset();
    }

    /// The length of a step, in seconds.
    #[getter]
    fn dt(&self) -> f32 {
        self.0.dt()
    }

    /// The share of a step that has passed since the last one.
    #[getter]
    fn alpha(&self) -> f32 {
        self.0.alpha()
    }
}

fn try_out(bounds: &carom::Bounds) -> carom::Result<EdgesMet> {
    let [mut position, mut velocity] = [Vec2::ZERO; 2];
    bounds.confine(&mut position, &mut velocity, Vec2::ZERO)
}

saveable!(PointMass, Bounds => try_out, Spring, FixedStep);
shown_as_saved!(Bounds, Spring, FixedStep);
