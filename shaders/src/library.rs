//! The libraries that engines include in their own shaders.

/// One library in every language. All but the GLSL are generated from it.
///
/// ```
/// let engine = "fn bevelWord(index: u32) -> u32 { return field[index]; } // ...";
/// let shader = [engine, shaders::FIELD.wgsl].concat();
/// assert!(shader.contains("fn bevelAt("));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Library {
    /// For GLSL 4.20 and later, and Vulkan.
    pub glsl: &'static str,
    /// For GLSL ES 3.00: WebGL 2 and OpenGL ES 3.
    pub glsl_es: &'static str,
    /// For WebGPU and wgpu.
    pub wgsl: &'static str,
    /// For shader model 5.0 and later.
    pub hlsl: &'static str,
    /// For Metal 2.0 and later.
    pub msl: &'static str,
}

macro_rules! library {
    ($name:literal) => {
        Library {
            glsl: include_str!(concat!("../glsl/", $name, ".glsl")),
            glsl_es: include_str!(concat!("../generated/", $name, ".es.glsl")),
            wgsl: include_str!(concat!("../generated/", $name, ".wgsl")),
            hlsl: include_str!(concat!("../generated/", $name, ".hlsl")),
            msl: include_str!(concat!("../generated/", $name, ".metal")),
        }
    };
}

/// `bevelAt`, which reads a field from `bevel_core::field`.
pub const FIELD: Library = library!("bevel");

/// `bevelClassicAt` and its decoders, for vertices from `bevel_core::classic`.
pub const CLASSIC: Library = library!("classic");

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn generated_languages_are_fresh() {
        for (file, library) in [("bevel.glsl", FIELD), ("classic.glsl", CLASSIC)] {
            let hash = crate::fingerprint(file, "", |name| crate::source(name).map(Into::into));
            for code in [library.glsl_es, library.wgsl, library.hlsl, library.msl] {
                let header = code.lines().next().unwrap();
                assert!(
                    header.contains(&hash),
                    "a translation of {file} is stale: run scripts/shaders"
                );
            }
        }
    }
}
