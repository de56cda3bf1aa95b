//! Writes a model as a GLB that holds one method's data.
//!
//! A glTF file is edited rather than rebuilt, so whatever is not understood here survives.

mod classic;
mod column;
mod export;
mod folder;
mod glb;
mod material;
mod methods;
mod placement;
mod rewrite;
mod table;

pub use folder::{Job, plan_folder};

use std::path::Path;

use bevel_core::chamfer::ChamferReport;
use bevel_core::classic::Profile;

use super::gltf::Document;
use super::{Cause, Error, Format, LoadOptions, load, write_atomically};
use crate::model::Model;
use crate::prepare::{Method, Radius, Source, SourceOptions};
use glb::Glb;

/// What to pack, and what is allowed.
#[derive(Clone, Copy, Debug)]
pub struct PackOptions {
    /// How edges are rounded.
    pub method: Method,
    /// In world units, or relative to the model.
    pub radius: Radius,
    /// For meshes without normals, in degrees.
    pub crease_angle: f32,
    /// The attributes of [`Method::Classic`]. Their names must be valid in glTF.
    pub profile: Profile<'static>,
    /// Whether to freeze all instances into one mesh. The file is then rebuilt from the [`Model`].
    pub join: bool,
    /// Whether the output may replace the input.
    pub overwrite: bool,
    /// Whether files outside the model's folder tree may be embedded.
    pub allow_outside: bool,
}

impl Default for PackOptions {
    fn default() -> Self {
        Self {
            method: Method::default(),
            radius: Radius::Auto,
            crease_angle: LoadOptions::default().crease_angle,
            profile: Profile::COMPACT,
            join: false,
            overwrite: false,
            allow_outside: false,
        }
    }
}

/// What was written.
#[derive(Clone, Debug, Default)]
pub struct Packed {
    /// The file's size.
    pub bytes: usize,
    /// In world units.
    pub radius: f32,
    /// Of the model's box.
    pub diagonal: f32,
    /// The chamfers of all meshes together, in world units.
    pub chamfer: Option<ChamferReport>,
    /// What did not stop it, one line each.
    pub warnings: Vec<String>,
}

/// Packs a model file of any format that [`load`] reads. The output is written whole or not at all.
pub fn pack(input: &Path, output: &Path, options: &PackOptions) -> Result<Packed, Error> {
    check_name(output)?;
    if !options.overwrite && is_same_file(input, output) {
        return Err(Cause::IsInput.at(output));
    }
    let load_options = LoadOptions {
        textures: true,
        crease_angle: options.crease_angle,
        confined: !options.allow_outside,
    };
    let blame = |cause: Cause| cause.at(input);
    if !matches!(Format::of(input), Ok(Format::Gltf)) {
        return write(
            build(load(input, &load_options)?, options).map_err(blame)?,
            output,
        );
    }
    let document = Document::open(input, &load_options)?;
    let model = document.model(&LoadOptions {
        textures: options.join,
        ..load_options
    })?;
    let built = if options.join {
        build(model, options)
    } else {
        let (source, glb) = (
            analyse(model, options).map_err(blame)?,
            Glb::of_document(&document)?,
        );
        methods::apply(glb, &source, Some(&document), options)
    };
    write(built.map_err(blame)?, output)
}

/// Packs a model in memory, at rest: without its skins, morph weights and animations.
pub fn pack_model(model: Model, output: &Path, options: &PackOptions) -> Result<Packed, Error> {
    check_name(output)?;
    write(
        build(model, options).map_err(|cause| cause.at(output))?,
        output,
    )
}

fn build(model: Model, options: &PackOptions) -> Result<(Glb<'static>, Packed), Cause> {
    let source = analyse(model, options)?;
    methods::apply(export::skeleton(source.model())?, &source, None, options)
}

fn analyse(model: Model, options: &PackOptions) -> Result<Source, Cause> {
    let options = SourceOptions {
        crease_angle: options.crease_angle,
        join: options.join.then_some(None),
        split_scales: false,
    };
    Source::new(model, &options).map_err(methods::refused)
}

fn write((glb, packed): (Glb, Packed), output: &Path) -> Result<Packed, Error> {
    let file = glb.finish().map_err(|cause| cause.at(output))?;
    write_atomically(output, |writer| file.write(writer))?;
    Ok(Packed {
        bytes: file.size(),
        ..packed
    })
}

fn check_name(output: &Path) -> Result<(), Error> {
    // A name without an extension may be a pipe or a device.
    if output
        .extension()
        .is_some_and(|extension| !extension.eq_ignore_ascii_case("glb"))
    {
        return Err(Cause::Invalid("the output's name must end in .glb".into()).at(output));
    }
    Ok(())
}

fn is_same_file(a: &Path, b: &Path) -> bool {
    a.canonicalize()
        .is_ok_and(|a| b.canonicalize().is_ok_and(|b| a == b))
}
