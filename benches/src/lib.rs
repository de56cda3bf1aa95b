//! Inputs shared by the benchmarks.

pub mod meshes;
pub mod steps;
pub mod subjects;
