//! `bevel pack`.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use bevel_core::classic::Profile;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use rayon::prelude::*;

use super::options::BuildOptions;
use super::{Error, note};
use crate::files::pack::{Job, PackOptions, Packed, pack, pack_model, plan_folder};
use crate::files::{self, Cause};
use crate::prepare::{Method, describe_radius};
use crate::showcase;

#[derive(clap::Args)]
pub(super) struct Pack {
    /// A glTF, GLB, OBJ, STL or PLY file, or a folder of them [default: the built-in model]
    model: Option<PathBuf>,
    /// The GLB file to write; for a folder, the folder to write into
    #[arg(short, long)]
    output: PathBuf,
    /// Let the output replace its own input
    #[arg(long)]
    overwrite: bool,
    /// Embed buffers, materials and textures from outside the model's folder too
    #[arg(long)]
    allow_outside: bool,
    /// Write all objects as one mesh, without hierarchy or animation
    #[arg(long)]
    join: bool,
    /// The attributes that hold classic data; texcoord suits engines that drop custom ones
    #[arg(long, value_name = "PROFILE", value_parser = packing(), default_value = Profile::COMPACT.name)]
    packing: Profile<'static>,
    #[command(flatten)]
    build: BuildOptions,
}

fn packing() -> impl TypedValueParser<Value = Profile<'static>> {
    let find = |name: String| {
        Profile::BUILT_IN
            .into_iter()
            .find(|profile| profile.name == name)
            .ok_or("no such profile")
    };
    PossibleValuesParser::new(Profile::BUILT_IN.map(|profile| profile.name)).try_map(find)
}

impl Pack {
    pub(super) fn run(self) -> Result<(), Error> {
        let options = PackOptions {
            method: self.build.method,
            radius: self.build.radius,
            crease_angle: self.build.crease_angle,
            profile: self.packing,
            join: self.join,
            overwrite: self.overwrite,
            allow_outside: self.allow_outside,
        };
        let packed = match &self.model {
            Some(folder) if folder.is_dir() => return pack_folder(folder, &self.output, &options),
            Some(file) => pack(file, &self.output, &options),
            None => pack_model(showcase::model(), &self.output, &options),
        };
        let input = self.model.as_ref().unwrap_or(&self.output);
        report(
            "",
            input,
            &self.output,
            &packed.map_err(with_remedy)?,
            &options,
        );
        Ok(())
    }
}

fn pack_folder(folder: &Path, output: &Path, options: &PackOptions) -> Result<(), Error> {
    let jobs = plan_folder(folder, output, options)?;
    let (total, done) = (jobs.len(), AtomicUsize::new(0));
    let fails = |job: Job| {
        let (input, output) = (job.input.clone(), job.output.clone());
        let result = job.run(options).map_err(with_remedy);
        let progress = format!("[{}/{total}] ", done.fetch_add(1, Ordering::Relaxed) + 1);
        match &result {
            Ok(packed) => report(&progress, &input, &output, packed, options),
            Err(error) => note(format_args!("{progress}error: {error}")),
        }
        usize::from(result.is_err())
    };
    match jobs.into_par_iter().with_max_len(1).map(fails).sum() {
        0 => Ok(()),
        failed => Err(
            Cause::Invalid(format!("{failed} of {total} models could not be packed"))
                .at(folder)
                .into(),
        ),
    }
}

/// Names the option that lifts a refusal.
fn with_remedy(error: files::Error) -> files::Error {
    let remedy = match error.cause {
        Cause::Outside(_) => "--allow-outside embeds it",
        Cause::IsInput => "--overwrite replaces it",
        _ => return error,
    };
    Cause::Invalid(format!("{}; {remedy}", error.cause)).at(&error.path)
}

fn report(progress: &str, input: &Path, output: &Path, packed: &Packed, options: &PackOptions) {
    for warning in &packed.warnings {
        note(format_args!("warning: {}: {warning}", input.display()));
    }
    let mut line = format!("{progress}{}: {} bytes", output.display(), packed.bytes);
    if !matches!(options.method, Method::Flat | Method::Dominant) {
        line += &format!(
            ", radius {}",
            describe_radius(packed.radius, packed.diagonal)
        );
    }
    if let Some(chamfer) = packed.chamfer.filter(|chamfer| chamfer.creases > 0) {
        let (cut, width) = (
            chamfer.creases - chamfer.uncut_creases,
            200.0 * chamfer.mean_width / packed.radius,
        );
        line += &format!(
            ", {cut} of {} sharp edges cut, to {width:.0}% of full width on average",
            chamfer.creases
        );
    }
    note(line);
}
