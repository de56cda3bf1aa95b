//! Builders that are used again allocate nothing, and neither history nor threads change their output.

use crate::support::*;
use bevel_core::chamfer::{Chamfer, ChamferBuilder};
use bevel_core::classic::{Classic, ClassicBuilder, ClassicOptions, Points, Preset, Profile};
use bevel_core::field::FieldBuilder;
use bevel_core::shapes::{self, Shape};
use bevel_core::{Analysis, AnalysisOptions};

#[derive(Default)]
struct Builders {
    analysis: Analysis,
    classic: ClassicBuilder,
    chamfer: ChamferBuilder,
    field: FieldBuilder,
    outputs: ([Classic; 2], Chamfer, Vec<u32>),
}

impl Builders {
    /// Builds everything, and counts the allocations of the analysis, classic, chamfer and field.
    fn build(&mut self, shape: &Shape, radius: f32) -> [u64; 4] {
        fn count<T>(build: impl FnOnce() -> Result<T, bevel_core::Error>) -> u64 {
            allocation_counter::measure(|| drop(build().unwrap())).count_total
        }
        let (mesh, (classics, chamfer, words)) = (shape.mesh(), &mut self.outputs);
        let unusual = ClassicOptions {
            preset: Preset::Article,
            unique: Points::None,
            ..ClassicOptions::default()
        };
        [
            count(|| self.analysis.run(&mesh, &AnalysisOptions::default())),
            count(|| {
                self.classic.build(
                    &mesh,
                    &self.analysis,
                    &Profile::ARTICLE,
                    &unusual,
                    &mut classics[0],
                )?;
                self.classic.build(
                    &mesh,
                    &self.analysis,
                    &Profile::COMPACT,
                    &ClassicOptions::default(),
                    &mut classics[1],
                )
            }),
            count(|| {
                self.chamfer
                    .build(&self.analysis, radius, Some(&shape.indices), chamfer)
            }),
            count(|| self.field.build(&self.analysis, radius, words)),
        ]
    }
}

fn dirty_shapes() -> Vec<Shape> {
    let mut dirty = shapes::step()
        .joined(&shapes::cylinder(40).moved([0.3, 0.2, 0.7]))
        .joined(&shapes::card());
    let filler = split_side(&mut dirty, 3, 0.5);
    split_side(&mut dirty, 20, 0.3);
    dirty.indices.extend(filler);
    dirty.indices.swap(30, 31);
    dirty.indices.extend_from_within(6..9);
    let mut partly_authored = with_normals(&dirty);
    partly_authored.normals[7] = [0.0; 3];
    vec![
        dirty,
        shapes::cube(),
        partly_authored,
        Shape::default(),
        with_normals(&shapes::torus(12, 8)),
    ]
}

#[test]
fn building_again_allocates_nothing() {
    let (mut builders, shapes) = (Builders::default(), dirty_shapes());
    let first: Vec<_> = shapes
        .iter()
        .map(|shape| builders.build(shape, 0.1))
        .collect();
    assert!(
        first[0].iter().all(|&allocations| allocations > 0),
        "the counter works"
    );
    for shape in &shapes {
        assert_eq!(builders.build(shape, 0.1), [0; 4]);
    }
}

#[test]
fn earlier_meshes_leave_no_trace() {
    let mut used = Builders::default();
    for shape in dirty_shapes() {
        let mut fresh = Builders::default();
        used.build(&shape, 0.1);
        fresh.build(&shape, 0.1);
        assert_eq!(used.analysis.report(), fresh.analysis.report());
        assert!(used.outputs == fresh.outputs);
    }
}

#[cfg(feature = "std")]
#[test]
fn threads_do_not_change_the_output() {
    let large = tilted(shapes::torus(4000, 5).joined(&dirty_shapes()[0]));
    let mut partly_authored = with_normals(&large);
    partly_authored.normals[100_000] = [0.0; 3];
    for shape in [large, partly_authored] {
        let [one, several] = [1, 4].map(|threads| {
            let mut builders = Builders::default();
            let pool = rayon::ThreadPoolBuilder::new()
                .num_threads(threads)
                .build()
                .unwrap();
            pool.install(|| builders.build(&shape, 0.002));
            builders.outputs
        });
        assert!(one == several);
    }
}
