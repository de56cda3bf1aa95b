//! Where each instance is in view space, and whether it is in the picture.

use glam::{DAffine3, DMat3, DVec3, Mat3, Mat4, Vec3};

use super::camera::Viewpoint;
use super::geometry::Mesh;
use super::shader_data::{InstanceData, NO_JOINTS, Rows, rows};
use super::variant::Range;
use super::{Frame, Geometry};
use crate::gpu::{Error, Result};
use crate::model::{Bounds, mean_stretch, smallest_stretch};

/// Scales that differ by less than this count as uniform: it turns a normal by under 0.03 degrees.
const LEAST_STRETCH: f32 = 3e-4;

/// What instances drawn together have in common.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Batch {
    pub object: usize,
    pub mirrored: bool,
    pub stretched: bool,
    pub deformed: bool,
    pub range: Range,
}

pub struct Placed {
    pub batch: Batch,
    pub visible: bool,
    pub sphere: Sphere,
    pub data: InstanceData,
}

/// In view space.
#[derive(Clone, Copy)]
pub struct Sphere {
    pub center: Vec3,
    pub radius: f32,
}

impl Sphere {
    /// A sphere around all of `spheres`, if they take any room.
    fn around(spheres: impl Iterator<Item = Self> + Clone) -> Option<Self> {
        let corners = |sphere: Self| [sphere.center - sphere.radius, sphere.center + sphere.radius];
        let center = Bounds::from_iter(spheres.clone().flat_map(corners)).center();
        let reaches = spheres.map(|sphere| sphere.center.distance(center) + sphere.radius);
        let radius = reaches.fold(0.0, f32::max);
        radius.is_normal().then_some(Self { center, radius })
    }

    /// A sphere of object space, carried into view space.
    fn moved(to_view: DAffine3, center: Vec3, radius: f32) -> Self {
        // No direction is stretched by more than the metric's largest row sum.
        let metric = (to_view.matrix3.transpose() * to_view.matrix3).abs();
        let stretch = (metric * DVec3::ONE).max_element().sqrt();
        Self {
            center: to_view.transform_point3(center.as_dvec3()).as_vec3(),
            radius: radius * stretch as f32,
        }
    }
}

/// A frame's instances. It is kept from frame to frame for its memory.
#[derive(Default)]
pub struct Placements {
    /// By batch, and within each the visible ones first, from front to back.
    pub instances: Vec<Placed>,
    pub joints: Vec<Rows>,
    pub morph_weights: Vec<f32>,
}

impl Placements {
    pub fn update(
        &mut self,
        frame: &Frame,
        geometry: &Geometry,
        viewpoint: &Viewpoint,
    ) -> Result<()> {
        self.instances.clear();
        self.joints.clear();
        self.morph_weights.clear();
        let model = frame.model;
        if geometry.meshes.len() != model.objects.len()
            || frame.pose.instances.len() != model.instances.len()
        {
            return Err(another_models());
        }
        for copy in frame.copies {
            let world_to_view = viewpoint.world_to_view * widened(copy);
            for (index, instance) in model.instances.iter().enumerate() {
                let mesh = geometry
                    .meshes
                    .get(instance.object)
                    .ok_or_else(another_models)?;
                let mut placed = rigid(frame, index, mesh, world_to_view);
                if !frame.settings.is_benchmark() {
                    self.deform(frame, index, mesh, world_to_view, &mut placed)?;
                }
                placed.visible = viewpoint.sees(placed.sphere.center, placed.sphere.radius);
                let nearest_pixel =
                    viewpoint.pixel_at(-placed.sphere.center.z - placed.sphere.radius);
                if frame.settings.filter {
                    placed.batch.range = Range::new(mesh.method, nearest_pixel, placed.data.radius);
                }
                // Animators hide things by scaling them to nothing.
                if placed.sphere.radius.is_normal() && placed.sphere.center.is_finite() {
                    self.instances.push(placed);
                }
            }
        }
        self.instances.sort_unstable_by(|a, b| {
            let order = (a.batch, !a.visible).cmp(&(b.batch, !b.visible));
            order.then(b.sphere.center.z.total_cmp(&a.sphere.center.z))
        });
        Ok(())
    }

    /// A sphere around everything, in the picture or not. It is fitted along the world's axes, so that
    /// it does not change as the camera turns.
    pub fn sphere(&self, viewpoint: &Viewpoint) -> Sphere {
        let to_view = viewpoint.world_to_view.matrix3.as_mat3();
        let turned = |turn: Mat3, sphere: Sphere| Sphere {
            center: turn * sphere.center,
            ..sphere
        };
        let spheres =
            (self.instances.iter()).map(|placed| turned(to_view.transpose(), placed.sphere));
        let nothing = Sphere {
            center: Vec3::ZERO,
            radius: 1.0,
        };
        turned(to_view, Sphere::around(spheres).unwrap_or(nothing))
    }

    /// Adds an instance's morph weights and joints, and widens its sphere to hold their effect.
    fn deform(
        &mut self,
        frame: &Frame,
        index: usize,
        mesh: &Mesh,
        world_to_view: DAffine3,
        placed: &mut Placed,
    ) -> Result<()> {
        let extent = &mesh.extent;
        let skin = frame.model.instances[index]
            .skin
            .filter(|_| !extent.joints.is_empty());
        placed.batch.deformed = skin.is_some() || !extent.morphs.is_empty();
        if !placed.batch.deformed {
            return Ok(());
        }
        let weights = frame.pose.morph_weights(frame.model, index);
        let weights = weights.iter().copied().chain(std::iter::repeat(0.0));
        placed.data.first_weight = self.morph_weights.len() as u32;
        self.morph_weights
            .extend(weights.clone().take(extent.morphs.len()));
        let morphed: f32 = (extent.morphs.iter().zip(weights))
            .map(|(reach, weight)| reach * weight.abs())
            .sum();

        let to_view = world_to_view * widened(&frame.pose.instances[index]);
        let center = extent.bounds.center();
        let Some(skin) = skin else {
            placed.sphere = Sphere::moved(to_view, center, extent.radius + morphed);
            return Ok(());
        };
        let joints =
            (frame.pose.joints.get(skin)).and_then(|joints| joints.get(..extent.joints.len()));
        let joints = joints
            .ok_or_else(another_models)?
            .iter()
            .map(|joint| to_view * widened(joint));
        placed.data.first_joint = self.joints.len() as u32;
        self.joints
            .extend(joints.clone().map(|joint| centered_rows(joint, center)));
        let spheres = (joints.zip(&extent.joints))
            .filter(|(_, around)| !around.is_empty())
            .map(|(joint, around)| {
                Sphere::moved(joint, around.center(), 0.5 * around.diagonal() + morphed)
            });
        placed.sphere = Sphere::around(spheres).unwrap_or(placed.sphere);
        Ok(())
    }
}

fn rigid(frame: &Frame, index: usize, mesh: &Mesh, world_to_view: DAffine3) -> Placed {
    let to_view = world_to_view * widened(&frame.pose.typical_matrix(frame.model, index));
    let linear = to_view.matrix3.as_mat3();
    let (smallest, mean) = (smallest_stretch(&linear), mean_stretch(&linear));
    let stretched = smallest <= (1.0 - LEAST_STRETCH) * mean;
    let built = mesh
        .field_radius
        .map(|radius| radius * if stretched { smallest } else { mean });
    let center = mesh.extent.bounds.center();
    Placed {
        batch: Batch {
            object: frame.model.instances[index].object,
            mirrored: frame.pose.is_mirrored(frame.model, index)
                != (world_to_view.matrix3.determinant() < 0.0),
            stretched,
            deformed: false,
            range: Range::Near,
        },
        visible: true,
        sphere: Sphere::moved(to_view, center, mesh.extent.radius),
        data: InstanceData {
            to_view: centered_rows(to_view, center),
            radius: frame
                .settings
                .radius
                .max(0.0)
                .min(built.unwrap_or(f32::MAX)),
            per_world: if mean.is_normal() { mean.recip() } else { 1.0 },
            first_joint: NO_JOINTS,
            first_weight: 0,
        },
    }
}

/// Products are taken in doubles, so that large translations cancel before they are rounded.
fn widened(matrix: &Mat4) -> DAffine3 {
    let linear: DMat3 = Mat3::from_mat4(*matrix).as_dmat3();
    DAffine3::from_mat3_translation(linear, matrix.w_axis.truncate().as_dvec3())
}

/// For vertices stored relative to `center`.
fn centered_rows(to_view: DAffine3, center: Vec3) -> Rows {
    rows(to_view * DAffine3::from_translation(center.as_dvec3()))
}

pub fn another_models() -> Error {
    Error::Input("a frame's geometry, materials and pose must all come from its model".into())
}
