//! The forward renderer. It knows nothing of files, and of windows only a handle.
//!
//! Upload a model's [`Materials`] once and its [`Geometry`] once for each method. Then describe each
//! [`Frame`] and give it to the [`Renderer`], with a [`Canvas`] or a window to draw on.
//!
//! ```no_run
//! use bevel_vk::gpu::{Gpu, GpuOptions};
//! use bevel_vk::model::{Model, Pose};
//! use bevel_vk::render::*;
//!
//! # fn draw(model: &Model, objects: &[PreparedObject], camera: Camera) -> bevel_vk::gpu::Result<Picture> {
//! let gpu = Gpu::new(&GpuOptions::default())?;
//! let materials = Materials::upload(&gpu, model)?;
//! let geometry = Geometry::upload(&gpu, objects)?;
//! let pose = Pose::rest(model);
//! let settings = Settings { radius: 0.02, ..Settings::default() };
//! let frame = Frame::new(model, &pose, &materials, &geometry, camera, settings);
//!
//! let mut canvas = Canvas::new(&gpu, [1280, 720], 4, PixelFormat::Srgb8)?;
//! Renderer::new(&gpu)?.draw(&frame, &mut canvas)?;
//! canvas.read()
//! # }
//! ```

mod attachments;
mod camera;
mod canvas;
mod draws;
mod environment;
mod frame;
mod geometry;
mod materials;
mod overlay;
mod pipelines;
mod placement;
#[cfg(feature = "shaderc")]
mod reload;
mod renderer;
#[cfg(feature = "viewer")]
mod screen;
mod shader_data;
mod side;
mod streamed;
mod uniforms;
mod variant;

pub use camera::{Camera, Lens};
pub use canvas::{Canvas, Picture, PixelFormat, Pixels};
pub use environment::Panorama;
pub use frame::{Background, Frame, Lighting, Look, Rims, Settings, Split, View};
pub use geometry::{BevelData, ClassicLayout, Geometry, PreparedObject};
pub use materials::Materials;
pub use overlay::{Overlay, OverlayDraw, OverlayVertex};
pub use renderer::{Renderer, Timings};
#[cfg(feature = "viewer")]
pub use {crate::gpu::PresentMode, screen::Screen};
