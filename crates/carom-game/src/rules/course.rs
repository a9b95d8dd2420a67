//! Where a level's mover is at any time.

use carom::{MoverPath, Repeat, Vec2};
use carom_levels::{Motion, Object};

pub enum Course {
    Straight(Motion),
    Path(MoverPath),
}

impl Course {
    /// `None` for one that stands still.
    pub fn of(mover: &Object) -> Option<Self> {
        mover.path().cloned().map(Self::Path).or(mover.motion().map(Self::Straight))
    }

    /// Where it is after a time, relative to where it started.
    pub fn offset_at(&self, seconds: f64) -> Vec2 {
        match self {
            Self::Straight(motion) => motion.offset_at(seconds),
            Self::Path(path) => path.position_at(seconds) - path.position_at(0.0),
        }
    }

    /// The line that it keeps to, relative to where it started. One that never turns back has none.
    pub fn rail(&self) -> Vec<Vec2> {
        match self {
            Self::Straight(Motion::Shuttle { offset, .. }) => vec![Vec2::ZERO, *offset],
            Self::Straight(_) => Vec::new(),
            Self::Path(path) => {
                let start = path.position_at(0.0);
                let closing = (path.repeats() == Repeat::Loop).then_some(start);
                path.points().chain(closing).map(|point| point - start).collect()
            }
        }
    }
}
