//! Keeps a mesh's own normals, and finds the creases where they jump.

use super::{Analysis, TURNED, next, previous};
use crate::lanes::{LANES, Lanes, Vectors, by_lane, group};
use crate::math::direction;
use crate::parallel::{self, PIECE};
use crate::{Attribute, Mesh};
use core::mem::take;
use core::sync::atomic::{AtomicBool, Ordering::Relaxed};
use glam::Vec3;

/// The cosine of 2 degrees, the largest jump that is no crease. 8-bit normals differ by less.
const SMOOTH_COS: f32 = 0.999_390_8;

impl Analysis {
    pub(super) fn adopt_normals(&mut self, mesh: &Mesh, authored: Attribute, crease_angle: f32) {
        self.normals.resize(self.twins.len(), Vec3::Z);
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
                for start in (0..normals.len()).step_by(LANES) {
                    let triangles = group(start, normals.len());
                    let mut units = [Vectors::default(); 3];
                    let mut sum = Vectors::default();
                    for (k, unit) in units.iter_mut().enumerate() {
                        let corners = by_lane(|lane| 3 * (piece * PIECE + triangles[lane]) + k);
                        *unit = directions(mesh.gather(authored, corners), &complete);
                        sum = sum + *unit;
                    }
                    let turned = sum
                        .dot(Vectors::gather(face_normals, triangles))
                        .simd_lt(Lanes::ZERO)
                        .to_bitmask();
                    let plain = turned == 0 && complete.load(Relaxed);
                    for (lane, triangle) in triangles.into_iter().enumerate() {
                        let given = [
                            units[0].lane(lane),
                            units[1].lane(lane),
                            units[2].lane(lane),
                        ];
                        if plain {
                            normals[triangle] = given;
                        } else {
                            overlay(
                                given,
                                turned >> lane & 1 == 1,
                                &mut normals[triangle],
                                &mut flags[triangle],
                            );
                        }
                    }
                }
            },
        );
        complete.into_inner()
    }

    fn find_jumps(&mut self) {
        let mut creases = take(&mut self.creases);
        creases.resize(self.twins.len(), false);
        let irregular = self.mixed_windings
            || self.flags.iter().fold(0, |all, flags| all | flags) & TURNED != 0;
        let pieces = creases.chunks_mut(3 * PIECE).zip(
            self.twins
                .chunks(3 * PIECE)
                .zip(self.normals.chunks(3 * PIECE)),
        );
        parallel::for_each(
            pieces.enumerate(),
            |(piece, (creases, (twins, normals)))| {
                let sides = (3 * PIECE * piece..).zip(twins.iter().zip(normals));
                for (crease, (side, (&twin, normal))) in creases.iter_mut().zip(sides) {
                    // Between plain faces each side looks only at its start: its twin starts at the other end.
                    *crease = match twin {
                        super::NONE => false,
                        _ if irregular => self.jumps(side, twin as usize),
                        _ => normal.dot(self.normals[next(twin as usize)]) <= SMOOTH_COS,
                    };
                }
            },
        );
        for (side, &twin) in self.twins.iter().enumerate() {
            creases[side] |= creases.get(twin as usize) == Some(&true);
        }
        self.creases = creases;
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
            let long = self.side_passing(&seam, end);
            let turn = long.map_or(1.0, |side| self.normals[side].dot(self.normals[next(side)]));
            seam.sign * near.dot(far) < SMOOTH_COS * turn
        })
    }
}

/// Unit vectors, or zero for those without a direction, which also clear `complete`.
#[inline(always)]
fn directions(given: Vectors, complete: &AtomicBool) -> Vectors {
    let squared = given.length_squared();
    if (squared.simd_gt(Lanes::splat(1e-30)) & squared.simd_lt(Lanes::splat(1e30))).all() {
        return given.normalize();
    }
    Vectors::new(by_lane(|lane| {
        let vector = given.lane(lane);
        let unit = direction(vector.into()).map(Vec3::from);
        if unit.is_none() {
            complete.store(false, Relaxed);
        }
        unit.unwrap_or_default()
    }))
}

/// Writes the normals that are not zero, turned over if asked.
#[cold]
fn overlay(given: [Vec3; 3], turned: bool, normals: &mut [Vec3; 3], flags: &mut u8) {
    *flags |= if turned { TURNED } else { 0 };
    for (normal, given) in normals
        .iter_mut()
        .zip(given)
        .filter(|(_, given)| *given != Vec3::ZERO)
    {
        *normal = if turned { -given } else { given };
    }
}
