//! Times the methods against each other on a GPU.

#[cfg(feature = "program")]
mod chart;
#[cfg(feature = "program")]
mod report;
mod scene;

#[cfg(feature = "program")]
pub use report::Report;
pub use scene::Scene;

use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::gpu::{self, Gpu};
use crate::model::Pose;
use crate::prepare::{self, Method, Orbit, Radius, Recipe, Source};
use crate::render::{
    Canvas, Frame, Geometry, Lighting, Look, Materials, PixelFormat, Renderer, Settings,
};

/// Long enough for a GPU to leave its idle clocks.
const WARM_UP: Duration = Duration::from_millis(250);
/// Without a frame count, a scene is timed for about this long, within these numbers of frames.
const BUDGET: Duration = Duration::from_secs(2);
const FRAMES: [usize; 2] = [3, 200];

/// Why a benchmark could not be set up.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The model could not be prepared.
    #[error(transparent)]
    Prepare(#[from] prepare::Error),
    /// The GPU failed.
    #[error(transparent)]
    Gpu(#[from] gpu::Error),
}

/// A method, in one of the forms worth timing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Contender {
    /// How edges are rounded.
    pub method: Method,
    /// Whether bevels narrower than a few pixels are filtered.
    pub filter: bool,
}

impl Contender {
    /// Every contender by name, the baseline first.
    pub const ALL: [(&str, Self); 6] = [
        ("flat", Self::new(Method::Flat, true)),
        ("field", Self::new(Method::Field, true)),
        ("field-unfiltered", Self::new(Method::Field, false)),
        ("classic", Self::new(Method::Classic, true)),
        ("article", Self::new(Method::Article, true)),
        ("chamfer", Self::new(Method::Chamfer, true)),
    ];

    const fn new(method: Method, filter: bool) -> Self {
        Self { method, filter }
    }
}

/// What every scene of a run shares.
#[derive(Clone, Debug)]
pub struct Setup {
    /// What to time.
    pub contenders: Vec<Contender>,
    /// The bevel's radius.
    pub radius: Radius,
    /// Of the frame.
    pub size: [u32; 2],
    /// For each pixel; by default the scene's own.
    pub samples: Option<u32>,
    /// Where the model is seen from. Only [`Scene::Full`] follows its zoom and pan.
    pub orbit: Orbit,
}

impl Default for Setup {
    /// The settings of the published figures.
    fn default() -> Self {
        Self {
            contenders: Contender::ALL.map(|(_, contender)| contender).to_vec(),
            radius: Radius::Percent(0.5),
            size: [1920, 1080],
            samples: None,
            orbit: Orbit::default(),
        }
    }
}

/// The quartiles of a contender's frame times, in milliseconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Times {
    /// A quarter of the frames were faster.
    pub low: f64,
    /// Half were.
    pub median: f64,
    /// A quarter were slower.
    pub high: f64,
    /// How many were timed.
    pub frames: usize,
}

impl Times {
    fn new(mut frames: Vec<f64>) -> Self {
        frames.sort_by(f64::total_cmp);
        let quantile = |share: f64| {
            let at = share * (frames.len() - 1) as f64;
            let (below, above) = (frames[at.floor() as usize], frames[at.ceil() as usize]);
            below + (above - below) * at.fract()
        };
        Self {
            low: quantile(0.25),
            median: quantile(0.5),
            high: quantile(0.75),
            frames: frames.len(),
        }
    }
}

/// A model on the GPU in every contender's form.
pub struct Bench<'a> {
    gpu: Arc<Gpu>,
    source: &'a Source,
    setup: Setup,
    radius: f32,
    pose: Pose,
    materials: Materials,
    geometries: Vec<Geometry>,
    renderer: Renderer,
}

impl<'a> Bench<'a> {
    /// Builds and uploads everything.
    pub fn new(gpu: &Arc<Gpu>, source: &'a Source, setup: Setup) -> Result<Self, Error> {
        if !gpu.info().timestamps {
            return Err(gpu::Error::Unsupported("timestamps".into()).into());
        }
        let radius = source.radius(setup.radius);
        let upload = |contender: &Contender| {
            let objects = source.prepare(&Recipe::new(contender.method, radius))?;
            Ok(Geometry::upload(gpu, &objects)?)
        };
        Ok(Self {
            geometries: setup
                .contenders
                .iter()
                .map(upload)
                .collect::<Result<_, Error>>()?,
            materials: Materials::upload(gpu, source.model())?,
            renderer: Renderer::new(gpu)?,
            pose: Pose::rest(source.model()),
            gpu: gpu.clone(),
            source,
            setup,
            radius,
        })
    }

    /// The radius in world units.
    pub fn radius(&self) -> f32 {
        self.radius
    }

    /// A frame to draw a scene in.
    pub fn canvas(&self, scene: Scene) -> Result<Canvas, gpu::Error> {
        let samples = self.setup.samples.unwrap_or(scene.samples());
        Canvas::new(&self.gpu, self.setup.size, samples, PixelFormat::Srgb8)
    }

    /// Draws one frame by the setup's contender number `index`, and returns its GPU milliseconds.
    pub fn draw(
        &mut self,
        scene: Scene,
        index: usize,
        canvas: &mut Canvas,
    ) -> Result<f64, gpu::Error> {
        let framing = self.source.framing();
        let (copies, camera) = scene.arrange(&framing, self.setup.orbit, self.setup.size);
        let settings = Settings {
            look: if scene == Scene::Full {
                Look::Studio
            } else {
                Look::Benchmark
            },
            radius: self.radius,
            filter: self.setup.contenders[index].filter,
            lighting: Lighting {
                floor: (scene == Scene::Full).then(|| framing.floor(self.setup.orbit.up)),
                ..Lighting::default()
            },
            ..Settings::default()
        };
        let (model, geometry) = (self.source.model(), &self.geometries[index]);
        let frame = Frame {
            copies: &copies,
            ..Frame::new(
                model,
                &self.pose,
                &self.materials,
                geometry,
                camera,
                settings,
            )
        };
        let timings = self.renderer.draw(&frame, canvas)?;
        Ok(if scene == Scene::Full {
            timings.total_ms
        } else {
            timings.scene_ms
        })
    }

    /// Warms up, then times every contender, in the setup's order.
    ///
    /// They take turns frame by frame, so a change of clock or load falls on all alike.
    pub fn measure(
        &mut self,
        scene: Scene,
        frames: Option<usize>,
    ) -> Result<Vec<Times>, gpu::Error> {
        let mut canvas = self.canvas(scene)?;
        let count = self.geometries.len();
        let has_clocks = !self.gpu.info().software;
        let mut round = |number: usize, times: &mut [Vec<f64>]| {
            for index in (0..count).map(|turn| (turn + number) % count) {
                times[index].push(self.draw(scene, index, &mut canvas)?);
            }
            Ok::<_, gpu::Error>(())
        };

        // The first round compiles pipelines, while the GPU idles.
        let mut times = vec![Vec::new(); count];
        round(0, &mut times)?;
        let start = Instant::now();
        while has_clocks && start.elapsed() < WARM_UP {
            round(0, &mut times)?;
        }

        times.iter_mut().for_each(Vec::clear);
        let [least, most] = frames.map_or(FRAMES, |frames| [frames.max(1); 2]);
        let start = Instant::now();
        for number in (0..most).take_while(|&number| number < least || start.elapsed() < BUDGET) {
            round(number, &mut times)?;
        }
        Ok(times.into_iter().map(Times::new).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quartiles_ignore_an_outlier() {
        let times = Times::new(vec![4.0, 900.0, 1.0, 3.0, 2.0]);
        assert_eq!([times.low, times.median, times.high], [2.0, 3.0, 4.0]);
        assert_eq!(Times::new(vec![1.0, 2.0]).median, 1.5);
    }
}
