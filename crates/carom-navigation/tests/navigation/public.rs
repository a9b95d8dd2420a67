//! Runs over public files, which are not part of the project.
#![expect(clippy::disallowed_methods, clippy::disallowed_types, reason = "these tests read files")]

use std::path::{Path, PathBuf};

use carom_levels::{Loader, Role};

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let mut files: Vec<_> =
        entries.flat_map(|path| if path.is_dir() { files_in(&path) } else { vec![path] }).collect();
    files.sort();
    files
}

#[test]
#[ignore = "needs folders of levels, in CAROM_LEVELS"]
fn trips_are_finished_on_public_levels() {
    let folders = std::env::var("CAROM_LEVELS").expect("CAROM_LEVELS lists folders, as PATH does");
    let files = std::env::split_paths(&folders).flat_map(|folder| files_in(&folder));
    let is_map = |path: &PathBuf| {
        path.extension().is_some_and(|it| ["tmx", "tmj", "json", "lua", "ldtk"].iter().any(|&map| it == map))
    };
    // Tilesets are among the JSON files, and do not open.
    let levels = files.filter(is_map).flat_map(|path| Loader::new().open_all(path).unwrap_or_default());
    let levels: Vec<_> = levels
        .filter(|level| !level.looks_top_down() && level.count(Role::Solid) + level.count(Role::OneWay) > 0)
        .collect();
    assert!(!levels.is_empty(), "there are no levels in {folders}");
    let faults: Vec<String> = levels.iter().flat_map(crate::trips::faults_in).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
