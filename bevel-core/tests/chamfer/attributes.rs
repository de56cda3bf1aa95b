//! What new vertices inherit.

use std::assert_matches;

use bevel_core::chamfer::{Chamfer, ChamferBuilder, Source};
use bevel_core::shapes::{self, Shape};
use bevel_core::{Analysis, AnalysisOptions, Error};
use glam::Vec3;

fn cut_with_seams(shape: &Shape, radius: f32, seams: &[u32]) -> Result<Chamfer, Error> {
    let analysis = Analysis::new(&shape.mesh(), &AnalysisOptions::default())?;
    let mut chamfer = Chamfer::default();
    ChamferBuilder::default().build(&analysis, radius, Some(seams), &mut chamfer)?;
    Ok(chamfer)
}

fn position_at(shape: &Shape, source: Source) -> Vec3 {
    let corners = &shape.indices[3 * source.triangle as usize..];
    let corners = corners
        .iter()
        .map(|&vertex| Vec3::from(shape.positions[vertex as usize]));
    corners
        .zip(source.weights)
        .map(|(corner, weight)| corner * weight)
        .sum()
}

#[test]
fn a_source_is_the_place_under_its_vertex() {
    for shape in [shapes::step(), shapes::cylinder(64)] {
        let chamfer = cut_with_seams(&shape, 0.2, &shape.indices).unwrap();
        assert_eq!(chamfer.positions, crate::cut(&shape, 0.2).positions);
        for (&position, source) in chamfer.positions.iter().zip(&chamfer.sources) {
            assert!(position_at(&shape, source.shape).distance(position.into()) < 1e-5);
            assert_eq!(source.paint, source.shape);
        }
    }
}

#[test]
fn a_face_along_a_seam_is_painted_from_one_side_and_moves_with_both() {
    let cube = shapes::cube();
    let islands: Vec<u32> = (0..36).map(|corner| corner / 6).collect();
    let chamfer = cut_with_seams(&cube, 0.2, &islands).unwrap();
    crate::assert_solid(&chamfer);
    for (corners, triangle) in chamfer.indices.chunks(3).zip(&chamfer.source_triangles) {
        for &vertex in corners {
            let (source, position) = (
                chamfer.sources[vertex as usize],
                chamfer.positions[vertex as usize],
            );
            assert_eq!(source.paint.triangle / 2, triangle / 2);
            assert!(source.paint.weights.iter().all(|&weight| weight >= 0.0));
            assert!(position_at(&cube, source.paint).distance(position.into()) < 0.1001);
            assert!(position_at(&cube, source.shape).distance(position.into()) < 1e-6);
        }
    }
}

#[test]
fn no_triangle_spans_a_seam_however_much_is_edited() {
    let cylinder = shapes::cylinder(60);
    let island = |triangle: u32| triangle / 28;
    let seams: Vec<u32> = (0..cylinder.indices.len() as u32)
        .map(|corner| island(corner / 3))
        .collect();
    let chamfer = cut_with_seams(&cylinder, 1.7, &seams).unwrap();
    crate::assert_solid(&chamfer);
    for (corners, &triangle) in chamfer.indices.chunks(3).zip(&chamfer.source_triangles) {
        let painted = |&vertex: &u32| island(chamfer.sources[vertex as usize].paint.triangle);
        assert!(
            corners
                .iter()
                .all(|vertex| painted(vertex) == island(triangle))
        );
    }
}

#[test]
fn too_few_seam_numbers_are_refused() {
    let result = cut_with_seams(&shapes::cube(), 0.1, &[0; 8]);
    assert_matches!(
        result,
        Err(Error::CountMismatch {
            expected: 36,
            found: 8,
            ..
        })
    );
}
