//! What the analysis tells its caller.

use super::{Analysis, next, previous};
use glam::Vec3A;

/// The sine of the least turn that rounding does not explain.
const LEAST_TURN: f32 = 1e-3;

/// Counts and defects of a mesh. None of the defects is an error.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct MeshReport {
    /// Triangles given, degenerate ones included.
    pub triangles: usize,
    /// Distinct positions after welding.
    pub points: usize,
    /// Triangles without area.
    pub degenerate: usize,
    /// Triangles that repeat another, in the same winding.
    pub duplicate: usize,
    /// Triangles wound against the rest of their shell.
    pub flipped: usize,
    /// Sides that share their two points with no partner.
    pub open_edges: usize,
    /// Edges that more than two triangles share.
    pub non_manifold_edges: usize,
    /// Edges across which the shading normal jumps.
    pub creases: usize,
    /// Groups of triangles connected through shared points.
    pub parts: usize,
    /// The least and greatest corner of the box around the triangles.
    pub bounds: [[f32; 3]; 2],
}

impl MeshReport {
    /// The length of the box's diagonal.
    pub fn diagonal(&self) -> f32 {
        let [min, max] = self.bounds.map(|corner| Vec3A::from(corner).as_dvec3());
        min.distance(max) as f32
    }
}

/// An edge across which the shading normal jumps.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Crease {
    /// Its end points.
    pub ends: [[f32; 3]; 2],
    /// The triangles on either side.
    pub triangles: [u32; 2],
    /// The angle between their normals in degrees: positive if convex, negative if concave.
    pub angle: f32,
}

impl Analysis {
    /// Every crease, once. Places where parts cross are not among them.
    pub fn creases(&self) -> impl Iterator<Item = Crease> + '_ {
        let paired = (0..self.twins.len()).filter_map(|side| {
            let twin = self
                .twin(side)
                .filter(|&twin| side < twin && self.is_crease(side))?;
            Some(self.crease([side, twin], [side, next(side)], self.across(side, twin).1))
        });
        let seams = self.seams.iter().filter(|seam| seam.crease);
        paired.chain(seams.map(|seam| self.crease(seam.sides(), seam.ends(), seam.sign)))
    }

    fn crease(&self, sides: [usize; 2], ends: [usize; 2], sign: f32) -> Crease {
        let [near, far] = sides.map(|side| Vec3A::from(self.face_normals[side / 3]));
        let angle = libm::atan2f(near.cross(far).length(), sign * near.dot(far)).to_degrees();
        Crease {
            ends: ends.map(|corner| self.position(corner).into()),
            triangles: sides.map(|side| side as u32 / 3),
            angle: angle * self.crease_sign(sides, sign),
        }
    }

    /// 1 if the crease between two sides is convex, or -1. `sign` brings the second to the first's winding.
    #[inline(always)]
    pub(crate) fn crease_sign(&self, [side, other]: [usize; 2], sign: f32) -> f32 {
        if !self.sliver(other / 3) {
            return self.convexity(side, other);
        }
        core::hint::cold_path();
        // A sliver neither falls nor rises, but the normal it borrowed turns one way about the crease.
        let turn = self
            .face_normal(side / 3)
            .cross(self.face_normal(other / 3) * sign);
        let along = self.scaled_sides(side / 3)[side % 3].normalize_or_zero();
        if turn.dot(along) * self.outward(side / 3) < -LEAST_TURN {
            -1.0
        } else {
            1.0
        }
    }

    /// 1 if the triangle of `other` falls away behind that of `side`, or -1 if it rises in front.
    #[inline(always)]
    pub(crate) fn convexity(&self, side: usize, other: usize) -> f32 {
        let across = self.position(previous(other)) - self.position(other);
        let rise = across.dot(self.face_normal(side / 3)) * self.outward(side / 3);
        if rise > self.tolerance { -1.0 } else { 1.0 }
    }

    pub(super) fn count_creases(&mut self) {
        let seams = self.seams.iter().filter(|seam| seam.crease).count();
        self.report.creases = self.crease_sides.len() + seams;
    }
}
