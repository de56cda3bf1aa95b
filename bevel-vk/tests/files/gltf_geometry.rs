use bevel_vk::files::LoadOptions;
use bevel_vk::files::gltf::Document;
use glam::Vec3;
use serde_json::json;

use crate::builder::{F32, Gltf, I8, I16, TRIANGLE, U8, U16, U32};
use crate::support::{Folder, areas, assert_near, corners, load, resaved};

const TRIANGLE_URI: &str =
    "data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA";

#[test]
fn every_container_reads_the_same() {
    let gltf = Gltf::triangle();
    let clean = gltf.load();
    assert_eq!(corners(&clean.objects[0]), TRIANGLE);
    assert_eq!(
        load("a.GLB", [gltf.glb(), vec![0; 7]].concat()),
        clean,
        "bytes after the end"
    );
    assert_eq!(
        load("a.gltf", gltf.glb()),
        clean,
        "a GLB under the other extension"
    );

    let text = gltf.text(TRIANGLE_URI);
    for (kind, bytes) in resaved(&text)
        .into_iter()
        .filter(|(kind, _)| !["capitals", "end-of-file mark"].contains(kind))
    {
        assert_eq!(load("a.glTF", bytes), clean, "{kind}");
    }
    assert_eq!(
        load("a.gltf", text.replace("\"count\": 3", "\"count\": 0.3e1")),
        clean
    );
    assert_eq!(
        load(
            "a.gltf",
            [b"{\"extras\": \"caf\xe9\",", &text.as_bytes()[1..]].concat()
        ),
        clean
    );

    let folder = Folder::new();
    folder.write("Säule ❤/柱 100%25.bin", &gltf.binary);
    for uri in [
        "%E6%9F%B1%20100%2525.bin",
        "柱 100%25.bin",
        "./柱%20100%2525.bin",
    ] {
        assert_eq!(
            folder.load("Säule ❤/柱.gltf", gltf.text(uri)),
            clean,
            "{uri}"
        );
    }
}

#[test]
fn indices_of_every_width_pick_only_the_vertices_they_use() {
    let mut positions = vec![[f32::NAN; 3]; 200];
    (positions[199], positions[2], positions[100]) = TRIANGLE.into();
    let mut gltf = Gltf::triangle();
    gltf.attribute("POSITION", &positions);
    let order = [[199u8], [2], [100]];
    let widths = [
        gltf.accessor(U8, &order),
        gltf.accessor(U16, &order.map(|[i]| [u16::from(i)])),
        gltf.accessor(U32, &order.map(|[i]| [u32::from(i)])),
    ];
    for indices in widths {
        gltf.primitive()["indices"] = indices.into();
        assert_eq!(corners(&gltf.load().objects[0]), TRIANGLE);
    }
}

#[test]
fn strips_and_fans_keep_their_winding() {
    let strip = [[0, 1], [0, 0], [1, 1], [1, 0], [2, 1]];
    let fan = [[0, 0], [1, 0], [0, 1], [-1, 0], [0, -1]];
    for (mode, points) in [(5, strip), (6, fan)] {
        let mut gltf = Gltf::triangle();
        gltf.attribute("POSITION", &points.map(|[x, y]| [x as f32, y as f32, 0.0]));
        gltf.primitive()["mode"] = mode.into();
        assert_eq!(areas(&gltf.load().objects[0]), [Vec3::Z * 0.5; 3]);
    }
}

#[test]
fn points_and_lines_among_the_triangles_are_left_out() {
    let mut gltf = Gltf::triangle();
    let far = gltf.floats(&[[50.0; 3]; 3]);
    let others = (0..4).map(|mode| json!({"mode": mode, "attributes": {"POSITION": far}}));
    let mixed: Vec<_> = others
        .clone()
        .chain([gltf.primitive().take(), json!({"attributes": {}})])
        .collect();
    gltf.json["meshes"] =
        json!([{"primitives": mixed}, {"primitives": others.collect::<Vec<_>>()}]);
    gltf.json["nodes"] = json!([{"mesh": 0, "children": [1]}, {"mesh": 1}]);
    let model = gltf.load();
    assert_eq!(
        (
            model.objects.len(),
            model.instances.len(),
            model.triangle_count()
        ),
        (2, 1, 1)
    );
    assert_eq!(model.bounds().max, Vec3::new(1.0, 1.0, 0.0));
}

#[test]
fn interleaved_and_quantized_attributes_are_read() {
    let mut gltf = Gltf::triangle();
    let view = gltf.view(&[
        [0i16, 0, 0, 99, 0, -32768, 0, 99],
        [300, 0, 0, 99, 0, 0, 32767, 99],
        [0, -7, 0, 99, 32767, 0, 0, 99],
    ]);
    gltf.json["bufferViews"][view]["byteStride"] = 16.into();
    gltf.json["accessors"] = json!([
        {"bufferView": view, "componentType": I16, "count": 3, "type": "VEC3"},
        {"bufferView": view, "byteOffset": 8, "componentType": I16, "normalized": true, "count": 3, "type": "VEC3"},
    ]);
    gltf.json["extensionsRequired"] = json!(["KHR_mesh_quantization"]);
    gltf.primitive()["attributes"] = json!({
        "POSITION": 0,
        "NORMAL": 1,
        "TANGENT": gltf.normalized(I8, &[[127i8, 0, 0, -128]; 3]),
        "TEXCOORD_1": gltf.normalized(U16, &[[65535u16, 13107]; 3]),
        "COLOR_0": gltf.normalized(U8, &[[255u8, 51, 0]; 3]),
    });
    let found = &gltf.load().objects[0];
    assert_eq!(
        found.positions,
        [[0.0; 3], [300.0, 0.0, 0.0], [0.0, -7.0, 0.0]]
    );
    assert_eq!(
        found.normals,
        [[0.0, -1.0, 0.0], [0.0, 0.0, 1.0], [1.0, 0.0, 0.0]]
    );
    assert_eq!(
        (found.tangents[2], found.uvs[1][2], found.colors[2]),
        ([1.0, 0.0, 0.0, -1.0], [1.0, 0.2], [1.0, 0.2, 0.0, 1.0])
    );
}

pub fn sparse() -> Gltf {
    let mut gltf = Gltf::triangle();
    gltf.json["accessors"][0]["sparse"] = json!({
        "count": 1,
        "indices": {"bufferView": gltf.view(&[2u16]), "componentType": U16},
        "values": {"bufferView": gltf.view(&[9.0f32, 4.0, 5.0, 6.0]), "byteOffset": 4},
    });
    gltf
}

#[test]
fn sparse_values_replace_stored_ones_or_zeros() {
    let mut gltf = sparse();
    assert_eq!(
        corners(&gltf.load().objects[0]),
        [TRIANGLE[0], TRIANGLE[1], [4.0, 5.0, 6.0]]
    );
    gltf.json["accessors"][0]
        .as_object_mut()
        .unwrap()
        .remove("bufferView");
    assert_eq!(
        corners(&gltf.load().objects[0]),
        [[0.0; 3], [0.0; 3], [4.0, 5.0, 6.0]]
    );
}

#[test]
fn primitives_may_differ_in_their_attributes() {
    let mut gltf = Gltf::triangle();
    gltf.attribute("NORMAL", &[[0.0, 0.6, 0.8]; 3]);
    gltf.attribute("COLOR_0", &[[0.5; 4]; 3]);
    gltf.attribute("_BEVEL_WIDTH", &[[0.25]; 3]);
    let bare = json!({"attributes": {"POSITION": gltf.floats(&[[5.0, 0.0, 0.0], [5.0, 1.0, 0.0], [5.0, 0.0, 1.0]])}});
    gltf.json["meshes"][0]["primitives"]
        .as_array_mut()
        .unwrap()
        .push(bare);
    let found = &gltf.load().objects[0];
    for (corner, normal, color, width) in [
        (0, [0.0, 0.6, 0.8], 0.5, 0.25),
        (3, [1.0, 0.0, 0.0], 1.0, 1.0),
    ] {
        let vertex = found.indices[corner] as usize;
        assert_near(found.normals[vertex], normal);
        assert_eq!(
            (found.colors[vertex], found.widths[vertex]),
            ([color; 4], width)
        );
    }
}

#[test]
fn tangents_need_normals_and_are_made_unit() {
    let mut gltf = Gltf::triangle();
    gltf.attribute(
        "TANGENT",
        &[[0.0, 2.0, 0.0, -0.9], [0.0; 4], [1.0, 0.0, 0.0, 1.0]],
    );
    assert!(gltf.load().objects[0].tangents.is_empty());
    gltf.attribute("NORMAL", &[[0.0, 0.0, 1.0]; 3]);
    assert_eq!(
        gltf.load().objects[0].tangents[..2],
        [[0.0, 1.0, 0.0, -1.0], [1.0, 0.0, 0.0, 1.0]]
    );
}

#[test]
fn directions_of_any_length_are_made_unit() {
    for length in [5e-23, 1e-40, 1e30] {
        let mut gltf = Gltf::triangle();
        gltf.attribute("NORMAL", &[[0.0, 0.6 * length, 0.8 * length]; 3]);
        gltf.attribute("TANGENT", &[[0.0, -0.8 * length, 0.6 * length, 1.0]; 3]);
        gltf.json["nodes"][0]["rotation"] = json!([0.6 * length, 0, 0, 0.8 * length]);
        let model = gltf.load();
        assert_near(model.objects[0].normals[0], [0.0, 0.6, 0.8]);
        assert_near(model.objects[0].tangents[0], [0.0, -0.8, 0.6, 1.0]);
        assert_near(model.nodes[0].transform.rotation, [0.6, 0.0, 0.0, 0.8]);
    }
}

#[test]
fn painted_attributes_are_read() {
    let mut gltf = Gltf::triangle();
    gltf.attribute("_BEVEL_WIDTH", &[[-1.0], [0.5], [2.0]]);
    gltf.attribute("_BEVEL_STRENGTH", &[[0.75]; 3]);
    gltf.attribute("_BEVEL_SIDE_STRENGTH", &[[0.0, 0.5, 1.0]; 3]);
    gltf.attribute("_BEVEL_DOMINANT", &[[1.0]; 3]);
    gltf.primitive()["attributes"]["_BEVEL_TILE"] = gltf.accessor(U16, &[[300u16]; 3]).into();
    let found = &gltf.load().objects[0];
    assert_eq!(found.widths, [0.0, 0.5, 1.0]);
    assert_eq!(
        (
            found.edge_strengths[0],
            found.side_strengths[0],
            found.tiles[0]
        ),
        (0.75, [0.0, 0.5, 1.0], 300)
    );
    assert_eq!(found.dominant_triangles(), [true]);
}

/// A triangle whose indices, 2 0 1, are a meshopt index sequence with an absent fallback buffer.
pub fn meshopt(extension: &str) -> Gltf {
    let mut gltf = Gltf::triangle();
    // A header, then each step from the last index, zigzagged and doubled, then a tail.
    let view = gltf.view(&[0xd1u8, 8, 6, 4, 0, 0, 0, 0]);
    let mut packed = gltf.json["bufferViews"][view].take();
    (packed["mode"], packed["count"], packed["byteStride"]) =
        (json!("INDICES"), json!(3), json!(2));
    gltf.json["bufferViews"][view] =
        json!({"buffer": 1, "byteLength": 6, "extensions": {extension: packed}});
    gltf.json["buffers"]
        .as_array_mut()
        .unwrap()
        .push(json!({"byteLength": 6, "uri": "fallback.bin"}));
    gltf.json["accessors"]
        .as_array_mut()
        .unwrap()
        .push(json!({"bufferView": view, "componentType": U16, "count": 3, "type": "SCALAR"}));
    gltf.json["extensionsRequired"] = json!([extension]);
    gltf.primitive()["indices"] = 1.into();
    gltf
}

#[test]
fn meshopt_is_read_under_both_its_names() {
    for extension in ["EXT_meshopt_compression", "KHR_meshopt_compression"] {
        assert_eq!(meshopt(extension).load().objects[0].indices, [2, 0, 1]);
    }
}

/// A tetrahedron on the three axes, each vertex coloured by its position.
pub fn draco() -> Gltf {
    let mut gltf = Gltf::triangle();
    let draco = json!({"bufferView": gltf.view(include_bytes!("tetrahedron.drc")), "attributes": {"COLOR_0": 0, "POSITION": 1}});
    gltf.json["accessors"] = json!([
        {"componentType": F32, "count": 4, "type": "VEC3", "min": [-9, 0, 0], "max": [9, 1, 1]},
        {"componentType": U8, "normalized": true, "count": 4, "type": "VEC3"},
        {"componentType": U16, "count": 12, "type": "SCALAR"},
    ]);
    *gltf.primitive() = json!({"attributes": {"POSITION": 0, "COLOR_0": 1}, "indices": 2, "extensions": {"KHR_draco_mesh_compression": draco}});
    gltf.json["extensionsRequired"] = json!(["KHR_draco_mesh_compression"]);
    gltf
}

#[test]
fn draco_becomes_ordinary_accessors() {
    let folder = Folder::new();
    let document = Document::open(
        folder.write("a.glb", draco().glb()),
        &LoadOptions::default(),
    )
    .unwrap();
    let model = document.model(&LoadOptions::default()).unwrap();
    let found = &model.objects[0];
    let volumes = areas(found)
        .into_iter()
        .zip(corners(found).into_iter().step_by(3))
        .map(|(area, corner)| area.dot(corner.into()) / 3.0);
    assert_near(
        [volumes.sum(), model.triangle_count() as f32],
        [1.0 / 6.0, 4.0],
    );
    for (&[x, y, z], &color) in found.positions.iter().zip(&found.colors) {
        assert_near(color, [x, y, z, 1.0]);
    }

    let json = document.json().unwrap();
    assert_eq!(
        json["meshes"][0]["primitives"][0],
        json!({"attributes": {"POSITION": 0, "COLOR_0": 1}, "indices": 2})
    );
    assert_eq!(json["accessors"][0]["min"], json!([0.0, 0.0, 0.0]));
    let color_view = json["accessors"][1]["bufferView"].as_u64().unwrap() as usize;
    assert_eq!(
        json["bufferViews"][color_view],
        json!({"byteLength": 16, "byteStride": 4})
    );
}

#[test]
fn a_document_keeps_what_it_does_not_know_and_drops_compression() {
    let mut gltf = meshopt("EXT_meshopt_compression");
    gltf.json["extensionsUsed"] = json!(["EXT_meshopt_compression", "ACME_notes"]);
    gltf.json["bufferViews"][1]["extensions"]["ACME_notes"] = json!({"kept": [1, 2.5]});
    let folder = Folder::new();
    let document =
        Document::open(folder.write("a.glb", gltf.glb()), &LoadOptions::default()).unwrap();

    let json = document.json().unwrap();
    assert_eq!(
        (&json["extensionsUsed"], json.get("extensionsRequired")),
        (&json!(["ACME_notes"]), None)
    );
    assert_eq!(
        json["bufferViews"][1],
        json!({"byteLength": 6, "extensions": {"ACME_notes": {"kept": [1, 2.5]}}})
    );
    assert_eq!(document.view(1).unwrap(), [2, 0, 0, 0, 1, 0]);
    assert_eq!(document.triangles(0, 0).unwrap(), [2, 0, 1]);
    let positions = document.accessor(0).unwrap();
    assert_eq!(
        (positions.component() as u32, &positions.floats()[..]),
        (F32, TRIANGLE.as_flattened())
    );
}
