//! The lines of `programs.txt`. The build script reads them with this code too.

/// One shader stage, compiled with one set of macros. Its entry point is `main`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Program<'a> {
    /// The name of its constant, and of its file in `spirv/`.
    pub name: &'a str,
    /// Its source in `glsl/`. The extension gives the stage.
    pub file: &'a str,
    /// Macros as `NAME` or `NAME=VALUE`, separated by spaces.
    pub macros: &'a str,
    /// The shipped code, for Vulkan 1.3. Empty in what [`Program::parse_list`] returns.
    pub spirv: &'a [u32],
}

impl<'a> Program<'a> {
    /// Reads the text of `programs.txt`.
    pub fn parse_list(text: &'a str) -> impl Iterator<Item = Self> {
        text.lines()
            .map(str::trim)
            .filter(|line| !line.is_empty() && !line.starts_with('#'))
            .map(|line| {
                let (name, rest) = first_word(line);
                let (file, macros) = first_word(rest);
                Self {
                    name,
                    file,
                    macros,
                    spirv: &[],
                }
            })
    }
}

fn first_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (word, rest.trim_start())
}
