//! The stored format: what `encode` writes and `view` and the shader read. See docs/format.md.

use bytemuck::{Pod, Zeroable};
use glam::Vec3A;

/// The version of the stored format.
pub const FORMAT_VERSION: u32 = 1;
/// The most words in a field: one gibibyte.
pub const MAX_WORDS: usize = 1 << 28;
/// The most pieces in one cell of the index, and so the most that a pixel can read.
pub const MAX_CELL_PIECES: usize = PAGE_ENTRIES * MAX_PAGES;

pub(super) const MAGIC: u32 = u32::from_le_bytes(*b"BEVL");
pub(super) const HEADER_WORDS: usize = 16;
pub(super) const PIECE_WORDS: usize = 16;
/// A grid cell is `1 << CELL_BITS` steps wide.
pub(super) const CELL_BITS: u32 = 12;
pub(super) const MAX_CELLS_PER_AXIS: u32 = 1024;
pub(super) const PAGE_ENTRIES: usize = 32;
pub(super) const MAX_PAGES: usize = 8;

/// In radii: how far the kernel reaches off a piece's plane, and along it.
pub(super) const REACH_OFF: f32 = 0.8;
pub(super) const REACH_ALONG: f32 = 0.63;

#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub(super) struct Header {
    pub magic: u32,
    pub version: u32,
    pub words: u32,
    pub checksum: u32,
    pub origin: [f32; 3],
    pub radius: f32,
    pub steps_per_unit: f32,
    pub cells: [u32; 3],
    /// Zero.
    pub reserved: u32,
    pub shape_hash: u32,
    pub smoothness: f32,
    /// A piece's part is at this word plus the piece's number.
    pub parts_bias: u32,
}

/// A trapezoid with two sides parallel to `normal` x `across`. Lengths are in radii.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub(super) struct Piece {
    pub normal: [f32; 3],
    pub offset: f32,
    pub across: [f32; 3],
    pub left: f32,
    /// Its y at `left`, and its slope.
    pub lower: [f32; 2],
    pub upper: [f32; 2],
    pub right: f32,
    /// Pairs of half floats: the shading normal's x and y at the lower left corner, and their
    /// change along x and along y. [`CURVED`] replaces a low bit of the first word.
    pub tilt: [u32; 3],
}

impl Piece {
    /// Its normal, then its x and y axes.
    #[inline]
    pub fn axes(&self) -> [Vec3A; 3] {
        let (normal, across) = (Vec3A::from(self.normal), Vec3A::from(self.across));
        [normal, across, normal.cross(across)]
    }
}

/// The shading normal is not the plane's.
pub(super) const CURVED: u32 = 4;

// The shader reads an empty node's masks from the header, where the version and length must share no bit.
const _: () = assert!(FORMAT_VERSION < 4);
const _: () = assert!(size_of::<Header>() == 4 * HEADER_WORDS);
const _: () = assert!(size_of::<Piece>() == 4 * PIECE_WORDS);

/// A word of the grid or of a branch.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Node {
    Empty,
    /// Eight nodes start at this word.
    Branch(usize),
    Leaf(Leaf),
}

/// Pages, each of an x, y and z mask for every slab, then up to 32 entries.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Leaf {
    pub start: usize,
    pub slab_bits: u32,
    pub pages: usize,
}

impl Leaf {
    pub fn slabs(&self) -> usize {
        1 << self.slab_bits
    }

    /// The words of a page before its entries.
    pub fn mask_words(&self) -> usize {
        3 * self.slabs()
    }

    pub fn page_words(&self) -> usize {
        self.mask_words() + PAGE_ENTRIES
    }
}

impl Node {
    #[inline]
    pub fn from_word(word: u32) -> Self {
        match word & 7 {
            0 if word == 0 => Self::Empty,
            0 => Self::Branch(word as usize >> 4),
            slab_bits => Self::Leaf(Leaf {
                start: (word as usize >> 6) * 4,
                slab_bits,
                pages: (word as usize >> 3 & 7) + 1,
            }),
        }
    }

    pub fn to_word(self) -> u32 {
        match self {
            Self::Empty => 0,
            Self::Branch(start) => (start << 4) as u32,
            Self::Leaf(leaf) => (leaf.start << 4 | (leaf.pages - 1) << 3) as u32 | leaf.slab_bits,
        }
    }
}

/// The number of the first piece, which is the first whole piece's place after the grid.
pub(super) fn first_piece(cells: [u32; 3]) -> usize {
    (HEADER_WORDS + cells.iter().product::<u32>() as usize).div_ceil(PIECE_WORDS)
}

/// What a field's fourth word must be: a sum over all that follow it, which any one changed word changes.
pub fn checksum(words: &[u32]) -> u32 {
    let weighted = words.iter().enumerate().skip(4);
    weighted.fold(0, |sum, (place, word)| {
        word.wrapping_mul(2 * place as u32 + 1).wrapping_add(sum)
    })
}
