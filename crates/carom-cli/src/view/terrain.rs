//! Drawing the terrain: rock with lit edges, planks, ladders and spikes.

use carom::{Filter, Rect, Shape, Vec2, vec2};
use carom_game::{Game, Mode, layer};
use carom_levels::Role;

use super::{grid_cells, grid_lines, scatter};
use crate::picture::{Color, Picture, corners, palette};

pub const ROCK: Color = Color::hex(0x211e45);
const PEBBLE: Color = Color::hex(0x2c2858);
const RIM: Color = Color::hex(0x403a78);
const SUNLIT_RIM: Color = Color::hex(0x9a68a6);
const TURF: Color = Color::hex(0x27897f);
pub const DARK_WOOD: Color = Color::hex(0x9c5a48);
/// Tiles smaller than this many pixels get no decoration.
const DETAIL_PIXELS: f32 = 5.0;

/// A piece of rock's boundary that faces the open air.
struct Edge {
    a: Vec2,
    b: Vec2,
    normal: Vec2,
}

pub fn draw(picture: &mut Picture, game: &Game) {
    let stage = game.stage();
    let (unit, near) = (stage.unit, picture.visible().expanded(stage.unit));
    let (mut rock, mut others) = (Vec::new(), Vec::new());
    stage.level.visit_terrain(near, |role, shape| match (role, stage.settings.mode) {
        (Role::Solid, _) | (Role::OneWay, Mode::TopDown) => rock.push(shape),
        _ => others.push((role, shape)),
    });
    others.sort_by_key(|&(role, _)| std::cmp::Reverse(role));
    for (role, shape) in others {
        match (role, shape) {
            (Role::OneWay, Shape::Rect(rect)) => draw_plank(picture, rect, unit),
            (Role::OneWay, _) => draw_thick(picture, shape, unit, palette::WOOD),
            (Role::Ladder, _) => draw_ladder(picture, shape.bounds(), unit, near),
            (_, Shape::Rect(rect)) => draw_hazard(picture, game, rect, near),
            _ => draw_thick(picture, shape, unit, palette::CORAL),
        }
    }
    rock.iter().for_each(|&shape| draw_thick(picture, shape, unit, ROCK));
    if unit >= DETAIL_PIXELS * picture.pixel() {
        draw_pebbles(picture, game, near);
        let mut edges = Vec::new();
        rock.iter().for_each(|shape| find_open_edges(game, shape, near, &mut edges));
        draw_edges(picture, &edges, unit, stage.settings.mode);
    }
}

fn draw_thick(picture: &mut Picture, shape: Shape, unit: f32, color: Color) {
    match shape {
        Shape::Segment(segment) => picture.line(segment.a, segment.b, unit * 0.15, color),
        _ => picture.shape(shape, color),
    }
}

fn is_rock(game: &Game, point: Vec2) -> bool {
    let is_below = point.y > game.stage().bounds.max.y;
    is_below || game.world().overlaps_any(point, Filter::default().mask(layer::SOLID)) == Ok(true)
}

fn find_open_edges(game: &Game, shape: &Shape, near: Rect, edges: &mut Vec<Edge>) {
    let unit = game.stage().unit;
    let ring = match shape {
        Shape::Rect(rect) => &corners(*rect)[..],
        Shape::Polygon(polygon) => polygon.vertices(),
        Shape::Segment(segment) => &[segment.a, segment.b],
        _ => return,
    };
    // The ring runs clockwise on the screen if it encloses a positive area.
    let area: f32 = ring[1..].windows(2).map(|pair| (pair[0] - ring[0]).perp_dot(pair[1] - ring[0])).sum();
    for (&from, &to) in ring.iter().zip(ring.iter().cycle().skip(1)) {
        let along = (to - from).normalize_or_zero();
        let normal = vec2(along.y, -along.x) * area.signum();
        // A long side may be open in parts.
        let pieces = (from.distance(to) / unit - 0.5).ceil().clamp(1.0, 4096.0);
        for piece in 0..pieces as u32 {
            let [a, b] = [piece, piece + 1].map(|end| from.lerp(to, end as f32 / pieces));
            let outside = a.lerp(b, 0.47) + normal * (unit * 0.03);
            if carom::touches(near, Rect::from_corners(a, b)) && !is_rock(game, outside) {
                edges.push(Edge { a, b, normal });
            }
        }
    }
}

fn draw_edges(picture: &mut Picture, edges: &[Edge], unit: f32, mode: Mode) {
    let is_lawn = |edge: &&Edge| mode == Mode::Platformer && edge.normal.y < -0.6;
    let mut strip = |edge: &Edge, depth: Vec2, color| {
        picture.polygon([edge.a, edge.b, edge.b + depth * unit, edge.a + depth * unit], color);
    };
    for (sunlit, color) in [(false, RIM), (true, SUNLIT_RIM)] {
        let is_sunlit = |edge: &&Edge| edge.normal.x - edge.normal.y > 0.3;
        for edge in edges.iter().filter(|edge| !is_lawn(edge) && is_sunlit(edge) == sunlit) {
            strip(edge, edge.normal * -0.09, color);
        }
    }
    for (depth, color) in [(0.36, TURF), (0.16, palette::MINT)] {
        edges.iter().filter(is_lawn).for_each(|edge| strip(edge, vec2(0.0, depth), color));
    }
    for edge in edges.iter().filter(is_lawn).filter(|edge| scatter(edge.a.x + edge.a.y, 1) < 0.3) {
        let root = edge.a.lerp(edge.b, 0.25 + 0.5 * scatter(edge.a.x, 2));
        for (lean, height) in [(-0.14, 0.2), (0.0, 0.3), (0.15, 0.17)] {
            let blade = [vec2(lean * 0.5 - 0.06, 0.1), vec2(lean, -height), vec2(lean * 0.5 + 0.06, 0.1)];
            picture.polygon(blade.map(|corner| root + corner * unit), palette::MINT);
        }
    }
}

fn draw_pebbles(picture: &mut Picture, game: &Game, near: Rect) {
    let unit = game.stage().unit;
    for Vec2 { x: column, y: row } in grid_cells(near, vec2(3.0, 2.0) * unit) {
        let chance = |purpose| scatter(column * 131.0 + row, purpose);
        let center = vec2((column + 0.7 * chance(1)) * 3.0, (row + 0.7 * chance(2)) * 2.0) * unit;
        let pebble = Rect::from_center(center, vec2(0.4 + 0.6 * chance(3), 0.26) * unit);
        let is_buried = || corners(pebble.expanded(unit * 0.45)).iter().all(|&corner| is_rock(game, corner));
        if chance(4) < 0.6 && is_buried() && is_rock(game, center) {
            picture.rounded_rect(pebble, unit, PEBBLE);
        }
    }
}

fn draw_plank(picture: &mut Picture, rect: Rect, unit: f32) {
    let top = |depth: f32| Rect::from_corner(rect.min, [rect.width(), depth * unit]);
    picture.rect(top(0.32), DARK_WOOD);
    picture.rect(top(0.16), palette::WOOD);
}

fn draw_ladder(picture: &mut Picture, rect: Rect, unit: f32, near: Rect) {
    let [left, right] = [0.17, 0.83].map(|share| rect.min.x + rect.width() * share);
    for x in [left, right] {
        picture.line([x, rect.min.y], [x, rect.max.y], unit * 0.12, palette::WOOD);
    }
    let rungs = grid_lines(rect.min.y.max(near.min.y), rect.max.y.min(near.max.y), unit / 2.0);
    for y in rungs.map(|rung| (rung + 0.25) * unit / 2.0).filter(|y| (rect.min.y..rect.max.y).contains(y)) {
        picture.line([left, y], [right, y], unit * 0.1, palette::WOOD);
    }
}

/// Spikes point away from the rock that they stand on. A piece with more hazard on top is part of a pool.
fn draw_hazard(picture: &mut Picture, game: &Game, rect: Rect, near: Rect) {
    let unit = game.stage().unit;
    let reach = |way: Vec2| way.abs().dot(rect.size()) / 2.0;
    let beyond = |way: Vec2| rect.center() + way * (reach(way) + unit * 0.03);
    let is_hazard =
        |point| game.world().overlaps_any(point, Filter::default().sensors_only().mask(layer::HAZARD));
    let ways: &[Vec2] =
        if rect.height() > rect.width() { &[Vec2::X, -Vec2::X] } else { &[-Vec2::Y, Vec2::Y] };
    let stands = |&way: &Vec2| is_rock(game, beyond(-way)) && !is_rock(game, beyond(way));
    let way = ways.iter().copied().find(stands).unwrap_or(-Vec2::Y);
    if is_hazard(beyond(way)) == Ok(true) {
        return picture.rect(rect, palette::CORAL);
    }

    let across = way.perp().abs();
    let (length, depth) = (2.0 * reach(across), 2.0 * reach(way));
    let corner = rect.center() + way * reach(way) - across * reach(across);
    let (spike, width) = (way * depth.min(unit), length / (length * 2.0 / unit).round().max(1.0));
    picture.rect(Rect::from_corners(corner - spike, corner + across * length - way * depth), palette::CORAL);
    let [from, to] = [near.min, near.max].map(|point| (point - corner).dot(across).clamp(0.0, length));
    for along in grid_lines(from, to, width).map(|index| (index + 0.5) * width) {
        if (0.0..length).contains(&along) {
            let (tip, half) = (corner + across * along, across * (width / 2.0));
            picture.polygon([tip, tip - spike + half, tip - spike - half], palette::CORAL);
        }
    }
}
