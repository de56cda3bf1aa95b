//! What the renderer is given for each object.

use std::borrow::Cow;

use bevel_core::classic::{Classic, Misfit, Preset, Profile, ShaderTag};
use shaders::programs;

use crate::gpu::{Error, Result};
use crate::model::Object;

/// An object with the data of one method.
#[derive(Clone, Debug, Default)]
pub struct PreparedObject<'a> {
    /// The vertices as they are drawn. They need normals, except for the classic method, and tangents
    /// where there is a normal map. Without indices, they are drawn in order.
    pub object: Cow<'a, Object>,
    /// What rounds its edges.
    pub bevel: BevelData,
    /// The two vertices of each crease. Only [`View::Creases`](crate::render::View::Creases) and
    /// [`Object::side_strengths`] need them.
    pub creases: Vec<[u32; 2]>,
}

/// What rounds an object's edges.
#[derive(Clone, Debug, Default)]
pub enum BevelData {
    /// Nothing but its own vertices: the flat and chamfer methods.
    #[default]
    None,
    /// A field's words, built for the radius over the smallest scale of any instance.
    Field(Vec<u32>),
    /// Classic vertices, one for each of the object's.
    Classic {
        /// The shader to draw them with.
        layout: ClassicLayout,
        /// Packed as [`ClassicLayout::packing`] says.
        classic: Classic,
    },
}

/// The renderer's shaders for the classic method.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum ClassicLayout {
    /// Small vertices, and a width that follows the radius.
    #[default]
    Compact,
    /// The article's vertices and blend.
    Article,
}

impl ClassicLayout {
    /// The profile and preset that the tag in this shader names.
    pub fn packing(self) -> Result<(Profile<'static>, Preset)> {
        let tag = self.tag()?;
        Ok((tag.select(&Profile::BUILT_IN)?, tag.preset))
    }

    fn tag(self) -> Result<ShaderTag<'static>, Misfit> {
        let program = match self {
            Self::Compact => programs::COMPACT_VERT,
            Self::Article => programs::ARTICLE_VERT,
        };
        ShaderTag::parse(shaders::source(program.file).unwrap_or_default())
    }
}

impl From<Misfit> for Error {
    fn from(misfit: Misfit) -> Self {
        Self::Input(misfit.to_string())
    }
}

impl PreparedObject<'_> {
    /// Checks all that the GPU would otherwise read out of bounds.
    pub(super) fn check(&self) -> Result<()> {
        let object = &*self.object;
        let count = object.positions.len();
        let fault = |fault: &str| Err(Error::Input(format!("object \"{}\" {fault}", object.name)));
        match &self.bevel {
            BevelData::Classic { layout, classic } => {
                classic.check_fit(&layout.packing()?.0, &layout.tag()?)?;
                if classic.remap.len() != count {
                    return fault("must be remapped to its classic vertices");
                }
            }
            _ if object.normals.len() != count => return fault("needs a normal for each vertex"),
            _ => {}
        }
        if optional_lengths(object).any(|length| length != 0 && length != count)
            || object.joints.len() != object.weights.len()
        {
            return fault("has vertex arrays of different lengths");
        }
        let mut indices = object.indices.iter().chain(self.creases.as_flattened());
        if indices.any(|&index| index as usize >= count) {
            return fault("has an index past its last vertex");
        }
        let corners = self.corner_count();
        if (object.primitives.iter()).any(|primitive| primitive.indices.end as usize > corners) {
            return fault("has a primitive past its last triangle");
        }
        Ok(())
    }

    pub(super) fn corner_count(&self) -> usize {
        match self.object.indices.len() {
            0 => self.object.positions.len(),
            count => count,
        }
    }

    /// The same triangles with three vertices each.
    pub(super) fn unshared(&self) -> (Object, Vec<[u32; 2]>) {
        let object = &*self.object;
        let mut corner_of = vec![0; object.positions.len()];
        for (corner, &vertex) in (0..).zip(&object.indices) {
            corner_of[vertex as usize] = corner;
        }
        let creases = (self.creases.iter()).map(|ends| ends.map(|end| corner_of[end as usize]));
        (
            object.remapped(&object.indices, Vec::new()),
            creases.collect(),
        )
    }
}

fn optional_lengths(object: &Object) -> impl Iterator<Item = usize> {
    let targets = object.morph_targets.iter();
    [
        object.tangents.len(),
        object.uvs[0].len(),
        object.uvs[1].len(),
        object.colors.len(),
        object.joints.len(),
        object.widths.len(),
        object.edge_strengths.len(),
        object.side_strengths.len(),
        object.tiles.len(),
    ]
    .into_iter()
    .chain(
        targets.flat_map(|target| {
            [&target.positions, &target.normals, &target.tangents].map(Vec::len)
        }),
    )
}
