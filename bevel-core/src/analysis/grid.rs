//! Finds the point that a vertex is welded to, through a hash table of cells.

use super::{NONE, Scratch};
use crate::Attribute;
use crate::math::{ROUNDER, hash, refill, table_size};
use crate::sift::BATCH;
use core::hint::black_box;
use glam::{UVec3, Vec3A};

/// A vertex on its way into the grid.
#[derive(Clone, Copy, Default)]
struct Vertex {
    position: Vec3A,
    /// The first slot of its cell.
    slot: u32,
    /// Whether it is over a tolerance from every other cell.
    inside: bool,
}

/// Why a grid gave up.
pub(super) enum Stop {
    /// Its searches took too many steps.
    Crowded,
    /// It ran out of room for points.
    Full,
}

/// A hash table of points by the cell they lie in.
pub(super) struct Grid<'a> {
    min: Vec3A,
    cells_per_unit: f32,
    /// The tolerance in cells.
    reach: Vec3A,
    tolerance: Vec3A,
    /// Occupied slots that searches have passed.
    steps: usize,
    slots: &'a mut [u32],
    /// Room for the points and one batch more, and how much of it is taken. Each is read soon after it
    /// is written, which is fast only if both move a whole register.
    points: &'a mut [Vec3A],
    count: u32,
}

impl<'a> Grid<'a> {
    /// An empty grid from `min` with room for so many points, whose cells are `cell` tolerances wide.
    pub fn new(
        min: Vec3A,
        tolerance: f32,
        cell: f32,
        room: usize,
        scratch: &'a mut Scratch,
    ) -> Self {
        scratch.vectors.resize(room + BATCH, Vec3A::ZERO);
        refill(&mut scratch.table, table_size(room), NONE);
        Self {
            min,
            cells_per_unit: 1.0 / (cell * tolerance),
            // The margin over one tolerance covers the rounding of cell coordinates.
            reach: Vec3A::splat(1.25 / cell),
            tolerance: Vec3A::splat(tolerance),
            steps: 0,
            count: 0,
            slots: &mut scratch.table,
            points: &mut scratch.vectors,
        }
    }

    /// Finds each used vertex's point, and returns how many points there are.
    pub fn assign(
        &mut self,
        positions: Attribute,
        vertex_points: &mut [u32],
        most_steps: usize,
    ) -> Result<usize, Stop> {
        let mut vertices = [Vertex::default(); BATCH];
        for (batch, vertex_points) in vertex_points.chunks_mut(BATCH).enumerate() {
            self.locate(
                positions,
                batch * BATCH,
                &mut vertices[..vertex_points.len()],
            );
            self.assign_batch(&vertices, vertex_points);
            if self.steps > most_steps {
                return Err(Stop::Crowded);
            }
            if self.count as usize + BATCH > self.points.len() {
                return Err(Stop::Full);
            }
        }
        Ok(self.count as usize)
    }

    /// Finds the cells of the vertices from `first`.
    #[inline(never)]
    fn locate(&self, positions: Attribute, first: usize, vertices: &mut [Vertex]) {
        let mut read = 0;
        for (index, vertex) in vertices.iter_mut().enumerate() {
            let position = positions.vector(first + index);
            let scaled = self.scaled(position);
            let slot = slot_of(bits(rounded(scaled))) & (self.slots.len() - 1);
            let inside = rounded(scaled - self.reach) == rounded(scaled + self.reach);
            *vertex = Vertex {
                position,
                slot: slot as u32,
                inside,
            };
            read |= self.slots[slot];
        }
        // Nothing waits for these reads, so a large table's slots come into the cache many at a time.
        black_box(read);
    }

    fn assign_batch(&mut self, vertices: &[Vertex], vertex_points: &mut [u32]) {
        let mut done = 0;
        loop {
            done += self.assign_plain(&vertices[done..], &mut vertex_points[done..]);
            let Some(point) = vertex_points.get_mut(done) else {
                return;
            };
            *point = self.point_at(vertices[done].position, vertices[done].slot as usize);
            done += 1;
        }
    }

    /// Most vertices either repeat the first point of their cell exactly, or are the first well inside
    /// theirs. Assigns those up to the first that is neither, and returns how many that was.
    #[inline(always)]
    fn assign_plain(&mut self, vertices: &[Vertex], vertex_points: &mut [u32]) -> usize {
        let (slots, points, mut count) = (&mut *self.slots, &mut *self.points, self.count);
        let neither = vertex_points
            .iter_mut()
            .zip(vertices)
            .position(|(point, vertex)| {
                if *point == NONE {
                    return false;
                }
                // Which of the two is hard to guess, so each is put down as a point, and kept if it is one.
                let slot = &mut slots[vertex.slot as usize];
                let (new, found) = (*slot == NONE, count.min(*slot));
                points[count as usize] = vertex.position;
                if (points[found as usize] != vertex.position) | (new & !vertex.inside) {
                    return true;
                }
                (*point, *slot) = (found, found);
                count += u32::from(new);
                false
            });
        self.count = count;
        neither.unwrap_or(vertex_points.len())
    }

    #[inline]
    fn scaled(&self, position: Vec3A) -> Vec3A {
        (position - self.min) * self.cells_per_unit
    }

    /// The earliest point within the tolerance of `position`, which becomes a point if there is none.
    /// Taking the earliest gives equal positions the same point, whatever was added between them.
    #[inline(never)]
    fn point_at(&mut self, position: Vec3A, slot: usize) -> u32 {
        let (mut found, free_slot) = self.search(slot, position);
        if found != NONE && self.points[found as usize] == position {
            return found;
        }
        let scaled = self.scaled(position);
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
                Some(&other) if (other - position).abs().cmpgt(self.tolerance).any() => step += 1,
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
