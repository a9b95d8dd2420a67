//! The strings that stand for enums.

use carom::{Approach, BodyKind, Jump, Mix, Repeat, Response, Side, Up};
use carom_levels::{Adjacency, LayerKind, WarningKind};
use carom_navigation::{LinkKind, Progress, Reach};

use crate::error::{Error, Result};
use crate::kinds::BodyType;
use crate::names::resolve;

pub trait Word: Copy + PartialEq + 'static {
    const VALUES: &[Self];
    /// In the order of `VALUES`.
    const WORDS: &[&str];

    fn word(self) -> &'static str {
        Self::VALUES.iter().position(|&value| value == self).map_or("unknown", |place| Self::WORDS[place])
    }

    /// `name` is that of the argument, for the error.
    fn parse(name: &str, text: &str) -> Result<Self> {
        let word = resolve(name, text, Self::WORDS).map_err(Error::Value)?;
        Ok(Self::VALUES[Self::WORDS.iter().take_while(|&&other| other != word).count()])
    }
}

macro_rules! words {
    ($($type:ident { $($variant:ident $word:literal),* })*) => {$(
        impl Word for $type {
            const VALUES: &[Self] = &[$(Self::$variant),*];
            const WORDS: &[&str] = &[$($word),*];
        }
    )*};
}

words! {
    Side { Top "top", Bottom "bottom", Left "left", Right "right" }
    Up { NegativeY "negative_y", PositiveY "positive_y", NegativeX "negative_x", PositiveX "positive_x" }
    Mix { Max "max", Average "average", Multiply "multiply", Min "min" }
    Repeat { PingPong "ping_pong", Loop "loop", Once "once" }
    Response { Slide "slide", Stop "stop", Bounce "bounce", Cross "cross", Ignore "ignore" }
    Jump { Ground "ground", Air "air", Wall "wall" }
    Approach { Approaching "approaching", Parallel "parallel", Leaving "leaving" }
    BodyKind { Fixed "fixed", Tiles "tiles", Mover "mover", Actor "actor", Dynamic "dynamic" }
    BodyType {
        Fixed "fixed", Tiles "tiles", Mover "mover", Actor "actor", Dynamic "dynamic",
        Platformer "platformer", TopDown "top_down"
    }
    LayerKind { Tiles "tiles", IntGrid "int_grid", AutoTiles "auto_tiles", Objects "objects", Image "image" }
    WarningKind {
        LeftOut "left_out", Repaired "repaired", NothingSolid "nothing_solid", NoMotion "no_motion",
        TopDown "top_down"
    }
    Reach { Goal "goal", Nearest "nearest", Stuck "stuck" }
    Progress { Underway "underway", Arrived "arrived", NoWay "no_way" }
    LinkKind { Walk "walk", Fall "fall", Jump "jump", AirJump "air_jump", Climb "climb", Drop "drop" }
    Adjacency {
        North "north", NorthEast "north_east", East "east", SouthEast "south_east", South "south",
        SouthWest "south_west", West "west", NorthWest "north_west", LowerDepth "lower_depth",
        HigherDepth "higher_depth", Overlapping "overlapping", Unknown "unknown"
    }
}
