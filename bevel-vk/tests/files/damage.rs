//! Seeded random damage: a file is refused in one line, or gives a sound model.

use bevel_vk::files::{LoadOptions, load_bytes};
use serde_json::{Value, json};

use crate::builder::Gltf;
use crate::support::{Folder, assert_says};
use crate::{gltf_geometry, gltf_materials, gltf_scenes, obj, ply, promises, stl};

struct Random(u64);

impl Random {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self
            .0
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % bound
    }
}

/// Whether the file loaded.
fn survives(folder: &Folder, name: &str, bytes: Vec<u8>) -> bool {
    let loaded = load_bytes(bytes, &folder.path(name), &LoadOptions::default());
    loaded
        .inspect(promises::check)
        .inspect_err(|error| assert_says(error, name, ": "))
        .is_ok()
}

fn gltf_files() -> [Gltf; 7] {
    let material = json!({"normalTexture": {"index": 1, "scale": 1}, "alphaMode": "MASK", "extras": {"bevelAtlas": [2, 2]}});
    [
        gltf_geometry::sparse(),
        gltf_geometry::draco(),
        gltf_geometry::meshopt("EXT_meshopt_compression"),
        gltf_materials::with_material(material),
        gltf_scenes::instanced(),
        gltf_scenes::morphed(),
        gltf_scenes::skinned(),
    ]
}

#[test]
fn damaged_bytes_never_panic() {
    let others = [
        (
            "a.obj",
            format!(
                "{}s 1\nv 2 2 2 1 0 0\nf 1 2 5 3 4\no b\nf -1 -2 -3\n",
                obj::SQUARE
            )
            .into_bytes(),
        ),
        ("a.stl", stl::TEXT.into()),
        ("a.stl", stl::binary("solid", 2, &[[[1.0, 2.0, 3.0]; 3]; 2])),
        ("a.ply", ply::text().into_bytes()),
        ("a.ply", ply::binary(false)),
    ];
    let (folder, mut random) = (Folder::new(), Random(1));
    for (name, clean) in others
        .into_iter()
        .chain(gltf_files().map(|gltf| ("a.glb", gltf.glb())))
    {
        let mut damage = || {
            let mut bytes = clean.clone();
            for _ in 0..=random.below(3) {
                let at = random.below(bytes.len());
                match random.below(4) {
                    0 => bytes[at] = random.below(256) as u8,
                    1 => drop(bytes.remove(at)),
                    _ => bytes[at] = b"0123456789-./\\ \n"[random.below(16)],
                }
            }
            bytes
        };
        let loaded = (0..1000)
            .filter(|_| survives(&folder, name, damage()))
            .count();
        assert!(
            (1..1000).contains(&loaded),
            "{loaded} damaged {name} files loaded"
        );
    }
}

fn numbers(value: &mut Value) -> Vec<&mut Value> {
    match value {
        Value::Number(_) => vec![value],
        Value::Array(items) => items.iter_mut().flat_map(numbers).collect(),
        Value::Object(properties) => properties.values_mut().flat_map(numbers).collect(),
        _ => Vec::new(),
    }
}

#[test]
fn no_number_in_a_gltf_can_cause_a_panic() {
    let folder = Folder::new();
    let replacements = [
        0.0,
        1.0,
        2.0,
        3.0,
        4.0,
        6.0,
        5121.0,
        4_294_967_296.0,
        9e15,
        3e38,
        1e300,
        -1.0,
    ];
    for mut clean in gltf_files() {
        let places = 0..numbers(&mut clean.json).len();
        let edits = places.flat_map(|place| replacements.map(|number| (place, number)));
        let loaded = edits.filter(|&(place, number)| {
            let mut gltf = clean.clone();
            *numbers(&mut gltf.json)[place] = number.into();
            survives(&folder, "a.glb", gltf.glb())
        });
        assert!(loaded.count() > 0);
    }
}
