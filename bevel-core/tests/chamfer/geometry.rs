//! The shape of the cut.

use crate::{assert_solid, checks, cut, has_vertex};
use bevel_core::chamfer::{Chamfer, ChamferBuilder};
use bevel_core::shapes::{self, Shape};
use bevel_core::{Analysis, AnalysisOptions};
use glam::Vec3;

fn reach(shape: &Shape, radius: f32) -> checks::Reach {
    let analysis = Analysis::new(&shape.mesh(), &AnalysisOptions::default()).unwrap();
    let chamfer = cut(shape, radius);
    assert_solid(&chamfer);
    checks::reach(&analysis, &chamfer, f64::from(radius) / 2.0)
}

#[test]
fn a_cube_gives_44_triangles_on_24_vertices() {
    for cube in [shapes::cube(), shapes::cube().unshared()] {
        let chamfer = cut(&cube, 0.2);
        assert_solid(&chamfer);
        assert_eq!(
            (chamfer.indices.len() / 3, chamfer.positions.len()),
            (44, 24)
        );
        assert_eq!(
            (chamfer.report.creases, chamfer.report.uncut_creases),
            (12, 0)
        );
        assert!((chamfer.report.cut_length - 24.0).abs() < 1e-5);
        assert!((chamfer.report.mean_width - 0.1).abs() < 1e-6);
    }
}

#[test]
fn each_vertex_lies_half_the_radius_into_its_face_and_has_its_normal() {
    let chamfer = cut(&shapes::cube(), 0.2);
    for (&position, &normal) in chamfer.positions.iter().zip(&chamfer.normals) {
        let (position, normal) = (Vec3::from(position), Vec3::from(normal));
        assert_eq!(position.dot(normal), 1.0);
        assert!(position.abs().abs_diff_eq(0.9 + 0.1 * normal.abs(), 1e-6));
    }
}

#[test]
fn the_width_is_even_on_long_boxes_concave_edges_and_rims() {
    let bar = shapes::cuboid([0.0; 3], [10.0, 1.0, 1.0]);
    for shape in [bar, shapes::step(), shapes::cylinder(48)] {
        assert!(reach(&shape, 0.1).width > 0.99);
    }
}

#[test]
fn a_cylinder_keeps_its_smooth_side() {
    let chamfer = cut(&shapes::cylinder(32), 0.1);
    assert_eq!(chamfer.report.creases, 64);
    assert_eq!(chamfer.indices.len() / 3, 4 * 32 + 2 * 64);
}

#[test]
fn a_smooth_mesh_is_left_alone() {
    let torus = shapes::torus(32, 24);
    let chamfer = cut(&torus, 0.1);
    assert_eq!(chamfer.indices.len(), torus.indices.len());
    assert!(
        chamfer
            .positions
            .iter()
            .all(|position| torus.positions.contains(position))
    );
}

#[test]
fn a_tiny_edge_does_not_narrow_its_neighbours() {
    let nicked = [
        [-1.0, -1.0],
        [1.0, -1.0],
        [1.0, 0.999],
        [0.999, 1.0],
        [-1.0, 1.0],
    ];
    let chamfer = cut(&shapes::prism(&nicked), 0.2);
    assert_solid(&chamfer);
    let top = chamfer
        .positions
        .iter()
        .zip(&chamfer.normals)
        .filter(|(_, normal)| normal[2] > 0.99);
    let reach = top
        .map(|(position, _)| position[0].max(position[1]))
        .fold(0.0, f32::max);
    assert!((reach - 0.9).abs() < 1e-3, "the top face reaches {reach}");
}

#[test]
fn a_pinch_narrows_a_long_edge_only_nearby() {
    // A notch comes within 0.02 of the middle of the edge at y = -0.01.
    let outline = [
        [-5.0, -0.01],
        [5.0, -0.01],
        [5.0, 2.0],
        [0.5, 1.0],
        [0.0, 0.01],
        [-0.5, 1.0],
        [-5.0, 2.0],
    ];
    let chamfer = cut(&shapes::prism(&outline), 0.1);
    assert_solid(&chamfer);
    for half in [-0.6..0.0, 0.0..0.6] {
        let full_width = |&[x, y, _]: &[f32; 3]| half.contains(&x) && (y - 0.04).abs() < 1e-3;
        assert!(chamfer.positions.iter().any(full_width));
    }
}

#[test]
fn slivers_beside_a_crease_do_not_narrow_it() {
    for gap in [1e-2, 1e-4, 1e-6, 0.0] {
        // The fans of both caps meet just inside one edge.
        let mut prism = shapes::prism(&[[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]]);
        for hub in prism
            .positions
            .iter_mut()
            .filter(|position| position[..2] == [0.0; 2])
        {
            hub[1] = 1.0 - gap;
        }
        assert!(reach(&prism, 0.2).width > 0.99, "gap {gap}");
    }
}

#[test]
fn a_rounded_corner_tighter_than_the_width_does_not_narrow_it() {
    let corner = |step: u8| {
        let (sin, cos) = (f32::from(step) * 10f32.to_radians()).sin_cos();
        [0.98 + 0.02 * cos, 0.98 + 0.02 * sin]
    };
    let outline: Vec<_> = [[-1.0, 1.0], [-1.0, -1.0], [1.0, -1.0]]
        .into_iter()
        .chain((0..=9).map(corner))
        .collect();
    assert!(reach(&shapes::prism(&outline), 0.2).width > 0.98);
}

#[test]
fn a_thin_wall_is_clamped_across_but_not_along() {
    let chamfer = cut(&shapes::cuboid([0.0; 3], [1.0, 1.0, 0.01]), 0.1);
    assert_solid(&chamfer);
    assert!(has_vertex(&chamfer, [0.05, 0.05, 0.01]));
    assert_eq!(chamfer.report.uncut_creases, 0);
}

#[test]
fn any_radius_leaves_a_solid() {
    for radius in [1e-30, 1e-7, 1.9, 2.0, 50.0, f32::MAX] {
        for shape in [shapes::cube(), shapes::step(), shapes::cylinder(24)] {
            assert_solid(&cut(&shape, radius));
        }
    }
}

#[test]
fn scale_and_distance_from_the_origin_do_not_matter() {
    for (scale, offset) in [
        (1e-12, 0.0),
        (1e-4, 0.0),
        (1e5, 0.0),
        (1e12, 0.0),
        (1.0, 1e4),
    ] {
        let step = shapes::step().mapped(|point| point.map(|x| x * scale + offset));
        let chamfer = cut(&step, 0.1 * scale);
        assert_solid(&chamfer);
        assert!(chamfer.report.mean_width > 0.049 * scale, "{scale}");
    }
}

#[test]
fn vertices_are_reused_while_they_are_in_the_cache() {
    let chamfer = cut(&shapes::cylinder(500), 0.001);
    let mut loaded: Vec<u32> = Vec::new();
    for index in &chamfer.indices {
        if !loaded.iter().rev().take(32).any(|cached| cached == index) {
            loaded.push(*index);
        }
    }
    assert!(loaded.len() < chamfer.indices.len() / 3 * 9 / 10);
}

#[test]
fn a_reused_builder_gives_the_same_result() {
    let (mut builder, mut chamfer) = (ChamferBuilder::default(), Chamfer::default());
    for shape in [
        shapes::cylinder(40),
        shapes::card(),
        shapes::step(),
        Shape::default(),
    ] {
        let analysis = Analysis::new(&shape.mesh(), &AnalysisOptions::default()).unwrap();
        builder.build(&analysis, 0.7, None, &mut chamfer).unwrap();
        assert_eq!(chamfer, cut(&shape, 0.7));
    }
}

#[test]
fn a_slanted_rim_stays_on_its_curved_face() {
    let slanted = shapes::cylinder(48).mapped(|[x, y, z]| [x, y, 2.0 * z + x]);
    let chamfer = cut(&slanted, 0.2);
    assert_solid(&chamfer);
    let side = chamfer
        .positions
        .iter()
        .zip(&chamfer.normals)
        .filter(|(_, normal)| normal[2].abs() < 0.1);
    let radii: Vec<_> = side.map(|([x, y, _], _)| x.hypot(*y)).collect();
    assert!(radii.len() == 96 && radii.iter().all(|radius| (radius - 1.0).abs() < 1e-5));
}
