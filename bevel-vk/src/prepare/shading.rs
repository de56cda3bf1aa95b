//! Normals and tangents for objects whose file gave none.

use bevel_core::Analysis;
use bevy_mikktspace::{Geometry, TangentSpace};
use glam::Vec3;

use super::vertices::reshare;
use crate::model::{Material, Object};

/// The object with the analysis's normals, and vertices shared wherever they can be.
pub(super) fn with_normals(object: &Object, analysis: &Analysis) -> Object {
    if !object.normals.is_empty() {
        return reshare(object, analysis.corner_points(), |_| ()).0;
    }
    let corner_normals = analysis.corner_normals();
    let (mut shaded, normals) = reshare(object, analysis.corner_points(), |corner| {
        corner_normals[corner]
    });
    shaded.normals = normals;
    turn_normals_with_morphs(&mut shaded);
    shaded
}

/// Gives each morph target the turn that it makes the faces around a vertex take.
fn turn_normals_with_morphs(object: &mut Object) {
    if object.morph_targets.is_empty() {
        return;
    }
    let (indices, positions) = (&object.indices, &object.positions);
    let facing = |offsets: &[[f32; 3]]| {
        let offset = |vertex: usize| offsets.get(vertex).copied().unwrap_or_default();
        let moved = |vertex: u32| {
            Vec3::from(positions[vertex as usize]) + Vec3::from(offset(vertex as usize))
        };
        let mut sums = vec![Vec3::ZERO; positions.len()];
        for triangle in indices.as_chunks::<3>().0 {
            let [a, b, c] = triangle.map(moved);
            for &vertex in triangle {
                sums[vertex as usize] += (b - a).cross(c - a);
            }
        }
        sums.into_iter().map(Vec3::normalize_or_zero)
    };
    let rest: Vec<_> = facing(&[]).collect();
    for target in &mut object.morph_targets {
        let turns = facing(&target.positions).zip(&rest);
        target.normals = turns.map(|(moved, &rest)| (moved - rest).into()).collect();
    }
}

/// The object with MikkTSpace tangents, if it has normals, and a normal map but no tangents.
pub(super) fn with_tangents(object: Object, materials: &[Material]) -> Object {
    if !object.tangents.is_empty() || object.normals.is_empty() {
        return object;
    }
    let mut corner_tangents = Vec::new();
    for primitive in &object.primitives {
        let normal_map = materials[primitive.material].normal_texture;
        let uvs = normal_map.map(|texture| &object.uvs[texture.uv_set]);
        let Some(uvs) = uvs.filter(|uvs| !uvs.is_empty()) else {
            continue;
        };
        corner_tangents.resize(object.indices.len(), [1.0, 0.0, 0.0, 1.0]);
        let corners = primitive.indices.start as usize..primitive.indices.end as usize;
        let mut faces = Faces {
            object: &object,
            uvs,
            indices: &object.indices[corners.clone()],
            tangents: &mut corner_tangents[corners],
        };
        // It fails only without faces, which need no tangents.
        bevy_mikktspace::generate_tangents(&mut faces).ok();
    }
    if corner_tangents.is_empty() {
        return object;
    }
    let (mut mapped, tangents) =
        reshare(&object, &object.indices, |corner| corner_tangents[corner]);
    mapped.tangents = tangents;
    mapped
}

/// One primitive, as MikkTSpace reads it.
struct Faces<'a> {
    object: &'a Object,
    uvs: &'a [[f32; 2]],
    indices: &'a [u32],
    tangents: &'a mut [[f32; 4]],
}

impl Faces<'_> {
    fn vertex(&self, face: usize, corner: usize) -> usize {
        self.indices[3 * face + corner] as usize
    }
}

impl Geometry for Faces<'_> {
    fn num_faces(&self) -> usize {
        self.indices.len() / 3
    }

    fn num_vertices_of_face(&self, _face: usize) -> usize {
        3
    }

    fn position(&self, face: usize, corner: usize) -> [f32; 3] {
        self.object.positions[self.vertex(face, corner)]
    }

    fn normal(&self, face: usize, corner: usize) -> [f32; 3] {
        self.object.normals[self.vertex(face, corner)]
    }

    fn tex_coord(&self, face: usize, corner: usize) -> [f32; 2] {
        // A normal map's green points up the picture, while glTF's v runs down it.
        let [u, v] = self.uvs[self.vertex(face, corner)];
        [u, -v]
    }

    fn set_tangent(&mut self, space: Option<TangentSpace>, face: usize, corner: usize) {
        if let Some(space) = space {
            self.tangents[3 * face + corner] = space.tangent_encoded();
        }
    }
}
