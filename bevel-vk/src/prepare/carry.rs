//! Carries vertex attributes from a mesh to its chamfer.

use std::hash::{BuildHasher, Hasher};
use std::ops::Range;

use bevel_core::chamfer::{Chamfer, Source};
use glam::{Quat, Vec3, Vec4};

/// A number for each corner that tells apart primitives, and vertices that differ in any column.
///
/// A column is an attribute's bytes for all `vertex_count` vertices, or none.
pub(crate) fn seams(
    corners: &[u32],
    primitives: &[Range<u32>],
    columns: &[&[u8]],
    vertex_count: usize,
) -> Vec<u32> {
    let state = foldhash::quality::FixedState::default();
    let key = |vertex: usize| {
        let mut hasher = state.build_hasher();
        for bytes in columns {
            let size = bytes.len() / vertex_count;
            hasher.write(&bytes[vertex * size..][..size]);
        }
        hasher.finish() as u32
    };
    // Only corners at one point are compared, so a hash is as good as the values.
    let keys = Vec::from_fn(vertex_count, key);
    let keys = &keys;
    let numbered = primitives.iter().zip(0..).flat_map(|(range, number)| {
        range
            .clone()
            .map(move |corner| keys[corners[corner as usize] as usize].wrapping_add(number))
    });
    numbered.collect()
}

/// Works out a chamfer's attributes. Each is `width` floats a vertex, and an absent one stays empty.
pub(crate) struct Carrier<'a> {
    /// The input's vertex at each corner.
    pub corners: &'a [u32],
    pub chamfer: &'a Chamfer,
}

impl Carrier<'_> {
    /// The chamfer's indices, grouped by the input's primitives, and each group's range.
    pub fn grouped(&self, primitives: &[Range<u32>]) -> (Vec<u32>, Vec<Range<u32>>) {
        let mut groups = vec![Vec::new(); primitives.len()];
        let (triangles, _) = self.chamfer.indices.as_chunks::<3>();
        for (corners, source) in triangles.iter().zip(&self.chamfer.source_triangles) {
            groups[primitives.partition_point(|range| range.end <= 3 * source)]
                .extend_from_slice(corners);
        }
        let ranges = groups.iter().scan(0, |end, group| {
            let start = std::mem::replace(end, *end + group.len() as u32);
            Some(start..*end)
        });
        (groups.concat(), ranges.collect())
    }

    /// For each vertex, an input vertex of the triangle it is painted from: the one that carries
    /// that triangle's own attributes.
    pub fn leaders(&self) -> Vec<u32> {
        self.chamfer
            .sources
            .iter()
            .map(|source| self.vertices(source.paint)[0] as u32)
            .collect()
    }

    /// Texture coordinates, colours and the like.
    pub fn paint(&self, values: &[f32], width: usize) -> Vec<f32> {
        self.blend(
            values,
            width,
            self.chamfer.sources.iter().map(|source| source.paint),
        )
    }

    /// A morph target's offsets.
    pub fn shape(&self, values: &[f32], width: usize) -> Vec<f32> {
        self.blend(
            values,
            width,
            self.chamfer.sources.iter().map(|source| source.shape),
        )
    }

    /// Unit tangents, turned from the `normals` they had to the new ones.
    pub fn tangents(&self, tangents: &[f32], normals: &[f32]) -> Vec<f32> {
        if tangents.is_empty() {
            return Vec::new();
        }
        let (tangents, before) = (self.paint(tangents, 4), self.paint(normals, 3));
        let (tangents, before) = (tangents.as_chunks::<4>().0, before.as_chunks::<3>().0);
        let vertices = tangents.iter().zip(before).zip(&self.chamfer.normals);
        let turn = |((&tangent, &before), &after)| {
            turned_tangent(Vec4::from(tangent), Vec3::from(before), Vec3::from(after))
        };
        vertices.flat_map(turn).collect()
    }

    /// The `width` strongest joints at each vertex, and their weights, which sum to one.
    pub fn skin(&self, joints: &[f32], weights: &[f32], width: usize) -> (Vec<f32>, Vec<f32>) {
        let mut carried = (Vec::new(), Vec::new());
        let mut shares: Vec<(f32, f32)> = Vec::new();
        for source in self.chamfer.sources.iter().filter(|_| !joints.is_empty()) {
            shares.clear();
            for (vertex, share) in self
                .vertices(source.shape)
                .into_iter()
                .zip(source.shape.weights)
            {
                for at in (vertex * width..)
                    .take(width)
                    .filter(|&at| share * weights[at] > 0.0)
                {
                    match shares.iter_mut().find(|(joint, _)| *joint == joints[at]) {
                        Some((_, weight)) => *weight += share * weights[at],
                        None => shares.push((joints[at], share * weights[at])),
                    }
                }
            }
            shares.sort_by(|a, b| b.1.total_cmp(&a.1));
            if shares.is_empty() {
                shares.push((0.0, 1.0));
            }
            shares.resize(width, (0.0, 0.0));
            let total: f32 = shares.iter().map(|(_, weight)| weight).sum();
            carried.extend(
                shares
                    .iter()
                    .map(|&(joint, weight)| (joint, weight / total)),
            );
        }
        carried
    }

    fn vertices(&self, source: Source) -> [usize; 3] {
        [0, 1, 2].map(|k| self.corners[3 * source.triangle as usize + k] as usize)
    }

    fn blend(
        &self,
        values: &[f32],
        width: usize,
        sources: impl Iterator<Item = Source>,
    ) -> Vec<f32> {
        let mut blended = Vec::new();
        for source in sources.take_while(|_| !values.is_empty()) {
            let rows = self
                .vertices(source)
                .map(|vertex| &values[vertex * width..][..width]);
            blended.extend((0..width).map(|k| {
                let corners = Vec3::from(rows.map(|row| row[k]));
                // Rounding must not change a value that all three share, such as an id.
                corners
                    .dot(source.weights.into())
                    .max(corners.min_element())
                    .min(corners.max_element())
            }));
        }
        blended
    }
}

/// A tangent, with its handedness, after its normal has turned.
pub(crate) fn turned_tangent(tangent: Vec4, before: Vec3, after: Vec3) -> [f32; 4] {
    let turned = Quat::from_rotation_arc(before.normalize_or(after), after) * tangent.truncate();
    let unit = turned
        .reject_from_normalized(after)
        .normalize_or(after.any_orthonormal_vector());
    unit.extend(tangent.w.signum()).into()
}
