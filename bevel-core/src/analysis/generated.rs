//! Normals for a mesh that has none: the angle-weighted mean over each smooth fan of corners.

use super::fans::Fans;
use super::{Analysis, next, previous};
use crate::lanes::{LANES, Lanes, Vectors, by_lane, group};
use crate::math::refill;
use core::mem::take;
use glam::Vec3;

/// Faces that meet at just the crease angle, as a 12-sided prism's do, are sharp whatever the rounding.
const ANGLE_SLACK: f32 = 1e-3;
/// Triangles whose smooth sides are listed before any is joined, which keeps both loops free of branches.
const BATCH: usize = 64;
/// A fan whose sum is shorter than this, squared, has faces that cancel out.
const CANCELLED: f32 = 1e-24;

impl Analysis {
    pub(super) fn generate_normals(&mut self, crease_angle: f32) {
        let smooth_cos = match crease_angle {
            180.0 => f32::NEG_INFINITY,
            _ => libm::cosf((crease_angle.to_radians() - ANGLE_SLACK).max(ANGLE_SLACK)),
        };
        // While every normal faces outward, those of one fan can simply be added and copied.
        self.turn_flipped(false);
        let mut fans = take(&mut self.scratch.fans);
        fans.reset(self.twins.len());
        self.join_across_twins(&mut fans, smooth_cos);
        self.join_across_seams(&mut fans, smooth_cos);
        let roots = fans.roots();
        self.average_fans(roots);
        self.pin_t_vertices(roots);
        self.scratch.fans = fans;
        self.turn_flipped(true);
    }

    fn turn_flipped(&mut self, corners_too: bool) {
        for triangle in (0..self.faces.len()).take_while(|_| self.report.flipped > 0) {
            if self.flags[triangle] & super::FLIPPED != 0 {
                self.face_normals[triangle] *= -1.0;
                if corners_too {
                    self.normals[3 * triangle..][..3]
                        .iter_mut()
                        .for_each(|normal| *normal *= -1.0);
                }
            }
        }
    }

    /// Marks the creases, and joins the corners across every other edge.
    fn join_across_twins(&mut self, fans: &mut Fans, smooth_cos: f32) {
        let mut creases = take(&mut self.creases);
        refill(&mut creases, self.twins.len(), false);
        let (twins, normals) = (self.twins.as_chunks::<3>().0, &self.face_normals[..]);
        let mut pairs = [[0; 2]; 4 * BATCH];
        for (batch, creases) in creases.as_chunks_mut::<3>().0.chunks_mut(BATCH).enumerate() {
            let mut count = 0;
            for (triangle, creases) in (batch * BATCH..).zip(creases) {
                let (normal, twins) = (normals[triangle], twins[triangle]);
                for k in 0..3 {
                    let (side, twin) = (3 * triangle + k, twins[k] as usize);
                    let Some(&far) = normals.get(twin / 3) else {
                        continue;
                    };
                    let (cos, mut across, mut joined) = (normal.dot(far), next(twin), true);
                    creases[k] = cos <= smooth_cos;
                    if self.mixed_windings {
                        let ([start, _], sign) = self.across(side, twin);
                        // Only a one-sided surface has an edge where the outward normals disagree.
                        let agreement = sign * self.outward(triangle) * self.outward(twin / 3);
                        creases[k] = cos * agreement <= smooth_cos;
                        (across, joined) = (start, agreement > 0.0);
                        if sign < 0.0 && twin < side {
                            // Both sides start at one point, so one of them sees to the other end.
                            joined &= !creases[k];
                            fans.join(
                                &[[next(side) as u32, next(twin) as u32]][..usize::from(joined)],
                            );
                            continue;
                        }
                    }
                    pairs[count % (4 * BATCH)] = [side as u32, across as u32];
                    count += usize::from(joined & !creases[k]);
                }
            }
            fans.join(&pairs[..count]);
        }
        self.creases = creases;
    }

    fn join_across_seams(&mut self, fans: &mut Fans, smooth_cos: f32) {
        for index in 0..self.seams.len() {
            let seam = self.seams[index];
            let [near, far] = seam.sides();
            let agreement = self.agreement([near, far], seam.sign);
            let smooth = agreement * self.face_normals[near / 3].dot(self.face_normals[far / 3])
                > smooth_cos;
            self.seams[index].crease = !smooth;
            for end in seam
                .ends()
                .into_iter()
                .filter(|_| smooth && agreement > 0.0)
            {
                if let Some((a, b)) = self.corner_at(near, end).zip(self.corner_at(far, end)) {
                    fans.join(&[[a as u32, b as u32]]);
                }
            }
        }
    }

    /// 1 if the outward normals across two sides are on one side of the surface, given their windings' `sign`.
    fn agreement(&self, [near, far]: [usize; 2], sign: f32) -> f32 {
        sign * self.outward(near / 3) * self.outward(far / 3)
    }

    fn average_fans(&mut self, roots: &[u32]) {
        refill(&mut self.normals, roots.len(), Vec3::ZERO);
        let normals = &mut self.normals[..];
        let faces = self.face_normals.iter().zip(&self.angles);
        for (&[a, b, c], (&normal, angles)) in roots.as_chunks().0.iter().zip(faces) {
            normals[a as usize] += normal * angles.x;
            normals[b as usize] += normal * angles.y;
            normals[c as usize] += normal * angles.z;
        }
        // A fan's sum is at its least corner, so going backwards overwrites it last.
        for first in (0..roots.len()).step_by(LANES).rev() {
            let corners = group(first, roots.len());
            let sums = Vectors::gather(normals, by_lane(|lane| roots[corners[lane]] as usize));
            let mut unit = sums.normalize();
            if sums.length_squared().simd_le(Lanes::splat(CANCELLED)).any() {
                unit = sums.normalize_or(
                    CANCELLED,
                    Vectors::gather(&self.face_normals, corners.map(|corner| corner / 3)),
                );
            }
            unit.store(&mut normals[first..]);
        }
    }

    /// Gives each T-vertex the normal of the long side it lies on, so that shading is continuous there.
    fn pin_t_vertices(&mut self, roots: &[u32]) {
        let mut pinned = false;
        let mut pin = |this: &mut Self, corner: usize, long: usize| {
            this.normals[roots[corner] as usize] =
                this.normal_along(long, this.position(corner)).into();
            pinned = true;
        };
        for index in 0..self.scratch.borrowed.len() {
            let side = self.scratch.borrowed[index] as usize;
            pin(self, previous(side), side);
        }
        for index in 0..self.seams.len() {
            let seam = self.seams[index];
            if seam.crease || self.agreement(seam.sides(), seam.sign) < 0.0 {
                continue;
            }
            for end in seam.ends() {
                if let Some(long) = self.side_passing(&seam, end) {
                    pin(self, end, long);
                }
            }
        }
        for (corner, &root) in roots.iter().enumerate().take_while(|_| pinned) {
            self.normals[corner] = self.normals[root as usize];
        }
    }
}
