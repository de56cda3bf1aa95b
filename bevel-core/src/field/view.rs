//! Checks stored words, so that neither the shader nor the CPU blend can read past them or loop.

use super::layout::{
    self, CELL_BITS, HEADER_WORDS, Header, Leaf, MAX_CELLS_PER_AXIS, Node, PIECE_WORDS, Piece,
};
use super::{FORMAT_VERSION, MAX_WORDS, fingerprint};
use crate::{Analysis, AnalysisOptions, Error, Mesh};
use core::ops::Range;

/// How far a mesh's smoothness may drift, as by quantised normals, and still be the same mesh's.
const SMOOTHNESS_TOLERANCE: f32 = 1e-3;

/// What is wrong with a stored field.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message names its fields")]
pub enum Damage {
    #[error("it does not start as a bevel field does")]
    NotAField,
    #[error("it has format version {0}, and this library reads version {FORMAT_VERSION}")]
    Version(u32),
    #[error("it should have {expected} words, but has {found}")]
    Length { expected: usize, found: usize },
    #[error("its checksum is wrong")]
    Checksum,
    #[error("word {0} is out of range")]
    Word(usize),
}

/// A field that has been checked, and is safe to upload or to [`blend`](Self::blend) from.
#[derive(Clone, Copy, Debug)]
pub struct FieldView<'a> {
    pub(super) words: &'a [u32],
    pub(super) header: &'a Header,
}

impl<'a> FieldView<'a> {
    /// Checks every offset in `words`, in time proportional to their number.
    pub fn new(words: &'a [u32]) -> Result<Self, Error> {
        let &[layout::MAGIC, version, length, checksum, ..] = words else {
            return Err(Damage::NotAField.into());
        };
        if version != FORMAT_VERSION {
            return Err(Damage::Version(version).into());
        }
        let (expected, found) = (length as usize, words.len());
        if expected != found {
            return Err(Damage::Length { expected, found }.into());
        }
        if !(HEADER_WORDS..=MAX_WORDS).contains(&found) || !found.is_multiple_of(4) {
            return Err(Damage::Word(2).into());
        }
        if checksum != layout::checksum(words) {
            return Err(Damage::Checksum.into());
        }
        let header = &bytemuck::cast_slice(&words[..HEADER_WORDS])[0];
        let view = Self { words, header };
        let pieces = view.check_pieces()?;
        let mut checker = Checker {
            words,
            free: header.parts_bias as usize + pieces.end,
            pieces,
        };
        let cells = header.cells.iter().product::<u32>() as usize;
        (HEADER_WORDS..HEADER_WORDS + cells)
            .try_for_each(|place| checker.check_node(place, CELL_BITS))?;
        Ok(view)
    }

    /// Checks the header and the pieces, and gives the pieces' numbers.
    fn check_pieces(&self) -> Result<Range<usize>, Damage> {
        let number = |place: usize| f32::from_bits(self.words[place]);
        let require = |place: usize, valid: bool| {
            if valid {
                Ok(())
            } else {
                Err(Damage::Word(place))
            }
        };
        (4..7).try_for_each(|place| require(place, number(place).is_finite()))?;
        for place in [7, 8] {
            require(place, number(place).is_normal() && number(place) > 0.0)?;
        }
        (9..12).try_for_each(|place| require(place, self.words[place] <= MAX_CELLS_PER_AXIS))?;

        let first = layout::first_piece(self.header.cells);
        let bias = self.header.parts_bias as usize;
        require(
            15,
            bias < self.words.len() && (bias + first).is_multiple_of(PIECE_WORDS),
        )?;
        let end = (bias + first) / PIECE_WORDS;
        require(15, first <= end && bias + end <= self.words.len())?;
        for start in (first..end).map(|piece| piece * PIECE_WORDS) {
            (start..start + 13).try_for_each(|place| require(place, number(place).is_finite()))?;
        }
        Ok(first..end)
    }

    /// The largest radius it can be drawn with.
    pub fn radius(&self) -> f32 {
        self.header.radius
    }

    /// Whether it was built from this mesh, in any order of triangles and vertices.
    pub fn matches(&self, mesh: &Mesh) -> bool {
        Analysis::new(mesh, &AnalysisOptions::default()).is_ok_and(|analysis| {
            let drift = || (fingerprint::smoothness(&analysis) - self.header.smoothness).abs();
            fingerprint::shape_hash(&analysis) == self.header.shape_hash
                && (mesh.normals.is_none() || drift() <= SMOOTHNESS_TOLERANCE)
        })
    }

    /// The two quads that the shader's `bevelGrid` takes, for push constants or uniforms.
    pub fn grid_words(&self) -> [u32; 8] {
        self.grid_words_from([0.0; 3])
    }

    /// The same for a shader whose positions have had `centre` subtracted.
    pub fn grid_words_from(&self, centre: [f32; 3]) -> [u32; 8] {
        core::array::from_fn(|word| match centre.get(word) {
            Some(centre) => (self.header.origin[word] - centre).to_bits(),
            None => self.words[4 + word],
        })
    }

    #[inline]
    pub(super) fn piece(&self, number: u32) -> &'a Piece {
        &bytemuck::cast_slice(&self.words[number as usize * PIECE_WORDS..][..PIECE_WORDS])[0]
    }
}

struct Checker<'a> {
    words: &'a [u32],
    pieces: Range<usize>,
    /// Where the last node ended. Nodes lie in the order they are visited, so none is shared.
    free: usize,
}

impl<'a> Checker<'a> {
    /// Checks the node word at `place`, whose cell is `1 << bits` steps wide.
    fn check_node(&mut self, place: usize, bits: u32) -> Result<(), Damage> {
        match Node::from_word(self.words[place]) {
            Node::Empty => Ok(()),
            Node::Branch(start) if bits > 0 => {
                self.claim(start, 8).ok_or(Damage::Word(place))?;
                (start..start + 8).try_for_each(|child| self.check_node(child, bits - 1))
            }
            Node::Leaf(leaf) if leaf.slab_bits <= bits => {
                self.check_leaf(leaf).ok_or(Damage::Word(place))
            }
            _ => Err(Damage::Word(place)),
        }
    }

    fn check_leaf(&mut self, leaf: Leaf) -> Option<()> {
        for start in (0..leaf.pages).map(|page| leaf.start + page * leaf.page_words()) {
            let masks = self.claim(start, leaf.mask_words())?;
            let used = masks.iter().fold(0, |used, mask| used | mask);
            let entries = self.claim(self.free, used.bit_width() as usize)?;
            let known = |&entry: &u32| self.pieces.contains(&(entry as usize >> 8));
            entries.iter().all(known).then_some(())?;
        }
        Some(())
    }

    fn claim(&mut self, start: usize, len: usize) -> Option<&'a [u32]> {
        let words = self
            .words
            .get(start..start + len)
            .filter(|_| start >= self.free)?;
        self.free = start + len;
        Some(words)
    }
}
