//! A thin layer over Vulkan 1.3. All of the crate's `unsafe` is here.
//!
//! Each wrapper keeps the [`Gpu`] alive and hands its handles back to it on drop. The [`Gpu`] destroys
//! them once the work submitted so far has finished, so anything may be dropped at any time.
//!
//! The wrappers are private to the crate because they guarantee lifetimes and thread safety, not the
//! rest of Vulkan's valid usage. That is the renderer's duty, and the tests check it with the
//! validation layer.

mod adapter;
mod buffer;
mod commands;
mod descriptors;
mod device;
mod error;
mod garbage;
mod image;
mod instance;
mod memory;
mod pipeline;
mod pipeline_cache;
#[cfg(feature = "viewer")]
mod swapchain;
mod timer;
mod upload;

pub use adapter::DeviceInfo;
pub use device::{Gpu, GpuOptions};
pub use error::{Error, Result};
pub use instance::Messages;
#[cfg(feature = "viewer")]
pub use swapchain::PresentMode;

pub(crate) use buffer::Buffer;
pub(crate) use commands::{Commands, Pass, Recorder, Stream, Use};
pub(crate) use descriptors::{Binding, DescriptorSets, Resource, SetLayout};
pub(crate) use device::Handover;
pub(crate) use image::{Image, ImageDesc, ImageRef, Sampler, Shape, encodes_srgb};
pub(crate) use pipeline::{
    Attribute, BOTH_STAGES, ColorOutput, DepthTest, Pipeline, PipelineDesc, PipelineLayout,
    Primitive,
};
#[cfg(feature = "viewer")]
pub(crate) use swapchain::Swapchain;
pub(crate) use timer::Timer;
pub(crate) use upload::{Region, Uploader};
