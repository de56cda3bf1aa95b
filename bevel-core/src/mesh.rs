//! A triangle mesh, borrowed from the caller's own buffers.

use crate::Error;
use crate::lanes::{LANES, Vectors, by_corner, by_lane, four, group};
use alloc::vec::Vec;
use glam::Vec3A;

/// The most triangles one mesh may have.
pub const MAX_TRIANGLES: usize = 50_000_000;

/// The largest magnitude of a coordinate. Squared distances stay finite below it.
pub const MAX_COORDINATE: f32 = 1e18;

const VECTOR_BYTES: usize = size_of::<[f32; 3]>();

/// Three floats for each vertex, at any stride and alignment.
#[derive(Clone, Copy, Debug)]
pub struct Attribute<'a> {
    bytes: &'a [u8],
    stride: usize,
    count: usize,
}

impl<'a> Attribute<'a> {
    /// Borrows `count` vectors that start every `stride` bytes, the first at the start of `bytes`.
    pub fn strided(bytes: &'a [u8], stride: usize, count: usize) -> Result<Self, Error> {
        if stride < VECTOR_BYTES {
            return Err(Error::StrideTooSmall { stride });
        }
        let needed = count.checked_sub(1).map_or(0, |last| {
            last.saturating_mul(stride).saturating_add(VECTOR_BYTES)
        });
        if bytes.len() < needed {
            let bytes = bytes.len();
            return Err(Error::BufferTooShort {
                bytes,
                count,
                stride,
            });
        }
        Ok(Self {
            bytes,
            stride,
            count,
        })
    }

    /// The number of vertices.
    pub fn len(&self) -> usize {
        self.count
    }

    /// Whether there are no vertices.
    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    /// Every vertex's value, in order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = [f32; 3]> + use<'a> {
        let this = *self;
        (0..self.count).map(move |vertex| this.get(vertex))
    }

    /// A vertex's value in a vector register, read in one load wherever four more bytes follow it.
    #[inline(always)]
    pub(crate) fn vector(&self, vertex: usize) -> Vec3A {
        let start = vertex * self.stride;
        match self.bytes.get(start..).and_then(<[u8]>::first_chunk::<16>) {
            Some(&bytes) => Vec3A::from_vec4(bytemuck::cast(bytes)),
            None => {
                core::hint::cold_path();
                self.get(vertex).into()
            }
        }
    }

    /// The value of a vertex known to be in range.
    #[inline]
    pub(crate) fn get(&self, vertex: usize) -> [f32; 3] {
        bytemuck::pod_read_unaligned(&self.bytes[vertex * self.stride..][..VECTOR_BYTES])
    }
}

impl<'a> From<&'a [[f32; 3]]> for Attribute<'a> {
    fn from(vectors: &'a [[f32; 3]]) -> Self {
        Self {
            bytes: bytemuck::cast_slice(vectors),
            stride: VECTOR_BYTES,
            count: vectors.len(),
        }
    }
}

/// Which vertices make each triangle.
#[derive(Clone, Copy, Debug, Default)]
pub enum Indices<'a> {
    /// Every three vertices make a triangle.
    #[default]
    None,
    /// Three 16-bit indices a triangle.
    U16(&'a [u16]),
    /// Three 32-bit indices a triangle.
    U32(&'a [u32]),
}

impl<'a> From<&'a [u16]> for Indices<'a> {
    fn from(indices: &'a [u16]) -> Self {
        Self::U16(indices)
    }
}

impl<'a> From<&'a [u32]> for Indices<'a> {
    fn from(indices: &'a [u32]) -> Self {
        Self::U32(indices)
    }
}

/// A list of counter-clockwise triangles. It need not be welded, closed or clean.
///
/// ```
/// use bevel_core::{Indices, Mesh};
///
/// let positions = [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [1.0, 1.0, 0.0], [0.0, 1.0, 0.0]];
/// let square = Mesh::new(&positions).with_indices(Indices::U16(&[0, 1, 2, 0, 2, 3]));
/// assert_eq!(square.triangle_count(), 2);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Mesh<'a> {
    /// Each vertex's position. Vertices that no triangle uses are ignored.
    pub positions: Attribute<'a>,
    /// Each vertex's shading normal, at any length. These decide where the creases are.
    /// A zero or non-finite one is replaced by a generated normal.
    pub normals: Option<Attribute<'a>>,
    /// The triangles.
    pub indices: Indices<'a>,
}

impl<'a> Mesh<'a> {
    /// A mesh without normals or indices.
    pub fn new(positions: &'a [[f32; 3]]) -> Self {
        Self {
            positions: positions.into(),
            normals: None,
            indices: Indices::None,
        }
    }

    /// This mesh with authored normals.
    #[must_use]
    pub fn with_normals(self, normals: &'a [[f32; 3]]) -> Self {
        let normals = Some(normals.into());
        Self { normals, ..self }
    }

    /// This mesh with indices.
    #[must_use]
    pub fn with_indices(self, indices: impl Into<Indices<'a>>) -> Self {
        let indices = indices.into();
        Self { indices, ..self }
    }

    /// The number of triangles, degenerate ones included.
    pub fn triangle_count(&self) -> usize {
        self.corner_count() / 3
    }

    pub(crate) fn corner_count(&self) -> usize {
        match self.indices {
            Indices::None => self.positions.len(),
            Indices::U16(indices) => indices.len(),
            Indices::U32(indices) => indices.len(),
        }
    }

    /// The vertex at a corner known to be in range.
    #[inline]
    pub(crate) fn vertex(&self, corner: usize) -> u32 {
        match self.indices {
            Indices::None => corner as u32,
            Indices::U16(indices) => indices[corner].into(),
            Indices::U32(indices) => indices[corner],
        }
    }

    /// Replaces `vertices` with the vertex at each corner.
    pub(crate) fn list_vertices(&self, vertices: &mut Vec<u32>) {
        vertices.clear();
        match self.indices {
            Indices::None => vertices.extend(0..self.positions.len() as u32),
            Indices::U16(indices) => vertices.extend(indices.iter().map(|&index| u32::from(index))),
            Indices::U32(indices) => vertices.extend(indices),
        }
    }

    /// The values of `attribute` at each corner of the four triangles from `first`.
    #[inline(always)]
    pub(crate) fn gather(&self, attribute: Attribute, first: usize) -> [Vectors; 3] {
        #[inline(always)]
        fn listed<I: Copy + Into<u32>>(indices: &[I], first: usize) -> [[u32; 3]; LANES] {
            let faces = four(indices.as_chunks::<3>().0, first);
            by_lane(|lane| by_corner(|k| faces[lane][k].into()))
        }
        let faces = match self.indices {
            Indices::None => {
                let triangles = group(first, self.triangle_count());
                by_lane(|lane| by_corner(|k| (3 * triangles[lane] + k) as u32))
            }
            Indices::U16(indices) => listed(indices, first),
            Indices::U32(indices) => listed(indices, first),
        };
        by_corner(
            #[inline(always)]
            |k| {
                Vectors::new(by_lane(
                    #[inline(always)]
                    |lane| attribute.vector(faces[lane][k] as usize),
                ))
            },
        )
    }

    /// Checks that every index names a vertex.
    pub(crate) fn check_indices(&self) -> Result<(), Error> {
        let vertices = self.positions.len();
        let last = vertices.saturating_sub(1).min(u32::MAX as usize) as u32;
        let beyond = |any: u32, index: u32| any | u32::from(index > last);
        let any = match self.indices {
            Indices::None => return Ok(()),
            Indices::U16(indices) => indices.iter().map(|&index| index.into()).fold(0, beyond),
            Indices::U32(indices) => indices.iter().copied().fold(0, beyond),
        };
        if any == 0 && vertices > 0 {
            return Ok(());
        }
        let corner =
            (0..self.corner_count()).find(|&corner| self.vertex(corner) as usize >= vertices);
        corner.map_or(Ok(()), |corner| {
            Err(Error::IndexOutOfRange {
                triangle: corner / 3,
                index: self.vertex(corner),
                vertices,
            })
        })
    }

    /// Checks what can be checked without reading the buffers.
    pub(crate) fn check_counts(&self) -> Result<(), Error> {
        let (corners, triangles) = (self.corner_count(), self.triangle_count());
        if triangles > MAX_TRIANGLES {
            return Err(Error::TooManyTriangles { triangles });
        }
        if corners % 3 != 0 {
            return Err(Error::PartialTriangle { corners });
        }
        self.normals.map_or(Ok(()), |normals| {
            check_count("normals", self.positions.len(), normals.len())
        })
    }
}

/// Refuses a list of `what` whose length is not the one the mesh needs.
pub(crate) fn check_count(what: &'static str, expected: usize, found: usize) -> Result<(), Error> {
    if expected == found {
        return Ok(());
    }
    Err(Error::CountMismatch {
        what,
        expected,
        found,
    })
}
