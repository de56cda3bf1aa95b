//! One trapezoid, seen from the pixel.

use super::kernel::mean_over;
use crate::field::layout::{CURVED, Piece};
use glam::{Mat3A, Vec2, Vec3, Vec3A};
use half::f16;

/// The pixel, with lengths in units of the query's radius.
pub(super) struct Probe {
    point: Vec3A,
    /// In world space when stretched.
    pub normal: Vec3A,
    /// From the field's units.
    scale: f32,
    /// For directions, and for normals.
    stretch: Option<[Mat3A; 2]>,
}

impl Probe {
    pub fn new(point: Vec3A, normal: Vec3A, scale: f32, stretch: Option<Mat3A>) -> Self {
        let mut probe = Self {
            point,
            normal,
            scale,
            stretch: stretch.map(|stretch| [stretch, stretch.inverse().transpose()]),
        };
        probe.normal = probe.to_world(normal);
        probe
    }

    pub fn to_world(&self, normal: Vec3A) -> Vec3A {
        self.stretch.map_or(normal, |[_, for_normals]| {
            (for_normals * normal).normalize()
        })
    }
}

/// A piece in coordinates relative to the pixel's foot on its plane.
pub(super) struct SeenPiece {
    pub normal: Vec3A,
    across: Vec3A,
    up: Vec3A,
    /// The x and y axes in the probe's space.
    axes: [Vec3A; 2],
    /// Of the pixel above the plane.
    pub height: f32,
    pub left: f32,
    pub right: f32,
    /// Its y at the left side, and its slope.
    pub lower: Vec2,
    pub upper: Vec2,
    tilt: [u32; 3],
    /// Undoes the scale and stretch: x, y, and x's shear into y.
    to_rest: Vec3,
}

impl SeenPiece {
    pub fn new(probe: &Probe, piece: &Piece) -> Self {
        let [normal, across, up] = piece.axes();
        let (x, y) = (across.dot(probe.point), up.dot(probe.point));
        let line = |[start, slope]: [f32; 2]| Vec2::new(start * probe.scale - y, slope);
        let mut seen = Self {
            normal,
            across,
            up,
            axes: [across, up],
            height: normal.dot(probe.point) - piece.offset * probe.scale,
            left: piece.left * probe.scale - x,
            right: piece.right * probe.scale - x,
            lower: line(piece.lower),
            upper: line(piece.upper),
            tilt: piece.tilt,
            to_rest: Vec3::new(1.0 / probe.scale, 1.0 / probe.scale, 0.0),
        };
        if let Some(stretch) = probe.stretch {
            seen.stretch(stretch);
        }
        seen
    }

    /// A linear map keeps a trapezoid a trapezoid: square its frame again around the parallel sides.
    fn stretch(&mut self, [stretch, for_normals]: [Mat3A; 2]) {
        let [across, up, outward] = [self.across, self.up, self.normal].map(|axis| stretch * axis);
        let (y, scale_y) = up.normalize_and_length();
        let shear = across.dot(y);
        let (x, scale_x) = (across - shear * y).normalize_and_length();

        let lift = shear * self.left - outward.dot(y) * self.height;
        let slide = outward.dot(x) * self.height;
        for line in [&mut self.lower, &mut self.upper] {
            *line = Vec2::new(
                scale_y * line.x + lift,
                (scale_y * line.y + shear) / scale_x,
            );
        }
        self.left = scale_x * self.left - slide;
        self.right = scale_x * self.right - slide;
        self.height /= (for_normals * self.normal).length();
        self.axes = [x, y];
        self.to_rest = Vec3::new(
            self.to_rest.x / scale_x,
            self.to_rest.y / scale_y,
            shear / scale_y,
        );
    }

    /// The y of the lower and upper sides at `x`.
    pub fn span(&self, x: f32) -> Vec2 {
        Vec2::new(self.lower.x, self.upper.x)
            + Vec2::new(self.lower.y, self.upper.y) * (x - self.left)
    }

    fn clamp_x(&self, x: f32) -> f32 {
        x.max(self.left).min(self.right)
    }

    /// Where on the piece its share of the kernel is centred.
    pub fn centre(&self) -> Vec2 {
        let x = mean_over(self.left, self.right);
        let span = self.span(x);
        Vec2::new(x, mean_over(span.x, span.y))
    }

    /// The point of the piece that is nearest to the foot.
    pub fn nearest(&self) -> Vec2 {
        let x = self.clamp_x(0.0);
        let ends = self.span(x);
        let mut nearest = Vec2::new(x, ends.x.max(0.0).min(ends.y));
        for (side, slope) in [self.lower.y, self.upper.y].into_iter().enumerate() {
            let x = self.clamp_x(-self.span(0.0)[side] * slope / (1.0 + slope * slope));
            let on_side = Vec2::new(x, self.span(x)[side]);
            if on_side.length_squared() < nearest.length_squared() {
                nearest = on_side;
            }
        }
        nearest
    }

    pub fn shading_normal(&self, at: Vec2) -> Vec3A {
        if self.tilt[0] & CURVED == 0 {
            return self.normal;
        }
        let x = (at.x - self.left) * self.to_rest.x;
        let y = (at.y - self.lower.x) * self.to_rest.y - self.to_rest.z * x;
        let unpack = |word: u32| {
            Vec2::from([word, word >> 16].map(|bits| f16::from_bits(bits as u16).to_f32()))
        };
        let [at_corner, along_x, along_y] = self.tilt.map(unpack);
        let tilt = at_corner + along_x * x + along_y * y;
        // Near enough to unit length, without a square root.
        let upright = 1.0 - 0.55 * tilt.length_squared();
        self.across * tilt.x + self.up * tilt.y + self.normal * upright
    }

    /// How far the pixel is behind the piece, and the piece behind the pixel: positive on a convex edge.
    pub fn depths(&self, probe: &Probe) -> Vec2 {
        let centre = self.centre();
        let offset = self.axes[0] * centre.x + self.axes[1] * centre.y;
        -Vec2::new(self.height, offset.dot(probe.normal))
    }
}
