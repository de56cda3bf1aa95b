//! A Vulkan forward renderer that rounds sharp edges.

pub mod model;
