//! Where on the input a new vertex takes its attributes from.

use super::shell::{Shell, next};
use crate::analysis::{self, previous};
use crate::math::fraction_along;
use crate::{Analysis, Error};
use glam::Vec3A;

/// The most triangles walked through to find the one under a vertex.
const LONGEST_WALK: usize = 1024;

/// A place on the input mesh. An attribute there is the weighted sum over the triangle's corners.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct Source {
    /// An input triangle.
    pub triangle: u32,
    /// For its three corners in order. None is negative, and they sum to one.
    pub weights: [f32; 3],
}

/// Where a vertex takes its attributes from.
///
/// A chamfer along a seam shows the texture of one of its two faces, but has to move with both.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct VertexSource {
    /// For what moves it: skin weights and morph targets.
    pub shape: Source,
    /// For what colours it: texture coordinates, colours and tangents.
    pub paint: Source,
}

/// The caller's number for each input corner, if attributes are carried.
#[derive(Clone, Copy, Debug)]
pub(super) struct Seams<'a>(Option<&'a [u32]>);

impl<'a> Seams<'a> {
    pub const NONE: Self = Self(None);

    pub fn new(keys: Option<&'a [u32]>, analysis: &Analysis) -> Result<Self, Error> {
        let expected = analysis.twins.len();
        match keys.map(<[u32]>::len) {
            Some(found) if found != expected => Err(Error::CountMismatch {
                what: "seam numbers",
                expected,
                found,
            }),
            _ => Ok(Self(keys)),
        }
    }

    pub fn given(self) -> bool {
        self.0.is_some()
    }

    /// Whether two input corners at one point have the same attributes.
    #[inline]
    pub fn agree(self, a: u32, b: u32) -> bool {
        self.0
            .is_none_or(|keys| keys[a as usize] == keys[b as usize])
    }

    /// Whether attributes jump between a side and its twin.
    #[inline]
    pub fn runs_along(self, shell: &Shell, side: u32) -> bool {
        let twin = shell.twin(side);
        let agree = |a, b| self.agree(shell.corner(a).origin, shell.corner(b).origin);
        !(agree(side, next(twin)) && agree(next(side), twin))
    }

    /// The neighbour across an input side, unless a crease or a seam is in between.
    fn cross(self, analysis: &Analysis, side: usize) -> Option<usize> {
        let twin = analysis.twin(side).filter(|_| !analysis.is_crease(side))?;
        let ([start, end], _) = analysis.across(side, twin);
        let agree = |a: usize, b: usize| self.agree(a as u32, b as u32);
        (agree(side, start) && agree(analysis::next(side), end)).then_some(twin)
    }

    /// The place nearest to `position` that a walk from the corner `origin` finds.
    pub fn locate(self, analysis: &Analysis, origin: u32, position: Vec3A) -> Source {
        let mut entry = origin as usize;
        if analysis.position(entry) == position {
            return on_side(entry, 0.0);
        }
        let mut nearest = (f32::INFINITY, on_side(entry, 0.0));
        let mut landmark = entry;
        for step in 0..LONGEST_WALK {
            let sides = [entry, analysis::next(entry), previous(entry)];
            let areas = areas_beside(analysis, sides, position);
            let total: f32 = areas.iter().sum();
            if areas.iter().all(|&area| area >= 0.0) && total > 0.0 && !analysis.sliver(entry / 3) {
                let mut weights = [0.0; 3];
                for (side, area) in sides.into_iter().zip(areas) {
                    weights[previous(side) % 3] = area / total;
                }
                return Source {
                    triangle: entry as u32 / 3,
                    weights,
                };
            }
            let mut exit = (f32::INFINITY, None);
            for (k, side) in sides
                .into_iter()
                .enumerate()
                .filter(|&(k, _)| areas[k] <= 0.0)
            {
                let (start, end) = (
                    analysis.position(side),
                    analysis.position(analysis::next(side)),
                );
                let fraction = fraction_along(start, end, position);
                let distance =
                    ((start.lerp(end, fraction) - position) / analysis.tolerance).length_squared();
                if distance < nearest.0 {
                    nearest = (distance, on_side(side, fraction));
                }
                let onward = self.cross(analysis, side).filter(|_| step == 0 || k > 0);
                if onward.is_some() && distance < exit.0 {
                    exit = (distance, onward);
                }
            }
            // Off a convex surface the walk can go round in a circle.
            let Some(twin) = exit.1.filter(|&twin| twin != landmark) else {
                break;
            };
            entry = twin;
            if step.is_power_of_two() {
                landmark = twin;
            }
        }
        nearest.1
    }
}

/// Twice the area between each of a triangle's sides and `position`, in square tolerances. Negative outside.
#[inline]
fn areas_beside(analysis: &Analysis, [a, b, c]: [usize; 3], position: Vec3A) -> [f32; 3] {
    let normal = analysis.face_normals[a / 3].into();
    let area = |start: Vec3A, end: Vec3A| {
        let along = (end - start) / analysis.tolerance;
        along
            .cross((position - start) / analysis.tolerance)
            .dot(normal)
    };
    let [a, b, c] = [
        analysis.position(a),
        analysis.position(b),
        analysis.position(c),
    ];
    [area(a, b), area(b, c), area(c, a)]
}

fn on_side(side: usize, fraction: f32) -> Source {
    let mut weights = [0.0; 3];
    weights[side % 3] = 1.0 - fraction;
    weights[analysis::next(side) % 3] = fraction;
    Source {
        triangle: side as u32 / 3,
        weights,
    }
}
