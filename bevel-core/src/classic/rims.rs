//! Lists the creases as each side sees them: from either end, with the normal across.

use crate::Analysis;
use crate::analysis::{NONE, next, previous};
use crate::math::{direction, fraction_along, refill};
use alloc::vec::Vec;
use glam::{BVec4A, Vec3A, Vec3Swizzles, Vec4};

/// A side that is a crease, seen from one of its ends.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Rim {
    /// The shading normal across it, for this side's winding. Then its strength, negative if it is concave.
    pub far: Vec4,
    /// The direction of its other end, then the distance to there in tolerances.
    pub ray: Vec4,
}

/// The first rim of every side that is no crease. Both of its rims are all zeros.
pub(super) const NO_RIM: u32 = 0;

#[derive(Clone, Debug, Default)]
pub(super) struct Rims {
    /// In pairs: a side from its start, then from its end.
    pub all: Vec<Rim>,
    /// Each side's first rim.
    pub of_side: Vec<u32>,
    /// For each point a crease that leaves it, or `NONE`.
    pub leaving: Vec<u32>,
    /// The middle corner of each sliver that passed a crease on from its longest side.
    pub apexes: Vec<u32>,
    /// For each rim of a seam, whether the side across runs past its point.
    passing: Vec<bool>,
}

impl Rims {
    pub fn find(&mut self, analysis: &Analysis, strengths: Option<&[[f32; 3]]>) {
        refill(&mut self.of_side, analysis.twins.len(), NO_RIM);
        refill(&mut self.all, 2, Rim::default());
        self.all.reserve(4 * analysis.report().creases);
        refill(&mut self.leaving, analysis.points.len(), NONE);
        self.passing.clear();
        for seam in analysis.seams.iter().filter(|seam| seam.crease) {
            let [near, far] = seam.sides();
            self.add_along(analysis, [near, far], seam.sign);
            self.add_along(analysis, [far, near], seam.sign);
        }
        self.add_between_twins(analysis);
        // Donors are listed first.
        for side in analysis.sliver_sides().rev() {
            self.add_behind_sliver(analysis, side);
        }
        self.apexes.clear();
        for side in analysis.sliver_sides() {
            self.add_before_sliver(analysis, analysis.longest_side(side / 3));
        }
        for (&first, strength) in self
            .of_side
            .iter()
            .zip(strengths.unwrap_or(&[]).as_flattened())
        {
            for rim in &mut self.all[first as usize..][..2] {
                rim.far.w *= strength.clamp(0.0, 1.0);
            }
        }
    }

    /// The normal across a rim of a side without a twin, if the side there runs past its point.
    pub fn passing_normal(&self, rim: u32) -> Option<Vec3A> {
        (self.passing.get(rim as usize) == Some(&true)).then(|| self.normal(rim as usize))
    }

    pub fn normal(&self, rim: usize) -> Vec3A {
        Vec3A::from_vec4(self.all[rim].far)
    }

    fn add_between_twins(&mut self, analysis: &Analysis) {
        for &twin in &analysis.crease_sides {
            let (side, twin) = (analysis.twins[twin as usize] as usize, twin as usize);
            let ([start, end], sign) = analysis.across(side, twin);
            let normal = |corner: usize| analysis.normal(corner);
            let near = [normal(side), normal(next(side))];
            let far = [normal(start) * sign, normal(end) * sign];
            self.add_twins(
                analysis,
                [side, twin],
                [far, near],
                analysis.crease_sign([side, twin], sign),
            );
        }
    }

    /// A crease along both of a sliver's other sides belongs to the face the sliver is part of.
    fn add_behind_sliver(&mut self, analysis: &Analysis, side: usize) {
        let [after, before] = [next(side), previous(side)].map(|side| self.of_side[side]);
        if after != NO_RIM && before != NO_RIM {
            let normals = [before + 1, after].map(|rim| self.normal(rim as usize));
            self.add_twins(
                analysis,
                [side, analysis.twins[side] as usize],
                [normals; 2],
                self.all[after as usize].far.w,
            );
        }
    }

    /// A crease along only the `long` side of a sliver belongs to the faces along its other two. It lies
    /// there where a T-junction was filled from both sides, or on one side of a seam.
    fn add_before_sliver(&mut self, analysis: &Analysis, long: usize) {
        let (first, shorts) = (self.of_side[long] as usize, [next(long), previous(long)]);
        if self.of_side[long] == NO_RIM || shorts.iter().any(|&side| self.of_side[side] != NO_RIM) {
            return;
        }
        let [start, end, apex] =
            [long, shorts[0], shorts[1]].map(|corner| analysis.position(corner));
        let (from, to) = (self.normal(first), self.normal(first + 1));
        let middle = direction(from.lerp(to, fraction_along(start, end, apex))).unwrap_or(from);
        if let [Some(after), Some(before)] = shorts.map(|side| analysis.twin(side)) {
            let strength = self.all[first].far.w;
            self.add_twins(analysis, [shorts[0], after], [[to, middle]; 2], strength);
            self.add_twins(analysis, [shorts[1], before], [[middle, from]; 2], strength);
            self.apexes.push(shorts[1] as u32);
        }
    }

    /// Adds the rims of a side and its twin. The normals that each sees are given at the ends of
    /// `side`, and for its winding.
    #[inline(always)]
    fn add_twins(
        &mut self,
        analysis: &Analysis,
        [side, twin]: [usize; 2],
        normals: [[Vec3A; 2]; 2],
        strength: f32,
    ) {
        let [far, near] = normals;
        let (rays, first) = (rays(analysis, side), self.all.len() as u32);
        let twin_rims = if analysis.across(side, twin).1 > 0.0 {
            rims([near[1], near[0]], [rays[1], rays[0]], strength)
        } else {
            rims([-near[0], -near[1]], rays, strength)
        };
        let ([a, b], [c, d]) = (rims(far, rays, strength), twin_rims);
        self.all.extend([a, b, c, d]);
        (self.of_side[side], self.of_side[twin]) = (first, first + 2);
        for side in [side, twin] {
            self.leaving[analysis.point(side) as usize] = side as u32;
        }
    }

    /// Adds rims for a side that lies along `far`. Of several such, each end takes the one that reaches it.
    fn add_along(&mut self, analysis: &Analysis, [side, far]: [usize; 2], sign: f32) {
        let fresh = self.of_side[side] == NO_RIM;
        if fresh {
            self.of_side[side] = self.all.len() as u32;
            self.all.extend([Rim::default(); 2]);
            self.passing.resize(self.all.len(), false);
        }
        let first = self.of_side[side] as usize;
        let normals = [(first, side), (first + 1, next(side))].map(|(rim, corner)| {
            self.passing[rim] = analysis.corner_at(far, corner).is_none();
            match self.passing[rim] && !fresh {
                true => self.normal(rim),
                false => analysis.normal_along(far, analysis.position(corner)) * sign,
            }
        });
        let rims = rims(
            normals,
            rays(analysis, side),
            analysis.crease_sign([side, far], sign),
        );
        self.all[first..][..2].copy_from_slice(&rims);
    }
}

/// Unlike `extend`, this does not take the vector apart.
#[inline(always)]
fn with_fourth(vector: Vec3A, fourth: f32) -> Vec4 {
    Vec4::select(
        BVec4A::new(true, true, true, false),
        vector.xyzz(),
        Vec4::splat(fourth),
    )
}

#[inline(always)]
fn rims(normals: [Vec3A; 2], rays: [Vec4; 2], strength: f32) -> [Rim; 2] {
    let rim = |end: usize| Rim {
        far: with_fourth(normals[end], strength),
        ray: rays[end],
    };
    [rim(0), rim(1)]
}

/// A side's ray from its start, then from its end.
#[inline(always)]
fn rays(analysis: &Analysis, side: usize) -> [Vec4; 2] {
    let along =
        (analysis.position(next(side)) - analysis.position(side)) * analysis.tolerance.recip();
    let length = along.length();
    let ray = with_fourth(along / length, length);
    [ray, ray * Vec4::new(-1.0, -1.0, -1.0, 1.0)]
}
