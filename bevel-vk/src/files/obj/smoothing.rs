//! The normals that smoothing groups stand for.

use std::collections::HashMap;
use std::f32::consts::TAU;

use glam::Vec3;

use super::{ABSENT, Contents, Corner};

/// An object and one of its smoothing groups.
type Group = (usize, u32);

/// Gives corners without a normal the one their group implies: faces of one group that share a
/// vertex are smooth there, and faces in no group are flat.
///
/// An object with no group at all says nothing about smoothness, and is left to the crease angle.
pub(super) fn add_normals(contents: &mut Contents) {
    let Contents {
        runs,
        face_starts,
        corners,
        positions,
        normals,
        ..
    } = contents;
    let mut sums = Sums {
        positions,
        normals,
        first: Vec::new(),
        others: HashMap::new(),
    };
    let objects = runs.chunk_by(|a, b| a.object == b.object);
    for run in objects
        .filter(|runs| runs.iter().any(|run| run.smoothing != 0))
        .flatten()
    {
        for &[start, end] in face_starts[run.faces.start..=run.faces.end].array_windows() {
            let corners = &mut corners[start as usize..end as usize];
            if corners.iter().any(|corner| corner.normal == ABSENT) {
                sums.add_face(corners, (run.object, run.smoothing));
            }
        }
    }
}

/// One normal for each group at each position, summed over its faces.
struct Sums<'a> {
    positions: &'a [[f32; 3]],
    normals: &'a mut Vec<[f32; 3]>,
    /// For each position, the first group there and its normal. Most have no other, which saves hashing.
    first: Vec<Option<(Group, u32)>>,
    others: HashMap<(u32, Group), u32>,
}

impl Sums<'_> {
    fn add_face(&mut self, corners: &mut [Corner], group: Group) {
        let (count, positions) = (corners.len(), self.positions);
        let point = |corner: Corner| Vec3::from(positions[corner.position as usize]);
        let spoke = |at: usize| point(corners[at]) - point(corners[0]);
        let normal = (2..count)
            .map(|at| spoke(at - 1).cross(spoke(at)))
            .sum::<Vec3>()
            .normalize_or_zero();

        let mut back = spoke(count - 1).normalize_or_zero();
        for at in 0..count {
            let next = corners[if at + 1 < count { at + 1 } else { 0 }];
            let ahead = (point(next) - point(corners[at])).normalize_or_zero();
            if corners[at].normal == ABSENT {
                // Weighing by the inner angle makes the result independent of how the surface is cut.
                let angle = ahead.dot(back).clamp(-1.0, 1.0).acos();
                let reflex = count > 3 && ahead.cross(back).dot(normal) < 0.0;
                corners[at].normal = self.normal_of(corners[at].position, group);
                let sum = &mut self.normals[corners[at].normal as usize];
                *sum =
                    (Vec3::from(*sum) + normal * if reflex { TAU - angle } else { angle }).into();
            }
            back = -ahead;
        }
    }

    fn normal_of(&mut self, position: u32, group: Group) -> u32 {
        let mut add = || {
            self.normals.push([0.0; 3]);
            self.normals.len() as u32 - 1
        };
        if group.1 == 0 {
            return add();
        }
        self.first.resize(self.positions.len(), None);
        match *self.first[position as usize].get_or_insert_with(|| (group, add())) {
            (first, normal) if first == group => normal,
            _ => *self.others.entry((position, group)).or_insert_with(add),
        }
    }
}
