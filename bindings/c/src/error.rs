//! A code with a message.

use crate::abi::CaromError;

pub type Result<T> = std::result::Result<T, Error>;

pub struct Error(pub CaromError, pub String);

impl Error {
    pub fn value(name: &str, requirement: &str) -> Self {
        Self(CaromError::Value, format!("`{name}` must be {requirement}"))
    }

    pub fn null(name: &str) -> Self {
        Self(CaromError::Type, format!("`{name}` must not be null"))
    }

    pub fn unknown<'a>(kind: &str, given: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        Self(CaromError::Type, carom_bindings::unknown(kind, given, &Vec::from_iter(known)))
    }
}

impl From<carom_bindings::Error> for Error {
    #[cold]
    fn from(error: carom_bindings::Error) -> Self {
        let code = match error {
            carom_bindings::Error::Type(_) => CaromError::Type,
            carom_bindings::Error::Value(_) => CaromError::Value,
            carom_bindings::Error::Removed => CaromError::Stale,
            carom_bindings::Error::NoRoom => CaromError::NoRoom,
            carom_bindings::Error::Level(_) => CaromError::Level,
        };
        Self(code, error.to_string())
    }
}

impl From<carom::Error> for Error {
    #[cold]
    fn from(error: carom::Error) -> Self {
        carom_bindings::Error::from(error).into()
    }
}
