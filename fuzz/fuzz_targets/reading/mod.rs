//! What the model readers' targets share.

#[path = "../../../bevel-vk/tests/files/promises.rs"]
mod promises;

use std::path::Path;
use std::sync::LazyLock;

use bevel_vk::files::{LoadOptions, load_bytes};

static FOLDER: LazyLock<tempfile::TempDir> = LazyLock::new(|| tempfile::tempdir().unwrap());

/// Confined, so that no path in an input is read from outside [`folder`].
pub const OPTIONS: LoadOptions = LoadOptions {
    textures: false,
    crease_angle: 30.0,
    confined: true,
};

pub fn folder() -> &'static Path {
    FOLDER.path()
}

/// A file gives a sound model, or one line that says why not. Returns whether it loaded.
pub fn check(name: &str, bytes: &[u8]) -> bool {
    load_bytes(bytes.to_vec(), &folder().join(name), &OPTIONS)
        .inspect(promises::check)
        .inspect_err(|error| assert!(!error.to_string().contains('\n')))
        .is_ok()
}
