//! The kinds of body, and which options each one heeds.

use carom::Tuning;

use crate::error::{Error, Result};

/// A kind of body, or an actor with a controller.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BodyType {
    Fixed,
    Tiles,
    Mover,
    Actor,
    Dynamic,
    Platformer,
    TopDown,
}

const TOP_DOWN_SETTINGS: [&str; 8] = [
    "run_speed",
    "run_acceleration",
    "ground_friction",
    "corner_correction",
    "dash",
    "dash_speed",
    "dash_time",
    "push_speed",
];

impl BodyType {
    pub fn is_character(self) -> bool {
        matches!(self, Self::Platformer | Self::TopDown)
    }

    fn noun(self) -> &'static str {
        match self {
            Self::Fixed => "a fixed body",
            Self::Tiles => "a tile grid",
            Self::Mover => "a mover",
            Self::Actor => "an actor",
            Self::Dynamic => "a dynamic body",
            Self::Platformer => "a platformer",
            Self::TopDown => "a top-down character",
        }
    }

    /// For a game that has tried to move it as another kind is moved.
    pub(crate) fn how_it_moves(self) -> String {
        let how = match self {
            Self::Fixed | Self::Tiles => "never moves, but a mover does",
            Self::Mover => "goes by its `velocity`, its `path` or `move_to`",
            Self::Actor => "goes only where `move` takes it",
            Self::Dynamic => "goes by its `velocity`, `apply_force` and `apply_impulse`",
            Self::Platformer | Self::TopDown => "goes by `control`, and is thrown by `knock_back`",
        };
        format!("{} {how}", self.noun())
    }

    /// Why an option or a setting would do nothing for this kind, if so.
    fn why_not(self, name: &str) -> Option<String> {
        use BodyType::*;
        let only = |whose: &str, instead: Option<&str>| {
            let instead = instead.map_or(String::new(), |name| format!("; did you mean `{name}`?"));
            Some(format!("it is for {whose}{instead}"))
        };
        let is_setting = || Tuning::SETTINGS.iter().any(|setting| setting.0 == name);
        match (name, self) {
            ("velocity", Fixed | Tiles | Actor) => Some(self.how_it_moves()),
            ("ladder", Actor | Dynamic | Platformer | TopDown) => {
                only("fixed bodies, tiles and movers", None)
            }
            ("mass" | "gravity_scale" | "drag" | "max_speed" | "bullet", Dynamic) => None,
            ("mass", Actor | Platformer | TopDown) => None,
            ("mass", _) => only("dynamic bodies, actors and characters", None),
            ("bumper", Dynamic) => only("bodies that are not dynamic", Some("restitution")),
            ("carries_riders", Fixed | Tiles | Dynamic) => only("actors, characters and movers", None),
            ("path" | "pivot" | "angular_velocity", _) => only("movers", None).filter(|_| self != Mover),
            ("max_speed", Platformer | TopDown) => only("dynamic bodies", Some("run_speed")),
            ("drag", Platformer | TopDown) => only("dynamic bodies", Some("ground_friction")),
            ("gravity_scale", Platformer) => only("dynamic bodies", Some("gravity")),
            ("gravity_scale" | "drag" | "max_speed" | "bullet", _) => only("dynamic bodies", None),
            ("gravity", Dynamic) => only("platformers and worlds", Some("gravity_scale")),
            (_, Platformer) => None,
            _ if TOP_DOWN_SETTINGS.contains(&name) => only("characters", None).filter(|_| self != TopDown),
            _ if is_setting() => only("platformers", None),
            _ => None,
        }
    }

    /// Whether the option or setting of exactly this name does anything for this kind.
    pub fn heeds(self, name: &str) -> bool {
        self.why_not(name).is_none()
    }

    pub(crate) fn check_heeds(self, name: &str) -> Result<()> {
        let refuse = |why| Err(Error::Type(format!("`{name}` is not an option of {}: {why}", self.noun())));
        self.why_not(name).map_or(Ok(()), refuse)
    }
}
