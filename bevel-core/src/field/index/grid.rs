//! The index's top level: a dense grid fitted to the box and to the number of pieces.

use super::reach::{Bounds, Reach};
use super::tree::SMALLEST_CELL;
use crate::field::layout::{MAX_CELLS_PER_AXIS, PIECE_WORDS, Piece};
use crate::math::ROUNDER;
use glam::{UVec3, Vec3A};

/// The fewest and the most cells that an average piece may lie in, and about what each costs in words.
const CELLS_PER_PIECE: [f32; 2] = [1.6, 3.5];
const WORDS_PER_CELL: f32 = 8.0;
/// The most words of grid for each piece.
const GRID_WORDS_PER_PIECE: f32 = 2.0;

/// Rounds down into `0..=most`, or from a whole number perhaps to the one below. A piece's slack
/// covers that, and it is several times faster than three saturating casts.
#[inline]
pub(super) fn whole_part(value: Vec3A, most: Vec3A) -> UVec3 {
    let [x, y, z] = ((value - 0.5).max(Vec3A::ZERO).min(most) + ROUNDER).into();
    UVec3::new(f32::to_bits(x), y.to_bits(), z.to_bits()) - ROUNDER.to_bits()
}

#[derive(Clone, Copy, Debug, Default)]
pub(in crate::field) struct Grid {
    /// In radii.
    pub cell_size: f32,
    pub cells: UVec3,
}

impl Grid {
    /// Cells are as small as the field's `budget` of words allows.
    pub(super) fn fit(size: Vec3A, reaches: &[Reach], budget: usize) -> Self {
        let count = reaches.len() as f32;
        let (area, length) = reaches.iter().fold((0.0, 0.0), |(area, length), reach| {
            (
                area + f64::from(reach.area),
                length + f64::from(reach.half_perimeter),
            )
        });
        let (area, length) = (area as f32 / count, length as f32 / count);
        let [fewest, most] = CELLS_PER_PIECE;
        let affordable = (budget as f32 / count - PIECE_WORDS as f32) / WORDS_PER_CELL;
        // A piece lies in about 1 + length / cell_size + area / cell_size^2 cells.
        let spare = affordable.clamp(fewest, most) - 1.0;
        let fitted = (length + libm::sqrtf(length * length + 4.0 * spare * area)) / (2.0 * spare);
        let least = size.max_element() / (MAX_CELLS_PER_AXIS - 1) as f32;
        let mut cell_size = fitted.max(least).max(2.0 * SMALLEST_CELL);
        loop {
            let cells = (size / cell_size).as_uvec3() + 1;
            if cells.element_product() as f32 <= count * GRID_WORDS_PER_PIECE + 64.0 {
                return Self { cell_size, cells };
            }
            cell_size *= 1.2;
        }
    }

    pub fn len(&self) -> usize {
        self.cells.element_product() as usize
    }

    #[inline]
    fn number(&self, cell: UVec3) -> u32 {
        (cell.z * self.cells.y + cell.y) * self.cells.x + cell.x
    }

    #[inline]
    pub(super) fn corner(&self, number: u32) -> Vec3A {
        let row = number / self.cells.x;
        let cell = UVec3::new(
            number % self.cells.x,
            row % self.cells.y,
            row / self.cells.y,
        );
        cell.as_vec3a() * self.cell_size
    }

    /// Visits the number of each cell that a piece reaches.
    pub(super) fn cover(&self, piece: &Piece, reach: &Reach, visit: &mut impl FnMut(u32)) {
        self.cover_range(piece, reach, self.range(&reach.bounds), visit);
    }

    #[inline]
    fn range(&self, bounds: &Bounds) -> [UVec3; 2] {
        let last = (self.cells - 1).as_vec3a();
        let cell = |corner: Vec3A| whole_part(corner / self.cell_size, last);
        [cell(bounds.min), cell(bounds.max)]
    }

    /// Halves the range until it is small, so that a long diagonal piece costs its length, not its box.
    fn cover_range(
        &self,
        piece: &Piece,
        reach: &Reach,
        [first, last]: [UVec3; 2],
        visit: &mut impl FnMut(u32),
    ) {
        let span = last - first;
        if !reach.loose || (span + 1).element_product() <= 8 {
            for z in first.z..=last.z {
                for y in first.y..=last.y {
                    let row = self.number(UVec3::new(0, y, z));
                    (row + first.x..=row + last.x).for_each(&mut *visit);
                }
            }
            return;
        }
        let axis = span.max_position();
        let (mut low_end, mut high_start) = (last, first);
        low_end[axis] = first[axis] + span[axis] / 2;
        high_start[axis] = low_end[axis] + 1;
        for [first, last] in [[first, low_end], [high_start, last]] {
            let half = Bounds {
                min: first.as_vec3a() * self.cell_size,
                max: (last + 1).as_vec3a() * self.cell_size,
            };
            if let Some(bounds) = reach.within(piece, &half) {
                let range = self.range(&bounds).map(|cell| cell.clamp(first, last));
                self.cover_range(piece, reach, range, visit);
            }
        }
    }
}
