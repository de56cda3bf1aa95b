//! The default packing: only creases are rounded, and edge values are distances.
//!
//! A side that is no crease has no use for its slot, which goes to the creases that touch the corner
//! the side starts at. That leaves at most one corner out: the one whose leaving side is a crease and
//! whose arriving side is not. Its other crease rides on the smooth normal, with a fourth distance.

use super::blend::LEAST_COSINE;
use super::encode::{GROUPS, slot_order};
use super::rims::NO_RIM;
use super::rings::OFF_CREASE;
use super::{CANCELLED, Corners, Packer};
use crate::lanes::{LANES, Lanes, Vectors, by_corner, by_lane, four};
use core::iter::zip;
use wide::u32x4;

/// The distance to a crease that is not there: beyond any radius, yet safe to interpolate.
const FAR: Lanes = Lanes::from_array([1e20; LANES]);
/// The slope at which a crease is taken to turn away past its end. Without it a hole's rim would
/// leave streaks along its tangents.
const VEER: f32 = 0.3;

impl Corners {
    /// Corner `k` of triangles without any bevel.
    #[inline(always)]
    pub(super) fn plain(normal: Vectors, k: usize) -> Self {
        let mut edge = Vectors([FAR; 3]);
        edge.0[k] = -FAR;
        Self {
            sharp: normal,
            smooth: normal,
            lines: [normal; 2],
            edge,
            strength: [Lanes::ZERO; 2],
        }
    }
}

/// The creases at one corner of four triangles. Pairs are for the side that leaves, then the one that arrives.
#[derive(Clone, Copy, Default)]
pub(super) struct Neighbourhood {
    /// As in the rings.
    places: [u32; LANES],
    /// From this corner to the next and to the previous, in tolerances.
    others: [Vectors; 2],
    /// How far the previous corner is from the line of the side that leaves: in tolerances, squared.
    height: Lanes,
    /// Whether the side itself is a crease.
    own: [Lanes; 2],
    /// For the smooth normal, then the line behind: the dot product with the sharp normal, and the length.
    dots: [Lanes; 2],
    lengths: [Lanes; 2],
    /// Whether any crease touches the corner.
    on_crease: Lanes,
    /// How far the next and the previous corner are from the first crease each way: in tolerances, squared.
    distances: [[Lanes; 2]; 2],
}

pub(super) type Scratch = [[Neighbourhood; 3]; GROUPS];

/// Groups of four triangles on their way through the steps, which pass over those that no crease touches.
struct Block<'a> {
    scratch: &'a mut Scratch,
    groups: &'a mut [[Corners; 3]],
    creased: [bool; GROUPS],
}

impl Block<'_> {
    #[inline(always)]
    fn each(&mut self, step: impl Fn(&mut [Neighbourhood; 3], &mut [Corners; 3])) {
        for ((out, around), creased) in self
            .groups
            .iter_mut()
            .zip(&mut *self.scratch)
            .zip(&self.creased)
        {
            if *creased {
                step(around, out);
            }
        }
    }

    #[inline(always)]
    fn each_corner(&mut self, step: impl Fn(&mut Neighbourhood, &mut Corners)) {
        self.each(|around, out| zip(around, out).for_each(|(at, out)| step(at, out)));
    }
}

impl Packer<'_> {
    /// Each step is taken for every group before the next, so that its long waits overlap.
    pub(super) fn mended_triangles(
        &self,
        first: usize,
        scratch: &mut Scratch,
        groups: &mut [[Corners; 3]],
    ) {
        let analysis = self.analysis;
        let mut creased = [false; GROUPS];
        let steps = groups.iter_mut().zip(&mut *scratch).zip(&mut creased);
        for (first, ((out, around), creased)) in (first..).step_by(LANES).zip(steps) {
            let places = four(self.rings.places.as_chunks::<3>().0, first);
            let normals = four(analysis.normals.as_chunks::<3>().0, first);
            let sharp = Vectors::of_corners(normals);
            if places.iter().all(|&&places| places == [OFF_CREASE; 3]) {
                *out = by_corner(|k| Corners::plain(sharp[k], k));
                continue;
            }
            let rims = four(self.rings.rims.of_side.as_chunks::<3>().0, first);
            let creases = by_corner(|k| {
                let rims = u32x4::from(by_lane(|lane| rims[lane][k]));
                Lanes::from_bits(rims.simd_ne(u32x4::splat(NO_RIM)))
            });
            let sides = analysis.scaled_sides_of(four(&analysis.faces, first));
            let area = sides[0].cross(sides[1]).length_squared();
            *creased = true;
            for (k, before) in [(0, 2), (1, 0), (2, 1)] {
                out[k].sharp = sharp[k];
                around[k].own = [creases[k], creases[before]];
                around[k].height = area / sides[k].length_squared();
                around[k].others = [sides[k], -sides[before]];
                around[k].places = by_lane(|lane| places[lane][k]);
            }
        }
        let mut block = Block {
            scratch,
            groups,
            creased,
        };
        block.each_corner(|at, out| self.look_around(at, out));
        block.each_corner(|at, out| at.round(out));
        block.each_corner(|at, out| at.lend_line(out));
        block.each(|around, out| set_edges(around, analysis.tolerance, out));
    }

    /// Measures the other corners from the creases at this one. Leaves in `out` the normals across those
    /// creases, their strengths, and the point's sum.
    #[inline(always)]
    fn look_around(&self, at: &mut Neighbourhood, out: &mut Corners) {
        let around = by_lane(
            #[inline(always)]
            |lane| self.rings.around(at.places[lane]),
        );
        out.smooth = Vectors::new(by_lane(|lane| around[lane].sum));
        let mut lengths = [Lanes::ZERO; 2];
        for end in 0..2 {
            let rims = by_lane(|lane| around[lane].rims[end]);
            (out.lines[end], out.strength[end]) =
                Vectors::with_fourth(by_lane(|lane| rims[lane].far));
            // Where there is no rim the ray is a point.
            let (ray, length) = Vectors::with_fourth(by_lane(|lane| rims[lane].ray));
            lengths[end] = length;
            for (distances, other) in at.distances.iter_mut().zip(at.others) {
                let along = other.dot(ray).fast_max(Lanes::ZERO);
                let beyond = (along - length).fast_max(Lanes::ZERO) * VEER;
                distances[end] = (other - ray * along).length_squared() + beyond * beyond;
            }
        }
        at.on_crease = (lengths[0] + lengths[1]).simd_gt(Lanes::ZERO);
    }
}

#[inline(always)]
fn set_edges(around: &[Neighbourhood; 3], tolerance: f32, out: &mut [Corners; 3]) {
    let creases = by_corner(|k| around[k].own[0]);
    for [k, after, before] in [[0, 1, 2], [1, 2, 0], [2, 0, 1]] {
        let from_after = around[after].touching(1, tolerance);
        let from_before = around[before].touching(0, tolerance);
        // Past an obtuse corner, a side's line runs on where its crease has turned away.
        let height = around[after]
            .height
            .fast_max(around[after].nearest(1))
            .fast_max(around[before].nearest(0));
        let opposite = creases[after].select(height.sqrt() * tolerance, from_after);
        let fourth = (creases[after] & !creases[k]).select(from_after, FAR);
        let fourth = (creases[before] & !creases[after]).select(from_before, fourth);
        let ([own, ahead, behind], edge) = (slot_order(k), &mut out[k].edge.0);
        edge[own] = -opposite.fast_max(Lanes::splat(tolerance));
        edge[ahead] = (creases[before] | !creases[k]) & fourth;
        edge[behind] = !creases[before] & from_before;
    }
}

impl Neighbourhood {
    /// How far the next (0) or the previous corner is from the creases here: in tolerances, squared.
    #[inline(always)]
    fn nearest(&self, other: usize) -> Lanes {
        self.distances[other][0].fast_min(self.distances[other][1])
    }

    /// How far that corner is from the creases here that are not sides of the triangle.
    #[inline(always)]
    fn touching(&self, other: usize, tolerance: f32) -> Lanes {
        let [ahead, behind] = self.distances[other];
        let squared = self.own[0].select(behind, self.own[1].select(ahead, self.nearest(other)));
        self.on_crease.select(squared.sqrt() * tolerance, FAR)
    }

    /// Turns what was found around the corner into its normals and strengths.
    #[inline(always)]
    fn round(&mut self, out: &mut Corners) {
        let (sharp, sum, strength) = (out.sharp, out.smooth, out.strength);
        // A tilted line's squared length is twice its dot product with the sharp normal.
        let mut dots = [Lanes::ONE; 2];
        for (end, dot) in dots.iter_mut().enumerate() {
            let cosine = sharp.dot(out.lines[end]);
            let tilted = self.own[end] & cosine.simd_gt(Lanes::splat(0.5 * CANCELLED - 1.0));
            out.lines[end] = sharp + out.lines[end].or_zero(tilted);
            *dot += tilted & cosine;
        }
        // Where the point's normal is behind this face, as at a card's corner, the lines stand in.
        let sound = sum.dot(sharp).simd_gt(Lanes::splat(CANCELLED));
        out.smooth = sum.or(sound, out.lines[0] + out.lines[1]);
        let dot = sound.select(sum.dot(sharp), dots[0] + dots[1]);

        self.dots = [dot, dots[1]];
        // Too long for a line that is not tilted, but its dot product is then the divisor anyway.
        self.lengths = [
            out.smooth.length_squared().sqrt(),
            (dots[1] + dots[1]).sqrt(),
        ];

        let any_own = self.own[0] | self.own[1];
        let second_stronger = strength[0].abs().simd_lt(strength[1].abs());
        out.strength = [
            (second_stronger & !any_own).select(strength[1], strength[0]),
            any_own & strength[1],
        ];
    }

    /// A leaving side that is no crease lends its line to the smooth normal's [`tilt`](super::blend::tilt),
    /// less the other line's. The line may have any length, so it is multiplied by what they divide by.
    #[inline(always)]
    fn lend_line(&self, out: &mut Corners) {
        let lent = self.on_crease & !self.own[0];
        let divisor =
            |which: usize| lent & self.dots[which].fast_max(self.lengths[which] * LEAST_COSINE);
        let (smooth, behind) = (divisor(1), divisor(0));
        let sharp = lent.select(
            smooth * (behind - self.dots[0]) + behind * self.dots[1],
            Lanes::ONE,
        );
        out.lines[0] = out.lines[0] * sharp + out.smooth * smooth - out.lines[1] * behind;
    }
}
