//! The most that a file may hold. Sizes a file declares are checked before memory is set aside for them.

use super::{Cause, Result};

/// A ceiling on one quantity.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limit {
    /// What is counted.
    pub what: &'static str,
    /// The most allowed.
    pub most: u64,
}

/// One file's size.
pub const FILE_BYTES: Limit = Limit {
    what: "bytes in one file",
    most: 4 << 30,
};
/// Triangles held in memory, each object counted once.
pub const TRIANGLES: Limit = Limit {
    what: "triangles",
    most: bevel_core::MAX_TRIANGLES as u64,
};
/// Triangles with every instance counted.
pub const DRAWN_TRIANGLES: Limit = Limit {
    what: "triangles as drawn",
    most: 2_000_000_000,
};
/// Drawings of objects.
pub const INSTANCES: Limit = Limit {
    what: "instances",
    most: 4_000_000,
};
/// Corners of one face.
pub const POLYGON_CORNERS: Limit = Limit {
    what: "corners in one polygon",
    most: 100_000,
};
/// A glTF's geometry and animation, once decompressed and turned into floats.
pub const DECODED_BYTES: Limit = Limit {
    what: "bytes of decompressed data",
    most: 8 << 30,
};
/// The width or height of a texture or an environment.
pub const TEXTURE_SIDE: Limit = Limit {
    what: "pixels along a picture's side",
    most: 16_384,
};
/// All of a model's textures, at four bytes a texel.
pub const TEXTURE_BYTES: Limit = Limit {
    what: "bytes of decoded textures",
    most: 8 << 30,
};

/// Checks that the system would grant this much memory, without using any. A few bytes can declare
/// gigabytes within the limits, and a failed allocation later would end the program.
pub(super) fn check_memory(bytes: u64) -> Result<()> {
    let mut trial = Vec::<u8>::new();
    let granted = usize::try_from(bytes).is_ok_and(|bytes| trial.try_reserve_exact(bytes).is_ok());
    std::hint::black_box(trial);
    if granted {
        Ok(())
    } else {
        Err(Cause::OutOfMemory(bytes))
    }
}

impl Limit {
    pub(super) fn check(self, found: impl TryInto<u64>) -> Result<()> {
        let found = found.try_into().unwrap_or(u64::MAX);
        if found > self.most {
            return Err(Cause::Limit {
                what: self.what,
                found,
                limit: self.most,
            });
        }
        Ok(())
    }
}
