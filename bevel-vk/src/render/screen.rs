//! Drawing in a window.

use std::sync::Arc;

use winit::raw_window_handle::{HasDisplayHandle, HasWindowHandle};

use super::attachments::Attachments;
use super::renderer::{FRAMES_IN_FLIGHT, Target};
use super::{Frame, Renderer, Timings};
use crate::gpu::{Gpu, PresentMode, Result, Swapchain, Use};

/// A window to draw in. Changes take effect at the next frame.
pub struct Screen {
    gpu: Arc<Gpu>,
    swapchain: Swapchain,
    /// None while the window has no area, or after a rebuild failed.
    attachments: Option<Attachments>,
    size: [u32; 2],
    samples: u32,
    mode: PresentMode,
}

impl Screen {
    /// `gpu` comes from [`Gpu::for_window`], and `size` is the window's, in physical pixels.
    pub fn new(
        gpu: &Arc<Gpu>,
        window: Arc<impl HasDisplayHandle + HasWindowHandle + 'static>,
        size: [u32; 2],
        samples: u32,
        mode: PresentMode,
    ) -> Result<Self> {
        Ok(Self {
            gpu: gpu.clone(),
            swapchain: Swapchain::new(gpu, window, FRAMES_IN_FLIGHT)?,
            attachments: None,
            size,
            samples,
            mode,
        })
    }

    /// Follows the window's new size. Nothing is drawn while a side is zero.
    pub fn resize(&mut self, size: [u32; 2]) {
        self.swapchain.stale |= std::mem::replace(&mut self.size, size) != size;
    }

    /// Changes the MSAA sample count.
    pub fn set_samples(&mut self, samples: u32) {
        self.swapchain.stale |= std::mem::replace(&mut self.samples, samples) != samples;
    }

    /// Changes when frames are shown.
    pub fn set_present_mode(&mut self, mode: PresentMode) {
        self.swapchain.stale |= std::mem::replace(&mut self.mode, mode) != mode;
    }

    fn refresh(&mut self) -> Result<()> {
        if self.swapchain.stale || self.attachments.is_none() {
            // Dropped first, so that the new ones can have their memory.
            self.attachments = None;
            if let Some(image) = self.swapchain.rebuild(self.size, self.mode)? {
                self.attachments = Some(Attachments::new(&self.gpu, image, self.samples)?);
            }
        }
        Ok(())
    }
}

impl Renderer {
    /// Draws a frame in a window without waiting for it, and returns the times of an earlier one.
    ///
    /// The frame is skipped while the window is minimised or has just changed. After any error but a
    /// lost device, the next frame can be tried.
    pub fn present(&mut self, frame: &Frame, screen: &mut Screen) -> Result<Option<Timings>> {
        self.check_device(&screen.gpu)?;
        screen.refresh()?;
        let Some(attachments) = &screen.attachments else {
            return Ok(None);
        };
        let earlier = self.prepare(frame, attachments)?;
        if let Some(acquired) = screen.swapchain.acquire(self.slot())? {
            let target = Target {
                image: acquired.image,
                attachments,
                rests_as: Use::Present,
                handover: Some(acquired.handover),
            };
            self.submit(frame, &target)?;
            screen.swapchain.present(acquired)?;
            self.next_slot();
        }
        Ok(earlier)
    }
}
