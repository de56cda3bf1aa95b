use serde_json::{Value, json};

use crate::builder::{F32, Gltf, U16};
use crate::gltf_geometry::{meshopt, sparse};
use crate::gltf_scenes::{instanced, morphed, skinned};
use crate::support::assert_refused;

/// Sets one property, named by a JSON pointer, and expects the cause.
#[track_caller]
fn assert_edit_refused(gltf: &Gltf, pointer: &str, value: Value, cause: &str) {
    let mut gltf = gltf.clone();
    let (parent, key) = pointer.rsplit_once('/').unwrap();
    gltf.json.pointer_mut(parent).unwrap()[key] = value;
    gltf.assert_refused(cause);
}

#[test]
fn a_file_cut_anywhere_is_refused() {
    let gltf = Gltf::triangle();
    let (glb, text) = (gltf.glb(), gltf.text("a.bin"));
    (12..glb.len()).for_each(|end| assert_refused("a.glb", &glb[..end], "cut short"));
    (1..text.trim_end().len()).for_each(|end| assert_refused("a.gltf", &text[..end], "cut short"));
    assert_refused("a.glb", &glb[..8], "too small for a GLB header");
    assert_refused("a.gltf", text, "buffer \"a.bin\": the file is missing");
    assert_refused(
        "a.gltf",
        gltf.text("data:;base64,AAAA"),
        "should have 36 bytes, but is cut short after 3",
    );
}

#[test]
fn counts_that_lie_and_indices_out_of_range_are_refused() {
    for (pointer, value, cause) in [
        (
            "/accessors/0/count",
            json!(6),
            "mesh 0: accessor 0: its 6 elements do not fit",
        ),
        (
            "/accessors/0/count",
            json!(2),
            "2 corners are not a whole number of triangles",
        ),
        (
            "/accessors/0/count",
            json!(-3),
            "accessors[0].count: -3 is not a count",
        ),
        (
            "/accessors/0/count",
            json!("3"),
            "accessors[0].count: invalid type",
        ),
        ("/accessors/0/byteOffset", json!(4), "do not fit"),
        (
            "/accessors/0/bufferView",
            json!(1),
            "buffer view 1 is out of range",
        ),
        (
            "/accessors/0/type",
            json!("VEC2"),
            "POSITION: accessor 0: its elements have 2 numbers, not 3",
        ),
        (
            "/accessors/0/componentType",
            json!(5130),
            "not a component type",
        ),
        (
            "/bufferViews/0/byteLength",
            json!(40),
            "buffer view 0 ends at byte 40",
        ),
        (
            "/bufferViews/0/byteStride",
            json!(8),
            "stride of 8 bytes is too short",
        ),
        (
            "/bufferViews/0/buffer",
            json!(1),
            "buffer 1 is out of range",
        ),
        ("/buffers/0/byteLength", json!(400), "should have 400 bytes"),
        (
            "/meshes/0/primitives/0/material",
            json!(0),
            "material 0 is out of range",
        ),
        (
            "/meshes/0/primitives/0/indices",
            json!(0),
            "indices must be single unsigned integers",
        ),
        (
            "/meshes/0/primitives/0/mode",
            json!(9),
            "not a primitive mode",
        ),
        ("/meshes/0/primitives/0/mode", json!(1), "no triangles"),
        (
            "/nodes/0/mesh",
            json!(1),
            "node 0: mesh 1 is out of range: there are 1",
        ),
        (
            "/nodes/0/children",
            json!([4]),
            "child node 4 is out of range",
        ),
        ("/scenes/0/nodes", json!([4]), "node 4 is out of range"),
        ("/scene", json!(1), "scene 1 is out of range"),
    ] {
        assert_edit_refused(&Gltf::triangle(), pointer, value, cause);
    }
    let mut gltf = Gltf::triangle();
    gltf.attribute("NORMAL", &[[0.0, 0.0, 1.0]; 2]);
    gltf.assert_refused("NORMAL: it has 2 elements, but there are 3 positions");
    gltf.primitive()["indices"] = gltf.accessor(U16, &[[0u16], [1], [3]]).into();
    gltf.assert_refused("vertex index 3 is out of range: there are 3");

    assert_edit_refused(
        &sparse(),
        "/accessors/0/count",
        json!(2),
        "sparse data: index 2 is out of range",
    );
    assert_edit_refused(
        &sparse(),
        "/accessors/0/sparse/count",
        json!(9),
        "sparse data: its 9 elements do not fit",
    );
    assert_edit_refused(
        &instanced(),
        "/accessors/1/count",
        json!(1),
        "different counts",
    );
    assert_edit_refused(
        &skinned(),
        "/skins/0/joints",
        json!([1]),
        "joint 1 is out of range",
    );
    assert_edit_refused(
        &skinned(),
        "/skins/0/joints",
        json!([0, 1, 2]),
        "3 joints but 2 inverse bind matrices",
    );
    assert_edit_refused(
        &morphed(),
        "/accessors/4/count",
        json!(3),
        "animation 0: 2 keyframes of weights have 3 numbers",
    );
}

#[test]
fn numbers_that_are_not_finite_are_refused() {
    let mut gltf = Gltf::triangle();
    assert_edit_refused(
        &gltf,
        "/nodes/0/translation",
        json!([1e39, 0, 0]),
        "node 0: a number is not finite",
    );
    for word in ["NaN", "-Infinity"] {
        assert_refused(
            "a.gltf",
            gltf.text("a.bin").replace("5126", word),
            "a number is not finite",
        );
    }
    let huge = json!([1e30, 1e30, 1e30]);
    assert_edit_refused(
        &gltf,
        "/nodes",
        json!([{"scale": huge, "children": [1]}, {"scale": huge, "mesh": 0}]),
        "not finite",
    );
    gltf.attribute("POSITION", &[[0.0; 3], [f32::NAN; 3], [1.0; 3]]);
    gltf.assert_refused("mesh 0: POSITION: accessor 1: a number is not finite");

    let mut gltf = Gltf::triangle();
    let target = json!({"node": 0, "path": "scale"});
    gltf.animate(target.clone(), "STEP", &[[0.0]], &[[f32::INFINITY; 3]]);
    gltf.assert_refused("animation 0: accessor 2: a number is not finite");
    gltf.animate(target, "STEP", &[[1.0], [0.0]], &[[1.0; 3]; 2]);
    gltf.assert_refused("keyframe times go backwards");
}

#[test]
fn cycles_are_refused() {
    for (nodes, cause) in [
        (
            json!([{"mesh": 0, "children": [0]}]),
            "cycle: node 0 is its own ancestor",
        ),
        (
            json!([{"mesh": 0}, {"children": [2]}, {"children": [1, 0]}]),
            "the nodes form a cycle",
        ),
        (
            json!([{"children": [1]}, {"children": [2]}, {"children": [1], "mesh": 0}]),
            "with no cycle",
        ),
    ] {
        assert_edit_refused(&Gltf::triangle(), "/nodes", nodes, cause);
    }
}

#[test]
fn what_is_not_supported_is_named() {
    let mut gltf = Gltf::triangle();
    gltf.json["extensionsUsed"] = json!(["KHR_texture_basisu"]);
    assert_eq!(
        gltf.load().triangle_count(),
        1,
        "an optional extension is ignored"
    );
    assert_edit_refused(
        &gltf,
        "/extensionsRequired",
        json!(["KHR_texture_basisu"]),
        "requires the glTF extension \"KHR_texture_basisu\"",
    );
    assert_edit_refused(
        &gltf,
        "/extensionsRequired",
        json!(["two\nlines"]),
        "two\\nlines",
    );
    assert_edit_refused(
        &gltf,
        "/asset/minVersion",
        json!("2.1"),
        "version \"2.1\" is not supported",
    );
    assert_refused(
        "a.gltf",
        r#"{"meshes": {"box": {}}, "asset": {"version": "1.0"}}"#,
        "version \"1.0\" is not supported",
    );
    assert_refused(
        "a.glb",
        b"glTF\x01\0\0\0\x0c\0\0\0",
        "GLB version 1 is not supported",
    );
    assert_refused("a.gltf", "v 0 0 0", "this is not valid glTF");
}

#[test]
fn damaged_compressed_data_is_refused() {
    let (packed, pointer) = (
        meshopt("EXT_meshopt_compression"),
        "/bufferViews/1/extensions/EXT_meshopt_compression",
    );
    assert_edit_refused(
        &packed,
        &format!("{pointer}/byteLength"),
        json!(5),
        "buffer view 1: ",
    );
    assert_edit_refused(
        &packed,
        &format!("{pointer}/count"),
        json!(1_000_000_000),
        "8 compressed bytes cannot hold",
    );
    let draco =
        json!({"KHR_draco_mesh_compression": {"bufferView": 0, "attributes": {"POSITION": 0}}});
    assert_edit_refused(
        &Gltf::triangle(),
        "/meshes/0/primitives/0/extensions",
        draco,
        "mesh 0: its Draco data is damaged",
    );
}

/// None of these files is more than a few hundred kilobytes, and no test could afford what they declare.
#[test]
fn sizes_past_the_limits_are_refused_from_the_json_alone() {
    let zeros = |count: u64| json!([{"componentType": F32, "count": count, "type": "VEC3"}]);
    let mut gltf = Gltf::triangle();
    assert_edit_refused(
        &gltf,
        "/accessors",
        zeros(3 << 40),
        "1099511627776 triangles is past the limit of 50000000",
    );

    gltf.json["accessors"] = zeros(3_000_000);
    assert_edit_refused(
        &gltf,
        "/meshes/0/primitives/0/targets",
        json!(vec![json!({"POSITION": 0}); 1000]),
        "bytes of decompressed data",
    );
    let copies =
        json!({"mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"SCALE": 0}}}});
    assert_edit_refused(
        &gltf,
        "/nodes",
        json!([copies, copies]),
        "6000000 instances is past the limit",
    );

    let count = "/bufferViews/1/extensions/KHR_meshopt_compression/count";
    assert_edit_refused(
        &meshopt("KHR_meshopt_compression"),
        count,
        json!(1u64 << 50),
        "bytes of decompressed data",
    );

    gltf.json["accessors"] = zeros(300_000);
    gltf.json["scenes"] = json!([]);
    assert_edit_refused(
        &gltf,
        "/nodes",
        json!(vec![json!({"mesh": 0}); 20_001]),
        "triangles as drawn is past the limit",
    );

    let deep = format!(
        r#"{{"asset": {{"version": "2.0"}}, "materials": [{{"extras": {}"#,
        "[".repeat(100_000)
    );
    assert_refused("a.gltf", deep, "recursion limit exceeded");
}
