//! The structures that the shaders read, laid out as in `frame.glsl` and `material.glsl`.

use ash::vk::{DescriptorType, ShaderStageFlags as Stages};
use bytemuck::{Pod, Zeroable};
use glam::{DAffine3, DMat4, Vec4};

use crate::gpu::{BOTH_STAGES, Binding};

const UNIFORM: Binding = (DescriptorType::UNIFORM_BUFFER, BOTH_STAGES);
const TEXTURE: Binding = (DescriptorType::COMBINED_IMAGE_SAMPLER, Stages::FRAGMENT);
const POSING: Binding = (DescriptorType::STORAGE_BUFFER, Stages::VERTEX);

/// Set 0: the frame, joints, morph weights, radiance, irradiance and two shadow maps.
pub const FRAME_SET: &[Binding] = &[UNIFORM, POSING, POSING, TEXTURE, TEXTURE, TEXTURE, TEXTURE];
/// Set 1: the morph targets.
pub const OBJECT_SET: &[Binding] = &[POSING];
/// Set 2: the factors and five textures.
pub const MATERIAL_SET: &[Binding] = &[UNIFORM, TEXTURE, TEXTURE, TEXTURE, TEXTURE, TEXTURE];
/// The overlay's only set.
pub const OVERLAY_SET: &[Binding] = &[TEXTURE];

pub const NO_JOINTS: u32 = u32::MAX;

/// The three rows of an affine transform.
pub type Rows = [Vec4; 3];

pub fn rows(transform: DAffine3) -> Rows {
    let matrix = DMat4::from(transform);
    [0, 1, 2].map(|row| matrix.row(row).as_vec4())
}

#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub struct FrameData {
    pub projection: Vec4,
    pub view_to_world: Rows,
    pub world_offset: Vec4,
    pub view_to_lighting: Rows,
    pub view_to_shadow: [Rows; 2],
    pub key_direction: [f32; 3],
    pub exposure: f32,
    pub key_color: [f32; 3],
    pub shadow_span: f32,
    pub floor_plane: Vec4,
    pub point_positions: [Vec4; 3],
    pub point_colors: [Vec4; 3],
    pub profile: u32,
    pub edges: u32,
    pub min_angle_cos: f32,
    pub joints: u32,
    pub background: u32,
    pub environment_level: f32,
    pub radius: f32,
    pub pixel_height: f32,
    pub instances_address: u64,
    pub padding: u64,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct InstanceData {
    pub to_view: Rows,
    pub radius: f32,
    pub per_world: f32,
    pub first_joint: u32,
    pub first_weight: u32,
}

/// Push constants. The number of the light whose shadow map is being drawn follows them.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct ObjectData {
    pub grid: [u32; 8],
    pub field_address: u64,
    pub vertex_count: u32,
    pub morph_targets: u32,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct MaterialData {
    pub base_color: [f32; 4],
    pub emissive: [f32; 3],
    pub alpha_cutoff: f32,
    pub metallic: f32,
    pub roughness: f32,
    pub normal_scale: f32,
    pub occlusion_strength: f32,
    pub metal_color: [f32; 3],
    pub wear: f32,
    pub dirt_color: [f32; 3],
    pub dirt: f32,
    pub radius_scale: f32,
    pub flags: u32,
    pub padding: [u32; 2],
    pub uv_rows: [[[f32; 4]; 2]; 5],
}

const _: () = assert!(size_of::<FrameData>() == 416 && size_of::<InstanceData>() == 64);
// Materials lie end to end in one buffer, and this is an offset that every device accepts.
const _: () = assert!(size_of::<MaterialData>() == 256);
