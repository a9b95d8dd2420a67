//! The whole level in one picture, in its own art or coloured by role.

use carom::{Rect, Shape, Vec2, vec2};
use carom_game::Show;
use carom_levels::{Level, Role};

use super::Art;
use crate::picture::palette::{CORAL, DIM, GOLD, INK, MINT, NIGHT, SKY, VIOLET, WOOD};
use crate::picture::{Color, Picture, Sheet};

const LEFT_OUT: Color = Color::hex(0x39426b);

pub fn color(role: Role) -> Color {
    match role {
        Role::Solid => Color::hex(0xaab4cf),
        Role::OneWay => Color::hex(0x3fc1c9),
        Role::Ladder => Color::hex(0x8a9a3a),
        Role::Hazard => CORAL,
        Role::Player => Color::WHITE,
        Role::Coin => GOLD,
        Role::Enemy => VIOLET,
        Role::Goal => MINT,
        Role::Mover => SKY,
        Role::Ball => Color::hex(0xff8fd0),
        Role::Crate => WOOD,
        Role::Key => Color::hex(0xd7f25c),
        Role::Door => Color::hex(0xe8912f),
        Role::Teleport => Color::hex(0x6f6bff),
        Role::Spring => Color::hex(0x2fae5f),
        _ => LEFT_OUT,
    }
}

/// Draws a ring round each of the `marks`.
pub fn draw(level: &Level, art: &Art, marks: impl Iterator<Item = Vec2>) -> Picture {
    let area = extent(level);
    let (name, size) = (level.full_name(), level.bounds().size());
    let roles = counts(level).map(|(role, count)| (format!("{count} {role}"), color(role)));
    let sheet = Sheet {
        largest_map: vec2(2000.0, 1400.0),
        largest_scale: 48.0 / level.tile_size().y,
        line: 28.0,
        inset: 6.0,
        spacing: 40.0,
        title: (format!("{name:.80}   {} x {} px", size.x, size.y), INK),
        legend: roles.chain([("left out".to_owned(), LEFT_OUT)]).collect(),
    };
    sheet.draw(area, |picture, scale| {
        picture.rect(level.bounds(), NIGHT);
        draw_level(picture, level, art, area, |picture, shown| {
            if shown == Show::Roles {
                draw_left_out(picture, level);
            }
        });
        for mark in marks.filter(|&mark| carom::contains(area, mark)) {
            picture.ring(mark, 5.0 / scale, 2.0 / scale, INK);
        }
    })
}

/// A level's bounds, and whatever lies outside them.
pub fn extent(level: &Level) -> Rect {
    level.things().iter().map(|thing| thing.bounds()).fold(level.bounds(), Rect::union)
}

/// Each role that the level has, and how often.
pub fn counts(level: &Level) -> impl Iterator<Item = (Role, usize)> {
    Role::ALL.iter().map(|&role| (role, level.count(role))).filter(|&(_, count)| count > 0)
}

fn is_left_out(role: Option<Role>) -> bool {
    matches!(role, None | Some(Role::Ignore))
}

pub fn draw_left_out(picture: &mut Picture, level: &Level) {
    let mut pixels = Pixels::new(picture);
    for cell in level.layers().iter().flat_map(|layer| layer.cells()).filter(|cell| is_left_out(cell.role)) {
        pixels.cover(picture, cell.rect, LEFT_OUT.mix(NIGHT, 0.5));
    }
    pixels.draw(picture);
    for object in level.objects().iter().filter(|object| is_left_out(object.role())) {
        match object.outline().parts() {
            [Shape::Point(point)] => picture.ring(*point, 3.0 * picture.pixel(), picture.pixel(), DIM),
            parts => parts.iter().for_each(|&part| picture.outline(part, picture.pixel(), LEFT_OUT)),
        }
    }
}

/// Draws what is in `area`. `ground` draws under plain shapes or over art, and is told which.
pub fn draw_level(
    picture: &mut Picture,
    level: &Level,
    art: &Art,
    area: Rect,
    ground: impl FnOnce(&mut Picture, Show),
) {
    let shown = art.shown_on(picture);
    if shown != Show::Roles {
        picture.rect(area, art.background());
        art.draw(picture, area, 0.0, |_| true);
        picture.rect_around(area, picture.background);
    }
    ground(picture, shown);
    if shown == Show::Roles {
        draw_terrain(picture, level, area);
    }
    draw_things(picture, level, |thing| shown == Show::Roles || !art.dresses(thing));
}

fn draw_terrain(picture: &mut Picture, level: &Level, area: Rect) {
    let (mut pixels, mut large) = (Pixels::new(picture), Vec::new());
    let small = 4.0 * picture.pixel();
    level.visit_terrain(area, |role, shape| match shape.bounds() {
        bounds if bounds.width() < small && bounds.height() < small => {
            pixels.cover(picture, bounds, color(role))
        }
        _ => large.push((role, shape)),
    });
    pixels.draw(picture);
    large.sort_by_key(|&(role, _)| role);
    for (role, shape) in large {
        picture.shape(shape, color(role));
    }
}

fn draw_things(picture: &mut Picture, level: &Level, is_plain: impl Fn(usize) -> bool) {
    let least = 4.0 * picture.pixel();
    for (index, thing) in level.things().iter().enumerate() {
        let (color, bounds) = (thing.role().map_or(LEFT_OUT, color), thing.bounds());
        let is_plain = is_plain(index);
        if is_plain && bounds.width().max(bounds.height()) < 2.0 * least {
            let radius = if thing.is_point() { least.max(level.length_unit() / 4.0) } else { least };
            picture.circle(bounds.center(), radius, color);
        } else if is_plain {
            thing.outline().parts().iter().for_each(|&part| picture.shape(part, color));
        }
        for &other in thing.links() {
            picture.line(
                bounds.center(),
                level.things()[other].bounds().center(),
                picture.pixel(),
                color.alpha(0.5),
            );
        }
        if let Some(course) = carom_game::Course::of(thing) {
            let rail = Some(course.rail()).filter(|rail| !rail.is_empty());
            for ends in rail.unwrap_or_else(|| vec![Vec2::ZERO, course.offset_at(1.0)]).windows(2) {
                picture.arrow(bounds.center() + ends[0], ends[1] - ends[0], 2.0 * picture.pixel(), color);
            }
        }
    }
}

/// Gathers boxes pixel by pixel, so that millions of cells make a short list of things to draw.
struct Pixels {
    size: [usize; 2],
    colors: Vec<Option<Color>>,
}

impl Pixels {
    fn new(picture: &Picture) -> Self {
        let size = [picture.size.x as usize, picture.size.y as usize];
        Self { size, colors: vec![None; size[0] * size[1]] }
    }

    fn cover(&mut self, picture: &Picture, rect: Rect, color: Color) {
        let (min, max) = (picture.to_screen(rect.min), picture.to_screen(rect.max));
        let span = |min: f32, max: f32, size: usize| {
            let [first, last] = [min, max].map(|edge| (edge + 0.5) as usize);
            first.min(size)..if max < 0.0 { 0 } else { last.max(first.saturating_add(1)).min(size) }
        };
        for y in span(min.y, max.y, self.size[1]) {
            self.colors[y * self.size[0]..][span(min.x, max.x, self.size[0])].fill(Some(color));
        }
    }

    fn draw(self, picture: &mut Picture) {
        for (y, row) in self.colors.chunks(self.size[0]).enumerate() {
            let mut x = 0;
            for run in row.chunk_by(|a, b| a == b) {
                if let Some(color) = run[0] {
                    let corners =
                        [[x, y], [x + run.len(), y + 1]].map(|[x, y]| picture.to_world([x as f32, y as f32]));
                    picture.rect(Rect::from_corners(corners[0], corners[1]), color);
                }
                x += run.len();
            }
        }
    }
}
