//! Everything built for one set of options, reusing what the last set already had.

use std::sync::Arc;

use crate::cli::Error;
use crate::cli::options::{BuildOptions, Options};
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
    pub report: bool,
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
        let (a, b) = (&self.options, &other.options);
        self.same_source(other)
            && self.report == other.report
            && a.build == b.build
            && a.material == b.material
            && a.picture.compare == b.picture.compare
            && (a.picture.aov == View::Creases) == (b.picture.aov == View::Creases)
            && a.light.environment == b.light.environment
    }
}

/// A model, analysed, with its textures on the GPU.
pub(super) struct Loaded {
    pub source: Source,
    automatic_radius: f32,
    materials: Materials,
}

impl Loaded {
    fn new(gpu: &Arc<Gpu>, options: &Options, progress: &dyn Fn(usize)) -> Result<Self, Error> {
        let model = options.read_model(true)?;
        progress(1);
        let playback = options.playback(&model)?;
        let source = options.analyse(model, playback)?;
        progress(2);
        Ok(Self {
            materials: Materials::upload(gpu, source.model())?,
            automatic_radius: source.radius(Radius::Auto),
            source,
        })
    }

    /// A field that cannot be built is a fact for the report, and no reason to stop drawing.
    fn report(&self, build: &BuildOptions) -> Vec<(&'static str, String)> {
        match Summary::new(&self.source, build.method, self.radius(build.radius)) {
            Ok(summary) => summary.rows(),
            Err(error) => vec![("Not measured", error.to_string())],
        }
    }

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

impl Side {
    fn build(
        gpu: &Arc<Gpu>,
        options: &Options,
        loaded: &Loaded,
        method: Method,
        last: Option<&Stage>,
    ) -> Result<Self, Error> {
        let radius = match method.builds_for_radius() {
            true => loaded.radius(options.build.radius),
            false => 0.0,
        };
        let recipe = Recipe {
            creases: options.picture.aov == View::Creases,
            ..Recipe::new(method, radius)
        };
        let geometry = match last.and_then(|last| last.sides().find(|side| side.recipe == recipe)) {
            Some(side) => side.geometry.clone(),
            None => {
                let objects = loaded
                    .source
                    .prepare(&recipe)
                    .map_err(in_model(options.model.as_deref()))?;
                Arc::new(Geometry::upload(gpu, &objects)?)
            }
        };
        Ok(Self { recipe, geometry })
    }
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
    /// Labels and values; empty until it is asked for.
    pub report: Vec<(&'static str, String)>,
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
            None => Arc::new(Loaded::new(gpu, options, progress)?),
        };
        let model = loaded.source.model();
        let changed = options.material.applied(&model.materials);
        let materials = Arc::new(loaded.materials.with_parameters(model, &changed)?);

        progress(3);
        let side = |method| Side::build(gpu, options, &loaded, method, last);
        let main = side(options.build.method)?;
        let compared = options.picture.compare.map(side).transpose()?;

        let kept = last.filter(|last| last.order.options.build == options.build);
        let mut report = kept.map(|last| last.report.clone()).unwrap_or_default();
        if order.report && report.is_empty() {
            progress(4);
            report = loaded.report(&options.build);
        }
        Ok(Self {
            order,
            loaded,
            materials,
            main,
            compared,
            environment,
            report,
        })
    }

    fn sides(&self) -> impl Iterator<Item = &Side> {
        self.compared.iter().chain([&self.main])
    }

    /// The radius to draw with: the one asked for, as far as the fields reach until they are rebuilt.
    pub fn radius(&self, radius: Radius) -> f32 {
        let fields = self
            .sides()
            .filter(|side| side.recipe.method == Method::Field);
        fields
            .map(|side| side.recipe.radius)
            .fold(self.loaded.radius(radius), f32::min)
    }
}
