//! Puts each edge to a test of whether it is a crease, and lists those that are.

use super::Analysis;
use crate::math::refill;
use crate::sift::{BATCH, sift};
use core::mem::take;

impl Analysis {
    /// `judge` is given a batch of edges, each as the later of its sides. It marks both sides of each.
    #[inline(always)]
    pub(super) fn mark_creases(&mut self, mut judge: impl FnMut(&Self, &[u32], &mut [bool])) {
        let (mut marks, mut creased) = (take(&mut self.creases), take(&mut self.crease_sides));
        refill(&mut marks, self.twins.len(), false);
        creased.clear();
        let (mut later, mut marked) = ([0; BATCH], [0; BATCH]);
        for (first, twins) in (0..).step_by(BATCH).zip(self.twins.chunks(BATCH)) {
            let sides = (first..)
                .zip(twins)
                .map(|(side, &twin)| (side, twin < side));
            let (sides, marks) = (sift(&mut later, sides), &mut marks[..self.twins.len()]);
            judge(self, sides, marks);
            creased.extend_from_slice(sift(
                &mut marked,
                sides.iter().map(|&side| (side, marks[side as usize])),
            ));
        }
        (self.creases, self.crease_sides) = (marks, creased);
    }
}
