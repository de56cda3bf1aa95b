//! Real files, from the folder in `BEVEL_MODELS`.

#[path = "../../../../bevel-core/tests/chamfer/checks.rs"]
mod checks;

use std::path::Path;
use std::process::Command;

use bevel_core::chamfer::{Chamfer, ChamferBuilder};
use bevel_core::classic::Profile;
use bevel_vk::files::pack::{PackOptions, pack, pack_model};
use bevel_vk::files::{LoadOptions, load};
use bevel_vk::model::Model;
use bevel_vk::prepare::{Method, Radius, Source, SourceOptions};
use rayon::prelude::*;

use super::{METHODS, furnished_cube};
use crate::samples::{folder, listed};
use crate::support::Folder;

/// Prints every error that the Khronos validator finds in a folder's files, then their number.
const VALIDATE: &str = "
    const fs = require('fs'), { validateBytes } = require('gltf-validator');
    (async () => {
        const names = fs.readdirSync('.');
        for (const name of names) {
            const { issues } = await validateBytes(new Uint8Array(fs.readFileSync(name)), { maxIssues: 0 });
            const errors = issues.messages.filter(({ severity }) => severity === 0);
            for (const { code, pointer } of errors.slice(0, 3)) console.log(name, code, pointer);
        }
        console.log(names.length, 'files');
    })();";

fn validate(folder: &Path) -> String {
    let modules =
        Path::new(env!("CARGO_MANIFEST_DIR")).join("../target/tools/validator/node_modules");
    let run = Command::new("node")
        .args(["--eval", VALIDATE])
        .env("NODE_PATH", modules)
        .current_dir(folder)
        .output();
    let output = run.expect("node, which `scripts/test rust` installs with gltf-validator");
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    String::from_utf8(output.stdout).unwrap()
}

fn every_way() -> Vec<PackOptions> {
    let default = PackOptions {
        radius: Radius::Percent(0.5),
        ..PackOptions::default()
    };
    let texcoord = PackOptions {
        method: Method::Classic,
        profile: Profile::TEXCOORD,
        ..default
    };
    let methods = METHODS.map(|method| PackOptions { method, ..default });
    methods
        .into_iter()
        .chain([
            texcoord,
            PackOptions {
                join: true,
                ..default
            },
        ])
        .collect()
}

fn read(path: &Path) -> Model {
    load(
        path,
        &LoadOptions {
            textures: false,
            ..LoadOptions::default()
        },
    )
    .unwrap()
}

#[test]
#[ignore = "needs the models in BEVEL_MODELS"]
fn every_model_packs_to_valid_gltf_by_every_method() {
    let (own, out) = (Folder::new(), Folder::new());
    let mut inputs: Vec<_> = listed()
        .into_iter()
        .map(|(name, _)| folder().join(name))
        .collect();
    inputs.extend([
        own.write("furnished.glb", furnished_cube().glb()),
        own.path("built-in.glb"),
    ]);
    pack_model(
        bevel_vk::showcase::model(),
        &own.path("built-in.glb"),
        &PackOptions::default(),
    )
    .unwrap();
    inputs.par_iter().for_each(|input| {
        let before = read(input);
        for (number, options) in every_way().iter().enumerate() {
            let output = out.path(&format!(
                "{} {number} {:?}.glb",
                input.file_name().unwrap().display(),
                options.method
            ));
            pack(input, &output, options).unwrap();
            let after = read(&output);
            assert_eq!(after.warnings, [""; 0], "{output:?}");
            assert!(
                options.method == Method::Chamfer
                    || after.triangle_count() == before.triangle_count(),
                "{output:?}"
            );
            assert!(
                options.join || after.animations == before.animations,
                "{output:?}"
            );
            let fields = if options.method == Method::Field {
                after.objects.len()
            } else {
                0
            };
            assert_eq!(after.stored_fields.len(), fields, "{output:?}");
        }
    });
    assert_eq!(
        validate(&out.path("")),
        format!("{} files\n", inputs.len() * every_way().len())
    );
}

#[test]
#[ignore = "needs the models in BEVEL_MODELS"]
fn every_cad_model_is_chamfered_closed_unflipped_and_wide() {
    let names: Vec<_> = listed()
        .into_iter()
        .map(|(name, _)| name)
        .filter(|name| name.starts_with("cad/"))
        .collect();
    assert!(!names.is_empty());
    for name in names {
        let source = Source::new(read(&folder().join(&name)), &SourceOptions::default()).unwrap();
        let (analysis, radius, mut chamfer) = (
            source.analysis(0),
            source.radius(Radius::Percent(0.5)),
            Chamfer::default(),
        );
        ChamferBuilder::default()
            .build(analysis, radius, None, &mut chamfer)
            .unwrap();
        assert_eq!(
            (
                checks::unpaired_edges(&chamfer),
                checks::flipped_faces(&chamfer)
            ),
            (0, 0),
            "{name}"
        );
        let reach = checks::reach(analysis, &chamfer, f64::from(radius) / 2.0);
        println!("{name}: {reach:.3?}");
        assert!(
            reach.cut >= 0.95 && reach.width >= 0.85,
            "{name}: {reach:?}"
        );
    }
}
