//! Turns corners into a profile's bytes.

use super::Datum::*;
use super::codes::{Numbers, insert};
use super::{Corners, Packer, Profile, mended};
use crate::Attribute;
use crate::lanes::{LANES, by_lane};
use crate::parallel::{self, PIECE};
use alloc::vec::Vec;
use wide::u32x4;

/// Groups of four triangles that are encoded together, so that the profile is consulted once for them all.
pub(super) const GROUPS: usize = 8;

/// One value for each corner of each group.
pub(super) type Column<T> = [[T; 3]; GROUPS];
type Word = [u8; 4];

/// Writes three vertices for each triangle. `remap` has the input vertex of each.
pub(super) fn write(
    positions: Attribute,
    remap: &[u32],
    profile: &Profile,
    packer: &Packer,
    bytes: &mut Vec<u8>,
) {
    let stride = profile.stride() / 4;
    // Folding does not depend on a normal's length.
    let unfolded = profile.numbers().any(|(_, _, (datum, _))| {
        matches!(
            datum,
            Sharp | Smooth | LineAhead | LineBehind | Slot0 | Slot1 | Slot2
        )
    });
    bytes.resize(remap.len() * stride * 4, 0);
    let pieces = bytes.as_chunks_mut().0.chunks_mut(3 * PIECE * stride);
    parallel::for_each(pieces.enumerate(), |(piece, words)| {
        let (mut corners, mut scratch, mut recent): (Column<Corners>, mended::Scratch, _) =
            Default::default();
        let mut first = piece * PIECE;
        for words in words.chunks_mut(3 * GROUPS * LANES * stride) {
            let groups = (remap.len() / 3 - first).div_ceil(LANES).min(GROUPS);
            let corners = &mut corners[..groups];
            packer.triangles(first, &mut scratch, corners);
            if unfolded {
                corners
                    .as_flattened_mut()
                    .iter_mut()
                    .for_each(Corners::normalize);
            }
            let mut vertices = Vertices { words, stride };
            vertices.encode(profile, bytemuck::cast_slice(corners), &mut recent);
            vertices.copy_positions(profile, positions, &remap[3 * first..]);
            first += GROUPS * LANES;
        }
    });
}

/// The vertices of the triangles that are encoded together.
struct Vertices<'a> {
    words: &'a mut [Word],
    /// In words.
    stride: usize,
}

impl Vertices<'_> {
    /// Writes all but the positions, and may leave anything in those. `recent` holds the last four
    /// words of each vertex, each at its number modulo 4.
    fn encode(
        &mut self,
        profile: &Profile,
        corners: &[[Numbers; 3]],
        recent: &mut [Column<u32x4>; 4],
    ) {
        let (mut word, mut written) = (0, 0);
        for channel in profile.channels {
            for mut components in channel.components.chunks(4 / channel.format.size()) {
                let (column, mut place) = (&mut recent[word % 4], 0);
                loop {
                    let count = match *components {
                        [] => break,
                        [(Position, _)] => {
                            written += usize::from(written == word);
                            break;
                        }
                        [a, b, ..] if a.0 == b.0 => {
                            insert(corners, [a, b], channel.format, place, column)
                        }
                        [a, ..] => insert(corners, [a], channel.format, place, column),
                    };
                    (components, place) = (&components[count..], place + count);
                }
                word += 1;
                // No profile that passes its check has under four words.
                if word == written + 4 || word == self.stride && written < word {
                    self.scatter(by_lane(|lane| &recent[(word + lane) % 4]), word - 4);
                    written = word;
                }
            }
        }
    }

    /// Writes four columns as the words from `word` of each vertex.
    #[inline(never)]
    fn scatter(&mut self, columns: [&Column<u32x4>; 4], word: usize) {
        let (words, stride) = (&mut *self.words, self.stride);
        let end = words.len().saturating_sub(3);
        for first in (0..3 * LANES * GROUPS).step_by(3 * LANES) {
            let columns = by_lane(|lane| &columns[lane][first / (3 * LANES)]);
            for k in [0, 1, 2] {
                let rows = u32x4::transpose(by_lane(|lane| columns[lane][k]));
                for (lane, row) in rows.into_iter().enumerate() {
                    let start = (first + 3 * lane + k) * stride + word;
                    if start < end {
                        words[start..start + 4]
                            .copy_from_slice(&by_lane(|lane| row.as_array()[lane].to_le_bytes()));
                    }
                }
            }
        }
    }

    /// Positions are stored as they come, so they have no need of lanes.
    fn copy_positions(&mut self, profile: &Profile, positions: Attribute, remap: &[u32]) {
        for (offset, channel) in profile.layout() {
            if channel.components == Position.xyz() {
                self.copy_axes::<3>(positions, remap, 0, offset / 4);
                continue;
            }
            for (word, &(datum, axis)) in (offset / 4..).zip(channel.components) {
                if datum == Position {
                    self.copy_axes::<1>(positions, remap, axis, word);
                }
            }
        }
    }

    #[inline(always)]
    fn copy_axes<const N: usize>(
        &mut self,
        positions: Attribute,
        remap: &[u32],
        axis: usize,
        word: usize,
    ) {
        for (vertex, &source) in self.words.chunks_exact_mut(self.stride).zip(remap) {
            let position = positions.get(source as usize).map(f32::to_le_bytes);
            vertex[word..][..N].copy_from_slice(&position[axis..][..N]);
        }
    }
}

/// The slots that hold a corner's sharp normal, line ahead and line behind.
#[inline]
pub(super) fn slot_order(corner: usize) -> [usize; 3] {
    [corner, (corner + 2) % 3, (corner + 1) % 3]
}
