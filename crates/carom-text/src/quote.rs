//! Sanitising, shortening and quoting text from a file for a message.

use std::fmt;

/// Whether a terminal would act on a character, or break or reorder a line at it.
pub fn steers_terminal(letter: char) -> bool {
    letter.is_control() || matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Makes text safe to show at its own length, by replacing what would steer a terminal.
pub fn printable(text: &str) -> String {
    text.replace(steers_terminal, "\u{fffd}")
}

/// Makes a name safe to show and still possible to find, by spelling out what would steer a terminal.
pub fn escaped(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for letter in text.chars() {
        if steers_terminal(letter) { safe.extend(letter.escape_default()) } else { safe.push(letter) }
    }
    safe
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
