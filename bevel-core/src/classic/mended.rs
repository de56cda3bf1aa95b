//! The default packing: only creases are rounded, and edge values are distances.
//!
//! A side that is no crease has no use for its slot, which goes to the creases that touch the corner
//! the side starts at. That leaves at most one corner out: the one whose leaving side is a crease and
//! whose arriving side is not. Its other crease rides on the smooth normal, with a fourth distance.

use super::blend::LEAST_COSINE;
use super::encode::slot_order;
use super::rings::{Around, NO_RIM, Rim};
use super::{CANCELLED, Corners, Packer};
use crate::lanes::{LANES, Lanes, Vectors, by_lane, truths};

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
struct Neighbourhood<'a> {
    points: [u32; LANES],
    around: [&'a Around; LANES],
    /// Whether the side itself is a crease.
    own: [Lanes; 2],
    /// The first crease that way.
    rims: [[&'a Rim; LANES]; 2],
}

/// How far the next and the previous corner are from the creases at one corner.
#[derive(Clone, Copy, Default)]
struct Distances {
    /// From those creases that are not sides of the triangle.
    touching: [Lanes; 2],
    /// Each from the side it is opposite, in tolerances, squared.
    opposite: [Lanes; 2],
}

impl Packer<'_> {
    pub(super) fn mended_triangles(&self, triangles: [usize; LANES], out: &mut [Corners; 3]) {
        let normals = by_lane(|lane| &self.analysis.normals.as_chunks::<3>().0[triangles[lane]]);
        let around = by_lane(|lane| &self.rings.corners.as_chunks::<3>().0[triangles[lane]]);
        let sharp = |k: usize| Vectors::new(by_lane(|lane| normals[lane][k]));
        if !around
            .iter()
            .any(|corners| corners.iter().any(Around::on_crease))
        {
            return (0..3).for_each(|k| out[k] = Corners::plain(sharp(k), k));
        }
        let faces = by_lane(|lane| self.analysis.faces[triangles[lane]]);
        let rims = by_lane(|lane| self.rings.side_rims.as_chunks::<3>().0[triangles[lane]]);
        let is_crease = |k: usize| truths(|lane| rims[lane][k] != NO_RIM);
        let creases = [is_crease(0), is_crease(1), is_crease(2)];
        let sides = self.analysis.scaled_sides_of(faces.each_ref());
        let mut distances = [Distances::default(); 3];
        for (k, before) in [(0, 2), (1, 0), (2, 1)] {
            let first_rims =
                |end: usize| by_lane(|lane| &self.rings.rims[around[lane][k].rims[end] as usize]);
            let at = Neighbourhood {
                points: by_lane(|lane| faces[lane][k]),
                around: by_lane(|lane| &around[lane][k]),
                own: [creases[k], creases[before]],
                rims: [first_rims(0), first_rims(1)],
            };
            at.round(sharp(k), &mut out[k]);
            distances[k] = self.distances(&at, [sides[k], -sides[before]]);
        }
        self.set_edges(creases, &distances, out);
    }

    #[inline(always)]
    fn distances(&self, at: &Neighbourhood, others: [Vectors; 2]) -> Distances {
        let (points, tolerance) = (&self.analysis.points, self.analysis.tolerance);
        let hub = Vectors::gather(points, by_lane(|lane| at.points[lane] as usize));
        let mut from_rim = [[Lanes::ZERO; 2]; 2];
        for (distances, rims) in from_rim.iter_mut().zip(at.rims) {
            let tip = Vectors::gather(
                points,
                by_lane(|lane| (at.points[lane] ^ rims[lane].span) as usize),
            );
            // Where there is no rim the ray is a point.
            let ray = (tip - hub) * Lanes::splat(tolerance.recip());
            let length_squared = ray.length_squared() + 1e-6;
            let per_length_squared = Lanes::ONE / length_squared;
            for (distance, other) in distances.iter_mut().zip(others) {
                let along = other.dot(ray).fast_max(Lanes::ZERO) * per_length_squared;
                let beyond = (along - 1.0).fast_max(Lanes::ZERO) * VEER;
                *distance =
                    (other - ray * along).length_squared() + beyond * beyond * length_squared;
            }
        }
        let (area, mut out) = (
            others[0].cross(others[1]).length_squared(),
            Distances::default(),
        );
        let on_crease = truths(|lane| at.around[lane].on_crease());
        for other in 0..2 {
            let (ahead, behind) = (from_rim[0][other], from_rim[1][other]);
            let nearest = ahead.fast_min(behind);
            let touching = at.own[0].select(behind, at.own[1].select(ahead, nearest));
            out.touching[other] = on_crease.select(touching.sqrt() * tolerance, FAR);
            // Past an obtuse corner, a side's line runs on where its crease has turned away.
            out.opposite[other] = (area / others[1 - other].length_squared()).fast_max(nearest);
        }
        out
    }

    #[inline(always)]
    fn set_edges(&self, creases: [Lanes; 3], distances: &[Distances; 3], out: &mut [Corners; 3]) {
        let tolerance = self.analysis.tolerance;
        for [k, after, before] in [[0, 1, 2], [1, 2, 0], [2, 0, 1]] {
            let (from_after, from_before) = (&distances[after], &distances[before]);
            let height = from_after.opposite[1]
                .fast_max(from_before.opposite[0])
                .sqrt()
                * tolerance;
            let opposite = creases[after].select(height, from_after.touching[1]);
            let fourth = (creases[after] & !creases[k]).select(from_after.touching[1], FAR);
            let fourth =
                (creases[before] & !creases[after]).select(from_before.touching[0], fourth);
            let ([own, ahead, behind], edge) = (slot_order(k), &mut out[k].edge.0);
            edge[own] = -opposite.fast_max(Lanes::splat(tolerance));
            edge[ahead] = (creases[k] & !creases[before]).select(Lanes::ZERO, fourth);
            edge[behind] = creases[before].select(Lanes::ZERO, from_before.touching[0]);
        }
    }
}

impl Neighbourhood<'_> {
    /// Sets the corner's normals and strengths.
    #[inline(always)]
    fn round(&self, sharp: Vectors, out: &mut Corners) {
        let (mut lines, mut strength) = ([sharp; 2], [Lanes::ZERO; 2]);
        for end in 0..2 {
            let far = Vectors::new(by_lane(|lane| self.rims[end][lane].far[end]));
            let line = sharp + far;
            lines[end] = line.or(
                self.own[end] & line.length_squared().simd_gt(Lanes::splat(CANCELLED)),
                sharp,
            );
            strength[end] = Lanes::from_array(by_lane(|lane| self.rims[end][lane].strength));
        }
        // Where the point's normal is behind this face, as at a card's corner, the lines stand in.
        let sum = Vectors::new(by_lane(|lane| self.around[lane].sum));
        let smooth = sum.or(
            sum.dot(sharp).simd_gt(Lanes::splat(CANCELLED)),
            lines[0] + lines[1],
        );
        let touching = sharp + tilt(smooth, sharp) - tilt(lines[1], sharp);

        let on_crease = truths(|lane| self.around[lane].on_crease());
        let (any_own, second_stronger) = (
            self.own[0] | self.own[1],
            strength[0].abs().simd_lt(strength[1].abs()),
        );
        out.sharp = sharp;
        out.smooth = smooth.or(on_crease, sharp).normalize();
        out.lines = [
            touching.or(on_crease & !self.own[0], lines[0]).normalize(),
            lines[1].normalize(),
        ];
        out.strength = [
            (second_stronger & !any_own).select(strength[1], strength[0]),
            any_own & strength[1],
        ];
    }
}

/// The blend's [`tilt`](super::blend::tilt) in each lane, for a `normal` of any length.
#[inline(always)]
fn tilt(normal: Vectors, sharp: Vectors) -> Vectors {
    let cosine = normal.dot(sharp);
    let least = normal.length_squared().sqrt() * LEAST_COSINE;
    (normal - sharp * cosine) * (Lanes::ONE / cosine.fast_max(least))
}
