//! Four vectors side by side, so that one instruction works on four triangles.
//!
//! Only exactly rounded operations are used, so every target gives the same bits.

use core::ops::{Add, Mul, Neg, Sub};
use glam::Vec3;

/// Four numbers, or four truths with every bit of a true one set.
pub(crate) type Lanes = wide::f32x4;
pub(crate) const LANES: usize = 4;

/// `value` of each lane's number. Unlike `array::from_fn`, this is always unrolled.
#[inline(always)]
pub(crate) fn by_lane<T>(mut value: impl FnMut(usize) -> T) -> [T; LANES] {
    [value(0), value(1), value(2), value(3)]
}

/// The four triangles from `first`, repeating the last of `count` where they run out.
#[inline(always)]
pub(crate) fn group(first: usize, count: usize) -> [usize; LANES] {
    if first + LANES <= count {
        by_lane(|lane| first + lane)
    } else {
        by_lane(|lane| (first + lane).min(count - 1))
    }
}

/// The truth of each lane's number.
#[inline(always)]
pub(crate) fn truths(mut truth: impl FnMut(usize) -> bool) -> Lanes {
    Lanes::from_array(by_lane(|lane| {
        f32::from_bits(u32::from(truth(lane)).wrapping_neg())
    }))
}

/// Four 3D vectors, one in each lane.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Vectors(pub [Lanes; 3]);

impl Vectors {
    #[inline(always)]
    pub fn new([a, b, c, d]: [Vec3; LANES]) -> Self {
        Self([
            Lanes::from_array([a.x, b.x, c.x, d.x]),
            Lanes::from_array([a.y, b.y, c.y, d.y]),
            Lanes::from_array([a.z, b.z, c.z, d.z]),
        ])
    }

    /// The `values` at four indices.
    #[inline(always)]
    pub fn gather(values: &[Vec3], [a, b, c, d]: [usize; LANES]) -> Self {
        Self::new([values[a], values[b], values[c], values[d]])
    }

    #[inline(always)]
    pub fn lane(&self, lane: usize) -> Vec3 {
        let [x, y, z] = &self.0;
        Vec3::new(x.as_array()[lane], y.as_array()[lane], z.as_array()[lane])
    }

    /// Writes as many lanes as `out` has room for.
    #[inline(always)]
    pub fn store(&self, out: &mut [Vec3]) {
        match out.first_chunk_mut() {
            Some(out) => *out = by_lane(|lane| self.lane(lane)),
            None => (0..out.len()).for_each(|lane| out[lane] = self.lane(lane)),
        }
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> Lanes {
        let ([x, y, z], [u, v, w]) = (self.0, other.0);
        x * u + y * v + z * w
    }

    #[inline(always)]
    pub fn cross(self, other: Self) -> Self {
        let ([x, y, z], [u, v, w]) = (self.0, other.0);
        Self([y * w - z * v, z * u - x * w, x * v - y * u])
    }

    #[inline(always)]
    pub fn length_squared(self) -> Lanes {
        self.dot(self)
    }

    #[inline(always)]
    pub fn normalize(self) -> Self {
        self * (Lanes::ONE / self.length_squared().sqrt())
    }

    /// The direction where the squared length is over `least`, otherwise `fallback`.
    #[inline(always)]
    pub fn normalize_or(self, least: f32, fallback: Self) -> Self {
        self.normalize()
            .or(self.length_squared().simd_gt(Lanes::splat(least)), fallback)
    }

    /// These vectors where `keep` is true, otherwise `other`.
    #[inline(always)]
    pub fn or(self, keep: Lanes, other: Self) -> Self {
        let ([x, y, z], [u, v, w]) = (self.0, other.0);
        Self([keep.select(x, u), keep.select(y, v), keep.select(z, w)])
    }
}

impl Add for Vectors {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        let ([x, y, z], [u, v, w]) = (self.0, other.0);
        Self([x + u, y + v, z + w])
    }
}

impl Sub for Vectors {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl Neg for Vectors {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        let [x, y, z] = self.0;
        Self([-x, -y, -z])
    }
}

impl Mul<Lanes> for Vectors {
    type Output = Self;

    #[inline(always)]
    fn mul(self, scale: Lanes) -> Self {
        let [x, y, z] = self.0;
        Self([x * scale, y * scale, z * scale])
    }
}
