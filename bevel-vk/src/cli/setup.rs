//! Steps that several commands take: reading the model, opening the GPU, saving a picture.

use std::path::Path;
use std::sync::Arc;

use super::options::{DeviceOptions, Options};
use super::{Error, note};
use crate::files::{self, LoadOptions};
use crate::gpu::{Gpu, GpuOptions, Messages};
use crate::model::{Model, Playback};
use crate::prepare::{self, Source, SourceOptions};
use crate::render::{Panorama, Picture, PixelFormat, Pixels};
use crate::showcase;

/// What messages call a model.
pub(crate) fn model_name(path: Option<&Path>) -> String {
    path.map_or("the built-in model".into(), |path| {
        path.display().to_string()
    })
}

/// Names the model in an error.
pub(crate) fn in_model(path: Option<&Path>) -> impl FnOnce(prepare::Error) -> Error {
    move |cause| Error::Prepare {
        model: model_name(path),
        cause,
    }
}

/// The file's model, or the built-in one.
pub(crate) fn read_model(path: Option<&Path>, options: &LoadOptions) -> Result<Model, Error> {
    let Some(path) = path else {
        return Ok(showcase::model());
    };
    let mut model = files::load(path, options)?;
    for warning in &mut model.warnings {
        *warning = format!("{}: {warning}", path.display());
    }
    Ok(model)
}

pub(crate) fn print_warnings(model: &Model) {
    for warning in &model.warnings {
        note(format_args!("warning: {warning}"));
    }
}

impl Options {
    /// The moment of `model` that the options ask for, if any.
    pub(crate) fn playback(&self, model: &Model) -> Result<Option<Playback>, Error> {
        let names = || model.animations.iter().map(|animation| &animation.name);
        let animation = match (&self.picture.animation, self.picture.time) {
            (None, None) => return Ok(None),
            (None, Some(_)) => 0,
            (Some(wanted), _) => {
                let numbered = wanted.parse().ok().filter(|&number| number < names().len());
                let found = names().position(|name| name == wanted).or(numbered);
                found.ok_or_else(|| self.missing("animation", wanted, names().cloned()))?
            }
        };
        let time = self.picture.time.unwrap_or(0.0);
        Ok(Some(Playback { animation, time }))
    }

    fn missing(
        &self,
        kind: &'static str,
        wanted: &str,
        present: impl Iterator<Item = String>,
    ) -> Error {
        Error::Missing {
            model: model_name(self.model.as_deref()),
            kind,
            wanted: wanted.into(),
            present: present.collect(),
        }
    }

    /// Reads the model, and paints its vertices.
    pub(crate) fn read_model(&self, textures: bool) -> Result<Model, Error> {
        let options = LoadOptions {
            textures,
            crease_angle: self.build.crease_angle,
            ..LoadOptions::default()
        };
        let mut model = read_model(self.model.as_deref(), &options)?;
        if let Some(wanted) = &self.material.material
            && !model
                .materials
                .iter()
                .any(|material| self.material.selects(material))
        {
            let names = model.materials.iter().map(|material| material.name.clone());
            return Err(self.missing("material", wanted, names));
        }
        self.material.paint(&mut model);
        Ok(model)
    }

    /// Analyses the model; joined, it is frozen at `playback`.
    pub(crate) fn analyse(
        &self,
        model: Model,
        playback: Option<Playback>,
    ) -> Result<Source, Error> {
        let options = SourceOptions {
            crease_angle: self.build.crease_angle,
            join: self.style.join.then_some(playback),
            ..SourceOptions::default()
        };
        Source::new(model, &options).map_err(in_model(self.model.as_deref()))
    }

    /// The user's environment, if there is one.
    pub(crate) fn read_environment(&self) -> Result<Option<Panorama>, Error> {
        let Some(path) = &self.light.environment else {
            return Ok(None);
        };
        let picture = files::read_environment(path)?;
        Ok(Some(Panorama {
            width: picture.width,
            height: picture.height,
            rgb: picture.rgb,
        }))
    }
}

impl DeviceOptions {
    pub(crate) fn gpu_options(&self) -> GpuOptions {
        GpuOptions {
            device: self.device.clone(),
            validation: self.validate,
            memory_limit: self
                .memory_limit
                .map(|mebibytes| u64::from(mebibytes) << 20),
            ..GpuOptions::default()
        }
    }

    /// Runs `load` while the driver starts, then `work` with both, and checks that Vulkan had no complaint.
    pub(crate) fn with_gpu<L, T>(
        &self,
        load: impl FnOnce() -> Result<L, Error>,
        work: impl FnOnce(&Arc<Gpu>, L) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let (gpu, loaded) = std::thread::scope(|scope| {
            let opening = scope.spawn(|| Gpu::new(&self.gpu_options()));
            let loaded = load();
            (
                opening
                    .join()
                    .unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
                loaded,
            )
        });
        let (loaded, gpu) = (loaded?, gpu?);
        let (messages, result) = (gpu.messages(), work(&gpu, loaded)?);
        // Leaks show only once the device is gone.
        drop(gpu);
        check_messages(&messages).map(|()| result)
    }
}

/// Prints what the validation layer and the allocator said, and fails if they said anything.
pub(crate) fn check_messages(messages: &Messages) -> Result<(), Error> {
    let messages = messages.take();
    messages.iter().for_each(note);
    match messages.len() {
        0 => Ok(()),
        count => Err(Error::Validation(count)),
    }
}

/// The pixels that a picture of this name holds.
pub(crate) fn pixel_format(path: &Path) -> Result<PixelFormat, Error> {
    match path
        .extension()
        .map(|extension| extension.to_ascii_lowercase())
    {
        Some(extension) if extension == "png" => Ok(PixelFormat::Srgb8),
        Some(extension) if extension == "exr" => Ok(PixelFormat::Float),
        _ => Err(Error::PictureFormat(path.into())),
    }
}

pub(crate) fn save(picture: &Picture, path: &Path) -> Result<(), Error> {
    let size = [picture.width, picture.height];
    Ok(match &picture.pixels {
        Pixels::Srgb8(rgba) => files::write_png(path, size, rgba),
        Pixels::Float(rgba) => files::write_exr(path, size, rgba),
    }?)
}
