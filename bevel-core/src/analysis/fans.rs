//! Groups the corners that share a normal.

use core::mem::replace;

/// Corners joined into chains. A corner has two sides, so it is joined at most twice, and only while it
/// ends a chain. That lets a join skip the searches, and so the branches, of general disjoint sets.
pub(super) struct Fans<'a> {
    /// For a corner that ends a chain: the other end, and the chain's least corner.
    ends: &'a mut [[u32; 2]],
    /// An earlier corner of the same chain, or the corner itself if it is the least.
    parents: &'a mut [u32],
}

impl<'a> Fans<'a> {
    /// Puts each corner in a chain of its own. `spare` has two words for each, and may hold anything.
    pub fn new(parents: &'a mut [u32], spare: &'a mut [u32]) -> Self {
        let ends = &mut spare.as_chunks_mut().0[..parents.len()];
        for (corner, (end, parent)) in (0..).zip(ends.iter_mut().zip(&mut *parents)) {
            (*end, *parent) = ([corner; 2], corner);
        }
        Self { ends, parents }
    }

    #[inline]
    pub fn join(&mut self, a: usize, b: usize) {
        let (ends, parents) = (&mut *self.ends, &mut *self.parents);
        let parents = &mut parents[..ends.len()];
        let ([start, first_least], [end, second_least]) = (ends[a], ends[b]);
        let least = first_least.min(second_least);
        ends[start as usize] = [end, least];
        ends[end as usize] = [start, least];
        parents[first_least.max(second_least) as usize] = least;
    }

    /// Replaces each corner's parent with its fan, counted from 0, and returns how many there are.
    pub fn number(self) -> usize {
        let (corners, mut count) = (self.parents, 0);
        for corner in 0..corners.len() {
            // The least corner finds a new number there; any other finds the one its parent was given.
            let parent = replace(&mut corners[corner], count) as usize;
            corners[corner] = corners[parent];
            count += u32::from(parent == corner);
        }
        count as usize
    }
}
