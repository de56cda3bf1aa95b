//! Runs the `bevel` program as a user does.
#![cfg(feature = "program")]

mod commands;
mod models;
mod pack;
#[cfg(all(feature = "viewer", target_os = "linux"))]
mod viewer;
mod wrong_input;

use std::path::PathBuf;
use std::process::{Command, Output};

use image::Rgba32FImage;
use tempfile::TempDir;

/// A unit cube of quads, without normals.
const CUBE: &str = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nv 0 0 1\nv 1 0 1\nv 1 1 1\nv 0 1 1\n\
    f 4 3 2 1\nf 5 6 7 8\nf 1 2 6 5\nf 2 3 7 6\nf 3 4 8 7\nf 4 1 5 8\n";

/// A folder to run in, which holds `cube.obj`.
struct Desk(TempDir);

impl Desk {
    fn new() -> Self {
        let desk = Self(TempDir::new().unwrap());
        desk.write("cube.obj", CUBE);
        desk
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), contents).unwrap();
    }

    /// The program with these arguments, which spaces divide.
    fn bevel(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_bevel"));
        command
            .current_dir(&self.0)
            .args(arguments.split_whitespace());
        command
    }

    /// A small picture, drawn under the validation layer.
    fn render(&self, arguments: &str) -> Rgba32FImage {
        succeed(&mut self.bevel(&format!(
            "render --validate --size 96x96 -o out.exr {arguments}"
        )));
        self.picture("out.exr")
    }

    fn picture(&self, name: &str) -> Rgba32FImage {
        image::open(self.path(name)).unwrap().into_rgba32f()
    }
}

/// Standard output, from a run that must succeed.
fn succeed(command: &mut Command) -> String {
    let Output {
        status,
        stdout,
        stderr,
    } = command.output().unwrap();
    assert!(
        status.success(),
        "{command:?}: {}",
        String::from_utf8_lossy(&stderr)
    );
    String::from_utf8(stdout).unwrap()
}

fn json(command: &mut Command) -> serde_json::Value {
    serde_json::from_str(&succeed(command)).unwrap()
}

/// How many pixels differ visibly.
fn differences(a: &Rgba32FImage, b: &Rgba32FImage) -> usize {
    assert_eq!(a.dimensions(), b.dimensions());
    let differs = |(a, b): &(&image::Rgba<f32>, &image::Rgba<f32>)| {
        (0..4).any(|i| (a[i] - b[i]).abs() > 0.01)
    };
    a.pixels().zip(b.pixels()).filter(differs).count()
}

/// The colours of the pixels that the model covers.
fn covered(picture: &Rgba32FImage) -> Vec<glam::Vec3> {
    let pixels = picture.pixels().filter(|pixel| pixel[3] > 0.5);
    pixels
        .map(|pixel| glam::Vec3::from_slice(&pixel.0))
        .collect()
}
