//! Divides the triangles into runs of whole parts. Parts do not affect each other, so each run is
//! cut alone, in scratch that stays in the cache however many there are.

use crate::Analysis;
use crate::analysis::Seam;
use crate::math::refill;
use alloc::vec::Vec;
use core::ops::Range;

/// Small parts are taken together, up to this many triangles, to share the cost of a start.
const LEAST_TRIANGLES: usize = 128;

/// Consecutive triangles that share no point and no T-junction with any others.
pub(super) struct Batch<'a> {
    pub triangles: Range<usize>,
    seams: &'a [(u32, u32)],
}

impl Batch<'_> {
    pub fn sides(&self) -> Range<usize> {
        3 * self.triangles.start..3 * self.triangles.end
    }

    /// Its T-junctions, in the analysis's order.
    pub fn seams<'a>(&self, analysis: &'a Analysis) -> impl ExactSizeIterator<Item = &'a Seam> {
        (self.seams.iter()).map(|&(_, seam)| &analysis.seams[seam as usize])
    }
}

#[derive(Debug, Default)]
pub(super) struct Batches {
    /// The triangle after each part's last.
    part_ends: Vec<u32>,
    /// The first triangle of each batch, and the one after the last.
    bounds: Vec<u32>,
    /// The batch and the number of each T-junction, sorted.
    seams: Vec<(u32, u32)>,
}

impl Batches {
    pub fn divide(&mut self, analysis: &Analysis) -> impl Iterator<Item = Batch<'_>> {
        self.find_bounds(analysis);
        let bounds = &self.bounds;
        let batch_of =
            |side: usize| bounds.partition_point(|&bound| bound as usize <= side / 3) - 1;
        self.seams.clear();
        self.seams.extend(
            (analysis.seams.iter().zip(0..))
                .map(|(seam, number)| (batch_of(seam.sides()[0]) as u32, number)),
        );
        self.seams.sort_unstable();
        let mut seams = &self.seams[..];
        (bounds.array_windows().zip(0..)).map(move |(&[start, end], number)| {
            let own;
            (own, seams) = seams.split_at(seams.partition_point(|&(batch, _)| batch == number));
            Batch {
                triangles: start as usize..end as usize,
                seams: own,
            }
        })
    }

    fn find_bounds(&mut self, analysis: &Analysis) {
        let parts = analysis.triangle_parts();
        let kept = || (0..parts.len()).filter(|&triangle| !analysis.skipped(triangle));
        refill(&mut self.part_ends, analysis.report().parts, 0);
        for triangle in kept() {
            self.part_ends[parts[triangle] as usize] = triangle as u32 + 1;
        }
        for seam in &analysis.seams {
            let [near, far] = seam.sides().map(|side| side / 3);
            let end = &mut self.part_ends[parts[near.min(far)] as usize];
            *end = (*end).max(near.max(far) as u32 + 1);
        }
        self.bounds.clear();
        self.bounds.push(0);
        let mut end = LEAST_TRIANGLES;
        for triangle in kept() {
            if triangle >= end {
                self.bounds.push(triangle as u32);
                end = triangle + LEAST_TRIANGLES;
            }
            end = end.max(self.part_ends[parts[triangle] as usize] as usize);
        }
        self.bounds.push(parts.len() as u32);
    }
}
