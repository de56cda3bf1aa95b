use bevel_core::field::FieldView;
use bevel_core::shapes::{self, Shape};
use glam::{Mat4, Quat, Vec3};

use super::*;
use crate::model::{Instance, Material, MorphTarget, Node, Skin, Texture};

/// Unshared and without normals, as an STL is.
fn soup(shape: &Shape) -> Object {
    let positions = shape.unshared().positions;
    let indices = (0..positions.len() as u32).collect();
    Object::new(positions, indices, 0)
}

fn model(object: Object, transforms: &[Mat4]) -> Model {
    Model {
        instances: transforms.iter().map(|&at| Instance::new(0, at)).collect(),
        ..Model::from_objects(vec![object], vec![Material::default()])
    }
}

fn source(model: Model) -> Source {
    Source::new(model, &SourceOptions::default()).unwrap()
}

fn flat(model: Model) -> Object {
    let source = source(model);
    let mut objects = source.prepare(&Recipe::new(Method::Flat, 0.1)).unwrap();
    objects.remove(0).object.into_owned()
}

fn scaled(x: f32, y: f32, z: f32) -> Mat4 {
    Mat4::from_scale_rotation_translation(
        Vec3::new(x, y, z),
        Quat::from_rotation_y(0.7),
        Vec3::ZERO,
    )
}

fn built_radius(source: &Source, object: usize, radius: f32) -> f32 {
    FieldView::new(&source.field(object, radius).unwrap().words)
        .unwrap()
        .radius()
}

fn triangles(object: &Object) -> Vec<[[u32; 3]; 3]> {
    let corner = |vertex: u32| object.positions[vertex as usize].map(f32::to_bits);
    let mut triangles: Vec<_> = object
        .indices
        .as_chunks::<3>()
        .0
        .iter()
        .map(|t| t.map(corner))
        .collect();
    triangles.sort();
    triangles
}

#[test]
fn a_soup_is_drawn_with_shared_vertices() {
    let cube = flat(model(soup(&shapes::cube()), &[Mat4::IDENTITY]));
    assert_eq!(
        (cube.positions.len(), cube.normals.len(), cube.indices.len()),
        (24, 24, 36)
    );
}

#[test]
fn vertices_that_differ_in_any_attribute_stay_apart() {
    let mut square = soup(&shapes::square());
    square.tiles = vec![0, 0, 0, 1, 1, 1];
    assert_eq!(flat(model(square, &[Mat4::IDENTITY])).positions.len(), 6);
}

#[test]
fn ordering_keeps_the_triangles_and_shades_few_vertices_twice() {
    let mut torus = soup(&shapes::torus(60, 40));
    let count = torus.triangle_count() as u32;
    torus.indices = (0..count)
        .flat_map(|t| [0, 1, 2].map(|k| t * 1009 % count * 3 + k))
        .collect();
    let ordered = flat(model(torus.clone(), &[Mat4::IDENTITY]));
    assert_eq!(triangles(&ordered), triangles(&torus));

    let mut shaded = Vec::new();
    for vertex in ordered.indices {
        if !shaded.iter().rev().take(16).any(|&cached| cached == vertex) {
            shaded.push(vertex);
        }
    }
    // Shuffled it is 3 vertices a triangle, and no order reaches 0.5.
    assert!(
        (shaded.len() as f32) < 0.7 * count as f32,
        "{}",
        shaded.len()
    );
}

#[test]
fn outer_faces_are_drawn_before_the_ones_they_hide() {
    let nested = shapes::cuboid([-0.5; 3], [0.5; 3]).joined(&shapes::cube());
    let ordered = flat(model(soup(&nested), &[Mat4::IDENTITY]));
    let reach = |&vertex: &u32| ordered.positions[vertex as usize][0].abs();
    let reaches: Vec<_> = ordered.indices.iter().map(reach).collect();
    assert_eq!(reaches, [[1.0; 36], [0.5; 36]].concat());
}

#[test]
fn tangents_are_made_only_for_a_normal_map_and_follow_gltf() {
    let mut square = soup(&shapes::square());
    square.uvs[0] = square
        .positions
        .iter()
        .map(|&[x, y, _]| [x, 1.0 - y])
        .collect();
    let mut model = model(square, &[Mat4::IDENTITY]);
    assert!(flat(model.clone()).tangents.is_empty());
    model.materials[0].normal_texture = Some(Texture::new(0));
    assert_eq!(flat(model).tangents, [[1.0, 0.0, 0.0, 1.0]; 4]);
}

#[test]
fn generated_normals_turn_with_a_morph() {
    let mut square = soup(&shapes::square());
    let positions = square
        .positions
        .iter()
        .map(|&[x, ..]| [0.0, 0.0, -x])
        .collect();
    square.morph_targets.push(MorphTarget {
        positions,
        ..MorphTarget::default()
    });
    let square = flat(model(square, &[Mat4::IDENTITY]));
    let morphed = Vec3::from(square.normals[0]) + Vec3::from(square.morph_targets[0].normals[0]);
    assert!(
        morphed.abs_diff_eq(Vec3::new(1.0, 0.0, 1.0).normalize(), 1e-6),
        "{morphed}"
    );
}

#[test]
fn a_field_reaches_the_radius_along_the_most_squashed_axis() {
    let source = source(model(soup(&shapes::cube()), &[scaled(-4.0, 0.5, 2.0)]));
    assert!((built_radius(&source, 0, 0.1) - 0.2).abs() < 1e-5);
}

#[test]
fn instances_of_very_different_sizes_get_their_own_fields() {
    let sizes = [1.0, 100.0, 1.2, 0.0].map(|size| scaled(size, size, size));
    let source = source(model(soup(&shapes::cube()), &sizes));
    let objects: Vec<_> = source
        .model()
        .instances
        .iter()
        .map(|instance| instance.object)
        .collect();
    assert_eq!(objects, [0, 1, 0, 0]);
    assert!((built_radius(&source, 0, 0.1) - 0.1).abs() < 1e-6);
    assert!((built_radius(&source, 1, 0.1) - 0.001).abs() < 1e-8);
    let summary = Summary::new(&source, Method::Field, 0.1).unwrap();
    assert_eq!(
        (summary.triangles, summary.objects, summary.creases),
        (48, 1, 12)
    );
}

#[test]
fn a_skin_that_converts_units_scales_the_field() {
    let mut cube = soup(&shapes::cube());
    (cube.joints, cube.weights) = (vec![[0; 4]; 36], vec![[1.0, 0.0, 0.0, 0.0]; 36]);
    let mut model = model(cube, &[Mat4::IDENTITY]);
    model.nodes.push(Node::default());
    model.skins.push(Skin {
        joints: vec![0],
        inverse_binds: vec![scaled(100.0, 100.0, 100.0)],
    });
    model.instances[0].skin = Some(0);
    assert!((built_radius(&source(model), 0, 5.0) - 0.05).abs() < 1e-6);
}

#[test]
fn joining_keeps_mirrored_instances_facing_out() {
    let mirrored = Mat4::from_translation(Vec3::X * 9.0) * scaled(-1.0, 2.0, 1.0);
    let model = model(soup(&shapes::cube()), &[Mat4::IDENTITY, mirrored]);
    let bounds = model.bounds();
    let options = SourceOptions {
        join: Some(None),
        ..SourceOptions::default()
    };
    let source = Source::new(model, &options).unwrap();
    let [joined] = &source.model().objects[..] else {
        panic!("joining leaves one object");
    };
    assert!(source.model().bounds().max.abs_diff_eq(bounds.max, 1e-5));
    let volume = |corners: &[u32; 3]| {
        let [a, b, c] = corners.map(|vertex| Vec3::from(joined.positions[vertex as usize]));
        a.dot(b.cross(c)) / 6.0
    };
    let [low, high] = shapes::cube()
        .positions
        .iter()
        .fold([f32::MAX, f32::MIN], |[low, high], p| {
            [low.min(p[0]), high.max(p[0])]
        });
    let total: f32 = joined.indices.as_chunks().0.iter().map(volume).sum();
    assert!((total / (high - low).powi(3) - 3.0).abs() < 1e-4, "{total}");
}

#[test]
fn the_automatic_radius_follows_detail_and_units() {
    let percent = |shape: &Shape, size: f32| {
        let source = source(model(soup(shape), &[Mat4::from_scale(Vec3::splat(size))]));
        100.0 * source.radius(Radius::Auto) / source.framing().diagonal
    };
    let row = (1..40).fold(shapes::cube(), |row, i| {
        row.joined(&shapes::cube().moved([3.0 * i as f32, 0.0, 0.0]))
    });
    assert!((percent(&shapes::cube(), 1.0) - 1.4).abs() < 0.05);
    assert!(percent(&row, 1.0) < 0.3);
    let on_a_vast_floor = row
        .clone()
        .joined(&shapes::square().mapped(|p| p.map(|x| 120.0 * x)));
    assert!(percent(&on_a_vast_floor, 1.0) < 0.1);
    assert!((percent(&row, 1e-4) / percent(&row, 1e4) - 1.0).abs() < 0.01);
}

#[test]
fn radii_are_positive_lengths_or_percentages() {
    assert_eq!("2.5e-3".parse(), Ok(Radius::Length(0.0025)));
    assert_eq!("1%".parse(), Ok(Radius::Percent(1.0)));
    for wrong in [
        "", "%", "0", "-1", "-1%", "nan", "inf", "1e99", "0,5", "1mm",
    ] {
        assert_eq!(wrong.parse::<Radius>(), Err(ParseRadiusError), "{wrong}");
    }
}

#[test]
fn every_method_keeps_the_attributes_of_the_built_in_model() {
    let source = source(crate::showcase::model());
    for method in [
        Method::Field,
        Method::Classic,
        Method::Article,
        Method::Chamfer,
        Method::Dominant,
    ] {
        let recipe = Recipe {
            creases: true,
            ..Recipe::new(method, 0.03)
        };
        let pallet = &source.prepare(&recipe).unwrap()[0].object;
        let lengths = [
            pallet.normals.len(),
            pallet.tangents.len(),
            pallet.uvs[0].len(),
            pallet.colors.len(),
            pallet.tiles.len(),
        ];
        assert_eq!(lengths, [pallet.positions.len(); 5], "{method:?}");
    }
}

#[test]
fn the_built_in_model_is_closed_and_consistently_wound() {
    let summary = Summary::new(&source(crate::showcase::model()), Method::Field, 0.03).unwrap();
    assert_eq!(
        [summary.open_edges, summary.flipped, summary.degenerate],
        [0; 3]
    );
}
