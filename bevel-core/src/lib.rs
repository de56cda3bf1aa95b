//! Rounded-looking edges for sharp meshes.

#![no_std]

extern crate alloc;
#[cfg(any(test, feature = "std"))]
extern crate std;

mod analysis;
pub mod chamfer;
pub mod classic;
mod error;
pub mod field;
mod lanes;
mod math;
mod mesh;
mod parallel;
pub mod shapes;
mod sift;

pub use analysis::{Analysis, AnalysisOptions, Crease, MeshReport};
pub use error::Error;
pub use mesh::{Attribute, Indices, MAX_COORDINATE, MAX_TRIANGLES, Mesh};
