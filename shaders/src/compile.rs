//! GLSL to SPIR-V, with shaderc.

use crate::Program;
use shaderc::{
    CompileOptions, Compiler, EnvVersion, OptimizationLevel, ResolvedInclude, ShaderKind, TargetEnv,
};
use std::{
    fs, io,
    path::{Path, PathBuf},
    string::{String, ToString},
    vec::Vec,
};

/// Where the GLSL was when this crate was built: the folder to watch for edits.
pub const SOURCE_DIR: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/glsl");

/// Why a shader did not compile.
#[derive(Debug, thiserror::Error)]
pub enum CompileError {
    /// A source file could not be read.
    #[error("{0}: {1}")]
    Read(PathBuf, io::Error),
    /// The file's extension names no stage.
    #[error("{0}: expected a .vert, .frag or .comp file")]
    Stage(String),
    /// The compiler's messages, with files and lines.
    #[error(transparent)]
    Shaderc(#[from] shaderc::Error),
}

/// Compiles `program` from the files now in `dir`, just as the shipped SPIR-V was compiled.
pub fn compile(dir: &Path, program: &Program) -> Result<Vec<u32>, CompileError> {
    let stage = match program.file.rsplit('.').next() {
        Some("vert") => ShaderKind::Vertex,
        Some("frag") => ShaderKind::Fragment,
        Some("comp") => ShaderKind::Compute,
        _ => return Err(CompileError::Stage(program.file.into())),
    };
    let read = |name: &str| {
        let path = dir.join(name);
        fs::read_to_string(&path).map_err(|error| CompileError::Read(path, error))
    };
    let mut options = CompileOptions::new()?;
    options.set_target_env(TargetEnv::Vulkan, EnvVersion::Vulkan1_3 as u32);
    options.set_optimization_level(OptimizationLevel::Performance);
    options.set_warnings_as_errors();
    options.set_include_callback(|name, _, _, _| {
        let content = read(name).map_err(|error| error.to_string())?;
        Ok(ResolvedInclude {
            resolved_name: name.into(),
            content,
        })
    });
    for definition in program.macros.split_whitespace() {
        let (name, value) = definition.split_once('=').unwrap_or((definition, "1"));
        options.add_macro_definition(name, Some(value));
    }
    let source = read(program.file)?;
    let spirv = Compiler::new()?.compile_into_spirv(
        &source,
        stage,
        program.file,
        "main",
        Some(&options),
    )?;
    Ok(spirv.as_binary().to_vec())
}
