//! Axis-aligned boxes.

use glam::{BVec3, Vec3};

/// An axis-aligned box. Collect one from points.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    /// The lowest corner.
    pub min: Vec3,
    /// The highest corner.
    pub max: Vec3,
}

impl Bounds {
    /// The box around nothing.
    pub const EMPTY: Self = Self {
        min: Vec3::INFINITY,
        max: Vec3::NEG_INFINITY,
    };

    /// Whether it holds no point.
    pub fn is_empty(&self) -> bool {
        self.min.cmpgt(self.max).any()
    }

    /// The box around both.
    pub fn union(self, other: Self) -> Self {
        Self {
            min: self.min.min(other.min),
            max: self.max.max(other.max),
        }
    }

    /// Its eight corners; none when empty.
    pub fn corners(self) -> impl Iterator<Item = Vec3> {
        let corner = move |bits: u32| {
            Vec3::select(
                BVec3::new(bits & 1 != 0, bits & 2 != 0, bits & 4 != 0),
                self.max,
                self.min,
            )
        };
        (0..if self.is_empty() { 0 } else { 8 }).map(corner)
    }

    /// Its middle; the origin when empty.
    pub fn center(&self) -> Vec3 {
        if self.is_empty() {
            Vec3::ZERO
        } else {
            self.min.midpoint(self.max)
        }
    }

    /// The length of its diagonal; zero when empty.
    pub fn diagonal(&self) -> f32 {
        if self.is_empty() {
            0.0
        } else {
            let size = self.max - self.min;
            size.x.hypot(size.y).hypot(size.z)
        }
    }
}

impl FromIterator<Vec3> for Bounds {
    fn from_iter<I: IntoIterator<Item = Vec3>>(points: I) -> Self {
        let boxes = points.into_iter().map(|point| Self {
            min: point,
            max: point,
        });
        boxes.fold(Self::EMPTY, Self::union)
    }
}
