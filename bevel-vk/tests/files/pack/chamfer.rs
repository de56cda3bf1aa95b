//! Chamfers as plain geometry.

use bevel_core::chamfer::{self, ChamferOptions};
use bevel_core::shapes;
use bevel_vk::model::{Object, Pose};
use bevel_vk::prepare::{Method, Recipe, Source, SourceOptions};
use glam::{Vec3, Vec4};
use serde_json::json;

use super::{Output, by, cube, furnished_cube, mesh};
use crate::builder::{Gltf, U16};
use crate::support::assert_near;

/// The first object as it is packed, and as it is prepared for drawing.
fn packed_and_prepared(gltf: &Gltf, method: Method) -> [Object; 2] {
    let source = Source::new(gltf.load(), &SourceOptions::default()).unwrap();
    let prepared = source.prepare(&Recipe::new(method, 0.2)).unwrap().remove(0);
    [
        Output::of(gltf, &by(method)).model().objects.remove(0),
        prepared.object.into_owned(),
    ]
}

#[test]
fn every_attribute_is_taken_from_under_its_vertex() {
    for object in packed_and_prepared(&furnished_cube(), Method::Chamfer) {
        assert_eq!((object.triangle_count(), object.positions.len()), (44, 24));
        for (vertex, position) in object.positions.iter().enumerate() {
            let [x, y, z] = position.map(|x| 0.5 + 0.5 * x);
            assert_near(object.uvs[0][vertex], [x, y]);
            assert_near(object.uvs[1][vertex], [y, z]);
            assert_near(object.colors[vertex], [x, y, z, 1.0]);
            assert_near(
                object.morph_targets[0].positions[vertex],
                [position[2], 0.0, 0.0],
            );
            let joints = Vec4::from(object.joints[vertex].map(f32::from));
            assert_near([joints.dot(object.weights[vertex].into())], [x]);
        }
    }
    let output = Output::of(&furnished_cube(), &by(Method::Chamfer));
    for (position, height) in output
        .attribute("POSITION")
        .chunks(3)
        .zip(output.attribute("_HEIGHT"))
    {
        assert_near([height], [position[1]]);
    }
}

#[test]
fn materials_and_palette_colours_are_not_smeared_across_an_edge() {
    let cube = shapes::cube().unshared();
    let mut gltf = mesh(&cube.positions, &cube.indices[..12]);
    gltf.attribute(
        "TEXCOORD_0",
        &(0..36u8)
            .map(|corner| [f32::from(corner / 6); 2])
            .collect::<Vec<_>>(),
    );
    let mut second = gltf.primitive().clone();
    second["indices"] = gltf
        .accessor(U16, &(12..36u16).map(|corner| [corner]).collect::<Vec<_>>())
        .into();
    second["material"] = 0.into();
    gltf.json["materials"] = json!([{}]);
    gltf.json["meshes"][0]["primitives"]
        .as_array_mut()
        .unwrap()
        .push(second);
    for object in packed_and_prepared(&gltf, Method::Chamfer) {
        assert_eq!((object.triangle_count(), object.primitives.len()), (44, 2));
        for primitive in &object.primitives {
            for corners in object.indices
                [primitive.indices.start as usize..primitive.indices.end as usize]
                .as_chunks::<3>()
                .0
            {
                let [a, b, c] = corners.map(|vertex| object.uvs[0][vertex as usize][0]);
                assert!(a == b && b == c && (a >= 2.0) == (primitive.material == 0));
            }
        }
    }
}

#[test]
fn the_width_is_a_length_in_the_world_on_every_node() {
    let scales = [
        [1.0, 1.0, 1.0],
        [100.0, 100.0, 100.0],
        [-3.0, 1.0, 0.5],
        [1.0, 1.0, 1.0],
        [0.5, 4.0, 1.0],
    ];
    let mut gltf = cube();
    gltf.json["nodes"] = scales
        .iter()
        .map(|scale| json!({"mesh": 0, "scale": scale}))
        .collect();
    // A child before its parent, so that the file's order is not the model's.
    gltf.json["nodes"][3]["children"] = json!([1]);
    gltf.json["scenes"] = json!([{"nodes": [0, 2, 3, 4]}]);
    let model = Output::of(&gltf, &by(Method::Chamfer)).model();
    assert_eq!((model.objects.len(), model.instances.len()), (4, 5));
    let pose = Pose::rest(&model);
    for (instance, matrix) in pose.instances.iter().enumerate() {
        for position in pose.positions(&model, instance) {
            let mut depths =
                (matrix.transform_vector3(Vec3::ONE).abs() - position.abs()).to_array();
            depths.sort_by(f32::total_cmp);
            assert_near(depths, [0.0, 0.1, 0.1]);
        }
    }
}

#[test]
fn modelled_chamfers_get_dominant_normals_found_or_marked() {
    for (radius, marked, square) in [(0.1, false, true), (0.6, false, false), (0.6, true, true)] {
        let modelled =
            chamfer::build(&shapes::cube().mesh(), &ChamferOptions::new(radius)).unwrap();
        let shape =
            shapes::Shape::new(&modelled.positions, modelled.indices.as_chunks().0).unshared();
        let mut gltf = mesh(&shape.positions, &shape.indices);
        if marked {
            let marks: Vec<_> = modelled
                .dominant
                .iter()
                .flat_map(|&mark| [[f32::from(mark)]; 3])
                .collect();
            gltf.attribute("_BEVEL_DOMINANT", &marks);
        }
        for object in packed_and_prepared(&gltf, Method::Dominant) {
            let along_an_axis =
                |&normal: &[f32; 3]| Vec3::from(normal).abs().max_element() > 0.9999;
            assert_eq!(
                (
                    object.triangle_count(),
                    object.normals.iter().all(along_an_axis)
                ),
                (44, square)
            );
        }
    }
}
