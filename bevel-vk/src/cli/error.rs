//! Why a command failed.

use std::path::PathBuf;

use crate::{files, gpu, prepare};

/// Each is one line that names the file or option at fault.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A file could not be read or written.
    #[error(transparent)]
    File(#[from] files::Error),
    /// The GPU failed, or cannot do what was asked.
    #[error(transparent)]
    Gpu(#[from] gpu::Error),
    /// A model was read, but could not be built.
    #[error("{model}: {cause}")]
    Prepare {
        /// The model's name.
        model: String,
        /// What is wrong with it.
        cause: prepare::Error,
    },
    /// An option names something that the model lacks.
    #[error("{model}: no {kind} {wanted:?}; it has {}", list(.present))]
    Missing {
        /// The model's name.
        model: String,
        /// "animation" or "material".
        kind: &'static str,
        /// What the option gave.
        wanted: String,
        /// The names that it has.
        present: Vec<String>,
    },
    /// A picture's name says no format that we write.
    #[error("{}: the picture's name must end in .png or .exr", .0.display())]
    PictureFormat(PathBuf),
    /// Two views do not fit side by side.
    #[error("--compare needs a picture at least 2 pixels wide")]
    TooNarrow,
    /// The validation layer or the allocator complained.
    #[error("{} Vulkan validation messages or leaks", .0)]
    Validation(usize),
    /// There is no display, or it refused a window.
    #[cfg(feature = "viewer")]
    #[error("cannot open a window ({0}); `bevel render` draws without a display")]
    Display(Box<dyn std::error::Error + Send + Sync>),
    /// The viewer's building thread ended without a result.
    #[cfg(feature = "viewer")]
    #[error("the build stopped unexpectedly")]
    BuildStopped,
    /// Standard output is full or unwritable.
    #[error("standard output: {0}")]
    Stdout(std::io::Error),
}

#[cfg(feature = "viewer")]
impl Error {
    pub(crate) fn display(error: impl std::fmt::Display) -> Self {
        // winit starts with the place in its own source, which means nothing to a user.
        let text = error.to_string();
        Self::Display(
            text.split_once(": ")
                .map_or(&*text, |(_, cause)| cause)
                .into(),
        )
    }
}

fn list(names: &[String]) -> String {
    const SHOWN: usize = 12;
    let shown: Vec<_> = names
        .iter()
        .take(SHOWN)
        .map(|name| format!("{name:?}"))
        .collect();
    match names.len() {
        0 => "none".into(),
        1..=SHOWN => shown.join(", "),
        count => format!("{} and {} more", shown.join(", "), count - SHOWN),
    }
}
