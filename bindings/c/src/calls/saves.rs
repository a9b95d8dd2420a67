//! Copies, and saves as JSON.

use carom::{Bounds, Camera, FixedStep, MoverPath, PointMass, Route, Spring, TileGrid, ViewCone, Wander};
use carom_bindings::{Simulation, from_json, to_json};

use super::Call;
use crate::args::{Game, Mut};
use crate::objects::World;

macro_rules! saves {
    ($($type:ty: $clone:literal $save:literal $load:literal,)*) => {
        calls! {
            /// JSON, which Rust and Python open too.
            "world.save"(world: Game) => world.0.save()?;
            /// Opens what `save` gave, in any language.
            "load_world"(save: &[u8]) => World::from(Simulation::load(save)?);
            $(
                $clone(object: Mut<$type>) => <$type>::clone(&object);
                $save(object: Mut<$type>) => to_json(&*object)?;
                $load(save: &[u8]) => from_json::<$type>(save)?;
            )*
        }
    };
}

pub fn calls() -> Vec<Call> {
    saves! {
        TileGrid: "tile_grid.clone" "tile_grid.save" "load_tile_grid",
        Camera: "camera.clone" "camera.save" "load_camera",
        PointMass: "point_mass.clone" "point_mass.save" "load_point_mass",
        Spring: "spring.clone" "spring.save" "load_spring",
        Bounds: "bounds.clone" "bounds.save" "load_bounds",
        FixedStep: "fixed_step.clone" "fixed_step.save" "load_fixed_step",
        Route: "route.clone" "route.save" "load_route",
        MoverPath: "mover_path.clone" "mover_path.save" "load_mover_path",
        Wander: "wander.clone" "wander.save" "load_wander",
        ViewCone: "view_cone.clone" "view_cone.save" "load_view_cone",
    }
}
