//! Four vectors side by side, so that one instruction works on four triangles.
//!
//! Only exactly rounded operations are used, so every target gives the same bits.

use bytemuck::{Pod, Zeroable};
use core::ops::{Add, Mul, Neg, Sub};
use glam::{Vec3, Vec3A, Vec3Swizzles, Vec4};

/// Four numbers, or four truths with every bit of a true one set.
pub(crate) type Lanes = wide::f32x4;
pub(crate) const LANES: usize = 4;

/// `value` of each lane's number. Unlike `array::from_fn`, this is always unrolled.
#[inline(always)]
pub(crate) fn by_lane<T>(mut value: impl FnMut(usize) -> T) -> [T; LANES] {
    [value(0), value(1), value(2), value(3)]
}

/// `value` of each corner's number, unrolled.
#[inline(always)]
pub(crate) fn by_corner<T>(mut value: impl FnMut(usize) -> T) -> [T; 3] {
    [value(0), value(1), value(2)]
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

/// The four `values` from `first`, repeating the last where they run out.
#[inline(always)]
pub(crate) fn four<T>(values: &[T], first: usize) -> [&T; LANES] {
    match values.get(first..first + LANES) {
        Some(values) => by_lane(|lane| &values[lane]),
        None => by_lane(|lane| &values[(first + lane).min(values.len() - 1)]),
    }
}

/// One of `values` in a vector register: a single load, unless it is the last.
#[inline(always)]
pub(crate) fn load(values: &[Vec3], index: usize) -> Vec3A {
    match values.get(index..index + 2) {
        Some(two) => Vec3A::from_vec4(row(bytemuck::cast_slice(two))),
        None => {
            core::hint::cold_path();
            values[index].into()
        }
    }
}

/// The first four `floats`. Unlike `Vec4::from_slice`, this stays one load when the fourth goes unused.
#[inline(always)]
fn row(floats: &[f32]) -> Vec4 {
    bytemuck::pod_read_unaligned(bytemuck::cast_slice(&floats[..4]))
}

/// The truth of each lane's number.
#[inline(always)]
pub(crate) fn truths(mut truth: impl FnMut(usize) -> bool) -> Lanes {
    Lanes::from_array(by_lane(|lane| {
        f32::from_bits(u32::from(truth(lane)).wrapping_neg())
    }))
}

/// Four 3D vectors, one in each lane.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Vectors(pub [Lanes; 3]);

impl Vectors {
    #[inline(always)]
    pub fn new(vectors: [impl Into<Vec3A> + Copy; LANES]) -> Self {
        Self::with_fourth(by_lane(|lane| vectors[lane].into().xyzz())).0
    }

    /// The first three numbers of each row, and the fourth.
    #[inline(always)]
    pub fn with_fourth(rows: [Vec4; LANES]) -> (Self, Lanes) {
        let [x, y, z, w] = Lanes::transpose(by_lane(|lane| bytemuck::cast(rows[lane])));
        (Self([x, y, z]), w)
    }

    /// The values at each corner of four triangles.
    #[inline(always)]
    pub fn of_corners(triangles: [&[Vec3; 3]; LANES]) -> [Self; 3] {
        let floats = by_lane(|lane| bytemuck::cast_ref::<_, [f32; 9]>(triangles[lane]));
        let rows = |start: usize| Self::with_fourth(by_lane(|lane| row(&floats[lane][start..])));
        let (Self([_, x, y]), z) = rows(5);
        [rows(0).0, rows(3).0, Self([x, y, z])]
    }

    /// The `values` at four indices.
    #[inline(always)]
    pub fn gather(values: &[Vec3], indices: [usize; LANES]) -> Self {
        Self::new(by_lane(|lane| load(values, indices[lane])))
    }

    #[inline(always)]
    pub fn lane(&self, lane: usize) -> Vec3 {
        let [x, y, z] = &self.0;
        Vec3::new(x.as_array()[lane], y.as_array()[lane], z.as_array()[lane])
    }

    /// Each lane's vector, with any fourth number.
    #[inline(always)]
    fn rows(&self) -> [Lanes; LANES] {
        let [x, y, z] = self.0;
        Lanes::transpose([x, y, z, z])
    }

    /// Writes the values at each corner of as many triangles as `out` has room for.
    #[inline(always)]
    pub fn store_corners(corners: [Self; 3], out: &mut [[Vec3; 3]]) {
        let [Self([a, b, c]), Self([d, e, f]), Self([g, h, i])] = corners;
        let rows = [
            Lanes::transpose([a, b, c, d]),
            Lanes::transpose([e, f, g, h]),
        ];
        for (lane, triangle) in out.iter_mut().take(LANES).enumerate() {
            let floats: &mut [f32; 9] = bytemuck::cast_mut(triangle);
            floats[..4].copy_from_slice(rows[0][lane].as_array());
            floats[4..8].copy_from_slice(rows[1][lane].as_array());
            floats[8] = i.as_array()[lane];
        }
    }

    /// Writes as many lanes as `out` has room for.
    #[inline(always)]
    pub fn store(&self, out: &mut [Vec3]) {
        match out.first_chunk_mut() {
            Some(out) => {
                let floats: &mut [f32; 12] = bytemuck::cast_mut::<[Vec3; LANES], _>(out);
                // Each row's fourth number is overwritten by the next row.
                let rows = self.rows();
                for lane in 0..LANES - 1 {
                    floats[3 * lane..][..4].copy_from_slice(rows[lane].as_array());
                }
                floats[9..].copy_from_slice(&rows[3].as_array()[..3]);
            }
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

    /// These vectors where `keep` is true, otherwise zero.
    #[inline(always)]
    pub fn or_zero(self, keep: Lanes) -> Self {
        let [x, y, z] = self.0;
        Self([keep & x, keep & y, keep & z])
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
        let ([x, y, z], [u, v, w]) = (self.0, other.0);
        Self([x - u, y - v, z - w])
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
