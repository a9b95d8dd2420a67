//! A platformer map of 1024 × 128 tiles, a quarter of them solid.

use carom::{Rect, TileGrid, TileId, Vec2};
use fastrand::Rng;

use super::{TILE, point_in};

const COLUMNS: usize = 1024;
const ROWS: usize = 128;
const STOREY: usize = 16;

#[derive(Clone)]
pub struct TileMap {
    solid: Vec<[bool; COLUMNS]>,
}

impl TileMap {
    /// A border, floors with gaps in them, and platforms strewn between the floors.
    pub fn generate() -> Self {
        let mut rng = Rng::with_seed(2);
        let mut map = Self { solid: vec![[false; COLUMNS]; ROWS] };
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

    /// The centre of a random free place for a box of `size`.
    pub fn free_place(&self, rng: &mut Rng, size: Vec2) -> Vec2 {
        loop {
            let center = point_in(rng, block([0, 0], [COLUMNS, ROWS]));
            if self.is_free(Rect::from_center(center, size)) {
                return center;
            }
        }
    }

    pub fn grid(&self) -> TileGrid {
        let mut grid = TileGrid::new(Vec2::ZERO, Vec2::splat(TILE)).unwrap();
        for [x, y] in self.cells() {
            grid.set([x as i32, y as i32], TileId::FULL).unwrap();
        }
        grid
    }

    /// The same solid area as few large boxes, which is what a tree of shapes handles best.
    pub fn merged_boxes(&self) -> Vec<Rect> {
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
