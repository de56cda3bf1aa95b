//! Writing files, loading them, and measuring what loads.

use std::path::PathBuf;

use bevel_vk::files::{self, LoadOptions};
use bevel_vk::model::{Model, Object};
use glam::Vec3;

use crate::promises;

/// A temporary folder.
pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, bytes).unwrap();
        path
    }

    #[track_caller]
    pub fn load(&self, name: &str, bytes: impl AsRef<[u8]>) -> Model {
        let model = files::load(self.write(name, bytes), &LoadOptions::default()).unwrap();
        promises::check(&model);
        model
    }
}

#[track_caller]
pub fn load(name: &str, bytes: impl AsRef<[u8]>) -> Model {
    Folder::new().load(name, bytes)
}

#[track_caller]
pub fn object(name: &str, bytes: impl AsRef<[u8]>) -> Object {
    load(name, bytes).objects.remove(0)
}

/// Asserts that a file is refused with one line that names it and holds `cause`.
#[track_caller]
pub fn assert_refused(name: &str, bytes: impl AsRef<[u8]>, cause: &str) {
    let folder = Folder::new();
    let loaded = files::load(folder.write(name, bytes), &LoadOptions::default());
    assert_says(&loaded.expect_err(cause), name, cause);
}

#[track_caller]
pub fn assert_says(error: &files::Error, name: &str, cause: &str) {
    let line = error.to_string();
    assert!(
        line.contains(name) && line.contains(cause),
        "{line:?} should name {name:?} and say {cause:?}"
    );
    assert!(!line.contains(char::is_control), "{line:?}");
}

#[track_caller]
pub fn assert_near<const N: usize>(found: impl Into<[f32; N]>, expected: [f32; N]) {
    let found = found.into();
    assert!(
        found
            .iter()
            .zip(expected)
            .all(|(a, b)| (a - b).abs() < 1e-4),
        "{found:?} is not {expected:?}"
    );
}

/// The position of every corner.
pub fn corners(object: &Object) -> Vec<[f32; 3]> {
    object
        .indices
        .iter()
        .map(|&index| object.positions[index as usize])
        .collect()
}

/// Each triangle's normal, as long as its area.
pub fn areas(object: &Object) -> Vec<Vec3> {
    let area = |&triangle: &[[f32; 3]; 3]| {
        let [a, b, c] = triangle.map(Vec3::from);
        (b - a).cross(c - a) / 2.0
    };
    corners(object).as_chunks().0.iter().map(area).collect()
}

/// A PNG of one texel.
pub fn png(rgba: [u8; 4]) -> Vec<u8> {
    let mut bytes = Vec::new();
    files::encode_png(&mut bytes, [1, 1], &rgba).unwrap();
    bytes
}

/// A text as other systems and editors save it.
pub fn resaved(text: &str) -> Vec<(&'static str, Vec<u8>)> {
    let utf16 = format!("\u{feff}{text}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let texts = [
        ("CRLF", text.replace('\n', "\r\n")),
        ("CR", text.replace('\n', "\r")),
        ("byte-order mark", format!("\u{feff}{text}")),
        ("tabs", text.replace(' ', "\t")),
        ("padding", text.replace(' ', "   ").replace('\n', " \n  ")),
        (
            "blank lines",
            format!("\n{}", text.replace('\n', "\n\n \t\n")),
        ),
        ("no last line end", text.trim_end().into()),
        ("end-of-file mark", format!("{text}\x1a")),
        ("capitals", text.to_uppercase()),
    ];
    texts
        .into_iter()
        .map(|(kind, text)| (kind, text.into_bytes()))
        .chain([("UTF-16", utf16)])
        .collect()
}
