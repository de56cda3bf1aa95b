//! Real files, from the folder in `BEVEL_MODELS`.

use std::path::PathBuf;

use bevel_vk::files::gltf::Document;
use bevel_vk::files::{LoadOptions, load};
use glam::Vec3;

use crate::promises;
use crate::support::areas;

pub fn folder() -> PathBuf {
    std::env::var_os("BEVEL_MODELS")
        .expect("BEVEL_MODELS is not set")
        .into()
}

/// The files and triangle counts in the folder's README.
pub fn listed() -> Vec<(String, usize)> {
    let readme = std::fs::read_to_string(folder().join("README.md")).unwrap();
    let row = |line: &str| {
        let (name, rest) = line.strip_prefix("| `")?.split_once('`')?;
        let count = rest.split('|').nth(1)?.trim().replace(',', "");
        Some((name.to_owned(), count.parse().unwrap()))
    };
    readme.lines().filter_map(row).collect()
}

#[test]
#[ignore = "needs the models in BEVEL_MODELS"]
fn every_model_has_its_listed_triangle_count() {
    let listed = listed();
    assert!(
        listed.len() >= 30,
        "the README lists {} models",
        listed.len()
    );
    for (name, triangles) in listed {
        let model = load(folder().join(&name), &LoadOptions::default()).unwrap();
        assert_eq!(model.triangle_count(), triangles, "{name}");
        promises::check(&model);
        let is_about_an_absent_library = |warning: &String| warning.starts_with("material library");
        assert!(
            model.warnings.iter().all(is_about_an_absent_library),
            "{name}: {:?}",
            model.warnings
        );
    }
}

#[test]
#[ignore = "needs the models in BEVEL_MODELS"]
fn compressed_models_have_normals_that_fit_their_faces() {
    for name in ["game/dream-apartment.glb", "formats/gltf/Rover_1_draco.glb"] {
        let document = Document::open(folder().join(name), &LoadOptions::default()).unwrap();
        assert!(
            !document
                .json()
                .unwrap()
                .to_string()
                .contains("_compression"),
            "{name}"
        );
        let model = document.model(&LoadOptions::default()).unwrap();
        let mut agreeing = 0;
        for object in model
            .instances
            .iter()
            .map(|instance| &model.objects[instance.object])
        {
            let normals = object
                .indices
                .iter()
                .step_by(3)
                .map(|&index| Vec3::from(object.normals[index as usize]));
            agreeing += normals
                .zip(areas(object))
                .filter(|(normal, area)| normal.dot(*area) >= 0.5 * area.length())
                .count();
        }
        assert!(
            agreeing * 10 > model.triangle_count() * 9,
            "{name}: {agreeing}"
        );
    }
}

#[test]
#[ignore = "needs the models in BEVEL_MODELS"]
fn a_polygon_with_a_hole_has_no_flipped_triangle() {
    let model = load(
        folder().join("formats/obj/concave_polygon.obj"),
        &LoadOptions::default(),
    )
    .unwrap();
    assert!(areas(&model.objects[0]).iter().all(|area| area.x >= 0.0));
}
