//! Everything built for one set of options, reusing what the last set already had.

use std::path::PathBuf;
use std::sync::Arc;

use crate::cli::Error;
use crate::cli::options::{MaterialOptions, Options};
use crate::cli::setup::in_model;
use crate::gpu::Gpu;
use crate::prepare::{Method, Radius, Recipe, Source, Summary};
use crate::render::{Geometry, Materials, Panorama, View};

/// What the user wants built.
#[derive(Clone)]
pub(super) struct Order {
    pub options: Options,
    /// Counts the times a file was opened, so that opening the same one reads it again.
    pub opening: u32,
    pub summary: bool,
}

impl Order {
    fn same_source(&self, other: &Self) -> bool {
        let (a, b) = (&self.options, &other.options);
        let same_moment =
            (&a.picture.animation, a.picture.time) == (&b.picture.animation, b.picture.time);
        (self.opening, a.build.crease_angle, a.style.join)
            == (other.opening, b.build.crease_angle, b.style.join)
            && a.material.for_vertices() == b.material.for_vertices()
            && (same_moment || !a.style.join)
    }

    /// Whether the two differ only in what a frame can change by itself.
    pub fn same_work(&self, other: &Self) -> bool {
        fn work(
            order: &Order,
        ) -> (
            bool,
            Radius,
            [Option<Method>; 2],
            bool,
            &MaterialOptions,
            &Option<PathBuf>,
        ) {
            let Options {
                build,
                picture,
                material,
                light,
                ..
            } = &order.options;
            let methods = [Some(build.method), picture.compare];
            (
                order.summary,
                build.radius,
                methods,
                picture.aov == View::Creases,
                material,
                &light.environment,
            )
        }
        self.same_source(other) && work(self) == work(other)
    }
}

/// A model, analysed, with its textures on the GPU.
pub(super) struct Loaded {
    pub source: Source,
    pub automatic_radius: f32,
}

impl Loaded {
    pub fn radius(&self, radius: Radius) -> f32 {
        match radius {
            Radius::Auto => self.automatic_radius,
            given => self.source.radius(given),
        }
    }
}

/// One method's geometry.
#[derive(Clone)]
pub(super) struct Side {
    pub recipe: Recipe,
    pub geometry: Arc<Geometry>,
}

/// What the viewer draws.
#[derive(Clone)]
pub(super) struct Stage {
    pub order: Order,
    pub loaded: Arc<Loaded>,
    pub materials: Arc<Materials>,
    pub main: Side,
    pub compared: Option<Side>,
    pub environment: Option<Arc<Panorama>>,
    pub summary: Option<Arc<Summary>>,
}

/// The steps of a build, for its progress bar.
pub(super) const STEPS: [&str; 5] = [
    "Reading",
    "Finding creases",
    "Uploading textures",
    "Building bevels",
    "Measuring",
];

impl Stage {
    /// `progress` is told each of [`STEPS`] as it begins.
    pub fn build(
        gpu: &Arc<Gpu>,
        order: Order,
        last: Option<&Self>,
        progress: &dyn Fn(usize),
    ) -> Result<Self, Error> {
        let options = &order.options;
        let environment = match last {
            Some(last) if last.order.options.light.environment == options.light.environment => {
                last.environment.clone()
            }
            _ => options.read_environment()?.map(Arc::new),
        };
        let last = last.filter(|last| last.order.same_source(&order));
        let loaded = match last {
            Some(last) => last.loaded.clone(),
            None => Arc::new(load(options, progress)?),
        };
        let parameters = options.material.applied(&loaded.source.model().materials);
        let materials = Arc::new(Materials::upload(
            gpu,
            &crate::model::Model {
                materials: parameters,
                images: loaded.source.model().images.clone(),
                ..Default::default()
            },
        )?);

        progress(3);
        let radius = loaded.radius(options.build.radius);
        let side = |method: Method| {
            let recipe = Recipe {
                creases: options.picture.aov == View::Creases,
                ..Recipe::new(
                    method,
                    if method.builds_for_radius() {
                        radius
                    } else {
                        0.0
                    },
                )
            };
            let mut built = last
                .iter()
                .flat_map(|last| last.compared.iter().chain([&last.main]));
            let geometry = match built.find(|side| side.recipe == recipe) {
                Some(side) => side.geometry.clone(),
                None => Arc::new(options.upload(gpu, &loaded.source, &recipe)?),
            };
            Ok::<_, Error>(Side { recipe, geometry })
        };
        let (main, compared) = (
            side(options.build.method)?,
            options.picture.compare.map(side).transpose()?,
        );

        let mut summary = last
            .and_then(|last| last.summary.clone())
            .filter(|summary| summary.radius == radius);
        if order.summary && summary.is_none() {
            progress(4);
            let measured = Summary::new(&loaded.source, radius);
            summary = Some(Arc::new(
                measured.map_err(in_model(options.model.as_deref()))?,
            ));
        }
        Ok(Self {
            order,
            loaded,
            materials,
            main,
            compared,
            environment,
            summary,
        })
    }

    /// The radius to draw with: the one asked for, as far as the fields reach until they are rebuilt.
    pub fn radius(&self, radius: Radius) -> f32 {
        let fields = self
            .compared
            .iter()
            .chain([&self.main])
            .filter(|side| side.recipe.method == Method::Field);
        fields
            .map(|side| side.recipe.radius)
            .fold(self.loaded.radius(radius), f32::min)
    }
}

fn load(options: &Options, progress: &dyn Fn(usize)) -> Result<Loaded, Error> {
    let model = options.read_model(true)?;
    progress(1);
    let playback = options.playback(&model)?;
    let source = options.analyse(model, playback)?;
    progress(2);
    Ok(Loaded {
        automatic_radius: source.radius(Radius::Auto),
        source,
    })
}
