//! What can go wrong with a file.

use std::fmt;
use std::io;
use std::path::{Path, PathBuf};

/// A file that could not be read or written. It displays as one line: the file, then the cause.
#[derive(Debug)]
pub struct Error {
    /// The file, as it was given.
    pub path: PathBuf,
    /// What is wrong.
    pub cause: Cause,
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&one_line(&format!(
            "{}: {}",
            self.path.display(),
            self.cause
        )))
    }
}

impl std::error::Error for Error {}

/// Why a file could not be read or written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Cause {
    /// The system could not read it.
    #[error("{0}")]
    Io(#[from] io::Error),
    /// The system could not write it.
    #[error("cannot write: {0}")]
    Write(io::Error),
    /// It has no bytes.
    #[error("the file is empty")]
    Empty,
    /// It is not in a format that is read here.
    #[error("{what}; {advice}")]
    Unsupported {
        /// What it is.
        what: String,
        /// What to do instead.
        advice: &'static str,
    },
    /// A line of a text format is wrong.
    #[error("line {line}: {problem}")]
    Line {
        /// Counted from one.
        line: usize,
        /// What is wrong there.
        problem: String,
    },
    /// It breaks its format's rules; the text says where and how.
    #[error("{0}")]
    Invalid(String),
    /// It is well formed, but has nothing to draw.
    #[error("there are no triangles to draw (points, lines and curves have no faces to bevel)")]
    NoTriangles,
    /// It is past one of the [`limits`](super::limits).
    #[error("{found} {what} is past the limit of {limit}")]
    Limit {
        /// What was counted.
        what: &'static str,
        /// How many the file has or claims, at least.
        found: u64,
        /// How many are allowed.
        limit: u64,
    },
    /// It declares this many bytes of data, which the system will not grant.
    #[error("there is not enough memory for the {} MiB that it decodes to", .0 >> 20)]
    OutOfMemory(u64),
    /// It uses a file outside its folder tree, and reading was confined.
    #[error("it uses {}, which is outside the model's folder", .0.display())]
    Outside(PathBuf),
    /// It is the file being read, and replacing that was not asked for.
    #[error("the output is the input")]
    IsInput,
}

impl Cause {
    /// Names the file that this happened to.
    pub fn at(self, path: &Path) -> Error {
        Error {
            path: path.to_owned(),
            cause: self,
        }
    }

    /// Says which part of a file this happened to. Refusals keep their kind.
    pub(super) fn within(self, place: impl fmt::Display) -> Self {
        if self.is_refusal() {
            self
        } else {
            Self::Invalid(format!("{place}: {self}"))
        }
    }

    /// Whether this stops a load even when it concerns a file the model can do without.
    pub(super) fn is_refusal(&self) -> bool {
        matches!(
            self,
            Self::Limit { .. } | Self::OutOfMemory(_) | Self::Outside(_)
        )
    }
}

/// Returns [`Cause::Invalid`] with a formatted message.
macro_rules! invalid {
    ($($message:tt)*) => {
        return Err($crate::files::Cause::Invalid(format!($($message)*)))
    };
}
pub(super) use invalid;

/// Escapes control characters, so that text from a file neither breaks a line nor drives a terminal.
fn one_line(text: &str) -> String {
    let mut line = String::with_capacity(text.len());
    for character in text.chars() {
        if character.is_control() {
            line.extend(character.escape_default());
        } else {
            line.push(character);
        }
    }
    line
}

/// The start of some text from a file, in quotes.
pub(super) fn quoted(text: impl AsRef<[u8]>) -> String {
    const LONGEST: usize = 120;
    let text = text.as_ref();
    let ellipsis = if text.len() > LONGEST { "..." } else { "" };
    let start = String::from_utf8_lossy(&text[..text.len().min(LONGEST)]);
    format!("\"{}{ellipsis}\"", one_line(&start))
}
