//! Points that the caller chose not to make unique, or not to make smooth.

use super::{Classic, Corners, Packer, Points};
use crate::Mesh;
use crate::analysis::NONE;
use crate::lanes::{LANES, truths};
use crate::math::refill;
use alloc::vec::Vec;

impl Packer<'_> {
    pub(super) fn apply_choices(&self, triangles: [usize; LANES], corners: &mut [Corners; 3]) {
        let chosen = |points: Points, k: usize| {
            truths(|lane| points.has(self.analysis.faces[triangles[lane]][k]))
        };
        let unique = [0, 1, 2].map(|k| chosen(self.options.unique, k));
        // A shared vertex cannot say which corner it is, which the whole triangle's blend needs.
        let all_unique = unique[0] & unique[1] & unique[2];
        for (k, corner) in corners.iter_mut().enumerate() {
            let smooth = chosen(self.options.smooth, k);
            let (normal, rounded) = (
                corner.smooth.or(smooth & !unique[k], corner.sharp),
                all_unique & smooth,
            );
            *corner = Corners {
                sharp: normal,
                smooth: corner.smooth.or(rounded, normal),
                lines: corner.lines.map(|line| line.or(rounded, normal)),
                edge: corner.edge.or(unique[k], Corners::plain(normal, 0).edge),
                strength: corner.strength.map(|strength| strength & rounded),
            };
        }
    }

    /// The first point that is not unique though its triangle touches a crease, and the first on a
    /// crease that is not smooth.
    pub(super) fn missing_choices(&self) -> [Option<u32>; 2] {
        let on_crease = |corner: usize| self.rings.on_crease(corner);
        let beside_crease = |corner: usize| (0..3).any(|k| on_crease(corner / 3 * 3 + k));
        let first_missing = |points: Points, needed: &dyn Fn(usize) -> bool| {
            if matches!(points, Points::All) {
                return None;
            }
            let corners = (0..self.rings.places.len()).filter(|&corner| needed(corner));
            corners
                .map(|corner| self.analysis.point(corner))
                .find(|&point| !points.has(point))
        };
        [
            first_missing(self.options.unique, &beside_crease),
            first_missing(self.options.smooth, &on_crease),
        ]
    }

    /// Merges equal vertices that came from one input vertex at a point that is not unique.
    pub(super) fn share_vertices(
        &self,
        mesh: &Mesh,
        stride: usize,
        links: &mut Vec<u32>,
        classic: &mut Classic,
    ) {
        /// Bounds the search at a point where thousands of differently facing corners meet.
        const MOST_COMPARED: usize = 32;
        // Each input vertex's latest copy, then each copy's predecessor.
        refill(links, mesh.positions.len() + classic.remap.len(), NONE);
        let (latest, earlier) = links.split_at_mut(mesh.positions.len());
        let mut kept = 0;
        for corner in 0..classic.remap.len() {
            let source = classic.remap[corner] as usize;
            let shared = !self.options.unique.has(self.analysis.point(corner));
            let bytes = |vertex: usize| &classic.vertices[vertex * stride..][..stride];
            let copies = core::iter::successors(Some(latest[source]), |&copy| {
                earlier.get(copy as usize).copied()
            });
            let mut copies = copies
                .take(MOST_COMPARED)
                .take_while(|&copy| shared && copy != NONE);
            if let Some(copy) = copies.find(|&copy| bytes(copy as usize) == bytes(corner)) {
                classic.indices.push(copy);
                continue;
            }
            classic
                .vertices
                .copy_within(corner * stride..(corner + 1) * stride, kept * stride);
            classic.remap[kept] = source as u32;
            classic.indices.push(kept as u32);
            earlier[kept] = core::mem::replace(&mut latest[source], kept as u32);
            kept += 1;
        }
        classic.vertices.truncate(kept * stride);
        classic.remap.truncate(kept);
    }
}
