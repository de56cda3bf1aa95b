//! `bevel bench`.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::value_parser;

use super::options::{CameraOptions, DeviceOptions, Named, Options, Size, named};
use super::setup::{in_model, model_name, print_warnings};
use super::{Error, print};
use crate::bench::{self, Contender, Report, Scene, Setup};
use crate::files;
use crate::gpu::Gpu;
use crate::prepare::{Radius, Source};

#[derive(clap::Args)]
pub(super) struct Bench {
    /// A glTF, GLB, OBJ, STL or PLY file [default: the built-in model]
    model: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Also write a bar chart
    #[arg(long, value_name = "FILE.svg")]
    chart: Option<PathBuf>,
    /// What to time, with commas between [default: all]
    #[arg(long, alias = "method", value_delimiter = ',', value_parser = named::<Contender>())]
    methods: Vec<Contender>,
    /// Where to time it; `full` is the viewer's look, with textures and shadows
    #[arg(long, alias = "scene", value_delimiter = ',', value_parser = named::<Scene>())]
    #[arg(default_value = "close,mid,crowd")]
    scenes: Vec<Scene>,
    /// Frames for each method in each scene [default: up to 200, in about two seconds a scene]
    #[arg(long, value_name = "COUNT", value_parser = value_parser!(u32).range(1..))]
    frames: Option<u32>,
    /// A length in the file's units, a percentage of the box diagonal, or auto
    #[arg(long, default_value_t = Setup::default().radius)]
    radius: Radius,
    /// In pixels
    #[arg(long, value_name = "WxH", default_value_t = Size(Setup::default().size))]
    size: Size,
    /// Samples a pixel [default: 1, but 4 for the full scene]
    #[arg(long, value_name = "SAMPLES", value_parser = value_parser!(u32).range(1..=64))]
    msaa: Option<u32>,
    #[command(flatten)]
    camera: CameraOptions,
    #[command(flatten)]
    device: DeviceOptions,
}

impl Bench {
    pub(super) fn run(self) -> Result<(), Error> {
        let options = Options {
            model: self.model.clone(),
            ..Options::default()
        };
        let textures = self.scenes.contains(&Scene::Full);
        let read = || options.analyse(options.read_model(textures)?, None);
        let report = self
            .device
            .with_gpu(read, |gpu, source| self.measure(gpu, &source))?;
        // The figures come first, so that an unwritable chart does not lose them.
        match self.json {
            true => print(format_args!("{:#}", report.json()))?,
            false => print(report.table())?,
        }
        if let Some(path) = &self.chart {
            files::write_atomically(path, |file| file.write_all(report.chart().as_bytes()))?;
        }
        Ok(())
    }

    fn measure(&self, gpu: &Arc<Gpu>, source: &Source) -> Result<Report, Error> {
        let chosen =
            |contender: &Contender| self.methods.is_empty() || self.methods.contains(contender);
        let contenders: Vec<_> = Setup::default()
            .contenders
            .into_iter()
            .filter(chosen)
            .collect();
        let setup = Setup {
            contenders: contenders.clone(),
            radius: self.radius,
            size: self.size.0,
            samples: self.msaa,
            orbit: self.camera.orbit(),
        };
        let mut bench = bench::Bench::new(gpu, source, setup).map_err(|error| match error {
            bench::Error::Prepare(cause) => in_model(self.model.as_deref())(cause),
            bench::Error::Gpu(cause) => cause.into(),
        })?;
        let mut scenes = Vec::new();
        for (name, scene) in Scene::ALL
            .into_iter()
            .filter(|(_, scene)| self.scenes.contains(scene))
        {
            let times = bench.measure(scene, self.frames.map(|frames| frames as usize))?;
            scenes.push((name, self.msaa.unwrap_or(scene.samples()), times));
        }
        print_warnings(source.model());
        let info = gpu.info();
        // Reports get shared, and their readers have no use for the folder.
        let file_name = self.model.as_deref().and_then(Path::file_name);
        Ok(Report {
            model: model_name(file_name.map(Path::new)),
            triangles: source.model().triangle_count(),
            radius: bench.radius(),
            size: self.size.0,
            device: info.name.clone(),
            driver: info.driver.clone(),
            software: info.software,
            methods: contenders.into_iter().map(Named::name).collect(),
            scenes,
        })
    }
}
