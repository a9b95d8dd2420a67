//! Cameras.

use carom::{Camera, Follow, Rect, Up, Vec2};

use super::Call;
use crate::args::Mut;

pub fn calls() -> Vec<Call> {
    calls! {
        /// The view's size is in pixels of the screen.
        "new_camera"(view_size: Vec2) => Camera::new(view_size)?;
        /// Follows a target. Call it in every frame, with the frame's time.
        "camera.update"(camera: Mut<Camera>, target: Vec2, dt: f32) => camera.update(target, dt)?;
        /// Settles on a target at once.
        "camera.jump_to"(camera: Mut<Camera>, target: Vec2) => camera.jump_to(target)?;
        /// Keeps up with the target exactly.
        "camera.follow_locked"(camera: Mut<Camera>) => camera.set_follow(Follow::Locked)?;
        /// Closes half the distance in this many seconds.
        "camera.follow_lag"(camera: Mut<Camera>, half_life: f32) => camera.set_follow(Follow::lag(half_life))?;
        /// Closes a share of the distance in each tick, at any frame rate.
        "camera.follow_lag_per_tick"(camera: Mut<Camera>, share: f32, hz: f32) => camera.set_follow(Follow::lag_per_tick(share, hz)?)?;
        /// Overshoots if the friction is below twice the square root of the stiffness.
        "camera.follow_spring"(camera: Mut<Camera>, stiffness: f32, friction: f32) => camera.set_follow(Follow::spring(stiffness, friction))?;
        /// A tremor that fades.
        "camera.shake"(camera: Mut<Camera>, amplitude: f32, seconds: f32) => camera.shake(amplitude, seconds)?;
        "camera.get_center"(camera: Mut<Camera>) => camera.center();
        "camera.set_center"(camera: Mut<Camera>, center: Vec2) => camera.set_center(center)?;
        /// A box that the target can roam before the camera moves.
        "camera.set_dead_zone"(camera: Mut<Camera>, size: Vec2) => camera.set_dead_zone(size)?;
        /// Keeps the view inside a box, or with none frees it.
        "camera.set_limits"(camera: Mut<Camera>, limits: Option<Rect>) => camera.set_limits(limits)?;
        /// Shifts the view toward where the target will be, by at most the reach.
        "camera.set_look_ahead"(camera: Mut<Camera>, seconds: f32, reach: Vec2) => camera.set_look_ahead(seconds, reach)?;
        /// Aims the centre of the view this far from the target.
        "camera.set_offset"(camera: Mut<Camera>, offset: Vec2) => camera.set_offset(offset)?;
        /// Has the view scroll by whole pixels.
        "camera.set_pixel_snap"(camera: Mut<Camera>, snap: bool) => camera.set_pixel_snap(snap);
        "camera.set_up"(camera: Mut<Camera>, up: Up) => camera.set_up(up);
        "camera.get_view_size"(camera: Mut<Camera>) => camera.view_size();
        "camera.set_view_size"(camera: Mut<Camera>, view_size: Vec2) => camera.set_view_size(view_size)?;
        "camera.get_zoom"(camera: Mut<Camera>) => camera.zoom();
        /// Screen pixels for each unit of the world.
        "camera.set_zoom"(camera: Mut<Camera>, zoom: f32) => camera.set_zoom(zoom)?;
        /// The part of the world that is in view.
        "camera.get_visible"(camera: Mut<Camera>) => camera.visible();
        "camera.to_screen"(camera: Mut<Camera>, point: Vec2) => camera.to_screen(point);
        "camera.to_world"(camera: Mut<Camera>, point: Vec2) => camera.to_world(point);
    }
}
