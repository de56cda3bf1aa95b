//! Shares a stage's work among threads with the `std` feature. The output never depends on how.

use alloc::vec::Vec;
use core::ops::Range;

/// Enough to keep a large machine busy when the shares are uneven.
const MOST_WORKERS: usize = 64;

/// Which worker this is, and of how many.
#[derive(Clone, Copy)]
pub(crate) struct Worker {
    index: usize,
    count: usize,
}

/// A worker's part of `0..len`.
pub(crate) fn share(len: usize, worker: Worker) -> Range<usize> {
    let bound = |index: usize| (len as u64 * index as u64 / worker.count as u64) as usize;
    bound(worker.index)..bound(worker.index + 1)
}

/// Each worker's scratch and output, kept from run to run.
#[derive(Clone, Debug, Default)]
pub(crate) struct Workers<T> {
    states: Vec<T>,
    count: usize,
}

impl<T: Default + Send> Workers<T> {
    /// Runs `work` on about `wanted` workers, and gives their states in order.
    pub fn run(&mut self, wanted: usize, work: impl Fn(&mut T, Worker) + Sync) -> &[T] {
        let count = if cfg!(feature = "std") {
            wanted.clamp(1, MOST_WORKERS)
        } else {
            1
        };
        self.count = count;
        self.states
            .resize_with(count.max(self.states.len()), T::default);
        let run = |(index, state): (usize, &mut T)| work(state, Worker { index, count });
        match &mut self.states[..count] {
            #[cfg(feature = "std")]
            states @ [_, _, ..] => {
                use rayon::prelude::*;
                states.par_iter_mut().enumerate().for_each(run);
            }
            states => states.iter_mut().enumerate().for_each(run),
        }
        self.last_run()
    }

    pub fn last_run(&self) -> &[T] {
        &self.states[..self.count]
    }
}

/// Triangles in one piece of work: enough to pay for waking a thread.
pub(crate) const PIECE: usize = 1 << 14;

/// Does `work` on every piece of an output whose size is known, in any order.
pub(crate) fn for_each<T: Send>(
    pieces: impl ExactSizeIterator<Item = T> + Send,
    work: impl Fn(T) + Sync,
) {
    #[cfg(feature = "std")]
    if pieces.len() > 1 && rayon::current_num_threads() > 1 {
        use rayon::prelude::*;
        return pieces.par_bridge().for_each(&work);
    }
    pieces.for_each(work);
}
