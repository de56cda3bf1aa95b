//! Settles edges that are not simply two triangles wound alike, and drops duplicate triangles.

use super::{Analysis, NONE, SKIPPED, next, previous};
use core::mem::take;
use glam::Vec3A;

/// The most sides of one edge that are compared with each other. It bounds the work on a hostile mesh.
const MOST_RIVALS: usize = 16;

/// A side of an edge that is not simply two triangles wound alike.
#[derive(Clone, Copy, Debug)]
pub(super) struct CrowdedSide {
    edge: [u32; 2],
    start: u32,
    apex: u32,
    pub side: u32,
}

impl CrowdedSide {
    /// Among sides with the same lesser point, brings together those of an edge, and of a repeated triangle.
    fn order(&self) -> u128 {
        [self.edge[1], self.start, self.apex, self.side]
            .into_iter()
            .fold(0, |key, part| key << 32 | u128::from(part))
    }
}

impl Analysis {
    /// Pairs the crowded sides, which are listed by their lesser points.
    pub(super) fn pair_crowded_sides(&mut self) {
        let mut crowded = take(&mut self.scratch.crowded);
        for sides in crowded.chunk_by_mut(|a, b| a.edge[0] == b.edge[0]) {
            sides.sort_unstable_by_key(CrowdedSide::order);
        }
        self.drop_duplicates(&crowded);
        crowded.retain(|entry| !self.skipped(entry.side as usize / 3));
        for sides in crowded.chunk_by_mut(|a, b| a.edge == b.edge) {
            self.report.non_manifold_edges += usize::from(sides.len() > 2);
            // An order that the shape decides, so that ties do not depend on the order of the faces.
            sides.sort_unstable_by_key(|entry| {
                let key = |point: u32| self.points[point as usize].to_array().map(f32::to_bits);
                (key(entry.apex), key(entry.start))
            });
            sides
                .chunks(MOST_RIVALS)
                .for_each(|rivals| self.pair_rivals(rivals));
        }
        self.scratch.crowded = crowded;
    }

    pub(super) fn crowded_side(&self, side: usize) -> CrowdedSide {
        let (start, end, apex) = (
            self.point(side),
            self.point(next(side)),
            self.point(previous(side)),
        );
        let edge = [start.min(end), start.max(end)];
        CrowdedSide {
            edge,
            start,
            apex,
            side: side as u32,
        }
    }

    /// Unpairs the sorted `crowded` sides, and skips each triangle that repeats an earlier one.
    fn drop_duplicates(&mut self, crowded: &[CrowdedSide]) {
        let mut before = None;
        for entry in crowded {
            let (triangle, face) = (
                entry.side as usize / 3,
                Some((entry.edge, entry.start, entry.apex)),
            );
            self.twins[entry.side as usize] = NONE;
            if face == before && !self.skipped(triangle) {
                self.flags[triangle] |= SKIPPED;
                self.report.duplicate += 1;
            }
            before = face;
        }
    }

    /// Pairs the sides of one edge, best match first.
    fn pair_rivals(&mut self, rivals: &[CrowdedSide]) {
        if let [a, b] = rivals {
            (self.twins[a.side as usize], self.twins[b.side as usize]) = (b.side, a.side);
            return;
        }
        // Where every side can have a partner wound like it, none is taken for a flipped face.
        let forward = rivals
            .iter()
            .filter(|entry| entry.start == entry.edge[0])
            .count();
        let balanced = 2 * forward == rivals.len();
        for _ in 0..rivals.len() / 2 {
            let free = rivals
                .iter()
                .map(|entry| entry.side as usize)
                .filter(|&side| self.twins[side] == NONE);
            let pairs = free
                .clone()
                .enumerate()
                .flat_map(|(i, a)| free.clone().take(i).map(move |b| (a, b)));
            let pairs = pairs.filter(|&(a, b)| !balanced || self.point(a) != self.point(b));
            let Some((a, b)) = pairs.max_by_key(|&(a, b)| self.affinity(a, b, self.across(a, b).1))
            else {
                return;
            };
            (self.twins[a], self.twins[b]) = (b as u32, a as u32);
        }
    }

    /// How well two sides suit each other: the smoothest continuation, by preference wound alike,
    /// and between equals the one that encloses a solid. Coarse, so that rounding does not decide.
    pub(super) fn affinity(&self, a: usize, b: usize, sign: f32) -> i32 {
        let [near, far] = [a, b].map(|side| Vec3A::from(self.face_normals[side / 3]));
        let smoothness = if self.sliver(a / 3) || self.sliver(b / 3) {
            0.0
        } else {
            sign * near.dot(far)
        };
        let convexity = self.convexity(a, b) + self.convexity(b, a);
        libm::roundf(256.0 * (smoothness + 0.3 * sign) + convexity) as i32
    }
}
