//! The periods of moving platforms, and so how long it is worth waiting for one.

use carom::{Rect, Vec2, overlaps};
use carom_game::{Course, Game};
use carom_levels::{Motion, Role};

use crate::state_key::{MOVER_RANGE, player};

const LONGEST_WAIT_SECONDS: f32 = 600.0;

struct Line {
    /// Everywhere that the mover comes within range of.
    served: Rect,
    /// The time of a round trip, or of the only trip.
    seconds: f32,
    repeats: bool,
}

pub struct MoverSchedule(Vec<Line>);

impl MoverSchedule {
    pub fn of(start: &Game) -> Self {
        let stage = start.stage();
        let movers = start.props().filter(|(prop, _)| prop.role == Role::Mover);
        let lines = movers.filter_map(|(prop, body)| {
            let (ways, seconds, repeats) = match prop.route.as_ref().map(|(course, _)| course) {
                Some(course @ Course::Path(path)) => (course.rail(), path.duration() as f32, true),
                Some(&Course::Straight(Motion::Shuttle { offset, speed, .. })) => {
                    (vec![offset], 2.0 * offset.length() / speed, true)
                }
                // It sets out when its key is taken, whenever that is.
                Some(&Course::Straight(Motion::Constant { velocity, .. })) => {
                    let seconds = time_to_leave(body.bounds(), velocity, stage.bounds);
                    (vec![velocity * seconds], seconds, true)
                }
                _ if body.velocity() == Vec2::ZERO => return None,
                _ => {
                    let seconds = time_to_leave(body.bounds(), body.velocity(), stage.bounds);
                    (vec![body.velocity() * seconds], seconds, false)
                }
            };
            let track =
                ways.into_iter().map(|way| body.bounds().translated(way)).fold(body.bounds(), Rect::union);
            Some(Line { served: track.expanded(MOVER_RANGE * stage.unit), seconds, repeats })
        });
        Self(lines.collect())
    }

    /// The seconds in which every mover that serves the player's place comes by. If there are
    /// several, it is long enough for them to meet in a few different ways.
    pub fn patience(&self, game: &Game) -> f32 {
        let lines = self.0.iter().filter(|line| overlaps(line.served, player(game).bounds()));
        let waits = lines.map(|line| if line.repeats { line.seconds } else { line.seconds - game.seconds() });
        let (count, longest) = waits.fold((0, 0.0), |(count, longest), wait| (count + 1, wait.max(longest)));
        (longest * if count > 1 { 4.0 } else { 1.0 }).min(LONGEST_WAIT_SECONDS)
    }
}

fn time_to_leave(body: Rect, velocity: Vec2, level: Rect) -> f32 {
    let along = |speed: f32, forward: f32, backward: f32| match speed {
        0.0 => LONGEST_WAIT_SECONDS,
        _ => (if speed > 0.0 { forward } else { backward }) / speed,
    };
    let (forward, backward) = (level.max - body.min, level.min - body.max);
    along(velocity.x, forward.x, backward.x).min(along(velocity.y, forward.y, backward.y)).max(0.0)
}
