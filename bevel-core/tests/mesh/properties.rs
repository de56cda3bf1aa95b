//! Seeded property tests over random and damaged meshes.

use crate::recipes::{Recipe, check_damaged_field};
use crate::support::*;
use bevel_core::classic::{ClassicOptions, Profile, Varyings};
use bevel_core::field::{self, FieldOptions, FieldView, Query, Style};
use bevel_core::shapes::{self, Shape};
use fastrand::Rng;
use glam::{Affine3A, Quat, Vec3};

/// Runs `check` on seeded bytes, and prints those of a failure.
fn for_random_bytes(cases: u64, longest: usize, mut check: impl FnMut(&[u8])) {
    for seed in 0..cases {
        let mut random = Rng::with_seed(seed);
        let bytes: Vec<u8> = (0..random.usize(..longest))
            .map(|_| random.u8(..))
            .collect();
        let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| check(&bytes)));
        assert!(outcome.is_ok(), "seed {seed}: {bytes:?}");
    }
}

#[test]
fn any_mesh_gives_unit_normals_and_a_sound_classic_pack() {
    for_random_bytes(4000, 160, |bytes| Recipe::new(bytes).check_classic());
}

#[test]
fn any_mesh_gives_a_sound_chamfer() {
    for_random_bytes(1500, 160, |bytes| Recipe::new(bytes).check_chamfer());
}

#[test]
fn any_mesh_gives_a_sound_field() {
    for_random_bytes(500, 160, |bytes| Recipe::new(bytes).check_field());
}

#[test]
fn a_damaged_field_is_refused_or_harmless() {
    let mut accepted = 0;
    for_random_bytes(500, 20, |bytes| {
        accepted += usize::from(check_damaged_field(bytes))
    });
    assert!(
        (50..450).contains(&accepted),
        "both outcomes are exercised: {accepted}"
    );
}

/// An uneven shape with flipped and duplicate faces, T-junctions and zero-area triangles.
fn dirty_shape(random: &mut Rng) -> Shape {
    let shape = match random.u32(0..4) {
        0 => shapes::cube(),
        1 => shapes::step(),
        2 => shapes::cylinder(random.u32(18..30)),
        _ => shapes::cube().joined(&shapes::cylinder(5).moved([0.6, 0.7, 0.9])),
    };
    let (shear, stretch) = (0.3 * random.f32(), 0.6 + random.f32());
    let mut shape = shape.mapped(|[x, y, z]| [x + shear * z, y, z * stretch]);
    if random.bool() {
        shape = with_normals(&shape);
    }
    let triangles = shape.mesh().triangle_count();
    for _ in 0..random.usize(0..3) {
        let filler = split_side(
            &mut shape,
            random.usize(..3 * triangles),
            0.2 + 0.6 * random.f32(),
        );
        shape
            .indices
            .extend(if random.bool() { &filler[..] } else { &[] });
    }
    let [flipped, duplicate] = [0; 2].map(|_| 3 * random.usize(..triangles));
    shape.indices.swap(flipped, flipped + 1);
    shape.indices.extend_from_within(duplicate..duplicate + 3);
    shape
}

/// The shape moved rigidly, with its triangles and their corners in another order.
fn rearranged(shape: &Shape, random: &mut Rng) -> (Shape, Affine3A) {
    let [axis, offset] = [0; 2].map(|_| Vec3::from([0; 3].map(|_| 6.0 * random.f32() - 3.0)));
    let motion = Affine3A::from_rotation_translation(Quat::from_scaled_axis(axis), offset);
    let mut moved = shape
        .clone()
        .mapped(|position| motion.transform_point3(position.into()).into());
    for normal in &mut moved.normals {
        *normal = motion.transform_vector3((*normal).into()).into();
    }
    let triangles = moved.indices.as_chunks_mut::<3>().0;
    random.shuffle(triangles);
    triangles
        .iter_mut()
        .for_each(|triangle| triangle.rotate_left(random.usize(..3)));
    (moved.unshared(), motion)
}

/// Holds a method's normals within half a degree before and after rearranging, at points near edges.
/// `method` is given a shape, and points on it with their shading normals.
fn assert_unchanged_by_rearranging(
    more_seeds: &[u64],
    method: impl Fn(&Shape, &[[Vec3; 2]]) -> Vec<Vec3>,
) {
    for seed in (0..120).chain(more_seeds.iter().copied()) {
        let mut random = Rng::with_seed(seed);
        let shape = dirty_shape(&mut random);
        let (moved, motion) = rearranged(&shape, &mut random);
        let (positions, analysis): (Vec<_>, _) =
            (corner_positions(&shape).collect(), analyse(&shape));
        let triangles = positions
            .as_chunks::<3>()
            .0
            .iter()
            .zip(analysis.corner_normals().as_chunks::<3>().0);
        let with_area = triangles.filter(|([a, b, c], _)| (b - a).cross(c - a).length() > 1e-3);
        let sample = |(corners, normals): (&[Vec3; 3], &[[f32; 3]; 3])| {
            let mut weights = [0.005 + 0.04 * random.f32(), 0.01 + random.f32(), 0.3];
            random.shuffle(&mut weights);
            let mix = |values: [Vec3; 3]| (0..3).map(|k| values[k] * weights[k]).sum::<Vec3>();
            [
                mix(*corners) / weights.iter().sum::<f32>(),
                mix(normals.map(Vec3::from)).normalize(),
            ]
        };
        let samples: Vec<_> = with_area.map(sample).collect();
        let carried = samples.iter().map(|&[point, normal]| {
            [
                motion.transform_point3(point),
                motion.transform_vector3(normal),
            ]
        });
        let after = method(&moved, &carried.collect::<Vec<_>>());
        for (before, after) in method(&shape, &samples).into_iter().zip(after) {
            let off = degrees(motion.transform_vector3(before), after);
            assert!(off < 0.5, "seed {seed}: {off} degrees");
        }
    }
}

#[test]
fn order_and_rigid_motion_leave_the_classic_blend_as_it_is() {
    // A point on the line where two parts cross, then slivers that face a sliver or a T-junction.
    assert_unchanged_by_rearranging(&[903, 3371, 3719, 4799, 7943, 26830], |shape, samples| {
        let packed = Packed::new(shape, &Profile::COMPACT, &ClassicOptions::default());
        // A duplicate face is drawn too, so every triangle of the point's surface counts. Where parts
        // cross, rounding decides whether the other surface holds the point, so that one does not.
        let blend = |&[point, normal]: &[Vec3; 2]| {
            let varyings = packed
                .under(point)
                .map(|(triangle, at)| Varyings::at(triangle, at));
            let at = |varyings: &Varyings, radius| Vec3::from(varyings.blend(radius, 0.0).normal);
            let own = varyings.filter(|varyings| at(varyings, 0.0).cross(normal).length() < 0.01);
            let sum = own
                .map(|varyings| at(&varyings, 0.2))
                .reduce(|sum, normal| sum + normal);
            sum.expect("the point is on the mesh")
        };
        samples.iter().map(blend).collect()
    });
}

#[test]
fn order_and_rigid_motion_leave_the_field_as_it_is() {
    assert_unchanged_by_rearranging(&[], |shape, samples| {
        let built = field::build(&shape.mesh(), &FieldOptions::new(0.2)).unwrap();
        let view = FieldView::new(&built.words).unwrap();
        let blend = |&[point, normal]: &[Vec3; 2]| {
            view.blend(
                &Query::new(point.into(), normal.into(), 0.2),
                &Style::default(),
            )
        };
        samples
            .iter()
            .map(|sample| blend(sample).normal.into())
            .collect()
    });
}

#[test]
fn normals_that_all_but_cancel_come_out_of_unit_length() {
    let recipe = Recipe::new(&[
        255, 3, 235, 235, 144, 1, 1, 60, 60, 195, 120, 221, 8, 0, 155, 155, 155, 155,
    ]);
    recipe.check_classic();
    recipe.check_chamfer();
}
