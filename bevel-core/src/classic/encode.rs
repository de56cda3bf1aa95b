//! Turns corners into a profile's bytes.

use super::Datum::{self, *};
use super::{Corners, Format, Packer, Profile};
use crate::Mesh;
use crate::lanes::{LANES, Lanes, Vectors, group};
use crate::math::ROUNDER;
use crate::parallel::{self, PIECE};
use alloc::vec::Vec;
use wide::u32x4;

/// Groups of four triangles that are encoded together, so that the profile is consulted once for them all.
const GROUPS: usize = 8;

/// One value for each corner of each group.
type Column<T> = [[T; 3]; GROUPS];

/// Triangles on their way to bytes.
#[derive(Default)]
struct Block {
    positions: Column<Vectors>,
    corners: Column<Corners>,
}

/// Writes three vertices for each triangle.
pub(super) fn write(mesh: &Mesh, profile: &Profile, packer: &Packer, bytes: &mut Vec<u8>) {
    let (count, triangle_words) = (mesh.triangle_count(), 3 * profile.stride() / 4);
    bytes.resize(count * triangle_words * 4, 0);
    let pieces = bytes
        .as_chunks_mut::<4>()
        .0
        .chunks_mut(PIECE * triangle_words);
    parallel::for_each(pieces.enumerate(), |(piece, words)| {
        let (mut block, mut first) = (Block::default(), piece * PIECE);
        for words in words.chunks_mut(GROUPS * LANES * triangle_words) {
            for (positions, corners) in block.positions.iter_mut().zip(&mut block.corners) {
                let triangles = group(first, count);
                packer.triangles(triangles, corners);
                *positions = mesh.gather(mesh.positions, first);
                first += LANES;
            }
            block.write(profile, words);
        }
    });
}

impl Block {
    /// Fills `words` with as many whole triangles as it has room for.
    fn write(&self, profile: &Profile, words: &mut [[u8; 4]]) {
        let stride = profile.stride() / 4;
        let mut values = Values {
            of: None,
            numbers: Default::default(),
        };
        for (offset, channel) in profile.layout() {
            for (word, components) in
                (offset / 4..).zip(channel.components.chunks(4 / channel.format.size()))
            {
                let mut column = Column::<u32x4>::default();
                for (place, &(datum, axis)) in components.iter().enumerate() {
                    if values.of != Some(datum) {
                        self.work_out(datum, &mut values);
                    }
                    insert(&values.numbers, axis, channel.format, place, &mut column);
                }
                scatter(&column, words, word, stride);
            }
        }
    }

    fn work_out(&self, datum: Datum, values: &mut Values) {
        values.of = Some(datum);
        let out = &mut values.numbers;
        let strengths =
            |corner: &Corners| Vectors([corner.strength[0], corner.strength[1], Lanes::ZERO]);
        match datum {
            Position => *out = self.positions,
            Sharp => self.map(out, |corner, _| corner.sharp),
            Smooth => self.map(out, |corner, _| corner.smooth),
            LineAhead => self.map(out, |corner, _| corner.lines[0]),
            LineBehind => self.map(out, |corner, _| corner.lines[1]),
            SharpOct => self.map(out, |corner, _| fold(corner.sharp)),
            SmoothOct => self.map(out, |corner, _| fold(corner.smooth)),
            LineAheadOct => self.map(out, |corner, _| fold(corner.lines[0])),
            LineBehindOct => self.map(out, |corner, _| fold(corner.lines[1])),
            Slot0 | Slot1 | Slot2 => self.map(out, |corner, k| {
                match slot_order(k)
                    .iter()
                    .position(|&slot| Slot0 as usize + slot == datum as usize)
                {
                    Some(1) => corner.lines[0],
                    Some(2) => corner.lines[1],
                    _ => corner.sharp,
                }
            }),
            Edge => self.map(out, |corner, _| corner.edge),
            EdgeCode => self.map(out, |corner, _| {
                let [x, y, z] = corner.edge.0;
                Vectors([top_bits(x), top_bits(y), top_bits(z)])
            }),
            Strength => self.map(out, |corner, _| strengths(corner)),
            StrengthCode => self.map(out, |corner, _| {
                let byte =
                    |end: usize| (corner.strength[end] * 127.0 + ROUNDER) - (ROUNDER - 128.0);
                Vectors([byte(0) + byte(1) * 256.0; 3])
            }),
        }
    }

    #[inline(always)]
    fn map(&self, out: &mut Column<Vectors>, value: impl Fn(&Corners, usize) -> Vectors) {
        for (out, [a, b, c]) in out.iter_mut().zip(&self.corners) {
            *out = [value(a, 0), value(b, 1), value(c, 2)];
        }
    }
}

/// The datum last worked out, which the next component is likely to be of too.
struct Values {
    of: Option<Datum>,
    numbers: Column<Vectors>,
}

/// The slots that hold a corner's sharp normal, line ahead and line behind.
#[inline]
pub(super) fn slot_order(corner: usize) -> [usize; 3] {
    [corner, (corner + 2) % 3, (corner + 1) % 3]
}

/// Encodes one axis of `numbers` into its `place` in a column of words.
#[inline(always)]
fn insert(
    numbers: &Column<Vectors>,
    axis: usize,
    format: Format,
    place: usize,
    column: &mut Column<u32x4>,
) {
    let (scale, rounder, mask) = match format {
        // Adding -0 changes no float.
        Format::Float32 => (1.0, -0.0, u32::MAX),
        Format::Snorm16 => (32767.0, ROUNDER, 0xffff),
        Format::Snorm8 => (127.0, ROUNDER, 0xff),
        Format::Uint16 => (1.0, ROUNDER, 0xffff),
    };
    let shift = (8 * place * format.size()) as u32;
    for (word, numbers) in column
        .as_flattened_mut()
        .iter_mut()
        .zip(numbers.as_flattened())
    {
        *word |= ((numbers.0[axis] * scale + rounder).to_bits() & u32x4::splat(mask)) << shift;
    }
}

/// Writes a column as one word of each vertex. `stride` is in words.
#[inline(always)]
fn scatter(column: &Column<u32x4>, words: &mut [[u8; 4]], word: usize, stride: usize) {
    let places = [word, word + stride, word + 2 * stride];
    assert!(
        places.iter().all(|&place| place < 3 * stride),
        "lets the loop skip its bounds checks"
    );
    for (index, triangle) in words
        .chunks_exact_mut(3 * stride)
        .take(GROUPS * LANES)
        .enumerate()
    {
        for (place, lanes) in places.into_iter().zip(&column[index / LANES]) {
            triangle[place] = lanes.as_array()[index % LANES].to_le_bytes();
        }
    }
}

/// Projects directions onto an octahedron, and folds the lower half out over the corners.
#[inline(always)]
fn fold(Vectors([x, y, z]): Vectors) -> Vectors {
    let scale = Lanes::ONE / (x.abs() + y.abs() + z.abs());
    let below = (-z).fast_max(Lanes::ZERO);
    Vectors([
        (x + below.copysign(x)) * scale,
        (y + below.copysign(y)) * scale,
        z,
    ])
}

/// The top 16 bits of each float, rounded, as a whole number.
#[inline(always)]
fn top_bits(floats: Lanes) -> Lanes {
    ((floats.to_bits() + u32x4::splat(0x8000)) >> 16_u32)
        .cast_signed()
        .round_float()
}
