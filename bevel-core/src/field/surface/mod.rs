//! Cuts the surface into as few trapezoids as describe it, whatever its triangulation.
//!
//! Triangles grow into nearly flat regions, each region's outline is traced and simplified, and a
//! sweep cuts the outline into trapezoids.

mod outline;
mod regions;
mod shading;
mod sweep;

use super::Space;
use super::layout::Piece;
use crate::Analysis;
use crate::parallel::{Workers, share};
use alloc::vec::Vec;
use glam::{Vec2, Vec3A};
use outline::Outline;
pub(super) use regions::Region;
use regions::Regions;
use shading::Shading;
use sweep::Sweep;

/// In radii: how far a piece may lie from the surface. It tilts a normal by under half a degree.
const TOLERANCE: f32 = 0.005;
const REGIONS_PER_WORKER: usize = 4096;

/// The pieces of a mesh, sorted by smooth patch, the largest patch first.
#[derive(Clone, Debug, Default)]
pub(super) struct Surface {
    pub pieces: Vec<Piece>,
    /// Each piece's place in `regions`.
    piece_regions: Vec<u32>,
    regions: Regions,
    workers: Workers<Cutter>,
}

impl Surface {
    pub fn cut(&mut self, analysis: &Analysis, space: &Space) {
        self.pieces.clear();
        self.piece_regions.clear();
        self.regions.grow(analysis, space);
        let regions = &self.regions;
        let count = regions.list.len();
        let cutters = self
            .workers
            .run(count / REGIONS_PER_WORKER, |cutter, worker| {
                cutter.pieces.clear();
                cutter.piece_regions.clear();
                for region in share(count, worker) {
                    cutter.cut(analysis, space, regions, &regions.list[region]);
                    cutter
                        .piece_regions
                        .resize(cutter.pieces.len(), region as u32);
                }
            });
        for cutter in cutters {
            self.pieces.extend_from_slice(&cutter.pieces);
            self.piece_regions.extend_from_slice(&cutter.piece_regions);
        }
    }

    pub fn regions(&self) -> &[Region] {
        &self.regions.list
    }

    #[inline]
    pub fn region_index(&self, piece: u32) -> usize {
        self.piece_regions[piece as usize] as usize
    }

    #[inline]
    pub fn region(&self, piece: u32) -> &Region {
        &self.regions.list[self.region_index(piece)]
    }
}

/// Axes on a region's plane, around its centre.
#[derive(Clone, Copy, Debug)]
struct Frame {
    centre: Vec3A,
    normal: Vec3A,
    across: Vec3A,
    up: Vec3A,
}

impl Frame {
    fn new(region: &Region, up: Vec3A) -> Self {
        let normal = region.normal;
        let across = up.cross(normal).try_normalize();
        let across = across.unwrap_or_else(|| normal.any_orthonormal_vector());
        Self {
            centre: region.centre,
            normal,
            across,
            up: normal.cross(across),
        }
    }

    #[inline]
    fn direction(&self, vector: Vec3A) -> Vec2 {
        Vec2::new(vector.dot(self.across), vector.dot(self.up))
    }

    #[inline]
    fn project(&self, point: Vec3A) -> Vec2 {
        self.direction(point - self.centre)
    }
}

/// One worker's scratch and output.
#[derive(Clone, Debug, Default)]
struct Cutter {
    outline: Outline,
    sweep: Sweep,
    pieces: Vec<Piece>,
    piece_regions: Vec<u32>,
}

impl Cutter {
    fn cut(&mut self, analysis: &Analysis, space: &Space, regions: &Regions, region: &Region) {
        self.outline.trace(analysis, space, regions, region);
        // With its longest side upright, a triangle or rectangle is one piece.
        let frame = Frame::new(region, self.outline.longest_side());
        let shading = Shading::fit(analysis, space, regions.members(region), region, &frame);
        let centre = frame.direction(frame.centre);
        self.sweep.run(&self.outline, &frame, |trapezoid| {
            self.pieces.push(Piece {
                normal: frame.normal.into(),
                offset: frame.normal.dot(frame.centre),
                across: frame.across.into(),
                left: trapezoid.left + centre.x,
                right: trapezoid.right + centre.x,
                lower: [trapezoid.lower.x + centre.y, trapezoid.lower.y],
                upper: [trapezoid.upper.x + centre.y, trapezoid.upper.y],
                tilt: match &shading {
                    Some(shading) => shading.pack(Vec2::new(trapezoid.left, trapezoid.lower.x)),
                    None => [0; 3],
                },
            });
        });
    }
}
