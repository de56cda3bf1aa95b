//! Walks around each point on a crease, for its smooth normal and the creases on either side of each corner.
//!
//! A ring is the corners around a point that twins connect. Creases cut it into fans.

use super::rims::{NO_RIM, Rim, Rims};
use crate::Analysis;
use crate::analysis::{NONE, Seam, next, previous};
use crate::math::refill;
use alloc::vec::Vec;
use core::convert::identity;
use core::f32::consts::FRAC_PI_2;
use core::hint::select_unpredictable;
use glam::Vec3A;

/// The place of a corner that no crease touches.
pub(super) const OFF_CREASE: u32 = 0;

/// The corners of a ring from one crease to the next.
#[derive(Clone, Copy, Debug, Default)]
struct Fan {
    /// The rim that the walk left by.
    exit: u32,
    /// Where the ring's sum is, for a corner that was entered by its leaving side.
    sum: u32,
}

/// What lies around a corner.
pub(super) struct Around<'a> {
    /// The first rim met by turning across the side that leaves, then across the side that arrives.
    pub rims: [&'a Rim; 2],
    /// The angle-weighted sum of the normals around the point. Zero where no crease touches it.
    pub sum: Vec3A,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Rings {
    pub rims: Rims,
    /// For each corner twice its fan, plus 1 if it was entered by its arriving side.
    pub places: Vec<u32>,
    /// By the rim that the walk came in by. The first is for corners off every crease.
    fans: Vec<Fan>,
    /// Each ring's sum, then the same for corners wound the other way.
    sums: Vec<Vec3A>,
}

/// A corner, and one of its two sides.
#[derive(Clone, Copy)]
struct Gate {
    corner: usize,
    /// Whether that side arrives at the corner, rather than leaves it.
    arrives: bool,
}

impl Rings {
    pub fn find(&mut self, analysis: &Analysis, strengths: Option<&[[f32; 3]]>) {
        self.rims.find(analysis, strengths);
        refill(&mut self.places, analysis.twins.len(), OFF_CREASE);
        self.fans.resize(self.rims.all.len(), Fan::default());
        refill(&mut self.sums, 2, Vec3A::ZERO);
        // Most points have one ring. Taking those first makes the search for the rest predictable.
        for point in 0..analysis.points.len() {
            let corner = self.rims.leaving[point];
            if corner != NONE {
                self.walk(analysis, Gate::new(corner as usize, false));
            }
        }
        let seams = analysis.seams.iter().filter(|seam| seam.crease);
        let sides = analysis.crease_sides.iter().map(|&side| side as usize);
        sides.chain(seams.flat_map(Seam::sides)).for_each(|side| {
            if !self.on_crease(side) || !self.on_crease(next(side)) {
                self.walk_ends(analysis, side);
            }
        });
        for index in 0..self.rims.apexes.len() {
            self.see_through(analysis, self.rims.apexes[index] as usize);
        }
    }

    /// Counts the half turn at a sliver's `apex` for the face beyond the crease that it passed on.
    fn see_through(&mut self, analysis: &Analysis, apex: usize) {
        self.walk_ends(analysis, apex);
        let beyond = self.rims.normal(self.rims.of_side[apex] as usize);
        let change = (beyond - analysis.normal(apex)) * analysis.angles[apex / 3][apex % 3];
        let place = self.places[apex];
        let sum = (self.fans[place as usize / 2].sum ^ place & 1) as usize;
        self.sums[sum] += change;
        self.sums[sum ^ 1] -= change;
    }

    /// Visits any ring at the ends of a crease that has been left out.
    #[inline(never)]
    fn walk_ends(&mut self, analysis: &Analysis, side: usize) {
        for (corner, arrives) in [(side, false), (next(side), true)] {
            if !self.on_crease(corner) {
                self.walk(analysis, Gate::new(corner, arrives));
            }
        }
    }

    pub fn on_crease(&self, corner: usize) -> bool {
        self.places[corner] != OFF_CREASE
    }

    /// What lies around the corner that has this place.
    #[inline(always)]
    pub fn around(&self, place: u32) -> Around<'_> {
        let (entry, arrived) = (place / 2, place & 1);
        let fan = self.fans[entry as usize];
        let ahead = select_unpredictable(arrived == 1, fan.exit, entry);
        let rim = |rim: u32| &self.rims.all[rim as usize];
        Around {
            rims: [rim(ahead), rim(ahead ^ entry ^ fan.exit)],
            sum: self.sums[(fan.sum ^ arrived) as usize],
        }
    }

    /// Visits the ring of `first`, whose side is a crease.
    #[inline(always)]
    fn walk(&mut self, analysis: &Analysis, first: Gate) {
        let (mut sum, border) = self.follow(analysis, first, false);
        if let Some(border) = border {
            sum += self.walk_back(analysis, first, border);
        }
        self.sums.extend([sum, -sum]);
    }

    /// Visits the rest of a ring that has a `border`, and returns the rest of its sum.
    #[inline(never)]
    fn walk_back(&mut self, analysis: &Analysis, first: Gate, border: Gate) -> Vec3A {
        let (sum, other_border) = match first.across(analysis) {
            Some(entry) => self.follow(analysis, entry, true),
            None => (Vec3A::ZERO, Some(first)),
        };
        // At a T-vertex a side runs past both borders, and its face fills the other half turn.
        let beyond = |gate: Gate| {
            let normal = self.rims.passing_normal(gate.rim(&self.rims.of_side))?;
            Some(normal * if gate.arrives { FRAC_PI_2 } else { -FRAC_PI_2 })
        };
        let beyond = beyond(border).zip(other_border.and_then(beyond));
        sum + beyond.map_or(Vec3A::ZERO, |(ahead, behind)| ahead - behind)
    }

    /// Turns around a point from `first` until it is back there, or meets the border that it returns.
    /// The sum is for the winding of a corner that is entered, going forward, by the side that leaves it.
    #[inline(always)]
    fn follow(
        &mut self,
        analysis: &Analysis,
        first: Gate,
        backward: bool,
    ) -> (Vec3A, Option<Gate>) {
        let places = &mut self.places[..];
        let angles: &[f32] = &bytemuck::cast_slice(&analysis.angles)[..places.len()];
        let (of_side, fans) = (&self.rims.of_side[..places.len()], &mut self.fans[..]);
        let ring = self.sums.len() as u32 + u32::from(backward);
        let (mut entry, mut fan, mut sum) = (first, 0, Vec3A::ZERO);
        // Only as an argument may a closure have an attribute.
        let mut visit = identity(
            #[inline(always)]
            |corner: usize, arrives: bool| {
                let exit = Gate::new(corner, !arrives);
                let rim = Gate::new(corner, arrives).rim(of_side);
                fan = select_unpredictable(rim == NO_RIM + u32::from(arrives), fan, rim);
                places[corner] = 2 * fan + u32::from(arrives);
                fans[fan as usize] = Fan {
                    exit: exit.rim(of_side),
                    sum: ring,
                };
                let normal = analysis.normal(corner) * angles[corner];
                sum += if arrives == backward { normal } else { -normal };
                exit.across(analysis).ok_or(exit)
            },
        );
        let border = loop {
            // The way round seldom changes, so each is compiled for itself.
            let across = if entry.arrives {
                visit(entry.corner, true)
            } else {
                visit(entry.corner, false)
            };
            match across {
                Err(border) => break Some(border),
                Ok(gate) if gate.corner == first.corner => break None,
                Ok(gate) => entry = gate,
            }
        };
        (sum, border)
    }
}

impl Gate {
    #[inline(always)]
    fn new(corner: usize, arrives: bool) -> Self {
        Self { corner, arrives }
    }

    #[inline(always)]
    fn side(self) -> usize {
        if self.arrives {
            previous(self.corner)
        } else {
            self.corner
        }
    }

    #[inline(always)]
    fn rim(self, of_side: &[u32]) -> u32 {
        of_side[self.side()] + u32::from(self.arrives)
    }

    /// The twin of its side, at the same point.
    #[inline(always)]
    fn across(self, analysis: &Analysis) -> Option<Self> {
        let twin = analysis.twin(self.side())?;
        let arrives = self.arrives == analysis.opposed(self.side(), twin);
        let corner = if arrives { next(twin) } else { twin };
        Some(Self { corner, arrives })
    }
}
