//! Traces the loops around a region, and drops the points that add nothing to their shape.

use super::regions::{Region, Regions};
use super::{Space, TOLERANCE};
use crate::Analysis;
use crate::analysis::{next, previous};
use crate::math::refill;
use alloc::vec::Vec;
use glam::Vec3A;

/// In radii: points this close to a line are on it.
const STRAIGHT: f32 = 3e-4;
/// In radii: the longest chord that may stand for a curve. A long straight side never bends.
const LONGEST_CHORD: f32 = 2.0;

/// The start of one of a loop's sides.
#[derive(Clone, Copy, Debug)]
pub(super) struct Point {
    pub at: Vec3A,
    /// The side is a slit inside the region, which a T-junction has left.
    slit: bool,
}

/// Closed loops, with the region on their left.
#[derive(Clone, Debug, Default)]
pub(super) struct Outline {
    points: Vec<Point>,
    /// Where each loop ends in `points`.
    ends: Vec<usize>,
    /// Distances below this are rounding.
    pub resolution: f32,
    /// For each member triangle, a bit for each side that is on the outline, and for each not yet traced.
    outer: Vec<u8>,
    untraced: Vec<u8>,
    traced: Vec<Point>,
}

impl Outline {
    pub fn trace(
        &mut self,
        analysis: &Analysis,
        space: &Space,
        regions: &Regions,
        region: &Region,
    ) {
        self.points.clear();
        self.ends.clear();
        let members = regions.members(region);
        let is_inner = |side: usize| {
            analysis.twin(side).is_some_and(|twin| {
                let turned = || analysis.flipped(side / 3) != analysis.flipped(twin / 3);
                regions.holds(region, twin / 3)
                    && turned() == (analysis.point(side) == analysis.point(twin))
            })
        };
        refill(&mut self.outer, members.len(), 0);
        for (sides, &triangle) in self.outer.iter_mut().zip(members) {
            for k in 0..3 {
                *sides |= u8::from(!is_inner(3 * triangle as usize + k)) << k;
            }
        }
        self.untraced.clone_from(&self.outer);

        for (first, &triangle) in members.iter().enumerate() {
            while self.untraced[first] != 0 {
                let start = 3 * triangle as usize + self.untraced[first].trailing_zeros() as usize;
                let mut side = start;
                // Turns about the end of each side until it meets the outline again.
                loop {
                    let (place, bit) = (
                        regions.slot(side / 3) - region.members.start as usize,
                        1 << (side % 3),
                    );
                    if self.outer[place] & bit == 0 {
                        side = analysis.twins[side] as usize;
                    } else {
                        self.untraced[place] &= !bit;
                        let corner = if analysis.flipped(side / 3) {
                            next(side)
                        } else {
                            side
                        };
                        self.points.push(Point {
                            at: space.local(analysis.position(corner)),
                            slit: analysis.twin(side).is_none()
                                && regions.continues_past(region, side),
                        });
                    }
                    side = if analysis.flipped(side / 3) {
                        previous(side)
                    } else {
                        next(side)
                    };
                    if side == start {
                        break;
                    }
                }
                self.ends.push(self.points.len());
            }
        }
        self.simplify(space, region);
    }

    fn simplify(&mut self, space: &Space, region: &Region) {
        let span = |side: Vec3A| side.abs().max_element();
        let perimeter: f32 = self.sides().map(|[from, to]| span(to.at - from.at)).sum();
        // Thin regions side by side must each keep their area.
        let most = 0.05 * region.area / perimeter;
        self.resolution = STRAIGHT.max(space.rounding).min(most);
        if self.points.len() <= 4 {
            return;
        }
        for (tolerance, longest) in [
            (self.resolution, f32::MAX),
            (TOLERANCE.min(most), LONGEST_CHORD),
        ] {
            core::mem::swap(&mut self.points, &mut self.traced);
            self.points.clear();
            let mut start = 0;
            for end in &mut self.ends {
                let points = &mut self.traced[start..*end];
                simplify_loop(points, region, tolerance, longest, &mut self.points);
                start = core::mem::replace(end, self.points.len());
            }
        }
    }

    pub fn loops(&self) -> impl Iterator<Item = &[Point]> {
        let ranges = self
            .ends
            .iter()
            .scan(0, |start, &end| Some(core::mem::replace(start, end)..end));
        ranges.map(|range| &self.points[range])
    }

    fn sides(&self) -> impl Iterator<Item = [Point; 2]> {
        self.loops().flat_map(|points| {
            let last = points[points.len() - 1];
            points
                .iter()
                .scan(last, |from, &to| Some([core::mem::replace(from, to), to]))
        })
    }

    pub fn longest_side(&self) -> Vec3A {
        let sides = self.sides().map(|[from, to]| (from.slit, to.at - from.at));
        let longest = sides.max_by_key(|&(slit, side)| (!slit, rank(side)));
        longest.map_or(Vec3A::ZERO, |(_, side)| side)
    }
}

/// Orders vectors by length, favouring one odd direction. Between equal lengths that decides, and
/// not rounding or the order of the triangles: the shader's sum depends slightly on the choice.
#[inline]
fn rank(vector: Vec3A) -> u32 {
    let favoured = vector.dot(Vec3A::new(0.23, 0.17, 0.11));
    (vector.length_squared() + favoured * favoured).to_bits()
}

/// Extends each chord for as long as some line from its start passes near every point it skips.
fn simplify_loop(
    points: &mut [Point],
    region: &Region,
    tolerance: f32,
    longest: f32,
    kept: &mut Vec<Point>,
) {
    // The farthest point is a real corner, however the region was triangulated.
    let reach = |&index: &usize| rank(points[index].at - region.centre);
    points.rotate_left((0..points.len()).max_by_key(reach).unwrap_or(0));

    let mut anchor = 0;
    while anchor < points.len() {
        kept.push(points[anchor]);
        let start = points[anchor].at;
        let chord_to =
            |index: usize| points[if index == points.len() { 0 } else { index }].at - start;
        let first = chord_to(anchor + 1);
        let sideways = region.normal.cross(first);
        // Slopes relative to the first side, which keep all skipped points within the tolerance.
        let (mut least, mut most) = (f32::MIN, f32::MAX);
        let (mut along, mut aside) = (first.length_squared(), 0.0);
        let slack = tolerance * libm::sqrtf(along);
        anchor += 1;
        while anchor < points.len() {
            least = least.max((aside - slack) / along);
            most = most.min((aside + slack) / along);
            let chord = chord_to(anchor + 1);
            let further = chord.dot(first);
            aside = chord.dot(sideways);
            let fits = further > along && (least * further..=most * further).contains(&aside);
            if !fits || chord.length_squared() > longest * longest {
                break;
            }
            along = further;
            anchor += 1;
        }
    }
}
