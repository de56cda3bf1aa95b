//! The same shape gives the same bevel, however it is stored and whatever is wrong with it.

use super::*;
use crate::support::{split_side, tilted, with_normals};
use bevel_core::shapes;
use glam::{Affine3A, Quat};

const RADIUS: f32 = 0.2;

fn samples() -> [Shape; 5] {
    [
        shapes::step(),
        wedge(70.0),
        shapes::cylinder(6),
        shapes::cylinder(90),
        post_through_slab(),
    ]
    .map(tilted)
}

/// Holds `changed`, which is `shape` moved by `motion`, to the same normals within half a degree.
#[track_caller]
fn assert_same_after(shape: &Shape, changed: &Shape, motion: Affine3A) {
    let scale = motion.transform_vector3(Vec3::X).length();
    let (field, changed) = (build(shape, RADIUS), build(changed, RADIUS * scale));
    let (before, after) = (Bevelled::new(&field), Bevelled::new(&changed));
    let turn = |normal: Vec3| motion.transform_vector3(normal) / scale;
    let spots = scatter(shape, 3000);
    // Inside another part opposite faces cancel, and nobody sees the result.
    let spots: Vec<_> = spots
        .into_iter()
        .filter(|&spot| before.tilt(spot) < 75.0)
        .collect();
    assert_within(0.5, &spots, |at| {
        let moved = spot(motion.transform_point3(at.position).into(), turn(at.normal));
        degrees(turn(before.normal(at)), after.normal(moved))
    });
}

#[track_caller]
fn assert_unchanged_by(change: impl Fn(&mut Shape, &mut fastrand::Rng)) {
    for (shape, seed) in samples().iter().zip(0..) {
        let mut changed = shape.clone();
        change(&mut changed, &mut fastrand::Rng::with_seed(seed));
        assert_same_after(shape, &changed, Affine3A::IDENTITY);
    }
}

#[test]
fn face_order_and_first_corner() {
    assert_unchanged_by(|shape, random| {
        let triangles = shape.indices.as_chunks_mut::<3>().0;
        random.shuffle(triangles);
        triangles
            .iter_mut()
            .for_each(|triangle| triangle.rotate_left(random.usize(..3)));
    });
}

#[test]
fn seams_and_material_splits() {
    assert_unchanged_by(|shape, _| *shape = with_normals(shape));
}

#[test]
fn finer_triangles_and_slivers() {
    assert_unchanged_by(|shape, random| {
        *shape = with_normals(shape);
        for _ in 0..200 {
            let first = 3 * random.usize(..shape.indices.len() / 3);
            let [a, b, c] = [0, 1, 2].map(|k| shape.indices[first + k]);
            let weights = Vec3::new(
                random.f32() + 0.1,
                random.f32() + 0.1,
                10f32.powf(-6.0 * random.f32()),
            );
            let inner = shape.positions.len() as u32;
            for values in [&mut shape.positions, &mut shape.normals] {
                let corners =
                    glam::Mat3::from_cols_array_2d(&[a, b, c].map(|v| values[v as usize]));
                values.push((corners * weights / weights.element_sum()).into());
            }
            shape.indices[first + 2] = inner;
            shape.indices.extend([b, c, inner, c, a, inner]);
        }
    });
}

#[test]
fn t_junctions_open_or_filled() {
    assert_unchanged_by(|shape, random| {
        *shape = with_normals(shape);
        for _ in 0..20 {
            let gap = split_side(
                shape,
                random.usize(..shape.indices.len()),
                0.1 + 0.8 * random.f32(),
            );
            shape
                .indices
                .extend(gap.iter().filter(|_| gap[2].is_multiple_of(2)));
        }
    });
}

#[test]
fn vertices_a_rounding_error_apart() {
    assert_unchanged_by(|shape, random| {
        *shape = shape
            .unshared()
            .mapped(|p| p.map(|x| x + 4e-7 * (random.f32() - 0.5)));
    });
}

#[test]
fn degenerate_and_duplicate_faces() {
    assert_unchanged_by(|shape, _| {
        shape
            .indices
            .extend_from_within(..shape.indices.len() / 6 * 3);
        shape.indices.extend([0, 0, 1, 2, 2, 2]);
    });
}

#[test]
fn a_stray_flipped_face() {
    assert_unchanged_by(|shape, _| shape.indices.swap(3, 4));

    // Seen from the side its winding faces, it gets the same bevel turned over.
    let mut cube = shapes::cube();
    cube.indices.swap(33, 34);
    let field = build(&cube, RADIUS);
    let [front, back] = [Vec3::Z, -Vec3::Z]
        .map(|normal| Bevelled::new(&field).normal(spot([0.0, 0.97, 1.0], normal)));
    assert!(degrees(front, Vec3::Z) > 30.0 && degrees(front, -back) < 0.01);
}

#[test]
fn a_fin_on_a_non_manifold_edge() {
    let finned = |gap: f32| {
        let fin = [
            [1.0 + gap, 1.0, -1.0],
            [2.0, 1.5, 0.0],
            [1.0 + gap, 1.0, 1.0],
        ];
        shapes::cube().joined(&Shape::new(&fin, &[[0, 1, 2]]))
    };
    let (welded, apart) = (build(&finned(0.0), RADIUS), build(&finned(2e-5), RADIUS));
    assert_eq!(welded.report.mesh.non_manifold_edges, 1);
    let (welded, apart) = (Bevelled::new(&welded), Bevelled::new(&apart));
    assert_within(0.5, &scatter(&shapes::cube(), 3000), |spot| {
        degrees(welded.normal(spot), apart.normal(spot))
    });
}

#[test]
fn scale_rotation_and_distance_from_the_origin() {
    let turn = Quat::from_scaled_axis(Vec3::new(1.0, 2.0, -0.4));
    for (scale, distance) in [(1e-4, 0.0), (1.0, 0.0), (1e5, 0.0), (1.0, 1000.0)] {
        let motion = Affine3A::from_scale_rotation_translation(
            Vec3::splat(scale),
            turn,
            Vec3::splat(distance),
        );
        for shape in samples() {
            let moved = shape
                .clone()
                .mapped(|p| motion.transform_point3(p.into()).into());
            assert_same_after(&shape, &moved, motion);
        }
    }
}
