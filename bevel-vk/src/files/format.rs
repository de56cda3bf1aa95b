//! Which format a file is in, and what to say of those that are not read.

use std::path::Path;

use super::{Cause, Result};

/// A model format that is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// glTF 2.0, as `.gltf` or `.glb`.
    Gltf,
    /// Wavefront OBJ, with its MTL.
    Obj,
    /// PLY, in any of its three encodings.
    Ply,
    /// STL, binary or text.
    Stl,
}

const EXPORT_GLTF: &str = "export it as glTF 2.0 (.glb) or OBJ";
const EXPORT_MESH: &str = "export a mesh as STL, OBJ or glTF 2.0 (.glb)";
const UNPACK: &str = "unpack it first";

/// Name, extensions, first bytes and advice.
type Foreign = (
    &'static str,
    &'static [&'static str],
    Option<&'static [u8]>,
    &'static str,
);

const FOREIGN: &[Foreign] = &[
    ("an FBX file", &["fbx"], Some(b"Kaydara FBX"), EXPORT_GLTF),
    (
        "a Blender file",
        &["blend", "blend1"],
        Some(b"BLENDER-v"),
        "use File > Export > glTF 2.0 (.glb)",
    ),
    ("a COLLADA file", &["dae"], None, EXPORT_GLTF),
    (
        "a USD file",
        &["usd", "usda", "usdc", "usdz"],
        Some(b"PXR-USDC"),
        EXPORT_GLTF,
    ),
    ("a 3ds Max file", &["3ds", "max"], None, EXPORT_GLTF),
    ("a Maya file", &["ma", "mb"], None, EXPORT_GLTF),
    ("a SketchUp file", &["skp"], None, EXPORT_GLTF),
    ("a 3MF file", &["3mf"], None, EXPORT_MESH),
    (
        "a STEP file",
        &["step", "stp"],
        Some(b"ISO-10303-21"),
        EXPORT_MESH,
    ),
    ("an IGES file", &["iges", "igs"], None, EXPORT_MESH),
    (
        "a CAD file",
        &["3dm", "dwg", "dxf", "f3d", "fcstd", "scad", "sldprt"],
        None,
        EXPORT_MESH,
    ),
    (
        "an OBJ's material library",
        &["mtl"],
        None,
        "open the .obj beside it",
    ),
    ("a ZIP archive", &["zip"], Some(b"PK\x03\x04"), UNPACK),
    ("a gzip archive", &["gz"], Some(b"\x1f\x8b\x08"), UNPACK),
    (
        "a web page",
        &["htm", "html"],
        Some(b"<!DOCTYPE html"),
        "download the raw model file",
    ),
    (
        "a Git LFS pointer",
        &[],
        Some(b"version https://git-lfs"),
        "run `git lfs pull`",
    ),
];

impl Format {
    /// The format that a file's extension names, in any letter case.
    pub fn of(path: &Path) -> Result<Self, Cause> {
        let extension = path
            .extension()
            .unwrap_or_default()
            .to_string_lossy()
            .to_lowercase();
        match extension.as_str() {
            "gltf" | "glb" => Ok(Self::Gltf),
            "obj" => Ok(Self::Obj),
            "ply" => Ok(Self::Ply),
            "stl" => Ok(Self::Stl),
            other => Err(
                match FOREIGN.iter().find(|foreign| foreign.1.contains(&other)) {
                    Some(foreign) => unsupported(foreign),
                    None => Cause::Unsupported {
                        what: "its extension names no supported format".into(),
                        advice: "use .glb, .gltf, .obj, .stl or .ply",
                    },
                },
            ),
        }
    }
}

/// Refuses an empty file, and one that is something else under a model's name.
pub(super) fn refuse_impostor(bytes: &[u8]) -> Result<()> {
    if bytes.is_empty() {
        return Err(Cause::Empty);
    }
    let start = bytes.trim_ascii_start();
    let found = FOREIGN
        .iter()
        .find(|foreign| foreign.2.is_some_and(|magic| start.starts_with(magic)));
    found.map_or(Ok(()), |foreign| Err(unsupported(foreign)))
}

fn unsupported(&(name, _, _, advice): &Foreign) -> Cause {
    Cause::Unsupported {
        what: format!("this is {name}, which is not supported"),
        advice,
    }
}
