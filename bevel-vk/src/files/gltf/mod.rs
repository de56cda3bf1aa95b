//! glTF 2.0 and GLB: as a [`Model`], and as a [`Document`] for tools that rewrite a file.

mod accessor;
mod animation;
mod buffers;
mod draco;
mod field;
mod material;
mod mesh;
mod plain_json;
mod scene;
mod schema;
mod size;

pub use accessor::{Accessor, Component};
pub(super) use buffers::decode_data_uri;
pub(super) use field::FIELD_EXTENSION;

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;

use super::error::{invalid, quoted};
use super::folder::Folder;
use super::text::without_bom;
use super::textures::{self, Named, Source};
use super::{Cause, Error, LoadOptions, Result, format, tidy};
use crate::model::Model;
use buffers::Views;
use schema::Int;

/// The extensions that say how bytes are compressed. Opening a file undoes them.
const COMPRESSION: [&str; 3] = [
    "EXT_meshopt_compression",
    "KHR_meshopt_compression",
    "KHR_draco_mesh_compression",
];

/// The other extensions that a file may require. Lights do not change a model, and the renderer brings its own.
const SUPPORTED: [&str; 9] = [
    "EXT_mesh_gpu_instancing",
    "EXT_texture_webp",
    "KHR_lights_punctual",
    "KHR_materials_emissive_strength",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_unlit",
    "KHR_mesh_quantization",
    "KHR_node_visibility",
    "KHR_texture_transform",
];

/// An open glTF file, with its buffers read and its meshopt and Draco data decompressed.
pub struct Document {
    path: PathBuf,
    folder: Folder,
    text: String,
    root: schema::Root,
    views: Views,
    /// The accessors that were given a buffer view when Draco data was decompressed.
    decompressed: Vec<usize>,
}

impl Document {
    /// Opens a `.gltf` or `.glb`. Of the options, only `confined` matters here.
    pub fn open(path: impl AsRef<Path>, options: &LoadOptions) -> Result<Self, Error> {
        let path = path.as_ref();
        let open = || {
            let bytes = super::read_model_file(path)?;
            format::refuse_impostor(&bytes)?;
            Self::parse(bytes, path, options)
        };
        open().map_err(|cause| cause.at(path))
    }

    /// The model, as [`load`](super::load) gives it but for any stored fields.
    pub fn model(&self, options: &LoadOptions) -> Result<Model, Error> {
        self.build(options).map_err(|cause| cause.at(&self.path))
    }

    /// The whole JSON, unknown parts included, as if the file had never been compressed.
    ///
    /// Every index keeps its meaning. Buffer view `i` holds [`view(i)`](Self::view), and has no
    /// `buffer` or `byteOffset`; there is no `buffers` array. Whoever writes the file lays those out.
    pub fn json(&self) -> Result<serde_json::Value, Error> {
        plain_json::build(self).map_err(|cause| cause.at(&self.path))
    }

    /// The file's number for each of the model's nodes.
    pub fn node_order(&self) -> Result<Vec<usize>, Error> {
        let order = scene::parents(&self.root)
            .and_then(|parents| scene::parents_first(&self.root, &parents));
        order.map_err(|cause| cause.at(&self.path))
    }

    /// A buffer view's bytes, decompressed.
    pub fn view(&self, index: usize) -> Result<&[u8], Error> {
        self.views
            .get(Int(index))
            .map_err(|cause| cause.at(&self.path))
    }

    /// An accessor, checked against its buffer view.
    pub fn accessor(&self, index: usize) -> Result<Accessor<'_>, Error> {
        Accessor::new(self, Int(index)).map_err(|cause| cause.at(&self.path))
    }

    /// A primitive as a triangle list, in its own vertex numbers; empty for points and lines.
    ///
    /// The corners of a model's object are those of its mesh's primitives, in order.
    pub fn triangles(&self, mesh: usize, primitive: usize) -> Result<Vec<u32>, Error> {
        let read = || {
            let primitives = &Int(mesh).of(&self.root.meshes, "mesh")?.primitives;
            mesh::triangles(self, Int(primitive).of(primitives, "primitive")?)
        };
        read().map_err(|cause| cause.at(&self.path))
    }

    /// An image's encoded bytes, from its buffer view, data URI or file.
    pub fn image(&self, index: usize) -> Result<Cow<'_, [u8]>, Error> {
        let (name, source) = self.locate_image(index);
        let bytes = source.and_then(|source| source.bytes());
        bytes.map_err(|cause| cause.within(format_args!("texture {name}")).at(&self.path))
    }

    pub(super) fn parse(bytes: Vec<u8>, path: &Path, options: &LoadOptions) -> Result<Self> {
        let bytes = without_bom(bytes);
        let (text, binary_chunk) = buffers::split_container(&bytes)?;
        let root = parse_root(&text)?;
        size::check(&root)?;
        let folder = Folder::of(path, options.confined);
        let views = Views::read(&root, bytes, binary_chunk, &folder)?;
        let mut document = Self {
            path: path.to_owned(),
            folder,
            text,
            root,
            views,
            decompressed: Vec::new(),
        };
        draco::decompress(&mut document)?;
        Ok(document)
    }

    pub(super) fn build(&self, options: &LoadOptions) -> Result<Model> {
        let mut model = Model::default();
        material::add_materials(&mut model, &self.root)?;
        let joint_uses = mesh::add_objects(&mut model, self)?;
        let node_numbers = scene::add_scene(&mut model, self, &joint_uses)?;
        animation::add_animations(&mut model, self, &node_numbers)?;
        tidy::finish(&mut model, options)?;
        textures::attach(&mut model, options, |image| self.locate_image(image))?;
        Ok(model)
    }

    fn locate_image(&self, index: usize) -> Named<'_> {
        let numbered = format!("image {index}");
        match Int(index).of(&self.root.images, "image") {
            Ok(schema::Image {
                buffer_view: Some(view),
                ..
            }) => (numbered, self.views.get(*view).map(Source::Bytes)),
            Ok(schema::Image { uri: Some(uri), .. }) => match buffers::locate(uri, &self.folder) {
                data @ Ok(Source::DataUri(_)) => (numbered, data),
                file => (quoted(uri), file),
            },
            Ok(_) => (
                numbered,
                Err(Cause::Invalid(
                    "it has neither a URI nor a buffer view".into(),
                )),
            ),
            Err(cause) => (numbered, Err(cause)),
        }
    }
}

pub(super) fn read(bytes: Vec<u8>, path: &Path, options: &LoadOptions) -> Result<Model> {
    let document = Document::parse(bytes, path, options)?;
    let mut model = document.build(options)?;
    field::add_fields(&mut model, &document)?;
    Ok(model)
}

/// Checks what the start of a file declares.
pub(super) fn check_start(start: &[u8]) -> Result<()> {
    buffers::leading_json(start).map_or(Ok(()), |text| size::check(&parse_root(&text)?))
}

fn parse_root(text: &str) -> Result<schema::Root> {
    let root: schema::Root = parse_json(text).or_else(|cause| {
        // A glTF 1 file fails on its different layout, which is not the cause to give.
        if let Ok(schema::Preamble { asset }) = serde_json::from_str(text) {
            check_version(&asset)?;
        }
        Err(cause)
    })?;
    check_version(&root.asset)?;
    let known = |name: &&String| {
        COMPRESSION
            .iter()
            .chain(&SUPPORTED)
            .any(|known| known == name)
    };
    if let Some(name) = root.extensions_required.iter().find(|name| !known(name)) {
        let what = format!(
            "it requires the glTF extension {}, which is not supported",
            quoted(name)
        );
        return Err(Cause::Unsupported {
            what,
            advice: "export it again without that extension",
        });
    }
    Ok(root)
}

fn check_version(asset: &schema::Asset) -> Result<()> {
    let needed = asset.min_version.as_ref().filter(|needed| *needed != "2.0");
    let other_major = Some(&asset.version).filter(|version| version.split('.').next() != Some("2"));
    match other_major.or(needed) {
        None => Ok(()),
        Some(version) => Err(Cause::Unsupported {
            what: format!("glTF version {} is not supported", quoted(version)),
            advice: "export it as glTF 2.0",
        }),
    }
}

fn parse_json<T: DeserializeOwned>(text: &str) -> Result<T> {
    let error = match serde_json::from_str(text) {
        Ok(parsed) => return Ok(parsed),
        Err(error) => error,
    };
    if error.is_eof() {
        invalid!("the JSON is cut short ({error})");
    }
    let line = text
        .split('\n')
        .nth(error.line().saturating_sub(1))
        .unwrap_or_default();
    let there = line
        .get(error.column().saturating_sub(1)..)
        .unwrap_or_default();
    let is_not_finite = ["NaN", "Infinity", "inf"]
        .iter()
        .any(|word| there.starts_with(word));
    let hint = if is_not_finite {
        "; a number is not finite"
    } else {
        ""
    };
    // Tracking the path slows parsing, so it is done only to explain a failure.
    match serde_path_to_error::deserialize::<_, T>(&mut serde_json::Deserializer::from_str(text)) {
        Err(traced) if !traced.path().to_string().starts_with(['.', '?']) => {
            invalid!("{:.120}: {error}{hint}", traced.path().to_string())
        }
        _ => invalid!("this is not valid glTF JSON: {error}{hint}"),
    }
}
