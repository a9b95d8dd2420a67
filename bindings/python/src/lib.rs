//! The native half of the `carom` Python package.
//!
//! No Python code may run while a world is borrowed: it could use the world, or let another thread. So each
//! method reads its arguments first, then works on the world, and only then builds or drops Python objects.
#![forbid(unsafe_code)]

mod adding;
mod arguments;
mod body;
mod bulk;
mod camera;
mod character;
mod check;
mod errors;
mod functions;
mod level;
mod mechanics;
mod motion;
mod moves;
mod navigation;
mod queries;
mod results;
mod shapes;
mod sight;
mod snapshot;
mod sprites;
mod steering;
mod tiles;
mod world;

#[pyo3::pymodule(gil_used = true)]
mod _carom {
    #[pymodule_export]
    const LIMIT: f32 = carom::LIMIT;
    #[pymodule_export]
    const EMPTY: u16 = carom::TileId::EMPTY.to_bits();
    #[pymodule_export]
    const FULL: u16 = carom::TileId::FULL.to_bits();
    #[pymodule_export]
    #[allow(non_upper_case_globals, reason = "it is Python's name")]
    const __version__: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_export]
    use crate::{
        adding::_option_names,
        arguments::_unknown_option,
        body::Body,
        camera::{Camera, Follow},
        character::{Character, Platformer, TopDown},
        check::_check,
        functions::{
            Box3, approach, approach_3d, bounce, bounce_3d, closest_point, contact, contains, distance,
            opposite_side, overlaps, raycast, reflect, reflect_3d, reflect_angle, side_from_normal, sweep,
            touches,
        },
        level::{_open_levels, _read_levels, Layer, Level, Motion},
        mechanics::{MoverPath, Zone},
        motion::{Bounds, FixedStep, PointMass, Spring},
        navigation::{FlowField, NavGrid, PlatformGraph},
        results::{_make_hit, Hit},
        shapes::{Capsule, Circle, Outline, Polygon, Segment},
        sight::ViewCone,
        snapshot::{_find_body, Snapshot},
        steering::{Agent, Route, Wander},
        tiles::{Tile, TileGrid, Tiles},
        world::World,
    };
}
