//! The bevel shader library, and the SPIR-V of the bevel-vk renderer.
//!
//! The crate has the same version as `bevel-core`, whose packed data these shaders read. Take the
//! source from here rather than from a copy, and the two cannot drift apart.

#![no_std]

extern crate alloc;
#[cfg(any(feature = "compile", test))]
extern crate std;

#[cfg(feature = "compile")]
mod compile;
mod fingerprint;
mod library;
mod program;

#[cfg(feature = "compile")]
pub use compile::{CompileError, SOURCE_DIR, compile};
#[doc(hidden)]
pub use fingerprint::fingerprint;
pub use library::{CLASSIC, FIELD, Library};
pub use program::Program;

/// The renderer's shaders, one for each line of `programs.txt`.
pub mod programs {
    use crate::Program;
    include!(concat!(env!("OUT_DIR"), "/programs.rs"));
}

/// The name and text of every GLSL file.
pub const SOURCES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/sources.rs"));

/// The text of a GLSL file, by the name that `#include` uses for it.
pub fn source(name: &str) -> Option<&'static str> {
    SOURCES
        .iter()
        .find(|(file, _)| *file == name)
        .map(|(_, text)| *text)
}
