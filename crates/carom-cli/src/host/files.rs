//! Reading files, from the disk or from those that were dropped on the page.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use carom_levels::{Level, Loader};

use super::{IN_BROWSER, dropped};

const LARGEST_FILE: u64 = 64 << 20;

pub fn exists(path: &Path) -> bool {
    path.exists() || dropped::exists(path)
}

pub fn open_level(loader: &Loader, path: &Path) -> carom_levels::Result<Level> {
    if !IN_BROWSER {
        return loader.open(path);
    }
    // The page names only maps that it has sent.
    let bytes = dropped::read(path).unwrap_or_default();
    loader.read(&path.to_string_lossy(), &bytes, |other| dropped::read(Path::new(other)))
}

/// Reads a text file in any common encoding, with `\n` between its lines.
pub fn read_text(path: &Path) -> Result<String> {
    let read = || {
        let mut bytes = Vec::new();
        if IN_BROWSER {
            bytes = dropped::read(path)?;
        } else {
            File::open(path)?.take(LARGEST_FILE + 1).read_to_end(&mut bytes)?;
        }
        ensure!(bytes.len() as u64 <= LARGEST_FILE, "it is larger than {} MB", LARGEST_FILE >> 20);
        let text = decode_lines(&bytes);
        ensure!(!text.contains('\0'), "it is not a text file");
        Ok(text)
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}

fn decode_lines(bytes: &[u8]) -> String {
    let (text, _) = carom_text::decode(bytes, |_| None);
    text.trim_end_matches('\u{1a}').replace("\r\n", "\n").replace('\r', "\n")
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
            assert_eq!(decode_lines(&file), "# é\n1");
        }
    }
}
