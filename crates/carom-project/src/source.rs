//! Where files come from, and which of a folder's are levels.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use carom_levels::{Level, Loader};
use walkdir::{DirEntry, WalkDir};

use crate::error::{Error, Result};

const LARGEST_TEXT: u64 = 64 << 20;
/// Folders of what tools make, which may hold stale copies of levels.
const NOT_SOURCES: [&str; 3] = ["backups", "node_modules", "target"];

#[derive(Clone, Copy)]
pub enum Source<'a> {
    Disk,
    /// Given a path with forward slashes, it answers `NotFound` for a file that is not there.
    Memory(&'a dyn Fn(&str) -> io::Result<Vec<u8>>),
}

impl Source<'_> {
    fn read(self, path: &Path) -> io::Result<Vec<u8>> {
        let Self::Memory(read) = self else {
            let mut bytes = Vec::new();
            return File::open(path)?.take(LARGEST_TEXT + 1).read_to_end(&mut bytes).map(|_| bytes);
        };
        read(&slashed(path))
    }

    /// Reads a text file in any common encoding, with `\n` between its lines.
    pub fn read_text(self, path: &Path) -> Result<String> {
        let unreadable = |cause| Error::Unreadable { path: path.to_owned(), cause };
        let bytes = self.read(path).map_err(unreadable)?;
        if bytes.len() as u64 > LARGEST_TEXT {
            return Err(unreadable(io::Error::other(format!("it is larger than {} MB", LARGEST_TEXT >> 20))));
        }
        let (text, _) = carom_text::decode(&bytes, |_| None);
        if text.contains('\0') {
            return Err(unreadable(io::Error::other("it is not a text file")));
        }
        Ok(text.trim_end_matches('\u{1a}').replace("\r\n", "\n").replace('\r', "\n"))
    }

    /// Those of these files that can be opened by themselves, in the order in which a folder's are checked. Worlds and
    /// maps in `.xml` files count too, as they may when one level is asked for.
    pub fn levels_among<'p>(self, paths: impl IntoIterator<Item = &'p str>) -> Vec<&'p str> {
        let is_level = |path: &&str| {
            let file = Path::new(path);
            let ends_in = |ending| file.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending));
            let is_xml_map =
                || ends_in("xml") && self.read_text(file).is_ok_and(|text| text.contains("<map "));
            path.split('/').skip(1).all(is_source)
                && (self.is_level(file) || ends_in("world") || is_xml_map())
        };
        let mut levels = Vec::from_iter(paths.into_iter().filter(is_level));
        levels.sort_by_cached_key(|path| {
            Vec::from_iter(path.split_inclusive('/').map(|name| (name.ends_with('/'), natural(name))))
        });
        levels
    }

    /// A file with an ending that other things have too is judged by its looks, so that a damaged level still counts.
    fn is_level(self, path: &Path) -> bool {
        let text = || self.read_text(path).unwrap_or_default();
        match path.extension().unwrap_or_default().to_string_lossy().to_lowercase().as_str() {
            "tmx" | "tmj" | "ldtk" => true,
            "json" => {
                let text = text();
                let has = |keys: [&str; 2]| keys.iter().all(|key| text.contains(&format!("\"{key}\"")));
                has(["layers", "tilewidth"]) || has(["jsonVersion", "defs"])
            }
            "lua" => ["tiledversion = \"", "layers = {"].iter().all(|mark| text().contains(mark)),
            "txt" => {
                let text = text();
                let count = |is: fn(&char) -> bool| text.chars().filter(is).count();
                text.contains('#')
                    && count(|letter| "#.-=".contains(*letter)) > 2 * count(|letter| letter.is_alphanumeric())
            }
            _ => false,
        }
    }

    fn bytes_of(self, path: &Path) -> Result<Vec<u8>> {
        self.read(path).map_err(|cause| Error::Unreadable { path: path.to_owned(), cause })
    }

    pub(crate) fn open(self, loader: &Loader, path: &Path) -> Result<Level> {
        Ok(match self {
            Self::Disk => loader.open(path)?,
            Self::Memory(read) => loader.read(&path.to_string_lossy(), &self.bytes_of(path)?, read)?,
        })
    }

    pub(crate) fn open_all(self, loader: &Loader, path: &Path) -> Result<Vec<Level>> {
        Ok(match self {
            Self::Disk => loader.open_all(path)?,
            Self::Memory(read) => loader.read_all(&path.to_string_lossy(), &self.bytes_of(path)?, read)?,
        })
    }
}

pub(crate) fn slashed(path: &Path) -> String {
    path.to_string_lossy().replace('\\', "/")
}

/// The folder that a file is in, which for a bare name is the current one.
pub(crate) fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The level files in a folder and in those below it, each folder's own first, and "2" before "10".
pub(crate) fn level_files(folder: &Path) -> impl Iterator<Item = Result<PathBuf>> + use<> {
    let is_source = |entry: &DirEntry| entry.depth() == 0 || is_source(&entry.file_name().to_string_lossy());
    let is_level = |path: &Path| Source::Disk.is_level(path);
    let order = |entry: &DirEntry| (entry.path().is_dir(), natural(&entry.file_name().to_string_lossy()));
    let entries =
        WalkDir::new(folder).follow_links(true).sort_by_key(order).into_iter().filter_entry(is_source);
    entries.filter_map(move |entry| match entry {
        Ok(entry) => (entry.file_type().is_file() && is_level(entry.path())).then(|| Ok(entry.into_path())),
        Err(error) => {
            let path = error.path().filter(|path| path.is_dir() || is_level(path))?.to_owned();
            // A link back to a folder above has no error of its own, and hides nothing.
            Some(Err(Error::Unreadable { path, cause: error.into_io_error()? }))
        }
    })
}

fn is_source(name: &str) -> bool {
    !(name.starts_with('.') || NOT_SOURCES.contains(&name))
}

fn natural(name: &str) -> Vec<(usize, String)> {
    let letters = Vec::from_iter(name.chars());
    let runs = letters.chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit());
    runs.map(|run| (run.len(), String::from_iter(run))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_common_encoding_gives_the_same_text() {
        let utf16 = |text: &str, order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect();
        let files: [Vec<u8>; 7] = [
            "# é\n1".into(),
            "\u{feff}# é\r\n1".into(),
            b"# \xe9\r1\x1a".into(),
            utf16("\u{feff}# é\r\n1", u16::to_le_bytes),
            utf16("\u{feff}# é\r\n1", u16::to_be_bytes),
            utf16("# é\n1", u16::to_le_bytes),
            utf16("# é\n1", u16::to_be_bytes),
        ];
        for file in files {
            assert_eq!(Source::Memory(&|_| Ok(file.clone())).read_text(Path::new("a")).unwrap(), "# é\n1");
        }
    }
}
