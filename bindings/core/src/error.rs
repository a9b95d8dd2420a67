//! Errors, sorted as a scripting language would raise them.

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A value of the wrong type, an unknown option, or a call that does not suit the body.
    #[error("{0}")]
    Type(String),
    /// A value of the right type that is not allowed.
    #[error("{0}")]
    Value(String),
    #[error("the body has been removed from its world")]
    Removed,
    #[error("{}", carom::Error::NoRoom)]
    NoRoom,
    #[error(transparent)]
    Level(#[from] carom_levels::Error),
}

impl From<carom::Error> for Error {
    fn from(error: carom::Error) -> Self {
        match error {
            carom::Error::StaleHandle { .. } => Self::Removed,
            carom::Error::WrongKind { .. } => Self::Type(error.to_string()),
            carom::Error::NoRoom => Self::NoRoom,
            _ => Self::Value(error.to_string()),
        }
    }
}

impl Error {
    /// The same error, about the argument that the caller knows as `name`.
    pub fn renamed(error: carom::Error, name: &str) -> Self {
        match error {
            carom::Error::Invalid { requirement, .. } => {
                Self::Value(format!("`{name}` must be {requirement}"))
            }
            other => other.into(),
        }
    }
}
