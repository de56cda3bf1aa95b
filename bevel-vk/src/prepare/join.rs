//! Bakes every instance into one object, so that joints between objects are rounded too.

use bevel_core::AnalysisOptions;
use glam::{Mat3, Mat4, Vec3, Vec4};

use super::{Error, analyse, shading};
use crate::model::{Instance, Model, Object, Playback, Pose, Primitive};

/// The model frozen at one moment, as a single object.
pub(super) fn join(
    mut model: Model,
    playback: Option<Playback>,
    options: &AnalysisOptions,
) -> Result<Model, Error> {
    let triangles = model.triangle_count();
    if triangles > bevel_core::MAX_TRIANGLES {
        return Err(Error::TooLargeToJoin { triangles });
    }
    // With no normals anywhere, the crease angle decides across the objects' borders as well.
    if model
        .objects
        .iter()
        .any(|object| !object.normals.is_empty())
    {
        for object in &mut model.objects {
            *object = shading::with_normals(object, &analyse(object, options)?);
        }
    }
    let pose = Pose::new(&model, playback);
    // Kept in the instance, so that a model far from the origin keeps its precision.
    let center = pose.bounds(&model).center();
    let mut joined = Object::default();
    for instance in 0..model.instances.len() {
        append(&mut joined, &posed(&model, &pose, instance, center));
    }
    Ok(Model {
        objects: vec![joined],
        instances: vec![Instance::new(0, Mat4::from_translation(center))],
        materials: model.materials,
        images: model.images,
        warnings: model.warnings,
        ..Model::default()
    })
}

/// One instance's object, morphed, skinned and placed about `center`.
fn posed(model: &Model, pose: &Pose, instance: usize, center: Vec3) -> Object {
    let mut object = model.objects[model.instances[instance].object].clone();
    let targets = std::mem::take(&mut object.morph_targets);
    for (target, &weight) in targets.iter().zip(pose.morph_weights(model, instance)) {
        let moved = object.positions.iter_mut().zip(&target.positions);
        for (value, &offset) in moved.chain(object.normals.iter_mut().zip(&target.normals)) {
            *value = (Vec3::from(*value) + Vec3::from(offset) * weight).into();
        }
    }
    for (vertex, position) in object.positions.iter_mut().enumerate() {
        let matrix = Mat4::from_translation(-center) * pose.vertex_matrix(model, instance, vertex);
        let linear = Mat3::from_mat4(matrix);
        *position = matrix.transform_point3((*position).into()).into();
        if let Some(normal) = object.normals.get_mut(vertex) {
            let turned = linear.inverse().transpose() * Vec3::from(*normal);
            *normal = turned.normalize_or((*normal).into()).into();
        }
        if let Some(tangent) = object.tangents.get_mut(vertex) {
            let turned = (linear * Vec4::from(*tangent).truncate()).normalize_or(Vec3::X);
            *tangent = turned
                .extend(tangent[3] * linear.determinant().signum())
                .into();
        }
    }
    if pose.is_mirrored(model, instance) {
        // The first corner stays first, since it carries the triangle's own attributes.
        for corners in object.indices.as_chunks_mut::<3>().0 {
            corners.swap(1, 2);
        }
        object
            .side_strengths
            .iter_mut()
            .for_each(|sides| sides.reverse());
    }
    // Tangents are all or nothing once joined.
    let object = Object {
        joints: Vec::new(),
        weights: Vec::new(),
        ..object
    };
    shading::with_tangents(object, &model.materials)
}

fn append(joined: &mut Object, part: &Object) {
    let (first_vertex, first_index) = (joined.positions.len(), joined.indices.len() as u32);
    let counts = [first_vertex, first_vertex + part.positions.len()];
    joined.positions.extend(&part.positions);
    joined.normals.extend(&part.normals);
    extend(
        &mut joined.tangents,
        &part.tangents,
        counts,
        [1.0, 0.0, 0.0, 1.0],
    );
    extend(&mut joined.uvs[0], &part.uvs[0], counts, [0.0; 2]);
    extend(&mut joined.uvs[1], &part.uvs[1], counts, [0.0; 2]);
    extend(&mut joined.colors, &part.colors, counts, [1.0; 4]);
    extend(&mut joined.widths, &part.widths, counts, 1.0);
    extend(
        &mut joined.edge_strengths,
        &part.edge_strengths,
        counts,
        1.0,
    );
    extend(
        &mut joined.side_strengths,
        &part.side_strengths,
        counts,
        [1.0; 3],
    );
    extend(&mut joined.tiles, &part.tiles, counts, 0);
    extend(&mut joined.dominant, &part.dominant, counts, false);
    joined
        .indices
        .extend(part.indices.iter().map(|index| index + first_vertex as u32));
    joined
        .primitives
        .extend(part.primitives.iter().map(|primitive| Primitive {
            indices: primitive.indices.start + first_index..primitive.indices.end + first_index,
            material: primitive.material,
        }));
}

/// Appends an optional attribute, filling in wherever only one side has it.
fn extend<T: Copy>(joined: &mut Vec<T>, part: &[T], [before, after]: [usize; 2], absent: T) {
    if !(joined.is_empty() && part.is_empty()) {
        joined.resize(before, absent);
        joined.extend(part);
        joined.resize(after, absent);
    }
}
