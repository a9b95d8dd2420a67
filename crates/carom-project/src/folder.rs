//! Every level in a folder.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use carom_game::Settings;
use carom_levels::{Level, Rule};
use carom_text::unknown;

use crate::config::{Config, FILE_NAME};
use crate::error::{Error, Result};
use crate::setup::{Options, Setup};
use crate::source::{Source, level_files, slashed};

/// A level of a folder, or a file in it that could not be read.
pub struct Entry {
    /// The file's path from the folder, with forward slashes.
    pub file: String,
    /// The level's name, if the file is a project.
    pub room: Option<String>,
    pub setup: Result<Setup>,
}

impl Entry {
    pub fn label(&self) -> String {
        self.room.as_ref().map_or(self.file.clone(), |room| format!("{} {room}", self.file))
    }
}

/// Without a `config`, each level takes the nearest `carom.toml` on the way up to the folder itself.
pub fn open_folder(folder: &Path, options: &Options, config: Option<&Path>) -> Result<Vec<Entry>> {
    let refusal = |cause| Error::Folder { path: folder.to_owned(), cause };
    options.assign(&mut Settings::default())?;
    let mut groups = BTreeMap::<Option<PathBuf>, Vec<(usize, PathBuf)>>::new();
    for (place, file) in level_files(folder).enumerate() {
        let file = file?;
        let above = file.ancestors().skip(1).take_while(|above| above.starts_with(folder));
        let nearest = || above.map(|above| above.join(FILE_NAME)).find(|path| path.exists());
        groups.entry(config.map(Path::to_owned).or_else(nearest)).or_default().push((place, file));
    }
    let mut entries = Vec::new();
    for (path, files) in groups {
        let config = path.map_or_else(|| Ok(Config::default()), |path| Config::read(Source::Disk, &path))?;
        let open = |(place, file): &(usize, PathBuf)| {
            let entries =
                entries_of(file, slashed(file.strip_prefix(folder).unwrap_or(file)), options, &config);
            Vec::from_iter(entries.into_iter().map(|entry| (*place, entry)))
        };
        let group: Vec<_> = files.iter().flat_map(open).collect();
        // What seems to be missing may be in a file that could not be read, which is an error already.
        if group.iter().all(|(_, entry)| entry.setup.is_ok()) {
            options.verify(Source::Disk, &config, group.iter().flat_map(|(_, entry)| &entry.setup))?;
        }
        entries.extend(group);
    }
    if entries.is_empty() {
        return Err(refusal("it holds no Tiled map, LDtk project or text grid".to_owned()));
    }
    entries.sort_by_key(|&(place, _)| place);
    let mut entries: Vec<_> = entries.into_iter().map(|(_, entry)| entry).collect();
    let levels = || entries.iter().flat_map(|entry| &entry.setup).map(|setup| &*setup.level);
    options.roles.iter().try_for_each(|rule| rule.selector.find_in(levels()))?;
    if let Some(wanted) = &options.level {
        let is_wanted = |level: &Level| {
            [level.name(), &level.full_name()].iter().any(|name| name.eq_ignore_ascii_case(wanted))
        };
        if !levels().any(is_wanted) {
            return Err(refusal(unknown("level", wanted, levels().map(Level::name))));
        }
        entries.retain(|entry| entry.setup.as_ref().is_ok_and(|setup| is_wanted(&setup.level)));
    }
    if entries.iter().all(|entry| entry.setup.as_ref().is_ok_and(|setup| setup.skip)) {
        return Err(refusal("every level is skipped, so there is nothing to check".to_owned()));
    }
    Ok(entries)
}

fn entries_of(path: &Path, file: String, options: &Options, config: &Config) -> Vec<Entry> {
    let open =
        |roles| Options { roles, level: None, ..options.clone() }.open_unverified(Source::Disk, path, config);
    // The caller's rules, too, need match in only one of the files.
    let setups = open(Vec::new()).and_then(|setups| {
        let matches = |rule: &&Rule| rule.selector.find_in(setups.iter().map(|setup| &*setup.level)).is_ok();
        let roles = Vec::from_iter(options.roles.iter().filter(matches).cloned());
        if roles.is_empty() { Ok(setups) } else { open(roles) }
    });
    let entry = |setup: Setup| {
        let is_room = path.file_stem().is_none_or(|stem| *stem != *setup.level.full_name());
        Entry { file: file.clone(), room: is_room.then(|| setup.level.full_name()), setup: Ok(setup) }
    };
    match setups {
        Ok(setups) => setups.into_iter().map(entry).collect(),
        Err(error) => vec![Entry { file, room: None, setup: Err(error) }],
    }
}
