//! The space from which a piece is within the kernel's reach.

use crate::field::layout::{Piece, REACH_ALONG, REACH_OFF};
use glam::{Vec2, Vec3A};

/// An axis-aligned box.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bounds {
    pub min: Vec3A,
    pub max: Vec3A,
}

impl Bounds {
    #[inline]
    pub fn intersection(&self, other: &Self) -> Self {
        Self {
            min: self.min.max(other.min),
            max: self.max.min(other.max),
        }
    }

    /// Limits on each coordinate of the points whose dot product with `facing` is in a range.
    #[inline]
    fn between(&self, facing: Vec3A, least: f32, most: f32) -> Self {
        // An axis that the planes are parallel to gets an unlimited range, not a NaN.
        let facing = facing + 1e-20;
        let (from, to) = (facing * self.min, facing * self.max);
        let (low, high) = (from.min(to), from.max(to));
        let from = (high + (least - high.element_sum())) / facing;
        let to = (low + (most - low.element_sum())) / facing;
        Self {
            min: from.min(to),
            max: from.max(to),
        }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        !self.min.cmple(self.max).all()
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Reach {
    pub bounds: Bounds,
    /// Whether the box is much larger than the space, so that clipping is worth its time.
    pub loose: bool,
    /// Covers the shader's rounding.
    slack: f32,
    pub area: f32,
    pub half_perimeter: f32,
}

impl Reach {
    #[inline]
    pub fn new(piece: &Piece, slack: f32) -> Self {
        let [normal, across, up] = piece.axes();
        let width = piece.right - piece.left;
        let starts = Vec2::new(piece.lower[0], piece.upper[0]);
        let ends = starts + Vec2::new(piece.lower[1], piece.upper[1]) * width;
        let left = normal * piece.offset + across * piece.left;
        let right = left + across * width;
        let [a, b] = starts.to_array().map(|y| left + up * y);
        let [c, d] = ends.to_array().map(|y| right + up * y);
        let (min, max) = (a.min(b).min(c.min(d)), a.max(b).max(c.max(d)));
        let area = (0.5 * width * (starts.y - starts.x + ends.y - ends.x)).abs();

        // The volume of a thin shape grown by a margin, against that of its box grown likewise.
        let size = max - min + 2.0 * REACH_OFF;
        let half_perimeter = (max - min).element_sum();
        let grown = (area + 2.0 * REACH_OFF * (half_perimeter + 2.0 * REACH_OFF)) * 2.0 * REACH_OFF;
        let margin = (REACH_ALONG + normal.abs()).min(Vec3A::splat(REACH_OFF)) + slack;
        Self {
            bounds: Bounds {
                min: min - margin,
                max: max + margin,
            },
            loose: size.element_product() > 1.6 * grown,
            slack,
            area,
            half_perimeter,
        }
    }

    /// A box around the part of the space that lies in `cell`, if any does.
    #[inline]
    pub fn within(&self, piece: &Piece, cell: &Bounds) -> Option<Bounds> {
        let mut bounds = self.bounds.intersection(cell);
        if self.loose && !bounds.is_empty() {
            self.clip(piece, &mut bounds);
        }
        (!bounds.is_empty()).then_some(bounds)
    }

    /// Each limit is applied to the box as it came, which lets the processor overlap them.
    #[inline]
    fn clip(&self, piece: &Piece, bounds: &mut Bounds) {
        let [normal, across, up] = piece.axes();
        let (off, along) = (REACH_OFF + self.slack, REACH_ALONG + self.slack);
        let side = |inward: f32, [y, slope]: [f32; 2]| {
            let margin = along * libm::sqrtf(1.0 + slope * slope);
            let least = (y - slope * piece.left) * inward - margin;
            bounds.between((up - across * slope) * inward, least, f32::MAX)
        };
        let sides = side(1.0, piece.lower).intersection(&side(-1.0, piece.upper));
        let ends = bounds.between(across, piece.left - along, piece.right + along);
        let plane = bounds.between(normal, piece.offset - off, piece.offset + off);
        *bounds = bounds
            .intersection(&sides)
            .intersection(&ends.intersection(&plane));
    }
}
