//! Finding and reading the files that a model names.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::error::invalid;
use super::{Cause, Result, limits};

/// The folder that a file's references are relative to.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Folder {
    base: PathBuf,
    /// The tree that references must stay in, if any.
    confinement: Option<PathBuf>,
}

impl Folder {
    pub fn of(model: &Path, confined: bool) -> Self {
        let base = parent(model).to_owned();
        let confinement = confined.then(|| base.canonicalize().unwrap_or_else(|_| base.clone()));
        Self { base, confinement }
    }

    /// The folder of another file of the same model.
    pub fn beside(&self, file: &Path) -> Self {
        Self {
            base: parent(file).to_owned(),
            confinement: self.confinement.clone(),
        }
    }

    /// Finds a file named on any system: with either slash, in any letter case, or by a path on
    /// its author's machine, in which case the longest ending that exists here counts.
    pub fn find(&self, reference: &str) -> Result<PathBuf> {
        let reference = reference.replace('\\', "/");
        let local = reference.trim_prefix("file://");
        if local.contains("://") {
            invalid!("it is on the network, which is never used; save it beside the model");
        }
        // Windows would reach for a server at the mere test of a path with two leading slashes.
        let on_server = local.starts_with("//");
        let exact = (!on_server)
            .then(|| self.base.join(local))
            .filter(|path| path.exists());
        let found = exact.or_else(|| self.search(local));
        let Some(path) = found else {
            invalid!("the file is missing");
        };
        let resolved = path.canonicalize()?;
        match &self.confinement {
            Some(tree) if !resolved.starts_with(tree) => Err(Cause::Outside(resolved)),
            _ => Ok(path),
        }
    }

    fn search(&self, reference: &str) -> Option<PathBuf> {
        const LONGEST_ENDING: usize = 8;
        let names: Vec<_> = reference
            .split('/')
            .filter(|name| !["", "."].contains(name))
            .collect();
        let mut endings =
            (names.len().saturating_sub(LONGEST_ENDING)..names.len()).map(|start| &names[start..]);
        endings.find_map(|ending| {
            ending.iter().try_fold(self.base.clone(), |folder, name| {
                child_in_any_case(&folder, name)
            })
        })
    }
}

fn child_in_any_case(folder: &Path, name: &str) -> Option<PathBuf> {
    if name == ".." {
        return Some(folder.join(name));
    }
    let wanted = name.to_lowercase();
    let matches = |found: &OsStr| found.to_string_lossy().to_lowercase() == wanted;
    let names = fs::read_dir(folder)
        .ok()?
        .flatten()
        .map(|entry| entry.file_name());
    let best = names
        .filter(|found| matches(found))
        .min_by_key(|found| (found != name, found.clone()))?;
    Some(folder.join(best))
}

/// The folder a file is in; a bare name's is the current one.
pub(super) fn parent(file: &Path) -> &Path {
    file.parent()
        .filter(|parent| !parent.is_empty())
        .unwrap_or(Path::new("."))
}

/// The size of an ordinary file. A pipe or a device could block or never end.
pub(super) fn file_size(path: &Path) -> Result<u64> {
    let metadata = fs::metadata(path)?;
    if !metadata.is_file() {
        let what = if metadata.is_dir() {
            "this is a folder, not a file"
        } else {
            "this is not an ordinary file"
        };
        return Err(io::Error::other(what).into());
    }
    Ok(metadata.len())
}

pub(super) fn read(path: &Path) -> Result<Vec<u8>> {
    limits::FILE_BYTES.check(file_size(path)?)?;
    Ok(fs::read(path)?)
}
