//! The frozen form of a camera.

use serde::{Deserialize, Serialize};

use super::exact::Exact;
use crate::camera::{Axis, Shake};
use crate::error::check;
use crate::geometry::dvec2;
use crate::save::Saved;
use crate::{Camera, Rect, Result, Up, Vec2};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SavedCamera {
    view_size: Vec2,
    zoom: f32,
    up: Up,
    follow: Follow,
    offset: Vec2,
    dead_zone: Vec2,
    look_ahead: (f32, Vec2),
    limits: Option<Rect>,
    pixel_snap: bool,
    /// The position, velocity and goal along each.
    axes: [[Exact; 3]; 2],
    lead: [Exact; 2],
    /// The amplitude, the length, when it was last renewed, and its age.
    shake: [Exact; 4],
    last_target: Option<Vec2>,
    corner: [Exact; 2],
}

frozen! {
    enum Follow for crate::Follow { Locked {}, Lag { half_life: f32 }, Spring { stiffness: f32, friction: f32 } }
}

impl Saved for Camera {
    type V1 = SavedCamera;

    fn save(&self) -> SavedCamera {
        let Self { view_size, zoom, up, offset, dead_zone, limits, pixel_snap, last_target, shake, .. } =
            *self;
        SavedCamera {
            follow: self.follow.into(),
            look_ahead: (self.look_ahead_seconds, self.look_ahead_reach),
            axes: self.axes.map(|Axis { position, velocity, goal }| [position, velocity, goal].map(Exact)),
            lead: [self.lead.x, self.lead.y].map(Exact),
            shake: [shake.amplitude, shake.seconds, shake.started, shake.age].map(Exact),
            corner: [self.corner.x, self.corner.y].map(Exact),
            view_size,
            zoom,
            up,
            offset,
            dead_zone,
            limits,
            pixel_snap,
            last_target,
        }
    }

    fn load(saved: SavedCamera) -> Result<Self> {
        let SavedCamera { axes, lead, shake, corner, last_target, up, pixel_snap, .. } = saved;
        let mut camera = Self::new(saved.view_size)?;
        camera.set_zoom(saved.zoom)?;
        camera.set_follow(saved.follow.into())?;
        camera.set_offset(saved.offset)?;
        camera.set_dead_zone(saved.dead_zone)?;
        camera.set_look_ahead(saved.look_ahead.0, saved.look_ahead.1)?;
        camera.set_limits(saved.limits)?;
        last_target.map(|target| camera.jump_to(target)).transpose()?;
        let [amplitude, seconds, started, age] = shake.map(f64::from);
        check::that(started <= age, "shake", "renewed no later than its age")?;
        Ok(Self {
            axes: axes.map(|[Exact(position), Exact(velocity), Exact(goal)]| Axis {
                position,
                velocity,
                goal,
            }),
            lead: dvec2(lead[0].0, lead[1].0),
            shake: Shake { amplitude, seconds, started, age },
            corner: dvec2(corner[0].0, corner[1].0),
            last_target,
            up,
            pixel_snap,
            ..camera
        })
    }
}
