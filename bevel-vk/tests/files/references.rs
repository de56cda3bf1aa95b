//! Which files a model may be, and which it may reach.

use bevel_vk::files::{Cause, Error, LoadOptions, limits, load};
use serde_json::json;

use crate::builder::Gltf;
use crate::obj::SQUARE;
use crate::support::{Folder, assert_refused, assert_says, png};

#[test]
fn other_formats_are_named_with_what_to_do() {
    assert_refused(
        "a.FBX",
        "anything",
        "this is an FBX file, which is not supported; export it as glTF 2.0",
    );
    assert_refused(
        "a.blend",
        "anything",
        "this is a Blender file, which is not supported; use File > Export",
    );
    assert_refused("a.step", "anything", "export a mesh as STL");
    assert_refused("a.xyz", "anything", "use .glb, .gltf, .obj, .stl or .ply");
    assert_refused("a.obj", b"Kaydara FBX Binary  \0", "this is an FBX file");
    assert_refused(
        "a.glb",
        "version https://git-lfs.github.com/spec/v1\n",
        "git lfs pull",
    );
}

#[test]
fn an_empty_or_absent_file_is_refused() {
    for name in ["a.glb", "a.gltf", "a.obj", "a.stl", "a.ply"] {
        assert_refused(name, "", "the file is empty");
    }
    let folder = Folder::new();
    let absent = load(folder.path("gone.obj"), &LoadOptions::default());
    assert!(
        matches!(absent, Err(Error { cause: Cause::Io(error), .. }) if error.kind() == std::io::ErrorKind::NotFound)
    );
    folder.write("parts.obj/inner", "");
    assert_says(
        &load(folder.path("parts.obj"), &LoadOptions::default()).unwrap_err(),
        "parts.obj",
        "a folder",
    );
}

/// Only where setting a file's length costs no disk.
#[cfg(unix)]
#[test]
fn a_file_past_the_limit_is_not_read() {
    let folder = Folder::new();
    let path = folder.path("huge.stl");
    std::fs::File::create(&path)
        .unwrap()
        .set_len(limits::FILE_BYTES.most + 1)
        .unwrap();
    assert_says(
        &load(path, &LoadOptions::default()).unwrap_err(),
        "huge.stl",
        "bytes in one file is past the limit",
    );
}

#[test]
fn a_network_address_is_never_followed() {
    let server = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    server.set_nonblocking(true).unwrap();
    let url = format!("http://{}/a.bin", server.local_addr().unwrap());
    let mut gltf = Gltf::triangle();
    assert_refused("a.gltf", gltf.text(&url), "on the network");
    gltf.texture(json!({"uri": url}));
    assert!(gltf.load().warnings[0].contains("on the network"));
    assert!(
        Folder::new()
            .load("a.obj", format!("mtllib {url}\n{SQUARE}"))
            .warnings[0]
            .contains("on the network")
    );
    assert_eq!(
        server.accept().unwrap_err().kind(),
        std::io::ErrorKind::WouldBlock
    );
}

#[test]
fn a_confined_load_stays_in_the_models_folder_tree() {
    let folder = Folder::new();
    let gltf = Gltf::triangle();
    let outside = folder.write("outside.png", png([9; 4]));
    folder.write("outside.bin", &gltf.binary);
    folder.write("outside.mtl", "newmtl a\n");
    folder.write("model/maps/inside.png", png([9; 4]));
    folder.write(
        "model/lib/out.mtl",
        "newmtl a\nmap_Kd ..\\..\\outside.png\n",
    );
    folder.write(
        "model/lib/in.mtl",
        "newmtl a\nmap_Kd ..\\maps\\inside.png\n",
    );
    let textured = |uri: &str| {
        let mut gltf = gltf.clone();
        gltf.texture(json!({"uri": uri}));
        gltf.glb()
    };
    let obj = |library: &str| format!("mtllib {library}\nusemtl a\n{SQUARE}").into_bytes();
    let mut cases = vec![
        ("a.glb", textured("../model/maps/inside.png"), true),
        ("a.obj", obj("lib/in.mtl"), true),
        ("a.glb", textured("../outside.png"), false),
        ("a.glb", textured("maps/%2e%2e/%2e%2e/OUTSIDE.png"), false),
        ("a.glb", textured(outside.to_str().unwrap()), false),
        ("a.gltf", gltf.text("../outside.bin").into_bytes(), false),
        ("a.obj", obj("../outside.mtl"), false),
        ("a.obj", obj("lib/out.mtl"), false),
    ];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(&outside, folder.path("model/link.png")).unwrap();
        cases.push(("a.glb", textured("link.png"), false));
    }
    for (number, (name, bytes, is_inside)) in cases.into_iter().enumerate() {
        let name = format!("model/{name}");
        assert_eq!(folder.load(&name, bytes).warnings, [""; 0], "case {number}");
        let confined = load(
            folder.path(&name),
            &LoadOptions {
                confined: true,
                ..LoadOptions::default()
            },
        );
        match confined {
            Ok(_) => assert!(is_inside, "case {number}"),
            Err(error) => assert!(
                !is_inside && matches!(error.cause, Cause::Outside(_)),
                "case {number}: {error}"
            ),
        }
    }
}
