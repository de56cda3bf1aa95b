//! Writes the pieces and their index as words, within the field's limits and its share of memory.

use super::index::{Entry, Index, MAX_DEPTH, TreeNode};
use super::layout::{self, CELL_BITS, HEADER_WORDS, Header, Leaf, Node, PAGE_ENTRIES, PIECE_WORDS};
use super::surface::Surface;
use super::{FORMAT_VERSION, FieldReport, MAX_CELL_PIECES, MAX_WORDS, Space, budget, fingerprint};
use crate::math::refill;
use crate::{Analysis, Error};
use alloc::vec::Vec;
use core::cmp::Reverse;
use core::hint::select_unpredictable;

/// In radii. Thinner slabs would cull hardly more.
const THINNEST_SLAB: f32 = 0.15;
const SLAB_BITS: [u32; 2] = [2, 6];
/// Stands for a piece that no leaf needs. No piece is stored where the header is.
const UNUSED: u32 = 0;

#[derive(Clone, Debug, Default)]
pub(super) struct Encoder {
    /// Whether each region is left out.
    dropped: Vec<bool>,
    /// Each piece's number in the field.
    numbers: Vec<u32>,
    kept: Vec<Entry>,
    /// The slab bits of a leaf at each depth.
    slab_bits: [u32; MAX_DEPTH as usize + 1],
}

/// The depth and entries of every leaf.
fn leaves(index: &Index) -> impl Iterator<Item = (usize, &[Entry])> {
    index.trees().iter().flat_map(|trees| {
        trees.nodes.iter().filter_map(|node| match node {
            TreeNode::Leaf { depth, entries } => Some((
                *depth as usize,
                &trees.entries[entries.start as usize..entries.end as usize],
            )),
            _ => None,
        })
    })
}

impl Encoder {
    pub fn encode(
        &mut self,
        analysis: &Analysis,
        space: &Space,
        surface: &Surface,
        index: &Index,
        words: &mut Vec<u32>,
    ) -> Result<FieldReport, Error> {
        let mut report = FieldReport {
            mesh: analysis.report(),
            ..FieldReport::default()
        };
        let first_piece = layout::first_piece(index.grid.cells.into());
        self.drop_crowded(surface, index);
        self.number_pieces(surface, index, first_piece, &mut report);
        let parts_start = (first_piece + report.pieces) * PIECE_WORDS;
        let size = self.choose_slabs(index, parts_start + report.pieces, budget(analysis));
        if size > MAX_WORDS {
            return Err(Error::FieldTooLarge { words: size });
        }

        words.clear();
        words.reserve(size);
        words.resize(first_piece * PIECE_WORDS, 0);
        let used = || {
            (0..surface.pieces.len() as u32).filter(|&piece| self.numbers[piece as usize] != UNUSED)
        };
        for piece in used() {
            words.extend_from_slice(bytemuck::cast_slice(core::slice::from_ref(
                &surface.pieces[piece as usize],
            )));
        }
        words.extend(used().map(|piece| surface.region(piece).part));
        pad(words);
        for trees in index.trees() {
            let mut nodes = trees.nodes.iter();
            for &root in &trees.roots {
                let node = self.write_node(surface, &mut nodes, &trees.entries, words, &mut report);
                words[HEADER_WORDS + root as usize] = node.to_word();
            }
        }

        let header = Header {
            magic: layout::MAGIC,
            version: FORMAT_VERSION,
            words: words.len() as u32,
            checksum: 0,
            origin: space.origin.into(),
            radius: space.radius,
            steps_per_unit: (1 << CELL_BITS) as f32 / index.grid.cell_size.max(1.0)
                * space.per_unit,
            cells: index.grid.cells.into(),
            reserved: 0,
            shape_hash: fingerprint::shape_hash(analysis),
            smoothness: fingerprint::smoothness(analysis),
            parts_bias: (parts_start - first_piece) as u32,
        };
        words[..HEADER_WORDS].copy_from_slice(bytemuck::cast_slice(&[header]));
        words[3] = layout::checksum(words);
        report.bytes = size_of_val(words.as_slice());
        Ok(report)
    }

    /// Leaves out the smallest regions of each overfull leaf. They go from every leaf, so the field
    /// stays that of one surface and shows no cell boundary.
    fn drop_crowded(&mut self, surface: &Surface, index: &Index) {
        refill(&mut self.dropped, surface.regions().len(), false);
        for (_, entries) in leaves(index).filter(|(_, entries)| entries.len() > MAX_CELL_PIECES) {
            self.keep(surface, entries);
            if self.kept.len() > MAX_CELL_PIECES {
                let size = |entry: &Entry| {
                    (
                        Reverse(surface.region(entry.piece).area.to_bits()),
                        entry.piece,
                    )
                };
                self.kept.select_nth_unstable_by_key(MAX_CELL_PIECES, size);
                for entry in &self.kept[MAX_CELL_PIECES..] {
                    self.dropped[surface.region_index(entry.piece)] = true;
                }
            }
        }
    }

    fn keep(&mut self, surface: &Surface, entries: &[Entry]) {
        self.kept.clear();
        self.kept.extend(
            entries
                .iter()
                .filter(|entry| !self.dropped[surface.region_index(entry.piece)]),
        );
    }

    fn number_pieces(
        &mut self,
        surface: &Surface,
        index: &Index,
        first: usize,
        report: &mut FieldReport,
    ) {
        refill(&mut self.numbers, surface.pieces.len(), UNUSED);
        for entry in index.trees().iter().flat_map(|trees| &trees.entries) {
            self.numbers[entry.piece as usize] = 1;
        }
        for (number, piece) in self
            .numbers
            .iter_mut()
            .zip(0..)
            .filter(|(number, _)| **number != UNUSED)
        {
            if self.dropped[surface.region_index(piece)] {
                *number = UNUSED;
                report.dropped_pieces += 1;
            } else {
                *number = (first + report.pieces) as u32;
                report.pieces += 1;
            }
        }
    }

    /// Picks the thinnest slabs that fit the budget, and gives an upper bound on the field's words.
    fn choose_slabs(&mut self, index: &Index, before_trees: usize, budget: usize) -> usize {
        let mut pages = [0; MAX_DEPTH as usize + 1];
        let mut fixed = before_trees.next_multiple_of(4);
        for (depth, entries) in leaves(index) {
            let count = entries.len().min(MAX_CELL_PIECES);
            pages[depth] += count.div_ceil(PAGE_ENTRIES);
            fixed += count.next_multiple_of(4);
        }
        fixed += index
            .trees()
            .iter()
            .map(|trees| trees.nodes.len() - trees.roots.len())
            .sum::<usize>();

        let slabs_per_cell = (index.grid.cell_size / THINNEST_SLAB) as u32;
        let mut root_bits = slabs_per_cell.max(1).ilog2().min(CELL_BITS);
        loop {
            let [least, most] = SLAB_BITS;
            self.slab_bits = core::array::from_fn(|depth| {
                root_bits.saturating_sub(depth as u32).clamp(least, most)
            });
            let masks = pages
                .iter()
                .zip(self.slab_bits)
                .map(|(pages, bits)| (3 * pages) << bits);
            let size = fixed + masks.sum::<usize>();
            // Below eight slabs a cell, the memory saved is too little for the time it costs.
            if size <= budget.min(MAX_WORDS) || root_bits <= 3 {
                return size;
            }
            root_bits -= 1;
        }
    }

    fn write_node<'a>(
        &mut self,
        surface: &Surface,
        nodes: &mut impl Iterator<Item = &'a TreeNode>,
        all_entries: &[Entry],
        words: &mut Vec<u32>,
        report: &mut FieldReport,
    ) -> Node {
        match nodes.next() {
            None | Some(TreeNode::Empty) => Node::Empty,
            Some(TreeNode::Branch) => {
                let start = words.len();
                words.resize(start + 8, 0);
                for child in start..start + 8 {
                    words[child] = self
                        .write_node(surface, nodes, all_entries, words, report)
                        .to_word();
                }
                Node::Branch(start)
            }
            Some(TreeNode::Leaf { depth, entries }) => {
                let mut kept = &all_entries[entries.start as usize..entries.end as usize];
                if report.dropped_pieces > 0 {
                    self.keep(surface, kept);
                    kept = &self.kept;
                }
                if kept.is_empty() {
                    return Node::Empty;
                }
                report.cells += 1;
                report.densest_cell = report.densest_cell.max(kept.len());
                Node::Leaf(self.write_leaf(surface, kept, self.slab_bits[*depth as usize], words))
            }
        }
    }

    fn write_leaf(
        &self,
        surface: &Surface,
        entries: &[Entry],
        slab_bits: u32,
        words: &mut Vec<u32>,
    ) -> Leaf {
        let leaf = Leaf {
            start: words.len(),
            slab_bits,
            pages: entries.len().div_ceil(PAGE_ENTRIES),
        };
        for page in entries.chunks(PAGE_ENTRIES) {
            write_masks(page, &leaf, words);
            words.extend(
                page.iter()
                    .map(|entry| self.numbers[entry.piece as usize] << 8),
            );
        }
        // Going backwards finds where each patch ends without a branch to mispredict.
        let (mut later_patch, mut last_of_patch) = (u32::MAX, 0);
        for (place, entry) in entries.iter().enumerate().rev() {
            let patch = surface.region(entry.piece).patch;
            last_of_patch = select_unpredictable(patch == later_patch, last_of_patch, place as u32);
            later_patch = patch;
            let page = leaf.start + place / PAGE_ENTRIES * leaf.page_words();
            words[page + leaf.mask_words() + place % PAGE_ENTRIES] |= last_of_patch;
        }
        pad(words);
        leaf
    }
}

fn write_masks(page: &[Entry], leaf: &Leaf, words: &mut Vec<u32>) {
    let start = words.len();
    words.resize(start + 3 * (leaf.slabs() + 1), 0);
    let masks = words[start..].as_chunks_mut::<3>().0;
    // Each entry's bit turns on at its first slab and off after its last.
    for (bit, entry) in page.iter().enumerate() {
        let slab = |place: u8| usize::from(place >> (8 - leaf.slab_bits));
        for (axis, (first, last)) in entry.first.into_iter().zip(entry.last).enumerate() {
            masks[slab(first)][axis] ^= 1 << bit;
            masks[slab(last) + 1][axis] ^= 1 << bit;
        }
    }
    let mut running = [0; 3];
    for mask in masks {
        running = [0, 1, 2].map(|axis| running[axis] ^ mask[axis]);
        *mask = running;
    }
    words.truncate(start + leaf.mask_words());
}

fn pad(words: &mut Vec<u32>) {
    words.resize(words.len().next_multiple_of(4), 0);
}
