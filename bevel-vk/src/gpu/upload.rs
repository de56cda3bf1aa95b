//! Filling the GPU's own memory through staging buffers.

use std::ops::Range;
use std::sync::Arc;

use ash::vk::{self, ImageLayout as Layout};

use super::image::extent;
use super::{Buffer, Commands, Gpu, Image, ImageDesc, ImageRef, Recorder, Result, Use};

/// Staged bytes are sent on once there are this many, which bounds the extra memory.
const BATCH_BYTES: u64 = 64 << 20;

/// No device asks more of a uniform or storage buffer's offset.
const ALIGNMENT: u64 = 256;

/// A rectangle of texels, and where in an image it goes.
#[derive(Clone, Copy, Default)]
pub(crate) struct Region {
    /// Where its first texel is among the uploaded bytes.
    pub first_byte: u64,
    /// Texels from one row to the next, or zero when they are tightly packed.
    pub row_length: u32,
    pub level: u32,
    pub layer: u32,
    pub origin: [u32; 2],
    pub size: [u32; 2],
}

enum Target {
    Buffer(vk::Buffer),
    Image {
        image: ImageRef,
        regions: Vec<Region>,
        is_new: bool,
    },
}

/// Batches uploads on any thread. What it returns must live until [`finish`](Self::finish), and is
/// ready from then on.
pub(crate) struct Uploader {
    gpu: Arc<Gpu>,
    commands: Commands,
    waiting: Vec<(Buffer, Target)>,
    waiting_bytes: u64,
}

impl Uploader {
    pub fn new(gpu: &Arc<Gpu>) -> Result<Self> {
        Ok(Self {
            gpu: gpu.clone(),
            commands: Commands::new(gpu)?,
            waiting: Vec::new(),
            waiting_bytes: 0,
        })
    }

    /// One buffer with all of `parts`, and the range of each. No range is empty, so each can be bound.
    pub fn buffer<const N: usize>(
        &mut self,
        name: &str,
        usage: vk::BufferUsageFlags,
        parts: [&[u8]; N],
    ) -> Result<(Buffer, [Range<u64>; N])> {
        let mut size = 0u64;
        let ranges = parts.map(|part| {
            let start = size.next_multiple_of(ALIGNMENT);
            size = start + part.len().max(16) as u64;
            start..size
        });
        let buffer = Buffer::local(&self.gpu, name, size, usage)?;
        let mut staging = Buffer::staging(&self.gpu, name, size)?;
        for (part, range) in parts.iter().zip(&ranges) {
            staging.bytes()[range.start as usize..][..part.len()].copy_from_slice(part);
        }
        self.enqueue(staging, Target::Buffer(buffer.raw))?;
        Ok((buffer, ranges))
    }

    /// A sampled image. Mip levels past the last that `regions` fill are made by halving.
    pub fn image(&mut self, desc: &ImageDesc, bytes: &[u8], regions: Vec<Region>) -> Result<Image> {
        use vk::ImageUsageFlags as Usage;
        let usage = desc.usage | Usage::TRANSFER_SRC | Usage::TRANSFER_DST;
        let image = Image::new(&self.gpu, &ImageDesc { usage, ..*desc })?;
        self.fill(&image, bytes, regions, true)?;
        Ok(image)
    }

    /// Replaces part of an image that an earlier uploader made, after the frames now in flight.
    pub fn patch(&mut self, image: &Image, bytes: &[u8], region: Region) -> Result<()> {
        self.fill(image, bytes, vec![region], false)
    }

    fn fill(
        &mut self,
        image: &Image,
        bytes: &[u8],
        regions: Vec<Region>,
        is_new: bool,
    ) -> Result<()> {
        let mut staging = Buffer::staging(&self.gpu, "texels", bytes.len() as u64)?;
        staging.bytes().copy_from_slice(bytes);
        let image = image.handle();
        self.enqueue(
            staging,
            Target::Image {
                image,
                regions,
                is_new,
            },
        )
    }

    fn enqueue(&mut self, staging: Buffer, target: Target) -> Result<()> {
        self.waiting_bytes += staging.size();
        self.waiting.push((staging, target));
        if self.waiting_bytes >= BATCH_BYTES {
            self.flush()?;
        }
        Ok(())
    }

    /// Sends what is left, and waits for it so that the staging memory is free again.
    pub fn finish(mut self) -> Result<()> {
        self.flush()
    }

    fn flush(&mut self) -> Result<()> {
        self.commands.submit(None, |recorder| {
            for (staging, target) in &self.waiting {
                record(recorder, staging, target);
            }
            recorder.finish_copies(Use::DrawInput);
        })?;
        self.waiting.clear();
        self.waiting_bytes = 0;
        self.commands.wait()
    }
}

fn record(recorder: &Recorder, staging: &Buffer, target: &Target) {
    let Recorder { device, raw } = *recorder;
    match *target {
        Target::Buffer(buffer) => {
            let regions = [vk::BufferCopy::default().size(staging.size())];
            // SAFETY: recording, and the buffers have the same size.
            unsafe { device.cmd_copy_buffer(raw, staging.raw, buffer, &regions) };
        }
        Target::Image {
            image,
            ref regions,
            is_new,
        } => {
            match is_new {
                true => recorder.recycle(image, Use::Sampled, Use::CopyTarget),
                false => recorder.transition(image, Use::Sampled, Use::CopyTarget),
            }
            let copies: Vec<_> = regions.iter().map(|region| region.copy(image)).collect();
            let layout = Layout::TRANSFER_DST_OPTIMAL;
            // SAFETY: recording, and the renderer checks regions against the bytes and the image.
            unsafe {
                device.cmd_copy_buffer_to_image(raw, staging.raw, image.raw, layout, &copies)
            };
            let filled = regions.iter().map(|region| region.level + 1).max();
            finish_levels(recorder, image, filled.unwrap_or(1));
        }
    }
}

impl Region {
    fn copy(&self, image: ImageRef) -> vk::BufferImageCopy {
        let layer = image.level(self.level).base_array_layer(self.layer);
        let [x, y] = self.origin.map(|coordinate| coordinate as i32);
        vk::BufferImageCopy::default()
            .buffer_offset(self.first_byte)
            .buffer_row_length(self.row_length)
            .image_subresource(layer.layer_count(1))
            .image_offset(vk::Offset3D { x, y, z: 0 })
            .image_extent(extent(self.size).into())
    }
}

/// Makes each level past the `filled` ones from the one before, and leaves all ready to sample.
fn finish_levels(recorder: &Recorder, image: ImageRef, filled: u32) {
    let levels = image.range.level_count;
    for level in 0..levels {
        let range = image.range.base_mip_level(level).level_count(1);
        let one_level = ImageRef { range, ..image };
        if (filled..levels).contains(&(level + 1)) {
            recorder.transition(one_level, Use::CopyTarget, Use::CopySource);
            halve(recorder, image, level);
            recorder.transition(one_level, Use::CopySource, Use::Sampled);
        } else {
            recorder.transition(one_level, Use::CopyTarget, Use::Sampled);
        }
    }
}

fn halve(recorder: &Recorder, image: ImageRef, level: u32) {
    let corners = |level: u32| {
        let [x, y] = image.size.map(|side| (side >> level).max(1) as i32);
        [vk::Offset3D::default(), vk::Offset3D { x, y, z: 1 }]
    };
    let blit = vk::ImageBlit::default()
        .src_subresource(image.level(level))
        .src_offsets(corners(level))
        .dst_subresource(image.level(level + 1))
        .dst_offsets(corners(level + 1));
    // SAFETY: recording. Only 8-bit RGBA gets here, which every device can blit and filter.
    unsafe {
        recorder.device.cmd_blit_image(
            recorder.raw,
            image.raw,
            Layout::TRANSFER_SRC_OPTIMAL,
            image.raw,
            Layout::TRANSFER_DST_OPTIMAL,
            &[blit],
            vk::Filter::LINEAR,
        );
    }
}
