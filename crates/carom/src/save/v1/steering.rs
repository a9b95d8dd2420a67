//! The frozen forms of routes, wanderers, view cones and filters.

use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::exact::Exact;
use crate::error::check;
use crate::geometry::dvec2;
use crate::save::Saved;
use crate::{BodyId, Filter, Result, Route, Vec2, ViewCone, Wander};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SavedRoute {
    points: Vec<Vec2>,
    reach: f32,
    looped: bool,
    reached: u64,
}

impl Saved for Route {
    type V1 = SavedRoute;

    fn save(&self) -> SavedRoute {
        let Self { points, reach, looped, reached } = self.clone();
        SavedRoute { points, reach, looped, reached: reached as u64 }
    }

    fn load(SavedRoute { points, reach, looped, reached }: SavedRoute) -> Result<Self> {
        check::that(reached < points.len() as u64 + u64::from(!looped), "reached", "a place on the route")?;
        Ok(Self { looped, reached: reached as usize, ..Self::new(points, reach)? })
    }
}

frozen! {
    struct SavedWander for Wander { seed: u64, draws: u64, swerve: Exact }
}

impl Saved for Wander {
    type V1 = SavedWander;

    fn save(&self) -> SavedWander {
        (*self).into()
    }

    fn load(saved: SavedWander) -> Result<Self> {
        check::in_range(saved.swerve.0 as f32, "swerve").map(|_| saved.into())
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SavedCone {
    eye: Vec2,
    facing: [Exact; 2],
    half_angle: f32,
    range: f32,
}

impl Saved for ViewCone {
    type V1 = SavedCone;

    fn save(&self) -> SavedCone {
        let Self { eye, facing, half_angle, range, .. } = *self;
        SavedCone {
            eye,
            facing: [facing.x, facing.y].map(Exact),
            half_angle: half_angle as f32,
            range: range as f32,
        }
    }

    fn load(SavedCone { eye, facing: [x, y], half_angle, range }: SavedCone) -> Result<Self> {
        let facing = dvec2(x.0, y.0);
        check::that((facing.length() - 1.0).abs() < 1e-3, "facing", "of length 1")?;
        Ok(Self { facing, ..Self::new(eye, facing.rounded(), half_angle, range)? })
    }
}

frozen! {
    struct SavedFilter for Filter {
        mask: u32,
        except: [Option<BodyId>; 2],
        solids: bool,
        sensors: bool,
        ladders: bool,
        one_way: bool,
    }
}

impl Saved for Filter {
    type V1 = SavedFilter;

    fn save(&self) -> SavedFilter {
        (*self).into()
    }

    fn load(saved: SavedFilter) -> Result<Self> {
        Ok(saved.into())
    }
}
