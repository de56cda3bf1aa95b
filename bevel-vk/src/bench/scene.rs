//! The scenes that are timed.

use glam::{DVec3, Mat4};

use crate::prepare::{Framing, Orbit};
use crate::render::Camera;

/// An arrangement of a model in the frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scene {
    /// One instance, whose diagonal spans twice the frame's height.
    Close,
    /// 6 x 6 instances, each diagonal spanning 1.3 cell heights.
    Mid,
    /// 24 x 24 of them.
    Crowd,
    /// The model as the viewer shows it, with textures, image-based light and shadows.
    Full,
}

impl Scene {
    /// Every scene by name. All but the last share one plain shading.
    pub const ALL: [(&str, Self); 4] = [
        ("close", Self::Close),
        ("mid", Self::Mid),
        ("crowd", Self::Crowd),
        ("full", Self::Full),
    ];

    /// For each pixel, unless the user says otherwise.
    pub fn samples(self) -> u32 {
        if self == Self::Full { 4 } else { 1 }
    }

    /// Copies of the model on a grid that faces the camera and fills the frame, and that camera.
    pub(super) fn arrange(
        self,
        framing: &Framing,
        orbit: Orbit,
        size: [u32; 2],
    ) -> (Vec<Mat4>, Camera) {
        let (side, diagonal_in_cells) = match self {
            Self::Close => (1, 2.0),
            Self::Mid => (6, 1.3),
            Self::Crowd => (24, 1.3),
            Self::Full => return (vec![Mat4::IDENTITY], orbit.camera(framing, size)),
        };
        let aspect = f64::from(size[0]) / f64::from(size[1]);
        let cell_height = f64::from(framing.diagonal) / diagonal_in_cells;
        let mut orbit = Orbit {
            zoom: 1.0,
            pan: [0.0; 3],
            ..orbit
        };
        let shorter_side = cell_height * f64::from(side) * aspect.min(1.0);
        orbit.zoom = (orbit.span(framing) / shorter_side) as f32;

        let centered = |at: u32| f64::from(at) - f64::from(side - 1) / 2.0;
        let copies = (0..side * side).map(|index| {
            let cell = DVec3::new(centered(index % side) * aspect, centered(index / side), 0.0);
            Mat4::from_translation((orbit.axes() * cell * cell_height).as_vec3())
        });
        (copies.collect(), orbit.camera(framing, size))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::render::Lens;

    #[test]
    fn diagonals_span_their_share_of_the_frame() {
        let framing = Framing {
            center: DVec3::new(5.0, 0.0, -2.0),
            reach: 1.2,
            diagonal: 3.0,
            lowest: glam::Vec3::ZERO,
        };
        let cases = [
            (Scene::Close, 1, 2.0),
            (Scene::Mid, 36, 1.3 / 6.0),
            (Scene::Crowd, 576, 1.3 / 24.0),
        ];
        for (scene, count, share) in cases {
            let (copies, camera) = scene.arrange(&framing, Orbit::default(), [1920, 1080]);
            let Lens::Perspective { vertical_fov } = camera.lens else {
                panic!("the scenes are in perspective");
            };
            let slope = f64::from(vertical_fov / 2.0).to_radians().tan();
            let height = 2.0 * slope * camera.eye.distance(camera.target);
            assert_eq!(copies.len(), count);
            assert!((3.0 / height / share - 1.0).abs() < 1e-5, "{scene:?}");
        }
    }
}
