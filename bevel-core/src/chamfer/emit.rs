//! Writes the finished shell out, with neighbouring triangles next to each other.

use super::Chamfer;
use super::motion::Scale;
use super::shell::{Face, NONE, Room, Shell, empty};
use super::source::{Seams, VertexSource};
use crate::math::refill;
use crate::{Analysis, MeshReport};
use alloc::collections::VecDeque;
use alloc::vec::Vec;
use glam::Vec3A;

/// Triangles are written in patches of this many, which use about as many vertices as a cache holds.
const PATCH: usize = 48;

/// A node as one side of a seam sees it. Each becomes a vertex.
#[derive(Clone, Copy, Debug)]
struct Wedge {
    origin: u32,
    /// The node's next wedge.
    next: u32,
    vertex: u32,
}

const UNUSED: Wedge = Wedge {
    origin: NONE,
    next: NONE,
    vertex: NONE,
};

#[derive(Debug, Default)]
pub(super) struct Emitter {
    positions: Vec<Vec3A>,
    /// Each node's first wedge, which is on the surface; then the others.
    wedges: Vec<Wedge>,
    written: Vec<bool>,
    /// Triangles next to the current patch, and those next to earlier ones.
    frontier: VecDeque<u32>,
    seeds: Vec<u32>,
}

impl Emitter {
    pub fn emit(
        &mut self,
        analysis: &Analysis,
        shell: &Shell,
        seams: Seams,
        scale: Scale,
        out: &mut Chamfer,
    ) {
        self.positions.clear();
        self.positions.extend(
            shell
                .nodes
                .iter()
                .map(|node| node.position(1.0) * scale.unit),
        );
        refill(&mut self.wedges, shell.nodes.len(), UNUSED);
        if seams.given() {
            self.add_surface_wedges(shell, seams);
        }
        self.written.clear();
        self.written
            .extend(shell.faces.iter().map(|&face| face == Face::Removed));
        for first in 0..shell.faces.len() {
            if self.written[first] {
                continue;
            }
            self.seeds.push(first as u32);
            while let Some(seed) = self.seeds.pop() {
                if !self.written[seed as usize] {
                    self.grow_patch(shell, seed, |emitter, triangle| {
                        emitter.write(analysis, shell, seams, triangle, out)
                    });
                }
            }
        }
    }

    fn add_surface_wedges(&mut self, shell: &Shell, seams: Seams) {
        let triangles = shell.corners.as_chunks::<3>().0.iter().zip(&shell.faces);
        for (corners, _) in triangles.filter(|&(_, &face)| face == Face::Surface) {
            for corner in corners {
                self.wedge(seams, corner.node, corner.origin);
            }
        }
    }

    /// Finds or adds the wedge of a node that has the attributes of `origin`.
    fn wedge(&mut self, seams: Seams, node: u32, origin: u32) -> usize {
        let mut at = node as usize;
        if self.wedges[at].origin == NONE {
            self.wedges[at].origin = origin;
        }
        while !seams.agree(self.wedges[at].origin, origin) {
            if self.wedges[at].next == NONE {
                self.wedges[at].next = self.wedges.len() as u32;
                self.wedges.push(Wedge { origin, ..UNUSED });
            }
            at = self.wedges[at].next as usize;
        }
        at
    }

    fn grow_patch(&mut self, shell: &Shell, seed: u32, mut write: impl FnMut(&mut Self, usize)) {
        self.frontier.push_back(seed);
        let mut room = PATCH;
        while room > 0
            && let Some(triangle) = self.frontier.pop_front()
        {
            let triangle = triangle as usize;
            if core::mem::replace(&mut self.written[triangle], true) {
                continue;
            }
            room -= 1;
            write(self, triangle);
            for corner in &shell.corners[3 * triangle..][..3] {
                if corner.twin != NONE && !self.written[corner.twin as usize / 3] {
                    self.frontier.push_back(corner.twin / 3);
                }
            }
        }
        self.seeds.extend(self.frontier.drain(..));
    }

    fn write(
        &mut self,
        analysis: &Analysis,
        shell: &Shell,
        seams: Seams,
        triangle: usize,
        out: &mut Chamfer,
    ) {
        let corners = &shell.corners.as_chunks::<3>().0[triangle];
        let [a, b, c] = corners.map(|corner| self.positions[corner.node as usize]);
        if a == b || b == c || c == a {
            return;
        }
        for corner in corners {
            let (node, wedge) = (
                corner.node as usize,
                self.wedge(seams, corner.node, corner.origin),
            );
            if self.wedges[wedge].vertex == NONE {
                self.wedges[wedge].vertex = out.positions.len() as u32;
                out.positions.push(self.positions[node].into());
                out.normals.push(shell.nodes[node].normal.into());
                if seams.given() {
                    out.sources.push(self.source(analysis, seams, node, wedge));
                }
            }
            out.indices.push(self.wedges[wedge].vertex);
        }
        out.source_triangles.push(corners[0].origin / 3);
        out.dominant.push(shell.faces[triangle] == Face::Surface);
    }

    fn source(&self, analysis: &Analysis, seams: Seams, node: usize, wedge: usize) -> VertexSource {
        let position = self.positions[node];
        let origin = self.wedges[wedge].origin;
        let paint = seams.locate(analysis, origin, position);
        // Parts that merely touch keep their own skins wherever nothing was cut.
        let shape = if analysis.position(origin as usize) == position {
            paint
        } else {
            Seams::NONE.locate(analysis, self.wedges[node].origin, position)
        };
        VertexSource { shape, paint }
    }
}

impl Chamfer {
    /// Empties it, and makes room for the chamfer of such a mesh.
    pub(super) fn clear(&mut self, mesh: &MeshReport, seams: Seams) {
        let room = Room::new(mesh.triangles, mesh.points, mesh.creases);
        empty(&mut self.positions, room.nodes);
        empty(&mut self.normals, room.nodes);
        empty(&mut self.sources, room.nodes * usize::from(seams.given()));
        empty(&mut self.indices, 3 * room.triangles);
        empty(&mut self.source_triangles, room.triangles);
        empty(&mut self.dominant, room.triangles);
    }
}
