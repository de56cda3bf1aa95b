//! Keeps a mesh's own normals, and finds the creases where they jump.

use super::{Analysis, TURNED, next, previous};
use crate::lanes::{LANES, Lanes, Vectors, by_corner, by_lane, group};
use crate::math::direction;
use crate::parallel::{self, PIECE};
use crate::{Attribute, Mesh};
use core::sync::atomic::{AtomicBool, Ordering::Relaxed};
use glam::Vec3;

/// The cosine of 2 degrees, the largest jump that is no crease. 8-bit normals differ by less.
const SMOOTH_COS: f32 = 0.999_390_8;

impl Analysis {
    pub(super) fn adopt_normals(&mut self, mesh: &Mesh, authored: Attribute, crease_angle: f32) {
        if !self.copy_normals(mesh, authored) {
            // Generated normals show through where the authored ones are unusable.
            self.generate_normals(crease_angle);
            self.copy_normals(mesh, authored);
        }
        self.mend_sliver_normals();
        self.find_jumps();
        for index in 0..self.seams.len() {
            self.seams[index].crease = self.jumps_at_seam(index);
        }
    }

    /// Copies the usable normals to the side each triangle faces. Returns whether that left none missing.
    fn copy_normals(&mut self, mesh: &Mesh, authored: Attribute) -> bool {
        let complete = AtomicBool::new(true);
        let pieces = self.normals.as_chunks_mut::<3>().0.chunks_mut(PIECE);
        let pieces = pieces
            .zip(self.flags.chunks_mut(PIECE))
            .zip(self.face_normals.chunks(PIECE));
        parallel::for_each(
            pieces.enumerate(),
            |(piece, ((normals, flags), face_normals))| {
                for (start, normals) in (0..).step_by(LANES).zip(normals.chunks_mut(LANES)) {
                    let given = mesh.gather(authored, piece * PIECE + start);
                    let mut usable = true;
                    let mut units = by_corner(
                        #[inline(always)]
                        |k| directions(given[k], &mut usable),
                    );
                    let facing = Vectors::gather(face_normals, group(start, face_normals.len()));
                    let turned = (units[0] + units[1] + units[2])
                        .dot(facing)
                        .simd_lt(Lanes::ZERO);
                    if turned.any() {
                        units = by_corner(|k| (-units[k]).or(turned, units[k]));
                        for (lane, flags) in flags[start..].iter_mut().take(LANES).enumerate() {
                            *flags |= (turned.to_bitmask() >> lane & 1) as u8 * TURNED;
                        }
                    }
                    if usable {
                        Vectors::store_corners(units, normals);
                    } else if !overlay(units, normals) {
                        complete.store(false, Relaxed);
                    }
                }
            },
        );
        complete.into_inner()
    }

    fn find_jumps(&mut self) {
        self.mark_creases(|this, sides, marks| {
            for &side in sides {
                let (side, twin) = (side as usize, this.twins[side as usize] as usize);
                let crease = this.jumps(side, twin);
                (marks[side], marks[twin]) = (crease, crease);
            }
        });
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

    #[inline(always)]
    fn jumps(&self, side: usize, twin: usize) -> bool {
        let ([start, end], sign) = self.across(side, twin);
        let cosines = [
            self.normals[side].dot(self.normals[start]),
            self.normals[next(side)].dot(self.normals[end]),
        ];
        let agree = |sign: f32| (sign * cosines[0] > SMOOTH_COS) & (sign * cosines[1] > SMOOTH_COS);
        // A face folded under a smooth surface was turned, but its author made no crease.
        let folded = agree(-1.0)
            && (self.flags[side / 3] ^ self.flags[twin / 3]) & TURNED != 0
            && self.point(previous(side)) != self.point(previous(twin));
        !(agree(sign) | folded)
    }

    fn jumps_at_seam(&self, index: usize) -> bool {
        let seam = self.seams[index];
        seam.ends().into_iter().any(|end| {
            let [near, far] = seam
                .sides()
                .map(|side| self.normal_along(side, self.position(end)));
            // A T-vertex's own normal may be off by as much as the long side's normal turns.
            let long = self.side_passing(&seam, end);
            let turn = long.map_or(1.0, |side| self.normals[side].dot(self.normals[next(side)]));
            seam.sign * near.dot(far) < SMOOTH_COS * turn
        })
    }
}

/// Unit vectors, or zero for those without a direction. Clears `usable` if there may be any such.
#[inline(always)]
fn directions(given: Vectors, usable: &mut bool) -> Vectors {
    let squared = given.length_squared();
    if (squared.simd_gt(Lanes::splat(1e-30)) & squared.simd_lt(Lanes::splat(1e30))).all() {
        return given.normalize();
    }
    core::hint::cold_path();
    *usable = false;
    Vectors::new(by_lane(|lane| {
        direction(given.lane(lane).into()).unwrap_or_default()
    }))
}

/// Writes the normals that are not zero. Returns whether that was all of them.
#[cold]
fn overlay(units: [Vectors; 3], triangles: &mut [[Vec3; 3]]) -> bool {
    let mut complete = true;
    for (corner, normal) in triangles.as_flattened_mut().iter_mut().enumerate() {
        match units[corner % 3].lane(corner / 3) {
            Vec3::ZERO => complete = false,
            unit => *normal = unit,
        }
    }
    complete
}
