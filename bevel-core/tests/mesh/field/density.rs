//! Dense and extreme input: bounded work, and still no seam.

use std::assert_matches;

use super::continuity::largest_step;
use super::*;
use bevel_core::Error;
use bevel_core::field::MAX_CELL_PIECES;
use bevel_core::shapes::{self, cuboid};

#[test]
fn past_the_densest_cell_small_faces_fade_without_a_seam() {
    let mut random = fastrand::Rng::with_seed(1);
    let floor = shapes::square();
    let mut gravel = floor.clone();
    for _ in 0..2000 {
        let corner = [0.6 * random.f32(), 0.6 * random.f32(), 0.0];
        let size = 0.005 + 0.02 * random.f32();
        gravel = gravel.joined(&cuboid([0.0, 0.0, -size], [size; 3]).moved(corner));
    }
    let field = build(&gravel, 0.2);
    assert!(field.report.dropped_pieces > 0 && field.report.pieces > 0);
    assert!(field.report.densest_cell <= MAX_CELL_PIECES);
    let step = largest_step(&floor, &Bevelled::new(&field), 10);
    assert!(step < 0.5, "{step}");
}

#[test]
fn a_tiny_part_beside_a_huge_one_keeps_its_bevel() {
    let ground = cuboid([-500.0, -500.0, -1.0], [500.0, 500.0, 0.0]);
    let field = build(
        &ground.joined(&shapes::cylinder(64).moved([3.0, 3.0, 1.0])),
        0.1,
    );
    assert_eq!(field.report.dropped_pieces, 0);
    let tilt = Bevelled::new(&field).tilt(spot([4.0, 3.0, 2.0], Vec3::Z));
    assert!((tilt - 45.0).abs() < 1.5, "{tilt}");
}

#[test]
fn any_positive_radius_gives_unit_normals() {
    let shape = shapes::cylinder(20);
    for radius in [1e-30, 1e-6, 3e-4, 0.7, 50.0, 1e6, 1e30] {
        let field = build(&shape, radius);
        let bevelled = Bevelled::new(&field);
        assert!(
            scatter(&shape, 200)
                .iter()
                .all(|&spot| bevelled.normal(spot).is_normalized())
        );
    }
}

#[test]
fn a_radius_that_is_no_length_is_refused() {
    for radius in [0.0, -1.0, f32::NAN, f32::INFINITY] {
        let result = field::build(&shapes::cube().mesh(), &FieldOptions::new(radius));
        assert_matches!(result, Err(Error::InvalidRadius(_)));
    }
}
