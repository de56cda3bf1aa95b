//! Walks around each point on a crease, for its smooth normal and the creases on either side of each corner.

use crate::Analysis;
use crate::analysis::{NONE, next, previous};
use crate::math::refill;
use alloc::vec::Vec;
use glam::{Vec3, Vec3A};

/// What lies around a corner.
#[derive(Clone, Copy, Debug)]
pub(super) struct Around {
    /// The first crease met by turning across the side that leaves, then across the side that arrives.
    pub creases: [u32; 2],
    /// The angle-weighted sum of the normals around the point. Zero where no crease touches it.
    pub sum: Vec3,
}

/// A corner passed on the way around a point.
#[derive(Clone, Copy, Debug)]
struct Step {
    corner: u32,
    /// The side the walk came in by, and the one it left by.
    sides: [u32; 2],
    /// -1 if the triangle is wound against the first one.
    sign: f32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Rings {
    pub corners: Vec<Around>,
    /// For each side that is a crease, a side across it; otherwise `NONE`.
    pub far_sides: Vec<u32>,
    /// For each side: 1 if it is a convex crease, -1 if concave, otherwise 0. Doubled where the
    /// triangle across is wound the other way.
    kinds: Vec<i8>,
    angles: Vec<[f32; 3]>,
    steps: Vec<Step>,
}

impl Rings {
    pub fn find(&mut self, analysis: &Analysis) {
        let sides = analysis.twins.len();
        refill(
            &mut self.corners,
            sides,
            Around {
                creases: [NONE; 2],
                sum: Vec3::ZERO,
            },
        );
        self.list_creases(analysis);
        self.angles.clear();
        self.angles
            .extend((0..sides / 3).map(|triangle| analysis.corner_angles(triangle).to_array()));
        for side in 0..sides {
            if self.far_sides[side] != NONE {
                for corner in [side, next(side)] {
                    if self.corners[corner].creases == [NONE; 2] {
                        self.walk(analysis, corner);
                        self.record(analysis);
                    }
                }
            }
        }
    }

    /// 1 for a convex crease, -1 for a concave one.
    pub fn convexity(&self, side: usize) -> f32 {
        self.kinds[side].signum().into()
    }

    /// The sign that brings the normals across a crease to the winding of `side`.
    pub fn far_sign(&self, side: usize) -> f32 {
        if self.kinds[side] & 1 == 0 { -1.0 } else { 1.0 }
    }

    fn list_creases(&mut self, analysis: &Analysis) {
        refill(&mut self.far_sides, analysis.twins.len(), NONE);
        refill(&mut self.kinds, analysis.twins.len(), 0);
        for side in (0..analysis.twins.len()).filter(|&side| analysis.is_crease(side)) {
            let twin = analysis.twins[side] as usize;
            self.add_crease(analysis, [side, twin], analysis.across(side, twin).1);
        }
        for seam in analysis.seams.iter().filter(|seam| seam.crease) {
            let [near, far] = seam.sides();
            self.add_crease(analysis, [near, far], seam.sign);
            self.add_crease(analysis, [far, near], seam.sign);
        }
        // A crease behind a sliver belongs to the face the sliver is part of. Donors are listed first.
        for side in analysis.sliver_sides().rev() {
            let (donor, hidden) = (analysis.twins[side] as usize, [next(side), previous(side)]);
            if hidden.iter().all(|&side| self.far_sides[side] != NONE) {
                let sign = self.far_sign(hidden[0]) * analysis.across(side, donor).1;
                self.add_crease(analysis, [donor, self.far_sides[hidden[0]] as usize], sign);
            }
        }
    }

    #[inline]
    fn add_crease(&mut self, analysis: &Analysis, [side, far]: [usize; 2], sign: f32) {
        self.far_sides[side] = far as u32;
        self.kinds[side] = analysis.convexity(side, far) as i8 * if sign < 0.0 { 2 } else { 1 };
    }

    /// Lists the corners around the point of `first` in order, from border to border if it has any.
    fn walk(&mut self, analysis: &Analysis, first: usize) {
        self.steps.clear();
        let mut step = Step {
            corner: first as u32,
            sides: [previous(first) as u32, first as u32],
            sign: 1.0,
        };
        let mut turned_back = false;
        loop {
            self.steps.push(step);
            let exit = step.sides[1] as usize;
            match analysis.twin(exit) {
                Some(twin) => step = step.across(analysis, twin),
                None if turned_back => return,
                None => {
                    self.steps.clear();
                    step.sides.reverse();
                    turned_back = true;
                    continue;
                }
            }
            if step.corner == self.steps[0].corner {
                return;
            }
        }
    }

    /// At a T-vertex, half the weighted normal of the face whose side runs past the point.
    fn beyond_border(&self, analysis: &Analysis, step: Step, end: usize) -> Vec3A {
        let (side, corner) = (step.sides[end] as usize, step.corner as usize);
        let far = self.far_sides[side];
        if far == NONE || analysis.corner_at(far as usize, corner).is_some() {
            return Vec3A::ZERO;
        }
        let normal = analysis.normal_along(far as usize, analysis.position(corner));
        normal * (core::f32::consts::FRAC_PI_2 * self.far_sign(side) * step.sign)
    }

    fn record(&mut self, analysis: &Analysis) {
        let angles = self.angles.as_flattened();
        let weighted = |step: &Step| {
            Vec3A::from(analysis.normals[step.corner as usize])
                * (angles[step.corner as usize] * step.sign)
        };
        let mut sum: Vec3A = self.steps.iter().map(weighted).sum();
        let closed = analysis.twins[self.steps[0].sides[0] as usize] != NONE;
        if !closed {
            sum += self.beyond_border(analysis, self.steps[0], 0)
                + self.beyond_border(analysis, self.steps[self.steps.len() - 1], 1);
        }
        let is_crease = |side: &u32| self.far_sides[*side as usize] != NONE;
        let mut sweep = |steps: &mut dyn Iterator<Item = &Step>, end: usize, mut crease: u32| {
            for step in steps {
                let side = step.sides[end];
                if is_crease(&side) {
                    crease = side;
                }
                let around = &mut self.corners[step.corner as usize];
                around.creases[usize::from(side != step.corner)] = crease;
                around.sum = (sum * step.sign).into();
            }
        };
        // On a closed ring, each sweep starts inside the fan that it ends in.
        let behind = self
            .steps
            .iter()
            .rev()
            .map(|step| step.sides[0])
            .find(is_crease);
        let ahead = self.steps.iter().map(|step| step.sides[1]).find(is_crease);
        sweep(
            &mut self.steps.iter(),
            0,
            behind.filter(|_| closed).unwrap_or(NONE),
        );
        sweep(
            &mut self.steps.iter().rev(),
            1,
            ahead.filter(|_| closed).unwrap_or(NONE),
        );
    }
}

impl Step {
    /// The step into the triangle of `twin`, the twin of the side this one leaves by.
    #[inline]
    fn across(self, analysis: &Analysis, twin: usize) -> Self {
        let (ends, sign) = analysis.across(self.sides[1] as usize, twin);
        let corner = ends[usize::from(self.sides[1] != self.corner)];
        let exit = if corner == twin {
            previous(corner)
        } else {
            corner
        };
        Self {
            corner: corner as u32,
            sides: [twin as u32, exit as u32],
            sign: self.sign * sign,
        }
    }
}
