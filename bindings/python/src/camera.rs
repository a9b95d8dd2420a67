//! The camera.

use carom::Vec2;
use pyo3::prelude::*;

use crate::arguments::{Arg, Argument, Keywords, NoOptions, configure_with, joined};
use crate::errors::{Named, Result, invalid, wrong_type};
use crate::motion::changes;
use crate::results::{Object, Pair, Quad, pair, quad, saveable};
use crate::shapes::{outline, rect};

/// How a camera keeps up with its target. Each way takes the same path at any frame rate.
#[pyclass(frozen, eq, module = "carom")]
#[derive(PartialEq)]
pub struct Follow(carom::Follow);

#[pymethods]
impl Follow {
    /// Stays on the target.
    #[staticmethod]
    fn locked() -> Self {
        Self(carom::Follow::Locked)
    }

    /// Trails the target, and halves the gap every `half_life` seconds.
    #[staticmethod]
    fn lag(half_life: Arg) -> Result<Self> {
        Self::checked(carom::Follow::lag(half_life.number("half_life")?))
    }

    /// The lag that closes `share` of the gap in each tick of a game that runs at `hz`.
    #[staticmethod]
    fn lag_per_tick(share: Arg, hz: Arg) -> Result<Self> {
        match carom::Follow::lag_per_tick(share.number("share")?, hz.number("hz")?) {
            Err(carom::Error::Invalid { argument: "half_life", .. }) => {
                Err(invalid("share", "large enough to close the gap at this `hz`"))
            }
            other => Ok(Self(other?)),
        }
    }

    /// Is pulled by a spring. It overshoots if `friction` is below twice the root of `stiffness`.
    #[staticmethod]
    fn spring(stiffness: Arg, friction: Arg) -> Result<Self> {
        Self::checked(carom::Follow::spring(stiffness.number("stiffness")?, friction.number("friction")?))
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> Result<(Object<'py>, Bound<'py, pyo3::types::PyTuple>)> {
        let (method, arguments) = this.get().recipe();
        Ok((this.get_type().getattr(method)?, pyo3::types::PyTuple::new(this.py(), arguments)?))
    }

    fn __repr__(&self) -> String {
        let (method, arguments) = self.recipe();
        format!("Follow.{method}({})", format!("{arguments:?}").trim_matches(['[', ']']))
    }
}

impl Follow {
    /// Rust waits until a camera is given it, which may be far from the mistake.
    fn checked(follow: carom::Follow) -> Result<Self> {
        carom::Camera::new(Vec2::ONE)?.set_follow(follow)?;
        Ok(Self(follow))
    }

    fn recipe(&self) -> (&'static str, Vec<f32>) {
        match self.0 {
            carom::Follow::Lag { half_life, .. } => ("lag", vec![half_life]),
            carom::Follow::Spring { stiffness, friction, .. } => ("spring", vec![stiffness, friction]),
            _ => ("locked", Vec::new()),
        }
    }
}

/// A view of `view_size` pixels that follows a target. It takes the options of `configure`.
#[pyclass(eq, module = "carom")]
#[derive(PartialEq)]
pub struct Camera(carom::Camera);

pub const OPTIONS: [&str; 8] =
    ["follow", "limits", "zoom", "offset", "dead_zone", "look_ahead", "pixel_snap", "up"];

impl Camera {
    fn with(mut self, keywords: Option<Keywords>) -> Result<Self> {
        let camera = &mut self.0;
        configure_with(NoOptions, keywords, &OPTIONS, |_, name, value| {
            match name {
                "follow" => camera.set_follow(
                    value.cast::<Follow>().map_err(|_| wrong_type(name, "a Follow", value))?.get().0,
                )?,
                "limits" if matches!(value.extract(), Ok(false)) => camera.set_limits(None)?,
                "limits" => camera.set_limits(Some(rect(value, name)?))?,
                "zoom" => camera.set_zoom(value.number(name)?)?,
                "offset" => camera.set_offset(value.vector(name)?)?,
                "dead_zone" => camera.set_dead_zone(value.vector(name)?).named(name)?,
                "look_ahead" => {
                    let [seconds, x, y] =
                        value.array(name, "seconds, a greatest x and a greatest y", Argument::number)?;
                    camera.set_look_ahead(seconds, [x, y]).named(name)?;
                }
                "pixel_snap" => camera.set_pixel_snap(value.flag(name)?),
                _ => camera.set_up(value.word(name)?),
            }
            Ok(())
        })?;
        Ok(self)
    }
}

changes!(Camera {
    /// Follows a point for `dt` seconds. Call it once a frame.
    update(target: vector, dt: number);
    /// Cuts to a target at once, as at the start of a level.
    jump_to(target: vector);
    /// Shakes the view by up to `amplitude`, fading out over `seconds`.
    shake(amplitude: number, seconds: number);
    #[setter] set_center(center: vector);
    #[setter] set_zoom(zoom: number);
    #[setter] set_view_size(view_size: vector);
});

#[pymethods]
impl Camera {
    #[new]
    #[pyo3(signature = (view_size, **options))]
    fn new(view_size: Arg, options: Option<Keywords>) -> Result<Self> {
        Self(carom::Camera::new(view_size.vector("view_size")?)?).with(options)
    }

    /// Changes options: `follow`, a `Follow`; `limits`, a rect to stay in, or False; `zoom`; `offset` from the
    /// target; `dead_zone`, a size in which the target roams freely; `look_ahead`, as (seconds, most x, most
    /// y); `pixel_snap`, to scroll by whole pixels; and `up`.
    #[pyo3(signature = (**options))]
    fn configure(this: &Bound<Self>, options: Option<Keywords>) -> Result {
        let camera = Self(this.borrow().0.clone());
        let changed = camera.with(options)?;
        *this.borrow_mut() = changed;
        Ok(())
    }

    /// The point of the world that is in the middle of the view.
    #[getter]
    fn center(this: &Bound<Self>) -> Pair {
        pair(this.borrow().0.center())
    }

    /// How many pixels of the screen one unit of the world covers.
    #[getter]
    fn zoom(&self) -> f32 {
        self.0.zoom()
    }

    /// The size of the view, in pixels of the screen.
    #[getter]
    fn view_size(this: &Bound<Self>) -> Pair {
        pair(this.borrow().0.view_size())
    }

    /// The rect of the world that is in view.
    #[getter]
    fn visible(this: &Bound<Self>) -> Quad {
        quad(this.borrow().0.visible())
    }

    /// Where a point of the world is drawn.
    #[pyo3(signature = (point, y = None))]
    fn to_screen<'py>(this: &Bound<Self>, point: Arg<'_, 'py>, y: Option<Arg<'_, 'py>>) -> Result<Pair> {
        let point = joined(point, y)?.vector("point")?;
        Ok(pair(this.borrow().0.to_screen(point)))
    }

    /// Where a rect, a body or a sprite is drawn, in whole pixels, so that neighbours leave no gap.
    fn rect_to_screen(this: &Bound<Self>, rect: Arg) -> Result<(i32, i32, i32, i32)> {
        let bounds = outline(rect, "rect")?.bounds();
        let [a, b] =
            [bounds.min, bounds.max].map(|corner| this.borrow().0.to_screen(corner) + Vec2::splat(0.5));
        let [left, top, right, bottom] =
            [a.min(b).x, a.min(b).y, a.max(b).x, a.max(b).y].map(|side| side.floor() as i32);
        Ok((left, top, right.saturating_sub(left), bottom.saturating_sub(top)))
    }

    /// The point of the world that is under a point of the screen, such as the mouse.
    #[pyo3(signature = (point, y = None))]
    fn to_world<'py>(this: &Bound<Self>, point: Arg<'_, 'py>, y: Option<Arg<'_, 'py>>) -> Result<Pair> {
        let point = joined(point, y)?.vector("point")?;
        Ok(pair(this.borrow().0.to_world(point)))
    }

    fn __repr__(&self) -> String {
        format!(
            "<Camera of {:?} on {:?}, zoom {}>",
            pair(self.0.view_size()),
            pair(self.0.center()),
            self.zoom()
        )
    }
}

saveable!(Camera);
