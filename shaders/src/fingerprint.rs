//! Tells whether generated code is stale. Versions of a compiler differ in their output, so the
//! sources are compared instead.

use alloc::{borrow::ToOwned, format, string::String, vec};

/// A hash of `settings`, `file` and everything that it includes, whatever their line endings.
pub fn fingerprint(file: &str, settings: &str, read: impl Fn(&str) -> Option<String>) -> String {
    let mut hash = fnv1a(0xcbf2_9ce4_8422_2325, settings);
    let mut files = vec![file.to_owned()];
    let mut next = 0;
    while let Some(file) = files.get(next) {
        // A missing file is for the compiler to report.
        for line in read(file).unwrap_or_default().lines() {
            hash = fnv1a(hash, line);
            if let Some(name) = included(line)
                && !files.iter().any(|file| file == name)
            {
                files.push(name.to_owned());
            }
        }
        next += 1;
    }
    format!("{hash:016x}")
}

fn included(line: &str) -> Option<&str> {
    let directive = line.trim_start().strip_prefix('#')?.trim_start();
    directive
        .strip_prefix("include")?
        .split(['"', '<', '>'])
        .nth(1)
}

fn fnv1a(hash: u64, line: &str) -> u64 {
    let step = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    line.bytes().chain(*b"\n").fold(hash, step)
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::fs;

    #[test]
    fn shipped_spirv_is_fresh() {
        for program in crate::programs::ALL {
            let read = |name: &str| crate::source(name).map(String::from);
            let path = format!("{}/spirv/{}.hash", env!("CARGO_MANIFEST_DIR"), program.name);
            assert_eq!(
                fs::read_to_string(path).unwrap().trim(),
                fingerprint(program.file, program.macros, read),
                "{} is stale: run scripts/shaders",
                program.name
            );
            assert_eq!(program.spirv[0], 0x0723_0203, "SPIR-V's magic number");
        }
    }

    #[test]
    fn follows_includes_and_macros_but_not_line_endings() {
        let of = |macros, inner: &'static str| {
            fingerprint("main", macros, |name| match name {
                "main" => Some("# include \"middle\" // why\n".into()),
                "middle" => Some("#include <inner>\n#include \"main\"".into()),
                _ => Some(inner.into()),
            })
        };
        assert_ne!(of("", "a\nb\n"), of("", "a\nc\n"));
        assert_ne!(of("", "a\nb\n"), of("A", "a\nb\n"));
        assert_eq!(of("", "a\nb\n"), of("", "a\r\nb\r\n"));
    }
}
