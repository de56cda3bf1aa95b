//! Where rim nodes head, and how long a triangle can follow them.

use super::shell::{Face, Node};
use crate::Analysis;
use glam::Vec3A;

/// The longest mitre, in widths. The exact one runs off the surface at a needle-sharp corner.
const MITRE_LIMIT: f32 = 4.0;
/// A squeezed triangle keeps this share of its area, or `KEPT_HEIGHT` if that is less.
const KEPT_AREA: f32 = 0.2;
/// In widths.
const KEPT_HEIGHT: f32 = 0.1;

/// The units that the work is done in, and the lengths that every tolerance is measured in.
#[derive(Clone, Copy, Debug)]
pub(super) struct Scale {
    /// The working unit, in the mesh's units. A power of two near the mesh's size, so that
    /// conversion is exact and products of lengths stay in range.
    pub unit: f32,
    /// How far the chamfer reaches into each face. Zero if rounding would swallow it.
    pub width: f32,
    /// A height under which rounding the output could turn a triangle over.
    pub noise: f32,
}

impl Scale {
    pub fn new(analysis: &Analysis, radius: f32) -> Self {
        let report = analysis.report();
        let exponent = report.diagonal().max(1e-30).to_bits() & f32::INFINITY.to_bits();
        let unit = f32::from_bits(exponent);
        let [min, max] = report.bounds.map(|corner| Vec3A::from(corner).abs());
        let noise = f32::EPSILON * min.max(max).max_element() / unit;
        let width = (0.5 * radius).min(report.diagonal()) / unit;
        Self {
            unit,
            width: if width > 4.0 * noise { width } else { 0.0 },
            noise,
        }
    }
}

/// The unit direction into a face from one of its sides.
pub(super) fn inward(normal: Vec3A, side: Vec3A) -> Vec3A {
    normal.cross(side).normalize_or_zero()
}

/// The motion that moves two sides inward by one unit each.
pub(super) fn mitre(a: Vec3A, b: Vec3A) -> Vec3A {
    let sum = a + b;
    let length = sum.length();
    if length < 1e-4 {
        return Vec3A::ZERO;
    }
    sum * ((2.0 / length).min(MITRE_LIMIT) / length)
}

/// The motion along a `border` that moves a side `inward` by one unit.
pub(super) fn slide(inward: Vec3A, border: Vec3A) -> Vec3A {
    let border = border.normalize_or_zero();
    let gain = border.dot(inward);
    if gain * MITRE_LIMIT > 1.0 {
        border / gain
    } else {
        inward
    }
}

/// A triangle at one moment.
pub(super) struct Snapshot<'a> {
    nodes: [&'a Node; 3],
    face: Face,
    time: f32,
    sides: [Vec3A; 2],
    /// Twice the vector area.
    pub area: Vec3A,
    /// The unit direction that it has to keep facing.
    up: Vec3A,
}

impl<'a> Snapshot<'a> {
    pub fn new(nodes: [&'a Node; 3], face: Face, time: f32) -> Self {
        let [a, b, c] = nodes;
        let sides = [a.to(b, time), a.to(c, time)];
        let area = sides[0].cross(sides[1]);
        let up = (a.normal + b.normal + c.normal).normalize_or_zero();
        Self {
            nodes,
            face,
            time,
            sides,
            area,
            up,
        }
    }

    fn leans_less_than(&self, cosine: f32) -> bool {
        let facing = self.area.dot(self.up);
        facing > 0.0 && facing >= cosine * self.area.length()
    }

    fn size(sides: [Vec3A; 2]) -> f32 {
        libm::sqrtf(sides[0].length_squared().max(sides[1].length_squared()))
    }

    /// Whether an edit may create this triangle.
    pub fn is_sound(&self, scale: Scale) -> bool {
        let clear = self.area.dot(self.up) > scale.noise * Self::size(self.sides);
        match self.face {
            Face::Surface => clear && self.leans_less_than(0.5),
            _ => clear || self.is_unopened(),
        }
    }

    /// Whether two nodes are in one place, as they are in every bevel face at first.
    pub fn is_unopened(&self) -> bool {
        let [u, v] = self.sides;
        u == Vec3A::ZERO || v == Vec3A::ZERO || u == v
    }

    /// How fast each node's motion changes the area.
    pub fn growth(&self) -> [f32; 3] {
        let [u, v] = self.sides;
        let opposite = [v - u, -v, u];
        core::array::from_fn(|k| self.nodes[k].velocity.dot(self.up.cross(opposite[k])))
    }

    /// When the triangle gets too thin to go on. Infinite if that is after time 1.
    pub fn deadline(&self, scale: Scale) -> f32 {
        let [a, b, c] = self.nodes;
        if !(a.is_moving() || b.is_moving() || c.is_moving()) {
            return f32::INFINITY;
        }
        let [u, v] = self.sides;
        let (du, dv) = (b.velocity - a.velocity, c.velocity - a.velocity);
        let area = self.area.dot(self.up);
        let rate = (u.cross(dv) + du.cross(v)).dot(self.up);
        let bend = du.cross(dv).dot(self.up);
        let left = 1.0 - self.time;
        let size = Self::size([u + du * left, v + dv * left]);

        let wait = if self.face == Face::Surface {
            let at_home = (b.home - a.home).cross(c.home - a.home).dot(self.up);
            let mut floor = (KEPT_AREA * area.max(at_home)).min(KEPT_HEIGHT * scale.width * size);
            floor = floor.max(scale.noise * size);
            if area > floor {
                first_root(area - floor, rate, bend)
            } else if rate > 0.0 && area + (rate + bend * left) * left > floor {
                f32::INFINITY
            } else {
                0.0
            }
        } else {
            let stays_shut = |side: Vec3A, change: Vec3A| side == Vec3A::ZERO && change == side;
            if stays_shut(u, du) || stays_shut(v, dv) || stays_shut(v - u, dv - du) {
                return f32::INFINITY;
            }
            first_root(
                area.max(0.0),
                rate,
                bend - scale.noise * size / (left * left),
            )
        };
        if wait < left {
            self.time + wait
        } else {
            f32::INFINITY
        }
    }
}

/// The first `t` at which `a + b t + c t²` turns negative, given that `a` is not.
fn first_root(a: f32, b: f32, c: f32) -> f32 {
    if b >= 0.0 && c >= 0.0 {
        return f32::INFINITY;
    }
    // Areas squared would overflow or vanish in single precision.
    let (a, b, c) = (f64::from(a), f64::from(b), f64::from(c));
    let discriminant = b * b - 4.0 * a * c;
    if discriminant < 0.0 {
        return f32::INFINITY;
    }
    let root = libm::sqrt(discriminant);
    (if b < 0.0 {
        2.0 * a / (root - b)
    } else {
        (b + root) / (-2.0 * c)
    }) as f32
}
