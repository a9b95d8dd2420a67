//! Reading files, from the disk or from those that were dropped on the page.

use std::path::Path;
use std::{fs, io};

use anyhow::{Result, anyhow, ensure};
use carom_project::Source;

use super::{IN_BROWSER, dropped};

pub const SOURCE: Source =
    if IN_BROWSER { Source::Memory(&|path| dropped::read(Path::new(path))) } else { Source::Disk };

const LARGEST_IMAGE: u64 = 128 << 20;

/// A level names these files, so only regular ones are opened: a pipe or a device could block or never end.
pub fn read_image(path: &Path) -> Result<Vec<u8>> {
    let explained = |error: io::Error| match error.kind() {
        io::ErrorKind::NotFound => anyhow!("no such file"),
        _ => error.into(),
    };
    if IN_BROWSER {
        return dropped::read(path).map_err(explained);
    }
    let metadata = fs::metadata(path).map_err(explained)?;
    ensure!(metadata.is_file(), "it is not a regular file");
    ensure!(metadata.len() <= LARGEST_IMAGE, "it is larger than {} MB", LARGEST_IMAGE >> 20);
    Ok(fs::read(path)?)
}
