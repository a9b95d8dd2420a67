//! The frozen form of a mover's path, which is new in format 2.

use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::{entry_of, place_in};
use crate::save::Saved;
use crate::{MoverPath, Repeat, Result, Vec2};

const REPEATS: [Repeat; 3] = [Repeat::PingPong, Repeat::Loop, Repeat::Once];

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Path {
    /// Each point, and the pause there.
    stops: Vec<(Vec2, f32)>,
    speed: f32,
    /// A place in `REPEATS`.
    repeat: u8,
    ease: f32,
}

impl Saved for MoverPath {
    type V1 = Path;

    fn save(&self) -> Path {
        let stops = self.stops.iter().map(|stop| (stop.point, stop.pause)).collect();
        Path { stops, speed: self.speed, repeat: place_in(&REPEATS, self.repeat), ease: self.ease }
    }

    fn load(Path { stops, speed, repeat, ease }: Path) -> Result<Self> {
        let path = Self::new(stops.iter().map(|stop| stop.0), speed).pauses(stops.iter().map(|stop| stop.1));
        path.repeat(entry_of(&REPEATS, repeat, "repeat")?).ease(ease).validate()
    }
}
