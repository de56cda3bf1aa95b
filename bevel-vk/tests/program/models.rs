//! Real files, from the folder in `BEVEL_MODELS`, through `inspect` and `render`.

use std::path::{Path, PathBuf};

use bevel_vk::files::{Format, LoadOptions, load};
use rayon::prelude::*;

use crate::{Desk, covered, json, succeed};

fn models_under(folder: &Path) -> Vec<PathBuf> {
    let paths = folder
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let found = paths.flat_map(|path| {
        if path.is_dir() {
            models_under(&path)
        } else {
            vec![path]
        }
    });
    found.filter(|path| Format::of(path).is_ok()).collect()
}

pub fn for_each_model(check: impl Fn(&Desk, &Path) + Sync) {
    let folder = std::env::var_os("BEVEL_MODELS").expect("BEVEL_MODELS is not set");
    let models = models_under(&Path::new(&folder).canonicalize().unwrap());
    assert!(models.len() >= 30, "only {} models", models.len());
    models
        .par_iter()
        .for_each(|model| check(&Desk::new(), model));
}

#[test]
#[ignore = "needs the models in BEVEL_MODELS"]
fn every_model_is_inspected() {
    for_each_model(|desk, model| {
        let options = LoadOptions {
            textures: false,
            ..LoadOptions::default()
        };
        let triangles = load(model, &options).unwrap().triangle_count();
        for command in ["inspect --json", "inspect --json --join"] {
            let report = json(desk.bevel(command).arg(model));
            assert_eq!(report["triangles"], triangles, "{model:?}");
            assert!(report["radius"].as_f64().unwrap() > 0.0, "{model:?}");
        }
    });
}

#[test]
#[ignore = "needs the models in BEVEL_MODELS"]
fn every_method_draws_every_model_with_unit_normals() {
    for_each_model(|desk, model| {
        for [left, right] in [
            ["flat", "field"],
            ["classic", "article"],
            ["chamfer", "dominant"],
        ] {
            let options = format!("--compare {left} --method {right} --aov normal --size 128x64");
            succeed(
                desk.bevel(&format!("render --validate -o out.exr {options}"))
                    .arg(model),
            );
            let picture = desk.picture("out.exr");
            for (method, x) in [(left, 0), (right, 64)] {
                let normals =
                    covered(&image::imageops::crop_imm(&picture, x, 0, 64, 64).to_image());
                assert!(
                    normals.len() > 20,
                    "{model:?} by {method} covers {} pixels",
                    normals.len()
                );
                assert!(
                    normals
                        .iter()
                        .all(|normal| (normal.length() - 1.0).abs() < 0.01),
                    "{model:?} by {method}"
                );
            }
        }
    });
}

#[test]
#[ignore = "needs the models in BEVEL_MODELS"]
fn every_model_draws_in_colour() {
    for_each_model(|desk, model| {
        succeed(
            desk.bevel("render --validate -o out.exr --size 64x64 --time 0.5")
                .arg(model),
        );
        let colors = covered(&desk.picture("out.exr"));
        assert!(colors.iter().all(|color| color.is_finite()), "{model:?}");
        assert!(
            colors.iter().any(|color| color.max_element() > 0.02),
            "{model:?}"
        );
    });
}
