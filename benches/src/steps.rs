//! The work that the CPU benchmarks time.

use std::error::Error;
use std::hint::black_box;

use bevel_core::chamfer::{Chamfer, ChamferBuilder};
use bevel_core::classic::{Classic, ClassicBuilder, ClassicOptions, Profile};
use bevel_core::field::FieldBuilder;
use bevel_core::shapes::Shape;
use bevel_core::{Analysis, AnalysisOptions, Mesh};

use crate::subjects::Subject;

/// One piece of work, from the mesh to its result. Every method includes the analysis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// The peer: meshoptimizer's `generateNormals`, which welds, finds creases and averages normals.
    Meshopt,
    /// The same job: the analysis of the positions alone, generating normals.
    Normals,
    /// The analysis of the mesh as it is, with any authored normals.
    Analysis,
    /// The compact classic pack.
    Classic,
    /// The chamfer, with attribute sources.
    Chamfer,
    /// The field.
    Field,
}

impl Step {
    /// Every step, after its name.
    pub const ALL: [(&str, Self); 6] = [
        ("meshopt", Self::Meshopt),
        ("normals", Self::Normals),
        ("analysis", Self::Analysis),
        ("classic", Self::Classic),
        ("chamfer", Self::Chamfer),
        ("field", Self::Field),
    ];
}

/// The builders and their outputs, reused from run to run.
#[derive(Default)]
pub struct Builders {
    analysis: Analysis,
    classic: (ClassicBuilder, Classic),
    chamfer: (ChamferBuilder, Chamfer),
    field: (FieldBuilder, Vec<u32>),
}

impl Builders {
    /// Does `step` for each of the subject's objects.
    pub fn run(&mut self, step: Step, subject: &Subject) -> Result<(), Box<dyn Error>> {
        subject
            .objects
            .iter()
            .try_for_each(|(shape, radius)| self.run_one(step, shape, *radius))
    }

    fn run_one(&mut self, step: Step, shape: &Shape, radius: f32) -> Result<(), Box<dyn Error>> {
        let (options, mesh) = (AnalysisOptions::default(), shape.mesh());
        if step == Step::Meshopt {
            let vertices =
                meshopt::VertexDataAdapter::new(bytemuck::cast_slice(&shape.positions), 12, 0)?;
            // It is fastest with indices.
            black_box(meshopt::generate_normals(
                Some(&shape.indices),
                &vertices,
                options.crease_angle.to_radians(),
                0.0,
            ));
            return Ok(());
        }
        let normals = mesh.normals.filter(|_| step != Step::Normals);
        self.analysis.run(&Mesh { normals, ..mesh }, &options)?;
        let Self {
            analysis,
            classic,
            chamfer,
            field,
        } = self;
        match step {
            Step::Meshopt | Step::Normals | Step::Analysis => {}
            Step::Classic => classic.0.build(
                &mesh,
                analysis,
                &Profile::COMPACT,
                &ClassicOptions::default(),
                &mut classic.1,
            )?,
            Step::Chamfer => {
                chamfer
                    .0
                    .build(analysis, radius, Some(&shape.indices), &mut chamfer.1)?
            }
            Step::Field => _ = field.0.build(analysis, radius, &mut field.1)?,
        }
        black_box(self);
        Ok(())
    }
}

/// Keeps the builders on this thread, unless `RAYON_NUM_THREADS` asks for more.
pub fn default_to_one_thread() -> Result<(), Box<dyn Error>> {
    if std::env::var_os("RAYON_NUM_THREADS").is_none() {
        rayon::ThreadPoolBuilder::new()
            .num_threads(1)
            .use_current_thread()
            .build_global()?;
    }
    Ok(())
}
