//! Drawing without a window, and reading the result.

use std::sync::Arc;

use ash::vk;
use glam::Vec4;

use super::View;
use super::attachments::Attachments;
use super::variant::Output;
use crate::gpu::{Buffer, Commands, Error, Gpu, Image, ImageDesc, Result, Use};
use crate::model::{linear_to_srgb, srgb_to_linear};

/// What a canvas stores for each pixel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PixelFormat {
    /// Four bytes, to look at: tone-mapped sRGB, or a picture of the data.
    Srgb8,
    /// Four floats, to compute with: linear light or the data itself, and coverage in alpha.
    Float,
}

/// RGBA, row by row from the top.
#[derive(Clone, Debug, PartialEq)]
pub enum Pixels {
    /// Alpha is not premultiplied, as PNG has it.
    Srgb8(Vec<u8>),
    /// Colour is premultiplied by coverage, as EXR has it. Other views are not.
    Float(Vec<f32>),
}

/// What was drawn on a canvas.
#[derive(Clone, Debug, PartialEq)]
pub struct Picture {
    /// Pixels in a row.
    pub width: u32,
    /// Rows.
    pub height: u32,
    /// The pixels.
    pub pixels: Pixels,
}

/// A picture on the GPU.
pub struct Canvas {
    pub(super) gpu: Arc<Gpu>,
    pub(super) image: Image,
    pub(super) attachments: Attachments,
    /// What it shows, once drawn on.
    pub(super) view: Option<View>,
}

impl Canvas {
    /// `samples` is one of [`DeviceInfo::sample_counts`](crate::gpu::DeviceInfo::sample_counts).
    pub fn new(gpu: &Arc<Gpu>, size: [u32; 2], samples: u32, format: PixelFormat) -> Result<Self> {
        let format = match format {
            PixelFormat::Srgb8 => vk::Format::R8G8B8A8_SRGB,
            PixelFormat::Float => Output::FLOAT,
        };
        let usage = vk::ImageUsageFlags::COLOR_ATTACHMENT | vk::ImageUsageFlags::TRANSFER_SRC;
        let image = Image::new(gpu, &ImageDesc::new("the picture", size, format, usage))?;
        Ok(Self {
            gpu: gpu.clone(),
            attachments: Attachments::new(gpu, image.handle(), samples)?,
            image,
            view: None,
        })
    }

    /// Copies the last frame drawn here to the CPU.
    pub fn read(&self) -> Result<Picture> {
        let view = self
            .view
            .ok_or_else(|| Error::Input("nothing has been drawn on this canvas".into()))?;
        let image = self.image.handle();
        let [width, height] = image.size;
        let is_float = image.format == Output::FLOAT;
        let bytes = u64::from(width) * u64::from(height) * if is_float { 16 } else { 4 };
        let mut buffer = Buffer::readback(&self.gpu, "the picture", bytes)?;
        let mut commands = Commands::new(&self.gpu)?;
        commands.submit(None, |recorder| {
            recorder.read_image(image, &buffer);
            recorder.finish_copies(Use::HostRead);
        })?;
        commands.wait()?;
        let pixels = match is_float {
            true => Pixels::Float(floats(buffer.bytes(), view)),
            false => Pixels::Srgb8(straight_bytes(buffer.bytes())),
        };
        Ok(Picture {
            width,
            height,
            pixels,
        })
    }
}

/// MSAA averages in the empty samples too. Data is about the covered ones alone.
fn floats(bytes: &[u8], view: View) -> Vec<f32> {
    let mut floats = vec![0.0; bytes.len() / 4];
    bytemuck::cast_slice_mut(&mut floats).copy_from_slice(bytes);
    let (pixels, _) = floats.as_chunks_mut::<4>();
    for pixel in pixels.iter_mut().filter(|pixel| pixel[3] > 0.0) {
        let mixed = Vec4::from_slice(pixel);
        let value = match view {
            View::Color => break,
            View::Normal => mixed.truncate().normalize_or_zero(),
            _ => mixed.truncate() / mixed.w,
        };
        value.write_to_slice(pixel);
    }
    floats
}

fn straight_bytes(premultiplied: &[u8]) -> Vec<u8> {
    let mut bytes = premultiplied.to_vec();
    let (pixels, _) = bytes.as_chunks_mut::<4>();
    for pixel in pixels
        .iter_mut()
        .filter(|pixel| (1..255).contains(&pixel[3]))
    {
        let coverage = f32::from(pixel[3]) / 255.0;
        for channel in &mut pixel[..3] {
            let light = srgb_to_linear(f32::from(*channel) / 255.0) / coverage;
            *channel = (linear_to_srgb(light) * 255.0).round() as u8;
        }
    }
    bytes
}
