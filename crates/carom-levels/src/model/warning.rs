//! Warnings about a level, with a cap on their number.

use std::fmt;

use carom_text::{escaped, quoted};

/// Something that was left out of a level, or that its author probably did not intend. It displays
/// as one line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    kind: WarningKind,
    message: String,
}

/// What a [`Warning`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum WarningKind {
    /// An object, shape, property or room is unusable and was left out.
    LeftOut,
    /// A fault was worked round, such as a file that is not where the map says.
    Repaired,
    /// Nothing in the level is solid.
    NothingSolid,
    /// A platform or a hazard looks as if it moves, but has no motion that Carom understands.
    NoMotion,
    /// The level seems to be seen from above, where gravity makes no sense.
    TopDown,
}

impl Warning {
    /// What the warning is about.
    pub fn kind(&self) -> WarningKind {
        self.kind
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

/// Keeps the first warnings of each kind, and counts the rest.
#[derive(Clone, Debug, Default)]
pub(crate) struct Warnings {
    kept: Vec<Warning>,
    dropped: usize,
}

impl Warnings {
    const MOST_OF_A_KIND: usize = 50;

    pub fn add(&mut self, kind: WarningKind, message: impl fmt::Display) {
        if self.kept.iter().filter(|warning| warning.kind == kind).count() < Self::MOST_OF_A_KIND {
            self.kept.push(Warning { kind, message: escaped(&message.to_string()) });
        } else {
            self.dropped += 1;
        }
    }

    pub fn left_out(&mut self, cause: impl fmt::Display) {
        self.add(WarningKind::LeftOut, format_args!("{cause}; it is left out"));
    }

    pub fn unknown_type(&mut self, place: &str, name: &str) {
        self.left_out(format_args!("{place}: its type {} is unknown", quoted(name)));
    }

    /// Adds the others, naming the file or place that they are about.
    pub fn include(&mut self, place: &str, others: &Self) {
        for warning in &others.kept {
            self.add(warning.kind, format_args!("{place}: {warning}"));
        }
        self.dropped += others.dropped;
    }

    pub fn append(&mut self, others: Self) {
        others.kept.iter().for_each(|warning| self.add(warning.kind, warning));
        self.dropped += others.dropped;
    }

    pub fn finish(mut self) -> Vec<Warning> {
        if self.dropped > 0 {
            let message = format!("{} more warnings like these are not shown", self.dropped);
            self.kept.push(Warning { kind: WarningKind::LeftOut, message });
        }
        self.kept
    }
}
