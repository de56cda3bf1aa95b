//! Model files in, pictures out. Nothing here knows of Vulkan, and nothing uses the network.

mod atomic;
mod error;
mod folder;
mod format;
pub mod gltf;
pub mod limits;
mod obj;
pub mod pack;
mod picture;
mod ply;
mod polygon;
mod preview;
mod stl;
mod text;
mod textures;
mod tidy;

pub use atomic::write_atomically;
pub use error::{Cause, Error};
pub use format::Format;
pub use picture::{Environment, encode_png, read_environment, write_exr, write_png};

use std::path::Path;

use bevel_core::AnalysisOptions;

use crate::model::Model;
use folder::Folder;

type Result<T, E = Cause> = std::result::Result<T, E>;

/// What to read of a model, and from where.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LoadOptions {
    /// Whether to decode textures. Without them, materials keep only their factors.
    pub textures: bool,
    /// Degrees. Gives normals to the rest of an object when only part of it has them.
    pub crease_angle: f32,
    /// Whether to refuse a model that uses a file outside its own folder tree, links resolved.
    /// Set it when what is read will be passed on.
    pub confined: bool,
}

impl Default for LoadOptions {
    fn default() -> Self {
        Self {
            textures: true,
            crease_angle: AnalysisOptions::default().crease_angle,
            confined: false,
        }
    }
}

/// Reads a glTF, GLB, OBJ, STL or PLY file, chosen by its extension in any letter case.
///
/// A model that loads draws at least one triangle.
pub fn load(path: impl AsRef<Path>, options: &LoadOptions) -> Result<Model, Error> {
    let path = path.as_ref();
    let bytes = read_model_file(path).map_err(|cause| cause.at(path))?;
    load_bytes(bytes, path, options)
}

/// Reads a model already in memory. `path` gives its format, and the folder of the files it names.
pub fn load_bytes(bytes: Vec<u8>, path: &Path, options: &LoadOptions) -> Result<Model, Error> {
    parse(bytes, path, options).map_err(|cause| cause.at(path))
}

fn read_model_file(path: &Path) -> Result<Vec<u8>> {
    let size = folder::file_size(path)?;
    preview::check(path, Format::of(path)?, size)?;
    folder::read(path)
}

fn parse(bytes: Vec<u8>, path: &Path, options: &LoadOptions) -> Result<Model> {
    let format = Format::of(path)?;
    format::refuse_impostor(&bytes)?;
    let folder = Folder::of(path, options.confined);
    let mut model = match format {
        Format::Gltf => return gltf::read(bytes, path, options),
        Format::Obj => obj::read(bytes, &folder, options)?,
        Format::Ply => ply::read(bytes, &folder, options)?,
        Format::Stl => stl::read(bytes)?,
    };
    tidy::finish(&mut model, options)?;
    Ok(model)
}
