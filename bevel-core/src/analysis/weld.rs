//! Merges vertices that are a rounding error apart into points.

use super::grid::{Grid, Stop};
use super::{Analysis, NONE, Scratch};
use crate::math::{CACHED_SLOTS, refill};
use crate::{Attribute, Error, Indices, MAX_COORDINATE, Mesh};
use alloc::vec::Vec;
use core::mem::take;
use glam::{BVec3A, Vec3, Vec3A};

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

        let mut vertex_points = take(vertex_points);
        let count = self.find_points(mesh, min, used, &mut vertex_points);
        self.scratch.vertex_points = vertex_points;
        let Scratch {
            vertex_points,
            vectors,
            ..
        } = &self.scratch;
        self.points.clear();
        self.points
            .extend(vectors[..count].iter().map(|&point| Vec3::from(point)));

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

    /// Gives each of the `used` vertices its point, and returns how many points there are.
    fn find_points(
        &mut self,
        mesh: &Mesh,
        min: Vec3A,
        used: usize,
        vertex_points: &mut [u32],
    ) -> usize {
        // Unshared vertices outnumber their points about six times, so a large mesh starts with less room.
        let mut room = used.min(mesh.triangle_count().max(CACHED_SLOTS / 4));
        let mut cells = &CELL_TOLERANCES[..];
        loop {
            let most_steps = if cells.len() == 1 {
                usize::MAX
            } else {
                MOST_STEPS * used
            };
            let mut grid = Grid::new(min, self.tolerance, cells[0], room, &mut self.scratch);
            match grid.assign(mesh.positions, vertex_points, most_steps) {
                Ok(count) => return count,
                Err(Stop::Crowded) => cells = &cells[1..],
                Err(Stop::Full) => room = used,
            }
        }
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
    for (vertex, &mark) in marks.iter().enumerate() {
        if mark == USED {
            let position = positions.vector(vertex);
            (min, max) = (min.min(position), max.max(position));
            sound &= in_range(position);
        }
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
    let used = marks
        .iter()
        .map(|&mark| u32::from(mark == USED))
        .sum::<u32>() as usize;
    Ok((
        used,
        if used == 0 {
            [Vec3A::ZERO; 2]
        } else {
            [min, max]
        },
    ))
}
