//! The only place that knows about threads. Callers split their work into batches of a fixed size
//! that write only to themselves, so results are the same bits on any number of threads.

/// Runs `work` on each batch, with its index.
pub(crate) fn for_each<T: Send>(batches: &mut [T], work: impl Fn(usize, &mut T) + Sync) {
    #[cfg(feature = "parallel")]
    if batches.len() > 1 && rayon::current_num_threads() > 1 {
        use rayon::prelude::*;
        return batches.par_iter_mut().enumerate().for_each(|(index, batch)| work(index, batch));
    }
    batches.iter_mut().enumerate().for_each(|(index, batch)| work(index, batch));
}

/// Runs `work` on each run of `size` items, with the index of its first item, their notes, and a batch of its own for
/// what it produces. One thread takes them all as one run, so the batches must come to the same thing when they are
/// joined.
pub(crate) fn for_each_chunk<T: Send, N: Send, B: Default + Send>(
    (items, notes): (&mut [T], &mut [N]),
    #[cfg_attr(not(feature = "parallel"), expect(unused_variables))] size: usize,
    batches: &mut alloc::vec::Vec<B>,
    work: impl Fn(usize, &mut [T], &mut [N], &mut B) + Sync,
) {
    #[cfg(feature = "parallel")]
    if items.len() > size && rayon::current_num_threads() > 1 {
        use rayon::prelude::*;
        batches.resize_with(batches.len().max(items.len().div_ceil(size)), B::default);
        let chunks = items.par_chunks_mut(size).zip(notes.par_chunks_mut(size)).zip(batches).enumerate();
        return chunks.for_each(|(index, ((items, notes), batch))| work(index * size, items, notes, batch));
    }
    batches.resize_with(1, B::default);
    work(0, items, notes, &mut batches[0]);
}
