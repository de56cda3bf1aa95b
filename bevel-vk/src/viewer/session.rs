//! The viewer's state, apart from the window and the GPU.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use super::stage::{Order, Stage};
use crate::cli::options::{MaterialOptions, Numbers, Options};
use crate::cli::{self, Error};
use crate::gpu::PresentMode;
use crate::model::Playback;
use crate::prepare::{Method, Radius, Up, significant};

/// Frames in the time graph.
pub(super) const HISTORY: usize = 240;

/// A line for the user, shown until it is dismissed or replaced.
pub(super) enum Message {
    Error(String),
    Note(String),
}

/// What the panel and the controls read and change.
pub(super) struct Session {
    pub options: Options,
    pub present_mode: PresentMode,
    pub stage: Option<Stage>,
    /// A model that is on its way. The options stay with the current one until it arrives.
    pub incoming: Option<PathBuf>,
    pub opening: u32,
    pub typed_path: String,
    pub progress: Option<usize>,
    pub message: Option<Message>,
    pub shader_error: Option<String>,
    /// GPU milliseconds, oldest first.
    pub frame_times: VecDeque<f32>,
    pub playing: bool,
    pub show_panel: bool,
    /// Whether the mesh report is open, and so worth measuring.
    pub show_report: bool,
    /// Whether the time graph is open, and so worth drawing frames for.
    pub show_times: bool,
    pub screenshot: bool,
    pub quit: bool,
}

impl Session {
    pub fn new(mut options: Options, present_mode: PresentMode) -> Self {
        // The first thing to see is what the bevel changes.
        options.picture.compare.get_or_insert(Method::Flat);
        options.picture.split.get_or_insert(0.5);
        Self {
            options,
            present_mode,
            stage: None,
            incoming: None,
            opening: 0,
            typed_path: String::new(),
            progress: None,
            message: None,
            shader_error: None,
            frame_times: VecDeque::with_capacity(HISTORY),
            playing: false,
            show_panel: true,
            show_report: false,
            show_times: false,
            screenshot: false,
            quit: false,
        }
    }

    /// Takes a dropped or typed file as an environment or a model, by its extension.
    pub fn open(&mut self, path: PathBuf) {
        self.message = None;
        if has_extension(&path, "hdr") || has_extension(&path, "exr") {
            self.options.light.environment = Some(path);
        } else {
            self.incoming = Some(path);
            self.opening += 1;
        }
    }

    /// What should be on the stage.
    pub fn order(&self) -> Order {
        let mut options = self.options.clone();
        if let Some(path) = &self.incoming {
            switch_model(&mut options, path.clone());
        }
        Order {
            options,
            opening: self.opening,
            report: self.show_report,
        }
    }

    /// Takes the result of a build for `opening`. It is fatal only if there is no stage to keep.
    pub fn accept(&mut self, opening: u32, result: Result<Stage, Error>) -> Result<(), Error> {
        let current = opening == self.opening;
        match (result, &self.stage) {
            // Another file was opened meanwhile.
            (_, Some(_)) if !current => {}
            (Ok(stage), last) => {
                if last
                    .as_ref()
                    .is_none_or(|last| last.order.opening != opening)
                {
                    self.report_warnings(&stage);
                }
                if let Some(path) = self.incoming.take_if(|_| current) {
                    switch_model(&mut self.options, path);
                    self.playing = false;
                }
                self.stage = Some(stage);
            }
            (Err(error), None) => return Err(error),
            (Err(error), Some(stage)) => {
                let good = stage.order.clone();
                self.fall_back(good);
                self.fail(&error);
            }
        }
        Ok(())
    }

    fn report_warnings(&mut self, stage: &Stage) {
        let model = stage.loaded.source.model();
        cli::setup::print_warnings(model);
        self.message = model.warnings.first().cloned().map(Message::Note);
    }

    /// Returns to the last settings that could be built, so that the panel tells the truth.
    fn fall_back(&mut self, good: Order) {
        let Options {
            build,
            style,
            material,
            picture,
            light,
            ..
        } = good.options;
        let options = &mut self.options;
        (options.build, options.style.join, options.material) = (build, style.join, material);
        (options.picture.compare, options.picture.aov) = (picture.compare, picture.aov);
        options.light.environment = light.environment;
        if style.join {
            (options.picture.animation, options.picture.time) = (picture.animation, picture.time);
        }
        (self.incoming, self.opening) = (None, good.opening);
    }

    pub fn fail(&mut self, error: &dyn std::fmt::Display) {
        cli::note(format_args!("error: {error}"));
        self.message = Some(Message::Error(error.to_string()));
    }

    /// The moment that the model is shown at.
    pub fn playback(&self) -> Option<Playback> {
        let model = self.stage.as_ref()?.loaded.source.model();
        let playback = self.options.playback(model).ok()??;
        (playback.animation < model.animations.len()).then_some(playback)
    }

    /// The length of the chosen animation, or of the first.
    pub fn duration(&self) -> Option<f32> {
        let animations = &self.stage.as_ref()?.loaded.source.model().animations;
        Some(
            animations
                .get(self.playback().map_or(0, |playback| playback.animation))?
                .duration(),
        )
    }

    /// Moves a playing animation on, looping.
    pub fn advance(&mut self, seconds: f32) {
        if self.playing {
            let duration = self.duration().filter(|&duration| duration > 0.0);
            self.playing = duration.is_some();
            if let Some(duration) = duration {
                let time = self.options.picture.time.get_or_insert(0.0);
                *time = (*time + seconds) % duration;
            }
        }
    }

    pub fn record_time(&mut self, milliseconds: f32) {
        if self.frame_times.len() == HISTORY {
            self.frame_times.pop_front();
        }
        self.frame_times.push_back(milliseconds);
    }

    pub fn toggle_comparison(&mut self) {
        let compare = &mut self.options.picture.compare;
        *compare = compare.xor(Some(Method::Flat));
    }

    /// The `bevel render` command that draws the current view, quoted for a POSIX shell.
    pub fn command_line(&self) -> String {
        let mut options = self.options.clone();
        let tidy = |value: &mut f32| *value = significant(*value, 4);
        let camera = &mut options.camera;
        camera
            .orbit
            .0
            .iter_mut()
            .chain(&mut camera.pan.0)
            .chain([&mut camera.zoom])
            .for_each(tidy);
        options
            .picture
            .split
            .iter_mut()
            .chain(&mut options.picture.time)
            .for_each(tidy);
        let words = options.arguments(&Options::default());
        // Only a NUL cannot be quoted, and no argument can hold one.
        let words = shlex::try_join(words.iter().map(String::as_str)).unwrap_or_default();
        format!("bevel render {words} -o bevel.png")
    }
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension()
        .is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

/// Drops the options that only made sense for the last model.
fn switch_model(options: &mut Options, path: PathBuf) {
    options.camera.up = if has_extension(&path, "stl") {
        Up::Z
    } else {
        Up::Y
    };
    (options.camera.pan, options.camera.zoom) = (Numbers([0.0; 3]), 1.0);
    (
        options.picture.animation,
        options.picture.time,
        options.picture.copies,
    ) = (None, None, 1);
    options.material = MaterialOptions::default();
    options.build.radius = Radius::Auto;
    options.model = Some(path);
}
