//! Carom's game as a deterministic state machine, with its settings and replays. Internal to Carom.
#![forbid(unsafe_code)]

mod error;
mod replay;
mod rules;
mod settings;

pub use error::{LineError, ParseError, StartError};
pub use replay::{Recording, Timeline};
pub use rules::{
    Abilities, Course, DEFAULT_HZ, Enemy, Event, Faults, Game, Harm, Held, Key, Lock, LooseEnds, Mechanisms,
    Outcome, Player, Prop, Spotlight, Spring, Stage, Start, Teleport, boxes_meet, feet_of, is_checkpoint,
    layer, take_adjoining,
};
pub use settings::{
    CameraStyle, Chase, Form, HudStyle, Lined, Mode, Section, Settings, SettingsFile, Show, TOPICS, Topic,
    ViewSettings, Win, parse_point,
};
