//! Real files, from the folder in `BEVEL_MODELS`.

use std::path::PathBuf;

use bevel_vk::files::{LoadOptions, load};

fn folder() -> PathBuf {
    std::env::var_os("BEVEL_MODELS")
        .expect("BEVEL_MODELS is not set")
        .into()
}

/// The files and triangle counts in the folder's README.
fn listed() -> Vec<(String, usize)> {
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
    }
}
