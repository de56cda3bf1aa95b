//! The article's packing and blend, and each fault that the default mends.

use crate::support::*;
use bevel_core::classic::{ArticleVaryings, ClassicOptions, Preset, Profile, Varyings};
use bevel_core::shapes::{self, Shape};
use glam::Vec3;
use std::f32::consts::FRAC_1_SQRT_2;

const RADIUS: f32 = 0.1;

fn article(shape: &Shape) -> Packed {
    let options = ClassicOptions {
        preset: Preset::Article,
        ..ClassicOptions::default()
    };
    Packed::new(shape, &Profile::ARTICLE, &options)
}

fn mended(shape: &Shape) -> Packed {
    Packed::new(shape, &Profile::COMPACT, &ClassicOptions::default())
}

fn article_normals(packed: &Packed, point: [f32; 3]) -> Vec<[f32; 3]> {
    packed
        .under(point)
        .map(|(triangle, at)| ArticleVaryings::at(triangle, at).blend().normal)
        .collect()
}

#[test]
fn the_article_packs_four_normals_and_an_edge_value() {
    let packed = article(&shapes::cube());
    assert_eq!(packed.0.len(), 12);
    // The top's first triangle: (-1, -1), (1, -1), (1, 1). Side 1 is the diagonal.
    let (top, h) = ([0.0, 0.0, 1.0], FRAC_1_SQRT_2);
    let (right, front) = ([h, 0.0, h], [0.0, -h, h]);
    let slots = [[top, top, front], [right, top, front], [right, top, top]];
    let edges = [[0.0, 1.0, 1.0], [1.0, 0.0, 1.0], [1.0, 1.0, 0.0]];
    // Each face counts once for every triangle it has at the point.
    let smooth = [[-1.0, -1.0, 2.0], [1.0, -2.0, 1.0], [1.0, 1.0, 1.0]];
    for (k, vertex) in packed.0[10].iter().enumerate() {
        assert_eq!(
            (vertex.corner(), vertex.edge, vertex.sharp()),
            (k, edges[k], top)
        );
        (0..3).for_each(|slot| assert_parallel(vertex.slots[slot], slots[k][slot], 1e-3));
        assert_parallel(vertex.smooth, smooth[k], 1e-3);
    }
}

#[test]
fn the_articles_blend_follows_its_formula() {
    let triangle = article(&shapes::cube()).0[10];
    let blend = |barycentric| ArticleVaryings::at(&triangle, barycentric).blend().normal;
    assert_parallel(blend([0.4, 0.3, 0.3]), Vec3::Z, 1e-3);
    // w0 = 28 * 0.025 = 0.7, and L0 = 0.99 * (0.7071, 0, 0.7071) + 0.01 * (0, 0, 1).
    // N = 0.3 * (0, 0, 1) + 0.7 * 0.7 * L0.
    assert_parallel(blend([0.01, 0.49, 0.5]), [0.343_018, 0.0, 0.647_918], 0.005);
    // w0 = w2 = 0.42, so border = 0.84 and corner = 0.3528. The line is 0.42 * (0.69296, -0.69296, 1.42593),
    // and the smooth normal (0.39529, -0.78046, 0.41980).
    assert_parallel(
        blend([0.02, 0.96, 0.02]),
        [0.297_684, -0.433_572, 0.577_244],
        0.005,
    );
}

#[test]
fn the_articles_mask_marks_creases_and_not_diagonals() {
    let triangle = article(&shapes::cube()).0[10];
    let mask = |barycentric| ArticleVaryings::at(&triangle, barycentric).blend().mask;
    assert!((mask([0.0, 0.5, 0.5]) - 0.98).abs() < 1e-4);
    assert_eq!(mask([0.5, 0.0, 0.5]), 0.0);
}

#[test]
fn the_default_closes_the_articles_step() {
    let (cube, edge) = (shapes::cube(), [1.0, 0.0, 1.0]);
    let sides = article_normals(&article(&cube), edge);
    assert!((degrees(sides[0], sides[1]) - 1.7).abs() < 0.05);
    mended(&cube).assert_normal(edge, RADIUS, edge, 0.01);
}

#[test]
fn the_default_weights_corners_by_angle() {
    let (cube, corner) = (shapes::cube(), [1.0, -1.0, 1.0]);
    assert!((degrees(article_normals(&article(&cube), corner)[0], corner) - 19.5).abs() < 0.05);
    for corner in corner_positions(&cube) {
        mended(&cube).assert_normal(corner, RADIUS, corner, 0.01);
    }
}

#[test]
fn the_width_is_half_the_radius_on_every_side_at_any_scale() {
    for scale in [1e-4, 1.0, 1e5] {
        let packed = mended(&shapes::cuboid([0.0; 3], [10.0 * scale, scale, scale]));
        for radius in [0.02, 0.05] {
            for (edge, outward) in [
                (Vec3::new(5.0, 0.0, 1.0), -Vec3::Y),
                (Vec3::new(10.0, 0.5, 1.0), Vec3::X),
            ] {
                let at = |depth: f32| (edge - outward * depth * radius) * scale;
                packed.assert_normal(at(0.25), radius * scale, Vec3::Z + 0.375 * outward, 0.4);
                packed.assert_normal(at(0.51), radius * scale, Vec3::Z, 0.01);
            }
        }
    }
}

#[test]
fn a_crease_that_touches_only_a_corner_is_rounded() {
    let packed = mended(&shapes::cuboid([0.0; 3], [10.0, 1.0, 1.0]));
    // Along the top's diagonal both triangles have the bevel of the long edge, which is a side of one.
    for x in [0.1, 0.2, 0.3, 0.4] {
        let blends = packed.blends([x, x / 10.0, 1.0], RADIUS);
        assert_eq!(blends.len(), 2);
        assert_parallel(blends[0].normal, blends[1].normal, 1.0);
        assert!(
            blends
                .iter()
                .all(|blend| blend.normal[1] < -0.1 && blend.mask > 0.1)
        );
    }
}

#[test]
fn a_short_crease_leaves_no_streak_along_its_line() {
    // A wall hangs from the first side of a long, flat needle, whose tip lies nearly in line with it.
    let positions = [
        [0.0; 3],
        [0.1, 0.0, 0.0],
        [5.0, 0.05, 0.0],
        [0.0, 0.0, -1.0],
    ];
    let packed = mended(&Shape::new(&positions, &[[0, 1, 2], [1, 0, 3]]));
    packed.assert_normal([0.05, 0.0, 0.0], RADIUS, [0.0, -1.0, 1.0], 0.01);
    packed.assert_normal([0.5, 0.0045, 0.0], RADIUS, Vec3::Z, 0.01);
}

#[test]
fn nothing_is_drawn_on_diagonals_or_smooth_edges() {
    for (shape, point, normal) in [
        (shapes::cube(), [0.3, 0.3, 1.0], Vec3::Z),
        (shapes::cylinder(16), [1.0, 0.0, 0.2], Vec3::X),
        (shapes::torus(24, 16), [1.4, 0.0, 0.0], Vec3::X),
        (shapes::square(), [1.0, 0.0, 0.0], Vec3::Z),
    ] {
        let packed = mended(&shape);
        packed.assert_normal(point, RADIUS, normal, 0.02);
        assert!(
            packed
                .blends(point, RADIUS)
                .iter()
                .all(|blend| blend.mask == 0.0)
        );
    }
}

#[test]
fn a_cylinder_keeps_its_authored_side_and_gets_a_rim() {
    let cylinder = with_normals(&shapes::cylinder(8));
    let mut smooth = cylinder.clone();
    for (normal, position) in smooth
        .normals
        .iter_mut()
        .zip(&cylinder.positions)
        .filter(|(n, _)| n[2].abs() < 0.5)
    {
        *normal = [position[0], position[1], 0.0];
    }
    let packed = mended(&smooth);
    let quarter = Vec3::X.lerp(Vec3::new(FRAC_1_SQRT_2, FRAC_1_SQRT_2, 0.0), 0.25);
    packed.assert_normal(quarter, RADIUS, quarter, 0.02);
    packed.assert_normal(quarter + Vec3::Z, RADIUS, quarter + Vec3::Z, 0.02);
}

#[test]
fn creases_at_t_junctions_and_behind_slivers_are_rounded() {
    for filled in [false, true] {
        let mut cube = shapes::cube();
        let filler = split_side(&mut cube, 31, 0.5);
        cube.indices.extend(filler.iter().filter(|_| filled));
        for y in [-0.5, 0.0, 0.6] {
            mended(&cube).assert_normal([1.0, y, 1.0], RADIUS, [1.0, 0.0, 1.0], 0.02);
        }
    }
}

/// The step, with a T-junction on the edge between `ends` filled from each of `sides`, in every order.
fn steps_with_slivers(ends: [[f32; 3]; 2], sides: usize) -> impl Iterator<Item = Shape> {
    let mut step = shapes::step();
    for (from, to) in [(ends[0], ends[1]), (ends[1], ends[0])]
        .into_iter()
        .take(sides)
    {
        let at = |corner: usize| step.positions[step.indices[corner] as usize];
        let runs = |&side: &usize| at(side) == from && at(side / 3 * 3 + (side + 1) % 3) == to;
        let side = (0..step.indices.len()).find(runs).unwrap();
        let filler = split_side(&mut step, side, 0.3);
        step.indices.extend(filler);
    }
    (0..6).map(move |order| {
        let mut shape = step.clone();
        let triangles = shape.indices.as_chunks_mut::<3>().0;
        triangles
            .iter_mut()
            .for_each(|triangle| triangle.rotate_left(order % 3));
        if order >= 3 {
            triangles.reverse();
        }
        shape
    })
}

#[test]
fn slivers_on_one_side_of_a_crease_or_both_leave_its_normal_and_mask() {
    for ([x, y], mask) in [([2.0, 0.5], 1.0), ([0.5, 0.5], -1.0)] {
        let ends = [[x, y, -1.0], [x, y, 1.0]];
        for shape in steps_with_slivers(ends, 1).chain(steps_with_slivers(ends, 2)) {
            let packed = mended(&shape);
            for z in [-0.7, -0.4, 0.0, 0.4, 0.7] {
                for blend in packed.blends([x, y, z], RADIUS) {
                    assert_parallel(blend.normal, [1.0, 1.0, 0.0], 0.02);
                    assert!((blend.mask - mask).abs() < 0.01, "{blend:?} at {z}");
                }
            }
            let analysis = analyse(&shape);
            let on_edge = |ends: [[f32; 3]; 2]| ends.iter().all(|end| end[..2] == [x, y]);
            for crease in analysis.creases().filter(|crease| on_edge(crease.ends)) {
                assert!((crease.angle - 90.0 * mask).abs() < 0.01, "{crease:?}");
            }
        }
    }
}

#[test]
fn parts_that_share_a_point_keep_their_own_corners() {
    let cubes = shapes::cube().joined(&shapes::cube().moved([2.0; 3]));
    let blends = mended(&cubes).blends([1.0; 3], RADIUS);
    assert!(blends.iter().any(|blend| blend.normal[0] < 0.0));
    for blend in blends {
        assert_parallel(blend.normal, [blend.normal[0].signum(); 3], 0.05);
    }
}

#[test]
fn a_card_stays_flat_and_a_flipped_face_is_rounded_inside_out() {
    for point in [[1.0, 0.0, 0.0], [1.0, 1.0, 0.0]] {
        assert!(
            mended(&shapes::card())
                .blends(point, RADIUS)
                .iter()
                .all(|blend| blend.normal[2].abs() > 0.9999)
        );
    }
    let mut cube = shapes::cube();
    cube.indices.swap(30, 31);
    let blends = mended(&cube).blends([1.0, 0.0, 1.0], RADIUS);
    assert_parallel(blends[0].normal, [1.0, 0.0, 1.0], 0.01);
    assert_parallel(blends[1].normal, [-1.0, 0.0, -1.0], 0.01);
}

#[test]
fn the_mask_is_signed_and_scaled_by_each_edges_strength() {
    let mask = |packed: &Packed, point: [f32; 3]| packed.blends(point, RADIUS).last().unwrap().mask;
    let step = mended(&shapes::step());
    assert_eq!(
        [mask(&step, [0.5, 0.5, 0.0]), mask(&step, [2.0, 0.5, 0.0])],
        [-1.0, 1.0]
    );

    let mut strengths = [[1.0; 3]; 12];
    strengths[10] = [0.0, 0.25, 1.0];
    let options = ClassicOptions {
        strengths: Some(&strengths),
        ..ClassicOptions::default()
    };
    let cube = Packed::new(&shapes::cube(), &Profile::COMPACT, &options);
    for (point, expected) in [
        ([0.0, -1.0, 1.0], 0.0),
        ([1.0, 0.0, 1.0], 0.25),
        ([0.975, 0.0, 1.0], 0.094),
    ] {
        assert!(
            (mask(&cube, point) - expected).abs() < 0.005,
            "at {point:?}"
        );
    }
}

#[test]
fn filtering_keeps_a_narrow_bevels_share_and_leaves_a_wide_one() {
    let packed = mended(&shapes::cube());
    let across = |footprint: f32| {
        let points = (0..400).map(|step| [1.0 - (step as f32 + 0.5) / 2000.0, 0.0, 1.0]);
        let at = |point| {
            packed
                .under(point)
                .map(|(triangle, at)| Varyings::at(triangle, at))
                .next()
                .unwrap()
        };
        points
            .map(|point| at(point).blend(RADIUS, footprint))
            .collect::<Vec<_>>()
    };
    assert_eq!(across(RADIUS / 8.0), across(0.0));
    let filtered = across(2.0 * RADIUS);
    assert!((filtered[0].mask - 0.25).abs() < 0.01 && filtered[0].variance > 0.05);
    assert_parallel(filtered[0].normal, [0.25, 0.0, 1.0], 0.1);
    // Four times as wide and a quarter as strong.
    let covered =
        |blends: &[bevel_core::classic::Blend]| blends.iter().map(|blend| blend.mask).sum::<f32>();
    assert!((covered(&filtered) / covered(&across(0.0)) - 1.0).abs() < 0.05);
}
