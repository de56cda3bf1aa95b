//! Pairs each side with the side opposite it, and drops duplicate triangles.

use super::{Analysis, NONE, SKIPPED, next, previous};
use crate::math::{CACHED_SLOTS, hash, refill, table_size};
use alloc::vec::Vec;
use core::hint::select_unpredictable;
use core::mem::take;
use glam::Vec3A;

/// The most sides of one edge that are compared with each other. It bounds the work on a hostile mesh.
const MOST_RIVALS: usize = 16;

/// A side of an edge that is not simply two triangles wound alike. It sorts by edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct CrowdedSide {
    edge: [u32; 2],
    start: u32,
    apex: u32,
    pub side: u32,
}

impl Analysis {
    pub(super) fn pair_sides(&mut self) {
        refill(&mut self.twins, 3 * self.faces.len(), NONE);
        let mut crowded = take(&mut self.scratch.crowded);
        let mut table = take(&mut self.scratch.table);
        crowded.clear();
        self.pair_plain_sides(&mut table, &mut crowded);
        crowded.sort_unstable();
        crowded.dedup();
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
        (self.scratch.crowded, self.scratch.table) = (crowded, table);
    }

    /// Pairs sides through a table of each edge's first side, and lists the edges that need more care.
    fn pair_plain_sides(&mut self, table: &mut Vec<u32>, crowded: &mut Vec<CrowdedSide>) {
        // Each side's start in the high half and its end in the low half.
        let (mut edges, mut all_twins) = (take(&mut self.scratch.edges), take(&mut self.twins));
        edges.resize(all_twins.len(), 0);
        for (edges, face) in edges.as_chunks_mut().0.iter_mut().zip(&self.faces) {
            let [a, b, c] = [u64::from(face[0]), u64::from(face[1]), u64::from(face[2])];
            *edges = [a << 32 | b, b << 32 | c, c << 32 | a];
        }
        refill(table, table_size(edges.len()), NONE);
        let (table, twins) = (&mut table[..], &mut all_twins[..edges.len()]);
        let (mask, any_skipped) = (table.len() - 1, self.flags.contains(&SKIPPED));
        let spacing = 1 << (table.len() / self.points.len().max(1)).max(1).ilog2();
        let window = if table.len() <= CACHED_SLOTS {
            mask
        } else {
            spacing - 1
        };
        for (side, &edge) in edges.iter().enumerate() {
            if any_skipped && self.skipped(side / 3) {
                continue;
            }
            let reversed = edge.rotate_left(32);
            // In a large table the first try is near the edge's lesser point, where the cache is warm.
            let key = edge.min(reversed);
            let scattered = hash(key);
            let mut slot = (key >> 32) as usize * spacing + (scattered & window);
            let mut step = 0;
            loop {
                slot &= mask;
                // Half of all sides find their slot empty, so that case takes no branch of its own:
                // the side stands in for the missing first one, and stays without a twin.
                let found = table[slot];
                let empty = found == NONE;
                let first = select_unpredictable(empty, side, found as usize);
                let other = edges[first];
                if (empty | (other == reversed)) & (twins[first] == NONE) {
                    table[slot] = first as u32;
                    twins[first] = side as u32;
                    twins[side] = found;
                    break;
                }
                if other == reversed || other == edge {
                    self.list_crowded([side as u32, first as u32, twins[first]], crowded);
                    // Its own twin, so that later sides of this edge are listed too.
                    twins[first] = first as u32;
                    break;
                }
                slot = if step == 0 { scattered } else { slot + step };
                step += 1;
            }
        }
        (self.scratch.edges, self.twins) = (edges, all_twins);
    }

    #[cold]
    fn list_crowded(&self, sides: [u32; 3], crowded: &mut Vec<CrowdedSide>) {
        let sides = sides.into_iter().filter(|&side| side != NONE);
        crowded.extend(sides.map(|side| self.crowded_side(side as usize)));
    }

    fn crowded_side(&self, side: usize) -> CrowdedSide {
        let [start, end, apex] =
            [side, next(side), previous(side)].map(|corner| self.point(corner));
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
