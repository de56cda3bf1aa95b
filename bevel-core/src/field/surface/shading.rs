//! Fits a linear function to the shading normal over a curved region.

use super::regions::{Face, Region};
use super::{Frame, Space};
use crate::Analysis;
use crate::field::layout::CURVED;
use glam::{Mat2, Vec2};
use half::f16;

/// In square radii: added to the region's spread, so that a sliver gets no gradient across it.
const RIDGE: f32 = 1e-5;

/// The shading normal's components along the frame's x and y.
pub(super) struct Shading {
    at_centre: Vec2,
    gradient: Mat2,
}

impl Shading {
    /// The least-squares fit, or `None` if the region shades flat.
    pub fn fit(
        analysis: &Analysis,
        space: &Space,
        members: &[u32],
        region: &Region,
        frame: &Frame,
    ) -> Option<Self> {
        if !region.curved {
            return None;
        }
        let outer = |a: Vec2, b: Vec2| Mat2::from_cols(a * b.x, a * b.y);
        let (mut at_centre, mut spread, mut trend) = (Vec2::ZERO, Mat2::ZERO, Mat2::ZERO);
        for &triangle in members {
            let face = Face::new(analysis, space, triangle as usize);
            let [a, b, c] = face.corners.map(|corner| frame.project(corner));
            let [s, t, u] = face.normals.map(|normal| frame.direction(normal));
            // A product of linear functions integrates to this sum over a triangle.
            let weight = face.area / region.area / 12.0;
            for (point, tilt) in [(a, s), (b, t), (c, u), (a + b + c, s + t + u)] {
                spread += outer(point * weight, point);
                trend += outer(tilt * weight, point);
            }
            at_centre += (s + t + u) * (4.0 * weight);
        }
        // The relative part keeps the inverse clear of rounding on a long diagonal region.
        let ridge = Vec2::new(spread.x_axis.x, spread.y_axis.y) * 1e-5 + RIDGE;
        let gradient = trend * (spread + Mat2::from_diagonal(ridge)).inverse();
        Some(Self {
            at_centre,
            gradient: if gradient.is_finite() {
                gradient
            } else {
                Mat2::ZERO
            },
        })
    }

    /// The words of a piece whose lower left corner is at `corner`.
    pub fn pack(&self, corner: Vec2) -> [u32; 3] {
        let at_corner = self.at_centre + self.gradient * corner;
        let mut words = [at_corner, self.gradient.x_axis, self.gradient.y_axis].map(|pair| {
            let [low, high] = pair
                .to_array()
                .map(|value| u32::from(f16::from_f32(value).to_bits()));
            low | high << 16
        });
        words[0] = words[0] & !3 | CURVED;
        words
    }
}
