//! Neighbouring rooms of an LDtk world.

/// An LDtk room that adjoins another.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct AdjoiningRoom {
    /// Its name, as [`Loader::level`](crate::Loader::level) takes it.
    pub name: String,
    /// Where it lies, seen from the other room.
    pub direction: Adjacency,
}

/// Where an [`AdjoiningRoom`] lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Adjacency {
    /// Beyond the top edge.
    North,
    /// At the top right corner.
    NorthEast,
    /// Beyond the right edge.
    East,
    /// At the bottom right corner.
    SouthEast,
    /// Beyond the bottom edge.
    South,
    /// At the bottom left corner.
    SouthWest,
    /// Beyond the left edge.
    West,
    /// At the top left corner.
    NorthWest,
    /// In the same place, at a lower depth.
    LowerDepth,
    /// In the same place, at a higher depth.
    HigherDepth,
    /// Overlapping, at the same depth.
    Overlapping,
    /// The file gives a direction that Carom does not know.
    Unknown,
}

impl Adjacency {
    /// LDtk's symbol for it, such as `ne`, `<` or `o`. That of an unknown direction is `?`.
    pub const fn symbol(self) -> &'static str {
        match self {
            Self::North => "n",
            Self::NorthEast => "ne",
            Self::East => "e",
            Self::SouthEast => "se",
            Self::South => "s",
            Self::SouthWest => "sw",
            Self::West => "w",
            Self::NorthWest => "nw",
            Self::LowerDepth => "<",
            Self::HigherDepth => ">",
            Self::Overlapping => "o",
            Self::Unknown => "?",
        }
    }

    pub(crate) fn from_symbol(symbol: &str) -> Self {
        use Adjacency::*;
        let compass = [North, NorthEast, East, SouthEast, South, SouthWest, West, NorthWest];
        let mut known = compass.into_iter().chain([LowerDepth, HigherDepth, Overlapping]);
        known.find(|direction| direction.symbol() == symbol).unwrap_or(Unknown)
    }
}
