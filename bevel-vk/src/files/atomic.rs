//! Writing a file whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter};
use std::path::Path;

use super::{Cause, Error, folder};

/// Writes a file through a temporary one beside it, which takes its name only when complete.
///
/// On any failure an existing file is left as it was. A link is followed, and permissions are kept.
pub fn write_atomically(
    path: impl AsRef<Path>,
    write: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>,
) -> Result<(), Error> {
    let path = path.as_ref();
    replace(path, write).map_err(|error| Cause::Write(error).at(path))
}

fn replace(
    path: &Path,
    write: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>,
) -> io::Result<()> {
    let existing = fs::metadata(path).ok();
    if let Some(existing) = &existing {
        // Opening first means that a write-protected file is refused, which a rename would not do.
        let file = File::options().write(true).open(path)?;
        if !existing.is_file() {
            // A device or a pipe must be written to, never replaced.
            return fill(file, write).map(drop);
        }
    }
    let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let (file, temporary) = tempfile::Builder::new()
        .prefix(".bevel-")
        .make_in(folder::parent(&target), |path| File::create_new(path))?
        .into_parts();
    if let Some(existing) = existing {
        file.set_permissions(existing.permissions())?;
    }
    fill(file, write)?.sync_data()?;
    temporary.persist(target).map_err(|failure| failure.error)
}

fn fill(
    file: File,
    write: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>,
) -> io::Result<File> {
    let mut writer = BufWriter::with_capacity(1 << 16, file);
    write(&mut writer)?;
    writer.into_inner().map_err(io::IntoInnerError::into_error)
}
