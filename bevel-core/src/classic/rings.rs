//! Walks around each point on a crease, for its smooth normal and the creases on either side of each corner.

use crate::Analysis;
use crate::analysis::{NONE, next, previous};
use crate::math::refill;
use alloc::vec::Vec;
use core::f32::consts::FRAC_PI_2;
use glam::{Vec3, Vec3A};

/// A side that is a crease.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Rim {
    /// The shading normals across it at its start and end, for this side's winding.
    pub far: [Vec3; 2],
    /// Its two points, exclusive-ored: either gives the other.
    pub span: u32,
    /// Negative if it is concave.
    pub strength: f32,
}

/// The rim of every side that is no crease.
pub(super) const NO_RIM: u32 = 0;

/// What lies around a corner.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Around {
    /// The first rim met by turning across the side that leaves, then across the side that arrives.
    pub rims: [u32; 2],
    /// The angle-weighted sum of the normals around the point. Zero where no crease touches it.
    pub sum: Vec3,
}

impl Around {
    pub fn on_crease(&self) -> bool {
        self.rims != [NO_RIM; 2]
    }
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
    pub rims: Vec<Rim>,
    /// Each side's place in `rims`.
    pub side_rims: Vec<u32>,
    /// Each rim's side, and a side across it.
    rim_sides: Vec<[u32; 2]>,
    steps: Vec<Step>,
}

impl Rings {
    pub fn find(&mut self, analysis: &Analysis, strengths: Option<&[[f32; 3]]>) {
        self.list_rims(analysis);
        if let Some(strengths) = strengths {
            for (rim, &[side, _]) in self.rims.iter_mut().zip(&self.rim_sides).skip(1) {
                rim.strength *= strengths.as_flattened()[side as usize].clamp(0.0, 1.0);
            }
        }
        refill(&mut self.corners, analysis.twins.len(), Around::default());
        for rim in 1..self.rims.len() {
            let side = self.rim_sides[rim][0] as usize;
            for corner in [side, next(side)] {
                if !self.corners[corner].on_crease() {
                    self.walk(analysis, corner);
                }
            }
        }
    }

    fn list_rims(&mut self, analysis: &Analysis) {
        refill(&mut self.side_rims, analysis.twins.len(), NO_RIM);
        refill(&mut self.rims, 1, Rim::default());
        refill(&mut self.rim_sides, 1, [NONE; 2]);
        for (side, &twin) in analysis.twins.iter().enumerate() {
            let twin = twin as usize;
            if analysis.is_crease(side) & (side < twin) {
                let ([start, end], sign) = analysis.across(side, twin);
                let convexity = analysis.convexity(side, twin);
                let normal = |corner: usize| analysis.normals[corner] * sign;
                let span = analysis.point(start) ^ analysis.point(end);
                let (near, far) = (
                    [normal(side), normal(next(side))],
                    [normal(start), normal(end)],
                );
                let near = if sign > 0.0 { [near[1], near[0]] } else { near };
                self.add(
                    [side, twin],
                    Rim {
                        far,
                        span,
                        strength: convexity,
                    },
                );
                self.add(
                    [twin, side],
                    Rim {
                        far: near,
                        span,
                        strength: convexity,
                    },
                );
            }
        }
        for seam in analysis.seams.iter().filter(|seam| seam.crease) {
            let [near, far] = seam.sides();
            self.add_along(analysis, [near, far], seam.sign);
            self.add_along(analysis, [far, near], seam.sign);
        }
        // A crease behind a sliver belongs to the face the sliver is part of. Donors are listed first.
        for side in analysis.sliver_sides().rev() {
            let donor = analysis.twins[side] as usize;
            let [after, before] =
                [next(side), previous(side)].map(|side| self.rims[self.side_rims[side] as usize]);
            if after.span != 0 && before.span != 0 {
                let sign = analysis.across(side, donor).1;
                let far = if sign > 0.0 {
                    [after.far[0], before.far[1]]
                } else {
                    [-before.far[1], -after.far[0]]
                };
                let span = after.span ^ before.span;
                self.add(
                    [donor, side],
                    Rim {
                        far,
                        span,
                        strength: after.strength,
                    },
                );
            }
        }
    }

    #[inline(always)]
    fn add(&mut self, [side, far]: [usize; 2], rim: Rim) {
        self.side_rims[side] = self.rims.len() as u32;
        self.rims.push(rim);
        self.rim_sides.push([side as u32, far as u32]);
    }

    /// Adds a rim for a side that lies along `far`. Of several such, each end takes the one that reaches it.
    fn add_along(&mut self, analysis: &Analysis, [side, far]: [usize; 2], sign: f32) {
        let ends = [side, next(side)];
        let mut normals =
            ends.map(|end| Vec3::from(analysis.normal_along(far, analysis.position(end)) * sign));
        for (end, corner) in ends.into_iter().enumerate() {
            if self.side_rims[side] != NO_RIM && analysis.corner_at(far, corner).is_none() {
                normals[end] = self.rims[self.side_rims[side] as usize].far[end];
            }
        }
        let span = analysis.point(side) ^ analysis.point(next(side));
        self.add(
            [side, far],
            Rim {
                far: normals,
                span,
                strength: analysis.convexity(side, far),
            },
        );
    }

    /// Visits the corners around the point of `first` in order, from border to border if it has any.
    fn walk(&mut self, analysis: &Analysis, first: usize) {
        let start = Step {
            corner: first as u32,
            sides: [previous(first) as u32, first as u32],
            sign: 1.0,
        };
        let (mut sum, closed) = self.follow(analysis, start);
        if !closed {
            let mut border = self.steps[self.steps.len() - 1];
            border.sides.reverse();
            sum = self.follow(analysis, border).0;
            let other_border = self.steps[self.steps.len() - 1];
            let beyond = self
                .beyond_border(analysis, border, 0)
                .zip(self.beyond_border(analysis, other_border, 1));
            sum += beyond.map_or(Vec3A::ZERO, |(first, second)| (first + second) * FRAC_PI_2);
        }
        self.record(sum.into(), closed);
    }

    /// Lists the steps from `start`. Returns their weighted normal, and whether they led back to it.
    #[inline(always)]
    fn follow(&mut self, analysis: &Analysis, start: Step) -> (Vec3A, bool) {
        let angles: &[f32] = bytemuck::cast_slice(&analysis.angles);
        let (mut step, mut sum) = (start, Vec3A::ZERO);
        self.steps.clear();
        loop {
            self.steps.push(step);
            sum += Vec3A::from(analysis.normals[step.corner as usize])
                * (angles[step.corner as usize] * step.sign);
            let Some(twin) = analysis.twin(step.sides[1] as usize) else {
                return (sum, false);
            };
            step = step.across(analysis, twin);
            if step.corner == start.corner {
                return (sum, true);
            }
        }
    }

    /// The normal across a border, if the side there runs past the point. At a T-vertex both do.
    fn beyond_border(&self, analysis: &Analysis, step: Step, end: usize) -> Option<Vec3A> {
        let rim = self.side_rims[step.sides[end] as usize] as usize;
        let far_side = self.rim_sides[rim][1];
        let runs_past = far_side != NONE
            && analysis
                .corner_at(far_side as usize, step.corner as usize)
                .is_none();
        runs_past.then(|| Vec3A::from(self.rims[rim].far[step.role(end)]) * step.sign)
    }

    /// Tells each corner of the walk the rims before and after it.
    #[inline(always)]
    fn record(&mut self, sum: Vec3, closed: bool) {
        let (steps, side_rims, corners) =
            (&self.steps[..], &self.side_rims[..], &mut self.corners[..]);
        let rim = |step: &Step, end: usize| {
            Some(side_rims[step.sides[end] as usize]).filter(|&rim| rim != NO_RIM)
        };
        // On a closed ring, each sweep starts inside the fan that it ends in.
        let wrapped = |rim: Option<u32>| rim.filter(|_| closed).unwrap_or(NO_RIM);
        let mut last = wrapped(steps.iter().rev().find_map(|step| rim(step, 0)));
        for step in steps {
            last = rim(step, 0).unwrap_or(last);
            let around = &mut corners[step.corner as usize];
            (around.rims[step.role(0)], around.sum) = (last, sum * step.sign);
        }
        let mut last = wrapped(steps.iter().find_map(|step| rim(step, 1)));
        for step in steps.iter().rev() {
            last = rim(step, 1).unwrap_or(last);
            corners[step.corner as usize].rims[step.role(1)] = last;
        }
    }
}

impl Step {
    /// 0 if one of its two sides leaves the corner, 1 if it arrives.
    #[inline]
    fn role(&self, end: usize) -> usize {
        usize::from(self.sides[end] != self.corner)
    }

    /// The step into the triangle of `twin`, the twin of the side this one leaves by.
    #[inline]
    fn across(self, analysis: &Analysis, twin: usize) -> Self {
        let (ends, sign) = analysis.across(self.sides[1] as usize, twin);
        let corner = if self.role(1) == 0 { ends[0] } else { ends[1] };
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
