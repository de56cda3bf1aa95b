//! Normals for chamfers that are already modelled.

use std::assert_matches;

use bevel_core::chamfer::{Chamfer, Dominance, dominant_normals};
use bevel_core::shapes::{self, Shape};
use bevel_core::{Analysis, AnalysisOptions, Error};
use glam::Vec3;

/// A chamfered shape as an artist would model it, without normals.
fn modelled(shape: &Shape, radius: f32) -> (Chamfer, Analysis) {
    let chamfer = crate::cut(shape, radius);
    let bare = Shape::new(&chamfer.positions, chamfer.indices.as_chunks().0);
    (
        chamfer,
        Analysis::new(&bare.mesh(), &AnalysisOptions::default()).unwrap(),
    )
}

fn restores_normals(chamfer: &Chamfer, analysis: &Analysis, dominance: Dominance) -> bool {
    let mut normals = Vec::new();
    dominant_normals(analysis, dominance, &mut normals).unwrap();
    let expected = chamfer
        .indices
        .iter()
        .map(|&vertex| Vec3::from(chamfer.normals[vertex as usize]));
    expected
        .zip(normals)
        .all(|(expected, found)| expected.abs_diff_eq(found.into(), 1e-5))
}

#[test]
fn narrow_faces_and_their_corners_take_the_normals_of_large_ones() {
    // The bar's large faces are made of narrow triangles too.
    for shape in [shapes::cube(), shapes::cuboid([0.0; 3], [10.0, 1.0, 1.0])] {
        let (chamfer, analysis) = modelled(&shape, 0.1);
        assert!(restores_normals(&chamfer, &analysis, Dominance::Automatic));
    }
}

#[test]
fn marks_decide_where_a_chamfer_is_too_wide_to_be_found() {
    let (chamfer, analysis) = modelled(&shapes::cube(), 0.5);
    assert!(!restores_normals(&chamfer, &analysis, Dominance::Automatic));
    assert!(restores_normals(
        &chamfer,
        &analysis,
        Dominance::Marked(&chamfer.dominant)
    ));
}

#[test]
fn a_mesh_without_chamfers_keeps_its_normals() {
    let plank = shapes::cuboid([0.0; 3], [10.0, 1.0, 0.1]);
    let skewed = plank.clone().mapped(|[x, y, z]| [x, y + 0.2 * z, z]);
    for shape in [plank, skewed, shapes::cylinder(64)] {
        let analysis = Analysis::new(&shape.mesh(), &AnalysisOptions::default()).unwrap();
        let mut normals = Vec::new();
        dominant_normals(&analysis, Dominance::Automatic, &mut normals).unwrap();
        assert_eq!(normals, analysis.corner_normals());
    }
}

#[test]
fn too_few_marks_are_refused() {
    let (_, analysis) = modelled(&shapes::cube(), 0.1);
    let result = dominant_normals(&analysis, Dominance::Marked(&[true]), &mut Vec::new());
    assert_matches!(
        result,
        Err(Error::CountMismatch {
            expected: 44,
            found: 1,
            ..
        })
    );
}
