//! The three vertex streams: shape, surface and skin.
//!
//! An object with nothing to put in one of the last two gets a single default vertex there.

use std::collections::HashSet;
use std::mem::offset_of;

use ash::vk::Format;
use bevel_core::classic::{self, Channel, Classic, Profile};
use bytemuck::{Pod, Zeroable};
use glam::Vec3;

use crate::gpu::{Attribute, Result};
use crate::model::Object;
use crate::render::variant::Method;

const SHAPE: u32 = 0;
const SURFACE: u32 = 1;
const SKIN: u32 = 2;

pub const fn attribute(location: u32, binding: u32, format: Format, offset: usize) -> Attribute {
    let offset = offset as u32;
    Attribute {
        location,
        binding,
        format,
        offset,
    }
}

/// Every shape stream starts with it, so passes that need no more serve every method.
pub const POSITION: Attribute = attribute(0, SHAPE, Format::R32G32B32_SFLOAT, 0);
const NORMAL: Attribute = attribute(
    1,
    SHAPE,
    Format::R16G16B16A16_SNORM,
    offset_of!(Plain, normal),
);
pub const UVS: Attribute = surface(6, Format::R32G32B32A32_SFLOAT, offset_of!(Surface, uvs));
pub const COLOR: Attribute = surface(7, Format::R16G16B16A16_UNORM, offset_of!(Surface, color));
pub const TANGENT: Attribute = surface(8, Format::R16G16B16A16_SNORM, offset_of!(Surface, tangent));
pub const PAINT: Attribute = surface(9, Format::R16G16B16A16_UNORM, offset_of!(Surface, paint));
pub const SIDES_AND_TILE: Attribute = surface(
    10,
    Format::R32G32B32A32_SFLOAT,
    offset_of!(Surface, to_sides),
);
pub const JOINTS: Attribute = attribute(
    11,
    SKIN,
    Format::R16G16B16A16_UINT,
    offset_of!(Skin, joints),
);
pub const WEIGHTS: Attribute = attribute(
    12,
    SKIN,
    Format::R32G32B32A32_SFLOAT,
    offset_of!(Skin, weights),
);

const fn surface(location: u32, format: Format, offset: usize) -> Attribute {
    attribute(location, SURFACE, format, offset)
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Plain {
    position: Vec3,
    normal: [i16; 4],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Surface {
    uvs: [[f32; 2]; 2],
    color: [u16; 4],
    tangent: [i16; 4],
    /// The strength of the triangle's three sides, then the width.
    paint: [u16; 4],
    to_sides: [f32; 3],
    tile: f32,
}

#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Skin {
    joints: [u16; 4],
    weights: [f32; 4],
}

/// The compact profile's three narrow channels, as two attributes: GPUs fetch by the attribute.
const COMPACT_WORDS: [Attribute; 2] = [
    attribute(1, SHAPE, Format::R32G32B32A32_UINT, 12),
    attribute(2, SHAPE, Format::R32G32_UINT, 28),
];

/// Any other classic profile's channels take locations in their own order.
pub fn shape_attributes(method: Method) -> Result<Vec<Attribute>> {
    let Method::Classic(layout) = method else {
        return Ok(vec![POSITION, NORMAL]);
    };
    let profile = layout.packing()?.0;
    if profile == Profile::COMPACT {
        return Ok([&[POSITION][..], &COMPACT_WORDS].concat());
    }
    let describe =
        |(location, (offset, channel))| attribute(location, SHAPE, format(channel), offset);
    Ok((0..).zip(profile.layout()).map(describe).collect())
}

/// Devices need not read three narrow numbers, but such a channel is padded to four.
fn format(channel: &Channel) -> Format {
    use Format as F;
    let by_width = match channel.format {
        classic::Format::Float32 => [
            F::R32_SFLOAT,
            F::R32G32_SFLOAT,
            F::R32G32B32_SFLOAT,
            F::R32G32B32A32_SFLOAT,
        ],
        classic::Format::Snorm16 => [
            F::R16_SNORM,
            F::R16G16_SNORM,
            F::R16G16B16A16_SNORM,
            F::R16G16B16A16_SNORM,
        ],
        classic::Format::Snorm8 => [
            F::R8_SNORM,
            F::R8G8_SNORM,
            F::R8G8B8A8_SNORM,
            F::R8G8B8A8_SNORM,
        ],
        classic::Format::Uint16 => [
            F::R16_UINT,
            F::R16G16_UINT,
            F::R16G16B16A16_UINT,
            F::R16G16B16A16_UINT,
        ],
    };
    by_width[channel.components.len() - 1]
}

fn snorm(values: [f32; 4]) -> [i16; 4] {
    values.map(|value| (value.clamp(-1.0, 1.0) * 32767.0 + 0.5f32.copysign(value)) as i16)
}

fn unorm(values: [f32; 4]) -> [u16; 4] {
    values.map(|value| (value * 65535.0 + 0.5) as u16)
}

/// Positions are stored relative to `center`, which keeps their interpolation precise.
pub fn plain_shape(object: &Object, center: Vec3) -> Vec<Plain> {
    let vertex = |(&position, &[x, y, z]): (_, &[f32; 3])| Plain {
        position: Vec3::from_array(position) - center,
        normal: snorm([x, y, z, 0.0]),
    };
    object
        .positions
        .iter()
        .zip(&object.normals)
        .map(vertex)
        .collect()
}

pub fn classic_shape(object: &Object, classic: &Classic, stride: usize, center: Vec3) -> Vec<u8> {
    let mut bytes = classic.vertices.clone();
    for (vertex, &position) in bytes.chunks_exact_mut(stride).zip(&object.positions) {
        let centered = Vec3::from(position) - center;
        vertex[..size_of::<Vec3>()].copy_from_slice(bytemuck::bytes_of(&centered));
    }
    bytes
}

pub fn surfaces(object: &Object, creases: &[[u32; 2]]) -> Vec<Surface> {
    let lengths = [
        object.uvs[0].len(),
        object.uvs[1].len(),
        object.colors.len(),
        object.widths.len(),
        object.edge_strengths.len(),
        object.side_strengths.len(),
        object.tiles.len(),
    ];
    let vertex = |at: usize| {
        let strength = or(&object.edge_strengths, at, 1.0);
        Surface {
            uvs: object.uvs.each_ref().map(|set| or(set, at, [0.0; 2])),
            color: unorm(or(&object.colors, at, [1.0; 4])),
            tangent: snorm(or(&object.tangents, at, [0.0; 4])),
            paint: unorm([strength, strength, strength, or(&object.widths, at, 1.0)]),
            to_sides: [1.0; 3],
            tile: or(&object.tiles, at, 0) as f32,
        }
    };
    let mut vertices: Vec<_> = (0..lengths.into_iter().fold(1, usize::max))
        .map(vertex)
        .collect();
    if !object.side_strengths.is_empty() && is_unshared(object) {
        add_sides(object, creases, &mut vertices);
    }
    vertices
}

fn or<T: Copy>(values: &[T], at: usize, default: T) -> T {
    values.get(at).copied().unwrap_or(default)
}

pub fn is_unshared(object: &Object) -> bool {
    (object.indices.iter().zip(0..)).all(|(&index, corner)| index == corner)
}

/// Lets each pixel find the nearest side of its triangle that is a crease, and that side's strength.
fn add_sides(object: &Object, creases: &[[u32; 2]], vertices: &mut [Surface]) {
    const NO_CREASE: f32 = 1e30;
    let place = |ends: [usize; 2]| {
        // Adding zero makes -0 the same bits as 0.
        let mut ends = ends.map(|end| object.positions[end].map(|x| (x + 0.0).to_bits()));
        ends.sort_unstable();
        ends
    };
    let creases: HashSet<_> = (creases.iter())
        .map(|ends| place(ends.map(|end| end as usize)))
        .collect();
    for (first, triangle) in (0..).step_by(3).zip(vertices.as_chunks_mut::<3>().0) {
        for side in 0..3 {
            let [start, end, apex] = [0, 1, 2].map(|step| first + (side + step) % 3);
            let [a, b, c] = [start, end, apex].map(|at| Vec3::from(object.positions[at]));
            let height = (b - a).normalize_or_zero().cross(c - a).length();
            let is_crease = creases.contains(&place([start, end]));
            let strength = object.side_strengths[first][side].min(1.0);
            for (at, vertex) in (first..).zip(&mut *triangle) {
                vertex.paint[side] = (f32::from(vertex.paint[side]) * strength) as u16;
                vertex.to_sides[side] = match (is_crease, at == apex) {
                    (false, _) => NO_CREASE,
                    (true, false) => 0.0,
                    (true, true) => height,
                };
            }
        }
    }
}

pub fn skins(object: &Object) -> Vec<Skin> {
    if object.joints.is_empty() {
        return vec![Skin::default()];
    }
    let vertex = |(&joints, &weights)| Skin { joints, weights };
    object
        .joints
        .iter()
        .zip(&object.weights)
        .map(vertex)
        .collect()
}

/// For each target and vertex, the offsets of the position, normal and tangent.
pub fn morph_offsets(object: &Object) -> Vec<[[f32; 3]; 3]> {
    let offsets = object.morph_targets.iter().flat_map(|target| {
        let parts = [&target.positions, &target.normals, &target.tangents];
        (0..object.positions.len()).map(move |at| parts.map(|part| or(part, at, [0.0; 3])))
    });
    offsets.collect()
}
