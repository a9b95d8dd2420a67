//! Layers and masks, and the groups by which an index keeps apart the items that never meet.
//!
//! Only items that pass through their own kind, such as sparks, can gather in any number at one
//! place. So each such kind gets a group, which a search can skip whole, and all the rest share one.

/// Each group costs every search that wants it a look. From this many on, kinds share if they can.
const MANY_GROUPS: usize = 24;
const MOST_GROUPS: usize = 64;

/// The layers and mask of one item, or the union of those of a group.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Layers {
    pub on: u32,
    pub mask: u32,
}

impl Layers {
    pub const ALL: Self = Self { on: u32::MAX, mask: u32::MAX };

    #[inline(always)]
    pub fn meets(self, other: Self) -> bool {
        self.mask & other.on != 0 && other.mask & self.on != 0
    }

    #[inline(always)]
    pub fn meets_itself(self) -> bool {
        self.on & self.mask != 0
    }

    #[inline(always)]
    pub(super) fn union(self, other: Self) -> Self {
        Self { on: self.on | other.on, mask: self.mask | other.mask }
    }

    /// Which of the numbered `groups` an item joins, if not a new one, and the layers to add to that
    /// group's. `count` is how many groups the whole index has.
    #[inline]
    pub(super) fn choose_group(
        self,
        groups: impl Iterator<Item = (usize, Self)> + Clone,
        count: impl FnOnce() -> usize,
    ) -> (Option<usize>, Self) {
        let first =
            |suits: &dyn Fn(Self) -> bool| groups.clone().find(|group| suits(group.1)).map(|group| group.0);
        if self.meets_itself() {
            return (first(&Self::meets_itself), self);
        }
        if let same @ Some(_) = first(&|group| group == self) {
            return (same, self);
        }
        match (count(), first(&|group| !group.union(self).meets_itself())) {
            (..MANY_GROUPS, _) => (None, self),
            (MOST_GROUPS.., None) => (first(&Self::meets_itself), Self::ALL),
            (_, shared) => (shared, self),
        }
    }
}

/// The layers that a query wants, and those of the body that asks, which the others must want in turn.
#[derive(Clone, Copy)]
pub(crate) struct Wanted {
    pub mask: u32,
    pub asker: Option<u32>,
}

impl Wanted {
    pub const ANY: Self = Self { mask: u32::MAX, asker: None };

    #[inline(always)]
    pub(super) fn admits(self, layers: Layers) -> bool {
        layers.on & self.mask != 0 && self.asker.is_none_or(|asker| layers.mask & asker != 0)
    }
}
