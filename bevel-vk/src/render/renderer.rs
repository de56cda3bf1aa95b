//! A frame, from top to bottom.

use std::sync::Arc;

use super::attachments::Attachments;
use super::camera::Viewpoint;
use super::environment::Lights;
use super::overlay::{OverlayMesh, OverlayTextures};
use super::pipelines::Pipelines;
use super::side::{Context, Side};
use super::{Canvas, Frame, Geometry, Panorama};
use crate::gpu::{Commands, Error, Gpu, Handover, ImageRef, Result, Timer, Use};

/// The CPU prepares one frame while the GPU draws the other.
pub(super) const FRAMES_IN_FLIGHT: usize = 2;

/// How long the GPU took over a frame, in milliseconds, from its timestamps.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Timings {
    /// The pass that draws the picture, with its clear, prepass and resolve.
    pub scene_ms: f64,
    /// The shadow maps.
    pub shadow_ms: f64,
    /// Those, the frame's uploads and the overlay.
    pub total_ms: f64,
}

/// Draws frames. Once it has seen a frame, another like it allocates nothing and compiles nothing.
pub struct Renderer {
    gpu: Arc<Gpu>,
    pub(super) pipelines: Pipelines,
    pub(super) overlay_textures: OverlayTextures,
    #[cfg(feature = "shaderc")]
    pub(super) watcher: super::reload::Watcher,
    lights: Lights,
    slots: [Slot; FRAMES_IN_FLIGHT],
    slot: usize,
}

/// What one frame in flight owns.
struct Slot {
    commands: Commands,
    timer: Timer<5>,
    /// Whether the timer holds a frame that has not been reported.
    timed: bool,
    sides: [Side; 2],
    overlay: OverlayMesh,
}

/// Where a frame ends up.
pub(super) struct Target<'a> {
    pub image: ImageRef,
    pub attachments: &'a Attachments,
    /// What the image is used for between frames.
    pub rests_as: Use,
    pub handover: Option<Handover>,
}

impl Renderer {
    /// A renderer lit by the built-in studio.
    pub fn new(gpu: &Arc<Gpu>) -> Result<Self> {
        Ok(Self {
            gpu: gpu.clone(),
            pipelines: Pipelines::new(gpu)?,
            overlay_textures: OverlayTextures::new(gpu)?,
            #[cfg(feature = "shaderc")]
            watcher: Default::default(),
            lights: Lights::new(gpu)?,
            slots: [Slot::new(gpu)?, Slot::new(gpu)?],
            slot: 0,
        })
    }

    /// Lights later frames with a panorama, or with the built-in studio again.
    pub fn set_environment(&mut self, panorama: Option<&Panorama>) -> Result<()> {
        self.lights.set(panorama)
    }

    /// Draws a frame on a canvas, and waits for it.
    pub fn draw(&mut self, frame: &Frame, canvas: &mut Canvas) -> Result<Timings> {
        self.check_device(&canvas.gpu)?;
        self.prepare(frame, &canvas.attachments)?;
        let target = Target {
            image: canvas.image.handle(),
            attachments: &canvas.attachments,
            rests_as: Use::CopySource,
            handover: None,
        };
        self.submit(frame, &target)?;
        canvas.view = Some(frame.settings.view);
        Ok(self.slots[self.slot].finish()?.unwrap_or_default())
    }

    pub(super) fn check_device(&self, gpu: &Arc<Gpu>) -> Result<()> {
        let foreign =
            || Error::Input("a frame and its target must come from the renderer's device".into());
        Arc::ptr_eq(&self.gpu, gpu).ok_or_else(foreign)
    }

    /// Does all that can fail before a frame is recorded, and returns the times of the slot's last one.
    pub(super) fn prepare(
        &mut self,
        frame: &Frame,
        attachments: &Attachments,
    ) -> Result<Option<Timings>> {
        self.check_device(&frame.materials.gpu)?;
        geometries(frame).try_for_each(|geometry| self.check_device(&geometry.gpu))?;
        let slot = &mut self.slots[self.slot];
        let earlier = slot.finish()?;
        if frame.settings.is_lit() {
            self.lights.switch_on()?;
        }
        let mut context = Context {
            frame,
            viewpoint: Viewpoint::new(&frame.camera, attachments.size)?,
            output: attachments.output,
            lights: &self.lights,
            pipelines: &mut self.pipelines,
        };
        for (side, geometry) in slot.sides.iter_mut().zip(geometries(frame)) {
            side.prepare(&mut context, geometry)?;
        }
        slot.overlay
            .prepare(frame.overlay, attachments.output, &mut self.pipelines)?;
        Ok(earlier)
    }

    /// Records and submits the frame that was just prepared.
    pub(super) fn submit(&mut self, frame: &Frame, target: &Target) -> Result<()> {
        let Slot {
            commands,
            timer,
            timed,
            sides,
            overlay,
        } = &mut self.slots[self.slot];
        let sides = || sides.iter().zip(geometries(frame));
        let layout = &self.pipelines.scene_layout;
        commands.submit(target.handover, |recorder| {
            timer.mark(recorder, 0);
            sides().for_each(|(side, _)| side.copy_buffers(recorder));
            overlay.copy_buffers(recorder);
            recorder.finish_copies(Use::DrawInput);

            timer.mark(recorder, 1);
            for (side, geometry) in sides() {
                side.draw_shadows(recorder, layout, frame, geometry);
            }
            recorder.recycle(target.image, target.rests_as, Use::Color);
            let pass = target.attachments.begin(recorder, target.image);

            timer.mark(recorder, 2);
            recorder.pass(pass, || {
                for ((side, geometry), scissor) in sides().zip(scissors(frame, target.image.size)) {
                    recorder.scissor(scissor);
                    side.draw_scene(recorder, layout, frame, geometry);
                }
            });

            timer.mark(recorder, 3);
            if let Some(list) = frame.overlay {
                overlay.draw(
                    recorder,
                    &self.pipelines.overlay_layout,
                    list,
                    &self.overlay_textures,
                    target.image,
                );
            }
            recorder.transition(target.image, Use::Color, target.rests_as);
            timer.mark(recorder, 4);
        })?;
        *timed = true;
        Ok(())
    }

    #[cfg(feature = "viewer")]
    pub(super) fn slot(&self) -> usize {
        self.slot
    }

    #[cfg(feature = "viewer")]
    pub(super) fn next_slot(&mut self) {
        self.slot = (self.slot + 1) % FRAMES_IN_FLIGHT;
    }
}

impl Slot {
    fn new(gpu: &Arc<Gpu>) -> Result<Self> {
        Ok(Self {
            commands: Commands::new(gpu)?,
            timer: Timer::new(gpu)?,
            timed: false,
            sides: [Side::new(gpu)?, Side::new(gpu)?],
            overlay: OverlayMesh::new(gpu)?,
        })
    }

    /// Waits for this slot's frame, and returns its times if they are news.
    fn finish(&mut self) -> Result<Option<Timings>> {
        self.commands.wait()?;
        if !std::mem::take(&mut self.timed) {
            return Ok(None);
        }
        let [_, uploaded, shadowed, drawn, total_ms] = self.timer.read()?;
        Ok(Some(Timings {
            scene_ms: drawn - shadowed,
            shadow_ms: shadowed - uploaded,
            total_ms,
        }))
    }
}

/// The left side's geometry, then the right's if the picture is split.
fn geometries<'a>(frame: &Frame<'a>) -> impl Iterator<Item = &'a Geometry> + use<'a> {
    std::iter::once(frame.geometry).chain(frame.split.map(|split| split.geometry))
}

fn scissors(frame: &Frame, [width, height]: [u32; 2]) -> [[u32; 4]; 2] {
    let at = frame.split.map_or(1.0, |split| split.at);
    let left = ((at * width as f32).round() as u32).min(width);
    [[0, 0, left, height], [left, 0, width - left, height]]
}
