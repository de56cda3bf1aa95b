//! Merges vertices that are a rounding error apart into points.

use super::{Analysis, NONE};
use crate::math::{hash, refill};
use crate::{Attribute, Error, Indices, MAX_COORDINATE, Mesh};
use alloc::vec::Vec;
use glam::{UVec3, Vec3, Vec3A};

/// The tolerance as a share of the box's longest side: what six significant digits lose.
const RELATIVE_TOLERANCE: f32 = 1.5e-6;
/// The least tolerance as a share of the largest coordinate: two to four units in its last place.
const ROUNDING_TOLERANCE: f32 = 2.0 * f32::EPSILON;
/// Keeps the tolerance's reciprocal finite.
const LEAST_TOLERANCE: f32 = 1e-30;
/// Sides of a hash cell to try, in tolerances. Large cells have few points near a border, but fill up
/// where a mesh is very dense. The points found are the same at every size.
const CELL_TOLERANCES: [f32; 3] = [256.0, 32.0, 4.0];
/// The mean steps of a search past which smaller cells are tried.
const MOST_STEPS: usize = 4;
/// Marks a vertex that a triangle uses, until it has its point.
const USED: u32 = 0;

impl Analysis {
    pub(super) fn weld(&mut self, mesh: &Mesh) -> Result<(), Error> {
        let vertex_points = &mut self.scratch.vertex_points;
        mesh.check_indices()?;
        mark_used(mesh, vertex_points);
        let (used, [min, max]) = measure(mesh, vertex_points)?;
        self.tolerance = ((max - min).max_element() * RELATIVE_TOLERANCE)
            .max(max.max(-min).max_element() * ROUNDING_TOLERANCE)
            .max(LEAST_TOLERANCE);

        for cell in CELL_TOLERANCES {
            self.points.clear();
            refill(
                &mut self.scratch.table,
                (2 * used).next_power_of_two(),
                NONE,
            );
            let mut grid = Grid {
                min,
                cells_per_unit: 1.0 / (cell * self.tolerance),
                // The margin over one tolerance covers the rounding of cell coordinates.
                reach: Vec3A::splat(1.25 / cell),
                tolerance: Vec3A::splat(self.tolerance),
                steps: 0,
                slots: &mut self.scratch.table,
                points: &mut self.points,
            };
            let most_steps = if cell == CELL_TOLERANCES[2] {
                usize::MAX
            } else {
                MOST_STEPS * used
            };
            if grid.assign(mesh.positions, vertex_points, most_steps) {
                break;
            }
        }

        self.faces.clear();
        match mesh.indices {
            Indices::None => self.faces.extend(vertex_points.as_chunks().0),
            Indices::U16(indices) => self.faces.extend(faces(indices, vertex_points)),
            Indices::U32(indices) => self.faces.extend(faces(indices, vertex_points)),
        }
        self.report.points = self.points.len();
        self.report.bounds = [min.into(), max.into()];
        Ok(())
    }
}

fn faces<I: Copy + Into<u32>>(
    indices: &[I],
    vertex_points: &[u32],
) -> impl Iterator<Item = [u32; 3]> {
    let point = |index: I| vertex_points[index.into() as usize];
    indices
        .as_chunks()
        .0
        .iter()
        .map(move |&[a, b, c]| [point(a), point(b), point(c)])
}

fn mark_used(mesh: &Mesh, marks: &mut Vec<u32>) {
    let indexed = !matches!(mesh.indices, Indices::None);
    refill(
        marks,
        mesh.positions.len(),
        if indexed { NONE } else { USED },
    );
    match mesh.indices {
        Indices::None => {}
        Indices::U16(indices) => indices
            .iter()
            .for_each(|&index| marks[usize::from(index)] = USED),
        Indices::U32(indices) => indices
            .iter()
            .for_each(|&index| marks[index as usize] = USED),
    }
}

/// Counts the used vertices and finds their box.
fn measure(mesh: &Mesh, marks: &[u32]) -> Result<(usize, [Vec3A; 2]), Error> {
    let (mut used, mut min, mut max) = (0, Vec3A::INFINITY, Vec3A::NEG_INFINITY);
    for (vertex, (&mark, position)) in marks.iter().zip(mesh.positions.iter()).enumerate() {
        if mark != USED {
            continue;
        }
        let position = Vec3A::from(position);
        if !position.abs().cmple(Vec3A::splat(MAX_COORDINATE)).all() {
            return Err(match position.is_finite() {
                true => Error::PositionTooLarge { vertex },
                false => Error::NonFinitePosition { vertex },
            });
        }
        (used, min, max) = (used + 1, min.min(position), max.max(position));
    }
    Ok((
        used,
        if used == 0 {
            [Vec3A::ZERO; 2]
        } else {
            [min, max]
        },
    ))
}

/// A hash table of points by the cell they lie in.
struct Grid<'a> {
    min: Vec3A,
    cells_per_unit: f32,
    /// The tolerance in cells.
    reach: Vec3A,
    tolerance: Vec3A,
    /// Occupied slots that searches have passed.
    steps: usize,
    slots: &'a mut [u32],
    points: &'a mut Vec<Vec3>,
}

impl Grid<'_> {
    /// Finds each used vertex's point. Returns false if it gave up after `most_steps`.
    fn assign(
        &mut self,
        positions: Attribute,
        vertex_points: &mut [u32],
        most_steps: usize,
    ) -> bool {
        for (point, position) in vertex_points.iter_mut().zip(positions.iter()) {
            if *point != NONE {
                *point = self.point_at(position.into());
            }
            if self.steps > most_steps {
                return false;
            }
        }
        true
    }

    /// The earliest point within the tolerance of `position`, which becomes a point if there is none.
    /// Taking the earliest gives equal positions the same point, whatever was added between them.
    #[inline]
    fn point_at(&mut self, position: Vec3A) -> u32 {
        let scaled = (position - self.min) * self.cells_per_unit;
        let (mut found, free_slot) = self.search(cell_of(scaled), position);
        if found != NONE && Vec3A::from(self.points[found as usize]) == position {
            return found;
        }
        let (low, high) = (cell_of(scaled - self.reach), cell_of(scaled + self.reach));
        if low != high {
            found = self.search_between(low, high, position);
        }
        if found == NONE {
            found = self.points.len() as u32;
            self.slots[free_slot] = found;
            self.points.push(position.into());
        }
        found
    }

    #[cold]
    fn search_between(&mut self, low: UVec3, high: UVec3, position: Vec3A) -> u32 {
        let mut found = NONE;
        for x in low.x..high.x + 1 {
            for y in low.y..high.y + 1 {
                for z in low.z..high.z + 1 {
                    found = found.min(self.search(UVec3::new(x, y, z), position).0);
                }
            }
        }
        found
    }

    /// A cell's earliest point within the tolerance, and the slot where the search ended.
    #[inline]
    fn search(&mut self, cell: UVec3, position: Vec3A) -> (u32, usize) {
        let mut slot = hash(u64::from(cell.x) ^ u64::from(cell.y) << 20 ^ u64::from(cell.z) << 40);
        let mut step = 0;
        loop {
            slot = (slot + step) & (self.slots.len() - 1);
            let point = self.slots[slot];
            match self.points.get(point as usize) {
                Some(&other)
                    if (Vec3A::from(other) - position)
                        .abs()
                        .cmpgt(self.tolerance)
                        .any() =>
                {
                    step += 1
                }
                _ => {
                    self.steps += step;
                    return (point, slot);
                }
            }
        }
    }
}

/// The nearest whole numbers, plus a constant. Rounding keeps the box's own faces off cell borders.
#[inline]
fn cell_of(scaled: Vec3A) -> UVec3 {
    /// Adding this leaves a float's rounded value in the low bits.
    const ROUNDER: f32 = 1.5 * (1 << 23) as f32;
    let rounded = scaled + ROUNDER;
    UVec3::new(
        rounded.x.to_bits(),
        rounded.y.to_bits(),
        rounded.z.to_bits(),
    )
}
