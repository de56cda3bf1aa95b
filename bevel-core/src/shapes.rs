//! Tiny meshes for tests, examples and benchmarks.

use crate::Mesh;
use alloc::vec::Vec;
use core::f32::consts::TAU;

/// A mesh that owns its buffers. The shapes here come without normals.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Shape {
    /// Each vertex's position.
    pub positions: Vec<[f32; 3]>,
    /// Each vertex's normal, or empty.
    pub normals: Vec<[f32; 3]>,
    /// Three vertices for each triangle.
    pub indices: Vec<u32>,
}

impl Shape {
    /// A shape from literal positions and triangles.
    pub fn new(positions: &[[f32; 3]], triangles: &[[u32; 3]]) -> Self {
        Self {
            positions: positions.to_vec(),
            normals: Vec::new(),
            indices: triangles.as_flattened().to_vec(),
        }
    }

    /// Borrows the shape as a mesh.
    pub fn mesh(&self) -> Mesh<'_> {
        let mesh = Mesh::new(&self.positions).with_indices(&self.indices[..]);
        if self.normals.is_empty() {
            mesh
        } else {
            mesh.with_normals(&self.normals)
        }
    }

    /// The shape with each position passed through `map`. Normals are left as they are.
    #[must_use]
    pub fn mapped(mut self, mut map: impl FnMut([f32; 3]) -> [f32; 3]) -> Self {
        self.positions.iter_mut().for_each(|p| *p = map(*p));
        self
    }

    /// The shape moved by `offset`.
    #[must_use]
    pub fn moved(self, offset: [f32; 3]) -> Self {
        self.mapped(|p| [0, 1, 2].map(|axis| p[axis] + offset[axis]))
    }

    /// Both shapes in one. Either both have normals or neither has.
    #[must_use]
    pub fn joined(mut self, other: &Self) -> Self {
        let first = self.positions.len() as u32;
        self.positions.extend(&other.positions);
        self.normals.extend(&other.normals);
        self.indices.extend(other.indices.iter().map(|i| first + i));
        self
    }

    /// The shape with a vertex of its own for every corner.
    #[must_use]
    pub fn unshared(&self) -> Self {
        let by_corner = |values: &[[f32; 3]]| {
            let value = |&index: &u32| values.get(index as usize).copied();
            self.indices.iter().filter_map(value).collect()
        };
        Self {
            positions: by_corner(&self.positions),
            normals: by_corner(&self.normals),
            indices: (0..self.indices.len() as u32).collect(),
        }
    }

    fn push_quad(&mut self, [a, b, c, d]: [u32; 4]) {
        self.indices.extend([a, b, c, a, c, d]);
    }
}

/// The cube from -1 to 1.
pub fn cube() -> Shape {
    cuboid([-1.0; 3], [1.0; 3])
}

/// A box of 8 vertices and 12 triangles: two each facing -x, +x, -y, +y, -z and +z.
pub fn cuboid(min: [f32; 3], max: [f32; 3]) -> Shape {
    let mut shape = Shape::default();
    let corner = |bits: usize| [0, 1, 2].map(|axis| [min, max][bits >> axis & 1][axis]);
    shape.positions.extend((0..8).map(corner));
    let quads = [
        [0, 4, 6, 2],
        [1, 3, 7, 5],
        [0, 1, 5, 4],
        [2, 6, 7, 3],
        [0, 2, 3, 1],
        [4, 5, 7, 6],
    ];
    quads.into_iter().for_each(|quad| shape.push_quad(quad));
    shape
}

/// A closed prism from z = -1 to 1. Every point of its counter-clockwise outline must see the origin.
///
/// Each side of the outline makes four triangles: two of the wall, one of the bottom, one of the top.
pub fn prism(outline: &[[f32; 2]]) -> Shape {
    let mut shape = Shape::new(&[[0.0, 0.0, -1.0], [0.0, 0.0, 1.0]], &[]);
    let sides = outline.len() as u32;
    for (side, &[x, y]) in (0..).zip(outline) {
        shape.positions.extend([[x, y, -1.0], [x, y, 1.0]]);
        let (here, next) = (2 + 2 * side, 2 + 2 * ((side + 1) % sides));
        shape.push_quad([here, next, next + 1, here + 1]);
        shape.indices.extend([0, next, here, 1, here + 1, next + 1]);
    }
    shape
}

/// A closed cylinder of radius 1 around z, as a [`prism`].
pub fn cylinder(segments: u32) -> Shape {
    prism(&circle(segments).collect::<Vec<_>>())
}

/// An L-shaped [`prism`], with one concave edge at x = y = 0.5.
pub fn step() -> Shape {
    prism(&[
        [-1.0, -1.0],
        [2.0, -1.0],
        [2.0, 0.5],
        [0.5, 0.5],
        [0.5, 2.0],
        [-1.0, 2.0],
    ])
}

/// A torus around z with radii 1 and 0.4, of `2 * rings * segments` triangles.
pub fn torus(rings: u32, segments: u32) -> Shape {
    let mut shape = Shape::default();
    let vertex = |ring: u32, segment: u32| ring % rings * segments + segment % segments;
    for (r, [x, y]) in (0..).zip(circle(rings)) {
        for (s, [outward, up]) in (0..).zip(circle(segments)) {
            let reach = 1.0 + 0.4 * outward;
            shape.positions.push([x * reach, y * reach, 0.4 * up]);
            shape.push_quad([
                vertex(r, s),
                vertex(r + 1, s),
                vertex(r + 1, s + 1),
                vertex(r, s + 1),
            ]);
        }
    }
    shape
}

/// The square from -1 to 1 in x and y, facing +z.
pub fn square() -> Shape {
    let corners = [
        [-1.0, -1.0, 0.0],
        [1.0, -1.0, 0.0],
        [1.0, 1.0, 0.0],
        [-1.0, 1.0, 0.0],
    ];
    Shape::new(&corners, &[[0, 1, 2], [0, 2, 3]])
}

/// A [`square`] and its back-to-back twin.
pub fn card() -> Shape {
    let mut shape = square();
    shape.push_quad([0, 3, 2, 1]);
    shape
}

fn circle(segments: u32) -> impl Iterator<Item = [f32; 2]> {
    (0..segments).map(move |segment| {
        let (sin, cos) = libm::sincosf(TAU * segment as f32 / segments as f32);
        [cos, sin]
    })
}
