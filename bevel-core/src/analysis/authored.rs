//! Keeps a mesh's own normals, and finds the creases where they jump.

use super::{Analysis, CREASES, TURNED, next, previous};
use crate::math::direction;
use crate::{Attribute, Mesh};
use glam::{Vec3, Vec3A};

/// The cosine of 2 degrees, the largest jump that is no crease. 8-bit normals differ by less.
const SMOOTH_COS: f32 = 0.999_390_8;

impl Analysis {
    pub(super) fn adopt_normals(&mut self, mesh: &Mesh, authored: Attribute, crease_angle: f32) {
        self.normals.resize(self.twins.len(), Vec3::Z);
        if !self.copy_normals(mesh, authored) {
            // Generated normals show through where the authored ones are unusable.
            self.generate_normals(crease_angle);
            self.flags
                .iter_mut()
                .for_each(|flags| *flags &= !(CREASES | TURNED));
            self.copy_normals(mesh, authored);
        }
        self.mend_sliver_normals();
        for side in 0..self.twins.len() {
            if let Some(twin) = self.twin(side).filter(|&twin| twin < side) {
                self.mark_crease(side, twin, self.jumps(side, twin));
            }
        }
        for index in 0..self.seams.len() {
            self.seams[index].crease = self.jumps_at_seam(index);
        }
    }

    /// Copies the usable normals to the side each triangle faces. Returns whether that left none missing.
    fn copy_normals(&mut self, mesh: &Mesh, authored: Attribute) -> bool {
        let mut complete = true;
        for (triangle, corners) in self.normals.as_chunks_mut::<3>().0.iter_mut().enumerate() {
            let read = |k| direction(authored.get(mesh.vertex(3 * triangle + k) as usize).into());
            let given = [read(0), read(1), read(2)];
            let sum: Vec3A = given.iter().flatten().sum();
            let turned = sum.dot(self.face_normals[triangle].into()) < 0.0;
            self.flags[triangle] |= if turned { TURNED } else { 0 };
            for (corner, normal) in corners.iter_mut().zip(given) {
                match normal {
                    Some(normal) => *corner = if turned { -normal } else { normal }.into(),
                    None => complete = false,
                }
            }
        }
        complete
    }

    /// Exporters work out a sliver's normals from its rounded corners. Where they disagree with the
    /// face it belongs to, that face's are taken.
    fn mend_sliver_normals(&mut self) {
        for index in 0..self.scratch.borrowed.len() {
            let side = self.scratch.borrowed[index] as usize;
            let donor = self.twins[side] as usize;
            if self.jumps(side, donor) {
                let sign = self.across(side, donor).1;
                for corner in [side, next(side), previous(side)] {
                    self.normals[corner] =
                        (self.normal_along(donor, self.position(corner)) * sign).into();
                }
                self.flags[side / 3] &= !TURNED;
            }
        }
    }

    #[inline]
    fn jumps(&self, side: usize, twin: usize) -> bool {
        let ([start, end], sign) = self.across(side, twin);
        let cosines = [
            self.normals[side].dot(self.normals[start]),
            self.normals[next(side)].dot(self.normals[end]),
        ];
        let agree = |sign: f32| (sign * cosines[0] > SMOOTH_COS) & (sign * cosines[1] > SMOOTH_COS);
        // A face folded under a smooth surface was turned, but its author made no crease.
        let one_turned = (self.flags[side / 3] ^ self.flags[twin / 3]) & TURNED != 0;
        !(agree(sign)
            || one_turned
                && agree(-1.0)
                && self.point(previous(side)) != self.point(previous(twin)))
    }

    fn jumps_at_seam(&self, index: usize) -> bool {
        let seam = self.seams[index];
        seam.ends().into_iter().any(|end| {
            let [near, far] = seam
                .sides()
                .map(|side| self.normal_along(side, self.position(end)));
            // A T-vertex's own normal may be off by as much as the long side's normal turns.
            let long = seam
                .sides()
                .into_iter()
                .find(|&side| self.corner_at(side, end).is_none());
            let turn = long.map_or(1.0, |side| self.normals[side].dot(self.normals[next(side)]));
            seam.sign * near.dot(far) < SMOOTH_COS * turn
        })
    }
}
