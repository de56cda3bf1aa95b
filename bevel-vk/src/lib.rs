//! A Vulkan forward renderer that rounds sharp edges.

pub mod bench;
#[cfg(feature = "program")]
pub mod cli;
#[cfg(feature = "files")]
pub mod files;
pub mod gpu;
pub mod model;
pub mod prepare;
pub mod render;
pub mod showcase;
#[cfg(feature = "viewer")]
mod viewer;
