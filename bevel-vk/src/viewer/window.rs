//! The window, and what happens in each of its frames.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use etcetera::BaseStrategy;
use glam::Mat4;
use winit::dpi::PhysicalSize;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoopProxy};
use winit::window::Window;

use super::builder::Build;
use super::gui::Gui;
use super::session::{Message, Session};
use super::{controls, panel};
use crate::cli::Error;
use crate::cli::options::{Named, Size};
use crate::cli::setup::{check_messages, model_name, save};
use crate::files;
use crate::gpu::{self, Gpu, GpuOptions, PresentMode};
use crate::model::{Model, Pose};
use crate::prepare::Framing;
use crate::render::{
    Canvas, Frame, Geometry, Materials, Panorama, PixelFormat, Renderer, Screen, Split,
};

pub(super) struct Viewer {
    pub session: Session,
    window: Arc<Window>,
    waker: EventLoopProxy<()>,
    gpu: Arc<Gpu>,
    renderer: Renderer,
    screen: Screen,
    gui: Gui,
    build: Option<Build>,
    /// What the screen and the renderer were last set up for.
    screen_settings: (u32, PresentMode),
    environment: Option<Arc<Panorama>>,
    pose: Pose,
    copies: Vec<Mat4>,
    title: String,
    last_frame: Instant,
    hidden: bool,
}

impl Viewer {
    pub fn new(
        event_loop: &ActiveEventLoop,
        mut session: Session,
        waker: EventLoopProxy<()>,
    ) -> Result<Self, Error> {
        let [width, height] = session.options.picture.size.0;
        let attributes = Window::default_attributes()
            .with_title("bevel")
            .with_inner_size(PhysicalSize::new(width, height));
        let window = Arc::new(
            event_loop
                .create_window(attributes)
                .map_err(Error::display)?,
        );
        let options = GpuOptions {
            pipeline_cache: cache_file()
                .and_then(|path| std::fs::read(path).ok())
                .unwrap_or_default(),
            ..session.options.device.gpu_options()
        };
        let gpu = Gpu::for_window(&options, &window)?;
        let size = window.inner_size().into();
        session.options.picture.size = Size(size);
        let screen_settings = (session.options.picture.samples(), session.present_mode);
        Ok(Self {
            screen: Screen::new(
                &gpu,
                window.clone(),
                size,
                screen_settings.0,
                screen_settings.1,
            )?,
            renderer: Renderer::new(&gpu)?,
            gui: Gui::new(&window, gpu.info().max_size),
            session,
            window,
            waker,
            gpu,
            build: None,
            screen_settings,
            environment: None,
            pose: Pose::default(),
            copies: Vec::new(),
            title: String::new(),
            last_frame: Instant::now(),
            hidden: false,
        })
    }

    /// Something changed that the panel must show.
    pub fn wake(&mut self) {
        self.gui.due = Some(Instant::now());
    }

    /// Asks for a frame if one is due, or says when one will be. A still picture costs nothing.
    pub fn schedule(&mut self) -> Option<Instant> {
        if self.hidden {
            return None;
        }
        let now = Instant::now();
        if self.session.playing
            || self.session.show_times
            || self.gui.due.is_some_and(|due| due <= now)
        {
            self.window.request_redraw();
            return None;
        }
        self.gui.due
    }

    pub fn handle(&mut self, event: &WindowEvent) -> Result<(), Error> {
        match event {
            WindowEvent::RedrawRequested => return self.frame(),
            WindowEvent::CloseRequested => self.session.quit = true,
            WindowEvent::DroppedFile(path) => self.session.open(path.clone()),
            WindowEvent::Occluded(hidden) => self.hidden = *hidden,
            WindowEvent::Resized(size) => {
                self.screen.resize((*size).into());
                self.hidden = size.width == 0 || size.height == 0;
                if !self.hidden {
                    self.session.options.picture.size = Size((*size).into());
                }
            }
            _ => {}
        }
        self.gui.handle(&self.window, event);
        Ok(())
    }

    fn frame(&mut self) -> Result<(), Error> {
        let now = Instant::now();
        self.session.advance((now - self.last_frame).as_secs_f32());
        self.last_frame = now;
        match self.update_and_draw(now) {
            Err(Error::Gpu(error @ (gpu::Error::OutOfMemory | gpu::Error::Limit { .. })))
                if self.session.stage.is_some() =>
            {
                self.economise(&error);
                Ok(())
            }
            result => result,
        }
    }

    fn update_and_draw(&mut self, now: Instant) -> Result<(), Error> {
        if self.gui.due.is_none_or(|due| due > now) {
            return self.draw();
        }
        self.update()?;
        self.draw()?;
        self.update_title();
        Ok(())
    }

    /// Takes in the user's input and the builder's news.
    fn update(&mut self) -> Result<(), Error> {
        if let Some(build) = &mut self.build
            && let Some(result) = build.poll()
        {
            let opening = build.opening;
            self.finish_build();
            self.session.accept(opening, result)?;
        }
        self.session.progress = self.build.as_ref().and_then(Build::progress);
        #[cfg(feature = "shaderc")]
        self.reload_shaders();

        let (session, device) = (&mut self.session, self.gpu.info());
        self.gui.run(&self.window, &mut self.renderer, |ui| {
            controls::shortcuts(ui, session);
            panel::show(ui, session, device);
            controls::show(ui, session);
        })?;

        let order = self.session.order();
        if self.build.is_none()
            && self
                .session
                .stage
                .as_ref()
                .is_none_or(|stage| !stage.order.same_work(&order))
        {
            self.build = Some(Build::start(
                self.gpu.clone(),
                order,
                self.session.stage.clone(),
                self.waker.clone(),
            ));
        }
        if self.build.is_some() || cfg!(feature = "shaderc") {
            let tick = Instant::now() + panel::TICK;
            self.gui.due = Some(self.gui.due.map_or(tick, |due| due.min(tick)));
        }
        self.follow_session()
    }

    fn finish_build(&mut self) {
        if let Some(build) = self.build.take() {
            build.join();
        }
    }

    #[cfg(feature = "shaderc")]
    fn reload_shaders(&mut self) {
        match self.renderer.reload_shaders() {
            Ok(false) => {}
            Ok(true) => self.session.shader_error = None,
            Err(error) => self.session.shader_error = Some(error.to_string()),
        }
    }

    /// Brings the screen, the lights and the copies into line with the session.
    fn follow_session(&mut self) -> Result<(), Error> {
        let options = &self.session.options;
        let screen_settings = (options.picture.samples(), self.session.present_mode);
        if std::mem::replace(&mut self.screen_settings, screen_settings) != screen_settings {
            self.screen.set_samples(screen_settings.0);
            self.screen.set_present_mode(screen_settings.1);
        }
        let Some(stage) = &self.session.stage else {
            return Ok(());
        };
        if self.environment.as_ref().map(Arc::as_ptr) != stage.environment.as_ref().map(Arc::as_ptr)
        {
            self.environment = stage.environment.clone();
            self.renderer.set_environment(self.environment.as_deref())?;
        }
        self.copies = stage
            .loaded
            .source
            .framing()
            .crowd(options.picture.copies, options.camera.up);
        Ok(())
    }

    /// Names what the window shows, once it does.
    fn update_title(&mut self) {
        let Some(stage) = &self.session.stage else {
            return;
        };
        let name = model_name(stage.order.options.model.as_deref());
        let title = format!("bevel: {name}, {}", stage.main.recipe.method.name());
        if title != self.title {
            self.window.set_title(&title);
            self.title = title;
        }
    }

    fn draw(&mut self) -> Result<(), Error> {
        let screenshot = std::mem::take(&mut self.session.screenshot);
        let Some(stage) = &self.session.stage else {
            return self.draw_empty();
        };
        let (options, source) = (&self.session.options, &stage.loaded.source);
        self.pose.update(source.model(), self.session.playback());
        let size = options.picture.size.0;
        let camera = options
            .camera
            .orbit()
            .camera(&source.framing().of_crowd(options.picture.copies), size);
        let settings = options.settings(&source.framing(), stage.radius(options.build.radius));
        let left = stage.compared.as_ref().unwrap_or(&stage.main);
        let mut frame = Frame {
            copies: &self.copies,
            split: stage
                .compared
                .as_ref()
                .and(options.picture.split)
                .map(|at| Split {
                    geometry: &stage.main.geometry,
                    at,
                }),
            ..Frame::new(
                source.model(),
                &self.pose,
                &stage.materials,
                &left.geometry,
                camera,
                settings,
            )
        };
        let saved = screenshot.then(|| {
            take_screenshot(
                &self.gpu,
                &mut self.renderer,
                &frame,
                size,
                options.picture.samples(),
            )
        });
        frame.overlay = Some(&self.gui.overlay);
        self.window.pre_present_notify();
        if let Some(timings) = self.renderer.present(&frame, &mut self.screen)? {
            self.session.record_time(timings.total_ms as f32);
        }
        match saved {
            Some(Ok(path)) => {
                self.session.message = Some(Message::Note(format!("Saved {}", path.display())))
            }
            Some(Err(error)) => self.session.fail(&error),
            None => return Ok(()),
        }
        self.wake();
        Ok(())
    }

    /// The panel over an empty studio, until the first model arrives.
    fn draw_empty(&mut self) -> Result<(), Error> {
        let (model, options) = (Model::default(), &self.session.options);
        let (materials, geometry) = (
            Materials::upload(&self.gpu, &model)?,
            Geometry::upload(&self.gpu, &[])?,
        );
        let framing = Framing::new(&model);
        let camera = options
            .camera
            .orbit()
            .camera(&framing, options.picture.size.0);
        let frame = Frame {
            overlay: Some(&self.gui.overlay),
            ..Frame::new(
                &model,
                &self.pose,
                &materials,
                &geometry,
                camera,
                options.settings(&framing, 1.0),
            )
        };
        self.renderer.present(&frame, &mut self.screen)?;
        Ok(())
    }

    /// Gives up what costs memory. If there is nothing left to give, the next input tries again.
    fn economise(&mut self, error: &gpu::Error) {
        self.session.fail(error);
        self.session.playing = false;
        self.session.show_times = false;
        let picture = &mut self.session.options.picture;
        let had_room = picture.samples() > 1 || picture.copies > 1 || picture.compare.is_some();
        (picture.msaa, picture.copies, picture.compare) = (Some(1), 1, None);
        self.gui.due = had_room.then(Instant::now);
    }

    /// Lets go of the GPU, and checks that Vulkan had no complaint.
    pub fn close(mut self) -> Result<(), Error> {
        self.window.set_visible(false);
        self.finish_build();
        if let Some(path) = cache_file()
            && let Ok(cache) = self.gpu.pipeline_cache()
        {
            // Without the cache the next start is only slower.
            path.parent().map(std::fs::create_dir_all);
            files::write_atomically(path, |file| std::io::Write::write_all(file, &cache)).ok();
        }
        let messages = self.gpu.messages();
        drop(self);
        check_messages(&messages)
    }
}

fn cache_file() -> Option<PathBuf> {
    Some(
        etcetera::choose_base_strategy()
            .ok()?
            .cache_dir()
            .join("bevel")
            .join("pipelines"),
    )
}

/// Draws the frame without the panel, to the first free name in the working folder.
fn take_screenshot(
    gpu: &Arc<Gpu>,
    renderer: &mut Renderer,
    frame: &Frame,
    size: [u32; 2],
    samples: u32,
) -> Result<PathBuf, Error> {
    let mut canvas = Canvas::new(gpu, size, samples, PixelFormat::Srgb8)?;
    renderer.draw(frame, &mut canvas)?;
    let mut names = (1u64..).map(|number| PathBuf::from(format!("bevel-{number}.png")));
    let path = names
        .find(|path| path.symlink_metadata().is_err())
        .unwrap_or_default();
    save(&canvas.read()?, &path)?;
    Ok(path)
}
