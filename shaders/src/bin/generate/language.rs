//! Translating a library into each language, and validating the result. Translators can exit
//! happily with invalid code, and their output is edited afterwards.

use crate::{Result, library::Library, regex, tidy, tool::pipe};
use naga::{back::wgsl, front::glsl, valid};

#[derive(Clone, Copy)]
pub enum Language {
    GlslEs,
    Wgsl,
    Hlsl,
    Msl,
}

/// Stand-ins for the host's reads of the field.
const GLSL_HOST: &str = "
uint bevelWord(const uint index) { return index; }
uvec4 bevelQuad(const uint index) { return uvec4(index); }
";
const WGSL_HOST: &str = "
fn bevelWord(index: u32) -> u32 { return index; }
fn bevelQuad(index: u32) -> vec4<u32> { return vec4(index); }
";
const HLSL_HOST: &str = "
uint bevelWord(uint index) { return index; }
uint4 bevelQuad(uint index) { return index.xxxx; }
";

/// Metal has no global buffers for a host's functions to read. With these the field becomes an argument.
const MSL_READS: &str = "
layout(binding = 0, std430) readonly buffer BevelField { uvec4 quads[]; } bevelField;
uvec4 bevelQuad(const uint index) { return bevelField.quads[index]; }
uint bevelWord(const uint index) { return bevelField.quads[index / 4u][index % 4u]; }
";

/// A built-in function that some language lacks, and a definition of `bevel_NAME` to replace it.
type Polyfill = (&'static str, &'static str);

const ES_POLYFILLS: [Polyfill; 1] = [(
    "findLSB",
    "int bevel_findLSB(uint x) {
    return max(int(floatBitsToUint(float(x & (~x + 1u))) >> 23u) - 127, -1);
}",
)];

const WGSL_POLYFILLS: [Polyfill; 1] = [(
    "outerProduct",
    "mat3 bevel_outerProduct(vec3 column, vec3 row) {
    return mat3(column * row.x, column * row.y, column * row.z);
}",
)];

impl Language {
    pub const ALL: [Self; 4] = [Self::GlslEs, Self::Wgsl, Self::Hlsl, Self::Msl];

    pub fn extension(self) -> &'static str {
        match self {
            Self::GlslEs => "es.glsl",
            Self::Wgsl => "wgsl",
            Self::Hlsl => "hlsl",
            Self::Msl => "metal",
        }
    }

    pub fn translate(self, library: &Library) -> Result<String> {
        let scaffolding = ["main", "main0", "frag_main", "bevelWord", "bevelQuad"];
        let (code, unwanted) = match self {
            Self::GlslEs => return Ok(glsl_es(library)),
            Self::Wgsl => (tidy::wgsl(&naga_wgsl(library)?), &scaffolding[..]),
            Self::Hlsl => {
                let code = spirv_cross(library, GLSL_HOST, "--hlsl --shader-model 50")?;
                (constants(library, "static const") + &code, &scaffolding[..])
            }
            Self::Msl => {
                let code = spirv_cross(library, MSL_READS, "--msl --msl-version 20000")?;
                let opening = "using namespace metal;\n\n";
                let code = code.replacen(
                    opening,
                    &format!("{opening}{}", constants(library, "constant")),
                    1,
                );
                (code, &scaffolding[..3])
            }
        };
        let usage = if library.reads_field() {
            self.usage()
        } else {
            ""
        };
        Ok(usage.to_owned() + &tidy::library(library, &code, unwanted))
    }

    fn usage(self) -> &'static str {
        match self {
            Self::GlslEs => "",
            Self::Wgsl => {
                "// Define `fn bevelWord(index: u32) -> u32` and `fn bevelQuad(index: u32) -> vec4<u32>` to read the field.\n\n"
            }
            Self::Hlsl => {
                "// First define `uint bevelWord(uint index)` and `uint4 bevelQuad(uint index)` to read the field.\n\
                           // Matrices are filled with GLSL's columns as rows: for mul(m, v) conventions, pass transpose(m).\n\n"
            }
            Self::Msl => {
                "// Bind the field as a `const device BevelField&`, and pass it as the last argument.\n\n"
            }
        }
    }

    pub fn validate(self, library: &Library, code: &str) -> Result {
        let host = |functions| if library.reads_field() { functions } else { "" };
        let (command, shader) = match self {
            Self::GlslEs => (
                "glslangValidator --stdin -S frag",
                format!(
                    "#version 300 es\nprecision highp int;\n{}{code}\nvoid main() {{}}",
                    host(GLSL_HOST)
                ),
            ),
            Self::Hlsl => (
                "glslangValidator --stdin -S frag -D -V -e main --keep-uncalled --spirv-val -o /dev/null",
                format!("{}{code}\nvoid main() {{}}", host(HLSL_HOST)),
            ),
            // Metal's compiler runs only on macOS and Windows, but the language is C++14.
            Self::Msl => (
                "g++ -std=c++14 -fsyntax-only -w -I shaders/src/bin/generate/metal -x c++ -",
                code.into(),
            ),
            Self::Wgsl => {
                let shader = format!("{}{code}", host(WGSL_HOST));
                let module = naga::front::wgsl::parse_str(&shader)
                    .map_err(|error| error.emit_to_string(&shader))?;
                return validate_module(&module, &shader).map(drop);
            }
        };
        pipe(command, shader.as_bytes()).map(drop)
    }
}

/// The source itself, which keeps to what both dialects allow.
fn glsl_es(library: &Library) -> String {
    let source = polyfilled(library, &ES_POLYFILLS).source;
    format!("precision highp float;\nprecision highp int;\n\n{source}")
}

fn polyfilled(library: &Library, polyfills: &[Polyfill]) -> Library {
    let mut source = library.source.clone();
    for (builtin, definition) in polyfills {
        let call = regex(&format!(r"\b{builtin}\("));
        if call.is_match(&source) {
            source = format!("{definition}\n\n{}", call.replace_all(&source, "bevel_$0"));
        }
    }
    Library { source, ..*library }
}

fn naga_wgsl(library: &Library) -> Result<String> {
    let shader = polyfilled(library, &WGSL_POLYFILLS).as_shader(GLSL_HOST);
    let options = glsl::Options::from(naga::ShaderStage::Fragment);
    let mut module = glsl::Frontend::default()
        .parse(&options, &shader)
        .map_err(|errors| errors.emit_to_string(&shader))?;
    module.entry_points.clear();
    let info = validate_module(&module, &shader)?;
    Ok(wgsl::write_string(
        &module,
        &info,
        wgsl::WriterFlags::empty(),
    )?)
}

fn validate_module(module: &naga::Module, source: &str) -> Result<valid::ModuleInfo> {
    let mut validator = valid::Validator::new(
        valid::ValidationFlags::all(),
        valid::Capabilities::default(),
    );
    Ok(validator
        .validate(module)
        .map_err(|error| error.emit_to_string(source))?)
}

/// Unoptimised SPIR-V keeps the names and the functions.
fn spirv_cross(library: &Library, host: &str, flags: &str) -> Result<String> {
    let shader = library.as_shader(host);
    let stage = shaderc::ShaderKind::Fragment;
    let spirv =
        shaderc::Compiler::new()?.compile_into_spirv(&shader, stage, library.name, "main", None)?;
    pipe(&format!("spirv-cross - {flags}"), spirv.as_binary_u8())
}

fn constants(library: &Library, qualifier: &str) -> String {
    let lines = library
        .constants()
        .into_iter()
        .map(|constant| format!("{qualifier} {constant}\n"));
    lines.collect::<String>() + "\n"
}
