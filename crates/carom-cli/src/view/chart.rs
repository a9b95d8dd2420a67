//! The checker's picture: the reachable area, the route, and what was missed or untested.

// Only the command writes a sheet.
#![cfg_attr(target_arch = "wasm32", allow(dead_code))]

use carom::{Rect, Vec2, vec2};
use carom_check::{AREA_CELL, Findings, Verdict};
use carom_game::{Show, Stage};
use serde::{Deserialize, Serialize};

use super::Art;
use super::map::draw_level;
use crate::picture::palette::{CORAL, GOLD, MINT, NIGHT};
use crate::picture::{Align, Color, Picture, Sheet};

const REACHED: Color = Color::hex(0x24586b);
const REACHED_OVER_ART: Color = Color::hex(0x1fc8e8).alpha(0.3);
const ROUTE: Color = Color::WHITE;
const MISSED: Color = Color::hex(0xff4fa3);
const UNTESTED: Color = Color::hex(0xffa53d);

type Point = [f32; 2];

/// What is drawn of a search's findings. It is plain data, since in a browser another thread makes it.
#[derive(Serialize, Deserialize)]
pub struct Chart {
    is_solved: bool,
    /// The first and the last cell of each run of reached ones in a row.
    runs: Vec<[[i32; 2]; 2]>,
    trail: Vec<Vec<Point>>,
    /// The corners of each coin, key and goal that was missed.
    missed: Vec<[Point; 2]>,
    nearest: Option<Point>,
    /// The top left of each object that is untested.
    untested: Vec<Point>,
    coins_reached: usize,
}

impl Chart {
    pub fn of(stage: &Stage, findings: &Findings) -> Self {
        let is_solved = findings.verdict == Verdict::Solved;
        let keys =
            stage.mechanisms.keys.iter().map(|key| &key.bounds).zip(&findings.keys).filter(|_| !is_solved);
        let pickups = stage.coins.iter().zip(&findings.coins).chain(keys).filter(|(_, miss)| miss.is_some());
        let missed = pickups.map(|(rect, _)| rect).chain(stage.goals.iter().filter(|_| !is_solved));
        let runs = findings.area.chunk_by(|a, b| a[1] == b[1] && b[0] - a[0] <= 2);
        let untested = findings.untested.iter().filter_map(|doubt| doubt.object.as_ref());
        Self {
            is_solved,
            runs: runs.map(|run| [run[0], run[run.len() - 1]]).collect(),
            trail: findings
                .trail
                .iter()
                .map(|stretch| stretch.iter().map(|&at| at.into()).collect())
                .collect(),
            missed: missed.map(|rect| [rect.min.into(), rect.max.into()]).collect(),
            nearest: findings.nearest().map(|(_, miss)| miss.place.into()),
            untested: untested.map(|place| [place.x, place.y]).collect(),
            coins_reached: findings.coins_reached(),
        }
    }

    /// The level, and whatever of the chart lies outside it.
    pub fn extent(&self, stage: &Stage) -> Rect {
        let player_at = |&place: &Point| Rect::from_center(place, stage.player_size);
        let marked = stage.coins.iter().chain(&stage.goals).copied();
        marked.chain(self.trail.iter().flatten().map(player_at)).fold(stage.bounds, Rect::union)
    }

    pub fn legend(&self, stage: &Stage) -> Vec<(String, Color)> {
        let (reached, count) = (self.coins_reached, stage.coins.len());
        let legend = [
            Some(("reached".to_owned(), REACHED)),
            Some((self.nearest.map_or("route", |_| "nearest attempt").to_owned(), ROUTE)),
            (count > 0).then(|| (format!("{reached} of {count} coins"), GOLD)),
            (!stage.goals.is_empty() || stage.edge.is_some()).then(|| ("goal".to_owned(), MINT)),
            (reached < count || self.nearest.is_some()).then(|| ("missed".to_owned(), MISSED)),
            (!self.untested.is_empty()).then(|| ("untested".to_owned(), UNTESTED)),
        ];
        legend.into_iter().flatten().collect()
    }

    /// The whole level, under a headline and a legend.
    pub fn sheet(&self, stage: &Stage, art: &Art, headline: &str) -> Picture {
        let area = self.extent(stage);
        let sheet = Sheet {
            largest_map: vec2(2400.0, 1400.0),
            largest_scale: 32.0 / stage.unit,
            line: 32.0,
            inset: 8.0,
            spacing: 44.0,
            title: (headline.to_owned(), if self.is_solved { MINT } else { CORAL }),
            legend: self.legend(stage),
        };
        sheet.draw(area, |picture, _| {
            picture.rect(area, NIGHT);
            draw_level(picture, &stage.level, art, area, |picture, shown| {
                self.draw_reached(picture, stage, area, shown);
            });
            self.draw_route(picture, stage);
        })
    }

    /// Covers what the player's box has covered, a row of cells at a time.
    pub fn draw_reached(&self, picture: &mut Picture, stage: &Stage, area: Rect, shown: Show) {
        let color = if shown == Show::Roles { REACHED } else { REACHED_OVER_ART };
        let cell = AREA_CELL * stage.unit;
        let middle = |[x, y]: [i32; 2]| vec2(x as f32 + 0.5, y as f32 + 0.5) * cell;
        let body = stage.player_size.max(Vec2::splat(stage.unit));
        for run in &self.runs {
            let [first, last] = run.map(|end| Rect::from_center(middle(end), body));
            picture.rect_within(Rect { min: first.min, max: last.max }, area, color);
        }
    }

    /// The route, and a mark on each thing that was missed or is untested.
    pub fn draw_route(&self, picture: &mut Picture, stage: &Stage) {
        let pixel = picture.pixel();
        if let Some(edge) = stage.edge {
            picture.rect_within(edge.expanded(4.0 * pixel), stage.bounds, MINT);
        }
        for stretch in &self.trail {
            picture.path(&Vec::from_iter(stretch.iter().map(|&at| Vec2::from(at))), 2.0 * pixel, ROUTE);
            stretch.iter().take(1).for_each(|&start| picture.circle(start, 5.0 * pixel, ROUTE));
        }
        for rect in self.missed.iter().map(|&[min, max]| Rect::from_corners(min, max)) {
            picture.ring(rect.center(), rect.size().length() / 2.0 + 5.0 * pixel, 3.0 * pixel, MISSED);
        }
        for &corner in &self.untested {
            picture.circle(corner, 9.0 * pixel, UNTESTED);
            picture.text("?", corner, 13.0 * pixel, Align::Center, NIGHT);
        }
        if let Some(nearest) = self.nearest.map(Vec2::from) {
            for arm in [vec2(6.0, 6.0) * pixel, vec2(6.0, -6.0) * pixel] {
                picture.line(nearest - arm, nearest + arm, 3.0 * pixel, MISSED);
            }
        }
    }
}
