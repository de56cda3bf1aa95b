//! The `field` method: the mesh stays as it is, and the shader reads one extra buffer.
//!
//! The buffer holds the surface near creases as flat pieces, and an index from a position to the
//! pieces within reach. [`build`] makes it; `bevelAt` in the shader library and
//! [`FieldView::blend`] on the CPU read it.
//!
//! ```
//! use bevel_core::field::{self, FieldOptions, FieldView, Query, Style};
//!
//! let cube = bevel_core::shapes::cuboid([0.0; 3], [1.0; 3]);
//! let field = field::build(&cube.mesh(), &FieldOptions::new(0.1))?;
//! // Upload `field.words`, or ask on the CPU. On an edge the normal is half-way between the faces.
//! let on_edge = Query::new([0.5, 1.0, 1.0], [0.0, 1.0, 0.0], 0.1);
//! let [_, y, z] = FieldView::new(&field.words)?.blend(&on_edge, &Style::default()).normal;
//! assert!((y - z).abs() < 0.01);
//! # Ok::<(), bevel_core::Error>(())
//! ```

mod blend;
mod encode;
mod fingerprint;
mod index;
mod layout;
mod surface;
mod view;

pub use blend::{Bevel, COARSE_FROM, Edges, FAR_FROM, GONE_FROM, Profile, Query, Style};
pub use layout::{FORMAT_VERSION, MAX_CELL_PIECES, MAX_WORDS, checksum};
pub use view::{Damage, FieldView};

use crate::{Analysis, AnalysisOptions, Error, Mesh, MeshReport};
use alloc::vec::Vec;
use glam::Vec3A;

/// The radii whose reciprocals leave room for the index's arithmetic.
const RADII: core::ops::RangeInclusive<f32> = 1e-30..=1e30;

/// What to build a field for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FieldOptions {
    /// The largest radius it will be drawn with, in the mesh's units.
    pub radius: f32,
    /// How to find creases.
    pub analysis: AnalysisOptions,
}

impl FieldOptions {
    /// The defaults, for this radius.
    pub fn new(radius: f32) -> Self {
        Self {
            radius,
            analysis: AnalysisOptions::default(),
        }
    }
}

/// A field, ready to upload.
#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    /// The buffer that the shader reads. Its length is a multiple of four.
    pub words: Vec<u32>,
    /// What was found and built.
    pub report: FieldReport,
}

/// What a field holds.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct FieldReport {
    /// Counts and defects of the mesh.
    pub mesh: MeshReport,
    /// Flat pieces of surface.
    pub pieces: usize,
    /// Cells of the index that hold any.
    pub cells: usize,
    /// The most pieces in one cell, which bounds a pixel's work.
    pub densest_cell: usize,
    /// Pieces left out because a cell would pass [`MAX_CELL_PIECES`]. The smallest faces go first,
    /// from every cell at once, so their bevels fade without a seam.
    pub dropped_pieces: usize,
    /// The size of the buffer.
    pub bytes: usize,
}

/// Builds the field of `mesh`.
pub fn build(mesh: &Mesh, options: &FieldOptions) -> Result<Field, Error> {
    let analysis = Analysis::new(mesh, &options.analysis)?;
    let mut words = Vec::new();
    let report = FieldBuilder::default().build(&analysis, options.radius, &mut words)?;
    Ok(Field { words, report })
}

/// Builds fields in memory that it keeps, so that a rebuild allocates nothing.
#[derive(Clone, Debug, Default)]
pub struct FieldBuilder {
    surface: surface::Surface,
    index: index::Index,
    encoder: encode::Encoder,
}

impl FieldBuilder {
    /// Replaces `words` with the field of an analysed mesh, for radii up to `radius`.
    pub fn build(
        &mut self,
        analysis: &Analysis,
        radius: f32,
        words: &mut Vec<u32>,
    ) -> Result<FieldReport, Error> {
        let space = Space::new(analysis, radius)?;
        self.surface.cut(analysis, &space);
        self.index.build(&self.surface, &space, budget(analysis));
        self.encoder
            .encode(analysis, &space, &self.surface, &self.index, words)
    }
}

/// The index gets finer, and the shader faster, until the field takes this many words.
fn budget(analysis: &Analysis) -> usize {
    const WORDS_PER_TRIANGLE: usize = 31;
    WORDS_PER_TRIANGLE * analysis.report().triangles
}

/// The field's coordinates: radii from a corner of the mesh's box. They make every tolerance
/// independent of the mesh's scale and place.
#[derive(Clone, Copy, Debug)]
struct Space {
    origin: Vec3A,
    radius: f32,
    per_unit: f32,
    size: Vec3A,
    /// How far the mesh's own rounding may have moved a point.
    rounding: f32,
}

impl Space {
    /// In a box of more radii than this, single precision cannot place a point inside a bevel.
    const MAX_SIZE: f32 = 1e7;

    fn new(analysis: &Analysis, radius: f32) -> Result<Self, Error> {
        let per_unit = radius.recip();
        if !RADII.contains(&radius) {
            return Err(Error::InvalidRadius(radius));
        }
        let [min, max] = analysis.report().bounds.map(Vec3A::from);
        // Interpolated positions stray a little outside the box.
        let margin = radius.min((max - min).max_element()) * 0.5 + analysis.tolerance;
        let origin = min - margin;
        Ok(Self {
            origin,
            radius,
            per_unit,
            size: (max + margin - origin) * per_unit,
            rounding: analysis.tolerance * per_unit,
        })
    }

    #[inline]
    fn local(&self, position: Vec3A) -> Vec3A {
        (position - self.origin) * self.per_unit
    }

    fn resolves_bevels(&self) -> bool {
        self.size.max_element() <= Self::MAX_SIZE
    }
}
