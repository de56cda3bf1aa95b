//! Images, their one view, and samplers.

use std::sync::Arc;

use ash::vk;
use gpu_allocator::MemoryLocation;
use gpu_allocator::vulkan::Allocation;

use super::adapter::sample_counts;
use super::garbage::Garbage;
use super::{Error, Gpu, Result};

/// How shaders see an image.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Shape {
    Single,
    Layers(u32),
    Cube,
}

#[derive(Clone, Copy)]
pub(crate) struct ImageDesc<'a> {
    /// Completes "a side of ..." in errors.
    pub name: &'a str,
    pub size: [u32; 2],
    pub format: vk::Format,
    pub usage: vk::ImageUsageFlags,
    pub shape: Shape,
    pub levels: u32,
    pub samples: u32,
}

impl<'a> ImageDesc<'a> {
    /// One layer, one level and one sample.
    pub fn new(
        name: &'a str,
        size: [u32; 2],
        format: vk::Format,
        usage: vk::ImageUsageFlags,
    ) -> Self {
        Self {
            name,
            size,
            format,
            usage,
            shape: Shape::Single,
            levels: 1,
            samples: 1,
        }
    }

    /// What commands need to know of an image with this description, less its view.
    pub(super) fn describe(&self, raw: vk::Image) -> ImageRef {
        let depth = (self.usage).contains(vk::ImageUsageFlags::DEPTH_STENCIL_ATTACHMENT);
        let aspect_mask = match depth {
            true => vk::ImageAspectFlags::DEPTH,
            false => vk::ImageAspectFlags::COLOR,
        };
        ImageRef {
            raw,
            view: vk::ImageView::null(),
            size: self.size,
            format: self.format,
            range: vk::ImageSubresourceRange::default()
                .aspect_mask(aspect_mask)
                .level_count(self.levels)
                .layer_count(self.layers()),
        }
    }

    fn layers(&self) -> u32 {
        match self.shape {
            Shape::Single => 1,
            Shape::Layers(count) => count,
            Shape::Cube => 6,
        }
    }

    fn flags(&self) -> vk::ImageCreateFlags {
        match self.shape {
            Shape::Cube => vk::ImageCreateFlags::CUBE_COMPATIBLE,
            _ => vk::ImageCreateFlags::empty(),
        }
    }

    /// Limits depend on the format and usage, so the device's general ones are not enough.
    fn check(&self, gpu: &Gpu) -> Result<()> {
        // SAFETY: the adapter came from this instance.
        let allowed = unsafe {
            gpu.instance
                .raw
                .get_physical_device_image_format_properties(
                    gpu.adapter.raw,
                    self.format,
                    vk::ImageType::TYPE_2D,
                    vk::ImageTiling::OPTIMAL,
                    self.usage,
                    self.flags(),
                )
        }?;
        let name = self.name;
        let longest = allowed.max_extent.width.min(gpu.info().max_size);
        for side in self.size {
            Error::check_limit(side.into(), longest, || {
                format!("a side of {name}, in pixels,")
            })?;
        }
        Error::check_limit(self.layers().into(), allowed.max_array_layers, || {
            format!("the number of tiles in {name}")
        })?;
        let mut counts = sample_counts(allowed.sample_counts);
        counts.retain(|count| gpu.info().sample_counts.contains(count));
        if !counts.contains(&self.samples) {
            let samples = self.samples;
            let what = format!("{samples} samples a pixel; choose from {counts:?}");
            return Err(Error::Unsupported(what));
        }
        Ok(())
    }
}

/// An image as commands and descriptors name it: ours or a swapchain's.
#[derive(Clone, Copy)]
pub(crate) struct ImageRef {
    pub(super) raw: vk::Image,
    pub(super) view: vk::ImageView,
    pub(super) range: vk::ImageSubresourceRange,
    pub size: [u32; 2],
    pub format: vk::Format,
}

impl ImageRef {
    pub(super) fn create_view(&mut self, gpu: &Gpu, shape: Shape) -> Result<()> {
        let info = vk::ImageViewCreateInfo::default()
            .image(self.raw)
            .view_type(match shape {
                Shape::Single => vk::ImageViewType::TYPE_2D,
                Shape::Layers(_) => vk::ImageViewType::TYPE_2D_ARRAY,
                Shape::Cube => vk::ImageViewType::CUBE,
            })
            .format(self.format)
            .subresource_range(self.range);
        // SAFETY: the image has memory, and this format and range.
        self.view = unsafe { gpu.device.create_image_view(&info, None) }?;
        Ok(())
    }

    /// Every layer of one mip level.
    pub(super) fn level(&self, level: u32) -> vk::ImageSubresourceLayers {
        vk::ImageSubresourceLayers::default()
            .aspect_mask(self.range.aspect_mask)
            .mip_level(level)
            .layer_count(self.range.layer_count)
    }
}

/// Whether the hardware applies the sRGB curve when it writes this format.
pub(crate) fn encodes_srgb(format: vk::Format) -> bool {
    use vk::Format as F;
    [F::R8G8B8A8_SRGB, F::B8G8R8A8_SRGB, F::A8B8G8R8_SRGB_PACK32].contains(&format)
}

pub(super) fn extent([width, height]: [u32; 2]) -> vk::Extent2D {
    vk::Extent2D { width, height }
}

pub(crate) struct Image {
    gpu: Arc<Gpu>,
    handle: ImageRef,
    allocation: Allocation,
}

impl Image {
    pub fn new(gpu: &Arc<Gpu>, desc: &ImageDesc) -> Result<Self> {
        desc.check(gpu)?;
        let info = vk::ImageCreateInfo::default()
            .flags(desc.flags())
            .image_type(vk::ImageType::TYPE_2D)
            .format(desc.format)
            .extent(extent(desc.size).into())
            .mip_levels(desc.levels)
            .array_layers(desc.layers())
            .samples(vk::SampleCountFlags::from_raw(desc.samples))
            .usage(desc.usage);
        let device = &gpu.device;
        // SAFETY: the description is within the limits, and the new image is bound once.
        unsafe {
            let raw = device.create_image(&info, None)?;
            let mut image = Self {
                gpu: gpu.clone(),
                handle: desc.describe(raw),
                allocation: Allocation::default(),
            };
            gpu.name(raw, desc.name);
            let needs = device.get_image_memory_requirements(raw);
            image.allocation = gpu.allocate(desc.name, needs, MemoryLocation::GpuOnly, false)?;
            device.bind_image_memory(raw, image.allocation.memory(), image.allocation.offset())?;
            image.handle.create_view(gpu, desc.shape)?;
            Ok(image)
        }
    }

    pub fn handle(&self) -> ImageRef {
        self.handle
    }
}

impl Drop for Image {
    fn drop(&mut self) {
        let allocation = std::mem::take(&mut self.allocation);
        let ImageRef { raw, view, .. } = self.handle;
        self.gpu.retire(Garbage::Image(raw, view, allocation));
    }
}

pub(crate) struct Sampler {
    gpu: Arc<Gpu>,
    pub(super) raw: vk::Sampler,
}

impl Sampler {
    /// Any anisotropy in `info` is lowered to what the device has.
    pub fn new(gpu: &Arc<Gpu>, name: &str, info: vk::SamplerCreateInfo) -> Result<Self> {
        let anisotropy = info.max_anisotropy.min(gpu.limits().max_sampler_anisotropy);
        let available = gpu.adapter.features.sampler_anisotropy == vk::TRUE;
        let info = info
            .anisotropy_enable(available && anisotropy > 1.0)
            .max_anisotropy(anisotropy);
        // SAFETY: only enabled features are used.
        let raw = unsafe { gpu.device.create_sampler(&info, None) }?;
        gpu.name(raw, name);
        let gpu = gpu.clone();
        Ok(Self { gpu, raw })
    }

    /// Trilinear, and clamped at the borders.
    pub fn smooth() -> vk::SamplerCreateInfo<'static> {
        vk::SamplerCreateInfo::default()
            .mag_filter(vk::Filter::LINEAR)
            .min_filter(vk::Filter::LINEAR)
            .mipmap_mode(vk::SamplerMipmapMode::LINEAR)
            .address_mode_u(vk::SamplerAddressMode::CLAMP_TO_EDGE)
            .address_mode_v(vk::SamplerAddressMode::CLAMP_TO_EDGE)
            .max_lod(vk::LOD_CLAMP_NONE)
    }
}

impl Drop for Sampler {
    fn drop(&mut self) {
        self.gpu.retire(Garbage::Sampler(self.raw));
    }
}
