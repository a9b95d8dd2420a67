//! Allocation reuse, for snapshots and large lists.

/// Implements `Clone` with a `clone_from` that reuses each field's memory, which the derived one
/// does not. This is what lets a snapshot be saved and restored without allocating.
macro_rules! clone_reusing_memory {
    ($name:ident { $($field:ident),* $(,)? } $(except { $($scratch:ident),* })?) => {
        impl Clone for $name {
            fn clone(&self) -> Self {
                Self { $($field: self.$field.clone(),)* $($($scratch: Default::default()),*)? }
            }

            fn clone_from(&mut self, source: &Self) {
                $(self.$field.clone_from(&source.$field);)*
            }
        }
    };
}
pub(crate) use clone_reusing_memory;

/// Makes room for `len` items in a list that has one for each body. It grows by an eighth, since
/// doubling would leave up to half of a large world's memory unused.
#[inline]
pub(crate) fn make_room<T>(list: &mut alloc::vec::Vec<T>, len: usize) {
    if list.capacity() < len {
        list.reserve_exact(len + len / 8 + 8 - list.len());
    }
}
