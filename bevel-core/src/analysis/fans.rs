//! Groups the corners that share a normal.

use alloc::vec::Vec;
use core::mem::replace;

/// Corners joined into chains. A corner has two sides, so it is joined at most twice, and only while it
/// ends a chain. That lets a join skip the searches, and so the branches, of general disjoint sets.
#[derive(Clone, Debug, Default)]
pub(super) struct Fans {
    /// For a corner that ends a chain: the other end, and the chain's least corner.
    ends: Vec<[u32; 2]>,
    /// An earlier corner of the same chain, or the corner itself if it is the least.
    parents: Vec<u32>,
}

impl Fans {
    pub fn reset(&mut self, corners: usize) {
        self.ends.clear();
        self.ends
            .extend((0..corners as u32).map(|corner| [corner; 2]));
        self.parents.clear();
        self.parents.extend(0..corners as u32);
    }

    #[inline]
    pub fn join(&mut self, a: usize, b: usize) {
        let ends = &mut self.ends[..];
        let ([start, first_least], [end, second_least]) = (ends[a], ends[b]);
        let least = first_least.min(second_least);
        ends[start as usize] = [end, least];
        ends[end as usize] = [start, least];
        self.parents[first_least.max(second_least) as usize] = least;
    }

    /// Each corner's fan, counted from 0, and how many there are.
    pub fn number(&mut self) -> (&[u32], usize) {
        let (corners, mut count) = (&mut self.parents[..], 0);
        for corner in 0..corners.len() {
            // The least corner finds a new number there; any other finds the one its parent was given.
            let parent = replace(&mut corners[corner], count) as usize;
            corners[corner] = corners[parent];
            count += u32::from(parent == corner);
        }
        (corners, count as usize)
    }
}
