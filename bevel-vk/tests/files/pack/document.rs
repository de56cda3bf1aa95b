//! What survives in a glTF file, and what each method adds to it.

use bevel_core::classic::{self, ClassicOptions, Profile};
use bevel_core::shapes;
use bevel_vk::files::pack::{PackOptions, pack};
use bevel_vk::files::{LoadOptions, load};
use bevel_vk::prepare::Method;
use serde_json::{Value, json};

use super::{METHODS, Output, by, cube, furnished_cube};
use crate::support::{Folder, corners, png};

#[test]
fn everything_but_the_geometry_survives_every_method() {
    let gltf = furnished_cube();
    let before = gltf.load();
    for method in METHODS {
        let output = Output::of(&gltf, &by(method));
        let (json, document, after) = (output.json(), output.document(), output.model());
        for list in [
            "nodes",
            "scenes",
            "skins",
            "animations",
            "materials",
            "textures",
            "images",
            "extensions",
            "extras",
        ] {
            assert_eq!(json[list], gltf.json[list], "{list} by {method:?}");
        }
        for key in ["name", "extras"] {
            assert_eq!(json["meshes"][0][key], gltf.json["meshes"][0][key]);
        }
        let number = |key: &str| json["extensions"]["ACME_data"][key].as_u64().unwrap() as usize;
        assert_eq!(document.view(number("bufferView")).unwrap(), b"acme");
        assert_eq!(
            document.accessor(number("accessor")).unwrap().floats(),
            [4.0, 2.0]
        );
        assert_eq!(
            (&after.animations, &after.images),
            (&before.animations, &before.images)
        );
        assert_eq!(after.objects[0].morph_targets.len(), 1);
        assert!(output.attribute("_ID").iter().all(|&id| id == 7.0));
    }
}

#[test]
fn points_and_lines_stay_beside_the_triangles() {
    let mut gltf = cube();
    let lines = json!({"attributes": {"POSITION": 0}, "mode": 1});
    gltf.json["meshes"][0]["primitives"]
        .as_array_mut()
        .unwrap()
        .insert(0, lines.clone());
    for method in METHODS {
        let output = Output::of(&gltf, &by(method));
        assert_eq!(output.json()["meshes"][0]["primitives"][0], lines);
        assert_eq!(
            output.attribute("POSITION"),
            shapes::cube().positions.as_flattened()
        );
    }
}

#[test]
fn classic_attributes_are_the_profiles_own_bytes() {
    let output = Output::of(&cube(), &by(Method::Classic));
    let expected = classic::pack(
        &shapes::cube().mesh(),
        &Profile::COMPACT,
        &ClassicOptions::default(),
    )
    .unwrap();
    let (json, document) = (output.json(), output.document());
    let accessor = |name: &str| {
        let number = json["meshes"][0]["primitives"][0]["attributes"][name]
            .as_u64()
            .unwrap();
        document.accessor(number as usize).unwrap()
    };
    let channels = |vertex| {
        Profile::COMPACT
            .channels
            .iter()
            .flat_map(move |channel| accessor(channel.name).element(vertex))
    };
    assert_eq!(
        (0..36).flat_map(channels).copied().collect::<Vec<_>>(),
        expected.vertices
    );
    assert_eq!(
        json["meshes"][0]["extensions"]["BEVEL_classic"]["profile"],
        "compact"
    );
}

#[test]
fn the_texcoord_profile_goes_after_the_meshs_own_sets() {
    let options = PackOptions {
        profile: Profile::TEXCOORD,
        ..by(Method::Classic)
    };
    let [bare, furnished] = [cube(), furnished_cube()].map(|gltf| Output::of(&gltf, &options));
    let names = bare.json()["meshes"][0]["primitives"][0]["attributes"].clone();
    assert!(
        names
            .as_object()
            .unwrap()
            .keys()
            .all(|name| !name.starts_with('_'))
    );
    assert_eq!(bare.attribute("TEXCOORD_0"), [0.0; 72]);
    for set in 1..=5 {
        assert_eq!(
            bare.attribute(&format!("TEXCOORD_{set}")),
            furnished.attribute(&format!("TEXCOORD_{}", set + 1))
        );
    }
    assert!(
        furnished
            .attribute("TEXCOORD_1")
            .iter()
            .all(|&uv| uv == 0.0 || uv == 1.0)
    );
}

#[test]
fn packing_again_replaces_what_was_added() {
    let texcoord = PackOptions {
        profile: Profile::TEXCOORD,
        ..by(Method::Classic)
    };
    for options in [by(Method::Field), by(Method::Classic), texcoord] {
        let output = Output::of(&furnished_cube(), &options);
        let (first, size) = (output.json(), output.path.metadata().unwrap().len());
        let again = PackOptions {
            overwrite: true,
            ..options
        };
        pack(&output.path, &output.path, &again).unwrap();
        assert_eq!(
            output.json()["meshes"][0]["extensions"],
            first["meshes"][0]["extensions"]
        );
        assert!(output.path.metadata().unwrap().len() < size + 64);

        pack(
            &output.path,
            &output.path,
            &PackOptions {
                method: Method::Flat,
                ..again
            },
        )
        .unwrap();
        assert!(!output.json().to_string().contains("BEVEL"));
    }
}

#[test]
fn an_obj_keeps_its_objects_materials_and_textures() {
    let folder = Folder::new();
    folder.write("paint.png", png([1, 2, 3, 255]));
    folder.write(
        "a.mtl",
        "newmtl lamp\nKe 4 2 0\nd 0.5\nnewmtl wood\nmap_Kd -s 2 3 -clamp on paint.png\n",
    );
    let text = "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nvt 0.25 0.5\n\
        o first\nusemtl lamp\nf 1 2 3\no second\nusemtl wood\nf 1/1 4/1 2/1\n";
    let before = folder.load("a.obj", text);
    pack(
        &folder.path("a.obj"),
        &folder.path("a.glb"),
        &by(Method::Field),
    )
    .unwrap();
    let after = load(folder.path("a.glb"), &LoadOptions::default()).unwrap();
    assert_eq!((after.objects.len(), &after.images), (2, &before.images));
    for (a, b) in before.objects.iter().zip(&after.objects) {
        assert_eq!((&a.name, corners(a)), (&b.name, corners(b)));
        assert_eq!(
            before.materials[a.primitives[0].material],
            after.materials[b.primitives[0].material]
        );
    }
}

#[test]
fn joining_writes_one_mesh() {
    let mut gltf = cube();
    gltf.json["nodes"] = json!([{"mesh": 0}, {"mesh": 0, "translation": [1.0, 1.0, 1.0]}]);
    gltf.json["scenes"] = json!([{"nodes": [0, 1]}]);
    let model = Output::of(
        &gltf,
        &PackOptions {
            join: true,
            ..by(Method::Field)
        },
    )
    .model();
    assert_eq!(
        (
            model.instances.len(),
            model.triangle_count(),
            model.stored_fields.len()
        ),
        (1, 24, 1)
    );
    assert_eq!(model.bounds(), gltf.load().bounds());
}

/// The JSON pointer of every value in a document.
fn pointers(value: &Value, at: String) -> Vec<String> {
    let children: Vec<_> = match value {
        Value::Array(items) => items
            .iter()
            .enumerate()
            .map(|(key, item)| (key.to_string(), item))
            .collect(),
        Value::Object(members) => members
            .iter()
            .map(|(key, member)| (key.clone(), member))
            .collect(),
        _ => Vec::new(),
    };
    let below = children
        .into_iter()
        .flat_map(|(key, child)| pointers(child, format!("{at}/{key}")));
    below.chain([at.clone()]).collect()
}

#[test]
fn a_wrong_value_anywhere_gives_an_error_or_a_file_that_loads() {
    let mut gltf = furnished_cube();
    gltf.json["meshes"][0]["extensions"] = json!({"BEVEL_field": {"bufferView": 0, "radius": 1}, "BEVEL_classic": {"attributes": ["_ID"]}});
    let folder = Folder::new();
    let wrong = [
        json!(null),
        json!([]),
        json!({}),
        json!(0),
        json!(3),
        json!(9999),
        json!("VEC2"),
    ];
    let mut methods = METHODS.into_iter().cycle();
    for pointer in pointers(&gltf.json, String::new()) {
        for value in &wrong {
            let mut damaged = gltf.clone();
            *damaged.json.pointer_mut(&pointer).unwrap() = value.clone();
            let (input, output) = (
                folder.write("in.glb", damaged.glb()),
                folder.path("out.glb"),
            );
            let method = methods.next().unwrap();
            if pack(&input, &output, &by(method)).is_ok() {
                let loaded = load(&output, &LoadOptions::default());
                assert!(
                    loaded.is_ok(),
                    "{pointer} = {value} by {method:?}: {loaded:?}"
                );
            }
        }
    }
}
