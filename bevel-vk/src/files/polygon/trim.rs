//! Trims a large polygon down to a size that `earcut` is quick on.
//!
//! Its time grows with the square of the corners, or worse, where an outline winds or crosses
//! itself. Here an ear is looked for again only when its neighbour goes, and an outline that has
//! none left loses its smallest corners.

use glam::DVec2;

use super::tree::Tree;

/// The most corners that are left.
pub(super) const MOST_CORNERS: usize = 256;
/// The tree nodes that may be visited, for each corner. After that, ears are no longer looked for.
const WORK_PER_CORNER: usize = 2000;
/// What building the tree counts as, for each corner.
const BUILD_WORK: usize = 32;
/// An outline without ears loses one corner in this many.
const FORCED: usize = 4;

/// Reusable scratch.
#[derive(Default)]
pub(super) struct Trimmer {
    outline: Outline,
    /// The corners that are left, in order.
    left: Vec<u32>,
    /// The corners that are not convex, since only those can be the first in an ear's way.
    tree: Tree,
    /// Corners to try as ears: all of one list, and then those that it has made.
    candidates: [Vec<u32>; 2],
    /// Whether each corner is on the second list.
    deferred: Vec<bool>,
    work: usize,
}

impl Trimmer {
    /// Adds triangles cut from a counter-clockwise outline, and returns the corners of the rest.
    pub fn trim(&mut self, points: &[[f64; 2]], triangles: &mut Vec<u32>) -> &[u32] {
        self.outline.reset(points);
        self.left.clear();
        self.left.extend(0..points.len() as u32);
        self.work = 0;
        while self.outline.is_large() {
            self.clip_ears(triangles);
            if self.outline.count == self.left.len() {
                self.clip_smallest(triangles);
            }
            self.left.retain(|&corner| self.outline.has(corner));
        }
        &self.left
    }

    fn may_search(&self) -> bool {
        self.work < WORK_PER_CORNER * self.outline.points.len()
    }

    fn clip_ears(&mut self, triangles: &mut Vec<u32>) {
        if !self.may_search() {
            return;
        }
        let outline = &self.outline;
        let hollow = (self.left.iter()).filter(|&&corner| outline.turn(corner) <= 0.0);
        self.tree
            .build(hollow.map(|&corner| (outline.point(corner), corner)));
        self.work += BUILD_WORK * self.left.len();
        self.deferred.resize(outline.points.len(), false);
        let [mut current, mut next] = std::mem::take(&mut self.candidates);
        next.clone_from(&self.left);
        // A tree of corners that have mostly gone is slow, so the caller starts again.
        while !next.is_empty() && 4 * self.outline.count > self.left.len() {
            std::mem::swap(&mut current, &mut next);
            next.clear();
            for &corner in &current {
                self.deferred[corner as usize] = false;
            }
            for &corner in &current {
                // An ear's neighbours wait their turn, the shorter cut first, or they would make a fan.
                if !self.deferred[corner as usize] && self.is_ear(corner) {
                    let mut neighbours = self.outline.clip(corner, triangles);
                    neighbours.sort_by_key(|&neighbour| self.outline.span(neighbour).to_bits());
                    for neighbour in neighbours {
                        if !std::mem::replace(&mut self.deferred[neighbour as usize], true) {
                            next.push(neighbour);
                        }
                    }
                }
            }
        }
        self.candidates = [current, next];
    }

    fn is_ear(&mut self, corner: u32) -> bool {
        let outline = &self.outline;
        if !(outline.is_large() && self.may_search() && outline.turn(corner) > 0.0) {
            return false;
        }
        let triangle @ [before, _, after] = outline.triangle(corner);
        // The bridge to a hole visits each of its ends twice.
        let is_in_the_way = |other: u32| {
            outline.has(other)
                && ![before, after].contains(&outline.point(other))
                && outline.turn(other) <= 0.0
        };
        !self.tree.any(triangle, is_in_the_way, &mut self.work)
    }

    /// Clips the corners that have no area, which changes nothing. Without any, the outline crosses
    /// itself and no cut is right.
    fn clip_smallest(&mut self, triangles: &mut Vec<u32>) {
        let may_search = self.may_search();
        let (outline, chosen) = (&mut self.outline, &mut self.candidates[0]);
        for &corner in &self.left {
            if outline.is_large() && outline.turn(corner) == 0.0 {
                outline.clip(corner, triangles);
            }
        }
        if may_search && outline.count < self.left.len() {
            return;
        }
        chosen.clear();
        chosen.extend(self.left.iter().filter(|&&corner| outline.has(corner)));
        let size = |&corner: &u32| (outline.turn(corner).abs().to_bits(), corner);
        chosen.select_nth_unstable_by_key(outline.count / FORCED, size);
        chosen.truncate(outline.count / FORCED);
        chosen.sort_unstable();
        for &corner in &*chosen {
            outline.clip(corner, triangles);
        }
    }
}

/// A ring that corners can be taken out of.
#[derive(Default)]
struct Outline {
    points: Vec<DVec2>,
    /// The corners before and after each. One that is gone has itself.
    links: Vec<[u32; 2]>,
    count: usize,
}

impl Outline {
    fn reset(&mut self, points: &[[f64; 2]]) {
        self.count = points.len();
        self.points.clear();
        self.points.extend(points.iter().copied().map(DVec2::from));
        let count = points.len() as u32;
        self.links.clear();
        self.links
            .extend((0..count).map(|corner| [(corner + count - 1) % count, (corner + 1) % count]));
    }

    fn is_large(&self) -> bool {
        self.count > MOST_CORNERS
    }

    fn has(&self, corner: u32) -> bool {
        self.links[corner as usize][0] != corner
    }

    fn point(&self, corner: u32) -> DVec2 {
        self.points[corner as usize]
    }

    fn triangle(&self, corner: u32) -> [DVec2; 3] {
        let [before, after] = self.links[corner as usize];
        [self.point(before), self.point(corner), self.point(after)]
    }

    /// Twice the area of a corner's triangle, which is positive if the corner is convex.
    fn turn(&self, corner: u32) -> f64 {
        let [a, b, c] = self.triangle(corner);
        (b - a).perp_dot(c - b)
    }

    /// The square of the cut that would take a corner off.
    fn span(&self, corner: u32) -> f64 {
        let [before, _, after] = self.triangle(corner);
        before.distance_squared(after)
    }

    /// Cuts a corner's triangle off, and returns its neighbours.
    fn clip(&mut self, corner: u32, triangles: &mut Vec<u32>) -> [u32; 2] {
        let [before, after] = self.links[corner as usize];
        triangles.extend([before, corner, after]);
        self.links[before as usize][1] = after;
        self.links[after as usize][0] = before;
        self.links[corner as usize] = [corner; 2];
        self.count -= 1;
        [before, after]
    }
}
