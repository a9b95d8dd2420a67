//! From bytes to text, however the file was saved.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::model::{Error, Result, WarningKind, Warnings};

pub(crate) fn text<'a>(bytes: &'a [u8], warnings: &mut Warnings) -> Result<Cow<'a, str>> {
    let (encoding, mut bytes) = match (Encoding::for_bom(bytes), bytes) {
        (Some((encoding, mark)), _) => (encoding, &bytes[mark..]),
        (None, [1..=127, 0, 1..=127, 0, ..]) => (UTF_16LE, bytes),
        (None, [0, 1..=127, 0, 1..=127, ..]) => (UTF_16BE, bytes),
        (None, _) => (UTF_8, bytes),
    };
    // Tools that add a byte order mark do not always look for one first.
    while let Some((again, mark)) = Encoding::for_bom(bytes)
        && again == encoding
    {
        bytes = &bytes[mark..];
    }
    let text = match encoding.decode_without_bom_handling_and_without_replacement(bytes) {
        Some(text) => text,
        None if encoding != UTF_8 => {
            return Err(Error::malformed(format_args!("its {} text is cut off or damaged", encoding.name())));
        }
        None => legacy_encoding(bytes, warnings).decode_without_bom_handling(bytes).0,
    };
    if text.chars().take(1024).any(|letter| letter == '\0') {
        return Err(Error::malformed("not a level: it holds binary data, not Tiled, LDtk or a text grid"));
    }
    Ok(text)
}

/// The encoding of text that is not UTF-8: the one in its XML declaration, or else Windows' own.
fn legacy_encoding(bytes: &[u8], warnings: &mut Warnings) -> &'static Encoding {
    let declared = match quick_xml::Reader::from_reader(bytes).read_event() {
        Ok(quick_xml::events::Event::Decl(declaration)) => {
            declaration.encoding().and_then(|label| Encoding::for_label(label.ok()?.as_bytes()))
        }
        _ => None,
    };
    declared.filter(|&encoding| encoding != UTF_8 && encoding.is_ascii_compatible()).unwrap_or_else(|| {
        warnings.add(WarningKind::Repaired, "the text is not UTF-8, and was read as Windows-1252");
        WINDOWS_1252
    })
}
