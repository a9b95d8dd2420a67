//! A platformer map of 1024 × 128 tiles, a quarter of them solid.

use carom::{Polygon, Rect, Tile, TileGrid, TileId, Vec2};
use fastrand::Rng;

use super::{Form, Piece, Scene, TILE, point_in};

const COLUMNS: usize = 1024;
const ROWS: usize = 128;
const STOREY: usize = 16;

#[derive(Clone)]
pub struct TileMap {
    solid: Vec<[bool; COLUMNS]>,
    /// Each one's left cell, and how many cells it takes to rise by one.
    hills: Vec<([usize; 2], usize)>,
    sloped: Vec<[bool; COLUMNS]>,
}

impl TileMap {
    /// A border, floors with gaps in them, and platforms strewn between the floors.
    pub fn generate() -> Self {
        let mut rng = Rng::with_seed(2);
        let empty = vec![[false; COLUMNS]; ROWS];
        let mut map = Self { solid: empty.clone(), hills: Vec::new(), sloped: empty };
        for top in (STOREY - 3..ROWS).step_by(STOREY) {
            let mut left = 0;
            while left < COLUMNS {
                let width = rng.usize(20..80);
                map.fill([left, top], [width, 3], true);
                left += width + rng.usize(3..7);
            }
        }
        for row in [0, ROWS - 1] {
            map.fill([0, row], [COLUMNS, 1], true);
        }
        for column in [0, COLUMNS - 1] {
            map.fill([column, 0], [1, ROWS], true);
        }
        let mut count = map.cells().count();
        while count < COLUMNS * ROWS / 4 {
            count += map.fill([rng.usize(..COLUMNS), rng.usize(..ROWS)], [rng.usize(3..12), 1], true);
        }
        map
    }

    /// Covers a third of all floor with hills that are one tile high, and slope by 1 in 1 or 1 in 2.
    pub fn with_hills(mut self) -> Self {
        let mut rng = Rng::with_seed(12);
        let is_floor = |[x, y]: [usize; 2]| x < COLUMNS && !self.solid[y][x] && self.solid[y + 1][x];
        let cells = (0..ROWS - 1).flat_map(|y| (0..COLUMNS).map(move |x| [x, y]));
        let (floor, mut covered) = (cells.filter(|&cell| is_floor(cell)).collect::<Vec<_>>(), 0);
        while covered < floor.len() / 3 {
            let ([left, y], run) = (floor[rng.usize(..floor.len())], rng.usize(1..=2));
            if (left..left + 2 * run).all(|x| is_floor([x, y]) && !self.sloped[y][x]) {
                self.sloped[y][left..left + 2 * run].fill(true);
                self.hills.push(([left, y], run));
                covered += 2 * run;
            }
        }
        self
    }

    /// Sets a block of cells, clipped to the map, and returns how many changed.
    fn fill(&mut self, [left, top]: [usize; 2], [width, height]: [usize; 2], solid: bool) -> usize {
        let rows = self.solid.iter_mut().skip(top).take(height);
        let cells = rows.flat_map(|row| row.iter_mut().skip(left).take(width));
        cells.map(|cell| usize::from(std::mem::replace(cell, solid) != solid)).sum()
    }

    /// The solid cells, row by row.
    pub fn cells(&self) -> impl Iterator<Item = [usize; 2]> {
        (0..ROWS).flat_map(|y| (0..COLUMNS).map(move |x| [x, y])).filter(|&[x, y]| self.solid[y][x])
    }

    /// Whether `area` is on the map and clear of solid tiles.
    pub fn is_free(&self, area: Rect) -> bool {
        let span = |low: f32, high: f32| (low / TILE) as usize..=(high / TILE) as usize;
        let is_empty = |x: usize, y: usize| self.solid.get(y).and_then(|row| row.get(x)) == Some(&false);
        span(area.min.y, area.max.y).all(|y| span(area.min.x, area.max.x).all(|x| is_empty(x, y)))
    }

    fn is_on_a_hill(&self, area: Rect) -> bool {
        let span = |low: f32, high: f32| (low / TILE) as usize..=(high / TILE) as usize;
        span(area.min.y, area.max.y).any(|y| span(area.min.x, area.max.x).any(|x| self.sloped[y][x]))
    }

    /// The centre of a random free place for a box of `size`.
    pub fn free_place(&self, rng: &mut Rng, size: Vec2) -> Vec2 {
        loop {
            let center = point_in(rng, block([0, 0], [COLUMNS, ROWS]));
            let area = Rect::from_center(center, size);
            if self.is_free(area) && !self.is_on_a_hill(area) {
                return center;
            }
        }
    }

    pub fn grid(&self) -> TileGrid {
        let mut grid = TileGrid::new(Vec2::ZERO, Vec2::splat(TILE)).unwrap();
        for [x, y] in self.cells() {
            grid.set([x as i32, y as i32], TileId::FULL).unwrap();
        }
        let mut slope = |run: usize, cell: usize| {
            let top = |edge: usize| edge.abs_diff(run) as f32 / run as f32 * TILE;
            let corners = [[0.0, top(cell)], [TILE, top(cell + 1)], [TILE, TILE], [0.0, TILE]];
            grid.define(Tile::shaped(Polygon::new(corners).unwrap())).unwrap()
        };
        let slopes = [1, 2].map(|run| (0..2 * run).map(|cell| slope(run, cell)).collect::<Vec<_>>());
        for &([left, y], run) in &self.hills {
            for (x, &tile) in (left..).zip(&slopes[run - 1]) {
                grid.set([x as i32, y as i32], tile).unwrap();
            }
        }
        grid
    }

    /// The map for an engine with no tiles: merged boxes, and one triangle for each hill.
    pub fn scene(&self) -> Scene {
        let mut scene = Scene::of_fixed(self.merged_boxes());
        scene.fixed.extend(self.hills.iter().map(|&(cell, run)| {
            let bounds = block(cell, [2 * run, 1]);
            Piece { center: bounds.center(), form: Form::Hill { half: bounds.size() * 0.5 } }
        }));
        scene
    }

    /// The same solid area as few large boxes, which is what a tree of shapes handles best.
    fn merged_boxes(&self) -> Vec<Rect> {
        let mut left_over = self.clone();
        let mut boxes = Vec::new();
        for [x, y] in self.cells() {
            let run = |row: &[bool; COLUMNS]| row[x..].iter().take_while(|&&solid| solid).count();
            // Of the blocks with their corner here, the largest.
            let widths = left_over.solid[y..].iter().scan(COLUMNS, |width, row| {
                *width = run(row).min(*width);
                (*width > 0).then_some(*width)
            });
            if let Some(size) = widths.zip(1..).map(<[usize; 2]>::from).max_by_key(|[w, h]| w * h) {
                left_over.fill([x, y], size, false);
                boxes.push(block([x, y], size));
            }
        }
        boxes
    }
}

fn block(corner: [usize; 2], size: [usize; 2]) -> Rect {
    let pixels = |cells: [usize; 2]| cells.map(|n| n as f32 * TILE);
    Rect::from_corner(pixels(corner), pixels(size))
}
