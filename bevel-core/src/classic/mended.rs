//! The default packing: only creases are rounded, and edge values are distances.

use super::{Corner, Packer};
use crate::analysis::{NONE, next, previous};
use glam::Vec3A;

/// The distance to a crease that is not there: beyond any radius, yet safe to interpolate.
pub(super) const FAR: f32 = 1e20;
/// A sum of two normals shorter than this, squared, has no useful direction: a card's rim, say.
const CANCELLED: f32 = 1e-3;

impl Corner {
    /// Corner `k` of a triangle without any bevel.
    #[inline]
    pub(super) fn plain(normal: Vec3A, k: usize) -> Self {
        let mut edge = Vec3A::splat(FAR);
        edge[k] = -FAR;
        Self {
            sharp: normal,
            smooth: normal,
            lines: [normal; 2],
            edge,
            strength: [0.0; 2],
        }
    }
}

impl Packer<'_> {
    #[inline]
    pub(super) fn mended_triangle(&self, triangle: usize) -> [Corner; 3] {
        let first = 3 * triangle;
        let mut corners =
            [0, 1, 2].map(|k| Corner::plain(self.analysis.normals[first + k].into(), k));
        let mut reaches = [[0.0; 2]; 3];
        for k in 0..3 {
            if self.rings.corners[first + k].creases != [NONE; 2] {
                self.round_corner(first + k, &mut corners[k]);
                let [ahead, behind];
                ([ahead, behind], reaches[k]) = self.distances(first + k);
                corners[(k + 1) % 3].edge[k] = ahead;
                corners[(k + 2) % 3].edge[k] = behind;
            }
        }
        for (k, corner) in corners.iter_mut().enumerate() {
            let (after, before) = ((k + 1) % 3, (k + 2) % 3);
            if self.rings.far_sides[first + after] != NONE {
                corner.edge[k] = -reaches[after][0]
                    .max(reaches[before][1])
                    .max(self.analysis.tolerance);
            }
        }
        corners
    }

    #[inline]
    fn round_corner(&self, corner: usize, out: &mut Corner) {
        let around = &self.rings.corners[corner];
        for (end, side) in [corner, previous(corner)].into_iter().enumerate() {
            if let Some(far) = self.far_normal(side, corner) {
                let sum = out.sharp + far;
                if sum.length_squared() > CANCELLED {
                    out.lines[end] = sum.normalize();
                }
            }
            if around.creases[end] != NONE {
                out.strength[end] = self.strength(around.creases[end] as usize);
            }
        }
        let sum = Vec3A::from(around.sum);
        // Where the point's normal is behind this face, as at a card's corner, the lines stand in.
        let usable = sum.dot(out.sharp) > 0.0 && sum.length_squared() > CANCELLED;
        out.smooth = if usable {
            sum
        } else {
            out.lines[0] + out.lines[1]
        }
        .normalize_or(out.sharp);
    }

    /// The shading normal across `side` at `corner`, if the side is a crease.
    #[inline]
    fn far_normal(&self, side: usize, corner: usize) -> Option<Vec3A> {
        let far = self.rings.far_sides[side];
        if far == NONE {
            return None;
        }
        let normal = match self.analysis.corner_at(far as usize, corner) {
            Some(far_corner) => self.analysis.normals[far_corner].into(),
            None => self
                .analysis
                .normal_along(far as usize, self.analysis.position(corner)),
        };
        Some(normal * self.rings.far_sign(side))
    }

    /// How far the next and the previous corner are from the creases at `corner` that are not sides of
    /// the triangle. Then how far the third corner is from the side that leaves, and the one that arrives.
    #[inline]
    fn distances(&self, corner: usize) -> ([f32; 2], [f32; 2]) {
        let analysis = self.analysis;
        let (hub, scale) = (analysis.position(corner), analysis.tolerance.recip());
        let others =
            [next(corner), previous(corner)].map(|other| (analysis.position(other) - hub) * scale);
        let creases = self.rings.corners[corner].creases;
        let own = [
            creases[0] == corner as u32,
            creases[1] == previous(corner) as u32,
        ];
        let from_crease = creases.map(|side| {
            if side == NONE {
                return [FAR; 2];
            }
            let [start, end] =
                [side as usize, next(side as usize)].map(|end| analysis.position(end) - hub);
            let ray = (start + end) * scale;
            others.map(|other| distance_to_ray(other, ray) * analysis.tolerance)
        });
        let nearest = [0, 1].map(|other| from_crease[0][other].min(from_crease[1][other]));
        let lengths = others.map(|other| other.length());
        let touching = match own {
            // Measured along the creases, so that the faces across them agree.
            [true, true] => lengths.map(|length| length * analysis.tolerance),
            [true, false] if creases[1] != NONE => from_crease[1],
            [false, true] if creases[0] != NONE => from_crease[0],
            [false, false] => nearest,
            _ => lengths.map(|length| length * analysis.tolerance),
        };
        // Past an obtuse corner, a side's line runs on where its crease has turned away.
        let area = others[0].cross(others[1]).length() * analysis.tolerance;
        (
            touching,
            [
                (area / lengths[0]).max(nearest[1]),
                (area / lengths[1]).max(nearest[0]),
            ],
        )
    }
}

#[inline]
fn distance_to_ray(point: Vec3A, ray: Vec3A) -> f32 {
    (point - ray * (point.dot(ray) / ray.length_squared()).max(0.0)).length()
}
