//! New geometry: one narrow face for each sharp edge, which any shader can draw.
//!
//! The mesh is opened along its creases, with faces of no width in the gaps. Then the rims move
//! inward together. A triangle that would be squeezed flat is flipped or collapsed away, and where
//! that cannot be done its corners stop. The mesh is closed and unfolded at every moment.
//!
//! ```
//! use bevel_core::chamfer::{self, ChamferOptions};
//!
//! let cube = bevel_core::shapes::cube();
//! let chamfer = chamfer::build(&cube.mesh(), &ChamferOptions::new(0.1))?;
//! assert_eq!(chamfer.indices.len() / 3, 44);
//! # Ok::<(), bevel_core::Error>(())
//! ```

mod batch;
mod collapse;
mod dominant;
mod emit;
mod flip;
mod load;
mod motion;
mod open;
mod patches;
mod queue;
mod report;
mod shell;
mod source;
mod split;
mod sweep;
mod wedges;

pub use dominant::{Dominance, dominant_normals};
pub use report::ChamferReport;
pub use source::{Source, VertexSource};

use crate::{Analysis, AnalysisOptions, Error, Mesh};
use alloc::vec::Vec;
use motion::Scale;
use source::Seams;

/// What [`build`] needs besides the mesh.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ChamferOptions {
    /// The chamfer reaches half of this into each face.
    pub radius: f32,
    /// How to find creases.
    pub analysis: AnalysisOptions,
}

impl ChamferOptions {
    /// The default options for a radius in the mesh's units.
    pub fn new(radius: f32) -> Self {
        Self {
            radius,
            analysis: AnalysisOptions::default(),
        }
    }
}

/// A chamfered mesh, with shared vertices in an order that suits the vertex cache.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Chamfer {
    /// Each vertex's position.
    pub positions: Vec<[f32; 3]>,
    /// Each vertex's unit normal: that of the large face it belongs to.
    pub normals: Vec<[f32; 3]>,
    /// Where each vertex takes its other attributes from. Empty unless seams were given.
    pub sources: Vec<VertexSource>,
    /// Three vertices for each triangle.
    pub indices: Vec<u32>,
    /// For each triangle, the input triangle whose material it has.
    pub source_triangles: Vec<u32>,
    /// Whether each triangle is what is left of a large face, rather than part of the chamfer.
    pub dominant: Vec<bool>,
    /// How much was cut.
    pub report: ChamferReport,
}

/// Chamfers a mesh that has only positions and normals. [`ChamferBuilder`] carries more.
pub fn build(mesh: &Mesh, options: &ChamferOptions) -> Result<Chamfer, Error> {
    let analysis = Analysis::new(mesh, &options.analysis)?;
    let mut chamfer = Chamfer::default();
    ChamferBuilder::default().build(&analysis, options.radius, None, &mut chamfer)?;
    Ok(chamfer)
}

/// Scratch memory. Building again into the same [`Chamfer`] allocates nothing, unless the mesh
/// needs more room than any before it.
#[derive(Debug, Default)]
pub struct ChamferBuilder {
    batches: batch::Batches,
    shell: shell::Shell,
    marks: load::Marks,
    opening: open::Opening,
    schedule: sweep::Schedule,
    emitter: emit::Emitter,
}

impl ChamferBuilder {
    /// Replaces `chamfer` with the analysed mesh, cut `radius / 2` into each face.
    ///
    /// To carry attributes or materials over, give `seams`: a number for each corner, three a
    /// triangle. Corners at one position must have different numbers if their material, or any
    /// attribute but the normal, differs. An index buffer will do if materials share no vertices,
    /// but every needless seam is an edge that cannot be moved out of the chamfer's way.
    pub fn build(
        &mut self,
        analysis: &Analysis,
        radius: f32,
        seams: Option<&[u32]>,
        chamfer: &mut Chamfer,
    ) -> Result<(), Error> {
        if !(radius > 0.0 && radius.is_finite()) {
            return Err(Error::InvalidRadius(radius));
        }
        let seams = Seams::new(seams, analysis)?;
        let scale = Scale::new(analysis, radius);
        let (shell, marks) = (&mut self.shell, &mut self.marks);
        let mut tally = report::Tally::default();
        marks.unpin(analysis);
        chamfer.clear(&analysis.report(), seams);
        for batch in self.batches.divide(analysis) {
            load::load(analysis, &batch, shell, marks);
            self.opening.open(analysis, marks, seams, scale, shell);
            if scale.width > 0.0 {
                self.schedule.run(shell, &marks.slivers, seams, scale);
            }
            self.emitter.emit(analysis, shell, seams, scale, chamfer);
            tally.add(shell, &self.opening.strips, marks, scale);
        }
        chamfer.report = tally.report(scale);
        Ok(())
    }
}
