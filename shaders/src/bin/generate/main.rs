//! Regenerates whatever is stale in the shaders crate. `scripts/shaders` runs it from the
//! repository's root; `--all` regenerates everything.

use shaders::{Program, fingerprint};
use std::{env, error::Error, fs, path::Path, process::ExitCode};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const GLSL: &str = "shaders/glsl";

fn main() -> ExitCode {
    let all = env::args().any(|argument| argument == "--all");
    match generate_spirv(all) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}

fn read_glsl(name: &str) -> Option<String> {
    fs::read_to_string(Path::new(GLSL).join(name)).ok()
}

fn generate_spirv(all: bool) -> Result<()> {
    let list = fs::read_to_string("shaders/programs.txt")
        .map_err(|error| format!("shaders/programs.txt: {error}"))?;
    let programs: Vec<_> = Program::parse_list(&list).collect();
    let dir = Path::new("shaders/spirv");
    fs::create_dir_all(dir)?;
    for program in &programs {
        let spirv_path = dir.join(program.name).with_extension("spv");
        let hash_path = spirv_path.with_extension("hash");
        let hash = fingerprint(program.file, program.macros, read_glsl);
        let fresh = fs::read_to_string(&hash_path).is_ok_and(|stored| stored.trim() == hash);
        if fresh && spirv_path.exists() && !all {
            continue;
        }
        let words = shaders::compile(Path::new(GLSL), program)
            .map_err(|error| format!("{}: {error}", program.name))?;
        let bytes: Vec<u8> = words.into_iter().flat_map(u32::to_le_bytes).collect();
        fs::write(&spirv_path, bytes)?;
        fs::write(hash_path, hash + "\n")?;
        println!("wrote {}", spirv_path.display());
    }
    remove_unlisted(dir, &programs)
}

fn remove_unlisted(dir: &Path, programs: &[Program]) -> Result<()> {
    for entry in fs::read_dir(dir)? {
        let path = entry?.path();
        if !programs
            .iter()
            .any(|program| path.file_stem() == Some(program.name.as_ref()))
        {
            fs::remove_file(&path)?;
            println!("removed {}", path.display());
        }
    }
    Ok(())
}
