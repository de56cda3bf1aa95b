//! Meshes as people have them.

use std::assert_matches;

use crate::{assert_solid, checks, cut, has_vertex};
use bevel_core::chamfer::{self, Chamfer, ChamferBuilder, ChamferOptions};
use bevel_core::shapes::{self, Shape};
use bevel_core::{Analysis, AnalysisOptions, Error};
use fastrand::Rng;
use glam::{Quat, Vec3};

#[test]
fn flipped_duplicate_and_collapsed_faces_are_mended() {
    let mut cube = shapes::cube();
    cube.indices.extend_from_within(6..9);
    cube.indices.extend([0, 0, 1]);
    cube.indices.swap(0, 1);
    let chamfer = cut(&cube, 0.2);
    assert_solid(&chamfer);
    assert_eq!(chamfer.indices.len() / 3, 44);
}

#[test]
fn t_junctions_are_closed_and_cut() {
    for side in 0..36 {
        let mut cube = shapes::cube();
        let first = side / 3 * 3;
        let [start, end, apex] = [0, 1, 2].map(|k| cube.indices[first + (side + k) % 3]);
        let [from, to] = [start, end].map(|vertex| Vec3::from(cube.positions[vertex as usize]));
        cube.positions
            .extend([0.25, 0.5].map(|along| from.lerp(to, along).to_array()));
        cube.indices
            .splice(first..first + 3, [start, 8, apex, 8, 9, apex, 9, end, apex]);
        let chamfer = cut(&cube, 0.2);
        assert_solid(&chamfer);
        assert!(chamfer.report.mean_width > 0.099, "side {side}");
    }
}

#[test]
fn an_open_box_is_cut_down_to_its_border() {
    let mut cup = shapes::cube();
    cup.indices.truncate(30);
    let chamfer = cut(&cup, 0.2);
    assert_eq!(
        (chamfer.report.creases, chamfer.report.uncut_creases),
        (8, 0)
    );
    assert_eq!(checks::unpaired_edges(&chamfer), 8);
    assert!(has_vertex(&chamfer, [0.9, 1.0, 1.0]));
}

#[test]
fn a_card_stays_sharp_and_is_counted() {
    let chamfer = cut(&shapes::card(), 0.2);
    assert_eq!(chamfer.indices.len() / 3, 4);
    assert_eq!(
        (chamfer.report.uncut_creases, chamfer.report.cut_length),
        (4, 0.0)
    );
    assert!(has_vertex(&chamfer, [1.0, 1.0, 0.0]));
}

#[test]
fn cubes_that_share_an_edge_both_stay_closed() {
    assert_solid(&cut(
        &shapes::cube().joined(&shapes::cube().moved([2.0, 2.0, 0.0])),
        0.2,
    ));
}

#[test]
fn a_bad_radius_is_refused() {
    for radius in [0.0, -1.0, f32::NAN, f32::INFINITY] {
        let result = chamfer::build(&shapes::cube().mesh(), &ChamferOptions::new(radius));
        assert_matches!(result, Err(Error::InvalidRadius(_)));
    }
}

/// A jagged prism or a crumpled torus, turned at random.
fn random_solid(rng: &mut Rng) -> Shape {
    let roughness = rng.f32().powi(2);
    let shape = if rng.bool() {
        let count = rng.u8(4..60);
        let corner = |step: u8| {
            let angle =
                (f32::from(step) + 0.9 * rng.f32()) / f32::from(count) * std::f32::consts::TAU;
            (glam::Vec2::from_angle(angle) * (1.0 - 0.9 * roughness * rng.f32())).to_array()
        };
        shapes::prism(&(0..count).map(corner).collect::<Vec<_>>())
    } else {
        let torus = shapes::torus(rng.u32(4..20), rng.u32(3..14));
        torus.mapped(|point| point.map(|x| x + 0.1 * roughness * rng.f32()))
    };
    let stretch = Vec3::new(1.0, 0.2 + rng.f32(), 0.1 + rng.f32());
    let turn = Quat::from_scaled_axis(Vec3::new(rng.f32(), rng.f32(), rng.f32()) * 3.0);
    shape.mapped(|point| (turn * (Vec3::from(point) * stretch)).into())
}

#[test]
fn random_solids_stay_solid() {
    for seed in 0..1000 {
        let mut rng = Rng::with_seed(seed);
        let chamfer = cut(&random_solid(&mut rng), 0.002 * 500f32.powf(rng.f32()));
        let faults = (
            checks::unpaired_edges(&chamfer),
            checks::flipped_faces(&chamfer),
        );
        assert_eq!(faults, (0, 0), "seed {seed}");
    }
}

#[test]
fn damaged_meshes_give_usable_output() {
    let (mut builder, mut chamfer) = (ChamferBuilder::default(), Chamfer::default());
    for seed in 0..1000 {
        let mut rng = Rng::with_seed(seed);
        let mut shape = random_solid(&mut rng);
        if rng.bool() {
            shape = shape.mapped(|point| point.map(|x| (4.0 * x).round() / 4.0));
        }
        for _ in 0..rng.usize(..20) {
            let corner = rng.usize(..shape.indices.len());
            shape.indices[corner] = rng.u32(..shape.positions.len() as u32);
        }
        if rng.bool() {
            shape = shape.unshared();
            shape.normals = shape
                .positions
                .iter()
                .map(|_| [rng.f32(), rng.f32(), rng.f32() - 0.5])
                .collect();
        }
        let seams: Vec<u32> = shape.indices.iter().map(|_| rng.u32(..20) / 19).collect();
        let analysis = Analysis::new(&shape.mesh(), &AnalysisOptions::default()).unwrap();
        builder
            .build(&analysis, 0.01 + rng.f32(), Some(&seams), &mut chamfer)
            .unwrap();

        assert!(
            chamfer
                .positions
                .as_flattened()
                .iter()
                .all(|x| x.abs() < 5.0),
            "seed {seed}"
        );
        assert!(
            chamfer
                .normals
                .iter()
                .all(|&normal| Vec3::from(normal).is_normalized()),
            "seed {seed}"
        );
        assert!(
            chamfer
                .indices
                .iter()
                .all(|&index| (index as usize) < chamfer.positions.len())
        );
        for source in chamfer
            .sources
            .iter()
            .flat_map(|source| [source.shape, source.paint])
        {
            assert!(
                (source.weights.iter().sum::<f32>() - 1.0).abs() < 1e-5,
                "seed {seed}"
            );
        }
    }
}
