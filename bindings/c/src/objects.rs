//! The objects behind handles. A handle is a key, never a pointer, so no number can do harm.

use std::cell::{RefCell, RefMut};
use std::collections::BTreeMap;

use carom::{
    Agent, Bounds, Box3, Camera, FixedStep, Moved, MoverPath, PointMass, Route, Spring, TileGrid, ViewCone,
    Wander,
};
use carom_bindings::{FlowField, NavGrid, PlatformGraph, Simulation};
use carom_levels::{Level, Motion};

use crate::abi::{CaromError, CaromHandle};
use crate::error::{Error, Result};

#[derive(Clone)]
pub struct World {
    pub game: Simulation,
    pub last_move: Moved,
}

impl From<Simulation> for World {
    fn from(game: Simulation) -> Self {
        Self { game, last_move: Moved::default() }
    }
}

pub struct Snapshot(pub Simulation);

pub trait Class: Into<Object> {
    const NAME: &str;

    fn within(object: &mut Object) -> Option<&mut Self>;
}

macro_rules! classes {
    ($($type:ident),*) => {
        pub enum Object {
            $($type(Box<$type>)),*
        }
        $(
            impl From<$type> for Object {
                fn from(value: $type) -> Self {
                    Self::$type(Box::new(value))
                }
            }

            impl Class for $type {
                const NAME: &str = stringify!($type);

                fn within(object: &mut Object) -> Option<&mut Self> {
                    if let Object::$type(value) = object { Some(value) } else { None }
                }
            }
        )*
    };
}

classes! {
    World, Snapshot, TileGrid, Camera, PointMass, Spring, Bounds, FixedStep, Box3,
    Agent, Route, Wander, ViewCone, Level, Motion, MoverPath, NavGrid, FlowField, PlatformGraph
}

pub struct Objects {
    by_handle: BTreeMap<CaromHandle, RefCell<Object>>,
    last: CaromHandle,
}

impl Objects {
    pub const fn new() -> Self {
        Self { by_handle: BTreeMap::new(), last: 0 }
    }

    pub fn insert(&mut self, object: Object) -> CaromHandle {
        self.last += 1;
        self.by_handle.insert(self.last, RefCell::new(object));
        self.last
    }

    pub fn free(&mut self, handle: CaromHandle) -> Result<()> {
        self.by_handle.remove(&handle).map(drop).ok_or_else(|| stale("object"))
    }

    /// `name` is that of the argument, for the error.
    #[inline(always)]
    pub fn get<T: Class>(&self, name: &str, handle: CaromHandle) -> Result<RefMut<'_, T>> {
        let cell = self.by_handle.get(&handle).ok_or_else(|| stale(name))?;
        let object = cell.try_borrow_mut().map_err(|_| Error::value(name, "another object"))?;
        RefMut::filter_map(object, T::within)
            .map_err(|_| Error(CaromError::Type, format!("`{name}` must be of the class {}", T::NAME)))
    }
}

#[cold]
fn stale(name: &str) -> Error {
    Error(CaromError::Stale, format!("`{name}` has been released, or is not a handle"))
}
