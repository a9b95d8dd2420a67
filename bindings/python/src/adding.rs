//! Adding bodies to a world.

use carom_bindings::{
    BodyOptions, BodyType, FilterOptions, Geometry, MoveSpec, Options, TileOptions, TuningOptions,
    WorldOptions, ZoneOptions,
};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::arguments::{Arg, Keywords, configure_with};
use crate::body::Body;
use crate::errors::Result;
use crate::mechanics;
use crate::shapes::gathered;
use crate::sprites::{self, Anchor};
use crate::tiles::geometry;
use crate::world::World;

const OWN_OPTIONS: [&str; 3] = ["data", "sprite", "anchor"];
/// Those, and the shared options whose values are objects.
const OBJECT_OPTIONS: [&str; 5] = ["data", "sprite", "anchor", "zone", "path"];

fn add<'py>(
    this: &Bound<'py, World>,
    body_type: BodyType,
    geometry: Geometry,
    keywords: Option<Keywords<'_, 'py>>,
) -> Result<Bound<'py, Body>> {
    let (mut data, mut sprite, mut anchor) = (None, None, Anchor::CENTER);
    let options = configure_with(
        BodyOptions::new(body_type, geometry)?,
        keywords,
        &OBJECT_OPTIONS,
        |options, name, value| {
            match name {
                "data" => data = Some(value.clone()),
                "sprite" => sprite = Some(sprites::checked(value)?.clone()),
                "zone" => options.set_zone(mechanics::zone(value)?),
                "path" => options.set_path(mechanics::path(value)?)?,
                _ => anchor = Anchor::named(value)?,
            }
            Ok(())
        },
    )?;
    let body = World::register(this, World::write(this, |world| world.simulation.add(options))?)?;
    body.get().set_data(data.as_ref().or(sprite.as_ref()));
    body.get().attached().anchor = anchor;
    if sprite.is_some() {
        sprites::attach(&body, sprite.as_ref())?;
    }
    Ok(body)
}

macro_rules! adders {
    ($($(#[doc = $doc:literal])* $method:ident => $body_type:ident;)*) => {
        #[pymethods]
        impl World {$(
            $(#[doc = $doc])*
            #[pyo3(signature = (shape, *rest, **options))]
            fn $method<'py>(
                this: &Bound<'py, Self>,
                shape: Arg<'_, 'py>,
                rest: &Bound<'py, PyTuple>,
                options: Option<Keywords<'_, 'py>>,
            ) -> Result<Bound<'py, Body>> {
                add(this, BodyType::$body_type, geometry(&gathered(shape, rest)?, "shape")?, options)
            }
        )*}
    };
}

adders! {
    /// Adds something that never moves: a wall, a floor or, with `sensor=True`, a coin.
    ///
    /// `shape` is a rect (left, top, width, height), whole or as four arguments, or a shape such as `Circle`.
    /// The options are the properties of `Body` that can be set, such as `one_way=True` or `data=anything`.
    /// One that does nothing for the kind of body is refused.
    add_fixed => Fixed;
    /// Adds a moving platform. It goes by its velocity, carries its riders and pushes what is in its way.
    add_mover => Mover;
    /// Adds a body that your own code moves, with `Body.move`.
    add_actor => Actor;
    /// Adds a ball or a crate: it falls, slides and bounces, but never spins.
    add_dynamic => Dynamic;
    /// Adds a character that runs and jumps. It also takes the settings of `Character.tune`.
    add_platformer => Platformer;
    /// Adds a character that is seen from above. It also takes the settings of `Character.tune`.
    add_top_down => TopDown;
}

#[pymethods]
impl World {
    /// Adds a copy of a `TileGrid`, as one body.
    #[pyo3(signature = (grid, **options))]
    fn add_tiles<'py>(
        this: &Bound<'py, Self>,
        grid: Arg,
        options: Option<Keywords<'_, 'py>>,
    ) -> Result<Bound<'py, Body>> {
        add(this, BodyType::Tiles, geometry(grid, "grid")?, options)
    }
}

/// For the test that holds the typed options to the real ones.
#[pyfunction]
pub fn _option_names() -> Result<Vec<(&'static str, Vec<&'static str>)>> {
    let body = |body_type| -> Result<_> {
        let options = BodyOptions::new(body_type, Geometry::Outline(carom::Vec2::ZERO.into()))?;
        Ok([&options.names()[..], &OWN_OPTIONS].concat())
    };
    Ok(vec![
        ("WorldOptions", WorldOptions::default().names()),
        ("FixedOptions", body(BodyType::Fixed)?),
        ("MoverOptions", body(BodyType::Mover)?),
        ("ActorOptions", body(BodyType::Actor)?),
        ("DynamicOptions", body(BodyType::Dynamic)?),
        ("PlatformerOptions", body(BodyType::Platformer)?),
        ("TopDownOptions", body(BodyType::TopDown)?),
        ("Tuning", TuningOptions::new(BodyType::Platformer).names()),
        ("MoveOptions", [&MoveSpec::default().names()[..], &["respond"]].concat()),
        ("Filters", FilterOptions::default().names()),
        ("TileOptions", TileOptions::new(None).names()),
        ("ZoneOptions", ZoneOptions::default().names()),
        ("CameraOptions", crate::camera::OPTIONS.into()),
        ("GridOptions", [&carom_bindings::GridSpec::default().names()[..], &["costs"]].concat()),
        ("GraphOptions", [&carom_bindings::GraphSpec::default().names()[..], &["area"]].concat()),
    ])
}
