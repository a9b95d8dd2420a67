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
