//! A level's art as the readers store it, and the search for what is in view.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::ops::Range;
use std::sync::Arc;

use carom::{Rect, Vec2, vec2};

use super::sprite::turned;
use super::{BoxIndex, Cells, Draft, Level, Object, Sprite, Texture, boxes_touch};

/// Copies of a repeated picture along one side of a view. Beyond that they are stretched.
const MOST_COPIES: f32 = 512.0;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Frame {
    /// Among the textures of the whole file.
    pub texture: usize,
    pub source: Rect,
    /// The millisecond of its animation at which it ends.
    pub until: u64,
}

/// A picture, still or animated, that may be shown in many places.
#[derive(Clone, Debug)]
pub(crate) struct Look {
    /// Never empty.
    pub frames: Arc<[Frame]>,
    pub rect: Rect,
    pub flips: [bool; 2],
    pub rotation: f32,
    pub opacity: f32,
    /// The area that copies of it fill, if it repeats. It is then neither flipped nor turned.
    pub fills: Option<Rect>,
}

impl Look {
    pub fn new(frames: Arc<[Frame]>, rect: Rect) -> Self {
        Self { frames, rect, flips: [false; 2], rotation: 0.0, opacity: 1.0, fills: None }
    }

    pub fn still(texture: usize, source: Rect, rect: Rect) -> Self {
        Self::new([Frame { texture, source, until: 0 }].into(), rect)
    }

    pub fn bounds(&self) -> Rect {
        let [a, b, c, d] = turned(self.rect, self.rotation);
        self.fills.unwrap_or(Rect::from_corners(a, c).union(Rect::from_corners(b, d)))
    }

    /// A file can ask for a picture of no size, or of one that no `f32` holds.
    pub fn is_drawable(&self) -> bool {
        let is_sound = |rect: Rect| {
            let is_near = |point: Vec2| point.x.abs() <= 1e10 && point.y.abs() <= 1e10;
            is_near(rect.min) && is_near(rect.max) && rect.width() > 0.0 && rect.height() > 0.0
        };
        is_sound(self.rect) && is_sound(self.bounds()) && is_sound(self.frames[0].source)
    }

    fn frame_at(&self, seconds: f64) -> Frame {
        let length = self.frames[self.frames.len() - 1].until;
        let time = (seconds * 1000.0).rem_euclid(length as f64);
        self.frames
            [self.frames.partition_point(|frame| frame.until as f64 <= time).min(self.frames.len() - 1)]
    }

    /// Calls `visit` with the source and the place of each copy that is in `view`.
    fn copies(&self, source: Rect, view: Rect, mut visit: impl FnMut(Rect, Rect)) {
        let Some(area) = self.fills else { return visit(source, self.rect) };
        let along = |axis: fn(Vec2) -> f32| {
            let (start, low, high) = (axis(self.rect.min), axis(area.min), axis(area.max));
            let (from, to) = (low.max(axis(view.min)), high.min(axis(view.max)));
            let size = axis(self.rect.size()).max((to - from) / MOST_COPIES);
            let first = ((from - start) / size).floor();
            let copies = (0..=MOST_COPIES as u32).map(move |copy| {
                let edges = [copy, copy + 1].map(|edge| start + (first + edge as f32) * size);
                let kept = [edges[0].max(low), edges[1].min(high)];
                let cut =
                    [kept[0] - edges[0], kept[1] - edges[1]].map(|cut| cut / size * axis(source.size()));
                ([axis(source.min) + cut[0], axis(source.max) + cut[1]], kept)
            });
            copies.take_while(move |(_, kept)| kept[0] < to).filter(|(_, kept)| kept[0] < kept[1])
        };
        let rect = |x: [f32; 2], y: [f32; 2]| Rect { min: vec2(x[0], y[0]), max: vec2(x[1], y[1]) };
        for (rows, y) in along(|point| point.y) {
            along(|point| point.x).for_each(|(columns, x)| visit(rect(columns, rows), rect(x, y)));
        }
    }
}

/// A layer is scaled about `origin`, and moves by `drift` times the way from there to the centre of the view.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Parallax {
    pub origin: Vec2,
    pub drift: Vec2,
    pub scale: f32,
}

impl Parallax {
    pub const NONE: Self = Self { origin: Vec2::ZERO, drift: Vec2::ZERO, scale: 1.0 };
}

/// One use of a look.
#[derive(Clone, Copy, Debug)]
struct Piece {
    look: u32,
    at: Vec2,
    /// Deeper ones are drawn later.
    depth: f32,
}

/// The art of one layer of one room.
#[derive(Clone, Debug)]
pub(crate) struct ArtLayer {
    pub layer: Option<usize>,
    /// What its looks and pieces are measured from.
    pub origin: Vec2,
    pub color: [f32; 4],
    pub parallax: Parallax,
    /// Whether cells are drawn from the right, and from the bottom.
    pub is_reversed: [bool; 2],
    /// For each kind of its layer's cells, from the cell's corner.
    of_cells: Vec<Option<Look>>,
    /// The box round those.
    reach: Option<Rect>,
    looks: Vec<Look>,
    pieces: Vec<Piece>,
    index: BoxIndex,
}

impl ArtLayer {
    pub fn new(layer: Option<usize>, origin: Vec2) -> Self {
        let (is_reversed, of_cells, reach, looks, pieces, index) = Default::default();
        let (color, parallax) = ([1.0; 4], Parallax::NONE);
        Self { layer, origin, color, parallax, is_reversed, of_cells, reach, looks, pieces, index }
    }

    pub fn is_empty(&self) -> bool {
        self.looks.is_empty() && self.reach.is_none()
    }

    pub fn piece_count(&self) -> usize {
        self.pieces.len()
    }

    /// Gives the next kind of cell its look.
    pub fn add_kind(&mut self, look: Option<Look>) {
        let look = look.filter(Look::is_drawable);
        self.reach = self.reach.into_iter().chain(look.as_ref().map(Look::bounds)).reduce(Rect::union);
        self.of_cells.push(look);
    }

    /// Keeps a look for [`place`](Self::place).
    pub fn add_look(&mut self, look: Look) -> Option<u32> {
        look.is_drawable().then(|| {
            self.looks.push(look);
            self.looks.len() as u32 - 1
        })
    }

    pub fn place(&mut self, look: u32, at: Vec2, depth: f32) {
        self.pieces.extend(at.is_finite().then_some(Piece { look, at, depth }));
    }

    /// Shows a look once, where it is.
    pub fn add(&mut self, look: Look, depth: f32) {
        if let Some(look) = self.add_look(look) {
            self.place(look, Vec2::ZERO, depth);
        }
    }

    /// The pieces that touch `view`, from the bottom up.
    fn pieces_in(&self, view: Rect) -> Vec<usize> {
        let boxes =
            self.pieces.iter().map(|piece| self.looks[piece.look as usize].bounds().translated(piece.at));
        let mut found = Vec::from_iter(self.index.touching(boxes, view));
        found
            .sort_unstable_by(|&a, &b| self.pieces[a].depth.total_cmp(&self.pieces[b].depth).then(a.cmp(&b)));
        found
    }

    /// Calls `visit` with each look that touches `view`, its place, and what it belongs to.
    fn visit(&self, cells: Option<&Cells>, view: Rect, mut visit: impl FnMut(&Look, Vec2, Owner)) {
        if let (Some(cells), Some(reach)) = (cells, self.reach) {
            let near = Rect { min: view.min - reach.max + cells.size, max: view.max - reach.min };
            let mut show = |(cell @ [x, y], kind): ([i32; 2], usize)| {
                let at = vec2(x as f32, y as f32) * cells.size;
                if let Some(Some(look)) = self.of_cells.get(kind)
                    && boxes_touch(look.bounds().translated(at), view)
                {
                    visit(look, at, Owner::Cell(cell));
                }
            };
            let found = cells.tiles_under(near.translated(self.origin));
            if self.is_reversed == [false; 2] {
                found.for_each(show);
            } else {
                let [across, down] = self.is_reversed.map(|is_reversed| if is_reversed { -1 } else { 1 });
                let mut found: Vec<_> = found.collect();
                found.sort_unstable_by_key(|&([x, y], _)| (y * down, x * across));
                found.into_iter().for_each(&mut show);
            }
        }
        for index in self.pieces_in(view) {
            let Piece { look, at, .. } = self.pieces[index];
            let owner = |cells: &Cells| Owner::Cell(cells.cell_at(self.origin + at + cells.size / 2.0));
            visit(&self.looks[look as usize], at, cells.map_or(Owner::Piece(index), owner));
        }
    }
}

/// The pieces that show an object, and the art layer that they are in.
#[derive(Clone, Debug, Default)]
pub(crate) struct ObjectArt {
    pub layer: usize,
    pub pieces: Range<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Owner {
    Cell([i32; 2]),
    Piece(usize),
}

/// What a finished level knows about its art.
#[derive(Clone, Debug, Default)]
pub(crate) struct Catalogue {
    textures: Vec<Texture>,
    /// The number of each among those of the whole file, in order.
    numbers: Vec<usize>,
    /// A cell is found by its layer, and a piece by its art layer.
    things: HashMap<(usize, Owner), usize>,
}

impl Catalogue {
    pub fn new(draft: &Draft, things: &[Object], textures: &[Texture]) -> Self {
        let looks = draft.art.iter().flat_map(|art| art.of_cells.iter().flatten().chain(&art.looks));
        let mut animations = HashSet::new();
        let distinct = looks.filter(|look| look.frames.len() == 1 || animations.insert(look.frames.as_ptr()));
        let numbers: BTreeSet<_> =
            distinct.flat_map(|look| &*look.frames).map(|frame| frame.texture).collect();
        let mut owners = HashMap::new();
        for (index, thing) in things.iter().enumerate() {
            let cells = thing.cells.iter().map(|&cell| (thing.layer, Owner::Cell(cell)));
            let pieces = thing.art.pieces.clone().map(|piece| (thing.art.layer, Owner::Piece(piece)));
            owners.extend(cells.chain(pieces).map(|owner| (owner, index)));
        }
        let textures = numbers.iter().map(|&number| textures[number].clone()).collect();
        Self { textures, numbers: numbers.into_iter().collect(), things: owners }
    }
}

impl Level {
    /// The images that its art is cut from. Those that only hidden layers or other levels use are not among them.
    pub fn textures(&self) -> &[Texture] {
        &self.catalogue.textures
    }

    /// Calls `visit` with each sprite that the editor would show in `view`, from the bottom up. Animations
    /// are as they are after `seconds`, and parallax goes by the centre of the view. What lies outside the
    /// view costs nothing.
    ///
    /// ```no_run
    /// # let level = carom_levels::Level::open("maps/cave.tmx")?;
    /// # let (camera, seconds) = (carom::Camera::new([640.0, 360.0])?, 0.0);
    /// level.visit_art(camera.visible(), seconds, |sprite| {
    ///     let file = &level.textures()[sprite.texture].path;
    ///     println!("{:?} of {file:?} goes to {:?}", sprite.source, sprite.rect);
    /// });
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn visit_art(&self, view: Rect, seconds: f64, mut visit: impl FnMut(Sprite)) {
        for (index, art) in self.draft.art.iter().enumerate() {
            self.visit_art_layer(index, art.parallax, view, seconds, &mut visit);
        }
    }

    /// The sprites of one of its [things](Self::things), where that starts. A game that moves the thing leaves
    /// these out of [`visit_art`](Self::visit_art), by [`Sprite::thing`], and draws them where it is now.
    pub fn art_of(&self, thing: usize, seconds: f64) -> Vec<Sprite> {
        let (mut sprites, layers) = (Vec::new(), &self.draft.art);
        let Some(object) = self.things.get(thing) else { return sprites };
        let mut gather = |index: usize, area: Rect| {
            let mut keep = |sprite: Sprite| sprites.extend((sprite.thing == Some(thing)).then_some(sprite));
            self.visit_art_layer(index, Parallax::NONE, area, seconds, &mut keep);
        };
        if let Some(cells) = self.layers()[object.layer].cells.as_ref() {
            let area =
                object.cells.iter().map(|&cell| cells.rect(cell)).reduce(Rect::union).unwrap_or_default();
            let first = layers.partition_point(|art| art.layer < Some(object.layer));
            for (index, art) in layers.iter().enumerate().skip(first) {
                if art.layer != Some(object.layer) {
                    break;
                }
                let reach = art.reach.unwrap_or_default();
                gather(index, area.union(Rect { min: area.min + reach.min, max: area.max + reach.max }));
            }
        }
        for index in object.art.pieces.clone() {
            let art = &layers[object.art.layer];
            let look = &art.looks[art.pieces[index].look as usize];
            look.copies(look.frame_at(seconds).source, look.bounds(), |source, rect| {
                let sprite = self.sprite(art, look, seconds);
                sprites.push(Sprite {
                    source,
                    rect: rect.translated(art.origin),
                    thing: Some(thing),
                    ..sprite
                });
            });
        }
        sprites
    }

    fn visit_art_layer(
        &self,
        index: usize,
        Parallax { origin, drift, scale }: Parallax,
        view: Rect,
        seconds: f64,
        visit: &mut dyn FnMut(Sprite),
    ) {
        let art = &self.draft.art[index];
        // One sum for all, so that the edges of neighbours are rounded alike.
        let shift = art.origin * scale + origin * (1.0 - scale) + (view.center() - origin) * drift;
        let view = Rect { min: (view.min - shift) / scale, max: (view.max - shift) / scale };
        if !(view.min.is_finite() && view.max.is_finite()) {
            return;
        }
        let cells = art.layer.and_then(|layer| self.layers()[layer].cells.as_ref());
        art.visit(cells, view, |look, at, owner| {
            let holder = if cells.is_some() { art.layer.unwrap_or_default() } else { index };
            let thing = self.catalogue.things.get(&(holder, owner)).copied();
            let sprite = Sprite { thing, ..self.sprite(art, look, seconds) };
            look.copies(sprite.source, view.translated(-at), |source, Rect { min, max }| {
                let [min, max] = [min, max].map(|corner| (corner + at) * scale + shift);
                visit(Sprite { source, rect: Rect { min, max }, ..sprite });
            });
        });
    }

    fn sprite(&self, art: &ArtLayer, look: &Look, seconds: f64) -> Sprite {
        let (frame, [red, green, blue, alpha]) = (look.frame_at(seconds), art.color);
        Sprite {
            texture: self.catalogue.numbers.partition_point(|&number| number < frame.texture),
            source: frame.source,
            rect: look.rect,
            flip_x: look.flips[0],
            flip_y: look.flips[1],
            rotation: look.rotation,
            color: [red, green, blue, alpha * look.opacity].map(|share| (share * 255.0).round() as u8),
            layer: art.layer,
            thing: None,
        }
    }
}
