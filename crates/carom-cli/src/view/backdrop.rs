//! The parallax background, or the floor of a top-down game.

use carom::{Rect, Vec2, vec2};
use carom_game::Stage;

use super::{grid_cells, grid_lines, scatter};
use crate::picture::{Color, Picture};

const SKY: [Color; 4] =
    [Color::hex(0x34306e), Color::hex(0x7a4f9a), Color::hex(0xe0808f), Color::hex(0xffc592)];
const SKY_BANDS: usize = 12;
/// The sky is laid out on a canvas this high, whatever the size of the picture.
const HEIGHT: f32 = 18.0;
const HORIZON: f32 = 8.6;

struct Range {
    color: Color,
    /// The share of the camera's motion that it makes.
    parallax: f32,
    valley: f32,
    rise: f32,
    spacing: f32,
    wooded: bool,
}

const RANGES: [Range; 3] = [
    Range {
        color: Color::hex(0xb96c9c),
        parallax: 0.06,
        valley: 8.4,
        rise: 3.0,
        spacing: 3.4,
        wooded: false,
    },
    Range {
        color: Color::hex(0x805494),
        parallax: 0.16,
        valley: 9.0,
        rise: 2.0,
        spacing: 4.2,
        wooded: false,
    },
    Range {
        color: Color::hex(0x564282),
        parallax: 0.34,
        valley: 11.4,
        rise: 1.2,
        spacing: 5.0,
        wooded: true,
    },
];

pub fn draw_dusk(picture: &mut Picture, stage: &Stage) {
    let (world, zoom) = (picture.visible(), 1.0 / picture.pixel());
    let scale = picture.size.y / HEIGHT;
    picture.look_at(Vec2::ZERO, scale);
    draw_sky(picture);

    let travel = (world.min.x - stage.bounds.min.x) * zoom / scale;
    let climb = ((stage.bounds.max.y - world.max.y) * zoom / scale).clamp(0.0, 20.0);
    picture.look_at([travel * 0.03, 0.0], scale);
    draw_clouds(picture);
    for (purpose, range) in (10..).step_by(10).zip(&RANGES) {
        picture.look_at(vec2(travel, -climb * 0.5) * range.parallax, scale);
        draw_range(picture, range, purpose);
    }
    picture.look_at(world.min, zoom);
}

fn draw_sky(picture: &mut Picture) {
    let width = picture.visible().width();
    let band_height = HORIZON / SKY_BANDS as f32;
    picture.clear(SKY[SKY.len() - 1]);
    for band in 0..SKY_BANDS {
        let along = band as f32 / SKY_BANDS as f32 * (SKY.len() - 1) as f32;
        let color = SKY[along as usize].mix(SKY[along as usize + 1], along.fract());
        // Whole pixels, so that no band shows a soft edge.
        let edge = |band: usize| (band as f32 * band_height / picture.pixel()).round() * picture.pixel();
        picture.rect(Rect::from_corners([0.0, edge(band)], [width, edge(band + 1)]), color);
    }
    for column in grid_lines(0.0, width, 1.1) {
        let at = vec2((column + scatter(column, 1)) * 1.1, scatter(column, 2) * 3.4);
        picture.circle(at, 0.025 + 0.03 * scatter(column, 3), Color::hex(0xffeedd).alpha(0.75));
    }
    let sun = vec2(width * 0.72, 5.3);
    picture.circle(sun, 2.5, Color::hex(0xffd9a8).alpha(0.18));
    picture.circle(sun, 1.75, Color::hex(0xffe3b3));
}

fn draw_clouds(picture: &mut Picture) {
    const SPACING: f32 = 8.0;
    let visible = picture.visible();
    for cloud in grid_lines(visible.min.x - SPACING, visible.max.x, SPACING) {
        let (height, length) = (scatter(cloud, 4), 3.0 + 3.0 * scatter(cloud, 5));
        let at = vec2((cloud + 0.6 * scatter(cloud, 6)) * SPACING, 2.0 + 3.2 * height);
        let color = Color::hex(0x8d62a8).mix(Color::hex(0xf5a3a4), height);
        picture.rounded_rect(Rect::from_corner(at, [length, 0.5]), 0.25, color);
        picture.rounded_rect(
            Rect::from_corner(at + vec2(length * 0.2, -0.35), [length * 0.45, 0.6]),
            0.3,
            color,
        );
    }
}

fn draw_range(picture: &mut Picture, range: &Range, purpose: u32) {
    let visible = picture.visible();
    let crest = |index: f32| {
        let peak = if index.rem_euclid(2.0) == 0.0 { 0.55 } else { 0.0 };
        let rise = (peak + 0.45 * scatter(index, purpose)) * range.rise;
        vec2((index + 0.5 * scatter(index, purpose + 1)) * range.spacing, range.valley - rise)
    };
    for index in grid_lines(visible.min.x, visible.max.x, range.spacing) {
        let (a, b) = (crest(index), crest(index + 1.0));
        picture.polygon([a, b, vec2(b.x, visible.max.y), vec2(a.x, visible.max.y)], range.color);
        for tree in (0..3).filter(|_| range.wooded) {
            let height = scatter(index, purpose + 2 + tree);
            if height > 0.35 {
                draw_pine(
                    picture,
                    a.lerp(b, scatter(index, purpose + 5 + tree)),
                    0.6 + 1.7 * height,
                    range.color,
                );
            }
        }
    }
}

fn draw_pine(picture: &mut Picture, root: Vec2, height: f32, color: Color) {
    for (base, tip, half_width) in [(-0.1, 0.6, 0.27), (0.28, 0.82, 0.21), (0.55, 1.0, 0.15)] {
        let corners = [vec2(-half_width, -base), vec2(0.0, -tip), vec2(half_width, -base)];
        picture.polygon(corners.map(|corner| root + corner * height), color);
    }
}

pub fn draw_floor(picture: &mut Picture, stage: &Stage) {
    let (visible, side) = (picture.visible(), stage.unit * 2.0);
    picture.clear(crate::picture::palette::NIGHT);
    picture.rect(stage.bounds, Color::hex(0x594484));
    if side < 8.0 * picture.pixel() {
        return;
    }
    for cell in grid_cells(visible, Vec2::splat(side)).filter(|cell| (cell.x + cell.y) % 2.0 == 0.0) {
        picture.rect_within(Rect::from_corner(cell * side, [side; 2]), stage.bounds, Color::hex(0x604a8c));
    }
}
