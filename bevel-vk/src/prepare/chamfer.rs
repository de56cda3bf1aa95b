//! Objects with chamfers cut into them, or with dominant-face normals for those they have.

use bevel_core::chamfer::{Chamfer, ChamferBuilder, Dominance, dominant_normals};
use bevel_core::{Analysis, AnalysisOptions, Error, Mesh};
use bytemuck::{Pod, cast_slice};
use glam::{Mat3, Vec3};

use super::carry::{self, Carrier};
use super::vertices::reshare;
use crate::model::{MorphTarget, Object, Primitive};

/// Cuts a chamfer that is `radius` wide once `to_world` has stretched it. The result is in object space.
pub(crate) fn cut(
    analysis: &Analysis,
    radius: f32,
    to_world: Mat3,
    seams: Option<&[u32]>,
) -> Result<Chamfer, Error> {
    let determinant = to_world.as_dmat3().determinant();
    // Without its size and any mirroring, so that it neither turns faces over nor leaves the range of floats.
    let stretch = (to_world.as_dmat3() / determinant.cbrt()).as_mat3();
    let radius = radius / determinant.cbrt().abs() as f32;
    let (mut builder, mut chamfer) = (ChamferBuilder::default(), Chamfer::default());
    if (stretch.transpose() * stretch).abs_diff_eq(Mat3::IDENTITY, 0.01) {
        builder.build(analysis, radius, seams, &mut chamfer)?;
        return Ok(chamfer);
    }
    let corners = analysis.corner_points().iter();
    let mut positions: Vec<_> = corners
        .map(|&point| analysis.points()[point as usize])
        .collect();
    let mut normals = analysis.corner_normals().to_vec();
    transform(stretch, &mut positions, &mut normals);
    let stretched = Analysis::new(
        &Mesh::new(&positions).with_normals(&normals),
        &AnalysisOptions::default(),
    )?;
    builder.build(&stretched, radius, seams, &mut chamfer)?;
    transform(
        stretch.inverse(),
        &mut chamfer.positions,
        &mut chamfer.normals,
    );
    Ok(chamfer)
}

fn transform(matrix: Mat3, positions: &mut [[f32; 3]], normals: &mut [[f32; 3]]) {
    let normal_matrix = matrix.inverse().transpose();
    for (position, normal) in positions.iter_mut().zip(normals) {
        *position = (matrix * Vec3::from(*position)).into();
        *normal = (normal_matrix * Vec3::from(*normal))
            .normalize_or(Vec3::Z)
            .into();
    }
}

/// The chamfer of an object that has normals, and its triangles in the order they were analysed in.
pub(super) fn chamfered(
    object: &Object,
    analysis: &Analysis,
    radius: f32,
    to_world: Mat3,
) -> Result<Object, Error> {
    let ranges: Vec<_> = object
        .primitives
        .iter()
        .map(|primitive| primitive.indices.clone())
        .collect();
    let chamfer = cut(analysis, radius, to_world, Some(&seams(object, &ranges)))?;
    if chamfer.indices.is_empty() {
        return Ok(object.clone());
    }
    let carrier = Carrier {
        corners: &object.indices,
        chamfer: &chamfer,
    };
    let (indices, ranges) = carrier.grouped(&ranges);
    let primitives = ranges
        .into_iter()
        .zip(&object.primitives)
        .filter(|(range, _)| !range.is_empty());
    let primitives = primitives.map(|(indices, before)| Primitive {
        indices,
        material: before.material,
    });

    let joints: Vec<f32> = object
        .joints
        .as_flattened()
        .iter()
        .copied()
        .map(f32::from)
        .collect();
    let (joints, weights) = carrier.skin(&joints, cast_slice(&object.weights), 4);
    let offsets = |offsets: &[[f32; 3]]| rows(carrier.shape(cast_slice(offsets), 3));
    let morph = |target: &MorphTarget| MorphTarget {
        positions: offsets(&target.positions),
        normals: offsets(&target.normals),
        tangents: offsets(&target.tangents),
    };
    Ok(Object {
        primitives: primitives.collect(),
        tangents: rows(carrier.tangents(cast_slice(&object.tangents), cast_slice(&object.normals))),
        uvs: object
            .uvs
            .each_ref()
            .map(|uvs| rows(carrier.paint(cast_slice(uvs), 2))),
        colors: rows(carrier.paint(cast_slice(&object.colors), 4)),
        joints: joints
            .as_chunks()
            .0
            .iter()
            .map(|joints| joints.map(|joint| joint as u16))
            .collect(),
        weights: rows(weights),
        morph_targets: object.morph_targets.iter().map(morph).collect(),
        positions: chamfer.positions.clone(),
        normals: chamfer.normals.clone(),
        ..object.remapped(&carrier.leaders(), indices)
    })
}

fn rows<T: Pod>(values: Vec<f32>) -> Vec<T> {
    cast_slice(&values).to_vec()
}

fn seams(object: &Object, ranges: &[std::ops::Range<u32>]) -> Vec<u32> {
    let mut columns: Vec<&[u8]> = vec![
        cast_slice(&object.tangents),
        cast_slice(&object.uvs[0]),
        cast_slice(&object.uvs[1]),
        cast_slice(&object.colors),
        cast_slice(&object.joints),
        cast_slice(&object.weights),
        cast_slice(&object.tiles),
    ];
    columns.extend(
        object
            .morph_targets
            .iter()
            .map(|target| cast_slice(&target.positions)),
    );
    carry::seams(&object.indices, ranges, &columns, object.positions.len())
}

/// The object with dominant-face normals: from its marks, or found automatically without any.
pub(crate) fn with_dominant_normals(object: &Object, analysis: &Analysis) -> Result<Object, Error> {
    let marks = object.dominant_triangles();
    let dominance = if marks.is_empty() {
        Dominance::Automatic
    } else {
        Dominance::Marked(&marks)
    };
    let mut corner_normals = Vec::new();
    dominant_normals(analysis, dominance, &mut corner_normals)?;
    let (mut shaded, normals) = reshare(object, analysis.corner_points(), |corner| {
        corner_normals[corner]
    });
    for ((tangent, &before), &after) in shaded
        .tangents
        .iter_mut()
        .zip(&shaded.normals)
        .zip(&normals)
    {
        *tangent = carry::turned_tangent((*tangent).into(), before.into(), after.into());
    }
    shaded.normals = normals;
    Ok(shaded)
}
