//! Merges vertices that are a rounding error apart into points.

use super::{Analysis, NONE};
use crate::math::{ROUNDER, hash, refill, table_size};
use crate::{Attribute, Error, Indices, MAX_COORDINATE, Mesh};
use alloc::vec::Vec;
use glam::{BVec3A, UVec3, Vec3, Vec3A};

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
        if mark_used(mesh, vertex_points).is_none() {
            mesh.check_indices()?;
        }
        let (used, [min, max]) = measure(mesh.positions, vertex_points)?;
        self.tolerance = ((max - min).max_element() * RELATIVE_TOLERANCE)
            .max(max.max(-min).max_element() * ROUNDING_TOLERANCE)
            .max(LEAST_TOLERANCE);

        for cell in CELL_TOLERANCES {
            self.points.resize(used, Vec3::ZERO);
            refill(&mut self.scratch.table, table_size(used), NONE);
            let mut grid = Grid {
                min,
                cells_per_unit: 1.0 / (cell * self.tolerance),
                // The margin over one tolerance covers the rounding of cell coordinates.
                reach: Vec3A::splat(1.25 / cell),
                tolerance: Vec3A::splat(self.tolerance),
                steps: 0,
                count: 0,
                slots: &mut self.scratch.table,
                points: &mut self.points,
            };
            let most_steps = if cell == CELL_TOLERANCES[2] {
                usize::MAX
            } else {
                MOST_STEPS * used
            };
            if grid.assign(mesh.positions, vertex_points, most_steps) {
                let count = grid.count as usize;
                self.points.truncate(count);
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

/// Gives `None` at an index out of range.
fn mark_used(mesh: &Mesh, marks: &mut Vec<u32>) -> Option<()> {
    let indexed = !matches!(mesh.indices, Indices::None);
    refill(
        marks,
        mesh.positions.len(),
        if indexed { NONE } else { USED },
    );
    let marks = &mut marks[..];
    let mut mark = |vertex: usize| marks.get_mut(vertex).map(|mark| *mark = USED);
    match mesh.indices {
        Indices::None => Some(()),
        Indices::U16(indices) => indices.iter().try_for_each(|&index| mark(index.into())),
        Indices::U32(indices) => indices.iter().try_for_each(|&index| mark(index as usize)),
    }
}

/// Counts the used vertices and finds their box.
fn measure(positions: Attribute, marks: &[u32]) -> Result<(usize, [Vec3A; 2]), Error> {
    let in_range = |position: Vec3A| position.abs().cmple(Vec3A::splat(MAX_COORDINATE));
    let (mut min, mut max, mut sound) = (Vec3A::INFINITY, Vec3A::NEG_INFINITY, BVec3A::TRUE);
    for (_, position) in marks
        .iter()
        .zip(positions.vectors())
        .filter(|&(&mark, _)| mark == USED)
    {
        (min, max, sound) = (
            min.min(position),
            max.max(position),
            sound & in_range(position),
        );
    }
    let faulty =
        |&vertex: &usize| marks[vertex] == USED && !in_range(positions.get(vertex).into()).all();
    if !sound.all()
        && let Some(vertex) = (0..marks.len()).find(faulty)
    {
        return Err(match Vec3A::from(positions.get(vertex)).is_finite() {
            true => Error::PositionTooLarge { vertex },
            false => Error::NonFinitePosition { vertex },
        });
    }
    let used = marks.iter().filter(|&&mark| mark == USED).count();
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
    /// Room for a point for every vertex, and how much of it is taken.
    points: &'a mut [Vec3],
    count: u32,
}

impl Grid<'_> {
    /// Finds each used vertex's point. Returns false if it gave up after `most_steps`.
    fn assign(
        &mut self,
        positions: Attribute,
        vertex_points: &mut [u32],
        most_steps: usize,
    ) -> bool {
        let (min, cells_per_unit, reach) = (self.min, self.cells_per_unit, self.reach);
        for (point, position) in vertex_points.iter_mut().zip(positions.vectors()) {
            if *point == NONE {
                continue;
            }
            let scaled = (position - min) * cells_per_unit;
            let slot = slot_of(bits(rounded(scaled))) & (self.slots.len() - 1);
            // Most vertices either repeat the first point of their cell exactly, or are the first well
            // inside theirs. Which is hard to guess, so each is put down as a point, and kept if it is one.
            let (found, count) = (self.slots[slot], self.count);
            self.points[count as usize] = position.into();
            *point = found.min(count);
            let inside = rounded(scaled - reach) == rounded(scaled + reach);
            if (Vec3A::from(self.points[*point as usize]) == position) & ((found != NONE) | inside)
            {
                self.slots[slot] = *point;
                self.count += u32::from(found == NONE);
                continue;
            }
            *point = self.point_at(position, scaled, slot);
            if self.steps > most_steps {
                return false;
            }
        }
        true
    }

    /// The earliest point within the tolerance of `position`, which becomes a point if there is none.
    /// Taking the earliest gives equal positions the same point, whatever was added between them.
    #[inline(never)]
    fn point_at(&mut self, position: Vec3A, scaled: Vec3A, slot: usize) -> u32 {
        let (mut found, free_slot) = self.search(slot, position);
        if found != NONE && Vec3A::from(self.points[found as usize]) == position {
            return found;
        }
        let (low, high) = (rounded(scaled - self.reach), rounded(scaled + self.reach));
        if low != high {
            found = self.search_between(bits(low), bits(high), position);
        }
        if found == NONE {
            found = self.count;
            self.slots[free_slot] = found;
            self.count += 1;
        }
        found
    }

    #[cold]
    fn search_between(&mut self, low: UVec3, high: UVec3, position: Vec3A) -> u32 {
        let mut found = NONE;
        for x in low.x..high.x + 1 {
            for y in low.y..high.y + 1 {
                for z in low.z..high.z + 1 {
                    found = found.min(self.search(slot_of(UVec3::new(x, y, z)), position).0);
                }
            }
        }
        found
    }

    /// The earliest point within the tolerance from a cell's first slot on, and the slot where the search ended.
    #[inline]
    fn search(&mut self, mut slot: usize, position: Vec3A) -> (u32, usize) {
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

/// A float whose low bits are the nearest cell. Rounding keeps the box's own faces off cell borders.
#[inline]
fn rounded(scaled: Vec3A) -> Vec3A {
    scaled + ROUNDER
}

#[inline]
fn bits(vector: Vec3A) -> UVec3 {
    UVec3::new(vector.x.to_bits(), vector.y.to_bits(), vector.z.to_bits())
}

#[inline]
fn slot_of(cell: UVec3) -> usize {
    hash((u64::from(cell.x) | u64::from(cell.y) << 32) ^ u64::from(cell.z) << 16)
}
