//! Refuses a large file by its first bytes, without waiting for the rest or finding room for it.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::{Cause, Format, Result, format, gltf, limits, ply, stl};

/// Room for any header but a huge GLB's JSON.
const START_BYTES: u64 = 1 << 20;
/// A file up to this size is read before a look at its start could save much.
const SMALL_BYTES: u64 = 32 * START_BYTES;

/// Each error is one that reading the whole file would give.
pub(super) fn check(path: &Path, format: Format, size: u64) -> Result<()> {
    limits::FILE_BYTES.check(size)?;
    if size <= SMALL_BYTES {
        return Ok(());
    }
    let mut start = Vec::new();
    File::open(path)?
        .take(START_BYTES)
        .read_to_end(&mut start)?;
    format::refuse_impostor(&start)?;
    let checked = match format {
        Format::Stl => return stl::check_start(&start, size),
        Format::Ply => ply::check_start(start),
        Format::Gltf => gltf::check_start(&start),
        Format::Obj => Ok(()),
    };
    match checked {
        Err(Cause::Limit { .. }) => checked,
        // The header may only be longer than what was read.
        _ => Ok(()),
    }
}
