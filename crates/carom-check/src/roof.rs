//! Ways over the top of the map, which Carom leaves open and many games do not.

use carom::{Filter, Rect, Vec2, vec2};
use carom_game::{Game, Stage, layer};

/// Whether such a way is in doubt: no setting says, and the level has nothing of its own up there.
pub fn is_in_doubt(stage: &Stage) -> bool {
    let start = stage.start.map(|feet| stage.player_at(feet));
    let mut places = stage.goals.iter().chain(&stage.coins).chain(&start);
    !stage.settings.is_given("ceiling") && places.all(|place| place.max.y > stage.bounds.min.y)
}

/// Whether a player with its middle here is outside the map, over a wall or a door that reaches the top.
pub fn is_over_a_wall(game: &Game, place: Vec2) -> bool {
    let stage = game.stage();
    let (top, skin) = (stage.bounds.min.y, stage.unit / 16.0);
    let below = || Rect::from_corner([place.x - skin, top], vec2(2.0, 1.0) * skin);
    let walls = Filter::default().mask(layer::GROUND).ignore_one_way();
    place.y + stage.player_size.y / 2.0 <= top + skin && game.world().overlaps_any(below(), walls) == Ok(true)
}
