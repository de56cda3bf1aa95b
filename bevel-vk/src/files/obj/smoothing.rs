//! The normals that smoothing groups stand for.

use std::collections::HashMap;

use glam::Vec3;

use super::{ABSENT, Contents, Corner};

/// Gives corners without a normal the one their group implies: faces of one group that share a
/// vertex are smooth there, and faces in no group are flat.
///
/// An object with no group at all says nothing about smoothness, and is left to the crease angle.
pub(super) fn add_normals(contents: &mut Contents) {
    let runs = std::mem::take(&mut contents.runs);
    let objects = runs.chunk_by(|a, b| a.object == b.object);
    for runs in objects.filter(|runs| runs.iter().any(|run| run.smoothing != 0)) {
        let mut shared = HashMap::new();
        for run in runs {
            for face in run.faces.clone() {
                add_face(contents, face, run.smoothing, &mut shared);
            }
        }
    }
    contents.runs = runs;
}

fn add_face(
    contents: &mut Contents,
    face: usize,
    group: u32,
    shared: &mut HashMap<(u32, u32), u32>,
) {
    let range = contents.face(face);
    let Contents {
        corners,
        positions,
        normals,
        ..
    } = contents;
    let corners = &mut corners[range];
    if corners.iter().all(|corner| corner.normal != ABSENT) {
        return;
    }
    let count = corners.len();
    let point = |corners: &[Corner], at: usize| {
        Vec3::from(positions[corners[at % count].position as usize])
    };
    let spoke = |at: usize| point(corners, at) - point(corners, 0);
    let normal = (2..count)
        .map(|at| spoke(at - 1).cross(spoke(at)))
        .sum::<Vec3>()
        .normalize_or_zero();

    let mut new_normal = |normals: &mut Vec<[f32; 3]>, corner: Corner| {
        let mut add = || {
            normals.push([0.0; 3]);
            normals.len() as u32 - 1
        };
        if group == 0 {
            add()
        } else {
            *shared.entry((corner.position, group)).or_insert_with(add)
        }
    };
    for at in 0..count {
        if corners[at].normal == ABSENT {
            let side = |to: usize| (point(corners, to) - point(corners, at)).normalize_or_zero();
            let (outgoing, incoming) = (side(at + 1), side(at + count - 1));
            let angle = outgoing
                .cross(incoming)
                .dot(normal)
                .atan2(outgoing.dot(incoming));
            // Weighing by the inner angle makes the result independent of how the surface is cut.
            // A triangle has no reflex corner, whatever rounding says of a sliver.
            let angle = if count == 3 {
                angle.abs()
            } else {
                angle.rem_euclid(std::f32::consts::TAU)
            };
            corners[at].normal = new_normal(normals, corners[at]);
            let sum = &mut normals[corners[at].normal as usize];
            *sum = (Vec3::from(*sum) + normal * angle).into();
        }
    }
}
