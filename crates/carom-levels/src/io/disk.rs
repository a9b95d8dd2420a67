//! The only place that touches the file system.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

use crate::model::limits;

/// Opens a regular file. Opening a pipe or a device could block or never end.
pub(crate) fn open(path: &Path) -> io::Result<File> {
    let metadata = fs::metadata(path)?;
    if !metadata.is_file() {
        let cause = if metadata.is_dir() { "it is a folder" } else { "it is not a regular file" };
        return Err(io::Error::other(cause));
    }
    File::open(path)
}

pub(crate) fn read(path: &Path) -> io::Result<Vec<u8>> {
    let file = open(path)?;
    let length = file.metadata()?.len();
    limits::BYTES.check(length).map_err(|error| io::Error::new(io::ErrorKind::FileTooLarge, error))?;
    let mut bytes = Vec::with_capacity(usize::try_from(length).unwrap_or(0));
    file.take(length).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Finds the files that a level refers to. Paths saved on Windows may have the wrong letter case.
pub(crate) struct Locator<'a> {
    folder: &'a Path,
    /// Each folder's names by their lower case. A tileset may name thousands of images in one folder.
    listings: RefCell<BTreeMap<PathBuf, BTreeMap<String, OsString>>>,
}

impl<'a> Locator<'a> {
    pub fn new(folder: &'a Path) -> Self {
        Self { folder, listings: RefCell::default() }
    }

    pub fn locate(&self, path: &str) -> PathBuf {
        let exact = self.folder.join(path);
        if exact.exists() { exact } else { self.find_in_any_case(path).unwrap_or(exact) }
    }

    pub fn names_in(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.locate(folder)).into_iter().flatten().flatten();
        entries.filter_map(|entry| entry.file_name().into_string().ok()).collect()
    }

    /// The whole path of a folder, as `..` would climb it.
    pub fn real_path(&self, folder: &str) -> PathBuf {
        fs::canonicalize(self.locate(folder)).unwrap_or_default()
    }

    fn find_in_any_case(&self, path: &str) -> Option<PathBuf> {
        let mut listings = self.listings.borrow_mut();
        let mut found = Path::new(".").join(self.folder);
        for component in Path::new(path).components() {
            match component {
                Component::Normal(name) if !found.join(name).exists() => {
                    let names = listings.entry(found.clone()).or_insert_with(|| list(&found));
                    found.push(names.get(&lower_case(name))?);
                }
                other => found.push(other),
            }
        }
        Some(found)
    }
}

/// Of names that differ only in case, the least is kept.
fn list(folder: &Path) -> BTreeMap<String, OsString> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let names: BTreeSet<_> = entries.map(|entry| entry.file_name()).collect();
    names.into_iter().rev().map(|name| (lower_case(&name), name)).collect()
}

fn lower_case(name: &OsStr) -> String {
    name.to_string_lossy().to_lowercase()
}
