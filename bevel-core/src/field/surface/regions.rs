//! Groups triangles into regions: connected, nearly flat, with a shading normal that varies linearly.

use super::{Space, TOLERANCE};
use crate::Analysis;
use crate::analysis::{NONE, Seam};
use crate::lanes::by_corner;
use crate::math::{Sets, refill};
use alloc::vec::Vec;
use core::cmp::Reverse;
use core::ops::Range;
use glam::Vec3A;

/// Bounds the sweep's work on one region, which can be quadratic.
const MOST_MEMBERS: usize = 4096;
/// A face turned further than this from the region would not project onto it faithfully.
const MIN_FACING: f32 = 0.94;
/// In radians: how far a shading normal may be from the seed's linear prediction.
const NORMAL_TOLERANCE: f32 = 0.008;
/// In radii: this near the seed a region may fit worse, as the kernel averages the misfit away.
const NEAR: f32 = 0.6;
const NEAR_TOLERANCE: f32 = 0.008;
const NEAR_NORMAL_TOLERANCE: f32 = 0.03;
/// In radians: a shading normal this close to the face's is taken to be the face's.
const FLAT_TOLERANCE: f32 = 0.003;

#[derive(Clone, Debug)]
pub(in crate::field) struct Region {
    pub centre: Vec3A,
    pub normal: Vec3A,
    pub area: f32,
    /// Regions with no crease between them share a patch.
    pub patch: u32,
    pub part: u32,
    pub curved: bool,
    pub members: Range<u32>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Regions {
    pub list: Vec<Region>,
    /// Triangles, region by region.
    members: Vec<u32>,
    /// Each triangle's place in `members`.
    slots: Vec<u32>,
    /// Each triangle's region, in order of growth.
    owners: Vec<u32>,
    /// Each side that a T-junction lies on, in order, with the side that it smoothly continues into.
    junctions: Vec<[usize; 2]>,
    /// Pairs of regions that a crease lies between.
    creased: Vec<[u32; 2]>,
    patches: Sets,
    patch_areas: Vec<f32>,
}

/// A triangle in the field's space, turned to face outward.
pub(super) struct Face {
    pub corners: [Vec3A; 3],
    pub normals: [Vec3A; 3],
    pub normal: Vec3A,
    pub area: f32,
}

impl Face {
    #[inline]
    pub fn new(analysis: &Analysis, space: &Space, triangle: usize) -> Self {
        let outward = analysis.outward(triangle);
        let points = analysis.faces[triangle];
        let corners = by_corner(|k| space.local(analysis.points[points[k] as usize].into()));
        let normals = &analysis.normals.as_chunks::<3>().0[triangle];
        let normal = Vec3A::from(analysis.face_normals[triangle]);
        let doubled = (corners[1] - corners[0]).cross(corners[2] - corners[0]);
        Self {
            corners,
            normals: by_corner(|k| Vec3A::from(normals[k]) * outward),
            normal: normal * outward,
            // Never zero, as it is a weight.
            area: (0.5 * doubled.dot(normal)).max(1e-18),
        }
    }

    #[inline]
    fn curved(&self) -> bool {
        let [a, b, c] = by_corner(|k| (self.normals[k] - self.normal).abs());
        a.max(b).max(c).cmpgt(Vec3A::splat(FLAT_TOLERANCE)).any()
    }
}

/// A region as it grows from its seed triangle.
struct Growth {
    origin: Vec3A,
    /// The shading normal at `origin`.
    shading: Vec3A,
    /// Two of the seed's barycentric gradients, each with the shading normal's change along it.
    gradients: [[Vec3A; 2]; 2],
    area: f32,
    /// Sums over the members, weighted by area.
    normals: Vec3A,
    centres: Vec3A,
    curved: bool,
}

impl Growth {
    fn new(seed: &Face) -> Self {
        let [origin, b, c] = seed.corners;
        let mut growth = Self {
            origin,
            shading: seed.normals[0],
            gradients: [[Vec3A::ZERO; 2]; 2],
            area: 0.0,
            normals: Vec3A::ZERO,
            centres: Vec3A::ZERO,
            curved: false,
        };
        growth.add(seed);
        if growth.curved {
            let doubled = (b - origin).cross(c - origin);
            let dual = doubled / doubled.length_squared().max(1e-30);
            growth.gradients = [
                [(c - origin).cross(dual), seed.normals[1] - seed.normals[0]],
                [dual.cross(b - origin), seed.normals[2] - seed.normals[0]],
            ];
        }
        growth
    }

    #[inline]
    fn add(&mut self, face: &Face) {
        let [a, b, c] = face.corners.map(|corner| corner - self.origin);
        self.area += face.area;
        self.normals += face.normal * face.area;
        self.centres += (a + b + c) * (face.area / 3.0);
        self.curved |= face.curved();
    }

    #[inline]
    fn accepts(&self, face: &Face, rounding: f32) -> bool {
        let (normal, centre) = (self.normals / self.area, self.centres / self.area);
        let fits = |k: usize| {
            let (offset, shading) = (face.corners[k] - self.origin, face.normals[k]);
            let change = |[along, change]: [Vec3A; 2]| change * along.dot(offset);
            let (first, second) = (change(self.gradients[0]), change(self.gradients[1]));
            let misfit = (self.shading + first + second - shading).length_squared();
            let [most_height, most_misfit] = match offset.length_squared() < NEAR * NEAR {
                true => [NEAR_TOLERANCE, NEAR_NORMAL_TOLERANCE],
                false => [TOLERANCE, NORMAL_TOLERANCE],
            };
            (normal.dot(offset - centre).abs() <= most_height.max(rounding))
                & (misfit <= most_misfit * most_misfit)
        };
        (normal.dot(face.normal) > MIN_FACING) & fits(0) & fits(1) & fits(2)
    }
}

impl Regions {
    /// Finds the regions and sorts them by patch, largest first. A mesh without creases has none.
    pub fn grow(&mut self, analysis: &Analysis, space: &Space) {
        self.list.clear();
        let report = analysis.report();
        let smooth = report.creases + report.non_manifold_edges == 0 && report.parts <= 1;
        if smooth || !space.resolves_bevels() {
            return;
        }
        self.members.clear();
        refill(&mut self.slots, analysis.faces.len(), NONE);
        refill(&mut self.owners, analysis.faces.len(), NONE);
        self.junctions.clear();
        let smooth_seams = analysis.seams.iter().filter(|seam| !seam.crease);
        self.junctions.extend(
            smooth_seams
                .map(Seam::sides)
                .flat_map(|[a, b]| [[a, b], [b, a]]),
        );
        self.junctions.sort_unstable();
        for seed in 0..analysis.faces.len() {
            if self.slots[seed] == NONE && !analysis.skipped(seed) && !analysis.sliver(seed) {
                self.grow_from(analysis, space, seed);
            }
        }
        self.find_patches(analysis);
        self.sort_by_patch();
    }

    fn grow_from(&mut self, analysis: &Analysis, space: &Space, seed: usize) {
        let start = self.members.len();
        let face = Face::new(analysis, space, seed);
        let mut growth = Growth::new(&face);
        self.admit(seed);
        let mut visited = start;
        while visited < self.members.len() && self.members.len() - start < MOST_MEMBERS {
            let first_side = 3 * self.members[visited] as usize;
            visited += 1;
            for side in first_side..first_side + 3 {
                match analysis.twin(side) {
                    Some(_) if analysis.is_crease(side) => {}
                    Some(twin) => self.offer(analysis, space, twin / 3, &mut growth),
                    None => {
                        for junction in self.junctions_on(side) {
                            let neighbour = self.junctions[junction][1] / 3;
                            self.offer(analysis, space, neighbour, &mut growth);
                        }
                    }
                }
            }
        }
        self.list.push(Region {
            centre: growth.origin + growth.centres / growth.area,
            normal: (growth.normals / growth.area).normalize_or(face.normal),
            area: growth.area,
            patch: 0,
            part: analysis.parts[seed],
            curved: growth.curved,
            members: start as u32..self.members.len() as u32,
        });
    }

    fn junctions_on(&self, side: usize) -> Range<usize> {
        let before = |side| self.junctions.partition_point(|pair| pair[0] < side);
        before(side)..before(side + 1)
    }

    /// Whether the region goes on across a side that has no twin.
    pub fn continues_past(&self, region: &Region, side: usize) -> bool {
        let mut beyond = self.junctions[self.junctions_on(side)].iter();
        beyond.any(|pair| self.holds(region, pair[1] / 3))
    }

    #[inline]
    fn offer(&mut self, analysis: &Analysis, space: &Space, triangle: usize, growth: &mut Growth) {
        if self.slots[triangle] == NONE {
            let face = Face::new(analysis, space, triangle);
            if growth.accepts(&face, space.rounding) {
                growth.add(&face);
                self.admit(triangle);
            }
        }
    }

    #[inline]
    fn admit(&mut self, triangle: usize) {
        self.slots[triangle] = self.members.len() as u32;
        self.owners[triangle] = self.list.len() as u32;
        self.members.push(triangle as u32);
    }

    fn find_patches(&mut self, analysis: &Analysis) {
        let count = self.list.len();
        self.patches.reset(count);
        self.creased.clear();
        let mut meet = |sides: [usize; 2], crease: bool| {
            let [a, b] = sides.map(|side| self.owners[side / 3]);
            if a == b || a == NONE || b == NONE {
            } else if crease {
                self.creased.push([a, b]);
            } else {
                self.patches.join(a, b);
            }
        };
        for (side, &twin) in analysis.twins.iter().enumerate() {
            if (twin as usize) < side {
                meet([side, twin as usize], analysis.is_crease(side));
            }
        }
        for seam in &analysis.seams {
            meet(seam.sides(), seam.crease);
        }

        let roots = self.patches.roots();
        for (region, &root) in self.list.iter_mut().zip(roots) {
            region.patch = root;
        }
        // A crease that fades out has one patch on both sides, and would not be seen as a crease.
        for pair in &self.creased {
            if roots[pair[0] as usize] == roots[pair[1] as usize] {
                for &region in pair {
                    self.list[region as usize].patch = count as u32 + region;
                }
            }
        }
    }

    fn sort_by_patch(&mut self) {
        refill(&mut self.patch_areas, 2 * self.list.len(), 0.0);
        for region in &self.list {
            self.patch_areas[region.patch as usize] += region.area;
        }
        self.list.sort_unstable_by_key(|region| {
            let area = self.patch_areas[region.patch as usize];
            (Reverse(area.to_bits()), region.patch, region.members.start)
        });
    }

    #[inline]
    pub fn members(&self, region: &Region) -> &[u32] {
        &self.members[region.members.start as usize..region.members.end as usize]
    }

    /// A member's place among those of all regions.
    #[inline]
    pub fn slot(&self, triangle: usize) -> usize {
        self.slots[triangle] as usize
    }

    #[inline]
    pub fn holds(&self, region: &Region, triangle: usize) -> bool {
        region.members.contains(&self.slots[triangle])
    }
}
