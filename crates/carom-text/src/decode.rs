//! Character encodings: from bytes to text, however the file was saved.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// Why decoded text may not be what its author wrote.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Doubt {
    AssumedWindows1252,
    /// With the name of its encoding. What could not be read is U+FFFD.
    DamagedUtf16(&'static str),
}

/// Decodes UTF-8 or UTF-16. Anything else is in the encoding that it has `declared`, or in Windows' own.
pub fn decode(mut bytes: &[u8], declared: fn(&[u8]) -> Option<String>) -> (Cow<'_, str>, Option<Doubt>) {
    // Tools that add a byte order mark do not always look for one first.
    let mut marked = UTF_8;
    while let Some((encoding, mark)) = Encoding::for_bom(bytes) {
        (marked, bytes) = (encoding, &bytes[mark..]);
    }
    let known = match bytes {
        _ if marked != UTF_8 => Some(marked),
        [0, 1..=127, ..] => Some(UTF_16BE),
        [1..=127, 0, ..] => Some(UTF_16LE),
        _ if str::from_utf8(bytes).is_ok() => Some(UTF_8),
        _ => declared(bytes)
            .and_then(|label| Encoding::for_label(label.as_bytes()))
            .filter(|&encoding| encoding != UTF_8 && encoding.is_ascii_compatible()),
    };
    let Some(encoding) = known else {
        return (WINDOWS_1252.decode_without_bom_handling(bytes).0, Some(Doubt::AssumedWindows1252));
    };
    let (text, has_errors) = encoding.decode_without_bom_handling(bytes);
    let is_damaged = has_errors && [UTF_16BE, UTF_16LE].contains(&encoding);
    (text, is_damaged.then_some(Doubt::DamagedUtf16(encoding.name())))
}
