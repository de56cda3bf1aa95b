//! Where rim nodes head, and how long a triangle can follow them.

use super::shell::{Face, Node};
use crate::Analysis;
use glam::Vec3A;

/// The longest mitre, in widths. The exact one runs off the surface at a needle-sharp corner.
const MITRE_LIMIT: f32 = 4.0;
/// Faces within a degree of each other have no ridge to follow.
const FLAT_SINE: f32 = 0.017;
/// A ridge is followed only if it moves one side at least this share as far as the other.
const EVEN: f32 = 0.6;
/// A squeezed triangle keeps this share of its area, or `KEPT_HEIGHT` if that is less.
const KEPT_AREA: f32 = 0.2;
/// In widths.
const KEPT_HEIGHT: f32 = 0.1;
/// A new triangle of the surface may lean 60 degrees from its normals.
const STEEPEST_COS: f32 = 0.5;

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
        let noise = 2.0 * f32::EPSILON * min.max(max).max_element() / unit;
        let width = (0.5 * radius).min(report.diagonal()) / unit;
        Self {
            unit,
            width: if width > 2.0 * noise { width } else { 0.0 },
            noise,
        }
    }
}

/// The unit direction into a face from one of its sides.
#[inline]
pub(super) fn inward(normal: Vec3A, side: Vec3A) -> Vec3A {
    normal.cross(side).normalize_or_zero()
}

/// The motion that moves two sides inward by one unit each, along `a` and `b`.
///
/// Where the surface bends between two `normals`, it follows the ridge, which lies in both planes.
#[inline]
pub(super) fn mitre([a, b]: [Vec3A; 2], normals: [Vec3A; 2]) -> Vec3A {
    let ridge = normals[0].cross(normals[1]);
    let bend = ridge.length_squared();
    if bend > FLAT_SINE * FLAT_SINE {
        let gains = [a.dot(ridge), b.dot(ridge)];
        let (least, most) = (
            gains[0].abs().min(gains[1].abs()),
            gains[0].abs().max(gains[1].abs()),
        );
        let steep = least * least * (MITRE_LIMIT * MITRE_LIMIT) > bend;
        if steep && gains[0] * gains[1] > 0.0 && least > EVEN * most {
            return ridge * (2.0 / (gains[0] + gains[1]));
        }
    }
    let sum = a + b;
    let length = sum.length();
    if length < 1e-4 {
        return Vec3A::ZERO;
    }
    sum * (2.0 / (length * length.max(2.0 / MITRE_LIMIT)))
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
    /// The mean of its normals, which it has to keep facing. Areas are measured along this.
    up: Vec3A,
}

impl<'a> Snapshot<'a> {
    #[inline]
    pub fn new(nodes: [&'a Node; 3], face: Face, time: f32) -> Self {
        let [a, b, c] = nodes;
        let sides = [a.to(b, time), a.to(c, time)];
        let up = (a.normal + b.normal + c.normal) * (1.0 / 3.0);
        Self {
            nodes,
            face,
            time,
            sides,
            up,
        }
    }

    /// Twice the vector area.
    pub fn area(&self) -> Vec3A {
        self.sides[0].cross(self.sides[1])
    }

    /// Whether an edit may create this triangle.
    #[inline]
    pub fn is_sound(&self, scale: Scale) -> bool {
        let (area, [u, v]) = (self.area(), self.sides);
        let facing = area.dot(self.up);
        let clear = facing > scale.noise * size(u, v);
        match self.face {
            Face::Surface => clear && facing >= STEEPEST_COS * area.length() * self.up.length(),
            _ => clear || self.is_unopened(),
        }
    }

    /// Whether two nodes are in one place, as they are in every bevel face at first.
    #[inline]
    pub fn is_unopened(&self) -> bool {
        let [u, v] = self.sides;
        u == Vec3A::ZERO || v == Vec3A::ZERO || u == v
    }

    /// Whether two nodes are in one place and stay together.
    fn stays_shut(&self) -> bool {
        let [a, b, c] = self.nodes;
        let together =
            |a: &Node, b: &Node| a.velocity == b.velocity && a.to(b, self.time) == Vec3A::ZERO;
        together(a, b) || together(b, c) || together(c, a)
    }

    /// How fast each node's motion changes the area.
    pub fn growth(&self) -> [f32; 3] {
        let [u, v] = self.sides;
        let opposite = [v - u, -v, u];
        core::array::from_fn(|k| self.nodes[k].velocity.dot(self.up.cross(opposite[k])))
    }

    /// When the triangle gets too thin to go on. Infinite if that is after time 1.
    #[inline(always)]
    pub fn deadline(&self, scale: Scale) -> f32 {
        let ([a, b, c], [u, v], left) = (self.nodes, self.sides, 1.0 - self.time);
        let (du, dv) = (
            (b.velocity - a.velocity) * left,
            (c.velocity - a.velocity) * left,
        );
        let (across, turn) = (self.up.cross(u), self.up.cross(du));
        let area = [
            across.dot(v),
            (across * dv + turn * v).element_sum(),
            turn.dot(dv),
        ];
        let size = size(u + du, v + dv);

        // Nearly always the curve's control points already show that it stays clear.
        let [now, middle, last] = [
            area[0],
            area[0] + 0.5 * area[1],
            area[0] + area[1] + area[2],
        ];
        let noise = scale.noise * size;
        let clear = match self.face {
            Face::Surface => {
                self.time == 0.0 && now.min(middle).min(last) > noise.max(KEPT_AREA * now)
            }
            _ => middle >= 0.0 && last > noise,
        };
        if clear {
            f32::INFINITY
        } else {
            self.solve(area, size, scale)
        }
    }

    /// The deadline, from the area as a quadratic in the share of the time that is left.
    fn solve(&self, [area, rate, bend]: [f32; 3], size: f32, scale: Scale) -> f32 {
        let ([a, b, c], noise) = (self.nodes, scale.noise * size);
        if !(a.is_moving() || b.is_moving() || c.is_moving()) || self.stays_shut() {
            return f32::INFINITY;
        }
        let share = if self.face == Face::Surface {
            let at_home = (b.home - a.home).cross(c.home - a.home).dot(self.up);
            let floor = (KEPT_AREA * area.max(at_home))
                .min(KEPT_HEIGHT * scale.width * size)
                .max(noise);
            if area > floor {
                first_root(area - floor, rate, bend)
            } else if rate > 0.0 && area + rate + bend > floor {
                f32::INFINITY
            } else {
                0.0
            }
        } else {
            first_root(
                if self.is_unopened() {
                    0.0
                } else {
                    area.max(0.0)
                },
                rate,
                bend - noise,
            )
        };
        if share < 1.0 && self.time < 1.0 {
            self.time + share * (1.0 - self.time)
        } else {
            f32::INFINITY
        }
    }
}

/// About the length of a triangle with these two sides.
#[inline]
fn size(u: Vec3A, v: Vec3A) -> f32 {
    u.abs().max(v.abs()).max_element()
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
