//! Normals for a mesh that has none: the angle-weighted mean over each smooth fan of corners.

use super::{Analysis, next, previous};
use crate::math::refill;
use core::f32::consts::{FRAC_PI_2, PI};
use core::mem::take;
use glam::{Vec3, Vec3A};

/// Faces that meet at just the crease angle, as a 12-sided prism's do, are sharp whatever the rounding.
const ANGLE_SLACK: f32 = 1e-3;

impl Analysis {
    pub(super) fn generate_normals(&mut self, crease_angle: f32) {
        let smooth_cos = match crease_angle {
            180.0 => f32::NEG_INFINITY,
            _ => libm::cosf((crease_angle.to_radians() - ANGLE_SLACK).max(ANGLE_SLACK)),
        };
        let mut fans = take(&mut self.scratch.sets);
        fans.reset(self.twins.len());
        for side in 0..self.twins.len() {
            let Some(twin) = self.twin(side).filter(|&twin| twin < side) else {
                continue;
            };
            let ([start, end], sign) = self.across(side, twin);
            let smooth = self.dihedral_cos([side, twin], sign) > smooth_cos;
            self.mark_crease(side, twin, !smooth);
            if smooth && sign == self.outward(side / 3) * self.outward(twin / 3) {
                fans.join(side as u32, start as u32);
                fans.join(next(side) as u32, end as u32);
            }
        }
        for index in 0..self.seams.len() {
            let seam = self.seams[index];
            let [near, far] = seam.sides();
            let smooth = self.dihedral_cos([near, far], seam.sign) > smooth_cos;
            self.seams[index].crease = !smooth;
            if smooth && seam.sign == self.outward(near / 3) * self.outward(far / 3) {
                for end in seam.ends() {
                    if let Some((a, b)) = self.corner_at(near, end).zip(self.corner_at(far, end)) {
                        fans.join(a as u32, b as u32);
                    }
                }
            }
        }
        let roots = fans.roots();
        self.average_fans(roots);
        self.pin_t_vertices(roots);
        self.scratch.sets = fans;
    }

    #[inline]
    fn dihedral_cos(&self, [near, far]: [usize; 2], sign: f32) -> f32 {
        sign * self.face_normals[near / 3].dot(self.face_normals[far / 3])
    }

    fn average_fans(&mut self, roots: &[u32]) {
        refill(&mut self.normals, roots.len(), Vec3::ZERO);
        for (triangle, roots) in roots.as_chunks::<3>().0.iter().enumerate() {
            let normal = self.face_normals[triangle] * self.outward(triangle);
            for (&root, angle) in roots.iter().zip(self.corner_angles(triangle).to_array()) {
                self.normals[root as usize] += normal * angle;
            }
        }
        for (corner, &root) in roots.iter().enumerate() {
            let root = root as usize;
            let normal = if root == corner {
                let face = Vec3A::from(self.face_normals[corner / 3]);
                (Vec3A::from(self.normals[root]) * self.outward(corner / 3))
                    .normalize_or(face)
                    .into()
            } else {
                self.normals[root] * (self.outward(root / 3) * self.outward(corner / 3))
            };
            self.normals[corner] = normal;
        }
    }

    /// Gives each T-vertex the normal of the long side it lies on, so that shading is continuous there.
    fn pin_t_vertices(&mut self, roots: &[u32]) {
        if self.seams.is_empty() && self.scratch.borrowed.is_empty() {
            return;
        }
        for index in 0..self.scratch.borrowed.len() {
            let side = self.scratch.borrowed[index] as usize;
            self.pin(roots, previous(side), side, 1.0);
        }
        for index in 0..self.seams.len() {
            let seam = self.seams[index];
            for end in seam.ends().into_iter().filter(|_| !seam.crease) {
                if let Some(long) = seam
                    .sides()
                    .into_iter()
                    .find(|&side| self.corner_at(side, end).is_none())
                {
                    self.pin(roots, end, long, seam.sign);
                }
            }
        }
        for (corner, &root) in roots.iter().enumerate() {
            let root = root as usize;
            self.normals[corner] =
                self.normals[root] * (self.outward(root / 3) * self.outward(corner / 3));
        }
    }

    fn pin(&mut self, roots: &[u32], corner: usize, long: usize, sign: f32) {
        let root = roots[corner] as usize;
        let sign = sign * self.outward(root / 3) * self.outward(corner / 3);
        self.normals[root] = (self.normal_along(long, self.position(corner)) * sign).into();
    }

    /// The angle at each corner, within 2e-4 radians.
    #[inline]
    pub(crate) fn corner_angles(&self, triangle: usize) -> Vec3A {
        let [a, b, c] = self.scaled_sides(triangle);
        let sine = Vec3A::splat(a.cross(b).length().max(1e-10));
        let cosine = -Vec3A::new(c.dot(a), a.dot(b), b.dot(c));
        let (low, high) = (sine.min(cosine.abs()), sine.max(cosine.abs()));
        let (x, squared) = (low / high, (low / high) * (low / high));
        let atan = x
            * (0.999_213_8
                + squared * (-0.321_175 + squared * (0.146_264_5 - squared * 0.038_986_5)));
        let acute = Vec3A::select(sine.cmpgt(cosine.abs()), FRAC_PI_2 - atan, atan);
        Vec3A::select(cosine.cmplt(Vec3A::ZERO), PI - acute, acute)
    }
}
