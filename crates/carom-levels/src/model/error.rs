use std::fmt;

/// The result of reading a level.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a level could not be read. It displays as one line: the file, the place in it, the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

/// What sort of [`Error`] occurred.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The file, or one that it refers to, is missing or cannot be read.
    Unreadable,
    /// The file is damaged, or is no level at all.
    Malformed,
    /// The file is of a sort that Carom does not read, such as an isometric map.
    Unsupported,
    /// The file is past one of the limits on size.
    TooLarge,
    /// A role, selector or level name is misspelt or matches nothing.
    NoMatch,
}

impl Error {
    /// What sort of error this is.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    pub(crate) fn new(kind: ErrorKind, cause: impl fmt::Display) -> Self {
        Self { kind, message: printable(&cause.to_string()) }
    }

    pub(crate) fn malformed(cause: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Malformed, cause)
    }

    /// Puts the enclosing file or place in front of the message.
    pub(crate) fn within(self, place: impl fmt::Display) -> Self {
        Self::new(self.kind, format_args!("{place}: {}", self.message))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

impl From<carom::Error> for Error {
    fn from(error: carom::Error) -> Self {
        match error {
            carom::Error::Invalid { argument, requirement, .. } => {
                Self::malformed(format_args!("its {argument} must be {requirement}"))
            }
            other => Self::malformed(other),
        }
    }
}

pub(crate) trait Within<T> {
    fn within<P: fmt::Display>(self, place: impl FnOnce() -> P) -> Result<T>;
}

impl<T> Within<T> for Result<T> {
    fn within<P: fmt::Display>(self, place: impl FnOnce() -> P) -> Self {
        self.map_err(|error| error.within(place()))
    }
}

/// Makes a name from a level safe to show: line breaks, terminal escapes and marks that reorder
/// text are spelt out.
pub(crate) fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for letter in text.chars() {
        if letter.is_control() || matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}') {
            safe.extend(letter.escape_default());
        } else {
            safe.push(letter);
        }
    }
    safe
}

/// Cuts off text that is too long for a message.
pub(crate) fn shortened(text: &str, letters: usize) -> String {
    match text.char_indices().nth(letters) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

pub(crate) fn quoted(name: &str) -> String {
    format!("\"{}\"", shortened(name, 100))
}

/// Joins the first few dozen items with commas.
pub(crate) fn listed(items: impl IntoIterator<Item = impl fmt::Display>) -> String {
    let mut items = items.into_iter();
    let shown: Vec<_> = items.by_ref().take(40).map(|item| item.to_string()).collect();
    match items.count() {
        0 if shown.is_empty() => "none".to_owned(),
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}

/// " (did you mean …?)" if one of the names is close to the misspelt one, and otherwise nothing.
pub(crate) fn suggestion<'a>(misspelt: &str, names: impl IntoIterator<Item = &'a str>) -> String {
    let plain = |name| shortened(name, 60).to_lowercase();
    let misspelt = shortened(misspelt, 60).to_lowercase();
    let distances = names.into_iter().map(|name| (strsim::osa_distance(&misspelt, &plain(name)), name));
    match distances.min() {
        Some((distance, name)) if distance <= 1 + misspelt.len() / 4 => {
            format!(" (did you mean {}?)", quoted(name))
        }
        _ => String::new(),
    }
}
