//! One mesh: the unit within which edges are rounded.

use std::ops::Range;

use bevel_core::Mesh;
use glam::Vec3;

use super::Bounds;

/// A glTF mesh with all its primitives, an OBJ object, or a whole STL or PLY file.
///
/// Every vertex array but `positions` is optional: it is either empty or has one item for each
/// position. All numbers are finite, and every vertex is used by a triangle.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Object {
    /// May be empty.
    pub name: String,
    /// Three for each triangle, counter-clockwise from the front.
    pub indices: Vec<u32>,
    /// Ranges that cover `indices` in order.
    pub primitives: Vec<Primitive>,
    /// Object space, at rest.
    pub positions: Vec<[f32; 3]>,
    /// Unit shading normals. Without them, a crease angle decides.
    pub normals: Vec<[f32; 3]>,
    /// Unit tangents, with the bitangent's sign last. Only kept where every normal-mapped primitive has them.
    pub tangents: Vec<[f32; 4]>,
    /// Two sets of texture coordinates, with the origin at a picture's top left.
    pub uvs: [Vec<[f32; 2]>; 2],
    /// Linear RGBA.
    pub colors: Vec<[f32; 4]>,
    /// Indices into a skin's joints.
    pub joints: Vec<[u16; 4]>,
    /// The joints' shares, which sum to one.
    pub weights: Vec<[f32; 4]>,
    /// Painted scale of the radius, 0 to 1 (`_BEVEL_WIDTH` in glTF).
    pub widths: Vec<f32>,
    /// Strength of coloured edges, 0 to 1 (`_BEVEL_STRENGTH`).
    pub edge_strengths: Vec<f32>,
    /// Strength of each side of a triangle, times `edge_strengths` (`_BEVEL_SIDE_STRENGTH`). A triangle
    /// takes its first corner's; number `k` is for the side from corner `k` to the next.
    pub side_strengths: Vec<[f32; 3]>,
    /// Atlas tile, counted along rows from the top left (`_BEVEL_TILE`). A triangle takes its first corner's.
    pub tiles: Vec<u32>,
    /// Marks on dominant faces (`_BEVEL_DOMINANT`). A triangle is dominant where all three corners are.
    pub dominant: Vec<bool>,
    /// Shapes to blend towards.
    pub morph_targets: Vec<MorphTarget>,
}

/// Triangles that share a material.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Primitive {
    /// A range of [`Object::indices`].
    pub indices: Range<u32>,
    /// Index into the model's materials.
    pub material: usize,
}

/// Offsets added to an object's vertices, times a weight. Each array is empty or complete.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct MorphTarget {
    /// Added to positions.
    pub positions: Vec<[f32; 3]>,
    /// Added to normals.
    pub normals: Vec<[f32; 3]>,
    /// Added to tangents.
    pub tangents: Vec<[f32; 3]>,
}

impl Object {
    /// Indexed triangles of one material, with no other attribute.
    pub fn new(positions: Vec<[f32; 3]>, indices: Vec<u32>, material: usize) -> Self {
        let primitives = vec![Primitive {
            indices: 0..indices.len() as u32,
            material,
        }];
        Self {
            positions,
            indices,
            primitives,
            ..Self::default()
        }
    }

    /// The object as bevel-core takes it.
    pub fn mesh(&self) -> Mesh<'_> {
        let mesh = Mesh::new(&self.positions).with_indices(&self.indices[..]);
        match self.normals.is_empty() {
            true => mesh,
            false => mesh.with_normals(&self.normals),
        }
    }

    /// Triangles, degenerate ones included.
    pub fn triangle_count(&self) -> usize {
        self.indices.len() / 3
    }

    /// The object-space box around the rest positions.
    pub fn bounds(&self) -> Bounds {
        self.positions.iter().copied().map(Vec3::from).collect()
    }

    /// Whether each triangle is marked dominant; empty without marks.
    pub fn dominant_triangles(&self) -> Vec<bool> {
        if self.dominant.is_empty() {
            return Vec::new();
        }
        let marked = |corners: &[u32; 3]| corners.iter().all(|&at| self.dominant[at as usize]);
        self.indices.as_chunks().0.iter().map(marked).collect()
    }

    /// A copy whose vertex `i` is this object's vertex `sources[i]`, drawn by new `indices`.
    ///
    /// The primitives' ranges are kept, so change them if the triangles are not the same.
    pub fn remapped(&self, sources: &[u32], indices: Vec<u32>) -> Self {
        let remap_target = |target: &MorphTarget| MorphTarget {
            positions: gather(&target.positions, sources),
            normals: gather(&target.normals, sources),
            tangents: gather(&target.tangents, sources),
        };
        Self {
            name: self.name.clone(),
            indices,
            primitives: self.primitives.clone(),
            positions: gather(&self.positions, sources),
            normals: gather(&self.normals, sources),
            tangents: gather(&self.tangents, sources),
            uvs: self.uvs.each_ref().map(|set| gather(set, sources)),
            colors: gather(&self.colors, sources),
            joints: gather(&self.joints, sources),
            weights: gather(&self.weights, sources),
            widths: gather(&self.widths, sources),
            edge_strengths: gather(&self.edge_strengths, sources),
            side_strengths: gather(&self.side_strengths, sources),
            tiles: gather(&self.tiles, sources),
            dominant: gather(&self.dominant, sources),
            morph_targets: self.morph_targets.iter().map(remap_target).collect(),
        }
    }
}

/// An absent attribute stays absent.
fn gather<T: Copy>(values: &[T], sources: &[u32]) -> Vec<T> {
    if values.is_empty() {
        return Vec::new();
    }
    sources
        .iter()
        .map(|&source| values[source as usize])
        .collect()
}
