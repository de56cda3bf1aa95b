//! Showing images in a window.

use std::sync::Arc;

use ash::{khr, vk};
use winit::raw_window_handle::{HandleError, HasDisplayHandle, HasWindowHandle};

use super::adapter::Adapter;
use super::device::{Handover, lock};
use super::image::extent;
use super::instance::Instance;
use super::{Error, Gpu, GpuOptions, ImageDesc, ImageRef, Result, Shape};

/// When a finished frame is shown. A display that lacks the mode asked for uses `Vsync`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PresentMode {
    /// In turn, one at each refresh.
    #[default]
    Vsync,
    /// The newest at each refresh; drawing does not wait.
    Mailbox,
    /// At once, with tearing.
    Immediate,
}

pub(crate) trait Window: HasDisplayHandle + HasWindowHandle {}
impl<T: HasDisplayHandle + HasWindowHandle> Window for T {}

impl From<HandleError> for Error {
    fn from(error: HandleError) -> Self {
        Self::Input(format!("the window cannot be drawn to: {error}"))
    }
}

impl Gpu {
    /// Opens a device that can draw to `window`, and without one too.
    pub fn for_window(
        options: &GpuOptions,
        window: &(impl HasDisplayHandle + HasWindowHandle),
    ) -> Result<Arc<Self>> {
        let extensions =
            ash_window::enumerate_required_extensions(window.display_handle()?.as_raw())?;
        let instance = Instance::new(options.validation, extensions)?;
        let surface = Surface::new(&instance, window)?;
        let presents = |device, family| surface.accepts(device, family);
        let adapter = Adapter::choose(&instance.raw, options.device.as_deref(), &presents)?;
        drop(surface);
        Self::open(instance, adapter, options, true)
    }
}

/// Must drop before its instance and window.
struct Surface {
    api: khr::surface::Instance,
    raw: vk::SurfaceKHR,
}

impl Surface {
    fn new(instance: &Instance, window: &dyn Window) -> Result<Self> {
        let (entry, instance) = (&instance.entry, &instance.raw);
        let (display, window) = (window.display_handle()?, window.window_handle()?);
        // SAFETY: the handles are a live window's, and the instance has its display's extensions.
        let raw = unsafe {
            ash_window::create_surface(entry, instance, display.as_raw(), window.as_raw(), None)
        }?;
        let api = khr::surface::Instance::new(entry, instance);
        Ok(Self { api, raw })
    }

    fn accepts(&self, device: vk::PhysicalDevice, family: u32) -> bool {
        // SAFETY: the device came from the surface's instance, and has that family.
        unsafe { (self.api).get_physical_device_surface_support(device, family, self.raw) }
            .unwrap_or(false)
    }

    /// An sRGB format if there is one. Otherwise shaders encode for themselves.
    fn format(&self, device: vk::PhysicalDevice) -> Result<vk::Format> {
        // SAFETY: the device can present to this surface.
        let formats = unsafe { (self.api).get_physical_device_surface_formats(device, self.raw) }?;
        (formats.iter())
            .filter(|format| format.color_space == vk::ColorSpaceKHR::SRGB_NONLINEAR)
            .map(|format| format.format)
            .min_by_key(|&format| !super::image::encodes_srgb(format))
            .ok_or_else(|| Error::Unsupported("sRGB colour in this window".into()))
    }

    fn present_mode(
        &self,
        device: vk::PhysicalDevice,
        mode: PresentMode,
    ) -> Result<vk::PresentModeKHR> {
        // SAFETY: the device can present to this surface.
        let modes =
            unsafe { (self.api).get_physical_device_surface_present_modes(device, self.raw) }?;
        let wanted = match mode {
            PresentMode::Vsync => vk::PresentModeKHR::FIFO,
            PresentMode::Mailbox => vk::PresentModeKHR::MAILBOX,
            PresentMode::Immediate => vk::PresentModeKHR::IMMEDIATE,
        };
        let available = modes.into_iter().find(|&mode| mode == wanted);
        Ok(available.unwrap_or(vk::PresentModeKHR::FIFO))
    }
}

impl Drop for Surface {
    fn drop(&mut self) {
        // SAFETY: its swapchain, if any, is gone.
        unsafe { self.api.destroy_surface(self.raw, None) };
    }
}

/// A swapchain image that is ours until it is presented.
pub(crate) struct Acquired {
    pub image: ImageRef,
    pub handover: Handover,
    index: u32,
}

pub(crate) struct Swapchain {
    api: khr::swapchain::Device,
    raw: vk::SwapchainKHR,
    /// Each image with the semaphore its presentation waits for, which is free once it is acquired again.
    images: Vec<(ImageRef, vk::Semaphore)>,
    /// One for each frame in flight.
    acquired: Vec<vk::Semaphore>,
    frames_in_flight: usize,
    /// Whether it must be rebuilt before the next frame.
    pub stale: bool,
    /// Whether the display turns our images. It may then call every frame suboptimal, rebuilt or not.
    turned: bool,
    // Dropped in this order.
    surface: Surface,
    gpu: Arc<Gpu>,
    _window: Arc<dyn Window>,
}

impl Swapchain {
    /// It has no images until [`rebuild`](Self::rebuild).
    pub fn new(
        gpu: &Arc<Gpu>,
        window: Arc<impl HasDisplayHandle + HasWindowHandle + 'static>,
        frames_in_flight: usize,
    ) -> Result<Self> {
        if !gpu.presents {
            return Err(Error::Input(
                "a window needs a device from `Gpu::for_window`".into(),
            ));
        }
        let surface = Surface::new(&gpu.instance, &*window)?;
        if !surface.accepts(gpu.adapter.raw, gpu.adapter.queue_family) {
            return Err(Error::Unsupported("drawing to this window".into()));
        }
        Ok(Self {
            api: khr::swapchain::Device::new(&gpu.instance.raw, &gpu.device),
            raw: vk::SwapchainKHR::null(),
            images: Vec::new(),
            acquired: Vec::new(),
            frames_in_flight,
            stale: true,
            turned: false,
            surface,
            gpu: gpu.clone(),
            _window: window,
        })
    }

    /// Fits the window, and returns one of the new images; none while the window has no area.
    pub fn rebuild(
        &mut self,
        window_size: [u32; 2],
        mode: PresentMode,
    ) -> Result<Option<ImageRef>> {
        let (device, surface) = (self.gpu.adapter.raw, &self.surface);
        // SAFETY: the device can present to this surface.
        let allowed =
            unsafe { (surface.api).get_physical_device_surface_capabilities(device, surface.raw) }?;
        let size = fitted_size(&allowed, window_size);
        if size.contains(&0) || window_size.contains(&0) {
            return Ok(None);
        }
        let usage = vk::ImageUsageFlags::COLOR_ATTACHMENT;
        let desc = ImageDesc::new("the window", size, surface.format(device)?, usage);
        let transform = pre_transform(&allowed);
        let alphas = allowed.supported_composite_alpha.as_raw();
        let info = vk::SwapchainCreateInfoKHR::default()
            .surface(surface.raw)
            .min_image_count(image_count(&allowed))
            .image_format(desc.format)
            .image_color_space(vk::ColorSpaceKHR::SRGB_NONLINEAR)
            .image_extent(extent(size))
            .image_array_layers(1)
            .image_usage(usage)
            .pre_transform(transform)
            // The lowest bit, which is "opaque" where there is a choice.
            .composite_alpha(vk::CompositeAlphaFlagsKHR::from_raw(
                alphas.isolate_lowest_one(),
            ))
            .present_mode(surface.present_mode(device, mode)?)
            .clipped(true)
            .old_swapchain(self.raw);
        // SAFETY: every choice came from the surface's capabilities.
        let created = unsafe { self.api.create_swapchain(&info, None) };
        // The old one is retired even if that failed.
        self.release();
        self.raw = match created {
            Err(vk::Result::ERROR_OUT_OF_DATE_KHR) => return Ok(None),
            other => other?,
        };
        self.adopt_images(&desc)?;
        self.turned = transform != allowed.current_transform;
        self.stale = false;
        Ok(self.images.first().map(|&(image, _)| image))
    }

    fn adopt_images(&mut self, desc: &ImageDesc) -> Result<()> {
        let semaphore = || self.gpu.create_semaphore(vk::SemaphoreType::BINARY);
        // SAFETY: the swapchain has just been made.
        for raw in unsafe { self.api.get_swapchain_images(self.raw) }? {
            self.images.push((desc.describe(raw), semaphore()?));
        }
        for (image, _) in &mut self.images {
            image.create_view(&self.gpu, Shape::Single)?;
        }
        for _ in 0..self.frames_in_flight {
            self.acquired.push(semaphore()?);
        }
        Ok(())
    }

    /// The next image, for a frame in flight whose last submission has finished. None if there is
    /// none to be had now, as when the window has changed or is hidden.
    pub fn acquire(&mut self, frame: usize) -> Result<Option<Acquired>> {
        const PATIENCE_NANOSECONDS: u64 = 1_000_000_000;
        let (acquired, fence) = (self.acquired[frame], vk::Fence::null());
        // SAFETY: the wait on this semaphore has finished, so it is unsignalled.
        let next = unsafe {
            (self.api).acquire_next_image(self.raw, PATIENCE_NANOSECONDS, acquired, fence)
        };
        match next {
            Ok((index, _)) => {
                // Stays set if the frame fails before `present`, which leaves the semaphore signalled.
                self.stale = true;
                let (image, drawn) = self.images[index as usize];
                let handover = Handover { acquired, drawn };
                Ok(Some(Acquired {
                    image,
                    handover,
                    index,
                }))
            }
            Err(vk::Result::TIMEOUT | vk::Result::NOT_READY) => Ok(None),
            Err(vk::Result::ERROR_OUT_OF_DATE_KHR) => {
                self.stale = true;
                Ok(None)
            }
            Err(other) => Err(other.into()),
        }
    }

    /// Shows an image whose drawing has been submitted.
    pub fn present(&mut self, acquired: Acquired) -> Result<()> {
        let (waits, swapchains, indices) =
            ([acquired.handover.drawn], [self.raw], [acquired.index]);
        let info = vk::PresentInfoKHR::default()
            .wait_semaphores(&waits)
            .swapchains(&swapchains)
            .image_indices(&indices);
        let queue = lock(&self.gpu.queue);
        // SAFETY: the queue is locked, and the image is acquired.
        self.stale = match unsafe { self.api.queue_present(*queue, &info) } {
            Err(vk::Result::ERROR_OUT_OF_DATE_KHR) => true,
            suboptimal => suboptimal? && !self.turned,
        };
        Ok(())
    }

    fn release(&mut self) {
        self.gpu.wait_idle();
        let device = &self.gpu.device;
        // SAFETY: the queue is idle, and each handle is forgotten as it is destroyed.
        unsafe {
            for (image, drawn) in self.images.drain(..) {
                device.destroy_image_view(image.view, None);
                device.destroy_semaphore(drawn, None);
            }
            (self.api).destroy_swapchain(std::mem::take(&mut self.raw), None);
            for semaphore in self.acquired.drain(..) {
                device.destroy_semaphore(semaphore, None);
            }
        }
    }
}

impl Drop for Swapchain {
    fn drop(&mut self) {
        self.release();
    }
}

/// Most platforms dictate the size. Wayland lets the swapchain choose, which it signals with `u32::MAX`.
fn fitted_size(allowed: &vk::SurfaceCapabilitiesKHR, [width, height]: [u32; 2]) -> [u32; 2] {
    let (min, max) = (allowed.min_image_extent, allowed.max_image_extent);
    match allowed.current_extent {
        vk::Extent2D {
            width: u32::MAX, ..
        } => [
            width.max(min.width).min(max.width),
            height.max(min.height).min(max.height),
        ],
        current => [current.width, current.height],
    }
}

/// The transform that our images already have. They are drawn upright, so the display has to turn
/// them to suit a rotated screen, unless it cannot.
fn pre_transform(allowed: &vk::SurfaceCapabilitiesKHR) -> vk::SurfaceTransformFlagsKHR {
    let upright = vk::SurfaceTransformFlagsKHR::IDENTITY;
    if allowed.supported_transforms.contains(upright) {
        upright
    } else {
        allowed.current_transform
    }
}

/// One more than the least, so that acquiring need not wait. A maximum of zero means none.
fn image_count(allowed: &vk::SurfaceCapabilitiesKHR) -> u32 {
    match allowed.max_image_count {
        0 => allowed.min_image_count + 1,
        max => max.min(allowed.min_image_count + 1),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_surface_decides_size_and_image_count() {
        let free = vk::SurfaceCapabilitiesKHR::default()
            .current_extent(extent([u32::MAX; 2]))
            .min_image_extent(extent([1, 1]))
            .max_image_extent(extent([4096, 4096]))
            .min_image_count(2);
        assert_eq!(fitted_size(&free, [800, 5000]), [800, 4096]);
        assert_eq!(image_count(&free), 3);
        let fixed = free.current_extent(extent([640, 480])).max_image_count(2);
        assert_eq!(fitted_size(&fixed, [800, 600]), [640, 480]);
        assert_eq!(image_count(&fixed), 2);
    }

    #[test]
    fn a_rotated_display_is_told_that_images_are_upright() {
        use vk::SurfaceTransformFlagsKHR as Turn;
        for turn in [Turn::ROTATE_90, Turn::ROTATE_180, Turn::HORIZONTAL_MIRROR] {
            let rotated = vk::SurfaceCapabilitiesKHR::default().current_transform(turn);
            let offering = |turns| pre_transform(&rotated.supported_transforms(turns));
            assert_eq!(offering(Turn::IDENTITY | turn), Turn::IDENTITY);
            assert_eq!(offering(turn), turn);
        }
    }
}
