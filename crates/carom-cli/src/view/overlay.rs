//! The debug overlay: collision shapes, contact normals, velocities and view cones.

use carom::{BodyId, BodyKind, Rect, Result, Vec2, overlaps, vec2};
use carom_game::{Game, feet_of};
use carom_levels::Role;

use crate::picture::{Align, Picture, palette};

/// An arrow shows the distance covered in this time.
const ARROW_SECONDS: f32 = 0.15;

/// Draws into a picture that is looking at the world.
pub fn draw(picture: &mut Picture, game: &Game) -> Result<()> {
    let (stage, world, visible) = (game.stage(), game.world(), picture.visible());
    let width = picture.pixel() * picture.interface_scale().round();
    picture.rect(visible, palette::NIGHT.alpha(0.3));
    stage.level.visit_terrain(visible, |role, shape| {
        let color = match role {
            Role::Solid => palette::STONE,
            Role::Hazard => palette::CORAL,
            _ => palette::WOOD,
        };
        picture.outline(shape, width, color);
    });
    let coins = stage.coins.iter().enumerate().filter(|&(index, _)| !game.has_coin(index));
    for sensor in coins.map(|(_, coin)| coin).chain(&stage.goals) {
        picture.outline(sensor, width, palette::GOLD);
    }

    for enemy in game.enemies() {
        let color = if enemy.is_chasing() { palette::CORAL } else { palette::GOLD };
        picture.polygon(enemy.visible_region(world, stage)?, color.alpha(0.25));
    }

    let players = game.player().map(|player| (player.body(), player.bounds(), player.velocity()));
    let enemies = game.enemies().iter().filter_map(|enemy| Some((enemy.body?, enemy.bounds, enemy.velocity)));
    let props = game.props().map(|(prop, body)| (prop.body, body.bounds(), body.velocity()));
    for (id, bounds, velocity) in props.chain(enemies).chain(players) {
        let body = world.body(id)?;
        if overlaps(visible, bounds) {
            shapes_at(&body, bounds).for_each(|shape| picture.outline(shape, width * 1.5, palette::MINT));
            picture.arrow(bounds.center(), velocity * ARROW_SECONDS, width * 2.0, palette::SKY);
            if body.kind() != BodyKind::Mover {
                draw_contacts(picture, game, id, bounds, width)?;
            }
        }
    }
    draw_readout(picture, game);
    Ok(())
}

/// An enemy on a clear stretch of floor is ahead of its body.
fn shapes_at(body: &carom::BodyRef, bounds: Rect) -> impl Iterator<Item = carom::Shape> {
    let lead = bounds.min - body.bounds().min;
    body.shapes().map(move |shape| shape.translated(lead))
}

fn draw_contacts(picture: &mut Picture, game: &Game, id: BodyId, bounds: Rect, width: f32) -> Result<()> {
    let (touching, body) = (game.world().touching(id)?, game.world().body(id)?);
    for surface in [touching.floor, touching.ceiling, touching.left, touching.right].into_iter().flatten() {
        // Seen from far enough along the normal, the closest point is the one that touches.
        let beyond = bounds.center() - surface.normal * (bounds.size().length() * 64.0);
        for point in shapes_at(&body, bounds).map(|shape| carom::closest_point(shape, beyond)) {
            picture.circle(point, width * 3.0, palette::GOLD);
            picture.arrow(point, surface.normal * (game.stage().unit * 1.2), width * 2.0, palette::GOLD);
        }
    }
    Ok(())
}

fn draw_readout(picture: &mut Picture, game: &Game) {
    let pair = |Vec2 { x, y }| format!("{x:.2}, {y:.2}");
    let mut lines = vec![format!("step {}", game.steps())];
    if let Some(player) = game.player() {
        lines.push(format!("feet {}", pair(feet_of(player.bounds()))));
        lines.push(format!("velocity {}", pair(player.velocity())));
        lines.extend(player.platformer().map(|hero| format!("air jumps left {}", hero.air_jumps_left())));
    }
    picture.look_at(Vec2::ZERO, picture.interface_scale());
    for (row, line) in lines.iter().enumerate() {
        let at = vec2(picture.visible().max.x - 14.0, 22.0 + 19.0 * row as f32);
        picture.text(line, at, 13.0, Align::Right, palette::INK);
    }
}
