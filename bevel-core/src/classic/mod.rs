//! The classic method: extra vertex attributes that a fragment shader blends into a rounded normal.
//!
//! Positions and triangles stay as they are. `classic.glsl` is the shader's side.
//!
//! ```
//! use bevel_core::classic::{self, ClassicOptions, Profile};
//!
//! let cube = bevel_core::shapes::cube();
//! let packed = classic::pack(&cube.mesh(), &Profile::COMPACT, &ClassicOptions::default())?;
//! assert_eq!(packed.vertices.len(), 12 * 3 * Profile::COMPACT.stride());
//! // An engine's own attributes follow the remap.
//! assert_eq!(packed.remap, cube.indices);
//! # Ok::<(), bevel_core::Error>(())
//! ```

mod article;
mod blend;
mod codes;
mod decode;
mod encode;
mod mended;
mod misfit;
mod profile;
mod rims;
mod rings;
mod sharing;

pub use blend::{ArticleVaryings, Blend, Varyings};
pub use misfit::{Misfit, ShaderTag};
pub use profile::{Channel, Component, Datum, Format, Profile};

use crate::lanes::{LANES, Lanes, Vectors, group};
use crate::mesh::check_count;
use crate::{Analysis, AnalysisOptions, Error, Mesh};
use alloc::vec::Vec;
use bytemuck::{Pod, Zeroable};
use glam::Vec3;

/// Which normals and edge values are packed. The shader must use the matching blend.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Preset {
    /// Keeps authored normals, rounds only creases, and has a width that is a length. See [`Varyings`].
    #[default]
    Mended,
    /// The technique as first published, faults included. See [`ArticleVaryings`].
    Article,
}

/// A choice made for each of the analysis's [points](Analysis::points).
#[derive(Clone, Copy, Debug, Default)]
pub enum Points<'a> {
    /// Every point.
    #[default]
    All,
    /// No point.
    None,
    /// The points whose entry is true.
    Chosen(&'a [bool]),
}

impl Points<'_> {
    fn has(&self, point: u32) -> bool {
        match self {
            Self::All => true,
            Self::None => false,
            Self::Chosen(chosen) => chosen[point as usize],
        }
    }
}

/// What to pack. The defaults suit the shader.
#[derive(Clone, Copy, Debug, Default)]
pub struct ClassicOptions<'a> {
    /// Which normals and edge values are packed.
    pub preset: Preset,
    /// Where each corner gets a vertex of its own. A triangle with a shared corner has no bevel.
    pub unique: Points<'a>,
    /// Where the normal is rounded. At other points it stays sharp.
    pub smooth: Points<'a>,
    /// The edge mask's strength from 0 to 1, for each triangle's sides: entry `k` runs from corner `k`
    /// to corner `k + 1`. By default 1.
    pub strengths: Option<&'a [[f32; 3]]>,
}

/// A packed mesh. Triangles keep their order and winding.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Classic {
    /// Interleaved little-endian vertices, laid out as the profile says.
    pub vertices: Vec<u8>,
    /// The input vertex that each vertex came from.
    pub remap: Vec<u32>,
    /// Three vertices a triangle. Empty if all points are unique: the vertices are then in drawing order.
    pub indices: Vec<u32>,
    /// The preset it was packed with.
    pub preset: Preset,
    /// The first point that a bevel needs to be unique, but is not.
    pub not_unique: Option<u32>,
    /// The first point that a bevel needs to be smooth, but is not.
    pub not_smooth: Option<u32>,
}

/// One vertex, as [`Profile::read`] decodes it. Side `i` is the one opposite corner `i`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Vertex {
    /// The position.
    pub position: [f32; 3],
    /// The normal the point would have if every triangle there shared it.
    pub smooth: [f32; 3],
    /// The normal along each side. Corner `i` does not touch side `i`, so slot `i` has its sharp normal.
    pub slots: [[f32; 3]; 3],
    /// The edge value, least in this corner's own component.
    ///
    /// Article: one minus the barycentric coordinate. Mended: the distance to each slot's crease,
    /// negated in the own component. The slot ahead, where it is always 0, has a fourth distance.
    pub edge: [f32; 3],
    /// The strength of the next crease across the side that leaves this corner, then across the side
    /// that arrives. Negative if that crease is concave.
    pub strength: [f32; 2],
}

impl Vertex {
    /// Which corner of its triangle this is.
    pub fn corner(&self) -> usize {
        Vec3::from(self.edge).min_position()
    }

    /// The unrounded normal, from the free slot.
    pub fn sharp(&self) -> [f32; 3] {
        self.slots[self.corner()]
    }
}

/// One corner of four triangles, before it is encoded. Its normals have any length.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
struct Corners {
    sharp: Vectors,
    smooth: Vectors,
    /// Along the side that leaves this corner, and the side that arrives.
    lines: [Vectors; 2],
    edge: Vectors,
    strength: [Lanes; 2],
}

impl Corners {
    #[inline]
    fn normalize(&mut self) {
        let [ahead, behind] = &mut self.lines;
        for normal in [&mut self.sharp, &mut self.smooth, ahead, behind] {
            *normal = normal.normalize();
        }
    }
}

/// A sum of normals shorter than this, squared, has no useful direction: a card's rim, say.
const CANCELLED: f32 = 1e-3;

/// Analyses and packs `mesh` in one call.
pub fn pack(mesh: &Mesh, profile: &Profile, options: &ClassicOptions) -> Result<Classic, Error> {
    let analysis = Analysis::new(mesh, &AnalysisOptions::default())?;
    let mut classic = Classic::default();
    ClassicBuilder::default().build(mesh, &analysis, profile, options, &mut classic)?;
    Ok(classic)
}

/// Packs meshes in memory that it keeps, so that packing again allocates nothing.
#[derive(Clone, Debug, Default)]
pub struct ClassicBuilder {
    rings: rings::Rings,
    point_normals: Vec<Vec3>,
    shared: Vec<u32>,
}

impl ClassicBuilder {
    /// Packs `mesh`, which `analysis` was run on, into `classic`.
    pub fn build(
        &mut self,
        mesh: &Mesh,
        analysis: &Analysis,
        profile: &Profile,
        options: &ClassicOptions,
        classic: &mut Classic,
    ) -> Result<(), Error> {
        profile.check()?;
        analysis.check_is_of(mesh)?;
        check_options(analysis, options)?;
        self.rings.find(analysis, options.strengths);
        if options.preset == Preset::Article {
            article::point_normals(analysis, &mut self.point_normals);
        }
        let packer = Packer {
            analysis,
            options,
            rings: &self.rings,
            point_normals: &self.point_normals,
        };
        classic.preset = options.preset;
        [classic.not_unique, classic.not_smooth] = packer.missing_choices();
        classic.indices.clear();
        mesh.list_vertices(&mut classic.remap);
        encode::write(
            mesh.positions,
            &classic.remap,
            profile,
            &packer,
            &mut classic.vertices,
        );
        if !matches!(options.unique, Points::All) {
            packer.share_vertices(mesh, profile.stride(), &mut self.shared, classic);
        }
        Ok(())
    }
}

fn check_options(analysis: &Analysis, options: &ClassicOptions) -> Result<(), Error> {
    for (what, points) in [
        ("unique choices", options.unique),
        ("smooth choices", options.smooth),
    ] {
        if let Points::Chosen(chosen) = points {
            check_count(what, analysis.points.len(), chosen.len())?;
        }
    }
    let Some(strengths) = options.strengths else {
        return Ok(());
    };
    check_count(
        "triangles' edge strengths",
        analysis.faces.len(),
        strengths.len(),
    )?;
    match strengths
        .as_flattened()
        .iter()
        .position(|strength| !strength.is_finite())
    {
        Some(side) => Err(Error::NonFiniteStrength { triangle: side / 3 }),
        None => Ok(()),
    }
}

/// Everything that a triangle's corners are worked out from.
struct Packer<'a> {
    analysis: &'a Analysis,
    options: &'a ClassicOptions<'a>,
    rings: &'a rings::Rings,
    point_normals: &'a [Vec3],
}

impl Packer<'_> {
    /// Works out the corners of the triangles from `first`, four triangles to a group.
    fn triangles(&self, first: usize, scratch: &mut mended::Scratch, groups: &mut [[Corners; 3]]) {
        let triangles = |index: usize| group(first + index * LANES, self.analysis.faces.len());
        match self.options.preset {
            Preset::Mended => self.mended_triangles(first, scratch, groups),
            Preset::Article => {
                for (index, corners) in groups.iter_mut().enumerate() {
                    self.article_triangles(triangles(index), corners);
                }
            }
        }
        if !matches!(
            (self.options.unique, self.options.smooth),
            (Points::All, Points::All)
        ) {
            for (index, corners) in groups.iter_mut().enumerate() {
                self.apply_choices(triangles(index), corners);
            }
        }
    }
}
