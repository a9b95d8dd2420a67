//! Roles: solid, one-way, hazard, coin and the rest.

use std::fmt;
use std::str::FromStr;

use carom_text::{listed, quoted, suggestion};

use super::Error;

/// What a cell or an object is to the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Role {
    /// Terrain that blocks from every side.
    Solid,
    /// Terrain that can be stood on, and jumped through from below.
    OneWay,
    /// Terrain that can be climbed.
    Ladder,
    /// Terrain that hurts.
    Hazard,
    /// Where the player starts.
    Player,
    /// Something to collect.
    Coin,
    /// Something to avoid or land on.
    Enemy,
    /// The end of the level.
    Goal,
    /// A moving platform.
    Mover,
    /// A dynamic circle.
    Ball,
    /// A dynamic box.
    Crate,
    /// Nothing, on purpose.
    Ignore,
    /// A key or a switch. Touching it opens its doors for good.
    Key,
    /// Solid until one of its keys is touched. In a level with no key, it is an exit.
    Door,
    /// Puts the player at its partner. With no partner, it is an exit.
    Teleport,
    /// Throws the player up.
    Spring,
}

impl Role {
    /// Every role.
    pub const ALL: &[Self] = &[
        Self::Solid,
        Self::OneWay,
        Self::Ladder,
        Self::Hazard,
        Self::Player,
        Self::Coin,
        Self::Enemy,
        Self::Goal,
        Self::Mover,
        Self::Ball,
        Self::Crate,
        Self::Ignore,
        Self::Key,
        Self::Door,
        Self::Teleport,
        Self::Spring,
    ];

    /// The name used in files and on the command line, such as `one_way`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Solid => "solid",
            Self::OneWay => "one_way",
            Self::Ladder => "ladder",
            Self::Hazard => "hazard",
            Self::Player => "player",
            Self::Coin => "coin",
            Self::Enemy => "enemy",
            Self::Goal => "goal",
            Self::Mover => "mover",
            Self::Ball => "ball",
            Self::Crate => "crate",
            Self::Ignore => "ignore",
            Self::Key => "key",
            Self::Door => "door",
            Self::Teleport => "teleport",
            Self::Spring => "spring",
        }
    }

    /// Whether [`Level::add_to`](crate::Level::add_to) puts it in the world.
    pub const fn is_terrain(self) -> bool {
        matches!(self, Self::Solid | Self::OneWay | Self::Ladder | Self::Hazard)
    }

    /// The tag that bodies of this role get by default. It is never 0.
    pub const fn tag(self) -> u64 {
        self as u64 + 1
    }

    /// The role whose [`tag`](Self::tag) this is.
    pub fn from_tag(tag: u64) -> Option<Self> {
        Self::ALL.iter().copied().find(|role| role.tag() == tag)
    }

    /// Whether a game spawns it.
    pub(crate) fn is_thing(self) -> bool {
        !self.is_terrain() && self != Self::Ignore
    }

    /// The role with this name, in any letter case or joining.
    pub(crate) fn named(name: &str) -> Option<Self> {
        fn letters(name: &str) -> impl Iterator<Item = u8> {
            name.bytes().take(32).filter(|byte| !b" _-".contains(byte)).map(|byte| byte.to_ascii_lowercase())
        }
        Self::ALL.iter().copied().find(|role| letters(role.name()).eq(letters(name)))
    }
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Role {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        Self::named(name).ok_or_else(|| {
            let nearest = suggestion(name, Self::ALL.iter().map(|role| role.name()));
            let cause =
                format!("{} is not a role{nearest}; the roles are {}", quoted(name), listed(Self::ALL));
            Error::no_match(cause)
        })
    }
}
