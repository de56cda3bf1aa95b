//! Regenerates whatever is stale in the shaders crate. `scripts/shaders` runs it from the
//! repository's root. `--all` regenerates everything, and `--check` validates the shipped
//! libraries and writes nothing.

mod language;
mod library;
mod spirv;
mod tidy;
mod tool;

use language::Language;
use library::Library;
use std::{env, error::Error, fs, path::Path, process::ExitCode};

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

const GLSL: &str = "shaders/glsl";
const LIBRARIES: [&str; 2] = ["bevel", "classic"];

fn main() -> ExitCode {
    let result = match env::args().nth(1).as_deref() {
        None => generate(false),
        Some("--all") => generate(true),
        Some("--check") => for_each_translation(check),
        Some(_) => Err("usage: scripts/shaders [--all | --check]".into()),
    };
    result.map_or_else(
        |error| {
            eprintln!("{error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn generate(all: bool) -> Result {
    spirv::generate(all)?;
    for_each_translation(|library, language, path| {
        let header = library.header();
        if all || !read(path).is_ok_and(|text| text.starts_with(&header)) {
            let code = language.translate(library)?;
            language.validate(library, &code)?;
            fs::write(path, format!("{header}\n{code}"))?;
            println!("wrote {}", path.display());
        }
        Ok(())
    })
}

fn check(library: &Library, language: Language, path: &Path) -> Result {
    language.validate(library, &read(path)?)?;
    println!("{} is valid", path.display());
    Ok(())
}

fn for_each_translation(action: impl Fn(&Library, Language, &Path) -> Result) -> Result {
    for name in LIBRARIES {
        let library = Library::read(name)?;
        for language in Language::ALL {
            let path = format!("shaders/generated/{name}.{}", language.extension());
            action(&library, language, path.as_ref())
                .map_err(|error| format!("{path}: {error}"))?;
        }
    }
    Ok(())
}

fn read(path: &Path) -> Result<String> {
    Ok(fs::read_to_string(path).map_err(|error| format!("{}: {error}", path.display()))?)
}

fn read_glsl(name: &str) -> Option<String> {
    read(&Path::new(GLSL).join(name)).ok()
}

fn regex(pattern: &str) -> regex_lite::Regex {
    regex_lite::Regex::new(pattern).expect("patterns are literals and identifiers")
}
