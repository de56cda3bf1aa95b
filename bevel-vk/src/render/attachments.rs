//! What a pass needs beside the image it ends up in.

use std::sync::Arc;

use ash::vk::ImageUsageFlags as Usage;

use super::pipelines::depth_format;
use super::variant::Output;
use crate::gpu::{Gpu, Image, ImageDesc, ImageRef, Pass, Recorder, Result, Use};

/// The depth buffer and, with MSAA, the samples. Frames in flight share them, one after the other.
pub struct Attachments {
    depth: Image,
    samples: Option<Image>,
    pub output: Output,
    pub size: [u32; 2],
}

impl Attachments {
    /// For images with the size and format of `target`.
    pub fn new(gpu: &Arc<Gpu>, target: ImageRef, samples: u32) -> Result<Self> {
        let ImageRef { size, format, .. } = target;
        let image = |format, usage| {
            let desc = ImageDesc::new(
                "the picture",
                size,
                format,
                usage | Usage::TRANSIENT_ATTACHMENT,
            );
            Image::new(gpu, &ImageDesc { samples, ..desc })
        };
        Ok(Self {
            depth: image(depth_format(gpu), Usage::DEPTH_STENCIL_ATTACHMENT)?,
            samples: (samples > 1)
                .then(|| image(format, Usage::COLOR_ATTACHMENT))
                .transpose()?,
            output: Output { format, samples },
            size,
        })
    }

    /// Takes the attachments over from the frame before, and describes a pass that ends in `target`.
    pub fn begin(&self, recorder: &Recorder, target: ImageRef) -> Pass {
        let depth = self.depth.handle();
        let samples = self.samples.as_ref().map(Image::handle);
        recorder.recycle(depth, Use::Depth, Use::Depth);
        if let Some(samples) = samples {
            recorder.recycle(samples, Use::Color, Use::Color);
        }
        Pass {
            color: samples.or(Some(target)),
            resolve: samples.and(Some(target)),
            depth: Some(depth),
            load: false,
        }
    }
}
