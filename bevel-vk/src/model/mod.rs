//! A model as plain data: what a file holds, or what a program builds, before any bevel.
//!
//! Every index refers to an item that exists. The file readers check that; code that builds a
//! model by hand must keep to it.

mod animation;
mod bounds;
mod material;
mod object;
mod pose;
mod srgb;
mod stretch;

pub use animation::unit_rotation;
pub use animation::{Animation, Channel, Interpolation, Property};
pub use bounds::Bounds;
pub use material::{
    AlphaMode, BevelMaterial, Filter, Image, Material, Sampler, Texture, TextureTransform,
    WornPaint, Wrap,
};
pub use object::{MorphTarget, Object, Primitive};
pub use pose::{Playback, Pose};
pub(crate) use srgb::{linear_to_srgb, srgb_to_linear};
pub(crate) use stretch::{mean_stretch, smallest_stretch};

use glam::{Mat4, Quat, Vec3};

/// Objects, where they are drawn, and what they look like.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Model {
    /// The meshes. From glTF, object `i` is mesh `i`, even where that has no triangles.
    pub objects: Vec<Object>,
    /// What is drawn. No instance refers to an object without triangles.
    pub instances: Vec<Instance>,
    /// The hierarchy, parents before their children.
    pub nodes: Vec<Node>,
    /// The skeletons.
    pub skins: Vec<Skin>,
    /// The animations.
    pub animations: Vec<Animation>,
    /// The materials. From glTF, material `i` keeps its index.
    pub materials: Vec<Material>,
    /// The decoded pictures that materials use.
    pub images: Vec<Image>,
    /// The fields that came with the file, in the order of their objects.
    pub stored_fields: Vec<StoredField>,
    /// What was wrong with the file but did not stop it from loading, one line each.
    pub warnings: Vec<String>,
}

/// A field that was built ahead of time, has been checked, and matches its object.
#[derive(Clone, Debug, PartialEq)]
pub struct StoredField {
    /// Index into [`Model::objects`].
    pub object: usize,
    /// The radius it was packed for, in world units.
    pub radius: f32,
    /// The radius it was built for, in the object's units.
    pub reach: f32,
    /// The field.
    pub words: Vec<u32>,
}

/// One drawing of an object.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Instance {
    /// Index into [`Model::objects`].
    pub object: usize,
    /// The node that carries it, if any.
    pub node: Option<usize>,
    /// From the object to its node, or to the world without one.
    pub transform: Mat4,
    /// Index into [`Model::skins`]. The object then has joints and weights within that skin.
    pub skin: Option<usize>,
}

impl Instance {
    /// An object placed in the world, outside any hierarchy.
    pub fn new(object: usize, transform: Mat4) -> Self {
        Self {
            object,
            node: None,
            transform,
            skin: None,
        }
    }
}

/// A frame in the hierarchy.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Node {
    /// May be empty.
    pub name: String,
    /// An earlier node.
    pub parent: Option<usize>,
    /// From this node to its parent, at rest.
    pub transform: Transform,
    /// A matrix given in place of `transform`. It may shear, and is not animated.
    pub matrix: Option<Mat4>,
    /// The rest weight of each morph target of the object it carries.
    pub morph_weights: Vec<f32>,
}

/// Scale, then rotation, then translation.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transform {
    /// Applied last.
    pub translation: Vec3,
    /// A unit quaternion.
    pub rotation: Quat,
    /// Applied first.
    pub scale: Vec3,
}

impl Default for Transform {
    fn default() -> Self {
        Self {
            translation: Vec3::ZERO,
            rotation: Quat::IDENTITY,
            scale: Vec3::ONE,
        }
    }
}

impl Transform {
    /// The same transform as a matrix.
    pub fn matrix(&self) -> Mat4 {
        Mat4::from_scale_rotation_translation(self.scale, self.rotation, self.translation)
    }
}

/// The joints that deform an object.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Skin {
    /// Indices into [`Model::nodes`].
    pub joints: Vec<usize>,
    /// From the object to each joint, as it was bound.
    pub inverse_binds: Vec<Mat4>,
}

impl Model {
    /// A model that draws each object once, where it is, leaving out objects without triangles.
    pub fn from_objects(objects: Vec<Object>, materials: Vec<Material>) -> Self {
        let mut model = Self {
            objects,
            materials,
            ..Self::default()
        };
        model.draw_each_object();
        model
    }

    pub(crate) fn draw_each_object(&mut self) {
        let drawn =
            (0..self.objects.len()).filter(|&index| self.objects[index].triangle_count() > 0);
        self.instances = drawn
            .map(|index| Instance::new(index, Mat4::IDENTITY))
            .collect();
    }

    /// Triangles as drawn: every instance counts, and so do degenerate triangles.
    pub fn triangle_count(&self) -> usize {
        let objects = self
            .instances
            .iter()
            .map(|instance| &self.objects[instance.object]);
        objects.map(Object::triangle_count).sum()
    }

    /// The world box around everything drawn, at rest.
    pub fn bounds(&self) -> Bounds {
        Pose::rest(self).bounds(self)
    }
}
