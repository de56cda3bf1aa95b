//! Each triangle's normal and angles, and whether it is thick enough to have a normal.

use super::{Analysis, SKIPPED, SLIVER};
use crate::lanes::{LANES, Lanes, Vectors, by_corner, by_lane, four};
use crate::math::{make_room, refill};
use crate::parallel::{self, PIECE};
use core::f32::consts::{FRAC_PI_2, PI};
use core::mem::take;
use glam::{Vec3, Vec3A};

/// A triangle is a sliver, which rounding may have tilted, if its squared height in tolerances is
/// under the first of these, or under the second while it is also as thin as a needle.
const SLIVER_HEIGHTS: [f32; 2] = [2.0 * 2.0, 16.0 * 16.0];
/// A needle's height over its length.
const NEEDLE_ASPECT: f32 = 1e-3;

/// Groups of four triangles that are measured together.
const GROUPS: usize = 8;
const BLOCK: usize = GROUPS * LANES;

impl Analysis {
    pub(super) fn measure_faces(&mut self) {
        let count = self.faces.len();
        let (mut normals, mut angles, mut flags) = (
            take(&mut self.face_normals),
            take(&mut self.angles),
            take(&mut self.flags),
        );
        make_room(&mut normals, count);
        make_room(&mut angles, count);
        refill(&mut flags, count, 0);
        let pieces = normals
            .chunks_mut(PIECE)
            .zip(angles.chunks_mut(PIECE))
            .zip(flags.chunks_mut(PIECE));
        parallel::for_each(pieces.enumerate(), |(piece, ((normals, angles), flags))| {
            self.measure_piece(piece * PIECE, normals, angles, flags);
        });
        (self.face_normals, self.angles, self.flags) = (normals, angles, flags);

        self.scratch.slivers.clear();
        if self.flags.contains(&SLIVER) {
            (0..count).for_each(|triangle| self.measure_if_thin(triangle));
        }
    }

    fn measure_piece(
        &self,
        first: usize,
        normals: &mut [Vec3],
        angles: &mut [Vec3],
        flags: &mut [u8],
    ) {
        let mut products = [[Lanes::ZERO; 4]; GROUPS];
        let blocks = normals
            .chunks_mut(BLOCK)
            .zip(angles.chunks_mut(BLOCK))
            .zip(flags.chunks_mut(BLOCK));
        for (first, ((normals, angles), flags)) in (first..).step_by(BLOCK).zip(blocks) {
            let mut crosses = [Vectors::default(); GROUPS];
            for (group, flags) in flags.chunks_mut(LANES).enumerate() {
                let [a, b, c] = self.scaled_sides_of(four(&self.faces, first + group * LANES));
                let cross = a.cross(b);
                crosses[group] = cross;
                products[group] = [
                    cross.length_squared().sqrt(),
                    -c.dot(a),
                    -a.dot(b),
                    -b.dot(c),
                ];
                let thin = is_thin([a, b, c], cross).to_bitmask();
                if thin != 0 {
                    for (lane, flags) in flags.iter_mut().enumerate() {
                        *flags = if thin >> lane & 1 == 1 { SLIVER } else { 0 };
                    }
                }
            }
            // In loops of their own, the divisions of several groups overlap.
            for ((normals, cross), [area, ..]) in
                normals.chunks_mut(LANES).zip(crosses).zip(&products)
            {
                (cross * (Lanes::ONE / *area)).store(normals);
            }
            for (angles, [area, cosines @ ..]) in angles.chunks_mut(LANES).zip(&products) {
                Vectors(by_corner(
                    #[inline(always)]
                    |k| angle(*area, cosines[k]),
                ))
                .store(angles);
            }
        }
    }

    /// Four triangles' sides in tolerances, so that their products are in range at any scale.
    #[inline(always)]
    pub(crate) fn scaled_sides_of(&self, faces: [&[u32; 3]; LANES]) -> [Vectors; 3] {
        let a = Vectors::gather(&self.points, by_lane(|lane| faces[lane][0] as usize));
        let b = Vectors::gather(&self.points, by_lane(|lane| faces[lane][1] as usize));
        let c = Vectors::gather(&self.points, by_lane(|lane| faces[lane][2] as usize));
        let scale = Lanes::splat(self.tolerance.recip());
        [(b - a) * scale, (c - b) * scale, (a - c) * scale]
    }

    /// One triangle's sides in tolerances.
    pub(super) fn scaled_sides(&self, triangle: usize) -> [Vec3A; 3] {
        let [a, b, c] = by_corner(|k| self.position(3 * triangle + k));
        let scale = self.tolerance.recip();
        [(b - a) * scale, (c - b) * scale, (a - c) * scale]
    }

    /// The normal worked out in double precision, if the triangle has any area.
    pub(super) fn exact_normal(&self, triangle: usize) -> Option<Vec3> {
        let [a, b, c] = self.faces[triangle].map(|point| self.points[point as usize].as_dvec3());
        Some((b - a).cross(c - a).try_normalize()?.as_vec3())
    }

    fn measure_if_thin(&mut self, triangle: usize) {
        if !self.sliver(triangle) {
            return;
        }
        let [a, b, c] = self.faces[triangle];
        if a == b || b == c || c == a {
            self.flags[triangle] = SKIPPED;
        } else {
            self.scratch.slivers.push(triangle as u32);
        }
        let normal = self.exact_normal(triangle);
        self.report.degenerate += usize::from(normal.is_none());
        self.face_normals[triangle] = normal.unwrap_or(Vec3::Z);
    }
}

#[inline(always)]
fn is_thin([a, b, c]: [Vectors; 3], cross: Vectors) -> Lanes {
    let longest = a
        .length_squared()
        .fast_max(b.length_squared())
        .fast_max(c.length_squared());
    let [low, high] = SLIVER_HEIGHTS.map(Lanes::splat);
    let least_height = (longest * (NEEDLE_ASPECT * NEEDLE_ASPECT))
        .fast_max(low)
        .fast_min(high);
    cross.length_squared().simd_le(longest * least_height)
}

/// `atan2` for a sine that is not negative, within 1e-4 radians. Never zero, so every corner has some weight.
#[inline(always)]
fn angle(sine: Lanes, cosine: Lanes) -> Lanes {
    let (sine, across) = (sine + cosine.abs() * 1e-9 + 1e-9, cosine.abs());
    let x = sine.fast_min(across) / sine.fast_max(across);
    let squared = x * x;
    let atan = x
        * (0.999_213_8 + squared * (-0.321_175 + squared * (0.146_264_5 - squared * 0.038_986_5)));
    let acute = sine.simd_gt(across).select(FRAC_PI_2 - atan, atan);
    cosine.simd_lt(Lanes::ZERO).select(PI - acute, acute)
}
