//! The files that have been brought: which are maps, which are used, and which are missing.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::Result;
use serde_json::{Value as Json, json};

use super::choice::Choice;
use super::loaded::Loaded;
use crate::host::{dropped, files};

#[derive(Default)]
pub struct Shelf {
    /// By the level that is open.
    used: BTreeSet<PathBuf>,
    missing: BTreeSet<PathBuf>,
    /// What a level that has been tried since then failed for want of.
    lacking: BTreeSet<PathBuf>,
}

impl Shelf {
    pub fn load(&mut self, choice: Choice) -> Result<Loaded> {
        let is_brought = choice.level.path.is_some();
        let (loaded, reads) = dropped::noting_reads(|| {
            let loaded = Loaded::read(choice)?;
            // Images are read only when they are first drawn.
            let textures = loaded.setup.level.textures().iter().filter(|_| is_brought);
            textures.for_each(|texture| drop(dropped::read(&texture.path)));
            Ok(loaded)
        });
        if loaded.is_ok() {
            *self = Self { used: reads.found, missing: reads.missing, lacking: BTreeSet::new() };
        } else if !reads.missing.is_empty() {
            self.lacking = reads.missing;
        }
        loaded
    }

    /// A file that is brought again without its folders takes the place of the one that was brought with them.
    pub fn place_for(&self, path: &str) -> String {
        let mut known = dropped::paths();
        known.retain(|other| Path::new(other).ends_with(path));
        if known.len() > 1 && !known.iter().any(|other| other == path) {
            known.retain(|other| self.used.contains(Path::new(other)));
        }
        <[String; 1]>::try_from(known).map_or_else(|_| path.to_owned(), |[only]| only)
    }

    pub fn describe(&self) -> Json {
        // A reader looks for a file in several places, and any file of that name will do.
        let missing = self.missing.union(&self.lacking).filter(|path| dropped::read(path).is_err());
        let by_name = BTreeMap::from_iter(missing.map(|path| (path.file_name(), path)));
        json!({"used": self.used, "missing": Vec::from_iter(by_name.into_values())})
    }
}

/// The likeliest to be wanted first: worlds, which stand for their maps, and text grids last.
pub fn maps() -> Vec<String> {
    let paths = dropped::paths();
    let mut maps = files::SOURCE.levels_among(paths.iter().map(String::as_str));
    let ends_in = |path: &str, ending| path.to_lowercase().ends_with(ending);
    maps.sort_by_key(|path| (!ends_in(path, ".world"), ends_in(path, ".txt")));
    maps.into_iter().map(str::to_owned).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_loose_file_replaces_its_one_namesake_or_the_one_in_use() {
        for path in ["a/one.tmx", "a/rock.tsx", "b/rock.tsx", "a/ice.tsx", "b/ice.tsx"] {
            dropped::store(Path::new(path), Vec::new());
        }
        let shelf = Shelf { used: ["b/rock.tsx".into()].into(), ..Shelf::default() };
        let places = ["one.tmx", "rock.tsx", "ice.tsx", "c/one.tmx"].map(|path| shelf.place_for(path));
        assert_eq!(places, ["a/one.tmx", "b/rock.tsx", "ice.tsx", "c/one.tmx"]);
    }
}
