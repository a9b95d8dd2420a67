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

/// Runs `work` on each run of `size` items, with the index of its first item and a batch of its
/// own for what it produces.
pub(crate) fn for_each_chunk<T: Send, B: Default + Send>(
    items: &mut [T],
    size: usize,
    batches: &mut alloc::vec::Vec<B>,
    work: impl Fn(usize, &mut [T], &mut B) + Sync,
) {
    let count = items.len().div_ceil(size);
    if batches.len() < count {
        batches.resize_with(count, B::default);
    }
    #[cfg(feature = "parallel")]
    if count > 1 && rayon::current_num_threads() > 1 {
        use rayon::prelude::*;
        let chunks = items.par_chunks_mut(size).zip(batches).enumerate();
        return chunks.for_each(|(index, (chunk, batch))| work(index * size, chunk, batch));
    }
    items
        .chunks_mut(size)
        .zip(batches)
        .enumerate()
        .for_each(|(index, (chunk, batch))| work(index * size, chunk, batch));
}
