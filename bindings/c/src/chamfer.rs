//! The chamfer method.

use crate::builder::{BevelBuilder, build};
use crate::mesh::BevelMesh;
use crate::pointer::{optional_array, start_of};
use crate::status::BevelStatus;
use bevel_core::Mesh;
use bevel_core::chamfer::{Source, VertexSource};
use std::mem::offset_of;

/// A place on the input mesh. An attribute there is the weighted sum over the triangle's corners.
#[repr(C)]
pub struct BevelSource {
    /// An input triangle.
    pub triangle: u32,
    /// For its three corners.
    pub weights: [f32; 3],
}

/// Where a new vertex takes its other attributes from.
#[repr(C)]
pub struct BevelVertexSource {
    /// For skin weights and morph targets.
    pub shape: BevelSource,
    /// For texture coordinates, colours and tangents.
    pub paint: BevelSource,
}

// The core's sources are handed out as these.
const _: () = assert!(
    size_of::<BevelVertexSource>() == size_of::<VertexSource>()
        && offset_of!(BevelVertexSource, paint) == offset_of!(VertexSource, paint)
        && offset_of!(BevelSource, weights) == offset_of!(Source, weights)
);

/// A chamfered mesh.
#[repr(C)]
pub struct BevelChamfer {
    /// One a vertex.
    pub positions: *const [f32; 3],
    /// One a vertex.
    pub normals: *const [f32; 3],
    /// One a vertex, or null if no seams were given.
    pub sources: *const BevelVertexSource,
    /// How many vertices there are.
    pub vertex_count: usize,
    /// Three a triangle.
    pub indices: *const u32,
    /// For each triangle, the input triangle whose material it has.
    pub source_triangles: *const u32,
    /// How many triangles there are.
    pub triangle_count: usize,
    /// Sharp edges that could not be cut.
    pub uncut_creases: usize,
}

/// Replaces each sharp edge with a narrow face that reaches `radius / 2` into its neighbours.
/// To carry attributes over, give `seams`: three numbers a triangle, which differ between corners whose
/// attributes or materials do. 32-bit indices will do. Otherwise pass null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bevel_build_chamfer(
    builder: Option<&mut BevelBuilder>,
    mesh: Option<&BevelMesh>,
    radius: f32,
    seams: *const u32,
    chamfer: *mut BevelChamfer,
) -> BevelStatus {
    let method = |builder: &mut BevelBuilder, mesh: &Mesh| {
        // SAFETY: this function's contract.
        let seams = unsafe { optional_array("seams", seams, 3 * mesh.triangle_count()) }?;
        let (scratch, cut) = &mut builder.chamfer;
        scratch.build(&builder.analysis, radius, seams, cut)?;
        Ok(BevelChamfer {
            positions: start_of(&cut.positions),
            normals: start_of(&cut.normals),
            sources: start_of(&cut.sources).cast(),
            vertex_count: cut.positions.len(),
            indices: start_of(&cut.indices),
            source_triangles: start_of(&cut.source_triangles),
            triangle_count: cut.source_triangles.len(),
            uncut_creases: cut.report.uncut_creases,
        })
    };
    // SAFETY: the header's contract.
    unsafe { build(builder, mesh, chamfer, method) }
}
