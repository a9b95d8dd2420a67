//! The checker's picture: the reachable area, the route and the coins that were missed.

use carom::{Rect, Vec2, vec2};
use carom_check::{AREA_CELL, Findings, Verdict};
use carom_game::{Show, Stage};

use crate::picture::palette::{CORAL, GOLD, MINT, NIGHT};
use crate::picture::{Color, Picture, Sheet};
use crate::view::Art;
use crate::view::map::draw_level;

const REACHED: Color = Color::hex(0x24586b);
const REACHED_OVER_ART: Color = Color::hex(0x1fc8e8).alpha(0.3);
const ROUTE: Color = Color::WHITE;
const MISSED: Color = Color::hex(0xff4fa3);

pub fn draw(stage: &Stage, art: &Art, findings: &Findings, headline: &str) -> Picture {
    let player_at = |place: &Vec2| Rect::from_center(*place, stage.player_size);
    let marked =
        stage.coins.iter().chain(&stage.goals).copied().chain(findings.trail.iter().flatten().map(player_at));
    let area = marked.fold(stage.bounds, Rect::union);
    let (reached, count) = (findings.coins_reached(), findings.coins.len());
    let legend = [
        Some(("reached".to_owned(), REACHED)),
        Some((findings.nearest().map_or("route", |_| "nearest attempt").to_owned(), ROUTE)),
        (count > 0).then(|| (format!("{reached} of {count} coins"), GOLD)),
        (!stage.goals.is_empty() || stage.edge.is_some()).then(|| ("goal".to_owned(), MINT)),
        (reached < count || findings.nearest().is_some()).then(|| ("missed".to_owned(), MISSED)),
    ];
    let sheet = Sheet {
        largest_map: vec2(2400.0, 1400.0),
        largest_scale: 32.0 / stage.unit,
        line: 32.0,
        inset: 8.0,
        spacing: 44.0,
        title: (headline.to_owned(), if findings.verdict == Verdict::Solved { MINT } else { CORAL }),
        legend: legend.into_iter().flatten().collect(),
    };
    sheet.draw(area, |picture, _| {
        picture.rect(area, NIGHT);
        draw_level(picture, &stage.level, art, area, |picture, shown| {
            draw_reached(
                picture,
                stage,
                findings,
                area,
                if shown == Show::Roles { REACHED } else { REACHED_OVER_ART },
            );
        });
        draw_route(picture, stage, findings);
    })
}

/// Covers what the player's box has covered, a row of cells at a time.
fn draw_reached(picture: &mut Picture, stage: &Stage, findings: &Findings, area: Rect, color: Color) {
    let cell = AREA_CELL * stage.unit;
    let middle = |[x, y]: [i32; 2]| vec2(x as f32 + 0.5, y as f32 + 0.5) * cell;
    let body = stage.player_size.max(Vec2::splat(stage.unit));
    for row in findings.area.chunk_by(|a, b| a[1] == b[1] && b[0] - a[0] <= 2) {
        let [first, last] = [row[0], row[row.len() - 1]].map(|end| Rect::from_center(middle(end), body));
        picture.rect_within(Rect { min: first.min, max: last.max }, area, color);
    }
}

fn draw_route(picture: &mut Picture, stage: &Stage, findings: &Findings) {
    let pixel = picture.pixel();
    if let Some(edge) = stage.edge {
        picture.rect_within(edge.expanded(4.0 * pixel), stage.bounds, MINT);
    }
    for stretch in &findings.trail {
        picture.path(stretch, 2.0 * pixel, ROUTE);
        picture.circle(stretch[0], 5.0 * pixel, ROUTE);
    }
    let is_unsolved = findings.verdict != Verdict::Solved;
    let keys =
        stage.mechanisms.keys.iter().map(|key| &key.bounds).zip(&findings.keys).filter(|_| is_unsolved);
    let missed = stage.coins.iter().zip(&findings.coins).chain(keys).filter(|(_, miss)| miss.is_some());
    for rect in missed.map(|(rect, _)| rect).chain(stage.goals.iter().filter(|_| is_unsolved)) {
        picture.ring(rect.center(), rect.size().length() / 2.0 + 5.0 * pixel, 3.0 * pixel, MISSED);
    }
    if let Some((_, nearest)) = findings.nearest() {
        for arm in [vec2(6.0, 6.0) * pixel, vec2(6.0, -6.0) * pixel] {
            picture.line(nearest.place - arm, nearest.place + arm, 3.0 * pixel, MISSED);
        }
    }
}
