//! The file watcher for hot reloading, which polls.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

const LOOK_SECONDS: f32 = 0.15;

/// When a file was last written and how long it is, or `None` while it does not exist.
type Stamp = Option<(SystemTime, u64)>;

pub struct Watch {
    files: Vec<(PathBuf, Stamp)>,
    seconds_to_look: f32,
    /// Something changed at the last look, and may still be being written.
    dirty: bool,
}

impl Watch {
    pub fn new(paths: Vec<PathBuf>) -> Self {
        let files = paths.into_iter().map(|path| (path.clone(), stamp(&path))).collect();
        Self { files, seconds_to_look: 0.0, dirty: false }
    }

    /// Lets time pass, and says whether a file has changed and come to rest again.
    pub fn has_changed(&mut self, seconds: f32) -> bool {
        self.seconds_to_look -= seconds;
        if self.seconds_to_look > 0.0 {
            return false;
        }
        self.seconds_to_look = LOOK_SECONDS;
        let was_dirty = std::mem::take(&mut self.dirty);
        for (path, seen) in &mut self.files {
            self.dirty |= std::mem::replace(seen, stamp(path)) != *seen;
        }
        was_dirty && !self.dirty
    }
}

fn stamp(path: &Path) -> Stamp {
    let metadata = fs::metadata(path).ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}
