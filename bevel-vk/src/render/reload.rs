//! Recompiling the shaders when their files change.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use rayon::prelude::*;

use super::Renderer;
use crate::gpu::{Error, Result};

/// The folder of GLSL, and when each file in it had last changed.
pub struct Watcher {
    folder: PathBuf,
    stamps: Vec<Option<SystemTime>>,
}

impl Default for Watcher {
    fn default() -> Self {
        Self::new(shaders::SOURCE_DIR.into())
    }
}

impl Watcher {
    fn new(folder: PathBuf) -> Self {
        let stamps = stamps(&folder);
        Self { folder, stamps }
    }

    fn has_changed(&mut self) -> bool {
        let before = std::mem::replace(&mut self.stamps, stamps(&self.folder));
        before != self.stamps
    }
}

fn stamps(folder: &Path) -> Vec<Option<SystemTime>> {
    let modified = |name| folder.join(name).metadata().ok()?.modified().ok();
    shaders::SOURCES
        .iter()
        .map(|(name, _)| modified(name))
        .collect()
}

impl Renderer {
    /// Watches a copy of the GLSL, instead of the folder that the shaders crate was built from.
    pub fn watch_shaders(&mut self, folder: impl Into<PathBuf>) {
        self.watcher = Watcher::new(folder.into());
    }

    /// Recompiles the shaders if a file has changed since the last call, and says whether it did.
    ///
    /// A compile error is returned once, and the last good shaders stay in use.
    pub fn reload_shaders(&mut self) -> Result<bool> {
        if !self.watcher.has_changed() {
            return Ok(false);
        }
        let folder = &self.watcher.folder;
        let compiled = shaders::programs::ALL.par_iter().map(|program| {
            let code = shaders::compile(folder, program);
            Ok((
                program.name,
                code.map_err(|error| Error::Shader(error.to_string()))?,
            ))
        });
        self.pipelines
            .replace_shaders(compiled.collect::<Result<_>>()?)?;
        Ok(true)
    }
}
