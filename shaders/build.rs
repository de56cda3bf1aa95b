//! Turns `programs.txt`, `spirv/` and `glsl/` into constants. It compiles no shader.

#[path = "src/program.rs"]
mod program;

use program::Program;
use std::{env, error::Error, fmt::Write, fs, path::Path};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    for input in ["programs.txt", "spirv", "glsl"] {
        println!("cargo::rerun-if-changed={input}");
    }
    let out = env::var("OUT_DIR")?;
    fs::write(Path::new(&out).join("programs.rs"), programs()?)?;
    fs::write(Path::new(&out).join("sources.rs"), sources()?)?;
    Ok(())
}

fn programs() -> Result<String> {
    let list = fs::read_to_string("programs.txt")?;
    let (mut code, mut names) = (String::new(), String::new());
    for program in Program::parse_list(&list) {
        let Program {
            name, file, macros, ..
        } = program;
        let spirv = &spirv(name)?;
        let program = Program { spirv, ..program };
        let value = format!("{program:?}").replace("spirv: [", "spirv: &[");
        writeln!(
            code,
            "/// `{file}` {macros}\npub const {name}: Program = {value};"
        )?;
        write!(names, "{name},")?;
    }
    writeln!(
        code,
        "/// Every program.\npub const ALL: &[Program] = &[{names}];"
    )?;
    Ok(code)
}

fn spirv(name: &str) -> Result<Vec<u32>> {
    let path = format!("spirv/{name}.spv");
    match fs::read(&path) {
        Ok(bytes) => Ok(bytes
            .as_chunks()
            .0
            .iter()
            .copied()
            .map(u32::from_le_bytes)
            .collect()),
        // The generator has to build before it can write a new program's file.
        Err(_) if cfg!(feature = "generate") => Ok(Vec::new()),
        Err(error) => Err(format!("{path}: {error}; run scripts/shaders").into()),
    }
}

fn sources() -> Result<String> {
    let mut names = Vec::new();
    for entry in fs::read_dir("glsl")? {
        names.push(entry?.file_name().to_string_lossy().into_owned());
    }
    // Editors keep their swap files beside the sources.
    names.retain(|name| !name.starts_with('.'));
    names.sort();
    let mut code = String::from("&[");
    for name in names {
        let path = format!(r#"concat!(env!("CARGO_MANIFEST_DIR"), "/glsl/", {name:?})"#);
        writeln!(code, "({name:?}, include_str!({path})),")?;
    }
    Ok(code + "]")
}
