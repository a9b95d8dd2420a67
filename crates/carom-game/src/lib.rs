//! Carom's game as a deterministic state machine, with its settings and replays. Internal to Carom.
#![forbid(unsafe_code)]

mod error;
mod replay;
mod rules;
mod settings;

pub use error::{LineError, ParseError, StartError};
pub use replay::{Recording, Timeline};
pub use rules::{
    DEFAULT_HZ, Enemy, Event, Faults, Game, Harm, Outcome, Player, Prop, Stage, Start, feet_of, layer,
};
pub use settings::{CameraStyle, HudStyle, Mode, Settings, Show, ViewSettings};
