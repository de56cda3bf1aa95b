//! The packing as first published: face normals, every side rounded, barycentric edge values.

use super::{CANCELLED, Corners, Packer};
use crate::Analysis;
use crate::lanes::{LANES, Lanes, Vectors};
use crate::math::refill;
use alloc::vec::Vec;
use glam::Vec3;

/// Sums the normals of the triangles at each point, with no weights.
pub(super) fn point_normals(analysis: &Analysis, sums: &mut Vec<Vec3>) {
    refill(sums, analysis.points.len(), Vec3::ZERO);
    for (triangle, face) in analysis
        .faces
        .iter()
        .enumerate()
        .filter(|&(t, _)| !analysis.skipped(t))
    {
        for &point in face {
            sums[point as usize] += analysis.face_normals[triangle] * analysis.outward(triangle);
        }
    }
}

impl Packer<'_> {
    pub(super) fn article_triangles(&self, triangles: [usize; LANES], out: &mut [Corners; 3]) {
        let (analysis, rims) = (self.analysis, &self.rings.rims);
        let sharp = Vectors::gather(&analysis.face_normals, triangles);
        let sides = [0, 1, 2].map(|k| triangles.map(|triangle| 3 * triangle + k));
        let far = |side: usize| {
            let twin = analysis.twin(side);
            twin.map_or(Vec3::ZERO, |twin| {
                analysis.face_normals[twin / 3] * analysis.across(side, twin).1
            })
        };
        let lines = sides
            .map(|sides| (sharp + Vectors::new(sides.map(far))).normalize_or(CANCELLED, sharp));
        let strength = |side: usize| rims.all[rims.of_side[side] as usize].far.w;
        let strengths = sides.map(|sides| Lanes::from_array(sides.map(strength)));
        let sum = |corner: usize| {
            self.point_normals[analysis.point(corner) as usize] * analysis.outward(corner / 3)
        };
        for (k, before) in [(0, 2), (1, 0), (2, 1)] {
            out[k] = Corners {
                sharp,
                smooth: Vectors::new(sides[k].map(sum)).normalize_or(CANCELLED, sharp),
                lines: [lines[k], lines[before]],
                edge: Vectors::new([Vec3::ONE - Vec3::AXES[k]; LANES]),
                strength: [strengths[k], strengths[before]],
            };
        }
    }
}
