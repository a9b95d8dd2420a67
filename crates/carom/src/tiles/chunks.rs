//! A grid's cells, in square chunks that clones share until they change them.

use alloc::sync::Arc;
use alloc::vec;
use alloc::vec::Vec;

use super::tile::TileId;

/// Chunks are 32 cells wide, so that one word says which cells of a row are occupied.
pub(super) const SHIFT: i32 = 5;
pub(super) const SIDE: usize = 1 << SHIFT;
/// The rows that a query of a region reads at once.
pub(super) const BAND: usize = 4;

#[derive(Clone)]
#[repr(C)]
pub(super) struct Chunk {
    /// Padded with empty rows, so that a band can be read from any row.
    pub occupied: [u32; SIDE + BAND - 1],
    /// The cells that hold `TileId::FULL`. Those are known without reading `tiles`, which is sixteen
    /// times the size and seldom in the cache.
    full: [u32; SIDE],
    pub tiles: [[TileId; SIDE]; SIDE],
}

static EMPTY: Chunk = Chunk { occupied: [0; _], full: [0; _], tiles: [[TileId::EMPTY; SIDE]; SIDE] };

#[inline]
pub(super) fn within_chunk(coordinate: i32) -> usize {
    coordinate as usize % SIDE
}

impl Chunk {
    #[inline]
    pub fn holds(&self, [column, row]: [i32; 2]) -> bool {
        self.occupied[within_chunk(row)] >> within_chunk(column) & 1 == 1
    }

    #[inline]
    pub fn tile(&self, [column, row]: [i32; 2]) -> TileId {
        let (x, y) = (within_chunk(column), within_chunk(row));
        if self.full[y] >> x & 1 == 1 { TileId::FULL } else { self.tiles[y][x] }
    }
}

/// A chunk's column and row, and the chunk.
pub(super) type Entry = ([i32; 2], Arc<Chunk>);

/// A table of chunks, probed linearly and at most half full.
///
/// Every move and ray waits for a look-up here before it can do anything else. A general hash map
/// takes twice as long over it, and scatters neighbours at random where this spaces them evenly.
#[derive(Clone, Default)]
pub(super) struct Chunks {
    /// None, or a power of two.
    slots: Vec<Option<Entry>>,
    len: usize,
}

impl Chunks {
    /// The slot that holds a key, or else the vacant one where it belongs.
    #[inline(always)]
    fn slot_for(&self, key @ [x, y]: [i32; 2]) -> usize {
        // These are the powers of the plastic number, which does for a plane what the golden ratio does for a line.
        let share = (x as u32).wrapping_mul(0xc13f_a9a9).wrapping_add((y as u32).wrapping_mul(0x91e1_0da5));
        let mut slot = ((u64::from(share) * self.slots.len() as u64) >> 32) as usize;
        while let Some(Some((other, _))) = self.slots.get(slot)
            && *other != key
        {
            slot = (slot + 1) & (self.slots.len() - 1);
        }
        slot
    }

    #[inline(always)]
    pub fn get(&self, key: [i32; 2]) -> &Chunk {
        match self.slots.get(self.slot_for(key)) {
            Some(Some((_, chunk))) => chunk,
            _ => &EMPTY,
        }
    }

    #[inline(always)]
    pub fn holding(&self, [column, row]: [i32; 2]) -> &Chunk {
        self.get([column >> SHIFT, row >> SHIFT])
    }

    pub fn iter(&self) -> impl Iterator<Item = &Entry> {
        self.slots.iter().flatten()
    }

    pub fn set(&mut self, cell @ [column, row]: [i32; 2], tile: TileId) {
        if self.holding(cell).tile(cell) == tile {
            return;
        }
        if 2 * self.len >= self.slots.len() {
            let larger = vec![None; (2 * self.slots.len()).max(4)];
            core::mem::replace(&mut self.slots, larger)
                .into_iter()
                .flatten()
                .for_each(|entry| self.file(entry));
        }
        let key = [column >> SHIFT, row >> SHIFT];
        let slot = self.slot_for(key);
        self.len += usize::from(self.slots[slot].is_none());
        let chunk =
            Arc::make_mut(&mut self.slots[slot].get_or_insert_with(|| (key, Arc::new(EMPTY.clone()))).1);
        let (x, y) = (within_chunk(column), within_chunk(row));
        chunk.tiles[y][x] = tile;
        chunk.full[y] = chunk.full[y] & !(1 << x) | u32::from(tile == TileId::FULL) << x;
        chunk.occupied[y] = chunk.occupied[y] & !(1 << x) | u32::from(tile != TileId::EMPTY) << x;
        if chunk.occupied[y] == 0 && chunk.occupied == EMPTY.occupied {
            self.vacate(slot);
        }
    }

    fn file(&mut self, entry: Entry) {
        let slot = self.slot_for(entry.0);
        self.slots[slot] = Some(entry);
    }

    /// The entries that follow may have been filed past this slot, so they are filed again.
    fn vacate(&mut self, mut slot: usize) {
        self.slots[slot] = None;
        self.len -= 1;
        loop {
            slot = (slot + 1) & (self.slots.len() - 1);
            let Some(entry) = self.slots[slot].take() else { return };
            self.file(entry);
        }
    }
}

#[cfg(test)]
mod tests {
    use alloc::collections::{BTreeMap, BTreeSet};

    use super::*;

    #[test]
    fn holds_what_a_map_holds_as_chunks_come_and_go() {
        let mut rng = fastrand::Rng::with_seed(1);
        let cells: Vec<_> = (0..200).map(|_| [rng.i32(-3000..3000), rng.i32(-100..100)]).collect();
        let (mut chunks, mut expected) = (Chunks::default(), BTreeMap::new());
        for _ in 0..2000 {
            let (cell, tile) = (cells[rng.usize(..cells.len())], TileId(rng.u16(..5).saturating_sub(2)));
            chunks.set(cell, tile);
            expected.insert(cell, tile);
            assert!(expected.iter().all(|(&cell, &tile)| chunks.holding(cell).tile(cell) == tile));
            let occupied = expected.iter().filter(|(_, tile)| **tile != TileId::EMPTY);
            let keys: BTreeSet<_> = occupied.map(|(cell, _)| cell.map(|part| part >> SHIFT)).collect();
            assert_eq!((chunks.len, chunks.iter().count()), (keys.len(), keys.len()));
        }
    }
}
