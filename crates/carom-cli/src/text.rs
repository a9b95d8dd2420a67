//! Text as people save and type it.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::host::{IN_BROWSER, dropped};

const LARGEST_FILE: u64 = 64 << 20;

/// Reads a text file in any common encoding, with `\n` between its lines.
pub fn read(path: &Path) -> Result<String> {
    let read = || {
        let mut bytes = Vec::new();
        if IN_BROWSER {
            bytes = dropped::read(path)?;
        } else {
            File::open(path)?.take(LARGEST_FILE + 1).read_to_end(&mut bytes)?;
        }
        ensure!(bytes.len() as u64 <= LARGEST_FILE, "it is larger than {} MB", LARGEST_FILE >> 20);
        let text = decode(&bytes);
        ensure!(!text.contains('\0'), "it is not a text file");
        Ok(text)
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}

fn decode(bytes: &[u8]) -> String {
    // A byte order mark, if there is one, overrules this guess.
    let guess: &Encoding = match bytes {
        [0, 1..=127, ..] => UTF_16BE,
        [1..=127, 0, ..] => UTF_16LE,
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        _ => WINDOWS_1252,
    };
    let text = guess.decode(bytes).0;
    text.trim_end_matches('\u{1a}').replace("\r\n", "\n").replace('\r', "\n")
}

/// Whether a terminal would act on a character, or break or reorder a line at it.
pub fn steers_terminal(letter: char) -> bool {
    letter.is_control() || matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Makes text from a file safe to show.
pub fn printable(text: &str) -> String {
    text.replace(steers_terminal, "\u{fffd}")
}

/// Whether two names differ only in letter case and in how their words are joined.
pub fn same_name(a: &str, b: &str) -> bool {
    letters(a) == letters(b)
}

/// Says that `given` is not a known `kind` of thing, and which name comes nearest.
pub fn unknown<'a>(kind: &str, given: &str, known: impl IntoIterator<Item = &'a str>) -> anyhow::Error {
    const FEW: usize = 12;
    let known: Vec<_> = known.into_iter().collect();
    let given: String = given.chars().take(60).collect();
    let likeness = |name: &str| {
        let (name, given) = (letters(name), letters(&given));
        strsim::jaro_winkler(&name, &given) + strsim::normalized_damerau_levenshtein(&name, &given)
    };
    let nearest = known.iter().rev().max_by(|a, b| likeness(a).total_cmp(&likeness(b))).unwrap_or(&"");
    let choices = if known.len() <= FEW { format!(" (one of {})", known.join(", ")) } else { String::new() };
    anyhow::anyhow!("unknown {kind} `{given}`; did you mean `{nearest}`?{choices}")
}

fn letters(name: &str) -> String {
    name.chars()
        .filter(|&c| !c.is_whitespace() && c != '-' && c != '_')
        .flat_map(char::to_lowercase)
        .collect()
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
            assert_eq!(decode(&file), "# é\n1");
        }
    }
}
