//! Normals for a mesh that has none: the angle-weighted mean over each smooth fan of corners.

use super::fans::Fans;
use super::{Analysis, next, previous};
use crate::lanes::{LANES, Lanes, Vectors, by_lane};
use crate::math::refill;
use crate::sift::{BATCH, sift};
use core::mem::take;
use glam::Vec3A;

/// Faces that meet at just the crease angle, as a 12-sided prism's do, are sharp whatever the rounding.
const ANGLE_SLACK: f32 = 1e-3;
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
        let (mut corner_fans, mut normals) =
            (take(&mut self.scratch.table), take(&mut self.normals));
        // The normals are written last, so until then their memory is spare.
        corner_fans.resize(self.twins.len(), 0);
        let mut fans = Fans::new(&mut corner_fans, bytemuck::cast_slice_mut(&mut normals));
        self.join_across_twins(&mut fans, smooth_cos);
        self.join_across_seams(&mut fans, smooth_cos);
        let count = fans.number();
        self.normals = normals;
        self.average_fans(&corner_fans, count);
        self.pin_t_vertices(&corner_fans);
        let fan_normals = &self.scratch.vectors[..];
        for (normal, &fan) in self.normals.iter_mut().zip(&corner_fans) {
            *normal = fan_normals[fan as usize].into();
        }
        self.scratch.table = corner_fans;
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
        let mut smooth = [[0; 2]; BATCH];
        self.mark_creases(|this, sides, marks| {
            let edges = sides.iter().map(|&side| {
                let edge = [side, this.twins[side as usize]];
                let [side, twin] = [edge[0] as usize, edge[1] as usize];
                let cosine = this.face_normals[side / 3].dot(this.face_normals[twin / 3]);
                let agrees = !this.mixed_windings
                    || this.agreement([side, twin], this.across(side, twin).1) > 0.0;
                let crease = if agrees { cosine } else { -cosine } <= smooth_cos;
                (marks[side], marks[twin]) = (crease, crease);
                (edge, !crease & agrees)
            });
            for &[side, twin] in sift(&mut smooth, edges) {
                let (side, [start, end]) =
                    (side as usize, this.across(side as usize, twin as usize).0);
                fans.join(side, start);
                fans.join(next(side), end);
            }
        });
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
                    fans.join(a, b);
                }
            }
        }
    }

    /// 1 if the outward normals across two sides are on one side of the surface, given their windings'
    /// `sign`. Only a one-sided surface has a place where they are not.
    #[inline]
    fn agreement(&self, [near, far]: [usize; 2], sign: f32) -> f32 {
        sign * self.outward(near / 3) * self.outward(far / 3)
    }

    fn average_fans(&mut self, corner_fans: &[u32], count: usize) {
        refill(&mut self.scratch.vectors, count, Vec3A::ZERO);
        // Padding, so that fans can be normalised four at a time.
        self.scratch
            .vectors
            .resize(count.next_multiple_of(LANES), Vec3A::Z);
        let sums = &mut self.scratch.vectors[..];
        let faces = self.face_normals.iter().zip(&self.angles);
        for (&[a, b, c], (&normal, angles)) in corner_fans.as_chunks().0.iter().zip(faces) {
            let normal = Vec3A::from(normal);
            sums[a as usize] += normal * angles.x;
            sums[b as usize] += normal * angles.y;
            sums[c as usize] += normal * angles.z;
        }
        let mut any_cancelled = false;
        for four in sums.as_chunks_mut::<LANES>().0 {
            let squared = Vectors::new(by_lane(|lane| four[lane])).length_squared();
            let sound = squared.simd_gt(Lanes::splat(CANCELLED));
            any_cancelled |= !sound.all();
            let scales = (sound & (Lanes::ONE / squared.sqrt())).to_array();
            *four = by_lane(|lane| four[lane] * scales[lane]);
        }
        for (corner, &fan) in corner_fans.iter().enumerate().take_while(|_| any_cancelled) {
            if sums[fan as usize] == Vec3A::ZERO {
                sums[fan as usize] = self.face_normals[corner / 3].into();
            }
        }
    }

    /// Gives each T-vertex the normal of the long side it lies on, so that shading is continuous there.
    fn pin_t_vertices(&mut self, corner_fans: &[u32]) {
        // Every long side is read as it was before any pinning.
        self.for_each_t_vertex(|this, _, long| {
            for corner in [long, next(long)] {
                this.normals[corner] = this.scratch.vectors[corner_fans[corner] as usize].into();
            }
        });
        self.for_each_t_vertex(|this, corner, long| {
            let normal = this.normal_along(long, this.position(corner));
            this.scratch.vectors[corner_fans[corner] as usize] = normal;
        });
    }

    /// Calls `pin` with each corner that lies smoothly on a side, and that side.
    fn for_each_t_vertex(&mut self, pin: impl Fn(&mut Self, usize, usize)) {
        for index in 0..self.scratch.borrowed.len() {
            // A sliver with no face along its longest side took its normal across a short one.
            let side = self.longest_side(self.scratch.borrowed[index] as usize / 3);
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
    }
}
