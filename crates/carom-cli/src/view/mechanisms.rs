//! Drawing keys, doors, teleports and springs.

use carom::{Rect, Vec2, vec2};
use carom_game::{Game, Held, boxes_meet, feet_of};
use carom_levels::Role;

use crate::picture::palette::{CORAL, DIM, GOLD, INK, MINT, NIGHT, SKY, VIOLET, WOOD};
use crate::picture::{Color, Picture};

/// A key has the colour of what it opens, and a teleport that of its partner.
const KEY_TINTS: [Color; 4] = [GOLD, SKY, CORAL, MINT];
const TELEPORT_TINTS: [Color; 3] = [VIOLET, SKY, CORAL];

/// `is_plain` says whether a thing, by its index in the level, has no picture of its own.
pub fn draw(picture: &mut Picture, game: &Game, time: f32, is_plain: &dyn Fn(usize) -> bool) {
    let (stage, near) = (game.stage(), picture.visible().expanded(game.stage().unit));
    let (things, mechanisms) = (stage.level.things(), &stage.mechanisms);
    let is_shown = |thing, bounds| is_plain(thing) && boxes_meet(near, bounds);
    let tint_of = |lock: usize| {
        let first = mechanisms.keys.iter().position(|key| key.opens.contains(&lock));
        first.map_or(DIM, |key| KEY_TINTS[key % KEY_TINTS.len()])
    };
    for &thing in stage.loose_ends.all().filter(|&&thing| is_shown(thing, things[thing].bounds())) {
        let bounds = things[thing].bounds().union(Rect::from_center(things[thing].feet(), [stage.unit, 0.0]));
        match things[thing].role() {
            Some(Role::Door) => picture.rounded_rect(bounds, stage.unit * 0.12, WOOD.alpha(0.35)),
            _ => draw_teleport(picture, bounds, DIM, time),
        }
    }
    for (index, lock) in mechanisms.locks.iter().enumerate().filter(|(_, lock)| boxes_meet(near, lock.bounds))
    {
        let is_shut = game.opened_at(index).is_none();
        if matches!(lock.holds, Held::Door(_)) && is_plain(lock.thing) {
            draw_door(picture, lock.bounds, tint_of(index), is_shut);
        } else if is_shut && !matches!(lock.holds, Held::Door(_)) {
            picture.circle(lock.bounds.center(), stage.unit * 0.3, tint_of(index));
            draw_keyhole(picture, lock.bounds.center(), stage.unit * 0.2);
        }
    }
    for (index, key) in mechanisms.keys.iter().enumerate() {
        if !game.has_key(index) && is_shown(key.thing, key.bounds) {
            let center = key.bounds.center() + vec2(0.0, (time * 3.0).sin() * stage.unit * 0.05);
            draw_key(picture, center, stage.unit * 0.4, key.opens.first().map_or(DIM, |&lock| tint_of(lock)));
        }
    }
    for teleport in mechanisms
        .teleports
        .iter()
        .filter(|each| each.leads_to.is_some() && is_shown(each.thing, each.bounds))
    {
        let first = things[teleport.thing].links().iter().copied().fold(teleport.thing, usize::min);
        let pair = mechanisms.teleports.partition_point(|other| other.thing < first);
        draw_teleport(picture, teleport.bounds, TELEPORT_TINTS[pair % TELEPORT_TINTS.len()], time);
    }
    for spring in mechanisms.springs.iter().filter(|spring| is_shown(spring.thing, spring.bounds)) {
        draw_spring(picture, spring.bounds, stage.unit);
    }
}

fn draw_door(picture: &mut Picture, bounds: Rect, tint: Color, is_shut: bool) {
    let frame = bounds.width().min(bounds.height()) * 0.14;
    picture.rounded_rect(bounds, frame, if is_shut { tint } else { tint.alpha(0.15) });
    if is_shut {
        picture.rect(bounds.expanded(-frame), tint.mix(NIGHT, 0.35));
        draw_keyhole(picture, bounds.center(), frame * 1.8);
    }
}

fn draw_keyhole(picture: &mut Picture, center: Vec2, size: f32) {
    picture.circle(center - vec2(0.0, size * 0.35), size * 0.5, NIGHT);
    picture.line(center, center + vec2(0.0, size * 0.8), size * 0.45, NIGHT);
}

fn draw_key(picture: &mut Picture, center: Vec2, size: f32, tint: Color) {
    let at = |x: f32, y: f32| center + vec2(x, y) * size;
    picture.ring(at(-0.55, 0.0), size * 0.38, size * 0.24, tint);
    for (from, to) in
        [(at(-0.2, 0.0), at(1.0, 0.0)), (at(0.9, 0.0), at(0.9, 0.45)), (at(0.5, 0.0), at(0.5, 0.35))]
    {
        picture.line(from, to, size * 0.24, tint);
    }
}

fn draw_teleport(picture: &mut Picture, bounds: Rect, tint: Color, time: f32) {
    let (center, radii) = (bounds.center(), bounds.size() / 2.0);
    picture.ellipse(center, radii, tint);
    picture.ellipse(center, radii * 0.78, tint.mix(NIGHT, 0.75));
    picture.ellipse(center, radii * 0.7 * (1.0 - (time * 0.8).fract()), tint.alpha(0.5));
}

fn draw_spring(picture: &mut Picture, bounds: Rect, unit: f32) {
    const TURNS: u8 = 4;
    let (foot, thickness) = (feet_of(bounds), (unit * 0.2).min(bounds.height()));
    let sway = (bounds.width() * 0.3).min(unit * 0.4);
    let coil = (0..=TURNS).map(|turn| {
        let side = if turn % 2 == 0 { -sway } else { sway };
        foot + vec2(side, -(bounds.height() - thickness) * f32::from(turn) / f32::from(TURNS))
    });
    picture.path(&Vec::from_iter(coil), thickness * 0.45, INK);
    picture.rounded_rect(Rect::from_corner(bounds.min, [bounds.width(), thickness]), thickness / 2.0, MINT);
}
