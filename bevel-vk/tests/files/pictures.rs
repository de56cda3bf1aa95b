use std::fs;
use std::io::{self, Write};

use bevel_vk::files::{read_environment, write_atomically, write_exr, write_png};
use serde_json::json;

use crate::builder::Gltf;
use crate::support::{Folder, assert_refused, assert_says};

#[test]
fn a_png_reads_back_the_same() {
    let folder = Folder::new();
    let rgba: Vec<u8> = (0..24).map(|value| value * 11).collect();
    write_png(folder.path("a.png"), [3, 2], &rgba).unwrap();
    let read = image::open(folder.path("a.png")).unwrap().into_rgba8();
    assert_eq!((read.dimensions(), read.into_raw()), ((3, 2), rgba));
}

#[test]
fn an_exr_keeps_every_bit() {
    let folder = Folder::new();
    let rgba = [-1.000_000_1, 123_456.79, 1e-20, 1.0, 0.1, 0.2, 0.3, 0.0];
    write_exr(folder.path("a.exr"), [1, 2], &rgba).unwrap();
    assert_eq!(
        image::open(folder.path("a.exr"))
            .unwrap()
            .as_rgba32f()
            .unwrap()
            .as_raw(),
        &rgba
    );
    assert_says(
        &write_exr(folder.path("b.exr"), [2, 2], &rgba).unwrap_err(),
        "b.exr",
        "not a 2x2 RGBA picture",
    );
}

#[test]
fn environments_are_finite_and_not_negative() {
    let folder = Folder::new();
    write_exr(
        folder.path("a.exr"),
        [2, 1],
        &[f32::NAN, f32::INFINITY, -1.0, 1.0, 1e6, 0.5, 0.0, 1.0],
    )
    .unwrap();
    let sky = read_environment(folder.path("a.exr")).unwrap();
    assert_eq!(
        (sky.width, sky.height, sky.rgb),
        (2, 1, vec![[0.0, 65_504.0, 0.0], [1e6, 0.5, 0.0]])
    );

    for signature in ["#?RADIANCE", "#?RGBE"] {
        let hdr = [
            signature.as_bytes(),
            b"\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 1\n\x80\x40\x00\x83",
        ]
        .concat();
        assert_eq!(
            read_environment(folder.write("a.HDR", &hdr)).unwrap().rgb,
            [[4.0, 2.0, 0.0]],
            "{signature}"
        );
        assert_says(
            &read_environment(folder.write("a.hdr", &hdr[..hdr.len() - 1])).unwrap_err(),
            "a.hdr",
            "cut short",
        );
    }
    assert_says(
        &read_environment(folder.write("a.txt", "sky")).unwrap_err(),
        "a.txt",
        ".hdr or .exr",
    );
}

/// A TGA header with no texels after it.
fn empty_tga(side: u16) -> Vec<u8> {
    [
        &[0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0][..],
        &side.to_le_bytes(),
        &side.to_le_bytes(),
        &[24, 0],
    ]
    .concat()
}

#[test]
fn textures_past_the_limits_are_refused_from_their_headers() {
    let folder = Folder::new();
    let mut gltf = Gltf::triangle();
    gltf.texture(json!({"uri": folder.write("wide.tga", empty_tga(16_385))}));
    assert_refused(
        "a.glb",
        gltf.glb(),
        "16385 pixels along a picture's side is past the limit of 16384",
    );

    gltf.json["images"] = json!(vec![
        json!({"uri": folder.write("large.tga", empty_tga(16_384))});
        9
    ]);
    gltf.json["textures"] = (0..9).map(|image| json!({"source": image})).collect();
    gltf.json["materials"] = (0..9)
        .map(|texture| json!({"emissiveTexture": {"index": texture}}))
        .collect();
    gltf.json["meshes"][0]["primitives"] = (0..9)
        .map(|material| json!({"attributes": {"POSITION": 0}, "material": material}))
        .collect();
    assert_refused(
        "a.glb",
        gltf.glb(),
        "bytes of decoded textures is past the limit",
    );
}

#[test]
fn a_failed_write_leaves_things_as_they_were() {
    let folder = Folder::new();
    let fill_the_disk = |file: &mut io::BufWriter<fs::File>| {
        file.write_all(&[0; 1 << 17])?;
        Err(io::ErrorKind::StorageFull.into())
    };
    let old = folder.write("old.png", "before");
    assert_says(
        &write_atomically(&old, fill_the_disk).unwrap_err(),
        "old.png",
        "cannot write: no storage space",
    );
    write_atomically(folder.path("new.png"), fill_the_disk).unwrap_err();
    assert_says(
        &write_png(folder.path("no/new.png"), [1, 1], &[0; 4]).unwrap_err(),
        "new.png",
        "cannot write",
    );
    write_png(folder.path(""), [1, 1], &[0; 4]).unwrap_err();
    assert_eq!(fs::read(old).unwrap(), b"before");
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn a_write_follows_a_link_and_keeps_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = Folder::new();
    let mode = |name| {
        fs::metadata(folder.path(name))
            .unwrap()
            .permissions()
            .mode()
            & 0o777
    };
    let target = folder.write("target", "before");
    write_atomically(folder.path("new"), |file| file.write_all(b"new")).unwrap();
    assert_eq!(
        mode("new"),
        mode("target"),
        "a new file has the usual permissions"
    );

    fs::set_permissions(&target, fs::Permissions::from_mode(0o640)).unwrap();
    symlink(&target, folder.path("link")).unwrap();
    write_atomically(folder.path("link"), |file| file.write_all(b"after")).unwrap();
    assert_eq!(
        (fs::read(target).unwrap(), mode("target")),
        (b"after".to_vec(), 0o640)
    );
    assert!(folder.path("link").is_symlink());
}
