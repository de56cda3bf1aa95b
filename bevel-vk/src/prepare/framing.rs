//! Aims a camera at a model, alike for every method, picture size and direction.

use glam::{DMat3, DVec3, Mat4, Vec3};

use crate::model::{Model, Pose};
use crate::render::{Camera, Lens};

/// Room around the model's sphere.
const MARGIN: f64 = 1.03;

/// The axis of a file that points up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Up {
    /// As in glTF and most games.
    #[default]
    Y,
    /// As in CAD and 3D printing.
    Z,
}

impl Up {
    /// The file's right, up and front, as columns.
    fn axes(self) -> DMat3 {
        match self {
            Self::Y => DMat3::IDENTITY,
            Self::Z => DMat3::from_cols(DVec3::X, DVec3::Z, DVec3::NEG_Y),
        }
    }
}

/// Where a model is and how large.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Framing {
    /// The middle of its box.
    pub center: DVec3,
    /// The distance from there to its farthest vertex.
    pub reach: f64,
    /// The diagonal of its box.
    pub diagonal: f32,
    /// The lowest corner of its box.
    pub lowest: Vec3,
}

impl Framing {
    /// Measures a model at rest. One without extent counts as a unit across.
    pub fn new(model: &Model) -> Self {
        let pose = Pose::rest(model);
        let bounds = pose.bounds(model);
        let center = bounds.center().as_dvec3();
        let vertices = (0..model.instances.len()).flat_map(|index| pose.positions(model, index));
        let distances = vertices.map(|vertex| vertex.as_dvec3().distance_squared(center));
        let (reach, diagonal) = match bounds.diagonal() {
            0.0 => (0.5, 1.0),
            diagonal => (distances.fold(0.0, f64::max).sqrt(), diagonal),
        };
        Self {
            center,
            reach,
            diagonal,
            lowest: if bounds.is_empty() {
                Vec3::ZERO
            } else {
                bounds.min
            },
        }
    }

    /// The height of the ground that the model stands on.
    pub fn floor(&self, up: Up) -> f32 {
        self.lowest.dot(up.axes().y_axis.as_vec3())
    }

    /// Places copies of the model on a square of ground.
    pub fn crowd(&self, count: u32, up: Up) -> Vec<Mat4> {
        let place = |index| (up.axes() * self.offset(index, count)).as_vec3();
        (0..count).map(place).map(Mat4::from_translation).collect()
    }

    /// The framing of a whole [`crowd`](Self::crowd).
    pub fn of_crowd(self, count: u32) -> Self {
        Self {
            reach: self.reach + self.offset(0, count).length(),
            ..self
        }
    }

    fn offset(&self, index: u32, count: u32) -> DVec3 {
        let side = f64::from(count).sqrt().ceil();
        let (column, row) = (f64::from(index) % side, (f64::from(index) / side).floor());
        let middle = (side - 1.0) / 2.0;
        DVec3::new(column - middle, 0.0, middle - row) * 1.8 * self.reach
    }
}

/// A camera's place around a framed model.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Orbit {
    /// Degrees from the front towards the right.
    pub yaw: f32,
    /// Degrees above the horizon.
    pub pitch: f32,
    /// Magnification: at 1 the whole model fits from any side.
    pub zoom: f32,
    /// From the model's centre to the point looked at, along the file's axes, in box diagonals.
    pub pan: [f32; 3],
    /// Degrees across the picture's shorter side; 0 is orthographic.
    pub fov: f32,
    /// Which axis is up.
    pub up: Up,
}

impl Default for Orbit {
    fn default() -> Self {
        Self {
            yaw: -37.0,
            pitch: 24.0,
            zoom: 1.0,
            pan: [0.0; 3],
            fov: 30.0,
            up: Up::Y,
        }
    }
}

impl Orbit {
    /// The picture's right and up, and the direction towards the eye, as columns.
    pub fn axes(&self) -> DMat3 {
        // Short of the poles, where the eye's direction would be parallel to up.
        let pitch = f64::from(self.pitch).clamp(-89.999, 89.999);
        self.up.axes()
            * DMat3::from_rotation_y(f64::from(self.yaw).to_radians())
            * DMat3::from_rotation_x(-pitch.to_radians())
    }

    /// How much of the world the picture's shorter side spans, at the point looked at.
    pub fn span(&self, framing: &Framing) -> f64 {
        2.0 * MARGIN * framing.reach / self.half_angle().cos() / f64::from(self.zoom)
    }

    fn half_angle(&self) -> f64 {
        f64::from(self.fov).to_radians() / 2.0
    }

    /// The camera for a picture of this size.
    pub fn camera(&self, framing: &Framing, [width, height]: [u32; 2]) -> Camera {
        let tallness = (f64::from(height) / f64::from(width.max(1))).max(1.0);
        let (span, slope) = (self.span(framing), self.half_angle().tan());
        let (distance, lens) = if self.fov == 0.0 {
            let height = (span * tallness) as _;
            (4.0 * framing.reach, Lens::Orthographic { height })
        } else {
            let vertical_fov = (2.0 * (slope * tallness).atan().to_degrees()) as _;
            (span / 2.0 / slope, Lens::Perspective { vertical_fov })
        };
        let pan = DVec3::from(self.pan.map(f64::from)) * f64::from(framing.diagonal);
        let target = framing.center + pan;
        Camera {
            eye: target + self.axes().z_axis * distance,
            target,
            up: self.up.axes().y_axis,
            lens,
        }
    }
}
