//! Filtered bevels a few pixels wide and less, against a picture with 64 samples a pixel.

use bevel_core::shapes::{self, Shape, cuboid};
use bevel_vk::model::{Material, Model};
use bevel_vk::prepare::Method;
use bevel_vk::render::{Lens, View};
use glam::{DQuat, Vec3};

use crate::harness::*;

const SIZE: usize = 64;
const SUPERSAMPLING: usize = 8;
/// Of the picture, in world units.
const HEIGHT: f32 = 3.6;

/// A block with a post through it and a shelf on it, in glossy paint.
fn machine() -> Model {
    let post = shapes::cylinder(24).mapped(|[x, y, z]| [0.45 * x - 0.3, z, -0.45 * y - 0.3]);
    let parts = [
        cuboid([-1.0, -1.0, -1.0], [1.0, 0.0, 1.0]),
        cuboid([0.4, -0.4, -0.7], [1.3, 0.5, 0.6]),
        post.moved([0.0, 0.1, 0.0]),
    ];
    let paint = Material {
        base_color: [0.3, 0.3, 0.3, 1.0],
        metallic: 0.0,
        roughness: 0.3,
        ..Material::default()
    };
    model_of(&parts.iter().fold(Shape::default(), Shape::joined), paint)
}

/// The model by each method, with a bevel of a given radius in pixels.
struct Subject {
    flat: Scene,
    field: Scene,
    radius: f32,
}

/// Linear colours.
type Pixels = Vec<Vec3>;

impl Subject {
    fn new(rig: &Rig, pixels: f32) -> Self {
        let radius = pixels * HEIGHT / SIZE as f32;
        let [flat, field] = [Method::Flat, Method::Field]
            .map(|method| rig.load_for_radius(machine(), method, radius));
        Self {
            flat,
            field,
            radius,
        }
    }

    fn shot(&self, yaw_degrees: f64) -> Shot {
        Shot::corner(View::Color).with(|shot| {
            shot.camera.eye = DQuat::from_rotation_y(yaw_degrees.to_radians()) * shot.camera.eye;
            shot.camera.lens = Lens::Orthographic { height: HEIGHT };
            shot.size = SIZE as u32;
            shot.settings.radius = self.radius;
        })
    }

    /// How far `flat`, the unfiltered and the filtered bevel are from the supersampled picture.
    /// Silhouettes, which no shading can smooth, count as right.
    fn errors(&self, rig: &mut Rig, yaw_degrees: f64) -> [Pixels; 3] {
        let shot = self.shot(yaw_degrees);
        let fine = rig.shoot(
            &self.field,
            &shot.with(|shot| shot.size *= SUPERSAMPLING as u32),
        );
        let mut truth = vec![glam::Vec4::ZERO; SIZE * SIZE];
        for (index, pixel) in fine.pixels.iter().enumerate() {
            let [column, row] = [index % fine.size, index / fine.size].map(|at| at / SUPERSAMPLING);
            truth[row * SIZE + column] += pixel / SUPERSAMPLING.pow(2) as f32;
        }
        [
            (&self.flat, false),
            (&self.field, false),
            (&self.field, true),
        ]
        .map(|(scene, filter)| {
            let photo = rig.shoot(scene, &shot.with(|shot| shot.settings.filter = filter));
            let pairs = photo.pixels.iter().zip(&truth);
            pairs
                .map(|(drawn, truth)| (drawn - truth).truncate() * truth.w.floor())
                .collect()
        })
    }
}

fn rms(values: impl IntoIterator<Item = Vec3>) -> f32 {
    let squares: Vec<_> = values.into_iter().map(Vec3::length_squared).collect();
    (squares.iter().sum::<f32>() / squares.len() as f32).sqrt()
}

#[test]
fn the_filtered_picture_is_the_closest_to_the_supersampled_one() {
    validated(|rig| {
        for pixels in [0.25, 0.5, 1.0, 2.0, 4.0] {
            let subject = Subject::new(rig, pixels);
            let views = [0.0, 100.0, 215.0].map(|yaw| subject.errors(rig, yaw));
            let [flat, unfiltered, filtered] =
                [0, 1, 2].map(|kind| rms(views.iter().flat_map(|view| view[kind].clone())));
            let most = if pixels < 2.0 { flat } else { 0.7 * flat };
            assert!(
                filtered < unfiltered.min(most),
                "{pixels} pixels: {flat} {unfiltered} {filtered}"
            );
        }
    });
}

#[test]
fn filtering_takes_out_at_least_half_of_the_added_flicker() {
    validated(|rig| {
        for pixels in [0.25, 0.5, 1.0] {
            let subject = Subject::new(rig, pixels);
            let frames: Vec<_> = (0..8)
                .map(|frame| subject.errors(rig, 0.4 * f64::from(frame)))
                .collect();
            // Flicker is the change from frame to frame that the supersampled picture does not have.
            let [flat, unfiltered, filtered] = [0, 1, 2].map(|kind| {
                let changes = frames
                    .windows(2)
                    .flat_map(|pair| pair[0][kind].iter().zip(&pair[1][kind]));
                rms(changes.map(|(before, after)| after - before))
            });
            let allowed = 0.5 * (unfiltered - flat).max(0.0);
            assert!(
                filtered - flat <= allowed,
                "{pixels} pixels: {flat} {unfiltered} {filtered}"
            );
        }
    });
}

#[test]
fn a_bevel_wider_than_eight_pixels_is_left_as_it_is() {
    validated(|rig| {
        let shot = Shot::front(View::Color)
            .with(|shot| shot.settings.radius = 8.1 * 2.0 / shot.size as f32);
        let filtered = shot.with(|shot| shot.settings.filter = true);
        let [a, b] =
            [shot, filtered].map(|shot| rig.snap(&grey(&shapes::cube()), Method::Field, &shot));
        assert!(rms(a.covered().zip(b.covered()).map(|(a, b)| a - b)) < 1e-5);
    });
}
