//! Each triangle's normal, and whether it is thick enough to have one.

use super::{Analysis, SKIPPED, SLIVER};
use crate::math::direction;
use glam::{Vec3, Vec3A};

/// A triangle is a sliver, which rounding may have tilted, if its squared height in tolerances is
/// under the first of these, or under the second while it is also as thin as a needle.
const SLIVER_HEIGHTS: [f32; 2] = [2.0 * 2.0, 16.0 * 16.0];
/// A needle's height over its length.
const NEEDLE_ASPECT: f32 = 1e-3;

impl Analysis {
    pub(super) fn measure_faces(&mut self) {
        self.face_normals.clear();
        self.scratch.slivers.clear();
        for triangle in 0..self.faces.len() {
            let [a, b, c] = self.scaled_sides(triangle);
            let cross = a.cross(b);
            let longest = a
                .length_squared()
                .max(b.length_squared())
                .max(c.length_squared());
            let least_height = (longest * NEEDLE_ASPECT * NEEDLE_ASPECT)
                .clamp(SLIVER_HEIGHTS[0], SLIVER_HEIGHTS[1]);
            let normal = if cross.length_squared() > longest * least_height {
                cross.normalize().into()
            } else {
                self.measure_thin_face(triangle)
            };
            self.face_normals.push(normal);
        }
    }

    /// A triangle's sides in tolerances, so that their products are in range at any scale.
    #[inline]
    pub(super) fn scaled_sides(&self, triangle: usize) -> [Vec3A; 3] {
        let [a, b, c] = self.faces[triangle];
        let position = |point: u32| Vec3A::from(self.points[point as usize]);
        let (a, b, c) = (position(a), position(b), position(c));
        let scale = self.tolerance.recip();
        [(b - a) * scale, (c - b) * scale, (a - c) * scale]
    }

    /// The normal worked out in double precision, if the triangle has any area.
    pub(super) fn exact_normal(&self, triangle: usize) -> Option<Vec3> {
        let [a, b, c] = self.faces[triangle].map(|point| self.points[point as usize].as_dvec3());
        let cross = (b - a).cross(c - a).try_normalize()?;
        direction(cross.as_vec3a()).map(Vec3::from)
    }

    #[cold]
    fn measure_thin_face(&mut self, triangle: usize) -> Vec3 {
        let [a, b, c] = self.faces[triangle];
        if a == b || b == c || c == a {
            self.flags[triangle] = SKIPPED;
        } else {
            self.flags[triangle] = SLIVER;
            self.scratch.slivers.push(triangle as u32);
        }
        let normal = self.exact_normal(triangle);
        self.report.degenerate += usize::from(normal.is_none());
        normal.unwrap_or(Vec3::Z)
    }
}
