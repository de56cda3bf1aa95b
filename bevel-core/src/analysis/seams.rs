//! Finds T-junctions: open sides that lie along each other without sharing both points.
//!
//! From each point where two open sides leave in one direction, the two borders are zipped together
//! for as long as they overlap.

use super::{Analysis, NONE, next};
use crate::math::refill;
use crate::sift::{BATCH, sift};
use core::hint::select_unpredictable;
use core::mem::take;

/// How far off a side its T-vertex may lie, in tolerances.
const GAP_TOLERANCES: f32 = 3.0;
/// The most open sides looked at around one point. It bounds the work on a hostile mesh.
const MOST_SPOKES: usize = 16;

/// A stretch that two sides without twins have in common.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Seam {
    sides: [u32; 2],
    ends: [u32; 2],
    /// Brings the second side's normals to the winding of the first.
    pub sign: f32,
    /// Whether the shading normal jumps across it.
    pub crease: bool,
}

impl Seam {
    pub fn sides(&self) -> [usize; 2] {
        self.sides.map(|side| side as usize)
    }

    /// The corners at its ends, each belonging to one of the two sides.
    pub fn ends(&self) -> [usize; 2] {
        self.ends.map(|corner| corner as usize)
    }
}

/// An open side seen from one of its ends: twice the side, plus 1 if seen from its end.
#[derive(Clone, Copy, PartialEq)]
struct Spoke(u32);

impl Spoke {
    fn side(self) -> usize {
        self.0 as usize / 2
    }

    fn backward(self) -> bool {
        self.0 & 1 == 1
    }

    /// 1 if the triangles of two spokes that point the same way are wound alike, otherwise -1.
    fn sign(self, other: Self) -> f32 {
        if self.backward() == other.backward() {
            -1.0
        } else {
            1.0
        }
    }

    fn reversed(self) -> Self {
        Self(self.0 ^ 1)
    }

    fn hub(self) -> usize {
        select_unpredictable(self.backward(), next(self.side()), self.side())
    }

    fn tip(self) -> usize {
        self.reversed().hub()
    }
}

/// The spokes at each point, as linked lists.
struct Borders<'a> {
    /// Each point's last entry.
    heads: &'a [u32],
    /// A spoke, and the entry before it at the same point.
    entries: &'a [[u32; 2]],
}

impl Borders<'_> {
    /// The spokes of one point, from `entry` back.
    fn back_from(&self, entry: u32) -> impl Iterator<Item = Spoke> {
        let first = self.entries.get(entry as usize);
        let entries = core::iter::successors(first, |entry| self.entries.get(entry[1] as usize));
        entries.take(MOST_SPOKES).map(|entry| Spoke(entry[0]))
    }
}

impl Analysis {
    pub(super) fn find_seams(&mut self) {
        self.seams.clear();
        if !self.twins.contains(&NONE) {
            return;
        }
        let (mut heads, mut entries) =
            (take(&mut self.scratch.table), take(&mut self.scratch.queue));
        refill(&mut heads, self.points.len(), NONE);
        entries.clear();
        let mut room = [0; BATCH];
        for (first, twins) in (0..).step_by(BATCH).zip(self.twins.chunks(BATCH)) {
            let open = sift(
                &mut room,
                (first..)
                    .zip(twins)
                    .map(|(side, &twin)| (side, twin == NONE)),
            );
            for &side in open
                .iter()
                .filter(|&&side| !self.skipped(side as usize / 3))
            {
                for spoke in [Spoke(2 * side), Spoke(2 * side + 1)] {
                    let head = &mut heads[self.point(spoke.hub()) as usize];
                    entries.extend([spoke.0, *head]);
                    *head = entries.len() as u32 / 2 - 1;
                }
            }
        }
        self.report.open_edges = entries.len() / 4;
        let borders = Borders {
            heads: &heads,
            entries: entries.as_chunks().0,
        };
        refill(&mut self.scratch.zipped, 2 * self.twins.len(), false);
        for &[spoke, earlier] in borders.entries {
            let spoke = Spoke(spoke);
            if borders
                .back_from(earlier)
                .any(|other| self.runs_along(other, spoke))
            {
                self.zip_from(&borders, spoke);
            }
        }
        (self.scratch.table, self.scratch.queue) = (heads, entries);
    }

    /// Zips from the hub of `long`, if another side starts there and runs along it.
    fn zip_from(&mut self, borders: &Borders, mut long: Spoke) {
        if self.scratch.zipped[long.0 as usize] {
            return;
        }
        let mut start = long.hub();
        while let Some(short) = self.spoke_along(borders, start, long) {
            let overshoots = self.overshoots(short, long);
            let end = if overshoots { long.tip() } else { short.tip() };
            self.seams.push(Seam {
                sides: [long.side() as u32, short.side() as u32],
                ends: [start as u32, end as u32],
                sign: long.sign(short),
                crease: false,
            });
            // A side that is only partly covered from one end can still be zipped from the other.
            let finished = self.point(short.tip()) == self.point(long.tip());
            let ended = if overshoots { long } else { short }.reversed();
            for spoke in [
                long,
                short,
                ended,
                if finished { long.reversed() } else { ended },
            ] {
                self.scratch.zipped[spoke.0 as usize] = true;
            }
            if finished {
                return;
            }
            start = end;
            if overshoots {
                long = short;
            }
        }
    }

    /// An unzipped side that leaves the corner `start` along `long`.
    fn spoke_along(&self, borders: &Borders, start: usize, long: Spoke) -> Option<Spoke> {
        let spokes = borders.back_from(borders.heads[self.point(start) as usize]);
        let spokes = spokes.filter(|&spoke| {
            !self.scratch.zipped[spoke.0 as usize] && self.runs_along(spoke, long)
        });
        spokes.max_by_key(|spoke| self.affinity(long.side(), spoke.side(), long.sign(*spoke)))
    }

    /// Whether `spoke`, whose hub is on `long`, heads the same way.
    #[inline]
    fn runs_along(&self, spoke: Spoke, long: Spoke) -> bool {
        let (origin, scale) = (self.position(spoke.hub()), self.tolerance.recip());
        let along = (self.position(spoke.tip()) - origin) * scale;
        let ahead = (self.position(long.tip()) - origin) * scale;
        let gap =
            along.length_squared().max(ahead.length_squared()) * GAP_TOLERANCES * GAP_TOLERANCES;
        // One branch, which is seldom taken, where the first test alone is a toss-up.
        (along.dot(ahead) > 0.0) & (along.cross(ahead).length_squared() <= gap)
            && spoke.side() / 3 != long.side() / 3
    }

    fn overshoots(&self, short: Spoke, long: Spoke) -> bool {
        let tip = self.position(long.tip());
        let scale = self.tolerance.recip();
        ((self.position(short.tip()) - tip) * scale).dot((tip - self.position(long.hub())) * scale)
            > 0.0
    }

    /// The side of a seam that runs past its `end`, if the two do not both stop there.
    pub(super) fn side_passing(&self, seam: &Seam, end: usize) -> Option<usize> {
        seam.sides()
            .into_iter()
            .find(|&side| self.corner_at(side, end).is_none())
    }

    /// The corner of `side` at the same point as `corner`, if it has one.
    #[inline]
    pub(crate) fn corner_at(&self, side: usize, corner: usize) -> Option<usize> {
        [side, next(side)]
            .into_iter()
            .find(|&end| self.point(end) == self.point(corner))
    }
}
