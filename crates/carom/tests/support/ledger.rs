//! A plain list of what a test has put into a world, for the oracle to search.

use std::collections::BTreeMap;

use carom::{Body, BodyId, Outline, Tile, TileGrid, TileId, Vec2, World};

use super::oracle::{Figure, pair};

/// One convex piece of a body.
#[derive(Clone, Copy, Debug)]
pub struct Piece {
    pub body: BodyId,
    pub cell: Option<[i32; 2]>,
    pub figure: Figure,
    pub one_way: bool,
}

/// A tile grid as the test meant it, kept apart from the library's copy.
#[derive(Clone, Debug)]
pub struct Sheet {
    pub origin: Vec2,
    pub cell_size: Vec2,
    /// Each shaped tile, and whether it is one-way.
    pub palette: Vec<(Outline, bool)>,
    /// `None` is a full tile.
    pub cells: BTreeMap<[i32; 2], Option<usize>>,
    ids: Vec<TileId>,
}

impl Sheet {
    pub fn new(origin: Vec2, cell_size: Vec2, palette: Vec<(Outline, bool)>) -> Self {
        Self { origin, cell_size, palette, cells: BTreeMap::new(), ids: Vec::new() }
    }

    pub fn tile_id(&self, tile: Option<usize>) -> TileId {
        tile.map_or(TileId::FULL, |index| self.ids[index])
    }

    pub fn body(&mut self) -> Body {
        let mut grid = TileGrid::new(self.origin, self.cell_size).unwrap();
        let define = |(outline, one_way): &(Outline, bool)| {
            let tile = Tile::shaped(outline.clone());
            grid.define(if *one_way { tile.one_way() } else { tile }).unwrap()
        };
        self.ids = self.palette.iter().map(define).collect();
        for (&cell, &tile) in &self.cells {
            grid.set(cell, self.tile_id(tile)).unwrap();
        }
        Body::tiles(grid)
    }

    pub fn pieces(&self, body: BodyId) -> Vec<Piece> {
        let (origin, size) = (pair(self.origin), pair(self.cell_size));
        let corner = |cell: [i32; 2]| [0, 1].map(|axis| origin[axis] + f64::from(cell[axis]) * size[axis]);
        let mut pieces = Vec::new();
        for (&cell, &tile) in &self.cells {
            let mut add = |figure, one_way| pieces.push(Piece { body, cell: Some(cell), figure, one_way });
            match tile.map(|index| &self.palette[index]) {
                None => add(Figure::between(corner(cell), corner(cell.map(|index| index + 1))), false),
                Some((outline, one_way)) => {
                    outline
                        .parts()
                        .iter()
                        .for_each(|part| add(Figure::of(part).moved(corner(cell)), *one_way));
                }
            }
        }
        pieces
    }
}

/// Where the world says that a body's parts are now.
pub fn pieces_of(world: &World, body: BodyId) -> Vec<Piece> {
    let view = world.body(body).unwrap();
    let one_way = view.is_one_way();
    view.shapes().map(|shape| Piece { body, cell: None, figure: Figure::of(shape), one_way }).collect()
}

/// The figure of a body with one part.
pub fn figure_of(world: &World, body: BodyId) -> Figure {
    Figure::of(world.body(body).unwrap().shapes().next().unwrap())
}

/// Both ramps, a half block, a thin one-way shelf and a round post.
pub fn palette(Vec2 { x: width, y: height }: Vec2) -> Vec<(Outline, bool)> {
    let ramp = |top: f32| Outline::polygon([[0.0, height], [width, height], [top, 0.0]]).unwrap();
    vec![
        (ramp(width), false),
        (ramp(0.0), false),
        (carom::Rect::from_corners([0.0, height / 2.0], [width, height]).into(), false),
        (carom::Rect::from_corners([0.0, 0.0], [width, height / 4.0]).into(), true),
        (carom::Circle::new([width / 2.0, height / 2.0], width * 0.6).into(), false),
    ]
}
