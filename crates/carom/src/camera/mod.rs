//! A view onto the world that follows a target.

mod follow;
mod shake;

pub use follow::Follow;

use crate::error::check;
use crate::geometry::{DVec2, dvec2};
use crate::util::clamp;
use crate::{Rect, Result, Up, Vec2};
pub(crate) use follow::Axis;
use follow::INSTANT;
pub(crate) use shake::Shake;

/// The half-life with which the look-ahead swings round when the target turns.
const LOOK_AHEAD_HALF_LIFE: f64 = 0.25;

/// A view that follows a target, and converts between world and screen coordinates.
///
/// Screen coordinates start at the top left of the view, with y down. Call
/// [`update`](Self::update) once a frame with the position at which the target is drawn.
///
/// ```
/// use carom::{Camera, Follow, Rect, vec2};
///
/// let mut camera = Camera::new([700.0, 500.0])?;
/// camera.set_limits(Some(Rect::from_corner([0.0, 0.0], [4000.0, 1000.0])))?;
/// camera.set_follow(Follow::lag(0.1))?;
/// camera.jump_to([400.0, 350.0])?;
/// assert_eq!(camera.to_screen([150.0, 270.0]), vec2(100.0, 170.0));
///
/// camera.update([405.0, 350.0], 1.0 / 60.0)?;
/// assert!(camera.center().x > 400.0 && camera.center().x < 405.0);
/// # Ok::<(), carom::Error>(())
/// ```
#[doc(alias = "viewport", alias = "scroll")]
#[derive(Clone, Debug, PartialEq)]
pub struct Camera {
    pub(crate) view_size: Vec2,
    pub(crate) zoom: f32,
    pub(crate) up: Up,
    pub(crate) follow: Follow,
    pub(crate) offset: Vec2,
    pub(crate) dead_zone: Vec2,
    pub(crate) look_ahead_seconds: f32,
    pub(crate) look_ahead_reach: Vec2,
    pub(crate) limits: Option<Rect>,
    pub(crate) pixel_snap: bool,

    pub(crate) axes: [Axis; 2],
    pub(crate) lead: DVec2,
    pub(crate) shake: Shake,
    pub(crate) last_target: Option<Vec2>,
    /// The corner of the view with the smaller coordinates, derived from all of the above.
    pub(crate) corner: DVec2,
}

impl Camera {
    /// A locked camera with a view of this many pixels, placed so that world and screen
    /// coordinates are the same.
    pub fn new(view_size: impl Into<Vec2>) -> Result<Self> {
        let view_size = check::positive_size(view_size.into(), "view_size")?;
        let center = view_size.precise() * 0.5;
        Ok(Self {
            view_size,
            zoom: 1.0,
            up: Up::default(),
            follow: Follow::default(),
            offset: Vec2::ZERO,
            dead_zone: Vec2::ZERO,
            look_ahead_seconds: 0.0,
            look_ahead_reach: Vec2::ZERO,
            limits: None,
            pixel_snap: false,
            axes: [center.x, center.y].map(Axis::at),
            lead: DVec2::ZERO,
            shake: Shake::default(),
            last_target: None,
            corner: DVec2::ZERO,
        })
    }

    /// Resizes the view about its centre. A size with no area, as a minimised window has, is ignored.
    pub fn set_view_size(&mut self, view_size: impl Into<Vec2>) -> Result<()> {
        let view_size = view_size.into();
        if view_size.min(Vec2::ZERO) != Vec2::ZERO || view_size.x * view_size.y != 0.0 {
            self.view_size = check::positive_size(view_size, "view_size")?;
            self.frame();
        }
        Ok(())
    }

    /// Sets how many screen pixels one world unit covers.
    pub fn set_zoom(&mut self, zoom: f32) -> Result<()> {
        self.zoom = check::positive(zoom, "zoom")?;
        self.frame();
        Ok(())
    }

    /// Says which way is up in the world. The screen's y always points down.
    pub fn set_up(&mut self, up: Up) {
        self.up = up;
    }

    /// Sets how the camera keeps up, from the next update on.
    pub fn set_follow(&mut self, follow: Follow) -> Result<()> {
        self.follow = follow.validate()?;
        Ok(())
    }

    /// Aims the centre of the view this far from the target, in world units.
    pub fn set_offset(&mut self, offset: impl Into<Vec2>) -> Result<()> {
        self.offset = check::vector(offset.into(), "offset")?;
        Ok(())
    }

    /// Lets the target roam a box of this size, in world units, without moving the camera.
    pub fn set_dead_zone(&mut self, size: impl Into<Vec2>) -> Result<()> {
        self.dead_zone = check::size(size.into(), "size")?;
        Ok(())
    }

    /// Shifts the view toward where the target will be in `seconds`, by at most `reach` world
    /// units along each axis. The shift eases in and out.
    pub fn set_look_ahead(&mut self, seconds: f32, reach: impl Into<Vec2>) -> Result<()> {
        (self.look_ahead_seconds, self.look_ahead_reach) =
            (check::non_negative(seconds, "seconds")?, check::size(reach.into(), "reach")?);
        Ok(())
    }

    /// Keeps the view inside `limits`. Along an axis where they are smaller than the view, they
    /// are centred in it.
    #[doc(alias = "bounds")]
    pub fn set_limits(&mut self, limits: Option<Rect>) -> Result<()> {
        self.limits = limits.map(Rect::validate).transpose()?;
        self.frame();
        Ok(())
    }

    /// Scrolls by whole screen pixels, so that pixel art does not shimmer. The camera's own
    /// motion keeps its fractions.
    pub fn set_pixel_snap(&mut self, snap: bool) {
        self.pixel_snap = snap;
        self.frame();
    }

    /// Cuts to the target at once, as at the start of a level.
    pub fn jump_to(&mut self, target: impl Into<Vec2>) -> Result<()> {
        let target = check::vector(target.into(), "target")?;
        self.place(target.precise() + self.offset.precise(), Some(target));
        Ok(())
    }

    /// Puts the view somewhere other than on the target. The next update sets off from there.
    pub fn set_center(&mut self, center: impl Into<Vec2>) -> Result<()> {
        self.place(check::vector(center.into(), "center")?.precise(), None);
        Ok(())
    }

    /// Shakes the view by up to `amplitude` world units, fading out over `seconds`, unless it is
    /// already shaking harder. The shake may show that much beyond the limits.
    pub fn shake(&mut self, amplitude: f32, seconds: f32) -> Result<()> {
        let amplitude = f64::from(check::non_negative(amplitude, "amplitude")?);
        let seconds = f64::from(check::non_negative(seconds, "seconds")?);
        if amplitude >= self.shake.strength() {
            // The age runs on, so that a shake renewed every frame still moves.
            let age = if self.shake.strength() > 0.0 { self.shake.age } else { 0.0 };
            self.shake = Shake { amplitude, seconds, started: age, age };
        }
        Ok(())
    }

    /// Follows the target for `dt` seconds, taking it to have moved evenly since the last update.
    /// To report a target that teleported, update with a `dt` of zero.
    pub fn update(&mut self, target: impl Into<Vec2>, dt: f32) -> Result<()> {
        let target = check::vector(target.into(), "target")?;
        let dt = f64::from(check::time_step(dt)?);
        let previous = self.last_target.replace(target).unwrap_or(target);
        let [from, to] = [previous, target].map(|point| point.precise() + self.offset.precise());
        let slack = self.dead_zone.precise() * 0.5;
        self.axes[0].track(self.follow, [from.x, to.x], slack.x, dt);
        self.axes[1].track(self.follow, [from.y, to.y], slack.y, dt);
        if dt >= INSTANT {
            let reach = self.look_ahead_reach.precise();
            let lead = ((to - from) * (f64::from(self.look_ahead_seconds) / dt)).max(-reach).min(reach);
            self.lead = lead + (self.lead - lead) * libm::exp2(-dt / LOOK_AHEAD_HALF_LIFE);
        }
        self.shake.age += dt;
        self.frame();
        Ok(())
    }

    /// The point of the world that is drawn in the middle of the view.
    pub fn center(&self) -> Vec2 {
        (self.corner + self.extent() * 0.5).rounded()
    }

    /// The part of the world that is in view. Draw only what touches it.
    #[doc(alias = "cull")]
    pub fn visible(&self) -> Rect {
        Rect { min: self.corner.rounded(), max: (self.corner + self.extent()).rounded() }
    }

    /// The size of the view, in screen pixels.
    pub fn view_size(&self) -> Vec2 {
        self.view_size
    }

    /// How many screen pixels one world unit covers.
    pub fn zoom(&self) -> f32 {
        self.zoom
    }

    /// Where a point of the world is drawn.
    pub fn to_screen(&self, point: impl Into<Vec2>) -> Vec2 {
        self.flipped((point.into().precise() - self.corner) * f64::from(self.zoom)).rounded()
    }

    /// The point of the world under a point of the screen, such as the pointer.
    pub fn to_world(&self, point: impl Into<Vec2>) -> Vec2 {
        (self.corner + self.flipped(point.into().precise()) / f64::from(self.zoom)).rounded()
    }

    fn flipped(&self, pixel: DVec2) -> DVec2 {
        match self.up {
            Up::PositiveY => dvec2(pixel.x, f64::from(self.view_size.y) - pixel.y),
            _ => pixel,
        }
    }

    /// The size of the view in world units.
    fn extent(&self) -> DVec2 {
        self.view_size.precise() / f64::from(self.zoom)
    }

    fn place(&mut self, center: DVec2, target: Option<Vec2>) {
        self.axes = [center.x, center.y].map(Axis::at);
        self.lead = DVec2::ZERO;
        self.last_target = target;
        self.frame();
    }

    /// Works out the view. Limits, shake and snapping never feed back into the camera's motion,
    /// which is what keeps that independent of the frame rate.
    fn frame(&mut self) {
        let extent = self.extent();
        let mut corner = dvec2(self.axes[0].position, self.axes[1].position) + self.lead - extent * 0.5;
        if let Some(limits) = self.limits {
            let (low, high) = (limits.min.precise(), limits.max.precise() - extent);
            let fit =
                |value, low, high| if low > high { (low + high) / 2.0 } else { clamp(value, low, high) };
            corner = dvec2(fit(corner.x, low.x, high.x), fit(corner.y, low.y, high.y));
        }
        corner += self.shake.offset();
        if self.pixel_snap {
            let pixel = corner * f64::from(self.zoom);
            corner = dvec2(libm::round(pixel.x), libm::round(pixel.y)) / f64::from(self.zoom);
        }
        self.corner = corner;
    }
}
