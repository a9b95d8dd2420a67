//! Sparse storage for the cells of a tile layer, at two bytes each.

use std::collections::HashMap;
use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use carom::{Outline, Rect, Shape, Vec2, vec2};

use super::{Marks, Result, Role, WarningKind, Warnings, limits};

/// One of the different things that the cells of a layer hold.
#[derive(Clone, Debug)]
pub(crate) struct Kind {
    pub marks: Marks,
    /// Relative to the cell's top-left corner. Without one, the kind fills its cell.
    pub outline: Option<Outline>,
    /// Its collision shapes, if any has marks of its own.
    pub shapes: Arc<[MarkedShape]>,
    /// The kinds that were split off it, which are in every cell that it is in.
    split_off: Range<usize>,
    /// It is some of the shapes of a tile.
    pub is_part: bool,
    /// Where its tile is drawn, relative to the cell's top-left corner.
    pub picture: Option<Rect>,
    /// Its animation's frames differ in their collision shapes.
    pub changes_shape: bool,
    pub count: usize,
    pub role: Option<Role>,
    pub is_guessed: bool,
}

/// A collision shape of a tile, with its own class, name and properties.
#[derive(Clone, Debug)]
pub(crate) struct MarkedShape {
    pub marks: Marks,
    pub outline: Outline,
}

impl Kind {
    pub fn new(marks: Marks, outline: Option<Outline>) -> Self {
        Self {
            marks,
            outline,
            shapes: Arc::default(),
            split_off: 0..0,
            is_part: false,
            picture: None,
            changes_shape: false,
            count: 0,
            role: None,
            is_guessed: false,
        }
    }
}

pub(crate) fn cell_count([columns, rows]: [u32; 2]) -> u64 {
    u64::from(columns) * u64::from(rows)
}

/// Neighbouring cells of one row.
#[derive(Clone, Copy, Debug)]
struct Span {
    y: i32,
    x: i32,
    start: u32,
    len: u32,
}

#[derive(Clone, Debug)]
pub(crate) struct Cells {
    pub origin: Vec2,
    pub size: Vec2,
    pub kinds: Vec<Kind>,
    /// In reading order.
    spans: Vec<Span>,
    /// Indexes into `kinds`, or `EMPTY`.
    slots: Vec<u16>,
}

const EMPTY: u16 = u16::MAX;

impl Cells {
    pub fn count(&self) -> usize {
        let repeats: usize = self.kinds.iter().map(|kind| kind.count * kind.split_off.len()).sum();
        self.kinds.iter().map(|kind| kind.count).sum::<usize>() - repeats
    }

    /// Makes a kind the first of these parts, and adds a kind for each of the others.
    pub fn split(&mut self, kind: usize, parts: &[MarkedShape]) {
        let Some((first, others)) = parts.split_first() else { return };
        let (count, start) = (self.kinds[kind].count, self.kinds.len());
        let part = |part: &MarkedShape| Kind {
            count,
            is_part: true,
            ..Kind::new(part.marks.clone(), Some(part.outline.clone()))
        };
        self.kinds.extend(others.iter().map(part));
        let (end, kind) = (self.kinds.len(), &mut self.kinds[kind]);
        (kind.marks, kind.outline) = (first.marks.clone(), Some(first.outline.clone()));
        (kind.shapes, kind.split_off, kind.is_part) = (Arc::default(), start..end, start < end);
    }

    /// A kind and those that were split off it.
    pub fn parts_of(&self, kind: usize) -> impl Iterator<Item = usize> + use<> {
        std::iter::once(kind).chain(self.kinds[kind].split_off.clone())
    }

    /// How much of `map` this many cells cover.
    pub fn share(&self, count: usize, map: Rect) -> f32 {
        count as f32 * self.size.x * self.size.y / (map.width() * map.height())
    }

    pub fn corner(&self, [x, y]: [i32; 2]) -> Vec2 {
        vec2(self.origin.x + x as f32 * self.size.x, self.origin.y + y as f32 * self.size.y)
    }

    pub fn rect(&self, [x, y]: [i32; 2]) -> Rect {
        Rect::from_corners(self.corner([x, y]), self.corner([x + 1, y + 1]))
    }

    pub fn cell_at(&self, point: Vec2) -> [i32; 2] {
        let offset = point - self.origin;
        [offset.x / self.size.x, offset.y / self.size.y].map(|cells| cells.floor() as i32)
    }

    /// The convex parts of a cell, in the level's coordinates.
    pub fn shapes(&self, cell: [i32; 2], kind: usize) -> impl Iterator<Item = Shape> {
        let outline = self.kinds[kind].outline.as_ref();
        let (corner, full) = (self.corner(cell), outline.is_none().then(|| self.rect(cell).into()));
        outline.into_iter().flat_map(Outline::parts).map(move |part| part.translated(corner)).chain(full)
    }

    /// The box round the cells that are not empty.
    pub fn bounds(&self) -> Option<Rect> {
        let of_span = |span: &Span| {
            self.rect([span.x, span.y]).union(self.rect([span.x + span.len as i32 - 1, span.y]))
        };
        self.spans.iter().map(of_span).reduce(Rect::union)
    }

    /// Each cell that is not empty, with the index of its kind. One that was split comes once for each part.
    pub fn iter(&self) -> impl Iterator<Item = ([i32; 2], usize)> {
        self.in_parts(self.tiles())
    }

    /// Each cell that is not empty once, with the first of its kinds.
    pub fn tiles(&self) -> impl Iterator<Item = ([i32; 2], usize)> {
        self.within([i32::MIN; 2], [i32::MAX; 2])
    }

    fn in_parts(
        &self,
        tiles: impl Iterator<Item = ([i32; 2], usize)>,
    ) -> impl Iterator<Item = ([i32; 2], usize)> {
        tiles.flat_map(|(cell, kind)| self.parts_of(kind).map(move |part| (cell, part)))
    }

    /// The cells that `area` touches.
    pub fn under(&self, area: Rect) -> impl Iterator<Item = ([i32; 2], usize)> {
        self.in_parts(self.tiles_under(area))
    }

    /// Each cell that `area` touches once, with the first of its kinds.
    pub fn tiles_under(&self, area: Rect) -> impl Iterator<Item = ([i32; 2], usize)> {
        self.within(self.cell_at(area.min), self.cell_at(area.max))
    }

    pub fn kind_at(&self, point: Vec2) -> Option<usize> {
        let [x, y] = self.cell_at(point);
        let span = self.spans[..self.spans.partition_point(|span| (span.y, span.x) <= (y, x))].last()?;
        let along = x.abs_diff(span.x);
        let slot = (span.y == y && along < span.len).then(|| self.slots[(span.start + along) as usize]);
        slot.filter(|&slot| slot != EMPTY).map(usize::from)
    }

    fn within(
        &self,
        [left, top]: [i32; 2],
        [right, bottom]: [i32; 2],
    ) -> impl Iterator<Item = ([i32; 2], usize)> {
        let mut rest = &self.spans[self.spans.partition_point(|span| span.y < top)..];
        // Each row is searched, so that the cost does not grow with the width of the map.
        let rows = std::iter::from_fn(move || {
            let y = rest.first().filter(|span| span.y <= bottom)?.y;
            let row = rest.split_off(..rest.partition_point(|span| span.y == y))?;
            let first = row.partition_point(|span| span.x + span.len as i32 <= left);
            Some(row[first..].iter().take_while(move |span| span.x <= right))
        });
        rows.flatten().flat_map(move |span| {
            let columns = span.x.max(left)..(span.x + span.len as i32).min(right.saturating_add(1));
            let slot = move |x: i32| self.slots[span.start as usize + (x - span.x) as usize];
            columns.filter(move |&x| slot(x) != EMPTY).map(move |x| ([x, span.y], usize::from(slot(x))))
        })
    }
}

/// Gathers cells, and describes each different code (a gid or an IntGrid value) once.
pub(crate) struct CellsBuilder {
    cells: Cells,
    slot_of_code: HashMap<u32, u16>,
    /// In front of the hash map, which is too slow to ask for every cell.
    recent: Box<[(u32, u16); Self::RECENT]>,
    in_range: [RangeInclusive<i64>; 2],
    out_of_range: usize,
}

impl CellsBuilder {
    const RECENT: usize = 509;
    /// Storing this many empty cells takes as much room as a new span.
    const LONGEST_GAP: i32 = 8;

    /// `size` must be positive, and `origin` in range.
    pub fn new(origin: Vec2, size: Vec2) -> Self {
        let in_range = [(origin.x, size.x), (origin.y, size.y)].map(|(origin, size)| {
            let cells_to = |edge: f32| (f64::from(edge) - f64::from(origin)) / f64::from(size);
            cells_to(-carom::LIMIT).ceil() as i64..=cells_to(carom::LIMIT).floor() as i64 - 1
        });
        let cells = Cells { origin, size, kinds: Vec::new(), spans: Vec::new(), slots: Vec::new() };
        let recent = Box::new([(0, EMPTY); Self::RECENT]);
        Self { cells, slot_of_code: HashMap::new(), recent, in_range, out_of_range: 0 }
    }

    #[inline]
    pub fn push(
        &mut self,
        [x, y]: [i64; 2],
        code: u32,
        describe: impl FnOnce() -> Result<Kind>,
    ) -> Result<()> {
        let slot = match self.recent[code as usize % Self::RECENT] {
            (known, slot) if known == code && slot != EMPTY => slot,
            _ => self.look_up(code, describe)?,
        };
        if !(self.in_range[0].contains(&x) && self.in_range[1].contains(&y)) {
            self.out_of_range += 1;
            return Ok(());
        }
        let (x, y) = (x as i32, y as i32);
        let Cells { kinds, spans, slots, .. } = &mut self.cells;
        kinds[usize::from(slot)].count += 1;
        match spans.last_mut() {
            Some(span)
                if span.y == y && (0..=Self::LONGEST_GAP).contains(&(x - span.x - span.len as i32)) =>
            {
                span.len = (x - span.x + 1) as u32;
                slots.resize((span.start + span.len - 1) as usize, EMPTY);
            }
            _ => spans.push(Span { y, x, start: slots.len() as u32, len: 1 }),
        }
        slots.push(slot);
        Ok(())
    }

    fn look_up(&mut self, code: u32, describe: impl FnOnce() -> Result<Kind>) -> Result<u16> {
        let slot = match self.slot_of_code.get(&code) {
            Some(&slot) => slot,
            None => {
                limits::KINDS.check(self.cells.kinds.len() + 1)?;
                self.cells.kinds.push(describe()?);
                *self.slot_of_code.entry(code).or_insert(self.cells.kinds.len() as u16 - 1)
            }
        };
        self.recent[code as usize % Self::RECENT] = (code, slot);
        Ok(slot)
    }

    pub fn finish(mut self, place: &str, warnings: &mut Warnings) -> Cells {
        if self.out_of_range > 0 {
            let message =
                format!("{place}: {} cells lie beyond ±1,000,000 px, and are left out", self.out_of_range);
            warnings.add(WarningKind::LeftOut, message);
        }
        self.cells.spans.sort_by_key(|span| (span.y, span.x));
        self.cells.slots.shrink_to_fit();
        self.cells
    }
}
