//! Turns one or two numbers of every corner in a block into the bits of a word.

use super::Datum::{self, *};
use super::encode::Column;
use super::{Component, Corners, Format};
use crate::lanes::{Lanes, by_corner};
use crate::math::ROUNDER;
use core::mem::offset_of;
use wide::u32x4;

/// [`Corners`] as a list, so that one loop serves whichever of them a profile names.
pub(super) type Numbers = [Lanes; size_of::<Corners>() / size_of::<Lanes>()];

/// Where what `datum` is made from starts, in the [`Numbers`] of corner `k`.
#[inline(always)]
fn source(datum: Datum, k: usize) -> usize {
    let [sharp, smooth, lines, edge, strength] = [
        offset_of!(Corners, sharp),
        offset_of!(Corners, smooth),
        offset_of!(Corners, lines),
        offset_of!(Corners, edge),
        offset_of!(Corners, strength),
    ]
    .map(|offset| offset / size_of::<Lanes>());
    // The inverse of `slot_order`.
    let slot = |slot: usize| [sharp, lines + 3, lines][(slot + 3 - k) % 3];
    match datum {
        Sharp | SharpOct => sharp,
        Smooth | SmoothOct => smooth,
        LineAhead | LineAheadOct => lines,
        LineBehind | LineBehindOct => lines + 3,
        Slot0 => slot(0),
        Slot1 => slot(1),
        Slot2 => slot(2),
        Position => unreachable!("positions are copied from the mesh"),
        Edge | EdgeCode => edge,
        Strength | StrengthCode => strength,
    }
}

/// Encodes components of one datum from `place` on in a column of words, and returns how many they were.
pub(super) fn insert<const N: usize>(
    corners: &[[Numbers; 3]],
    components: [Component; N],
    format: Format,
    place: usize,
    column: &mut Column<u32x4>,
) -> usize {
    let (datum, axes) = (components[0].0, components.map(|(_, axis)| axis));
    let mut target = Target {
        corners,
        format,
        place,
        column,
    };
    let start = source(datum, 0);
    match datum {
        SharpOct | SmoothOct | LineAheadOct | LineBehindOct => target.fill(|numbers, _| {
            let normal = by_corner(|axis| numbers[start + axis]);
            axes.map(|axis| fold(normal, numbers[start + axis]))
        }),
        EdgeCode => target.fill(|numbers, _| axes.map(|axis| top_bits(numbers[start + axis]))),
        StrengthCode => target.fill(|numbers, _| {
            let byte = |end: usize| (numbers[start + end] * 127.0 + ROUNDER) - (ROUNDER - 128.0);
            [byte(0) + byte(1) * 256.0; N]
        }),
        _ => {
            let starts = by_corner(|k| source(datum, k));
            target.fill(|numbers, k| axes.map(|axis| numbers[starts[k] + axis]))
        }
    }
    N
}

/// A place in a column of words.
struct Target<'a> {
    corners: &'a [[Numbers; 3]],
    format: Format,
    place: usize,
    column: &'a mut Column<u32x4>,
}

impl Target<'_> {
    /// Stores the `values` of each corner. The first place of a word clears the rest.
    #[inline(always)]
    fn fill<const N: usize>(&mut self, values: impl Fn(&Numbers, usize) -> [Lanes; N]) {
        // Most numbers have 16 bits, and a word starts with them. That case is compiled for itself.
        match (self.format, self.place) {
            (Format::Snorm16, 0) => self.fill_as(Format::Snorm16, 0, values),
            (Format::Uint16, 0) => self.fill_as(Format::Uint16, 0, values),
            (format, place) => self.fill_as(format, place, values),
        }
    }

    #[inline(always)]
    fn fill_as<const N: usize>(
        &mut self,
        format: Format,
        place: usize,
        values: impl Fn(&Numbers, usize) -> [Lanes; N],
    ) {
        let (scale, rounder) = match format {
            // Adding -0 changes no float.
            Format::Float32 => (1.0, -0.0),
            Format::Snorm16 => (32767.0, ROUNDER),
            Format::Snorm8 => (127.0, ROUNDER),
            Format::Uint16 => (1.0, ROUNDER),
        };
        let bits = 8 * format.size() as u32;
        let (mask, shift) = (u32x4::splat(u32::MAX >> (32 - bits)), bits * place as u32);
        for (words, corners) in self.column.iter_mut().zip(self.corners) {
            for (k, word) in words.iter_mut().enumerate() {
                let codes =
                    values(&corners[k], k).map(|value| (value * scale + rounder).to_bits() & mask);
                let codes = codes
                    .into_iter()
                    .rev()
                    .reduce(|later, code| later << bits | code)
                    .unwrap_or_default();
                *word = if shift == 0 {
                    codes
                } else {
                    *word | codes << shift
                };
            }
        }
    }
}

/// Projects directions onto an octahedron, and folds the lower half out over the corners. Gives the
/// result along one axis, where the directions have `coordinate`.
#[inline(always)]
fn fold([x, y, z]: [Lanes; 3], coordinate: Lanes) -> Lanes {
    let below = z.fast_min(Lanes::ZERO).flipsign(coordinate);
    (coordinate - below) * (Lanes::ONE / (x.abs() + y.abs() + z.abs()))
}

/// The top 16 bits of each float, rounded, as a whole number.
#[inline(always)]
fn top_bits(floats: Lanes) -> Lanes {
    ((floats.to_bits() + u32x4::splat(0x8000)) >> 16_u32)
        .cast_signed()
        .round_float()
}
