//! Gives triangles too thin for a normal of their own the normal of a neighbour.
//!
//! Slivers stay in the mesh, so a closed mesh stays closed. One that fills a T-junction joins the
//! face along its longest side, which leaves any crease there on its two short sides.

use super::{Analysis, NONE, SKIPPED};
use crate::math::refill;
use glam::Vec3;

/// Marks a sliver that is yet to borrow a normal.
const WAITING: u32 = 1;

impl Analysis {
    pub(super) fn settle_slivers(&mut self) {
        self.scratch.borrowed.clear();
        if self.scratch.slivers.is_empty() {
            return;
        }
        refill(&mut self.scratch.table, self.faces.len(), 0);
        for &sliver in &self.scratch.slivers {
            self.scratch.table[sliver as usize] = WAITING;
        }
        self.spread_normals(true);
        self.spread_normals(false);
        for index in 0..self.scratch.slivers.len() {
            let triangle = self.scratch.slivers[index] as usize;
            if self.waiting(triangle) && self.exact_normal(triangle).is_none() {
                self.detach(triangle);
            }
        }
    }

    /// For each sliver, the side it took its normal across. A sliver comes before those it passed it to.
    pub(crate) fn sliver_sides(&self) -> impl DoubleEndedIterator<Item = usize> {
        self.scratch.borrowed.iter().map(|&side| side as usize)
    }

    /// The longest side of a triangle.
    pub(crate) fn longest_side(&self, triangle: usize) -> usize {
        let lengths = self
            .scaled_sides(triangle)
            .map(|side| side.length_squared());
        3 * triangle + Vec3::from(lengths).max_position()
    }

    fn waiting(&self, triangle: usize) -> bool {
        self.scratch.table[triangle] == WAITING
    }

    /// Passes normals from sound faces into slivers, and on from those.
    fn spread_normals(&mut self, longest_only: bool) {
        // Sound faces go first, or the earlier of two facing slivers would decide for both.
        for index in 0..self.scratch.slivers.len() {
            let first = 3 * self.scratch.slivers[index] as usize;
            for side in first..first + 3 {
                if self.twin(side).is_some_and(|twin| !self.sliver(twin / 3)) {
                    self.borrow_across(side, longest_only);
                }
            }
        }
        let mut passed_on = 0;
        while let Some(&side) = self.scratch.borrowed.get(passed_on) {
            let first = side as usize / 3 * 3;
            for side in first..first + 3 {
                if let Some(twin) = self.twin(side) {
                    self.borrow_across(twin, longest_only);
                }
            }
            passed_on += 1;
        }
    }

    fn borrow_across(&mut self, side: usize, longest_only: bool) {
        let triangle = side / 3;
        let Some(twin) = self.twin(side) else { return };
        if !self.waiting(triangle) || self.waiting(twin / 3) {
            return;
        }
        let lengths = self
            .scaled_sides(triangle)
            .map(|side| side.length_squared());
        if longest_only && lengths.iter().any(|&length| length > lengths[side % 3]) {
            return;
        }
        self.face_normals[triangle] = self.face_normals[twin / 3] * self.across(side, twin).1;
        self.scratch.table[triangle] = 0;
        self.scratch.borrowed.push(side as u32);
    }

    fn detach(&mut self, triangle: usize) {
        self.flags[triangle] |= SKIPPED;
        for side in 3 * triangle..3 * triangle + 3 {
            if let Some(twin) = self.twin(side) {
                (self.twins[side], self.twins[twin]) = (NONE, NONE);
            }
        }
    }
}
