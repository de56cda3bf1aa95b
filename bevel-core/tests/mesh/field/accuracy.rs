//! The soft profile against the ray tracer's integral, summed here by brute force.

use super::*;
use crate::support::{assert_parallel, tilted, with_normals};
use bevel_core::shapes::{self, cuboid};
use glam::Mat3;

/// The kernel-weighted sum of normals and of area, by splitting triangles until they are tiny.
fn integrate(triangle: [Spot; 3], at: Vec3, radius: f32) -> glam::Vec4 {
    let [a, b, c] = triangle.map(|corner| corner.position);
    let centre = between(&triangle, Vec3::splat(1.0 / 3.0));
    let lengths = Vec3::new(a.distance(b), b.distance(c), c.distance(a));
    let distance = centre.position.distance(at);
    if distance > radius + lengths.max_element() {
        return glam::Vec4::ZERO;
    }
    if lengths.max_element() < 0.08 * radius {
        let weight = (1.0 - distance / radius).max(0.0).powi(3) * (b - a).cross(c - a).length();
        return centre.normal.extend(1.0) * weight;
    }
    let [start, end, apex] = [0, 1, 2].map(|k| triangle[(lengths.max_position() + k) % 3]);
    let middle = Spot {
        position: start.position.midpoint(end.position),
        normal: start.normal.midpoint(end.normal),
    };
    integrate([start, middle, apex], at, radius) + integrate([middle, end, apex], at, radius)
}

#[track_caller]
fn assert_matches_integral(shape: &Shape, radius: f32, most_degrees: f32) {
    let (field, triangles) = (build(shape, radius), triangles(shape));
    let bevelled = Bevelled::new(&field);
    let spots = scatter(shape, 200);
    assert!(spots.iter().any(|&spot| bevelled.tilt(spot) > 10.0));
    assert_within(most_degrees, &spots, |spot| {
        let sum: glam::Vec4 = triangles
            .iter()
            .map(|&t| integrate(t, spot.position, radius))
            .sum();
        // Where opposite faces cancel the integral has no direction worth matching.
        let coherent = sum.truncate().length() > 0.5 * sum.w;
        f32::from(coherent) * degrees(bevelled.normal(spot), sum.truncate())
    });
}

#[test]
fn convex_and_concave_edges_and_corners() {
    assert_matches_integral(&tilted(shapes::step()), 0.3, 0.7);
}

#[test]
fn obtuse_and_acute_edges() {
    for inside in [65.0, 100.0, 140.0] {
        assert_matches_integral(&wedge(inside), 0.3, 0.9);
    }
}

#[test]
fn faces_narrower_than_the_radius() {
    let cut = [
        [1.0, -1.0],
        [1.0, 0.95],
        [0.95, 1.0],
        [-1.0, 1.0],
        [-1.0, -1.0],
    ];
    assert_matches_integral(&shapes::prism(&cut), 0.3, 0.9);
}

#[test]
fn parts_that_cross_or_rest_on_each_other() {
    assert_matches_integral(&tilted(post_through_slab()), 0.6, 1.1);
    let slab = cuboid([-1.0, -1.0, -1.0], [1.0, 1.0, 0.0]);
    assert_matches_integral(&slab.joined(&cuboid([-0.5, -0.5, 0.0], [0.5; 3])), 0.3, 0.8);
}

#[test]
fn coarse_and_fine_cylinders() {
    for segments in [16, 100] {
        assert_matches_integral(&tilted(shapes::cylinder(segments)), 0.4, 0.9);
    }
}

#[test]
fn a_cylinder_keeps_its_smooth_side_and_gets_a_rounded_rim() {
    let field = build(&shapes::cylinder(24), 0.1);
    let bevelled = Bevelled::new(&field);
    let side = scatter(&shapes::cylinder(24), 2000);
    let side: Vec<_> = side
        .into_iter()
        .filter(|spot| spot.position.z.abs() < 0.9)
        .collect();
    assert_within(1e-3, &side, |spot| bevelled.tilt(spot));
    let (sin, cos) = 7.5f32.to_radians().sin_cos();
    let mid_facet = spot([cos * cos, cos * sin, 1.0], Vec3::Z);
    assert_parallel(bevelled.normal(mid_facet), [cos, sin, 1.0], 0.5);
}

#[test]
fn smooth_models_are_left_alone() {
    // Its faces turn by more than the crease angle, but its authored normals decide.
    let mut torus = shapes::torus(8, 6);
    let outward = |&p: &[f32; 3]| {
        (Vec3::from(p) - Vec3::from(p).with_z(0.0).normalize())
            .normalize()
            .into()
    };
    torus.normals = torus.positions.iter().map(outward).collect();
    assert_eq!(build(&torus, 0.2).report.pieces, 0);

    let beside_a_cube = torus
        .clone()
        .joined(&with_normals(&shapes::cube()).moved([5.0, 0.0, 0.0]));
    let field = build(&beside_a_cube, 0.2);
    assert_within(1e-3, &scatter(&torus, 500), |spot| {
        Bevelled::new(&field).tilt(spot)
    });
}

#[test]
fn a_crease_that_fades_into_a_smooth_surface_is_rounded() {
    // A tent: the ridge is sharp at x = 0, and both slopes join smoothly through the flat far end.
    let mut tent = Shape::default();
    for (x, ridge) in [(0.0, 0.5), (2.0, 0.4), (4.0, 0.1), (6.0, 0.0)] {
        tent.positions
            .extend([[x, -1.0, 0.0], [x, 0.0, ridge], [x, 1.0, 0.0]]);
    }
    for corner in [0, 1, 3, 4, 6, 7] {
        tent.indices
            .extend([0, 3, 4, 0, 4, 1].map(|step| corner + step));
    }
    let normal = Vec3::new(0.04, -0.43, 0.9).normalize();
    let on_ridge = Bevelled::new(&build(&tent, 0.1)).normal(spot([1.0, 0.0, 0.45], normal));
    assert!(on_ridge.y.abs() < 0.03, "{on_ridge}");
}

#[test]
fn stretched_and_mirrored_instances_match_the_mesh_stretched_beforehand() {
    let shape = tilted(shapes::step());
    let turn = Mat3::from_rotation_y(0.4);
    for scale in [Vec3::new(3.0, 1.0, 0.5), Vec3::new(-0.5, 2.0, 1.0)] {
        let stretch = turn * Mat3::from_diagonal(scale);
        let mut baked = shape.clone().mapped(|p| (stretch * Vec3::from(p)).into());
        if stretch.determinant() < 0.0 {
            baked.indices.reverse();
        }
        let (field, baked) = (build(&shape, 0.2 / 0.5), build(&baked, 0.2));
        let (instance, baked) = (Bevelled::new(&field), Bevelled::new(&baked));
        let to_world = |normal: Vec3| (stretch.inverse().transpose() * normal).normalize();
        assert_within(0.3, &scatter(&shape, 2000), |at| {
            let query = Query {
                radius: 0.2,
                stretch: Some(stretch.to_cols_array_2d()),
                ..instance.query(at)
            };
            let found = to_world(instance.view.blend(&query, &instance.style).normal.into());
            degrees(
                found,
                baked.normal(spot((stretch * at.position).into(), to_world(at.normal))),
            )
        });
    }
}
