//! A recording's header: what it was made with, and how that differs from the game that replays it.

use carom::Vec2;

use super::Recording;
use super::digest::level_digests;
use crate::rules::{Stage, Start};
use crate::settings::parse_point;

const OTHER_LEVEL: &str = "another level, or before this one or its roles changed";

impl Recording {
    /// Notes everything that a replay depends on.
    pub fn made_on(mut self, stage: &Stage) -> Self {
        let [digest, _] = level_digests(stage);
        self.notes = notes(stage, digest).map(|(subject, value)| (subject.to_owned(), value)).into();
        self
    }

    /// Where to start in a level that has no player. Another version may pick another spot, so a noted one counts.
    pub fn start(&self) -> Start {
        let noted = self.notes.iter().find(|note| note.0 == "spawn");
        noted.and_then(|note| parse_point(&note.1).ok()).map_or(Start::Anywhere, Start::At)
    }

    /// Each way in which a game is not the one that this was made in, worded to follow "recorded with".
    pub fn mismatches(&self, stage: &Stage) -> Vec<String> {
        // The digest takes a pass over the whole level, which a typed file is spared.
        if self.notes.is_empty() {
            return Vec::new();
        }
        let ([digest, older], mut found) = (level_digests(stage), Vec::new());
        for (subject, now) in notes(stage, digest) {
            for (_, then) in self.notes.iter().filter(|note| note.0 == subject && note.1 != now) {
                match subject {
                    "level" => found.extend((*then != older).then(|| OTHER_LEVEL.to_owned())),
                    _ => found.push(format!("{subject} `{then}`, not `{now}`")),
                }
            }
        }
        found
    }
}

fn notes(stage: &Stage, digest: String) -> [(&'static str, String); 5] {
    [
        ("version", env!("CARGO_PKG_VERSION").to_owned()),
        ("level", digest),
        ("spawn", stage.start.map_or("none".to_owned(), |Vec2 { x, y }| format!("{x},{y}"))),
        ("hz", stage.hz.to_string()),
        ("settings", stage.settings.summary()),
    ]
}
