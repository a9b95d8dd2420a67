//! Why a level could not be opened with its settings.

use std::io;
use std::path::PathBuf;

use carom_game::ParseError;

pub type Result<T> = std::result::Result<T, Error>;

/// Each displays as one whole line, so none has a source.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Level(#[from] carom_levels::Error),
    #[error("cannot read {}: {cause}", path.display())]
    Unreadable { path: PathBuf, cause: io::Error },
    #[error("{}:{line}: {cause}", path.display())]
    Config { path: PathBuf, line: usize, cause: String },
    #[error("--set {assignment}: {cause}")]
    Setting { assignment: String, cause: ParseError },
    #[error("{}: {cause}", path.display())]
    Folder { path: PathBuf, cause: String },
}
