//! Why input was refused.

use crate::field::{Damage, MAX_WORDS};
use crate::{MAX_COORDINATE, MAX_TRIANGLES};

/// Why input was refused. Vertices, corners and triangles are counted from 0.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message names its fields")]
pub enum Error {
    #[error("triangle {triangle} uses vertex {index}, but the mesh has {vertices} vertices")]
    IndexOutOfRange {
        triangle: usize,
        index: u32,
        vertices: usize,
    },
    #[error("the position of vertex {vertex} is not finite")]
    NonFinitePosition { vertex: usize },
    #[error("vertex {vertex} lies more than {MAX_COORDINATE:e} from the origin")]
    PositionTooLarge { vertex: usize },
    #[error("{corners} corners do not make whole triangles")]
    PartialTriangle { corners: usize },
    #[error("the mesh has {triangles} triangles; the limit is {MAX_TRIANGLES}")]
    TooManyTriangles { triangles: usize },
    #[error("{found} {what} were given, but the mesh needs {expected}")]
    CountMismatch {
        what: &'static str,
        expected: usize,
        found: usize,
    },
    #[error("a stride of {stride} bytes is less than the 12 that three floats take")]
    StrideTooSmall { stride: usize },
    #[error("{bytes} bytes cannot hold {count} vertices that are {stride} bytes apart")]
    BufferTooShort {
        bytes: usize,
        count: usize,
        stride: usize,
    },
    #[error("an edge strength of triangle {triangle} is not finite")]
    NonFiniteStrength { triangle: usize },
    #[error(transparent)]
    Misfit(#[from] crate::classic::Misfit),
    #[error("the crease angle must be from 0 to 180 degrees, not {0}")]
    InvalidCreaseAngle(f32),
    #[error("the radius must be a positive, finite length, not {0}")]
    InvalidRadius(f32),
    #[error("the field would take {words} words and the limit is {MAX_WORDS}; split the mesh")]
    FieldTooLarge { words: usize },
    #[error("the field is damaged: {0}")]
    DamagedField(#[from] Damage),
}
