//! A GLSL library: functions and structs, with no entry point.

use crate::{GLSL, Result, read, read_glsl, regex};
use regex_lite::Captures;
use std::path::Path;

/// A function at the top level, with the comment above it.
const FUNCTION: &str = r"(?ms)(?<comment>(?:^//[^\n]*\n)*)^(?<type>\w+) (?<name>\w+)\((?<parameters>[^)]*)\)(?<body>\s*\{.*?^\})";

pub struct Library {
    pub name: &'static str,
    pub source: String,
}

impl Library {
    pub fn read(name: &'static str) -> Result<Self> {
        let source = read(&Path::new(GLSL).join(name).with_extension("glsl"))?;
        Ok(Self { name, source })
    }

    /// The first line of every translation, by which a test tells whether it is fresh.
    pub fn header(&self) -> String {
        let file = format!("{}.glsl", self.name);
        let hash = shaders::fingerprint(&file, "", read_glsl);
        format!("// Generated from {file} ({hash}) by scripts/shaders. Do not edit.\n")
    }

    /// Whether the host has to supply `bevelWord` and `bevelQuad`.
    pub fn reads_field(&self) -> bool {
        self.source.contains("bevelWord(")
    }

    /// Each function's name and the comment above it.
    pub fn comments(&self) -> Vec<(String, String)> {
        let pair = |function: Captures| (function["name"].into(), function["comment"].into());
        regex(FUNCTION)
            .captures_iter(&self.source)
            .map(pair)
            .collect()
    }

    /// The declarations of integer constants, less `const`. SPIR-V keeps only their values.
    pub fn constants(&self) -> Vec<String> {
        let declaration = regex(r"(?m)^const (uint \w+ = \w+;.*)");
        declaration
            .captures_iter(&self.source)
            .map(|found| found[1].into())
            .collect()
    }

    /// A fragment shader that calls every function, since translators keep only those.
    pub fn as_shader(&self, host: &str) -> String {
        let mut calls = String::new();
        let source = regex(FUNCTION).replace_all(&self.source, |function: &Captures| {
            let (mut parameters, mut locals, mut names) = (Vec::new(), String::new(), Vec::new());
            for parameter in function["parameters"].split(',').map(str::trim) {
                let [qualifiers @ .., kind, name] =
                    &parameter.split_whitespace().collect::<Vec<_>>()[..]
                else {
                    continue;
                };
                // The compiler copies every argument that is not constant, which clutters each call.
                let constant =
                    qualifiers.is_empty() && !self.may_write(&function["body"], kind, name);
                parameters.push(format!(
                    "{}{parameter}",
                    if constant { "const " } else { "" }
                ));
                locals += &format!("{kind} {name}; ");
                names.push(*name);
            }
            let (kind, name) = (&function["type"], &function["name"]);
            calls += &format!("{{ {locals}{name}({}); }}\n", names.join(", "));
            format!(
                "{kind} {name}({}){}",
                parameters.join(", "),
                &function["body"]
            )
        });
        format!("#version 450\n{host}\n{source}\nvoid main() {{\n{calls}}}\n")
    }

    fn may_write(&self, body: &str, kind: &str, name: &str) -> bool {
        let assigned = format!(
            r"[^.\w]{name}(\.\w+|\[.*\])* *(([-+*/%&|^]|<<|>>)?=[^=]|\+\+|--)|(\+\+|--){name}\b"
        );
        regex(&assigned).is_match(body) || self.source.contains(&format!("out {kind} "))
    }
}
