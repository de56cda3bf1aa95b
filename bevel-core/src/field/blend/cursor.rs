//! Walks the index from a position to the pieces within reach.

use crate::field::FieldView;
use crate::field::layout::{CELL_BITS, HEADER_WORDS, Leaf, Node};
use glam::{UVec3, Vec3A};

/// A piece's number in the upper 24 bits, and in the lower 8 its smooth patch, named by the place
/// of that patch's last entry.
#[derive(Clone, Copy)]
pub(super) struct Entry(u32);

impl Entry {
    pub fn piece(self) -> u32 {
        self.0 >> 8
    }

    pub fn patch(self) -> u8 {
        self.0 as u8
    }
}

/// The entries whose boxes hold a position.
#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    words: &'a [u32],
    /// The pages not yet finished.
    leaf: Leaf,
    slab: UVec3,
    /// A bit for each entry still to visit on this page.
    candidates: u32,
}

impl<'a> Cursor<'a> {
    /// `None` where there is nothing to blend with. `offset` is from the grid's origin.
    pub fn find(field: &FieldView<'a>, offset: Vec3A) -> Option<Self> {
        let steps = (offset * field.header.steps_per_unit).as_ivec3().as_uvec3();
        let (cell, cells) = (steps >> CELL_BITS, UVec3::from(field.header.cells));
        if cell.cmpge(cells).any() {
            return None;
        }
        let mut place = HEADER_WORDS + ((cell.z * cells.y + cell.y) * cells.x + cell.x) as usize;
        let mut bits = CELL_BITS;
        let leaf = loop {
            match Node::from_word(field.words[place]) {
                Node::Empty => return None,
                Node::Leaf(leaf) => break leaf,
                Node::Branch(start) => {
                    bits -= 1;
                    place = start + ((steps >> bits) & 1).dot(UVec3::new(1, 2, 4)) as usize;
                }
            }
        };
        let mut cursor = Self {
            words: field.words,
            leaf,
            slab: (steps >> (bits - leaf.slab_bits)) & (leaf.slabs() as u32 - 1),
            candidates: 0,
        };
        cursor.read_candidates();
        (leaf.pages > 1 || cursor.candidates.count_ones() > 1).then_some(cursor)
    }

    fn read_candidates(&mut self) {
        let mask = |axis: usize| self.words[self.leaf.start + 3 * self.slab[axis] as usize + axis];
        self.candidates = mask(0) & mask(1) & mask(2);
    }

    fn entry(&self, bit: u32) -> Entry {
        Entry(self.words[self.leaf.start + self.leaf.mask_words() + bit as usize])
    }

    /// Skips the rest of this entry's patch, on the first page.
    pub fn skip_patch(&mut self, entry: Entry) {
        self.candidates &= !1 << entry.patch().min(31);
    }

    pub fn on_one_patch(mut self) -> bool {
        self.leaf.pages == 1 && {
            self.skip_patch(self.entry(self.candidates.trailing_zeros()));
            self.candidates == 0
        }
    }

    pub fn first_page(mut self) -> Self {
        self.leaf.pages = 1;
        self
    }
}

impl Iterator for Cursor<'_> {
    type Item = Entry;

    fn next(&mut self) -> Option<Entry> {
        while self.candidates == 0 && self.leaf.pages > 1 {
            self.leaf.pages -= 1;
            self.leaf.start += self.leaf.page_words();
            self.read_candidates();
        }
        let entry = (self.candidates != 0).then(|| self.entry(self.candidates.trailing_zeros()))?;
        self.candidates &= self.candidates - 1;
        Some(entry)
    }
}
