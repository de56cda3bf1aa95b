//! The triangles that need attention, in about the order that they do.
//!
//! Time advances in steps, and the order within one only decides between remedies. So a step's
//! triangles are ranked a few at a time, as they were filed: that keeps the work near in memory,
//! where one heap for the whole mesh would miss the cache at every turn.

use crate::math::refill;
use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Reverse;

/// Edits happen at the last multiple of `1 / STEPS` before they are due. So a node that stops has
/// moved by a length that survives rounding, or not at all.
const STEPS: usize = 64;
/// How many of a step's triangles are ranked at a time.
const RANKED: usize = 256;

/// Entries that are out of date stay until they are reached.
#[derive(Debug, Default)]
pub(super) struct Queue {
    deadlines: Vec<f32>,
    /// The triangles that are due in each step, and at time 1.
    filed: Vec<Vec<u32>>,
    /// How many steps have begun, and how many triangles of the last have been ranked.
    begun: usize,
    taken: usize,
    /// The bits of a deadline, then the triangle.
    ranked: BinaryHeap<Reverse<u64>>,
}

impl Queue {
    pub fn reset(&mut self, triangles: usize) {
        refill(&mut self.deadlines, triangles, f32::INFINITY);
        self.filed.iter_mut().for_each(Vec::clear);
        self.ranked.clear();
        (self.begun, self.taken) = (0, 0);
    }

    /// When the current step began.
    pub fn now(&self) -> f32 {
        self.begun.saturating_sub(1) as f32 / STEPS as f32
    }

    /// Gives the triangle with this corner a deadline, which is infinite if it needs no attention.
    #[inline]
    pub fn set(&mut self, corner: u32, deadline: f32) {
        let triangle = corner / 3;
        if self.deadlines.len() <= triangle as usize {
            self.deadlines.resize(triangle as usize + 1, f32::INFINITY);
        }
        let before = core::mem::replace(&mut self.deadlines[triangle as usize], deadline);
        if deadline.is_finite() && deadline != before {
            let due = step(deadline);
            if due < self.begun {
                self.rank(triangle);
            } else if due != step(before) {
                self.file(triangle, due);
            }
        }
    }

    /// Takes the next triangle: its first corner, and its deadline. `warn` is told of triangles
    /// that will soon follow.
    pub fn pop(&mut self, warn: impl Fn(u32)) -> Option<(u32, f32)> {
        loop {
            while let Some(Reverse(entry)) = self.ranked.pop() {
                let (deadline, triangle) = (f32::from_bits((entry >> 32) as u32), entry as u32);
                if self.deadlines[triangle as usize] == deadline {
                    self.deadlines[triangle as usize] = f32::INFINITY;
                    return Some((3 * triangle, deadline));
                }
            }
            self.rank_more()?;
            self.ranked.iter().for_each(|entry| warn(entry.0 as u32));
        }
    }

    fn file(&mut self, triangle: u32, step: usize) {
        if self.filed.len() <= step {
            self.filed.resize_with(STEPS + 1, Vec::new);
        }
        self.filed[step].push(triangle);
    }

    fn rank(&mut self, triangle: u32) {
        let bits = self.deadlines[triangle as usize].to_bits();
        self.ranked
            .push(Reverse(u64::from(bits) << 32 | u64::from(triangle)));
    }

    /// Goes on with this step, or begins the next that has anything filed. `None` after the last.
    fn rank_more(&mut self) -> Option<()> {
        while self.begun == 0 || self.taken == self.filed.get(self.begun - 1)?.len() {
            (self.begun, self.taken) = (self.begun + 1, 0);
        }
        let current = self.begun - 1;
        let end = self.filed[current].len().min(self.taken + RANKED);
        for index in core::mem::replace(&mut self.taken, end)..end {
            let triangle = self.filed[current][index];
            if step(self.deadlines[triangle as usize]) == current {
                self.rank(triangle);
            }
        }
        Some(())
    }
}

#[inline]
fn step(deadline: f32) -> usize {
    (deadline * STEPS as f32) as u32 as usize
}
