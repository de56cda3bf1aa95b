//! Cutting a file's polygons, concave ones included, into triangles.

use std::collections::BTreeSet;

use earcut::Earcut;
use earcut::utils3d::project3d_to_2d;
use glam::Vec3;

/// Reusable scratch.
#[derive(Default)]
pub(super) struct Triangulator {
    earcut: Earcut<f64>,
    spatial: Vec<[f64; 3]>,
    planar: Vec<[f64; 2]>,
    corners: Vec<u32>,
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
        self.corners.clear();
        if project3d_to_2d(&self.spatial, self.spatial.len(), &mut self.planar) {
            self.earcut
                .earcut_slice(&self.planar, &[], &mut self.corners);
        }
        if self.signed_area() < 0.0 {
            self.corners
                .chunks_exact_mut(3)
                .for_each(|triangle| triangle.swap(1, 2));
        }
        if self.corners.len() / 3 < self.spatial.len() - 2 {
            self.fill_gaps();
        }
        &self.corners
    }

    fn signed_area(&self) -> f64 {
        let area = |triangle: &[u32]| {
            let [a, b, c] = [0, 1, 2].map(|k| self.planar[triangle[k] as usize]);
            (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
        };
        self.corners.chunks_exact(3).map(area).sum()
    }

    /// Ear cutting drops triangles with no area, such as those at corners on a straight side. The
    /// neighbouring face still has those corners, so they are put back to keep the mesh closed.
    fn fill_gaps(&mut self) {
        let count = self.spatial.len() as u32;
        let mut open: BTreeSet<_> = (0..count)
            .map(|corner| (corner, (corner + 1) % count))
            .collect();
        for &[a, b, c] in self.corners.as_chunks().0 {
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
                self.corners.extend([start, at, next]);
                at = next;
            }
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
