//! A k-d tree of a polygon's corners, for finding those that lie in a triangle.

use glam::DVec2;

/// So few corners are tested one by one.
const LEAF: usize = 8;
/// Bounds are widened by this share of their distance from the origin, to allow for rounding.
const MARGIN: f64 = 1e-12;

#[derive(Default)]
pub(super) struct Tree {
    /// Each node is a range of these, and its children are the halves.
    corners: Vec<(DVec2, u32)>,
    /// The root is node 1, and the children of `n` are `2n` and `2n + 1`.
    nodes: Vec<Rectangle>,
}

impl Tree {
    /// Takes each corner's place and number.
    pub fn build(&mut self, corners: impl Iterator<Item = (DVec2, u32)>) {
        self.corners.clear();
        self.corners.extend(corners);
        let leaves = self.corners.len().div_ceil(LEAF).next_power_of_two();
        self.nodes.resize(2 * leaves, Rectangle::default());
        if !self.corners.is_empty() {
            divide(&mut self.corners, 1, &mut self.nodes);
        }
    }

    /// Whether a corner that `counts` is in or on a counter-clockwise triangle. Adds the nodes
    /// visited to `work`.
    pub fn any(
        &self,
        triangle: [DVec2; 3],
        counts: impl Fn(u32) -> bool,
        work: &mut usize,
    ) -> bool {
        let mut search = Search {
            nodes: &self.nodes,
            triangle,
            counts,
            work,
        };
        search.visit(&self.corners, 1)
    }
}

fn divide(corners: &mut [(DVec2, u32)], node: usize, nodes: &mut [Rectangle]) {
    let points = || corners.iter().map(|corner| corner.0);
    let furthest = |from: DVec2| {
        let distance = |point: &DVec2| point.distance_squared(from).to_bits();
        points().max_by_key(distance).unwrap_or(from)
    };
    let end = furthest(corners[0].0);
    let axis = (furthest(end) - end).normalize_or(DVec2::X);
    nodes[node] = Rectangle::around(points(), axis);
    if corners.len() > LEAF {
        let half = corners.len() / 2;
        corners.select_nth_unstable_by(half, |a, b| a.0.dot(axis).total_cmp(&b.0.dot(axis)));
        divide(&mut corners[..half], 2 * node, nodes);
        divide(&mut corners[half..], 2 * node + 1, nodes);
    }
}

/// It lies along its corners. An upright box round a slanted row would meet every sliver beside it.
#[derive(Clone, Copy, Default)]
struct Rectangle {
    center: DVec2,
    half_sides: [DVec2; 2],
}

impl Rectangle {
    fn around(points: impl Iterator<Item = DVec2>, axis: DVec2) -> Self {
        let turned = points.map(|point| DVec2::new(axis.dot(point), axis.perp_dot(point)));
        let [low, high] = turned.fold([DVec2::MAX, DVec2::MIN], |[low, high], point| {
            [low.min(point), high.max(point)]
        });
        let half = 0.5 * (high - low) + MARGIN * high.max(-low).max_element();
        Self {
            center: axis.rotate(low.midpoint(high)),
            half_sides: [axis * half.x, axis.perp() * half.y],
        }
    }

    fn at(center: DVec2) -> Self {
        Self {
            center,
            ..Self::default()
        }
    }

    /// Exact for a point. Otherwise it may be true of a near miss.
    #[inline]
    fn touches(&self, [a, b, c]: [DVec2; 3]) -> bool {
        let [u, v] = self.half_sides;
        let reaches = |from: DVec2, to: DVec2| {
            let side = to - from;
            side.perp_dot(self.center - from) + side.perp_dot(u).abs() + side.perp_dot(v).abs()
                >= 0.0
        };
        let extent = u.abs() + v.abs();
        (self.center - extent).cmple(a.max(b).max(c)).all()
            && (self.center + extent).cmpge(a.min(b).min(c)).all()
            && reaches(a, b)
            && reaches(b, c)
            && reaches(c, a)
    }
}

struct Search<'a, F> {
    nodes: &'a [Rectangle],
    triangle: [DVec2; 3],
    counts: F,
    work: &'a mut usize,
}

impl<F: Fn(u32) -> bool> Search<'_, F> {
    fn visit(&mut self, corners: &[(DVec2, u32)], node: usize) -> bool {
        *self.work += 1;
        if !self.nodes[node].touches(self.triangle) {
            return false;
        }
        if corners.len() <= LEAF {
            let is_inside = |point| Rectangle::at(point).touches(self.triangle);
            return (corners.iter())
                .any(|&(point, corner)| is_inside(point) && (self.counts)(corner));
        }
        let (first, second) = corners.split_at(corners.len() / 2);
        self.visit(first, 2 * node) || self.visit(second, 2 * node + 1)
    }
}
