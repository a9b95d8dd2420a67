//! The errors of starting a game, and of parsing settings and input files.

use thiserror::Error;

#[derive(Debug, Error)]
pub enum StartError {
    #[error("the level has no player and no free spot on a floor")]
    NoFreeSpot,
    #[error(transparent)]
    Physics(#[from] carom::Error),
}

#[derive(Debug, Error)]
pub enum ParseError {
    #[error("{0}")]
    Syntax(String),
    /// The message names the nearest name that is known.
    #[error("{0}")]
    UnknownName(String),
    #[error("`{key}` must be {expected}, not `{value:.40}`")]
    BadValue { key: &'static str, expected: String, value: String },
    #[error("`{0}` is given twice")]
    Repeated(&'static str),
    #[error(transparent)]
    Rule(#[from] carom_levels::Error),
}

/// A mistake in a file, whose lines are counted from one.
#[derive(Debug, Error)]
#[error("line {line}: {cause}")]
pub struct LineError {
    pub line: usize,
    pub cause: ParseError,
}
