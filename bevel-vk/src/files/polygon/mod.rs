//! Cutting a file's polygons, concave ones included, into triangles.

mod tree;
mod trim;

use std::collections::BTreeSet;

use earcut::Earcut;
use earcut::utils3d::project3d_to_2d;
use glam::Vec3;

use trim::{MOST_CORNERS, Trimmer};

/// Reusable scratch.
#[derive(Default)]
pub(super) struct Triangulator {
    earcut: Earcut<f64>,
    trimmer: Trimmer,
    spatial: Vec<[f64; 3]>,
    planar: Vec<[f64; 2]>,
    corners: Vec<u32>,
    /// The triangles of a polygon that had to be trimmed.
    trimmed: Vec<u32>,
}

impl Triangulator {
    /// The corners of a polygon's triangles, in threes, wound as it is.
    #[inline]
    pub fn cut(&mut self, count: usize, position: impl Fn(usize) -> [f32; 3]) -> &[u32] {
        match count {
            0..3 => &[],
            3 => &[0, 1, 2],
            4 => quad(std::array::from_fn(|corner| position(corner).into())),
            _ => {
                // Relative to a corner, so that a polygon far from the origin keeps its shape.
                let origin = position(0).map(f64::from);
                let relative =
                    |point: [f32; 3]| std::array::from_fn(|i| f64::from(point[i]) - origin[i]);
                self.spatial.clear();
                self.spatial.extend((0..count).map(position).map(relative));
                self.cut_many()
            }
        }
    }

    fn cut_many(&mut self) -> &[u32] {
        let count = self.spatial.len();
        if !project3d_to_2d(&self.spatial, count, &mut self.planar) {
            self.corners.clear();
            fill_gaps(count, &mut self.corners);
            return &self.corners;
        }
        if count <= MOST_CORNERS {
            cut_planar(&mut self.earcut, &self.planar, &mut self.corners);
            return &self.corners;
        }
        self.trimmed.clear();
        let left = self.trimmer.trim(&self.planar, &mut self.trimmed);
        for (place, &corner) in left.iter().enumerate() {
            self.planar[place] = self.planar[corner as usize];
        }
        cut_planar(
            &mut self.earcut,
            &self.planar[..left.len()],
            &mut self.corners,
        );
        self.trimmed
            .extend(self.corners.iter().map(|&place| left[place as usize]));
        &self.trimmed
    }
}

/// Replaces `corners` with the triangles of an outline.
fn cut_planar(earcut: &mut Earcut<f64>, outline: &[[f64; 2]], corners: &mut Vec<u32>) {
    corners.clear();
    earcut.earcut_slice(outline, &[], corners);
    // A triangle is wound as the outline is if its corners come in the same order.
    for [a, b, c] in corners.as_chunks_mut().0 {
        if u8::from(a < b) + u8::from(b < c) + u8::from(c < a) < 2 {
            std::mem::swap(b, c);
        }
    }
    if corners.len() / 3 < outline.len() - 2 {
        fill_gaps(outline.len(), corners);
    }
}

/// Ear cutting drops triangles with no area, such as those at corners on a straight side. The
/// neighbouring face still has those corners, so they are put back to keep the mesh closed.
fn fill_gaps(count: usize, corners: &mut Vec<u32>) {
    let count = count as u32;
    let mut open: BTreeSet<_> = (0..count)
        .map(|corner| (corner, (corner + 1) % count))
        .collect();
    for &[a, b, c] in corners.as_chunks().0 {
        for (from, to) in [(a, b), (b, c), (c, a)] {
            if !open.remove(&(from, to)) {
                open.insert((to, from));
            }
        }
    }
    // Where two gaps touch, the side that reaches furthest stays on this one.
    while let Some((start, mut at)) = open.pop_first() {
        while !open.remove(&(at, start))
            && let Some(&(_, next)) = open.range((at, at)..=(at, count)).next_back()
        {
            open.remove(&(at, next));
            corners.extend([start, at, next]);
            at = next;
        }
    }
}

/// Cuts from the first corner, as most programs do, unless that diagonal is outside the quad.
fn quad([a, b, c, d]: [Vec3; 4]) -> &'static [u32] {
    let unit = (c - a).abs().max((d - b).abs()).max_element().recip();
    let agreement = |from: Vec3, left: Vec3, to: Vec3, right: Vec3| {
        let [left, diagonal, right] = [left, to, right].map(|point| (point - from) * unit);
        left.cross(diagonal).dot(diagonal.cross(right))
    };
    let first = agreement(a, b, c, d);
    if first <= 0.0 && agreement(b, c, d, a) > first {
        &[1, 2, 3, 1, 3, 0]
    } else {
        &[0, 1, 2, 0, 2, 3]
    }
}

/// A triangle strip as a list, with every other triangle turned to keep the winding.
pub(super) fn strip(indices: &[u32]) -> impl Iterator<Item = u32> {
    let triangles = indices.array_windows().enumerate();
    triangles.flat_map(|(number, &[a, b, c])| {
        if number % 2 == 0 {
            [a, b, c]
        } else {
            [a, c, b]
        }
    })
}
