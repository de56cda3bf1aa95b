//! Pictures drawn under the validation layer, with synchronization checks. Any message or leak fails.

mod device;
mod frames;
mod gltf_materials;
mod harness;
mod lighting;
mod materials;
mod normals;
mod placement;
mod shimmer;
