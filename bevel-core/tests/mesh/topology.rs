//! Dirty meshes have the creases of clean ones.

use crate::support::*;
use bevel_core::MeshReport;
use bevel_core::shapes::{self, Shape};

#[test]
fn a_cube_has_twelve_convex_creases() {
    let analysis = analyse(&shapes::cube());
    let bounds = [[-1.0; 3], [1.0; 3]];
    let expected = MeshReport {
        triangles: 12,
        points: 8,
        creases: 12,
        parts: 1,
        bounds,
        ..MeshReport::default()
    };
    assert_eq!(analysis.report(), expected);
    assert_eq!(
        analysis
            .creases()
            .filter(|crease| (crease.angle - 90.0).abs() < 1e-3)
            .count(),
        12
    );
}

#[test]
fn a_step_has_one_concave_crease() {
    let concave: Vec<_> = analyse(&shapes::step())
        .creases()
        .filter(|crease| crease.angle < 0.0)
        .collect();
    assert_eq!(concave.len(), 1);
    assert_eq!(concave[0].ends.map(|[x, y, _]| [x, y]), [[0.5; 2]; 2]);
}

#[test]
fn collapsed_and_duplicate_triangles_are_dropped() {
    let mut cube = shapes::cube();
    let [a, b, c] = cube.indices.as_chunks().0[3];
    cube.indices.extend([0, 0, 1, 5, 5, 5, b, c, a, a, b, c]);
    let found = report(&cube);
    assert_eq!((found.degenerate, found.duplicate), (2, 2));
    assert_eq!(
        (
            found.creases,
            found.open_edges,
            found.non_manifold_edges,
            found.parts
        ),
        (12, 0, 0, 1)
    );
}

#[test]
fn a_lone_line_of_three_points_is_no_part() {
    let line = Shape::new(
        &[[0.0; 3], [1.0, 0.0, 0.0], [2.0, 0.0, 0.0]],
        &[[0, 1, 2], [2, 1, 0]],
    );
    let found = report(&line);
    assert_eq!(
        (
            found.degenerate,
            found.parts,
            found.creases,
            found.open_edges
        ),
        (2, 0, 0, 0)
    );
}

#[test]
fn a_card_is_creased_only_at_its_rim() {
    let analysis = analyse(&shapes::card());
    assert_eq!(
        (
            analysis.report().duplicate,
            analysis.report().flipped,
            analysis.report().creases
        ),
        (0, 0, 4)
    );
    let heights: Vec<f32> = analysis
        .corner_normals()
        .iter()
        .map(|normal| normal[2].round())
        .collect();
    assert_eq!(heights, [[1.0; 6], [-1.0; 6]].concat());
}

#[test]
fn a_flipped_face_makes_no_crease() {
    for clean in [shapes::cylinder(24), with_normals(&shapes::cylinder(24))] {
        let expected = analyse(&clean);
        for (triangle, turn_normals) in [(0, false), (1, true), (2, false), (7, true)] {
            let mut shape = clean.clone();
            shape.indices.swap(3 * triangle, 3 * triangle + 1);
            for normal in shape
                .normals
                .iter_mut()
                .skip(3 * triangle)
                .take(3)
                .filter(|_| turn_normals)
            {
                *normal = normal.map(|x| -x);
            }
            let analysis = analyse(&shape);
            assert_eq!(
                analysis.report(),
                MeshReport {
                    flipped: 1,
                    ..expected.report()
                }
            );
            assert!(
                analysis
                    .creases()
                    .all(|crease| (crease.angle - 90.0).abs() < 0.01)
            );
            let corner = 3 * triangle + 2;
            assert_parallel(
                analysis.corner_normals()[corner],
                expected.corner_normals()[corner].map(|x| -x),
                0.01,
            );
        }
    }
}

#[test]
fn a_shell_flipped_by_half_faces_outward() {
    for half in [0..6, 6..12] {
        let mut cube = shapes::cube();
        half.for_each(|triangle| cube.indices.swap(3 * triangle, 3 * triangle + 1));
        assert_eq!(report(&cube).flipped, 6);
        assert!(analyse(&cube).creases().all(|crease| crease.angle > 0.0));
    }
}

#[test]
fn non_manifold_edges_pair_alike_in_any_order() {
    let mut floor_and_fin = shapes::square().joined(&shapes::square().moved([2.0, 0.0, 0.0]));
    floor_and_fin = floor_and_fin.joined(&shapes::square().mapped(|[x, y, _]| [1.0, y, x + 1.0]));
    let touching = shapes::cube().joined(&shapes::cube().moved([2.0, 2.0, 0.0]));
    let mut random = fastrand::Rng::with_seed(2);
    for (shape, creases) in [(floor_and_fin, 0), (touching, 24)] {
        let mut shape = tilted(shape);
        for _ in 0..20 {
            random.shuffle(shape.indices.as_chunks_mut::<3>().0);
            let analysis = analyse(&shape);
            assert_eq!(
                (
                    analysis.report().non_manifold_edges,
                    analysis.report().creases
                ),
                (1, creases)
            );
            assert!(
                analysis.creases().all(|crease| crease.angle > 0.0),
                "each cube keeps its own edge"
            );
        }
    }
}

#[test]
fn t_junctions_neither_make_nor_hide_creases() {
    for clean in [
        tilted(shapes::cylinder(16)),
        with_normals(&tilted(shapes::cylinder(16))),
    ] {
        for (side, filled) in (0..12).flat_map(|side| [(side, false), (side, true)]) {
            let mut shape = clean.clone();
            let fillers = [
                split_side(&mut shape, side, 0.7),
                split_side(&mut shape, side, 0.4),
            ];
            if filled {
                shape.indices.extend(fillers.as_flattened());
            }
            let excess = crease_length(&shape) - crease_length(&clean);
            assert!(
                excess.abs() < 1e-4,
                "side {side}, filled {filled}: {excess}"
            );
            assert_eq!(report(&shape).open_edges, if filled { 0 } else { 4 });
        }
    }
}

#[test]
fn staggered_t_junctions_are_followed() {
    let mut cube = shapes::cube();
    // Both sides of the edge from vertex 0 to vertex 4.
    split_side(&mut cube, 0, 0.3);
    split_side(&mut cube, 17, 0.2);
    assert_eq!(report(&cube).open_edges, 4);
    assert!((crease_length(&cube) - 24.0).abs() < 1e-4);
}

#[test]
fn a_side_is_followed_from_both_ends_up_to_a_hole() {
    let mut cube = shapes::cube();
    split_side(&mut cube, 0, 0.75);
    split_side(&mut cube, 0, 1.0 / 3.0);
    cube.indices.truncate(cube.indices.len() - 3);
    assert!((crease_length(&cube) - 23.0).abs() < 1e-4);
}

#[test]
fn thousands_of_pages_on_one_edge_all_pair_up() {
    let mut book = Shape::new(&[[0.0; 3], [0.0, 0.0, 1.0]], &[]);
    for page in 0..4000 {
        let (sin, cos) = (page as f32 * 1e-3).sin_cos();
        book.positions.push([cos, sin, 0.5]);
        book.indices.extend([0, 1, 2 + page]);
    }
    assert_eq!(
        (report(&book).non_manifold_edges, report(&book).open_edges),
        (1, 8000)
    );
}
