//! The owner of all memory, and the analysis that every method starts with.

use crate::mesh::BevelMesh;
use crate::pointer::{required, start_of};
use crate::status::{BevelStatus, Result, guard};
use bevel_core::chamfer::{Chamfer, ChamferBuilder};
use bevel_core::classic::{Classic, ClassicBuilder};
use bevel_core::field::FieldBuilder;
use bevel_core::{Analysis, Mesh};

/// Scratch memory and the latest output. Reuse one, and rebuilding allocates nothing.
#[derive(Default)]
pub struct BevelBuilder {
    pub(crate) analysis: Analysis,
    pub(crate) field: (FieldBuilder, Vec<u32>),
    pub(crate) classic: (ClassicBuilder, Classic, Vec<crate::classic::BevelChannel>),
    pub(crate) chamfer: (ChamferBuilder, Chamfer),
}

/// A new builder. Never null.
#[unsafe(no_mangle)]
pub extern "C" fn bevel_builder_new() -> Box<BevelBuilder> {
    Box::default()
}

/// Frees a builder and its output. Null is allowed.
#[unsafe(no_mangle)]
pub extern "C" fn bevel_builder_free(builder: Option<Box<BevelBuilder>>) {
    drop(builder);
}

/// What a mesh is made of. None of its defects is an error.
#[repr(C)]
pub struct BevelAnalysis {
    /// Three a triangle: the normals to draw a mesh with when it has none of its own.
    pub corner_normals: *const [f32; 3],
    /// Triangles given.
    pub triangles: usize,
    /// Triangles without area.
    pub degenerate: usize,
    /// Triangles that repeat another.
    pub duplicate: usize,
    /// Triangles wound against their neighbours.
    pub flipped: usize,
    /// Edges with one triangle.
    pub open_edges: usize,
    /// Edges with over two.
    pub non_manifold_edges: usize,
    /// Edges across which the normal jumps.
    pub creases: usize,
    /// Groups of connected triangles.
    pub parts: usize,
    /// The diagonal of the mesh's box. Half a percent to one percent of it is a good first radius.
    pub diagonal: f32,
}

/// Analyses a mesh. The build functions do not need this to be called first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bevel_analyze(
    builder: Option<&mut BevelBuilder>,
    mesh: Option<&BevelMesh>,
    analysis: *mut BevelAnalysis,
) -> BevelStatus {
    let describe = |builder: &mut BevelBuilder, _: &Mesh| {
        let report = builder.analysis.report();
        Ok(BevelAnalysis {
            corner_normals: start_of(builder.analysis.corner_normals()),
            triangles: report.triangles,
            degenerate: report.degenerate,
            duplicate: report.duplicate,
            flipped: report.flipped,
            open_edges: report.open_edges,
            non_manifold_edges: report.non_manifold_edges,
            creases: report.creases,
            parts: report.parts,
            diagonal: report.diagonal(),
        })
    };
    // SAFETY: the header's contract.
    unsafe { build(builder, mesh, analysis, describe) }
}

/// Analyses `mesh`, runs `method` and stores its result.
///
/// # Safety
/// The pointers in `mesh` lead to as much data as its counts say, and `output` is null or writable.
pub(crate) unsafe fn build<T>(
    builder: Option<&mut BevelBuilder>,
    mesh: Option<&BevelMesh>,
    output: *mut T,
    method: impl FnOnce(&mut BevelBuilder, &Mesh) -> Result<T>,
) -> BevelStatus {
    guard(|| {
        let (builder, given) = (required("builder", builder)?, required("mesh", mesh)?);
        // SAFETY: the caller's promise.
        let (mesh, output) = unsafe { (given.borrow()?, crate::pointer::output(output)?) };
        builder.analysis.run(&mesh, &given.options())?;
        output.write(method(builder, &mesh)?);
        Ok(())
    })
}
