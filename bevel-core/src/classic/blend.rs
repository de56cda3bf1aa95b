//! The shader's work on the CPU. `classic.glsl` has the same steps under the same names.

use super::Vertex;
use super::encode::slot_order;
use crate::math::direction;
use glam::{Mat3A, Vec3A, Vec4, Vec4Swizzles};

/// A line normal this close to the sharp one, squared, marks a side that is no crease.
const UNTILTED: f32 = 1e-6;

/// Bounds the tilt at a knife edge, where it would grow without limit.
pub(super) const LEAST_COSINE: f32 = 0.25;

/// The outcome of a blend.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Blend {
    /// The rounded unit normal.
    pub normal: [f32; 3],
    /// The edge's strength on it, falling to 0 across the bevel. Negative on a concave edge.
    pub mask: f32,
    /// The spread of normals that filtering took out, to add to the roughness.
    pub variance: f32,
}

/// What the vertex shader hands the fragment shader for [`Preset::Mended`](super::Preset::Mended).
#[derive(Clone, Copy, Debug, Default)]
pub struct Varyings {
    sharp: Vec3A,
    /// The tilt of each slot's normal.
    tilts: [Vec3A; 3],
    /// What those lack of the smooth normal's tilt.
    corner_tilt: Vec3A,
    /// From the crease of each slot, then from that of the corner tilt.
    distances: Vec4,
    strengths: Vec4,
}

impl Varyings {
    /// The values at a point of a triangle, given by its barycentric coordinates.
    pub fn at(triangle: &[Vertex; 3], barycentric: [f32; 3]) -> Self {
        let mut sum = Self::default();
        for (vertex, weight) in triangle.iter().zip(barycentric) {
            let sharp = Vec3A::from(vertex.sharp());
            let tilts = vertex.slots.map(|slot| tilt(slot.into(), sharp));
            let ahead = slot_order(vertex.corner())[1];
            // The corner lies on the crease of the slot ahead, so that component is free for a fourth.
            let mut distances = Vec3A::from(vertex.edge).abs().extend(vertex.edge[ahead]);
            distances[ahead] = 0.0;
            sum.sharp += sharp * weight;
            (0..3).for_each(|side| sum.tilts[side] += tilts[side] * weight);
            sum.corner_tilt +=
                (tilt(vertex.smooth.into(), sharp) - tilts.iter().sum::<Vec3A>()) * weight;
            sum.distances += distances * weight;
            sum.strengths += strengths(vertex) * weight;
        }
        sum
    }

    /// Blends a bevel that reaches half of `radius` into each face. `footprint` is a pixel's width, or
    /// 0 for no filtering. Both are in the mesh's units.
    pub fn blend(&self, radius: f32, footprint: f32) -> Blend {
        // A bevel narrower than a pixel is spread over the pixel, and weakened as much.
        let width = (0.5 * radius).max(footprint).max(f32::MIN_POSITIVE);
        let share = 0.5 * radius / width;
        let ramps = (Vec4::ONE - self.distances / width).clamp(Vec4::ZERO, Vec4::ONE);
        // This curve follows a ray-traced bevel's profile more closely than the straight ramp.
        let weights = ramps * (0.5 + 0.5 * ramps);
        let corner = (weights.xyz() * weights.yzx()).max_element().max(weights.w);
        let tilt = combine(self.tilts, Vec3A::from_vec4(weights)) + self.corner_tilt * corner;
        Blend {
            normal: direction(self.sharp + tilt * share)
                .unwrap_or(Vec3A::Z)
                .into(),
            mask: share * strongest(weights * self.strengths),
            variance: share * (1.0 - share) * tilt.length_squared().min(1.0),
        }
    }
}

/// What the vertex shader hands the fragment shader for [`Preset::Article`](super::Preset::Article).
#[derive(Clone, Copy, Debug, Default)]
pub struct ArticleVaryings {
    sharp: Vec3A,
    smooth: Vec3A,
    slots: [Vec3A; 3],
    edge: Vec3A,
    strengths: Vec4,
}

impl ArticleVaryings {
    /// The edge value at which the bevel starts.
    pub const THRESHOLD: f32 = 0.965;
    /// How fast it then rises. It peaks at 0.98, which leaves a step across the edge.
    pub const GAIN: f32 = 28.0;

    /// The values at a point of a triangle, given by its barycentric coordinates.
    pub fn at(triangle: &[Vertex; 3], barycentric: [f32; 3]) -> Self {
        let mut sum = Self::default();
        for (vertex, weight) in triangle.iter().zip(barycentric) {
            sum.sharp += Vec3A::from(vertex.sharp()) * weight;
            sum.smooth += Vec3A::from(vertex.smooth) * weight;
            (0..3).for_each(|side| sum.slots[side] += Vec3A::from(vertex.slots[side]) * weight);
            sum.edge += Vec3A::from(vertex.edge) * weight;
            // A profile without strengths gives every side 1, which would mark the diagonals.
            let tilted = vertex.slots.map(|slot| f32::from(is_tilted(vertex, slot)));
            sum.strengths += strengths(vertex) * Vec3A::from(tilted).extend(0.0) * weight;
        }
        sum
    }

    /// The article's blend. Its width is 3.5% of the triangle's height.
    pub fn blend(&self) -> Blend {
        let w = Self::GAIN * (self.edge - Self::THRESHOLD).max(Vec3A::ZERO);
        let border = w.element_sum().min(1.0);
        let corner = (2.0 * (w.x * w.y + w.y * w.z + w.x * w.z)).min(1.0);
        let normal = self
            .sharp
            .lerp(combine(self.slots, w), border)
            .lerp(self.smooth, corner);
        Blend {
            normal: direction(normal).unwrap_or(Vec3A::Z).into(),
            mask: strongest(w.extend(0.0) * self.strengths),
            variance: 0.0,
        }
    }
}

/// The offset across `sharp` that turns it to `normal`. The tilts of creases at right angles add up.
#[inline]
pub(super) fn tilt(normal: Vec3A, sharp: Vec3A) -> Vec3A {
    let cosine = normal.dot(sharp);
    (normal - sharp * cosine) / cosine.max(LEAST_COSINE)
}

/// Sorts a vertex's two strengths into the three slots and the corner tilt.
fn strengths(vertex: &Vertex) -> Vec4 {
    let [_, ahead, behind] = slot_order(vertex.corner());
    let mut strengths = Vec4::ZERO;
    if is_tilted(vertex, vertex.smooth) {
        strengths[ahead] = vertex.strength[0];
        strengths[if is_tilted(vertex, vertex.slots[behind]) {
            behind
        } else {
            3
        }] = vertex.strength[1];
    }
    strengths
}

fn is_tilted(vertex: &Vertex, normal: [f32; 3]) -> bool {
    Vec3A::from(normal).distance_squared(vertex.sharp().into()) > UNTILTED
}

fn combine([a, b, c]: [Vec3A; 3], weights: Vec3A) -> Vec3A {
    Mat3A::from_cols(a, b, c) * weights
}

/// The largest positive value plus the largest negative one, which is continuous where they meet.
fn strongest(values: Vec4) -> f32 {
    values.max_element().max(0.0) + values.min_element().min(0.0)
}
