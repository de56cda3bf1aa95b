//! What a field remembers of its mesh, to notice when the mesh has changed.

use crate::Analysis;
use glam::Vec3A;

/// A hash of the triangles' positions, whatever the order of the triangles and their corners.
pub(super) fn shape_hash(analysis: &Analysis) -> u32 {
    let points = analysis.points();
    let hash_point = |point: u32| {
        // Adding zero turns -0 into 0.
        let [x, y, z] = points[point as usize].map(|value| u64::from((value + 0.0).to_bits()));
        scramble((x | y << 32) ^ z.wrapping_mul(0x2545_f491_4f6c_dd1d))
    };
    let sum = analysis.faces.iter().fold(0, |sum: u64, face| {
        let corners = face.map(hash_point).into_iter().fold(0, u64::wrapping_add);
        sum.wrapping_add(scramble(corners))
    });
    (sum >> 32) as u32
}

#[inline]
fn scramble(bits: u64) -> u64 {
    let product = (bits ^ bits >> 31).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    product ^ product >> 29
}

/// How far shading normals lean from their faces' on average. Unlike a hash it survives rounding.
pub(super) fn smoothness(analysis: &Analysis) -> f32 {
    let corners = analysis.normals.as_chunks::<3>().0;
    let leans = analysis
        .face_normals
        .iter()
        .zip(corners)
        .map(|(&face, normals)| {
            let sum: Vec3A = normals.map(Vec3A::from).into_iter().sum();
            f64::from(3.0 - sum.dot(face.into()))
        });
    (leans.sum::<f64>() / analysis.normals.len().max(1) as f64) as f32
}
