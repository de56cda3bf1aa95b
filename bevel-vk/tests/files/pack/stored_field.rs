//! Fields in files: used, checked, and noticed when out of date.

use bevel_core::field::FieldView;
use bevel_vk::files::pack::pack;
use bevel_vk::files::{LoadOptions, load};
use bevel_vk::model::Model;
use bevel_vk::prepare::{Method, Radius, Recipe, Source, SourceOptions};
use bevel_vk::render::BevelData;
use serde_json::json;

use super::{Output, by, cube};
use crate::support::assert_says;

fn drawn_words(model: Model, radius: Radius) -> Vec<u32> {
    let source = Source::new(model, &SourceOptions::default()).unwrap();
    let recipe = Recipe::new(Method::Field, source.radius(radius));
    let BevelData::Field(words) = source.prepare(&recipe).unwrap().remove(0).bevel else {
        panic!("no field")
    };
    words
}

/// Changes the bytes of one of the file's buffer views.
fn tamper(output: &Output, view: &serde_json::Value, change: impl Fn(&mut [u8])) {
    let document = output.document();
    let (view, mut file) = (
        document.view(view.as_u64().unwrap() as usize).unwrap(),
        std::fs::read(&output.path).unwrap(),
    );
    let start = file
        .windows(view.len())
        .position(|bytes| bytes == view)
        .unwrap();
    change(&mut file[start..][..view.len()]);
    std::fs::write(&output.path, file).unwrap();
}

#[test]
fn a_stored_field_is_drawn_unless_another_radius_is_asked_for() {
    let mut model = Output::of(&cube(), &by(Method::Field)).model();
    assert_eq!(
        model.stored_fields[0].words,
        drawn_words(cube().load(), Radius::Length(0.2))
    );
    // Another shape's field shows that it is not built again.
    let step = bevel_core::shapes::step();
    let other = drawn_words(
        super::mesh(&step.positions, &step.indices).load(),
        Radius::Length(0.2),
    );
    model.stored_fields[0].words = other.clone();
    assert_eq!(drawn_words(model.clone(), Radius::Auto), other);
    assert_eq!(drawn_words(model.clone(), Radius::Length(0.2)), other);
    assert_eq!(
        FieldView::new(&drawn_words(model, Radius::Length(0.3)))
            .unwrap()
            .radius(),
        0.3
    );
}

#[test]
fn a_field_is_left_out_once_its_mesh_has_changed() {
    let output = Output::of(&cube(), &by(Method::Field));
    let json = output.json();
    let positions = json["meshes"][0]["primitives"][0]["attributes"]["POSITION"]
        .as_u64()
        .unwrap();
    tamper(
        &output,
        &json["accessors"][positions as usize]["bufferView"],
        |bytes| {
            bytes[..4].copy_from_slice(&0.5f32.to_le_bytes());
        },
    );
    let model = output.model();
    assert!(model.stored_fields.is_empty());
    assert!(model.warnings[0].contains("has changed since its field was stored"));
}

#[test]
fn a_damaged_field_is_refused_and_packing_again_mends_it() {
    let output = Output::of(&cube(), &by(Method::Field));
    tamper(
        &output,
        &output.json()["meshes"][0]["extensions"]["BEVEL_field"]["bufferView"],
        |bytes| bytes[200] ^= 1,
    );
    assert_says(
        &load(&output.path, &LoadOptions::default()).unwrap_err(),
        "out.glb",
        "BEVEL_field",
    );
    let mended = output.folder.path("mended.glb");
    pack(&output.path, &mended, &by(Method::Field)).unwrap();
    assert_eq!(
        load(mended, &LoadOptions::default())
            .unwrap()
            .stored_fields
            .len(),
        1
    );
}

#[test]
fn nodes_of_very_different_sizes_share_vertices_but_not_a_field() {
    let mut gltf = cube();
    gltf.json["nodes"] =
        json!([{"mesh": 0, "scale": [10, 10, 10]}, {"mesh": 0}, {"mesh": 0, "scale": [1.2, 5, 5]}]);
    gltf.json["scenes"] = json!([{"nodes": [0, 1, 2]}]);
    let output = Output::of(&gltf, &by(Method::Field));
    let (json, model) = (output.json(), output.model());
    assert_eq!(
        json["meshes"][0]["primitives"],
        json["meshes"][1]["primitives"]
    );
    assert_eq!(
        [0, 1, 2].map(|node| json["nodes"][node]["mesh"].as_u64().unwrap()),
        [1, 0, 0]
    );
    let reach = |field: usize| {
        FieldView::new(&model.stored_fields[field].words)
            .unwrap()
            .radius()
    };
    assert_eq!([reach(0), reach(1)], [0.2, 0.02]);
    assert!(json["extensionsRequired"].is_null());
}
