use bevel_vk::files::{LoadOptions, load};
use bevel_vk::model::{AlphaMode, Model, Wrap};

use crate::support::{Folder, assert_near, png};

const MESH: &str = "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\n";
const FACE: &str = "f 1/1 2/1 3/1\n";
const RED: [u8; 4] = [255, 0, 0, 255];

/// One triangle, whose material is the model's second.
fn with_material(folder: &Folder, statements: &str) -> Model {
    folder.write("a.mtl", format!("newmtl paint\n{statements}\n"));
    folder.load("a.obj", format!("mtllib a.mtl\n{MESH}usemtl paint\n{FACE}"))
}

#[test]
fn faces_are_gathered_by_material() {
    let folder = Folder::new();
    // The names differ only in bytes that are not UTF-8.
    folder.write(
        "my paints.mtl",
        b"\xef\xbb\xbfnewmtl m \xb2\xc4\r\nKd 1 0 0\r\n\r\nnewmtl m \xd6\xca\r\n\tkd\t0.5\r\n",
    );
    let (first, second, face) = (
        &b"usemtl m \xb2\xc4\n"[..],
        &b"usemtl m \xd6\xca\n"[..],
        FACE.as_bytes(),
    );
    let model = folder.load(
        "a.obj",
        [
            b"mtllib my paints.mtl\n",
            MESH.as_bytes(),
            first,
            face,
            second,
            face,
            first,
            face,
        ]
        .concat(),
    );
    let primitives = model.objects[0].primitives.iter();
    let found: Vec<_> = primitives
        .map(|part| {
            (
                part.indices.clone(),
                model.materials[part.material].base_color,
            )
        })
        .collect();
    assert_eq!(
        found,
        [(0..6, [1.0, 0.0, 0.0, 1.0]), (6..9, [0.5, 0.5, 0.5, 1.0])]
    );
    assert_eq!(model.warnings, [""; 0]);
}

#[test]
fn one_line_may_name_several_libraries() {
    let folder = Folder::new();
    folder.write("a.mtl", "newmtl a\nKd 1 0 0\n");
    folder.write("sub/b.mtl", "newmtl b\nmap_Kd red.png\n");
    folder.write("sub/red.png", png(RED));
    let model = folder.load(
        "a.obj",
        format!("mtllib a.mtl sub/b.mtl\n{MESH}usemtl a\n{FACE}usemtl b\n{FACE}"),
    );
    assert_eq!(
        (model.materials[1].base_color[1], &model.images[0].rgba[..]),
        (0.0, &RED[..])
    );
}

#[test]
fn factors_become_metallic_roughness() {
    let material = |statements| {
        with_material(&Folder::new(), statements)
            .materials
            .remove(1)
    };
    let glass = material("Kd 0.1 0.2 0.3\nNs 250\nKe 2 0 0\nTr 0.9\nd 0.25\nPm 1");
    assert_near(glass.base_color, [0.1, 0.2, 0.3, 0.25]);
    assert_eq!(
        (glass.roughness, glass.metallic, glass.emissive),
        (0.5, 1.0, [2.0, 0.0, 0.0])
    );
    assert_eq!(glass.alpha_mode, AlphaMode::Blend);
    assert_eq!(material("Pr 0.125\nNs 250").roughness, 0.125);
    assert_eq!(material("Tr 0.25").base_color[3], 0.75);
    assert_eq!(material("Tr 1").alpha_mode, AlphaMode::Opaque);
}

#[test]
fn texture_paths_from_any_system_are_found() {
    let folder = Folder::new();
    folder.write("maps/old oak #2.png", png(RED));
    for path in [
        "maps/old oak #2.png",
        "maps\\old oak #2.png",
        ".\\\\maps\\\\old oak #2.png",
        "\"maps/old oak #2.png\"",
        "Maps\\Old Oak #2.PNG",
        "C:\\Users\\me\\project\\maps\\old oak #2.png",
        "-bm 0.5 -s 1 1 -blendu on maps/old oak #2.png",
    ] {
        let model = with_material(&folder, &format!("Kd 0 0 0\nmap_Kd {path}"));
        assert_eq!(model.warnings, [""; 0], "{path}");
        assert_eq!(
            (&model.images[0].rgba[..], model.materials[1].base_color),
            (&RED[..], [1.0; 4])
        );
    }
}

#[test]
fn texture_options_follow_the_flipped_v() {
    let folder = Folder::new();
    folder.write("red.png", png(RED));
    let model = with_material(
        &folder,
        "map_Kd -s 2 3 1 -o 0.5 0.25 -clamp on red.png\nmap_d red.png",
    );
    let texture = model.materials[1].base_color_texture.unwrap();
    let [u, v] = model.objects[0].uvs[0][0];
    assert_near(
        texture.transform.rows().map(|[a, b, c]| a * u + b * v + c),
        [0.5, 1.0 - 0.25],
    );
    assert_eq!(
        (texture.sampler.wrap, model.materials[1].alpha_mode),
        ([Wrap::Clamp; 2], AlphaMode::Blend)
    );
}

#[test]
fn a_grey_bump_map_is_not_taken_for_normals() {
    for (texel, is_normal_map) in [([128, 128, 255, 255], true), ([90, 90, 90, 255], false)] {
        let folder = Folder::new();
        folder.write("bump.png", png(texel));
        let material = with_material(&folder, "map_Bump -bm 0.5 bump.png")
            .materials
            .remove(1);
        assert_eq!(
            (material.normal_texture.is_some(), material.normal_scale),
            (is_normal_map, 0.5)
        );
    }
}

#[test]
fn what_is_missing_or_wrong_is_a_warning() {
    let folder = Folder::new();
    let model = folder.load(
        "a.obj",
        format!("mtllib gone.mtl\n{MESH}usemtl paint\n{FACE}"),
    );
    assert_eq!(
        model.warnings,
        ["material library \"gone.mtl\" is left out: the file is missing"]
    );

    let model = with_material(&folder, "Kd 1 0 0\nmap_Kd gone.png");
    assert_eq!(
        model.warnings,
        ["texture \"gone.png\" is left out: the file is missing"]
    );
    assert_eq!(
        (
            model.materials[1].base_color_texture,
            model.materials[1].base_color
        ),
        (None, [1.0, 0.0, 0.0, 1.0])
    );
    let untextured = load(
        folder.path("a.obj"),
        &LoadOptions {
            textures: false,
            ..LoadOptions::default()
        },
    );
    assert_eq!(untextured.unwrap().warnings, model.warnings);

    folder.write("half.png", &png(RED)[..40]);
    assert!(with_material(&folder, "map_Kd half.png").warnings[0].contains("damaged or cut short"));

    let model = with_material(&folder, "Ns 1,5\nKd 1 0 0");
    assert!(model.warnings[0].contains("\"a.mtl\", line 2: \"1,5\" has a decimal comma"));
    assert_eq!(model.materials[1].base_color, [1.0, 0.0, 0.0, 1.0]);

    let model = folder.load("b.obj", format!("mtllib a.mtl\n{MESH}usemtl other\n{FACE}"));
    assert_eq!(
        model.warnings[1],
        "material \"other\" is in no material library"
    );
}
