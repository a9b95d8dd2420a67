//! Finding a spawn point in a level that has no player.

use carom::{Filter, Rect, Vec2, World, contains, vec2};
use carom_levels::Role;

use super::{Stage, feet_of, layer, standing_on};
use crate::settings::Mode;

/// The free space to look for around the player, in tiles: first a room, and at last any nook.
const CLEARANCES: [f32; 4] = [2.0, 1.0, 0.25, 0.0];

pub fn find(stage: &Stage, world: &World) -> Option<Vec2> {
    let candidates = match stage.settings.mode {
        Mode::Platformer => floors(stage, world),
        Mode::TopDown => from_the_middle(stage),
    };
    let obstacles = Filter::default().with_sensors().mask(!layer::PICKUP);
    let is_free = |feet: Vec2, clearance: f32| {
        let player = standing_on(feet, stage.player_size);
        let room = standing_on(feet, stage.player_size + vec2(2.0, 1.0) * (clearance * stage.unit));
        // A slope may rise beside the player, so the room around it is tested from the head up.
        let above = room.translated([0.0, -clearance * stage.unit / 2.0]);
        contains(stage.bounds, above.center())
            && [player, above].iter().all(|&area| world.overlaps_any(area, obstacles) == Ok(false))
    };
    CLEARANCES.iter().find_map(|&clearance| candidates.iter().copied().find(|&feet| is_free(feet, clearance)))
}

/// Places to stand, from left to right, and the lowest first.
fn floors(stage: &Stage, world: &World) -> Vec<Vec2> {
    let ground = Filter::default().mask(layer::GROUND);
    let mut spots = Vec::new();
    stage.level.visit_terrain(stage.bounds, |role, shape| {
        if !matches!(role, Role::Solid | Role::OneWay) {
            return;
        }
        let piece = shape.bounds();
        let columns = (piece.width() / stage.unit).ceil().clamp(1.0, 256.0);
        for column in 0..columns as u32 {
            let x = piece.min.x + piece.width() * (column as f32 + 0.5) / columns;
            let above = standing_on(vec2(x, piece.min.y), stage.player_size);
            let fall = vec2(0.0, piece.height() + stage.unit);
            if world.overlaps_any(above, ground) == Ok(false)
                && let Ok(Some(floor)) = world.sweep(above, fall, ground)
                && floor.normal.y < -0.7
            {
                spots.push(feet_of(above) + fall * floor.fraction);
            }
        }
    });
    spots.sort_by(|a, b| a.x.total_cmp(&b.x).then(b.y.total_cmp(&a.y)));
    spots
}

/// The cells round the middle of the level, the nearest first.
fn from_the_middle(stage: &Stage) -> Vec<Vec2> {
    const REACH: i16 = 128;
    let middle = stage.bounds.size() / (2.0 * stage.unit);
    let middle = vec2(middle.x.floor(), middle.y.floor()) + Vec2::splat(0.5);
    let mut cells: Vec<_> =
        (-REACH..=REACH).flat_map(|y| (-REACH..=REACH).map(move |x| vec2(x.into(), y.into()))).collect();
    cells.sort_by(|a, b| a.length_squared().total_cmp(&b.length_squared()));
    let feet =
        |cell| feet_of(Rect::from_center(stage.bounds.min + (middle + cell) * stage.unit, stage.player_size));
    cells.into_iter().map(feet).collect()
}
