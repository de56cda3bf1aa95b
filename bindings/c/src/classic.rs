//! The classic method.

use crate::builder::{BevelBuilder, build};
use crate::mesh::BevelMesh;
use crate::pointer::{optional_array, start_of};
use crate::status::{BevelStatus, choose};
use bevel_core::Mesh;
use bevel_core::classic::{ClassicOptions, Format, Profile};

/// A vertex layout: 36 bytes, for `bevelClassicDecodeCompact`.
pub const BEVEL_LAYOUT_COMPACT: u32 = 0;
/// A vertex layout: 18 floats, for `bevelClassicDecodeArticle`.
pub const BEVEL_LAYOUT_ARTICLE: u32 = 1;
/// A vertex layout: a normal and five texture coordinate sets, for `bevelClassicDecodeTexcoord`.
pub const BEVEL_LAYOUT_TEXCOORD: u32 = 2;

/// How each number of a channel is stored.
#[repr(C)]
pub enum BevelFormat {
    /// A float.
    Float32,
    /// -1 to 1 in an `int16_t`.
    Snorm16,
    /// -1 to 1 in an `int8_t`.
    Snorm8,
    /// A `uint16_t`.
    Uint16,
}

/// One vertex attribute.
#[repr(C)]
pub struct BevelChannel {
    /// Bytes from the start of the vertex.
    pub offset: usize,
    /// How many numbers it has.
    pub components: usize,
    /// How they are stored.
    pub format: BevelFormat,
}

/// A packed mesh, to draw without indices. Triangles keep their order and winding.
#[repr(C)]
pub struct BevelClassic {
    /// Interleaved vertices.
    pub vertices: *const u8,
    /// The input vertex that each came from, for carrying other attributes along.
    pub remap: *const u32,
    /// Three a triangle.
    pub vertex_count: usize,
    /// Bytes in a vertex.
    pub stride: usize,
    /// The position, then the arguments of the layout's decode function.
    pub channels: *const BevelChannel,
    /// How many channels there are.
    pub channel_count: usize,
}

/// Packs the attributes for `bevelClassicAt`, which takes the radius. `layout` is a BEVEL_LAYOUT_ constant.
/// `strengths` is null, or scales the edge mask: three numbers a triangle, for the side that leaves each corner.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bevel_build_classic(
    builder: Option<&mut BevelBuilder>,
    mesh: Option<&BevelMesh>,
    layout: u32,
    strengths: *const f32,
    classic: *mut BevelClassic,
) -> BevelStatus {
    let method = |builder: &mut BevelBuilder, mesh: &Mesh| {
        let profile = choose(
            "layout",
            layout,
            &[Profile::COMPACT, Profile::ARTICLE, Profile::TEXCOORD],
        )?;
        // SAFETY: this function's contract.
        let strengths =
            unsafe { optional_array("strengths", strengths.cast(), mesh.triangle_count()) }?;
        let options = ClassicOptions {
            strengths,
            ..Default::default()
        };
        let (scratch, packed, channels) = &mut builder.classic;
        scratch.build(mesh, &builder.analysis, &profile, &options, packed)?;
        channels.clear();
        channels.extend(profile.layout().map(|(offset, channel)| BevelChannel {
            offset,
            components: channel.components.len(),
            format: match channel.format {
                Format::Float32 => BevelFormat::Float32,
                Format::Snorm16 => BevelFormat::Snorm16,
                Format::Snorm8 => BevelFormat::Snorm8,
                Format::Uint16 => BevelFormat::Uint16,
            },
        }));
        Ok(BevelClassic {
            vertices: start_of(&packed.vertices),
            remap: start_of(&packed.remap),
            vertex_count: packed.remap.len(),
            stride: profile.stride(),
            channels: start_of(channels),
            channel_count: channels.len(),
        })
    };
    // SAFETY: the header's contract.
    unsafe { build(builder, mesh, classic, method) }
}
