//! The two character controllers.

use carom::Input;
use carom_bindings::{Error, Simulation};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

use crate::arguments::{Arg, Argument, Keywords, configure, joined, place_among};
use crate::body::{Body, properties};
use crate::errors::{Result, wrong_type};
use crate::results::{self, Hit, Object};

/// An actor with a controller, which the world moves in each step. See `Platformer` and `TopDown`.
#[pyclass(frozen, extends = Body, subclass, module = "carom")]
pub struct Character;

/// A character that runs and jumps, from `World.add_platformer`.
#[pyclass(frozen, extends = Character, module = "carom")]
pub struct Platformer;

/// A character that is seen from above, from `World.add_top_down`.
#[pyclass(frozen, extends = Character, module = "carom")]
pub struct TopDown;

properties!(Character {
    /// Whether it is in a dash.
    dashing;
    /// Whether it began a dash in the last update.
    dashed;
});

properties!(TopDown {
    /// The unit vector in which it was last steered.
    facing;
});

properties!(Platformer {
    /// 1 if it faces right, and -1 if left.
    facing;
    /// What it jumped from in the last update: "ground", "air" or "wall". Otherwise None.
    jumped;
    /// The speed at which it landed in the last update. Otherwise None.
    landed;
    /// Whether its head hit a ceiling in the last update.
    bumped;
    /// Whether it is on a ladder.
    climbing;
    /// Whether it is sliding down a wall.
    wall_sliding;
    /// Whether it hangs from something. See `set_hanging`.
    hanging;
    /// Whether it is in the air on a tether that has pulled it. Left and right then pump the swing.
    swinging;
    /// Whether it has a dash to use.
    can_dash;
    /// How many more times it can jump before it must land.
    air_jumps_left;
});

#[inline]
fn change(
    body: &Bound<Body>,
    change: impl FnOnce(&mut carom_bindings::Character) -> carom_bindings::Result<()>,
) -> Result {
    body.get().write(body.py(), |simulation, id| change(simulation.character_mut(id)?))
}

#[pymethods]
impl Character {
    /// Holds these buttons, and no others, until the next call. It notices presses and releases itself.
    ///
    /// `up` and `down` climb ladders, and `down` with `jump` drops through a one-way platform.
    /// `horizontal` and `vertical` are a stick's tilt, from -1 to 1, positive to the right and upward.
    #[pyo3(
        signature = (*unnamed, **buttons),
        text_signature = "($self, *, left=False, right=False, up=False, down=False, jump=False, dash=False, \
            horizontal=0, vertical=0)"
    )]
    fn control(this: &Bound<Self>, unnamed: &Bound<PyTuple>, buttons: Option<Keywords>) -> Result {
        const NAMES: [&str; 8] = ["left", "right", "up", "down", "jump", "dash", "horizontal", "vertical"];
        if !unnamed.is_empty() {
            return Err(Error::Type("`control` takes its buttons by name, as in jump=True".into()).into());
        }
        let (mut held, mut tilts) = ([false; 6], [0.0; 2]);
        for (name, value) in buttons.into_iter().flatten() {
            let place = place_among(&name, &NAMES)?;
            let name = NAMES[place];
            match place.checked_sub(held.len()) {
                Some(axis) => tilts[axis] = value.number(name)?,
                None => {
                    held[place] = value.is_truthy().map_err(|_| wrong_type(name, "True or False", &value))?
                }
            }
        }
        let [left, right, up, down, jump, dash] = held;
        let input = Input::default().left(left).right(right).up(up).down(down).jump(jump).dash(dash);
        let input = input.stick(tilts[0], tilts[1])?;
        this.as_super().get().write(this.py(), |simulation, id| {
            simulation.character_mut(id).map(|character| character.control(input))
        })
    }

    /// What it ran into in the last update, in order.
    #[getter]
    fn hits(this: &Bound<Self>) -> Result<Vec<Hit>> {
        let (py, body) = (this.py(), this.as_super().get());
        results::hits(
            body.world.bind(py),
            &body.read(py, |simulation, id| {
                simulation.character(id).map(|found| found.outcome.hits.clone())
            })?,
        )
    }

    /// All its settings, as a new dict. Change them with `tune`.
    #[getter]
    fn tuning<'py>(this: &Bound<'py, Self>) -> Result<Bound<'py, PyDict>> {
        let tuning = this.as_super().get().read(this.py(), Simulation::tuning)?;
        let settings = PyDict::new(this.py());
        for (name, value) in tuning.values() {
            settings.set_item(name, results::value(this.py(), value)?)?;
        }
        Ok(settings)
    }

    /// Changes some of its settings, such as `run_speed`, `jump_height`, `air_jumps` or `wall_jump`.
    ///
    /// `tuning` lists them all. `time_to_apex` sets `gravity` so that a jump takes that long to peak.
    #[pyo3(signature = (**settings))]
    fn tune(this: &Bound<Self>, settings: Option<Keywords>) -> Result {
        let (py, body) = (this.py(), this.as_super().get());
        let tuning = configure(body.read(py, Simulation::tuning)?, settings)?.tuning;
        body.write(py, |simulation, id| simulation.set_tuning(id, tuning))
    }

    /// Throws it at a velocity, and takes away its steering for some seconds.
    fn knock_back(this: &Bound<Self>, velocity: Arg, seconds: Arg) -> Result {
        let (velocity, seconds) = (velocity.vector("velocity")?, seconds.number("seconds")?);
        change(this.as_super(), |character| character.knock_back(velocity, seconds))
    }

    /// Brings it to rest with its jumps refilled, as after a respawn.
    fn reset(this: &Bound<Self>) -> Result {
        this.as_super().get().write(this.py(), |simulation, id| {
            simulation.character_mut(id).map(|character| character.reset())
        })
    }

    /// 16 hex digits that stand for its controller's state, to go with `World.state_hash`.
    fn state_hash(this: &Bound<Self>) -> Result<String> {
        this.as_super().get().read(this.py(), |simulation, id| {
            simulation.character(id).map(|found| format!("{:016x}", found.state_hash()))
        })
    }
}

#[pymethods]
impl Platformer {
    /// Throws it up to a height, as a spring or a stomped enemy does, and refills its air jumps.
    fn launch(this: &Bound<Self>, height: Arg) -> Result {
        let height = height.number("height")?;
        change(this.as_super().as_super(), |character| character.launch(height))
    }

    /// Holds it still, where it is, on a ledge, a bar or a wall of the body `other`, which carries it.
    ///
    /// None lets go, as do a jump, a dash, and down with jump.
    fn set_hanging(this: &Bound<Self>, other: Option<Arg>) -> Result {
        let (py, body) = (this.py(), this.as_super().as_super().get());
        let other = other.map(|other| Body::id_in(body.world.bind(py), other, "other")).transpose()?;
        body.write(py, |simulation, id| simulation.set_hanging(id, other))
    }
}

#[pymethods]
impl TopDown {
    /// Steers it by a stick or by your own code, until the next call of this or `control`.
    ///
    /// The length of `direction`, up to 1, is the share of its top speed to go at.
    #[pyo3(signature = (direction, y = None))]
    fn steer<'py>(this: &Bound<Self>, direction: Arg<'_, 'py>, y: Option<Arg<'_, 'py>>) -> Result {
        let direction = joined(direction, y)?.free_vector("direction")?;
        change(this.as_super().as_super(), |character| character.steer(direction))
    }
}
