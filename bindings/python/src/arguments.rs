//! Reading arguments, with errors that name them.

use carom::{LIMIT, Vec2};
use carom_bindings::{Error, Options, Value, Word};
use pyo3::exceptions::PyOverflowError;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyBytes, PyDict, PyFloat, PyInt, PyMapping, PyString, PyTuple};

use crate::errors::{Raise, Result, invalid, wrong_type};

pub type Arg<'a, 'py> = &'a Bound<'py, PyAny>;
pub type Keywords<'a, 'py> = &'a Bound<'py, PyDict>;

pub trait Argument<'py> {
    fn any(&self) -> &Bound<'py, PyAny>;

    /// Any number but NaN.
    #[inline]
    fn unbounded(&self, name: &str) -> Result<f64> {
        let any = self.any();
        let number = match any.cast_exact::<PyFloat>() {
            Ok(float) => float.value(),
            Err(_) => any.extract::<f64>().map_err(|error| {
                let is_huge = error.is_instance_of::<PyOverflowError>(any.py());
                if is_huge { invalid(name, "finite") } else { wrong_type(name, "a number", any) }
            })?,
        };
        if number.is_nan() { Err(invalid(name, "a number, not NaN")) } else { Ok(number) }
    }

    #[inline]
    fn number(&self, name: &str) -> Result<f32> {
        Some(self.unbounded(name)? as f32)
            .filter(|number| number.is_finite())
            .ok_or_else(|| invalid(name, "finite"))
    }

    /// A coordinate, a speed or a length.
    #[inline]
    fn coordinate(&self, name: &str) -> Result<f32> {
        let number = self.number(name)?;
        if number.abs() <= LIMIT { Ok(number) } else { Err(invalid(name, "within ±1,000,000")) }
    }

    fn whole<T: TryFrom<i128>>(&self, name: &str) -> Result<T> {
        let any = self.any();
        let out_of_range = || invalid(name, "a whole number that is in range");
        match any.extract::<i128>() {
            Ok(number) => number.try_into().map_err(|_| out_of_range()),
            Err(error) if error.is_instance_of::<PyOverflowError>(any.py()) => Err(out_of_range()),
            Err(_) => Err(wrong_type(name, "an int", any)),
        }
    }

    /// The length of a tuple, a list, a `Vector2`, a `Rect` or the like.
    #[inline]
    fn sequence_len(&self) -> Option<usize> {
        let any = self.any();
        if let Ok(tuple) = any.cast_exact::<PyTuple>() {
            return Some(tuple.len());
        }
        let is_other = any.is_instance_of::<PyString>()
            || any.is_instance_of::<PyBytes>()
            || any.is_instance_of::<PyDict>();
        any.len().ok().filter(|_| !is_other)
    }

    #[inline]
    fn array<T: Copy + Default, const N: usize>(
        &self,
        name: &str,
        expected: &str,
        read: impl Fn(Arg<'_, 'py>, &str) -> Result<T>,
    ) -> Result<[T; N]> {
        let (any, mut items) = (self.any(), [T::default(); N]);
        if self.sequence_len() != Some(N) {
            return Err(wrong_type(name, expected, any));
        }
        for (index, item) in items.iter_mut().enumerate() {
            *item = read(&any.get_item(index).map_err(|_| wrong_type(name, expected, any))?, name)?;
        }
        Ok(items)
    }

    /// A point or a velocity.
    #[inline]
    fn vector(&self, name: &str) -> Result<Vec2> {
        self.array(name, "two numbers", Argument::coordinate).map(<[f32; 2]>::into)
    }

    /// A force or a direction, which may be beyond the range of coordinates.
    fn free_vector(&self, name: &str) -> Result<Vec2> {
        self.array(name, "two numbers", Argument::number).map(<[f32; 2]>::into)
    }

    fn vector_3d(&self, name: &str) -> Result<[f32; 3]> {
        self.array(name, "three numbers", Argument::number)
    }

    fn cell(&self, name: &str) -> Result<[i32; 2]> {
        self.array(name, "a column and a row", Argument::whole)
    }

    fn each<T>(&self, name: &str, read: impl Fn(Arg<'_, 'py>, &str) -> Result<T>) -> Result<Vec<T>> {
        let items =
            self.any().try_iter().map_err(|_| wrong_type(name, "a list or another iterable", self.any()))?;
        items.map(|item| read(&item?, name)).collect()
    }

    fn text<'a>(&'a self, name: &str) -> Result<&'a str>
    where
        'py: 'a,
    {
        let text = self.any().cast::<PyString>().map_err(|_| wrong_type(name, "a str", self.any()))?;
        text.to_str().map_err(|_| invalid(name, "valid Unicode"))
    }

    fn word<W: Word>(&self, name: &str) -> Result<W> {
        Ok(W::parse(name, self.text(name)?)?)
    }

    fn flag(&self, name: &str) -> Result<bool> {
        self.value(name)?.flag(name).map_err(|error| self.refused(error, name))
    }

    /// The shared layer's refusal of a [`value`](Self::value), with Python's name for the type that was given.
    #[cold]
    fn refused(&self, error: Error, name: &str) -> Raise {
        if let Error::Type(message) = &error
            && let Some(rest) = message.strip_prefix(&format!("`{name}` must be "))
            && let Some((expected, _)) = rest.rsplit_once(", not ")
        {
            return wrong_type(name, &expected.replace("true or false", "True or False"), self.any());
        }
        error.into()
    }

    /// The value of an option or a property. What none of them takes is `Nothing`, so that the option can
    /// say what it does take.
    fn value<'a>(&'a self, name: &str) -> Result<Value<'a>>
    where
        'py: 'a,
    {
        let any = self.any();
        Ok(if let Ok(flag) = any.cast::<PyBool>() {
            Value::Flag(flag.is_true())
        } else if any.is_instance_of::<PyString>() {
            Value::Text(self.text(name)?)
        } else if any.is_instance_of::<PyFloat>() {
            Value::Number(self.unbounded(name)?)
        } else if any.is_instance_of::<PyInt>() {
            any.extract().map(Value::Integer).or_else(|_| self.unbounded(name).map(Value::Number))?
        } else if let Some(length) = self.sequence_len() {
            if length == 2 { Value::Vector(self.vector(name)?) } else { Value::Nothing }
        } else if let Ok(number) = any.extract() {
            Value::Integer(number)
        } else if let Ok(flag) = any.extract() {
            Value::Flag(flag)
        } else if any.extract::<f64>().is_ok() {
            Value::Number(self.unbounded(name)?)
        } else {
            Value::Nothing
        })
    }

    /// The entries of a dict whose keys are names.
    fn entries(&self, name: &str) -> Result<Vec<(Bound<'py, PyAny>, Bound<'py, PyAny>)>> {
        let mapping = self.any().cast::<PyMapping>().map_err(|_| wrong_type(name, "a dict", self.any()))?;
        Ok(mapping.items()?.extract()?)
    }
}

impl<'py> Argument<'py> for Bound<'py, PyAny> {
    #[inline]
    fn any(&self) -> &Self {
        self
    }
}

/// A pair that was given whole or, as pygame allows too, as two arguments.
#[inline]
pub fn joined<'py>(first: Arg<'_, 'py>, y: Option<Arg<'_, 'py>>) -> Result<Bound<'py, PyAny>> {
    Ok(match y {
        Some(y) => PyTuple::new(first.py(), [first, y])?.into_any(),
        None => first.clone(),
    })
}

/// Applies keyword arguments. `None` leaves an option at its default.
#[inline]
pub fn configure<O: Options>(options: O, keywords: Option<Keywords>) -> Result<O> {
    configure_with(options, keywords, &[], |_, _, _| Ok(()))
}

/// The same, with the options named in `own` going to `take`, since they hold Python's own objects.
#[inline]
pub fn configure_with<'py, O: Options>(
    mut options: O,
    keywords: Option<Keywords<'_, 'py>>,
    own: &[&'static str],
    mut take: impl FnMut(&mut O, &str, Arg<'_, 'py>) -> Result,
) -> Result<O> {
    // pyo3 makes this dict for each call, so nothing can change it meanwhile.
    for (name, value) in keywords.into_iter().flatten() {
        let name = option_name(&name, &options, own)?;
        match () {
            () if value.is_none() => {}
            () if own.contains(&name) => take(&mut options, name, &value)?,
            () => options.set(name, value.value(name)?).map_err(|error| value.refused(error, name))?,
        }
    }
    Ok(options)
}

/// The shared layer also takes Lua's spellings, which Python does not.
fn option_name(given: Arg, options: &impl Options, own: &[&'static str]) -> Result<&'static str> {
    let given = given.text("an option")?;
    let name = options.resolve(given, own)?;
    if name == given {
        Ok(name)
    } else {
        Err(Error::Type(format!("unknown option `{given}`; did you mean `{name}`?")).into())
    }
}

/// For calls that read all their options from Python's own objects.
pub struct NoOptions;

impl Options for NoOptions {
    fn names(&self) -> Vec<&'static str> {
        Vec::new()
    }

    fn try_set(&mut self, _: &str, _: Value) -> carom_bindings::Result<bool> {
        Ok(false)
    }
}

/// The place in `names` of a keyword. pyo3 would refuse an unknown one without offering the nearest.
#[inline]
pub fn place_among(keyword: Arg, names: &[&'static str]) -> Result<usize> {
    let given = keyword.text("an option")?;
    match names.iter().position(|&name| name == given) {
        Some(place) => Ok(place),
        None => option_name(keyword, &NoOptions, names).map(|_| 0),
    }
}

/// The same refusal, for the functions that are written in Python.
#[pyfunction]
pub fn _unknown_option(given: &Bound<PyString>, names: Vec<String>) -> String {
    carom_bindings::unknown(
        "option",
        &given.to_string_lossy(),
        &Vec::from_iter(names.iter().map(String::as_str)),
    )
}

/// Refuses the keywords that are left over from a call that takes `names`.
pub fn refuse_unknown(unknown: Option<Keywords>, names: &[&'static str]) -> Result {
    unknown.into_iter().flatten().try_for_each(|(keyword, _)| place_among(&keyword, names).map(drop))
}
