//! The renderer's SPIR-V.

use crate::{GLSL, Result, read, read_glsl};
use shaders::{Program, fingerprint};
use std::{fs, path::Path};

pub fn generate(all: bool) -> Result {
    let list = read("shaders/programs.txt".as_ref())?;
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

fn remove_unlisted(dir: &Path, programs: &[Program]) -> Result {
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
