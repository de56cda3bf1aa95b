//! The shader libraries that go with this build.

use shaders::Library;
use std::ffi::{CString, c_char};
use std::sync::OnceLock;

/// A shading language: GLSL 4.20 and later.
pub const BEVEL_LANGUAGE_GLSL: u32 = 0;
/// A shading language: GLSL ES 3.00.
pub const BEVEL_LANGUAGE_GLSL_ES: u32 = 1;
/// A shading language: WGSL.
pub const BEVEL_LANGUAGE_WGSL: u32 = 2;
/// A shading language: HLSL, shader model 5.0 and later.
pub const BEVEL_LANGUAGE_HLSL: u32 = 3;
/// A shading language: Metal 2.0 and later.
pub const BEVEL_LANGUAGE_MSL: u32 = 4;

type Terminated = OnceLock<[CString; 5]>;

/// The source of `bevelAt`, which reads this version's fields. Static, or null for an unknown language.
#[unsafe(no_mangle)]
pub extern "C" fn bevel_field_shader(language: u32) -> *const c_char {
    static SOURCES: Terminated = OnceLock::new();
    source(&SOURCES, shaders::FIELD, language)
}

/// The source of `bevelClassicAt` and the decode functions. Static, or null for an unknown language.
#[unsafe(no_mangle)]
pub extern "C" fn bevel_classic_shader(language: u32) -> *const c_char {
    static SOURCES: Terminated = OnceLock::new();
    source(&SOURCES, shaders::CLASSIC, language)
}

/// This library's version, such as "1.2.3".
#[unsafe(no_mangle)]
pub extern "C" fn bevel_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

fn source(cache: &'static Terminated, library: Library, language: u32) -> *const c_char {
    let languages = [
        library.glsl,
        library.glsl_es,
        library.wgsl,
        library.hlsl,
        library.msl,
    ];
    let sources =
        cache.get_or_init(|| languages.map(|text| CString::new(text).unwrap_or_default()));
    sources
        .get(language as usize)
        .map_or(std::ptr::null(), |text| text.as_ptr())
}
