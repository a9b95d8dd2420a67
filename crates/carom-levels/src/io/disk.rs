//! The only place that touches the file system.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

use crate::model::limits;

/// Reads a regular file. Opening a pipe or a device could block or never end.
pub(crate) fn read(path: &Path) -> io::Result<Vec<u8>> {
    let metadata = fs::metadata(path)?;
    if !metadata.is_file() {
        let cause = if metadata.is_dir() { "it is a folder" } else { "it is not a regular file" };
        return Err(io::Error::other(cause));
    }
    limits::BYTES
        .check(metadata.len())
        .map_err(|error| io::Error::new(io::ErrorKind::FileTooLarge, error))?;
    let mut bytes = Vec::with_capacity(usize::try_from(metadata.len()).unwrap_or(0));
    File::open(path)?.take(metadata.len()).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Where a file that a level refers to is. Paths saved on Windows may have the wrong letter case.
pub(crate) fn locate(folder: &Path, path: &str) -> PathBuf {
    let exact = folder.join(path);
    if exact.exists() { exact } else { find_in_any_case(folder, path).unwrap_or(exact) }
}

fn find_in_any_case(folder: &Path, path: &str) -> Option<PathBuf> {
    let mut found = Path::new(".").join(folder);
    for component in Path::new(path).components() {
        match component {
            Component::Normal(name) if !found.join(name).exists() => {
                let wanted = name.to_string_lossy().to_lowercase();
                let names = fs::read_dir(&found).ok()?.flatten().map(|entry| entry.file_name());
                found.push(names.filter(|name| name.to_string_lossy().to_lowercase() == wanted).min()?);
            }
            other => found.push(other),
        }
    }
    Some(found)
}
