//! The error type, and the adding of a place to its message.

use std::fmt;

use carom_text::escaped;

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
        Self { kind, message: escaped(&cause.to_string()) }
    }

    pub(crate) fn malformed(cause: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Malformed, cause)
    }

    pub(crate) fn no_match(cause: impl fmt::Display) -> Self {
        Self::new(ErrorKind::NoMatch, cause)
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
