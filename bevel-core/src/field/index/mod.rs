//! The index from a position to the pieces within reach: a grid of shallow octrees.

mod grid;
mod reach;
mod tree;

use super::Space;
use super::surface::Surface;
use crate::math::refill;
use crate::parallel::{Workers, share};
use alloc::vec::Vec;
pub(super) use grid::Grid;
use reach::Reach;
pub(super) use tree::{Entry, MAX_DEPTH, TreeNode, Trees};

const PIECES_PER_WORKER: usize = 4096;

#[derive(Clone, Debug, Default)]
pub(super) struct Index {
    pub grid: Grid,
    reaches: Vec<Reach>,
    /// Each cell that a piece reaches, with the piece.
    pairs: Vec<[u32; 2]>,
    /// The pieces cell by cell, and where each cell's start.
    binned: Vec<u32>,
    starts: Vec<u32>,
    workers: Workers<Trees>,
}

impl Index {
    pub fn build(&mut self, surface: &Surface, space: &Space, budget: usize) {
        let slack = 1e-3 + 4.0 * f32::EPSILON * space.size.max_element();
        self.reaches.clear();
        self.reaches
            .extend(surface.pieces.iter().map(|piece| Reach::new(piece, slack)));
        self.grid = match self.reaches.is_empty() {
            true => Grid::default(),
            false => Grid::fit(space.size, &self.reaches, budget),
        };
        self.bin(surface);

        let Self {
            grid,
            reaches,
            binned,
            starts,
            ..
        } = self;
        self.workers
            .run(reaches.len() / PIECES_PER_WORKER, |trees, worker| {
                trees.clear();
                for cell in share(grid.len(), worker) {
                    let pieces = &binned[starts[cell] as usize..starts[cell + 1] as usize];
                    trees.grow(surface, reaches, grid, cell as u32, pieces);
                }
            });
    }

    /// A counting sort, which keeps each cell's pieces in the order of their patches.
    fn bin(&mut self, surface: &Surface) {
        self.pairs.clear();
        refill(&mut self.starts, self.grid.len() + 1, 0);
        for ((piece, reach), number) in surface.pieces.iter().zip(&self.reaches).zip(0..) {
            self.grid.cover(piece, reach, &mut |cell| {
                self.pairs.push([cell, number]);
                self.starts[cell as usize] += 1;
            });
        }
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        refill(&mut self.binned, self.pairs.len(), 0);
        for &[cell, piece] in self.pairs.iter().rev() {
            self.starts[cell as usize] -= 1;
            self.binned[self.starts[cell as usize] as usize] = piece;
        }
    }

    /// The trees of the grid's cells, in order.
    pub fn trees(&self) -> &[Trees] {
        self.workers.last_run()
    }
}
