//! The artist's controls, the edge mask and filtering.

use super::*;
use crate::support::assert_parallel;
use bevel_core::field::{Edges, Profile};
use bevel_core::shapes;

const RADIUS: f32 = 0.2;

/// On the step, this far from its convex and its concave edge.
fn convex(distance: f32) -> Spot {
    spot([2.0 - distance, 0.5, 0.0], Vec3::Y)
}

fn concave(distance: f32) -> Spot {
    spot([0.5 + distance, 0.5, 0.0], Vec3::Y)
}

fn profiled(profile: Profile) -> Style {
    Style {
        profile,
        ..Style::default()
    }
}

#[test]
fn a_smaller_radius_needs_no_rebuild() {
    let (wide, narrow) = (build(&shapes::step(), 0.4), build(&shapes::step(), 0.1));
    let (wide, narrow) = (Bevelled::new(&wide), Bevelled::new(&narrow));
    assert_within(0.3, &scatter(&shapes::step(), 2000), |spot| {
        degrees(
            wide.view.blend(&narrow.query(spot), &wide.style).normal,
            narrow.normal(spot),
        )
    });
    let unpainted = Query {
        radius: 0.0,
        ..wide.query(convex(0.0))
    };
    assert_eq!(
        wide.view.blend(&unpainted, &wide.style).normal,
        [0.0, 1.0, 0.0]
    );
}

#[test]
fn convex_only_and_concave_only() {
    let field = build(&shapes::step(), RADIUS);
    for profile in [Profile::Soft, Profile::Round, Profile::Flat] {
        for (edges, rounded) in [
            (Edges::Convex, [true, false]),
            (Edges::Concave, [false, true]),
        ] {
            let bevelled = Bevelled::styled(
                &field,
                Style {
                    edges,
                    ..profiled(profile)
                },
            );
            for distance in [0.0, 0.001, 0.03] {
                for (spot, rounded) in [convex(distance), concave(distance)]
                    .into_iter()
                    .zip(rounded)
                {
                    let tilt = bevelled.tilt(spot);
                    assert!(
                        if rounded { tilt > 25.0 } else { tilt < 0.01 },
                        "{edges:?} {profile:?} {spot:?}: {tilt}"
                    );
                }
            }
        }
    }
}

/// On the wedge's upper face, this far from the edge.
fn on_wedge(inside_degrees: f32, distance: f32) -> Spot {
    let (sin, cos) = (inside_degrees.to_radians() / 2.0).sin_cos();
    spot(
        [1.0 - distance * cos, distance * sin, 0.0],
        Vec3::new(sin, cos, 0.0),
    )
}

#[test]
fn edges_below_the_minimum_angle_stay_sharp() {
    let field = build(&wedge(135.0), RADIUS);
    for (min_angle, expected) in [(0.0, 22.5), (45.0, 22.5), (50.0, 0.0)] {
        let bevelled = Bevelled::styled(
            &field,
            Style {
                min_angle,
                ..Style::default()
            },
        );
        assert!((bevelled.tilt(on_wedge(135.0, 0.0)) - expected).abs() < 0.2);
    }
}

#[test]
fn the_round_profile_is_a_circular_fillet() {
    for inside in [90.0f32, 110.0, 140.0] {
        let field = build(&wedge(inside), RADIUS);
        let bevelled = Bevelled::styled(&field, profiled(Profile::Round));
        // The circle that touches both faces half a radius from the edge.
        let centre = Vec3::X * (1.0 - 0.5 * RADIUS / (inside.to_radians() / 2.0).cos());
        for step in 0..=20 {
            let spot = on_wedge(inside, RADIUS * step as f32 / 30.0);
            let expected = if step < 15 {
                spot.position - centre
            } else {
                spot.normal
            };
            assert_parallel(bevelled.normal(spot), expected, 0.2);
        }
    }
}

#[test]
fn the_flat_profile_is_a_chamfer() {
    let field = build(&shapes::step(), RADIUS);
    let bevelled = Bevelled::styled(&field, profiled(Profile::Flat));
    for distance in [0.0, 0.05, 0.095] {
        assert_parallel(bevelled.normal(convex(distance)), [1.0, 1.0, 0.0], 0.01);
    }
    assert_parallel(bevelled.normal(convex(0.105)), Vec3::Y, 0.01);
}

#[test]
fn joints_can_be_turned_off() {
    let field = build(&post_through_slab(), RADIUS);
    let apart = Bevelled::styled(
        &field,
        Style {
            joints: false,
            ..Style::default()
        },
    );
    for distance in [0.0, 0.002, 0.03] {
        for spot in [
            spot([0.5 + distance, 0.1, 0.0], Vec3::Z),
            spot([0.5, 0.1, distance], Vec3::X),
        ] {
            assert!(Bevelled::new(&field).tilt(spot) > 30.0);
            assert!(apart.tilt(spot) < 0.01);
        }
    }
    // The post's own edge is still round where it enters the slab.
    assert_parallel(
        apart.normal(spot([0.5, 0.5, 0.01], Vec3::X)),
        [1.0, 1.0, 0.0],
        0.2,
    );
}

#[test]
fn the_mask_is_signed_and_falls_off_with_the_bevel() {
    let field = build(&shapes::step(), RADIUS);
    let mask = |spot| Bevelled::new(&field).at(spot).mask;
    assert!(mask(convex(0.0)) > 0.99 && mask(concave(0.0)) < -0.99);
    assert!(
        (0.2..0.7).contains(&mask(convex(0.06))) && (-0.7..-0.2).contains(&mask(concave(0.06)))
    );
    assert_eq!(mask(convex(RADIUS)), 0.0);

    // On a joint with a curved wall, whose pieces stray a little to both sides.
    let post = shapes::cylinder(200);
    let joint = build(
        &shapes::cuboid([-2.0; 3], [2.0, 2.0, 0.0]).joined(&post),
        RADIUS,
    );
    let [convex_only, concave_only] = [Edges::Convex, Edges::Concave].map(|edges| {
        Bevelled::styled(
            &joint,
            Style {
                edges,
                ..Style::default()
            },
        )
    });
    for &[x, y, _] in &post.positions[2..] {
        let on_joint = spot([x, y, 0.0], Vec3::Z);
        assert!(Bevelled::new(&joint).at(on_joint).mask < -0.9);
        let tilts = [convex_only.tilt(on_joint), concave_only.tilt(on_joint)];
        assert!(tilts[0] < 2.0 && tilts[1] > 40.0, "{tilts:?}");
    }
}

#[test]
fn filtering_spares_a_wide_bevel_then_roughens_and_fades_a_narrow_one() {
    let field = build(&shapes::step(), RADIUS);
    let bevelled = Bevelled::new(&field);
    let at_pixels = |pixels: f32| {
        let query = Query {
            footprint: RADIUS / pixels,
            ..bevelled.query(convex(0.02))
        };
        bevelled.view.blend(&query, &bevelled.style)
    };
    assert_eq!(at_pixels(8.0), bevelled.at(convex(0.02)));
    assert!(at_pixels(1.0).variance > at_pixels(4.0).variance && at_pixels(4.0).variance > 0.0);
    let tilts = [2.0, 0.22, 0.18].map(|pixels| degrees(at_pixels(pixels).normal, Vec3::Y));
    assert!(
        tilts.is_sorted_by(|a, b| a > b) && tilts[2] > 0.0,
        "{tilts:?}"
    );
    assert_eq!(
        (at_pixels(0.1).normal, at_pixels(0.1).cost),
        ([0.0, 1.0, 0.0], 0)
    );
}

#[test]
fn a_narrow_bevel_ends_where_its_face_does() {
    // The wall's box and plane both go on across the floor, past the foot of its slope.
    let wall =
        shapes::prism(&[[0.0, 0.0], [2.0, 2.0], [0.0, 2.0]]).mapped(|[x, y, z]| [x, y, 0.25 * z]);
    let floor = shapes::cuboid([-3.0; 3], [3.0, 1.0, 3.0]);
    let field = build(&wall.joined(&floor), 0.01);
    let bevelled = Bevelled::new(&field);
    for pixels in [0.3, 1.0, 10.0] {
        let [on_joint, past_it] = [0.5, 1.1].map(|x| {
            let query = Query {
                footprint: 0.01 / pixels,
                ..bevelled.query(spot([x, 1.0, 0.251], Vec3::Y))
            };
            degrees(bevelled.view.blend(&query, &bevelled.style).normal, Vec3::Y)
        });
        assert!(
            on_joint > 20.0 && past_it < 0.01,
            "{pixels}: {on_joint} {past_it}"
        );
    }
}
