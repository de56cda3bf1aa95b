//! Pairs each side with the side opposite it.
//!
//! Sides are sorted by their lesser points. Among those of one point, the greater point then names the edge,
//! so no hash is needed: nothing collides, and memory is visited in about the mesh's own order.

use super::{Analysis, NONE, SKIPPED};
use crate::math::{make_room, refill};
use core::hint::select_unpredictable;
use core::mem::{replace, take};

// A tag is four times an edge's lesser point, plus these.
/// The side runs from the greater point.
const BACKWARD: u32 = 1;
/// The edge has had more than one side.
const FULL: u32 = 2;

impl Analysis {
    pub(super) fn pair_sides(&mut self) {
        self.twins.resize(3 * self.faces.len(), NONE);
        // The normals are yet to be written, and fresh memory is the greatest cost of a first build.
        let mut normals = take(&mut self.normals);
        make_room(&mut normals, self.twins.len());
        let sides = bytemuck::cast_slice_mut(&mut normals);
        let count = self.sort_sides(sides);
        self.pair_plain_sides(&sides[..count]);
        self.normals = normals;
        self.pair_crowded_sides();
    }

    /// Lists the tag, greater point and number of each side by its lesser point, and returns how many there are.
    fn sort_sides(&mut self, sorted: &mut [[u32; 3]]) -> usize {
        refill(&mut self.scratch.table, self.points.len(), 0);
        let places = &mut self.scratch.table[..];
        let faces = || self.faces.iter().zip(&self.flags);
        for (&[a, b, c], _) in faces().filter(|(_, flags)| *flags & SKIPPED == 0) {
            // Two sides meet at the least point.
            let (low, high) = (a.min(b), a.max(b));
            places[low.min(c) as usize] += 2;
            places[high.min(low.max(c)) as usize] += 1;
        }
        let count = places
            .iter_mut()
            .fold(0, |sum, place| sum + replace(place, sum));
        for (triangle, (&[a, b, c], flags)) in faces().enumerate() {
            if flags & SKIPPED != 0 {
                self.twins[3 * triangle..][..3].fill(NONE);
                continue;
            }
            let mut list = |k: u32, start: u32, end: u32| {
                let (lesser, greater) = (start.min(end), start.max(end));
                let place = &mut places[lesser as usize];
                let tag = 4 * lesser + u32::from(end < start) * BACKWARD;
                sorted[replace(place, *place + 1) as usize] =
                    [tag, greater, 3 * triangle as u32 + k];
            };
            list(0, a, b);
            list(1, b, c);
            list(2, c, a);
        }
        count as usize
    }

    /// Pairs the sides of edges that have one running each way, and lists those of edges that need more care.
    fn pair_plain_sides(&mut self, sorted: &[[u32; 3]]) {
        let (mut table, mut all_twins, mut crowded) = (
            take(&mut self.scratch.table),
            take(&mut self.twins),
            take(&mut self.scratch.crowded),
        );
        refill(&mut table, 2 * self.points.len(), NONE);
        crowded.clear();
        // By greater point: the tag and number of the latest side.
        let (latest, twins) = (table.as_chunks_mut::<2>().0, &mut all_twins[..]);
        for &[tag, greater, side] in sorted {
            let latest = &mut latest[greater as usize];
            let [other_tag, other] = *latest;
            let difference = tag ^ other_tag;
            // Another edge differs by 4 or more, and the one side that this can pair with by its direction.
            if (1..4).contains(&(difference ^ BACKWARD)) {
                core::hint::cold_path();
                let earlier = twins.get(other as usize).copied().unwrap_or(NONE);
                for side in [side, other, earlier] {
                    if side != NONE {
                        crowded.push(self.crowded_side(side as usize));
                    }
                }
                // The earlier sides are listed once.
                *latest = [tag | FULL, NONE];
                continue;
            }
            // Half of all sides are the first of their edge. Such a side stands in for its missing twin.
            let paired = difference == BACKWARD;
            twins[select_unpredictable(paired, other, side) as usize] = side;
            twins[side as usize] = select_unpredictable(paired, other, NONE);
            *latest = [tag + u32::from(paired) * FULL, side];
        }
        (self.scratch.table, self.twins, self.scratch.crowded) = (table, all_twins, crowded);
    }
}
