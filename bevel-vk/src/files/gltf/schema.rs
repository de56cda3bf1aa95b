//! The parts of glTF 2.0's JSON that are read, named as the specification names them.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::files::error::invalid;
use crate::files::{Cause, Result};

/// An index, count or code. The specification lets a file write 3 as `3.0` or `3e0`.
#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[serde(try_from = "f64")]
pub struct Int(pub usize);

impl TryFrom<f64> for Int {
    type Error = String;

    fn try_from(value: f64) -> Result<Self, String> {
        let whole = (0.0..2f64.powi(53)).contains(&value) && value.fract() == 0.0;
        whole
            .then_some(Self(value as usize))
            .ok_or_else(|| format!("{value} is not a count or an index"))
    }
}

impl Int {
    /// The item that this indexes.
    pub fn of<'a, T>(self, items: &'a [T], kind: &str) -> Result<&'a T> {
        let missing = || {
            format!(
                "{kind} {} is out of range: there are {}",
                self.0,
                items.len()
            )
        };
        items.get(self.0).ok_or_else(|| Cause::Invalid(missing()))
    }
}

/// JSON has no infinity, but has numbers too large for 32 bits.
pub fn check_finite(numbers: &[f32]) -> Result<()> {
    // Without an early exit, this compiles to vector instructions.
    if !numbers
        .iter()
        .fold(true, |finite, number| finite & number.is_finite())
    {
        invalid!("a number is not finite");
    }
    Ok(())
}

/// Accessors by attribute name.
pub type Attributes = BTreeMap<String, Int>;

/// Declares JSON objects whose properties are in camel case.
macro_rules! objects {
    ($(struct $name:ident { $($(#[$meta:meta])* $field:ident: $type:ty,)* })*) => {$(
        #[derive(Clone, Debug, Default, Deserialize)]
        #[serde(rename_all = "camelCase", expecting = "an object")]
        pub struct $name { $($(#[$meta])* pub $field: $type,)* }
    )*};
}

objects! {
    struct Root {
        #[serde(default)] extensions_required: Vec<String>,
        #[serde(default)] buffers: Vec<Buffer>,
        #[serde(default)] buffer_views: Vec<BufferView>,
        #[serde(default)] accessors: Vec<Accessor>,
        #[serde(default)] meshes: Vec<Mesh>,
        #[serde(default)] nodes: Vec<Node>,
        #[serde(default)] scenes: Vec<Scene>,
        #[serde(default)] skins: Vec<Skin>,
        #[serde(default)] animations: Vec<Animation>,
        #[serde(default)] materials: Vec<Material>,
        #[serde(default)] textures: Vec<Texture>,
        #[serde(default)] samplers: Vec<Sampler>,
        #[serde(default)] images: Vec<Image>,
        scene: Option<Int>,
        asset: Asset,
    }
    struct Preamble {
        asset: Asset,
    }
    struct Asset {
        version: String,
        min_version: Option<String>,
    }

    struct Buffer {
        uri: Option<String>,
        byte_length: Int,
    }
    struct BufferView {
        buffer: Int,
        #[serde(default)] byte_offset: Int,
        byte_length: Int,
        byte_stride: Option<Int>,
        #[serde(default)] extensions: ViewExtensions,
    }
    struct ViewExtensions {
        #[serde(rename = "EXT_meshopt_compression")] ext_meshopt: Option<Meshopt>,
        #[serde(rename = "KHR_meshopt_compression")] khr_meshopt: Option<Meshopt>,
    }
    struct Meshopt {
        buffer: Int,
        #[serde(default)] byte_offset: Int,
        byte_length: Int,
        byte_stride: Int,
        count: Int,
        mode: String,
        filter: Option<String>,
    }
    struct Accessor {
        buffer_view: Option<Int>,
        #[serde(default)] byte_offset: Int,
        component_type: Int,
        #[serde(default)] normalized: bool,
        count: Int,
        r#type: String,
        sparse: Option<Sparse>,
    }
    struct Sparse {
        count: Int,
        indices: SparseArray,
        values: SparseArray,
    }
    struct SparseArray {
        buffer_view: Int,
        #[serde(default)] byte_offset: Int,
        #[serde(default)] component_type: Int,
    }

    struct Mesh {
        name: Option<String>,
        #[serde(default)] primitives: Vec<Primitive>,
        #[serde(default)] weights: Vec<f32>,
        #[serde(default)] extensions: MeshExtensions,
    }
    struct MeshExtensions {
        #[serde(rename = "BEVEL_field")] field: Option<StoredField>,
    }
    struct StoredField {
        buffer_view: Int,
        radius: f32,
    }
    struct Primitive {
        attributes: Attributes,
        indices: Option<Int>,
        material: Option<Int>,
        mode: Option<Int>,
        #[serde(default)] targets: Vec<Attributes>,
        #[serde(default)] extensions: PrimitiveExtensions,
    }
    struct PrimitiveExtensions {
        #[serde(rename = "KHR_draco_mesh_compression")] draco: Option<Draco>,
    }
    struct Draco {
        buffer_view: Int,
        attributes: Attributes,
    }

    struct Scene {
        #[serde(default)] nodes: Vec<Int>,
    }
    struct Node {
        name: Option<String>,
        #[serde(default)] children: Vec<Int>,
        mesh: Option<Int>,
        skin: Option<Int>,
        matrix: Option<[f32; 16]>,
        translation: Option<[f32; 3]>,
        rotation: Option<[f32; 4]>,
        scale: Option<[f32; 3]>,
        weights: Option<Vec<f32>>,
        #[serde(default)] extensions: NodeExtensions,
    }
    struct NodeExtensions {
        #[serde(rename = "EXT_mesh_gpu_instancing")] instancing: Option<Instancing>,
        #[serde(rename = "KHR_node_visibility")] visibility: Option<Visibility>,
    }
    struct Instancing {
        #[serde(default)] attributes: Attributes,
    }
    struct Visibility {
        visible: Option<bool>,
    }
    struct Skin {
        joints: Vec<Int>,
        inverse_bind_matrices: Option<Int>,
    }
    struct Animation {
        name: Option<String>,
        #[serde(default)] channels: Vec<Channel>,
        #[serde(default)] samplers: Vec<Keyframes>,
    }
    struct Channel {
        sampler: Int,
        target: ChannelTarget,
    }
    struct ChannelTarget {
        node: Option<Int>,
        path: String,
    }
    struct Keyframes {
        input: Int,
        output: Int,
        interpolation: Option<String>,
    }

    struct Material {
        name: Option<String>,
        #[serde(default)] pbr_metallic_roughness: MetallicRoughness,
        normal_texture: Option<TextureInfo>,
        occlusion_texture: Option<TextureInfo>,
        emissive_texture: Option<TextureInfo>,
        #[serde(default)] emissive_factor: [f32; 3],
        alpha_mode: Option<String>,
        alpha_cutoff: Option<f32>,
        #[serde(default)] double_sided: bool,
        #[serde(default)] extensions: MaterialExtensions,
        #[serde(default)] extras: serde_json::Value,
    }
    struct MetallicRoughness {
        base_color_factor: Option<[f32; 4]>,
        base_color_texture: Option<TextureInfo>,
        metallic_factor: Option<f32>,
        roughness_factor: Option<f32>,
        metallic_roughness_texture: Option<TextureInfo>,
    }
    struct MaterialExtensions {
        #[serde(rename = "KHR_materials_unlit")] unlit: Option<Unlit>,
        #[serde(rename = "KHR_materials_emissive_strength")] emissive: Option<EmissiveStrength>,
        #[serde(rename = "KHR_materials_pbrSpecularGlossiness")] glossy: Option<SpecularGlossiness>,
    }
    struct Unlit {}
    struct EmissiveStrength {
        emissive_strength: Option<f32>,
    }
    struct SpecularGlossiness {
        diffuse_factor: Option<[f32; 4]>,
        diffuse_texture: Option<TextureInfo>,
        glossiness_factor: Option<f32>,
    }
    struct TextureInfo {
        index: Int,
        #[serde(default)] tex_coord: Int,
        scale: Option<f32>,
        strength: Option<f32>,
        #[serde(default)] extensions: TextureInfoExtensions,
    }
    struct TextureInfoExtensions {
        #[serde(rename = "KHR_texture_transform", default)] transform: TextureTransform,
    }
    struct TextureTransform {
        #[serde(default)] offset: [f32; 2],
        #[serde(default)] rotation: f32,
        scale: Option<[f32; 2]>,
        tex_coord: Option<Int>,
    }
    struct Texture {
        sampler: Option<Int>,
        source: Option<Int>,
        #[serde(default)] extensions: TextureExtensions,
    }
    struct TextureExtensions {
        #[serde(rename = "EXT_texture_webp", default)] webp: TextureSource,
    }
    struct TextureSource {
        source: Option<Int>,
    }
    struct Sampler {
        mag_filter: Option<Int>,
        min_filter: Option<Int>,
        wrap_s: Option<Int>,
        wrap_t: Option<Int>,
    }
    struct Image {
        uri: Option<String>,
        buffer_view: Option<Int>,
    }
}

impl BufferView {
    pub fn meshopt(&self) -> Option<&Meshopt> {
        self.extensions
            .khr_meshopt
            .as_ref()
            .or(self.extensions.ext_meshopt.as_ref())
    }
}
