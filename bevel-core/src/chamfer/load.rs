//! Copies a batch of triangles into a shell: wound alike, with T-junctions closed.

use super::batch::Batch;
use super::shell::{Face, NONE, Room, Shell, empty};
use crate::Analysis;
use crate::analysis::{Seam, next};
use crate::math::refill;
use alloc::vec::Vec;

/// Faces nearer than 2 degrees to back to back are a card. Cutting its edge would only shrink it.
const FOLD_COS: f32 = -0.9994;

/// What is known of a shell before it has nodes.
#[derive(Debug, Default)]
pub(super) struct Marks {
    /// The analysis's point at each corner.
    pub points: Vec<u32>,
    /// Whether each side is to be cut.
    pub sharp: Vec<bool>,
    /// About how many edges that makes.
    pub creases: usize,
    /// Whether each of the analysis's points has to stay where it is.
    pub pinned: Vec<bool>,
    /// A corner of each triangle that is too thin to face any way.
    pub slivers: Vec<u32>,
    /// The creases that cannot be cut, and their length in the mesh's units.
    pub refused: (usize, f32),
    /// The part of each input side that is still without a twin.
    remainders: Vec<u32>,
}

impl Marks {
    /// Frees every point, before the first batch of a mesh.
    pub fn unpin(&mut self, analysis: &Analysis) {
        refill(&mut self.pinned, analysis.points.len(), false);
    }
}

pub(super) fn load(analysis: &Analysis, batch: &Batch, shell: &mut Shell, marks: &mut Marks) {
    let (triangles, sides) = (batch.triangles.len(), batch.sides());
    let sharp_sides = sides.clone().filter(|&side| analysis.is_crease(side));
    marks.creases = sharp_sides.count() / 2;
    // A closed surface has about half as many points as triangles.
    shell.clear(Room::new(triangles, triangles / 2, marks.creases));
    empty(&mut marks.points, sides.len());
    marks.slivers.clear();
    marks.refused = (0, 0.0);
    refill(&mut marks.sharp, sides.len(), false);
    for triangle in batch.triangles.clone() {
        let order = if analysis.flipped(triangle) {
            [0, 2, 1]
        } else {
            [0, 1, 2]
        };
        let origins = order.map(|k| 3 * triangle + k);
        let face = if analysis.skipped(triangle) {
            Face::Removed
        } else {
            Face::Surface
        };
        let first = shell.add(face, origins.map(|origin| (NONE, origin as u32)));
        marks
            .slivers
            .extend(analysis.sliver(triangle).then_some(first));
        marks
            .points
            .extend(origins.map(|origin| analysis.point(origin)));
    }
    let mut loader = Loader {
        analysis,
        shell,
        marks,
        first_side: sides.start,
    };
    for side in sides {
        if let Some(twin) = analysis.twin(side).filter(|&twin| side < twin) {
            let sides = [side, twin];
            if loader.can_join(
                sides,
                analysis.across(side, twin).1,
                analysis.is_crease(side),
            ) {
                loader.join(
                    sides.map(|side| loader.wound(side)),
                    analysis.is_crease(side),
                );
            } else {
                loader.refuse([side, next(side)], analysis.is_crease(side));
            }
        }
    }
    loader.close_seams(batch);
}

struct Loader<'a> {
    analysis: &'a Analysis,
    shell: &'a mut Shell,
    marks: &'a mut Marks,
    /// The input side that is the shell's first.
    first_side: usize,
}

impl Loader<'_> {
    /// The shell's side for an input side.
    fn wound(&self, side: usize) -> u32 {
        let flipped = self.analysis.flipped(side / 3);
        let side = side - self.first_side;
        (if flipped {
            side + 2 - 2 * (side % 3)
        } else {
            side
        }) as u32
    }

    #[inline]
    fn can_join(&self, sides: [usize; 2], sign: f32, crease: bool) -> bool {
        let [near, far] = sides.map(|side| side / 3);
        let normals = &self.analysis.face_normals;
        sign == self.analysis.outward(near) * self.analysis.outward(far)
            && !(crease && sign * normals[near].dot(normals[far]) < FOLD_COS)
    }

    fn join(&mut self, [a, b]: [u32; 2], crease: bool) {
        self.shell.link(a, b);
        self.marks.sharp[a as usize] = crease;
        self.marks.sharp[b as usize] = crease;
    }

    /// Leaves an edge apart, and holds its ends so that it does not open.
    fn refuse(&mut self, ends: [usize; 2], crease: bool) {
        for end in ends {
            self.marks.pinned[self.analysis.point(end) as usize] = true;
        }
        if crease {
            let [start, end] = ends.map(|end| self.analysis.position(end).as_dvec3());
            self.marks.refused.0 += 1;
            self.marks.refused.1 += start.distance(end) as f32;
        }
    }

    fn close_seams(&mut self, batch: &Batch) {
        let seams = batch.seams(self.analysis);
        if seams.len() == 0 {
            return;
        }
        self.marks.remainders.clear();
        for side in batch.sides() {
            self.marks.remainders.push(self.wound(side));
        }
        for seam in seams {
            if self.close_seam(seam).is_none() {
                self.refuse(seam.ends(), seam.crease);
            }
        }
    }

    fn close_seam(&mut self, seam: &Seam) -> Option<()> {
        let ends = seam.ends().map(|end| self.analysis.point(end));
        let [near, far] = seam.sides();
        let starts_there = |side: usize| {
            let rest = self.marks.remainders[side - self.first_side];
            (rest != NONE).then(|| self.ends(rest).iter().position(|&end| end == ends[0]))?
        };
        let apart = starts_there(near)? != starts_there(far)? && ends[0] != ends[1];
        (apart && self.can_join([near, far], seam.sign, seam.crease)).then(|| {
            let sides = [self.take_stretch(near, ends), self.take_stretch(far, ends)];
            self.join(sides, seam.crease);
        })
    }

    fn ends(&self, side: u32) -> [u32; 2] {
        [side as usize, next(side as usize)].map(|corner| self.marks.points[corner])
    }

    /// A side that runs between the two points. If the input side goes on past `end`, a triangle
    /// without area is laid along it, which the sweep flips away.
    fn take_stretch(&mut self, side: usize, [start, end]: [u32; 2]) -> u32 {
        let rest = core::mem::replace(&mut self.marks.remainders[side - self.first_side], NONE);
        let [from, to] = self.ends(rest);
        if from == end || to == end {
            return rest;
        }
        let origin = |corner: usize| (NONE, self.shell.corners[corner].origin);
        let corners = [
            origin(next(rest as usize)),
            origin(rest as usize),
            (NONE, side as u32),
        ];
        let filler = self.shell.add(Face::Surface, corners);
        self.marks.points.extend([to, from, end]);
        self.marks.slivers.push(filler);
        self.marks.sharp.extend([false; 3]);
        self.shell.link(filler, rest);
        let (stretch, remainder) = if from == start { (1, 2) } else { (2, 1) };
        self.marks.remainders[side - self.first_side] = filler + remainder;
        filler + stretch
    }
}
