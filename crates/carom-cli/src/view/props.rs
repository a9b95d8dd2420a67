//! Drawing coins, flags, signs, movers, balls and crates.

use carom::{BodyRef, Rect, Shape, Vec2, overlaps, vec2};
use carom_game::{Game, Prop, Stage, feet_of};
use carom_levels::Role;

use super::terrain::DARK_WOOD;
use crate::picture::{Align, Color, Picture, corners, palette, text_width};

const DARK_GOLD: Color = Color::hex(0xe8912f);
const DARK_SKY: Color = Color::hex(0x3d7fc4);

/// `is_plain` says whether a thing, by its index in the level, has no picture of its own.
pub fn draw_coins(picture: &mut Picture, game: &Game, time: f32, is_plain: &dyn Fn(usize) -> bool) {
    let (stage, near) = (game.stage(), picture.visible().expanded(game.stage().unit));
    for (index, coin) in stage.coins.iter().enumerate() {
        if game.has_coin(index) || !overlaps(near, coin) || !is_plain(stage.coin_things[index]) {
            continue;
        }
        let radius = (coin.width().min(coin.height()) / 2.0).clamp(stage.unit * 0.15, stage.unit * 0.4);
        let phase = time * 3.0 - coin.center().x / stage.unit * 0.5;
        let center = coin.center() + vec2(0.0, phase.sin() * radius * 0.15);
        let radii = vec2(0.35 + 0.65 * phase.cos().abs(), 1.0) * radius;
        picture.ellipse(center, radii, DARK_GOLD);
        picture.ellipse(center - radii * 0.08, radii * 0.82, palette::GOLD);
        picture.ellipse(center - radii * 0.3, radii * 0.22, palette::INK);
    }
}

/// Draws what stands behind the terrain: goals, checkpoints, signs and the rails of movers.
pub fn draw_markers(picture: &mut Picture, game: &Game, time: f32, is_plain: &dyn Fn(usize) -> bool) {
    let (stage, unit) = (game.stage(), game.stage().unit);
    for (course, home) in stage.props.iter().filter_map(|prop| prop.route.as_ref()) {
        for ends in course.rail().windows(2) {
            picture.line(*home + ends[0], *home + ends[1], unit * 0.06, palette::INK.alpha(0.25));
        }
    }
    for (index, &feet) in stage.checkpoints.iter().enumerate() {
        let color = if game.checkpoint() == Some(index) { palette::MINT } else { palette::DIM };
        draw_flag(picture, feet, unit * 1.7, color, time);
    }
    for (&goal, _) in stage.goals.iter().zip(&stage.goal_things).filter(|&(_, &thing)| is_plain(thing)) {
        let height = goal.height().clamp(unit, unit * 4.0);
        draw_flag(picture, feet_of(goal), height, palette::GOLD, time);
        picture.star(feet_of(goal) - vec2(0.0, height * 1.06), height * 0.13, palette::GOLD);
    }
    for (text, at) in &stage.signs {
        let size = picture.legible(unit * 0.42);
        let (widest, leading) =
            (text.lines().map(|line| text_width(line, size)).fold(0.0, f32::max), size * 1.3);
        let height = leading * text.lines().count().saturating_sub(1) as f32;
        picture.rounded_rect(
            Rect::from_center(*at, [widest + size * 2.0, height + size * 2.0]),
            size,
            palette::NIGHT.alpha(0.45),
        );
        for (row, line) in text.lines().enumerate() {
            picture.text(
                line,
                *at + vec2(0.0, row as f32 * leading - height / 2.0),
                size,
                Align::Center,
                palette::INK,
            );
        }
    }
}

fn draw_flag(picture: &mut Picture, foot: Vec2, height: f32, color: Color, time: f32) {
    const STRIPS: u8 = 6;
    let hem = |strip: u8| {
        let along = f32::from(strip) / f32::from(STRIPS);
        let middle =
            foot + vec2(along * 0.5, (along * 5.0 - time * 6.0).sin() * 0.04 * along - 0.78) * height;
        [-1.0, 1.0].map(|side| middle + vec2(0.0, side * 0.16 * height * (1.0 - along)))
    };
    for strip in 0..STRIPS {
        let ([a, b], [d, c]) = (hem(strip), hem(strip + 1));
        picture.polygon([a, b, c, d], color);
    }
    picture.line(foot, foot - vec2(0.0, height), height * 0.045, palette::INK);
}

/// `lag` leads from where the body is to where it is shown.
pub fn draw_prop(picture: &mut Picture, stage: &Stage, prop: &Prop, body: &BodyRef<'_>, lag: Vec2) {
    let bounds = body.bounds().translated(lag);
    if !overlaps(picture.visible(), bounds) {
        return;
    }
    match prop.role {
        Role::Ball => {
            let (center, radius) = (bounds.center(), bounds.width() / 2.0);
            picture.circle(center, radius, DARK_SKY);
            picture.circle(center + vec2(0.07, -0.07) * radius, radius * 0.85, palette::SKY);
            picture.circle(center + vec2(0.35, -0.38) * radius, radius * 0.2, palette::INK);
        }
        Role::Crate => {
            let board = bounds.width().min(bounds.height()) * 0.14;
            let [a, b, c, d] = corners(bounds.expanded(-board));
            picture.rounded_rect(bounds, board * 0.5, palette::WOOD);
            picture.rect(bounds.expanded(-board), DARK_WOOD);
            picture.line(a, c, board, palette::WOOD);
            picture.line(b, d, board, palette::WOOD);
        }
        _ => {
            for shape in body.shapes() {
                match shape.translated(lag) {
                    Shape::Rect(rect) => {
                        let deck =
                            Rect::from_corner(rect.min, [rect.width(), rect.height().min(stage.unit * 0.2)]);
                        picture.rounded_rect(rect, stage.unit * 0.12, DARK_SKY);
                        picture.rounded_rect(deck, stage.unit * 0.12, palette::SKY);
                    }
                    other => picture.shape(other, palette::SKY),
                }
            }
        }
    }
}
