//! Vertices a rounding error apart become one point, and no others.

use crate::support::*;
use bevel_core::shapes::{self, Shape};
use bevel_core::{Analysis, AnalysisOptions, Attribute, Indices, Mesh};

#[test]
fn every_kind_of_buffer_gives_the_same_analysis() {
    let cube = shapes::cube();
    let short: Vec<u16> = cube.indices.iter().map(|&index| index as u16).collect();
    let mut bytes = vec![0xff];
    for position in &cube.positions {
        bytes.extend(bytemuck::bytes_of(position));
        bytes.extend([0xff; 5]);
    }
    let unaligned = Attribute::strided(&bytes[1..bytes.len() - 5], 17, 8).unwrap();
    let strided = Mesh {
        positions: unaligned,
        normals: None,
        indices: Indices::U16(&short),
    };
    let (soup, expected) = (cube.unshared(), analyse(&cube));
    for mesh in [strided, Mesh::new(&soup.positions)] {
        let analysis = Analysis::new(&mesh, &AnalysisOptions::default()).unwrap();
        assert_eq!(analysis.report(), expected.report());
        assert_eq!(analysis.corner_normals(), expected.corner_normals());
    }
}

#[test]
fn rounding_errors_are_welded_at_any_scale_and_offset() {
    let mut random = fastrand::Rng::with_seed(1);
    // So many points that hundreds straddle the borders of hash cells.
    let torus = tilted(shapes::torus(96, 48)).unshared();
    for (scale, offset) in [
        (1.0, 0.0),
        (1e-4, 0.0),
        (1e5, 0.0),
        (1.0, 3e3),
        (1e-22, 0.0),
        (1e17, 0.0),
    ] {
        let jittered = torus.clone().mapped(|position| {
            position.map(|x| {
                let placed: f32 = (x + 2e-6 * random.f32() + offset) * scale;
                if random.bool() && offset != 0.0 {
                    placed.next_up()
                } else {
                    placed
                }
            })
        });
        let found = report(&jittered);
        let found = (found.points, found.open_edges, found.creases, found.parts);
        assert_eq!(found, (96 * 48, 0, 0, 1), "scale {scale}, offset {offset}");
    }
}

#[test]
fn a_real_gap_stays_open() {
    let found = report(&shapes::cube().joined(&shapes::cube().moved([2.0001, 0.0, 0.0])));
    assert_eq!((found.points, found.parts), (16, 2));
}

#[test]
fn a_large_mesh_may_have_more_points_than_triangles() {
    let triangle = |index: usize| {
        let [x, y] = [index % 200, index / 200].map(|cell| cell as f32);
        [[x, y, 0.0], [x + 0.5, y, 0.0], [x, y + 0.5, 0.0]]
    };
    // The last repeats the first, which is welded before the room runs out.
    let positions: Vec<_> = (0..15_000).chain([0]).flat_map(triangle).collect();
    let found = Analysis::new(&Mesh::new(&positions), &AnalysisOptions::default()).unwrap();
    assert_eq!(found.points(), &positions[..45_000]);
    assert_eq!(
        (found.report().parts, found.report().duplicate),
        (15_000, 1)
    );
}

#[test]
fn signed_zeros_are_one_point() {
    let shape = Shape::new(&[[0.0; 3], [-0.0; 3], [1.0, 0.0, 0.0]], &[[0, 1, 2]]);
    assert_eq!(report(&shape).points, 2);
}

#[test]
fn equal_positions_stay_together_between_two_points() {
    let near = |x: f32| [x * 1e-6, 0.0, 0.0];
    for start in 0..200 {
        let row = [0.0, 1.0, 2.0, 1.0].map(|x| near(start as f32 + x));
        let positions = [
            row[0],
            row[1],
            [1.0, 0.0, 0.0],
            row[2],
            row[3],
            [0.0, 1.0, 0.0],
        ];
        let analysis = analyse(&Shape::new(&positions, &[[0, 1, 2], [3, 4, 5]]));
        assert_eq!(analysis.corner_points()[1], analysis.corner_points()[4]);
    }
}

#[test]
fn unused_vertices_are_ignored() {
    let mut cube = shapes::cube();
    cube.positions.extend([[1e12; 3], [f32::NAN; 3]]);
    assert_eq!(report(&cube), report(&shapes::cube()));
    assert_eq!(report(&cube).bounds, [[-1.0; 3], [1.0; 3]]);
}
