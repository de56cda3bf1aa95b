//! Cutting a file's polygons, concave ones included, into triangles.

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
    used: Vec<bool>,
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
        self.restore_dropped_corners();
        &self.corners
    }

    fn signed_area(&self) -> f64 {
        let area = |triangle: &[u32]| {
            let [a, b, c] = [0, 1, 2].map(|k| self.planar[triangle[k] as usize]);
            (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
        };
        self.corners.chunks_exact(3).map(area).sum()
    }

    /// Ear cutting may drop corners that lie on a straight side. The neighbouring face still has
    /// them, so each gets a triangle with no area that keeps the mesh closed.
    fn restore_dropped_corners(&mut self) {
        let count = self.spatial.len();
        self.used.clear();
        self.used.resize(count, false);
        self.corners
            .iter()
            .for_each(|&corner| self.used[corner as usize] = true);
        let start = self.corners.first().map_or(0, |&corner| corner as usize);
        let mut anchor = start;
        for corner in (start + 1..start + count).map(|corner| corner % count) {
            let next = (corner + 1) % count;
            if self.used[corner] {
                anchor = corner;
            } else if next != anchor {
                self.corners
                    .extend([anchor, corner, next].map(|corner| corner as u32));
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
