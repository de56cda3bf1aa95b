//! The caller's mesh.

use crate::pointer::array;
use crate::status::{Failure, Result};
use bevel_core::{AnalysisOptions, Attribute, Indices, Mesh};
use std::ffi::c_void;

/// Counter-clockwise triangles in the caller's own buffers. They need not be welded, closed or clean.
#[repr(C)]
pub struct BevelMesh {
    /// Three floats a vertex, at any alignment.
    pub positions: *const c_void,
    /// Bytes from one position to the next. By default 12.
    pub position_stride: usize,
    /// Three floats a vertex, or null. Where they jump, there is a crease.
    pub normals: *const c_void,
    /// Bytes from one normal to the next. By default 12.
    pub normal_stride: usize,
    /// How many positions there are.
    pub vertex_count: usize,
    /// Three a triangle, or null if every three vertices make one.
    pub indices: *const c_void,
    /// Bytes in an index: 2 or 4.
    pub index_size: usize,
    /// How many indices there are.
    pub index_count: usize,
    /// Without normals: faces that meet at more degrees than this make a crease. By default 30.
    pub crease_angle: f32,
}

impl BevelMesh {
    /// # Safety
    /// The pointers lead to as much data as the counts say.
    pub(crate) unsafe fn borrow(&self) -> Result<Mesh<'_>> {
        let attribute = |name, start: *const c_void, stride| -> Result<Attribute> {
            let stride = if stride == 0 { 12 } else { stride };
            let last = self.vertex_count.checked_sub(1);
            let length = last.map_or(0, |last| last.saturating_mul(stride).saturating_add(12));
            // SAFETY: the caller's promise.
            let bytes = unsafe { array(name, start.cast(), length) }?;
            Ok(Attribute::strided(bytes, stride, self.vertex_count)?)
        };
        let normals = (!self.normals.is_null())
            .then(|| attribute("normals", self.normals, self.normal_stride));
        let indices = match self.index_size {
            _ if self.indices.is_null() && self.index_count == 0 => Indices::None,
            // SAFETY: the caller's promise.
            2 => Indices::U16(unsafe { array("indices", self.indices.cast(), self.index_count) }?),
            // SAFETY: the caller's promise.
            4 => Indices::U32(unsafe { array("indices", self.indices.cast(), self.index_count) }?),
            size => {
                return Err(Failure::argument(format!(
                    "index_size must be 2 or 4, not {size}"
                )));
            }
        };
        Ok(Mesh {
            positions: attribute("positions", self.positions, self.position_stride)?,
            normals: normals.transpose()?,
            indices,
        })
    }

    pub(crate) fn options(&self) -> AnalysisOptions {
        match self.crease_angle {
            0.0 => AnalysisOptions::default(),
            crease_angle => AnalysisOptions { crease_angle },
        }
    }
}
