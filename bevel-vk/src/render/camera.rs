//! Where a picture is seen from.

use glam::{DAffine3, DMat3, DVec3, Vec3, Vec4};

use crate::gpu::{Error, Result};

/// A viewpoint, in doubles so that it moves smoothly far from the origin.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// Where it is.
    pub eye: DVec3,
    /// What is in the middle of the picture.
    pub target: DVec3,
    /// The world's up axis. The lights and the floor follow it too.
    pub up: DVec3,
    /// How it projects. The near and far planes are fitted to what is drawn.
    pub lens: Lens,
}

/// How a camera projects.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lens {
    /// Through a point.
    Perspective {
        /// Degrees from the picture's top to its bottom.
        vertical_fov: f32,
    },
    /// Along parallel rays.
    Orthographic {
        /// World units from the picture's top to its bottom.
        height: f32,
    },
}

/// A camera on a picture of a known shape.
#[derive(Clone, Copy)]
pub(super) struct Viewpoint {
    pub world_to_view: DAffine3,
    /// From the eye to the target.
    pub distance: f32,
    pub orthographic: bool,
    /// Half the picture's width and height: at a depth of one, or anywhere if orthographic.
    half_size: [f32; 2],
    /// In pixels.
    height: f32,
}

impl Viewpoint {
    pub fn new(camera: &Camera, [width, height]: [u32; 2]) -> Result<Self> {
        let (half_height, orthographic) = match camera.lens {
            Lens::Perspective { vertical_fov } => ((0.5 * vertical_fov).to_radians().tan(), false),
            Lens::Orthographic { height } => (0.5 * height, true),
        };
        let offset = camera.eye - camera.target;
        let directions = offset.try_normalize().zip(camera.up.try_normalize());
        let Some((back, up)) = directions.filter(|_| half_height > 0.0 && half_height.is_finite())
        else {
            let message =
                "the camera needs a finite eye apart from its target, an up axis and an open lens";
            return Err(Error::Input(message.into()));
        };
        let right =
            (up.cross(back).try_normalize()).unwrap_or_else(|| back.any_orthonormal_vector());
        let rotation = DMat3::from_cols(right, back.cross(right), back).transpose();
        Ok(Self {
            world_to_view: DAffine3::from_mat3_translation(rotation, -(rotation * camera.eye)),
            distance: offset.length() as f32,
            orthographic,
            half_size: [half_height * width as f32 / height as f32, half_height],
            height: height as f32,
        })
    }

    /// Half the picture's height at the target, in world units.
    pub fn reach(&self) -> f32 {
        self.half_height_at(self.distance)
    }

    /// The height of a pixel at a depth, in world units.
    pub fn pixel_at(&self, depth: f32) -> f32 {
        2.0 * self.half_height_at(depth) / self.height
    }

    fn half_height_at(&self, depth: f32) -> f32 {
        self.half_size[1] * if self.orthographic { 1.0 } else { depth }
    }

    /// Whether any of a sphere in view space may be in the picture.
    pub fn sees(&self, center: Vec3, radius: f32) -> bool {
        let within = |offset: f32, half: f32| match self.orthographic {
            true => offset.abs() - half <= radius,
            false => offset.abs() + center.z * half <= radius * half.hypot(1.0),
        };
        within(center.x, self.half_size[0]) && within(center.y, self.half_size[1])
    }

    /// What the shader's `project` needs to hold a sphere in view space. Vulkan's y points down.
    pub fn projection(&self, center: Vec3, radius: f32) -> Vec4 {
        let (x, y) = (1.0 / self.half_size[0], -1.0 / self.half_size[1]);
        if self.orthographic {
            let scale = 0.49 / radius;
            return Vec4::new(x, y, scale, 0.5 - center.z * scale);
        }
        let near = (0.9 * (-center.z - radius)).max(1e-3 * self.distance.min(radius));
        Vec4::new(x, y, 0.0, near)
    }
}
