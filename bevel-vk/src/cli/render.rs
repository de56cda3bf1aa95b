//! `bevel render`.

use std::cell::OnceCell;
use std::path::PathBuf;
use std::sync::Arc;

use super::options::{Named, Options};
use super::setup::{in_model, pixel_format, print_warnings, save};
use super::{Error, print};
use crate::gpu::Gpu;
use crate::model::{Playback, Pose};
use crate::prepare::{Recipe, Source, describe_radius};
use crate::render::{
    Canvas, Frame, Geometry, Materials, Panorama, Picture, PixelFormat, Pixels, PreparedObject,
    Renderer, Split, View,
};

#[derive(clap::Args)]
pub(super) struct Render {
    /// The picture to write: .png, or .exr for 32-bit float RGBA
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    pub(super) options: Options,
}

/// What is read and worked out before the GPU is needed.
struct Subject {
    source: Source,
    playback: Option<Playback>,
    radius: f32,
    environment: Option<Panorama>,
}

impl Render {
    pub(super) fn run(&self) -> Result<(), Error> {
        let format = pixel_format(&self.output)?;
        // Outside the closure, since what is prepared borrows from it.
        let kept = OnceCell::new();
        let build = || {
            let read = self.read()?;
            let subject = kept.get_or_init(|| read);
            Ok((subject, self.prepare(subject)?))
        };
        let report = self
            .options
            .device
            .with_gpu(build, |gpu, (subject, sides)| {
                save(&self.draw(gpu, subject, sides, format)?, &self.output)?;
                print_warnings(subject.source.model());
                let radius = describe_radius(subject.radius, subject.source.framing().diagonal);
                let (output, method) = (self.output.display(), self.options.build.method.name());
                Ok(format!(
                    "{output}: {method}, radius {radius}, drawn by {}",
                    gpu.info().name
                ))
            })?;
        print(report)
    }

    /// The objects for each method shown, from the left.
    fn prepare<'a>(&self, subject: &'a Subject) -> Result<Vec<Vec<PreparedObject<'a>>>, Error> {
        let Options {
            model,
            build,
            picture,
            ..
        } = &self.options;
        let prepare = |method| {
            let recipe = Recipe {
                creases: picture.aov == View::Creases,
                reorder: false,
                ..Recipe::new(method, subject.radius)
            };
            subject
                .source
                .prepare(&recipe)
                .map_err(in_model(model.as_deref()))
        };
        picture
            .compare
            .into_iter()
            .chain([build.method])
            .map(prepare)
            .collect()
    }

    fn read(&self) -> Result<Subject, Error> {
        let options = &self.options;
        let mut model = options.read_model(true)?;
        model.materials = options.material.applied(&model.materials);
        let playback = options.playback(&model)?;
        let source = options.analyse(model, playback)?;
        Ok(Subject {
            radius: source.radius(options.build.radius),
            environment: options.read_environment()?,
            source,
            playback,
        })
    }

    fn draw(
        &self,
        gpu: &Arc<Gpu>,
        subject: &Subject,
        sides: Vec<Vec<PreparedObject>>,
        format: PixelFormat,
    ) -> Result<Picture, Error> {
        let Options {
            picture, camera, ..
        } = &self.options;
        let (source, model) = (&subject.source, subject.source.model());
        let [width, height] = picture.size.0;
        let side_by_side = picture.compare.is_some() && picture.split.is_none();
        if side_by_side && width < 2 {
            return Err(Error::TooNarrow);
        }
        let size = [
            if side_by_side {
                width.div_ceil(2)
            } else {
                width
            },
            height,
        ];
        let mut canvas = Canvas::new(gpu, size, picture.samples(), format)?;
        let sides = sides
            .into_iter()
            .map(|objects| Geometry::upload(gpu, &objects));
        let sides = sides.collect::<Result<Vec<_>, _>>()?;
        let materials = Materials::upload(gpu, model)?;
        let mut renderer = Renderer::new(gpu)?;
        if let Some(environment) = &subject.environment {
            renderer.set_environment(Some(environment))?;
        }

        let pose = Pose::new(model, subject.playback);
        let copies = source.framing().crowd(picture.copies, camera.up);
        let camera = camera
            .orbit()
            .camera(&source.framing().of_crowd(picture.copies), size);
        let settings = self.options.settings(&source.framing(), subject.radius);
        let mut draw = |geometry, split| {
            let frame = Frame {
                copies: &copies,
                split,
                ..Frame::new(model, &pose, &materials, geometry, camera, settings)
            };
            renderer.draw(&frame, &mut canvas)?;
            canvas.read()
        };
        Ok(match (&sides[..], picture.split) {
            ([left, geometry], Some(at)) => draw(left, Some(Split { geometry, at }))?,
            ([left, right], None) => beside(draw(left, None)?, draw(right, None)?, width),
            _ => draw(&sides[0], None)?,
        })
    }
}

/// Two pictures of one size and format in a row, cut off at `width`.
fn beside(left: Picture, right: Picture, width: u32) -> Picture {
    fn rows<T: Copy>(left: &[T], right: &[T], half: u32, width: u32) -> Vec<T> {
        let (row, rest) = (4 * half as usize, 4 * (width - half) as usize);
        let pairs = left.chunks(row).zip(right.chunks(row));
        pairs
            .flat_map(|(left, right)| [left, &right[..rest]])
            .collect::<Vec<_>>()
            .concat()
    }
    let pixels = match (&left.pixels, &right.pixels) {
        (Pixels::Srgb8(a), Pixels::Srgb8(b)) => Pixels::Srgb8(rows(a, b, left.width, width)),
        (Pixels::Float(a), Pixels::Float(b)) => Pixels::Float(rows(a, b, left.width, width)),
        _ => unreachable!("both were read from one canvas"),
    };
    Picture {
        width,
        pixels,
        ..left
    }
}
