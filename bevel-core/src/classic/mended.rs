//! The default packing: only creases are rounded, and edge values are distances.
//!
//! A side that is no crease has no use for its slot, which goes to the creases that touch the corner
//! the side starts at. That leaves at most one corner out: the one whose leaving side is a crease and
//! whose arriving side is not. Its other crease rides on the smooth normal, with a fourth distance.

use super::blend::tilt;
use super::encode::slot_order;
use super::{Corner, Packer};
use crate::analysis::{NONE, next, previous};
use glam::Vec3A;

/// The distance to a crease that is not there: beyond any radius, yet safe to interpolate.
const FAR: f32 = 1e20;
/// A sum of normals shorter than this, squared, has no useful direction: a card's rim, say.
const CANCELLED: f32 = 1e-3;

impl Corner {
    /// Corner `k` of a triangle without any bevel.
    #[inline]
    pub(super) fn plain(normal: Vec3A, k: usize) -> Self {
        let edge = Vec3A::splat(FAR) - Vec3A::AXES[k] * (2.0 * FAR);
        Self {
            sharp: normal,
            smooth: normal,
            lines: [normal; 2],
            edge,
            strength: [0.0; 2],
        }
    }
}

/// How far the next and the previous corner are from the creases at one corner.
#[derive(Clone, Copy)]
struct Distances {
    /// From those creases that are not sides of the triangle.
    touching: [f32; 2],
    /// Each from the side it is opposite.
    opposite: [f32; 2],
}

impl Packer<'_> {
    #[inline]
    pub(super) fn mended_triangle(&self, triangle: usize) -> [Corner; 3] {
        let first = 3 * triangle;
        let mut corners =
            [0, 1, 2].map(|k| Corner::plain(self.analysis.normals[first + k].into(), k));
        let mut distances = [Distances {
            touching: [FAR; 2],
            opposite: [FAR; 2],
        }; 3];
        for k in (0..3).filter(|k| self.rings.corners[first + k].creases != [NONE; 2]) {
            self.round_corner(first + k, &mut corners[k]);
            distances[k] = self.distances(first + k);
        }
        let is_crease = |k: usize| self.rings.far_sides[first + k % 3] != NONE;
        let left_out = (0..3).find(|&k| is_crease(k) && !is_crease(k + 2));
        for (k, corner) in corners.iter_mut().enumerate() {
            let (after, before) = (distances[(k + 1) % 3], distances[(k + 2) % 3]);
            let opposite = if is_crease(k + 1) {
                after.opposite[1].max(before.opposite[0])
            } else {
                after.touching[1]
            };
            let [own, ahead, behind] = slot_order(k);
            corner.edge[own] = -opposite.max(self.analysis.tolerance);
            corner.edge[behind] = if is_crease(k + 2) {
                0.0
            } else {
                before.touching[0]
            };
            corner.edge[ahead] = match left_out {
                None => FAR,
                Some(left_out) if left_out == k => 0.0,
                Some(left_out) => distances[left_out].touching[(k + 2 - left_out) % 3],
            };
        }
        corners
    }

    #[inline]
    fn round_corner(&self, corner: usize, out: &mut Corner) {
        let (around, sharp) = (&self.rings.corners[corner], out.sharp);
        let lines = [corner, previous(corner)].map(|side| {
            let sum = sharp + self.far_normal(side, corner)?;
            Some(if sum.length_squared() > CANCELLED {
                sum.normalize()
            } else {
                sharp
            })
        });
        let [ahead, behind] = lines.map(|line| line.unwrap_or(sharp));
        let sum = Vec3A::from(around.sum);
        // Where the point's normal is behind this face, as at a card's corner, the lines stand in.
        let usable = sum.dot(sharp) > 0.0 && sum.length_squared() > CANCELLED;
        out.smooth = if usable {
            sum
        } else {
            sharp + tilt(ahead, sharp) + tilt(behind, sharp)
        }
        .normalize();
        let touching = || (sharp + tilt(out.smooth, sharp) - tilt(behind, sharp)).normalize();
        out.lines = [lines[0].unwrap_or_else(touching), behind];

        let [first, second] = around.creases.map(|side| {
            if side == NONE {
                0.0
            } else {
                self.strength(side as usize)
            }
        });
        out.strength = match lines {
            [None, None] => [
                if first.abs() < second.abs() {
                    second
                } else {
                    first
                },
                0.0,
            ],
            _ => [first, second],
        };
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

    #[inline]
    fn distances(&self, corner: usize) -> Distances {
        let analysis = self.analysis;
        let (hub, scale) = (analysis.position(corner), analysis.tolerance.recip());
        let others =
            [next(corner), previous(corner)].map(|other| (analysis.position(other) - hub) * scale);
        let lengths = others.map(|other| other.length());
        let creases = self.rings.corners[corner].creases;
        let [ahead, behind] = creases.map(|side| {
            if side == NONE {
                return lengths;
            }
            let [start, end] =
                [side as usize, next(side as usize)].map(|end| analysis.position(end) - hub);
            others.map(|other| distance_to_ray(other, (start + end) * scale))
        });
        let nearest = [0, 1].map(|other| ahead[other].min(behind[other]));
        let touching = match [
            creases[0] == corner as u32,
            creases[1] == previous(corner) as u32,
        ] {
            [true, _] => behind,
            [false, true] => ahead,
            [false, false] => nearest,
        };
        // Past an obtuse corner, a side's line runs on where its crease has turned away.
        let area = others[0].cross(others[1]).length();
        let opposite = [0, 1].map(|other| (area / lengths[1 - other]).max(nearest[other]));
        let [touching, opposite] =
            [touching, opposite].map(|pair| pair.map(|distance| distance * analysis.tolerance));
        Distances { touching, opposite }
    }
}

#[inline]
fn distance_to_ray(point: Vec3A, ray: Vec3A) -> f32 {
    (point - ray * (point.dot(ray) / ray.length_squared()).max(0.0)).length()
}
