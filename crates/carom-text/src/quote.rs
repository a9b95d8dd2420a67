//! Sanitising, shortening and quoting text from a file for a message.

use std::fmt;

/// Replaces each character that a terminal would act on, or break or reorder a line at.
pub fn sanitized<S: AsRef<str>>(text: &str, stand_in: impl Fn(char) -> S) -> String {
    let mut safe = String::with_capacity(text.len());
    for letter in text.chars() {
        if letter.is_control() || matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}') {
            safe.push_str(stand_in(letter).as_ref());
        } else {
            safe.push(letter);
        }
    }
    safe
}

/// Makes text safe to show, at its own length.
pub fn printable(text: &str) -> String {
    sanitized(text, |_| "\u{fffd}")
}

/// Makes a name safe to show, spelt out so that it can still be found in its file.
pub fn escaped(text: &str) -> String {
    sanitized(text, |letter| letter.escape_default().to_string())
}

/// Cuts off text that is too long for a message.
pub fn shortened(text: &str, letters: usize) -> String {
    match text.char_indices().nth(letters) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

pub fn quoted(name: &str) -> String {
    format!("\"{}\"", shortened(name, 100))
}

/// Joins the first few dozen items with commas.
pub fn listed(items: impl IntoIterator<Item = impl fmt::Display>) -> String {
    let mut items = items.into_iter();
    let shown: Vec<_> = items.by_ref().take(40).map(|item| item.to_string()).collect();
    match items.count() {
        0 if shown.is_empty() => "none".to_owned(),
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}
