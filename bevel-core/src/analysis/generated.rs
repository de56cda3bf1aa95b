//! Normals for a mesh that has none: the angle-weighted mean over each smooth fan of corners.

use super::fans::Fans;
use super::{Analysis, next, previous};
use crate::lanes::{LANES, Lanes, Vectors, by_lane};
use crate::math::refill;
use core::mem::take;
use glam::{Vec3, Vec3A};

/// Faces that meet at just the crease angle, as a 12-sided prism's do, are sharp whatever the rounding.
const ANGLE_SLACK: f32 = 1e-3;
/// Sides whose smooth edges are listed before any is joined, which keeps each loop free of branches.
const BATCH: usize = 256;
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
        let (corner_fans, count) = fans.number();
        self.average_fans(corner_fans, count);
        self.pin_t_vertices(corner_fans);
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
        let (mut edges, mut smooth) = ([[0; 2]; BATCH], [[0; 2]; BATCH]);
        for (batch, twins) in self.twins.chunks(BATCH).enumerate() {
            let mut count = 0;
            for (side, &twin) in ((batch * BATCH) as u32..).zip(twins) {
                edges[count % BATCH] = [side, twin];
                count += usize::from(twin < side);
            }
            let mut joined = 0;
            for &edge in &edges[..count] {
                let [side, twin] = [edge[0] as usize, edge[1] as usize];
                let agreement = self.agreement([side, twin], self.across(side, twin).1);
                let crease = agreement
                    * self.face_normals[side / 3].dot(self.face_normals[twin / 3])
                    <= smooth_cos;
                (creases[side], creases[twin]) = (crease, crease);
                smooth[joined % BATCH] = edge;
                joined += usize::from(!crease & (agreement > 0.0));
            }
            for &[side, twin] in &smooth[..joined] {
                let (side, [start, end]) =
                    (side as usize, self.across(side as usize, twin as usize).0);
                fans.join(side, start);
                fans.join(next(side), end);
            }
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
                    fans.join(a, b);
                }
            }
        }
    }

    /// 1 if the outward normals across two sides are on one side of the surface, given their windings'
    /// `sign`. Only a one-sided surface has a place where they are not.
    #[inline]
    fn agreement(&self, [near, far]: [usize; 2], sign: f32) -> f32 {
        if self.mixed_windings {
            sign * self.outward(near / 3) * self.outward(far / 3)
        } else {
            sign
        }
    }

    fn average_fans(&mut self, corner_fans: &[u32], count: usize) {
        refill(&mut self.scratch.fan_normals, count, Vec3A::ZERO);
        // Padding, so that fans can be normalised four at a time.
        self.scratch
            .fan_normals
            .resize(count.next_multiple_of(LANES), Vec3A::Z);
        let sums = &mut self.scratch.fan_normals[..];
        let faces = self.face_normals.iter().zip(&self.angles);
        for (&[a, b, c], (&normal, angles)) in corner_fans.as_chunks().0.iter().zip(faces) {
            let normal = Vec3A::from(normal);
            sums[a as usize] += normal * angles.x;
            sums[b as usize] += normal * angles.y;
            sums[c as usize] += normal * angles.z;
        }
        let mut any_cancelled = false;
        for four in sums.as_chunks_mut::<LANES>().0 {
            let squared = Vectors::new(by_lane(|lane| four[lane].into())).length_squared();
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
        self.copy_fan_normals(corner_fans);
    }

    fn copy_fan_normals(&mut self, corner_fans: &[u32]) {
        let fan_normals = &self.scratch.fan_normals[..];
        self.normals.clear();
        self.normals.extend(
            corner_fans
                .iter()
                .map(|&fan| Vec3::from(fan_normals[fan as usize])),
        );
    }

    /// Gives each T-vertex the normal of the long side it lies on, so that shading is continuous there.
    fn pin_t_vertices(&mut self, corner_fans: &[u32]) {
        let mut pinned = false;
        let mut pin = |this: &mut Self, corner: usize, long: usize| {
            let normal = this.normal_along(long, this.position(corner));
            this.scratch.fan_normals[corner_fans[corner] as usize] = normal;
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
        if pinned {
            self.copy_fan_normals(corner_fans);
        }
    }
}
