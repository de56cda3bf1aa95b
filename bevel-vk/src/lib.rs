//! A Vulkan forward renderer that rounds sharp edges.

#[cfg(feature = "files")]
pub mod files;
pub mod gpu;
pub mod model;
pub mod render;
