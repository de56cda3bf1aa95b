//! Splits a crowded grid cell into octants, and keeps in each leaf only the pieces that blend.

use super::grid::{Grid, whole_part};
use super::reach::{Bounds, Reach};
use crate::field::layout::{CELL_BITS, MAX_CELL_PIECES, PAGE_ENTRIES};
use crate::field::surface::Surface;
use alloc::vec::Vec;
use core::ops::Range;
use glam::{BVec3A, Vec3A};

/// In radii. Every piece reaches most of a radius, so smaller cells would hold hardly fewer.
pub(super) const SMALLEST_CELL: f32 = 0.75;
/// In radii: a cell below this size takes more pages before it splits.
const SMALL_CELL: f32 = 4.0;
/// Leaves at this depth still have four slabs.
pub(in crate::field) const MAX_DEPTH: u32 = CELL_BITS - 2;
/// How many times over splitting may repeat a grid cell's pieces. It keeps time and memory linear.
const MOST_GROWTH: f32 = 24.0;

/// A piece in a leaf.
#[derive(Clone, Copy, Debug)]
pub(in crate::field) struct Entry {
    pub piece: u32,
    /// Its reach on each axis, in 256ths of the leaf.
    pub first: [u8; 3],
    pub last: [u8; 3],
}

#[derive(Clone, Debug)]
pub(in crate::field) enum TreeNode {
    Empty,
    /// Followed by its eight children.
    Branch,
    Leaf {
        depth: u32,
        entries: Range<u32>,
    },
}

/// A piece on its way down a tree.
#[derive(Clone, Copy, Debug)]
struct Item {
    bounds: Bounds,
    piece: u32,
    patch: u32,
    blends: bool,
}

#[derive(Clone, Copy)]
struct Cell {
    corner: Vec3A,
    size: f32,
    depth: u32,
    growth: f32,
}

impl Cell {
    fn bounds(&self) -> Bounds {
        Bounds {
            min: self.corner,
            max: self.corner + self.size,
        }
    }
}

/// The trees of a run of grid cells.
#[derive(Clone, Debug, Default)]
pub(in crate::field) struct Trees {
    /// The grid cell of each tree.
    pub roots: Vec<u32>,
    /// Depth first, one tree after another.
    pub nodes: Vec<TreeNode>,
    pub entries: Vec<Entry>,
    /// The items of the cell being grown, after those of its ancestors.
    stack: Vec<Item>,
}

impl Trees {
    pub(super) fn clear(&mut self) {
        self.roots.clear();
        self.nodes.clear();
        self.entries.clear();
    }

    #[inline]
    pub(super) fn grow(
        &mut self,
        surface: &Surface,
        reaches: &[Reach],
        grid: &Grid,
        root: u32,
        pieces: &[u32],
    ) {
        let patch = |piece: u32| surface.region(piece).patch;
        let &[first, .., last] = pieces else { return };
        if patch(first) == patch(last) {
            return;
        }
        let cell = Cell {
            corner: grid.corner(root),
            size: grid.cell_size,
            depth: 0,
            growth: 1.0,
        };
        self.stack.clear();
        for &piece in pieces {
            let shape = &surface.pieces[piece as usize];
            if let Some(bounds) = reaches[piece as usize].within(shape, &cell.bounds()) {
                self.stack.push(Item {
                    bounds,
                    piece,
                    patch: patch(piece),
                    blends: false,
                });
            }
        }
        self.roots.push(root);
        self.grow_cell(surface, reaches, cell, 0);
    }

    /// Grows the cell whose items are on the stack from `start`.
    fn grow_cell(&mut self, surface: &Surface, reaches: &[Reach], cell: Cell, start: usize) {
        if self.stack.len() - start <= 2 * PAGE_ENTRIES {
            self.keep_blending(surface, start);
        }
        let items = &self.stack[start..];
        if items.first().map(|item| item.patch) == items.last().map(|item| item.patch) {
            self.nodes.push(TreeNode::Empty);
            return;
        }
        let room = if cell.size < SMALL_CELL {
            MAX_CELL_PIECES / 2
        } else {
            PAGE_ENTRIES
        };
        if items.len() > room && cell.size >= 2.0 * SMALLEST_CELL && cell.depth < MAX_DEPTH {
            let growth = cell.growth * repeats(items, cell.corner + 0.5 * cell.size);
            if growth <= MOST_GROWTH {
                return self.split(surface, reaches, Cell { growth, ..cell }, start);
            }
        }
        let first_entry = self.entries.len() as u32;
        let (corner, steps) = (cell.corner, 256.0 / cell.size);
        let place = move |point: Vec3A| {
            let [x, y, z] = whole_part((point - corner) * steps, Vec3A::splat(255.0)).into();
            [x as u8, y as u8, z as u8]
        };
        self.entries.extend(items.iter().map(move |item| Entry {
            piece: item.piece,
            first: place(item.bounds.min),
            last: place(item.bounds.max),
        }));
        self.nodes.push(TreeNode::Leaf {
            depth: cell.depth,
            entries: first_entry..self.entries.len() as u32,
        });
    }

    fn split(&mut self, surface: &Surface, reaches: &[Reach], cell: Cell, start: usize) {
        self.nodes.push(TreeNode::Branch);
        let end = self.stack.len();
        let size = 0.5 * cell.size;
        for octant in 0..8 {
            let upper = BVec3A::new(octant & 1 != 0, octant & 2 != 0, octant & 4 != 0);
            let child = Cell {
                corner: Vec3A::select(upper, cell.corner + size, cell.corner),
                size,
                depth: cell.depth + 1,
                ..cell
            };
            for index in start..end {
                let item = self.stack[index];
                let bounds = item.bounds.intersection(&child.bounds());
                let piece = item.piece as usize;
                if !bounds.is_empty()
                    && let Some(bounds) = reaches[piece].within(&surface.pieces[piece], &bounds)
                {
                    self.stack.push(Item {
                        bounds,
                        blends: false,
                        ..item
                    });
                }
            }
            self.grow_cell(surface, reaches, child, end);
            self.stack.truncate(end);
        }
    }

    /// Drops the items that cannot change a normal: those near nothing but their own patch, or
    /// faces parallel to them.
    fn keep_blending(&mut self, surface: &Surface, start: usize) {
        let items = &mut self.stack[start..];
        let meet =
            |a: &Item, b: &Item| a.patch != b.patch && !a.bounds.intersection(&b.bounds).is_empty();
        let parallel = |a: &Item, b: &Item| {
            let (a, b) = (surface.region(a.piece), surface.region(b.piece));
            !a.curved && !b.curved && a.normal.dot(b.normal).abs() > 0.99999
        };
        // Neighbours in the list mostly blend with the same item, so each search starts at the last find.
        let (mut partner, mut patch) = (0, 0..0);
        for index in 0..items.len() {
            let item = items[index];
            if index >= patch.end {
                let later = items[index..]
                    .iter()
                    .take_while(|other| other.patch == item.patch);
                patch = index..index + later.count();
            }
            let blends = |other: &Item| meet(&item, other) && !parallel(&item, other);
            if item.blends {
                continue;
            } else if !blends(&items[partner]) {
                let found = items[..patch.start].iter().position(blends);
                match found
                    .or_else(|| Some(patch.end + items[patch.end..].iter().position(blends)?))
                {
                    Some(found) => partner = found,
                    None => continue,
                }
            }
            items[partner].blends = true;
            items[index].blends = true;
        }
        // A parallel face still adds its weight where others blend.
        let mut kept = 0;
        for index in 0..items.len() {
            let item = items[index];
            if item.blends || items.iter().any(|other| other.blends && meet(&item, other)) {
                items[kept] = item;
                kept += 1;
            }
        }
        self.stack.truncate(start + kept);
    }
}

/// How many octants around `middle` an average item's box lies in, up to the four that a plane can fill.
fn repeats(items: &[Item], middle: Vec3A) -> f32 {
    let octants = items.iter().map(|item| {
        let straddles = item.bounds.min.cmplt(middle) & item.bounds.max.cmpgt(middle);
        1 << straddles.bitmask().count_ones().min(2)
    });
    octants.sum::<usize>() as f32 / items.len() as f32
}
