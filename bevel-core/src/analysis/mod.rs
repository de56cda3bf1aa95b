//! What every method needs to know of a mesh: its points, neighbours, normals and creases.
//!
//! Triangle `t` has the corners and sides `3 * t + k`. Side `k` runs from corner `k` to corner `k + 1`.

mod adjacency;
mod authored;
mod creases;
mod crowded;
mod faces;
mod fans;
mod generated;
mod grid;
mod report;
mod seams;
mod shells;
mod slivers;
mod weld;

pub use report::{Crease, MeshReport};
pub(crate) use seams::Seam;

use crate::lanes::load;
use crate::math::{Sets, direction, fraction_along};
use crate::mesh::check_count;
use crate::{Error, Mesh};
use alloc::vec::Vec;
use glam::{Vec3, Vec3A};

/// Stands for a missing point or side.
pub(crate) const NONE: u32 = u32::MAX;

// A triangle's flags.
const SKIPPED: u8 = 1 << 0;
const FLIPPED: u8 = 1 << 1;
const SLIVER: u8 = 1 << 2;
/// The authored normals were turned over to agree with the winding.
const TURNED: u8 = 1 << 3;

/// The next corner or side of the same triangle.
#[inline]
pub(crate) fn next(side: usize) -> usize {
    side + 1 - 3 * is_last(side)
}

/// The previous corner or side of the same triangle.
#[inline]
pub(crate) fn previous(side: usize) -> usize {
    side + 3 * is_last(side + 2) - 1
}

/// 1 if `side % 3` is 2, in two instructions: the fraction of `side / 3` is then over a half.
#[inline]
fn is_last(side: usize) -> usize {
    ((side as u64).wrapping_mul(u64::MAX / 3 + 1) >> 63) as usize
}

/// How to find creases.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AnalysisOptions {
    /// Where a mesh has no normals, faces that meet at this many degrees or more make a crease.
    /// At 180 there are none.
    pub crease_angle: f32,
}

impl Default for AnalysisOptions {
    fn default() -> Self {
        Self { crease_angle: 30.0 }
    }
}

/// A mesh's welded points, neighbours, shading normals and creases. Every method starts from one.
///
/// Keep it and call [`run`](Self::run) again to analyse another mesh in the same memory.
///
/// ```
/// use bevel_core::{Analysis, AnalysisOptions, shapes};
///
/// let analysis = Analysis::new(&shapes::cube().mesh(), &AnalysisOptions::default())?;
/// assert_eq!(analysis.report().creases, 12);
/// # Ok::<(), bevel_core::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Analysis {
    /// Welded positions.
    pub(crate) points: Vec<Vec3>,
    /// Each triangle's points, in the input's winding.
    pub(crate) faces: Vec<[u32; 3]>,
    /// Each triangle's unit normal, by the input's winding. A sliver has its neighbour's.
    pub(crate) face_normals: Vec<Vec3>,
    /// Each side's opposite side, or `NONE`.
    pub(crate) twins: Vec<u32>,
    /// Each corner's unit shading normal, on the side of the input's winding.
    pub(crate) normals: Vec<Vec3>,
    /// Each triangle's part, counted from 0. A skipped triangle may have any.
    pub(crate) parts: Vec<u32>,
    /// Where sides without twins lie along each other, as at T-junctions.
    pub(crate) seams: Vec<Seam>,
    /// Positions this close on every axis are one point.
    pub(crate) tolerance: f32,
    /// Each triangle's three angles, in radians.
    pub(crate) angles: Vec<Vec3>,
    /// The later side of each crease between twins.
    pub(crate) crease_sides: Vec<u32>,
    /// False once it is known that no two twins run the same way.
    mixed_windings: bool,
    creases: Vec<bool>,
    flags: Vec<u8>,
    report: MeshReport,
    scratch: Scratch,
}

/// Memory that the stages reuse.
#[derive(Clone, Debug, Default)]
struct Scratch {
    vertex_points: Vec<u32>,
    table: Vec<u32>,
    queue: Vec<u32>,
    crowded: Vec<crowded::CrowdedSide>,
    /// Slivers, then for each the side it took its normal across; donors come first.
    slivers: Vec<u32>,
    borrowed: Vec<u32>,
    zipped: Vec<bool>,
    /// The points while they are welded, then the normal of each fan.
    vectors: Vec<Vec3A>,
    sets: Sets,
}

impl Analysis {
    /// Analyses `mesh`.
    pub fn new(mesh: &Mesh, options: &AnalysisOptions) -> Result<Self, Error> {
        let mut analysis = Self::default();
        analysis.run(mesh, options)?;
        Ok(analysis)
    }

    /// Analyses `mesh`, allocating only where it needs more memory than any mesh before it.
    ///
    /// After an error this is the analysis of an empty mesh.
    pub fn run(&mut self, mesh: &Mesh, options: &AnalysisOptions) -> Result<(), Error> {
        let result = self.run_stages(mesh, options);
        if result.is_err() {
            self.run_stages(&Mesh::new(&[]), &AnalysisOptions::default())?;
        }
        result
    }

    fn run_stages(&mut self, mesh: &Mesh, options: &AnalysisOptions) -> Result<(), Error> {
        if !(0.0..=180.0).contains(&options.crease_angle) {
            return Err(Error::InvalidCreaseAngle(options.crease_angle));
        }
        mesh.check_counts()?;
        self.report = MeshReport {
            triangles: mesh.triangle_count(),
            ..MeshReport::default()
        };
        self.weld(mesh)?;
        self.measure_faces();
        self.mixed_windings = true;
        self.pair_sides();
        self.settle_slivers();
        self.find_flipped();
        self.find_seams();
        self.find_parts();
        match mesh.normals {
            Some(normals) => self.adopt_normals(mesh, normals, options.crease_angle),
            None => self.generate_normals(options.crease_angle),
        }
        self.count_creases();
        Ok(())
    }

    /// What was found in the mesh.
    pub fn report(&self) -> MeshReport {
        self.report
    }

    /// The unit shading normal of each corner, three a triangle, on the side its winding faces.
    pub fn corner_normals(&self) -> &[[f32; 3]] {
        bytemuck::cast_slice(&self.normals)
    }

    /// The welded positions.
    pub fn points(&self) -> &[[f32; 3]] {
        bytemuck::cast_slice(&self.points)
    }

    /// The [point](Self::points) at each corner, three a triangle.
    pub fn corner_points(&self) -> &[u32] {
        self.faces.as_flattened()
    }

    /// Refuses a mesh whose counts or indices show that this is not its analysis.
    pub(crate) fn check_is_of(&self, mesh: &Mesh) -> Result<(), Error> {
        check_count("corners", self.twins.len(), mesh.corner_count())?;
        mesh.check_indices()
    }

    /// Each triangle's part, counted from 0. A degenerate or duplicate triangle has 0.
    pub fn triangle_parts(&self) -> &[u32] {
        &self.parts
    }

    /// Whether the triangle has collapsed or repeats another. It then has no twins.
    #[inline]
    pub(crate) fn skipped(&self, triangle: usize) -> bool {
        self.flags[triangle] & SKIPPED != 0
    }

    /// Whether the triangle is wound against most of the area of its shell.
    #[inline]
    pub(crate) fn flipped(&self, triangle: usize) -> bool {
        self.flags[triangle] & FLIPPED != 0
    }

    /// Whether the triangle is too thin to have a normal of its own. Its area may be zero.
    #[inline]
    pub(crate) fn sliver(&self, triangle: usize) -> bool {
        self.flags[triangle] & SLIVER != 0
    }

    /// Whether the shading normal jumps between this side and its twin.
    #[inline]
    pub(crate) fn is_crease(&self, side: usize) -> bool {
        self.creases[side]
    }

    /// The side opposite this one.
    #[inline]
    pub(crate) fn twin(&self, side: usize) -> Option<usize> {
        let twin = self.twins[side];
        (twin != NONE).then_some(twin as usize)
    }

    /// The point at a corner.
    #[inline]
    pub(crate) fn point(&self, corner: usize) -> u32 {
        self.faces.as_flattened()[corner]
    }

    /// The position of a corner.
    #[inline]
    pub(crate) fn position(&self, corner: usize) -> Vec3A {
        load(&self.points, self.point(corner) as usize)
    }

    /// The shading normal of a corner.
    #[inline]
    pub(crate) fn normal(&self, corner: usize) -> Vec3A {
        load(&self.normals, corner)
    }

    /// A triangle's normal.
    #[inline]
    pub(crate) fn face_normal(&self, triangle: usize) -> Vec3A {
        load(&self.face_normals, triangle)
    }

    /// Whether two twins run the same way, so that their triangles are wound against each other.
    #[inline]
    pub(crate) fn opposed(&self, side: usize, twin: usize) -> bool {
        self.mixed_windings && self.point(side) == self.point(twin)
    }

    /// The corners of `twin` at the start and end of `side`, and the sign that brings its normals
    /// to the winding of `side`.
    #[inline]
    pub(crate) fn across(&self, side: usize, twin: usize) -> ([usize; 2], f32) {
        if self.opposed(side, twin) {
            ([twin, next(twin)], -1.0)
        } else {
            ([next(twin), twin], 1.0)
        }
    }

    /// -1 for a flipped triangle, otherwise 1.
    #[inline]
    pub(crate) fn outward(&self, triangle: usize) -> f32 {
        if self.flipped(triangle) { -1.0 } else { 1.0 }
    }

    /// The shading normal where `point` falls along a side.
    pub(crate) fn normal_along(&self, side: usize, point: Vec3A) -> Vec3A {
        let (start, end) = (self.position(side), self.position(next(side)));
        let [from, to] = [side, next(side)].map(|corner| Vec3A::from(self.normals[corner]));
        direction(from.lerp(to, fraction_along(start, end, point))).unwrap_or(from)
    }
}
