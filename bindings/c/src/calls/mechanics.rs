//! Zones, paths, turning, ropes, followers, hanging and ignored pairs.

use carom::{BodyId, MoverPath, Vec2, Zone};
use carom_bindings::Value;

use super::Call;
use crate::args::{Body, Game, Mut};
use crate::options::{Named, mover_path};
use crate::shapes::flat;

pub fn calls() -> Vec<Call> {
    calls! {
        /// Points for a mover's position to pass through.
        "new_mover_path"(points: Vec<Vec2>, speed: f32, mover_path_options: Named) => mover_path(points, speed, mover_path_options)?;
        /// As x, y, x, y.
        "mover_path.get_points"(path: Mut<MoverPath>) => flat(&path.points().collect::<Vec<_>>());
        "mover_path.get_repeats"(path: Mut<MoverPath>) => path.repeats();
        /// The seconds after which it repeats, or ends.
        "mover_path.get_duration"(path: Mut<MoverPath>) => path.duration();
        /// Where a mover on it is, some seconds after its start.
        "mover_path.position_at"(path: Mut<MoverPath>, seconds: f64) => path.position_at(seconds);
        /// A mover's path, and how many seconds it is into the present round of it.
        "body.get_path"(body: Body) => body.view()?.path().map(|(path, seconds)| (path.clone(), seconds)).unzip();
        /// Teleports a mover on to a path, some seconds after its start. With no path, it stops.
        "body.set_path"(body: Body, path: Option<Mut<MoverPath>>, seconds: Option<f64>) =>
            body.game.set_path(body.id, path.as_deref().cloned(), seconds.unwrap_or(0.0))?;
        /// The point round which a mover turns, which is then its position.
        "body.set_pivot"(body: Body, pivot: Vec2) => body.game.set(body.id, "pivot", Value::Vector(pivot))?;
        /// Its gravity, drag, current and buoyancy, if it is a zone.
        "body.get_zone"(body: Body) => body.view()?.zone();
        /// Makes it a sensor with its own gravity, drag, current and buoyancy, or with none a plain sensor.
        "body.set_zone"(body: Body, zone: Option<Zone>) => body.game.world.set_zone(body.id, zone)?;
        /// Ties it to a point, by a rope of at most this length.
        "body.tether"(body: Body, anchor: Vec2, length: f32) => body.game.world.tether(body.id, anchor, length)?;
        /// Ties it to another body, at an offset from that body's position.
        "body.tether_to"(body: Body, anchor: BodyId, length: f32, offset: Option<Vec2>) =>
            body.game.world.tether(body.id, (anchor, offset.unwrap_or_default()), length)?;
        /// Its rope, if it has one. Draw that to the `point`.
        "body.get_tether"(body: Body) => body.view()?.tether();
        /// Reels its tether in or out.
        "body.set_tether_length"(body: Body, length: f32) => body.game.world.set_tether_length(body.id, length)?;
        /// Lets go of its rope.
        "body.untether"(body: Body) => body.game.world.untether(body.id)?;
        /// Keeps a sensor at an offset from another body, through every move.
        "body.attach_to"(body: Body, leader: BodyId, offset: Option<Vec2>) =>
            body.game.world.attach(body.id, leader, offset.unwrap_or_default())?;
        /// Has it stop following another body, or hanging from one.
        "body.detach"(body: Body) => body.game.world.detach(body.id)?;
        /// The body that it follows or hangs from.
        "body.get_leader"(body: Body) => body.view()?.leader();
        /// Holds a platformer still on another body, which carries it. With none, it lets go.
        "body.set_hanging"(body: Body, other: Option<BodyId>) => body.game.set_hanging(body.id, other)?;
        /// Has two bodies pass through each other or, with false, no longer.
        "world.ignore_pair"(world: Game, body: BodyId, other: BodyId, ignore: Option<bool>) =>
            world.0.world.ignore_pair(body, other, ignore.unwrap_or(true))?;
        "world.is_pair_ignored"(world: Game, body: BodyId, other: BodyId) => world.0.world.is_pair_ignored(body, other);
    }
}
