//! Generated normals, and authored ones.

use crate::support::*;
use bevel_core::shapes::{self, Shape};
use bevel_core::{Analysis, AnalysisOptions};
use glam::Vec3;

fn with_angle(shape: &Shape, crease_angle: f32) -> Analysis {
    Analysis::new(&shape.mesh(), &AnalysisOptions { crease_angle }).unwrap()
}

#[test]
fn generated_normals_are_weighted_by_angle() {
    let cube = shapes::cube();
    for (&normal, position) in with_angle(&cube, 100.0)
        .corner_normals()
        .iter()
        .zip(corner_positions(&cube))
    {
        assert_parallel(normal, position, 0.02);
    }
}

#[test]
fn a_cylinder_has_a_smooth_side_and_flat_caps() {
    let cylinder = shapes::cylinder(32);
    let analysis = analyse(&cylinder);
    assert_eq!(analysis.report().creases, 64);
    for (corner, position) in corner_positions(&cylinder).enumerate() {
        let expected = position
            * if corner % 12 < 6 {
                Vec3::new(1.0, 1.0, 0.0)
            } else {
                Vec3::Z
            };
        assert_parallel(analysis.corner_normals()[corner], expected, 0.02);
    }
}

#[test]
fn the_crease_angle_itself_is_sharp() {
    let prism = tilted(shapes::cylinder(12));
    let creases = [0.0, 30.0, 31.0, 180.0].map(|angle| with_angle(&prism, angle).report().creases);
    assert_eq!(creases, [36, 36, 24, 0]);
}

#[test]
fn authored_normals_decide_over_the_angle() {
    let mut round = shapes::cube();
    round.normals = round.positions.clone();
    assert_eq!(report(&round).creases, 0);
    assert_parallel(analyse(&round).corner_normals()[0], [-1.0; 3], 1e-3);

    let cylinder = shapes::cylinder(48);
    let faceted = Shape {
        normals: with_angle(&cylinder, 1.0).corner_normals().to_vec(),
        ..cylinder.unshared()
    };
    assert_eq!(report(&faceted).creases, 3 * 48);
}

#[test]
fn quantised_normals_make_no_crease() {
    let mut random = fastrand::Rng::with_seed(3);
    let mut torus = with_normals(&shapes::torus(24, 16));
    for x in torus.normals.as_flattened_mut() {
        *x = (*x * 127.0 + random.f32()).floor();
    }
    assert_eq!(report(&torus).creases, 0);
}

#[test]
fn unusable_normals_are_generated() {
    let clean = with_normals(&shapes::cylinder(16));
    let mut shape = clean.clone();
    for (index, junk) in [0.0, f32::NAN, f32::INFINITY].into_iter().enumerate() {
        shape.normals[5 * index] = [junk, 0.0, 0.0];
    }
    shape.normals[20] = shape.normals[20].map(|x| x * 1e30);
    shape.normals[21] = shape.normals[21].map(|x| x * 1e-30);
    assert_eq!(report(&shape), report(&clean));
    for (&found, &expected) in analyse(&shape).corner_normals().iter().zip(&clean.normals) {
        assert_parallel(found, expected, 0.01);
    }
}

#[test]
fn a_face_folded_under_smooth_normals_makes_no_crease() {
    let mut fan = Shape::new(
        &[[0.0; 3], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.5, 0.6, 0.1]],
        &[[0, 1, 2], [0, 2, 3]],
    );
    fan.normals = vec![[0.0, 0.0, 1.0]; 4];
    assert_eq!(report(&fan).creases, 0);
}

#[test]
fn slivers_take_the_normal_of_their_face() {
    for height in [1e-3, 2e-5, 1e-5, 2e-6, 1e-6, 1e-7, 0.0] {
        let mut square = shapes::square();
        let sliver = split_side(&mut square, 3, 0.37);
        square.positions[4][1] += height;
        square.indices.extend(sliver);
        let square = tilted(square);
        let analysis = analyse(&square);
        assert_eq!(
            (analysis.report().creases, analysis.report().open_edges),
            (0, 4)
        );
        for &normal in analysis.corner_normals() {
            assert_parallel(normal, analysis.corner_normals()[0], 0.05);
        }
    }
}

#[test]
fn a_sliver_facing_a_split_side_leaves_the_normals_at_its_ends() {
    let clean = shapes::cylinder(20);
    let ends = |side: usize| [side, side / 3 * 3 + (side + 1) % 3].map(|k| clean.indices[k]);
    for (side, both_filled) in (0..6).flat_map(|side| [(side, false), (side, true)]) {
        let [start, end] = ends(side);
        let twin = (0..).find(|&twin| ends(twin) == [end, start]).unwrap();
        let mut split = clean.clone();
        let fillers = [side, twin].map(|side| split_side(&mut split, side, 0.3));
        let filled = &fillers[..1 + usize::from(both_filled)];
        split.indices.extend(filled.as_flattened());
        let (before, after) = (analyse(&clean), analyse(&split));
        for (corner, &normal) in before.corner_normals().iter().enumerate() {
            if split.indices[corner] == clean.indices[corner] {
                assert_parallel(after.corner_normals()[corner], normal, 0.05);
            }
        }
    }
}

#[test]
fn a_slivers_junk_normals_make_no_crease() {
    let mut square = with_normals(&shapes::square());
    let sliver = split_side(&mut square, 3, 0.5);
    square.indices.extend(sliver);
    let mut square = square.unshared();
    square.normals[9..].fill([1.0, 0.0, 0.0]);
    assert_eq!(report(&square).creases, 0);
}

#[test]
fn shading_is_continuous_over_a_t_junction() {
    for filled in [false, true] {
        let clean = shapes::torus(24, 16);
        let mut torus = clean.clone();
        let filler = split_side(&mut torus, 1, 0.3);
        torus.indices.extend(filler.iter().filter(|_| filled));
        let (found, expected) = (analyse(&torus), analyse(&clean));
        let [start, end] = [1, 2].map(|corner| Vec3::from(expected.corner_normals()[corner]));
        assert_eq!(found.report().creases, 0);
        assert_parallel(found.corner_normals()[1], start, 0.02);
        assert_parallel(found.corner_normals()[2], start.lerp(end, 0.3), 0.02);
    }
}
