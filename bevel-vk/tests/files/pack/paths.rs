//! What is read and what is written.

use std::assert_matches;
use std::fs;

use bevel_vk::files::pack::{PackOptions, pack, plan_folder};
use bevel_vk::files::{Cause, LoadOptions, load};
use serde_json::json;

use super::{cube, furnished_cube};
use crate::support::{Folder, assert_says, png};

const TRIANGLE: &str = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";

/// Packs a folder, and returns each output's name and whether it was written.
fn pack_folder(
    folder: &Folder,
    from: &str,
    to: &str,
    options: &PackOptions,
) -> Vec<(String, bool)> {
    let jobs = plan_folder(&folder.path(from), &folder.path(to), options).unwrap();
    let name = |path: &std::path::Path| {
        path.strip_prefix(folder.path(to))
            .unwrap()
            .to_str()
            .unwrap()
            .replace('\\', "/")
    };
    jobs.into_iter()
        .map(|job| (name(&job.output), job.run(options).is_ok()))
        .collect()
}

fn outcomes(expected: &[(&str, bool)]) -> Vec<(String, bool)> {
    expected
        .iter()
        .map(|&(name, written)| (name.into(), written))
        .collect()
}

#[test]
fn the_input_is_replaced_only_when_asked() {
    let folder = Folder::new();
    let input = folder.write("in/a.glb", cube().glb());
    let mut names = vec![input.clone(), folder.path("in/../in/a.glb")];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(&input, folder.path("link.glb")).unwrap();
        names.push(folder.path("link.glb"));
    }
    for output in names {
        assert_matches!(
            pack(&input, &output, &PackOptions::default())
                .unwrap_err()
                .cause,
            Cause::IsInput
        );
    }
    assert_eq!(fs::read(&input).unwrap(), cube().glb());
    pack(
        &input,
        &input,
        &PackOptions {
            overwrite: true,
            ..PackOptions::default()
        },
    )
    .unwrap();
    assert_eq!(
        load(input, &LoadOptions::default())
            .unwrap()
            .stored_fields
            .len(),
        1
    );
}

#[test]
fn a_failure_leaves_the_destination_as_it_was() {
    let folder = Folder::new();
    let (input, output) = (
        folder.write("a.glb", &cube().glb()[..100]),
        folder.write("b.glb", "precious"),
    );
    assert_says(
        &pack(&input, &output, &PackOptions::default()).unwrap_err(),
        "a.glb",
        "",
    );
    let error = pack(&input, &folder.path("b.gltf"), &PackOptions::default()).unwrap_err();
    assert_says(&error, "b.gltf", "must end in .glb");
    assert_eq!(fs::read(output).unwrap(), b"precious");
    assert_eq!(folder.path("").read_dir().unwrap().count(), 2);
}

#[test]
fn files_outside_the_models_folder_are_embedded_only_when_allowed() {
    let folder = Folder::new();
    let outside = folder.write("private.png", png([1, 2, 3, 255]));
    folder.write("in/a.mtl", "newmtl a\nmap_Kd ../private.png\n");
    let mut inputs = vec![folder.write("in/a.obj", format!("mtllib a.mtl\nusemtl a\n{TRIANGLE}"))];
    let mut uris = vec!["../private.png", outside.to_str().unwrap()];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(&outside, folder.path("in/link.png")).unwrap();
        uris.push("link.png");
    }
    for uri in uris {
        // No material uses the image, but it would be embedded all the same.
        let mut gltf = cube();
        gltf.json["images"] = json!([{"uri": uri}]);
        inputs.push(folder.write(&format!("in/{}.glb", inputs.len()), gltf.glb()));
    }
    for input in inputs {
        let output = input.with_extension("out.glb");
        assert_matches!(
            pack(&input, &output, &PackOptions::default())
                .unwrap_err()
                .cause,
            Cause::Outside(_)
        );
        assert!(!output.exists());
        pack(
            &input,
            &output,
            &PackOptions {
                allow_outside: true,
                ..PackOptions::default()
            },
        )
        .unwrap();
        assert!(
            fs::read(output)
                .unwrap()
                .windows(4)
                .any(|bytes| bytes == b"\x89PNG")
        );
    }
}

#[test]
fn a_missing_texture_is_a_warning_and_keeps_its_reference() {
    let (folder, mut gltf) = (Folder::new(), furnished_cube());
    gltf.json["images"] = json!([{"uri": "gone.png"}]);
    let packed = pack(
        &folder.write("a.glb", gltf.glb()),
        &folder.path("b.glb"),
        &PackOptions::default(),
    )
    .unwrap();
    assert!(packed.warnings[0].contains("gone.png"));
    assert!(
        load(folder.path("b.glb"), &LoadOptions::default())
            .unwrap()
            .warnings[0]
            .contains("gone.png")
    );
}

#[test]
fn a_folder_keeps_its_layout_and_no_two_models_share_an_output() {
    let folder = Folder::new();
    for name in [
        "a.obj",
        "deep/b.OBJ",
        "deep/c.obj",
        ".hidden.obj",
        "notes.txt",
    ] {
        folder.write(&format!("in/{name}"), TRIANGLE);
    }
    folder.write("in/deep/c.glb", cube().glb());
    folder.write("in/bad.stl", "solid");
    let expected = [
        ("a.glb", true),
        ("bad.glb", false),
        ("deep/b.glb", true),
        ("deep/c.glb", true),
        ("deep/c.obj.glb", true),
    ];
    for _ in 0..2 {
        assert_eq!(
            pack_folder(&folder, "in", "in/out", &PackOptions::default()),
            outcomes(&expected)
        );
    }
}

#[test]
fn packing_a_folder_into_itself_replaces_no_other_model() {
    let folder = Folder::new();
    folder.write("a.obj", TRIANGLE);
    folder.write("a.glb", cube().glb());
    folder.write("a.obj.glb", cube().glb());
    let expected = [("a.glb", false), ("a.obj.glb", false), ("a.obj.glb", false)];
    assert_eq!(
        pack_folder(&folder, "", "", &PackOptions::default()),
        outcomes(&expected)
    );
    let expected = [("a.glb", true), ("a.obj.glb", false), ("a.obj.glb", true)];
    assert_eq!(
        pack_folder(
            &folder,
            "",
            "",
            &PackOptions {
                overwrite: true,
                ..PackOptions::default()
            }
        ),
        outcomes(&expected)
    );
}

#[test]
#[cfg(unix)]
fn links_do_not_lead_out_of_a_folder() {
    let folder = Folder::new();
    folder.write("in/a.obj", TRIANGLE);
    std::os::unix::fs::symlink(
        folder.write("private/b.obj", TRIANGLE),
        folder.path("in/b.obj"),
    )
    .unwrap();
    std::os::unix::fs::symlink(folder.path("private"), folder.path("in/more")).unwrap();
    assert_eq!(
        pack_folder(&folder, "in", "out", &PackOptions::default()),
        outcomes(&[("a.glb", true), ("b.glb", false)])
    );
}
