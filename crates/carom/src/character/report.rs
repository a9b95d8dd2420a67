//! What a controller reports from an update.

use crate::Moved;

/// What a character jumped from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Jump {
    /// The ground or a ladder, or a ledge that it had only just left.
    Ground,
    /// Thin air: a double jump.
    Air,
    /// A wall.
    Wall,
}

/// What happened to a character in one update, for animation and sound.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Report {
    /// Set if it jumped.
    pub jumped: Option<Jump>,
    /// If it landed, the speed at which it was falling.
    pub landed: Option<f32>,
    /// Whether its head hit a ceiling.
    pub bumped: bool,
    /// Whether it began a dash.
    pub dashed: bool,
    /// Whether a mover has it squeezed, with no way out.
    pub crushed: bool,
    /// Where it went, what it hit on the way, and what it touches now.
    pub moved: Moved,
}
