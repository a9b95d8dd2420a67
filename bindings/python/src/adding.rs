//! Adding bodies to a world.

use carom::Tuning;
use carom_bindings::{
    BodyOptions, BodyType, FilterOptions, Geometry, MoveSpec, Options, TileOptions, WorldOptions,
};
use pyo3::prelude::*;

use crate::arguments::{Arg, Keywords, configure_with};
use crate::body::Body;
use crate::errors::Result;
use crate::sprites::{self, Anchor};
use crate::tiles::geometry;
use crate::world::World;

const OWN_OPTIONS: [&str; 3] = ["data", "sprite", "anchor"];

fn add<'py>(
    this: &Bound<'py, World>,
    body_type: BodyType,
    geometry: Geometry,
    keywords: Option<Keywords<'_, 'py>>,
) -> Result<Bound<'py, Body>> {
    let (mut data, mut sprite, mut anchor) = (None, None, Anchor::CENTER);
    let options =
        configure_with(BodyOptions::new(body_type, geometry)?, keywords, &OWN_OPTIONS, |_, name, value| {
            match name {
                "data" => data = Some(value.clone()),
                "sprite" => sprite = Some(sprites::checked(value)?.clone()),
                _ => anchor = Anchor::named(value)?,
            }
            Ok(())
        })?;
    let body = World::register(this, World::write(this, |world| world.simulation.add(options))?)?;
    body.get().set_data(data.as_ref().or(sprite.as_ref()));
    body.get().attached().anchor = anchor;
    if sprite.is_some() {
        sprites::attach(&body, sprite.as_ref())?;
    }
    Ok(body)
}

macro_rules! adders {
    ($($(#[doc = $doc:literal])* $method:ident($shape:ident) => $body_type:ident;)*) => {
        #[pymethods]
        impl World {$(
            $(#[doc = $doc])*
            #[pyo3(signature = ($shape, **options))]
            fn $method<'py>(this: &Bound<'py, Self>, $shape: Arg, options: Option<Keywords<'_, 'py>>) -> Result<Bound<'py, Body>> {
                add(this, BodyType::$body_type, geometry($shape, stringify!($shape))?, options)
            }
        )*}
    };
}

adders! {
    /// Adds something that never moves: a wall, a floor or, with `sensor=True`, a coin.
    ///
    /// `shape` is a rect (left, top, width, height), or a shape such as `Circle`. The options of every kind
    /// of body are the properties of `Body` that can be set, such as `one_way=True` or `data=anything`.
    add_fixed(shape) => Fixed;
    /// Adds a copy of a `TileGrid`, as one body.
    add_tiles(grid) => Tiles;
    /// Adds a moving platform. It goes by its velocity, carries its riders and pushes what is in its way.
    add_mover(shape) => Mover;
    /// Adds a body that your own code moves, with `Body.move`.
    add_actor(shape) => Actor;
    /// Adds a ball or a crate: it falls, slides and bounces, but never spins.
    add_dynamic(shape) => Dynamic;
    /// Adds a character that runs and jumps. It also takes the settings of `Character.tune`.
    add_platformer(shape) => Platformer;
    /// Adds a character that is seen from above. It also takes the settings of `Character.tune`.
    add_top_down(shape) => TopDown;
}

/// For the test that holds the typed options to the real ones.
#[pyfunction]
pub fn _option_names() -> Result<[Vec<&'static str>; 7]> {
    let body = BodyOptions::new(BodyType::Fixed, Geometry::Outline(carom::Vec2::ZERO.into()))?.names();
    Ok([
        WorldOptions::default().names(),
        [&body[..], &OWN_OPTIONS].concat(),
        Tuning::default().names(),
        [&MoveSpec::default().names()[..], &["respond"]].concat(),
        FilterOptions::default().names(),
        TileOptions::new(None).names(),
        crate::camera::OPTIONS.into(),
    ])
}
