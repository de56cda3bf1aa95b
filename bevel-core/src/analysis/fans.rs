//! Groups the corners that share a normal.

use alloc::vec::Vec;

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

    /// Joins each pair of corners.
    pub fn join(&mut self, pairs: &[[u32; 2]]) {
        let ends = &mut self.ends[..];
        let parents = &mut self.parents[..ends.len()];
        for &[a, b] in pairs {
            let ([start, first_least], [end, second_least]) = (ends[a as usize], ends[b as usize]);
            let least = first_least.min(second_least);
            parents[first_least.max(second_least) as usize] = least;
            ends[start as usize] = [end, least];
            ends[end as usize] = [start, least];
        }
    }

    /// The least corner of each corner's fan.
    pub fn roots(&mut self) -> &[u32] {
        crate::math::flatten(&mut self.parents)
    }
}
