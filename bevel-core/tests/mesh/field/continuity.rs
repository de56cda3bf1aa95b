//! No step at an edge, a corner or a cell boundary, and no noise where the formula breaks down.

use super::*;
use crate::support::tilted;
use bevel_core::field::Profile;
use bevel_core::shapes::{self, cuboid};

/// The most that the normal turns between neighbours on lines across every triangle, which are a
/// five-hundredth of a radius apart. A square edge turns it by a quarter of a degree in that.
pub fn largest_step(shape: &Shape, bevelled: &Bevelled, lines: usize) -> f32 {
    let mut random = fastrand::Rng::with_seed(3);
    let triangles = triangles(shape);
    let steps = (0..lines).map(|_| {
        let triangle = &triangles[random.usize(..triangles.len())];
        let (a, b) = (random.f32().powi(3), random.f32().powi(3));
        let (from, to) = (Vec3::new(1.0 - a, 0.0, a), Vec3::new(0.0, 1.0 - b, b));
        let length = between(triangle, from)
            .position
            .distance(between(triangle, to).position);
        let count = (500.0 * length / bevelled.view.radius()).ceil();
        let normals = (0..=count as u32)
            .map(|step| bevelled.normal(between(triangle, from.lerp(to, step as f32 / count))));
        let normals: Vec<_> = normals.collect();
        normals
            .windows(2)
            .map(|pair| degrees(pair[0], pair[1]))
            .fold(0.0, f32::max)
    });
    steps.fold(0.0, f32::max)
}

/// The most that two faces disagree on the normal along the edge between them.
fn largest_jump(shape: &Shape, bevelled: &Bevelled) -> f32 {
    let (analysis, triangles) = (analyse(shape), triangles(shape));
    let jumps = analysis.creases().flat_map(|crease| {
        let faces = crease
            .triangles
            .map(|triangle| triangles[triangle as usize][0].normal);
        (0..=50).map(move |step| {
            let at = Vec3::from(crease.ends[0]).lerp(crease.ends[1].into(), step as f32 / 50.0);
            let [a, b] = faces.map(|normal| bevelled.normal(spot(at.into(), normal)));
            degrees(a, b)
        })
    });
    jumps.fold(0.0, f32::max)
}

/// A closed pyramid of many flat faces.
fn spire() -> Shape {
    let mut spire =
        shapes::cylinder(7).mapped(|[x, y, z]| if z > 0.0 { [0.0, 0.0, z] } else { [x, y, z] });
    spire.indices = spire
        .indices
        .as_chunks::<12>()
        .0
        .iter()
        .flat_map(|side| [&side[..3], &side[6..9]].concat())
        .collect();
    spire
}

#[test]
fn narrow_faces_acute_edges_and_corners_of_many_faces_are_continuous() {
    let plate = cuboid([-1.0, -1.0, 0.0], [1.0, 1.0, 0.08]);
    for shape in [shapes::step(), plate, wedge(25.0), spire()].map(tilted) {
        let field = build(&shape, 0.2);
        let bevelled = Bevelled::new(&field);
        let (jump, step) = (
            largest_jump(&shape, &bevelled),
            largest_step(&shape, &bevelled, 60),
        );
        assert!(jump < 0.1 && step < 0.9, "jump {jump}, step {step}");
    }
}

#[test]
fn no_cell_boundary_shows() {
    let shape = tilted(shapes::cylinder(200).joined(&shapes::cylinder(7).moved([1.2, 0.0, 0.5])));
    let field = build(&shape, 0.1);
    assert!(field.report.cells > 20);
    let step = largest_step(
        &shapes::cylinder(200).mapped(|p| tilted(Shape::new(&[p], &[])).positions[0]),
        &Bevelled::new(&field),
        60,
    );
    assert!(step < 0.9, "{step}");
}

#[test]
fn the_round_profile_is_continuous_too() {
    let shape = tilted(shapes::step());
    let field = build(&shape, 0.2);
    let style = Style {
        profile: Profile::Round,
        ..Style::default()
    };
    let bevelled = Bevelled::styled(&field, style);
    assert!(largest_jump(&shape, &bevelled) < 0.5 && largest_step(&shape, &bevelled, 60) < 0.5);
}

#[test]
fn back_to_back_cards_keep_their_normals() {
    let mut folded = shapes::card().joined(&shapes::card().mapped(|[x, y, _]| [1.0, y, x + 1.0]));
    folded = tilted(folded);
    let field = build(&folded, 0.3);
    let bevelled = Bevelled::new(&field);
    assert_within(0.01, &scatter(&folded, 3000), |spot| bevelled.tilt(spot));
}

#[test]
fn thin_walls_never_flip_or_sparkle() {
    for thickness in [1e-4, 1e-3, 0.01, 0.05] {
        let wall = tilted(cuboid([-1.0, -1.0, 0.0], [1.0, 1.0, thickness]));
        let field = build(&wall, 0.2);
        let bevelled = Bevelled::new(&field);
        assert_within(89.0, &scatter(&wall, 3000), |spot| bevelled.tilt(spot));

        let top = Shape {
            indices: wall.indices[30..].to_vec(),
            ..wall.clone()
        };
        let step = largest_step(&top, &bevelled, 30);
        assert!(step < 1.5, "a wall of {thickness} steps by {step}");
        let middle = between(&triangles(&top)[0], Vec3::splat(1.0 / 3.0));
        assert!(bevelled.tilt(middle) < 0.01);
    }
}
