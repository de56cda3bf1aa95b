//! Wrong input gets one line that names the cause, a non-zero exit, and no output file.

use std::process::{Command, Stdio};

use crate::{CUBE, Desk, succeed};

fn refused(command: &mut Command, code: i32, words: &[&str]) {
    let output = command.output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(code), "{command:?}: {message}");
    assert!(output.stdout.is_empty(), "{command:?}");
    assert!(
        message.starts_with("error: ") && message.lines().count() == 1,
        "{command:?}: {message}"
    );
    for word in words {
        assert!(
            message.contains(word),
            "{command:?}: no {word:?} in {message}"
        );
    }
}

#[test]
fn wrong_options() {
    let desk = Desk::new();
    for option in [
        "--radius -1",
        "--radius -1%",
        "--radius 0",
        "--radius nan",
        "--radius 0,5",
        "--size 0x10",
        "--size 10",
        "--size -4x4",
        "--size 99999999999x1",
        "--orbit 30",
        "--orbit inf,0",
        "--orbit 0,91",
        "--msaa 0",
        "--method round",
        "--aov depth",
        "--filter maybe",
        "--crease-angle 181",
        "--zoom 0",
        "--time -1",
        "--wear 2",
        "--base-color 255,0,0",
        "--atlas 0x2",
        "--copies 0",
        "--split 2",
        "--radiuss 1",
    ] {
        let name = option.split(' ').next().unwrap();
        refused(
            &mut desk.bevel(&format!("render cube.obj -o out.png {option}")),
            2,
            &[name],
        );
    }
    refused(&mut desk.bevel("render cube.obj"), 2, &["--output"]);
    refused(
        &mut desk.bevel("bench --methods field,fast"),
        2,
        &["fast", "chamfer"],
    );
    refused(&mut desk.bevel("draw cube.obj"), 2, &["draw"]);
}

#[test]
fn wrong_files() {
    let desk = Desk::new();
    let gltf = |rest: &str| format!(r#"{{"asset":{{"version":"2.0"}},{rest}}}"#).into_bytes();
    let lying_stl = [&[0; 80][..], &u32::MAX.to_le_bytes(), &[0; 50]].concat();
    let cases: [(&str, Vec<u8>, &str); _] = [
        ("empty.stl", Vec::new(), "empty"),
        ("lying.stl", lying_stl, "4294967295"),
        ("cut.glb", b"glTF\x02\0\0\0\xff\0\0\0".into(), "cut short"),
        ("range.obj", format!("{CUBE}f 1 2 9\n").into(), "9"),
        (
            "nan.obj",
            CUBE.replace("v 1 1 1", "v 1 nan 1").into(),
            "finite",
        ),
        (
            "commas.obj",
            CUBE.replace("v 1 1 1", "v 0,5 1 1").into(),
            "comma",
        ),
        (
            "vast.obj",
            CUBE.replace("v 1 1 1", "v 1 1 1e30").into(),
            "1e18",
        ),
        (
            "cycle.gltf",
            gltf(r#""nodes":[{"children":[1]},{"children":[0]}]"#),
            "cycl",
        ),
        (
            "needy.gltf",
            gltf(r#""extensionsRequired":["EXT_unheard_of"]"#),
            "EXT_unheard_of",
        ),
        ("scene.fbx", b"Kaydara FBX Binary  \0".into(), "export"),
    ];
    for (name, contents, cause) in cases {
        desk.write(name, contents);
        for command in ["inspect", "render -o out.png", "bench"] {
            refused(desk.bevel(command).arg(name), 1, &[name, cause]);
        }
    }
    refused(
        desk.bevel("inspect").arg("not\nthere.obj"),
        1,
        &["there.obj"],
    );
    assert!(!desk.path("out.png").exists());
}

#[test]
fn things_that_the_model_or_the_device_lacks() {
    let desk = Desk::new();
    let render = |options: &str| desk.bevel(&format!("render -o out.png --size 16x16 {options}"));
    refused(&mut render("--animation walk"), 1, &["walk", "run"]);
    refused(
        &mut render("--material gold --wear 1"),
        1,
        &["gold", "brass"],
    );
    refused(&mut render("--environment sky.hdr"), 1, &["sky.hdr"]);
    refused(&mut render("--size 1000000x16"), 1, &["1000000", "allows"]);
    refused(&mut render("--memory-limit 0"), 1, &["memory"]);
    refused(&mut render("--msaa 3"), 1, &["3"]);
    refused(&mut render("--device abacus"), 1, &["abacus"]);
    refused(&mut render("--compare flat --size 1x1"), 1, &["--compare"]);
    refused(
        render("")
            .env("VK_ICD_FILENAMES", "none")
            .env("VK_DRIVER_FILES", "none"),
        1,
        &["install"],
    );
    assert!(!desk.path("out.png").exists());
}

#[test]
fn wrong_destinations() {
    let desk = Desk::new();
    std::fs::create_dir(desk.path("folder.png")).unwrap();
    for name in ["cube.obj", "nowhere/out.png", "folder.png"] {
        refused(
            desk.bevel("render cube.obj --size 16x16 -o").arg(name),
            1,
            &[name],
        );
    }
    assert_eq!(
        std::fs::read_to_string(desk.path("cube.obj")).unwrap(),
        CUBE
    );
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_reported() {
    let desk = Desk::new();
    std::os::unix::fs::symlink("/dev/full", desk.path("full.png")).unwrap();
    refused(
        &mut desk.bevel("render cube.obj --size 16x16 -o full.png"),
        1,
        &["full.png", "space"],
    );
    let full = std::fs::File::options()
        .write(true)
        .open("/dev/full")
        .unwrap();
    refused(
        desk.bevel("inspect cube.obj").stdout(full),
        1,
        &["standard output", "space"],
    );
}

#[test]
fn a_closed_pipe_is_no_failure() {
    let desk = Desk::new();
    for arguments in ["inspect cube.obj", "--help"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        succeed(desk.bevel(arguments).stdout(Stdio::from(writer)));
    }
}

#[cfg(all(feature = "viewer", target_os = "linux"))]
#[test]
fn the_viewer_needs_a_display() {
    let desk = Desk::new();
    let mut command = desk.bevel("view");
    for name in ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"] {
        command.env_remove(name);
    }
    refused(&mut command, 1, &["window", "bevel render"]);
}
