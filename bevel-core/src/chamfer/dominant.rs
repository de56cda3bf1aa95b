//! Normals for a mesh whose chamfers are already modelled.

use crate::analysis::{next, previous};
use crate::math::Sets;
use crate::{Analysis, Error};
use alloc::{vec, vec::Vec};
use glam::Vec3A;

/// A triangle is narrow if its shortest side is under this share of both others.
const NARROW: f32 = 1.0 / 6.0;
/// Triangles whose normals agree within about a degree are one face.
const COPLANAR_COS: f32 = 0.9998;
/// A narrow face more than 70 degrees from its neighbour is the side of a plank, not a chamfer.
const SLANT_COS: f32 = 0.34;
/// A face takes no normal that is over 84 degrees from its own: that would turn it black.
const GRAZING_COS: f32 = 0.1;

/// Which faces keep their own normal.
#[derive(Clone, Copy, Debug)]
pub enum Dominance<'a> {
    /// All but chamfers and the corners between their ends. A chamfer is a flat face that slants
    /// off one twice as wide, made of triangles whose shortest side is under a sixth of both others.
    Automatic,
    /// Those marked, with one mark for each triangle.
    Marked(&'a [bool]),
}

/// Replaces `normals` with one for each corner, three a triangle, such that dominant faces shade as
/// they did and the faces between them sweep from one to the next.
///
/// A corner of any other face takes the normal of the nearest dominant face round its point. Where
/// there is none it keeps its own.
pub fn dominant_normals(
    analysis: &Analysis,
    dominance: Dominance,
    normals: &mut Vec<[f32; 3]>,
) -> Result<(), Error> {
    let automatic;
    let dominant = match dominance {
        Dominance::Marked(marks) => marks,
        Dominance::Automatic => {
            automatic = find_dominant(analysis);
            &automatic
        }
    };
    if dominant.len() != analysis.faces.len() {
        return Err(Error::CountMismatch {
            what: "dominance marks",
            expected: analysis.faces.len(),
            found: dominant.len(),
        });
    }
    normals.clear();
    normals.extend_from_slice(analysis.corner_normals());

    // Spreading from all dominant corners at once, the nearest one arrives first.
    let mut reached: Vec<bool> = dominant.iter().flat_map(|&mark| [mark; 3]).collect();
    let mut queue: Vec<usize> = (0..reached.len())
        .filter(|&corner| reached[corner])
        .collect();
    let mut done = 0;
    while let Some(&corner) = queue.get(done) {
        done += 1;
        for (side, end) in [(corner, 0), (previous(corner), 1)] {
            let Some(twin) = analysis.twin(side) else {
                continue;
            };
            let (ends, sign) = analysis.across(side, twin);
            let (neighbour, normal) = (ends[end], Vec3A::from(normals[corner]) * sign);
            if !reached[neighbour]
                && normal.dot(analysis.face_normals[twin / 3].into()) > GRAZING_COS
            {
                reached[neighbour] = true;
                normals[neighbour] = normal.into();
                queue.push(neighbour);
            }
        }
    }
    Ok(())
}

/// Coplanar triangles that hang together.
#[derive(Clone, Copy, Default)]
struct Facet {
    area: f64,
    perimeter: f64,
    has_wide_triangle: bool,
    beside_wider: bool,
    /// Whether some side of it is not the end of a chamfer.
    exposed: bool,
}

impl Facet {
    fn width(&self) -> f64 {
        self.area / self.perimeter
    }

    fn is_chamfer(&self) -> bool {
        !self.has_wide_triangle && self.beside_wider
    }
}

fn find_dominant(analysis: &Analysis) -> Vec<bool> {
    let mut sets = coplanar_sets(analysis);
    let roots = sets.roots();
    let facet = |side: usize| roots[side / 3] as usize;
    let along = |side: usize| (analysis.position(next(side)) - analysis.position(side)).as_dvec3();
    let is_end = |side: usize| {
        let others = along(next(side))
            .length()
            .min(along(previous(side)).length());
        along(side).length() < f64::from(NARROW) * others
    };
    let sides = (0..analysis.twins.len()).filter(|side| !analysis.skipped(side / 3));
    let outline = sides.clone().filter(|&side| {
        analysis
            .twin(side)
            .is_none_or(|twin| facet(twin) != facet(side))
    });

    let mut facets = vec![Facet::default(); roots.len()];
    for first in sides.step_by(3) {
        facets[facet(first)].area += along(first).cross(along(first + 1)).length();
        facets[facet(first)].has_wide_triangle |= !(first..first + 3).any(is_end);
    }
    for side in outline.clone() {
        facets[facet(side)].perimeter += along(side).length();
    }
    for side in outline.clone().filter(|&side| !is_end(side)) {
        let width = facets[facet(side)].width();
        let wider = analysis.twin(side).is_some_and(|twin| {
            facets[facet(twin)].width() > 2.0 * width && cosine(analysis, side, twin) > SLANT_COS
        });
        facets[facet(side)].beside_wider |= wider;
    }
    for side in outline {
        let enclosed = analysis
            .twin(side)
            .is_some_and(|twin| is_end(twin) && facets[facet(twin)].is_chamfer());
        facets[facet(side)].exposed |= !enclosed;
    }
    let facets = roots.iter().map(|&root| facets[root as usize]);
    facets
        .map(|facet| facet.exposed && !facet.is_chamfer())
        .collect()
}

fn coplanar_sets(analysis: &Analysis) -> Sets {
    let mut sets = Sets::default();
    sets.reset(analysis.faces.len());
    for side in 0..analysis.twins.len() {
        if let Some(twin) = analysis.twin(side)
            && cosine(analysis, side, twin) > COPLANAR_COS
        {
            sets.join(side as u32 / 3, twin as u32 / 3);
        }
    }
    sets
}

fn cosine(analysis: &Analysis, side: usize, twin: usize) -> f32 {
    analysis.face_normals[side / 3].dot(analysis.face_normals[twin / 3])
        * analysis.across(side, twin).1
}
