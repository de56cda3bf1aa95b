//! The packing as first published: face normals, every side rounded, barycentric edge values.

use super::{Corner, Packer};
use crate::Analysis;
use crate::analysis::{NONE, previous};
use crate::math::refill;
use alloc::vec::Vec;
use glam::Vec3A;

/// Sums the normals of the triangles at each point, with no weights.
pub(super) fn point_normals(analysis: &Analysis, sums: &mut Vec<Vec3A>) {
    refill(sums, analysis.points.len(), Vec3A::ZERO);
    for (triangle, face) in analysis
        .faces
        .iter()
        .enumerate()
        .filter(|&(t, _)| !analysis.skipped(t))
    {
        for &point in face {
            sums[point as usize] +=
                Vec3A::from(analysis.face_normals[triangle]) * analysis.outward(triangle);
        }
    }
}

impl Packer<'_> {
    pub(super) fn article_triangle(&self, triangle: usize) -> [Corner; 3] {
        let analysis = self.analysis;
        let sharp = Vec3A::from(analysis.face_normals[triangle]);
        let line = |side: usize| {
            analysis.twin(side).map_or(sharp, |twin| {
                let far =
                    Vec3A::from(analysis.face_normals[twin / 3]) * analysis.across(side, twin).1;
                (sharp + far).normalize_or(sharp)
            })
        };
        let strength = |side: usize| {
            if self.rings.far_sides[side] == NONE {
                0.0
            } else {
                self.strength(side)
            }
        };
        [0, 1, 2].map(|k| {
            let corner = 3 * triangle + k;
            let sum =
                self.point_normals[analysis.point(corner) as usize] * analysis.outward(triangle);
            let sides = [corner, previous(corner)];
            Corner {
                sharp,
                smooth: sum.normalize_or(sharp),
                lines: sides.map(line),
                edge: Vec3A::ONE - Vec3A::AXES[k],
                strength: sides.map(strength),
            }
        })
    }
}
