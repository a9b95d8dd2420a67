//! Carom's errors as Python's exceptions.

use carom_bindings::Error;
use carom_levels::ErrorKind;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;

use crate::arguments::Argument;

pyo3::import_exception!(carom, RemovedError);
pyo3::import_exception!(carom, NoRoomError);
pyo3::import_exception!(carom, LevelError);
pyo3::import_exception!(carom, LevelFileError);

/// What `?` turns any error into on its way to Python.
pub struct Raise(pub PyErr);

pub type Result<T = ()> = std::result::Result<T, Raise>;

impl From<Raise> for PyErr {
    fn from(error: Raise) -> Self {
        error.0
    }
}

impl From<PyErr> for Raise {
    fn from(error: PyErr) -> Self {
        Self(error)
    }
}

impl From<carom::Error> for Raise {
    fn from(error: carom::Error) -> Self {
        Error::from(error).into()
    }
}

impl From<Error> for Raise {
    #[cold]
    fn from(error: Error) -> Self {
        let message = error.to_string();
        Self(match error {
            Error::Type(_) => PyTypeError::new_err(message),
            Error::Value(_) => PyValueError::new_err(message),
            Error::Removed => RemovedError::new_err(message),
            Error::NoRoom => NoRoomError::new_err(message),
            Error::Level(error) if error.kind() == ErrorKind::Unreadable => LevelFileError::new_err(message),
            Error::Level(_) => LevelError::new_err(message),
        })
    }
}

#[cold]
pub fn invalid(name: &str, requirement: &str) -> Raise {
    Error::Value(format!("`{name}` must be {requirement}")).into()
}

#[cold]
pub fn wrong_type(name: &str, expected: &str, found: &Bound<PyAny>) -> Raise {
    let kind = found.get_type().name().map_or_else(|_| "that".into(), |name| name.to_string());
    let found = match found.sequence_len() {
        Some(length) => format!("{kind} of length {length}"),
        None => kind,
    };
    Error::Type(format!("`{name}` must be {expected}, not {found}")).into()
}

pub trait Named<T> {
    /// For an argument that Rust knows by another name.
    fn named(self, name: &str) -> Result<T>;
}

impl<T> Named<T> for carom::Result<T> {
    #[inline]
    fn named(self, name: &str) -> Result<T> {
        self.map_err(|error| Error::renamed(error, name).into())
    }
}
